/* From BP words to the TEV's fields. The layout is YAGCD's, and the console tests use the same. */
#include "models/flipper/tev_state.h"

static uint8_t field(uint32_t word, unsigned low, unsigned count)
{
    return (uint8_t)bp_bits(word, low, count);
}

static int16_t signed_field(uint32_t word, unsigned low)
{
    return (int16_t)bp_signed(word, low, 11);
}

/* The inputs are `width` bits each, from A at bit 15 downward. */
static tev_lane decode_lane(uint32_t word, unsigned width, uint8_t konst)
{
    tev_lane lane = {.bias = field(word, 16, 2),
                     .sub = field(word, 18, 1),
                     .clamp = field(word, 19, 1),
                     .scale = field(word, 20, 2),
                     .destination = field(word, 22, 2),
                     .konst = konst};
    for (unsigned i = 0; i < TEV_INPUTS; i++)
        lane.input[i] = field(word, 16 - (i + 1) * width, width);
    return lane;
}

static tev_stage decode_stage(const flipper_bp *bp, unsigned n)
{
    const uint32_t colour = bp->word[BP_STAGES + 2 * n], alpha = bp->word[BP_STAGES + 2 * n + 1];
    const uint32_t selectors = bp->word[BP_SELECTORS + n / 2] >> (n % 2 ? 14 : 4);
    return (tev_stage){.colour = decode_lane(colour, 4, field(selectors, 0, 5)),
                       .alpha = decode_lane(alpha, 3, field(selectors, 5, 5)),
                       .texel_swap = field(alpha, 2, 2),
                       .raster_swap = field(alpha, 0, 2)};
}

static void decode_colour(const uint32_t words[2], int16_t colour[CHANNELS])
{
    colour[RED] = signed_field(words[0], 0);
    colour[ALPHA] = signed_field(words[0], 12);
    colour[BLUE] = signed_field(words[1], 0);
    colour[GREEN] = signed_field(words[1], 12);
}

tev_state tev_decode(const flipper_bp *bp)
{
    const uint32_t test = bp->word[BP_ALPHA_TEST];
    tev_state tev = {.stage_count = 1 + bp_bits(bp->word[BP_MODE], 10, 4),
                     .test = {.function = {field(test, 16, 3), field(test, 19, 3)},
                              .reference = {field(test, 0, 8), field(test, 8, 8)},
                              .join = field(test, 22, 2)},
                     .shadowed = {bp->shadowed[0], bp->shadowed[1]}};
    for (unsigned n = 0; n < tev.stage_count; n++) tev.stages[n] = decode_stage(bp, n);
    for (size_t i = 0; i < 4; i++) {
        decode_colour(&bp->colours[0][2 * i], tev.registers[i]);
        decode_colour(&bp->colours[1][2 * i], tev.konst[i]);
        for (unsigned channel = 0; channel < CHANNELS; channel++) {
            const uint32_t half = bp->word[BP_SELECTORS + 2 * i + channel / 2];
            tev.swap[i][channel] = field(half, 2 * (channel % 2), 2);
        }
    }
    return tev;
}
