/* Random programs. */
#include "runner/tests/support.h"

#define RECOMPILER "$SUBJECTS/subject_recompiler"

static void a_bug_between_instructions_is_found_and_shrunk_to_them(void **state)
{
    (void)state;
    assert_all_pass(shell("assay run --subject " RECOMPILER ".so --random 5000"), 5000);
    assert_status(shell("assay run --subject " RECOMPILER ".so --random 5000 --length 30"), 1);
    assert_int_equal(causes_with(last_run(0), "failed"), 1);
    const json_t *example = json_object_get(cause_titled(last_run(0), "ROL"), "example");
    const char *listing = strchr(text_at(example, "description"), '\n');
    const char *second = strchr(listing + 1, '\n');
    assert_non_null(second);
    assert_null(strchr(second + 1, '\n'));
    assert_true(strstr(listing, "LSR") < second);
    assert_has(second, "ROL");
    assert_int_equal(shell("%s", text_at(example, "command")).failed, 1);
}

static void the_counts_are_the_same_by_pipe_in_shards_and_against_a_subject(void **state)
{
    (void)state;
    const char *run = "assay run --random 9000 --length 20 --subject";
    const long long failed = shell("%s " RECOMPILER ".so --jobs 1", run).failed;
    assert_true(failed > 0);
    assert_int_equal(shell("%s exec:" RECOMPILER, run).failed, failed);
    assert_int_equal(shell("%s " RECOMPILER ".so --against $SUBJECTS/subject_cpu.so", run).failed,
                     failed);
    shell("for i in 1 2; do %s " RECOMPILER ".so --shard $i/2 --out part$i; done", run);
    assert_int_equal(shell("assay merge part1 part2").failed, failed);
}

static void a_fix_is_no_regression(void **state)
{
    (void)state;
    const char *run = "assay run --random 3000 --length 20 --subject";
    shell("%s " RECOMPILER ".so --out base; HABITS=state %s $SUBJECTS/subject_cpu.so --out head",
          run, run);
    assert_status(shell("assay diff base head"), 0);
    assert_status(shell("assay diff head base"), 1);
}

static void programs_export_as_vectors(void **state)
{
    (void)state;
    assert_status(shell("assay gen mos6502 --length 30 --count 3000 --output programs.json"), 0);
    assert_all_pass(shell("assay run --vectors programs.json"), 3000);
    assert_status(shell("assay run --vectors programs.json --subject " RECOMPILER ".so"), 1);
    assert_has(shell("assay run --length 8").err, "add --random N");
    assert_status(shell("assay run gekko.gqr --random 9 --length 8"), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bug_between_instructions_is_found_and_shrunk_to_them),
        cmocka_unit_test(the_counts_are_the_same_by_pipe_in_shards_and_against_a_subject),
        cmocka_unit_test(a_fix_is_no_regression),
        cmocka_unit_test(programs_export_as_vectors),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
