/* flipper.pe: the model as the runner calls it, its groups, and its cases in words. */
#include "suites/flipper/pe.h"

#include <assay/flipper_pe.h>

bool pe_state_of(const side *in, pe_state *pe)
{
    const list writes = in->list[PE_IN_WRITES];
    flipper_bp bp = {0};
    bool covered = true;
    for (uint32_t i = 0; i < writes.count; i++) {
        bp_write(&bp, writes.word[i]);
        covered &= (writes.word[i] >> 24 & ~3U) == BP_DEPTH_MODE;
    }
    *pe = pe_decode(&bp);
    return covered;
}

rule_set pe_case_rules(const pe_state *pe, const side *in)
{
    const assay_image discarded = image_of(in->list[PE_IN_DISCARDED]);
    uint32_t any = 0;
    for (size_t i = 0; i < image_area(discarded); i++) any |= discarded.pixels[i];
    return pe_state_rules(pe, any != 0);
}

static void paint_span(const pe_state *pe, const side *in, const flipper_efb *efb,
                       shade_input *span)
{
    const size_t first = (size_t)span->y * efb->width + (size_t)span->x;
    shade_output shaded;
    tev_unpack(&shaded.colour, image_of(in->list[PE_IN_SOURCE]).pixels + first, span->count);
    for (uint32_t i = 0, x = (uint32_t)span->x, y = (uint32_t)span->y; i < span->count; i++, x++) {
        span->depth[i] = shaded.depth[i] =
            (int32_t)(image_at(in->list[PE_IN_SOURCE_DEPTH], x, y) >> 8);
        shaded.passed[i] = !image_at(in->list[PE_IN_DISCARDED], x, y);
        efb->colour[first + i] = efb_stored(pe->format, image_at(in->list[PE_IN_STORED], x, y));
        efb->depth[first + i] = image_at(in->list[PE_IN_STORED_DEPTH], x, y) >> 8;
    }
    pe_write_span(pe, efb, span, &shaded);
    for (size_t at = first; at < first + span->count; at++) {
        efb->colour[at] = efb_colour(pe->format, efb->colour[at]);
        efb->depth[at] = depth_as_pixel(efb->depth[at]);
    }
}

void pe_paint(const pe_state *pe, const side *in, side *out, arena *memory)
{
    const assay_image source = image_of(in->list[PE_IN_SOURCE]);
    flipper_efb efb = {.width = source.width, .height = source.height};
    efb.colour = image_new(&out->list[PE_OUT_IMAGE], memory, efb.width, efb.height);
    efb.depth = image_new(&out->list[PE_OUT_DEPTH], memory, efb.width, efb.height);
    shade_input span;
    for (span.y = 0; span.y < (int32_t)efb.height; span.y++) {
        for (span.x = 0; span.x < (int32_t)efb.width; span.x += TEV_SPAN) {
            span.count = MIN(efb.width - (uint32_t)span.x, TEV_SPAN);
            paint_span(pe, in, &efb, &span);
        }
    }
}

static void model(const side *in, side *out, trial *t)
{
    pe_state pe;
    const bool covered = pe_state_of(in, &pe);
    t->rules = pe_case_rules(&pe, in);
    pe_paint(&pe, in, out, t->memory);
    if (!covered) not_judged(t, PE_OUTPUTS);
}

/* A case is about the most particular feature that it uses. */
static unsigned group(const side *in)
{
    static const uint8_t signs[][2] = {{PE_COLOUR_MASK, WRITING_MASKS},
                                       {PE_ALPHA_MASK, WRITING_MASKS},
                                       {PE_CONSTANT_ALPHA, WRITING_CONSTANT_ALPHA},
                                       {PE_DITHER, WRITING_DITHER},
                                       {PE_DISCARD, WRITING_DISCARDS},
                                       {PE_DEPTH_TEST, WRITING_DEPTH},
                                       {PE_WRITE_NEEDS_TEST, WRITING_DEPTH},
                                       {PE_LOGIC, WRITING_LOGIC},
                                       {PE_SUBTRACT, WRITING_SUBTRACT},
                                       {PE_FACTOR_STORED_ALPHA, WRITING_STORED_ALPHA},
                                       {PE_FACTOR_SOURCE_ALPHA, WRITING_SOURCE_ALPHA},
                                       {PE_BLEND, WRITING_COLOUR_FACTORS}};
    pe_state pe;
    pe_state_of(in, &pe);
    const rule_set rules = pe_case_rules(&pe, in);
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (rule_used(rules, signs[i][0])) return signs[i][1];
    }
    return WRITING_FORMATS;
}

