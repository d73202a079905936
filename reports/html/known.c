/* known.html: an emulator's accuracy notes. */
#include <stdlib.h>
#include <strings.h>

#include "reports/html/page.h"

enum { EXAMPLE_BUDGET = 1 << 20, ENTRY_BUDGET = 1500 << 10, MOST_NAMES = 256, MOST_RULES = 6 };

const json_t *rule_named(const json_t *run, const char *name)
{
    FOR_EACH (rule, member(run, "rules")) {
        if (text_is(rule, "name", name)) return rule;
    }
    return NULL;
}

void html_entry_rules(document *d, const json_t *run, const json_t *entry)
{
    FOR_EACH (name, member(member(entry, "when"), "rules")) {
        const json_t *rule = name_at < MOST_RULES ? rule_named(run, as_text(name)) : NULL;
        if (!rule) continue;
        emit(d, "<dt>The chip<dd>%.1000s", text_of(rule, "sentence"));
        html_grade(d, text_of(rule, "evidence"));
    }
}

static void write_link(document *d, const char *link)
{
    const bool is_web =
        strncasecmp(link, "https://", 8) == 0 || strncasecmp(link, "http://", 7) == 0;
    if (is_web) emit(d, "<dt>See<dd><a href='%.4096s' rel='noreferrer'>%s</a>", link, link);
    if (!is_web && *link) emit(d, "<dt>See<dd>%s", link);
}

static void write_condition(document *d, const json_t *entry)
{
    const json_t *when = member(entry, "when");
    emit(d, "<dt>When<dd class='list'>");
    if (!json_object_size(when)) emit(d, "<span>any input</span> ");
    if (length_of(when, "in")) {
        emit(d, "<span>in ");
        phrase_names(d, member(when, "in"), MOST_NAMES);
        emit(d, "</span> ");
    }
    if (has_text(when, "inputs"))
        emit(d, "<span>with <code>%s</code></span> ", text_of(when, "inputs"));
    if (length_of(when, "rules")) {
        emit(d, "<span>under the rule%s <code>", plural(length_of(when, "rules")));
        phrase_names(d, member(when, "rules"), MOST_NAMES);
        emit(d, "</code></span> ");
    }
    if (has_text(entry, "profile") && !text_is(entry, "profile", "default"))
        emit(d, "<span>on the profile <code>%s</code></span>", text_of(entry, "profile"));
    emit(d, "<dt>Fields<dd><code>");
    phrase_names(d, member(entry, "fields"), MOST_NAMES);
    emit(d, "</code>");
    if (!length_of(entry, "following")) return;
    emit(d, ", and with them <code>");
    phrase_names(d, member(entry, "following"), MOST_NAMES);
    emit(d, "</code>");
}

static const json_t *cause_of(const json_t *run, size_t entry)
{
    FOR_EACH (cause, member(run, "causes")) {
        if (member(cause, "known") && number_of(cause, "known") == entry) return cause;
    }
    return NULL;
}

static void write_status(document *d, const json_t *known)
{
    const unsigned long long matched = number_of(known, "matched");
    emit(d, "<dt>Status<dd>%s: it matched %s case%s of this run. ", text_of(known, "status"),
         GROUPED(matched), plural(matched));
    if (needs_accepting(known)) phrase_remedy(d, known);
}

/* An entry has no cause of its own if it is stale, or if other entries took all of its cases. */
static void write_pinned(document *d, const json_t *entry)
{
    char *text = json_dumps(json_array_get(member(entry, "examples"), 0), JSON_COMPACT);
    if (!text) return;
    emit(d, "<details><summary>A pinned example</summary>");
    html_snippet(d, "JSON", text);
    emit(d, "</details>");
    free(text);
}

static void write_entry(page *p, const json_t *run, size_t run_at, size_t at)
{
    document *d = p->out;
    const json_t *known = json_array_get(member(run, "known"), at), *entry = member(known, "entry");
    const json_t *cause = cause_of(run, at);
    emit(d,
         "<article class='entry item panel' id='entry-%zu-%zu' data-status='%s'><h3 class='words'>",
         run_at, at, text_of(known, "status"));
    phrase_entry(d, entry);
    if (!text_is(known, "status", "current")) html_tag(d, text_of(known, "status"));
    emit(d, "</h3><p class='reason words'>%.4096s</p><dl class='facts words'>",
         text_of(entry, "reason"));
    html_entry_rules(d, run, entry);
    write_condition(d, entry);
    write_status(d, known);
    write_link(d, text_of(entry, "link"));
    emit(d, "</dl>");
    if (member(cause, "example") && page_weight(p) < EXAMPLE_BUDGET) {
        emit(d, "<details><summary>An example</summary>");
        html_example(p, member(cause, "example"));
        emit(d, "</details>");
    } else if (member(cause, "example")) {
        html_left_out(d, 1, "example");
    } else if (page_weight(p) < EXAMPLE_BUDGET) {
        write_pinned(d, entry);
    }
    emit(d, "</article>\n");
}

void write_known_page(destination *folder, const json_t *results)
{
    page p;
    size_t count = 0, shown = 0;
    if (!page_begin(&p, folder, "known.html", "Known divergences", results)) return;
    FOR_EACH (run, member(results, "runs")) count += length_of(run, "known");
    emit(p.out, "<h1>Known divergences</h1>\n<p class='about'>");
    if (count)
        emit(p.out, "Where the emulator is known to differ from the chip, and why: %s entr%s. ",
             GROUPED(count), count == 1 ? "y" : "ies");
    if (!count) emit(p.out, "This run had none on record. ");
    if (cases_of(results, "failed"))
        emit(p.out,
             "The run also had <a href='index.html'>failures</a> that are not recorded here. ");
    phrase_caveats(p.out, results);
    emit(p.out, "</p>\n");
    html_filters(p.out);
    FOR_EACH (run, member(results, "runs")) {
        if (!length_of(run, "known")) continue;
        html_run_heading(p.out, run, run_at);
        for (size_t i = 0; i < length_of(run, "known") && p.out->size < ENTRY_BUDGET; i++, shown++)
            write_entry(&p, run, run_at, i);
        emit(p.out, "</section>\n");
    }
    html_left_out(p.out, count - shown, "divergence");
    page_end(&p, results);
}
