/* Makes a failing case as simple as it can be while it still fails in the same way. */
#ifndef RUNNER_CAUSES_SHRINK_H
#define RUNNER_CAUSES_SHRINK_H

#include "runner/judge/judge.h"

/* Asks about one prepared item, and returns its symptom that is like `key`, if it has one. */
const symptom *ask_for_symptom(const job *j, connections *links, item *it, const symptom_key *key,
                               finding *f, arena *memory);

/* Replaces *it with a simpler item, in at most `budget` calls of the subject. It keeps to its
 * cause's rule, unless that is -1. Returns the calls made, and sets *shrunk if it found one. */
unsigned shrink(const job *j, connections *links, item *it, const symptom_key *key, int rule_index,
                unsigned budget, bool *shrunk, arena *memory);

#endif
