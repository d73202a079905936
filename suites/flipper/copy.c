/* flipper.copy: the model as the runner calls it, its groups, and its cases in words. */
#include "suites/flipper/copy.h"

#include "suites/flipper/pe.h"
#include "suites/flipper/texture.h"

static void model(const side *in, side *out, trial *t)
{
    copy_plan plan;
    copy_plan_of(&plan, in);
    t->rules = plan.rules;
    out->list[0] = copy_paint(&plan, in, NULL, t->memory);
    if (plan.outside) not_judged(t, 1);
}

static void complete(test_case *c, arena *memory)
{
    (void)memory;
    copy_settle(&c->in);
}

/* A case is about the most particular feature that it uses. */
static unsigned group(const side *in)
{
    static const uint8_t signs[COPYING_FEATURES] = {[COPYING_FORMATS] = COPY_FORMAT,
                                                    COPY_FILTER,
                                                    COPY_GAMMA,
                                                    COPY_YUV,
                                                    COPY_HALVE,
                                                    COPY_DEPTH,
                                                    COPY_DISPLAY,
                                                    COPY_CLEAR_AFTER};
    copy_plan plan;
    copy_plan_of(&plan, in);
    unsigned feature = COPYING_CLEAR;
    while (feature && !rule_used(plan.rules, signs[feature])) feature--;
    return feature;
}

static void group_name(unsigned index, buffer *text)
{
    static const char *const names[COPYING_FEATURES] = {"rectangles and strides",
                                                        "copy formats",
                                                        "vertical filter",
                                                        "gamma",
                                                        "YUV and intensity",
                                                        "halving",
                                                        "depth copies",
                                                        "display copies",
                                                        "clearing"};
    buffer_puts(text, names[index]);
}

static void describe_copy(const copy_state *copy, buffer *text)
{
    static const char *const formats[] = {
        "R4", "R8", "RA4", "RA8", "RGB565", "RGB5A3", "RGBA8",
        "A8", "R8", "G8",  "B8",  "RG8",    "GB8",    "a reserved format"};
    const uint32_t *weights = copy->weights;
    buffer_printf(text, "%u x %u %s at (%u, %u) to %s", copy->width, copy->height,
                  copy->pe.format == EFB_DEPTH ? "depths" : "pixels", copy->x, copy->y,
                  copy->to_display ? "the display" : formats[MIN(copy->format, COPY_AS_RESERVED)]);
    if (copy->halves) buffer_puts(text, ", halved");
    if (rule_used(copy_state_rules(copy), COPY_FILTER)) {
        buffer_printf(text, ", filtered %u:%u:%u%s%s", weights[0], weights[1], weights[2],
                      copy->clamps_top ? "" : ", open at the top",
                      copy->clamps_bottom ? "" : ", open at the bottom");
    }
    if (copy->gamma) buffer_printf(text, ", gamma %s", copy->gamma == 1 ? "1.7" : "2.2");
    if (copy->intensity && copy->converts) buffer_puts(text, ", as YUV");
    if (copy->to_display && copy->scales)
        buffer_printf(text, ", stepping %u/256 of a row", copy->step);
    if (!copy->clears) return;
    put_pixel("\n    then cleared to ", copy->clear_colour, text);
    buffer_printf(text, " and depth 0x%06X, in ", copy->clear_depth);
    pe_describe_target(&copy->pe, text);
}

static void describe(const side *in, buffer *text)
{
    copy_plan plan;
    copy_plan_of(&plan, in);
    if (plan.outside) {
        buffer_printf(text, "not judged, since %s", plan.outside);
        return;
    }
    for (unsigned n = 0; n < plan.count; n++) {
        describe_copy(&plan.copies[n], text);
        buffer_puts(text, "\n");
    }
    buffer_printf(text, "from %s, with a stride of %u bytes; read back as ",
                  in->field[COPY_IN_PIXEL_FORMAT] ? "RGBA6" : "RGB8",
                  plan.copies[plan.count - 1].stride);
    if (plan.view.format == ASSAY_FLIPPER_COPY_DISPLAY) {
        buffer_puts(text, "Y, U and V");
    } else {
        texture_describe(&plan.view, text);
    }
}

static void explain(const difference *d, buffer *text)
{
    image_pair pair;
    copy_plan plan;
    copy_plan_of(&plan, d->in);
    if (plan.outside || !image_pair_of(d, &pair)) return;
    const copy_state *last = &plan.copies[plan.count - 1];
    const uint32_t column = (uint32_t)pair.first % pair.width,
                   row = (uint32_t)pair.first / pair.width;
    const uint32_t x = last->x + (column << last->halves), y = last->y + (row << last->halves);
    put_place(&pair, text);
    if (column < copy_result(last).width) {
        buffer_printf(text, " comes from (%u, %u) of the EFB", x, y);
        put_pixel(
            ", which was given ",
            image_at(d->in->list[last->pe.format == EFB_DEPTH ? COPY_IN_DEPTH : COPY_IN_COLOUR], x,
                     y),
            text);
    } else {
        buffer_puts(text, " is in the gap that the stride leaves");
    }
    put_outcome(&pair, text);
}

const suite flipper_copy_suite = {
    .is = {.name = "flipper.copy", .shape = SHAPE_PICTURE},
    .about = "The GameCube GPU's copies out of the EFB: formats, filter, gamma, YUV and the clear",
    .fields = assay_flipper_copy_fields,
    .model = model,
    SUITE_TABLE(rules, rule_count, copy_rules),
    .group_count = COPYING_FEATURES,
    .group = group,
    .group_name = group_name,
    .group_noun = "feature",
    .describe = describe,
    .explain = explain,
    .generate = copy_generate,
    .default_random = 2250,
    .complete = complete,
    .keeps_list_bits = true,
    .more_directed = (const directed *const[]){copy_directed, copy_pictures, NULL},
    .carrier = &copy_carrier,
    SUITE_TABLE(bugs, bug_count, copy_bugs),
};
