/* Debian 12's libretro cores, whose faults were first found with another front end; EGL; and the
 * adapter's header in other languages. */
#include "runner/machine/tests/findings.h"

static ran check_core(const char *core, const char *content, const char *options)
{
    return shell(
        "assay determinism /usr/lib/$($CC -print-multiarch)/libretro/%s_libretro.so %s%s %s", core,
        *content == '/' ? "" : "\"$ASSAY_SOURCE\"/vectors/roms/", content, options);
}

/* Makes every check, for the scoreboard too. */
static ran score_core(const char *package, const char *core, const char *content, unsigned frames)
{
    const ran r = check_core(core, content, formatted("--frames %u", frames));
    assert_status(r, 1);
    score(core, formatted("libretro-%s", package));
    return r;
}

static void nestopia_leaves_its_turbo_buttons_out(void **state)
{
    const char *rom = "/usr/share/nes/efp.nes";
    (void)state;
    const ran r = score_core("nestopia", "nestopia", rom, 120);
    assert_string_equal(failed_checks(),
                        "run-ahead rollback join uninitialised short-load damaged");
    assert_has(r.out, "run-ahead, only with Y (Turbo B) or X (Turbo A)");
    assert_has(r.out, "rollback, only with Y (Turbo B) or X (Turbo A)");
    assert_has(r.out, "made no sound");
    assert_has(r.out, "at 2305.");
    assert_status(check_core("nestopia", rom,
                             "--frames 120 --checks classic,join --buttons "
                             "A,B,Start,Select,Up,Down,Left,Right"),
                  0);
}

static void beetle_cores_differ_in_sound_after_a_load(void **state)
{
    static const char *const cores[][4] = {
        {"beetle-pce-fast", "mednafen_pce_fast", "probe.pce", ""},
        {"beetle-vb", "mednafen_vb", "probe.vb", "uninitialised "},
        {"beetle-wswan", "mednafen_wswan", "probe.ws", "clock "}};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cores); i++) {
        const ran r = score_core(cores[i][0], cores[i][1], cores[i][2], 32);
        assert_string_equal(
            failed_checks(),
            formatted("run-ahead rollback join %sshort-save short-load damaged", cores[i][3]));
        assert_has(r.out, "run-ahead: sound differs from frame 1\n");
        if (i == 2) assert_has(r.out, "at 67369");
    }
}

static void bsnes_reads_the_clock_and_writes_every_byte(void **state)
{
    (void)state;
    score_core("bsnes-mercury-balanced", "bsnes_mercury_balanced", "probe.sfc", 24);
    assert_string_equal(failed_checks(), "clock short-load damaged");
}

static void desmume_leaves_bytes_unwritten(void **state)
{
    (void)state;
    assert_has(score_core("desmume", "desmume", "probe.nds", 16).out, "-12582911.");
    assert_string_equal(failed_checks(),
                        "reload run-ahead rollback fill join uninitialised clock short-load");
}

static void mgba_crashes_on_an_empty_state_and_the_run_goes_on(void **state)
{
    (void)state;
    const ran r = score_core("mgba", "mgba", "probe.gba", 32);
    assert_has(r.out, "short-load (no bytes): crashed (Segmentation fault) in a load");
    assert_has(r.out, "short-load (one byte short): accepted");
    assert_string_equal(failed_checks(), "run-ahead rollback join short-load");
}

static void egl_gives_pictures_and_a_noise_floor(void **state)
{
    const char *toy = "assay determinism $SUBJECTS/toy_core.so --frames 16 --gl egl --checks "
                      "run-ahead --option";
    (void)state;
    assert_all_pass(shell("%s toy_video=gl", toy), 2);
    assert_has(read_file("assay-report/results.json"), "compared exactly");
    assert_all_pass(shell("%s toy_video=noisy-gl", toy), 2);
    assert_has(read_file("assay-report/results.json"), "of 255 levels");
    assert_has(shell("%s toy_video=noisy-gl --option toy_bug=device-left-out", toy).out, "picture");
    assert_non_null(view_of("run-ahead", "images"));
}

static void an_adapter_may_be_c99_or_cpp11(void **state)
{
    static const char *const compilers[] = {"$CC -std=c99", "c++ -x c++ -std=c++11"};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(compilers); i++) {
        assert_all_pass(
            shell("%s -Wall -Wextra -pedantic -Werror -shared -fPIC -fvisibility=hidden "
                  "-I\"$ASSAY_SOURCE\"/include -o beam.so "
                  "\"$ASSAY_SOURCE\"/runner/machine/tests/toy_machine.c && "
                  "assay determinism beam.so --frames 16",
                  compilers[i]),
            26);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nestopia_leaves_its_turbo_buttons_out),
        cmocka_unit_test(beetle_cores_differ_in_sound_after_a_load),
        cmocka_unit_test(bsnes_reads_the_clock_and_writes_every_byte),
        cmocka_unit_test(desmume_leaves_bytes_unwritten),
        cmocka_unit_test(mgba_crashes_on_an_empty_state_and_the_run_goes_on),
        cmocka_unit_test(egl_gives_pictures_and_a_noise_floor),
        cmocka_unit_test(an_adapter_may_be_c99_or_cpp11)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
