/* flipper.combiner: its rules, and how far their doubts reach. */
#include "suites/flipper/combiner.h"

value_range combiner_leeway(combiner_mode mode, combiner_inputs in)
{
    rule_set used = {0};
    combiner_note(mode, in, &used);
    const bool doubted =
        rule_used(used, COMBINER_D_ROUNDING) || rule_used(used, COMBINER_ALPHA_ROUNDING);
    const int32_t mix = combiner_mix(in), sum = combiner_sum(mode, in.d, combiner_term(mode, mix));
    /* With a whole mix, only the halving rounds, and the model already takes that downward. The
     * step comes before the limit: no rounding turns 400 into 254. */
    const bool may_fall = doubted && (mix & 255) != 0;
    return (value_range){combiner_limit(mode, sum - may_fall), combiner_limit(mode, sum + doubted)};
}

static bool is_rounding(const difference *d)
{
    const assay_flipper_combiner c = assay_flipper_combiner_inputs_of(d->in);
    const value_range allowed = combiner_leeway(combiner_mode_of(&c), combiner_inputs_of(&c));
    const int32_t got = assay_flipper_combiner_outputs_of(d->got).out;
    return got >= allowed.least && got <= allowed.most;
}

const rule combiner_rules[COMBINER_RULES] = {
    COMBINER_RULE_ROWS("out", "out", "out", is_rounding, is_rounding)};
