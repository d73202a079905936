#include "models/sh4/approximate.h"

/* The top 28 bits of a product of 24-bit significands, from a radix-4 Booth multiplier that leaves
 * out its columns below 16.
 * Evidence: console. FIPR results captured for skmp/shrike4-rtl, which describes the circuit. */
static int64_t short_product(uint32_t recoded, uint32_t other)
{
    static const int digits[8] = {0, 1, 1, 2, -2, -1, -1, 0};
    uint64_t sum = 0;
    unsigned early_carries = 0, late_parity = 0;
    for (unsigned k = 0; k < 13; k++) {
        const int digit = digits[recoded << 1 >> 2 * k & 7];
        uint64_t row = (uint64_t)(digit < 0 ? -digit : digit) * other;
        if (digit < 0) row = ~row + (k >= 9);
        row <<= 2 * k;
        if (k <= 2) early_carries += row >> 15 & 1;
        if (k >= 6 && k <= 8) late_parity ^= row >> 16 & 1;
        sum += row & ~UINT64_C(0xFFFF);
    }
    sum += (early_carries >= 2 ? 0x10000 : 0) + UINT64_C(0x80000) - (late_parity << 16);
    return (int64_t)(sum >> 20 & 0xFFFFFFF);
}

static uint32_t field_of(uint32_t single) { return single >> 23 & 0xFF; }

static uint32_t significand_of(uint32_t single)
{
    return (single & 0x7FFFFF) | (field_of(single) ? 0x800000 : 0);
}

static int32_t exponent_of(uint32_t single)
{
    return field_of(single) ? (int32_t)field_of(single) : 1;
}

soft_number sh4_inner_product(const uint32_t recoded[4], const uint32_t other[4])
{
    int32_t exponents[4], largest = 0;
    int64_t sum = 0;
    for (unsigned i = 0; i < 4; i++) {
        const bool is_zero = !significand_of(recoded[i]) || !significand_of(other[i]);
        exponents[i] = is_zero ? 0 : exponent_of(recoded[i]) + exponent_of(other[i]);
        if (exponents[i] > largest) largest = exponents[i];
    }
    for (unsigned i = 0; i < 4; i++) {
        if (!exponents[i] || largest - exponents[i] >= 28) continue;
        const int64_t product =
            short_product(significand_of(recoded[i]), significand_of(other[i])) >>
            (largest - exponents[i]);
        sum += (recoded[i] ^ other[i]) >> 31 ? -product : product;
    }
    soft_number result = soft_from_integer(sum);
    result.exponent += largest - 2 * (127 + 23) + 20;
    return result;
}

static soft_number to_double(soft_number a)
{
    return soft_unpack(SOFT_DOUBLE, soft_round(a, SOFT_DOUBLE, SOFT_NEAREST_EVEN).bits);
}

/* Taylor's series, in the first quadrant. */
soft_number sh4_sine(uint32_t angle)
{
    const soft_number step = soft_unpack(SOFT_DOUBLE, UINT64_C(0x3F1921FB54442D18)); /* pi / 2^15 */
    const soft_number one = soft_from_integer(1);
    const uint32_t folded = angle & 0x4000 ? 0x4000 - (angle & 0x3FFF) : angle & 0x3FFF;
    if (!folded) return soft_from_integer(0);
    const soft_number x = to_double(soft_multiply(soft_from_integer(folded), step));
    const soft_number square = to_double(soft_multiply(x, x));
    soft_number series = one;
    for (int64_t k = 16; k; k -= 2) {
        const soft_number ratio = to_double(soft_divide(square, soft_from_integer(-k * (k + 1))));
        series = to_double(soft_multiply_add(series, ratio, one, SOFT_NEAREST_EVEN));
    }
    series.negative = angle & 0x8000;
    return soft_multiply(x, series);
}

soft_number sh4_reciprocal_root(soft_number a)
{
    return soft_divide(soft_from_integer(1), to_double(soft_square_root(a)));
}
