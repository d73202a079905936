/* flipper.tev: between a case's BP writes and a TEV state. */
#include "suites/flipper/tev.h"

static bool is_an_effect(uint32_t address)
{
    return (address >= BP_INDIRECT_MATRICES && address < BP_INDIRECT_COMMANDS + TEV_STAGES) ||
           (address >= BP_INDIRECT_SHIFTS && address < BP_TREF + TEV_STAGES / 2) ||
           (address >= BP_FOG_RANGE && address < BP_SELECTORS && address != BP_ALPHA_TEST);
}

static bool is_of_the_unit(uint32_t address)
{
    return address == BP_MODE || is_an_effect(address) ||
           (address >= BP_STAGES && address < BP_COLOURS + 8) || address == BP_ALPHA_TEST ||
           (address >= BP_SELECTORS && address <= BP_MASK);
}

static void apply(tev_setup *setup, uint32_t write)
{
    flipper_bp *bp = &setup->bp;
    const uint32_t address = write >> 24, before = bp->word[address], kept = bp->kept;
    bp_write(bp, write);
    setup->masked |= ((before ^ write) & kept) != 0;
    setup->has_effects |= is_an_effect(address);
    if (!is_of_the_unit(address)) setup->outside = "a write goes to a register outside this unit";
    if (kept && address == BP_MASK) setup->outside = "the write mask is itself masked";
    if (kept && bp_is_colour(address) && (before ^ bp->word[address]) & BP_KONST) {
        setup->outside = "a masked write mixes a colour register with a konst colour";
    }
}

void tev_load(tev_setup *setup, list writes)
{
    const assay_words start = assay_flipper_tev_start();
    *setup = (tev_setup){0};
    for (uint32_t i = 0; i < start.count; i++) bp_write(&setup->bp, start.data[i]);
    for (uint32_t i = 0; i < writes.count; i++) apply(setup, writes.word[i]);
    shade_decode(&setup->shade, &setup->bp);
    const uint32_t mode = setup->bp.word[BP_MODE], colours = bp_bits(mode, 4, 3);
    const depth_texture how = setup->shade.depth_texture;
    if (bp_bits(mode, 0, 4) - 1 >= SHADE_COORDINATES || colours - 1 >= SHADE_COLOURS ||
        setup->shade.used_colours >> colours || bp_bits(mode, 16, 3) > INDIRECT_STAGES) {
        setup->outside = "register 0x00 must give 1 to 8 texture coordinates, every colour channel "
                         "that is read, and at most 4 indirect stages";
    }
    if (how.op > DEPTH_TEXTURE_REPLACE || (how.op && how.type > DEPTH_TEXEL_24))
        setup->outside = "the depth texture has a reserved op or type";
}

tev_state tev_start(void)
{
    tev_setup setup;
    tev_load(&setup, (list){0});
    return setup.shade.tev;
}

static uint32_t lane_word(const tev_lane *lane, unsigned width)
{
    uint32_t word = (uint32_t)(lane->bias << 16 | lane->sub << 18 | lane->clamp << 19 |
                               lane->scale << 20 | lane->destination << 22);
    for (unsigned i = 0; i < TEV_INPUTS; i++)
        word |= (uint32_t)lane->input[i] << (16 - (i + 1) * width);
    return word;
}

static uint32_t colour_word(const int16_t colour[CHANNELS], unsigned half)
{
    const uint32_t low = (uint32_t)colour[half ? BLUE : RED],
                   high = (uint32_t)colour[half ? GREEN : ALPHA];
    return (low & 0x7FF) | (high & 0x7FF) << 12;
}

static uint32_t selector_word(const tev_state *tev, unsigned index)
{
    const uint8_t *swap = &tev->swap[index / 2][index % 2 ? BLUE : RED];
    uint32_t word = (uint32_t)(swap[0] | swap[1] << 2);
    for (unsigned n = 2 * index; n < MIN(2 * index + 2, tev->stage_count); n++) {
        const tev_stage *stage = &tev->stages[n];
        word |= (uint32_t)(stage->colour.konst | stage->alpha.konst << 5) << (n % 2 ? 14 : 4);
    }
    return word;
}

typedef struct {
    tev_setup start;
    uint32_t word[2 + 2 * TEV_STAGES + 16 + 8], count;
} encoding;

static void put(encoding *e, uint32_t address, uint32_t value)
{
    if (value != e->start.bp.word[address]) e->word[e->count++] = address << 24 | value;
}

list tev_encode(const tev_state *tev, arena *memory)
{
    const tev_alpha_test *test = &tev->test;
    encoding e = {0};
    tev_load(&e.start, (list){0});
    put(&e, BP_MODE, e.start.bp.word[BP_MODE] | (tev->stage_count - 1) << 10);
    for (unsigned i = 0; i < 8; i++) {
        const uint32_t konst = colour_word(tev->konst[i / 2], i % 2);
        put(&e, BP_COLOURS + i, colour_word(tev->registers[i / 2], i % 2));
        if (konst) put(&e, BP_COLOURS + i, BP_KONST | konst);
    }
    for (unsigned i = 0; i < 8; i++) put(&e, BP_SELECTORS + i, selector_word(tev, i));
    for (unsigned n = 0; n < tev->stage_count; n++) {
        const tev_stage *stage = &tev->stages[n];
        const uint32_t swaps = (uint32_t)(stage->texel_swap << 2 | stage->raster_swap);
        put(&e, BP_STAGES + 2 * n, lane_word(&stage->colour, 4));
        put(&e, BP_STAGES + 2 * n + 1, lane_word(&stage->alpha, 3) | swaps);
    }
    put(&e, BP_ALPHA_TEST,
        (uint32_t)(test->reference[0] | test->reference[1] << 8 | test->function[0] << 16 |
                   test->function[1] << 19 | test->join << 22));
    return list_copy(memory, e.word, e.count);
}
