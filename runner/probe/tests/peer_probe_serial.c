/* usbgecko:, through a pseudo-terminal that is bridged to Dolphin's USB Gecko. */
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "runner/probe/dolphin.h"
#include "runner/probe/image.h"
#include "runner/process.h"
#include "runner/tests/support.h"

/* Stands in for a console: every chip at once. */
static const engine whole_machine = {"all", probe_offer_dsp, "Software Renderer",
                                     "Dolphin.DSP.EnableJIT=True"};

/* Bytes to the probe, and from it. */
static volatile struct {
    size_t passed[2], spoiled[2];
} * traffic;

static struct {
    pid_t pid;
    int terminal, kept_open;
    const char *subject;
} bridge;

static _Noreturn void relay(int terminal, int gecko)
{
    struct pollfd ends[2] = {{terminal, POLLIN, 0}, {gecko, POLLIN, 0}};
    fcntl(gecko, F_SETFL, 0);
    while (poll(ends, 2, -1) > 0) {
        for (int i = 0; i < 2; i++) {
            char bytes[4096];
            const ssize_t got = ends[i].revents ? read(ends[i].fd, bytes, sizeof bytes) : 0;
            if (got <= 0) continue;
            const size_t spoiled = traffic->spoiled[i] - traffic->passed[i];
            if (spoiled < (size_t)got) bytes[spoiled] ^= 1;
            traffic->passed[i] += (size_t)got;
            assay_transfer(ends[!i].fd, bytes, (size_t)got, true);
        }
        dolphin_check();
    }
    _exit(1);
}

/* Starts counting afresh. One byte each way will be spoiled, unless its place is SIZE_MAX. */
static void spoil(size_t to_probe, size_t from_probe)
{
    traffic->passed[0] = traffic->passed[1] = 0;
    traffic->spoiled[0] = to_probe, traffic->spoiled[1] = from_probe;
}

static void start_bridge(const void *dol)
{
    bridge.terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(bridge.terminal >= 0 && !grantpt(bridge.terminal) && !unlockpt(bridge.terminal));
    bridge.subject = formatted("--subject usbgecko:%s", ptsname(bridge.terminal));
    bridge.kept_open = open(ptsname(bridge.terminal), O_RDWR | O_NOCTTY);
    spoil(SIZE_MAX, SIZE_MAX);
    fflush(NULL);
    if ((bridge.pid = fork()) != 0) return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dolphin_start(&whole_machine, dol, probe_image()->size);
    relay(bridge.terminal, dolphin_connect());
}

static int end_bridge(void **state)
{
    (void)state;
    if (bridge.pid > 0) kill(bridge.pid, SIGKILL);
    waitpid(bridge.pid, NULL, 0);
    return close(bridge.kept_open) | close(bridge.terminal);
}

static void it_carries_every_chip_and_survives_damage(void **state)
{
    (void)state;
    start_bridge(probe_image()->bytes);
    spoil(3000, 3000);
    assert_all_pass(
        shell("assay run gcdsp.addr %s --random 300 --against dolphin:dsp-jit", bridge.subject),
        300);
    assert_true(traffic->passed[0] > 3000 && traffic->passed[1] > 3000);
    assert_status(shell("assay run flipper.combiner %s --random 200", bridge.subject), 1);
    assert_non_null(cause_titled(last_run(0), "alpha"));
    assert_has(shell("assay capture gekko.gqr %s --doubts --output gqr.json", bridge.subject).out,
               " 0 unstable");
}

/* The second frame begins within a case, whose memory it goes on to wipe. */
static void a_request_whose_reply_is_damaged_is_not_run_again(void **state)
{
    (void)state;
    start_bridge(probe_image()->bytes);
    spoil(SIZE_MAX, 520000);
    assert_has(
        shell("assay capture gekko.cpu %s --count 800 --output cpu.json", bridge.subject).out,
        " 0 unstable");
}

static json_t *judgement(void)
{
    const json_t *causes = json_object_get(last_run(0), "causes");
    assert_true(json_is_array(causes));
    return json_pack("[OO]", causes, json_object_get(last_run(0), "counts"));
}

/* Runs with hashes and without, which must be judged alike. *share is how many of the bytes that
 * the probe sends without hashes it sends with them. */
static ran run_both_ways(const char *cases, double *share)
{
    spoil(SIZE_MAX, SIZE_MAX);
    const ran r = shell("assay run %s %s", bridge.subject, cases);
    const size_t hashed_bytes = traffic->passed[1];
    json_t *hashed = judgement();
    assert_status(shell("ASSAY_PROBE_NO_HASH=1 assay run %s %s", bridge.subject, cases), r.status);
    json_t *fetched = judgement();
    assert_true(json_equal(hashed, fetched));
    *share = (double)hashed_bytes / (double)(traffic->passed[1] - hashed_bytes);
    json_decref(hashed);
    json_decref(fetched);
    return r;
}

