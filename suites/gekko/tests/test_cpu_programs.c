/* gekko.cpu: random programs. */
#include "runner/tests/support.h"
#include "suites/gekko/cpu_suite.h"

static void programs_are_judged_whole(void **state)
{
    (void)state;
    assert_all_pass(shell("assay run gekko.cpu --random 5000 --length 24"), 5000);
    assert_all_pass(shell("assay run gekko.cpu --random 200 --length 256"), 200);
    assert_all_pass(shell("assay run gekko.cpu --random 500 --length 1"), 500);
}

/* Programs leave HID2 alone, so they cannot show a bug in what it enables. */
static void programs_alone_find_the_planted_bugs_and_shrink_to_one_instruction(void **state)
{
    (void)state;
    for (const planted_bug *bug = gekko_cpu_bugs; bug < gekko_cpu_bugs + GEKKO_CPU_BUGS; bug++) {
        if (bug->rule == CPU_INDEXED_WITHOUT_LSQE) continue;
        const int count = bug->rule == CPU_WIDEN_SIGNALLING ? 20000 : 3000;
        assert_status(
            shell("assay run gekko.cpu --subject bug:%s --random %d --length 24", bug->name, count),
            1);
        const json_t *of = cause_titled(last_run(0), ""); /* the largest */
        assert_string_equal(text_at(json_object_get(of, "rule"), "name"),
                            gekko_cpu_rules[bug->rule].name);
        assert_lacks(text_at(json_object_get(of, "example"), "description"), "what comes before");
    }
}

static void a_program_is_listed_under_its_last_instruction(void **state)
{
    (void)state;
    const ran r = shell("assay eval gekko.cpu ram=0:0x38,0x60,0,5,0x7C,0x83,0,0xD0 run=inside:0:7");
    assert_has(r.out, "neg r4, r3 and what comes before");
    assert_has(r.out, "00000000  addi r3, 0, 5");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(programs_are_judged_whole),
        cmocka_unit_test(programs_alone_find_the_planted_bugs_and_shrink_to_one_instruction),
        cmocka_unit_test(a_program_is_listed_under_its_last_instruction),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
