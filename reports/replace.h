/* Replaces a file so that a reader, or a crash, finds all of the old one or all of the new. */
#ifndef REPORTS_REPLACE_H
#define REPORTS_REPLACE_H

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *file; /* write to this */
    char *path, *temporary;
} replacement;

/* Each returns false with errno set. A link is followed and the old file's mode kept; a device or
 * a pipe is simply written to. */
bool replace_begin(replacement *r, const char *path);
/* Puts the new file in place, unless a write to it failed. `durable` waits for the disk first. */
bool replace_commit(replacement *r, bool durable);
/* The first half of that, for files that are to be put in place together. */
bool replace_close(replacement *r, bool durable);
void replace_abandon(replacement *r);

/* Makes a folder and those above it. */
bool make_folder(const char *path);

#endif
