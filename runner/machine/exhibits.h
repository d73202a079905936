/* The views of a report on a machine. */
#ifndef RUNNER_MACHINE_EXHIBITS_H
#define RUNNER_MACHINE_EXHIBITS_H

#include "runner/machine/checks.h"

/* Adds to c->views the data of the first frame in which a stream differs. */
void exhibit_stream(const inquiry *q, check_case *c, stream_kind which, const buffer *want,
                    const buffer *got);

/* Of the whole inquiry. `verdicts` has a word for each case. Each may return NULL. */
json_t *timeline_view(const inquiry *q, const char *const *verdicts);
json_t *timings_view(const inquiry *q);
json_t *settings_view(const inquiry *q);
json_t *options_view(const inquiry *q);
json_t *garbage_view(const inquiry *q);

#endif
