#include "models/flipper/pe.h"

pe_state pe_decode(const flipper_bp *bp)
{
    const uint32_t depth = bp->word[BP_DEPTH_MODE], blend = bp->word[BP_BLEND_MODE];
    const uint32_t alpha = bp->word[BP_CONSTANT_ALPHA], control = bp->word[BP_PIXEL_FORMAT];
    return (pe_state){.format = bp_bits(control, 0, 3),
                      .early = bp_bits(control, 6, 1),
                      .tests_depth = bp_bits(depth, 0, 1),
                      .depth_function = bp_bits(depth, 1, 3),
                      .writes_depth = bp_bits(depth, 4, 1),
                      .blends = bp_bits(blend, 0, 1),
                      .has_logic = bp_bits(blend, 1, 1),
                      .dithers = bp_bits(blend, 2, 1),
                      .writes_colour = bp_bits(blend, 3, 1),
                      .writes_alpha = bp_bits(blend, 4, 1),
                      .stored_factor = bp_bits(blend, 5, 3),
                      .source_factor = bp_bits(blend, 8, 3),
                      .subtracts = bp_bits(blend, 11, 1),
                      .logic = bp_bits(blend, 12, 4),
                      .constant_alpha = bp_bits(alpha, 0, 8),
                      .has_constant_alpha = bp_bits(alpha, 8, 1)};
}

static void note_factor(uint32_t code, rule_set *rules)
{
    if (code < FACTOR_OTHER) return;
    rule_use(rules, PE_FACTOR_COLOUR + code / 2 - 1);
    rule_use(rules, PE_BLEND_ROUNDING);
}

rule_set pe_state_rules(const pe_state *pe, bool discards)
{
    const bool weighs = pe->blends && !pe->subtracts, has_alpha = pe->format == EFB_RGBA6;
    rule_set rules = {0};
    rule_use(&rules, has_alpha ? PE_RGBA6 : pe->format == EFB_RGB8 ? PE_RGB8 : PE_OTHER_FORMAT);
    rule_use_if(&rules, PE_DISCARD, discards);
    rule_use_if(&rules, PE_DEPTH_TEST, pe->tests_depth);
    rule_use_if(&rules, PE_DEPTH_MASK, pe->tests_depth);
    rule_use_if(&rules, PE_WRITE_NEEDS_TEST, pe->writes_depth && !pe->tests_depth);
    rule_use_if(&rules, PE_EARLY_WRITES,
                discards && pe->early && pe->tests_depth && pe->writes_depth);
    rule_use_if(&rules, PE_BLEND, weighs);
    if (weighs) note_factor(pe->source_factor, &rules);
    if (weighs) note_factor(pe->stored_factor, &rules);
    rule_use_if(&rules, PE_BLEND_WIDTH, has_alpha && (pe->blends || pe->subtracts));
    rule_use_if(&rules, PE_SUBTRACT, pe->blends && pe->subtracts);
    rule_use_if(&rules, PE_LOGIC, pe->has_logic && !pe->blends);
    rule_use_if(&rules, PE_MODE_ORDER, pe->blends ? pe->has_logic : pe->subtracts);
    rule_use_if(&rules, PE_CONSTANT_ALPHA, pe->has_constant_alpha && has_alpha);
    rule_use_if(&rules, PE_DITHER, pe_dithers(pe));
    rule_use_if(&rules, PE_DITHER_PATTERN, pe_dithers(pe));
    rule_use_if(&rules, PE_COLOUR_MASK, !pe->writes_colour);
    rule_use_if(&rules, PE_ALPHA_MASK, has_alpha && pe->writes_alpha != pe->writes_colour);
    return rules;
}
