/* flipper.raster: small random draws, each about one feature. */
#include "suites/flipper/raster.h"

enum { WIDTH = 24, HEIGHT = 20 };

/* clang-format off */
enum {
    SAMPLE_POINT, OFFSET, SCISSOR, FLAT, CULLING, POINTS, LINES, PERSPECTIVE, MAPPED, DEPTH, STRIPS,
    QUADS, SHADED, TRIANGLES, TURNS
};
/* clang-format on */

void raster_add(side *in, const raster_corner *corners, size_t count, arena *memory)
{
    const list before = in->list[RASTER_IN_VERTICES];
    uint32_t *words =
        list_new(&in->list[RASTER_IN_VERTICES], memory, before.count + VERTEX_WORDS * count);
    if (before.count) memcpy(words, before.word, before.count * sizeof *words);
    memcpy(words + before.count, corners, count * sizeof *corners);
}

/* In quarters of a pixel, which keeps upright and level edges away from the samples. */
static float place(draw *d, uint32_t size)
{
    const uint32_t quarters = draw_below(d, 4 * (size + 4));
    return (float)(quarters - (quarters % 4 == 2)) / 4 - 2;
}

static raster_corner any_corner(draw *d, unsigned turn, uint32_t colour)
{
    const bool varies =
        turn == FLAT || turn == SHADED || turn == STRIPS || turn == QUADS || turn == PERSPECTIVE;
    raster_corner c = {
        .w = 1, .colour = varies ? (uint32_t)draw_bits(d) | 255 : colour, .depth = 0x400000};
    c.x = place(d, WIDTH);
    c.y = place(d, HEIGHT);
    if (turn == DEPTH) c.depth = (float)draw_corner(d, 24);
    if (turn == PERSPECTIVE) c.w = (float)(1 + draw_below(d, 8)) / 2;
    if (turn != PERSPECTIVE && turn != MAPPED) return c;
    c.s = (float)draw_below(d, 48) / 32 - 0.25F;
    c.t = (float)draw_below(d, 48) / 32 - 0.25F;
    return c;
}

/* Upright edges just before the sample or just after it. */
static void make_upright(draw *d, raster_corner v[4])
{
    static const float fractions[] = {0.515625F, 0.53125F, 0.5625F, 0.625F};
    const float left = (float)draw_below(d, 12), right = left + 1 + (float)draw_below(d, 10);
    v[0].x = v[3].x = left + DRAW_FROM(d, fractions);
    v[1].x = v[2].x = right + DRAW_FROM(d, fractions);
    v[0].y = v[1].y = (float)draw_below(d, 10);
    v[2].y = v[3].y = 12;
}

/* A parallelogram, so that it is convex. */
static void make_convex(raster_corner v[4])
{
    v[3].x = v[0].x + v[2].x - v[1].x;
    v[3].y = v[0].y + v[2].y - v[1].y;
}

static unsigned add_scissor(draw *d, unsigned turn, uint32_t *writes, raster_corner *v,
                            unsigned count)
{
    const bool wraps = turn == OFFSET && draw_one_in(d, 3);
    uint32_t offset[2] = {171, 171}, first[2], last[2];
    for (unsigned i = 0; i < 2; i++) {
        if (turn == OFFSET) offset[i] = 166 + draw_below(d, 11);
        first[i] = turn == OFFSET ? 0 : SCREEN_ORIGIN - 2 + draw_below(d, 12);
        last[i] = turn == OFFSET ? 1000 : first[i] + draw_below(d, 20) - 1;
    }
    if (wraps) last[0] = 2047;
    for (unsigned i = 0; wraps && i < count; i++) v[i].x += 1024;
    writes[0] = BP_SCISSOR << 24 | first[0] << 12 | first[1];
    writes[1] = (BP_SCISSOR + 1) << 24 | last[0] << 12 | last[1];
    writes[2] = BP_SCISSOR_OFFSET << 24 | offset[1] << 10 | offset[0];
    return turn == OFFSET ? 3 : 2;
}

static unsigned primitive_for(draw *d, unsigned turn)
{
    static const uint8_t filled[] = {GX_TRIANGLES, GX_QUADS, GX_STRIP, GX_FAN};
    switch (turn) {
    case SAMPLE_POINT:
    case QUADS: return GX_QUADS;
    case POINTS: return GX_POINTS;
    case LINES: return draw_one_in(d, 2) ? GX_LINES : GX_LINE_STRIP;
    case STRIPS: return draw_one_in(d, 2) ? GX_STRIP : GX_FAN;
    case FLAT:
    case CULLING: return DRAW_FROM(d, filled);
    default: return GX_TRIANGLES;
    }
}

void raster_generate(draw *d, side *in)
{
    const unsigned turn = (unsigned)(d->index % TURNS), primitive = primitive_for(d, turn);
    unsigned count = primitive == GX_QUADS       ? 4
                     : primitive == GX_TRIANGLES ? 3 + 3 * draw_below(d, 2)
                                                 : 4 + 2 * draw_below(d, 2);
    if (turn == TRIANGLES && draw_one_in(d, 4)) count += 1 + draw_below(d, 2);
    const bool mapped = turn == MAPPED || (turn == PERSPECTIVE && !draw_one_in(d, 4));
    uint32_t writes[4] = {0x10U | mapped | (turn == FLAT ? MODE_FLAT : 0) |
                          (turn == CULLING ? 1 + draw_below(d, 3) : 0) << 14};
    uint32_t written = 1, colour = 0;
    raster_corner v[8];
    for (unsigned i = 0; i < count; i++) {
        if (i == 0 || (primitive == GX_TRIANGLES && i % 3 == 0))
            colour = (uint32_t)draw_bits(d) | 0x404040FF;
        v[i] = any_corner(d, turn, colour);
    }
    if (primitive == GX_QUADS) make_convex(v);
    if (turn == SAMPLE_POINT) make_upright(d, v);
    if (turn == OFFSET || turn == SCISSOR)
        written += add_scissor(d, turn, writes + written, v, count);
    if (primitive >= GX_LINES)
        writes[written++] = BP_SIZES << 24 | ((uint32_t)draw_bits(d) & 0x3F3F);
    for (uint32_t i = 0; mapped && i < 2; i++)
        writes[written++] =
            (BP_COORDINATE_SCALE + i) << 24 | (turn == MAPPED ? draw_below(d, 24) : 31);
    in->field[RASTER_IN_WIDTH] = WIDTH;
    in->field[RASTER_IN_HEIGHT] = HEIGHT;
    in->field[RASTER_IN_PRIMITIVE] = primitive;
    in->list[RASTER_IN_WRITES] = list_copy(d->memory, writes, written);
    raster_add(in, v, count, d->memory);
}
