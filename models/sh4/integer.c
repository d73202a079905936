/* Integer arithmetic, logic and shifts. */
#include "models/sh4/cpu.h"

static uint32_t with_t(sh4 *cpu, sh4_rule rule, bool t, uint32_t result)
{
    sh4_use(cpu, rule);
    sh4_set_t(cpu, t);
    return result;
}

static uint32_t with_carry(sh4 *cpu, uint64_t wide)
{
    return with_t(cpu, SH4_CARRY, wide >> 32 & 1, (uint32_t)wide);
}

/* A negative count shifts right, by 32 if its low five bits are 0. */
static uint32_t shift_by(sh4 *cpu, uint32_t count, uint32_t value, bool extends)
{
    sh4_use(cpu, SH4_DYNAMIC_SHIFT);
    if (!(count >> 31)) return value << (count & 31);
    const uint64_t wide = extends ? (uint64_t)(int64_t)sh4_signed(value, 32) : value;
    return (uint32_t)(wide >> (32 - (count & 31)));
}

static uint32_t with_signs(sh4 *cpu, bool q, bool m, bool t, uint32_t result)
{
    cpu->is.sr = (cpu->is.sr & ~(uint32_t)(SH4_Q | SH4_M)) | (q ? SH4_Q : 0) | (m ? SH4_M : 0);
    return with_t(cpu, SH4_DIVIDE_STEP, t, result);
}

/* One bit of a non-restoring division. */
static uint32_t divide_step(sh4 *cpu, uint32_t word, uint32_t divisor, uint32_t dividend)
{
    const bool m = cpu->is.sr & SH4_M, old_q = cpu->is.sr & SH4_Q;
    const uint64_t shifted = dividend << 1 | (cpu->is.sr & SH4_T);
    if (sh4_n(word) == sh4_m(word)) {
        sh4_use(cpu, SH4_DIVIDE_BY_ITSELF);
        divisor = (uint32_t)shifted;
    }
    const uint64_t rest = old_q == m ? shifted - divisor : shifted + divisor;
    const bool q = (dividend >> 31 ^ rest >> 32 ^ m) & 1;
    return with_signs(cpu, q, m, q == m, (uint32_t)rest);
}

static void set_accumulator(sh4 *cpu, uint64_t value)
{
    cpu->is.macl = (uint32_t)value;
    cpu->is.mach = (uint32_t)(value >> 32);
}

static void multiply(sh4 *cpu, sh4_operation operation, uint32_t m, uint32_t n)
{
    sh4_use(cpu, SH4_MULTIPLY);
    switch (operation) {
    case SH4_MULL: cpu->is.macl = m * n; break;
    case SH4_MULS: cpu->is.macl = (uint32_t)(sh4_signed(m, 16) * sh4_signed(n, 16)); break;
    case SH4_MULU: cpu->is.macl = (m & 0xFFFF) * (n & 0xFFFF); break;
    case SH4_DMULU: set_accumulator(cpu, (uint64_t)m * n); break;
    default: set_accumulator(cpu, (uint64_t)((int64_t)sh4_signed(m, 32) * sh4_signed(n, 32)));
    }
}

static int64_t saturated(int64_t value, unsigned bits)
{
    const int64_t limit = INT64_C(1) << (bits - 1);
    return value >= limit ? limit - 1 : value < -limit ? -limit : value;
}

void sh4_accumulate(sh4 *cpu, int64_t product, unsigned size)
{
    const uint32_t low = cpu->is.macl, high = cpu->is.mach;
    sh4_use(cpu, cpu->is.sr & SH4_S ? SH4_MAC_SATURATES : SH4_MULTIPLY);
    if (!(cpu->is.sr & SH4_S)) {
        set_accumulator(cpu, ((uint64_t)high << 32 | low) + (uint64_t)product);
    } else if (size == 2) {
        const int64_t sum = sh4_signed(low, 32) + product;
        rule_use_if(&cpu->rules, SH4_MAC_UPPER, saturated(sum, 32) != sum);
        cpu->is.macl = (uint32_t)saturated(sum, 32);
    } else {
        const int64_t sum = sh4_signed(high, 16) * (INT64_C(1) << 32) + low + product;
        rule_use_if(&cpu->rules, SH4_MAC_UPPER, sum < 0);
        rule_use_if(&cpu->rules, SH4_UNSETTLED, high > 0x7FFF);
        set_accumulator(cpu, (uint64_t)saturated(sum, 48));
    }
}

