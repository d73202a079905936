/* flipper.combiner as a scene of two pixels: the result's low byte, and the result divided by 8. */
#include "suites/flipper/carry.h"

#include <stdlib.h>

static void set_register(gx *g, unsigned number, int32_t colour, int32_t alpha)
{
    const uint32_t low = (uint32_t)colour & 0x7FF;
    gx_load_bp(g, BP_COLOURS + 2 * number, ((uint32_t)alpha & 0x7FF) << 12 | low);
    for (unsigned i = 0; i < 3; i++) gx_load_bp(g, BP_COLOURS + 2 * number + 1, low << 12 | low);
}

/* The alpha combiner has three registers to read, and a written PREV is in doubt. So two stages
 * make d there, from four times the raster's alpha and a konst. */
static void make_alpha_d(gx *g, int32_t d)
{
    const int32_t quarter = MIN(abs(d) / 4, 255);
    gx_plain(g, (uint32_t)quarter);
    gx_konst(g, 0, (uint32_t)(abs(d) - 4 * quarter));
    gx_stage(
        g, (gx_step){
               {COLOUR_OF(CC_ZERO)},
               {{CA_RASTER, CA_ZERO, CA_ZERO, CA_ZERO}, SCALE_FOUR, .sub = d < 0, .unclamped = 1}});
    gx_stage(g, (gx_step){{COLOUR_OF(CC_ZERO)},
                          {{CA_KONST, CA_ZERO, CA_ZERO, CA_PREV},
                           .sub = d < 0,
                           .unclamped = 1,
                           .konst = KONST_CHANNELS + 4 * ALPHA}});
}

static gx_step stage_under_test(const assay_flipper_combiner *c)
{
    const gx_lane mode = {{CC_C0, CC_C1, CC_C2, c->d ? CC_C0_A : CC_ZERO},
                          (uint8_t)c->scale,
                          (uint8_t)c->bias,
                          (uint8_t)c->sub,
                          !c->clamp};
    if (!c->alpha) return (gx_step){mode, {ALPHA_OF(CA_ZERO)}};
    gx_step step = {{COLOUR_OF(CC_ZERO)}, mode};
    memcpy(step.alpha.input, (uint8_t[]){CA_C0, CA_C1, CA_C2, c->d ? CA_PREV : CA_ZERO},
           TEV_INPUTS);
    return step;
}

static bool ask(const side *in, side *carried, arena *memory)
{
    const assay_flipper_combiner c = assay_flipper_combiner_inputs_of(in);
    if (c.bias == BIAS_COMPARE) return false;
    gx *g = carry_begin(2, 1, memory);
    set_register(g, TEV_C0, c.a, c.alpha ? c.a : c.d);
    set_register(g, TEV_C1, c.b, c.b);
    set_register(g, TEV_C2, c.c, c.c);
    for (unsigned pixel = 0; pixel < 2; pixel++) {
        uint8_t result = c.alpha ? CC_PREV_A : CC_PREV;
        gx_tev(g, GX_NO_STAGES);
        if (c.alpha && c.d) make_alpha_d(g, c.d);
        gx_stage(g, stage_under_test(&c));
        for (unsigned i = 0; i < 3 * pixel; i++, result = CC_PREV)
            gx_stage(
                g, (gx_step){{COLOUR_OF(result), SCALE_HALF, .unclamped = 1}, {ALPHA_OF(CA_ZERO)}});
        /* A bias lifts the eighth, -128 to 127, into view. As A, the result loses its high bits. */
        const gx_lane low = {{result, CC_ZERO, CC_ZERO, CC_ZERO}},
                      high = {COLOUR_OF(result), .bias = BIAS_PLUS};
        gx_stage(g, (gx_step){pixel ? high : low, {ALPHA_OF(CA_ZERO)}});
        gx_rectangle(g, (float)pixel, 0, 1, 1, 0.5F);
    }
    gx_finish(g, carried);
    return true;
}

/* The nearest value with that low byte, so that a fault in halving does not spoil every reading. */
static void answer(const side *in, const side *carried, side *out, arena *memory)
{
    const int32_t low = channel_of(carried_at(carried, CARRIED_COLOUR, 0, 0), RED);
    const int32_t rough = 8 * (channel_of(carried_at(carried, CARRIED_COLOUR, 1, 0), RED) - 128);
    const int32_t value = rough + bp_signed((uint32_t)(low - rough), 0, 8);
    (void)in;
    (void)memory;
    assay_flipper_combiner_set_outputs(
        out, &(assay_flipper_combiner){.out = bp_signed((uint32_t)value, 0, 11)});
}

const carrier combiner_carrier = {"flipper.scene", ask, answer, .default_random = 4800};
