/* Gekko's quantised loads and stores, in integer arithmetic. The functions are inline and free of
 * branches so that a loop over them vectorises. */
#ifndef MODELS_GEKKO_GQR_H
#define MODELS_GEKKO_GQR_H

#include "models/rules.h"

typedef enum {
    GQR_LOAD_FIELDS,
    GQR_STORE_FIELDS,
    GQR_SPARE_BITS,
    GQR_LOAD_UNSIGNED,
    GQR_LOAD_SIGNED,
    GQR_LOAD_SCALE,
    GQR_NEGATIVE_SCALE,
    GQR_LOAD_FLOAT,
    GQR_LOAD_FLOAT_SPECIAL,
    GQR_FLOAT_IGNORES_SCALE,
    GQR_STORE_INTEGER,
    GQR_STORE_SCALE,
    GQR_STORE_TRUNCATES,
    GQR_STORE_SATURATES,
    GQR_STORE_INFINITY,
    GQR_STORE_NAN,
    GQR_STORE_NEGATIVE_NAN,
    GQR_STORE_FLOAT,
    GQR_STORE_DENORMAL,
    GQR_STORE_NEGATIVE_DENORMAL,
    GQR_RULES
} gqr_rule;

typedef enum { GQR_FLOAT = 0, GQR_U8 = 4, GQR_U16, GQR_S8, GQR_S16 } gqr_type;

#define SINGLE_SIGN 0x80000000U
#define SINGLE_INFINITY 0x7F800000U
#define SINGLE_ONE_BIT 0x00800000U /* the fraction's hidden bit */

/* One half of a GQR. */
typedef struct {
    uint32_t type;
    int32_t scale; /* -32 to 31 */
} gqr_format;

/* Loads use the upper half of the register, and stores the lower. Evidence: hwtest. */
static inline gqr_format gqr_decode(uint32_t gqr, bool store, rule_set *rules)
{
    const uint32_t half = gqr >> (store ? 0 : 16);
    const gqr_format format = {half & 7, (int32_t)((half >> 8 & 63) ^ 32) - 32};
    rule_use_if(rules, GQR_STORE_FIELDS, store);
    rule_use_if(rules, GQR_LOAD_FIELDS, !store);
    rule_use_if(rules, GQR_SPARE_BITS, (half & 0xC0F8) != 0);
    rule_use_if(rules, GQR_NEGATIVE_SCALE, (format.type >= GQR_U8) & (format.scale < 0));
    rule_use_if(rules, GQR_FLOAT_IGNORES_SCALE, (format.type == GQR_FLOAT) & (format.scale != 0));
    return format;
}

/* Nobody has measured types 1 to 3, and emulators all differ. The model treats them as type 0. */
static inline bool gqr_is_reserved(uint32_t type) { return type != GQR_FLOAT && type < GQR_U8; }

/* All the bits of an integer type's element. */
static inline uint32_t gqr_element_mask(uint32_t type) { return type & 1 ? 0xFFFF : 0xFF; }

/* The element's sign bit, or 0 for an unsigned type. */
static inline uint32_t gqr_sign_bit(uint32_t type)
{
    return type & 2 ? (gqr_element_mask(type) >> 1) + 1 : 0;
}

/* One step in moving a number's leading one up to bit 15. */
static inline void gqr_raise(uint32_t *number, uint32_t *exponent, uint32_t step)
{
    const uint32_t shift = *number < 0x10000U >> step ? step : 0;
    *number <<= shift;
    *exponent -= shift;
}

/* Returns the bits of element x 2^-scale, which a single always holds exactly. Bits of `element`
 * above the type's width are not read. */
