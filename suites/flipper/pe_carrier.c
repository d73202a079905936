/* flipper.pe as a scene: the stored pixels, and then the new ones over them. */
#include "suites/flipper/carry.h"
#include "suites/flipper/pe.h"

/* An early test cannot see a depth texture. */
static bool has_exact_depths(const pe_state *pe) { return pe->tests_depth && !pe->early; }

static bool has_close_depths(const side *in, assay_image source)
{
    enum { MARGIN = 16 };
    for (uint32_t i = 0; i < image_area(source); i++) {
        const uint32_t x = i % source.width, y = i / source.width;
        const uint32_t apart = (image_at(in->list[PE_IN_SOURCE_DEPTH], x, y) >> 8) -
                               (image_at(in->list[PE_IN_STORED_DEPTH], x, y) >> 8);
        if (apart && apart + MARGIN <= 2 * MARGIN) return true;
    }
    return false;
}

static bool ask(const side *in, side *carried, arena *memory)
{
    static const uint32_t zeros[] = {BP_WORD(BP_DEPTH_MODE, 0), BP_WORD(BP_BLEND_MODE, 0)};
    const assay_image source = image_of(in->list[PE_IN_SOURCE]);
    pe_state pe;
    if (!pe_state_of(in, &pe) || pe.format > EFB_RGBA6) return false;
    if (pe.tests_depth && pe.early && has_close_depths(in, source)) return false;
    gx *g = carry_begin(source.width, source.height, memory);
    if (!g) return false;
    layer drawn = {source.width, source.height, in->list[PE_IN_STORED],
                   in->list[PE_IN_STORED_DEPTH], has_exact_depths(&pe)};
    gx_pixel_format(g, pe.format);
    carry_layer(g, &drawn);
    carry_writes(g, zeros, COUNT_OF(zeros));
    for (const uint32_t *write = in->list[PE_IN_WRITES].word,
                        *end = write + in->list[PE_IN_WRITES].count;
         write < end; write++) {
        /* The format must not change under the stored pixels. */
        gx_load_bp(g, *write >> 24,
                   *write >> 24 == BP_PIXEL_FORMAT ? (*write & ~7U) | pe.format : *write);
    }
    drawn.colours = in->list[PE_IN_SOURCE];
    drawn.depths = in->list[PE_IN_SOURCE_DEPTH];
    drawn.picked = &in->list[PE_IN_DISCARDED];
    carry_layer(g, &drawn);
    if (rule_used(pe_case_rules(&pe, in), PE_DISCARD)) {
        drawn.where_set = true;
        gx_alpha_test(g, (tev_alpha_test){{TEST_NEVER, TEST_NEVER}});
        carry_layer(g, &drawn);
    }
    gx_finish(g, carried);
    return true;
}

static void answer(const side *in, const side *carried, side *out, arena *memory)
{
    const assay_image source = image_of(in->list[PE_IN_SOURCE]);
    uint32_t *pixels = image_new(&out->list[PE_OUT_IMAGE], memory, source.width, source.height);
    uint32_t *depths = image_new(&out->list[PE_OUT_DEPTH], memory, source.width, source.height);
    pe_state pe;
    pe_state_of(in, &pe);
    for (uint32_t i = 0; i < image_area(source); i++) {
        const uint32_t x = i % source.width, y = i / source.width;
        pixels[i] = carried_at(carried, CARRIED_COLOUR, x, y);
        depths[i] = carried_at(carried, CARRIED_DEPTH, x, y);
        if (has_exact_depths(&pe)) continue;
        depths[i] = carried_depth(depths[i], image_at(in->list[PE_IN_SOURCE_DEPTH], x, y));
        depths[i] = carried_depth(depths[i], image_at(in->list[PE_IN_STORED_DEPTH], x, y));
    }
}

const carrier pe_carrier = {"flipper.scene", ask, answer, .default_random = 1650};
