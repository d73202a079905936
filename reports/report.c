#include "reports/report.h"

#include "reports/formats.h"
#include "reports/html/html.h"
#include "reports/phrases.h"

static void dump_json(document *d, const json_t *root)
{
    json_dumpf(root, d->file, JSON_COMPACT);
    emit(d, "\n");
}

static void save(destination *folder, const char *name, language written_in,
                 void (*write)(document *, const json_t *), const json_t *root)
{
    report_file f;
    if (!report_file_begin(&f, folder, name, written_in)) return;
    write(&f.text, root);
    report_file_commit(&f);
}

static void print_path(document *d, const char *folder)
{
    const size_t length = strlen(folder);
    emit(d, "report: %.4096s%sindex.html\n", folder,
         length && folder[length - 1] == '/' ? "" : "/");
}

bool report_write(const json_t *results, const char *folder, report_error *error)
{
    destination to = {folder, error, false};
    save(&to, "results.json", AS_TERMINAL, dump_json, results);
    save(&to, "junit.xml", AS_XML, junit_results, results);
    save(&to, "summary.md", AS_MARKDOWN, markdown_results, results);
    html_results(&to, results);
    return destination_finish(&to);
}

void report_print(const json_t *results, const char *folder, FILE *out)
{
    document d = {out, AS_TERMINAL, 0};
    terminal_results(&d, results);
    print_path(&d, folder);
    for (size_t i = 0; i < VERDICT_COUNT; i++)
        emit(&d, "%s %llu %s", i ? "," : "assay:", cases_of(results, verdict_words[i]),
             verdict_words[i]);
    emit(&d, "\n");
}

bool comparison_write(const json_t *comparison, const char *folder, report_error *error)
{
    destination to = {folder, error, false};
    save(&to, "comparison.json", AS_TERMINAL, dump_json, comparison);
    save(&to, "summary.md", AS_MARKDOWN, markdown_comparison, comparison);
    html_comparison(&to, comparison);
    return destination_finish(&to);
}

void comparison_print(const json_t *comparison, const char *folder, FILE *out)
{
    document d = {out, AS_MARKDOWN, 0};
    markdown_comparison(&d, comparison);
    d.language = AS_TERMINAL;
    emit(&d, "\n");
    print_path(&d, folder);
}
