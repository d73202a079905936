/* flipper.tev: random cases of TREF, indirect texturing, depth textures and fog. Their stages only
 * add whole values, so that no rounding hides what the effect did. */
#include "suites/flipper/tev_words.h"

enum { EDGE = 8, TILE_TEXTURE = 32 };

typedef struct {
    draw *d;
    side *in;
    bool firm; /* it keeps clear of every guess */
} recipe;

#define ADD(r, ...) ADD_WRITES(&(r)->in->list[IN_WRITES], (r)->d->memory, __VA_ARGS__)

static uint32_t below(const recipe *r, uint32_t limit) { return draw_below(r->d, limit); }

/* Stage n adds its texel, or its raster colour, to what came before. */
static void add_stage(const recipe *r, uint32_t n, bool of_texel)
{
    ADD(r,
        COLOUR_STAGE(n, of_texel ? CC_TEXEL : CC_RASTER, CC_ZERO, CC_ZERO, n ? CC_PREV : CC_ZERO,
                     UNCLAMPED),
        ALPHA_STAGE(n, of_texel ? CA_TEXEL : CA_RASTER, CA_ZERO, CA_ZERO, n ? CA_PREV : CA_ZERO,
                    UNCLAMPED));
}

static void draw_sources(const recipe *r)
{
    const uint32_t stages = 1 + below(r, 4), varied = below(r, 4),
                   fewer = r->firm ? 0 : below(r, 8);
    uint32_t sources[4];
    ADD(r, COUNTS(stages, 0) - fewer);
    for (uint32_t n = 0; n < 4; n++) {
        /* Three cases in four vary only one of the three. */
        static const uint32_t fields[] = {07, 070, 0200, 0277};
        sources[n] = (below(r, 1024) & fields[varied]) | TEXTURE_ON;
        if (!r->firm && draw_one_in(r->d, 4)) sources[n] = below(r, 1024) & ~0x100U;
        if (n < stages) add_stage(r, n, varied < 2 || (varied == 3 && draw_one_in(r->d, 2)));
    }
    ADD(r, SOURCES(0, sources[0], sources[1]), SOURCES(2, sources[2], sources[3]));
}

/* Returns a command that moves by some indirect stage and matrix. */
static uint32_t draw_offset(const recipe *r, uint32_t stages)
{
    const uint32_t count = 1 + below(r, INDIRECT_STAGES), m = below(r, INDIRECT_MATRICES);
    const uint32_t scale = (draw_one_in(r->d, 3) ? INDIRECT_UNIT_SCALE : 12 + below(r, 8)) +
                           (draw_one_in(r->d, 6) ? 32 : 0);
    uint32_t entries[6];
    for (unsigned i = 0; i < 6; i++) entries[i] = below(r, 2048);
    ADD(r, COUNTS(stages, count),
        OFFSET_MATRIX(m, entries[0], entries[1], entries[2], entries[3], entries[4], entries[5],
                      scale));
    const uint32_t order = below(r, 1 << 24), stage = below(r, r->firm ? count : INDIRECT_STAGES);
    ADD(r, BP_WORD(BP_INDIRECT_ORDER, order));
    const uint32_t bias = draw_one_in(r->d, 2) ? below(r, 8) : 0,
                   format = r->firm ? 0 : below(r, 4);
    return stage | format << 2 | bias << 4 | BY_MATRIX(m);
}

static void draw_warp(const recipe *r)
{
    const uint32_t command = draw_offset(r, 1),
                   kind = draw_one_in(r->d, 4) ? KIND_BY_S + below(r, 2) : KIND_MATRIX;
    ADD(r, COMMAND(0, command | OF_KIND(kind)));
    add_stage(r, 0, true);
}

/* A wrap shows only on a texture that is larger, and at a coordinate that reaches it. */
static void draw_tiles(const recipe *r)
{
    const uint32_t which = below(r, 3), last = which == 2, command = draw_offset(r, 1 + last);
    const uint32_t wrap_s = INDIRECT_WRAP_16 - below(r, 2),
                   wrap_t = below(r, INDIRECT_WRAP_ZERO + 1);
    const uint32_t shifts = (below(r, 1 << 16) & 0x3333) | 0x0101,
                   source = SOURCE(0, 5 + below(r, 3), 0);
    if (which == 0)
        ADD(r, BP_WORD(BP_INDIRECT_SHIFTS, shifts), BP_WORD(BP_INDIRECT_SHIFTS + 1, shifts),
            COMMAND(0, command));
    if (which == 1) ADD(r, COMMAND(0, command | WRAPPED(wrap_s, wrap_t)), SOURCES(0, source, 0));
    if (which == 1) draw_image(r->d, &r->in->list[IN_TEXEL], TILE_TEXTURE, TILE_TEXTURE);
    if (which == 2) ADD(r, COMMAND(0, command), COMMAND(1, PLUS_PREVIOUS));
    /* A stage with its texture off still lends its coordinate, as libogc's bump maps have it do. */
    const bool only_lends = last && draw_one_in(r->d, 2);
    if (only_lends) ADD(r, SOURCES(0, SOURCE(0, 0, 0) & ~(uint32_t)TEXTURE_ON, SOURCE(0, 0, 0)));
    for (uint32_t n = 0; n <= last; n++) add_stage(r, n, n || !only_lends);
}

