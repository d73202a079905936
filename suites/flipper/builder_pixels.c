/* The builder's BP state, from set-up to the pixel engine. */
#include "suites/flipper/builder.h"

void gx_scissor(gx *g, int x, int y, int width, int height)
{
    const uint32_t left = (uint32_t)(SCREEN_ORIGIN + x), top = (uint32_t)(SCREEN_ORIGIN + y);
    gx_load_bp(g, BP_SCISSOR, left << 12 | top);
    gx_load_bp(g, BP_SCISSOR + 1,
               (left + (uint32_t)width - 1) << 12 | (top + (uint32_t)height - 1));
}

void gx_cull(gx *g, unsigned mode) { gx_bp_field(g, BP_MODE, 14, 2, mode); }

void gx_sizes(gx *g, unsigned line_sixths, unsigned point_sixths)
{
    gx_bp_field(g, BP_SIZES, 0, 16, point_sixths << 8 | line_sixths);
}

static uint32_t lane_word(gx_lane lane, unsigned width)
{
    uint32_t word = (uint32_t)(lane.bias << 16 | lane.sub << 18 | !lane.unclamped << 19 |
                               lane.scale << 20 | lane.destination << 22);
    for (unsigned i = 0; i < TEV_INPUTS; i++)
        word |= (uint32_t)lane.input[i] << (16 - (i + 1) * width);
    return word;
}

static uint32_t command_word(indirect_command c)
{
    return (uint32_t)(c.stage | c.format << 2 | c.bias << 4 | c.bump << 7 | c.matrix << 9 |
                      c.kind << 11 | c.wrap[0] << 13 | c.wrap[1] << 16 | c.unmodified_lod << 19 |
                      c.add_previous << 20);
}

static void need_coordinate(gx *g, unsigned k)
{
    if (k >= xf_word(&g->xf, XF_TEXGEN_COUNT))
        gx_texgen(g, k, FROM_ROW(ROW_COORDINATE), GX_IDENTITY);
}

void gx_stage(gx *g, gx_step step)
{
    const unsigned n = g->stage_count++ % TEV_STAGES, shift = 12 * (n % 2);
    const uint32_t order =
        (uint32_t)(step.map | step.coordinate << 3 | step.textured << 6 | step.raster << 7);
    if (step.textured) need_coordinate(g, step.coordinate);
    gx_load_bp(g, BP_STAGES + 2 * n, lane_word(step.colour, 4));
    gx_load_bp(g, BP_STAGES + 2 * n + 1,
               lane_word(step.alpha, 3) | (uint32_t)(step.texel_swap << 2 | step.raster_swap));
    gx_load_bp(g, BP_TREF + n / 2,
               (g->bp.word[BP_TREF + n / 2] & ~(0xFFFU << shift)) | order << shift);
    gx_load_bp(g, BP_INDIRECT_COMMANDS + n, command_word(step.indirect));
    gx_bp_field(g, BP_SELECTORS + n / 2, n % 2 ? 14 : 4, 10,
                (uint32_t)(step.colour.konst | step.alpha.konst << 5));
    gx_bp_field(g, BP_MODE, 10, 4, n);
}

void gx_tev(gx *g, gx_preset preset)
{
    static const gx_step steps[] = {
        [GX_PASS] = {{COLOUR_OF(CC_RASTER)}, {ALPHA_OF(CA_RASTER)}},
        [GX_REPLACE] = {{COLOUR_OF(CC_TEXEL)}, {ALPHA_OF(CA_TEXEL)}, true},
        [GX_MODULATE] = {{{CC_ZERO, CC_TEXEL, CC_RASTER, CC_ZERO}},
                         {{CA_ZERO, CA_TEXEL, CA_RASTER, CA_ZERO}},
                         true},
        [GX_DECAL] = {{{CC_RASTER, CC_TEXEL, CC_TEXEL_A, CC_ZERO}}, {ALPHA_OF(CA_RASTER)}, true}};
    g->stage_count = 0;
    gx_bp_field(g, BP_MODE, 16, 3, 0);
    if (preset != GX_NO_STAGES) gx_stage(g, steps[preset]);
}

void gx_add_highlights(gx *g)
{
    gx_stage(g,
             (gx_step){{{CC_RASTER, CC_ZERO, CC_ZERO, CC_PREV}}, {ALPHA_OF(CA_PREV)}, .raster = 1});
}

/* GX writes a register's second word three times, to give the TEV time to take it. */
static void set_colour(gx *g, unsigned number, uint32_t colour, uint32_t kind)
{
    gx_load_bp(g, BP_COLOURS + 2 * number, kind | (colour & 255) << 12 | colour >> 24);
    for (unsigned i = 0; i < (kind ? 1U : 3U); i++)
        gx_load_bp(g, BP_COLOURS + 2 * number + 1,
                   kind | bp_bits(colour, 16, 8) << 12 | bp_bits(colour, 8, 8));
}

void gx_register(gx *g, unsigned number, uint32_t colour) { set_colour(g, number, colour, 0); }

void gx_konst(gx *g, unsigned number, uint32_t colour) { set_colour(g, number, colour, BP_KONST); }

void gx_swap(gx *g, unsigned table, const char *order)
{
    static const char letters[] = "rgba";
    for (unsigned i = 0; i < CHANNELS; i++) {
        gx_bp_field(g, BP_SELECTORS + 2 * table + i / 2, 2 * (i % 2), 2,
                    (uint32_t)(strchr(letters, order[i]) - letters));
    }
}