static void check_quiet_pass(const char *cases, size_t count, size_t most_bytes)
{
    spoil(SIZE_MAX, SIZE_MAX);
    assert_all_pass(shell("assay run %s --sweep %s", bridge.subject, cases), (long long)count);
    assert_in_range(traffic->passed[0] + traffic->passed[1], 1, most_bytes);
}

/* Sent one by one, a case of these takes 24 and 52 bytes. */
static void a_sweep_that_passes_sends_little(void **state)
{
    (void)state;
    start_bridge(probe_image()->bytes);
    check_quiet_pass("gekko.gqr --set store=0 --set gqr.ld_type=7 --set w=0", 64 << 16, 200000);
    check_quiet_pass("gcdsp.alu --set word=0x4000 --set psr.sv=0", 512 * 169, 8 * 512 * 169);
}

static void a_sweep_finds_through_its_hashes_what_it_finds_without(void **state)
{
    (void)state;
    double share;
    start_bridge(probe_image()->bytes);
    /* One step in 65,536 is wrong. */
    ran r = run_both_ways("gcdsp.addr --sweep --set subtract=1 --set wr=0 --set ar=0", &share);
    assert_int_equal(r.failed, 1);
    assert_non_null(cause_titled(last_run(0), "SUBARN"));
    assert_true(share < 0.05);
    /* Alpha is one too low, which the clamp hides unless d is 1 to 255. */
    r = run_both_ways("flipper.combiner --sweep --set alpha=1 --set sub=1 --set scale=0 "
                      "--set bias=0 --set clamp=1 --set a=0 --set b=0",
                      &share);
    assert_int_equal(r.failed, 12 * 255);
    assert_true(share < 0.5);
}

/* In both, the model's guess is wrong, and every block is fetched after its hash. */
static void bits_in_doubt_or_undefined_are_judged_as_ever(void **state)
{
    (void)state;
    double share;
    start_bridge(probe_image()->bytes);
    const ran r = run_both_ways("gcdsp.alu --sweep --set word=0x204 --set psr.dp=0 --set psr.xl=0 "
                                "--set psr.im=0 --set psr.sv=0 --set psr.c=0 --set psr.v=0",
                                &share);
    assert_true(r.disputed > 0 && r.failed > 0 && share > 1);
    /* INC ac0, while a parallel move loads ac1.m from memory that the unit does not define. */
    assert_status(
        shell("(echo word,a,b,x0,x1,y0,y1,p,psr; seq -f 0x7678,%%g,0x12345678,0,0,0,0,0,0 "
              "1000) > moves.csv"),
        0);
    assert_all_pass(run_both_ways("gcdsp.alu --vectors moves.csv --against model", &share), 1000);
    assert_true(share > 1);
}

static void a_case_that_raises_an_exception_fails_alone(void **state)
{
    (void)state;
    enum { STORE_W1 = 0x25A000, TRAP = 0x7FE00008 }; /* psq_st f1, 0(r5), 1, 2 */
    uint8_t *dol =
        memcpy(zeroed(probe_image()->size, 1), probe_image()->bytes, probe_image()->size);
    for (size_t at = 0; at < probe_image()->size; at += 4) {
        if (get32(dol + at) == (0xF0000000 | STORE_W1)) set32(dol + at, TRAP);
    }
    start_bridge(dol);
    free(dol);
    write_file("three.csv", "store,gqr,value,w,out\n1,4,0x40000000,0,2\n1,4,0x40000000,1,2\n"
                            "1,4,0x40400000,0,3\n");
    const ran r = shell("assay run gekko.gqr %s --vectors three.csv", bridge.subject);
    assert_int_equal(r.passed, 2);
    assert_int_equal(r.failed, 1);
    assert_has(r.out, "exception at 0x700");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(it_carries_every_chip_and_survives_damage, end_bridge),
        cmocka_unit_test_teardown(a_request_whose_reply_is_damaged_is_not_run_again, end_bridge),
        cmocka_unit_test_teardown(a_sweep_that_passes_sends_little, end_bridge),
        cmocka_unit_test_teardown(a_sweep_finds_through_its_hashes_what_it_finds_without,
                                  end_bridge),
        cmocka_unit_test_teardown(bits_in_doubt_or_undefined_are_judged_as_ever, end_bridge),
        cmocka_unit_test_teardown(a_case_that_raises_an_exception_fails_alone, end_bridge),
    };
    traffic = shared_memory(sizeof *traffic);
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
