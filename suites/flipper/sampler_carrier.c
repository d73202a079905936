/* flipper.sampler as a scene: its colours on the left, and on the right its alphas as greys. */
#include "suites/flipper/carry.h"
#include "suites/flipper/sampler.h"

typedef struct {
    const side *in;
    bool sloped;
} looking;

static bool make_dot(const void *context, uint32_t x, uint32_t y, dot *made)
{
    const looking *of = context;
    const assay_flipper_lookup at =
        sampler_lookup_at(of->in, (size_t)y * of->in->list[SAMPLER_IN_S].word[0] + x);
    made->at[0] = of->sloped ? at : (assay_flipper_lookup){at.s, at.t};
    return true;
}

/* Beyond 4096 texels, a single cannot aim at a 128th. */
static bool fits_singles(list words)
{
    for (uint32_t i = 2; i < words.count; i++) {
        if (sampler_size_of((int32_t)words.word[i]) > 4096 * TEXEL) return false;
    }
    return true;
}

/* Every address is moved to where the case's memory lies. */
static void load_maps(gx *g, list writes, uint32_t base)
{
    static const uint8_t zeros[] = {BP_MAP_MODE, BP_MAP_LIMITS, BP_MAP_SIZE, BP_MAP_PALETTE};
    gx_load_bp(g, BP_PALETTE_SOURCE, base >> 5);
    for (unsigned k = 0; k < SAMPLER_MAPS; k++) {
        gx_map(g, k, (gx_image){0}, base);
        for (size_t i = 0; i < COUNT_OF(zeros); i++)
            gx_bp_field(g, sampler_register(zeros[i], k), 0, 24, 0);
    }
    for (uint32_t i = 0; i < writes.count; i++) {
        const uint32_t address = writes.word[i] >> 24;
        const bool points = address == BP_PALETTE_SOURCE || (address & ~0x23U) == BP_MAP_ADDRESS;
        gx_load_bp(g, address, writes.word[i] + (points ? base >> 5 : 0));
    }
}

static bool ask(const side *in, side *carried, arena *memory)
{
    const assay_image s = image_of(in->list[SAMPLER_IN_S]);
    const list bytes = in->list[SAMPLER_IN_MEMORY];
    sampler_setup setup;
    sampler_setup_of(&setup, in);
    if (setup.outside || !fits_singles(in->list[SAMPLER_IN_S]) ||
        !fits_singles(in->list[SAMPLER_IN_T]))
        return false;
    gx *g = carry_begin(2 * s.width, s.height, memory);
    if (!g) return false;
    const looking of = {in, sampler_needs_slopes(&setup.map)};
    load_maps(g, in->list[SAMPLER_IN_WRITES],
              gx_store(g, bytes_of(bytes, memory), MIN(bytes.word[0], SAMPLER_MOST_MEMORY)));
    for (uint32_t alpha = 0; alpha < 2; alpha++) {
        carry_show_map(g, setup.map.number, alpha);
        carry_dots(g,
                   &(dots){s.width, s.height, make_dot, &of, setup.map.image.width,
                           setup.map.image.height},
                   alpha * s.width);
    }
    gx_finish(g, carried);
    return true;
}

static void answer(const side *in, const side *carried, side *out, arena *memory)
{
    const assay_image s = image_of(in->list[SAMPLER_IN_S]);
    out->list[0] = carried_texels(carried, s.width, s.height, memory);
}

const carrier sampler_carrier = {"flipper.scene", ask, answer, .default_random = 1100};
