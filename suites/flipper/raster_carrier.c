/* flipper.raster through flipper.scene. A projection ties depth to w, so the draw is made twice: in
 * perspective for its colours, and without for its depths. The viewport's scales are powers of two,
 * so that a vertex lands just where the case has it. */
#include "suites/flipper/builder.h"
#include "suites/flipper/raster.h"

enum { HALF = 1024, MIDDLE = 1024 };

static uint32_t chart_texel(unsigned x, unsigned y, unsigned level)
{
    (void)level;
    return assay_flipper_raster_chart((int32_t)x, (int32_t)y);
}

static void put_state(gx *g, const raster_case *c)
{
    static const uint8_t copied[] = {
        BP_SCISSOR,          BP_SCISSOR + 1,          BP_SIZES,
        BP_COORDINATE_SCALE, BP_COORDINATE_SCALE + 1, BP_SCISSOR_OFFSET};
    gx_vertex_colours(g);
    if (c->state.coordinates) {
        gx_texture(
            g, 0,
            (gx_image){
                .texel = chart_texel, .format = FORMAT_RGBA8, .width = 32, .height = 32, GX_TILED});
        gx_tev(g, GX_REPLACE);
        g->own_scales = 1;
    }
    for (size_t i = 0; i < COUNT_OF(copied); i++) gx_load_bp(g, copied[i], c->bp.word[copied[i]]);
    gx_cull(g, c->state.cull);
    gx_bp_field(g, BP_MODE, 8, 1, c->state.flat);
    gx_xf_singles(g, XF_VIEWPORT, (float[]){HALF, -HALF, 0x1p24F, MIDDLE, MIDDLE, 0x1p24F}, 6);
}

static void put_pass(gx *g, const raster_case *c, const side *in, bool colours, arena *memory)
{
    cp_vertex *vertices = arena_take(memory, c->count * sizeof *vertices);
    const float *projection = colours
                                  ? (const float[]){1.0F / HALF, 0, -1.0F / HALF, 0, 0.5F, 0}
                                  : (const float[]){1.0F / HALF, 0, -1.0F / HALF, 0, 0x1p-24F, -1};
    for (size_t i = 0; i < c->count; i++) {
        const raster_vertex *v = &c->vertices[i];
        const double w = colours ? v->w : 1;
        vertices[i] = gx_vertex(XYZ((v->x - MIDDLE) * w, (v->y - MIDDLE) * w, colours ? -w : v->z),
                                in->list[RASTER_IN_VERTICES].word[VERTEX_WORDS * i + 4],
                                v->coordinate[0][0], v->coordinate[0][1]);
    }
    gx_xf_singles(g, XF_PROJECTION, projection, 6);
    gx_load_xf(g, XF_IS_ORTHOGRAPHIC, !colours);
    gx_masks(g, colours, colours);
    gx_depth(g, !colours, TEST_ALWAYS, !colours);
    gx_primitive(g, c->primitive, vertices, c->count);
}

static bool ask(const side *in, side *carried, arena *memory)
{
    const raster_case c = raster_case_of(in, memory);
    if (c.outside || !c.state.x.size || !c.state.y.size) return false;
    gx *g = gx_begin(memory, (uint32_t)c.state.x.size, (uint32_t)c.state.y.size);
    put_state(g, &c);
    put_pass(g, &c, in, true, memory);
    put_pass(g, &c, in, false, memory);
    gx_finish(g, carried);
    return true;
}

static void answer(const side *in, const side *carried, side *out, arena *memory)
{
    (void)in;
    for (unsigned i = 0; i < RASTERISED_OUTPUTS; i++) {
        const list image = carried->list[i];
        if (image.word) out->list[i] = list_copy(memory, image.word, image.count);
    }
}

const carrier raster_carrier = {"flipper.scene", ask, answer, NULL, 560};
