/* The worker process, and the messages between it and the pool. */
#ifndef RUNNER_CASES_WORKER_H
#define RUNNER_CASES_WORKER_H

#include "runner/cases/task.h"

/* A job with its cases and all that is learnt by running them. */
typedef struct {
    job job;
    plan plan;
    summary summary;
    summary replayed; /* what went wrong among the examples of known divergences */
    bool is_dead;     /* it answered not one case of the adapter check */
    const char *adapter_check;
    buffer log;
} campaign;

/* Both messages are followed by the strikes, two bytes for each group. */
typedef struct {
    uint32_t campaign;
    uint32_t strikes_left[2];
    task task;
} order;

/* Then come `log` bytes of log, and `body` of a packed summary or an error's text. */
typedef struct {
    order done;
    bool is_error;
    uint64_t log, body;
} receipt;

typedef struct {
    campaign *campaigns; /* all of one subject */
    gauge *gauge;
} worker_setup;

/* For process_worker; `context` is a worker_setup. */
void worker_main(int in, int out, void *context);

#endif
