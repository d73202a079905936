/* The writers of text formats, each of one whole document. */
#ifndef REPORTS_FORMATS_H
#define REPORTS_FORMATS_H

#include "reports/document.h"

void terminal_results(document *d, const json_t *results);
void junit_results(document *d, const json_t *results);
void markdown_results(document *d, const json_t *results);
void markdown_comparison(document *d, const json_t *comparison);

#endif
