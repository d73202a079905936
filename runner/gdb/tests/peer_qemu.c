/* Debian's qemu-user 7.2 through its GDB stub: what it gets wrong, and that the rest is right. */
#include "runner/tests/support.h"

#define ARM "arm7:qemu-arm -cpu ti925t"
#define PPC "gekko.cpu:qemu-ppc -cpu 750cl"
#define SH4 "sh4:qemu-sh4 -cpu sh7750r"

/* No case may stop the stub, and every failure must repeat alone. */
static ran run_on(const char *stub, const char *options, long long least_passed)
{
    const ran r = shell("assay run --subject 'gdb:%s -g {socket} {image}' %s", stub, options);
    assert_status(r, 1);
    assert_true(r.passed >= least_passed);
    assert_lacks(r.out, "aborted");
    assert_lacks(r.out, "order-dependent");
    assert_lacks(r.out, "Suspect the adapter");
    return r;
}

/* The rules that the last run's failures broke, or the families that they are in, between spaces.
 */
static const char *failures(bool by_rule)
{
    const json_t *of, *group;
    const char *names = " ";
    EACH(of, json_object_get(last_run(0), "causes"))
    {
        if (strcmp(text_at(of, "verdict"), "failed") != 0) continue;
        if (by_rule) {
            names = formatted("%s%s ", names, text_at(json_object_get(of, "rule"), "name"));
            continue;
        }
        EACH(group, json_object_get(of, "groups"))
        {
            const char *name = text_at(group, "name");
            names = formatted("%s%.*s ", names, (int)strcspn(name, " "), name);
        }
    }
    return names;
}

static void assert_among(const char *some, const char *all)
{
    for (size_t length; *(some += strspn(some, " ")); some += length) {
        length = strcspn(some, " ");
        assert_has(formatted(" %s ", all), formatted(" %.*s ", (int)length, some));
    }
}

static void arm_differs_in_r15_stm_alignment_and_half_a_call(void **state)
{
    static const char rules[] = "r15-register-shift r15-stored stm-base thumb-call store-aligns "
                                "load-rotates odd-halfword odd-signed-halfword";
    (void)state;
    run_on(ARM, "--random 8000", 7000);
    score("qemu-arm", "qemu-user");
    assert_among(failures(true), rules);
    assert_among(rules, failures(true));
    run_on(ARM, "--random 1500 --length 12", 300);
    assert_among(failures(true), rules);
}

static void ppc_differs_only_in_floats_quotients_and_xer(void **state)
{
    (void)state;
    run_on(PPC, "--random 5000", 3000);
    score("qemu-ppc", "qemu-user");
    assert_among("fraction-rounded impossible-quotient xer-bits fres-table", failures(true));
    assert_among(failures(false),
                 "divw divwu mtspr mtfsb1 fadd fadds fsub fsubs fmul fmuls fdiv fdivs fmadd fmadds "
                 "fmsub fmsubs fnmadd fnmadds fnmsub fnmsubs frsp fctiw fctiwz fcmpu fcmpo fres "
                 "frsqrte");
}

static void sh4_gets_rotl_rotr_addv_and_subv_wrong(void **state)
{
    (void)state;
    run_on(SH4, "--random 4200", 3000);
    score("qemu-sh4", "qemu-user");
    assert_among("ROTL ROTR ADDV SUBV", failures(false));
    assert_among(failures(false), "ROTL ROTR ADDV SUBV DIV1 MAC.W MAC.L FMOV FADD FSUB FMUL FDIV "
                                  "FMAC FSQRT FCMP/EQ FTRC FCNVSD FCNVDS");
    run_on(SH4, "--random 400 --length 12", 250);
    assert_among("rotate addv subv", failures(true));
}

/* A shuttle that broke would give the same verdicts, only slowly, so QEMU counts the steps. */
static void most_cases_are_not_stepped(void **state)
{
    static const char *const stubs[] = {ARM, PPC, SH4};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(stubs); i++) {
        const ran r = shell("rm -f steps-*; assay run --random 10000 --subject 'gdb:%s -d "
                            "trace:gdbstub_io_command -D steps-$$ -g {socket} {image}'",
                            stubs[i]);
        const long long steps = atoll(shell("cat steps-* | grep -c ': s$'").out);
        assert_true(r.passed > 1000 && steps > 0);
        assert_in_range(steps, 1, r.passed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arm_differs_in_r15_stm_alignment_and_half_a_call),
        cmocka_unit_test(most_cases_are_not_stepped),
        cmocka_unit_test(ppc_differs_only_in_floats_quotients_and_xer),
        cmocka_unit_test(sh4_gets_rotl_rotr_addv_and_subv_wrong),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
