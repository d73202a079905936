/* The pixel engine: the EFB, and the depth test, blending and masks on the way into it.
 *
 * Evidence: console tests for what the two formats store. What the registers do is documented; the
 * arithmetic, the dither and the order of the modes are what emulators do. */
#ifndef MODELS_FLIPPER_PE_H
#define MODELS_FLIPPER_PE_H

#include "models/flipper/shade.h"

typedef enum {
    PE_BLEND_ROUNDING,
    PE_BLEND_WIDTH,
    PE_DITHER_PATTERN,
    PE_MODE_ORDER,
    PE_WRITE_NEEDS_TEST,
    PE_EARLY_WRITES,
    PE_OTHER_FORMAT,
    PE_CONSTANT_ALPHA,
    PE_COLOUR_MASK,
    PE_ALPHA_MASK,
    PE_SUBTRACT,
    PE_LOGIC,
    PE_FACTOR_COLOUR,
    PE_FACTOR_SOURCE_ALPHA,
    PE_FACTOR_STORED_ALPHA,
    PE_BLEND,
    PE_DITHER,
    PE_DEPTH_MASK,
    PE_DEPTH_TEST,
    PE_DISCARD,
    PE_RGBA6,
    PE_RGB8,
    PE_RULES
} pe_rule;

enum { EFB_WIDTH = 640, EFB_HEIGHT = 528 };

/* The others have no reliable description, and are stored as RGB8 is. */
enum { EFB_RGB8, EFB_RGBA6, EFB_RGB565, EFB_DEPTH };

/* clang-format off */
enum {
    FACTOR_ZERO, FACTOR_ONE, FACTOR_OTHER, FACTOR_NOT_OTHER,
    FACTOR_SOURCE_ALPHA, FACTOR_NOT_SOURCE_ALPHA, FACTOR_STORED_ALPHA, FACTOR_NOT_STORED_ALPHA
};
/* clang-format on */

/* The EFB, or as much of its top left as the caller cares for: width x height words of each, row
 * by row. Both hold 24 bits; see efb_stored and efb_colour. */
typedef struct {
    uint32_t *colour, *depth;
    uint32_t width, height;
} flipper_efb;

/* From 0xRRGGBBAA to the 24 bits that the EFB keeps. */
static inline uint32_t efb_stored(uint32_t format, uint32_t pixel)
{
    const uint32_t six = (pixel >> 8 & 0xFC0000) | (pixel >> 6 & 0x3F000) | (pixel >> 4 & 0xFC0) |
                         (pixel >> 2 & 0x3F);
    return format == EFB_RGBA6 ? six : pixel >> 8;
}

/* And back. */
static inline uint32_t efb_colour(uint32_t format, uint32_t stored)
{
    const uint32_t six = (stored & 0xFC0000) << 8 | (stored & 0x3F000) << 6 |
                         (stored & 0xFC0) << 4 | (stored & 0x3F) << 2;
    return format == EFB_RGBA6 ? six | (six >> 6 & 0x03030303) : stored << 8 | 255;
}

typedef struct {
    uint32_t format;
    uint32_t tests_depth, depth_function, writes_depth, early;
    uint32_t blends, subtracts, source_factor, stored_factor;
    uint32_t has_logic, logic;
    uint32_t dithers, writes_colour, writes_alpha;
    uint32_t has_constant_alpha, constant_alpha;
} pe_state;

pe_state pe_decode(const flipper_bp *bp);

/* The rules that a state may use whatever the pixels are, but for PE_DISCARD and PE_EARLY_WRITES,
 * which need `discards`: whether the alpha test can fail. */
rule_set pe_state_rules(const pe_state *pe, bool discards);

/* The stored bits that the two write masks let change. */
static inline uint32_t pe_written_bits(const pe_state *pe)
{
    return efb_stored(pe->format, 0xFFFFFF00 * pe->writes_colour | 0xFF * pe->writes_alpha);
}

/* A factor for each channel. `other` is the operand that it does not multiply. */
static inline uint32_t pe_factors(uint32_t code, uint32_t other, uint32_t source, uint32_t stored)
{
    const uint32_t alpha = ((code & 2 ? stored : source) & 255) * 0x01010101;
    const uint32_t plain = code & 4 ? alpha : code & 2 ? other : 0;
    return plain ^ (0 - (code & 1));
}

static inline uint32_t pe_weighed(uint32_t pixel, uint32_t factors, unsigned shift)
{
    const uint32_t factor = factors >> shift & 255;
    return (pixel >> shift & 255) * (factor + (factor >> 7));
}

