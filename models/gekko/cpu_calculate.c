/* One slot of a floating-point operation: Gekko's NaNs, flags and quirks around IEEE arithmetic. */
#include "models/gekko/cpu_actions.h"

#define DEFAULT_NAN (DOUBLE_INFINITY | DOUBLE_QUIET)
#define INTEGER_HIGH_WORD UINT64_C(0xFFF8000000000000)

typedef struct {
    gekko_cpu *cpu;
    unsigned how;
    gekko_operation operation;
    uint32_t fpscr;
    soft_mode mode; /* RN counts the modes as the soft-float core does */
    soft_number a, b, c;
} calculation;

static soft_format format_of(const calculation *k)
{
    return k->how & GEKKO_SINGLE ? SOFT_SINGLE : SOFT_DOUBLE;
}

/* FPRF. A single is denormal by the standard of singles. */
static uint32_t class_of(uint64_t value, bool single)
{
    const uint64_t size = value & ~DOUBLE_SIGN, least_normal = (uint64_t)(single ? 897 : 1) << 52;
    const bool negative = value >> 63;
    if (size > DOUBLE_INFINITY) return 0x11000;
    if (!size) return negative ? 0x12000 : 0x2000;
    return (negative ? 0x8000U : 0x4000U) | (size == DOUBLE_INFINITY ? 0x1000U : 0) |
           (size < least_normal ? 0x10000U : 0);
}

static uint32_t rounding_flags(soft_rounded r)
{
    return (r.inexact ? FPSCR_XX | FPSCR_FI : 0) | (r.rounded_up ? FPSCR_FR : 0);
}

static gekko_result rounded(const calculation *k, soft_number exact, soft_mode mode)
{
    gekko_cpu *cpu = k->cpu;
    const soft_rounded r = soft_round(exact, format_of(k), mode);
    gekko_result result = {k->how & GEKKO_SINGLE ? gekko_widen((uint32_t)r.bits) : r.bits,
                           rounding_flags(r)};
    if (r.overflow) result.flags |= FPSCR_OX;
    if (r.tiny && r.inexact) result.flags |= FPSCR_UX;
    /* With its exception enabled the result should be rescaled, but no console has shown it. */
    cpu->unmodelled |= (r.overflow && k->fpscr & FPSCR_OE) || (r.tiny && k->fpscr & FPSCR_UE);
    if (use_if(cpu, CPU_FLUSH, r.tiny && k->fpscr & FPSCR_NI)) {
        result.value &= DOUBLE_SIGN;
        result.undefined = FPSCR_UX | FPSCR_XX | FPSCR_FR | FPSCR_FI | FPSCR_FPRF;
    } else {
        use_if(cpu, CPU_UNDERFLOW, r.tiny);
    }
    return result;
}

/* A single multiply keeps 25 bits of frC, with halves going away from zero. */
static soft_number multiplier(const calculation *k)
{
    const uint64_t half = UINT64_C(1) << 38;
    soft_number c = k->c;
    if (!use_if(k->cpu, CPU_ROUNDS_C, k->how & GEKKO_SINGLE && c.significand % (2 * half)))
        return c;
    c.significand = (c.significand + half) & (0 - 2 * half);
    if (!c.significand) c = (soft_number){SOFT_FINITE, c.negative, c.exponent + 1, DOUBLE_SIGN};
    return c;
}

static soft_number exact_result(const calculation *k)
{
    switch (k->operation) {
    case GEKKO_A_PLUS_B: return soft_add(k->a, k->b, k->mode);
    case GEKKO_A_TIMES_C: return soft_multiply(k->a, multiplier(k));
    case GEKKO_A_OVER_B: return soft_divide(k->a, k->b);
    case GEKKO_ROUND_B: return k->b;
    default: break;
    }
    const soft_number c = multiplier(k);
    use_if(k->cpu, CPU_FUSED, soft_round(soft_multiply(k->a, c), format_of(k), k->mode).inexact);
    return soft_multiply_add(k->a, c, k->b, k->mode);
}

