/* flipper.tev: BP writes from their fields, for the gallery and for random cases. */
#ifndef SUITES_FLIPPER_TEV_WORDS_H
#define SUITES_FLIPPER_TEV_WORDS_H

#include "suites/flipper/tev.h"

/* clang-format off */
/* With all eight coordinates and both colour channels. */
#define COUNTS(stages, indirect) BP_WORD(BP_MODE, 0x28 | ((stages) - 1) << 10 | (indirect) << 16)

/* d + lerp(a, b, c), clamped unless `more` has UNCLAMPED. */
#define COLOUR_STAGE(n, a, b, c, d, more) \
    BP_WORD(BP_STAGES + 2 * (n), (0x80000 ^ (more)) | (a) << 12 | (b) << 8 | (c) << 4 | (d))
#define ALPHA_STAGE(n, a, b, c, d, more) \
    BP_WORD(BP_STAGES + 2 * (n) + 1, (0x80000 ^ (more)) | (a) << 13 | (b) << 10 | (c) << 7 | (d) << 4)
enum { UNCLAMPED = 0x80000, DOUBLED = 0x100000 };

#define SOURCE(map, coordinate, raster) ((map) | (coordinate) << 3 | TEXTURE_ON | (raster) << 7)
#define SOURCES(n, even, odd) BP_WORD(BP_TREF + (n) / 2, (even) | (odd) << 12)
enum { TEXTURE_ON = 0x40 };

#define MATRIX_COLUMN(address, s, t, scale) BP_WORD(address, ((s) & 0x7FF) | ((t) & 0x7FF) << 11 | ((scale) & 3) << 22)
#define OFFSET_MATRIX(m, a, c, e, b, d, f, scale)                               \
    MATRIX_COLUMN(BP_INDIRECT_MATRICES + 3 * (m), a, b, scale),                 \
    MATRIX_COLUMN(BP_INDIRECT_MATRICES + 3 * (m) + 1, c, d, (scale) >> 2),      \
    MATRIX_COLUMN(BP_INDIRECT_MATRICES + 3 * (m) + 2, e, f, (scale) >> 4)

#define FOG_FACTOR_PAIR(n, near, far) BP_WORD(BP_FOG_RANGE + 1 + (n), (near) | (far) << 12)

/* An indirect command's fields. Its stage is in the low bits. */
#define COMMAND(n, fields) BP_WORD(BP_INDIRECT_COMMANDS + (n), fields)
#define BY_MATRIX(m) (((m) + 1) << 9)
#define OF_KIND(kind) ((kind) << 11)
#define WRAPPED(s, t) ((s) << 13 | (t) << 16)
#define BUMP_FROM(which) (((which) + 1) << 7)
enum { SIGNED_ST = 0x30, PLUS_PREVIOUS = 1 << 20 };

#define DEPTH_TEXEL(op, type, bias) \
    BP_WORD(BP_DEPTH_TEXTURE, (bias) & BP_VALUE), BP_WORD(BP_DEPTH_TEXTURE + 1, (op) << 2 | (type))
/* clang-format on */

/* Fog from `start` to `end`, on the scale of art_avenue_depth, or of art_avenue_distance if it is
 * orthographic. */
typedef struct {
    uint32_t law, colour; /* 0xRRGGBB */
    int32_t start, end;
    bool orthographic;
} fog_order;

/* The top 20 bits of over / under, cut short. */
static inline uint32_t fog_single(int32_t over, int32_t under)
{
    const uint32_t sign = (over < 0) != (under < 0);
    const uint64_t size =
        ((uint64_t)(over < 0 ? -over : over) << 32) / (uint64_t)(under < 0 ? -under : under);
    if (!size) return 0;
    const int top = 63 - __builtin_clzll(size);
    return sign << 19 | (uint32_t)(127 + top - 32) << 11 | (uint32_t)(size >> (top - 11) & 0x7FF);
}

static inline void add_fog(list *writes, fog_order fog, arena *memory)
{
    const int32_t reach = fog.end - fog.start;
    ADD_WRITES(writes, memory,
               BP_WORD(BP_FOG, fog.orthographic ? fog_single(64, reach) : fog_single(1, 2 * reach)),
               BP_WORD(BP_FOG + 1, 0x800000), BP_WORD(BP_FOG + 2, 1),
               BP_WORD(BP_FOG + 3, fog_single(fog.start, reach) | (uint32_t)fog.orthographic << 20 |
                                       fog.law << 21),
               BP_WORD(BP_FOG + 4, fog.colour));
}

#endif
