/* The GQR model against published tables, and against the host's floating point. */
#include <math.h>

#include "runner/tests/support.h"
#include "suites/gekko/gqr.h"

/* Each table is rewritten with the unit's columns, and then run as a user's file would be. */
static void the_scale_sweep_passes_both_ways(void **state)
{
    (void)state;
    assert_all_pass(shell("awk -F, 'NR == 1 { print \"store,gqr,value,out\"; next }"
                          "{ half = $2 * 256 + $1; printf \"0,%%d,%%s,%%s\\n1,%%d,%%s,%%s\\n\", "
                          "half * 65536, $3, $4, half, $4, $3 }' "
                          "'%s' > t.csv && assay run --vectors t.csv",
                          outside_vectors("gekko/psq_scale_sweep.csv")),
                    2 * 1280);
}

static void the_manuals_examples_pass(void **state)
{
    (void)state;
    assert_all_pass(shell("awk -F, 'NR == 1 { print \"store,gqr,value,out\"; next } { half = ($3 + "
                          "64) %% 64 * 256 + $2 }"
                          "$1 == \"load\" { printf \"0,%%d,%%s,%%s\\n\", half * 65536, $4, $5 }"
                          "$1 == \"store\" { printf \"1,%%d,%%s,%%s\\n\", half, $5, $4 }' "
                          "'%s' > t.csv && assay run --vectors t.csv",
                          outside_vectors("gekko/psq_manual_examples.csv")),
                    31);
}

/* The register's view of a single. Returns false for a double that is no single. */
static bool narrowed(uint64_t wide, uint32_t *single)
{
    const int exponent = (int)(wide >> 52 & 0x7FF);
    const uint64_t significand = (wide & low_bits(52)) | UINT64_C(1) << 52;
    const unsigned dropped =
        exponent > 896 || !(wide << 1) ? 29 : (unsigned)MIN(926 - exponent, 63);
    *single = dropped == 29 ? (uint32_t)(wide >> 62 << 30 | (wide >> 29 & low_bits(30)))
                            : (uint32_t)(wide >> 63 << 31 | significand >> dropped);
    return !(significand & low_bits(dropped)) && (exponent <= 1150 || exponent == 0x7FF);
}

static void espressos_elements_pass(void **state)
{
    enum { GQR = 2, W, BYTES, MEM, PS0 = 7, PS1 = 9 };
    char *rows = (char *)read_file(outside_vectors("gekko/espresso_psq.csv"));
    FILE *table = fopen("t.csv", "w");
    (void)state;
    fputs("store,gqr,w,value,out\n", table);
    strsep(&rows, "\n");
    for (char *row; (row = strsep(&rows, "\n")) && *row;) {
        const bool store = strstr(row, "psq_st") != NULL;
        uint64_t cell[PS1 + 1];
        for (size_t i = 0; i < COUNT_OF(cell); i++) cell[i] = strtoull(strsep(&row, ","), NULL, 0);
        const unsigned elements = cell[W] ? 1 : 2, bits = 8 * (unsigned)cell[BYTES] / elements;
        for (unsigned i = 0; i < elements; i++) {
            const uint32_t element =
                (uint32_t)(cell[MEM] >> (bits * (elements - 1 - i)) & low_bits(bits));
            uint32_t single;
            if (!narrowed(cell[i ? PS1 : PS0], &single)) continue;
            fprintf(table, "%d,%u,%u,%u,%u\n", store, (unsigned)cell[GQR], (unsigned)cell[W],
                    store ? single : element, store ? element : single);
        }
    }
    fclose(table);
    /* The 63 rows have 115 elements, and two of those store a double that is no single. */
    assert_all_pass(shell("assay run --vectors t.csv"), 113);
}

/* A second derivation: doubles hold every value here exactly. */
static void conversions_agree_with_double_arithmetic(void **state)
{
    static const double lowest[] = {0, 0, -128, -32768}, highest[] = {255, 65535, 127, 32767};
    draw d = {.state = 1};
    rule_set unused = {0};
    (void)state;
    for (int i = 0; i < 500000; i++) {
        const gqr_format format = {GQR_U8 + (uint32_t)i % 4, (int32_t)draw_below(&d, 64) - 32};
        const uint32_t single = (uint32_t)draw_corner(&d, 32), mask = gqr_element_mask(format.type);
        const double scaled = trunc(ldexp(single_value(single), format.scale));
        if (isnan(scaled)) continue;
        const double limited = fmin(fmax(scaled, lowest[i % 4]), highest[i % 4]);
        const uint32_t element = (uint32_t)(int32_t)limited & mask;
        assert_int_equal(gqr_store(format, single, &unused), element);
        assert_true(single_value(gqr_load(format, element, &unused)) ==
                    ldexp(limited, -format.scale));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scale_sweep_passes_both_ways),
        cmocka_unit_test(the_manuals_examples_pass),
        cmocka_unit_test(espressos_elements_pass),
        cmocka_unit_test(conversions_agree_with_double_arithmetic),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
