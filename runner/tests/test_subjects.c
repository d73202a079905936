/* Subjects that misbehave give a failed case or a clear error: never a hang, never a pass. */
#include <unistd.h>

#include "runner/tests/support.h"

static const char *const forms[] = {"$SUBJECTS/subject_habits.so", "exec:$SUBJECTS/subject_habits"};

/* Three hundred float loads, of which one has the value that the habits strike on. */
static void write_loads(void)
{
    assert_status(shell("(echo store,gqr,value,out; for v in $(seq 56800 57099); do "
                        "echo 0,0,$v,$v; done) > loads.csv"),
                  0);
}

static void only_the_guilty_case_fails(void **state)
{
    static const char *const habits[][2] = {{"crash", "crashed (Segmentation fault)"},
                                            {"exit", "exited with status 0"},
                                            {"hang", "hung"},
                                            {"abort", "aborted: Halt: bad <value> 0xDEAD"},
                                            {"abort,batch", "aborted: Halt"},
                                            {"crash,batch", "crashed"}};
    (void)state;
    write_loads();
    for (size_t i = 0; i < 2 * COUNT_OF(habits); i++) {
        const ran r = shell("HABITS=%s assay run --timeout 0.4 --vectors loads.csv --subject %s",
                            habits[i / 2][0], forms[i % 2]);
        assert_status(r, 1);
        assert_int_equal(r.failed, 1);
        assert_int_equal(r.passed, 299);
        const json_t *found = cause_titled(last_run(0), habits[i / 2][1]);
        assert_has(text_at(json_object_get(found, "example"), "vector"), "\"value\":57005");
    }
}

static void a_declined_case_is_skipped_with_its_reason(void **state)
{
    (void)state;
    write_loads();
    const ran r = shell("HABITS=decline assay run --vectors loads.csv --subject %s", forms[0]);
    assert_status(r, 0);
    assert_int_equal(r.skipped, 1);
    assert_non_null(cause_titled(last_run(0), "(too odd)"));
}

static void repeated_crashes_abandon_one_group_whatever_the_jobs(void **state)
{
    (void)state;
    const ran one = shell("HABITS=crash,ever assay run --jobs 1 --subject %s", forms[0]);
    assert_non_null(cause_titled(last_run(0), "store s8: abandoned"));
    const ran many = shell("HABITS=crash,ever assay run --jobs 5 --subject %s", forms[0]);
    assert_status(one, 1);
    assert_int_equal(one.failed, 8);
    assert_true(one.passed > 30000);
    assert_string_equal(one.out, many.out);
}

static void a_crash_that_needs_earlier_cases_still_fails(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_status(shell("HABITS=late assay run --random 6000 --subject %s", forms[i]), 1);
        assert_string_equal(
            text_at(cause_titled(last_run(0), "only after other cases"), "repetition"),
            "order-dependent");
    }
}

static void a_slow_subject_is_not_called_hung(void **state)
{
    (void)state;
    write_loads();
    assert_all_pass(
        shell("HABITS=slow assay run --timeout 0.5 --vectors loads.csv --subject %s", forms[1]),
        300);
}

static void logs_are_kept_and_shown_with_their_case(void **state)
{
    (void)state;
    write_loads();
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const ran r =
            shell("HABITS=log,abort assay run --vectors loads.csv --subject %s", forms[i]);
        assert_int_equal(r.passed, 299);
        assert_lacks(r.out, "converting");
        assert_lacks(r.err, "standard error");
        const json_t *run = last_run(0);
        assert_has(text_at(run, "log"), "starting up");
        assert_string_equal(
            text_at(json_object_get(cause_titled(run, "aborted"), "example"), "log"),
            "{converting 0xdead\nand on standard error\n");
    }
}

static void failures_that_do_not_repeat_say_so(void **state)
{
    (void)state;
    assert_status(shell("HABITS=leak assay run --jobs 1 --subject %s", forms[0]), 1);
    const json_t *first = json_array_get(json_object_get(last_run(0), "causes"), 0);
    assert_string_equal(text_at(first, "repetition"), "order-dependent");
    assert_status(shell("HABITS=garbage assay run --subject %s", forms[0]), 1);
    assert_string_equal(text_at(cause_titled(last_run(0), "store"), "repetition"), "varying");
}

#define GREETING "{\"assay\":1,\"name\":\"sh\",\"units\":{\"gekko.gqr\":{}}}"

/* Runs a shell script as a subject. `body` runs for each request, which has $id and $value. */
static ran script(const char *greeting, const char *body)
{
    write_file(
        "subject.sh",
        formatted("echo 'a log line'\necho '%s'\nwhile read -r line; do\n"
                  "id=${line#*:}; id=${id%%%%,*}; value=${line#*value\\\":}; value=${value%%%%,*}\n"
                  "%s\ndone\n",
                  greeting, body));
    return shell("assay run --timeout 0.5 --vectors loads.csv --subject 'exec:sh subject.sh'");
}

#define ECHO_BACK "echo \"{\\\"id\\\":$id,\\\"final\\\":{\\\"out\\\":$value}}\""

