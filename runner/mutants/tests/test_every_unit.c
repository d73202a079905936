/* The adapter that offers every unit: the models' answers must survive the ABI and the pipe. */
#include "runner/tests/support.h"
#include "suites/suite.h"

static void assert_every_unit_passed(ran r)
{
    assert_status(r, 0);
    assert_int_equal(r.failed + r.known + r.disputed + r.skipped, 0);
    assert_int_equal(
        json_array_size(json_object_get(read_json("assay-report/results.json"), "runs")),
        suite_count());
}

static void the_default_tier_passes_through_the_plug_in(void **state)
{
    (void)state;
#ifdef SANITIZED /* no plug-in is built there */
    skip();
#else
    assert_every_unit_passed(shell("assay run --subject $ASSAY_BUILD/every_unit.so"));
#endif
}

static void random_cases_pass_through_the_program(void **state)
{
    (void)state;
    const ran r = shell("assay run --random 20 --subject exec:$ASSAY_BUILD/every_unit");
    assert_every_unit_passed(r);
    assert_int_equal(r.passed, 20 * suite_count());
}

static void it_follows_the_profile(void **state)
{
    (void)state;
    assert_all_pass(shell("assay run mos6502 --profile 2a03 --random 5000 --subject "
                          "exec:$ASSAY_BUILD/every_unit"),
                    5000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_tier_passes_through_the_plug_in),
        cmocka_unit_test(random_cases_pass_through_the_program),
        cmocka_unit_test(it_follows_the_profile),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
