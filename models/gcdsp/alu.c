/* Evidence: captures from a console, unless a comment says otherwise. "Simulation" is a gate-level
 * one, whose cases all start with sr = 0. */
#include "models/gcdsp/alu.h"

/* One instruction on its way through the ALU. */
typedef struct {
    dsp_instruction is;
    const dsp_datapath *before;
    unsigned target; /* which accumulator */
    /* What they become. Nothing is stored before the end, so that `before` may be the real state.
     */
    uint64_t accumulator, product_sum;
    uint16_t product_carry, sr;
    dsp_effect effect;
    rule_set rules;
} step;

typedef struct {
    uint64_t value;
    bool carry, overflow;
} result;

static void note(step *s, unsigned rule) { rule_use(&s->rules, rule); }
static void note_if(step *s, unsigned rule, bool used) { rule_use_if(&s->rules, rule, used); }

static bool is_negative(uint64_t value) { return (value & DSP_SIGN) != 0; }
static bool is_middle_word(unsigned place) { return place == DSP_AC0_M || place == DSP_AC1_M; }
static uint64_t invert(uint64_t value) { return value ^ DSP_MASK; }
static uint64_t magnitude(uint64_t value)
{
    return is_negative(value) ? (0 - value) & DSP_MASK : value;
}

/* Of a place in ax0 or ax1, or an accumulator's middle word. */
static uint16_t word_at(const dsp_datapath *s, unsigned place)
{
    const uint16_t words[] = {s->ax[place % 4], dsp_middle(s->ac[place % 2])};
    return words[place >= DSP_AC0_L];
}

/* Picks from tables, since the host would mispredict a switch for most random instructions. */
uint64_t dsp_operand_value(dsp_instruction instruction, dsp_operand operand, const dsp_datapath *s)
{
    enum { CONSTANT, WHOLE, PAIR, HALF, MIDDLE, WORD2, BYTE, COUNT };
    /* clang-format off */
    static const uint8_t kind_at[DSP_PLACES] = {
        [DSP_AX0_L] = HALF, [DSP_AX1_L] = HALF, [DSP_AX0_H] = HALF, [DSP_AX1_H] = HALF,
        [DSP_AC0_M] = MIDDLE, [DSP_AC1_M] = MIDDLE, [DSP_AC0] = WHOLE, [DSP_AC1] = WHOLE,
        [DSP_AX0] = PAIR, [DSP_AX1] = PAIR, [DSP_WORD2] = WORD2, [DSP_BYTE] = BYTE,
        [DSP_COUNT] = COUNT};
    /* clang-format on */
    const unsigned place = dsp_place(operand, instruction.word), kind = kind_at[place];
    /* i = 7 would be IM, but does nothing. */
    if (place == DSP_STATUS_BIT)
        return (unsigned)((DSP_T << (instruction.word & 7)) & ~(DSP_IM | DSP_ALWAYS_ZERO));
    const uint64_t ac = s->ac[place % 2];
    const uint64_t values[] = {[CONSTANT] = (uint64_t)(int64_t)operand.constant,
                               [WHOLE] = ac,
                               [PAIR] = (uint64_t)dsp_signed(s->ax[2 + place % 2], 16) << 16 |
                                        s->ax[place % 2],
                               [HALF] = (uint64_t)dsp_signed(s->ax[place % 4], 16) << 16,
                               [MIDDLE] = (uint64_t)dsp_signed(ac, 32) & ~DSP_LOW,
                               [WORD2] = (uint64_t)dsp_signed(instruction.word2, 16) << 16,
                               [BYTE] = (uint64_t)dsp_signed(instruction.word, 8) << 16,
                               [COUNT] = (uint64_t)dsp_signed(instruction.word, 7) << 16};
    return values[kind] & DSP_MASK;
}

static unsigned source_place(const step *s) { return dsp_place(s->is.form->source, s->is.word); }

/* Notes the rule by which a source that is used as a number was widened. */
static uint64_t as_number(step *s, uint64_t source)
{
    const unsigned place = source_place(s);
    note_if(s, DSP_RULE_WORD_OPERAND, place < DSP_REGISTERS || place == DSP_WORD2);
    note_if(s, DSP_RULE_PAIR_OPERAND, place == DSP_AX0 || place == DSP_AX1);
    note_if(s, DSP_RULE_BYTE_OPERAND, place == DSP_BYTE);
    return source;
}