static void the_json_pipe_finds_the_guilty_case_too(void **state)
{
    static const char *const deaths[] = {"exit 3", "kill -SEGV $$", "sleep 60", "yes chatter"};
    (void)state;
    write_loads();
    assert_all_pass(script(GREETING, "echo not JSON; " ECHO_BACK), 300);
    for (size_t i = 0; i < COUNT_OF(deaths); i++) {
        const ran r =
            script(GREETING, formatted("[ $value = 57005 ] && %s; " ECHO_BACK, deaths[i]));
        assert_int_equal(r.failed, 1);
        assert_int_equal(r.passed, 299);
    }
}

static void nonsense_is_an_error_that_names_it(void **state)
{
    static const char *const cases[][3] = {
        {GREETING, "echo '{nonsense'", "is wrong at column 2"},
        {GREETING, "echo '{\"id\":99999,\"final\":{\"out\":0}}'", "does not have that \"id\""},
        {GREETING, ECHO_BACK ";" ECHO_BACK, "does not have that \"id\""},
        {GREETING, "echo \"{\\\"id\\\":$id,\\\"final\\\":{}}\"", "lacks \"out\""},
        {GREETING, "echo \"{\\\"id\\\":$id,\\\"final\\\":{\\\"out\\\":1.5}}\"",
         "not a whole number"},
        {GREETING, "head -c 17000000 /dev/zero", "16 MiB"},
        {GREETING, "echo \"{\\\"id\\\":$id,\\\"unsupported\\\":true}\"", "nothing was checked"},
        {"{\"assay\":2,\"units\":{\"gekko.gqr\":{}}}", ":", "version 2"},
        {"{\"assay\":1,\"units\":{\"gekko.qgr\":{}}}", ":", "no such unit"},
        {"{\"assay\":1,\"units\":{\"gekko.gqr\":{\"without\":[\"put\"]}}}", ":", "no output"},
        {"{\"assay\":1,\"units\":{\"gekko.gqr\":{\"without\":[\"out\"]}}}", ECHO_BACK,
         "nothing was checked"},
        {"{\"hello\":1}", ":", "not a greeting"},
    };
    (void)state;
    write_loads();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ran r = script(cases[i][0], cases[i][1]);
        assert_status(r, 2);
        assert_has(r.err, cases[i][2]);
    }
}

static void a_subject_that_cannot_start_is_an_error(void **state)
{
    static const char *const cases[][2] = {
        {"absent.so", "No such file"},           {"loads.csv", "-shared -fPIC"},
        {"exec:./no-such-program", "not found"}, {"exec:true", "before its greeting"},
        {"'exec:sleep 60'", "no greeting"},      {"bug:unheard-of", "no such bug"}};
    (void)state;
    write_loads();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ran r = shell("assay run --timeout 0.1 --subject %s", cases[i][0]);
        assert_status(r, 2);
        assert_has(r.err, cases[i][1]);
    }
}

static void a_subject_that_answers_nothing_is_soon_given_up(void **state)
{
    (void)state;
    write_file("mute.sh", "echo '" GREETING "'; exec sleep 60");
    const ran r = shell("assay run --timeout 0.2 --subject 'exec:sh mute.sh'");
    assert_status(r, 1);
    assert_int_equal(r.passed, 0);
    assert_in_range(r.failed, 1, 4);
}

static void an_interrupt_leaves_a_partial_report_and_no_process(void **state)
{
    const char *alone = "2\n"; /* this program, and the shell that counts */
    (void)state;
    if (access("/proc/self/cwd", F_OK) != 0) skip();
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const ran r = shell(
            "timeout --preserve-status --foreground -s INT 1.5 assay run --sweep --subject %s",
            forms[i]);
        assert_status(r, 130);
        assert_true(r.passed > 0);
        assert_string_equal(text_at(read_json("assay-report/results.json"), "outcome"), "partial");
        /* Whatever the run started has this folder as its own. */
        assert_string_equal(
            shell("here=$PWD; cd /; ls -l /proc/[0-9]*/cwd 2>/dev/null | grep -c \" $here$\"").out,
            alone);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_guilty_case_fails),
        cmocka_unit_test(a_declined_case_is_skipped_with_its_reason),
        cmocka_unit_test(repeated_crashes_abandon_one_group_whatever_the_jobs),
        cmocka_unit_test(a_crash_that_needs_earlier_cases_still_fails),
        cmocka_unit_test(a_slow_subject_is_not_called_hung),
        cmocka_unit_test(logs_are_kept_and_shown_with_their_case),
        cmocka_unit_test(failures_that_do_not_repeat_say_so),
        cmocka_unit_test(the_json_pipe_finds_the_guilty_case_too),
        cmocka_unit_test(nonsense_is_an_error_that_names_it),
        cmocka_unit_test(a_subject_that_cannot_start_is_an_error),
        cmocka_unit_test(a_subject_that_answers_nothing_is_soon_given_up),
        cmocka_unit_test(an_interrupt_leaves_a_partial_report_and_no_process),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
