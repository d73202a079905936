/* A cause as results.json has it. */
#ifndef RUNNER_RESULTS_CAUSE_VALUE_H
#define RUNNER_RESULTS_CAUSE_VALUE_H

#include <jansson.h>

#include "runner/cases/worker.h"
#include "runner/causes/causes.h"

json_t *cause_value(const campaign *c, const cause *of, bool with_example, arena *memory);
json_t *rule_value(const rule *r);

#endif
