/* What the files of the flipper.copy suite share. */
#ifndef SUITES_FLIPPER_COPY_H
#define SUITES_FLIPPER_COPY_H

#include <assay/flipper_copy.h>

#include "models/flipper/copy.h"
#include "suites/flipper/pixels.h"

enum { COPY_IN_PIXEL_FORMAT, COPY_IN_FORMAT, COPY_IN_WIDTH, COPY_IN_HEIGHT };
enum { COPY_IN_WRITES, COPY_IN_COLOUR, COPY_IN_DEPTH };

/* The groups: what a case is about, from the plainest. */
typedef enum {
    COPYING_RECTANGLES,
    COPYING_FORMATS,
    COPYING_FILTER,
    COPYING_GAMMA,
    COPYING_YUV,
    COPYING_HALVED,
    COPYING_DEPTH,
    COPYING_DISPLAY,
    COPYING_CLEAR,
    COPYING_FEATURES
} copying_feature;

enum { COPY_BUGS = 15, MOST_COPIES = 8 };
extern const rule copy_rules[COPY_RULES];
extern const planted_bug copy_bugs[COPY_BUGS];
extern const carrier copy_carrier;
extern const directed copy_directed[], copy_pictures[];

/* A case's copies in order, and how the last is read back. */
typedef struct {
    copy_state copies[MOST_COPIES];
    unsigned count;
    texture_image view;
    size_t bytes; /* of main memory */
    rule_set rules;
    const char *outside; /* NULL, or why the unit does not cover the case; it then has no copies */
} copy_plan;

void copy_plan_of(copy_plan *plan, const side *in);
/* Fills in the inputs that assay works out. */
void copy_settle(side *in);

/* Makes copy `n`, with its clear. */
typedef void copier(const copy_plan *plan, unsigned n, const flipper_efb *efb,
                    texture_memory memory);
/* `make` may be NULL. */
list copy_paint(const copy_plan *plan, const side *in, copier *make, arena *memory);

/* Appends the writes of one copy: `how` is register 0x52, and `gap` widens the stride by so many
 * times 32 bytes, or 64 for RGBA8. A width or height of 0 is the EFB's. */
typedef struct {
    uint32_t how, x, y, width, height, gap;
} copy_order;
void copy_add(side *in, copy_order order, arena *memory);

/* Bits of register 0x52. */
enum {
    HOW_CLAMPED = 3,
    HOW_GAMMA = 1 << 7,
    HOW_HALVED = 1 << 9,
    HOW_SCALED = 1 << 10,
    HOW_CLEAR = 1 << 11,
    HOW_DISPLAY = 1 << 14,
    HOW_YUV = 3 << 15,
};
#define HOW_FORMAT(format) (((format)&7) << 4 | ((format)&8))

void copy_generate(draw *d, side *in);

#endif
