/* The timing diagram of a place where a recording and the model part. */
#ifndef RUNNER_TRACE_WAVEFORM_H
#define RUNNER_TRACE_WAVEFORM_H

#include <jansson.h>

#include "suites/tracer.h"

json_t *waveform_view(const recording *r, const parting *p);

#endif