static void write_status(step *s, unsigned mask, unsigned bits)
{
    s->sr = (uint16_t)((s->before->sr & ~mask) | bits);
    s->effect.written |= 1U << DSP_SR;
}

static void write_flags(step *s, unsigned flags)
{
    const bool overflow = flags & DSP_V, sticky = s->before->sr & DSP_SV;
    write_status(s, DSP_FLAGS, flags | (overflow ? DSP_SV : 0U));
    note(s, DSP_RULE_EXTENSION);
    note(s, DSP_RULE_UNNORMALISED);
    note_if(s, DSP_RULE_STICKY_SET, overflow & !sticky);
    note_if(s, DSP_RULE_STICKY_KEPT, sticky);
}

static void set_flags(step *s, result r)
{
    write_flags(s, dsp_flags_of(r.value) | (r.carry ? DSP_C : 0U) | (r.overflow ? DSP_V : 0U));
    note(s, DSP_RULE_ZERO_AND_SIGN);
}

static void set_target(step *s, result r)
{
    s->accumulator = r.value;
    s->effect.written |= (1U << DSP_AC0_H | 1U << DSP_AC0_M | 1U << DSP_AC0_L) << s->target;
    set_flags(s, r);
}

static void compare(step *s, result r)
{
    note(s, DSP_RULE_COMPARE);
    set_flags(s, r);
}

/* A result that did not come from the adder. */
static result plain(step *s, uint64_t value)
{
    note(s, DSP_RULE_NO_CARRY);
    return (result){value, false, false};
}

static result adder(uint64_t x, uint64_t y, bool carry)
{
    const uint64_t sum = x + y + carry;
    return (result){sum & DSP_MASK, sum >> 40, is_negative(~(x ^ y) & (x ^ sum))};
}

static result overflowing(step *s, result r)
{
    note(s, DSP_RULE_OVERFLOW);
    note_if(s, DSP_RULE_WRAPS, r.overflow);
    return r;
}

static result add(step *s, uint64_t x, uint64_t y)
{
    note(s, DSP_RULE_ADD);
    note(s, DSP_RULE_ADD_CARRY);
    return overflowing(s, adder(x, y, false));
}

/* Carry means "no borrow", so subtracting zero sets it. */
static result subtract(step *s, uint64_t x, uint64_t y)
{
    note(s, DSP_RULE_SUBTRACT);
    note(s, DSP_RULE_NO_BORROW);
    return overflowing(s, adder(x, invert(y), true));
}

/* Evidence: the simulation with C clear, and only an emulator with C set. */
static result add_with_carry(step *s, uint64_t x, uint64_t y)
{
    const bool carry = s->before->sr & DSP_C;
    note(s, carry ? DSP_RULE_WITH_CARRY : DSP_RULE_WITHOUT_CARRY);
    return overflowing(s, adder(x, y, carry));
}

static result absolute(step *s, uint64_t value)
{
    note(s, DSP_RULE_ABSOLUTE);
    note_if(s, DSP_RULE_ABSOLUTE_OVERFLOW, value == DSP_SIGN);
    return (result){magnitude(value), false, value == DSP_SIGN};
}

/* What to add before the low word is cleared, to round to nearest with ties to even. */
static uint64_t rounding_for(step *s, uint64_t value)
{
    note_if(s, DSP_RULE_TIES_TO_EVEN, (value & DSP_LOW) == 0x8000);
    return 0x7FFF + (value >> 16 & 1);
}

static result without_low_word(result r)
{
    r.value &= ~DSP_LOW;
    return r;
}

static result round_accumulator(step *s, uint64_t value)
{
    note(s, DSP_RULE_ROUND_ACCUMULATOR);
    return without_low_word(overflowing(s, adder(value, rounding_for(s, value), false)));
}

