/* `assay determinism` on machines of our own. What each bug must fail follows from its code in
 * toy_core.c. */
#include "runner/machine/tests/findings.h"

#define TOY "assay determinism $SUBJECTS/toy_core.so --frames 48 "
#define BEAM "assay determinism $SUBJECTS/toy_machine.so --frames 48 "
#define LEFT_OUT "run-ahead rollback join"
#define LOST "reload run-ahead rollback join"

static const char parts[] =
    "0 4 magic\n4 4 frame\n8 4 total\n12 4 timer\n16 4 event\n20 4 pending\n"
    "24 4 clock\n28 4 cache\n32 4 turbo\n36 4 index\n40 4 spare\n"
    "44 4 unused\n48 8 pointer\n56 8 code\n0x40 256 main RAM\n";

static void sound_machines_pass_everything(void **state)
{
    (void)state;
    assert_all_pass(shell(TOY), 26);
    assert_all_pass(shell(TOY "--jobs 1 --seed 9 --reload 1 --rollback 3"), 26);
    assert_all_pass(shell(BEAM), 26);
    assert_has(read_file("assay-report/index.html"), "view wide timeline");
    assert_has(read_file("assay-report/results.json"), "frame after a load");
}

static void each_bug_is_caught_and_told_apart(void **state)
{
    static const struct {
        const char *bug, *checks, *words;
    } bugs[] = {
        {"skipped-byte", "fill", "1 byte differs, at 44 (unused)"},
        {"host-address", "replay addresses", "1 host address, at byte 48"},
        {"compiled-code", "replay join addresses", "1 host address, at byte 56"},
        {"device-left-out", LEFT_OUT, "a variable that the state leaves out"},
        {"host-clock", "clock", "clock: state differs from frame 0"},
        {"clock-left-out", "late-join clock", "set from the host's clock"},
        {"cache-lost", LOST, "28 (cache)"},
        {"event-rearmed", LOST, "16 (event)"},
        {"flag-cleared", "reload run-ahead rollback", "reload: state differs from frame 35"},
        {"size-ignored", "short-save", "crashed (Segmentation fault) in a save"},
        {"grows", "growth", "from 321 to 322 bytes in frame 20"},
        {"index-trusted", "damaged", "crashed (Segmentation fault) in a frame after the load"},
        {"refused-but-changed", "short-load", "refused, but then state differs"},
        {"short-accepted", "short-load", "(one byte short): accepted"},
        {"hidden-differs", "hidden", "(cache)"},
        {"save-disturbs", "unsaved", "unsaved: sound differs from frame 1"},
        {"resampler", LEFT_OUT, "The state is restored exactly"},
        {"turbo", LEFT_OUT, "run-ahead, only with X (Turbo):"},
        {"chord", LEFT_OUT, "run-ahead, only with B + L:"},
        {"process-id", "replay", "(spare)"},
#ifndef SANITIZED /* which has its own malloc */
        {"uninitialised", "uninitialised", "4 bytes differ, at 40-43 (spare)"},
#endif
    };
    (void)state;
    write_file("parts", parts);
    for (size_t i = 0; i < COUNT_OF(bugs); i++) {
        const ran r = shell(TOY "--parts parts --option toy_bug=%s", bugs[i].bug);
        assert_status(r, 1);
        assert_has(r.out, bugs[i].words);
        assert_string_equal(failed_checks(), bugs[i].checks);
    }
}

static void a_hang_is_a_finding(void **state)
{
    (void)state;
    const ran r = shell(TOY "--checks damaged --timeout 2 --jobs 4 --option toy_bug=load-hangs");
    assert_has(r.out, "hung in a load");
    assert_string_equal(failed_checks(), "damaged");
}

static void only_saves_in_mid_frame_show_a_lost_beam(void **state)
{
    (void)state;
    assert_int_equal(shell(TOY "--checks mid-frame").skipped, 1);
    assert_status(shell(BEAM "--option lose=beam"), 1);
    assert_string_equal(failed_checks(), "mid-frame");
    assert_has(shell(BEAM "--option lose=ink").out, "mid-frame: picture differs");
    assert_string_equal(failed_checks(), "mid-frame");
}