static inline uint32_t gqr_load(gqr_format format, uint32_t element, rule_set *rules)
{
    const bool integer = format.type >= GQR_U8;
    const uint32_t mask = gqr_element_mask(format.type);
    const bool negative = (element & gqr_sign_bit(format.type)) != 0;
    const uint32_t magnitude = (negative ? 0 - element : element) & mask;

    uint32_t normal = magnitude, exponent = (uint32_t)(127 + 15 - format.scale);
    gqr_raise(&normal, &exponent, 8);
    gqr_raise(&normal, &exponent, 4);
    gqr_raise(&normal, &exponent, 2);
    gqr_raise(&normal, &exponent, 1);
    const uint32_t single = (negative ? SINGLE_SIGN : 0) | exponent << 23 | (normal & 0x7FFF) << 8;

    const uint32_t size = element & ~SINGLE_SIGN;
    const bool special = (size > SINGLE_INFINITY) | (size - 1 < SINGLE_ONE_BIT - 1);
    rule_use_if(rules, GQR_LOAD_UNSIGNED, integer & (format.type < GQR_S8));
    rule_use_if(rules, GQR_LOAD_SIGNED, format.type >= GQR_S8);
    rule_use_if(rules, GQR_LOAD_SCALE, integer & (format.scale != 0) & (magnitude != 0));
    rule_use_if(rules, GQR_LOAD_FLOAT, format.type == GQR_FLOAT);
    rule_use_if(rules, GQR_LOAD_FLOAT_SPECIAL, (format.type == GQR_FLOAT) & special);
    return !integer ? element : magnitude ? single : 0;
}

/* Returns single x 2^scale as an element, zero-extended: cut toward zero, then limited to the
 * type's range. A NaN goes to the end that its sign bit names, which is measured only on the Wii U;
 * the patent sends every NaN to the top. */
static inline uint32_t gqr_store(gqr_format format, uint32_t single, rule_set *rules)
{
    const bool integer = format.type >= GQR_U8, negative = single >> 31;
    const uint32_t size = single & ~SINGLE_SIGN, mask = gqr_element_mask(format.type);
    const uint32_t significand = (size & (SINGLE_ONE_BIT - 1)) | SINGLE_ONE_BIT;

    /* Unshifted, the significand is beyond every range; shifted by 24, nothing is left. */
    const int32_t point = 150 - (int32_t)(size >> 23) - format.scale;
    const uint32_t shift = (uint32_t)(point < 0 ? 0 : point > 24 ? 24 : point);
    const uint32_t whole = significand >> shift;
    const uint32_t sign_bit = gqr_sign_bit(format.type),
                   limit = negative ? sign_bit : mask - sign_bit;
    const uint32_t magnitude = whole < limit ? whole : limit;
    const uint32_t element = (negative ? 0 - magnitude : magnitude) & mask;

    const bool denormal = size - 1 < SINGLE_ONE_BIT - 1, is_float = format.type == GQR_FLOAT;
    const bool finite = integer & (size < SINGLE_INFINITY),
               nan = integer & (size > SINGLE_INFINITY);
    const bool inexact = (size != 0) & (whole << shift != significand);
    rule_use_if(rules, GQR_STORE_INTEGER, finite);
    rule_use_if(rules, GQR_STORE_SCALE, finite & (format.scale != 0) & (size != 0));
    rule_use_if(rules, GQR_STORE_TRUNCATES, finite & inexact & (whole <= limit));
    rule_use_if(rules, GQR_STORE_SATURATES, finite & (whole > limit));
    rule_use_if(rules, GQR_STORE_INFINITY, integer & (size == SINGLE_INFINITY));
    rule_use_if(rules, GQR_STORE_NAN, nan & !negative);
    rule_use_if(rules, GQR_STORE_NEGATIVE_NAN, nan & negative);
    rule_use_if(rules, GQR_STORE_FLOAT, is_float & !denormal);
    rule_use_if(rules, GQR_STORE_DENORMAL, is_float & denormal);
    rule_use_if(rules, GQR_STORE_NEGATIVE_DENORMAL, is_float & denormal & negative);
    return integer ? element : denormal ? 0 : single;
}

#endif