static bool is_infinity_times_zero(const calculation *k)
{
    const bool multiplies =
        k->operation == GEKKO_A_TIMES_C || k->operation == GEKKO_A_TIMES_C_PLUS_B;
    return multiplies && ((k->a.kind == SOFT_INFINITE && k->c.kind == SOFT_ZERO) ||
                          (k->a.kind == SOFT_ZERO && k->c.kind == SOFT_INFINITE));
}

static gekko_result invalid(const calculation *k, uint32_t cause)
{
    use(k->cpu, CPU_INVALID);
    return (gekko_result){DEFAULT_NAN, cause};
}

static gekko_result arithmetic(const calculation *k)
{
    gekko_cpu *cpu = k->cpu;
    const soft_number exact = exact_result(k);
    const bool divides = k->operation == GEKKO_A_OVER_B;
    if (exact.kind == SOFT_NAN) {
        if (divides) return invalid(k, k->a.kind == SOFT_ZERO ? FPSCR_VXZDZ : FPSCR_VXIDI);
        return invalid(k, is_infinity_times_zero(k) ? FPSCR_VXIMZ : FPSCR_VXISI);
    }
    gekko_result result = rounded(k, exact, k->mode);
    if (divides && k->a.kind == SOFT_FINITE && k->b.kind == SOFT_ZERO) result.flags |= FPSCR_ZX;
    if (use_if(cpu, CPU_NEGATES_LAST, k->how & GEKKO_NEGATED)) result.value ^= DOUBLE_SIGN;
    use(cpu, CPU_ARITHMETIC);
    use_if(cpu, CPU_ROUNDING_MODE,
           k->mode != SOFT_NEAREST_EVEN && (result.flags & FPSCR_FI || exact.kind == SOFT_ZERO));
    use_if(cpu, CPU_DOUBLE_OPERANDS,
           k->how & GEKKO_SINGLE && k->operation != GEKKO_ROUND_B &&
               (k->a.significand | k->b.significand) << 24);
    use_if(cpu, CPU_FLOAT_OVERFLOW, result.flags & FPSCR_OX);
    return result;
}

/* The estimate is cut toward zero, to the largest single if need be, and never raises XX. */
static gekko_result reciprocal(const calculation *k)
{
    const uint64_t sign = k->b.negative ? DOUBLE_SIGN : 0;
    if (k->b.kind == SOFT_ZERO) return (gekko_result){sign | DOUBLE_INFINITY, FPSCR_ZX};
    if (k->b.kind == SOFT_INFINITE) return (gekko_result){sign};
    if (use_if(k->cpu, CPU_FRES, k->operation == GEKKO_RECIPROCAL)) {
        gekko_result result = rounded(k, gekko_reciprocal_estimate(k->b), SOFT_TOWARD_ZERO);
        result.flags &= ~FPSCR_XX;
        return result;
    }
    const uint64_t value =
        soft_round(gekko_root_estimate(k->b), SOFT_DOUBLE, SOFT_TOWARD_ZERO).bits;
    use(k->cpu, CPU_FRSQRTE);
    return (gekko_result){k->how & GEKKO_SINGLE ? value & ~DOUBLE_EXCESS : value};
}

static gekko_result to_integer(const calculation *k)
{
    const bool negative = k->b.negative || k->b.kind == SOFT_NAN;
    const uint32_t limit = negative ? 0x80000000 : 0x7FFFFFFF;
    const soft_rounded r =
        soft_round_to_integer(k->b, k->how & GEKKO_TRUNCATES ? SOFT_TOWARD_ZERO : k->mode);
    use(k->cpu, CPU_INTEGER_HIGH_WORD);
    if (use_if(k->cpu, CPU_INTEGER_RANGE, r.overflow || r.bits > limit)) {
        return (gekko_result){INTEGER_HIGH_WORD | limit, FPSCR_VXCVI};
    }
    const uint64_t minus_zero = (uint64_t)(negative && !r.bits) << 32;
    use(k->cpu, CPU_TO_INTEGER);
    return (gekko_result){INTEGER_HIGH_WORD | minus_zero |
                              (uint32_t)(negative ? 0 - r.bits : r.bits),
                          rounding_flags(r)};
}

