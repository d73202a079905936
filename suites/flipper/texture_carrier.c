/* flipper.texture as a scene: its colours on the left, and on the right its alphas as greys. */
#include "suites/flipper/carry.h"
#include "suites/flipper/texture.h"

static void load_palette(gx *g, const texture_case *c)
{
    enum { LINE = 32, MOST = 2 << 14 };
    const size_t size = MIN(c->palette.size, MOST), lines = (size + LINE - 1) / LINE;
    uint8_t *bytes = arena_zeroed(g->memory, lines * LINE);
    memcpy(bytes, c->palette.bytes, size);
    gx_load_bp(g, BP_PALETTE_SOURCE, gx_store(g, bytes, lines * LINE) >> 5);
    gx_load_bp(g, BP_PALETTE_LOAD, (uint32_t)lines << 10);
    gx_load_bp(g, BP_MAP_PALETTE, c->image.palette_format << 10);
}

static bool ask(const side *in, side *carried, arena *memory)
{
    const texture_case c = texture_case_of(in, memory);
    if (!texture_is_known(&c.image) || c.data.size < texture_bytes(&c.image)) return false;
    gx *g = carry_begin(2 * c.image.width, c.image.height, memory);
    if (!g) return false;
    gx_map(g, 0,
           (gx_image){.format = c.image.format, .width = c.image.width, .height = c.image.height},
           gx_store(g, c.data.bytes, texture_bytes(&c.image)));
    if (texture_is_indexed(c.image.format)) load_palette(g, &c);
    carry_show_texture(g, c.image.width, c.image.height);
    gx_finish(g, carried);
    return true;
}

static void answer(const side *in, const side *carried, side *out, arena *memory)
{
    out->list[0] = carried_texels(carried, (uint32_t)in->field[TEXTURE_IN_WIDTH],
                                  (uint32_t)in->field[TEXTURE_IN_HEIGHT], memory);
}

const carrier texture_carrier = {"flipper.scene", ask, answer, .default_random = 1200};
