/* One channel of a TEV stage's arithmetic. The functions are inline and free of branches so that a
 * loop over them vectorises.
 *
 * Evidence: dolphin-emu/hwtests compares a Wii with this formula in the red channel, in all 48
 * modes at d = 0, and for d alone at x1 and /2. No test joins d to another term or runs an alpha
 * lerp, so the rounding there is only what emulators do. */
#ifndef MODELS_FLIPPER_COMBINER_H
#define MODELS_FLIPPER_COMBINER_H

#include "models/rules.h"

typedef enum {
    COMBINER_LERP,
    COMBINER_WEIGHT,
    COMBINER_LOW_BITS,
    COMBINER_ROUNDS,
    COMBINER_SUBTRACT_TIE,
    COMBINER_SUBTRACT,
    COMBINER_BIAS,
    COMBINER_SCALE_UP,
    COMBINER_HALVE,
    COMBINER_CLAMP,
    COMBINER_LIMIT,
    COMBINER_D_SIGNED,
    COMBINER_D_JOINED,
    COMBINER_D_ROUNDING,
    COMBINER_ALPHA,
    COMBINER_ALPHA_ROUNDING,
    COMBINER_RULES
} combiner_rule;

enum { SCALE_ONE, SCALE_TWO, SCALE_FOUR, SCALE_HALF };
enum { BIAS_NONE, BIAS_PLUS, BIAS_MINUS, BIAS_COMPARE };

/* The fields of a stage's colour or alpha word. The lane changes the evidence, not the result. */
typedef struct {
    uint32_t alpha, scale, bias, sub, clamp;
} combiner_mode;

/* Each is -1024 to 1023. */
typedef struct {
    int32_t a, b, c, d;
} combiner_inputs;

/* The steps of combine(), in order. */

/* The mix of a and b in 256ths. Only the low 8 bits of each input count. */
static inline int32_t combiner_mix(combiner_inputs in)
{
    const int32_t a = in.a & 255, b = in.b & 255, c = in.c & 255;
    return a * 256 + (b - a) * (c + (c >> 7));
}

static inline int32_t combiner_scale_up(combiner_mode mode, int32_t value)
{
    return (int32_t)((uint32_t)value << (mode.scale == SCALE_HALF ? 0 : mode.scale));
}

/* What the mix adds to the sum: scaled up first, then rounded, then given its sign. */
static inline int32_t combiner_term(combiner_mode mode, int32_t mix)
{
    const int32_t half = mode.scale == SCALE_HALF ? 0 : 128 - (int32_t)mode.sub;
    const int32_t whole = (combiner_scale_up(mode, mix) + half) >> 8;
    return mode.sub ? -whole : whole;
}

static inline int32_t combiner_bias(combiner_mode mode)
{
    return 128 * ((int32_t)(mode.bias & 1) - (int32_t)(mode.bias >> 1));
}

static inline int32_t combiner_sum(combiner_mode mode, int32_t d, int32_t term)
{
    const int32_t sum = combiner_scale_up(mode, d + combiner_bias(mode)) + term;
    return sum >> (mode.scale == SCALE_HALF);
}

static inline int32_t combiner_limit(combiner_mode mode, int32_t sum)
{
    const int32_t least = mode.clamp ? 0 : -1024, most = mode.clamp ? 255 : 1023;
    const int32_t raised = sum < least ? least : sum;
    return raised > most ? most : raised;
}

static inline void combiner_note_limit(combiner_mode mode, int32_t sum, rule_set *rules)
{
    const bool limited = combiner_limit(mode, sum) != sum;
    rule_use_if(rules, COMBINER_CLAMP, limited & (mode.clamp != 0));
    rule_use_if(rules, COMBINER_LIMIT, ((sum & ~255) != 0) & !mode.clamp);
}

static inline void combiner_note(combiner_mode mode, combiner_inputs in, rule_set *rules)
{
    const int32_t mix = combiner_mix(in), term = combiner_term(mode, mix);
    const bool alpha = mode.alpha, sub = mode.sub, halves = mode.scale == SCALE_HALF;
    const bool scales_up = !halves & (mode.scale != SCALE_ONE), biased = mode.bias != BIAS_NONE;
    const bool mixes = mix != 0, has_d = in.d != 0, fraction = (mix & 255) != 0;
    const bool odd_half = halves & (mixes | biased) & (((in.d + term) & 1) != 0);
    const bool tested = !alpha & !has_d & fraction & !halves;
    const bool tie = (combiner_scale_up(mode, mix) & 255) == 128;
    rule_use_if(rules, COMBINER_LERP, ((in.a | in.b) & 255) != 0);
    rule_use_if(rules, COMBINER_WEIGHT, ((in.c & 128) != 0) & (((in.a ^ in.b) & 255) != 0));
    rule_use_if(rules, COMBINER_LOW_BITS, ((in.a | in.b | in.c) & ~255) != 0);
    rule_use_if(rules, COMBINER_ROUNDS, tested);
    rule_use_if(rules, COMBINER_SUBTRACT_TIE, tested & sub & tie);
    rule_use_if(rules, COMBINER_SUBTRACT, sub);
    rule_use_if(rules, COMBINER_BIAS, biased);
    rule_use_if(rules, COMBINER_SCALE_UP, scales_up);
    rule_use_if(rules, COMBINER_HALVE, halves);
    rule_use_if(rules, COMBINER_D_SIGNED, (in.d & ~255) != 0);
    rule_use_if(rules, COMBINER_D_JOINED, has_d & (mixes | biased | scales_up));
    rule_use_if(rules, COMBINER_D_ROUNDING, !alpha & has_d & (fraction | odd_half));
    rule_use_if(rules, COMBINER_ALPHA, alpha);
    rule_use_if(rules, COMBINER_ALPHA_ROUNDING, alpha & (fraction | odd_half));
    combiner_note_limit(mode, combiner_sum(mode, in.d, term), rules);
}

/* (d + bias +/- mix) x scale, limited. BIAS_COMPARE is the TEV's business, and acts as no bias. */
static inline int32_t combine(combiner_mode mode, combiner_inputs in, rule_set *rules)
{
    combiner_note(mode, in, rules);
    return combiner_limit(mode, combiner_sum(mode, in.d, combiner_term(mode, combiner_mix(in))));
}

#endif
