/* The table of units by subjects. */
#include "reports/html/page.h"

static void note_grade(json_t *seen, const char *evidence)
{
    json_object_set_new(seen, evidence, json_true());
}

/* What the verdict rests on: its causes' evidence, or for a pass that of all that was checked. */
static void write_evidence(document *d, const json_t *run, const char *verdict)
{
    const bool passed = strcmp(verdict, "passed") == 0;
    bool by_model = false;
    json_t *seen = json_object();
    FOR_EACH (cause, member(run, "causes")) {
        if (text_is(cause, "verdict", verdict)) note_grade(seen, cause_evidence(cause));
    }
    FOR_EACH (known, strcmp(verdict, "known") == 0 ? member(run, "known") : NULL) {
        FOR_EACH (name, member(member(member(known, "entry"), "when"), "rules"))
            note_grade(seen, text_of(rule_named(run, as_text(name)), "evidence"));
    }
    FOR_EACH (source, member(run, "sources")) {
        if (!cases_of(source, verdict) || strcmp(verdict, "skipped") == 0) continue;
        note_grade(seen, text_of(source, "evidence"));
        by_model |= text_is(source, "evidence", "model");
    }
    FOR_EACH (rule, member(run, "rules")) {
        if (passed && by_model && number_of(rule, "reached"))
            note_grade(seen, text_of(rule, "evidence"));
    }
    html_grades(d, seen);
    json_decref(seen);
}

void html_result(document *d, const json_t *run, const char *report, size_t index, bool partial)
{
    const char *verdict = overall_verdict(run);
    const size_t causes = count_with(member(run, "causes"), "verdict", "failed");
    emit(d, "<a class='result' href='%s#run-%zu'><span>", report, index);
    html_verdict(d, verdict);
    write_evidence(d, run, verdict);
    if (partial) html_tag(d, "partial run");
    if (count_with(member(run, "known"), "status", "stale")) html_tag(d, "stale entry");
    emit(d, "</span> <small>");
    phrase_counts(d, run);
    if (causes) emit(d, " · %s cause%s", GROUPED(causes), plural(causes));
    emit(d, "</small></a>");
}

static void write_row(document *d, const json_t *results, const json_t *indexes, json_t *subjects)
{
    const json_t *runs = member(results, "runs");
    const json_t *first =
        json_array_get(runs, (size_t)json_integer_value(json_array_get(indexes, 0)));
    const char *subject;
    json_t *unused;
    emit(d, "<tr><th scope='row' title='%s'>%s", text_of(first, "about"), text_of(first, "unit"));
    json_object_foreach(subjects, subject, unused)
    {
        bool any = false;
        emit(d, "<td data-of='%.100s'>", subject);
        FOR_EACH (index, indexes) {
            const size_t at = (size_t)json_integer_value(index);
            if (!text_is(json_array_get(runs, at), "subject", subject)) continue;
            html_result(d, json_array_get(runs, at), "", at, flag_of(results, "partial"));
            any = true;
        }
        if (!any) emit(d, "<small>not run</small>");
    }
    emit(d, "\n");
}

void html_overview(document *d, const json_t *results)
{
    const json_t *runs = member(results, "runs");
    if (!json_array_size(runs)) return;
    json_t *units = json_object(), *subjects = json_object(), *indexes;
    const char *name;
    FOR_EACH (run, runs) {
        add_to_set(units, text_of(run, "unit"), run_at);
        add_to_set(subjects, text_of(run, "subject"), run_at);
    }
    emit(d, "<div class='scroll panel'><table class='listing overview'><thead><tr><th>Unit");
    json_object_foreach(subjects, name, indexes) emit(d, "<th scope='col'>%.100s", name);
    emit(d, "<tbody>\n");
    json_object_foreach(units, name, indexes) write_row(d, results, indexes, subjects);
    emit(d, "</table></div>\n");
    json_decref(units);
    json_decref(subjects);
}