static void a_failure_shows_its_bytes_pictures_and_sound(void **state)
{
    (void)state;
    write_file("parts", "\xEF\xBB\xBFOffset;Size;Name\r\n\r\n0x8;4;\"<total>\"\r\n");
    assert_status(shell(TOY "--checks run-ahead --parts parts --option toy_bug=device-left-out"),
                  1);
    assert_int_equal(json_array_size(json_object_get(view_of("run-ahead", "images"), "images")), 3);
    assert_int_equal(json_array_size(json_object_get(view_of("run-ahead", "curve"), "series")), 2);
    assert_string_equal(text_at(view_of("run-ahead", "table"), "title"), "State after frame 1");
    assert_has(read_file("assay-report/index.html"), "&lt;total&gt;");
    const json_t *example = json_object_get(cause_titled(last_run(0), "run-ahead"), "example");
    assert_int_equal(shell("%s", text_at(example, "command")).failed, 1);
}

static void inert_content_is_pointed_out(void **state)
{
    (void)state;
    const ran r = shell(TOY "--checks classic --option toy_bug=inert");
    assert_int_equal(r.skipped, 2);
    assert_has(r.out, "input never changed the sound or the picture");
    assert_has(r.out, "made no sound");
}

static void known_divergences_and_diff_work_as_elsewhere(void **state)
{
    (void)state;
    assert_status(shell(TOY "--out good"), 0);
    assert_status(shell(TOY "--option toy_bug=resampler --out bad"), 1);
    assert_has(shell("assay accept bad --known known.json --reason later").out, "3 added");
    ran r = shell(TOY "--option toy_bug=resampler --known known.json --seed 2");
    assert_status(r, 0);
    assert_int_equal(r.known, 3);
    /* A check that was not made is not stale; one that passes is, and a new fault is not known. */
    assert_status(shell(TOY "--checks fill --known known.json"), 0);
    assert_status(shell(TOY "--option toy_bug=device-left-out --known known.json"), 1);
    r = shell(TOY "--known known.json");
    assert_status(r, 1);
    assert_has(r.out, "stale");
    assert_has(shell("assay accept assay-report --known known.json").out, "3 removed");
    r = shell("assay diff good bad");
    assert_status(r, 1);
    assert_has(r.out, "run-ahead: sound differs from frame 1");
    assert_status(shell("assay diff bad good"), 0);

    shell(TOY "--option toy_bug=size-ignored; assay accept assay-report --known k --reason later");
    assert_int_equal(shell(TOY "--option toy_bug=size-ignored --known k").known, 4);
}

static void the_users_files_are_never_written_to(void **state)
{
    (void)state;
    shell("mkdir -p user/system user/saves user/tmp && cd user && echo b > bios && echo r > rom && "
          "ln -s ../bios system/bios && echo c > saves/card");
    const char *listing =
        "find user -type f -o -type d | sort; cat user/bios user/rom user/saves/*";
    const char *before = shell("%s", listing).out;
    /* The core adds the files' lengths to its state, so it passes only with fresh copies. */
    assert_all_pass(shell("TMPDIR=user/tmp " TOY "user/rom --system user/system --saves user/saves "
                          "--option toy_bug=writes-files"),
                    26);
    assert_status(shell("TMPDIR=user/tmp " TOY "user/rom --option no=such"), 2);
    const ran stopped = shell("TMPDIR=user/tmp timeout -s INT 0.3 assay determinism "
                              "$SUBJECTS/toy_core.so --frames 9999999");
    assert_has(stopped.err, "interrupted");
    assert_string_equal(shell("%s", listing).out, before);
}

static void options_are_held_to_each_other(void **state)
{
    (void)state;
    assert_all_pass(shell(TOY "--checks replay --versus toy_video=direct"), 2);
    assert_has(shell(TOY "--checks replay --versus toy_video=dim").out,
               "versus: picture differs from frame 20");
}

static void a_script_gives_input_and_events(void **state)
{
    (void)state;
    write_file("script",
               "# frame, buttons\n0 a+start\n10 reset\n20 option toy_video=dim\n30 X 2:B\n");
    assert_all_pass(shell(TOY "--script script"), 26);
    assert_has(shell(TOY "--script script --checks run-ahead --option toy_bug=turbo").out,
               "run-ahead, only with X (Turbo): state differs from frame 30");
    assert_status(shell(TOY "--buttons A,B --checks classic --option toy_bug=turbo"), 0);
    write_file("script", "0 A\n\n5 Fire\n");
    assert_has(shell(TOY "--script script").err, "script:3: there is no button \"Fire\"");
}

