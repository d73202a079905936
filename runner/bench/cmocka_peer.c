/* A sweep as a cmocka test: plain loops, and one assertion for each case. The argument, "gqr" or
 * "combiner", picks which. As in a real test, the emulator's function is compiled apart. */
#include "runner/adapters/reference.h"
#include "runner/tests/support.h"

void emulated_gqr(assay_gekko_gqr *c);
void emulated_combiner(assay_flipper_combiner *c);

static volatile uint32_t s16_at_scale_3 = 0x0307; /* a test would take it as a parameter */

static void every_single_stores(void **state)
{
    const uint32_t gqr = s16_at_scale_3;
    uint32_t value = 0;
    (void)state;
    do {
        assay_gekko_gqr want = {.store = 1, .gqr = gqr, .value = value}, got = want;
        reference_gqr(&want);
        emulated_gqr(&got);
        assert_int_equal(got.out, want.out);
    } while (++value);
}

static void every_colour_combines(void **state)
{
    (void)state;
    for (uint32_t mode = 0; mode < 48; mode++) {
        for (int32_t abc = 0; abc < 1 << 24; abc++) {
            assay_flipper_combiner want = {
                0,         mode & 3,       mode >> 4, mode >> 2 & 1, mode >> 3 & 1,
                abc >> 16, abc >> 8 & 255, abc & 255};
            assay_flipper_combiner got = want;
            reference_combiner(&want);
            emulated_combiner(&got);
            assert_int_equal(got.out, want.out);
        }
    }
}

int main(int count, char **arguments)
{
    const struct CMUnitTest gqr[] = {cmocka_unit_test(every_single_stores)};
    const struct CMUnitTest combiner[] = {cmocka_unit_test(every_colour_combines)};
    if (count > 1 && strcmp(arguments[1], "gqr") == 0)
        return cmocka_run_group_tests(gqr, NULL, NULL);
    return cmocka_run_group_tests(combiner, NULL, NULL);
}
