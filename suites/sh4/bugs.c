/* sh4: planted bugs. Each runs one instruction, bending it or the state around it. */
#include "suites/sh4/sh4.h"

typedef struct {
    sh4 *cpu;
    const sh4_form *form;
    uint32_t word, *n, *m;
    assay_sh4 was;
} bending;

/* Since the case began, or NULL. */
static const uint32_t *area_written_last;

static bool is(const bending *b, sh4_operation operation)
{
    return b->form->operation == operation;
}
static void take(const bending *b) { sh4_execute(b->cpu, b->form, b->word); }
static bool used(const bending *b, sh4_rule which) { return rule_used(b->cpu->rules, which); }

/* Runs it, and returns whether it was this operation and completed. */
static bool took(const bending *b, sh4_operation operation)
{
    take(b);
    return is(b, operation) && !b->cpu->raised;
}

static void take_with_area(const bending *b, const uint32_t *area)
{
    assay_sh4 *c = &b->cpu->is;
    const bool bent = area && is(b, SH4_PREF);
    if (bent) c->qacr0 = c->qacr1 = *area;
    take(b);
    if (!bent) return;
    c->qacr0 = b->was.qacr0;
    c->qacr1 = b->was.qacr1;
}

static void queues_by_qacr0(const bending *b) { take_with_area(b, &b->was.qacr0); }

static void queues_by_last_area(const bending *b)
{
    take_with_area(b, area_written_last);
    if (b->cpu->is.qacr0 != b->was.qacr0) area_written_last = &b->cpu->is.qacr0;
    if (b->cpu->is.qacr1 != b->was.qacr1) area_written_last = &b->cpu->is.qacr1;
}

static void rotl_clears_t(const bending *b)
{
    if (took(b, SH4_ROTL)) sh4_set_t(b->cpu, false);
}
static void rotr_clears_t(const bending *b)
{
    if (took(b, SH4_ROTR)) sh4_set_t(b->cpu, false);
}

static void rotations_clear_t(const bending *b)
{
    (is(b, SH4_ROTL) ? rotl_clears_t : rotr_clears_t)(b);
}

static void addv_writes_rm(const bending *b)
{
    const uint32_t n = *b->n;
    if (!took(b, SH4_ADDV)) return;
    const uint32_t sum = *b->n;
    *b->n = n;
    *b->m = sum;
}

static void subv_wrong_sign(const bending *b)
{
    const uint32_t n = *b->n, m = *b->m;
    if (took(b, SH4_SUBV)) sh4_set_t(b->cpu, ((n ^ m) & (m ^ (n - m))) >> 31);
}

static void addc_loses_carry(const bending *b)
{
    const uint32_t n = *b->n;
    if (took(b, SH4_ADDC)) sh4_set_t(b->cpu, *b->n < n);
}

static void no_shift_by_32(const bending *b)
{
    const bool bent = (is(b, SH4_SHAD) || is(b, SH4_SHLD)) && !(*b->m & 31);
    if (!bent) take(b);
}

static void mac_never_saturates(const bending *b)
{
    if (is(b, SH4_MAC)) b->cpu->is.sr &= ~(uint32_t)SH4_S;
    take(b);
    if (is(b, SH4_MAC)) b->cpu->is.sr = b->was.sr;
}

static void pc_not_aligned(const bending *b)
{
    if (took(b, SH4_MOVA)) b->cpu->is.r0 += b->cpu->address & 2;
}

static void steps_after_load(const bending *b)
{
    if (took(b, SH4_MOVE) && used(b, SH4_BASE_ALIASED) && b->form->from == SH4_POST_M)
        *b->m += b->form->size;
}

static void target_after_slot(const bending *b)
{
    if (took(b, SH4_JMP)) b->cpu->is.pc = *b->n;
}

static void trapa_saves_itself(const bending *b)
{
    if (took(b, SH4_TRAPA)) b->cpu->is.spc -= 2;
}

static void fpscr_keeps_reserved(const bending *b)
{
    if (took(b, SH4_MOVE) && b->form->from == SH4_RN && b->form->to == SH4_FPSCR)
        b->cpu->is.fpscr = *b->n;
}

