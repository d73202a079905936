/* Copies from the EFB to main memory, as a texture or for the display, and the clear.
 *
 * Evidence: console tests for the filter, gamma and YUV in RGBA8 texture copies. The other formats,
 * halving, the display's packing and the clear are documented at most. */
#ifndef MODELS_FLIPPER_COPY_H
#define MODELS_FLIPPER_COPY_H

#include "models/flipper/pe.h"

typedef enum {
    COPY_NARROW_ROUNDING,
    COPY_HALVE_ROUNDING,
    COPY_DISPLAY_ROUNDING,
    COPY_PAIR_ORDER,
    COPY_CLEAR_MASKS,
    COPY_UNMEASURED,
    COPY_FILTER_WRAPS,
    COPY_CLAMP,
    COPY_FILTER,
    COPY_GAMMA,
    COPY_YUV,
    COPY_YUV_NEEDS_BOTH,
    COPY_HALVE,
    COPY_DEPTH,
    COPY_DISPLAY,
    COPY_CLEAR,
    COPY_CLEAR_AFTER,
    COPY_FORMAT,
    COPY_STRIDE,
    COPY_RECTANGLE,
    COPY_RGBA8,
    COPY_RULES
} copy_rule;

/* clang-format off */
enum {
    COPY_AS_R4, COPY_AS_R8, COPY_AS_RA4, COPY_AS_RA8, COPY_AS_RGB565, COPY_AS_RGB5A3, COPY_AS_RGBA8,
    COPY_AS_A8, COPY_AS_RED8, COPY_AS_G8, COPY_AS_B8, COPY_AS_RG8, COPY_AS_GB8, COPY_AS_RESERVED
};
/* clang-format on */

enum { COPY_MOST_LINES = 1024 };

typedef struct {
    pe_state pe; /* for the EFB's format and the write masks */
    uint32_t x, y, width, height;
    uint32_t address, stride; /* in bytes; from one row of tiles, or one line, to the next */
    uint32_t clamps_top, clamps_bottom, weights[3]; /* above, here and below, in 64ths */
    uint32_t gamma, intensity, converts, halves, format;
    uint32_t to_display, scales, step, field;
    uint32_t clears, clear_colour, clear_depth; /* the colour is 0xRRGGBBAA */
} copy_state;

copy_state copy_decode(const flipper_bp *bp);
rule_set copy_state_rules(const copy_state *copy);

/* What a write to BP_COPY does: the copy, and then the clear if it asks for one. Pixels beyond the
 * caller's EFB read as the nearest one in it. */
void copy_run(const copy_state *copy, const flipper_efb *efb, texture_memory memory);

/* Its steps. */
void copy_out(const copy_state *copy, const flipper_efb *efb, texture_memory memory);
void copy_clear(const copy_state *copy, const flipper_efb *efb);

uint32_t copy_filter(const uint32_t weights[3], uint32_t above, uint32_t here, uint32_t below);
uint32_t copy_gamma(uint32_t code, uint32_t value);
/* From 0xRRGGBBAA to 0xYYUUVVAA. */
uint32_t copy_yuv(uint32_t pixel);
/* The pixel at x, y of the result, before it is packed. */
uint32_t copy_pixel(const copy_state *copy, const flipper_efb *efb, uint32_t x, uint32_t y);

/* A texel's bits in one of the copy formats. The narrow ones keep the top bits. */
uint32_t copy_pack(uint32_t format, uint32_t pixel);

/* The size of the result, and the texture format that reads a texture copy back. */
texture_image copy_result(const copy_state *copy);
/* The bytes in one of its rows of tiles, or lines, and how many of those it has. */
uint32_t copy_row_bytes(const copy_state *copy);
uint32_t copy_row_count(const copy_state *copy);

#endif
