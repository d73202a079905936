/* The DSP's ALU and multiplier: what a computing instruction does. */
#ifndef MODELS_GCDSP_ALU_H
#define MODELS_GCDSP_ALU_H

#include "models/gcdsp/forms.h"
#include "models/rules.h"

/* suites/gcdsp/alu_rule_list.h has each one's sentence and evidence. */
enum {
    DSP_RULE_OTHERS_KEPT,
    DSP_RULE_FLAGS_KEPT,
    DSP_RULE_ZERO_AND_SIGN,
    DSP_RULE_EXTENSION,
    DSP_RULE_UNNORMALISED,
    DSP_RULE_STICKY_SET,
    DSP_RULE_STICKY_KEPT,
    DSP_RULE_STATUS_BIT,
    DSP_RULE_XL_IGNORED,
    DSP_RULE_WORD_OPERAND,
    DSP_RULE_PAIR_OPERAND,
    DSP_RULE_BYTE_OPERAND,
    DSP_RULE_LOW_OPERAND,
    DSP_RULE_ADD,
    DSP_RULE_SUBTRACT,
    DSP_RULE_COMPARE,
    DSP_RULE_ADD_CARRY,
    DSP_RULE_NO_BORROW,
    DSP_RULE_OVERFLOW,
    DSP_RULE_WRAPS,
    DSP_RULE_MOVE,
    DSP_RULE_NO_CARRY,
    DSP_RULE_ABSOLUTE,
    DSP_RULE_ABSOLUTE_OVERFLOW,
    DSP_RULE_LOGIC,
    DSP_RULE_LOGIC_FLAGS,
    DSP_RULE_BIT_TEST,
    DSP_RULE_SHIFT_IMMEDIATE,
    DSP_RULE_SHIFT_REGISTER,
    DSP_RULE_SHIFT_LSRN,
    DSP_RULE_SHIFT_MINUS,
    DSP_RULE_SEVEN_BIT_COUNT,
    DSP_RULE_MINUS_64,
    DSP_RULE_SHIFT_ZEROS_IN,
    DSP_RULE_SHIFT_SIGN_IN,
    DSP_RULE_SHIFT_ALL_OUT,
    DSP_RULE_PRODUCT_READ,
    DSP_RULE_CARRY_WORD,
    DSP_RULE_PRODUCT_FLAGS,
    DSP_RULE_THREE_OPERANDS,
    DSP_RULE_PRODUCT_SUBTRACT,
    DSP_RULE_PRODUCT_SUBTRACT_CARRY,
    DSP_RULE_ROUND_PRODUCT,
    DSP_RULE_ADDPAXZ,
    DSP_RULE_ROUND_ACCUMULATOR,
    DSP_RULE_TIES_TO_EVEN,
    DSP_RULE_CLEAR_PRODUCT,
    DSP_RULE_MULTIPLY,
    DSP_RULE_NEGATIVE_FACTOR,
    DSP_RULE_DOUBLED,
    DSP_RULE_NOT_DOUBLED,
    DSP_RULE_UNSIGNED,
    DSP_RULE_DP_IGNORED,
    DSP_RULE_ACCUMULATE,
    DSP_RULE_OLD_PRODUCT,
    DSP_RULE_OLD_ACCUMULATOR,
    DSP_RULE_WITHOUT_CARRY,
    DSP_RULE_WITH_CARRY,
    DSP_RULE_DIVIDE,
    DSP_RULE_QUOTIENT_BIT,
    DSP_RULE_MAGNITUDES,
    DSP_RULE_NORM_TESTS,
    DSP_RULE_NORM_STEPS,
    DSP_ALU_RULES
};

/* The registers that computing instructions use. The product is two numbers that the chip never
 * adds in place. How its multiplier splits a result between them is unknown; the model puts all of
 * it in the sum, which can only affect C, V and SV of a later instruction that reads it. */
typedef struct {
    uint64_t ac[2];
    uint64_t product_sum;   /* prod.h:prod.m1:prod.l */
    uint16_t product_carry; /* prod.m2, of weight 2^16 */
    uint16_t ax[4];         /* in register order: ax0.l, ax1.l, ax0.h, ax1.h */
    uint16_t sr;
} dsp_datapath;

/* What a core needs in order to join the result with that of a parallel move. */
typedef struct {
    uint32_t written; /* bit n stands for register n */
    int address_step; /* NORM adds this to the address register that is its source */
} dsp_effect;

typedef struct {
    const dsp_form *form;
    uint16_t word, word2;
} dsp_instruction;

/* Runs one of the first DSP_COMPUTING_FORMS forms, leaving out its parallel move. It reads
 * `before` and fills in all of `after`, which may be the same. */
dsp_effect dsp_compute(dsp_instruction instruction, const dsp_datapath *before, dsp_datapath *after,
                       rule_set *rules);

/* An operand as the ALU takes it, in 40 bits. */
uint64_t dsp_operand_value(dsp_instruction instruction, dsp_operand operand, const dsp_datapath *s);

static inline uint64_t dsp_product(const dsp_datapath *s)
{
    return (s->product_sum + ((uint64_t)s->product_carry << 16)) & DSP_MASK;
}

/* Z, N, E and U of a 40-bit result. */
static inline unsigned dsp_flags_of(uint64_t value)
{
    const bool fits = dsp_signed(value, 32) == dsp_signed(value, 40);
    return DSP_Z * (unsigned)!value | DSP_N * (unsigned)(value >> 39 & 1) |
           DSP_E * (unsigned)!fits | DSP_U * (unsigned)(~(value >> 31 ^ value >> 30) & 1);
}

/* The count that a word stands for: its low 7 bits, signed, save that -64 counts as 0. */
static inline int dsp_shift_count(uint16_t word)
{
    const int count = (int)dsp_signed(word, 7);
    return count == -64 ? 0 : count;
}

#endif
