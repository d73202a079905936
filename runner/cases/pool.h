/* Runs campaigns on worker processes.
 *
 * Tasks start on two assumptions: where their part of a file begins, and which groups have been
 * abandoned. Their results are taken strictly in order, and a task whose assumptions prove wrong
 * runs again. So the outcome is that of one worker, however many there are. */
#ifndef RUNNER_CASES_POOL_H
#define RUNNER_CASES_POOL_H

#include "runner/cases/worker.h"

/* Runs campaigns of one subject, into their summaries and sources. Stops early if interrupted. */
void pool_run(campaign *campaigns, unsigned count, unsigned jobs);

#endif
