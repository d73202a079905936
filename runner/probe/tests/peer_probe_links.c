/* The ways to reach the probe: Dolphin's sandbox, a serial device, and a .dol with a dump. */
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "runner/probe/dolphin.h"
#include "runner/probe/image.h"
#include "runner/tests/support.h"

#define ONE_CASE "gcdsp.addr --subject dolphin:dsp-interpreter --count 1"

/* Stands in for a console: every chip at once. */
static const engine whole_machine = {"all", probe_offer_dsp, "Software Renderer",
                                     "Dolphin.DSP.EnableJIT=False"};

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
    assert_has(r.err, "private network");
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

/* Copies each way for ever, and spoils one byte in each direction. */
static _Noreturn void relay(int terminal, int gecko)
{
    enum { SPOILED_BYTE = 3000 };
    struct pollfd ends[2] = {{terminal, POLLIN, 0}, {gecko, POLLIN, 0}};
    size_t passed[2] = {0, 0};
    fcntl(gecko, F_SETFL, 0);
    while (poll(ends, 2, -1) > 0) {
        for (int i = 0; i < 2; i++) {
            char bytes[4096];
            const ssize_t got = ends[i].revents ? read(ends[i].fd, bytes, sizeof bytes) : 0;
            if (got <= 0) continue;
            if (SPOILED_BYTE - passed[i] < (size_t)got) bytes[SPOILED_BYTE - passed[i]] ^= 1;
            passed[i] += (size_t)got;
            assay_transfer(ends[!i].fd, bytes, (size_t)got, true);
        }
        dolphin_check();
    }
    _exit(1);
}

static void a_serial_device_carries_every_chip_and_survives_damage(void **state)
{
    (void)state;
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    const char *device = formatted("usbgecko:%s", ptsname(terminal));
    const int kept_open = open(ptsname(terminal), O_RDWR | O_NOCTTY);
    const pid_t bridge = start_child();
    if (bridge == 0) {
        dolphin_start(&whole_machine, probe_image()->bytes, probe_image()->size);
        relay(terminal, dolphin_connect());
    }
    assert_all_pass(
        shell("assay run gcdsp.addr --subject %s --random 300 --against dolphin:dsp-interpreter",
              device),
        300);
    assert_status(shell("assay run flipper.combiner --subject %s --random 200", device), 1);
    assert_non_null(cause_titled(last_run(0), "alpha: out wrong"));
    assert_has(
        shell("assay capture gekko.gqr --subject %s --doubts --output serial.json", device).out,
        " 0 unstable");
    kill(bridge, SIGKILL);
    waitpid(bridge, NULL, 0);
    close(kept_open);
    close(terminal);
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
        cmocka_unit_test(a_serial_device_carries_every_chip_and_survives_damage),
        cmocka_unit_test(a_dol_with_cases_is_answered_by_a_dump),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