static void states_are_started_from_and_must_load(void **state)
{
    (void)state;
    shell("mkdir old && { printf 'TOY!\\024'; head -c 316 /dev/zero; } > old/good");
    /* It starts at frame 20, so the growth after that one is behind it. */
    assert_all_pass(shell(TOY "--state old/good --checks growth --option toy_bug=grows"), 2);
    assert_all_pass(shell(TOY "--states old --checks older"), 2);
    write_file("old/bad", "TOY?");
    assert_has(shell(TOY "--states old --checks older").out, "older (bad): refused to load");
    assert_has(shell(TOY "--state old/bad").err, "it refuses the state of --state");
}

static void traces_compare_builds(void **state)
{
    (void)state;
    assert_status(shell(TOY "--checks replay --save-trace trace.json"), 0);
    assert_all_pass(shell(TOY "--checks replay --trace trace.json --option toy_video=direct"), 2);
    assert_has(shell(TOY "--checks replay --trace trace.json --option toy_video=dim").out,
               "trace: picture differs from frame 20");
    assert_has(shell(TOY "--trace trace.json --seed 2").err, "another seed");
    assert_has(shell(TOY "--trace trace.json --buttons A").err, "another --script or --buttons");
    write_file("trace.json", "{\"assay_trace\": 2}");
    assert_has(shell(TOY "--trace trace.json").err, "upgrade assay");
}

static void a_gl_core_runs_on_nothing(void **state)
{
    (void)state;
    assert_has(shell(TOY "--option toy_video=gl").err, "add --gl null or --gl egl");
    assert_all_pass(shell(TOY "--option toy_video=gl --gl null --checks classic"), 5);
}

static void mistakes_are_named(void **state)
{
    static const char *const mistakes[][2] = {
        {TOY "--option toy_bug=no", "choose from none|skipped-byte"},
        {TOY "--option bug=none", "no option bug; it has toy_bug"},
        {TOY "--checks relay", "no check \"relay\""},
        {TOY "--checks trace", "needs --trace"},
        {TOY "missing.rom", "missing.rom: No such file"},
        {TOY "--save-trace no/such", "check its folder"},
        {TOY "--system missing", "not a folder"},
        {BEAM "--option win=1", "does not take the option win=1"},
        {"assay determinism $SUBJECTS/subject_cpu.so", "neither a libretro core nor a machine"}};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        const ran r = shell("%s", mistakes[i][0]);
        assert_status(r, 2);
        assert_has(r.err, mistakes[i][1]);
    }
}

static void tables_from_a_spreadsheet_are_read_or_refused(void **state)
{
    (void)state;
    write_file("plain", "#TODO! more\n0 none\n3 Start\n");
    write_file("titled", "sep=;\nMoves of 2 May\n\nFrame;Buttons\n0;none\n3;Start\n");
    assert_status(shell(TOY "--checks replay --script plain --save-trace moves"), 0);
    assert_all_pass(shell(TOY "--checks trace --script titled --trace moves"), 2);
    write_file("spoilt", "frame,buttons\n0,none\n#REF!,Start\n");
    assert_has(shell(TOY "--script spoilt").err, "spoilt:3: \"#REF!\" is no frame");
    write_file("swapped", "size,offset,name\n4,8,total\n");
    assert_has(shell(TOY "--parts swapped").err, "swapped:1: the offset must be the first column");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_from_a_spreadsheet_are_read_or_refused),
        cmocka_unit_test(sound_machines_pass_everything),
        cmocka_unit_test(each_bug_is_caught_and_told_apart),
        cmocka_unit_test(a_hang_is_a_finding),
        cmocka_unit_test(only_saves_in_mid_frame_show_a_lost_beam),
        cmocka_unit_test(a_failure_shows_its_bytes_pictures_and_sound),
        cmocka_unit_test(inert_content_is_pointed_out),
        cmocka_unit_test(known_divergences_and_diff_work_as_elsewhere),
        cmocka_unit_test(the_users_files_are_never_written_to),
        cmocka_unit_test(options_are_held_to_each_other),
        cmocka_unit_test(a_script_gives_input_and_events),
        cmocka_unit_test(states_are_started_from_and_must_load),
        cmocka_unit_test(traces_compare_builds),
        cmocka_unit_test(a_gl_core_runs_on_nothing),
        cmocka_unit_test(mistakes_are_named)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
