/* A window on a file, plain or gzipped, that moves forward as it is read. */
#ifndef VECTORS_STREAM_H
#define VECTORS_STREAM_H

#include <zlib.h>

#include "vectors/base.h"

/* A file on disk, or, with `bytes`, one built into the program. */
typedef struct {
    const char *path;
    const unsigned char *bytes;
    size_t size;
} vector_file;

typedef struct {
    const vector_file *file;
    gzFile source;
    buffer window;   /* followed by JSON_PADDING NULs */
    uint64_t origin; /* where the window starts, in uncompressed bytes */
    size_t at;       /* what is before this in the window has been used */
    bool ended;      /* the window reaches the end of the file */
} stream;

bool stream_open(stream *s, const vector_file *file, problem *why);
void stream_close(stream *s);
/* Drops what has been used and reads more. Fails if over MAX_CASE_BYTES are unused. */
bool stream_refill(stream *s, problem *why);
bool stream_seek(stream *s, uint64_t offset, problem *why);

static inline uint64_t stream_offset(const stream *s) { return s->origin + s->at; }
static inline const char *stream_here(const stream *s) { return s->window.data + s->at; }
static inline size_t stream_left(const stream *s) { return s->window.length - s->at; }

/* Finds the line and column of a byte, from 1, by reading the file up to it. */
void file_locate(const vector_file *file, uint64_t offset, uint64_t *line, uint64_t *column);

#endif
