/* Causes, `assay diff`, shards and sweeps. */
#include "runner/tests/support.h"

static ran with(const char *habits, const char *options)
{
    return shell("HABITS=%s assay run --subject $SUBJECTS/subject_habits.so %s", habits, options);
}

static const char *rule_of(const json_t *of)
{
    return text_at(json_object_get(of, "rule"), "name");
}

static void three_bugs_read_as_three_causes(void **state)
{
    (void)state;
    assert_true(with("nan,floor,reversed", "--random 200000").failed > 50000);
    const json_t *run = last_run(0), *causes = json_object_get(run, "causes");
    assert_int_equal(json_array_size(causes), 3);
    assert_string_equal(rule_of(json_array_get(causes, 0)), "load-divides-by-scale");
    assert_string_equal(text_at(json_object_get(json_array_get(causes, 0), "like"), "name"),
                        "gqr-load-scale-reversed");
    assert_string_equal(rule_of(json_array_get(causes, 1)), "store-truncates");
    assert_string_equal(rule_of(json_array_get(causes, 2)), "nan-saturates");
    assert_null(json_object_get(json_array_get(causes, 2), "like"));
}

static void each_example_reruns_and_pastes(void **state)
{
    const json_t *of;
    (void)state;
    with("nan,floor,reversed", "");
    const json_t *causes = json_object_get(last_run(0), "causes");
    EACH(of, causes)
    {
        const json_t *example = json_object_get(of, "example");
        assert_int_equal(shell("HABITS=nan,floor,reversed %s", text_at(example, "command")).failed,
                         1);
        assert_all_pass(shell("%s", text_at(example, "command")), 1);
        write_file("pasted.json", text_at(example, "vector"));
        assert_int_equal(with("nan,floor,reversed", "--vectors pasted.json").failed, 1);
    }
    assert_has(shell("assay run --case v1.eJwljMsK").err, "damaged");
}

static void a_processors_example_leaves_out_what_says_nothing(void **state)
{
    const char *run = "assay run --subject bug:sh4-addc-loses-carry";
    const json_t *view;
    (void)state;
    assert_status(shell("%s", run), 1);
    const json_t *example = json_object_get(cause_titled(last_run(0), "ADDC"), "example");
    EACH(view, json_object_get(example, "views"))
    assert_string_not_equal(text_at(view, "type"), "wave");
    assert_lacks(text_at(example, "vector"), "xf9");
    write_file("pasted.json", text_at(example, "vector"));
    assert_int_equal(shell("%s --vectors pasted.json", run).failed, 1);
    assert_all_pass(shell("assay run --vectors pasted.json"), 1);
}

static void a_doubt_is_disputed_and_fails_only_when_strict(void **state)
{
    (void)state;
    write_file("top.sh", "echo '{\"assay\":1,\"units\":{\"gekko.gqr\":{}}}'\n"
                         "while read -r line; do id=${line#*:}; echo "
                         "\"{\\\"id\\\":${id%%,*},\\\"final\\\":{\\\"out\\\":$OUT}}\"; done");
    const char *run = "assay run --subject 'exec:sh top.sh' --sweep --set store=1 --set gqr=6 "
                      "--set value=0xFFC00000";
    const ran patent = shell("OUT=127 %s", run);
    assert_status(patent, 0);
    assert_int_equal(patent.disputed, 1);
    assert_status(shell("OUT=127 %s --strict", run), 1);
    assert_int_equal(shell("OUT=0 %s", run).failed, 1);
    assert_all_pass(shell("OUT=128 %s", run), 1);
}

static void results_do_not_depend_on_jobs(void **state)
{
    (void)state;
    assert_status(shell("assay gen gekko.gqr --count 60000 --output big.json && assay gen "
                        "gekko.gqr --count 200000 --output big.csv"),
                  0);
    const char *cases = "--vectors big.json --vectors big.csv --random 30000";
    const ran one = with("nan,floor", formatted("%s --jobs 1 --out one", cases));
    assert_int_equal(one.passed + one.failed, 290000);
    with("nan,floor", formatted("%s --jobs 7 --out many", cases));
    assert_string_equal(read_file("one/results.json"), read_file("many/results.json"));
}

static void shards_merge_into_the_unsharded_run(void **state)
{
    (void)state;
    assert_status(shell("assay gen gekko.gqr --count 3000 --output some.csv"), 0);
    const char *cases =
        "--vectors some.csv --random 30000 --sweep --set store=0 --set gqr=0x02060000";
    with("nan,floor,reversed", formatted("%s --out whole", cases));
    for (int i = 1; i <= 3; i++)
        with("nan,floor,reversed", formatted("%s --shard %d/3 --out s%d", cases, i, i));
    assert_status(shell("assay merge s3 s1 s2 --out merged"), 1);
    assert_string_equal(read_file("whole/results.json"), read_file("merged/results.json"));

    assert_has(shell("assay merge s1 s3").err, "shard 2 of 3 is missing");
    assert_has(shell("assay merge s1 s2 s2 s3").err, "both shard 2 of 3");
    assert_has(shell("assay merge whole").err, "not a shard");
    with("nan", formatted("%s --seed 2 --shard 2/3 --out other", cases));
    const ran mixed = shell("assay merge s1 other s3");
    assert_status(mixed, 2);
    assert_has(mixed.err, "not shards of one run");
}

