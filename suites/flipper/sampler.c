/* flipper.sampler: the model as the runner calls it, its groups, and its cases in words. */
#include "suites/flipper/sampler.h"

static bool is_of_the_unit(uint32_t address)
{
    return address == BP_PALETTE_SOURCE || address == BP_PALETTE_LOAD ||
           ((address & 0xC0) == BP_MAP_MODE && (address & 0x1F) < 0x1C);
}

size_t sampler_end_of(const sampler_map *map)
{
    return sampler_level(map, sampler_level_count(map)).address;
}

static bool decodes_beyond_doubt(const texture_image *image)
{
    for (rule_set used = texture_state_rules(image); rules_any(used);) {
        if (evidence_is_weak(texture_rules[rules_take(&used)].grade)) return false;
    }
    return texture_is_known(image);
}

void sampler_setup_of(sampler_setup *setup, const side *in)
{
    const list writes = in->list[SAMPLER_IN_WRITES];
    *setup = (sampler_setup){0};
    for (uint32_t i = 0; i < writes.count; i++) {
        bp_write(&setup->bp, writes.word[i]);
        if (writes.word[i] >> 24 == BP_PALETTE_LOAD)
            setup->end = MAX(setup->end, 32 * ((size_t)setup->bp.word[BP_PALETTE_SOURCE] +
                                               bp_bits(writes.word[i], 10, 11)));
        if (!is_of_the_unit(writes.word[i] >> 24))
            setup->outside = "a write goes to a register outside this unit";
    }
    setup->map = sampler_decode(&setup->bp, (unsigned)in->field[SAMPLER_IN_MAP]);
    setup->end = MAX(setup->end, sampler_end_of(&setup->map));
    if (setup->end > SAMPLER_MOST_MEMORY) setup->outside = "a texture or palette ends beyond 8 MiB";
    if (!decodes_beyond_doubt(&setup->map.image)) {
        setup->outside = "its format is in doubt; use RGBA8, RGB565, CMPR, or C8 with RGB565";
    }
}

void sampler_fetch(sampler_map *map, const side *in, arena *memory)
{
    static flipper_tmem tmem;
    const list writes = in->list[SAMPLER_IN_WRITES], bytes = in->list[SAMPLER_IN_MEMORY];
    const texture_memory ram = {bytes_of(bytes, memory), bytes.word[0]};
    flipper_bp bp = {0};
    tmem.filled = 0;
    for (uint32_t i = 0; i < writes.count; i++) {
        bp_write(&bp, writes.word[i]);
        if (writes.word[i] >> 24 == BP_PALETTE_LOAD) tmem_load_palette(&tmem, &bp, ram);
    }
    sampler_load(map, ram, tmem_palettes(&tmem),
                 arena_take(memory, sampler_texel_count(map) * sizeof(uint32_t)));
}

assay_flipper_lookup sampler_lookup_at(const side *in, size_t index)
{
    const assay_flipper_sampler c = {.s = image_of(in->list[SAMPLER_IN_S]),
                                     .t = image_of(in->list[SAMPLER_IN_T])};
    const uint32_t width = MAX(c.s.width, 1);
    return assay_flipper_sampler_lookup(&c, (uint32_t)index % width, (uint32_t)index / width);
}

int32_t sampler_lod_of(const sampler_map *map, assay_flipper_lookup at)
{
    sampler_slopes slopes;
    slopes.ds_dx[0] = at.ds_dx;
    slopes.ds_dy[0] = at.ds_dy;
    slopes.dt_dx[0] = at.dt_dx;
    slopes.dt_dy[0] = at.dt_dy;
    return sampler_needs_slopes(map) ? sampler_lod_at(map, &slopes, 0) : 0;
}

