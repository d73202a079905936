/* The VIA's model against the values read from real chips. */
#include "runner/tests/support.h"
#include "suites/via6522/via.h"

static void the_model_passes_every_measured_case(void **state)
{
    (void)state;
    assert_all_pass(shell("assay run via6522 --vectors '%s'", outside_vectors("via6522")), 228);
}

/* Returns how many reads the case checks. */
static unsigned check_every_bit(const json_t *steps)
{
    via6522 via = {0};
    json_int_t cycle = 0;
    unsigned checked = 0;
    for (size_t i = 0; i < json_array_size(steps); i++) {
        json_int_t step[5];
        const json_t *row = json_array_get(steps, i);
        for (size_t k = 0; k < 5; k++) step[k] = json_integer_value(json_array_get(row, k));
        for (; cycle < step[0]; cycle++) via_tick(&via);
        if (strcmp(json_string_value(json_array_get(row, 1)), "write") == 0) {
            via_write(&via, (unsigned)step[2], (uint8_t)step[3]);
            continue;
        }
        const readout r = via_read(&via, (unsigned)step[2]);
        const uint32_t mask = json_array_size(row) > 4 ? (uint32_t)step[4] : 0xFF;
        if (json_is_null(json_array_get(row, 3))) continue;
        assert_int_equal(r.undefined & mask, 0);
        assert_int_equal(r.value & mask, (uint32_t)step[3] & mask);
        checked++;
    }
    return checked;
}

static void the_model_leaves_no_measured_bit_undefined(void **state)
{
    (void)state;
    char *names = (char *)shell("ls '%s'/*.json", outside_vectors("via6522")).out;
    unsigned checked = 0;
    for (const char *path; (path = strsep(&names, "\n")) && *path;) {
        const json_t *cases = read_json(path);
        for (size_t i = 0; i < json_array_size(cases); i++)
            checked += check_every_bit(json_object_get(json_array_get(cases, i), "steps"));
    }
    assert_int_equal(checked, 44781);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_model_passes_every_measured_case),
        cmocka_unit_test(the_model_leaves_no_measured_bit_undefined),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
