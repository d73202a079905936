/* flipper.tev: a pixel as ranges of what it could be. tev_doubt.c follows the stages, and
 * tev_doubt_effects.c what goes into them and comes after. */
#ifndef SUITES_FLIPPER_TEV_DOUBT_H
#define SUITES_FLIPPER_TEV_DOUBT_H

#include "suites/flipper/tev.h"

typedef struct {
    int32_t least, most;
    rule_set why; /* the rules in doubt that made it more than one value */
} bounds;

enum { MOST_DEPTHS = 4 };

typedef struct {
    const shade_state *shade;
    const tev_state *tev;
    const side *in;
    rule_set guesses; /* the rules that may be wrong, besides those of rounding */
    bounds sources[TEV_KONST][CHANNELS]; /* the registers, the texel and the raster colour */
    bounds depths[MOST_DEPTHS];          /* one for each reading of the depth texture */
    unsigned depth_count;
    bounds fog_share;
} pixel_bounds;

static inline bounds exactly(int32_t value) { return (bounds){value, value}; }

static inline bounds settled(bounds b) { return b.least == b.most ? exactly(b.least) : b; }

/* The texel and the raster colour of stage n, which `work` has just looked up. */
void bound_lookups(pixel_bounds *p, unsigned n, const shade_work *work);
/* From the texel that was bounded last. */
void bound_depth_and_fog(pixel_bounds *p, const shade_input *pixel);
bool depth_is_possible(const pixel_bounds *p, uint32_t pixel, rule_set *why);

#endif
