/* flipper.tev: the model as the runner calls it, its groups, and how its cases get simpler. */
#include "suites/flipper/tev.h"

static void model(const side *in, side *out, trial *t)
{
    tev_setup setup;
    tev_load(&setup, in->list[IN_WRITES]);
    const bool repeats = tev_bind(&setup.shade, in, t->memory);
    t->rules = shade_state_rules(&setup.shade);
    rule_use_if(&t->rules, TEV_WRITE_MASK, setup.masked);
    tev_paint(&setup.shade, in, NULL, &t->rules, out, t->memory);
    if (setup.outside || !repeats) not_judged(t, TEV_OUTPUTS);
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

/* TEV_FEATURES if it has none. */
static tev_feature effect_of(const shade_state *shade)
{
    const rule_set rules = shade_state_rules(shade);
    bool from_offset_alone = false;
    for (unsigned n = 0; n < shade->tev.stage_count; n++) {
        const indirect_command command = shade->sources[n].indirect;
        from_offset_alone |=
            command.wrap[0] == INDIRECT_WRAP_ZERO && command.matrix && !command.add_previous;
    }
    if (shade->depth_texture.op) return ABOUT_DEPTH_TEXTURE;
    if (shade->fog.law) return shade->fog.law < FOG_EXP ? ABOUT_LINEAR_FOG : ABOUT_CURVED_FOG;
    if (from_offset_alone || rule_used(rules, TEV_BUMP_ALPHA)) return ABOUT_BUMPS;
    if (uses_any(rules, TEV_INDIRECT_SHIFT, TEV_INDIRECT_ADD)) return ABOUT_TILES;
    if (uses_any(rules, TEV_INDIRECT_SCALE_BITS, TEV_INDIRECT_UNSET)) return ABOUT_WARPS;
    return uses_any(rules, TEV_STAGE_MAP, TEV_RASTER_CODES) ? ABOUT_SOURCES : TEV_FEATURES;
}

/* A case is about the most particular feature that it uses. */
static unsigned group(const side *in)
{
    tev_setup setup;
    tev_load(&setup, in->list[IN_WRITES]);
    const tev_state *tev = &setup.shade.tev;
    const tev_feature effect = setup.has_effects ? effect_of(&setup.shade) : TEV_FEATURES;
    if (effect != TEV_FEATURES) return effect;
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
        [ABOUT_SOURCES] = "maps, coordinates and channels",
        [ABOUT_WARPS] = "indirect warps",
        [ABOUT_TILES] = "tiles and chained offsets",
        [ABOUT_BUMPS] = "bump maps",
        [ABOUT_DEPTH_TEXTURE] = "depth textures",
        [ABOUT_LINEAR_FOG] = "linear fog",
        [ABOUT_CURVED_FOG] = "exponential fog",
    };
    buffer_puts(text, names[index]);
}

/* Drops each stage in turn, from the last. Those after it move up, with their konst selectors. */
static bool simplify(side *in, unsigned attempt, arena *memory)
{
    tev_setup setup;
    tev_load(&setup, in->list[IN_WRITES]);
    tev_state *tev = &setup.shade.tev;
    if (attempt >= TEV_STAGES || tev->stage_count == 1 || setup.has_effects) return false;
    const unsigned dropped = TEV_STAGES - 1 - attempt;
    if (dropped >= tev->stage_count) return true;
    tev->stage_count--;
    for (unsigned n = dropped; n < tev->stage_count; n++) tev->stages[n] = tev->stages[n + 1];
    in->list[IN_WRITES] = tev_encode(tev, memory);
    return true;
}

const suite flipper_tev_suite = {
    .is = {.name = "flipper.tev", .shape = SHAPE_PICTURE},
    .about = "The GameCube GPU's texture environment: 16 stages, indirect texturing, the alpha "
             "test and fog",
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
    .default_random = 4800,
    .simplify = simplify,
    SUITE_TABLE(directed, directed_count, tev_directed),
    .more_directed = (const directed *const[]){tev_effect_cases, tev_effect_pictures, NULL},
    .carrier = &tev_carrier,
    SUITE_TABLE(bugs, bug_count, tev_bugs),
};
