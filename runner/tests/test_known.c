/* Known divergences, and `assay accept`. */
#include "runner/tests/support.h"

static ran with(const char *habits, const char *options)
{
    return shell("HABITS=%s assay run --subject $SUBJECTS/subject_habits.so %s", habits, options);
}

static json_t *accept_as(const char *reason)
{
    assert_status(shell("assay accept assay-report --known known.json --reason '%s'", reason), 0);
    return json_object_get(read_json("known.json"), "divergences");
}

/* Starts afresh with these habits accepted, and returns how many cases they fail. */
static long long start_with(const char *habits)
{
    shell("rm -f known.json");
    const ran first = with(habits, "");
    assert_status(first, 1);
    accept_as("first");
    return first.failed;
}

static void an_accepted_failure_is_known_under_any_seed(void **state)
{
    (void)state;
    const long long failed = start_with("nan,reversed");
    const ran again = with("nan,reversed", "--known known.json");
    assert_status(again, 0);
    assert_int_equal(again.known, failed);
    for (int seed = 2; seed < 6; seed++)
        assert_status(with("nan,reversed", formatted("--known known.json --seed %d", seed)), 0);
    assert_true(strlen(read_file("known.json")) < 4000);
}

static void a_new_bug_in_other_bits_of_known_cases_fails(void **state)
{
    (void)state;
    const long long failed = start_with("nan");
    const ran r = with("nan,top", "--known known.json");
    assert_status(r, 1);
    assert_true(r.failed >= failed);
    assert_non_null(cause_titled(last_run(0), "out (bit 31) wrong"));
}

static void a_changed_pinned_answer_fails_whatever_the_cases(void **state)
{
    (void)state;
    start_with("floor");
    assert_status(shell("sed -i 's/\"fields\": .*/\"fields\": [\"out\"],/; "
                        "s/\"got\":{\"final\":{\"out\":/&7/' known.json"),
                  0);
    write_file("one.csv", "store,gqr,value,out\n0,0,1,1\n");
    assert_status(with("floor", "--known known.json --vectors one.csv"), 1);
    assert_non_null(cause_titled(last_run(0), "another answer than its known divergence pins"));
    assert_int_equal(json_array_size(accept_as("unused")), 1);
    assert_status(with("floor", "--known known.json"), 0);
}

static void a_fix_makes_an_entry_stale_and_accept_removes_only_that(void **state)
{
    (void)state;
    start_with("nan,reversed");
    assert_status(
        shell("sed -i 's/\"reason\": \"first\"/\"reason\": \"mine\", \"link\": \"x\"/' known.json"),
        0);
    const ran fixed = with("reversed", "--known known.json");
    assert_status(fixed, 1);
    assert_int_equal(fixed.failed, 0);
    assert_int_equal(count_at(read_json("assay-report/results.json"), "stale"), 1);
    const json_t *left = accept_as("second");
    assert_int_equal(json_array_size(left), 1);
    assert_has(text_at(json_array_get(left, 0), "summary"), "load");
    assert_string_equal(text_at(json_array_get(left, 0), "reason"), "mine");
    assert_status(with("reversed", "--known known.json"), 0);
}

static void other_units_subjects_and_shards_leave_an_entry_alone(void **state)
{
    (void)state;
    start_with("nan");
    const char *before = read_file("known.json");
    write_file("sums.csv", "a,out\n1,2\n");
    assert_status(with("own", "--known known.json --vectors sums.csv"), 0);
    accept_as("second");
    assert_status(with("none", "--known known.json --shard 1/2 --out s1"), 0);
    assert_status(shell("assay accept s1 --known known.json"), 0);
    assert_string_equal(read_file("known.json"), before);
    assert_status(with("none", "--known known.json --shard 2/2 --out s2"), 0);
    assert_status(shell("assay merge s1 s2"), 1); /* together, the shards show that it is stale */
    assert_status(shell("NAME=another HABITS=nan assay run --subject $SUBJECTS/subject_habits.so "
                        "--known known.json"),
                  1);
}

