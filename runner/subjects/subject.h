/* What is under test, and what it says that it can do. */
#ifndef RUNNER_SUBJECTS_SUBJECT_H
#define RUNNER_SUBJECTS_SUBJECT_H

#include "runner/unit.h"

/* One unit of a subject. */
typedef struct offer {
    const unit *unit;
    int level; /* ASSAY_STATE, ASSAY_COUNT or ASSAY_BUS */
    bool pins;
    windows ram;
    uint64_t without[MAX_SLOTS];
    unsigned profile;
    answerer *answer;            /* for the model and planted bugs */
    const struct offer *carrier; /* if the subject has the unit only through a larger one */
} offer;

typedef enum { SUBJECT_BUILT_IN, SUBJECT_PLUGIN, SUBJECT_COMMAND, SUBJECT_DRIVEN } subject_kind;

typedef struct {
    const char *spec;
    subject_kind kind;
    const char *name;     /* as it gave it */
    const char *label;    /* the name, made unique within the run */
    const char *greeting; /* NULL for a built-in subject */
    bool binary;          /* speaks the binary form of the pipe */
    bool exclusive;       /* takes one connection at a time */
    offer *offers;
    unsigned offer_count;
    double timeout, start_timeout;
} subject;

/* Understands the SPEC. A `timeout` of 0 gives the defaults. A subject that is not built in has no
 * name or offers until it greets. */
subject *subject_new(const char *spec, double timeout, double start_timeout);
/* Takes the name and offers from a greeting, or dies. */
void subject_greeted(subject *s, const char *greeting);
/* Adds the units that those which it has can carry. `offers` must have room. */
void subject_offer_carried(subject *s);
const offer *subject_offer(const subject *s, const char *unit_name);

#endif
