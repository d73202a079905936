/* What the readers of recordings share. */
#ifndef VECTORS_RECORDING_FORMATS_H
#define VECTORS_RECORDING_FORMATS_H

#include "vectors/recording.h"

enum { WIRE_ABSENT = -1, WIRE_AMBIGUOUS = -2 };

/* Finds each signal among a file's wires. */
typedef struct {
    /* Returns the number of the wire that has this name and width. */
    long (*find)(const recording *r, const char *name, unsigned width);
    bool by_alias; /* signals that --signals leaves out are sought under their common names */

    struct {
        long wire;
        unsigned bit;
    } of_level[RECORDING_LEVELS]; /* for those in recording.recorded */
    const char *bytes;            /* the value of bytes=, or NULL */
} wiring;

/* Fills in `w`, and the recording's `recorded`, `flipped` and `wiring`. */
bool wiring_connect(wiring *w, recording *r, const char *const *signals, problem *why);

bool raw_open(recording *r, const char *const *signals, problem *why);
bool vcd_recognise(const stream *s);
bool vcd_open(recording *r, const char *const *signals, problem *why);

/* A cycle ends when the clock falls, and its sample is what the pins held just before. */
static inline void recording_moment(recording *r, uint64_t before, uint64_t undefined_before,
                                    uint64_t now, uint64_t undefined_now)
{
    if ((before & ~now & ~undefined_before & ~undefined_now) >> RECORDING_CLOCK)
        r->samples[r->count++] = r->bus->fold(before, undefined_before, r->recorded);
}

#endif
