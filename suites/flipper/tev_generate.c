/* flipper.tev: random cases. Each is about one feature, and leaves most others plain, so that a
 * bug in one does not fail them all. Three in four keep clear of every rule in doubt. */
#include "suites/flipper/tev.h"

enum { EDGE = 8, AREA = EDGE * EDGE };

typedef struct {
    draw *d;
    tev_feature feature;
    bool firm;
    unsigned
        presets; /* a bit for each register that is given a value; firm stages only read these */
    rule_set guesses;
    tev_state tev;
} recipe;

static uint8_t below(const recipe *r, uint32_t limit) { return (uint8_t)draw_below(r->d, limit); }

/* Long chains have a little of everything. */
static bool wants(const recipe *r, tev_feature feature)
{
    if (r->feature == ABOUT_LONG_CHAINS) return draw_one_in(r->d, 6);
    return r->feature == feature && !draw_one_in(r->d, 4);
}

static void draw_colour(const recipe *r, int16_t colour[CHANNELS], bool wide)
{
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        colour[channel] = (int16_t)(wide ? (int32_t)(draw_corner(r->d, 11) ^ 1024) - 1024
                                         : (int32_t)draw_corner(r->d, 8));
    }
}

static void draw_colours(recipe *r)
{
    const bool has_konst = r->feature == ABOUT_KONST || r->feature >= ABOUT_LONG_CHAINS;
    const bool may_be_wide = r->feature == ABOUT_ARITHMETIC || !r->firm;
    r->presets = below(r, 16) & (r->firm ? ~1U : ~0U);
    for (unsigned i = 0; i < TEV_REGISTERS; i++) {
        const bool preset = r->presets >> i & 1;
        if (preset) draw_colour(r, r->tev.registers[i], may_be_wide && draw_one_in(r->d, 2));
        if (has_konst && !(preset && r->firm))
            draw_colour(r, r->tev.konst[i], !r->firm && draw_one_in(r->d, 4));
        if (preset && r->firm) r->tev.shadowed[1] |= (uint8_t)(3 << 2 * i);
        for (unsigned channel = 0; wants(r, ABOUT_SWAP) && channel < CHANNELS; channel++) {
            r->tev.swap[i][channel] = below(r, CHANNELS);
        }
    }
}

static uint8_t draw_destination(const recipe *r, unsigned n)
{
    const uint8_t destination = below(r, TEV_REGISTERS);
    const bool last = n + 1 == r->tev.stage_count;
    if (last && (r->firm || r->feature != ABOUT_REGISTERS)) return TEV_PREV;
    return (r->firm && r->presets >> destination & 1) || draw_one_in(r->d, 3) ? TEV_PREV
                                                                              : destination;
}

static void draw_mode(const recipe *r, unsigned n, tev_lane *lane)
{
    *lane = (tev_lane){.clamp = 1, .destination = draw_destination(r, n)};
    if (r->feature == ABOUT_KONST || r->feature >= ABOUT_LONG_CHAINS) lane->konst = below(r, 32);
    if (wants(r, ABOUT_COMPARE)) {
        lane->bias = BIAS_COMPARE;
    } else if (wants(r, ABOUT_ARITHMETIC) ||
               (r->feature == ABOUT_REGISTERS && draw_one_in(r->d, 4))) {
        lane->bias = below(r, BIAS_COMPARE);
    } else {
        return;
    }
    lane->scale = below(r, 4);
    lane->sub = below(r, 2);
    lane->clamp =
        below(r, 2) || (r->firm && r->feature > ABOUT_REGISTERS && n + 1 < r->tev.stage_count);
}

/* Leans toward what differs from pixel to pixel, and toward what the stage before wrote. */
static uint8_t draw_code(const recipe *r, unsigned n, unsigned channel)
{
    const bool alpha = channel == ALPHA;
    const uint8_t konst = alpha ? CA_KONST : CC_KONST, way = below(r, 8);
    if (way < 3 && wants(r, ABOUT_KONST)) return konst;
    if (way >= 5) {
        const uint8_t code = below(r, alpha ? 8 : 16);
        return code == konst ? code + 1 : code;
    }
    const uint8_t source = n && way >= 2 ? tev_lane_of(&r->tev.stages[n - 1], channel)->destination
                                         : (uint8_t)(TEV_TEXEL + below(r, 2));
    return alpha ? source : (uint8_t)(2 * source);
}

/* Whether one input of a lane rests on a guess, for either combiner that reads it. */
static bool is_doubted(const recipe *r, unsigned n, unsigned input, unsigned channel)
{
    const bool shared = input <= INPUT_B && tev_compares_packed(&r->tev.stages[n].alpha);
    const rule_set own = tev_operand_rules(&r->tev, n, input, channel, channel);
    const rule_set lent = tev_operand_rules(&r->tev, n, input, channel, shared ? ALPHA : channel);
    return rules_any(rules_in_both(rules_in_either(own, lent), r->guesses));
}

static void draw_inputs(recipe *r, unsigned n, tev_lane *lane, unsigned channel)
{
    const uint8_t zero = channel == ALPHA ? CA_ZERO : CC_ZERO;
    for (unsigned input = 0; input < TEV_INPUTS; input++) {
        do {
            lane->input[input] = draw_code(r, n, channel);
        } while (r->firm && is_doubted(r, n, input, channel));
    }
    /* Without these, most sums would be clamped. */
    if (draw_one_in(r->d, 2)) lane->input[INPUT_D] = zero;
    if (lane->bias == BIAS_COMPARE) return;
    if (!r->firm || (channel != ALPHA && lane->input[INPUT_D] == zero)) return;
    /* A console has shown no rounding here, so leave nothing to round. */
    lane->input[INPUT_C] = channel != ALPHA && draw_one_in(r->d, 2) ? CC_ONE : zero;
    if (lane->scale == SCALE_HALF) lane->scale = SCALE_ONE;
}