list sampler_paint(sampler_map *map, const side *in, arena *memory)
{
    const assay_image s = image_of(in->list[SAMPLER_IN_S]);
    list image;
    uint32_t *pixels = image_new(&image, memory, s.width, s.height);
    sampler_fetch(map, in, memory);
    for (size_t first = 0; first < image_area(s); first += TEV_SPAN) {
        const size_t count = MIN(image_area(s) - first, TEV_SPAN);
        sampler_places places;
        tev_colours texels;
        int32_t lods[TEV_SPAN];
        for (size_t i = 0; i < count; i++) {
            const assay_flipper_lookup at = sampler_lookup_at(in, first + i);
            places.s[i] = at.s;
            places.t[i] = at.t;
            lods[i] = sampler_lod_of(map, at);
        }
        sampler_run(map, &places, lods, count, &texels);
        for (size_t i = 0; i < count; i++) pixels[first + i] = tev_pack(&texels, i);
    }
    return image;
}

static void model(const side *in, side *out, trial *t)
{
    sampler_setup setup;
    sampler_setup_of(&setup, in);
    t->rules = sampler_state_rules(&setup.map);
    out->list[0] = sampler_paint(&setup.map, in, t->memory);
    if (setup.outside) not_judged(t, 1);
}

static void complete(test_case *c, arena *memory)
{
    sampler_setup setup;
    sampler_setup_of(&setup, &c->in);
    if (!setup.outside) pad_bytes(&c->in.list[SAMPLER_IN_MEMORY], setup.end, memory);
}

void sampler_add_map(list *writes, const sampler_map *map, arena *memory)
{
    const texture_image *image = &map->image;
    const unsigned k = map->number;
    const uint32_t mode = map->wrap[0] | map->wrap[1] << 2 | map->magnify_linear << 4 |
                          map->mip << 5 | map->minify_linear << 7 | map->diagonal << 8 |
                          ((uint32_t)map->bias & 255) << 9 | map->anisotropy << 19;
    ADD_WRITES(writes, memory, BP_WORD(sampler_register(BP_MAP_MODE, k), mode),
               BP_WORD(sampler_register(BP_MAP_LIMITS, k), map->least_lod | map->most_lod << 8),
               BP_WORD(sampler_register(BP_MAP_SIZE, k),
                       (image->width - 1) | (image->height - 1) << 10 | image->format << 20),
               BP_WORD(sampler_register(BP_MAP_ADDRESS, k), image->address >> 5));
}

void sampler_add_palette(list *writes, const sampler_map *map, uint32_t source, uint32_t entries,
                         arena *memory)
{
    const uint32_t offset = map->image.palette_address / 512;
    ADD_WRITES(writes, memory, BP_WORD(BP_PALETTE_SOURCE, source >> 5),
               BP_WORD(BP_PALETTE_LOAD, offset | entries / 16 << 10),
               BP_WORD(sampler_register(BP_MAP_PALETTE, map->number),
                       offset | map->image.palette_format << 10));
}

/* A case is about the most particular feature that it uses. */
static unsigned group(const side *in)
{
    sampler_setup setup;
    sampler_setup_of(&setup, in);
    const sampler_map *map = &setup.map;
    const uint32_t longer = MAX(map->image.width, map->image.height);
    if (map->number) return SAMPLING_MAPS;
    if (texture_is_indexed(map->image.format)) return SAMPLING_PALETTES;
    if (map->bias) return SAMPLING_BIAS;
    if (map->mip && (map->least_lod || longer >> map->most_lod / LOD_LEVEL > 1))
        return SAMPLING_LIMITS;
    if (map->mip) return map->mip == MIP_NEAREST ? SAMPLING_MIP_NEAREST : SAMPLING_MIP_LINEAR;
    if (map->magnify_linear != map->minify_linear) return SAMPLING_TWO_FILTERS;
    if (map->magnify_linear) return SAMPLING_BILINEAR;
    return MAX(map->wrap[0] % WRAP_RESERVED, map->wrap[1] % WRAP_RESERVED);
}

static void group_name(unsigned index, buffer *text)
{
    static const char *const names[SAMPLING_FEATURES] = {"clamp",
                                                         "repeat",
                                                         "mirror",
                                                         "bilinear",
                                                         "minify and magnify",
                                                         "nearest mip level",
                                                         "between mip levels",
                                                         "limits of the LOD",
                                                         "bias of the LOD",
                                                         "palettes in TMEM",
                                                         "eight maps"};
    buffer_puts(text, names[index]);
}

