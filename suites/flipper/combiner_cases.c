/* flipper.combiner: directed cases, the generator and the curves. */
#include "suites/flipper/combiner.h"

#define MODE(scale, bias, sub, clamp) \
    "scale=" #scale " bias=" #bias " sub=" #sub " clamp=" #clamp " "
#define PLAIN MODE(0, 0, 0, 0)

/* The expected values follow from the rules' sentences. */
const directed combiner_directed[COMBINER_DIRECTED] = {
    {"c = 0 gives a", PLAIN "a=37 b=200 c=0", "out=37"},
    {"c = 255 gives b", PLAIN "a=0 b=255 c=255", "out=255"},
    {"c = 64 goes a quarter of the way", PLAIN "a=100 b=200 c=64", "out=125"},
    {"c = 128 weighs 129: 255 x 129 / 256 x 4 is 513.98", MODE(2, 0, 0, 0) "a=0 b=255 c=128",
     "out=514"},
    {"a = -1 reads as 255", PLAIN "a=-1 b=0 c=0", "out=255"},
    {"b = 300 reads as 44", PLAIN "a=0 b=300 c=255", "out=44"},
    {"c = 256 reads as 0", PLAIN "a=10 b=20 c=256", "out=10"},
    {"127/256 rounds to 0", PLAIN "a=0 b=1 c=127", "out=0"},
    {"an added half rounds to 1", PLAIN "a=0 b=2 c=64", "out=1"},
    {"a subtracted half rounds to 0", MODE(0, 0, 1, 0) "a=0 b=2 c=64", "out=0"},
    {"a subtracted 129/256 rounds to -1", MODE(0, 0, 1, 0) "a=0 b=1 c=128", "out=-1"},
    {"a quarter x 4 is 1", MODE(2, 0, 0, 0) "a=0 b=1 c=64", "out=1"},
    {"subtracting 100 gives -100", MODE(0, 0, 1, 0) "a=100 b=0 c=0", "out=-100"},
    {"the bias is doubled too", MODE(1, 1, 0, 0) "a=10 b=0 c=0", "out=276"},
    {"subtracting leaves the bias its sign", MODE(0, 2, 1, 0) "a=10 b=0 c=0", "out=-138"},
    {"1.99 halves to 0", MODE(3, 0, 0, 0) "a=2 b=1 c=1", "out=0"},
    {"-3 halves to -2", MODE(3, 0, 1, 0) "a=3 b=0 c=0", "out=-2"},
    {"400 clamps to 255", MODE(1, 0, 0, 1) "a=200 b=0 c=0", "out=255"},
    {"-28 clamps to 0", MODE(0, 2, 0, 1) "a=100 b=0 c=0", "out=0"},
    {"1532 stops at 1023", MODE(2, 1, 0, 0) "a=255 b=0 c=0", "out=1023"},
    {"-1532 stops at -1024", MODE(2, 2, 1, 0) "a=255 b=0 c=0", "out=-1024"},
    {"d = -1024 passes whole", PLAIN "a=0 b=0 c=0 d=-1024", "out=-1024"},
    {"d = 1021 halves to 510", MODE(3, 0, 0, 0) "a=0 b=0 c=0 d=1021", "out=510"},
    {"(50 + 20 - 128) x 2 is -116", MODE(1, 2, 0, 0) "a=20 b=0 c=0 d=50", "out=-116"},
    {"200 - 100 is 100", MODE(0, 0, 1, 1) "a=100 b=0 c=0 d=200", "out=100"},
    {"10 + 0.75 is 11", PLAIN "a=0 b=3 c=64 d=10", "out=11"},
    {"(11 + 128) / 2 is 69", MODE(3, 1, 0, 0) "a=0 b=0 c=0 d=11", "out=69"},
    {"alpha: 200 - 100 is 100", MODE(0, 0, 1, 1) "alpha=1 a=100 b=0 c=0 d=200", "out=100"},
    {"alpha: 100 - 0 is 100", MODE(0, 0, 1, 1) "alpha=1 a=0 b=0 c=0 d=100", "out=100"},
    {"alpha: (200 - 100) / 2 is 50", MODE(3, 0, 1, 1) "alpha=1 a=100 b=0 c=0 d=200", "out=50"},
    {"alpha: 129/256 rounds to 1", PLAIN "alpha=1 a=1 b=0 c=127", "out=1"},
    {"alpha: 63 x 4 is 252", MODE(2, 0, 0, 1) "alpha=1 a=63 b=0 c=0", "out=252"},
    {"alpha: d = -5 halves to -3", MODE(3, 0, 0, 0) "alpha=1 a=0 b=0 c=0 d=-5", "out=-3"},
};

static int32_t draw_input(draw *d, bool wide)
{
    return wide ? (int32_t)(draw_corner(d, 11) ^ 1024) - 1024 : (int32_t)draw_corner(d, 8);
}

/* Half the cases keep d at 0, where a console has shown the rounding. A quarter have a whole mix,
 * so that a wrong step fails in either lane, whatever d is. */
void combiner_generate(draw *d, side *in)
{
    const uint32_t turn = (uint32_t)(d->index % 96);
    assay_flipper_combiner c = {.scale = turn & 3,
                                .sub = turn >> 2 & 1,
                                .alpha = turn >> 3 & 1,
                                .clamp = turn >> 4 & 1,
                                .bias = turn >> 5};
    const bool wide = draw_one_in(d, 4);
    c.a = draw_input(d, wide);
    c.b = draw_input(d, wide);
    c.c = draw_input(d, wide);
    if (draw_one_in(d, 4)) c.c = draw_one_in(d, 2) ? 0 : 255;
    if (draw_one_in(d, 2)) c.d = draw_input(d, draw_one_in(d, 2));
    assay_flipper_combiner_set_inputs(in, &c);
}

static double rounding_point(side *in, unsigned i)
{
    assay_flipper_combiner_set_inputs(in, &(assay_flipper_combiner){.b = 4, .c = (int32_t)i});
    return i;
}

static double alpha_point(side *in, unsigned i)
{
    const assay_flipper_combiner c = {.alpha = 1, .sub = 1, .b = 4, .c = (int32_t)i, .d = 4};
    assay_flipper_combiner_set_inputs(in, &c);
    return i;
}

static double limit_point(side *in, unsigned i)
{
    const assay_flipper_combiner c = {
        .scale = SCALE_FOUR, .bias = BIAS_PLUS, .a = (int32_t)i * 4 - 256};
    assay_flipper_combiner_set_inputs(in, &c);
    return c.a;
}

static double height(const side *in, const side *out)
{
    (void)in;
    return assay_flipper_combiner_outputs_of(out).out;
}

const curve combiner_curves[COMBINER_CURVES] = {
    {"Colour, lerp(0, 4, c): where the mix rounds", "c", "out", 256, rounding_point, height},
    {"Alpha, 4 - lerp(0, 4, c): rounding in a subtraction", "c", "out", 256, alpha_point, height},
    {"Colour, (a + 128) x 4: a wraps at 8 bits, and the result stops at 1023", "a", "out", 192,
     limit_point, height},
};
