/* assay capture, with subjects that need no emulator. */
#include "runner/tests/support.h"

#define HABITS "--subject $SUBJECTS/subject_habits.so"

static const json_t *origin_of(const char *path)
{
    return json_object_get(json_array_get(read_json(path), 0), "origin");
}

static const char *grade_of_last_run(void)
{
    return text_at(json_array_get(json_object_get(last_run(0), "sources"), 0), "evidence");
}

static void every_shape_of_unit_comes_back_as_vectors(void **state)
{
    (void)state;
    static const char *const units[] = {"gekko.gqr", "mos6502", "flipper.tev", "gcdsp.mailbox"};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        assert_status(
            shell("assay capture %s --subject model --count 40 --output %zu.json", units[i], i), 0);
        assert_all_pass(shell("assay run %s --vectors %zu.json", units[i], i), 40);
    }
}

static void it_keeps_the_subjects_answers_and_not_the_models(void **state)
{
    (void)state;
    const char *bug = "--subject bug:gqr-nan-stores-zero";
    assert_status(shell("assay capture gekko.gqr %s --seed 7 --output bug.json", bug), 0);
    assert_all_pass(shell("assay run %s --vectors bug.json", bug), 1000);
    assert_true(shell("assay run gekko.gqr --vectors bug.json").failed > 0);
    assert_string_equal(grade_of_last_run(), "unstated");
    assert_string_equal(text_at(origin_of("bug.json"), "device"), "bug:gqr-nan-stores-zero");
    assert_string_equal(text_at(origin_of("bug.json"), "seed"), "7");
    assert_has(text_at(origin_of("bug.json"), "date"), "Z");
}

static void only_a_named_console_is_silicon(void **state)
{
    (void)state;
    assert_status(shell("assay capture gekko.gqr " HABITS " --console 'my \"DOL-001\"' --count 9 "
                        "--output console.json"),
                  0);
    assert_string_equal(text_at(origin_of("console.json"), "device"), "my \"DOL-001\"");
    assert_all_pass(shell("gzip console.json && assay run --vectors console.json.gz"), 9);
    assert_string_equal(grade_of_last_run(), "silicon");
    const ran r =
        shell("assay capture gekko.gqr --subject dolphin:jit --console x --output x.json");
    assert_status(r, 2);
    assert_has(r.err, "is no console");
}

static void bits_that_change_are_flagged_and_not_compared(void **state)
{
    (void)state;
    const ran r = shell("HABITS=leaks assay capture gekko.gqr " HABITS " --output leaks.json");
    assert_status(r, 0);
    assert_lacks(r.out, " 0 unstable");
    assert_has(read_file("leaks.json"), "\"unstable\":[{");
    assert_has(read_file("leaks.json"), "\"out_mask\"");
    assert_true(shell("assay run gekko.gqr --vectors leaks.json").passed > 500);
}

static void doubts_reach_each_rule_in_doubt(void **state)
{
    (void)state;
    assert_status(
        shell("assay capture gcdsp.alu --subject model --doubts --count 5 --output d.json"), 0);
    assert_has(read_file("d.json"), "\"name\":\"addc-with-carry\"");
    assert_has(read_file("d.json"), "\"name\":\"norm-steps\"");
    assert_in_range(json_array_size(read_json("d.json")), 10, 20);
    assert_lacks(read_file("d.json"), "\"doubt\"");
}

/* Leaves what a capture that was killed in the middle of a line would. */
static void cut_short(const char *whole, const char *output)
{
    char *origin = json_dumps(origin_of(whole), JSON_COMPACT);
    write_file("origin", formatted("%s\n", origin));
    free(origin);
    assert_status(shell("{ cat origin; sed -n '2s/.*\"index\"/{\"index\"/; 2,11s/,$//p' %s; "
                        "printf '{\"index\":99,\"ini'; } > %s.partial",
                        whole, output),
                  0);
}

static void it_resumes_to_the_same_file(void **state)
{
    (void)state;
    static const char *const choices[] = {"--count 50", "--doubts"};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        const char *command = formatted("assay capture gekko.gqr --subject model %s", choices[i]);
        assert_status(shell("rm -f whole.json rest.json; %s --output whole.json", command), 0);
        cut_short("whole.json", "rest.json");
        assert_has(shell("%s --seed 2 --output rest.json", command).err, "of another capture");
        assert_has(shell("%s --output rest.json", command).err, "going on after 10 cases");
        assert_status(shell("cmp whole.json rest.json && ! ls *.partial"), 0);
    }
}

static void an_interrupted_capture_leaves_only_its_journal(void **state)
{
    (void)state;
    const char *command = "assay capture gekko.gqr " HABITS " --count 3000 --output slow.json";
    assert_status(shell("HABITS=slow %s & until test -s slow.json.partial; do kill -0 $! || exit; "
                        "sleep 0.02; done; kill $!; wait $!",
                        command),
                  130);
    assert_status(shell("test -s slow.json.partial && ! test -e slow.json"), 0);
    assert_has(shell("%s", command).out, "3000 cases");
}

static void it_refuses_what_would_lose_or_mislead(void **state)
{
    (void)state;
    static const char *const refusals[][2] = {
        {"gekko.gqr --subject model --output precious.json", "exists"},
        {"gekko.gqr --subject model --output a.csv", "ends in .json"},
        {"gekko.gqr --output a.json", "one --subject"},
        {"mos6502 " HABITS " --output a.json", "does not have the unit"},
        {"gekko.gqr --subject model --output no/a.json", "check the folder"},
        {"gekko.gqr --subject usbgecko:precious.json --output a.json", "not a serial device"},
        {"gekko.gqr --subject usbgecko:absent --output a.json", "No such file"},
        {"gekko.gqr --subject dump:precious.json --output a.json", "has no probe in it"},
        {"gekko.gqr --subject dolphin:vulkan --output a.json", "no engine \"vulkan\""},
    };
    write_file("precious.json", "mine");
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        const ran r = shell("assay capture %s", refusals[i][0]);
        assert_status(r, 2);
        assert_has(r.err, refusals[i][1]);
    }
    assert_string_equal(read_file("precious.json"), "mine");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_of_unit_comes_back_as_vectors),
        cmocka_unit_test(it_keeps_the_subjects_answers_and_not_the_models),
        cmocka_unit_test(only_a_named_console_is_silicon),
        cmocka_unit_test(bits_that_change_are_flagged_and_not_compared),
        cmocka_unit_test(doubts_reach_each_rule_in_doubt),
        cmocka_unit_test(it_resumes_to_the_same_file),
        cmocka_unit_test(an_interrupted_capture_leaves_only_its_journal),
        cmocka_unit_test(it_refuses_what_would_lose_or_mislead),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