/* Gives the first NaN among the operands, and a value of 0 if there is none. */
static gekko_result nan_among(const calculation *k, const uint64_t operands[3])
{
    gekko_result result = {0};
    for (unsigned i = 0; i < 3; i++) {
        if (!gekko_is_nan(operands[i])) continue;
        if (use_if(k->cpu, CPU_SIGNALLING, !(operands[i] & DOUBLE_QUIET)))
            result.flags |= FPSCR_VXSNAN;
        if (!use_if(k->cpu, CPU_NAN_ORDER, result.value)) result.value = operands[i] | DOUBLE_QUIET;
    }
    if (!use_if(k->cpu, CPU_NAN_OPERAND, result.value)) return result;
    use_if(k->cpu, CPU_NAN_NOT_NEGATED, k->how & GEKKO_NEGATED);
    if (use_if(k->cpu, CPU_NAN_SINGLE, k->how & GEKKO_SINGLE && result.value & DOUBLE_EXCESS)) {
        result.value &= ~DOUBLE_EXCESS;
    }
    if (!is_infinity_times_zero(k)) return result;
    /* IEEE 754 lets a chip choose whether that is invalid beside a quiet NaN. No test shows it. */
    if (use_if(k->cpu, CPU_INVALID_WITH_NAN, result.flags)) {
        result.flags |= FPSCR_VXIMZ;
    } else {
        result.undefined = FPSCR_VXIMZ;
        k->cpu->unmodelled |= (k->fpscr & FPSCR_VE) != 0;
    }
    return result;
}

static gekko_result without_nans(const calculation *k)
{
    if (k->operation < GEKKO_RECIPROCAL) return arithmetic(k);
    if (k->operation == GEKKO_RECIPROCAL_ROOT && k->b.negative && k->b.kind != SOFT_ZERO) {
        return invalid(k, FPSCR_VXSQRT);
    }
    return reciprocal(k);
}

gekko_result gekko_calculate(gekko_cpu *cpu, unsigned how, uint64_t a, uint64_t b, uint64_t c)
{
    const gekko_operation operation = how & GEKKO_OPERATION;
    const bool has_c = operation == GEKKO_A_TIMES_C || operation == GEKKO_A_TIMES_C_PLUS_B;
    const uint64_t operands[3] = {operation <= GEKKO_A_OVER_B ? a : 0,
                                  operation == GEKKO_A_TIMES_C ? 0 : b, has_c ? c : 0};
    const uint32_t fpscr = word_in(cpu, GEKKO_FPSCR);
    const calculation k = {
        cpu,
        how,
        operation,
        fpscr,
        fpscr & FPSCR_RN,
        soft_unpack(SOFT_DOUBLE, operands[0]),
        soft_unpack(SOFT_DOUBLE, operands[1] ^ (how & GEKKO_MINUS_B ? DOUBLE_SIGN : 0)),
        soft_unpack(SOFT_DOUBLE, operands[2])};
    if (operation == GEKKO_B_TO_INTEGER) {
        gekko_result result = to_integer(&k);
        const bool signals = use_if(cpu, CPU_SIGNALLING, gekko_is_nan(b) && !(b & DOUBLE_QUIET));
        result.flags |= (fpscr & FPSCR_FPRF) | (signals ? FPSCR_VXSNAN : 0);
        return result;
    }
    gekko_result result = nan_among(&k, operands);
    if (!result.value) result = without_nans(&k);
    /* The architecture leaves FR and FI undefined after an estimate. The captures start with both
     * clear, and only fres is known to clear FI. */
    if (operation >= GEKKO_RECIPROCAL) result.undefined |= fpscr & FPSCR_FR;
    if (operation == GEKKO_RECIPROCAL_ROOT) result.undefined |= fpscr & FPSCR_FI;
    use_if(cpu, CPU_ZERO_DIVIDE, result.flags & FPSCR_ZX);
    result.flags |=
        class_of(result.value, how & GEKKO_SINGLE && operation != GEKKO_RECIPROCAL_ROOT);
    return result;
}
