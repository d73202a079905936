/* Where one chip's mutants are built and run. mutants.mk sets it up, and gives the commands in the
 * environment. */
#ifndef RUNNER_MUTANTS_WORKSHOP_H
#define RUNNER_MUTANTS_WORKSHOP_H

#include "runner/mutants/changes.h"

enum { MOST_UNITS = 32 };

typedef struct {
    const char *chip, *folder, *plugin;
    const char *reach;   /* what coverage.sh wrote */
    const char *outside; /* options that name the chip's outside vectors, or "" */
    /* For the mutant in hand, the `likely` ones first: those that run code of its file. */
    const char *units[MOST_UNITS + 1];
    size_t likely;
} workshop;

/* Dies unless the unchanged model passes there. */
workshop workshop_open(const char *chip, const char *folder);

typedef enum { BUILT, NOT_BUILT, BUILT_THE_SAME } built;
/* Makes w->plugin. */
built workshop_build(workshop *w, const mutation *c);

/* From the best to the worst. */
typedef enum { RUN_PASSED, RUN_DISPUTED, RUN_FAILED, RUN_HUNG } run_result;
run_result workshop_default_tier(const workshop *w);
bool workshop_fails_outside(const workshop *w);

/* A file's contents, which last; NULL if there is none. */
char *text_of(const char *path);

#endif