static void draw_stage(recipe *r, unsigned n)
{
    tev_stage *stage = &r->tev.stages[n];
    draw_mode(r, n, &stage->colour);
    draw_mode(r, n, &stage->alpha);
    if (r->feature == ABOUT_SWAP || r->feature >= ABOUT_LONG_CHAINS) {
        stage->texel_swap = below(r, 4);
        stage->raster_swap = below(r, 4);
    }
    draw_inputs(r, n, &stage->colour, RED);
    draw_inputs(r, n, &stage->alpha, ALPHA);
}

static unsigned draw_stage_count(const recipe *r)
{
    switch (r->feature) {
    case ABOUT_INPUTS:
    case ABOUT_ARITHMETIC: return 1;
    case ABOUT_REGISTERS: return 2U + below(r, 4);
    case ABOUT_LONG_CHAINS: return (unsigned)LONG_CHAIN + below(r, TEV_STAGES - LONG_CHAIN + 1);
    default: return draw_one_in(r->d, 2) ? 1 : 1U + below(r, 3);
    }
}

/* Bytes close to these, or equal to them, decide comparisons and the alpha test. */
static uint32_t draw_near(draw *d, uint32_t pixel)
{
    const uint64_t bits = draw_bits(d);
    uint32_t near = 0;
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        const uint32_t way = bits >> 8 * channel & 7;
        const uint32_t step = way < 4    ? 0
                              : way == 4 ? 1
                              : way == 5 ? 255
                                         : (uint32_t)(bits >> (32 + 8 * channel));
        near = near << 8 | (((uint32_t)channel_of(pixel, channel) + step) & 255);
    }
    return near;
}

static void draw_images(const recipe *r, side *in)
{
    static const uint32_t corners[] = {0, 0xFFFFFFFF, 0x80808080, 0x7F7F7F7F};
    uint32_t *texel = image_new(&in->list[IN_TEXEL], r->d->memory, EDGE, EDGE);
    uint32_t *raster = image_new(&in->list[IN_RASTER], r->d->memory, EDGE, EDGE);
    for (unsigned i = 0; i < AREA; i++) {
        const uint32_t reference = 0x01010101U * r->tev.test.reference[i / 4 % 2];
        const uint32_t anchor = i % 4 == 1 ? reference : DRAW_FROM(r->d, corners);
        texel[i] = i % 2 ? draw_near(r->d, anchor) : (uint32_t)draw_bits(r->d);
        raster[i] = i % 3 ? (uint32_t)draw_bits(r->d) : draw_near(r->d, texel[i]);
    }
}

/* Splits one write in two: first with some bits wrong, then through a mask that mends only those.
 * The writes after it show whether the mask lingers. */
static list with_masked_write(draw *d, list writes)
{
    const uint32_t at = draw_below(d, writes.count), write = writes.word[at];
    const uint32_t mask = (uint32_t)draw_bits(d) & BP_VALUE;
    const uint32_t may_differ = write >> 24 == BP_MODE      ? 15 << 10
                                : bp_is_colour(write >> 24) ? 0x7FF7FF
                                                            : BP_VALUE;
    list longer;
    uint32_t *word = list_new(&longer, d->memory, writes.count + 2);
    memcpy(word, writes.word, at * sizeof *word);
    word[at] = write ^ (mask & may_differ);
    word[at + 1] = (uint32_t)BP_MASK << 24 | mask;
    word[at + 2] = write ^ (~mask & may_differ);
    memcpy(word + at + 3, writes.word + at + 1, (writes.count - at - 1) * sizeof *word);
    return longer;
}

void tev_generate(draw *d, side *in)
{
    const tev_feature feature = (tev_feature)(d->index % TEV_FEATURES);
    if (feature >= ABOUT_SOURCES) {
        tev_generate_effect(d, feature, in);
        return;
    }
    recipe r = {d, feature, d->index / TEV_FEATURES % 4 != 3, .guesses = tev_guesses(),
                .tev = tev_start()};
    r.tev.stage_count = draw_stage_count(&r);
    draw_colours(&r);
    for (unsigned i = 1; r.firm && i < TEV_REGISTERS; i++) {
        /* A stage may yet write the others, or a konst colour share their storage. */
        if (!(r.presets >> i & 1)) r.tev.shadowed[0] |= (uint8_t)(3 << 2 * i);
    }
    for (unsigned n = 0; n < r.tev.stage_count; n++) draw_stage(&r, n);
    if (r.feature == ABOUT_ALPHA_TEST || wants(&r, ABOUT_ALPHA_TEST)) {
        for (unsigned i = 0; i < 2; i++) {
            r.tev.test.function[i] = below(&r, 8);
            r.tev.test.reference[i] = (uint8_t)draw_corner(d, 8);
        }
        r.tev.test.join = below(&r, 4);
    }
    const list writes = tev_encode(&r.tev, d->memory);
    in->list[IN_WRITES] = r.feature == ABOUT_MASK ? with_masked_write(d, writes) : writes;
    draw_images(&r, in);
}