/* The kinds of change from one set of habits to another, as a string. */
static const char *changes(const char *before, const char *after, int status)
{
    const char *kinds = "";
    const json_t *change;
    with(before, "--out base");
    with(after, "--out head");
    assert_status(shell("assay diff base head"), status);
    const json_t *all = json_object_get(read_json("assay-diff/comparison.json"), "changes");
    EACH(change, all)
    kinds = formatted("%s%s %s;", kinds, text_at(change, "kind"),
                      rule_of(json_object_get(change, "cause")));
    return kinds;
}

static void diff_says_what_changed(void **state)
{
    (void)state;
    assert_string_equal(changes("nan", "nan", 0), "");
    assert_string_equal(changes("nan", "nan,floor", 1), "broke store-truncates;");
    assert_string_equal(changes("nan,floor", "nan", 0), "fixed store-truncates;");
    assert_string_equal(changes("nan", "nan,top", 1), "broke nan-saturates;");
    assert_string_equal(changes("floor", "nan", 1), "broke nan-saturates;fixed store-truncates;");
    assert_string_equal(changes("none", "decline,ever", 1), "unchecked ;");
    assert_string_equal(changes("nan,other,spread", "nan,spread", 0), "changed nan-saturates;");
}

static void diff_refuses_runs_of_different_cases(void **state)
{
    (void)state;
    with("nan", "--out base");
    with("nan", "--seed 2 --out head");
    const ran r = shell("assay diff base head");
    assert_status(r, 2);
    assert_has(r.err, "ran different cases of gekko.gqr");
    assert_status(shell("assay diff base head --different-cases"), 0);
    with("nan,reversed", "--seed 2 --out head");
    assert_status(shell("assay diff base head --different-cases"), 1);
}

static void a_sweep_finds_every_wrong_case_by_any_path(void **state)
{
    static const char *const subjects[] = {
        "HABITS=reversed assay run --subject $SUBJECTS/subject_habits.so",
        "HABITS=reversed,batch assay run --subject $SUBJECTS/subject_habits.so",
        "HABITS=reversed assay run --subject exec:$SUBJECTS/subject_habits",
        "assay run --subject bug:gqr-load-scale-reversed"};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        /* With either W, all bytes but 0 are wrong at all scales but 0. */
        const ran r = shell("%s --sweep --set store=0 --set gqr.ld_type=4", subjects[i]);
        assert_int_equal(r.failed, 2 * 63 * 255);
        assert_int_equal(r.passed, 2 * (64 * 256 - 63 * 255));
        assert_string_equal(rule_of(cause_titled(last_run(0), "load u8")), "load-divides-by-scale");
    }
    const ran crashing = with("crash", "--sweep --set store=0 --set gqr=0x50000 --set w=0");
    assert_int_equal(crashing.failed, 1);
    assert_int_equal(crashing.passed, 65535);
}

static void a_sweep_says_what_it_proved(void **state)
{
    (void)state;
    assert_all_pass(with("batch", "--sweep --set store=0 --set gqr.ld_type=6"), 2 * 64 * 256);
    const json_t *proof = json_array_get(json_object_get(last_run(0), "sources"), 0);
    assert_true(json_is_true(json_object_get(proof, "proved")));
    assert_int_equal(count_at(proof, "size"), 2 * 64 * 256);
    assert_has(with("batch", "--sweep --set colour=1").err, "no sweep of this run has that field");
    assert_has(with("batch", "--sweep --set store=2").err, "does not fit");
    assert_status(with("batch", "--sweep --set gqr=0x10001"), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_bugs_read_as_three_causes),
        cmocka_unit_test(each_example_reruns_and_pastes),
        cmocka_unit_test(a_processors_example_leaves_out_what_says_nothing),
        cmocka_unit_test(a_doubt_is_disputed_and_fails_only_when_strict),
        cmocka_unit_test(results_do_not_depend_on_jobs),
        cmocka_unit_test(shards_merge_into_the_unsharded_run),
        cmocka_unit_test(diff_says_what_changed),
        cmocka_unit_test(diff_refuses_runs_of_different_cases),
        cmocka_unit_test(a_sweep_finds_every_wrong_case_by_any_path),
        cmocka_unit_test(a_sweep_says_what_it_proved),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
