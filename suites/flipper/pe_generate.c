/* flipper.pe: random cases. Each is about one feature, and leaves most others plain. */
#include "suites/flipper/pe.h"

enum { WIDTH = 8, HEIGHT = 4 };

/* Both factors are below `limit`, and one is in its last two. */
static uint32_t draw_factors(draw *d, uint32_t limit)
{
    const uint32_t any = draw_below(d, limit), telling = limit - 1 - draw_below(d, 2);
    return 1 | (draw_one_in(d, 2) ? any << 5 | telling << 8 : telling << 5 | any << 8);
}

/* Fields that the mode does not read are often set, and now and then a second mode is on. */
static uint32_t draw_mode(draw *d, writing_feature feature)
{
    const uint32_t factors = draw_below(d, 64) << 5, op = draw_below(d, 16) << 12;
    switch (feature) {
    case WRITING_COLOUR_FACTORS: return op | draw_factors(d, draw_one_in(d, 4) ? 2 : 4);
    case WRITING_SOURCE_ALPHA: return op | draw_factors(d, 6);
    case WRITING_STORED_ALPHA: return op | draw_factors(d, 8);
    case WRITING_SUBTRACT: return factors | op | (draw_one_in(d, 8) ? 0x803 : 0x801);
    case WRITING_LOGIC: return factors | op | (draw_one_in(d, 8) ? 0x802 : 2);
    case WRITING_DITHER: return 4;
    case WRITING_CONSTANT_ALPHA: return draw_one_in(d, 2) ? draw_factors(d, 6) : 0;
    default: return factors | op;
    }
}

/* An early test sees the rasteriser's depth, which no scene can set to the last bit. */
static void draw_depths(draw *d, side *in, bool close)
{
    uint32_t *source = image_new(&in->list[PE_IN_SOURCE_DEPTH], d->memory, WIDTH, HEIGHT);
    uint32_t *stored = image_new(&in->list[PE_IN_STORED_DEPTH], d->memory, WIDTH, HEIGHT);
    for (unsigned i = 0; i < WIDTH * HEIGHT; i++) {
        const uint32_t depth = (uint32_t)draw_corner(d, 24), other = (uint32_t)draw_bits(d);
        const uint32_t near = i % 2 ? depth + other % 3 - 1 : depth ^ 1U << other % 24;
        source[i] = depth_as_pixel(close ? depth : 0x1000 + other % 0xFFE000);
        stored[i] = depth_as_pixel(close ? near : depth);
    }
}

void pe_generate(draw *d, side *in)
{
    const writing_feature feature = (writing_feature)(d->index % WRITING_FEATURES);
    const bool has_alpha =
        (feature >= WRITING_DITHER && feature != WRITING_MASKS) || draw_one_in(d, 2);
    const bool tests = feature == WRITING_DEPTH || feature == WRITING_DISCARDS ||
                       (feature == WRITING_MASKS && draw_one_in(d, 2));
    const bool early = tests && draw_one_in(d, 3);
    const uint32_t masks = feature != WRITING_MASKS ? 3
                           : has_alpha              ? draw_below(d, 3)
                                                    : 2 * draw_below(d, 2);
    const uint32_t mode = draw_mode(d, feature), alpha = draw_below(d, 256);
    const uint32_t dither = feature == WRITING_FORMATS && !has_alpha && draw_one_in(d, 2) ? 4 : 0;
    const uint32_t packing = draw_one_in(d, 4) ? draw_below(d, 4) : 0; /* of 16-bit depths only */
    ADD_WRITES(&in->list[PE_IN_WRITES], d->memory,
               BP_WORD(BP_PIXEL_FORMAT, has_alpha | packing << 3 | (unsigned)early << 6),
               BP_WORD(BP_BLEND_MODE, mode | masks << 3 | dither),
               BP_WORD(BP_CONSTANT_ALPHA, alpha | (feature == WRITING_CONSTANT_ALPHA ? 0x100 : 0)));
    draw_image(d, &in->list[PE_IN_SOURCE], WIDTH, HEIGHT);
    draw_image(d, &in->list[PE_IN_STORED], WIDTH, HEIGHT);
    if (!tests) return;
    const uint32_t test = draw_below(d, 16) << 1;
    ADD_WRITES(&in->list[PE_IN_WRITES], d->memory,
               BP_WORD(BP_DEPTH_MODE, test | !draw_one_in(d, 8)));
    draw_depths(d, in, !early);
    if (feature != WRITING_DISCARDS) return;
    uint32_t *discarded = image_new(&in->list[PE_IN_DISCARDED], d->memory, WIDTH, HEIGHT);
    for (unsigned i = 0; i < WIDTH * HEIGHT; i++) discarded[i] = draw_one_in(d, 2) ? UINT32_MAX : 0;
}
