/* flipper.tev: the model as the runner calls it, its groups, and how its cases get simpler. */
#include "suites/flipper/tev.h"

static void model(const side *in, side *out, trial *t)
{
    tev_setup setup;
    tev_load(&setup, in->list[IN_WRITES]);
    t->rules = tev_state_rules(&setup.tev);
    rule_use_if(&t->rules, TEV_WRITE_MASK, setup.masked);
    out->list[OUT_IMAGE] = tev_paint(&setup.tev, in, NULL, &t->rules, t->memory);
    if (!setup.outside) return;
    t->rules = (rule_set){0};
    trial_undefined(t, OUT_IMAGE, UINT64_MAX);
}

static bool uses_any(rule_set rules, tev_rule first, tev_rule last)
{
    for (unsigned r = first; r <= last; r++) {
        if (rule_used(rules, r)) return true;
    }
    return false;
}

static bool only_mixes(const tev_lane *lane)
{
    return lane->clamp && !lane->sub && lane->bias == BIAS_NONE && lane->scale == SCALE_ONE;
}

/* A case is about the most particular feature that it uses. */
static unsigned group(const side *in)
{
    tev_setup setup;
    tev_load(&setup, in->list[IN_WRITES]);
    const tev_state *tev = &setup.tev;
    if (setup.masked) return ABOUT_MASK;
    if (tev->stage_count >= LONG_CHAIN) return ABOUT_LONG_CHAINS;
    const rule_set rules = tev_state_rules(tev);
    if (uses_any(rules, TEV_ALPHA_TEST, TEV_ALPHA_JOIN)) return ABOUT_ALPHA_TEST;
    if (uses_any(rules, TEV_COMPARE_GREATER, TEV_COMPARE_EQUAL)) return ABOUT_COMPARE;
    if (uses_any(rules, TEV_TEXEL_SWAP, TEV_RASTER_SWAP)) return ABOUT_SWAP;
    if (uses_any(rules, TEV_KONST_FRACTION, TEV_KONST_WIDTH)) return ABOUT_KONST;
    if (tev->stage_count > 1 || rule_used(rules, TEV_LAST_STAGE)) return ABOUT_REGISTERS;
    const bool plain = only_mixes(&tev->stages[0].colour) && only_mixes(&tev->stages[0].alpha);
    return plain ? ABOUT_INPUTS : ABOUT_ARITHMETIC;
}

static void group_name(unsigned index, buffer *text)
{
    static const char *const names[TEV_FEATURES] = {
        [ABOUT_INPUTS] = "inputs",
        [ABOUT_ARITHMETIC] = "arithmetic",
        [ABOUT_REGISTERS] = "stages and registers",
        [ABOUT_KONST] = "konst",
        [ABOUT_SWAP] = "swap tables",
        [ABOUT_COMPARE] = "compare modes",
        [ABOUT_ALPHA_TEST] = "alpha test",
        [ABOUT_LONG_CHAINS] = "long chains",
        [ABOUT_MASK] = "write mask",
    };
    buffer_puts(text, names[index]);
}

/* Drops each stage in turn, from the last. Those after it move up, with their konst selectors. */
static bool simplify(side *in, unsigned attempt, arena *memory)
{
    tev_setup setup;
    tev_load(&setup, in->list[IN_WRITES]);
    tev_state *tev = &setup.tev;
    if (attempt >= TEV_STAGES || tev->stage_count == 1) return false;
    const unsigned dropped = TEV_STAGES - 1 - attempt;
    if (dropped >= tev->stage_count) return true;
    tev->stage_count--;
    for (unsigned n = dropped; n < tev->stage_count; n++) tev->stages[n] = tev->stages[n + 1];
    in->list[IN_WRITES] = tev_encode(tev, memory);
    return true;
}

const suite flipper_tev_suite = {
    .is = {.name = "flipper.tev", .shape = SHAPE_PICTURE},
    .about = "The GameCube GPU's texture environment: 16 stages and the alpha test, over an image",
    .fields = assay_flipper_tev_fields,
    .model = model,
    SUITE_TABLE(rules, rule_count, tev_rules),
    .group_count = TEV_FEATURES,
    .group = group,
    .group_name = group_name,
    .group_noun = "feature",
    .describe = tev_describe,
    .explain = tev_explain,
    .generate = tev_generate,
    .default_random = 3600,
    .simplify = simplify,
    SUITE_TABLE(directed, directed_count, tev_directed),
    SUITE_TABLE(bugs, bug_count, tev_bugs),
};
