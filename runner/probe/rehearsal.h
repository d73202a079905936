/* Neither processor can be made to stop after so many instructions, so the probe plants a jump
 * wherever a case may end. The model says where that is, and proves that the jump disturbs nothing.
 * No answer comes from it. */
#ifndef RUNNER_PROBE_REHEARSAL_H
#define RUNNER_PROBE_REHEARSAL_H

#include "runner/unit.h"

typedef struct {
    const unit *unit;
    side in; /* its memory is sorted, and gains what is planted */
    side want;
    trial trial;
    arena memory;
} rehearsal;

/* Starts on a case, and returns its input, in which the caller sets the registers. */
side *rehearsal_begin(rehearsal *r, const char *unit_name, const assay_bus *bus);
/* Runs the model. Returns false if it does not say where the case ends. */
bool rehearsal_run(rehearsal *r);
/* Adds `count` cells from `address` on, unless that changes the answer or the case writes there. */
bool rehearsal_plant(rehearsal *r, uint32_t address, const uint32_t *values, uint32_t count);

#endif
