/* flipper.xf through flipper.scene: the lit colours. The vertex is drawn as a point, once for each
 * colour and each alpha, by a projection that takes any place to the same pixel. */
#include "suites/flipper/builder.h"
#include "suites/flipper/xf.h"

enum { APART = 4, WIDTH = 4 * APART };

static void put_lighting(gx *g, const xf_case *c, list loads)
{
    for (uint32_t at = 0; at < loads.count; at += 2 + (loads.word[at] >> 16)) {
        if ((loads.word[at] & 0xFFFF) >= XF_REGISTERS) continue;
        gx_bytes(g, GX_LOAD_XF, 1);
        for (uint32_t i = 0; i < 2 + (loads.word[at] >> 16); i++)
            gx_bytes(g, loads.word[at + i], 4);
    }
    for (uint32_t address = XF_AMBIENT; address < XF_DUAL_ON; address++)
        gx_load_xf(g, address, xf_word(&c->xf, address));
    gx_load_xf(g, XF_MATRICES_A, xf_word(&c->xf, XF_MATRICES_A));
    gx_load_cp(g, CP_MATRICES_A, xf_word(&c->xf, XF_MATRICES_A));
    gx_channel_count(g, xf_word(&c->xf, XF_CHANNEL_COUNT));
}

static bool ask(const side *in, side *carried, arena *memory)
{
    xf_case c;
    xf_case_of(&c, in, false);
    const uint32_t channels = xf_word(&c.xf, XF_CHANNEL_COUNT);
    if (c.outside || !channels) return false;
    gx *g = gx_begin(memory, WIDTH, APART);
    cp_format format = g->format;
    for (unsigned i = VA_COLOUR + channels; i < VA_COUNT; i++)
        format.attribute[i].source = VA_ABSENT;
    format.attribute[VA_NORMAL].full = 0;
    put_lighting(g, &c, in->list[XF_IN_LOADS]);
    gx_load_xf(g, XF_INPUTS, xf_inputs_word(&format));
    gx_sizes(g, 6, 18);
    for (unsigned pass = 0; pass < 2 * channels; pass++) {
        const float x = ((float)(APART * pass) + 1.5F) / (WIDTH / 2.0F) - 1;
        gx_xf_singles(g, XF_PROJECTION, (float[]){0, x, 0, 1 - 1.5F / (APART / 2.0F), 0, -0.5F}, 6);
        gx_tev(g, GX_NO_STAGES);
        gx_stage(g, (gx_step){{COLOUR_OF(pass % 2 ? CC_RASTER_A : CC_RASTER)},
                              {ALPHA_OF(CA_ZERO)},
                              .raster = (uint8_t)(pass / 2)});
        gx_primitive_as(g, GX_POINTS, &format, c.corners, 1);
    }
    gx_finish(g, carried);
    return !scene_play(carried, (scene_watcher){0}, NULL, memory)->unmodelled;
}

static void answer(const side *in, const side *carried, side *out, arena *memory)
{
    (void)in;
    (void)memory;
    for (uint32_t i = 0; i < 2; i++)
        out->field[XF_OUT_LIT + i] = scene_colour_and_alpha(carried, 2 * APART * i + 1, 1, APART);
}

const carrier xf_carrier = {"flipper.scene", ask, answer, "drawn clip screen texture", 1000};
