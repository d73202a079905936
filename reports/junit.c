/* junit.xml, as Jenkins's schema has it: a suite for each run, with a test for the unit, one for
 * each cause and one for each stale entry. */
#include "reports/formats.h"
#include "reports/phrases.h"

/* Bytes, for all runs together. Past the first, tests lose their detail. Past the second, the rest
 * of a run's causes are one test, as bad as the worst of them. */
enum { DETAIL_BUDGET = 400 << 10, LEAST_TEST = 400, TEST_BUDGET = 1200 << 10, FEWEST_CAUSES = 20 };

typedef enum { TEST_PASSES, TEST_SKIPPED, TEST_FAILS, TEST_ERRS, TEST_ENDINGS } ending;
static const char *const elements[] = {"", "skipped", "failure", "error"};

typedef struct {
    document *out;
    const json_t *results, *run;
    size_t most_causes;
} junit;

static ending verdict_ending(const junit *j, const char *verdict)
{
    const bool fails = strcmp(verdict, "failed") == 0 ||
                       (strcmp(verdict, "disputed") == 0 && flag_of(j->results, "strict"));
    return fails ? TEST_FAILS : TEST_SKIPPED;
}

static ending unit_ending(const junit *j)
{
    if (flag_of(j->results, "partial")) return TEST_ERRS;
    if (cases_of(j->run, "failed") ||
        (cases_of(j->run, "disputed") && flag_of(j->results, "strict")))
        return TEST_FAILS;
    if (strcmp(overall_verdict(j->run), "skipped") != 0) return TEST_PASSES;
    const bool idle =
        text_is(j->results, "outcome", "unchecked") && !member(j->results, "unchecked");
    return idle || text_is(j->results, "unchecked", text_of(j->run, "subject")) ? TEST_ERRS
                                                                                : TEST_SKIPPED;
}

/* Of the causes from `first` up to `end`. */
static ending worst_ending(const junit *j, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        const json_t *cause = json_array_get(member(j->run, "causes"), i);
        if (verdict_ending(j, text_of(cause, "verdict")) == TEST_FAILS) return TEST_FAILS;
    }
    return TEST_SKIPPED;
}

static void count_tests(const junit *j, size_t counts[TEST_ENDINGS])
{
    const size_t causes = length_of(j->run, "causes");
    counts[unit_ending(j)]++;
    for (size_t i = 0; i < causes && i < j->most_causes; i++) counts[worst_ending(j, i, i + 1)]++;
    if (causes > j->most_causes) counts[worst_ending(j, j->most_causes, causes)]++;
    counts[TEST_FAILS] += count_with(member(j->run, "known"), "status", "stale");
}

static void write_counts(document *d, const size_t counts[TEST_ENDINGS])
{
    emit(d, " tests='%zu' failures='%zu' errors='%zu' time='0'",
         counts[TEST_PASSES] + counts[TEST_SKIPPED] + counts[TEST_FAILS] + counts[TEST_ERRS],
         counts[TEST_FAILS], counts[TEST_ERRS]);
}

/* A test is written as begin_test, its name, begin_ending, its text and end_test. */
static void begin_test(const junit *j)
{
    emit(j->out, "    <testcase classname='%.100s.%.100s' time='0' name='",
         text_of(j->run, "subject"), text_of(j->run, "unit"));
}

/* The older schema allows <skipped> no attributes. */
static void begin_ending(document *d, ending how, const char *type, unsigned long long cases)
{
    emit(d, "'>\n      <%s", elements[how]);
    if (how != TEST_SKIPPED) {
        emit(d, " type='%s' message='", type);
        if (cases) emit(d, "%s case%s ", GROUPED(cases), plural(cases));
        emit(d, "%s'", type);
    }
    emit(d, ">");
}

static void end_test(document *d, ending how)
{
    emit(d, "</%s>\n    </testcase>\n", elements[how]);
}

static void write_unit(const junit *j)
{
    document *d = j->out;
    const ending how = unit_ending(j);
    const char *verdict = cases_of(j->run, "failed") ? "failed" : "disputed";
    begin_test(j);
    emit(d, "%.100s", text_of(j->run, "unit"));
    if (how == TEST_PASSES) {
        emit(d, "'/>\n");
        return;
    }
    if (how == TEST_FAILS) begin_ending(d, how, verdict, cases_of(j->run, verdict));
    if (how != TEST_FAILS)
        begin_ending(d, how, flag_of(j->results, "partial") ? "partial" : "unchecked", 0);
    phrase_counts(d, j->run);
    emit(d, "\n");
    phrase_caveats(d, j->results);
    if (has_text(j->run, "adapter_check"))
        emit(d, "\nAdapter check: %.1000s", text_of(j->run, "adapter_check"));
    end_test(d, how);
}

