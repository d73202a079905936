/* Units that an adapter declares itself, and one subject held to another. */
#include "runner/tests/support.h"

#define RIGHT "'exec:HABITS=own NAME=fresh '$SUBJECTS/subject_habits"
#define PLUGIN "$SUBJECTS/subject_habits.so"

static void an_own_record_runs_vectors(void **state)
{
    (void)state;
    write_file("sums.csv", "a,b,out,out_wide\n1,2,3,0x0100000000000000\n240,-1,239,\n5,,6,\n");
    assert_all_pass(shell("HABITS=own assay run --subject " PLUGIN " --vectors sums.csv"), 3);
    const ran r = shell("HABITS=own,carry assay run --subject " PLUGIN " --vectors sums.csv");
    assert_status(r, 1);
    assert_int_equal(r.failed, 1);
    assert_all_pass(shell("HABITS=own,sloppy assay run --subject " PLUGIN " --vectors sums.csv"),
                    3);
}

static void an_own_device_runs_vectors(void **state)
{
    (void)state;
    write_file("timer.json",
               "[{\"name\":\"counts\",\"steps\":[[0,\"write\",0,9],[1,\"read\",0,null],"
               "[4,\"read\",1,5],[5,\"read\",1,244,15],[8,\"irq\",0,0],[9,\"irq\",0,1]]}]");
    assert_all_pass(shell("HABITS=own assay run --subject " PLUGIN " --vectors timer.json"), 1);
    assert_status(shell("HABITS=own,early assay run --subject " PLUGIN " --vectors timer.json"), 1);
    assert_non_null(cause_titled(last_run(0), "reads of register 1"));
}

static void without_a_reference_there_is_nothing_to_check(void **state)
{
    (void)state;
    const ran r = shell("HABITS=own assay run --subject " PLUGIN);
    assert_status(r, 2);
    assert_has(r.err, "give --vectors or --against");
}

static void against_gives_generated_cases_causes_and_a_rerun(void **state)
{
    (void)state;
    assert_all_pass(
        shell("HABITS=own assay run --random 500 --subject " PLUGIN " --against " RIGHT), 1000);
    assert_status(shell("HABITS=own,carry,early assay run --subject " PLUGIN " --against " RIGHT),
                  1);
    const json_t *sum = cause_titled(last_run(0), "only with a & 0xF0 = 0xF0: out (bit 4) wrong");
    const json_t *example = json_object_get(sum, "example");
    assert_has(text_at(example, "vector"), "\"initial\":{\"a\":240,\"b\":1}");
    const json_t *timer = json_object_get(cause_titled(last_run(1), "register 1"), "example");
    assert_has(text_at(timer, "vector"), "\"steps\":[[0,\"write\",0,2],[1,\"read\",1,1]]");
    assert_int_equal(shell("HABITS=own,early %s", text_at(timer, "command")).failed, 1);
    assert_all_pass(shell("HABITS=own %s", text_at(timer, "command")), 1);
}

static void own_units_get_sweeps_known_divergences_and_shards(void **state)
{
    (void)state;
    const char *run = "HABITS=own,carry,early assay run --subject " PLUGIN " --against " RIGHT;
    const ran swept = shell("%s my.adder --sweep", run);
    assert_int_equal(swept.failed, 16 * 256);
    assert_int_equal(swept.passed, 240 * 256);
    assert_all_pass(shell("%s my.adder --sweep --set a=7", run), 256);

    const ran whole = shell("%s", run);
    assert_status(shell("assay accept assay-report --known own.json --reason cached"), 0);
    assert_status(shell("%s --known own.json --seed 9", run), 0);
    const ran merged =
        shell("for i in 1 2; do %s --shard $i/2 --out s$i; done; assay merge s1 s2", run);
    assert_int_equal(merged.failed, whole.failed);
    assert_int_equal(merged.passed, whole.passed);
}

static void the_model_gives_a_third_opinion(void **state)
{
    (void)state;
    assert_status(shell("assay run --subject " PLUGIN " --against bug:gqr-store-floors"), 1);
    assert_has(text_at(cause_titled(last_run(0), "store"), "note"),
               "the answer of bug:gqr-store-floors is the odd one out");
    assert_status(shell("assay run --subject bug:gqr-store-floors --against " PLUGIN), 1);
    assert_has(text_at(cause_titled(last_run(0), "store"), "note"), "The model sides with habits");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_own_record_runs_vectors),
        cmocka_unit_test(an_own_device_runs_vectors),
        cmocka_unit_test(without_a_reference_there_is_nothing_to_check),
        cmocka_unit_test(against_gives_generated_cases_causes_and_a_rerun),
        cmocka_unit_test(own_units_get_sweeps_known_divergences_and_shards),
        cmocka_unit_test(the_model_gives_a_third_opinion),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
