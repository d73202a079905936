/* flipper.raster: the model as the runner calls it, its groups, and its cases in words. */
#include "suites/flipper/raster.h"

static void model(const side *in, side *out, trial *t)
{
    const raster_case c = raster_case_of(in, t->memory);
    t->rules = raster_paint(&c, NULL, out, NULL, t->memory);
    for (unsigned i = 0; c.outside && i < RASTERISED_OUTPUTS; i++)
        trial_undefined(t, i, UINT64_MAX);
}

/* A case is about the first of these that it uses. */
static const struct {
    const char *name;
    raster_rule shown_by[2];
} features[] = {
    {"sample point", {RASTER_SAMPLE_POINT, RASTER_SAMPLE_POINT}},
    {"offset of the scissor", {RASTER_SCISSOR_OFFSET, RASTER_SCISSOR_WRAP}},
    {"scissor", {RASTER_SCISSOR, RASTER_SCISSOR}},
    {"flat shading", {RASTER_FLAT, RASTER_FLAT}},
    {"culling", {RASTER_CULL, RASTER_CULL}},
    {"points", {RASTER_POINT_SIZE, RASTER_POINT_SIZE}},
    {"lines", {RASTER_LINE_WIDTH, RASTER_LINE_WIDTH}},
    {"perspective", {RASTER_PERSPECTIVE, RASTER_SCREEN_LINEAR}},
    {"texture coordinates", {RASTER_COORDINATE_SCALE, RASTER_COORDINATE_SCALE}},
    {"depth", {RASTER_DEPTH_PLANE, RASTER_DEPTH_PLANE}},
    {"strips and fans", {RASTER_STRIP, RASTER_FAN}},
    {"quads", {RASTER_QUADS, RASTER_QUADS}},
    {"colour interpolation", {RASTER_SHADING, RASTER_SHADING}},
    {"triangles", {RASTER_COVERAGE, RASTER_COVERAGE}},
};

static unsigned group(const side *in)
{
    arena memory = {0};
    const raster_case c = raster_case_of(in, &memory);
    const rule_set used = raster_paint(&c, NULL, NULL, NULL, &memory);
    unsigned i = 0;
    arena_free(&memory);
    while (i + 1 < COUNT_OF(features) && !rule_used(used, features[i].shown_by[0]) &&
           !rule_used(used, features[i].shown_by[1]))
        i++;
    return i;
}

static void group_name(unsigned index, buffer *text) { buffer_puts(text, features[index].name); }

static void describe(const side *in, buffer *text)
{
    enum { MOST_LINES = 12 };
    arena memory = {0};
    const raster_case c = raster_case_of(in, &memory);
    const raster_state *s = &c.state;
    buffer_printf(text, "%s of %u vertices on %d x %d pixels", stream_primitive_name(c.primitive),
                  c.count, s->x.size, s->y.size);
    if (c.outside) buffer_printf(text, "; not judged, since %s", c.outside);
    stream_describe_set_up(s, c.primitive, "\n", text);
    if (s->coordinates)
        buffer_printf(text, "\ncoordinates are scaled by %g and %g", s->scale[0][0],
                      s->scale[0][1]);
    for (uint32_t i = 0; i < MIN(c.count, MOST_LINES); i++) {
        const raster_vertex *v = &c.vertices[i];
        buffer_printf(text, "\n%2u: (%.7g, %.7g), depth %.8g, w %g, ", i, v->x - SCREEN_ORIGIN,
                      v->y - SCREEN_ORIGIN, v->z, v->w);
        if (s->coordinates)
            buffer_printf(text, "s %g, t %g", v->coordinate[0][0], v->coordinate[0][1]);
        if (!s->coordinates)
            buffer_printf(text, "%08X", in->list[RASTER_IN_VERTICES].word[VERTEX_WORDS * i + 4]);
    }
    if (c.count > MOST_LINES) buffer_printf(text, "\nand %u more", c.count - MOST_LINES);
    arena_free(&memory);
}

static void explain(const difference *d, buffer *text)
{
    const list want = d->want->list[d->output], got = d->got->list[d->output];
    if (want.count != got.count || want.word[0] != got.word[0] || list_equal(want, got)) return;
    const excuse found = raster_excuse(d);
    const size_t at = 2 + (size_t)found.y * want.word[0] + found.x;
    if (!found.excused)
        buffer_printf(text,
                      "Pixel (%u, %u) is one that no doubt excuses: expected %06X, actual %06X",
                      found.x, found.y, want.word[at] >> 8, got.word[at] >> 8);
}

/* Drops whole vertices: runs of 48, 12, 4, 3, 2 and 1, at eight places each from the end. */
static bool simplify(side *in, unsigned attempt, arena *memory)
{
    static const uint8_t runs[] = {48, 12, 4, 3, 2, 1};
    const list words = in->list[RASTER_IN_VERTICES];
    if (attempt >= 8 * COUNT_OF(runs)) return false;
    const uint32_t size = VERTEX_WORDS * runs[attempt / 8], at = size * (7 - attempt % 8);
    if (at + size > words.count) return true;
    uint32_t *kept = list_new(&in->list[RASTER_IN_VERTICES], memory, words.count - size);
    memcpy(kept, words.word, at * sizeof *kept);
    memcpy(kept + at, words.word + at + size, (words.count - at - size) * sizeof *kept);
    return true;
}

const suite flipper_raster_suite = {
    .is = {.name = "flipper.raster", .shape = SHAPE_PICTURE},
    .about =
        "The GameCube GPU's rasteriser: primitives, culling, scissor and interpolation, for a draw",
    .fields = assay_flipper_raster_fields,
    .model = model,
    SUITE_TABLE(rules, rule_count, raster_rules),
    .group_count = COUNT_OF(features),
    .group = group,
    .group_name = group_name,
    .group_noun = "feature",
    .describe = describe,
    .explain = explain,
    .generate = raster_generate,
    .default_random = 2800,
    .simplify = simplify,
    .keeps_list_bits = true,
    .carrier = &raster_carrier,
    .more_directed = (const directed *const[]){raster_directed, raster_pictures, NULL},
    SUITE_TABLE(bugs, bug_count, raster_bugs),
};
