/* The TEV, shading a span of pixels one stage at a time:
 *
 *     tev_begin(&tev, &span, count);
 *     for (n = 0; n < tev.stage_count; n++) tev_run_stage(&tev, n, &span, texel, raster, &rules);
 *     tev_finish(&tev, &span, &pixels, passed, &rules);
 *
 * The caller gives each stage its texel and raster colour, so texture lookups go between stages.
 * A span's pixels need not be neighbours. The functions are inline so that the caller can compile
 * them for each CPU level; where it discards `rules`, the notes cost nothing. */
#ifndef MODELS_FLIPPER_TEV_H
#define MODELS_FLIPPER_TEV_H

#include <string.h>

#include "models/flipper/tev_state.h"

enum { TEV_SPAN = 64 };

typedef struct {
    _Alignas(64) int32_t channel[CHANNELS][TEV_SPAN];
} tev_colours;

typedef struct {
    tev_colours registers[TEV_REGISTERS];
    tev_colours inputs[TEV_INPUTS]; /* of the stage that ran last */
    size_t count;
} tev_span;

/* From and to pixels of the form 0xRRGGBBAA. */
static inline void tev_unpack(tev_colours *colours, const uint32_t *pixels, size_t count)
{
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        for (size_t i = 0; i < count; i++) {
            colours->channel[channel][i] = (int32_t)(pixels[i] >> (24 - 8 * channel) & 255);
        }
    }
}

static inline uint32_t tev_pack(const tev_colours *colours, size_t i)
{
    uint32_t pixel = 0;
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        pixel = pixel << 8 | (uint32_t)colours->channel[channel][i];
    }
    return pixel;
}

static inline void tev_fill(int32_t row[TEV_SPAN], int32_t value)
{
    for (size_t i = 0; i < TEV_SPAN; i++) row[i] = value;
}

/* Each pixel starts from the values that were written. `count` is at most TEV_SPAN. */
static inline void tev_begin(const tev_state *tev, tev_span *span, size_t count)
{
    span->count = count;
    for (unsigned r = 0; r < TEV_REGISTERS; r++) {
        for (unsigned channel = 0; channel < CHANNELS; channel++) {
            tev_fill(span->registers[r].channel[channel], tev->registers[r][channel]);
        }
    }
}

static inline void tev_read_inputs(const tev_state *tev, const tev_stage *stage, tev_span *span,
                                   const tev_colours *texel, const tev_colours *raster)
{
    for (unsigned input = 0; input < TEV_INPUTS; input++) {
        for (unsigned channel = 0; channel < CHANNELS; channel++) {
            const tev_operand operand = tev_operand_of(tev, stage, input, channel);
            int32_t *row = span->inputs[input].channel[channel];
            if (operand.source >= TEV_KONST) {
                tev_fill(row, operand.value);
                continue;
            }
            const tev_colours *from = operand.source == TEV_TEXEL ? texel
                                      : operand.source == TEV_RASTER
                                          ? raster
                                          : &span->registers[operand.source];
            memcpy(row, from->channel[operand.channel], sizeof from->channel[0]);
        }
    }
}

static inline combiner_inputs tev_inputs_at(const tev_span *span, unsigned channel, size_t i)
{
    const tev_colours *in = span->inputs;
    return (combiner_inputs){in[INPUT_A].channel[channel][i], in[INPUT_B].channel[channel][i],
                             in[INPUT_C].channel[channel][i], in[INPUT_D].channel[channel][i]};
}

static inline void tev_combine(combiner_mode mode, const tev_span *span, unsigned channel,
                               int32_t *restrict out, rule_set *rules)
{
    rule_set used = {0};
    for (size_t i = 0; i < span->count; i++) {
        out[i] = combine(mode, tev_inputs_at(span, channel, i), &used);
    }
    *rules = rules_in_either(*rules, used);
}

/* The channels that a comparison reads, from the least significant. The packed ones are the colour
 * combiner's even for alpha. Evidence: hwtest, for red with >. */
typedef struct {
    unsigned first, last;
} tev_channels;

static inline tev_channels tev_compared(combiner_mode mode, unsigned channel)
{
    if (mode.scale == COMPARE_EACH) return (tev_channels){channel, channel};
    return (tev_channels){RED, mode.scale};
}

