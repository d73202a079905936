/* flipper.combiner against the console test's table, and the reach of its doubts. */
#include "runner/tests/support.h"
#include "suites/flipper/combiner.h"

static void the_model_passes_the_console_tests_table(void **state)
{
    (void)state;
    const char *table = outside_vectors("flipper/tev_combiner.csv");
    assert_all_pass(shell("assay run flipper.combiner --vectors '%s'", table), 4608);
}

/* Whether a rule in doubt excuses the answer c.out. */
static bool is_disputed(assay_flipper_combiner c)
{
    uint64_t inputs[9], output;
    side in = {inputs}, got = {&output};
    rule_set used = {0};
    assay_flipper_combiner_set_inputs(&in, &c);
    assay_flipper_combiner_set_outputs(&got, &c);
    assert_int_not_equal(combine(combiner_mode_of(&c), combiner_inputs_of(&c), &used), c.out);
    while (rules_any(used)) {
        const rule *r = &combiner_rules[rules_take(&used)];
        if (evidence_is_weak(r->grade) && r->within_doubt(&(difference){&in, NULL, &got})) {
            return true;
        }
    }
    return false;
}

#define DISPUTED(...) is_disputed((assay_flipper_combiner){__VA_ARGS__})

static void one_step_of_untested_rounding_is_disputed(void **state)
{
    (void)state;
    assert_true(DISPUTED(.alpha = 1, .a = 1, .c = 127, .out = 0));
    assert_true(DISPUTED(.b = 3, .c = 64, .d = 10, .out = 10));
    assert_true(DISPUTED(.alpha = 1, .scale = SCALE_HALF, .a = 3, .out = 2));
    assert_true(DISPUTED(.scale = SCALE_HALF, .bias = BIAS_PLUS, .d = 11, .out = 70));
}

static void what_no_rounding_explains_fails(void **state)
{
    (void)state;
    assert_false(DISPUTED(.alpha = 1, .sub = 1, .a = 100, .d = 200, .out = 99));
    assert_false(DISPUTED(.alpha = 1, .sub = 1, .d = 100, .out = 99));
    assert_false(DISPUTED(.b = 3, .c = 64, .d = 10, .out = 9));
    assert_false(DISPUTED(.alpha = 1, .scale = SCALE_HALF, .a = 3, .out = 0));
    assert_false(DISPUTED(.alpha = 1, .clamp = 1, .b = 3, .c = 64, .d = 400, .out = 254));
}

static void rounding_that_a_console_showed_fails(void **state)
{
    (void)state;
    assert_false(DISPUTED(.a = 1, .c = 127, .out = 0));
    assert_false(DISPUTED(.scale = SCALE_HALF, .d = 11, .out = 6));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_model_passes_the_console_tests_table),
        cmocka_unit_test(one_step_of_untested_rounding_is_disputed),
        cmocka_unit_test(what_no_rounding_explains_fails),
        cmocka_unit_test(rounding_that_a_console_showed_fails),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
