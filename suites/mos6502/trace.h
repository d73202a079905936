/* What the files that follow a recording of a 6502 share. */
#ifndef SUITES_MOS6502_TRACE_H
#define SUITES_MOS6502_TRACE_H

#include "suites/mos6502/mos6502.h"
#include "suites/mos6502/trace_step.h"
#include "suites/tracer.h"

/* Each tells the trace of a place. `edge` is the sample in which `pin` moved too early. */
void report_difference(trace *t, attempt *a);
void report_early_edge(trace *t, const attempt *a, const uint32_t *edge, uint32_t pin);

/* Steps that have been followed, on their way to becoming a case. */
typedef struct {
    mos6502 first, last;
    uint64_t sample;
    buffer cycles; /* the model's samples, with the recording's pins */
    bool timed, doubted;
    arena memory;
} stretch;

/* Adds a step that fits, and passes on the case if that completes one. */
void stretch_add(stretch *s, trace *t, const attempt *a);
static inline void stretch_drop(stretch *s) { s->cycles.length = 0; }

#endif
