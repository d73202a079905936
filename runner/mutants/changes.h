/* The small mechanical changes that can be made to a source file. */
#ifndef RUNNER_MUTANTS_CHANGES_H
#define RUNNER_MUTANTS_CHANGES_H

#include "vectors/base.h"

typedef struct {
    const char *path, *source;
    size_t at, length; /* what is replaced */
    const char *replacement;
    unsigned line;
    unsigned siblings; /* how many changes its line has */
    /* A hash of the file's name, the line's tokens and the change. It outlasts edits of other
     * lines, unless the replacement is a name taken from one. */
    uint32_t id;
} mutation;

/* Appends them to `changes`, an array of `mutation`. `path` and `source` must last. */
void changes_find(const char *path, const char *source, buffer *changes, arena *memory);

/* The source with the change made. */
void change_apply(const mutation *c, buffer *text);
/* The change within a little of its line: `if (a [< => <=] b)`. */
void change_describe(const mutation *c, buffer *text);

#endif
