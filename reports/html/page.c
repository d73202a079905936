/* The frame of every page, and the small parts that all use. */
#include "reports/html/page.h"

#include "reports/assets.h"

static const struct {
    const char *name, *meaning;
} grades[] = {
    {"silicon", "read from a chip"},
    {"netlist", "simulated from the transistors or gates of the chip"},
    {"hwtest", "asserted by a test that passes on the console"},
    {"manual", "stated in the documentation of the chip"},
    {"emulator", "only other emulators say so"},
    {"contested", "the sources disagree"},
    {"unstated", "a file that does not say where its values come from"},
};

static const char *const verdict_meanings[VERDICT_COUNT] = {
    "every checked bit agrees", "a mismatch, crash or hang",
    "a mismatch that the file of known divergences records",
    "a mismatch that rests on weak or conflicting evidence", "the subject cannot run it"};

static bool has_ending(const char *name, const char *ending)
{
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, ending) == 0;
}

void save_scripts(destination *folder)
{
    for (const report_asset *a = report_assets; a->name; a++) {
        char name[128];
        snprintf(name, sizeof name, "assets/%s", a->name);
        if (has_ending(a->name, ".js")) save_bytes(folder, name, a->bytes, a->size);
    }
}

/* Styles are in each page, so that one copied out of its folder still reads. */
static void write_assets(document *d)
{
    for (const report_asset *a = report_assets; a->name; a++) {
        if (has_ending(a->name, ".js"))
            emit(d, "<script defer src='assets/%s'></script>\n", a->name);
        if (!has_ending(a->name, ".css")) continue;
        emit(d, "<style>\n");
        emit_verbatim(d, a->bytes, a->size);
        emit(d, "</style>\n");
    }
}

static void write_link(const page *p, const char *name, const char *words, size_t count)
{
    const bool here = strcmp(name, p->file.name) == 0;
    if (!count && !here) return;
    emit(p->out, here ? "<a href='%s' aria-current='page'>%s</a>" : "<a href='%s'>%s</a>", name,
         words);
}

static void write_navigation(const page *p, const json_t *root)
{
    size_t pictures = 0, entries = 0;
    FOR_EACH (run, member(root, "runs")) {
        pictures += length_of(run, "gallery");
        entries += length_of(run, "known");
    }
    emit(p->out, "<header class='top'><b class='brand'>assay</b><nav>");
    write_link(p, "index.html",
               member(root, "changes")      ? "Comparison"
               : member(root, "scoreboard") ? "Scoreboard"
                                            : "Results",
               1);
    write_link(p, "gallery.html", "Gallery", pictures);
    write_link(p, "known.html", "Known divergences", entries);
    emit(p->out, "</nav></header>\n");
}

bool page_begin(page *p, destination *folder, const char *name, const char *title,
                const json_t *root)
{
    *p = (page){.out = &p->file.text};
    if (!report_file_begin(&p->file, folder, name, AS_HTML)) return false;
    emit(p->out,
         "<!doctype html>\n<html lang='en'>\n<head>\n<meta charset='utf-8'>\n"
         "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
         "<meta name='color-scheme' content='light dark'>\n"
         "<title>assay: %s</title>\n<link rel='icon' href='data:,'>\n",
         title);
    write_assets(p->out);
    emit(p->out, "</head>\n<body>\n");
    write_navigation(p, root);
    emit(p->out, "<main>\n");
    return true;
}

void page_end(page *p, const json_t *root)
{
    document *d = p->out;
    emit(d,
         "</main>\n<footer><details><summary>What the verdicts and evidence grades mean</summary>"
         "<div class='legend'><dl>");
    for (size_t i = 0; i < VERDICT_COUNT; i++) {
        emit(d, "<dt>");
        html_verdict(d, verdict_words[i]);
        emit(d, "<dd>%s", verdict_meanings[i]);
    }
    emit(d, "</dl><dl>");
    for (size_t i = 0; i < sizeof grades / sizeof *grades; i++)
        emit(d, "<dt><span class='grade'>%s</span><dd>%s", grades[i].name, grades[i].meaning);
    const char *data = member(root, "changes") ? "comparison.json" : "results.json";
    emit(d, "</dl></div></details>\n<p>Made by assay %s", text_of(root, "version"));
    if (!member(root, "scoreboard")) emit(d, " from <a href='%s'>%s</a>", data, data);
    emit(d, ".</p></footer>\n</body>\n</html>\n");
    report_file_commit(&p->file);
}

void html_verdict(document *d, const char *verdict)
{
    emit(d, "<span class='verdict is-%.20s'>%.20s</span>", verdict, verdict);
}

void html_grade(document *d, const char *evidence)
{
    const char *meaning = evidence;
    for (size_t i = 0; i < sizeof grades / sizeof *grades; i++) {
        if (strcmp(grades[i].name, evidence) == 0) meaning = grades[i].meaning;
    }
    if (*evidence)
        emit(d, " <span class='grade' title='Evidence: %s'>%.40s</span>", meaning, evidence);
}

void html_grades(document *d, const json_t *set)
{
    for (size_t i = 0; i < sizeof grades / sizeof *grades; i++) {
        if (member(set, grades[i].name)) html_grade(d, grades[i].name);
    }
}

void html_tag(document *d, const char *text)
{
    if (*text) emit(d, " <span class='tag'>%.60s</span>", text);
}

void html_counts(document *d, const json_t *counted)
{
    emit(d, "<ul class='counts'>");
    for (size_t i = 0; i < VERDICT_COUNT; i++) {
        const unsigned long long count = cases_of(counted, verdict_words[i]);
        emit(d, "<li class='is-%s%s'><b>%s</b> <span class='verdict'>%s</span></li>",
             verdict_words[i], count ? "" : " zero", GROUPED(count), verdict_words[i]);
    }
    emit(d, "</ul>\n");
}

void html_filters(document *d) { emit(d, "<form class='filters' role='search' hidden></form>\n"); }

void html_run_heading(document *d, const json_t *run, size_t index)
{
    emit(d,
         "<section class='run set' id='run-%zu' data-unit='%s' data-subject='%s'>\n"
         "<h2>%s <span class='quiet'>on</span> %s</h2>\n<p class='about'>%s</p>\n",
         index, text_of(run, "unit"), text_of(run, "subject"), text_of(run, "unit"),
         text_of(run, "subject"), text_of(run, "about"));
}

void html_left_out(document *d, size_t count, const char *noun)
{
    if (count)
        emit(d,
             "<p class='left-out'>Left out to keep this page small: %s more %s%s. The JSON "
             "file has everything.</p>\n",
             GROUPED(count), noun, plural(count));
}

void add_to_set(json_t *sets, const char *key, size_t index)
{
    if (!json_object_get(sets, key)) json_object_set_new(sets, key, json_array());
    json_array_append_new(json_object_get(sets, key), json_integer((json_int_t)index));
}