static const char *filter_name(uint32_t linear) { return linear ? "linear" : "nearest"; }

void sampler_describe_map(const sampler_map *map, buffer *text)
{
    static const char *const wraps[] = {"clamps", "repeats", "mirrors", "clamps (code 3)"};
    static const char *const mips[] = {"level 0 only", "the nearest level", "between two levels",
                                       "a reserved mip mode"};
    buffer_printf(text, "map %u: ", map->number);
    texture_describe(&map->image, text);
    buffer_printf(text, " at 0x%X", map->image.address);
    if (texture_is_indexed(map->image.format))
        buffer_printf(text, ", palette at 0x%X", map->image.palette_address);
    buffer_printf(text, "\ns %s, t %s; magnify %s, minify %s; %s", wraps[map->wrap[0]],
                  wraps[map->wrap[1]], filter_name(map->magnify_linear),
                  filter_name(map->minify_linear), mips[map->mip]);
    if (!sampler_needs_slopes(map)) return;
    buffer_printf(text, "\n%s LOD, bias %g, from %g to %g%s", map->diagonal ? "diagonal" : "edge",
                  map->bias / 32.0, map->least_lod / 16.0, map->most_lod / 16.0,
                  map->anisotropy ? ", anisotropic" : "");
}

static void describe(const side *in, buffer *text)
{
    sampler_setup setup;
    sampler_setup_of(&setup, in);
    if (setup.outside) buffer_printf(text, "not judged, since %s\n", setup.outside);
    sampler_describe_map(&setup.map, text);
}

static void explain(const difference *d, buffer *text)
{
    image_pair pair;
    if (!image_pair_of(d, &pair) || pair.count != image_area(image_of(d->in->list[SAMPLER_IN_S])))
        return;
    sampler_setup setup;
    sampler_setup_of(&setup, d->in);
    const sampler_map *map = &setup.map;
    const assay_flipper_lookup at = sampler_lookup_at(d->in, pair.first);
    const int32_t lod = sampler_lod_of(map, at);
    const sampler_choice choice = sampler_choose(map, lod);
    const sampler_pair s =
        sampler_pair_at(map->wrap[0], at.s, (int32_t)map->image.width - 1, choice);
    const sampler_pair t =
        sampler_pair_at(map->wrap[1], at.t, (int32_t)map->image.height - 1, choice);
    put_place(&pair, text);
    buffer_printf(text, " is at s = %g, t = %g texels", at.s / 128.0, at.t / 128.0);
    if (sampler_needs_slopes(map))
        buffer_printf(text, ", with a LOD of %g before the limits", lod / 16.0);
    buffer_printf(text, "\nlevel %d, %s: texel (%d, %d)", choice.level,
                  filter_name((uint32_t)choice.linear), s.first, t.first);
    if (choice.linear)
        buffer_printf(text, ", with %d/128 of column %d and %d/128 of row %d", s.weight, s.second,
                      t.weight, t.second);
    if (choice.share) buffer_printf(text, "; then %d/16 of the next level", choice.share);
    put_outcome(&pair, text);
}

const suite flipper_sampler_suite = {
    .is = {.name = "flipper.sampler", .shape = SHAPE_PICTURE},
    .about = "The GameCube GPU's eight texture maps: wrapping, filters, mip levels and the LOD",
    .fields = assay_flipper_sampler_fields,
    .model = model,
    SUITE_TABLE(rules, rule_count, sampler_rules),
    .group_count = SAMPLING_FEATURES,
    .group = group,
    .group_name = group_name,
    .group_noun = "feature",
    .describe = describe,
    .explain = explain,
    .generate = sampler_generate,
    .default_random = 2200,
    .complete = complete,
    .keeps_list_bits = true,
    .more_directed = (const directed *const[]){sampler_directed, sampler_pictures, NULL},
    .carrier = &sampler_carrier,
    SUITE_TABLE(bugs, bug_count, sampler_bugs),
};
