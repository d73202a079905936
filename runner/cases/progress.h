/* Tells the user how far a campaign has come, and early on how long a long one will take. */
#ifndef RUNNER_CASES_PROGRESS_H
#define RUNNER_CASES_PROGRESS_H

#include "runner/cases/worker.h"

typedef struct {
    const campaign *campaign;
    uint64_t before, total; /* cases; the total is 0 if there are files, whose count is unknown */
    double started, shown;
    bool on_terminal, estimated;
} progress;

/* `judged` counts from any origin. */
progress progress_begin(const campaign *c, uint64_t judged);
void progress_show(progress *p, uint64_t judged);
void progress_end(const progress *p);

#endif
