/* Debian's Unicorn 2.0.1 and libmgba 0.10.1: what each gets right, and what wrong. */
#include "runner/tests/support.h"

#define UNICORN "assay run arm7 --subject \"$ASSAY_BUILD/unicorn/arm7.so\""
#define MGBA "assay run arm7 --subject \"$ASSAY_BUILD/mgba/arm7.so\""

static const char *rule_of(const json_t *of)
{
    return text_at(json_object_get(of, "rule"), "name");
}

/* Each of the last run's failures breaks one of `rules`, or of `also`; and each of `rules` is
 * broken. Names have a space on either side. */
static void check_broken(const char *rules, const char *also)
{
    const json_t *of;
    const char *broken = " ";
    EACH(of, json_object_get(last_run(0), "causes"))
    {
        if (strcmp(text_at(of, "verdict"), "failed") != 0) continue;
        assert_has(formatted("%s%s", rules, also), formatted(" %s ", rule_of(of)));
        broken = formatted("%s%s ", broken, rule_of(of));
    }
    for (const char *name = rules; name[1]; name = strchr(name + 1, ' '))
        assert_has(broken, formatted("%.*s", (int)strcspn(name + 1, " ") + 2, name));
}

/* The first five are all one thing: Unicorn makes true unaligned accesses. It restores the CPSR
 * only after MOVS and SUBS, and leaves Thumb if BL finds r14 odd. */
static void unicorn_is_a_later_arm(void **state)
{
    (void)state;
    const ran r = shell(UNICORN " --random 15000");
    score("unicorn-arm", "libunicorn2");
    assert_status(r, 1);
    assert_true(r.passed > 12500);
    check_broken(" store-aligns load-rotates block-aligns odd-halfword odd-signed-halfword"
                 " r15-register-shift r15-stored stm-base restore-status thumb-call ",
                 " result "); /* cases with two of those at once */
    assert_has(r.out, "behaves like the planted bug arm7-stm-old-base");
}

/* Its LDRT and STRT take a register offset for the address, which is blamed on whichever rules the
 * cases happen to use, and its STRT stores r15 + 8. */
static void mgba_shares_the_stm_bug(void **state)
{
    (void)state;
    const ran r = shell(MGBA);
    score("mgba-arm", "libmgba0.10");
    assert_status(r, 1);
    assert_true(r.passed > 20 * r.failed);
    check_broken(" stm-base pc-low-bits compare-restores undefined-instruction transfer"
                 " r15-stored user-writes-flags-only subtract-flags ",
                 " shift-by-32 rrx load-beats-write-back ");
    assert_has(r.out, "behaves like the planted bug arm7-stm-old-base");
}

static void programs_alone_find_them(void **state)
{
    (void)state;
    assert_has(shell(UNICORN " --random 300 --length 12").out, "rule r15-register-shift");
    assert_has(shell(MGBA " --random 5000 --length 24").out, "rule pc-low-bits");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unicorn_is_a_later_arm),
        cmocka_unit_test(mgba_shares_the_stm_bug),
        cmocka_unit_test(programs_alone_find_them),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
