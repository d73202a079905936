/* The entry that `assay accept` would write for a cause, all but its reason. */
#ifndef RUNNER_RESULTS_DRAFT_H
#define RUNNER_RESULTS_DRAFT_H

#include <jansson.h>

#include "runner/causes/causes.h"

json_t *entry_draft(const summary *s, const cause *c, const char *title, arena *memory);

#endif
