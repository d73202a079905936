/* Runs one task: gets its cases, asks the subject, and judges. */
#ifndef RUNNER_CASES_TASK_H
#define RUNNER_CASES_TASK_H

#include "runner/cases/plan.h"
#include "runner/judge/summary.h"

typedef struct {
    uint32_t source;
    uint64_t number; /* within the source */
    bool exact;      /* a file: its first case is known to be at `begin` */
    uint64_t begin;
    uint64_t next; /* a file, afterwards: where the case after its last starts */
    bool isolated; /* run a plug-in in a process of its own */
    outcome owed;  /* an earlier try ended so, and no case has been found guilty */
} task;

/* What a worker and its parent both see. */
typedef struct {
    volatile uint64_t pulse; /* see connection.pulse */
    volatile uint64_t cases; /* judged so far */
    volatile bool stop;      /* end the task at the next batch */
    char apart[128];         /* from the next worker's cache line */
} gauge;

/* What lasts from one task to the next. */
typedef struct {
    connections links;
    gauge *gauge;
    void (*after_batch)(void);
    reader reader;
    const source *reading;
    item *items;
    arena memory;
    ruled_out ruled_out[RULED_OUT_KEYS];

    /* The task in hand. */
    const job *job;
    const plan *plan;
    task task;
    strikes strikes[2];
    summary summary;
    finding finding;
} worker;

/* Runs w->task into w->summary. */
void task_run(worker *w);

/* For sweep_task.c: runs cases `start` to `end` - 1 of the task's source, one item for each. */
void task_run_items(worker *w, uint64_t start, uint64_t end);
void task_run_columns(worker *w, uint64_t start, uint64_t end);

#endif
