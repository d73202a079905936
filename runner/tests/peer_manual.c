/* The pages of the manual whose commands need more than C. */
#include "runner/tests/pages.h"

static void sharding_a_run(void **state)
{
    (void)state;
    follow_page(&(manual_page){"docs/pull-requests.md", WITH_A_CORE, .with_peers = true});
    assert_status(shell("test -s page/shard-1/results.json"), 0);
}

static void capturing_from_a_console(void **state)
{
    (void)state;
    assert_true(follow_page(&(manual_page){"docs/console.md", .with_peers = true}) >= 9);
    assert_status(shell("test -s page/cases.dol"), 0);
}

/* In a copy of the tree as it is built, so that make has little to do. */
static void adding_a_unit(void **state)
{
    (void)state;
    unsetenv("MAKEFLAGS");
    unsetenv("SANITIZE");
    follow_page(
        &(manual_page){"docs/adding-a-unit.md",
                       "tar c --format=posix -C \"$ASSAY_SOURCE\" --exclude node_modules "
                       "--exclude .git --exclude './build/scoreboard' --exclude ./build/sanitize "
                       "--exclude '*.log' . | tar x",
                       .with_peers = true});
    assert_has(read_file("page/docs/reference/demo.adder.md"), "`demo-wraps`");
    assert_has(read_file("page/build/suites/tests/test_suites.log"), "OK ] demo.adder: ");
}

static unsigned findings_checked;
static const char *failed = ""; /* the rules that failed under this heading, as the page has them */

static void note_failures(const char *results)
{
    const json_t *run, *of, *runs = json_object_get(read_json(results), "runs");
    EACH(run, runs)
    {
        EACH(of, json_object_get(run, "causes"))
        {
            const json_t *broken = json_object_get(of, "rule");
            if (strcmp(text_at(of, "verdict"), "failed") == 0)
                failed = formatted("%s`%s` (%s) ", failed, text_at(broken, "name"),
                                   text_at(broken, "evidence"));
        }
    }
}

static bool another_test_ran(const char *command)
{
    const char *results = scored_results(command);
    if (results) note_failures(results);
    print_message("%s: %s\n", results ? "as scored" : "running", command);
    return results;
}

/* The rules in a row's last cell, with their grades, must have failed under its heading. */
static void watch_findings(const char *line)
{
    if (!line) note_failures("page/assay-report/results.json");
    if (line && *line == '#') failed = "";
    if (!line || *line != '|') return;
    for (const char *at = memrchr(line, '|', strlen(line) - 1); (at = strchr(at, '`'));) {
        const int length = (int)strcspn(at, ",|");
        assert_has(failed, formatted("%.*s", length, at));
        findings_checked++;
        at += length;
    }
}

static void every_finding_shows(void **state)
{
    (void)state;
    follow_page(&(manual_page){"docs/findings.md", AS_SOURCE_TREE, .with_peers = true,
                               .usual_status = 1, .is_done = another_test_ran,
                               .watch = watch_findings});
    assert_true(findings_checked >= 40);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sharding_a_run),
        cmocka_unit_test(capturing_from_a_console),
        cmocka_unit_test(adding_a_unit),
        cmocka_unit_test(every_finding_shows),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
