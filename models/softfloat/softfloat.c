#include "models/softfloat/softfloat.h"

#define TOP_BIT (UINT64_C(1) << 63)

/* Not every host has a 128-bit type. */
typedef struct {
    uint64_t high, low;
} wide;

/* A finite number that is not zero: significand x 2^(exponent - 126), below 2^127 so that a sum
 * fits. */
typedef struct {
    bool negative;
    int32_t exponent;
    wide significand;
} term;

static soft_number special(soft_kind kind, bool negative) { return (soft_number){kind, negative}; }

static wide wide_product(uint64_t a, uint64_t b)
{
    const uint64_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
    const uint64_t middle = a1 * b0 + (a0 * b0 >> 32), other = a0 * b1 + (uint32_t)middle;
    return (wide){a1 * b1 + (middle >> 32) + (other >> 32), a * b};
}

static bool wide_less(wide a, wide b) { return a.high == b.high ? a.low < b.low : a.high < b.high; }

static wide wide_sum(wide a, wide b)
{
    return (wide){a.high + b.high + (a.low + b.low < a.low), a.low + b.low};
}

static wide wide_difference(wide a, wide b)
{
    return (wide){a.high - b.high - (a.low < b.low), a.low - b.low};
}

/* Sets bit 0 if any one is shifted out. */
static wide wide_shifted(wide a, uint32_t count)
{
    if (count >= 128) return (wide){0, (a.high | a.low) != 0};
    if (count >= 64) a = (wide){0, a.high | (a.low != 0)};
    count %= 64;
    if (!count) return a;
    const bool lost = a.low << (64 - count) != 0;
    return (wide){a.high >> count, a.high << (64 - count) | a.low >> count | lost};
}

/* The number `bits` x 2^(exponent - 127), which must not be zero. */
static soft_number normalised(bool negative, int32_t exponent, wide bits)
{
    if (!bits.high) {
        bits = (wide){bits.low, 0};
        exponent -= 64;
    }
    const int zeros = __builtin_clzll(bits.high);
    const uint64_t top = bits.high << zeros | bits.low >> 1 >> (63 - zeros);
    return (soft_number){SOFT_FINITE, negative, exponent - zeros, top | (bits.low << zeros != 0)};
}

static int32_t bias_of(soft_format format) { return (1 << (format.exponent_bits - 1)) - 1; }

soft_number soft_unpack(soft_format format, uint64_t bits)
{
    const uint64_t hidden = UINT64_C(1) << format.fraction_bits, fraction = bits & (hidden - 1);
    const int32_t top = (1 << format.exponent_bits) - 1;
    const int32_t field = (int32_t)(bits >> format.fraction_bits) & top;
    const bool negative = bits >> (format.exponent_bits + format.fraction_bits) & 1;
    if (field == top) return special(fraction ? SOFT_NAN : SOFT_INFINITE, negative);
    if (!field && !fraction) return special(SOFT_ZERO, negative);
    const int32_t exponent = (field ? field : 1) - bias_of(format);
    return normalised(negative, exponent + 63 - (int32_t)format.fraction_bits,
                      (wide){field ? hidden | fraction : fraction, 0});
}

soft_number soft_from_integer(int64_t value)
{
    if (!value) return special(SOFT_ZERO, false);
    return normalised(value < 0, 63, (wide){value < 0 ? 0 - (uint64_t)value : (uint64_t)value, 0});
}

static term term_of(soft_number a)
{
    return (term){a.negative, a.exponent, {a.significand >> 1, a.significand << 63}};
}

/* Exact, since operands have spare zeros at the bottom. */
static term product_of(soft_number a, soft_number b)
{
    return (term){a.negative != b.negative, a.exponent + b.exponent + 1,
                  wide_product(a.significand >> 1, b.significand)};
}

static soft_number sum_of(term a, term b, soft_mode mode)
{
    const int32_t exponent = a.exponent > b.exponent ? a.exponent : b.exponent;
    const wide x = wide_shifted(a.significand, (uint32_t)(exponent - a.exponent));
    const wide y = wide_shifted(b.significand, (uint32_t)(exponent - b.exponent));
    if (a.negative == b.negative) return normalised(a.negative, exponent + 1, wide_sum(x, y));
    if (wide_less(x, y)) return normalised(b.negative, exponent + 1, wide_difference(y, x));
    if (wide_less(y, x)) return normalised(a.negative, exponent + 1, wide_difference(x, y));
    return special(SOFT_ZERO, mode == SOFT_DOWNWARD);
}

soft_number soft_add(soft_number a, soft_number b, soft_mode mode)
{
    if (a.kind != b.kind) return a.kind > b.kind ? a : b;
    if (a.kind == SOFT_FINITE) return sum_of(term_of(a), term_of(b), mode);
    if (a.negative == b.negative) return a;
    return special(a.kind == SOFT_ZERO ? SOFT_ZERO : SOFT_NAN, mode == SOFT_DOWNWARD);
}

static soft_kind kind_of_product(soft_kind a, soft_kind b)
{
    const soft_kind least = a < b ? a : b, most = a < b ? b : a;
    if (least != SOFT_ZERO) return most;
    return most >= SOFT_INFINITE ? SOFT_NAN : SOFT_ZERO;
}

