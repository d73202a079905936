/* The reports, from made-up results. */
#include <stdlib.h>
#include <sys/stat.h>

#include "reports/png.h"
#include "reports/replace.h"
#include "reports/report.h"
#include "runner/tests/support.h"

static const char *const pages[] = {"index.html", "known.html", "gallery.html"};
static const char hostile[] =
    "<script>]]>|`*\"x\" @octocat #12 [a](b)\n# h\x1b[2J\xC2\x9B\xEF\xBF\xBF";

static json_t *sample(void)
{
    return read_json(formatted("%s/reports/tests/sample.json", getenv("ASSAY_SOURCE")));
}

static json_t *first_of(const json_t *object, const char *key)
{
    return json_array_get(json_object_get(object, key), 0);
}

static const char *in_report(const char *name) { return read_file(formatted("out/%s", name)); }

/* Writes into out/, and returns what is printed. */
static const char *publish(const json_t *root)
{
    const bool compared = json_object_get(root, "assay_comparison") != NULL;
    report_error error;
    assert_true(make_folder("out"));
    if (!(compared ? comparison_write : report_write)(root, "out", &error))
        fail_msg("%s", error.text);
    FILE *file = fopen("printed", "w");
    assert_non_null(file);
    (compared ? comparison_print : report_print)(root, "out", file);
    fclose(file);
    return read_file("printed");
}

static size_t occurrences(const char *text, const char *words)
{
    const size_t length = strlen(words);
    size_t count = 0;
    for (; *text; text++) count += *text == *words && strncmp(text, words, length) == 0;
    return count;
}

static json_t *sample_comparison(void)
{
    json_t *cause = first_of(first_of(sample(), "runs"), "causes");
    return json_pack("{s:i, s:b, s:{s:s, s:{s:i}}, s:{s:s, s:{s:i}}, s:[s], s:["
                     "{s:s, s:s, s:s, s:s, s:i, s:b, s:[s], s:O}, {s:s, s:s, s:i, s:[s]}]}",
                     "assay_comparison", 1, "regression", 1, "base", "path", "old", "counts",
                     "passed", 9, "head", "path", "new", "counts", "failed", 7, "notes",
                     "toy.video is new.", "changes", "kind", "broke", "unit", "toy.cpu", "subject",
                     "my core", "title", "ADD: C wrong", "count", 7, "regression", 1, "groups",
                     "ADD imm", "cause", cause, "kind", "unchecked", "title", "Now skipped",
                     "count", 2, "groups", "HALT");
}

static void the_terminal_says_what_to_fix_and_ends_with_the_counts(void **state)
{
    (void)state;
    const char *out = publish(sample());
    assert_has(out,
               "toy.cpu on my core (profile late, against other core): 10,000 passed, 1,234 f");
    assert_has(out, "Suspect the adapter.");
    assert_has(out, "ADD: C wrong [order-dependent]");
    assert_has(out, "rule add-carries (netlist): A sum past 255 sets C.");
    assert_has(out, "the subject does not support it: HALT");
    assert_has(out, "every operand, all 4,096 cases");
    assert_lacks(out, "every shift");
    assert_int_equal(occurrences(out, "assay accept"), 2);
    assert_string_equal(strstr(out, "\nreport: "),
                        "\nreport: out/index.html\n"
                        "assay: 12000 passed, 1234 failed, 5 known, 3 disputed, 40 skipped\n");
    assert_true(json_equal(read_json("out/results.json"), sample()));
}

static void the_index_carries_each_cause_with_its_example(void **state)
{
    static const char *const due[] = {"Suspect the adapter.",
                                      "A sum past 255 sets C.",
                                      "no-carry",
                                      "sides with other core",
                                      "order-dependent",
                                      "Shrunk from dump.csv:7",
                                      "with A at 255",
                                      "assay run --case v1.AAAA",
                                      "[{&quot;a&quot;:255}]",
                                      "adding",
                                      "first difference</text>",
                                      "0202 ≠",
                                      "<a href=\"#cause-0-0\" class=\"is-failed\"",
                                      "id=\"cause-0-0\"",
                                      "2 of 3 differ",
                                      "proved for all 4,096",
                                      "not proved",
                                      "4,321",
                                      "A stale known divergence",
                                      "A changed known divergence",
                                      "does not support it",
                                      "started"};
    (void)state;
    publish(sample());
    for (size_t i = 0; i < COUNT_OF(due); i++) assert_has(in_report("index.html"), due[i]);
}

static void known_divergences_explain_themselves_and_link_only_to_the_web(void **state)
{
    (void)state;
    publish(sample());
    const char *known = in_report("known.html");
    assert_has(known, "No game depends on it.");
    assert_has(known, "SUB #0");
    assert_has(known, "<dt>The chip<dd>A sum past 255 sets C.");
    assert_has(known, "{&quot;a&quot;:7}");
    assert_has(known, "href=\"https://example.org/issues/1\"");
    assert_has(known, "<dd>javascript:alert(1)");
    assert_lacks(known, "\"javascript:");
}