static void write_detail(document *d, const json_t *cause)
{
    const json_t *rule = member(cause, "rule"), *example = member(cause, "example");
    if (length_of(cause, "groups")) emit(d, "\nIn: ");
    phrase_names(d, member(cause, "groups"), 32);
    if (rule)
        emit(d, "\nRule %s (%s): %s", text_of(rule, "name"), text_of(rule, "evidence"),
             text_of(rule, "sentence"));
    if (member(cause, "like"))
        emit(d, "\nBehaves like the planted bug %s", text_of(member(cause, "like"), "name"));
    if (*cause_oddity(cause)) emit(d, "\nRun alone, it is %s", cause_oddity(cause));
    if (has_text(cause, "note")) emit(d, "\n%s", text_of(cause, "note"));
    if (has_text(example, "description")) emit(d, "\nExample: %s", text_of(example, "description"));
    if (has_text(example, "command")) emit(d, "\nRerun: %.32768s", text_of(example, "command"));
}

/* Tools tell tests apart by name, so one that `names` has seen gets a number. */
static void write_cause(const junit *j, const json_t *cause, json_t *names)
{
    document *d = j->out;
    const char *verdict = text_of(cause, "verdict"), *title = text_of(cause, "title");
    const unsigned long long cases = number_of(cause, "count"), seen = number_of(names, title);
    const ending how = verdict_ending(j, verdict);
    json_object_set_new(names, title, json_integer((json_int_t)seen + 1));
    begin_test(j);
    emit(d, "%s", title);
    if (seen) emit(d, " (%llu)", seen + 1);
    begin_ending(d, how, verdict, cases);
    emit(d, "%s case%s %s", GROUPED(cases), plural(cases), verdict);
    if (d->size < DETAIL_BUDGET) write_detail(d, cause);
    end_test(d, how);
}

static void write_causes(const junit *j)
{
    const size_t causes = length_of(j->run, "causes");
    json_t *names = json_object();
    FOR_EACH (cause, member(j->run, "causes")) {
        if (cause_at < j->most_causes) write_cause(j, cause, names);
    }
    json_decref(names);
    if (causes <= j->most_causes) return;
    const ending how = worst_ending(j, j->most_causes, causes);
    begin_test(j);
    emit(j->out, "further causes");
    begin_ending(j->out, how, "failed", 0);
    emit(j->out, "%s more causes are in results.json", GROUPED(causes - j->most_causes));
    end_test(j->out, how);
}

static void write_suite(const junit *j)
{
    document *d = j->out;
    size_t counts[TEST_ENDINGS] = {0};
    count_tests(j, counts);
    emit(d, "  <testsuite name='");
    phrase_run(d, j->run);
    emit(d, "' skipped='%zu'", counts[TEST_SKIPPED]);
    write_counts(d, counts);
    emit(d, ">\n");
    write_unit(j);
    write_causes(j);
    FOR_EACH (known, member(j->run, "known")) {
        if (!text_is(known, "status", "stale")) continue;
        begin_test(j);
        emit(d, "stale: ");
        phrase_entry(d, member(known, "entry"));
        begin_ending(d, TEST_FAILS, "stale", 0);
        phrase_remedy(d, known);
        end_test(d, TEST_FAILS);
    }
    emit(d, "  </testsuite>\n");
}

void junit_results(document *d, const json_t *results)
{
    const json_t *runs = member(results, "runs");
    size_t counts[TEST_ENDINGS] = {0}, with_causes = 0;
    FOR_EACH (run, runs) with_causes += length_of(run, "causes") > 0;
    junit j = {d, results, NULL,
               FEWEST_CAUSES + TEST_BUDGET / LEAST_TEST / (with_causes ? with_causes : 1)};
    FOR_EACH (run, runs) {
        j.run = run;
        count_tests(&j, counts);
    }
    counts[TEST_ERRS] += !json_array_size(runs);
    emit(d, "<?xml version='1.0' encoding='UTF-8'?>\n<testsuites name='assay'");
    write_counts(d, counts);
    emit(d, ">\n");
    FOR_EACH (run, runs) {
        j.run = run;
        write_suite(&j);
    }
    if (!json_array_size(runs))
        emit(d,
             "  <testsuite name='assay' tests='1' failures='0' errors='1' skipped='0' time='0'>\n"
             "    <testcase classname='assay' name='assay' time='0'>\n"
             "      <error type='unchecked' message='no unit was run'/>\n"
             "    </testcase>\n  </testsuite>\n");
    emit(d, "</testsuites>\n");
}
