/* The builder's draws: vertices in any format, and the state that follows from the rest. */
#include "suites/flipper/builder.h"

static void put_colour(buffer *to, uint32_t colour, cp_attribute a)
{
    static const uint8_t widths[][4] = {{5, 6, 5},    {8, 8, 8},    {8, 8, 8, 8},
                                        {4, 4, 4, 4}, {6, 6, 6, 6}, {8, 8, 8, 8}};
    uint32_t bits = 0;
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        const unsigned width = widths[a.type][channel];
        bits = bits << width | bp_bits(colour, 24 - 8 * channel, 8) >> (8 - width);
    }
    gx_put(to, bits, cp_data_size(VA_COLOUR, a));
}

static void put_number(buffer *to, float value, unsigned type, unsigned shift)
{
    static const float least[] = {0, -128, 0, -32768}, most[] = {255, 127, 65535, 32767};
    if (type == VA_F32) {
        gx_put(to, single_bits(value), 4);
        return;
    }
    const float whole = floorf(ldexpf(value, (int)shift) + 0.5F);
    gx_put(to, (uint32_t)(int32_t)single_within(whole, least[type], most[type]), 1 + type / 2);
}

static void put_data(buffer *to, const cp_format *format, unsigned i, const cp_vertex *v)
{
    const cp_attribute a = format->attribute[i];
    if (cp_is_colour(i)) put_colour(to, v->colour[i - VA_COLOUR], a);
    for (unsigned n = 0; !cp_is_colour(i) && n < cp_values(i, a); n++) {
        const float value = i == VA_POSITION ? v->position[n]
                            : i == VA_NORMAL ? v->normal[n / 3][n % 3]
                                             : v->coordinate[i - VA_COORDINATE][n];
        put_number(to, value, a.type, cp_fraction_bits(format, i));
    }
}

/* The elements lie in reverse, with a gap after each, so that an index or a stride that is ignored
 * shows. With three indices, each triple is in an element of its own. */
static void store_array(gx *g, const cp_format *format, unsigned i, const cp_vertex *vertices,
                        unsigned count)
{
    enum { GAP = 2 };
    const unsigned size = cp_data_size(i, format->attribute[i]), pieces = cp_index_count(format, i);
    buffer array = {0}, data = {0};
    for (unsigned element = count * pieces; element--;) {
        data.length = 0;
        put_data(&data, format, i, &vertices[element / pieces]);
        for (unsigned at = 0; at < size + GAP; at++) {
            const bool own = at < size && at / (size / pieces) == element % pieces;
            gx_put(&array, own ? (uint8_t)data.data[at] : 0x11, 1);
        }
    }
    gx_load_cp(g, CP_ARRAY_BASE + i, gx_store(g, array.data, array.length));
    gx_load_cp(g, CP_ARRAY_STRIDE + i, size + GAP);
    gx_bytes(g, GX_INVALIDATE, 1);
    buffer_free(&array);
    buffer_free(&data);
}

static void set_format(gx *g, const cp_format *format)
{
    uint32_t sources = 0;
    uint32_t vat[3] = {(uint32_t)format->byte_dequant << 30 | (uint32_t)format->normal_index3 << 31,
                       1U << 31};
    for (unsigned i = 0; i < VA_COUNT; i++) {
        const cp_attribute a = format->attribute[i];
        const unsigned place = cp_vat_place(i), shift = place + 4 + (i == VA_COORDINATE + 4);
        if (!a.source) continue;
        sources |= (uint32_t)a.source << 2 * i;
        vat[place / 32] |= (uint32_t)(a.full | a.type << 1) << place % 32;
        if (i == VA_POSITION || i >= VA_COORDINATE)
            vat[shift / 32] |= (uint32_t)a.shift << shift % 32;
    }
    const uint32_t words[] = {format->matrices | (sources & 255) << 9, sources >> 8, vat[0], vat[1],
                              vat[2]};
    bool same = true;
    for (unsigned pass = 0; pass < 2; pass++) {
        for (unsigned i = 0; i < COUNT_OF(words); i++) {
            const unsigned address = CP_VCD_LOW + 16 * i + (i >= 2 ? g->table : 0);
            same &= g->cp.word[address] == words[i];
            if (pass && !same) gx_load_cp(g, address, words[i]);
        }
    }
}

