/* Before a campaign: do the examples of its known divergences still get their pinned answers? */
#ifndef RUNNER_CAUSES_REPLAY_H
#define RUNNER_CAUSES_REPLAY_H

#include "runner/cases/worker.h"

/* Counts what it sees in each entry. An example that now fails goes into c->replayed. */
void replay_known(campaign *c, const char *path);

#endif
