/* Floating-point and paired-single instructions: which slots they use, and what FPSCR keeps. */
#include "models/gekko/cpu_actions.h"

typedef struct {
    uint64_t a, b, c;
} operands;

/* ps0 or ps1 of frA, frB and frC. */
static operands slot_of(const gekko_cpu *cpu, const gekko_instruction *in, bool second)
{
    const uint64_t *bank = cpu->reg + (second ? GEKKO_PS1 : GEKKO_F0);
    return (operands){bank[in->word >> 16 & 31], bank[in->word >> 11 & 31],
                      bank[in->word >> 6 & 31]};
}

static void set_pair(gekko_cpu *cpu, const gekko_instruction *in, uint64_t ps0, uint64_t ps1)
{
    set_slot(cpu, GEKKO_F0 + in->operand[0], ps0);
    set_slot(cpu, GEKKO_PS1 + in->operand[0], ps1);
}

/* Only fmr, and lfd, have been seen to leave ps1 alone. */
static void set_double(gekko_cpu *cpu, const gekko_instruction *in, uint64_t value)
{
    set_slot(cpu, GEKKO_F0 + in->operand[0], value);
    if (!use_if(cpu, CPU_MOVE_KEEPS_PS1, in->index == GEKKO_fmr)) {
        doubt(cpu, CPU_DOUBLE_KEEPS_PS1, GEKKO_PS1 + in->operand[0], UINT64_MAX);
    }
}

/* Each enable is 22 bits below its exception. */
static bool is_enabled(uint32_t exceptions, uint32_t fpscr)
{
    return exceptions >> 22 & fpscr & 0xF8;
}

static uint32_t with_vx(uint32_t flags) { return flags & FPSCR_INVALID ? flags | FPSCR_VX : flags; }

uint32_t gekko_fpscr_settled(uint32_t fpscr)
{
    fpscr = with_vx(fpscr & ~(FPSCR_FEX | FPSCR_VX | 0x800));
    return is_enabled(fpscr, fpscr) ? fpscr | FPSCR_FEX : fpscr;
}

static void set_fpscr(gekko_cpu *cpu, uint32_t value)
{
    const uint32_t settled = gekko_fpscr_settled(value);
    use_if(cpu, CPU_SUMMARIES, (settled | value) & (FPSCR_FEX | FPSCR_VX));
    cpu->reg[GEKKO_FPSCR] = settled;
}

/* Adds the exceptions among `flags`, and gives the bits of `replaced` their values there. */
static void raise_flags(gekko_cpu *cpu, uint32_t flags, uint32_t replaced)
{
    const uint32_t before = word_in(cpu, GEKKO_FPSCR), raised = flags & FPSCR_EXCEPTIONS;
    use_if(cpu, CPU_FX, raised);
    cpu->undefined.of[GEKKO_FPSCR] &= ~(uint64_t)replaced;
    set_fpscr(cpu, (before & ~replaced) | (flags & replaced) | raised |
                       (raised & ~before ? FPSCR_FX : 0));
}

static bool is_suppressed(const gekko_cpu *cpu, gekko_result result)
{
    return is_enabled(with_vx(result.flags) & (FPSCR_VX | FPSCR_ZX), word_in(cpu, GEKKO_FPSCR));
}

/* Puts a result's flags into FPSCR. One that is not delivered leaves FPRF as it was. */
static void report(gekko_cpu *cpu, gekko_result result, bool classifies)
{
    const uint32_t before = word_in(cpu, GEKKO_FPSCR);
    const uint32_t replaced = FPSCR_FR | FPSCR_FI | (classifies ? FPSCR_FPRF : 0);
    const uint32_t might_rise = with_vx(result.undefined & FPSCR_EXCEPTIONS) & ~before;
    use_if(cpu, CPU_CLASS, classifies);
    use_if(cpu, CPU_INEXACT, (result.flags | before) & FPSCR_FI);
    use_if(cpu, CPU_ROUNDED_UP, result.flags & FPSCR_FI || before & FPSCR_FR);
    raise_flags(cpu, result.flags, replaced);
    leave_undefined(cpu, GEKKO_FPSCR,
                    (result.undefined & replaced) | might_rise |
                        (might_rise ? FPSCR_FX & ~before : 0) |
                        (is_enabled(might_rise, before) ? FPSCR_FEX : 0));
}

