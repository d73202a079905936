/* index.html of a run. */
#include "reports/html/html.h"
#include "reports/html/page.h"

/* The page and its images, in bytes, shared among the runs that have causes. */
enum { BUDGET = 2500 << 10, MOST_CAUSES = 200, FEWEST_CAUSES = 20, MOST_ALERTS = 50 };

static void write_outcome(document *d, const json_t *results)
{
    const char *look = text_is(results, "outcome", "conforms")  ? "passed"
                       : text_is(results, "outcome", "differs") ? "failed"
                                                                : "unsure";
    emit(d, "<div class='outcome'><h1 class='verdict is-%s'>%s</h1>", look,
         outcome_heading(results));
    html_counts(d, results);
    emit(d, "</div>\n");
    if (has_caveats(results)) {
        emit(d, "<p class='alert'>");
        phrase_caveats(d, results);
        emit(d, "</p>\n");
    }
    if (flag_of(results, "strict"))
        emit(d, "<p class='about'>This run is strict: disputed cases fail it.</p>\n");
}

static void write_alerts(document *d, const json_t *runs)
{
    size_t count = 0;
    FOR_EACH (run, runs) {
        if (has_text(run, "adapter_check") && json_array_size(runs) > 1 && count++ < MOST_ALERTS) {
            emit(d, "<p class='alert'><b>Adapter check</b> of <a href='#run-%zu'>", run_at);
            phrase_run(d, run);
            emit(d, "</a>: %s</p>\n", text_of(run, "adapter_check"));
        }
        FOR_EACH (known, member(run, "known")) {
            if (!needs_accepting(known) || count++ >= MOST_ALERTS) continue;
            emit(d, "<p class='alert'><b>A %s known divergence</b> in ", text_of(known, "status"));
            phrase_run(d, run);
            emit(d, ": <a href='known.html#entry-%zu-%zu'>", run_at, known_at);
            phrase_entry(d, member(known, "entry"));
            emit(d, "</a>. ");
            phrase_remedy(d, known);
            emit(d, "</p>\n");
        }
    }
    html_left_out(d, count > MOST_ALERTS ? count - MOST_ALERTS : 0, "notice");
}

static void write_runs(page *p, const json_t *runs)
{
    size_t all = 0, begun = 0;
    FOR_EACH (run, runs) all += length_of(run, "causes") > 0;
    const size_t shares = all ? all : 1;
    for (int failing = 1; failing >= 0; failing--) { /* what needs reading comes first */
        FOR_EACH (run, runs) {
            if ((json_integer_value(member(member(run, "counts"), "failed")) > 0) != failing)
                continue;
            begun += length_of(run, "causes") > 0;
            html_run(p, run, run_at, BUDGET / shares * begun,
                     FEWEST_CAUSES + (MOST_CAUSES - FEWEST_CAUSES) / shares);
        }
    }
}

/* The other pages are written even when empty, so that an earlier run's do not stay beside it. */
void html_results(destination *folder, const json_t *results)
{
    const json_t *runs = member(results, "runs");
    page p;
    save_scripts(folder);
    write_known_page(folder, results);
    write_gallery_page(folder, results);
    if (!page_begin(&p, folder, "index.html", outcome_heading(results), results)) return;
    write_outcome(p.out, results);
    write_alerts(p.out, runs);
    html_overview(p.out, results);
    html_filters(p.out);
    write_runs(&p, runs);
    page_end(&p, results);
}
