/* The catalogue of public vector sets. docs/public-vectors.md gives its form. */
#ifndef VECTORS_CATALOGUE_H
#define VECTORS_CATALOGUE_H

#include "vectors/stream.h"

enum { CATALOGUE_FORMAT = 1 };

/* vectors/catalogue/, built into the program. */
extern const vector_file catalogue_files[];

typedef struct {
    const char *name, *about, *unit, *grade, *licence, *size;
    const char *origin;  /* a repository, or with `sha256` a file */
    const char *commit;  /* may be NULL for a file */
    const char *sha256;  /* NULL for a repository */
    const char **paths;  /* to take from the repository, or the file's name; a NULL ends them */
    const char *profile; /* or NULL */
    bool are_recordings; /* each path is a file for `assay trace` */
} public_set;

typedef struct {
    public_set *sets;
    size_t count;
} catalogue;

/* Reads the file at `path`, or if that is NULL the built-in one. Names, paths, hashes and URLs are
 * checked, so that each is safe as a file's name and as a program's argument. */
bool catalogue_load(catalogue *c, const char *path, arena *memory, problem *why);

#endif