void gekko_float(gekko_cpu *cpu, const gekko_instruction *in)
{
    const unsigned how = in->form->how;
    const operands x = slot_of(cpu, in, false);
    const gekko_result result = gekko_calculate(cpu, how, x.a, x.b, x.c);
    const bool suppressed = use_if(cpu, CPU_SUPPRESSED, is_suppressed(cpu, result));
    report(cpu, result, !suppressed && (how & GEKKO_OPERATION) != GEKKO_B_TO_INTEGER);
    if (suppressed) return;
    if (how & GEKKO_SINGLE) {
        set_single(cpu, in->operand[0], result.value);
    } else {
        set_double(cpu, in, result.value);
    }
}

void gekko_float_pair(gekko_cpu *cpu, const gekko_instruction *in)
{
    const unsigned how = in->form->how;
    operands x = slot_of(cpu, in, false), y = slot_of(cpu, in, true);
    if (how & GEKKO_SCALAR_C) x.c = y.c = how & GEKKO_SLOT_1 ? y.c : x.c;
    const gekko_result first = gekko_calculate(cpu, how, x.a, x.b, x.c);
    const gekko_result second = gekko_calculate(cpu, how, y.a, y.b, y.c);
    /* The tests leave FR out, so nobody knows which slot it follows. */
    const gekko_result both = {0, first.flags | (second.flags & (FPSCR_EXCEPTIONS | FPSCR_FI)),
                               first.undefined | (second.undefined & ~FPSCR_FPRF) |
                                   ((first.flags ^ second.flags) & FPSCR_FR)};
    use(cpu, CPU_PAIRED);
    if (!use_if(cpu, CPU_PAIRED_SUPPRESSED, is_suppressed(cpu, both))) {
        set_pair(cpu, in, first.value, second.value);
    }
    report(cpu, both, !is_suppressed(cpu, first));
}

/* A move into ps0 rounds to a single's 23 fraction bits, but keeps a double's exponent. A denormal
 * that carries into the exponent becomes zero. */
static uint64_t rounded_for_ps0(gekko_cpu *cpu, uint64_t value)
{
    const uint64_t size = value & ~DOUBLE_SIGN, least_normal = UINT64_C(1) << 52;
    const soft_mode mode = word_in(cpu, GEKKO_FPSCR) & FPSCR_RN;
    const uint64_t kept = soft_shift(size, 29, value >> 63, mode).bits << 29;
    use_if(cpu, CPU_PAIRED_MOVE_ROUNDS, value & DOUBLE_EXCESS);
    return (value & DOUBLE_SIGN) | (size < least_normal && kept == least_normal ? 0 : kept);
}

static uint64_t truncated(gekko_cpu *cpu, uint64_t value)
{
    use_if(cpu, CPU_PAIRED_MOVE_ROUNDS, value & DOUBLE_EXCESS);
    return value & ~DOUBLE_EXCESS;
}

static void move_pair(gekko_cpu *cpu, const gekko_instruction *in, uint64_t ps0, uint64_t ps1)
{
    use(cpu, CPU_PAIRED_MOVE);
    ps0 = gekko_is_nan(ps0) ? truncated(cpu, ps0) : rounded_for_ps0(cpu, ps0);
    set_pair(cpu, in, ps0, truncated(cpu, ps1));
}

void gekko_float_sum(gekko_cpu *cpu, const gekko_instruction *in)
{
    const operands x = slot_of(cpu, in, false), y = slot_of(cpu, in, true);
    const gekko_result sum = gekko_calculate(cpu, in->form->how, x.a, y.b, 0);
    const bool suppressed = use_if(cpu, CPU_SUPPRESSED, is_suppressed(cpu, sum));
    use(cpu, CPU_PAIRED_SUM);
    report(cpu, sum, !suppressed);
    if (suppressed) return;
    if (!(in->form->how & GEKKO_SLOT_1)) {
        set_pair(cpu, in, sum.value, truncated(cpu, y.c));
        return;
    }
    /* Even a NaN is rounded, but nobody has tried one that would round to something else. */
    const uint64_t copy = rounded_for_ps0(cpu, x.c);
    set_pair(cpu, in, copy, sum.value);
    if (gekko_is_nan(x.c) && !gekko_is_nan(copy))
        leave_undefined(cpu, GEKKO_F0 + in->operand[0], UINT64_MAX);
}

static uint64_t moved(unsigned how, operands x)
{
    const gekko_operation operation = how & GEKKO_OPERATION;
    if (operation == GEKKO_SELECT) return x.a <= DOUBLE_INFINITY || x.a == DOUBLE_SIGN ? x.c : x.b;
    return (operation == GEKKO_ABSOLUTE_B ? x.b & ~DOUBLE_SIGN : x.b) ^
           (how & GEKKO_NEGATED ? DOUBLE_SIGN : 0);
}

