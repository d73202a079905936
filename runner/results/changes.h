/* What changed between two runs of one unit. */
#ifndef RUNNER_RESULTS_CHANGES_H
#define RUNNER_RESULTS_CHANGES_H

#include <jansson.h>
#include <stdbool.h>

/* Appends to `changes`. `head` is NULL if the unit is no longer run. */
void find_changes(const json_t *base, const json_t *head, bool same_cases, bool strict,
                  json_t *changes);

#endif
