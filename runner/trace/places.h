/* Follows a recording, and gives what was found as a run of results.json. */
#ifndef RUNNER_TRACE_PLACES_H
#define RUNNER_TRACE_PLACES_H

#include <jansson.h>

#include "runner/trace/stretches.h"
#include "suites/tracer.h"

/* `cases` may be NULL. Dies if the recording is bad, or cannot be followed. */
json_t *follow_recording(const unit *u, recording *r, unsigned variant, stretches *cases);

#endif
