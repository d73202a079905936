/* Runs sessions, as many at once as there are jobs. */
#ifndef RUNNER_MACHINE_LANES_H
#define RUNNER_MACHINE_LANES_H

#include "runner/machine/session.h"

typedef struct {
    run_plan plan;
    bool is_done;

    progress_note note;
    enum { COMPLETED, DECLINED, DIED, STALLED } end;
    char how[64]; /* it died */
    const frame_record *frames;
    uint32_t frame_count;
    buffer trace, log, profile, kept[STREAMS];
} machine_run;

/* Nothing that the setup points to may change afterwards. */
void lanes_open(const machine_setup *s);
void lanes_close(void);

/* Makes the runs that are not done yet, starting them in order. Dies if one cannot be made. */
void runs_make(machine_run *const *runs, size_t count);
/* Frees what it holds, and leaves it to be made again. */
void run_clear(machine_run *r);

#endif
