/* The BP registers, which hold the state of everything after the transform unit. */
#ifndef MODELS_FLIPPER_BP_H
#define MODELS_FLIPPER_BP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    BP_MODE = 0x00,
    BP_INDIRECT_MATRICES = 0x06, /* three words for each of 3 */
    BP_INDIRECT_COMMANDS = 0x10, /* one for each TEV stage */
    BP_INDIRECT_SHIFTS = 0x25,
    BP_INDIRECT_ORDER = 0x27,
    BP_TREF = 0x28, /* a word for each two stages */
    BP_DEPTH_MODE = 0x40,
    BP_BLEND_MODE,
    BP_CONSTANT_ALPHA,
    BP_PIXEL_FORMAT,
    BP_COPY_CORNER = 0x49,
    BP_COPY_SIZE,
    BP_COPY_ADDRESS,
    BP_COPY_STRIDE = 0x4D,
    BP_COPY_STEP,
    BP_CLEAR, /* alpha and red, green and blue, depth */
    BP_COPY = 0x52,
    BP_COPY_FILTER, /* two words */
    BP_PALETTE_SOURCE = 0x64,
    BP_PALETTE_LOAD,
    BP_MAP_MODE = 0x80, /* these five are map 0's; see sampler_register */
    BP_MAP_LIMITS = 0x84,
    BP_MAP_SIZE = 0x88,
    BP_MAP_ADDRESS = 0x94,
    BP_MAP_PALETTE = 0x98,
    BP_STAGES = 0xC0,    /* a colour word and an alpha word for each of 16 */
    BP_COLOURS = 0xE0,   /* a red and alpha word and a blue and green word for each of 4 */
    BP_FOG_RANGE = 0xE8, /* the centre, then five words of factors */
    BP_FOG = 0xEE,       /* A, B's magnitude, B's shift, C with the law, the colour */
    BP_ALPHA_TEST = 0xF3,
    BP_DEPTH_TEXTURE,    /* the bias, then the type and op */
    BP_SELECTORS = 0xF6, /* KSEL: 8 words, each with half a swap table and two stages' konst */
    BP_MASK = 0xFE,
};

enum { BP_VALUE = 0xFFFFFF, BP_KONST = 1 << 23 };

/* All zero is a valid state. */
typedef struct {
    uint32_t word[256];
    uint32_t kept; /* the bits that the next write leaves alone */
    /* Bit 23 of a write to 0xE0-0xE7 sends it to the colour registers [0] or to konst [1]. */
    uint32_t colours[2][8];
    /* Bit i: the last write to 0xE0 + i went to the other of the two. */
    uint8_t shadowed[2];
} flipper_bp;

static inline uint32_t bp_bits(uint32_t word, unsigned low, unsigned count)
{
    return word >> low & ((1U << count) - 1);
}

static inline int32_t bp_signed(uint32_t word, unsigned low, unsigned count)
{
    const int32_t sign = 1 << (count - 1);
    return ((int32_t)bp_bits(word, low, count) ^ sign) - sign;
}

static inline bool bp_is_colour(uint32_t address) { return (address & ~7U) == BP_COLOURS; }

/* `write` is register << 24 | value. */
static inline void bp_write(flipper_bp *bp, uint32_t write)
{
    const uint32_t address = write >> 24;
    const uint32_t value = (bp->word[address] & bp->kept) | (write & ~bp->kept & BP_VALUE);
    bp->word[address] = value;
    bp->kept = address == BP_MASK ? ~write & BP_VALUE : 0;
    if (!bp_is_colour(address)) return;
    const bool konst = value & BP_KONST;
    const uint8_t bit = (uint8_t)(1U << (address & 7));
    bp->colours[konst][address & 7] = value;
    bp->shadowed[konst] &= (uint8_t)~bit;
    bp->shadowed[!konst] |= bit;
}

#endif
