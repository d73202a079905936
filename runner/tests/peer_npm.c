/* Real emulators from npm: their known bugs must show, and nothing else. */
#include "runner/tests/support.h"

#define NODE "exec:node $ASSAY_SOURCE/runner/adapters/npm/"
#define SFOTTY "\"" NODE "sfotty.js\""

static void jsnes_is_clean_on_the_documented_opcodes(void **state)
{
    (void)state;
    const ran r = shell("assay run --subject \"" NODE "jsnes.js\"");
    score("jsnes", "npm:jsnes");
    assert_true(r.passed > 45000);
    assert_int_equal(r.failed, 0);
}

static void both_cores_of_6502_ts_are_wrong_in_decimal_flags_and_sax(void **state)
{
    (void)state;
    assert_status(
        shell("assay run --subject \"" NODE "6502ts.js\" --subject \"" NODE "6502ts.js batched\""),
        1);
    score("6502ts", "npm:6502.ts");
    for (size_t i = 0; i < 2; i++) {
        const json_t *run = last_run(i);
        assert_has(text_at(cause_titled(run, "only with D set: a"), "title"), "N, V and Z wrong");
        assert_non_null(cause_titled(run, "SAX"));
    }
}

static void sfotty_has_a_few_causes_that_its_author_could_fix(void **state)
{
    (void)state;
    assert_status(shell("assay run --subject " SFOTTY), 1);
    score("sfotty", "npm:@sfotty-pie/sfotty");
    const json_t *run = last_run(0);
    assert_in_range(causes_with(run, "failed"), 3, 15);
    assert_non_null(cause_titled(run, "TSX: "));
    assert_non_null(cause_titled(run, "BRK: "));
    assert_non_null(cause_titled(run, "bus accesses"));
}

/* A copy of sfotty that can be edited, under the adapter that finds it. */
static ran run_own_copy(const char *options)
{
    return shell("assay run --subject 'exec:node mine/sfotty.js' %s", options);
}

static void edit_core(const char *script)
{
    const char *core = "mine/node_modules/@sfotty-pie/sfotty/dist/index.cjs";
    assert_status(shell("sed '%s' %s > edited && ! cmp -s edited %s && mv edited %s", script, core,
                        core, core),
                  0);
}

static void an_authors_week(void **state)
{
    (void)state;
    assert_status(shell("from=$ASSAY_SOURCE/runner/adapters/npm; mkdir -p mine/node_modules && "
                        "cp $from/*.js $from/package.json mine && cp -R "
                        "$from/node_modules/@sfotty-pie mine/node_modules"),
                  0);
    const ran first = run_own_copy("");
    assert_status(first, 1);
    assert_status(shell("assay accept assay-report --known known.json --reason 'not yet'"), 0);
    const ran green = run_own_copy("--known known.json --out base");
    assert_status(green, 0);
    assert_int_equal(green.known, first.failed);
    for (int seed = 2; seed < 5; seed++)
        assert_status(run_own_copy(formatted("--known known.json --seed %d", seed)), 0);

    /* A new bug: DEX no longer wraps to 255. */
    edit_core("s/this.X = this.X - 1 & 255/this.X = this.X - 1 \\& 254 | (this.X ? this.X - 1 \\& "
              "1 : 0)/");
    assert_status(run_own_copy("--known known.json"), 1);
    assert_int_equal(causes_with(last_run(0), "failed"), 1);
    const json_t *news = cause_titled(last_run(0), "DEX");
    assert_has(text_at(news, "title"), "x = 0x00");
    assert_has(text_at(json_object_get(news, "example"), "vector"),
               "\"s\":0,\"a\":0,\"x\":0,\"y\":0,");
    const ran review = shell("assay diff base assay-report");
    assert_status(review, 1);
    assert_has(review.out, "DEX");
    edit_core("s/this.X = this.X - 1 & 254 |.*/this.X = this.X - 1 \\& 255;/");

    /* A fix: TSX sets its flags. */
    const size_t entries = json_array_size(json_object_get(read_json("known.json"), "divergences"));
    edit_core("s/this.X = this.S;/&this.Z = !this.X; this.N = this.X > 127;/");
    const ran stale = run_own_copy("--known known.json");
    assert_status(stale, 1);
    assert_int_equal(stale.failed, 0);
    assert_status(shell("assay diff base assay-report"), 0);
    assert_status(shell("assay accept assay-report --known known.json"), 0);
    assert_int_equal(json_array_size(json_object_get(read_json("known.json"), "divergences")),
                     entries - 1);
    assert_status(run_own_copy("--known known.json"), 0);
}

static void shards_under_gnu_parallel_merge_into_the_whole(void **state)
{
    (void)state;
    shell("assay run --subject " SFOTTY " --out whole");
    shell("seq 3 | HOME=$PWD parallel -q assay run --subject " SFOTTY
          " --jobs 1 --shard {}/3 --out shard-{}");
    assert_status(shell("assay merge shard-*"), 1);
    const json_t *whole =
        json_array_get(json_object_get(read_json("whole/results.json"), "runs"), 0);
    const json_t *merged = last_run(0);
    assert_true(json_equal(json_object_get(whole, "counts"), json_object_get(merged, "counts")));
    assert_true(json_equal(json_object_get(whole, "causes"), json_object_get(merged, "causes")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jsnes_is_clean_on_the_documented_opcodes),
        cmocka_unit_test(both_cores_of_6502_ts_are_wrong_in_decimal_flags_and_sax),
        cmocka_unit_test(sfotty_has_a_few_causes_that_its_author_could_fix),
        cmocka_unit_test(an_authors_week),
        cmocka_unit_test(shards_under_gnu_parallel_merge_into_the_whole),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
