#include "reports/formats.h"
#include "reports/html/html.h"

static void write_page(destination *folder, const json_t *root,
                       void (*write)(document *, const json_t *))
{
    report_file f;
    if (!report_file_begin(&f, folder, "index.html", AS_HTML)) return;
    emit(&f.text, "<!doctype html>\n<meta charset='utf-8'><title>assay</title><pre>");
    write(&f.text, root);
    emit(&f.text, "</pre>\n");
    report_file_commit(&f);
}

void html_results(destination *folder, const json_t *results)
{
    write_page(folder, results, terminal_results);
}

void html_comparison(destination *folder, const json_t *comparison)
{
    write_page(folder, comparison, markdown_comparison);
}
