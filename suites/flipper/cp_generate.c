/* flipper.cp: random streams. Each is about a few attributes or commands, so that a fault shows by
 * itself. */
#include "suites/flipper/builder.h"
#include "suites/flipper/cp.h"

static cp_attribute any_attribute(draw *d, unsigned i, bool indexed)
{
    cp_attribute a = {(uint8_t)(indexed ? VA_DIRECT + draw_below(d, 3) : VA_DIRECT)};
    a.full = (uint8_t)draw_below(d, 2);
    a.type = (uint8_t)draw_below(d, cp_is_colour(i) ? 6 : 5);
    if (cp_is_colour(i) && !draw_one_in(d, 8)) a.full = a.type >= VA_RGBA4;
    if (i == VA_NORMAL && a.type < VA_F32 && !draw_one_in(d, 4)) a.type |= 1;
    if ((i == VA_POSITION || i >= VA_COORDINATE) && !draw_one_in(d, 3))
        a.shift = (uint8_t)draw_below(d, 32);
    return a;
}

static float any_number(draw *d, const cp_format *format, unsigned i)
{
    const unsigned type = format->attribute[i].type,
                   bits = type == VA_F32 ? 24 : 8 + 8 * (type / 2);
    const int32_t least = type & 1 || type == VA_F32 ? -(1 << (bits - 1)) : 0;
    const int32_t whole = (int32_t)draw_corner(d, bits) + least;
    return ldexpf((float)whole,
                  -(int)(type == VA_F32 ? draw_below(d, 32) : cp_fraction_bits(format, i)));
}

static cp_vertex any_vertex(draw *d, const cp_format *format)
{
    cp_vertex v = {0};
    for (unsigned i = 0; i < VERTEX_MATRICES && format->matrices; i++)
        v.matrix[i] = (uint8_t)draw_below(d, 62);
    for (unsigned i = 0; i < 3; i++) v.position[i] = any_number(d, format, VA_POSITION);
    for (unsigned i = 0; i < 9 && format->attribute[VA_NORMAL].source; i++)
        v.normal[i / 3][i % 3] = any_number(d, format, VA_NORMAL);
    for (unsigned i = 0; i < 2; i++) v.colour[i] = (uint32_t)draw_bits(d);
    for (unsigned i = 0; i < 2 * COORDINATES; i++) {
        if (format->attribute[VA_COORDINATE + i / 2].source)
            v.coordinate[i / 2][i % 2] = any_number(d, format, VA_COORDINATE + i / 2);
    }
    return v;
}

/* Visible ones are coloured points on a small grid, which a scene can show. */
static void any_draw(draw *d, gx *g, bool visible, unsigned row)
{
    static const uint8_t primitives[] = {GX_QUADS, GX_TRIANGLES,  GX_STRIP, GX_FAN,
                                         GX_LINES, GX_LINE_STRIP, GX_POINTS};
    const bool indexed = draw_one_in(d, 3), crowded = draw_one_in(d, 8);
    cp_format format = {.byte_dequant = !draw_one_in(d, 4)};
    cp_vertex vertices[4];
    format.normal_index3 = draw_one_in(d, 2);
    if (!visible && draw_one_in(d, 5)) format.matrices = (uint32_t)draw_corner(d, VERTEX_MATRICES);
    for (unsigned i = 0; i < VA_COUNT; i++) {
        const bool needed = i == VA_POSITION || (visible && i == VA_COLOUR);
        if (needed || draw_one_in(d, crowded ? 2 : i < VA_COORDINATE ? 3 : 10))
            format.attribute[i] = any_attribute(d, i, indexed);
    }
    if (visible) format.attribute[VA_POSITION].shift %= 4;
    if (visible && format.attribute[VA_POSITION].type > VA_S8) format.byte_dequant = true;
    const unsigned count = 1 + draw_below(d, COUNT_OF(vertices));
    for (unsigned n = 0; n < count; n++) {
        vertices[n] = any_vertex(d, &format);
        vertices[n].dropped = !visible && draw_one_in(d, 64);
        if (visible)
            memcpy(vertices[n].position,
                   (float[]){(float)(4 * n + draw_below(d, 4)), (float)row, 0},
                   sizeof vertices[n].position);
    }
    g->table = draw_one_in(d, 2) ? draw_below(d, 8) : 0;
    gx_primitive_as(g, visible ? GX_POINTS : DRAW_FROM(d, primitives), &format, vertices, count);
}

/* Only to registers that hold numbers, so that a subject may pass them to a whole GPU. */
static void any_load(draw *d, gx *g)
{
    const unsigned kind = draw_below(d, 4), count = 1 + draw_below(d, 16);
    const uint32_t address = draw_below(d, 240);
    float values[16];
    for (unsigned i = 0; i < count; i++) values[i] = (float)draw_corner(d, 24) / 256;
    if (kind == 0) gx_load_bp(g, BP_STAGES + address % 32, (uint32_t)draw_corner(d, 24));
    if (kind == 1) gx_xf_singles(g, address + (count % 2 ? XF_DUAL_MATRICES : 0), values, count);
    if (kind == 2) gx_xf_indexed(g, draw_below(d, 4), address, values, count);
    if (kind == 3) gx_bytes(g, count % 2 ? GX_NOP : GX_INVALIDATE, 1);
}

static void cut_up(draw *d, side *in, uint32_t size)
{
    const uint32_t count = 1 + draw_below(d, 6), longest = draw_one_in(d, 2) ? 8 : size / count;
    uint32_t *parts = list_new(&in->list[CP_IN_PARTS_LIST], d->memory, count), used = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t wanted = 1 + draw_below(d, longest);
        parts[i] = MIN(wanted, size - used);
        used += parts[i];
    }
}

void cp_generate(draw *d, side *in)
{
    const unsigned turn = (unsigned)(d->index % 8), steps = 1 + draw_below(d, turn < 3 ? 4 : 2);
    const bool visible = turn >= 6, loads = turn < 3;
    gx *g = gx_begin_bare(d->memory);
    for (unsigned step = 0; step < steps; step++) {
        const bool listed = (turn == 1 || turn == 7) && draw_one_in(d, 2);
        if (listed) gx_list_begin(g);
        if (loads && !draw_one_in(d, 3)) {
            any_load(d, g);
        } else {
            any_draw(d, g, visible, step);
        }
        if (listed) gx_call(g, gx_list_end(g));
    }
    if (turn == 0 && draw_one_in(d, 16)) g->stream.length--;
    if (turn == 0) cut_up(d, in, (uint32_t)g->stream.length);
    gx_finish(g, in);
}
