/* Finds where in a program the subject parts from the reference. */
#ifndef RUNNER_CASES_LOCKSTEP_H
#define RUNNER_CASES_LOCKSTEP_H

#include "runner/judge/judge.h"

/* Replaces each answered program that is wrong with a start of it that is wrong too, and is right
 * without its last instruction. The subject still runs each as a whole. */
void lockstep(const job *j, connections *links, item *items, size_t count, strikes *record,
              arena *memory);

#endif
