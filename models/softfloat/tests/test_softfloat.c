/* The soft-float core against the host's arithmetic, in every mode and both formats. */
#include <fenv.h>
#include <inttypes.h>
#include <math.h>

#include "models/softfloat/softfloat.h"
#include "runner/tests/support.h"
#include "suites/draw.h"

enum { ADD, MULTIPLY, MULTIPLY_ADD, DIVIDE, SQUARE_ROOT, OPERATIONS };
enum { ROUNDS = 400000 };

static const int host_modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};

/* Volatile, so that the compiler leaves each operation between the calls that surround it. */
typedef volatile union {
    uint64_t bits;
    double value;
} host_double;

typedef volatile union {
    uint32_t bits;
    float value;
} host_single;

#define HOST_OPERATION(name, T, word, fused, root)                            \
    static uint64_t name(unsigned operation, const uint64_t *x)               \
    {                                                                         \
        T a = {(word)x[0]}, b = {(word)x[1]}, c = {(word)x[2]}, r;            \
        switch (operation) {                                                  \
        case ADD: r.value = a.value + b.value; break;                         \
        case MULTIPLY: r.value = a.value * b.value; break;                    \
        case MULTIPLY_ADD: r.value = fused(a.value, b.value, c.value); break; \
        case DIVIDE: r.value = a.value / b.value; break;                      \
        default: r.value = root(a.value);                                     \
        }                                                                     \
        return r.bits;                                                        \
    }
HOST_OPERATION(on_doubles, host_double, uint64_t, fma, sqrt)
HOST_OPERATION(on_singles, host_single, uint32_t, fmaf, sqrtf)

static uint64_t on_host(soft_format format, unsigned operation, const uint64_t *x, soft_mode mode)
{
    fesetround(host_modes[mode]);
    feclearexcept(FE_ALL_EXCEPT);
    const uint64_t bits = (format.fraction_bits > 23 ? on_doubles : on_singles)(operation, x);
    fesetround(FE_TONEAREST);
    return bits;
}

static soft_number in_software(soft_format format, unsigned operation, const uint64_t *x,
                               soft_mode mode)
{
    const soft_number a = soft_unpack(format, x[0]), b = soft_unpack(format, x[1]);
    switch (operation) {
    case ADD: return soft_add(a, b, mode);
    case MULTIPLY: return soft_multiply(a, b);
    case MULTIPLY_ADD: return soft_multiply_add(a, b, soft_unpack(format, x[2]), mode);
    case DIVIDE: return soft_divide(a, b);
    default: return soft_square_root(a);
    }
}

/* Exponents near 1 let operands meet; the others are at the ends of the range, or anywhere. */
static uint64_t draw_number(draw *d, soft_format format)
{
    const uint64_t near_one = low_bits(format.exponent_bits - 1) - 30 + draw_below(d, 60);
    const uint64_t field = draw_one_in(d, 2) ? near_one : draw_corner(d, format.exponent_bits);
    const uint64_t top = (uint64_t)draw_below(d, 2) << format.exponent_bits | field;
    return top << format.fraction_bits | draw_corner(d, format.fraction_bits);
}

static void check(soft_format format, unsigned operation, const uint64_t *x, soft_mode mode)
{
    const uint64_t size = low_bits(format.exponent_bits + format.fraction_bits);
    const uint64_t cut = on_host(format, operation, x, SOFT_TOWARD_ZERO) & size;
    const uint64_t want = on_host(format, operation, x, mode);
    const bool inexact = fetestexcept(FE_INEXACT), overflow = fetestexcept(FE_OVERFLOW);
    const soft_number exact = in_software(format, operation, x, mode);
    const soft_rounded got = soft_round(exact, format, mode);
    if (soft_unpack(format, want).kind == SOFT_NAN && exact.kind == SOFT_NAN) return;
    const bool tiny = !(cut >> format.fraction_bits) && (cut || inexact);
    if (got.bits != want || got.inexact != inexact || got.overflow != overflow ||
        got.tiny != tiny || (!overflow && got.rounded_up != ((want & size) != cut))) {
        fail_msg("operation %u, mode %u, of %" PRIX64 " %" PRIX64 " %" PRIX64 ": %" PRIX64
                 " or its flags, where the host gives %" PRIX64,
                 operation, mode, x[0], x[1], x[2], got.bits, want);
    }
}

static void arithmetic_agrees_with_the_host(void **state)
{
    draw d = {.state = 1};
    (void)state;
    for (unsigned i = 0; i < ROUNDS; i++) {
        const soft_format format = i % 2 ? SOFT_SINGLE : SOFT_DOUBLE;
        const uint64_t sign = UINT64_C(1) << (format.exponent_bits + format.fraction_bits);
        uint64_t x[3];
        for (size_t k = 0; k < 3; k++) x[k] = draw_number(&d, format);
        if (draw_one_in(&d, 8)) x[1] = x[0] ^ sign ^ draw_below(&d, 4);
        if (draw_one_in(&d, 4)) x[2] = on_host(format, MULTIPLY, x, SOFT_TOWARD_ZERO) ^ sign;
        check(format, i % OPERATIONS, x, (soft_mode)draw_below(&d, 4));
    }
}

static void conversions_and_comparisons_agree_with_the_host(void **state)
{
    draw d = {.state = 2};
    (void)state;
    for (unsigned i = 0; i < ROUNDS; i++) {
        const soft_mode mode = (soft_mode)(i % 4);
        host_double a = {draw_number(&d, SOFT_DOUBLE)}, whole, widened;
        host_double b = {i % 5 ? draw_number(&d, SOFT_DOUBLE) : a.bits};
        host_single narrowed;
        const volatile int64_t integer = (int64_t)draw_corner(&d, 64);
        fesetround(host_modes[mode]);
        narrowed.value = (float)a.value;
        whole.value = nearbyint(a.value);
        widened.value = (double)integer;
        fesetround(FE_TONEAREST);

        const soft_number x = soft_unpack(SOFT_DOUBLE, a.bits);
        const soft_rounded rounded = soft_round_to_integer(x, mode);
        assert_int_equal(soft_round(soft_from_integer(integer), SOFT_DOUBLE, mode).bits,
                         widened.bits);
        assert_int_equal(soft_compare(x, soft_unpack(SOFT_DOUBLE, b.bits)),
                         a.value < b.value    ? SOFT_LESS
                         : a.value > b.value  ? SOFT_GREATER
                         : a.value == b.value ? SOFT_EQUAL
                                              : SOFT_UNORDERED);
        assert_int_equal(rounded.overflow, !(fabs(whole.value) < 0x1p63));
        if (!isnan(a.value)) assert_int_equal(soft_round(x, SOFT_SINGLE, mode).bits, narrowed.bits);
        if (rounded.overflow) continue;
        assert_int_equal(rounded.bits, (uint64_t)fabs(whole.value));
        assert_int_equal(rounded.inexact, whole.value != a.value);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_agrees_with_the_host),
        cmocka_unit_test(conversions_and_comparisons_agree_with_the_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
