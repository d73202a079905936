/* The DSP's address arithmetic. A circular buffer is the top wr + 1 words of an aligned block whose
 * size is a power of two. Evidence: captures from a console, and a gate-level simulation. */
#ifndef MODELS_GCDSP_ADDRESS_H
#define MODELS_GCDSP_ADDRESS_H

#include "models/rules.h"

/* suites/gcdsp/addr_rule_list.h has each one's sentence and evidence. */
enum {
    DSP_ADDRESS_ADDS,
    DSP_ADDRESS_WRAPS_AT_TOP,
    DSP_ADDRESS_WRAPS_AT_BOTTOM,
    DSP_ADDRESS_ALIGNED_BLOCK,
    DSP_ADDRESS_SMALLEST_BLOCK,
    DSP_ADDRESS_WRAPS_ONCE,
    DSP_ADDRESS_SUBTRACTS,
    DSP_ADDRESS_RULES
};

/* The block's size minus 1. */
static inline uint32_t dsp_block_mask(uint32_t wr)
{
    uint32_t mask = wr | 1;
    mask |= mask >> 1;
    mask |= mask >> 2;
    mask |= mask >> 4;
    return mask | mask >> 8;
}

/* All are 16-bit numbers, but `subtract`, which is 0 or 1. The rules are noted from `first_rule`
 * on. It has no branch, so that a loop of it is vectorised. */
static inline uint32_t dsp_next_address(uint32_t ar, uint32_t wr, uint32_t step, uint32_t subtract,
                                        rule_set *rules, unsigned first_rule)
{
    const uint32_t block = dsp_block_mask(wr), operand = (step ^ (0 - subtract)) & 0xFFFF;
    const uint32_t sum = ar + operand + subtract, backward = operand >> 15;
    const uint32_t carry = (ar & block) + (operand & block) + subtract > block;
    const uint32_t past_top = ~backward & carry;
    const uint32_t past_bottom = backward & (~carry | ((sum & block) < block - wr));
    const uint32_t distance = backward ? 0x10000 - operand - subtract : operand + subtract;
    const bool circular = wr != 0xFFFF;
    rule_use(rules, first_rule + DSP_ADDRESS_ADDS);
    rule_use_if(rules, first_rule + DSP_ADDRESS_WRAPS_AT_TOP, circular & past_top);
    rule_use_if(rules, first_rule + DSP_ADDRESS_WRAPS_AT_BOTTOM, circular & past_bottom);
    rule_use_if(rules, first_rule + DSP_ADDRESS_ALIGNED_BLOCK, (wr != block) & (wr != 0));
    rule_use_if(rules, first_rule + DSP_ADDRESS_SMALLEST_BLOCK, wr == 0);
    rule_use_if(rules, first_rule + DSP_ADDRESS_WRAPS_ONCE, distance > wr + 1);
    rule_use_if(rules, first_rule + DSP_ADDRESS_SUBTRACTS, subtract);
    return (sum + ((wr + 1) & (0 - past_bottom)) - ((wr + 1) & (0 - past_top))) & 0xFFFF;
}

#endif
