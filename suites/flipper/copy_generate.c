/* flipper.copy: random cases. Each is about one feature, and most copy to RGBA8. */
#include "suites/flipper/copy.h"

enum { WIDTH = 16, HEIGHT = 12 };

/* Seven taps that sum to about 64, or now and then to far more. */
static void add_filter(draw *d, side *in)
{
    const uint32_t most = draw_one_in(d, 4) ? 64 : 19;
    uint32_t words[2] = {0};
    for (unsigned tap = 0; tap < 7; tap++) words[tap / 4] |= draw_below(d, most) << 6 * (tap % 4);
    ADD_WRITES(&in->list[COPY_IN_WRITES], d->memory, BP_WORD(BP_COPY_FILTER, words[0]),
               BP_WORD(BP_COPY_FILTER + 1, words[1]));
}

/* Even in every measure, with a row to spare above and below. */
static copy_order draw_rectangle(draw *d)
{
    copy_order order = {HOW_CLAMPED | HOW_FORMAT(COPY_AS_RGBA8), .y = 2};
    order.x = 2 * draw_below(d, 3);
    order.width = 4 + 2 * draw_below(d, 5);
    order.height = 4 + 2 * draw_below(d, 3);
    return order;
}

/* A copy that clears, and mostly a second one of the whole EFB's colours or depths to show it. */
static copy_order add_clear(draw *d, side *in, copy_order order)
{
    list *writes = &in->list[COPY_IN_WRITES];
    for (unsigned i = 0; i < 3; i++) {
        const uint32_t value = draw_below(d, i < 2 ? 1 << 16 : 1 << 24);
        ADD_WRITES(writes, d->memory, BP_WORD(BP_CLEAR + i, value));
    }
    const uint32_t masks = draw_one_in(d, 4) ? draw_below(d, 8) : 7;
    ADD_WRITES(writes, d->memory, BP_WORD(BP_DEPTH_MODE, 7 | (masks & 4) << 2),
               BP_WORD(BP_BLEND_MODE, (masks & 3) << 3));
    order.how |= HOW_CLEAR;
    if (draw_one_in(d, 3)) return order;
    copy_add(in, order, d->memory);
    if (draw_one_in(d, 3)) ADD_WRITES(writes, d->memory, BP_WORD(BP_PIXEL_FORMAT, EFB_DEPTH));
    return (copy_order){HOW_CLAMPED | HOW_FORMAT(COPY_AS_RGBA8)};
}

static uint32_t in_any_format(draw *d, uint32_t how)
{
    const uint32_t format = draw_below(d, COPY_AS_RESERVED);
    return (how & ~(uint32_t)HOW_FORMAT(15)) | HOW_FORMAT(format);
}

static copy_order draw_order(draw *d, side *in, copying_feature feature)
{
    copy_order order = draw_rectangle(d);
    const bool mixed =
        feature > COPYING_FILTER && feature != COPYING_HALVED && feature < COPYING_DISPLAY;
    if (feature == COPYING_FILTER || (mixed && draw_one_in(d, 6))) add_filter(d, in);
    switch (feature) {
    case COPYING_RECTANGLES:
        order.gap = order.width % 4 ? 0 : draw_below(d, 3);
        if (draw_one_in(d, 4)) order.how |= 1U << (15 + draw_below(d, 2));
        break;
    case COPYING_FORMATS: order.how = in_any_format(d, order.how); break;
    case COPYING_FILTER: order.how ^= draw_below(d, 4); break;
    case COPYING_GAMMA: order.how |= HOW_GAMMA * (1 + draw_below(d, 3)); break;
    case COPYING_YUV:
        order.how = HOW_YUV | (draw_one_in(d, 2) ? order.how : HOW_CLAMPED | draw_below(d, 4) << 4);
        break;
    case COPYING_HALVED: order.how |= HOW_HALVED; break;
    case COPYING_DEPTH:
        ADD_WRITES(&in->list[COPY_IN_WRITES], d->memory, BP_WORD(BP_PIXEL_FORMAT, EFB_DEPTH));
        break;
    case COPYING_DISPLAY:
        order = (copy_order){HOW_CLAMPED | HOW_DISPLAY, 0, 2, WIDTH, order.height};
        break;
    default: order = add_clear(d, in, order);
    }
    return order;
}

void copy_generate(draw *d, side *in)
{
    const copying_feature feature = (copying_feature)(d->index % COPYING_FEATURES);
    in->field[COPY_IN_PIXEL_FORMAT] = draw_below(d, 2);
    draw_image(d, &in->list[COPY_IN_COLOUR], WIDTH, HEIGHT);
    if (feature == COPYING_DEPTH || feature == COPYING_CLEAR) {
        uint32_t *depths = draw_image(d, &in->list[COPY_IN_DEPTH], WIDTH, HEIGHT);
        for (unsigned i = 0; i < WIDTH * HEIGHT; i++) depths[i] |= 255;
    }
    const copy_order order = draw_order(d, in, feature);
    copy_add(in, order, d->memory);
    copy_settle(in);
}
