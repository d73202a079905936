/* gekko.cpu: planted bugs. Each bends an instruction, or the state around the model's step. */
#include "models/softfloat/softfloat.h"
#include "suites/gekko/cpu_suite.h"

#define BUG(name)                                         \
    static gekko_executor execute_##name;                 \
    static void name(const side *in, side *out, trial *t) \
    {                                                     \
        gekko_cpu_answer(execute_##name, in, out, t);     \
    }                                                     \
    static void execute_##name(gekko_cpu *cpu, const gekko_instruction *in)

/* Whether the rule has been used so far. */
static bool used(const gekko_cpu *cpu, gekko_cpu_rule name) { return rule_used(cpu->rules, name); }

static bool does(const gekko_instruction *in, gekko_action action)
{
    return in->form && in->form->action == action;
}

/* Runs the instruction with these bits of its form's `how` changed. */
static void execute_flipped(gekko_cpu *cpu, const gekko_instruction *in, unsigned bits)
{
    gekko_form form = *in->form;
    gekko_instruction other = *in;
    form.how ^= (uint16_t)bits;
    other.form = &form;
    gekko_execute(cpu, &other);
}

/* Runs the instruction, and takes back what it did to these bits. */
static void execute_keeping(gekko_cpu *cpu, const gekko_instruction *in, unsigned reg,
                            uint64_t bits)
{
    const uint64_t before = cpu->reg[reg];
    gekko_execute(cpu, in);
    cpu->reg[reg] = (cpu->reg[reg] & ~bits) | (before & bits);
}

static void change_single(gekko_cpu *cpu, const gekko_instruction *in, uint64_t set,
                          uint64_t flipped)
{
    const bool both = in->form->how & GEKKO_SINGLE || does(in, GEKKO_ACCESS_FLOAT);
    uint64_t *ps0 = &cpu->reg[GEKKO_F0 + in->operand[0]];
    *ps0 = (*ps0 | set) ^ flipped;
    if (both) cpu->reg[GEKKO_PS1 + in->operand[0]] = *ps0;
}

BUG(indexed_psq_needs_lsqe)
{
    const uint64_t hid2 = cpu->reg[GEKKO_HID2];
    const bool refused = does(in, GEKKO_ACCESS_QUANTISED) && !(hid2 & HID2_LSQE);
    if (refused) cpu->reg[GEKKO_HID2] = 0;
    gekko_execute(cpu, in);
    if (refused) cpu->reg[GEKKO_HID2] = hid2;
}

BUG(mtcrf_swapped)
{
    gekko_instruction other = *in;
    if (in->index == GEKKO_mtcrf) {
        other.operand[0] = in->operand[1];
        other.operand[1] = in->operand[0] % 32;
    }
    gekko_execute(cpu, &other);
}

BUG(string_loses_last_word)
{
    const bool loads = in->index == GEKKO_lswi || in->index == GEKKO_lswx;
    const uint32_t length = loads ? gekko_string_length(in, (uint32_t)cpu->reg[GEKKO_XER]) : 0;
    execute_keeping(cpu, in, GEKKO_R0 + (in->operand[0] + length / 4 + 31) % 32,
                    length && length % 4 == 0 ? UINT32_MAX : 0);
}

BUG(string_keeps_low_bytes)
{
    const bool loads = in->index == GEKKO_lswi || in->index == GEKKO_lswx;
    const uint32_t length = loads ? gekko_string_length(in, (uint32_t)cpu->reg[GEKKO_XER]) : 0;
    execute_keeping(cpu, in, GEKKO_R0 + (in->operand[0] + length / 4) % 32,
                    length % 4 ? UINT32_MAX >> 8 * (length % 4) : 0);
}

BUG(shift_carry_is_sign)
{
    const bool shifts = in->index == GEKKO_sraw || in->index == GEKKO_srawi;
    const bool negative = shifts && cpu->reg[GEKKO_R0 + in->operand[1]] >> 31;
    gekko_execute(cpu, in);
    if (negative) cpu->reg[GEKKO_XER] |= XER_CA;
}

BUG(shift_count_wraps)
{
    gekko_instruction other = *in;
    gekko_form form;
    if (does(in, GEKKO_SHIFT) && in->index != GEKKO_srawi) {
        form = *in->form;
        form.operands[2] = GEKKO_SH;
        other.form = &form;
        other.operand[2] = cpu->reg[GEKKO_R0 + in->operand[2]] % 32;
    }
    gekko_execute(cpu, &other);
}

BUG(carry_means_borrow)
{
    gekko_execute(cpu, in);
    if (used(cpu, CPU_SUBTRACT) && used(cpu, CPU_CARRY_OUT)) cpu->reg[GEKKO_XER] ^= XER_CA;
}

BUG(overflow_sticks)
{
    const uint64_t before = cpu->reg[GEKKO_XER] & XER_OV;
    gekko_execute(cpu, in);
    if (in->overflows) cpu->reg[GEKKO_XER] |= before;
}

BUG(so_not_copied)
{
    gekko_execute(cpu, in);
    if (!used(cpu, CPU_COPIES_SO) || cpu->unmodelled) return;
    cpu->reg[GEKKO_CR] &=
        ~(UINT64_C(1) << (28 - 4 * (does(in, GEKKO_COMPARE) ? in->operand[0] : 0)));
}

BUG(mask_does_not_wrap)
{
    gekko_instruction other = *in;
    if (does(in, GEKKO_ROTATE) && in->operand[3] > in->operand[4]) other.operand[4] = 31;
    gekko_execute(cpu, &other);
}

BUG(link_only_when_taken)
{
    const uint64_t before = cpu->reg[GEKKO_LR];
    gekko_execute(cpu, in);
    if (in->links && !used(cpu, CPU_BRANCH) && !used(cpu, CPU_BRANCH_REGISTER))
        cpu->reg[GEKKO_LR] = before;
}

BUG(lha_unsigned)
{
    if (does(in, GEKKO_ACCESS) && in->form->how & GEKKO_ALGEBRAIC) {
        execute_flipped(cpu, in, GEKKO_ALGEBRAIC);
    } else {
        gekko_execute(cpu, in);
    }
}

BUG(xer_keeps_all)
{
    gekko_execute(cpu, in);
    if (in->index == GEKKO_mtspr && used(cpu, CPU_XER_BITS))
        cpu->reg[GEKKO_XER] = cpu->reg[GEKKO_R0 + in->operand[1]];
}

/* Where the rule is used, replaces the result with `sum` of frA, frB and frC. FPSCR stays right. */
static void execute_with_sum(gekko_cpu *cpu, const gekko_instruction *in, gekko_cpu_rule broken,
                             soft_number (*sum)(const soft_number *abc, soft_format, soft_mode))
{
    const uint64_t *f = cpu->reg + GEKKO_F0;
    soft_number abc[3];
    for (unsigned i = 0; i < 3; i++)
        abc[i] = soft_unpack(SOFT_DOUBLE, f[in->word >> (16 - 5 * i) & 31]);
    gekko_execute(cpu, in);
    if (!does(in, GEKKO_FLOAT) || !used(cpu, broken) || !used(cpu, CPU_ARITHMETIC) ||
        used(cpu, CPU_FLUSH))
        return;
    const unsigned how = in->form->how;
    const soft_format format = how & GEKKO_SINGLE ? SOFT_SINGLE : SOFT_DOUBLE;
    const soft_mode mode = cpu->reg[GEKKO_FPSCR] & FPSCR_RN;
    abc[1].negative ^= (how & GEKKO_MINUS_B) != 0;
    if (in->form->operands[3] != GEKKO_FB)
        abc[1] = (soft_number){SOFT_ZERO, abc[0].negative != abc[2].negative};
    const uint64_t bits = soft_round(sum(abc, format, mode), format, mode).bits;
    cpu->reg[GEKKO_F0 + in->operand[0]] = how & GEKKO_SINGLE ? gekko_widen((uint32_t)bits) : bits;
    change_single(cpu, in, 0, how & GEKKO_NEGATED ? DOUBLE_SIGN : 0);
}

static soft_number with_whole_multiplier(const soft_number *abc, soft_format format, soft_mode mode)
{
    (void)format;
    return soft_multiply_add(abc[0], abc[2], abc[1], mode);
}

static soft_number with_rounded_product(const soft_number *abc, soft_format format, soft_mode mode)
{
    const uint64_t product = soft_round(soft_multiply(abc[0], abc[2]), format, mode).bits;
    return soft_add(soft_unpack(format, product), abc[1], mode);
}

BUG(multiplier_not_rounded) { execute_with_sum(cpu, in, CPU_ROUNDS_C, with_whole_multiplier); }
BUG(unfused) { execute_with_sum(cpu, in, CPU_FUSED, with_rounded_product); }

BUG(always_nearest)
{
    const uint64_t mode =
        does(in, GEKKO_FLOAT) && in->index != GEKKO_fctiw ? cpu->reg[GEKKO_FPSCR] & FPSCR_RN : 0;
    cpu->reg[GEKKO_FPSCR] ^= mode;
    gekko_execute(cpu, in);
    cpu->reg[GEKKO_FPSCR] ^= mode;
}

BUG(nan_negated)
{
    gekko_execute(cpu, in);
    if (does(in, GEKKO_FLOAT) && used(cpu, CPU_NAN_NOT_NEGATED) && !used(cpu, CPU_SUPPRESSED)) {
        change_single(cpu, in, 0, DOUBLE_SIGN);
    }
}

BUG(default_nan_negative)
{
    gekko_execute(cpu, in);
    if (does(in, GEKKO_FLOAT) && used(cpu, CPU_INVALID) && !used(cpu, CPU_SUPPRESSED)) {
        change_single(cpu, in, DOUBLE_SIGN, 0);
    }
}

BUG(lfs_quietens)
{
    gekko_execute(cpu, in);
    if (does(in, GEKKO_ACCESS_FLOAT) && used(cpu, CPU_WIDEN_SIGNALLING))
        change_single(cpu, in, DOUBLE_QUIET, 0);
}

BUG(single_keeps_ps1)
{
    const bool loads = does(in, GEKKO_ACCESS_FLOAT) || does(in, GEKKO_FLOAT);
    execute_keeping(cpu, in, GEKKO_PS1 + in->operand[0] % 32, loads ? UINT64_MAX : 0);
}

BUG(integer_high_word_zero)
{
    gekko_execute(cpu, in);
    if (does(in, GEKKO_FLOAT) && used(cpu, CPU_INTEGER_HIGH_WORD) && !used(cpu, CPU_SUPPRESSED)) {
        cpu->reg[GEKKO_F0 + in->operand[0]] &= UINT32_MAX;
    }
}

BUG(compare_clears_class)
{
    gekko_execute(cpu, in);
    if (used(cpu, CPU_COMPARE_KEEPS_C))
        cpu->reg[GEKKO_FPSCR] &= ~(uint64_t)(FPSCR_FPRF & ~FPSCR_FPCC);
}

BUG(fx_always_set)
{
    const uint64_t sticky = does(in, GEKKO_FLOAT) ? cpu->reg[GEKKO_FPSCR] & FPSCR_XX : 0;
    gekko_execute(cpu, in);
    if (!sticky || !used(cpu, CPU_FX) || !(cpu->reg[GEKKO_FPSCR] & FPSCR_FI)) return;
    cpu->reg[GEKKO_FPSCR] |= FPSCR_FX;
    if (in->records) cpu->reg[GEKKO_CR] |= FPSCR_FX >> 4;
}

BUG(psq_one_keeps_ps1)
{
    const bool alone = does(in, GEKKO_ACCESS_QUANTISED) && in->operand[3];
    execute_keeping(cpu, in, GEKKO_PS1 + in->operand[0] % 32, alone ? UINT64_MAX : 0);
}

const planted_bug gekko_cpu_bugs[GEKKO_CPU_BUGS] = {
    {"gekko-indexed-psq-needs-lsqe",
     "The indexed psq forms demand HID2[LSQE] too (shipped in pureikyubu).",
     CPU_INDEXED_WITHOUT_LSQE, indexed_psq_needs_lsqe},
    {"gekko-mtcrf-swapped",
     "mtcrf takes the register's number for the mask, and the mask for the register (shipped in "
     "pureikyubu).",
     CPU_MTCRF, mtcrf_swapped},
    {"gekko-string-loses-last-word",
     "lswi and lswx do not write a last register that is full (shipped in pureikyubu).",
     CPU_STRING_FULL_WORD, string_loses_last_word},
    {"gekko-string-keeps-low-bytes",
     "lswi and lswx leave the unused bytes of their last register alone.", CPU_STRING_PART_WORD,
     string_keeps_low_bytes},
    {"gekko-shift-carry-is-sign", "sraw and srawi set CA for every negative source.",
     CPU_SHIFT_CARRY, shift_carry_is_sign},
    {"gekko-shift-count-wraps", "A shift uses 5 bits of rB, as the host's does.", CPU_LONG_SHIFT,
     shift_count_wraps},
    {"gekko-carry-means-borrow", "A subtraction sets CA when it borrows, as on x86.", CPU_CARRY_OUT,
     carry_means_borrow},
    {"gekko-overflow-sticks", "An OE form never clears OV.", CPU_OVERFLOW_CLEARED, overflow_sticks},
    {"gekko-so-not-copied", "Compares and record forms leave SO out of CR.", CPU_COPIES_SO,
     so_not_copied},
    {"gekko-mask-does-not-wrap", "A rotate's mask stops at the lowest bit.", CPU_MASK_WRAPS,
     mask_does_not_wrap},
    {"gekko-link-only-when-taken", "A branch that is not taken does not write LR.", CPU_BRANCH_LINK,
     link_only_when_taken},
    {"gekko-lha-unsigned", "lha and its relatives do not extend the sign.", CPU_LOAD_ALGEBRAIC,
     lha_unsigned},
    {"gekko-xer-keeps-all", "XER keeps all 32 bits.", CPU_XER_BITS, xer_keeps_all},
    {"gekko-multiplier-not-rounded", "A single multiply uses all the bits of frC.", CPU_ROUNDS_C,
     multiplier_not_rounded},
    {"gekko-unfused", "A multiply-add rounds its product first.", CPU_FUSED, unfused},
    {"gekko-always-nearest", "Arithmetic rounds to nearest, whatever RN says.", CPU_ROUNDING_MODE,
     always_nearest},
    {"gekko-nan-negated", "fnmadd and fnmsub change the sign of a NaN too.", CPU_NAN_NOT_NEGATED,
     nan_negated},
    {"gekko-default-nan-negative", "An invalid operation gives x86's NaN, whose sign bit is set.",
     CPU_INVALID, default_nan_negative},
    {"gekko-lfs-quietens", "lfs widens with the host's conversion, which makes a NaN quiet.",
     CPU_WIDEN_SIGNALLING, lfs_quietens},
    {"gekko-single-keeps-ps1", "lfs and single arithmetic write only ps0.", CPU_FILLS_BOTH_SLOTS,
     single_keeps_ps1},
    {"gekko-integer-high-word-zero", "fctiw and fctiwz give a high word of 0.",
     CPU_INTEGER_HIGH_WORD, integer_high_word_zero},
    {"gekko-compare-clears-class", "A floating-point compare writes all five bits of FPRF.",
     CPU_COMPARE_KEEPS_C, compare_clears_class},
    {"gekko-fx-always-set", "An inexact result sets FX, even if XX was set already.", CPU_FX,
     fx_always_set},
    {"gekko-psq-one-keeps-ps1", "psq_l with W set leaves ps1 alone.", CPU_PSQ_ONE_ELEMENT,
     psq_one_keeps_ps1},
};