static void lds_keeps_banks(const bending *b)
{
    if (!took(b, SH4_MOVE) || b->form->to != SH4_FPSCR) return;
    const uint32_t fpscr = b->cpu->is.fpscr;
    sh4_set_fpscr(b->cpu, b->was.fpscr);
    b->cpu->is.fpscr = fpscr;
}

static void host_nan(const bending *b)
{
    uint32_t *n = sh4_fr(b->cpu, sh4_n(b->word));
    take(b);
    if (used(b, SH4_QUIET_NAN) && !b->cpu->raised && b->form->to == SH4_FRN && *n == 0x7FBFFFFF)
        *n = 0x7FC00000;
}

static void no_flags(const bending *b)
{
    take(b);
    if (b->form->operation >= SH4_FADD) b->cpu->is.fpscr = b->was.fpscr;
}

static void always_nearest(const bending *b)
{
    const uint32_t mode = b->form->operation >= SH4_FADD ? b->was.fpscr & SH4_ROUNDS_TO_ZERO : 0;
    b->cpu->is.fpscr -= mode;
    take(b);
    b->cpu->is.fpscr += mode;
}

static double single_at(const bending *b, unsigned n)
{
    float value;
    memcpy(&value, (const char *)&b->was + offsetof(assay_sh4, fr0) + n * sizeof value,
           sizeof value);
    return value;
}

/* Puts the host's rounding of `value` in a register, if the case is a plain one. */
static void replace(const bending *b, unsigned n, double value)
{
    const float single = (float)value;
    const bool in_range = value * value > 1e-20 && value * value < 1e20;
    if (in_range && !(b->was.fpscr & (SH4_ROUNDS_TO_ZERO | SH4_DOUBLE)) && !used(b, SH4_FLUSH))
        memcpy(sh4_fr(b->cpu, n), &single, sizeof single);
}

static void fmac_rounds_twice(const bending *b)
{
    if (!took(b, SH4_FMAC)) return;
    const float product = (float)(single_at(b, 0) * single_at(b, sh4_m(b->word)));
    replace(b, sh4_n(b->word), product + single_at(b, sh4_n(b->word)));
}

static void fipr_in_double(const bending *b)
{
    const unsigned n = sh4_n(b->word) & 12, m = 4 * (sh4_n(b->word) & 3);
    double sum = 0;
    if (!took(b, SH4_FIPR)) return;
    for (unsigned i = 0; i < 4; i++) sum += single_at(b, n + i) * single_at(b, m + i);
    replace(b, n + 3, sum);
}

static void ftrc_stops_short(const bending *b)
{
    if (took(b, SH4_FTRC) && used(b, SH4_TRUNCATE_LIMITS) && b->cpu->is.fpul == INT32_MAX)
        b->cpu->is.fpul = 0x7FFFFF80;
}

static void fsca_coarse(const bending *b)
{
    if (is(b, SH4_FSCA)) b->cpu->is.fpul &= ~1U;
    take(b);
    if (is(b, SH4_FSCA)) b->cpu->is.fpul = b->was.fpul;
}

static void fsrra_coarse(const bending *b)
{
    uint32_t *n = sh4_fr(b->cpu, sh4_n(b->word));
    if (took(b, SH4_FSRRA) && *n < 0x7F800000) *n &= ~0x7FFU;
}

static void pair_swapped(const bending *b)
{
    if (!took(b, SH4_MOVE) || !used(b, SH4_PAIR_MOVE) || !sh4_in_memory(b->form->from)) return;
    const unsigned n = sh4_n(b->word), even = n & 1 ? 15 + n : n; /* XF follows FR */
    const uint32_t first = *sh4_fr(b->cpu, even);
    *sh4_fr(b->cpu, even) = *sh4_fr(b->cpu, even + 1);
    *sh4_fr(b->cpu, even + 1) = first;
}

static void bend(sh4 *cpu, const sh4_form *form, uint32_t word, void (*bug)(const bending *))
{
    bug(&(bending){cpu, form, word, sh4_r(cpu, sh4_n(word)), sh4_r(cpu, sh4_m(word)), cpu->is});
}

