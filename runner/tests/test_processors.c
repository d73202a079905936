/* Levels, windows and the check of the adapter, on a 6502. */
#include "runner/tests/support.h"

static ran with(const char *habits, const char *options)
{
    return shell("HABITS=%s assay run --subject $SUBJECTS/subject_cpu.so %s", habits, options);
}

static void a_right_core_passes_at_every_level_and_in_either_form(void **state)
{
    (void)state;
    assert_all_pass(with("state", "--random 5000"), 5000);
    assert_all_pass(with("count", "--random 5000"), 5000);
    const ran timed = with("pins", "");
    assert_all_pass(timed, timed.passed);
    assert_all_pass(shell("HABITS=pins assay run --subject exec:$SUBJECTS/subject_cpu"),
                    timed.passed);
    assert_true(with("bus", "").skipped > 0);
    assert_non_null(cause_titled(last_run(0), "does not declare pins"));
}

static void a_level_decides_what_is_compared(void **state)
{
    (void)state;
    assert_all_pass(with("state,tardy", "--random 5000"), 5000);
    assert_status(with("count,tardy", "--random 5000"), 1);
    assert_int_equal(causes_with(last_run(0), "failed"), 1);
    assert_non_null(cause_titled(last_run(0), "cycle count wrong"));
    assert_status(with("decimal", "--random 5000"), 1);
    assert_all_pass(with("decimal,without", "--random 5000"), 5000);
}

static void windows_keep_a_mapped_core_from_being_accused(void **state)
{
    (void)state;
    assert_status(with("mapped", ""), 1);
    const ran inside = with("mapped,windows", "");
    assert_status(inside, 0);
    assert_non_null(cause_titled(last_run(0), "outside the subject's windows"));
    /* Only BRK, whose vector is in ROM, cannot be generated inside them. */
    const ran generated = with("mapped,windows", "--random 25600");
    assert_in_range(generated.skipped, 1, 200);
    assert_non_null(cause_titled(last_run(0), "BRK: they touch"));
    assert_status(with("mapped,windows,stray", ""), 1);
    assert_non_null(cause_titled(last_run(0), "memory wrong"));
}

static void a_broken_adapter_is_diagnosed(void **state)
{
    static const char *const cases[][2] = {{"swapped", "it always holds the value of y"},
                                           {"unread", "s comes back as 0x00"},
                                           {"unmasked", "bits beyond its width"},
                                           {"idle", "is the core stepped"}};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_has(with(cases[i][0], "--random 3000").out, "a no-op does not give back");
        assert_has(text_at(last_run(0), "adapter_check"), cases[i][1]);
    }
}

static void a_fault_in_every_case_buries_no_other(void **state)
{
    (void)state;
    with("unread,decimal", "");
    const json_t *run = last_run(0);
    assert_int_equal(causes_with(run, "failed"), 2);
    assert_non_null(cause_titled(run, "very instruction: s wrong"));
    assert_has(text_at(cause_titled(run, "N wrong"), "title"), "only with D set");
}

static void a_core_that_never_stops_is_aborted(void **state)
{
    (void)state;
    assert_status(with("runaway", "--random 3000"), 1);
    assert_non_null(cause_titled(last_run(0), "aborted: still running"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_right_core_passes_at_every_level_and_in_either_form),
        cmocka_unit_test(a_level_decides_what_is_compared),
        cmocka_unit_test(windows_keep_a_mapped_core_from_being_accused),
        cmocka_unit_test(a_broken_adapter_is_diagnosed),
        cmocka_unit_test(a_fault_in_every_case_buries_no_other),
        cmocka_unit_test(a_core_that_never_stops_is_aborted),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
