/* flipper.sampler: random cases. Each is about one feature, on a small texture of random bytes. */
#include "suites/flipper/sampler.h"

enum { EDGE = 8, PALETTE_BYTES = 512 };

static void draw_size(draw *d, sampling_feature feature, sampler_map *map)
{
    const uint32_t least = map->mip ? 2 : 0;
    map->image.width = 1U << (least + draw_below(d, 5 - least));
    map->image.height = 1U << (least + draw_below(d, 5 - least));
    if (feature == SAMPLING_CLAMP || (feature == SAMPLING_REPEAT && draw_one_in(d, 8))) {
        map->image.width += draw_below(d, 4);
        map->image.height += draw_below(d, 4);
    }
}

static void draw_lod(draw *d, sampling_feature feature, sampler_map *map)
{
    const uint32_t last =
        LOD_LEVEL * (uint32_t)__builtin_ctz(MAX(map->image.width, map->image.height));
    map->most_lod = map->mip ? (int32_t)last : LOD_LEVEL;
    map->diagonal = draw_one_in(d, 4);
    if (feature == SAMPLING_BIAS) map->bias = (int32_t)draw_below(d, 256) - 128;
    if (feature != SAMPLING_LIMITS) return;
    map->most_lod = (int32_t)draw_below(d, last);
    map->least_lod = (int32_t)draw_below(d, (uint32_t)map->most_lod + 1);
}

static sampler_map draw_map(draw *d, sampling_feature feature, unsigned number, uint32_t address)
{
    sampler_map map = {
        number, {.format = draw_one_in(d, 2) ? FORMAT_RGBA8 : FORMAT_RGB565, .address = address}};
    for (unsigned way = 0; way < 2; way++)
        map.wrap[way] = draw_below(d, MIN(feature, SAMPLING_MIRROR) + 1);
    if (feature <= SAMPLING_MIRROR) map.wrap[draw_below(d, 2)] = feature;
    map.magnify_linear =
        feature == SAMPLING_BILINEAR || (feature > SAMPLING_BILINEAR && draw_one_in(d, 2));
    map.minify_linear = map.magnify_linear != (feature == SAMPLING_TWO_FILTERS);
    if (feature >= SAMPLING_MIP_NEAREST && feature <= SAMPLING_BIAS) {
        map.mip = feature <= SAMPLING_MIP_LINEAR ? MIP_NEAREST + feature - SAMPLING_MIP_NEAREST
                                                 : MIP_NEAREST + draw_below(d, 2);
    }
    draw_size(d, feature, &map);
    if (sampler_needs_slopes(&map)) draw_lod(d, feature, &map);
    if (feature != SAMPLING_PALETTES) return map;
    map.image.format = FORMAT_C8;
    map.image.palette_format = PALETTE_RGB565;
    map.image.palette_address = PALETTE_BYTES * (2 * draw_below(d, 64) + number);
    return map;
}

/* From a quarter of a texel to sixteen, evenly in the logarithm. */
static uint32_t draw_step(draw *d)
{
    const uint32_t size = TEXEL / 4 + draw_below(d, TEXEL / 4), step = size << draw_below(d, 6);
    return draw_one_in(d, 2) ? step : 0 - step;
}

/* Each 2 x 2 block has a place and slopes of its own. Most run along the axes, where every way of
 * measuring a LOD agrees. */
static void draw_block(draw *d, const sampler_map *map, uint32_t *const words[2])
{
    const uint32_t sizes[] = {map->image.width * TEXEL, map->image.height * TEXEL};
    const bool skewed = draw_one_in(d, 4), turned = draw_one_in(d, 4);
    for (unsigned way = 0; way < 2; way++) {
        const uint32_t span = draw_one_in(d, 2) ? 1 : 5;
        const uint32_t from = draw_below(d, span * sizes[way]) - span / 2 * sizes[way];
        const uint32_t along = draw_step(d), aside = skewed ? draw_step(d) : 0;
        const uint32_t across = way == turned ? along : aside, down = along + aside - across;
        for (uint32_t i = 0; i < 4; i++)
            words[way][i / 2 * EDGE + i % 2] = from + i % 2 * across + i / 2 * down;
    }
}

void sampler_generate(draw *d, side *in)
{
    const sampling_feature feature = (sampling_feature)(d->index % SAMPLING_FEATURES);
    const unsigned count = feature == SAMPLING_MAPS       ? SAMPLER_MAPS
                           : feature == SAMPLING_PALETTES ? 2
                                                          : 1;
    const unsigned chosen = feature == SAMPLING_MAPS ? 1 + draw_below(d, SAMPLER_MAPS - 1) : 0;
    sampler_map maps[SAMPLER_MAPS];
    uint32_t end = 32 * draw_below(d, 4);
    for (unsigned k = 0; k < count; k++) {
        maps[k] = draw_map(d, feature, k, end);
        sampler_add_map(&in->list[SAMPLER_IN_WRITES], &maps[k], d->memory);
        end = (uint32_t)sampler_end_of(&maps[k]);
        if (feature != SAMPLING_PALETTES) continue;
        sampler_add_palette(&in->list[SAMPLER_IN_WRITES], &maps[k], end, PALETTE_BYTES / 2,
                            d->memory);
        end += PALETTE_BYTES;
    }
    in->field[SAMPLER_IN_MAP] = chosen;
    in->list[SAMPLER_IN_MEMORY] = bytes_copy(d->memory, draw_bytes(d, end), end);
    uint32_t *s = image_new(&in->list[SAMPLER_IN_S], d->memory, EDGE, EDGE);
    uint32_t *t = image_new(&in->list[SAMPLER_IN_T], d->memory, EDGE, EDGE);
    for (size_t y = 0; y < EDGE; y += 2) {
        for (size_t x = 0; x < EDGE; x += 2)
            draw_block(d, &maps[chosen], (uint32_t *[]){s + y * EDGE + x, t + y * EDGE + x});
    }
}
