/* The pages that people open. */
#ifndef REPORTS_HTML_HTML_H
#define REPORTS_HTML_HTML_H

#include "reports/document.h"

/* index.html and the files that it links to. */
void html_results(destination *folder, const json_t *results);
void html_comparison(destination *folder, const json_t *comparison);

#endif
