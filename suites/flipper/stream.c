/* What the units that take a GX stream have in common: its memory, its names, and simpler ones. */
#include "suites/flipper/scene.h"

flipper_ram stream_blocks(list blocks, bool *whole, arena *memory)
{
    const assay_bytes all = {bytes_of(blocks, memory), blocks.word[0]};
    assay_bytes left = all;
    assay_flipper_block block;
    flipper_ram ram = {0};
    while (assay_flipper_next_block(&left, &block)) ram.count++;
    *whole = !left.count;
    ram.blocks = arena_take(memory, ram.count * sizeof *ram.blocks);
    left = all;
    for (ram_block *b = ram.blocks; assay_flipper_next_block(&left, &block); b++) {
        *b = (ram_block){block.address, block.bytes.count, block.bytes.data};
        *whole &= (uint64_t)b->address + b->size <= RAM_BYTES;
    }
    return ram;
}

const char *stream_primitive_name(unsigned primitive)
{
    static const char *const names[] = {"quads", "reserved", "triangles",  "strip",
                                        "fan",   "lines",    "line strip", "points"};
    return names[primitive >> 3 & 7];
}

void stream_describe_format(const cp_format *format, buffer *text)
{
    static const char *const numbers[8] = {"u8", "s8", "u16", "s16", "f32", "?", "?", "?"};
    static const char *const colours[8] = {"RGB565", "RGB8",  "RGBX8", "RGBA4",
                                           "RGBA6",  "RGBA8", "?",     "?"};
    static const char *const sources[] = {"", "", " by u8 index", " by u16 index"};
    if (format->matrices)
        buffer_printf(text, "%d matrix bytes, ", __builtin_popcount(format->matrices));
    for (unsigned i = 0; i < VA_COUNT; i++) {
        const cp_attribute a = format->attribute[i];
        if (!a.source) continue;
        if (i < VA_COLOUR) buffer_puts(text, i ? ", normal" : "position");
        if (cp_is_colour(i)) buffer_printf(text, ", colour %u %s", i - VA_COLOUR, colours[a.type]);
        if (i >= VA_COORDINATE) buffer_printf(text, ", coordinate %u", i - VA_COORDINATE);
        if (!cp_is_colour(i)) buffer_printf(text, " %s x %u", numbers[a.type], cp_values(i, a));
        if (a.shift && a.type != VA_F32) buffer_printf(text, " >> %u", cp_fraction_bits(format, i));
        buffer_puts(text, sources[a.source]);
        if (cp_index_count(format, i) > 1) buffer_puts(text, " x 3");
    }
}

void stream_describe_set_up(const raster_state *r, unsigned primitive, const char *before,
                            buffer *text)
{
    static const char *const culled[] = {"", "anticlockwise", "clockwise", "all"};
    buffer_printf(text, "%sscissor (%d, %d) to (%d, %d)", before, r->x.first - SCREEN_ORIGIN,
                  r->y.first - SCREEN_ORIGIN, r->x.last - SCREEN_ORIGIN, r->y.last - SCREEN_ORIGIN);
    if (r->x.offset != SCREEN_ORIGIN || r->y.offset != SCREEN_ORIGIN)
        buffer_printf(text, ", then moved by (%d, %d)", SCREEN_ORIGIN - r->x.offset,
                      SCREEN_ORIGIN - r->y.offset);
    if (r->cull) buffer_printf(text, ", culls %s", culled[r->cull]);
    if (r->flat) buffer_puts(text, ", flat shading");
    if (primitive >= GX_LINES)
        buffer_printf(text, ", %.4g pixels wide",
                      primitive == GX_POINTS ? r->point_size : r->line_width);
}

/* One of the stream's own commands. */
typedef struct {
    uint32_t start, size;
    uint32_t vertices, vertex_size;
} extent;

typedef struct {
    uint8_t *bytes;
    uint32_t size;
    extent *commands;
    size_t count, draws;
} parsed;

