/* Reads a recording of a chip's pins, raw or VCD, as one 32-bit sample for each cycle. */
#ifndef VECTORS_RECORDING_H
#define VECTORS_RECORDING_H

#include "vectors/stream.h"

/* Every bus has a clock, which is this bit of its levels. */
enum { RECORDING_CLOCK = 63, RECORDING_LEVELS = 64 };
enum { RECORDING_WINDOW = 1 << 16, RECORDING_PADDING = 32 };

/* A pin or a bus, and its place among the levels. Those in the low 32 bits are in the sample. */
typedef struct {
    const char *name;  /* for --signals */
    const char *label; /* in waveforms */
    unsigned shift, width;
    /* What a VCD file may call it, the likeliest first, separated by spaces. They are in lower case
     * without punctuation, and after a ! if the sense is the opposite. */
    const char *aliases;
    bool is_input; /* the chip never drives it */
} recording_signal;

static inline uint64_t signal_mask(const recording_signal *s)
{
    return low_bits(s->width) << s->shift;
}

typedef struct {
    const recording_signal *signals; /* a NULL name ends them */
    const char *usual;               /* the layout of raw samples, as --signals has it */
    /* Makes a sample. A line that was not recorded is 1, and a bus 0. Raw samples that have only
     * the low 32 levels do without it. */
    uint32_t (*fold)(uint64_t levels, uint64_t undefined, uint64_t recorded);
    uint32_t padding; /* what follows the last sample */
} recording_bus;

typedef struct recording recording;
struct recording {
    stream stream;
    const recording_bus *bus;
    uint64_t recorded; /* the levels that the file has */
    uint64_t flipped;  /* those that it has inverted, and the lines that it lacks */
    buffer wiring;     /* where each signal was found, as --signals would say it */

    uint32_t *samples; /* a window, followed by RECORDING_PADDING more once `ended` */
    size_t count;
    uint64_t origin; /* the number of the window's first sample */
    bool ended;

    /* The format's: adds samples until the window is full or the file ends. */
    bool (*fill)(recording *r, problem *why);
    void *state;
    arena memory;
};

/* `signals` are the values of --signals; a NULL ends them. Close the recording either way. */
bool recording_open(recording *r, const vector_file *file, const recording_bus *bus,
                    const char *const *signals, problem *why);
void recording_close(recording *r);
/* Drops so many samples from the start of the window, and fills it. */
bool recording_advance(recording *r, size_t drop, problem *why);

#endif