static void group_name(unsigned index, buffer *text)
{
    static const char *const names[WRITING_FEATURES] = {
        "pixel formats",         "depth test",      "discarded pixels",
        "source alpha blending", "colour blending", "stored alpha blending",
        "subtracting",           "logic ops",       "dither",
        "constant alpha",        "write masks"};
    buffer_puts(text, names[index]);
}

static void put_factor(uint32_t code, const char *other, buffer *text)
{
    const char *const plain[] = {"", other, "new.a", "stored.a"};
    if (code <= FACTOR_ONE) {
        buffer_printf(text, "%u", code);
    } else {
        buffer_printf(text, code & 1 ? "(1 - %s)" : "%s", plain[code / 2]);
    }
}

static void describe_colour(const pe_state *pe, buffer *text)
{
    static const char *const ops[] = {"0",
                                      "new & stored",
                                      "new & ~stored",
                                      "new",
                                      "~new & stored",
                                      "stored",
                                      "new ^ stored",
                                      "new | stored",
                                      "~(new | stored)",
                                      "~(new ^ stored)",
                                      "~stored",
                                      "new | ~stored",
                                      "~new",
                                      "~new | stored",
                                      "~(new & stored)",
                                      "255"};
    buffer_puts(text, "pixel = ");
    if (!pe->blends || pe->subtracts) {
        buffer_puts(text, pe->blends ? "stored - new" : pe->has_logic ? ops[pe->logic] : "new");
        return;
    }
    buffer_puts(text, "new x ");
    put_factor(pe->source_factor, "stored", text);
    buffer_puts(text, " + stored x ");
    put_factor(pe->stored_factor, "new", text);
}

void pe_describe_target(const pe_state *pe, buffer *text)
{
    static const char *const formats[] = {"RGB8", "RGBA6", "RGB565", "depth only", "YUV"};
    static const char *const masks[] = {"neither colour nor alpha", "colour", "alpha",
                                        "colour and alpha"};
    buffer_printf(text, "%s; writes %s%s", formats[MIN(pe->format, 4)],
                  masks[pe->writes_colour | pe->writes_alpha << 1],
                  pe->writes_depth ? ", and depth" : "");
}

static void describe(const side *in, buffer *text)
{
    pe_state pe;
    if (!pe_state_of(in, &pe))
        buffer_puts(text, "not judged, since a write goes to a register outside this unit\n");
    describe_colour(&pe, text);
    if (pe.has_constant_alpha) buffer_printf(text, ", with an alpha of %u", pe.constant_alpha);
    if (pe.dithers) buffer_puts(text, ", dithered");
    if (pe.tests_depth) {
        buffer_printf(text, ", if its depth passes \"%s\"%s",
                      test_function_names[pe.depth_function], pe.early ? " early" : "");
    }
    buffer_puts(text, "\n");
    pe_describe_target(&pe, text);
}

static void explain(const difference *d, buffer *text)
{
    image_pair pair;
    if (!image_pair_of(d, &pair)) return;
    const uint32_t x = (uint32_t)pair.first % pair.width, y = (uint32_t)pair.first / pair.width;
    const list *in = d->in->list;
    put_place(&pair, text);
    put_pixel(": new ", image_at(in[PE_IN_SOURCE], x, y), text);
    buffer_printf(text, " at depth 0x%06X%s", image_at(in[PE_IN_SOURCE_DEPTH], x, y) >> 8,
                  image_at(in[PE_IN_DISCARDED], x, y) ? ", discarded" : "");
    put_pixel("\nover ", image_at(in[PE_IN_STORED], x, y), text);
    buffer_printf(text, " at depth 0x%06X", image_at(in[PE_IN_STORED_DEPTH], x, y) >> 8);
    put_outcome(&pair, text);
}

const suite flipper_pe_suite = {
    .is = {.name = "flipper.pe", .shape = SHAPE_PICTURE},
    .about =
        "The GameCube GPU's pixel engine: the depth test, blending, logic ops, masks and dither",
    .fields = assay_flipper_pe_fields,
    .model = model,
    SUITE_TABLE(rules, rule_count, pe_rules),
    .group_count = WRITING_FEATURES,
    .group = group,
    .group_name = group_name,
    .group_noun = "feature",
    .describe = describe,
    .explain = explain,
    .generate = pe_generate,
    .default_random = 3300,
    .keeps_list_bits = true,
    .more_directed = (const directed *const[]){pe_directed, pe_pictures, NULL},
    .carrier = &pe_carrier,
    SUITE_TABLE(bugs, bug_count, pe_bugs),
};
