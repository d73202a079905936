/* The builder's commands and memory, and the state that a scene starts from. */
#include "suites/flipper/builder.h"

#include "suites/flipper/scene.h"

/* Above a program and its FIFO. */
enum { FIRST_ADDRESS = 0x800000 };

void gx_put(buffer *to, uint32_t value, unsigned count)
{
    char *at = buffer_reserve(to, count);
    to->length += count;
    while (count--) *at++ = (char)(value >> 8 * count);
}

void gx_bytes(gx *g, uint32_t value, unsigned count)
{
    gx_put(g->listing ? &g->list : &g->stream, value, count);
}

void gx_load_cp(gx *g, uint32_t address, uint32_t value)
{
    gx_bytes(g, GX_LOAD_CP << 8 | address, 2);
    gx_bytes(g, value, 4);
    g->cp.word[address] = value;
}

void gx_load_bp(gx *g, uint32_t address, uint32_t value)
{
    const uint32_t write = address << 24 | (value & BP_VALUE);
    gx_bytes(g, GX_LOAD_BP, 1);
    gx_bytes(g, write, 4);
    bp_write(&g->bp, write);
}

void gx_bp_field(gx *g, uint32_t address, unsigned low, unsigned count, uint32_t value)
{
    const uint32_t old = g->bp.word[address], mask = ((1U << count) - 1) << low;
    if ((old ^ value << low) & mask) gx_load_bp(g, address, (old & ~mask) | (value << low & mask));
}

static void load_xf(gx *g, uint32_t address, const uint32_t *words, unsigned count)
{
    gx_bytes(g, GX_LOAD_XF, 1);
    gx_bytes(g, (count - 1) << 16 | address, 4);
    for (unsigned i = 0; i < count; i++) {
        gx_bytes(g, words[i], 4);
        xf_write(&g->xf, address + i, words[i]);
    }
}

void gx_load_xf(gx *g, uint32_t address, uint32_t value) { load_xf(g, address, &value, 1); }

/* Only the bits that XF keeps are sent, so it cannot matter whether a subject keeps more. */
void gx_xf_singles(gx *g, uint32_t address, const float *values, unsigned count)
{
    uint32_t words[16];
    for (unsigned i = 0; i < count; i++)
        words[i] = single_bits(values[i]) & xf_kept_bits(address + i);
    load_xf(g, address, words, count);
}

void gx_xf_indexed(gx *g, unsigned array, uint32_t address, const float *values, unsigned count)
{
    enum { INDEX = 2, STRIDE = 64 };
    buffer words = {0};
    for (unsigned i = 0; i < INDEX * STRIDE; i++) gx_put(&words, 0, 1);
    for (unsigned i = 0; i < count; i++) {
        xf_write(&g->xf, address + i, single_bits(values[i]));
        gx_put(&words, xf_word(&g->xf, address + i), 4);
    }
    gx_load_cp(g, CP_ARRAY_BASE + VA_COUNT + array, gx_store(g, words.data, words.length));
    gx_load_cp(g, CP_ARRAY_STRIDE + VA_COUNT + array, STRIDE);
    gx_bytes(g, GX_LOAD_INDEXED + 8 * array, 1);
    gx_bytes(g, INDEX << 16 | (count - 1) << 12 | address, 4);
    buffer_free(&words);
}

uint32_t gx_reserve(gx *g, size_t size)
{
    const uint32_t address = g->next_address;
    g->next_address += ((uint32_t)size + 31) & ~31U;
    return address;
}

uint32_t gx_store(gx *g, const void *bytes, size_t size)
{
    const uint32_t address = gx_reserve(g, size);
    gx_put(&g->blocks, address, 4);
    gx_put(&g->blocks, (uint32_t)size, 4);
    buffer_add(&g->blocks, bytes, size);
    return address;
}

void gx_list_begin(gx *g)
{
    g->listing = true;
    g->list.length = 0;
}

ram_block gx_list_end(gx *g)
{
    while (g->list.length % 32) gx_bytes(g, GX_NOP, 1);
    g->listing = false;
    return (ram_block){gx_store(g, g->list.data, g->list.length), (uint32_t)g->list.length};
}

