/* Dolphin's engines on the units that no other test holds them to the model for. Most cases must
 * pass, or the probe is at fault; docs/findings.md has what fails. */
#include "runner/tests/support.h"

static void score_dolphin(const char *name, const char *options)
{
    const ran r = shell("assay run %s", options);
    assert_status(r, 1);
    score(name, "dolphin-emu");
    assert_true(r.passed > 2 * r.failed);
    assert_lacks(r.out, "Suspect the adapter");
}

static void gekko_mostly_agrees(void **state)
{
    (void)state;
    score_dolphin("dolphin-cpu", "gekko.cpu --subject dolphin:interpreter --random 4000");
    score_dolphin("dolphin-cpu-jit", "gekko.cpu --subject dolphin:jit --random 1500 --timeout 5");
}

static void the_dsp_mostly_agrees(void **state)
{
    (void)state;
    score_dolphin("dolphin-alu",
                  "gcdsp.alu gcdsp.addr --subject dolphin:dsp-interpreter --random 2000");
    score_dolphin("dolphin-addr-jit", "gcdsp.addr --subject dolphin:dsp-jit --random 2000");
    score_dolphin("dolphin-core", "gcdsp.core --subject dolphin:dsp-interpreter --random 1500");
    score_dolphin("dolphin-core-jit", "gcdsp.core --subject dolphin:dsp-jit --random 100");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gekko_mostly_agrees),
        cmocka_unit_test(the_dsp_mostly_agrees),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
