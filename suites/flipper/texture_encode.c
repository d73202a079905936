/* Turns pictures into textures, for the gallery. Nothing is judged by how well it does. */
#include "models/flipper/copy.h"
#include "suites/flipper/texture.h"

static void put_pair(uint8_t *at, uint32_t pair)
{
    at[0] = (uint8_t)(pair >> 8);
    at[1] = (uint8_t)pair;
}

/* A copy has the same first seven formats, with red for the intensity. */
static uint32_t packed(uint32_t format, uint32_t pixel)
{
    const int32_t grey = (77 * channel_of(pixel, RED) + 150 * channel_of(pixel, GREEN) +
                          29 * channel_of(pixel, BLUE)) >>
                         8;
    return copy_pack(format, format <= FORMAT_IA8 ? (uint32_t)grey << 24 | (pixel & 255) : pixel);
}

static void put_texel(const texture_case *c, uint32_t x, uint32_t y, uint32_t value)
{
    const size_t bit = texture_bit_of(&c->image, x, y);
    uint8_t *at = c->data.bytes + bit / 8;
    switch (texture_tile_of(c->image.format).bits) {
    case 4: *at |= (uint8_t)(value << (4 - bit % 8)); break;
    case 8: *at = (uint8_t)value; break;
    case 16: put_pair(at, value); break;
    default: put_pair(at, value >> 16); put_pair(at + 32, value);
    }
}

static int32_t apart(uint32_t a, uint32_t b)
{
    int32_t sum = 0;
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        const int32_t by = channel_of(a, channel) - channel_of(b, channel);
        sum += by * by;
    }
    return sum;
}

/* Each new entry is the pixel that is worst served by those before it. Returns the indices. */
static uint32_t *choose_palette(texture_case *c, const uint32_t *pixels, size_t count,
                                arena *memory)
{
    const uint32_t entries = 1U << MIN(texture_tile_of(c->image.format).bits, 14);
    const uint32_t format = c->image.palette_format;
    uint32_t *indices = arena_take(memory, count * sizeof *indices),
             *shown = arena_take(memory, count * sizeof *shown);
    int32_t *errors = arena_take(memory, count * sizeof *errors);
    c->palette = (texture_memory){arena_zeroed(memory, 2 * (size_t)entries), 2 * (size_t)entries};
    for (size_t i = 0; i < count; i++) {
        const uint32_t entry = packed(FORMAT_IA8 + format, pixels[i]);
        shown[i] = texture_entry(format, entry);
        errors[i] = INT32_MAX;
        indices[i] = (uint32_t)(i * entries / count);
        if (entries >= count) put_pair(c->palette.bytes + 2 * (size_t)indices[i], entry);
    }
    size_t worst = 0;
    for (uint32_t entry = 0; entries < count && entry < entries; entry++) {
        const uint32_t colour = shown[worst];
        int32_t largest = 0;
        put_pair(c->palette.bytes + 2 * (size_t)entry, packed(FORMAT_IA8 + format, pixels[worst]));
        for (size_t i = 0; i < count; i++) {
            const int32_t error = apart(colour, shown[i]);
            indices[i] = error < errors[i] ? entry : indices[i];
            errors[i] = MIN(errors[i], error);
            largest = MAX(largest, errors[i]);
        }
        for (worst = 0; errors[worst] != largest;) worst++;
    }
    return indices;
}

/* The two colours are the texels that lie farthest apart. */
static void encode_block(const uint32_t pixels[16], uint8_t *block)
{
    uint32_t ends[2] = {pixels[0], pixels[0]}, colours[4];
    bool has_hole = false;
    for (unsigned i = 0; i < 16; i++) {
        has_hole |= !(pixels[i] & 128);
        for (unsigned k = 0; k < i; k++) {
            if (apart(pixels[i] | 255, pixels[k] | 255) <= apart(ends[0] | 255, ends[1] | 255))
                continue;
            ends[0] = pixels[i];
            ends[1] = pixels[k];
        }
    }
    const uint32_t a = packed(FORMAT_RGB565, ends[0]), b = packed(FORMAT_RGB565, ends[1]);
    const uint32_t first = has_hole ? MIN(a, b) : MAX(a, b), second = a + b - first;
    put_pair(block, first);
    put_pair(block + 2, second);
    texture_cmpr_colours(first, second, colours);
    for (unsigned i = 0; i < 16; i++) {
        unsigned best = 0;
        for (unsigned k = 1; k < 4; k++) {
            if (apart(colours[k], pixels[i] | 255) < apart(colours[best], pixels[i] | 255))
                best = k;
        }
        block[4 + i / 4] |= (uint8_t)((pixels[i] & 128 ? best : 3) << (6 - i % 4 * 2));
    }
}

static void encode_cmpr(const texture_case *c, const uint32_t *pixels)
{
    const uint32_t width = c->image.width, height = c->image.height;
    for (uint32_t y = 0; y < height; y += 4) {
        for (uint32_t x = 0; x < width; x += 4) {
            uint32_t block[16];
            for (uint32_t i = 0; i < 16; i++)
                block[i] = pixels[MIN(y + i / 4, height - 1) * width + MIN(x + i % 4, width - 1)];
            encode_block(block, c->data.bytes + texture_bit_of(&c->image, x, y) / 8 + (y & 4) * 4 +
                                    (x & 4) * 2);
        }
    }
}

texture_case texture_encode(texture_image image, const uint32_t *pixels, arena *memory)
{
    const size_t count = (size_t)image.width * image.height, size = texture_bytes(&image);
    texture_case c = {image, {arena_zeroed(memory, size), size}};
    if (image.format == FORMAT_CMPR) {
        encode_cmpr(&c, pixels);
        return c;
    }
    const uint32_t *indices =
        texture_is_indexed(image.format) ? choose_palette(&c, pixels, count, memory) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        put_texel(&c, i % image.width, i / image.width,
                  indices ? indices[i] : packed(image.format, pixels[i]));
    }
    return c;
}