static void assert_tests(const json_t *results, size_t tests, size_t failures, size_t errors,
                         size_t skipped)
{
    publish(results);
    const char *xml = in_report("junit.xml");
    assert_has(xml, formatted("name=\"assay\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"", tests,
                              failures, errors));
    assert_int_equal(occurrences(xml, "<testcase "), tests);
    assert_int_equal(occurrences(xml, "<failure "), failures);
    assert_int_equal(occurrences(xml, "<error "), errors);
    assert_int_equal(occurrences(xml, "<skipped>"), skipped);
}

static void junit_has_a_test_for_each_unit_cause_and_stale_entry(void **state)
{
    (void)state;
    json_t *results = sample();
    assert_tests(results, 7, 3, 0, 3);
    put(results, "strict", json_true());
    assert_tests(results, 7, 4, 0, 2);
}

static void a_partial_or_unchecked_run_never_looks_like_a_pass(void **state)
{
    (void)state;
    json_t *results = sample();
    put(results, "partial", json_true());
    put(results, "outcome", json_string("partial"));
    put(results, "shard", json_pack("[ii]", 2, 3));
    assert_tests(results, 7, 2, 2, 3);
    assert_has(read_file("printed"), "partial");
    assert_has(in_report("summary.md"), "Partial run");
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        assert_has(in_report(pages[i]), "This report is partial");
        assert_has(in_report(pages[i]), "shard 2 of 3");
    }
    results = json_pack("{s:s, s:s, s:[{s:s, s:{s:i}}]}", "outcome", "unchecked", "unchecked",
                        "idle", "runs", "subject", "idle", "counts", "skipped", 4);
    assert_tests(results, 1, 0, 1, 0);
    assert_has(in_report("index.html"), "No case of idle was checked");
    json_object_clear(results);
    assert_tests(results, 1, 0, 1, 0);
    json_decref(results);
}

/* Puts `text` in place of every string but the words that choose how a thing is shown. */
static void replace_strings(json_t *value, const char *text)
{
    const char *key;
    json_t *inner;
    json_string_set(value, text);
    EACH(inner, value) replace_strings(inner, text);
    json_object_foreach(value, key, inner)
    {
        if (!strstr(" verdict type kind status outcome ", formatted(" %s ", key)))
            replace_strings(inner, text);
    }
}

static void assert_no_controls(const char *text)
{
    assert_lacks(text, "\x1b");
    assert_lacks(text, "\xC2\x9B");
    assert_lacks(text, "\xEF\xBF\xBF");
}

static void assert_only_text(const char *file)
{
    assert_has(in_report(file), "&lt;script&gt;]]&gt;");
    assert_lacks(in_report(file), "<script>");
    assert_lacks(in_report(file), "\"x\"");
    assert_no_controls(in_report(file));
}

static void assert_plain_markdown(void)
{
    static const char *const forbidden[] = {"<script", "@octocat", "#12", "[a]", "\n# h", ";|`"};
    const char *text = in_report("summary.md");
    assert_has(text, "&lt;script&gt;\\]\\]&gt;\\|\\`\\*");
    for (size_t i = 0; i < COUNT_OF(forbidden); i++) assert_lacks(text, forbidden[i]);
    assert_no_controls(text);
}

static void users_text_stays_text(void **state)
{
    (void)state;
    json_t *results = sample(), *comparison = sample_comparison();
    replace_strings(results, hostile);
    const char *out = publish(results);
    assert_has(out, "<script>]]>|");
    assert_lacks(out, "\n# h");
    assert_no_controls(out);
    for (size_t i = 0; i < COUNT_OF(pages); i++) assert_only_text(pages[i]);
    assert_only_text("junit.xml");
    assert_plain_markdown();

    replace_strings(comparison, hostile);
    assert_no_controls(publish(comparison));
    assert_only_text("index.html");
    assert_plain_markdown();
    json_decref(comparison);
}

/* Publishes `root` once with each member below `value` turned to null, which reads as absent. */
static void publish_without_each(const json_t *root, json_t *value)
{
    const char *key;
    json_t *inner;
    EACH(inner, value) publish_without_each(root, inner);
    json_object_foreach(value, key, inner)
    {
        json_incref(inner);
        json_object_set_new(value, key, json_null());
        assert_has(publish(root), "report: out/index.html");
        assert_has(in_report("index.html"), "</html>");
        json_object_set_new(value, key, inner);
        publish_without_each(root, inner);
    }
}

static void any_member_may_be_missing(void **state)
{
    (void)state;
    json_t *results = sample(), *comparison = sample_comparison();
    publish_without_each(results, results);
    publish_without_each(comparison, comparison);
    json_decref(comparison);
}

static size_t size_of(const char *name)
{
    struct stat status;
    assert_int_equal(stat(formatted("out/%s", name), &status), 0);
    return (size_t)status.st_size;
}

