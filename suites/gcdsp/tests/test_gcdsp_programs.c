/* gcdsp.core: random programs. */
#include "runner/tests/support.h"
#include "suites/gcdsp/core.h"

static void programs_are_judged_whole(void **state)
{
    (void)state;
    assert_all_pass(shell("assay run gcdsp.core --random 5000 --length 24"), 5000);
    assert_all_pass(shell("assay run gcdsp.core --random 200 --length 256"), 200);
    assert_all_pass(shell("assay run gcdsp.core --random 500 --length 1"), 500);
}

/* Programs leave out what is in doubt, jumps through registers, and running an operand. */
static bool can_show(const planted_bug *bug)
{
    return !evidence_is_weak(dsp_core_rules[bug->rule].grade) &&
           bug->rule != DSP_RULE_NEVER_JUMPS && bug->rule != DSP_RULE_SKIPS_ONE_WORD;
}

static unsigned lines_listed(const json_t *of)
{
    unsigned count = 0;
    for (const char *at = text_at(json_object_get(of, "example"), "description"); *at; at++)
        count += *at == '\n';
    return count;
}

static void programs_alone_find_the_planted_bugs_and_shrink_to_three_instructions(void **state)
{
    (void)state;
    for (const planted_bug *bug = dsp_core_bugs; bug < dsp_core_bugs + DSP_CORE_BUGS; bug++) {
        if (!can_show(bug)) continue;
        assert_status(
            shell("assay run gcdsp.core --subject bug:%s --random 2000 --length 24", bug->name), 1);
        assert_int_equal(causes_with(last_run(0), "failed"), 1);
        const json_t *of = cause_titled(last_run(0), "");
        assert_string_equal(text_at(json_object_get(of, "rule"), "name"),
                            dsp_core_rules[bug->rule].name);
        assert_in_range(lines_listed(of), 0, 3);
    }
}

static unsigned group_of(const uint32_t *cells, uint32_t count)
{
    static const uint32_t run[] = {ASSAY_RUN_INSIDE, 0x100, 0x101};
    uint64_t field[DSP_SLOTS] = {[DSP_SLOT_pc] = 0x100};
    return dsp_core_group(
        &(side){.field = field, .list = {[IN_RUN] = {run, 3}, [IN_RAM] = {cells, count}}});
}

static void only_a_halt_after_the_code_makes_the_last_instruction_the_group(void **state)
{
    static const uint32_t inc_dec_halt[] = {0x100, 0x7600, 0x101, 0x7A00, 0x102, 0x21};
    (void)state;
    assert_int_equal(group_of(inc_dec_halt, 4), DSP_FORM_INC);
    assert_int_equal(group_of(inc_dec_halt, 6), DSP_FORM_DEC);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(programs_are_judged_whole),
        cmocka_unit_test(programs_alone_find_the_planted_bugs_and_shrink_to_three_instructions),
        cmocka_unit_test(only_a_halt_after_the_code_makes_the_last_instruction_the_group),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
