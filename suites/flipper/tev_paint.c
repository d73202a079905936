/* flipper.tev: runs the model over a case's images, span by span. */
#include "suites/flipper/tev.h"

typedef struct {
    const tev_state *tev;
    stage_hook *after_stage;
    const uint32_t *texels, *raster;
    uint32_t *out;
    size_t count;
} painting;

static inline void paint(const painting *p, rule_set *rules)
{
    tev_span span;
    tev_colours texel, raster, pixels;
    bool passed[TEV_SPAN];
    for (size_t at = 0; at < p->count; at += TEV_SPAN) {
        const size_t count = MIN(p->count - at, TEV_SPAN);
        tev_unpack(&texel, p->texels + at, count);
        tev_unpack(&raster, p->raster + at, count);
        tev_begin(p->tev, &span, count);
        for (unsigned n = 0; n < p->tev->stage_count; n++) {
            tev_run_stage(p->tev, n, &span, &texel, &raster, rules);
            if (p->after_stage) p->after_stage(p->tev, n, &span);
        }
        tev_finish(p->tev, &span, &pixels, passed, rules);
        for (size_t i = 0; i < count; i++) p->out[at + i] = tev_pack(&pixels, i) * passed[i];
    }
}

#define DEFINE_PAINT(name)                               \
    static void name(const painting *p, rule_set *rules) \
    {                                                    \
        if (rules) {                                     \
            paint(p, rules);                             \
        } else {                                         \
            paint(p, &(rule_set){0});                    \
        }                                                \
    }
FOR_EACH_CPU(DEFINE_PAINT, paint_all)

tev_pixel tev_pixel_at(const side *in, size_t index)
{
    const assay_image raster = image_of(in->list[IN_RASTER]);
    const uint32_t x = (uint32_t)index % raster.width, y = (uint32_t)index / raster.width;
    return (tev_pixel){assay_flipper_tev_texel(image_of(in->list[IN_TEXEL]), x, y),
                       raster.pixels[index]};
}

/* One for each of the raster's `count` pixels. */
static const uint32_t *texels_of(const side *in, size_t count, arena *memory)
{
    const assay_image texel = image_of(in->list[IN_TEXEL]), raster = image_of(in->list[IN_RASTER]);
    if (texel.width == raster.width && texel.height >= raster.height) return texel.pixels;
    uint32_t *texels = arena_take(memory, count * sizeof *texels);
    for (size_t i = 0; i < count; i++) texels[i] = tev_pixel_at(in, i).texel;
    return texels;
}

list tev_paint(const tev_state *tev, const side *in, stage_hook *after_stage, rule_set *rules,
               arena *memory)
{
    static void (*const versions[])(const painting *, rule_set *) = CPU_VERSIONS(paint_all);
    const assay_image raster = image_of(in->list[IN_RASTER]);
    const size_t count = (size_t)raster.width * raster.height;
    list image;
    painting p = {tev, after_stage, texels_of(in, count, memory), raster.pixels, .count = count};
    p.out = image_new(&image, memory, raster.width, raster.height);
    versions[cpu_level()](&p, rules);
    return image;
}
