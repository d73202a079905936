/* Seeded random choices that lean toward corners. They are the same on every machine, provided
 * that no expression makes two of them: C leaves the order of such calls open. */
#ifndef SUITES_DRAW_H
#define SUITES_DRAW_H

#include "vectors/case.h"

/* The addresses where a subject has plain RAM: first, last, first, last... None means all. */
typedef struct {
    const uint32_t *bound;
    size_t count; /* of windows */
} windows;

static inline bool windows_hold(const windows *ram, uint32_t address)
{
    for (size_t i = 0; i < ram->count; i++) {
        if (address >= ram->bound[2 * i] && address <= ram->bound[2 * i + 1]) return true;
    }
    return !ram->count;
}

typedef struct {
    uint64_t state;
    uint64_t index; /* of the case: take groups in turn by it, so that few cases reach them all */
    windows ram;    /* a case that leaves them is drawn again, up to 64 times, with this index */
    bool timed;     /* the subject follows timed pins, and can stop after a number of cycles */
    unsigned profile;
    arena *memory;
    const uint64_t *checked; /* NULL, or the bits of each output that the subject supplies */
} draw;

/* SplitMix64's finaliser (Steele, Lea and Flood, 2014). */
static inline uint64_t scramble(uint64_t x)
{
    x = (x ^ (x >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    x = (x ^ (x >> 27)) * UINT64_C(0x94D049BB133111EB);
    return x ^ (x >> 31);
}

static inline uint64_t draw_bits(draw *d)
{
    return scramble(d->state += UINT64_C(0x9E3779B97F4A7C15));
}

/* 0 to limit - 1. */
static inline uint32_t draw_below(draw *d, uint32_t limit)
{
    return (uint32_t)(((draw_bits(d) >> 32) * limit) >> 32);
}

static inline bool draw_one_in(draw *d, uint32_t odds) { return draw_below(d, odds) == 0; }

#define DRAW_FROM(d, array) ((array)[draw_below(d, COUNT_OF(array))])

/* Half the time uniform; otherwise within two of 0, of the sign bit or of some power of two, or
 * the negative of such a number. */
static inline uint64_t draw_corner(draw *d, unsigned bits)
{
    const uint64_t choice = draw_bits(d), uniform = scramble(choice);
    const unsigned any_bit = (unsigned)((choice >> 32) * bits >> 32);
    const uint64_t anchors[4] = {0, UINT64_C(1) << (bits - 1), UINT64_C(1) << any_bit,
                                 0 - (UINT64_C(1) << any_bit)};
    const uint64_t corner = anchors[choice >> 1 & 3] + (choice >> 3 & 3) - 2;
    const uint64_t pick = 0 - (choice & 1);
    return ((corner & pick) | (uniform & ~pick)) & low_bits(bits);
}

/* Returns `address` if it is in a window, and otherwise one that is. */
static inline uint32_t draw_in_ram(draw *d, uint32_t address)
{
    if (windows_hold(&d->ram, address)) return address;
    const uint32_t *window = &d->ram.bound[2 * (size_t)draw_below(d, (uint32_t)d->ram.count)];
    return window[0] + (uint32_t)(address % ((uint64_t)window[1] - window[0] + 1));
}

#endif
