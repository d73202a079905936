/* flipper.tev: runs the model over a case's images, span by span. */
#include "suites/flipper/tev.h"

/* The least power of two that holds a texture, or if it is none itself, the raster too. */
static uint32_t map_size(uint32_t texture, uint32_t raster)
{
    uint32_t size = 1;
    while (size < (texture & (texture - 1) ? raster : texture)) size *= 2;
    return size;
}

bool tev_bind(shade_state *shade, const side *in, arena *memory)
{
    const assay_flipper_tev textures = tev_textures(in);
    const assay_image raster = image_of(in->list[IN_RASTER]);
    bool moves = shade->used_places > 1 || shade->indirect_count, repeats = true;
    for (unsigned n = 0; n < shade->tev.stage_count; n++)
        moves |= shade->sources[n].indirect.add_previous != 0;
    for (unsigned k = 0; k < SAMPLER_MAPS; k++) {
        if (!(shade->used_maps >> k & 1)) continue;
        const assay_image given = k & 1 ? textures.texel1 : textures.texel;
        const uint32_t width = map_size(given.width, raster.width),
                       height = map_size(given.height, raster.height);
        uint32_t *texels = arena_take(memory, sizeof *texels * width * height);
        shade->maps[k] = (sampler_map){
            k, {FORMAT_RGBA8, width, height}, {WRAP_REPEAT, WRAP_REPEAT}, .texels = texels};
        for (uint32_t y = 0; y < height; y++) {
            for (uint32_t x = 0; x < width; x++)
                *texels++ =
                    assay_flipper_tev_texel(&textures, k, (int32_t)x * TEXEL, (int32_t)y * TEXEL);
        }
        repeats &= !(given.width & (given.width - 1)) && !(given.height & (given.height - 1));
    }
    return repeats || !moves;
}

void tev_rasterise(const shade_state *shade, const side *in, uint32_t x, uint32_t y, size_t count,
                   shade_input *span)
{
    uint32_t pixels[TEV_SPAN];
    span->x = (int32_t)x;
    span->y = (int32_t)y;
    span->count = count;
    for (uint32_t i = 0; i < count; i++)
        span->depth[i] = (int32_t)(image_at(in->list[IN_DEPTH], x + i, y) >> 8);
    for (unsigned k = 0; k < SHADE_COLOURS; k++) {
        if (!(shade->used_colours >> k & 1)) continue;
        for (uint32_t i = 0; i < count; i++)
            pixels[i] = image_at(in->list[k ? IN_RASTER1 : IN_RASTER], x + i, y);
        tev_unpack(&span->colours[k], pixels, count);
    }
    for (unsigned k = 0; k < SHADE_COORDINATES; k++) {
        for (uint32_t i = 0; shade->used_places >> k & 1 && i < count; i++) {
            span->places[k].s[i] = assay_flipper_tev_s(k, x + i);
            span->places[k].t[i] = assay_flipper_tev_t(k, y);
        }
    }
}

typedef struct {
    const shade_state *shade;
    stage_hook *after_stage;
    uint32_t *colours, *depths; /* of the first pixel of the span; no depths may be wanted */
} painting;

static inline void paint_span(const painting *p, const shade_input *span, rule_set *rules)
{
    const tev_state *tev = &p->shade->tev;
    shade_work work;
    shade_output out;
    shade_begin(p->shade, span, &work);
    for (unsigned n = 0; n < tev->stage_count; n++) {
        shade_look_up(p->shade, n, span, &work);
        tev_run_stage(tev, n, &work.tev, &work.texel, work.raster, rules);
        if (p->after_stage) p->after_stage(tev, n, &work.tev);
    }
    shade_finish(p->shade, span, &work, &out, rules);
    for (size_t i = 0; i < span->count; i++)
        p->colours[i] = tev_pack(&out.colour, i) * out.passed[i];
    for (size_t i = 0; p->depths && i < span->count; i++)
        p->depths[i] = depth_as_pixel((uint32_t)out.depth[i]) * out.passed[i];
}

#define DEFINE_PAINT(name)                                                        \
    static void name(const painting *p, const shade_input *span, rule_set *rules) \
    {                                                                             \
        paint_span(p, span, rules);                                               \
    }
FOR_EACH_CPU(DEFINE_PAINT, paint)

void tev_paint(const shade_state *shade, const side *in, stage_hook *after_stage, rule_set *rules,
               side *out, arena *memory)
{
    static void (*const versions[])(const painting *, const shade_input *, rule_set *) =
        CPU_VERSIONS(paint);
    const assay_image raster = image_of(in->list[IN_RASTER]);
    const bool has_depth = image_area(image_of(in->list[IN_DEPTH])) != 0;
    uint32_t *colours = image_new(&out->list[OUT_IMAGE], memory, raster.width, raster.height);
    uint32_t *depths = image_new(&out->list[OUT_DEPTH], memory, raster.width * has_depth,
                                 raster.height * has_depth);
    shade_input span;
    for (uint32_t y = 0; y < raster.height; y++) {
        for (uint32_t x = 0; x < raster.width; x += TEV_SPAN) {
            const size_t at = (size_t)y * raster.width + x;
            const painting p = {shade, after_stage, colours + at, has_depth ? depths + at : NULL};
            tev_rasterise(shade, in, x, y, MIN(raster.width - x, TEV_SPAN), &span);
            versions[cpu_level()](&p, &span, rules ? rules : &(rule_set){0});
        }
    }
}
