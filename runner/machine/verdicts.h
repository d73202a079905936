/* Hands an inquiry to the judge, as the cases of a unit with no model: a group is a check, and each
 * output is a fault, which is due to be 0. */
#ifndef RUNNER_MACHINE_VERDICTS_H
#define RUNNER_MACHINE_VERDICTS_H

#include "runner/machine/checks.h"

typedef struct {
    const char *subject, *spec;
    const char *command; /* makes the run again, given --checks */
    uint64_t fingerprint;
    json_t *known; /* the file's root, or NULL */
    const char *known_path;
} judging;

/* Returns one element of the results' "runs". */
json_t *inquiry_value(const inquiry *q, const judging *how);

#endif