static void put_vertex(buffer *to, const cp_format *format, const cp_vertex *v, unsigned from_end)
{
    for (unsigned i = 0; i < VERTEX_MATRICES; i++) {
        if (format->matrices >> i & 1) gx_put(to, v->matrix[i], 1);
    }
    for (unsigned i = 0; i < VA_COUNT; i++) {
        const unsigned source = format->attribute[i].source, pieces = cp_index_count(format, i);
        if (source == VA_DIRECT) put_data(to, format, i, v);
        for (unsigned piece = 0; source > VA_DIRECT && piece < pieces; piece++) {
            const uint32_t index = (from_end + 1) * pieces - 1 - piece;
            gx_put(to, i == VA_POSITION && v->dropped ? UINT32_MAX : index, source - 1);
        }
    }
}

void gx_primitive_as(gx *g, unsigned primitive, const cp_format *format, const cp_vertex *vertices,
                     unsigned count)
{
    set_format(g, format);
    for (unsigned i = 0; i < VA_COUNT; i++) {
        if (format->attribute[i].source > VA_DIRECT) store_array(g, format, i, vertices, count);
    }
    gx_bytes(g, (primitive | g->table) << 16 | count, 3);
    for (unsigned n = 0; n < count; n++)
        put_vertex(g->listing ? &g->list : &g->stream, format, &vertices[n], count - 1 - n);
}

static void scale_to_map(gx *g, unsigned k, unsigned map)
{
    const uint32_t size = g->bp.word[sampler_register(BP_MAP_SIZE, map)];
    for (unsigned i = 0; i < 2 && !(g->own_scales >> k & 1); i++)
        gx_bp_field(g, BP_COORDINATE_SCALE + 2 * k + i, 0, 16, bp_bits(size, 10 * i, 10));
}

/* As in GX, a coordinate that two maps use has the size of the later one, and TEV stages come after
 * indirect ones. */
static void set_scales(gx *g)
{
    int maps[COORDINATES] = {0};
    for (unsigned k = 0; k < MIN(bp_bits(g->bp.word[BP_MODE], 16, 3), 4); k++) {
        const uint32_t order = g->bp.word[BP_INDIRECT_ORDER] >> 6 * k;
        maps[bp_bits(order, 3, 3)] = 1 + (int)(order & 7);
    }
    for (unsigned n = 0; n <= bp_bits(g->bp.word[BP_MODE], 10, 4); n++) {
        const uint32_t order = g->bp.word[BP_TREF + n / 2] >> 12 * (n % 2);
        if (order & 64) maps[bp_bits(order, 3, 3)] = 1 + (int)(order & 7);
    }
    for (unsigned k = 0; k < COORDINATES; k++) {
        if (maps[k]) scale_to_map(g, k, (unsigned)maps[k] - 1);
    }
}

void gx_primitive(gx *g, unsigned primitive, const cp_vertex *vertices, unsigned count)
{
    uint32_t needs = xf_needs(&g->xf) | g->extra;
    cp_format format = g->format;
    if (needs >> (VA_COLOUR + 1) & 1) needs |= 1U << VA_COLOUR;
    format.attribute[VA_NORMAL].full = (needs & XF_NEEDS_BINORMALS) != 0;
    for (unsigned i = 0; i < VA_COUNT; i++) {
        cp_attribute *a = &format.attribute[i];
        if (!(needs >> i & 1)) a->source = VA_ABSENT;
        if (a->source == VA_INDEX8 && count * cp_index_count(&format, i) > 255)
            a->source = VA_INDEX16;
        if (cp_is_colour(i)) a->full = a->type >= VA_RGBA4;
    }
    if (!(format.matrices & 1)) gx_load_model(g, 0);
    set_scales(g);
    if (xf_inputs_word(&format) != xf_word(&g->xf, XF_INPUTS) || !g->cp.word[CP_VCD_LOW])
        gx_load_xf(g, XF_INPUTS, xf_inputs_word(&format));
    gx_primitive_as(g, primitive, &format, vertices, count);
}

cp_vertex gx_vertex(gx_vector at, uint32_t colour, float s, float t)
{
    cp_vertex v = {.position = {at.x, at.y, at.z},
                   .normal = {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}},
                   .colour = {colour, colour}};
    for (unsigned k = 0; k < COORDINATES; k++) {
        v.matrix[1 + k] = (uint8_t)(30 + 3 * k);
        v.coordinate[k][0] = s;
        v.coordinate[k][1] = t;
    }
    return v;
}
