/* The search for a case on which a mutant that passed the default tier differs from the model. */
#ifndef RUNNER_MUTANTS_HUNT_H
#define RUNNER_MUTANTS_HUNT_H

#include "vectors/base.h"

/* From the least to the greatest. */
typedef enum {
    DIFFERS_NOWHERE,
    DIFFERS_IN_NOTES, /* the rules used, the doubts, or which bits are undefined */
    DIFFERS_IN_UNDEFINED_BITS,
    DIFFERS_DISPUTABLY,
    DIFFERS_PLAINLY, /* assay would fail it */
} quarry;

typedef struct {
    quarry found;
    uint64_t cases;
    char where[240]; /* the unit, the kind of case and the case */
} hunt_result;

/* Searches for so many seconds of CPU time, in a process of its own. `units` ends with a NULL, and
 * the first `likely` of them get nearly all the time. The case goes to the file `witness`. */
hunt_result hunt(const char *plugin, const char *const *units, size_t likely, double seconds,
                 const char *witness);

#endif