/* Z and N are of the middle word, but E and U of the whole accumulator. */
static void logic(step *s, uint64_t bits)
{
    const uint64_t middle = bits & DSP_MIDDLE;
    const uint64_t value = (s->before->ac[s->target] & ~DSP_MIDDLE) | middle;
    s->accumulator = value;
    s->effect.written |= 1U << (DSP_AC0_M + s->target);
    write_flags(s, (dsp_flags_of(value) & (DSP_E | DSP_U)) | (middle ? 0U : DSP_Z) |
                       (middle >> 31 ? DSP_N : 0U));
    note(s, DSP_RULE_LOGIC);
    note(s, DSP_RULE_LOGIC_FLAGS);
    note(s, DSP_RULE_NO_CARRY);
    note_if(s, DSP_RULE_XL_IGNORED, s->before->sr & DSP_XL);
}

static void test_bits(step *s, uint64_t wrong_bits)
{
    note(s, DSP_RULE_BIT_TEST);
    write_status(s, DSP_T, wrong_bits & DSP_MIDDLE ? 0U : DSP_T);
}

static void change_status(step *s, uint64_t bit, bool set)
{
    note(s, DSP_RULE_STATUS_BIT);
    write_status(s, (unsigned)bit, set ? (unsigned)bit : 0);
}

/* Left by a positive count, and right by a negative one. */
static uint64_t shifted(uint64_t value, int count, bool arithmetic)
{
    const uint64_t fill = arithmetic && is_negative(value) ? DSP_MASK : 0;
    return count >= 0 ? value << count & DSP_MASK : ((value ^ fill) >> -count) ^ fill;
}

/* Evidence: of the shifts by minus a register, the console ran only LSRN and ASRN; the rest are
 * from the simulation. */
static result shift(step *s, uint64_t value, uint64_t source)
{
    const dsp_operation kind = s->is.form->operation;
    const bool minus = kind == DSP_LOGICAL_BY_MINUS || kind == DSP_ARITHMETIC_BY_MINUS;
    const bool arithmetic = kind == DSP_ARITHMETIC || kind == DSP_ARITHMETIC_BY_MINUS;
    const unsigned place = source_place(s);
    const bool by_register = place < DSP_REGISTERS;
    const uint16_t word = dsp_middle(source);
    const int given = dsp_shift_count(word), count = minus ? -given : given;
    const unsigned by_minus = place == DSP_AC1_M ? DSP_RULE_SHIFT_LSRN : DSP_RULE_SHIFT_MINUS;
    note(s, minus ? by_minus : by_register ? DSP_RULE_SHIFT_REGISTER : DSP_RULE_SHIFT_IMMEDIATE);
    note_if(s, DSP_RULE_SEVEN_BIT_COUNT, by_register & (dsp_signed(word, 16) != given));
    note_if(s, DSP_RULE_MINUS_64, dsp_signed(word, 7) == -64);
    note_if(s, arithmetic ? DSP_RULE_SHIFT_SIGN_IN : DSP_RULE_SHIFT_ZEROS_IN,
            (count < 0) & is_negative(value));
    note_if(s, DSP_RULE_SHIFT_ALL_OUT, (count >= 40) | (count <= -40));
    note_if(s, DSP_RULE_XL_IGNORED, is_middle_word(place) && s->before->sr & DSP_XL);
    return plain(s, shifted(value, count, arithmetic));
}

/* One step of a non-restoring division. The top byte does not shift. Evidence: the simulation. */
static result divide(step *s, uint64_t remainder, uint64_t divisor)
{
    const bool agree = !is_negative(remainder ^ divisor);
    const result t = adder(remainder, agree ? invert(divisor) : divisor, agree);
    const bool quotient = !is_negative(t.value ^ divisor);
    note(s, DSP_RULE_DIVIDE);
    note_if(s, DSP_RULE_QUOTIENT_BIT, quotient);
    return (result){(t.value >> 32 << 32) | (t.value << 1 & UINT32_MAX) | quotient, t.carry, false};
}

/* Evidence: the simulation. */
static result compare_magnitudes(step *s, uint64_t x, uint64_t y)
{
    const result r = adder(magnitude(x), invert(magnitude(y)), true);
    note(s, DSP_RULE_MAGNITUDES);
    return (result){r.value, r.carry, false};
}

/* Evidence: the simulation with E, U and Z clear, and only an emulator otherwise. */
static result normalise(step *s, uint64_t value)
{
    const unsigned flags = s->before->sr & (DSP_E | DSP_U | DSP_Z);
    const int count = flags & DSP_E ? -1 : flags == DSP_U;
    s->effect.address_step = -count;
    note(s, flags ? DSP_RULE_NORM_STEPS : DSP_RULE_NORM_TESTS);
    return plain(s, shifted(value, count, true));
}

