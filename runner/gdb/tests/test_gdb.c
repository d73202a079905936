/* --subject gdb:, against a mock stub, which is this program given arguments. */
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <sys/wait.h>

#include "runner/gdb/tests/mock_stub.h"
#include "runner/tests/support.h"

#define MOCK "$ASSAY_BUILD/runner/gdb/tests/test_gdb"
#define RAM "arm7,ram=0x02000000-0x03FFFFFF"

static ran run_on(const char *spec, const char *options)
{
    const ran r =
        shell("rm -f started; mkdir -p tmp; TMPDIR=tmp assay run --jobs 1 --subject \"gdb:%s\" %s",
              spec, options);
    assert_status(shell("test ! -e exception && rmdir tmp"), 0);
    return r;
}

static ran run_mock(const char *habit, const char *options)
{
    return run_on(formatted(RAM ":" MOCK " {socket} %s", habit), options);
}

static void assert_conforms(ran r, long long least)
{
    assert_status(r, 0);
    assert_true(r.passed >= least);
}

static void every_dialect_gives_the_same_verdicts(void **state)
{
    static const char *const habits[] = {"short", "piecemeal", "terse", "noisy", "locks"};
    (void)state;
    const ran plain = run_mock("plain", "--random 450");
    assert_conforms(plain, 400);
    assert_has(plain.out, "nothing that takes an exception");
    assert_status(shell("assay gen arm7 --count 30 --output any-mode.json"), 0);
    assert_has(run_mock("plain", "--vectors any-mode.json").out, "privileged mode");
    for (size_t i = 0; i < COUNT_OF(habits); i++)
        assert_conforms(run_mock(habits[i], "--random 450"), plain.passed);
}

static void programs_run_to_a_breakpoint(void **state)
{
    (void)state;
    assert_conforms(run_mock("locks", "--random 300 --length 12"), 50);
    const ran r = run_mock("no-breakpoints", "--random 50 --length 4");
    assert_int_equal(r.passed + r.failed, 0);
    assert_has(r.out, "refuses a breakpoint");
}

/* run_on also sees that shrinking sent nothing that takes an exception. */
static void a_wrong_instruction_is_found_every_way(void **state)
{
    (void)state;
    const ran stepped = run_mock("wrong", "--random 3000");
    const ran shuttled = run_on("arm7:" MOCK " {socket} wrong {image}", "--random 3000");
    assert_true(stepped.failed > 0);
    assert_has(stepped.out, "failed:   RSC");
    assert_string_equal(shuttled.out, stepped.out);
    assert_has(run_mock("wrong", "--random 300 --length 12").out, "failed:   RSC");
}

static void a_stub_that_breaks_the_shuttle_is_not_accused_of_the_rest(void **state)
{
    (void)state;
    assert_conforms(run_on("arm7:" MOCK " {socket} wrong-stmib {image}", "--random 450"), 100);
}

static void a_stub_that_dies_is_restarted(void **state)
{
    (void)state;
    const ran whole = run_mock("plain", "--random 900"), r = run_mock("dies", "--random 900");
    assert_has(r.out, "SWP and SWPB: aborted: the stub closed the connection");
    assert_true(r.failed > 0);
    assert_int_equal(r.passed + r.failed, whole.passed);
    assert_true(strlen(read_file("started")) > (size_t)r.failed * strlen("once\n"));
}

static void assert_refused(ran r, const char *words)
{
    assert_status(r, 2);
    assert_has(r.err, words);
}

static void bad_packets_are_named(void **state)
{
    (void)state;
    assert_refused(run_mock("bad-sums", ""), "bad checksums");
    assert_refused(run_mock("babbles", ""), "bytes that are no reply");
    assert_refused(run_mock("endless", ""), "over 64 KiB");
    assert_refused(run_mock("not-hex", ""), "answered a 'g' packet");
    assert_refused(run_mock("deaf", ""), "are not those of arm7");
    const ran r = run_mock("cuts", "--random 60");
    assert_status(r, 1);
    assert_has(r.out, "aborted: the stub answered a 'g' packet");
}

static void bad_specs_are_explained(void **state)
{
    (void)state;
    assert_refused(run_on("z80:./socket", ""), "arm7, gekko.cpu or sh4");
    assert_refused(run_on("arm7", ""), "write gdb:UNIT:WHERE");
    assert_refused(run_on("arm7:./socket", ""), "gdb:arm7,ram=FIRST-LAST:./socket");
    assert_refused(run_on("arm7,ram=0-99:./socket", ""), "at least 128 KiB");
    assert_refused(run_on(RAM ":./socket", ""), "no stub listens at ./socket");
    assert_refused(run_on("arm7:false {image}", ""), "must have {socket}");
    assert_refused(run_on("arm7:false {socket} {image}", ""), "ended before it listened");
    assert_refused(run_on("arm7,ram=0-0xFFFFF:" MOCK " {socket} plain", ""), "no RAM at 0xF0000");
}

static void attach_to(int listener, const char *where)
{
    const pid_t stub = fork();
    if (stub == 0) {
        alarm(60);
        _exit(mock_serve(listener, "locks"));
    }
    const ran r = run_on(formatted(RAM ":%s", where), "--random 200");
    kill(stub, SIGKILL);
    waitpid(stub, NULL, 0);
    close(listener);
    assert_conforms(r, 40);
}

static void a_running_stub_is_attached_to(void **state)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    (void)state;
    assert_int_equal(bind(listener, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(listen(listener, 4), 0);
    getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    attach_to(listener, formatted("127.0.0.1:%d", ntohs(address.sin_port)));
    attach_to(mock_listen("listening"), "./listening");
}

int main(int count, char **arguments)
{
    if (count >= 3) return mock_serve(mock_listen(arguments[1]), arguments[2]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_dialect_gives_the_same_verdicts),
        cmocka_unit_test(programs_run_to_a_breakpoint),
        cmocka_unit_test(a_wrong_instruction_is_found_every_way),
        cmocka_unit_test(a_stub_that_breaks_the_shuttle_is_not_accused_of_the_rest),
        cmocka_unit_test(a_stub_that_dies_is_restarted),
        cmocka_unit_test(bad_packets_are_named),
        cmocka_unit_test(bad_specs_are_explained),
        cmocka_unit_test(a_running_stub_is_attached_to),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
