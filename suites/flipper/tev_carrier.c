/* flipper.tev as a scene: its pixels on the left, and on the right their alphas as greys. */
#include "suites/flipper/carry.h"
#include "suites/flipper/tev.h"

/* No grey: what the right half keeps where a pixel is discarded. */
#define UNTOUCHED 0xFF0000FFU

static bool make_dot(const void *context, uint32_t x, uint32_t y, dot *made)
{
    const side *in = context;
    made->colours[0] = image_at(in->list[IN_RASTER], x, y);
    made->colours[1] = image_at(in->list[IN_RASTER1], x, y);
    made->depth = image_at(in->list[IN_DEPTH], x, y) >> 8;
    for (uint32_t k = 0; k < COORDINATES; k++)
        made->at[k] = (assay_flipper_lookup){assay_flipper_tev_s(k, x), assay_flipper_tev_t(k, y)};
    return true;
}

/* From the builder's state to the unit's, and then XF is made to agree with it. */
static void load_state(gx *g, const side *in, const shade_state *shade)
{
    enum { BP_INDIRECT_MAPS = 0x0F };
    static const uint32_t zeros[] = {BP_WORD(BP_STAGES, 0), BP_WORD(BP_STAGES + 1, 0),
                                     BP_WORD(BP_FOG_RANGE, 0)};
    const assay_words start = assay_flipper_tev_start();
    uint32_t indirect_maps = 0;
    carry_writes(g, zeros, COUNT_OF(zeros));
    carry_writes(g, start.data, start.count);
    carry_writes(g, in->list[IN_WRITES].word, in->list[IN_WRITES].count);
    gx_load_bp(g, BP_INDIRECT_MAPS, 0); /* which uses up a last write mask */
    const uint32_t mode = g->bp.word[BP_MODE];
    for (unsigned k = 0; k < shade->indirect_count; k++)
        indirect_maps |= 1U << shade->indirect[k].map;
    gx_bp_field(g, BP_INDIRECT_MAPS, 0, 8, indirect_maps);
    for (unsigned k = 0; k < bp_bits(mode, 4, 3); k++) gx_channel(g, k, LIT_VERTEX_MATERIAL, 0, 0);
    for (unsigned k = 0; k < shade->coordinate_count; k++)
        gx_texgen(g, k, FROM_ROW(ROW_COORDINATE + (shade->used_places >> k & 1 ? k : 0)),
                  GX_IDENTITY);
    gx_bp_field(g, BP_MODE, 0, 24, mode & 0x73C7F); /* the counts alone */
}

static void add_alpha_stage(gx *g, const tev_state *tev)
{
    const uint8_t last = tev->stages[tev->stage_count - 1].alpha.destination;
    g->stage_count = tev->stage_count;
    gx_stage(g, (gx_step){{{(uint8_t)(2 * last + 1), CC_ZERO, CC_ZERO, CC_ZERO}},
                          {{last, CA_ZERO, CA_ZERO, CA_ZERO}}});
    gx_bp_field(g, BP_FOG + 3, 21, 3, FOG_NONE);
}

static bool ask(const side *in, side *carried, arena *memory)
{
    const assay_image raster = image_of(in->list[IN_RASTER]);
    dots all = {raster.width, raster.height, make_dot, in, 1, 1};
    tev_setup setup;
    tev_load(&setup, in->list[IN_WRITES]);
    const shade_state *shade = &setup.shade;
    if (setup.outside || !tev_bind(&setup.shade, in, memory) ||
        shade->tev.stage_count == TEV_STAGES)
        return false;
    for (const sampler_map *map = shade->maps; map < shade->maps + SAMPLER_MAPS; map++) {
        if (!(shade->used_maps >> map->number & 1)) continue;
        all.texture_width = MAX(all.texture_width, map->image.width);
        all.texture_height = MAX(all.texture_height, map->image.height);
    }
    gx *g = MAX(all.texture_width, all.texture_height) > 1024
                ? NULL
                : carry_begin(2 * raster.width, raster.height, memory);
    if (!g) return false;
    for (const sampler_map *map = shade->maps; map < shade->maps + SAMPLER_MAPS; map++) {
        if (shade->used_maps >> map->number & 1)
            carry_texture(g, map->number, map->texels, map->image.width, map->image.height);
    }
    gx_plain(g, UNTOUCHED);
    gx_rectangle(g, (float)raster.width, 0, (float)raster.width, (float)raster.height, 0.5F);
    load_state(g, in, shade);
    carry_dots(g, &all, 0);
    add_alpha_stage(g, &shade->tev);
    carry_dots(g, &all, raster.width);
    gx_finish(g, carried);
    return true;
}

static void answer(const side *in, const side *carried, side *out, arena *memory)
{
    const uint32_t width = image_of(in->list[IN_RASTER]).width;
    tev_setup setup;
    side meant;
    tev_load(&setup, in->list[IN_WRITES]);
    tev_bind(&setup.shade, in, memory);
    tev_paint(&setup.shade, in, NULL, NULL, &meant, memory);
    const assay_image image = image_of(meant.list[OUT_IMAGE]),
                      depth = image_of(meant.list[OUT_DEPTH]);
    const bool rasterised = setup.shade.depth_texture.op != DEPTH_TEXTURE_REPLACE;
    uint32_t *pixels = image_new(&out->list[OUT_IMAGE], memory, image.width, image.height);
    uint32_t *depths = image_new(&out->list[OUT_DEPTH], memory, depth.width, depth.height);
    for (uint32_t i = 0; i < image_area(image); i++) {
        const uint32_t x = i % width, y = i / width, got = carried_at(carried, CARRIED_DEPTH, x, y);
        const bool kept = carried_at(carried, CARRIED_COLOUR, width + x, y) != UNTOUCHED;
        pixels[i] = kept ? carried_texel(carried, width, x, y)
                         : carried_at(carried, CARRIED_COLOUR, x, y) & ~255U;
        if (depth.width)
            depths[i] = !kept ? 0 : rasterised ? carried_depth(got, depth.pixels[i]) : got;
    }
}

const carrier tev_carrier = {"flipper.scene", ask, answer, .default_random = 1600};