void gekko_float_move(gekko_cpu *cpu, const gekko_instruction *in)
{
    const unsigned how = in->form->how;
    const operands x = slot_of(cpu, in, false);
    const uint64_t value = moved(how, x);
    const bool selects = use_if(cpu, CPU_SELECT, (how & GEKKO_OPERATION) == GEKKO_SELECT);
    if (!(in->form->traits & GEKKO_PS)) {
        use_if(cpu, CPU_FLOAT_MOVE, !selects);
        set_double(cpu, in, value);
        return;
    }
    move_pair(cpu, in, value, moved(how, slot_of(cpu, in, true)));
    /* Nobody has seen whether the sign changes before or after rounding up or down. */
    if (!selects && value != x.b && value & DOUBLE_EXCESS &&
        (word_in(cpu, GEKKO_FPSCR) & FPSCR_RN) >= SOFT_UPWARD) {
        leave_undefined(cpu, GEKKO_F0 + in->operand[0], ~(DOUBLE_SIGN | DOUBLE_EXCESS));
    }
}

void gekko_float_merge(gekko_cpu *cpu, const gekko_instruction *in)
{
    const unsigned how = in->form->how;
    move_pair(cpu, in, slot_of(cpu, in, how & GEKKO_SLOT_1).a,
              slot_of(cpu, in, how & GEKKO_THEN_1).b);
}

static bool is_signalling(uint64_t value) { return gekko_is_nan(value) && !(value & DOUBLE_QUIET); }

void gekko_float_compare(gekko_cpu *cpu, const gekko_instruction *in)
{
    const operands x = slot_of(cpu, in, in->form->how & GEKKO_SLOT_1);
    const soft_order order =
        soft_compare(soft_unpack(SOFT_DOUBLE, x.a), soft_unpack(SOFT_DOUBLE, x.b));
    const uint32_t code = 8U >> order, fpscr = word_in(cpu, GEKKO_FPSCR);
    uint32_t raised = is_signalling(x.a) || is_signalling(x.b) ? FPSCR_VXSNAN : 0;
    if (use_if(cpu, CPU_COMPARE_NAN, order == SOFT_UNORDERED) && in->form->how & GEKKO_ORDERED &&
        !(raised && fpscr & FPSCR_VE)) {
        raised |= FPSCR_VXVC;
    }
    use(cpu, CPU_FLOAT_COMPARE);
    use_if(cpu, CPU_COMPARE_KEEPS_C, fpscr & FPSCR_FPRF & ~FPSCR_FPCC);
    raise_flags(cpu, raised | code << 12, FPSCR_FPCC);
    set_cr_field(cpu, in->operand[0], code);
}

/* The architecture leaves the high word undefined, and no test asserts it. */
void gekko_move_from_fpscr(gekko_cpu *cpu, const gekko_instruction *in)
{
    use(cpu, CPU_FPSCR_MOVES);
    set_double(cpu, in, UINT64_C(0xFFF8000000000000) | cpu->reg[GEKKO_FPSCR]);
    leave_undefined(cpu, GEKKO_F0 + in->operand[0], UINT64_C(0xFFFFFFFF00000000));
}

/* mtfsf and mtfsfi write FX like any other bit, and never set it by themselves. */
void gekko_move_to_fpscr(gekko_cpu *cpu, const gekko_instruction *in)
{
    const bool immediate = in->index == GEKKO_mtfsfi;
    const uint32_t mask = fields_named(immediate ? 0x80U >> in->operand[0] : in->operand[0]);
    const uint32_t value =
        immediate ? in->operand[1] * 0x11111111 : word_in(cpu, GEKKO_F0 + in->operand[1]);
    use(cpu, CPU_FPSCR_MOVES);
    set_fpscr(cpu, (word_in(cpu, GEKKO_FPSCR) & ~mask) | (value & mask));
}

void gekko_move_fpscr_bit(gekko_cpu *cpu, const gekko_instruction *in)
{
    const uint32_t bit = 0x80000000U >> in->operand[0];
    use(cpu, CPU_FPSCR_MOVES);
    raise_flags(cpu, in->form->how ? bit : 0, bit);
}

void gekko_move_fpscr_to_cr(gekko_cpu *cpu, const gekko_instruction *in)
{
    const uint32_t shift = field_shift(in->operand[1]), fpscr = word_in(cpu, GEKKO_FPSCR);
    use(cpu, CPU_FPSCR_MOVES);
    set_cr_field(cpu, in->operand[0], fpscr >> shift);
    set_fpscr(cpu, fpscr & ~(15U << shift & (FPSCR_FX | FPSCR_EXCEPTIONS)));
}
