/* Before a campaign: is the adapter itself sound? A no-op should give back what was loaded. */
#ifndef RUNNER_CAUSES_CHECKUP_H
#define RUNNER_CAUSES_CHECKUP_H

#include "runner/cases/worker.h"

/* Sets c->adapter_check, c->is_dead and c->job.spoiled. Its cases are not counted. */
void checkup(campaign *c, connections *links);

#endif