/* d + (A > B ? c : 0), or with A = B; there is no bias and no scale. */
static inline void tev_compare(combiner_mode mode, const tev_span *span, unsigned channel,
                               int32_t *restrict out, rule_set *rules)
{
    const tev_channels compared = tev_compared(mode, channel);
    int32_t excess[TEV_SPAN] = {0}, every_bit = 0; /* A - B */
    rule_set used = {0};
    for (unsigned read = compared.last + 1; read-- > compared.first;) {
        for (size_t i = 0; i < span->count; i++) {
            const combiner_inputs in = tev_inputs_at(span, read, i);
            excess[i] = excess[i] * 256 + (in.a & 255) - (in.b & 255);
            every_bit |= in.a | in.b;
        }
    }
    for (size_t i = 0; i < span->count; i++) {
        const combiner_inputs in = tev_inputs_at(span, channel, i);
        const bool holds = (excess[i] >= 0) & ((excess[i] == 0) == (mode.sub != 0));
        const int32_t sum = in.d + (in.c & 255) * holds;
        out[i] = combiner_limit(mode, sum);
        combiner_note_limit(mode, sum, &used);
        every_bit |= in.c;
    }
    rule_use_if(&used, TEV_COMPARE_LOW_BITS, (every_bit & ~255) != 0);
    *rules = rules_in_either(*rules, used);
}

/* The texel and the raster colour are 0 to 255, before any swap. */
static inline void tev_run_stage(const tev_state *tev, unsigned n, tev_span *span,
                                 const tev_colours *texel, const tev_colours *raster,
                                 rule_set *rules)
{
    const tev_stage *stage = &tev->stages[n];
    tev_read_inputs(tev, stage, span, texel, raster);
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        const combiner_mode mode = tev_mode(stage, channel);
        int32_t *out = span->registers[tev_lane_of(stage, channel)->destination].channel[channel];
        if (mode.bias == BIAS_COMPARE) {
            tev_compare(mode, span, channel, out, rules);
        } else {
            tev_combine(mode, span, channel, out, rules);
        }
    }
}

/* What stage `n` wrote, until a later stage writes over it. */
static inline const int32_t *tev_result(const tev_state *tev, unsigned n, const tev_span *span,
                                        unsigned channel)
{
    return span->registers[tev_lane_of(&tev->stages[n], channel)->destination].channel[channel];
}

/* The depth test has the same eight functions. */
static inline bool tev_test_holds(int32_t function, int32_t value, int32_t reference)
{
    const int32_t outcome = value < reference   ? TEST_LESS
                            : value > reference ? TEST_GREATER
                                                : TEST_EQUAL;
    return (function & outcome) != 0;
}

static inline bool tev_alpha_passes(tev_alpha_test test, int32_t alpha)
{
    /* For each join, bit n says whether a pixel passes when n of the two tests hold. */
    static const uint8_t passes[] = {
        [JOIN_AND] = 4, [JOIN_OR] = 6, [JOIN_XOR] = 2, [JOIN_XNOR] = 5};
    const int holding = tev_test_holds(test.function[0], alpha, test.reference[0]) +
                        tev_test_holds(test.function[1], alpha, test.reference[1]);
    return passes[test.join] >> holding & 1;
}

/* Gives the low 8 bits of the last stage's result (hwtest), and whether the alpha test keeps each
 * pixel. Fog and blending come after this. */
static inline void tev_finish(const tev_state *tev, const tev_span *span,
                              tev_colours *restrict pixels, bool *restrict passed, rule_set *rules)
{
    const tev_alpha_test test = tev->test;
    int32_t every_bit = 0;
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        const int32_t *result = tev_result(tev, tev->stage_count - 1, span, channel);
        for (size_t i = 0; i < span->count; i++) {
            pixels->channel[channel][i] = result[i] & 255;
            every_bit |= result[i];
        }
    }
    for (size_t i = 0; i < span->count; i++) {
        passed[i] = tev_alpha_passes(test, pixels->channel[ALPHA][i]);
    }
    rule_use_if(rules, TEV_OUTPUT_LOW_BITS, (every_bit & ~255) != 0);
}

#endif
