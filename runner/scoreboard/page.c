/* The scoreboard's page: for each chip, a matrix of its emulators by its units. */
#include "reports/html/page.h"

#include "runner/scoreboard/scoreboard.h"

enum { MOST_CAUSES = 4 };

/* One side of a matrix. `names` maps each name to a score that has it. */
typedef struct {
    const char *key, *heading;
    json_t *names;
} edge;

static int chip_length(const char *unit) { return (int)strcspn(unit, "."); }

static void write_causes(document *d, const json_t *run, const char *report)
{
    size_t count = 0;
    emit(d, "<ul class='leading'>");
    FOR_EACH(cause, member(run, "causes"))
    {
        if (!is_bug(cause) || count++ >= MOST_CAUSES) continue;
        emit(d, "<li><b>%s</b> <span><a href='%s#cause-%llu-%zu'>%.110s</a> <code>%s</code></span>",
             GROUPED(number_of(cause, "count")), report, number_of(run, "place"), cause_at,
             text_of(cause, "title"), text_of(member(cause, "rule"), "name"));
    }
    if (count > MOST_CAUSES)
        emit(d, "<li><b></b> <span class='quiet'>and %zu more</span>", count - MOST_CAUSES);
    emit(d, "</ul>");
}

static void write_cell(document *d, const json_t *scores, const edge *rows, const char *row,
                       const edge *columns, const char *column)
{
    bool any = false;
    emit(d, "<td data-of='%.100s'>", column);
    FOR_EACH(run, scores)
    {
        char report[300];
        if (!text_is(run, rows->key, row) || !text_is(run, columns->key, column)) continue;
        snprintf(report, sizeof report, "%s/index.html", text_of(run, "folder"));
        html_result(d, run, report, (size_t)number_of(run, "place"), false);
        write_causes(d, run, report);
        any = true;
    }
    if (!any) emit(d, "<small>not run</small>");
}

static void write_name(document *d, const edge *of, const char *scope, const json_t *first)
{
    emit(d, "<th scope='%s'>%.100s", scope, text_of(first, of->key));
    if (strcmp(of->key, "subject") == 0)
        emit(d, "<span class='cite'>%s</span>", text_of(first, "package"));
}

static void write_matrix(document *d, const json_t *scores, const edge *rows, const edge *columns)
{
    const char *row, *column;
    json_t *first, *top;
    emit(d, "<div class='scroll panel'><table class='listing overview scores'><thead><tr><th>%s",
         rows->heading);
    json_object_foreach(columns->names, column, top) write_name(d, columns, "col", top);
    emit(d, "<tbody>\n");
    json_object_foreach(rows->names, row, first)
    {
        emit(d, "<tr>");
        write_name(d, rows, "row", first);
        json_object_foreach(columns->names, column, top)
            write_cell(d, scores, rows, row, columns, column);
        emit(d, "\n");
    }
    emit(d, "</table></div>\n");
}

/* Writes the chip of score `at`, and returns the index of the next chip's first. */
static size_t write_chip(document *d, const json_t *scores, size_t at)
{
    edge edges[] = {{"subject", "Emulator", json_object()}, {"unit", "Unit", json_object()}};
    const char *chip = text_of(json_array_get(scores, at), "unit");
    const int length = chip_length(chip);
    for (json_t *run; (run = json_array_get(scores, at)); at++) {
        const char *unit = text_of(run, "unit");
        if (chip_length(unit) != length || strncmp(unit, chip, (size_t)length) != 0) break;
        for (size_t i = 0; i < 2; i++)
            json_object_set(edges[i].names, text_of(run, edges[i].key), run);
    }
    const bool more_units = json_object_size(edges[1].names) > json_object_size(edges[0].names);
    char name[64];
    snprintf(name, sizeof name, "%.*s", length, chip);
    emit(d, "<section class='run' id='%s'><h2>%s</h2>\n", name, name);
    write_matrix(d, scores, &edges[more_units], &edges[!more_units]); /* the longer runs down */
    emit(d, "</section>\n");
    for (size_t i = 0; i < 2; i++) json_decref(edges[i].names);
    return at;
}

void scoreboard_page(destination *folder, const json_t *scores, const char *version)
{
    json_t *root = json_pack("{s:s, s:b}", "version", version, "scoreboard", true);
    page p;
    save_scripts(folder);
    if (page_begin(&p, folder, "index.html", "Scoreboard", root)) {
        emit(p.out, "<h1>Real emulators, unit by unit</h1>\n<p class='about'>Each result and each "
                    "cause links to its report. Counts are of cases, or for determinism of checks. "
                    "They rank nobody: runs differ in size, cases lean toward corners, and one bug "
                    "can fail thousands. A known case is a failure that our tests have on record. "
                    "docs/findings.md says which causes are confirmed.</p>\n");
        for (size_t at = 0; at < json_array_size(scores);) at = write_chip(p.out, scores, at);
        page_end(&p, root);
    }
    json_decref(root);
}
