/* index.html of `assay diff`. */
#include "reports/html/html.h"
#include "reports/html/page.h"

enum { EXAMPLE_BUDGET = 3 << 20, MOST_CHANGES = 200, MOST_GROUPS = 64, MOST_NOTES = 100 };

static void write_sides(document *d, const json_t *comparison)
{
    static const char *const sides[] = {"base", "head"};
    emit(d, "<div class='scroll panel'><table class='listing'><thead><tr><th>Run");
    for (size_t i = 0; i < VERDICT_COUNT; i++) emit(d, "<th class='number'>%s", verdict_words[i]);
    emit(d, "<tbody>");
    for (size_t k = 0; k < 2; k++) {
        const json_t *side = member(comparison, sides[k]);
        emit(d, "<tr><td><b>%s</b> <code>%s</code>", k ? "After" : "Before", text_of(side, "path"));
        for (size_t i = 0; i < VERDICT_COUNT; i++)
            emit(d, "<td class='number'>%s", GROUPED(cases_of(side, verdict_words[i])));
    }
    emit(d, "</table></div>\n");
}

static void write_detail(page *p, const json_t *change)
{
    const json_t *example = member(member(change, "cause"), "example");
    if (page_weight(p) >= EXAMPLE_BUDGET) {
        html_left_out(p->out, example != NULL, "example");
        return;
    }
    json_t *view = json_pack("{s:s, s:O*}", "title", "Before, after and the reference", "images",
                             member(change, "images"));
    html_images(p, view);
    json_decref(view);
    if (example) html_example(p, example);
}

static void write_change(page *p, const json_t *change, bool open)
{
    document *d = p->out;
    const json_t *cause = member(change, "cause");
    const unsigned long long count = number_of(change, "count");
    emit(d,
         "<details class='cause item is-%s' data-change='%s' data-unit='%s' data-subject='%s'%s>"
         "<summary class='words'><span class='tally'><b>%s</b> ",
         text_of(change, "kind"), text_of(change, "kind"), text_of(change, "unit"),
         text_of(change, "subject"), open ? " open" : "", GROUPED(count));
    html_verdict(d, text_of(change, "kind"));
    emit(d, "</span> <span class='title'>%s <span class='cite'>", text_of(change, "title"));
    phrase_run(d, change);
    emit(d, "</span></span><span class='labels'>");
    if (flag_of(change, "regression")) html_tag(d, "regression");
    if (!text_is(cause, "verdict", "failed")) html_tag(d, text_of(cause, "verdict"));
    html_cause_labels(d, cause);
    emit(d, "</span></summary>\n<div class='body'><dl class='facts words'><dt>Moved<dd>%s case%s%s",
         GROUPED(count), plural(count), length_of(change, "groups") ? ", in " : "");
    phrase_names(d, member(change, "groups"), MOST_GROUPS);
    emit(d, "</dl>");
    if (cause) html_cause_facts(d, cause, 0);
    write_detail(p, change);
    emit(d, "</div></details>\n");
}

static void write_kind(page *p, const json_t *changes, const change_kind *kind)
{
    const size_t count = count_with(changes, "kind", kind->name);
    size_t shown = 0;
    if (!count) return;
    emit(p->out, "<section class='run set'><h2>%s</h2><div class='causes'>\n", kind->heading);
    FOR_EACH (change, changes) {
        if (!text_is(change, "kind", kind->name) || shown == MOST_CHANGES) continue;
        write_change(p, change, shown++ == 0);
    }
    emit(p->out, "</div>");
    html_left_out(p->out, count - shown, "change");
    emit(p->out, "</section>\n");
}

void html_comparison(destination *folder, const json_t *comparison)
{
    const json_t *changes = member(comparison, "changes");
    const size_t notes = length_of(comparison, "notes");
    page p;
    save_scripts(folder);
    if (!page_begin(&p, folder, "index.html", comparison_heading(comparison), comparison)) return;
    emit(p.out, "<div class='outcome'><h1 class='verdict is-%s'>%s</h1><ul class='counts'>",
         flag_of(comparison, "regression") ? "failed" : "passed", comparison_heading(comparison));
    for (const change_kind *kind = change_kinds; kind < change_kinds + CHANGE_KINDS; kind++) {
        const size_t count = count_with(changes, "kind", kind->name);
        emit(p.out, "<li class='is-%s%s'><b>%s</b> <span class='verdict'>%s</span></li>",
             kind->name, count ? "" : " zero", GROUPED(count), kind->name);
    }
    emit(p.out, "</ul></div>\n");
    FOR_EACH (note, member(comparison, "notes")) {
        if (note_at < MOST_NOTES) emit(p.out, "<p class='alert'>%s</p>\n", as_text(note));
    }
    html_left_out(p.out, notes > MOST_NOTES ? notes - MOST_NOTES : 0, "note");
    write_sides(p.out, comparison);
    html_filters(p.out);
    for (size_t i = 0; i < CHANGE_KINDS; i++) write_kind(&p, changes, &change_kinds[i]);
    page_end(&p, comparison);
}