/* One addition of x, the product's two words (inverted, to subtract them) and a constant. Adding
 * the two words first gives the same value, but another C or V in one case of 17. */
static result add_product(step *s, uint64_t x, bool minus, uint64_t constant)
{
    const uint64_t flip = minus ? DSP_MASK : 0;
    const uint64_t sum = s->before->product_sum ^ flip;
    const uint64_t carry = (uint64_t)s->before->product_carry << 16 ^ flip;
    const uint64_t as_unsigned = x + sum + carry + constant;
    const uint64_t as_signed =
        (uint64_t)(dsp_signed(x, 40) + dsp_signed(sum, 40) + dsp_signed(carry, 40)) + constant;
    note(s, minus ? DSP_RULE_PRODUCT_SUBTRACT : DSP_RULE_PRODUCT_READ);
    note(s, minus ? DSP_RULE_PRODUCT_SUBTRACT_CARRY : DSP_RULE_PRODUCT_FLAGS);
    note_if(s, DSP_RULE_CARRY_WORD, s->before->product_carry != 0);
    note_if(s, DSP_RULE_THREE_OPERANDS, s->before->product_carry != 0);
    note_if(s, DSP_RULE_OLD_PRODUCT, s->is.form->multiplier != DSP_KEEP_PRODUCT);
    return (result){as_unsigned & DSP_MASK, as_unsigned >> 40 & 1,
                    (as_signed >> 40 ^ as_signed >> 39) & 1};
}

static result round_product(step *s, uint64_t x)
{
    note(s, source_place(s) == DSP_NOWHERE ? DSP_RULE_ROUND_PRODUCT : DSP_RULE_ADDPAXZ);
    const uint64_t rounding = rounding_for(s, x + dsp_product(s->before));
    return without_low_word(add_product(s, x, false, rounding));
}

static void run_alu(step *s)
{
    const uint64_t d = s->before->ac[s->target];
    const uint64_t source = dsp_operand_value(s->is, s->is.form->source, s->before);
    switch (s->is.form->operation) {
    case DSP_ADD: set_target(s, add(s, d, as_number(s, source))); break;
    case DSP_ADD_LOW:
        note(s, DSP_RULE_LOW_OPERAND);
        set_target(s, add(s, d, dsp_middle(source)));
        break;
    case DSP_SUBTRACT: set_target(s, subtract(s, d, as_number(s, source))); break;
    case DSP_COMPARE: compare(s, subtract(s, d, as_number(s, source))); break;
    case DSP_NEGATE: set_target(s, subtract(s, 0, d)); break;
    case DSP_ADD_WITH_CARRY: set_target(s, add_with_carry(s, d, source)); break;
    case DSP_SUBTRACT_WITH_CARRY: set_target(s, add_with_carry(s, d, invert(source))); break;
    case DSP_NEGATE_WITH_CARRY: set_target(s, add_with_carry(s, 0, invert(d))); break;
    case DSP_MOVE:
        note(s, DSP_RULE_MOVE);
        set_target(s, plain(s, as_number(s, source)));
        break;
    case DSP_TEST: compare(s, plain(s, as_number(s, source))); break;
    case DSP_ABSOLUTE: set_target(s, absolute(s, d)); break;
    case DSP_ROUND: set_target(s, round_accumulator(s, d)); break;
    case DSP_AND: logic(s, d & source); break;
    case DSP_OR: logic(s, d | source); break;
    case DSP_XOR: logic(s, d ^ source); break;
    case DSP_TEST_ZEROS: test_bits(s, d & source); break;
    case DSP_TEST_ONES: test_bits(s, ~d & source); break;
    case DSP_LOGICAL:
    case DSP_ARITHMETIC:
    case DSP_LOGICAL_BY_MINUS:
    case DSP_ARITHMETIC_BY_MINUS: set_target(s, shift(s, d, source)); break;
    case DSP_DIVIDE: set_target(s, divide(s, d, source)); break;
    case DSP_COMPARE_MAGNITUDES: set_flags(s, compare_magnitudes(s, d, source)); break;
    case DSP_NORMALISE: set_target(s, normalise(s, d)); break;
    case DSP_MOVE_PRODUCT: set_target(s, add_product(s, 0, false, 0)); break;
    case DSP_TEST_PRODUCT: compare(s, add_product(s, 0, false, 0)); break;
    case DSP_ADD_PRODUCT: set_target(s, add_product(s, d, false, 0)); break;
    case DSP_SUBTRACT_PRODUCT: set_target(s, add_product(s, d, true, 2)); break;
    case DSP_NEGATE_PRODUCT: set_target(s, add_product(s, 0, true, 2)); break;
    case DSP_ROUND_PRODUCT: set_target(s, round_product(s, source)); break;
    case DSP_CLEAR_STATUS: change_status(s, source, false); break;
    case DSP_SET_STATUS: change_status(s, source, true); break;
    default: note(s, DSP_RULE_FLAGS_KEPT); /* DSP_NOTHING */
    }
}

