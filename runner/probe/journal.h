/* A capture in progress: FILE.partial, whose first line is the origin and each other line a case.
 * Every function dies if the file cannot be used. */
#ifndef RUNNER_PROBE_JOURNAL_H
#define RUNNER_PROBE_JOURNAL_H

#include <jansson.h>
#include <stdio.h>

#include "vectors/base.h"

typedef struct {
    const char *output, *path;
    FILE *file;
    json_t *origin;
    uint64_t next;            /* the first index that it does not have */
    uint64_t cases, unstable; /* so far */
} journal;

/* Starts one, or with `resumes` takes up one of the same origin but for its date. Keeps `origin`.
 */
void journal_open(journal *j, const char *output, json_t *origin, bool resumes);
/* Appends whole lines, each a case with an "index". */
void journal_add(journal *j, const buffer *lines);
/* Writes the vector file if there are cases, and removes the journal. */
void journal_finish(journal *j, const char *unit_name);

#endif
