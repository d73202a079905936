/* From results.json to what people and tools read. docs/results.md gives its format. */
#ifndef REPORTS_REPORT_H
#define REPORTS_REPORT_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct {
    char text[512];
} report_error;

/* Writes results.json, index.html, junit.xml and summary.md into an existing folder. */
bool report_write(const json_t *results, const char *folder, report_error *error);
/* Prints each run's causes, the report's path and the closing line. */
void report_print(const json_t *results, const char *folder, FILE *out);

/* The same for `assay diff`: comparison.json, index.html and summary.md, and the last printed. */
bool comparison_write(const json_t *comparison, const char *folder, report_error *error);
void comparison_print(const json_t *comparison, const char *folder, FILE *out);

#endif
