/* flipper.texture: planted bugs. Each bends the bytes before the model, or the texels after it. */
#include "suites/flipper/texture.h"

/* Bends the case. */
#define BEFORE(name)                                       \
    static void bend_##name(texture_case *c);              \
    static void name(const side *in, side *out, trial *t)  \
    {                                                      \
        texture_case c = texture_case_of(in, t->memory);   \
        bend_##name(&c);                                   \
        texture_case_decode(&c, &out->list[0], t->memory); \
    }                                                      \
    static void bend_##name(texture_case *c)

typedef struct {
    uint32_t value, format, x, y;
    const uint8_t *block; /* of CMPR; otherwise NULL */
} texel;

static void bend_texels(uint32_t (*bend)(texel), const side *in, side *out, arena *memory)
{
    const texture_case c = texture_case_of(in, memory);
    const bool cmpr = c.image.format == FORMAT_CMPR && c.data.size >= texture_bytes(&c.image);
    uint32_t *at = texture_case_decode(&c, &out->list[0], memory);
    for (uint32_t y = 0; y < c.image.height; y++) {
        for (uint32_t x = 0; x < c.image.width; x++, at++) {
            const size_t block = texture_bit_of(&c.image, x, y) / 8 + (y & 4) * 4 + (x & 4) * 2;
            *at = bend((texel){*at, c.image.format, x, y, cmpr ? c.data.bytes + block : NULL});
        }
    }
}

/* Bends each texel. */
#define AFTER(name)                                       \
    static uint32_t bend_##name(texel t);                 \
    static void name(const side *in, side *out, trial *t) \
    {                                                     \
        bend_texels(bend_##name, in, out, t->memory);     \
    }                                                     \
    static uint32_t bend_##name(texel t)

static void exchange(uint8_t *a, uint8_t *b, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const uint8_t first = a[i];
        a[i] = b[i];
        b[i] = first;
    }
}

AFTER(alpha_in_one_block) { return t.block && (t.x | t.y) & 4 ? t.value & ~255U : t.value; }

AFTER(fourth_opaque) { return t.block ? t.value | 255 : t.value; }

AFTER(fourth_black) { return t.block && !(t.value & 255) ? 0 : t.value; }

AFTER(thirds)
{
    if (!t.block || memcmp(t.block, t.block + 2, 2) <= 0) return t.value;
    const uint32_t index = bp_bits(t.block[4 + t.y % 4], 6 - t.x % 4 * 2, 2);
    uint32_t ends[4], mixed = 0;
    texture_cmpr_colours((uint32_t)t.block[0] << 8 | t.block[1],
                         (uint32_t)t.block[2] << 8 | t.block[3], ends);
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        const int32_t sum =
            2 * channel_of(ends[index & 1], channel) + channel_of(ends[~index & 1], channel);
        mixed = mixed << 8 | (uint32_t)sum / 3;
    }
    return index < 2 ? t.value : mixed;
}

AFTER(not_widened) { return t.format == FORMAT_RGB565 ? t.value & 0xF8FCF8FF : t.value; }

AFTER(intensity_opaque) { return t.format <= FORMAT_I8 ? t.value | 255 : t.value; }

BEFORE(blocks_by_column)
{
    for (size_t i = 0; c->image.format == FORMAT_CMPR && i + 32 <= c->data.size; i += 32)
        exchange(c->data.bytes + i + 8, c->data.bytes + i + 16, 8);
}

BEFORE(rgb5a3_opaque)
{
    for (size_t i = 0; c->image.format == FORMAT_RGB5A3 && i < c->data.size; i += 2)
        c->data.bytes[i] |= 0x80;
}

BEFORE(rgb565_little_endian)
{
    for (size_t i = 0; c->image.format == FORMAT_RGB565 && i + 2 <= c->data.size; i += 2)
        exchange(c->data.bytes + i, c->data.bytes + i + 1, 1);
}

BEFORE(rgba8_halves_exchanged)
{
    for (size_t i = 0; c->image.format == FORMAT_RGBA8 && i + 64 <= c->data.size; i += 64)
        exchange(c->data.bytes + i, c->data.bytes + i + 32, 32);
}

BEFORE(palette_always_rgb565) { c->image.palette_format = PALETTE_RGB565; }

BEFORE(index_of_one_byte)
{
    for (size_t i = 0; c->image.format == FORMAT_C14X2 && i < c->data.size; i += 2)
        c->data.bytes[i] = 0;
}

BEFORE(nibbles_exchanged)
{
    const bool nibbles = c->image.format == FORMAT_I4 || c->image.format == FORMAT_C4;
    uint8_t *bytes = c->data.bytes;
    for (size_t i = 0; nibbles && i < c->data.size; i++)
        bytes[i] = (uint8_t)(bytes[i] << 4 | bytes[i] >> 4);
}

/* Moves each row of tiles to where a decoder that rounds the width down would look for it. */
BEFORE(width_rounded_down)
{
    const texture_tile tile = texture_tile_of(c->image.format);
    const size_t size = texture_tile_bytes(tile), row = (c->image.width / tile.width + 1) * size;
    if (!size || c->image.width % tile.width == 0) return;
    for (size_t n = c->data.size / row; n--;)
        memmove(c->data.bytes + n * row, c->data.bytes + n * (row - size), row);
}

/* clang-format off */
const planted_bug texture_bugs[TEXTURE_BUGS] = {
    {"gx-cmpr-alpha-in-one-block", "CMPR's alpha is set only in the first of a tile's four blocks.",
     TEXTURE_CMPR_OPAQUE, alpha_in_one_block},
    {"gx-cmpr-fourth-opaque", "The fourth texel of a CMPR block with three colours is opaque.",
     TEXTURE_CMPR_TRANSPARENT, fourth_opaque},
    {"gx-cmpr-fourth-black", "CMPR's transparent texel is black, as in DXT1.", TEXTURE_CMPR_HALF, fourth_black},
    {"gx-cmpr-thirds", "CMPR mixes its colours in thirds, as DXT1 does.", TEXTURE_CMPR_EIGHTHS, thirds},
    {"gx-cmpr-blocks-by-column", "A CMPR tile's blocks are taken column by column.",
     TEXTURE_CMPR_BLOCKS, blocks_by_column},
    {"gx-rgb565-not-widened", "RGB565 is shifted up to 8 bits, so white is 248, 252, 248.",
     TEXTURE_WIDEN, not_widened},
    {"gx-rgb565-little-endian", "RGB565 words are read low byte first.", TEXTURE_RGB565, rgb565_little_endian},
    {"gx-rgb5a3-always-opaque", "Every RGB5A3 word is read as if bit 15 were set.", TEXTURE_RGB5A3, rgb5a3_opaque},
    {"gx-rgba8-halves-exchanged", "An RGBA8 tile is read with green and blue first.", TEXTURE_RGBA8,
     rgba8_halves_exchanged},
    {"gx-palette-always-rgb565", "The palette's format is ignored.", TEXTURE_PALETTE_FORMAT, palette_always_rgb565},
    {"gx-c14x2-low-byte", "Only the low byte of a C14X2 index counts.", TEXTURE_C14X2, index_of_one_byte},
    {"gx-tiles-rounded-down", "The number of tiles in a row is rounded down.", TEXTURE_PADDING, width_rounded_down},
    {"gx-intensity-opaque", "I4 and I8 have an alpha of 255.", TEXTURE_INTENSITY_ALPHA, intensity_opaque},
    {"gx-low-nibble-first", "The left one of two 4-bit texels is taken from the low nibble.",
     TEXTURE_NIBBLE_ORDER, nibbles_exchanged},
};
/* clang-format on */