soft_number soft_multiply(soft_number a, soft_number b)
{
    const soft_kind kind = kind_of_product(a.kind, b.kind);
    if (kind != SOFT_FINITE) return special(kind, a.negative != b.negative);
    const term product = product_of(a, b);
    return normalised(product.negative, product.exponent + 1, product.significand);
}

soft_number soft_multiply_add(soft_number a, soft_number b, soft_number c, soft_mode mode)
{
    if (a.kind == SOFT_FINITE && b.kind == SOFT_FINITE && c.kind == SOFT_FINITE) {
        return sum_of(product_of(a, b), term_of(c), mode);
    }
    return soft_add(soft_multiply(a, b), c, mode);
}

soft_number soft_divide(soft_number a, soft_number b)
{
    static const soft_kind of_reciprocal[] = {SOFT_INFINITE, SOFT_FINITE, SOFT_ZERO, SOFT_NAN};
    const soft_kind kind = kind_of_product(a.kind, of_reciprocal[b.kind]);
    const bool negative = a.negative != b.negative;
    if (kind != SOFT_FINITE) return special(kind, negative);
    /* Long division of 53-bit numbers, ten bits at a time. */
    const uint64_t divisor = b.significand >> 11;
    uint64_t rest = a.significand >> 11, quotient = 0;
    for (int i = 0; i < 6; i++) {
        quotient = (quotient << 10) + (rest << 10) / divisor;
        rest = (rest << 10) % divisor;
    }
    return normalised(negative, a.exponent - b.exponent + 3, (wide){quotient, rest != 0});
}

soft_number soft_square_root(soft_number a)
{
    if (a.negative && a.kind != SOFT_ZERO) return special(SOFT_NAN, false);
    if (a.kind != SOFT_FINITE) return a;
    const int32_t odd = a.exponent % 2 != 0;
    uint64_t digits = a.significand >> !odd, rest = 0, root = 0;
    for (int i = 0; i < 60; i++, digits <<= 2) { /* two bits in, one bit out */
        const uint64_t trial = root << 2 | 1;
        rest = rest << 2 | digits >> 62;
        root = root << 1 | (rest >= trial);
        if (rest >= trial) rest -= trial;
    }
    return normalised(false, (a.exponent - odd) / 2 + 4, (wide){root, rest != 0});
}

soft_order soft_compare(soft_number a, soft_number b)
{
    if (a.kind == SOFT_NAN || b.kind == SOFT_NAN) return SOFT_UNORDERED;
    b.negative = !b.negative;
    const soft_number difference = soft_add(a, b, SOFT_NEAREST_EVEN);
    if (difference.kind == SOFT_ZERO || difference.kind == SOFT_NAN) return SOFT_EQUAL;
    return difference.negative ? SOFT_LESS : SOFT_GREATER;
}

static bool is_away_from_zero(bool negative, soft_mode mode)
{
    return mode == (negative ? SOFT_DOWNWARD : SOFT_UPWARD);
}

soft_rounded soft_shift(uint64_t magnitude, uint32_t count, bool negative, soft_mode mode)
{
    const wide split = wide_shifted((wide){magnitude, 0}, count);
    const bool up = mode == SOFT_NEAREST_EVEN ? split.low > TOP_BIT - (split.high & 1)
                                              : split.low && is_away_from_zero(negative, mode);
    return (soft_rounded){split.high + up, .inexact = split.low != 0, .rounded_up = up};
}

soft_rounded soft_round(soft_number a, soft_format format, soft_mode mode)
{
    const uint64_t sign_bit = UINT64_C(1) << (format.exponent_bits + format.fraction_bits);
    const uint64_t infinity = sign_bit - (UINT64_C(1) << format.fraction_bits);
    const uint64_t sign = a.negative ? sign_bit : 0;
    if (a.kind == SOFT_ZERO) return (soft_rounded){sign};
    if (a.kind != SOFT_FINITE) {
        return (soft_rounded){sign | (a.kind == SOFT_NAN ? sign_bit - 1 : infinity)};
    }
    const int32_t field = a.exponent + bias_of(format);
    const uint32_t below = field < 1 ? (uint32_t)(1 - field) : 0;
    soft_rounded r = soft_shift(a.significand, 63 - format.fraction_bits + below, a.negative, mode);
    r.tiny = below != 0;
    /* The hidden bit, and any carry out of it, add to the exponent. */
    if (!r.tiny) r.bits += (uint64_t)(field - 1) << format.fraction_bits;
    if (a.exponent > bias_of(format) || r.bits >= infinity) {
        const bool endless = mode == SOFT_NEAREST_EVEN || is_away_from_zero(a.negative, mode);
        r.bits = endless ? infinity : infinity - 1;
        r.overflow = r.inexact = true;
    }
    r.bits |= sign;
    return r;
}

soft_rounded soft_round_to_integer(soft_number a, soft_mode mode)
{
    if (a.kind == SOFT_ZERO) return (soft_rounded){0};
    if (a.kind != SOFT_FINITE || a.exponent >= 63) return (soft_rounded){.overflow = true};
    return soft_shift(a.significand, (uint32_t)(63 - a.exponent), a.negative, mode);
}
