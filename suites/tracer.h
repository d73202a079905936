/* What a processor's suite gives `assay trace`: the pins of its bus, and a way to follow a
 * recording of them with the model. */
#ifndef SUITES_TRACER_H
#define SUITES_TRACER_H

#include <signal.h>

#include "suites/suite.h"
#include "vectors/recording.h"

/* A place where the recording and the model part. */
typedef struct {
    uint64_t sample;
    bool disputed;
    unsigned group;
    int rule;                /* or -1 */
    const char *instruction; /* disassembled */
    const char *symptom;
    const char *listing; /* lines that lead up to it */
    const char *note;    /* or NULL */
    uint32_t wrong;      /* the bits of that sample which are in question */

    /* The samples around it, from number `first`; and the model's, from `model_first`. */
    const uint32_t *recorded, *modelled;
    uint64_t first, model_first;
    unsigned count, model_count;
    uint32_t model_knows; /* the bits of its samples that are no guess */
} parting;

/* What a tracer is asked for, and where its findings go. */
typedef struct trace trace;
struct trace {
    recording *recording;
    unsigned profile;
    const volatile sig_atomic_t *interrupted;
    bool hopeless; /* `part` may set this, to end the trace */

    uint64_t *passed; /* instructions, for each group */
    uint64_t skipped; /* those that could not be checked */
    void (*part)(trace *t, const parting *p);
    /* NULL, or takes each stretch whose state is known, as a case. */
    void (*stretch)(trace *t, const test_case *c);
};

static inline bool trace_goes_on(const trace *t) { return !*t->interrupted && !t->hopeless; }

struct tracer {
    recording_bus bus;
    /* Fails if the recording is damaged, or lacks a signal that is needed. */
    bool (*follow)(trace *t, problem *why);
};

#endif