static void garbage_is_marked_as_varying_and_crashes_can_be_known(void **state)
{
    (void)state;
    start_with("garbage");
    assert_has(read_file("known.json"), "\"got\":\"varying\"");
    assert_status(shell("sed -i 's/\"fields\": .*/\"fields\": [\"out\"],/' known.json"), 0);
    assert_status(with("garbage", "--known known.json"), 0);
    assert_status(with("none", "--known known.json"), 1);
    start_with("abort,ever");
    assert_status(with("abort,ever", "--known known.json --seed 4"), 0);
    assert_status(with("crash,ever", "--known known.json"), 1);
}

static void accepting_twice_changes_nothing(void **state)
{
    (void)state;
    start_with("nan,floor,reversed");
    const char *once = read_file("known.json");
    accept_as("second");
    assert_string_equal(read_file("known.json"), once);
}

static void a_bad_file_is_refused_and_kept(void **state)
{
    static const char *const edits[][2] = {
        {"s/\"when\"/\"wen\"/", "wen"},
        {"s/\"assay_known\": 1/\"assay_known\": 2/", "upgrade assay"},
        {"$d", "known.json:"}};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        start_with("nan");
        shell("sed -i '%s' known.json", edits[i][0]);
        const char *before = read_file("known.json");
        const ran r = shell("assay accept assay-report --known known.json --reason x");
        assert_status(r, 2);
        assert_has(r.err, edits[i][1]);
        assert_string_equal(read_file("known.json"), before);
        assert_status(with("nan", "--known known.json"), 2);
    }
    start_with("nan");
    shell("sed -i 's/nan-saturates/nan-saturate/' known.json");
    assert_has(with("nan", "--known known.json").err, "divergence 1: there is no rule");
}

/* A limit on file size kills the program in the middle of its write. */
static void a_killed_accept_leaves_the_old_file(void **state)
{
    (void)state;
    start_with("nan");
    const char *before = read_file("known.json");
    with("nan,floor,reversed", "--known known.json");
    for (int blocks = 0; blocks < 4; blocks++) {
        assert_int_not_equal(
            shell("ulimit -f %d; assay accept assay-report --known known.json --reason x", blocks)
                .status,
            0);
        assert_string_equal(read_file("known.json"), before);
    }
    assert_int_equal(json_array_size(accept_as("whole")), 3);
}

/* As the first release wrote it. It must open for ever. */
static void format_1_opens(void **state)
{
    (void)state;
    write_file("known.json", "{\"assay_known\":1,\"divergences\":[{\"unit\":\"gekko.gqr\","
                             "\"subject\":\"habits\",\"summary\":\"NaN\","
                             "\"when\":{\"in\":[\"store\"],\"rules\":[\"nan-saturates\"],"
                             "\"inputs\":\"store=1\"},\"fields\":[\"out & 0x1\"],"
                             "\"reason\":\"r\",\"link\":\"l\",\"examples\":[{\"case\":{\"initial\":"
                             "{\"store\":1,\"gqr\":4,\"value\":2143289344},"
                             "\"final\":{\"out\":255}},\"got\":{\"final\":{\"out\":254}}}]}]}");
    const ran r = with("nan", "--known known.json");
    assert_status(r, 0);
    assert_true(r.known > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_accepted_failure_is_known_under_any_seed),
        cmocka_unit_test(a_new_bug_in_other_bits_of_known_cases_fails),
        cmocka_unit_test(a_changed_pinned_answer_fails_whatever_the_cases),
        cmocka_unit_test(a_fix_makes_an_entry_stale_and_accept_removes_only_that),
        cmocka_unit_test(other_units_subjects_and_shards_leave_an_entry_alone),
        cmocka_unit_test(garbage_is_marked_as_varying_and_crashes_can_be_known),
        cmocka_unit_test(accepting_twice_changes_nothing),
        cmocka_unit_test(a_bad_file_is_refused_and_kept),
        cmocka_unit_test(a_killed_accept_leaves_the_old_file),
        cmocka_unit_test(format_1_opens),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