void gx_call(gx *g, ram_block called)
{
    gx_bytes(g, GX_CALL, 1);
    gx_bytes(g, called.address, 4);
    gx_bytes(g, called.size, 4);
}

gx *gx_begin_bare(arena *memory)
{
    gx *g = arena_zeroed(memory, sizeof *g);
    g->memory = memory;
    g->next_address = FIRST_ADDRESS;
    return g;
}

static void start_bp(gx *g)
{
    /* clang-format off */
    static const uint32_t writes[] = {
        0x00000000, 0x01666666, 0x02666666, 0x03666666, 0x04666666, /* mode; sample places */
        0x0F000000, 0x25000000, 0x26000000, 0x27000000,             /* no indirect stages */
        0x22000606, 0x5902ACAB,             /* lines and points of one pixel; the usual offset */
        0x40000017, 0x41000018, 0x42000000, 0x43000000, 0x44000003, 0x68000000, /* pixel engine */
        0xE8000156, 0xEE000000, 0xEF000000, 0xF0000000, 0xF1000000, 0xF2000000, /* no fog */
        0xF33F0000, 0xF4000000, 0xF5000000, /* no alpha test or depth texture */
        0xF6000004, 0xF700000E, 0xF8000004, 0xF900000E, 0xFA000004, 0xFB00000E, 0xFC000004, 0xFD00000E};
    /* clang-format on */
    for (size_t i = 0; i < COUNT_OF(writes); i++) gx_load_bp(g, writes[i] >> 24, writes[i]);
    for (unsigned i = 0; i < 8; i++) gx_load_bp(g, BP_COLOURS + i, BP_KONST);
    for (unsigned i = 0; i < 8; i++) gx_load_bp(g, BP_COLOURS + i, 0);
    gx_scissor(g, 0, 0, (int)g->width, (int)g->height);
}

static void start_xf(gx *g)
{
    static const uint32_t cleared[] = {XF_CLIP_OFF, XF_CHANNEL_COUNT, XF_DUAL_ON, XF_TEXGEN_COUNT};
    uint32_t rows[2] = {0};
    gx_load_xf(g, XF_REGISTERS, 0x3F); /* as GX does; it is thought to clear errors */
    for (size_t i = 0; i < COUNT_OF(cleared); i++) gx_load_xf(g, cleared[i], 0);
    for (unsigned k = 0; k < COORDINATES; k++) rows[k / 4] |= (30 + 3 * k) << 6 * ((k + 1) % 5);
    for (unsigned i = 0; i < 2; i++) {
        gx_load_cp(g, CP_MATRICES_A + 16 * i, rows[i]);
        gx_load_xf(g, XF_MATRICES_A + i, rows[i]);
    }
    gx_viewport(g, 0, 0, (float)g->width, (float)g->height);
}

gx *gx_begin(arena *memory, uint32_t width, uint32_t height)
{
    gx *g = gx_begin_bare(memory);
    g->width = width;
    g->height = height;
    g->near = g->repeats = 1;
    g->far = 100;
    g->format.byte_dequant = true;
    for (unsigned i = 0; i < VA_COUNT; i++)
        g->format.attribute[i] = (cp_attribute){VA_DIRECT, 1, cp_is_colour(i) ? VA_RGBA8 : VA_F32};
    start_bp(g);
    start_xf(g);
    gx_flat(g);
    gx_plain(g, 0xFFFFFFFF);
    gx_tev(g, GX_PASS);
    return g;
}

void gx_finish(gx *g, side *in)
{
    if (g->width) {
        in->field[SCENE_WIDTH] = g->width;
        in->field[SCENE_HEIGHT] = g->height;
    }
    in->list[SCENE_STREAM] = bytes_copy(g->memory, (uint8_t *)g->stream.data, g->stream.length);
    in->list[SCENE_MEMORY] = bytes_copy(g->memory, (uint8_t *)g->blocks.data, g->blocks.length);
    buffer_free(&g->stream);
    buffer_free(&g->blocks);
    buffer_free(&g->list);
}
