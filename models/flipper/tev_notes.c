/* The rules that a TEV state uses whatever the pixels are. */
#include "models/flipper/tev_state.h"

/* Whether a stage from `first` up to `end` writes this channel of a register. */
static bool is_written(const tev_state *tev, unsigned first, unsigned end, tev_operand operand)
{
    for (unsigned n = first; n < end; n++) {
        if (tev_lane_of(&tev->stages[n], operand.channel)->destination == operand.source)
            return true;
    }
    return false;
}

static bool is_shadowed(const tev_state *tev, bool konst, unsigned index, unsigned channel)
{
    return tev->shadowed[konst] >> (2 * index + (channel == GREEN || channel == BLUE)) & 1;
}

static void note_register(const tev_state *tev, unsigned n, tev_operand operand, unsigned reader,
                          rule_set *rules)
{
    const bool of_other_lane = (operand.channel == ALPHA) != (reader == ALPHA);
    rule_use_if(rules, TEV_READS_FIRST, of_other_lane && is_written(tev, n, n + 1, operand));
    if (is_written(tev, 0, n, operand)) {
        rule_use(rules, operand.source == TEV_PREV ? TEV_STAGE_ORDER : TEV_DESTINATION);
        return;
    }
    rule_use(rules, operand.source == TEV_PREV ? TEV_PREV_START : TEV_REGISTER_INPUT);
    rule_use_if(rules, TEV_FRESH_REGISTERS,
                operand.source != TEV_PREV && is_written(tev, n, tev->stage_count, operand));
    rule_use_if(rules, TEV_KONST_SEPARATE,
                is_shadowed(tev, false, operand.source, operand.channel));
}

static void note_konst(const tev_state *tev, unsigned n, unsigned channel, rule_set *rules)
{
    const unsigned selector = tev_lane_of(&tev->stages[n], channel)->konst;
    const bool one_channel = selector >= KONST_CHANNELS;
    rule_use_if(rules, TEV_KONST_PER_STAGE, n > 0);
    if (selector < (channel == ALPHA ? KONST_CHANNELS : KONST_COLOURS)) {
        rule_use(rules, selector < KONST_ZEROS ? TEV_KONST_FRACTION : TEV_KONST_ZERO);
        return;
    }
    rule_use(rules, one_channel ? TEV_KONST_CHANNEL : TEV_KONST_COLOUR);
    rule_use_if(rules, TEV_KONST_SEPARATE,
                is_shadowed(tev, true, selector & 3, one_channel ? selector >> 2 & 3 : channel));
    rule_use_if(rules, TEV_KONST_WIDTH, (tev_konst(tev, selector, channel) & ~255) != 0);
}

rule_set tev_operand_rules(const tev_state *tev, unsigned n, unsigned input, unsigned channel,
                           unsigned reader)
{
    const tev_stage *stage = &tev->stages[n];
    const tev_operand operand = tev_operand_of(tev, stage, input, channel);
    const unsigned code = stage->colour.input[input];
    const bool alpha_as_colour = channel != ALPHA && code < CC_ONE && code & 1;
    const bool swapped = operand.channel != (alpha_as_colour ? ALPHA : channel);
    rule_set rules = {0};
    rule_use_if(&rules, TEV_ALPHA_AS_COLOUR, alpha_as_colour);
    switch (operand.source) {
    case TEV_TEXEL:
        rule_use(&rules, TEV_TEXEL_INPUT);
        rule_use_if(&rules, TEV_TEXEL_SWAP, swapped);
        break;
    case TEV_RASTER:
        rule_use(&rules, TEV_RASTER_INPUT);
        rule_use_if(&rules, TEV_RASTER_SWAP, swapped);
        break;
    case TEV_KONST: note_konst(tev, n, channel, &rules); break;
    case TEV_FIXED:
        rule_use_if(&rules, TEV_HALF, operand.value == 128);
        rule_use_if(&rules, TEV_ONE, operand.value == 255);
        rule_use_if(&rules, TEV_ONE_AS_D, operand.value == 255 && input == INPUT_D);
        break;
    default: note_register(tev, n, operand, reader, &rules);
    }
    return rules;
}

static rule_set channel_rules(const tev_state *tev, unsigned n, unsigned channel)
{
    const tev_lane *lane = tev_lane_of(&tev->stages[n], channel);
    const bool compares = lane->bias == BIAS_COMPARE, packed = tev_compares_packed(lane);
    rule_set rules = {0};
    for (unsigned input = 0; input < TEV_INPUTS; input++) {
        const bool is_packed = packed && input <= INPUT_B;
        const unsigned first = is_packed ? RED : channel, last = is_packed ? lane->scale : channel;
        for (unsigned read = first; read <= last; read++) {
            rules = rules_in_either(rules, tev_operand_rules(tev, n, input, read, channel));
        }
    }
    rule_use_if(&rules, lane->sub ? TEV_COMPARE_EQUAL : TEV_COMPARE_GREATER, compares);
    rule_use_if(&rules, packed ? TEV_COMPARE_PACKED : TEV_COMPARE_EACH, compares);
    rule_use_if(&rules, TEV_COMPARE_SOURCE, packed && channel == ALPHA);
    return rules;
}

rule_set tev_state_rules(const tev_state *tev)
{
    const tev_stage *last = &tev->stages[tev->stage_count - 1];
    const tev_alpha_test *test = &tev->test;
    rule_set rules = {0};
    for (unsigned n = 0; n < tev->stage_count; n++) {
        for (unsigned channel = 0; channel < CHANNELS; channel++) {
            rules = rules_in_either(rules, channel_rules(tev, n, channel));
        }
    }
    rule_use_if(&rules, TEV_STAGE_ORDER, tev->stage_count > 1);
    rule_use_if(&rules, TEV_LAST_STAGE,
                last->colour.destination != TEV_PREV || last->alpha.destination != TEV_PREV);
    rule_use_if(&rules, TEV_ALPHA_TEST, (test->function[0] & test->function[1]) != TEST_ALWAYS);
    rule_use_if(&rules, TEV_ALPHA_JOIN, test->join != JOIN_AND);
    return rules;
}
