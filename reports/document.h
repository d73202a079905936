/* Writing text. Every %s is escaped for the document's language and bounded in length, so users'
 * text cannot become markup, and only a format can hold any. */
#ifndef REPORTS_DOCUMENT_H
#define REPORTS_DOCUMENT_H

#include "reports/replace.h"
#include "reports/report.h"

typedef enum { AS_TERMINAL, AS_MARKDOWN, AS_HTML, AS_XML } language;

typedef struct {
    FILE *file;
    language language;
    size_t size; /* bytes written so far */
} document;

/* As fprintf. A string is cut, with an ellipsis, after its precision or else 400 bytes. In HTML
 * and XML, an apostrophe in the format stands for a double quote. */
void emit(document *d, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* For bytes of our own making. */
void emit_verbatim(document *d, const void *bytes, size_t size);

/* GROUPED(1234) is "1,234", until the end of the expression. */
#define GROUPED(number) group_digits(number, (char[28]){0})
const char *group_digits(unsigned long long number, char text[28]);

/* The folder being written. After the first failure, which `error` describes, nothing more is. */
typedef struct {
    const char *path;
    report_error *error;
    bool failed;
    replacement staged[32]; /* written, and not yet in place */
    size_t staged_count;
} destination;

/* Puts all the files in place if every one was written, and otherwise none. Returns which. */
bool destination_finish(destination *d);

typedef struct {
    document text;
    replacement file;
    destination *in;
    const char *name;
} report_file;

/* Begins to replace a file. `name` may lie in a sub-folder, which is made. */
bool report_file_begin(report_file *f, destination *in, const char *name, language written_in);
void report_file_commit(report_file *f);
void save_bytes(destination *in, const char *name, const void *bytes, size_t size);

#endif
