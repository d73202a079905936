/* The ways to reach the probe: Dolphin's sandbox, and a .dol with a dump. */
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "runner/probe/dolphin.h"
#include "runner/tests/support.h"

#define ONE_CASE "gcdsp.addr --subject dolphin:dsp-interpreter --count 1"

static void write_script(const char *body)
{
    write_file("dolphin.sh", formatted("#!/bin/sh\n%s\n", body));
    assert_status(shell("chmod 777 . dolphin.sh"), 0);
}

static void check_sandbox(const char *as_user, const char *output)
{
    write_script("grep -o '[a-z0-9]*:' /proc/net/dev > interfaces; echo $$ > pid; "
                 "readlink /proc/self/ns/net > network; exec /usr/games/dolphin-emu-nogui \"$@\"");
    assert_status(shell("rm -rf interfaces pid network home; mkdir -m 777 home; cp "
                        "$ASSAY_BUILD/assay .; HOME=$PWD/home TMPDIR=$PWD/home "
                        "ASSAY_DOLPHIN=./dolphin.sh %s ./assay capture " ONE_CASE " --output %s",
                        as_user, output),
                  0);
    assert_has(read_file("interfaces"), "lo:");
    assert_string_not_equal(read_file("network"), shell("readlink /proc/self/ns/net").out);
    assert_string_equal(shell("ls -A home").out, "");
    assert_status(shell("for i in $(seq 100); do grep -qs '^State:.[^Z]' /proc/$(cat pid)/status "
                        "|| exit 0; sleep 0.1; done; exit 1"),
                  0);
}

static void dolphin_has_a_network_of_its_own_and_leaves_nothing(void **state)
{
    (void)state;
    check_sandbox("", "own.json");
    if (geteuid() == 0)
        check_sandbox("setpriv --reuid 65534 --regid 65534 --clear-groups", "nobody.json");
}

static void without_namespaces_dolphin_is_not_started(void **state)
{
    (void)state;
    write_script("touch started");
    /* A user whom a namespace does not map may make no more of them. */
    const ran r = shell("ASSAY_DOLPHIN=./dolphin.sh unshare -U assay run --subject dolphin:jit");
    assert_status(r, 2);
    assert_has(r.err, "assay: dolphin:jit: cannot give Dolphin a private network");
    assert_status(shell("test -e started"), 1);
}

static void a_dolphin_that_is_missing_or_cannot_draw_is_an_error(void **state)
{
    (void)state;
    ran r = shell("ASSAY_DOLPHIN=./absent assay run --subject dolphin:jit");
    assert_status(r, 2);
    assert_has(r.err, "install the package dolphin-emu");
    write_script("exec /usr/games/dolphin-emu-nogui \"$@\" -p headless");
    r = shell("ASSAY_DOLPHIN=./dolphin.sh assay run --subject dolphin:software");
    assert_status(r, 2);
    assert_has(r.err, "Dolphin stopped");
}

static pid_t start_child(void)
{
    fflush(NULL);
    const pid_t pid = fork();
    if (pid == 0) prctl(PR_SET_PDEATHSIG, SIGKILL);
    return pid;
}

static _Noreturn void run_and_dump(const char *dol, const char *dump)
{
    static char bytes[PROBE_REQUEST_BYTES];
    FILE *in = fopen(dol, "rb"), *out = fopen(dump, "wb");
    const uint8_t *memory = NULL;
    if (!in || !out) _exit(1);
    alarm(60);
    dolphin_start(dolphin_engine("dsp-interpreter"), bytes, fread(bytes, 1, sizeof bytes, in));
    while (!memory || !get32(memory + PROBE_REPLIES) || get32(memory + PROBE_DOORBELL)) {
        usleep(10000);
        dolphin_check();
        if (!memory) memory = dolphin_memory();
    }
    _exit(fwrite(memory, PROBE_RAM_BYTES, 1, out) != 1 || fclose(out) != 0);
}

static void a_dol_with_cases_is_answered_by_a_dump(void **state)
{
    (void)state;
    int status;
    assert_has(shell("assay capture gcdsp.addr --count 1500 --subject dol:cases.dol").out,
               "1500 cases");
    const pid_t emulator = start_child();
    if (emulator == 0) run_and_dump("cases.dol", "ram.raw");
    assert_true(waitpid(emulator, &status, 0) == emulator && status == 0);
    const char *command = "assay capture gcdsp.addr --count 1500 --subject dump:ram.raw";
    assert_has(shell("%s --seed 2 --output other.json", command).err, "holds other cases");
    assert_status(shell("%s --output other.json", command), 0);
    const ran r = shell("assay run gcdsp.addr --vectors other.json");
    assert_int_equal(r.passed + r.failed, 1500);
    assert_in_range(r.failed, 0, 30); /* Dolphin's SUBARN of 0x8000 */
    assert_has(shell("assay capture gcdsp.alu --count 99999 --subject dol:big.dol").err,
               "lower --count");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dolphin_has_a_network_of_its_own_and_leaves_nothing),
        cmocka_unit_test(without_namespaces_dolphin_is_not_started),
        cmocka_unit_test(a_dolphin_that_is_missing_or_cannot_draw_is_an_error),
        cmocka_unit_test(a_dol_with_cases_is_answered_by_a_dump),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
