/* The Oric's models against the netlist's frames, and what users are told. */
#include "runner/tests/support.h"

#define FRAMES "\"$ASSAY_SOURCE\"/vectors/shipped/oric.ula/frames.json.gz"

static void the_model_draws_every_recorded_frame(void **state)
{
    (void)state;
    assert_all_pass(shell("assay run --vectors " FRAMES), 34);
    assert_all_pass(shell("gzip -dc " FRAMES " | sed 's/,\"/,\\r\\n \"/g' > spread.json && "
                          "assay run --vectors spread.json"),
                    34);
}

static void a_damaged_frame_is_refused_with_its_place(void **state)
{
    static const char *const damage[][2] = {
        {"s/\"pixels\":\\[\"./\"pixels\":[\"8/", "240 digits from 0 to 7"},
        {"s/\"pixels\":\\[\"[0-7]*\",/\"pixels\":[/", "223 lines"},
        {"s/\"ram\":\"../\"ram\":\"/", "20,480 digits"},
        {"s/\"hires\":true/\"hires\":1/", "true or false"},
        {"s/\"writes\":\\[\\]/\"writes\":[[1,2]]/", "[cycle, address, value]"},
        {"s/\"frame_cycles\":19968,//", "lacks frame_cycles"}};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(damage); i++) {
        const ran r = shell("gzip -dc " FRAMES " | sed '2%s' > bad.json && "
                            "assay run oric.ula --vectors bad.json",
                            damage[i][0]);
        assert_status(r, 2);
        assert_has(r.err, "bad.json:2:");
        assert_has(r.err, damage[i][1]);
    }
}

/* The loop has an untaken branch in 49 cycles, and the bug makes that 50 steps. */
static void the_empty_step_is_told_and_its_drift_plotted(void **state)
{
    (void)state;
    const ran r = shell("assay run oric.clock --subject bug:oric-empty-step-after-untaken-branch");
    assert_status(r, 1);
    assert_int_equal(causes_with(last_run(0), "failed"), 1);
    assert_has(r.out, "no-empty-step-after-untaken-branch");
    assert_has(read_file("assay-report/results.json"), "It comes after the untaken branch");
    const json_t *plot = json_array_get(json_object_get(last_run(0), "views"), 0);
    const json_t *actual = json_array_get(json_object_get(plot, "series"), 1);
    const double after_a_frame = json_number_value(json_array_get(json_object_get(actual, "y"), 8));
    assert_in_range(after_a_frame, 19968 / 50, 19968 / 50 + 1);
}

static void the_documented_adapters_pass(void **state)
{
    (void)state;
    const ran r = shell("assay run oric.ula oric.clock --subject \"$SUBJECTS\"/subject_oric.so");
    assert_status(r, 0);
    assert_true(r.passed > 300 && !r.skipped && !r.disputed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_model_draws_every_recorded_frame),
        cmocka_unit_test(a_damaged_frame_is_refused_with_its_place),
        cmocka_unit_test(the_empty_step_is_told_and_its_drift_plotted),
        cmocka_unit_test(the_documented_adapters_pass),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