/* clang-format off */
#define BENT(X) \
    X(queues_by_qacr0, "queues-by-qacr0", SH4_QUEUE_AREA, "both store queues go by QACR0, as once in flycast") \
    X(queues_by_last_area, "queues-by-last-area", SH4_QUEUE_AREA, "both store queues go by the QACR written last, as once in flycast") \
    X(rotations_clear_t, "rotations-clear-t", SH4_ROTATE_T, "ROTL and ROTR both always clear T, as in QEMU 7.2") \
    X(rotl_clears_t, "rotl-clears-t", SH4_ROTATE_T, "ROTL always clears T") \
    X(rotr_clears_t, "rotr-clears-t", SH4_ROTATE_T, "ROTR always clears T") \
    X(addv_writes_rm, "addv-writes-rm", SH4_ADD_OVERFLOW, "ADDV puts its sum in Rm, as in QEMU 7.2") \
    X(subv_wrong_sign, "subv-wrong-sign", SH4_SUBTRACT_OVERFLOW, "SUBV compares the result's sign with Rm's, not Rn's, as in QEMU 7.2") \
    X(addc_loses_carry, "addc-loses-carry", SH4_CARRY, "ADDC gives no carry when Rm + T is 2^32") \
    X(no_shift_by_32, "no-shift-by-32", SH4_DYNAMIC_SHIFT, "SHAD and SHLD by -32 do not shift") \
    X(mac_never_saturates, "mac-never-saturates", SH4_MAC_SATURATES, "MAC ignores SR.S") \
    X(pc_not_aligned, "pc-not-aligned", SH4_PC_RELATIVE, "MOVA keeps bit 1 of the PC") \
    X(steps_after_load, "steps-after-load", SH4_BASE_ALIASED, "MOV @Rm+,Rn steps its base after loading into it") \
    X(target_after_slot, "target-after-slot", SH4_DELAY_SLOT, "JMP reads its register after its slot has run") \
    X(trapa_saves_itself, "trapa-saves-itself", SH4_TRAP, "TRAPA saves its own address") \
    X(fpscr_keeps_reserved, "fpscr-keeps-reserved", SH4_FPSCR_BITS, "LDS keeps FPSCR's reserved bits") \
    X(lds_keeps_banks, "lds-keeps-banks", SH4_FLOAT_BANKS, "LDS to FPSCR does not exchange the banks") \
    X(host_nan, "host-nan", SH4_QUIET_NAN, "a NaN result is the host's 7FC00000") \
    X(no_flags, "no-flags", SH4_FLOAT_FLAGS, "FPSCR's cause and flag bits never change") \
    X(always_nearest, "always-nearest", SH4_TOWARD_ZERO, "the rounding mode is ignored") \
    X(fmac_rounds_twice, "fmac-rounds-twice", SH4_FUSED, "FMAC rounds its product") \
    X(fipr_in_double, "fipr-in-double", SH4_INNER_PRODUCT, "FIPR sums in double precision") \
    X(ftrc_stops_short, "ftrc-stops-short", SH4_TRUNCATE_LIMITS, "FTRC of too large a number gives 7FFFFF80, as in Reicast") \
    X(fsca_coarse, "fsca-coarse", SH4_FSCA_TOLERANCE, "FSCA's table has only every second angle") \
    X(fsrra_coarse, "fsrra-coarse", SH4_FSRRA_TOLERANCE, "FSRRA is good to 12 bits, as a host's estimate is") \
    X(pair_swapped, "pair-swapped", SH4_PAIR_MOVE, "FMOV loads a pair with the odd register from the lower address")

#define DEFINE(bug, name, rule, about) \
    static void bug##_execute(sh4 *cpu, const sh4_form *form, uint32_t word) { bend(cpu, form, word, bug); } \
    static void bug##_answer(const side *in, side *out, trial *t) \
    { \
        sh4_answer(bug##_execute, in, out, t); \
        area_written_last = NULL; \
    }
#define ROW(bug, name, rule, about) {"sh4-" name, about, rule, bug##_answer},

BENT(DEFINE)

const planted_bug sh4_bugs[SH4_BUGS] = {BENT(ROW)};
/* clang-format on */
