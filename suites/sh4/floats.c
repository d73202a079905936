/* sh4: operands that meet the FPU's corners, which unrelated numbers hardly ever do. */
#include "suites/sh4/sh4.h"

typedef struct {
    unsigned fraction_bits;
    uint32_t top; /* the exponent field of infinity */
} format;

static const format singles = {23, 0xFF}, doubles = {52, 0x7FF};

/* Few bits set or few clear make results exact, or ties. */
static uint64_t draw_fraction(draw *d, unsigned bits)
{
    const uint64_t any = draw_bits(d), one = UINT64_C(1) << draw_below(d, bits);
    const uint64_t other = UINT64_C(1) << draw_below(d, bits);
    const uint64_t shapes[] = {0, one, one | other, ~one, one - 1, 0 - one, any & (0 - one), any};
    return DRAW_FROM(d, shapes) & low_bits(bits);
}

/* Exponents at which a sum, a product, a quotient or a conversion leaves its range. */
static uint32_t draw_exponent(draw *d, format f)
{
    const uint32_t bias = f.top / 2;
    const uint32_t places[] = {bias,
                               bias,
                               bias,
                               1,
                               f.top - 1,
                               bias / 2,
                               bias * 3 / 2,
                               bias + 30,
                               bias - 126,
                               bias + 127,
                               bias - f.fraction_bits};
    return DRAW_FROM(d, places);
}

static uint64_t draw_near(draw *d, format f, uint32_t exponent, uint32_t specials)
{
    uint32_t field = MIN(MAX(exponent + draw_below(d, 3), 2) - 1, f.top - 1);
    uint64_t fraction = draw_fraction(d, f.fraction_bits);
    if (draw_below(d, 16) < specials) {
        field = draw_one_in(d, 2) ? 0 : f.top;
        if (!draw_one_in(d, 3)) fraction = 0;
    }
    return (uint64_t)(field + (draw_one_in(d, 2) ? f.top + 1 : 0)) << f.fraction_bits | fraction;
}

void sh4_draw_hard_floats(draw *d, assay_sh4 *c, bool wide)
{
    static const uint8_t sixteenths[] = {0, 0, 2, 8};
    const format f = wide ? doubles : singles;
    const uint32_t specials = DRAW_FROM(d, sixteenths);
    uint32_t exponents[2];
    uint64_t last = 0;
    for (size_t i = 0; i < COUNT_OF(exponents); i++) exponents[i] = draw_exponent(d, f);
    const bool repeats = draw_one_in(d, 4);
    for (unsigned n = 0; n < 32; n += 1U + wide) {
        const uint32_t exponent = DRAW_FROM(d, exponents);
        if (!n || !repeats) last = draw_near(d, f, exponent, specials);
        /* Nearly equal numbers of either sign cancel. */
        uint64_t bits = last ^ (repeats ? draw_below(d, 2) : 0);
        bits ^= (uint64_t)draw_below(d, 2) << (wide ? 63 : 31);
        *assay_sh4_fr(c, n) = (uint32_t)(wide ? bits >> 32 : bits);
        if (wide) *assay_sh4_fr(c, n + 1) = (uint32_t)bits;
    }
    const uint32_t integer = (uint32_t)draw_fraction(d, 32);
    const uint32_t single = (uint32_t)draw_near(d, singles, draw_exponent(d, singles), specials);
    c->fpul = draw_one_in(d, 2) ? integer : single;
}
