/* IEEE 754 arithmetic in integers, for any chip. Which NaN comes out, what is flushed and which
 * flags are raised differ from chip to chip, and are the caller's business.
 *
 * An operation takes unpacked numbers and gives an unrounded one, which soft_round then rounds once
 * to any format. */
#ifndef MODELS_SOFTFLOAT_SOFTFLOAT_H
#define MODELS_SOFTFLOAT_SOFTFLOAT_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    unsigned exponent_bits, fraction_bits;
} soft_format;

#define SOFT_SINGLE ((soft_format){8, 23})
#define SOFT_DOUBLE ((soft_format){11, 52})

typedef enum { SOFT_NEAREST_EVEN, SOFT_TOWARD_ZERO, SOFT_UPWARD, SOFT_DOWNWARD } soft_mode;

/* In order of magnitude. An invalid operation, or any on a NaN, gives SOFT_NAN. */
typedef enum { SOFT_ZERO, SOFT_FINITE, SOFT_INFINITE, SOFT_NAN } soft_kind;

/* A finite one is significand x 2^(exponent - 63), with bit 63 set. In a result, bit 0 is also set
 * if anything was lost below it; such a number is fit only to be rounded. */
typedef struct {
    soft_kind kind;
    bool negative;
    int32_t exponent;
    uint64_t significand;
} soft_number;

typedef struct {
    uint64_t bits;
    bool inexact;
    bool rounded_up; /* the significand was incremented, whether or not it then overflowed */
    bool tiny;       /* not zero, and below the normal range before rounding */
    bool overflow;
} soft_rounded;

soft_number soft_unpack(soft_format format, uint64_t bits);
soft_number soft_from_integer(int64_t value);

/* The mode decides only the sign of an exact zero. */
soft_number soft_add(soft_number a, soft_number b, soft_mode mode);
/* a x b + c, fused. */
soft_number soft_multiply_add(soft_number a, soft_number b, soft_number c, soft_mode mode);
soft_number soft_multiply(soft_number a, soft_number b);
soft_number soft_divide(soft_number a, soft_number b);
soft_number soft_square_root(soft_number a);

typedef enum { SOFT_LESS, SOFT_GREATER, SOFT_EQUAL, SOFT_UNORDERED } soft_order;
soft_order soft_compare(soft_number a, soft_number b);

/* A NaN comes out with all its fraction bits set. */
soft_rounded soft_round(soft_number a, soft_format format, soft_mode mode);
/* `bits` is the integer's magnitude. From 2^63 on, and for a NaN, only `overflow` is set. */
soft_rounded soft_round_to_integer(soft_number a, soft_mode mode);
/* Shifts the magnitude of a number right by one or more bits, rounding. */
soft_rounded soft_shift(uint64_t magnitude, uint32_t count, bool negative, soft_mode mode);

#endif