static bool holds(sh4_operation comparison, uint32_t m, uint32_t n)
{
    const uint32_t apart = m ^ n;
    switch (comparison) {
    case SH4_TST: return !(m & n);
    case SH4_EQ: return n == m;
    case SH4_HS: return n >= m;
    case SH4_HI: return n > m;
    case SH4_GE:
    case SH4_PZ: return sh4_signed(n, 32) >= sh4_signed(m, 32);
    case SH4_GT:
    case SH4_PL: return sh4_signed(n, 32) > sh4_signed(m, 32);
    default: return !(apart & 0xFF) || !(apart & 0xFF00) || !(apart & 0xFF0000) || !(apart >> 24);
    }
}

uint32_t sh4_combine(sh4 *cpu, sh4_operation operation, uint32_t word, uint32_t m, uint32_t n)
{
    static const uint8_t fixed_counts[4] = {2, 8, 16};
    const uint32_t t = cpu->is.sr & SH4_T;
    switch (operation) {
    case SH4_ADD: return n + m;
    case SH4_SUB: return n - m;
    case SH4_NEG: return 0 - m;
    case SH4_ADDC: return with_carry(cpu, (uint64_t)n + m + t);
    case SH4_SUBC: return with_carry(cpu, (uint64_t)n - m - t);
    case SH4_NEGC: return with_carry(cpu, 0 - (uint64_t)m - t);
    case SH4_ADDV: return with_t(cpu, SH4_ADD_OVERFLOW, (~(n ^ m) & (n ^ (n + m))) >> 31, n + m);
    case SH4_SUBV:
        return with_t(cpu, SH4_SUBTRACT_OVERFLOW, ((n ^ m) & (n ^ (n - m))) >> 31, n - m);
    case SH4_DT: return with_t(cpu, SH4_COMPARE, n == 1, n - 1);
    case SH4_AND: return n & m;
    case SH4_OR: return n | m;
    case SH4_XOR: return n ^ m;
    case SH4_NOT: return ~m;
    case SH4_TAS: return with_t(cpu, SH4_COMPARE, !n, n | 0x80);
    case SH4_EXTSB: return (uint32_t)sh4_signed(m, 8);
    case SH4_EXTSW: return (uint32_t)sh4_signed(m, 16);
    case SH4_EXTUB: return m & 0xFF;
    case SH4_EXTUW: return m & 0xFFFF;
    case SH4_SWAPB: return (m & 0xFFFF0000) | (m & 0xFF) << 8 | (m >> 8 & 0xFF);
    case SH4_SWAPW: return m << 16 | m >> 16;
    case SH4_XTRCT: return m << 16 | n >> 16;
    case SH4_MOVT: return t;
    case SH4_DIV0S: return with_signs(cpu, n >> 31, m >> 31, (n ^ m) >> 31, n);
    case SH4_DIV0U: return with_signs(cpu, false, false, false, n);
    case SH4_DIV1: return divide_step(cpu, word, m, n);
    case SH4_ROTL: return with_t(cpu, SH4_ROTATE_T, n >> 31, n << 1 | n >> 31);
    case SH4_ROTR: return with_t(cpu, SH4_ROTATE_T, n & 1, n >> 1 | n << 31);
    case SH4_ROTCL: return with_t(cpu, SH4_ROTATE_T, n >> 31, n << 1 | t);
    case SH4_ROTCR: return with_t(cpu, SH4_ROTATE_T, n & 1, n >> 1 | t << 31);
    case SH4_SHLL: return with_t(cpu, SH4_SHIFT_T, n >> 31, n << 1);
    case SH4_SHLR: return with_t(cpu, SH4_SHIFT_T, n & 1, n >> 1);
    case SH4_SHAR: return with_t(cpu, SH4_SHIFT_T, n & 1, n >> 1 | (n & 0x80000000));
    case SH4_SHLLN: return n << fixed_counts[word >> 4 & 3];
    case SH4_SHLRN: return n >> fixed_counts[word >> 4 & 3];
    case SH4_SHAD: return shift_by(cpu, m, n, true);
    case SH4_SHLD: return shift_by(cpu, m, n, false);
    default:
        if (operation <= SH4_STR) return with_t(cpu, SH4_COMPARE, holds(operation, m, n), n);
        multiply(cpu, operation, m, n);
        return n;
    }
}