/* All of these take and give 0xRRGGBBAA. */
static inline uint32_t pe_blend(const pe_state *pe, uint32_t source, uint32_t stored)
{
    const uint32_t of_source = pe_factors(pe->source_factor, stored, source, stored);
    const uint32_t of_stored = pe_factors(pe->stored_factor, source, source, stored);
    uint32_t pixel = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        const uint32_t sum =
            (pe_weighed(source, of_source, shift) + pe_weighed(stored, of_stored, shift)) >> 8;
        pixel |= (sum < 255 ? sum : 255) << shift;
    }
    return pixel;
}

static inline uint32_t pe_subtract(uint32_t source, uint32_t stored)
{
    uint32_t pixel = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        const int32_t left = (int32_t)(stored >> shift & 255) - (int32_t)(source >> shift & 255);
        pixel |= (uint32_t)(left < 0 ? 0 : left) << shift;
    }
    return pixel;
}

/* The op's four bits are a truth table. */
static inline uint32_t pe_logic(uint32_t op, uint32_t source, uint32_t stored)
{
    return (source & stored & (0 - (op & 1))) | (source & ~stored & (0 - (op >> 1 & 1))) |
           (~source & stored & (0 - (op >> 2 & 1))) | (~source & ~stored & (0 - (op >> 3 & 1)));
}

/* Adds 0 or 2 along even rows and 3 or 1 along odd ones, having made room for it. */
static inline uint32_t pe_dither(uint32_t pixel, uint32_t x, uint32_t y)
{
    return pixel - (pixel >> 6 & 0x03030300) + 0x01010100 * (((x ^ y) & 1) << 1 | (y & 1));
}

static inline bool pe_dithers(const pe_state *pe) { return pe->dithers && pe->format == EFB_RGBA6; }

/* Mixes `count` new pixels with stored ones, up to the constant alpha. */
static inline void pe_combine(const pe_state *pe, const uint32_t *stored, size_t count,
                              uint32_t *restrict pixels)
{
    uint32_t old[TEV_SPAN];
    for (size_t i = 0; i < count; i++) old[i] = efb_colour(pe->format, stored[i]);
    if (pe->blends && pe->subtracts) {
        for (size_t i = 0; i < count; i++) pixels[i] = pe_subtract(pixels[i], old[i]);
    } else if (pe->blends) {
        for (size_t i = 0; i < count; i++) pixels[i] = pe_blend(pe, pixels[i], old[i]);
    } else if (pe->has_logic) {
        for (size_t i = 0; i < count; i++) pixels[i] = pe_logic(pe->logic, pixels[i], old[i]);
    }
    if (!pe->has_constant_alpha) return;
    for (size_t i = 0; i < count; i++) pixels[i] = (pixels[i] & ~255U) | pe->constant_alpha;
}

/* Takes the pixels that fail out of `alive`. An early test comes before the alpha test. */
static inline void pe_test_depth(const pe_state *pe, const int32_t *depth, size_t count,
                                 uint32_t *restrict stored, uint32_t *restrict alive)
{
    const uint32_t writes = 0 - pe->writes_depth, untested = 0 - pe->early;
    for (size_t i = 0; i < count; i++) {
        const uint32_t passes =
            0 - (uint32_t)tev_test_holds((int32_t)pe->depth_function, depth[i], (int32_t)stored[i]);
        stored[i] ^= (stored[i] ^ (uint32_t)depth[i]) & passes & writes & (alive[i] | untested);
        alive[i] &= passes;
    }
}

/* The span must lie inside the EFB. Shading changes nothing, so the early depth test is here too,
 * with the depth from before any depth texture. */
static inline void pe_write_span(const pe_state *state, const flipper_efb *efb,
                                 const shade_input *in, const shade_output *shaded)
{
    const pe_state pe = *state;
    const size_t first = (size_t)in->y * efb->width + (size_t)in->x, count = in->count;
    const uint32_t written = pe_written_bits(&pe), x = (uint32_t)in->x, y = (uint32_t)in->y;
    uint32_t alive[TEV_SPAN], pixels[TEV_SPAN], *stored = efb->colour + first;
    for (size_t i = 0; i < count; i++)
        alive[i] = 0 - (uint32_t)((const uint8_t *)shaded->passed)[i];
    if (pe.tests_depth) {
        pe_test_depth(&pe, pe.early ? in->depth : shaded->depth, count, efb->depth + first, alive);
    }
    for (size_t i = 0; i < count; i++) pixels[i] = tev_pack(&shaded->colour, i);
    pe_combine(&pe, stored, count, pixels);
    for (uint32_t i = 0; pe_dithers(&pe) && i < count; i++)
        pixels[i] = pe_dither(pixels[i], x + i, y);
    for (size_t i = 0; i < count; i++) {
        stored[i] ^= (stored[i] ^ efb_stored(pe.format, pixels[i])) & written & alive[i];
    }
}

#endif