static parsed parse(const side *in, arena *memory)
{
    bool whole;
    const flipper_ram ram = stream_blocks(in->list[SCENE_MEMORY], &whole, memory);
    parsed p = {bytes_of(in->list[SCENE_STREAM], memory), in->list[SCENE_STREAM].word[0]};
    cp_reader reader = cp_begin(p.bytes, p.size, &ram);
    buffer found = {0};
    for (cp_command c; cp_next(&reader, &c);) {
        if (c.listed) continue;
        const extent e = {(uint32_t)(c.bytes - p.bytes), c.size, c.opcode >= GX_QUADS ? c.count : 0,
                          c.vertex_size};
        buffer_add(&found, &e, sizeof e);
        p.count++;
        p.draws += e.vertices != 0;
    }
    p.commands = arena_copy(memory, found.data, found.length);
    buffer_free(&found);
    return p;
}

static void cut(parsed *p, uint32_t start, uint32_t size)
{
    memmove(p->bytes + start, p->bytes + start + size, p->size - start - size);
    p->size -= size;
}

/* Finds attempt n's run among `count` things: the whole, each half from the last, each quarter...
 */
static bool run_of(unsigned n, size_t count, size_t *first, size_t *end)
{
    const size_t pieces = (size_t)1 << (31 - __builtin_clz(n + 1)), piece = 2 * pieces - 2 - n;
    *first = count * piece / pieces;
    *end = count * (piece + 1) / pieces;
    return pieces < 2 * count;
}

static void drop_draws(parsed *p, unsigned n)
{
    size_t first, end, index = p->draws;
    if (!run_of(n, p->draws, &first, &end)) return;
    for (size_t i = p->count; i--;) {
        const extent *e = &p->commands[i];
        if (e->vertices && --index >= first && index < end) cut(p, e->start, e->size);
    }
}

/* From the longest draw, at its end or its start, so many that whole primitives are left. */
static void drop_vertices(parsed *p, unsigned n)
{
    static const uint8_t together[] = {4, 4, 3, 2, 1, 2, 1, 1};
    const extent *e = p->commands;
    for (size_t i = 0; i < p->count; i++)
        e = p->commands[i].vertices > e->vertices ? &p->commands[i] : e;
    if (!p->draws) return;
    const uint32_t unit = together[p->bytes[e->start] >> 3 & 7];
    const uint32_t dropped = (e->vertices >> (1 + n / 4)) / unit * unit,
                   left = e->vertices - dropped;
    p->bytes[e->start + 1] = (uint8_t)(left >> 8);
    p->bytes[e->start + 2] = (uint8_t)left;
    cut(p, e->start + 3 + (n % 2 ? 0 : left * e->vertex_size), dropped * e->vertex_size);
}

static bool drop_commands(parsed *p, unsigned n)
{
    size_t first, end;
    if (!run_of(n, p->count, &first, &end)) return false;
    if (first == end) return true;
    const extent *last = &p->commands[end - 1];
    cut(p, p->commands[first].start, last->start + last->size - p->commands[first].start);
    return true;
}

bool stream_simplify(side *in, unsigned attempt, arena *memory)
{
    enum { DRAWS = 31, VERTICES = DRAWS + 16, MEMORY, COMMANDS = MEMORY + 255 };
    parsed p = parse(in, memory);
    if (attempt < DRAWS) {
        drop_draws(&p, attempt);
    } else if (attempt < VERTICES) {
        drop_vertices(&p, attempt - DRAWS);
    } else if (attempt < MEMORY) {
        in->list[SCENE_MEMORY] = bytes_copy(memory, NULL, 0);
    } else if (attempt >= COMMANDS || !drop_commands(&p, attempt - MEMORY)) {
        return false;
    }
    in->list[SCENE_STREAM] = bytes_copy(memory, p.bytes, p.size);
    return true;
}
