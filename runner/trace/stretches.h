/* Saves the stretches of a recording as a file of ordinary vectors. */
#ifndef RUNNER_TRACE_STRETCHES_H
#define RUNNER_TRACE_STRETCHES_H

#include <zlib.h>

#include "reports/replace.h"
#include "runner/unit.h"

typedef struct {
    const unit *unit;
    const char *path;
    uint64_t count;
    uint64_t *seen; /* the ids of recent cases, since programs repeat themselves */
    replacement file;
    gzFile out;
    buffer text;
    arena scratch;
} stretches;

/* Each dies if the file cannot be written. */
void stretches_begin(stretches *s, const unit *u, const char *path);
void stretches_add(stretches *s, const test_case *c);
void stretches_end(stretches *s);
void stretches_abandon(stretches *s);

#endif