static void draw_bump(const recipe *r)
{
    const uint32_t command = draw_offset(r, 1), which = below(r, 3),
                   raster = RASTER_BUMP + below(r, 2);
    const bool as_alpha = !r->firm || draw_one_in(r->d, 4);
    ADD(r,
        COMMAND(0, as_alpha ? (command & 15) | BUMP_FROM(which)
                            : command | WRAPPED(INDIRECT_WRAP_ZERO, INDIRECT_WRAP_ZERO)),
        SOURCES(0, SOURCE(0, 0, as_alpha ? raster : 0), 0));
    add_stage(r, 0, !as_alpha);
}

/* Evenly spread in the distance that fog sees. */
static void draw_depths(const recipe *r, bool even)
{
    uint32_t *depths = image_new(&r->in->list[IN_DEPTH], r->d->memory, EDGE, EDGE);
    for (unsigned i = 0; i < EDGE * EDGE; i++) {
        depths[i] = depth_as_pixel(even ? below(r, 1 << 24)
                                        : (1U << 24) - (1U << 30) / (65 + below(r, 4032)));
    }
}

static void draw_fog(const recipe *r, uint32_t law)
{
    fog_order fog = {law, below(r, 1 << 24)};
    fog.start = (int32_t)below(r, 24);
    fog.end = fog.start + 8 + (int32_t)below(r, 48);
    fog.orthographic = draw_one_in(r->d, 2);
    add_fog(&r->in->list[IN_WRITES], fog, r->d->memory);
    draw_depths(r, fog.orthographic);
    if (r->firm || draw_one_in(r->d, 2)) return;
    const uint32_t growth = below(r, 32), centre = 342 - below(r, 342);
    ADD(r, BP_WORD(BP_FOG_RANGE, 0x400 | centre));
    for (uint32_t i = 1; i < FOG_FACTORS; i += 2)
        ADD(r, FOG_FACTOR_PAIR(i / 2, 256 + growth * i, 256 + growth * (i + 1)));
}

static void draw_depth_texture(const recipe *r)
{
    const uint32_t op = DEPTH_TEXTURE_ADD + below(r, 2),
                   type = draw_one_in(r->d, 2) ? DEPTH_TEXEL_24 : below(r, 2);
    const uint32_t bias = draw_one_in(r->d, 2) ? below(r, 1 << 20) : 0;
    ADD(r, DEPTH_TEXEL(op, type, bias));
    add_stage(r, 0, draw_one_in(r->d, 2));
    if (r->firm) {
        draw_depths(r, true);
    } else {
        draw_fog(r, FOG_LINEAR);
    }
}

void tev_generate_effect(draw *d, tev_feature feature, side *in)
{
    const recipe r = {d, in, d->index / TEV_FEATURES % 8 != 7};
    draw_image(d, &in->list[IN_TEXEL], EDGE, EDGE);
    draw_image(d, &in->list[IN_RASTER], EDGE, EDGE);
    if (feature <= ABOUT_BUMPS) draw_image(d, &in->list[IN_TEXEL1], EDGE, EDGE);
    if (feature == ABOUT_SOURCES) draw_image(d, &in->list[IN_RASTER1], EDGE, EDGE);
    if (feature >= ABOUT_LINEAR_FOG) add_stage(&r, 0, true);
    switch (feature) {
    case ABOUT_SOURCES: draw_sources(&r); break;
    case ABOUT_WARPS: draw_warp(&r); break;
    case ABOUT_TILES: draw_tiles(&r); break;
    case ABOUT_BUMPS: draw_bump(&r); break;
    case ABOUT_DEPTH_TEXTURE: draw_depth_texture(&r); break;
    case ABOUT_LINEAR_FOG: draw_fog(&r, r.firm ? FOG_LINEAR : 1 + below(&r, 3)); break;
    default: draw_fog(&r, FOG_EXP + below(&r, 4));
    }
}
