/* Debian's Unicorn 2.0.1 as a PowerPC 750: what it gets right, and what wrong. */
#include "runner/tests/support.h"

#define UNICORN "assay run gekko.cpu --subject \"$ASSAY_BUILD/unicorn/powerpc.so\""

static bool breaks(const char *rule_name)
{
    const json_t *of;
    EACH(of, json_object_get(last_run(0), "causes"))
    {
        const bool named = strcmp(text_at(json_object_get(of, "rule"), "name"), rule_name) == 0;
        if (named && strcmp(text_at(of, "verdict"), "failed") == 0) return true;
    }
    return false;
}

/* Floating-point arithmetic and FPSCR aside, only the quotients that the architecture leaves open
 * and XER's missing bits may fail. */
static void check_cause(const json_t *of)
{
    static const char right_moves[] = " fmr fneg fabs fnabs fsel ";
    const json_t *group;
    assert_string_equal(text_at(of, "repetition"), "repeats");
    EACH(group, json_object_get(of, "groups"))
    {
        const char *name = text_at(group, "name");
        if (strncmp(name, "mtfs", 4) == 0) continue;
        if (*name == 'f' && !strstr(right_moves, formatted(" %s ", name))) continue;
        assert_has(" divw divwu mtspr ", formatted(" %s ", name));
    }
}

static void integers_branches_loads_and_stores_are_right(void **state)
{
    const json_t *of;
    (void)state;
    const ran r = shell(UNICORN " --random 20500");
    score("unicorn-ppc", "libunicorn2");
    assert_status(r, 1);
    assert_true(r.passed > 15000);
    assert_has(r.out, "a 750 has no paired singles");
    assert_lacks(r.out, "Suspect the adapter");
    EACH(of, json_object_get(last_run(0), "causes"))
    {
        if (strcmp(text_at(of, "verdict"), "failed") == 0) check_cause(of);
    }
    assert_true(breaks("impossible-quotient") && breaks("xer-bits") && breaks("fpscr-moves"));
    assert_true(breaks("fres-table") && breaks("frsqrte-table"));
    assert_true(breaks("fraction-rounded") && breaks("enabled-exception-keeps-target"));
}

static ran run_lines(const char *pattern)
{
    return shell("grep -E '%s' '%s' > lines.txt && " UNICORN " --vectors lines.txt", pattern,
                 outside_vectors("gekko/instruction_tests_console.txt"));
}

/* Here the expected answers are a Wii's, and owe nothing to our model. */
static void a_console_agrees_with_those_findings(void **state)
{
    (void)state;
    assert_all_pass(run_lines("^(ADD|SUB|MUL|CMP|CR| +Bit|S[LR]W|SRAW[ .]|FN?(ABS|NEG)|FSEL)"),
                    10278);
    assert_int_equal(run_lines("^DIVW").failed, 12);
    assert_int_equal(run_lines("^FCTIW").passed, 0);
    assert_int_equal(run_lines("FPSCR: 0x...[4-7C-F].... ").passed, 0); /* FR is set */
    assert_int_equal(run_lines("\\(VE\\).*FPSCR: 0xE").passed, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_branches_loads_and_stores_are_right),
        cmocka_unit_test(a_console_agrees_with_those_findings),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
