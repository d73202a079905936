/* What the files of the flipper.tev suite share. */
#ifndef SUITES_FLIPPER_TEV_H
#define SUITES_FLIPPER_TEV_H

#include <assay/flipper_tev.h>

#include "models/flipper/tev.h"
#include "suites/flipper/combiner.h"

enum { IN_WRITES, IN_TEXEL, IN_RASTER };
enum { OUT_IMAGE };

/* The groups: what a case is about. */
typedef enum {
    ABOUT_INPUTS,
    ABOUT_ARITHMETIC,
    ABOUT_REGISTERS,
    ABOUT_KONST,
    ABOUT_SWAP,
    ABOUT_COMPARE,
    ABOUT_ALPHA_TEST,
    ABOUT_LONG_CHAINS,
    ABOUT_MASK,
    TEV_FEATURES
} tev_feature;

enum { LONG_CHAIN = 8 }; /* stages */

enum { TEV_DIRECTED = 78, TEV_BUGS = 21 };
extern const rule tev_rules[TEV_RULES];
extern const directed tev_directed[TEV_DIRECTED];
extern const planted_bug tev_bugs[TEV_BUGS];

/* The rules in doubt, other than the combiner's two about rounding. */
rule_set tev_guesses(void);

static inline assay_image image_of(list image)
{
    return (assay_image){image.word + 2, image.word[0], image.word[1]};
}

static inline int32_t channel_of(uint32_t pixel, unsigned channel)
{
    return (int32_t)(pixel >> (24 - 8 * channel) & 255);
}

/* Whether both answers are as large as the raster. */
static inline bool tev_sizes_agree(const difference *d)
{
    const uint32_t *size = d->in->list[IN_RASTER].word;
    return !memcmp(size, d->want->list[OUT_IMAGE].word, 2 * sizeof *size) &&
           !memcmp(size, d->got->list[OUT_IMAGE].word, 2 * sizeof *size);
}

/* tev_writes.c: between a case's writes and a state. */

typedef struct {
    tev_state tev;
    flipper_bp bp;
    bool masked;         /* the write mask kept some bits */
    const char *outside; /* NULL, or why the unit does not cover these writes */
} tev_setup;

void tev_load(tev_setup *setup, list writes);
/* The state before a case's own writes. */
tev_state tev_start(void);
/* The writes that lead from there to this state. */
list tev_encode(const tev_state *tev, arena *memory);

/* tev_paint.c: the model over a case's images. */

/* Sees or changes the registers after stage `n`. */
typedef void stage_hook(const tev_state *tev, unsigned n, tev_span *span);

/* `after_stage` and `rules` may be NULL. */
list tev_paint(const tev_state *tev, const side *in, stage_hook *after_stage, rule_set *rules,
               arena *memory);

/* The inputs of the pixel at this index of the raster. */
typedef struct {
    uint32_t texel, raster;
} tev_pixel;
tev_pixel tev_pixel_at(const side *in, size_t index);

/* tev_doubt.c. Returns the rules in doubt that together explain every wrong pixel, or none. */
rule_set tev_excuses(const difference *d);

void tev_describe(const side *in, buffer *text);
void tev_explain(const difference *d, buffer *text);
void tev_generate(draw *d, side *in);

#endif
