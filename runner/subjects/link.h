/* A live connection to a subject, by which cases are asked. */
#ifndef RUNNER_SUBJECTS_LINK_H
#define RUNNER_SUBJECTS_LINK_H

#include "runner/subjects/columns.h"
#include "runner/subjects/pipe.h"

/* Crashes and hangs so far. A group with too many is abandoned. */
typedef struct {
    uint8_t *of_group;
    uint32_t left; /* before every group is abandoned */
} strikes;

enum { STRIKES_OUT = 8, STRIKES_FOR_A_HANG = 4 };

static inline bool struck_out(const strikes *s, unsigned group)
{
    return s && (s->of_group[group] >= STRIKES_OUT || !s->left);
}

/* Zero but for `subject`, it is ready for use; its process starts when it is first needed. */
typedef struct {
    subject *subject;
    /* If set, a plug-in is loaded into this very process, and this counter is odd while it runs.
     * Whoever sets it must be watched by a process that can recover from a crash or a hang. */
    volatile uint64_t *pulse;
    const assay_abi *abi;
    channel channel;
    columns columns;
    size_t most;     /* cases to send at once, if fewer than all */
    unsigned deaths; /* of its process */
    bool owed;       /* it died in a batch, and no case has been found guilty yet */
} connection;

/* Starts the subject if need be, so that its name and offers are known. */
void link_open(connection *c);
/* Ends the process. The connection can be used again, and then starts a fresh one. */
void link_close(connection *c);
void link_free(connection *c);

/* Answers every question, surviving crashes and hangs. `record` may be NULL. A question that is
 * asked alone gets its log. */
void link_ask(connection *c, const asking *a, const question *questions, size_t count,
              strikes *record);

/* Runs a batch of a record unit that is already in columns. Returns false if this kind of subject
 * cannot, or not every case was answered; link_ask then finds out more. */
bool link_ask_columns(connection *c, const asking *a, columns *batch);

#endif
