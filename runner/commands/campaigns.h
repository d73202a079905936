/* The steps that a planned campaign goes through, whichever command planned it. */
#ifndef RUNNER_COMMANDS_CAMPAIGNS_H
#define RUNNER_COMMANDS_CAMPAIGNS_H

#include <jansson.h>

#include "runner/cases/worker.h"

/* `known` is the file of known divergences as loaded from `known_path`, or NULL. */
void campaign_begin(campaign *c, json_t *known, const char *known_path);
/* Runs all those of one subject. `links` serve for the adapter check, and are then freed. */
void campaigns_run(campaign *all, unsigned count, connections *links, const char *known_path,
                   unsigned jobs);
/* Reruns and shrinks the examples. */
void campaign_study(campaign *c);
/* Returns its run of results.json, and frees what it holds. Takes `curves` and `exhibits`. */
json_t *campaign_end(campaign *c, json_t *curves, json_t *exhibits);

#endif
