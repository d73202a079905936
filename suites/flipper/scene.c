/* flipper.scene: the model as the runner calls it, and its groups. */
#include "suites/flipper/scene.h"

#define DEFINE_FILL(name) \
    static void name(scene *s, const raster_triangle *t) { scene_fill(s, t); }
FOR_EACH_CPU(DEFINE_FILL, fill)

static void read_back(const scene *s, side *out, arena *memory)
{
    uint32_t *colours = image_new(&out->list[OUT_COLOURS], memory, s->width, s->height);
    uint32_t *depths = image_new(&out->list[OUT_DEPTHS], memory, s->width, s->height);
    const size_t width = s->width;
    for (uint32_t y = 0; y < s->height; y++, colours += width, depths += width) {
        const uint32_t *colour = scene_row(s, s->colour, y), *depth = scene_row(s, s->depth, y);
        const uint32_t format = s->colour_format;
        for (size_t x = 0; x < width; x++) colours[x] = efb_colour(format, colour[x]);
        for (size_t x = 0; x < width; x++) depths[x] = depth[x] << 8 | 255;
    }
}

const scene *scene_play(const side *in, scene_watcher watcher, side *out, arena *memory)
{
    static void (*const versions[])(scene *, const raster_triangle *) = CPU_VERSIONS(fill);
    static scene *s;
    bool whole;
    const flipper_ram ram = stream_blocks(in->list[SCENE_MEMORY], &whole, memory);
    if (!s) s = zeroed(1, sizeof *s);
    scene_begin(s, (uint32_t)in->field[SCENE_WIDTH], (uint32_t)in->field[SCENE_HEIGHT]);
    s->watcher = watcher;
    s->fill = out ? versions[cpu_level()] : NULL;
    scene_refuse_if(s, !whole, "`memory` ends inside a block");
    for (const ram_block *b = ram.blocks; b < ram.blocks + ram.count; b++)
        scene_give(s, b->address, b->bytes, b->size);
    scene_run(s, bytes_of(in->list[SCENE_STREAM], memory), in->list[SCENE_STREAM].word[0]);
    if (out) read_back(s, out, memory);
    return s;
}

uint32_t scene_colour_and_alpha(const side *out, uint32_t x, uint32_t y, uint32_t apart)
{
    const uint32_t *image = out->list[OUT_COLOURS].word;
    if (!image || x + apart >= image[0] || y >= image[1]) return 0;
    const uint32_t *pixel = image + 2 + (size_t)y * image[0] + x;
    return (*pixel & ~255U) | pixel[apart] >> 24;
}

static void model(const side *in, side *out, trial *t)
{
    const scene *s = scene_play(in, (scene_watcher){0}, out, t->memory);
    if (!s->unmodelled) t->rules = scene_rules_of(&s->used);
    for (unsigned i = 0; s->unmodelled && i < RASTERISED_OUTPUTS; i++)
        trial_undefined(t, i, UINT64_MAX);
}

static unsigned group(const side *in)
{
    arena memory = {0};
    const rule_set used = scene_rules_of(&scene_play(in, (scene_watcher){0}, NULL, &memory)->used);
    arena_free(&memory);
    unsigned feature = SCENE_FIRST_FEATURE;
    while (feature < SCENE_TRIANGLES && !rule_used(used, feature)) feature++;
    return feature - SCENE_FIRST_FEATURE;
}

static void group_name(unsigned index, buffer *text) { buffer_puts(text, scene_sections[index]); }

const suite flipper_scene_suite = {
    .is = {.name = "flipper.scene", .shape = SHAPE_PICTURE},
    .about = "The whole GameCube GPU: a GX command stream and memory in, colour and depth out",
    .fields = assay_flipper_scene_fields,
    .model = model,
    SUITE_TABLE(rules, rule_count, scene_rules),
    .group_count = SCENE_FEATURES,
    .group = group,
    .group_name = group_name,
    .group_noun = "feature",
    .describe = scene_describe,
    .explain = scene_explain,
    .generate = scene_generate,
    .default_random = 400,
    .complete = scene_complete,
    .simplify = stream_simplify,
    SUITE_TABLE(directed, directed_count, scene_directed),
    .more_directed = scene_gallery,
    SUITE_TABLE(bugs, bug_count, scene_bugs),
    .as_file = scene_as_log,
    .file_ending = ".dff",
};
