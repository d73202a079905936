/* flipper.combiner: the model as the runner calls it, its groups and its sweeps. */
#include "suites/flipper/combiner.h"

#include <stdio.h>

static void model(const side *in, side *out, trial *t)
{
    assay_flipper_combiner c = assay_flipper_combiner_inputs_of(in);
    c.out = combine(combiner_mode_of(&c), combiner_inputs_of(&c), &t->rules);
    if (c.bias == BIAS_COMPARE) {
        t->rules = (rule_set){0};
        trial_undefined(t, 0, UINT64_MAX);
    }
    assay_flipper_combiner_set_outputs(out, &c);
}

#define DEFINE_SCALE(name, fixed_scale)                                               \
    static inline void name##_one(assay_flipper_combiner *c)                          \
    {                                                                                 \
        c->scale = (fixed_scale);                                                     \
        c->out = combine(combiner_mode_of(c), combiner_inputs_of(c), &(rule_set){0}); \
    }                                                                                 \
    ASSAY_BATCH(name, assay_flipper_combiner, name##_one)
DEFINE_SCALE(times_one, SCALE_ONE)
DEFINE_SCALE(times_two, SCALE_TWO)
DEFINE_SCALE(times_four, SCALE_FOUR)
DEFINE_SCALE(halved, SCALE_HALF)

/* A sweep's batch is of one group, so all of it has the scale of its first case. */
#define DEFINE_BATCH(name)                                         \
    static void name(assay_batch *batch)                           \
    {                                                              \
        switch (*assay_flipper_combiner_columns_of(batch).scale) { \
        case SCALE_ONE: times_one(batch); break;                   \
        case SCALE_TWO: times_two(batch); break;                   \
        case SCALE_FOUR: times_four(batch); break;                 \
        default: halved(batch);                                    \
        }                                                          \
    }
FOR_EACH_CPU(DEFINE_BATCH, combine_all)

static unsigned group(const side *in)
{
    const assay_flipper_combiner c = assay_flipper_combiner_inputs_of(in);
    return c.alpha << 3 | c.sub << 2 | c.scale;
}

static void group_name(unsigned index, buffer *text)
{
    static const char *const scales[] = {"x1", "x2", "x4", "/2"};
    buffer_printf(text, "%s %s %s", index & 8 ? "alpha" : "colour", index & 4 ? "subtract" : "add",
                  scales[index & 3]);
}

void combiner_describe(combiner_mode mode, const char *d, const char *mix, buffer *text)
{
    static const char *const biases[] = {"", " + 128", " - 128", ""};
    static const char *const scales[] = {"", ") x 2", ") x 4", ") / 2"};
    const char *sign = mode.sub ? " - " : " + ";
    buffer_printf(text, "%s%s%s%s%s%s%s", mode.scale ? "(" : "", d ? d : "", d && mix ? sign : "",
                  mix ? mix : "", biases[mode.bias], scales[mode.scale],
                  mode.clamp ? ", clamped" : "");
}

static void describe(const side *in, buffer *text)
{
    const assay_flipper_combiner c = assay_flipper_combiner_inputs_of(in);
    char d[12], mix[48];
    buffer_puts(text, c.alpha ? "alpha: " : "colour: ");
    if (c.bias == BIAS_COMPARE) {
        buffer_puts(text, "bias 3 is a comparison, which flipper.tev covers");
        return;
    }
    (void)snprintf(d, sizeof d, "%d", c.d);
    (void)snprintf(mix, sizeof mix, "lerp(%d, %d, %d)", c.a, c.b, c.c);
    combiner_describe(combiner_mode_of(&c), d, mix, text);
}

static void explain(const difference *d, buffer *text)
{
    const assay_flipper_combiner c = assay_flipper_combiner_inputs_of(d->in);
    const combiner_mode mode = combiner_mode_of(&c);
    const int32_t mix = combiner_mix(combiner_inputs_of(&c)), term = combiner_term(mode, mix);
    buffer_printf(text,
                  "The mix is %d + %d/256. Scaled, rounded and signed it is %d, and the result "
                  "before the limit is %d.",
                  mix >> 8, mix & 255, term, combiner_sum(mode, c.d, term));
}

static const int64_t edges[] = {-1024, -1, 0, 1, 2, 127, 128, 129, 254, 255, 256, 1023};

/* clang-format off */
#define EVERY_MODE {"alpha", 0, 2}, {"sub", 0, 2}, {"scale", 0, 4}, {"bias", 0, 3}, {"clamp", 0, 2}
#define AT_EDGES(name) {name, 0, COUNT_OF(edges), edges, .open = true}
/* clang-format on */

static const space spaces[] = {
    {"every 8-bit a, b and c in every mode, at one d",
     {EVERY_MODE, {"d", 0, 1, .open = true}, {"a", 0, 256}, {"b", 0, 256}, {"c", 0, 256}},
     3},
    {"every d in every mode, against edge values of a, b and c",
     {EVERY_MODE, AT_EDGES("a"), AT_EDGES("b"), AT_EDGES("c"), {"d", (uint64_t)-1024, 2048}},
     3},
};

const suite flipper_combiner_suite = {
    .is = {.name = "flipper.combiner", .shape = SHAPE_RECORD},
    .about = "The GameCube GPU's colour arithmetic: one channel of one TEV stage",
    .fields = assay_flipper_combiner_fields,
    .model = model,
    .batch = CPU_VERSIONS(combine_all),
    SUITE_TABLE(rules, rule_count, combiner_rules),
    .group_count = 16,
    .group = group,
    .group_name = group_name,
    .group_noun = "mode",
    .grid_columns = 4,
    .describe = describe,
    .explain = explain,
    .generate = combiner_generate,
    .default_random = 48000,
    .starter = "scale=0 bias=0 clamp=0 a=0 b=0 => out=d",
    SUITE_TABLE(directed, directed_count, combiner_directed),
    SUITE_TABLE(spaces, space_count, spaces),
    .carrier = &combiner_carrier,
    SUITE_TABLE(bugs, bug_count, combiner_bugs),
    SUITE_TABLE(curves, curve_count, combiner_curves),
};
