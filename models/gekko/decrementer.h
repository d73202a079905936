/* The decrementer and its request for an exception. No console measurement is known: the rules are
 * the architecture's, from the manuals of the 750GX and the MPC860. */
#ifndef MODELS_GEKKO_DECREMENTER_H
#define MODELS_GEKKO_DECREMENTER_H

#include "models/readout.h"

enum {
    DEC_ONLY_RISING, /* first, since it explains the state that a case starts in */
    DEC_COUNTS,
    DEC_WRAPS,
    DEC_UNDERFLOW_REQUESTS,
    DEC_WRITE_REQUESTS,
    DEC_WAITS,
    DEC_MERGES,
    DEC_TAKING_CANCELS,
    DEC_TAKING_DISABLES,
    DEC_NEGATIVE_WRITE_KEEPS,
    DEC_RULES
};

#define DEC_SIGN UINT32_C(0x80000000)

/* Zero is the start of a case. The count is unknown until it is written. */
typedef struct {
    uint32_t count;
    bool written, wrapped;
    bool merged;              /* the waiting request was raised more than once */
    readout request, enabled; /* each 0 or 1; the latter is MSR[EE] */
} decrementer;

void decrementer_advance(decrementer *d, uint32_t ticks);
readout decrementer_count(const decrementer *d);
void decrementer_write(decrementer *d, uint32_t value);
void decrementer_enable(decrementer *d, bool enabled);
/* Whether the exception is due. */
readout decrementer_due(const decrementer *d);
/* Takes it if it is, and says whether it was. */
readout decrementer_take(decrementer *d);

#endif