void gx_alpha_test(gx *g, tev_alpha_test test)
{
    gx_load_bp(g, BP_ALPHA_TEST,
               (uint32_t)(test.reference[0] | test.reference[1] << 8 | test.function[0] << 16 |
                          test.function[1] << 19 | test.join << 22));
}

void gx_indirect_stage(gx *g, unsigned k, indirect_stage stage)
{
    enum { BP_INDIRECT_MAPS = 0x0F };
    need_coordinate(g, stage.coordinate);
    gx_bp_field(g, BP_INDIRECT_ORDER, 6 * k, 6, (uint32_t)(stage.map | stage.coordinate << 3));
    gx_bp_field(g, BP_INDIRECT_SHIFTS + k / 2, 8 * (k % 2), 8,
                (uint32_t)(stage.shift[0] | stage.shift[1] << 4));
    gx_bp_field(g, BP_INDIRECT_MAPS, stage.map, 1, 1);
    gx_bp_field(g, BP_MODE, 16, 3, MAX(k + 1, bp_bits(g->bp.word[BP_MODE], 16, 3)));
}

void gx_indirect_matrix(gx *g, unsigned m, const float entries[6])
{
    float largest = 0;
    int exponent;
    for (unsigned i = 0; i < 6; i++) largest = fmaxf(largest, fabsf(entries[i]));
    frexpf(largest, &exponent);
    exponent = MAX(-INDIRECT_UNIT_SCALE, MIN(exponent, 31 - INDIRECT_UNIT_SCALE));
    for (unsigned i = 0; i < 3; i++) {
        uint32_t word = ((uint32_t)(INDIRECT_UNIT_SCALE + exponent) >> 2 * i & 3) << 22;
        for (unsigned row = 0; row < 2; row++)
            word |= ((uint32_t)(int32_t)ldexpf(entries[3 * row + i], 10 - exponent) & 0x7FF)
                    << 11 * row;
        gx_load_bp(g, BP_INDIRECT_MATRICES + 3 * m + i, word);
    }
}

/* In perspective the distance is far x near / (far - near) over (far / (far - near) - depth). */
void gx_fog(gx *g, unsigned law, float start, float end, uint32_t colour)
{
    const bool flat = xf_word(&g->xf, XF_IS_ORTHOGRAPHIC);
    const double p4 = xf_single(&g->xf, XF_PROJECTION + 4),
                 p5 = xf_single(&g->xf, XF_PROJECTION + 5);
    double a = (flat ? 1 / fabs(p4) : -p5) / (end - start), b = 1 - p4;
    const double c = (start - (flat ? (-1 - p5) / fabs(p4) : 0)) / (end - start);
    uint32_t shift = 0;
    for (; !flat && b > 0.5; shift++) {
        a /= 2;
        b /= 2;
    }
    gx_load_bp(g, BP_FOG, single_bits((float)a) >> 12);
    gx_load_bp(g, BP_FOG + 1, flat ? 0 : (uint32_t)(b * DEPTH_MOST));
    gx_load_bp(g, BP_FOG + 2, shift);
    gx_load_bp(g, BP_FOG + 3, single_bits((float)c) >> 12 | (flat ? 1U << 20 : 0) | law << 21);
    gx_load_bp(g, BP_FOG + 4, colour >> 8);
}

void gx_depth_texture(gx *g, depth_texture how)
{
    gx_load_bp(g, BP_DEPTH_TEXTURE, how.bias);
    gx_load_bp(g, BP_DEPTH_TEXTURE + 1, how.op << 2 | how.type);
}

void gx_depth(gx *g, bool tests, unsigned function, bool writes)
{
    gx_load_bp(g, BP_DEPTH_MODE, (uint32_t)tests | function << 1 | (uint32_t)writes << 4);
}

void gx_early_depth(gx *g, bool early) { gx_bp_field(g, BP_PIXEL_FORMAT, 6, 1, early); }

static void set_mixing(gx *g, uint32_t bits)
{
    enum { DITHER_AND_MASKS = 0x1C };
    gx_load_bp(g, BP_BLEND_MODE, (g->bp.word[BP_BLEND_MODE] & DITHER_AND_MASKS) | bits);
}

void gx_opaque(gx *g) { set_mixing(g, 0); }

void gx_blend(gx *g, unsigned source_factor, unsigned stored_factor)
{
    set_mixing(g, 1 | stored_factor << 5 | source_factor << 8);
}

void gx_subtract(gx *g) { set_mixing(g, 1 | 1 << 11); }

void gx_logic(gx *g, unsigned op) { set_mixing(g, 2 | op << 12); }

void gx_masks(gx *g, bool colour, bool alpha)
{
    gx_bp_field(g, BP_BLEND_MODE, 3, 2, (uint32_t)colour | (uint32_t)alpha << 1);
}

void gx_dither(gx *g, bool on) { gx_bp_field(g, BP_BLEND_MODE, 2, 1, on); }

void gx_constant_alpha(gx *g, bool on, uint8_t alpha)
{
    gx_load_bp(g, BP_CONSTANT_ALPHA, (uint32_t)on << 8 | alpha);
}

void gx_pixel_format(gx *g, unsigned format) { gx_bp_field(g, BP_PIXEL_FORMAT, 0, 3, format); }