static void repeat_first(json_t *object, const char *key, size_t times)
{
    while (times--) json_array_append(json_object_get(object, key), first_of(object, key));
}

static void reports_stay_small_and_say_what_they_leave_out(void **state)
{
    (void)state;
    json_t *results = sample(), *run = first_of(results, "runs");
    json_t *comparison = sample_comparison();
    char wordy[601] = {0};
    memset(wordy, '@', sizeof wordy - 1);
    replace_strings(results, wordy);
    repeat_first(run, "causes", 200);
    repeat_first(run, "known", 50);
    repeat_first(results, "runs", 9);
    publish(results);
    assert_true(size_of("index.html") + size_of("known.html") + size_of("junit.xml") < 7 << 20);
    assert_true(size_of("summary.md") < 50000);
    assert_has(in_report("index.html"), "163 more failed causes");
    assert_has(in_report("summary.md"), "more, in the full report");

    replace_strings(comparison, wordy);
    repeat_first(comparison, "changes", 300);
    repeat_first(comparison, "notes", 300);
    publish(comparison);
    assert_true(size_of("summary.md") < 50000);
    assert_has(in_report("index.html"), "101 more changes");
    json_decref(comparison);
}

static json_t *image(const char *label, uint32_t left, uint32_t right)
{
    char *png = png_base64((uint32_t[]){left, right}, 2, 1);
    json_t *value =
        json_pack("{s:s, s:i, s:i, s:s}", "label", label, "width", 2, "height", 1, "png", png);
    free(png);
    return value;
}

/* Checks the file that `attribute` first names after `text`. */
static void assert_pixels(const char *text, const char *attribute, const char *rgba)
{
    const char *name = strstr(text, attribute);
    assert_non_null(name);
    name = formatted("%.27s", name + strlen(attribute));
    uint32_t width, height;
    unsigned char *pixels =
        png_decode((const unsigned char *)in_report(name), size_of(name), &width, &height);
    assert_non_null(pixels);
    assert_memory_equal(pixels, rgba, 8);
    free(pixels);
}

static void colour_shows_under_any_alpha_and_the_exact_image_is_kept(void **state)
{
    (void)state;
    json_t *comparison = sample_comparison();
    put(first_of(comparison, "changes"), "images",
        json_pack("[oo]", image("before", 0x11223300, 0x44556601),
                  image("reference", 0x112233FF, 0x445566FF)));
    publish(comparison);
    const char *html = strstr(in_report("index.html"), "<figure class=\"view images\"");
    assert_non_null(html);
    assert_has(html, "Only alpha differs");
    assert_pixels(html, "href=\"", "\x11\x22\x33\x00\x44\x55\x66\x01");
    assert_pixels(html, "src=\"", "\x11\x22\x33\xFF\x44\x55\x66\xFF");
    assert_pixels(strstr(html, "data-plane=\"alpha\""), "src=\"", "\0\0\0\xFF\1\1\1\xFF");
    json_decref(comparison);
}

static void a_comparison_prints_its_markdown(void **state)
{
    (void)state;
    json_t *comparison = sample_comparison();
    const char *out = publish(comparison);
    assert_string_equal(out, formatted("%s\nreport: out/index.html\n", in_report("summary.md")));
    assert_has(out, "| 7 | toy.cpu on my core | ADD: C wrong **(regression)** | add-carries (netl");
    assert_has(out, "Now skipped: HALT");
    assert_has(in_report("index.html"), "No longer checked");
    assert_has(in_report("index.html"), "toy.video is new.");
    assert_true(json_equal(read_json("out/comparison.json"), comparison));
    json_decref(comparison);
}

static void a_failed_write_names_the_file_and_harms_no_other(void **state)
{
    (void)state;
    report_error error;
    assert_true(make_folder("taken/known.html"));
    write_file("taken/index.html", "old");
    write_file("taken/notes.txt", "mine");
    assert_false(report_write(sample(), "taken", &error));
    assert_has(error.text, "taken/known.html: ");
    assert_string_equal(read_file("taken/index.html"), "old");
    assert_string_equal(read_file("taken/notes.txt"), "mine");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_terminal_says_what_to_fix_and_ends_with_the_counts),
        cmocka_unit_test(the_index_carries_each_cause_with_its_example),
        cmocka_unit_test(known_divergences_explain_themselves_and_link_only_to_the_web),
        cmocka_unit_test(junit_has_a_test_for_each_unit_cause_and_stale_entry),
        cmocka_unit_test(a_partial_or_unchecked_run_never_looks_like_a_pass),
        cmocka_unit_test(users_text_stays_text),
        cmocka_unit_test(any_member_may_be_missing),
        cmocka_unit_test(reports_stay_small_and_say_what_they_leave_out),
        cmocka_unit_test(colour_shows_under_any_alpha_and_the_exact_image_is_kept),
        cmocka_unit_test(a_comparison_prints_its_markdown),
        cmocka_unit_test(a_failed_write_names_the_file_and_harms_no_other),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
