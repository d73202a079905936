/* One case on its way to a subject, and what comes back. */
#ifndef RUNNER_SUBJECTS_QUESTION_H
#define RUNNER_SUBJECTS_QUESTION_H

#include "runner/subjects/subject.h"

typedef enum {
    ANSWERED,
    UNSUPPORTED = ASSAY_UNSUPPORTED,
    ABORTED = ASSAY_ABORTED,
    CRASHED,
    HUNG,
    ABANDONED,
} outcome;

typedef struct {
    side out;
    outcome outcome;
    const char *note; /* why there is no answer */
    const char *log;  /* NULL unless the case was asked alone */
} answer;

typedef struct {
    const side *in;
    answer *answer;
    unsigned group;
} question;

/* What a batch of questions has in common. */
typedef struct {
    const offer *offer;
    unsigned profile;
    arena *memory; /* for the answers */
} asking;

#endif