static int64_t factor(step *s, dsp_operand operand)
{
    const unsigned place = dsp_place(operand, s->is.word);
    const uint16_t word = word_at(s->before, place);
    const bool dp = s->before->sr & DSP_DP, is_low = place == DSP_AX0_L || place == DSP_AX1_L;
    const bool is_unsigned = dp & is_low & (s->is.form->multiplier == DSP_MULTIPLY_X);
    note_if(s, is_unsigned ? DSP_RULE_UNSIGNED : DSP_RULE_NEGATIVE_FACTOR, word >= 0x8000);
    note_if(s, DSP_RULE_DP_IGNORED, dp & !is_unsigned & (word >= 0x8000));
    note_if(s, DSP_RULE_XL_IGNORED, is_middle_word(place) && s->before->sr & DSP_XL);
    note_if(s, DSP_RULE_OLD_ACCUMULATOR, s->effect.written >> place & 1);
    return is_unsigned ? word : dsp_signed(word, 16);
}

static uint64_t multiply(step *s)
{
    const dsp_multiplier kind = s->is.form->multiplier;
    const bool doubled = !(s->before->sr & DSP_IM);
    const int64_t u = factor(s, s->is.form->u), v = factor(s, s->is.form->v);
    const uint64_t product = (uint64_t)(u * v) << doubled;
    note(s, DSP_RULE_MULTIPLY);
    note(s, doubled ? DSP_RULE_DOUBLED : DSP_RULE_NOT_DOUBLED);
    if (kind == DSP_MULTIPLY || kind == DSP_MULTIPLY_X) return product & DSP_MASK;
    note(s, DSP_RULE_ACCUMULATE);
    note_if(s, DSP_RULE_CARRY_WORD, s->before->product_carry != 0);
    return (dsp_product(s->before) + (kind == DSP_MULTIPLY_ADD ? product : 0 - product)) & DSP_MASK;
}

static void run_multiplier(step *s)
{
    const bool clears = s->is.form->multiplier == DSP_CLEAR_PRODUCT;
    note_if(s, DSP_RULE_CLEAR_PRODUCT, clears);
    /* CLRP leaves two words that add up to zero. */
    s->product_sum = clears ? UINT64_C(0xFFFFF00000) : multiply(s);
    s->product_carry = clears ? 0x0010 : 0;
    s->effect.written |= 0xFU << DSP_PROD_L;
}

/* Flattened, so that the step stays in registers. */
__attribute__((flatten)) dsp_effect dsp_compute(dsp_instruction instruction,
                                                const dsp_datapath *before, dsp_datapath *after,
                                                rule_set *rules)
{
    const unsigned target = dsp_place(instruction.form->target, instruction.word) == DSP_AC1;
    step s = {instruction,           before,    target, before->ac[target], before->product_sum,
              before->product_carry, before->sr};
    note(&s, DSP_RULE_OTHERS_KEPT);
    run_alu(&s);
    if (instruction.form->multiplier != DSP_KEEP_PRODUCT) run_multiplier(&s);
    if (after != before) *after = *before;
    after->ac[target] = s.accumulator;
    after->product_sum = s.product_sum;
    after->product_carry = s.product_carry;
    after->sr = s.sr;
    *rules = rules_in_either(*rules, s.rules);
    return s.effect;
}
