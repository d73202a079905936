/* The builder's textures, maps and copies. */
#include "suites/flipper/builder.h"

enum { BP_INVALIDATE = 0x66, BP_MAP_EVEN = 0x8C, BP_MAP_ODD = 0x90 };
enum { MOST_ENTRIES = 512 };

/* One level's texels or palette indices. */
typedef struct {
    uint32_t *texels, width, height;
} plane;

static uint32_t top_bits(uint32_t pixel, unsigned channel, unsigned count)
{
    return bp_bits(pixel, 32 - 8 * channel - count, count);
}

static uint32_t luma(uint32_t pixel)
{
    return (77 * top_bits(pixel, RED, 8) + 150 * top_bits(pixel, GREEN, 8) +
            29 * top_bits(pixel, BLUE, 8)) >>
           8;
}

static uint32_t packed(uint32_t format, uint32_t p)
{
    switch (format) {
    case FORMAT_I4: return luma(p) >> 4;
    case FORMAT_I8: return luma(p);
    case FORMAT_IA4: return (p & 0xF0) | luma(p) >> 4;
    case FORMAT_IA8: return (p & 255) << 8 | luma(p);
    case FORMAT_RGB565:
        return top_bits(p, RED, 5) << 11 | top_bits(p, GREEN, 6) << 5 | top_bits(p, BLUE, 5);
    case FORMAT_RGB5A3:
        if (top_bits(p, ALPHA, 3) == 7)
            return 0x8000 | top_bits(p, RED, 5) << 10 | top_bits(p, GREEN, 5) << 5 |
                   top_bits(p, BLUE, 5);
        return top_bits(p, ALPHA, 3) << 12 | top_bits(p, RED, 4) << 8 | top_bits(p, GREEN, 4) << 4 |
               top_bits(p, BLUE, 4);
    default: return p;
    }
}

static uint32_t distance(uint32_t a, uint32_t b)
{
    int32_t sum = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        const int32_t apart = (int32_t)(a >> shift & 255) - (int32_t)(b >> shift & 255);
        sum += apart * apart;
    }
    return (uint32_t)sum;
}

static uint32_t texel_of(const plane *p, uint32_t x, uint32_t y)
{
    return p->texels[MIN(y, p->height - 1) * p->width + MIN(x, p->width - 1)];
}

/* Between its darkest texel and its brightest. */
static void put_block(buffer *to, const plane *p, uint32_t left, uint32_t top)
{
    uint32_t texels[16], dark = 0xFFFFFFFF, bright = 0, colours[4], indices = 0;
    bool holes = false;
    for (unsigned i = 0; i < 16; i++) {
        texels[i] = texel_of(p, left + i % 4, top + i / 4);
        holes |= !(texels[i] & 128);
        if (texels[i] & 128 && luma(texels[i]) <= luma(dark)) dark = texels[i];
        if (texels[i] & 128 && luma(texels[i]) >= luma(bright)) bright = texels[i];
    }
    const uint32_t a = packed(FORMAT_RGB565, dark), b = packed(FORMAT_RGB565, bright);
    const uint32_t first = holes ? MIN(a, b) : MAX(a, b), second = a + b - first;
    texture_cmpr_colours(first, second, colours);
    for (unsigned i = 0; i < 16; i++) {
        uint32_t best = 0;
        for (uint32_t k = 1; k < 3U + (first > second); k++)
            best = distance(colours[k], texels[i]) < distance(colours[best], texels[i]) ? k : best;
        indices = indices << 2 | (texels[i] & 128 ? best : 3);
    }
    gx_put(to, first << 16 | second, 4);
    gx_put(to, indices, 4);
}

static void put_tile(buffer *to, const plane *p, uint32_t format, uint32_t left, uint32_t top)
{
    const texture_tile tile = texture_tile_of(format);
    uint32_t values[64] = {0};
    const uint32_t count = tile.width * tile.height;
    for (uint32_t i = 0; format == FORMAT_CMPR && i < 4; i++)
        put_block(to, p, left + i % 2 * 4, top + i / 2 * 4);
    if (format == FORMAT_CMPR) return;
    for (uint32_t i = 0; i < count; i++)
        values[i] = packed(format, texel_of(p, left + i % tile.width, top + i / tile.width));
    for (uint32_t i = 0; i < count; i++) {
        if (tile.bits == 32) gx_put(to, values[i] << 8 | values[i] >> 24, 2);
        if (tile.bits == 4 && i % 2) gx_put(to, values[i - 1] << 4 | values[i], 1);
        if (tile.bits == 8 || tile.bits == 16) gx_put(to, values[i], tile.bits / 8);
    }
    for (uint32_t i = 0; tile.bits == 32 && i < count; i++) gx_put(to, values[i] >> 8, 2);
}

static uint32_t mean_of_four(const plane *p, uint32_t x, uint32_t y)
{
    uint32_t even = 0, odd = 0;
    for (uint32_t k = 0; k < 4; k++) {
        even += texel_of(p, x + k % 2, y + k / 2) & 0x00FF00FF;
        odd += texel_of(p, x + k % 2, y + k / 2) >> 8 & 0x00FF00FF;
    }
    return (even >> 2 & 0x00FF00FF) | (odd << 6 & 0xFF00FF00);
}

static void paint_level(const gx_image *image, plane *levels, unsigned level)
{
    const plane *p = &levels[level];
    for (uint32_t y = 0; y < p->height; y++) {
        for (uint32_t x = 0; x < p->width; x++) {
            p->texels[y * p->width + x] = image->texel ? image->texel(x, y, level)
                                          : level      ? mean_of_four(p - 1, 2 * x, 2 * y)
                                                  : image->paint((int)(x * ART_EDGE / p->width),
                                                                 (int)(y * ART_EDGE / p->height));
        }
    }
}

static uint32_t palette_offset(unsigned map) { return 0x200 + 0x40 * map; }

/* Replaces texels by indices. Each new entry is the texel that is farthest from all before it. */
static void load_palette(gx *g, unsigned map, const gx_image *image, uint32_t *texels, size_t count)
{
    const uint32_t most = MIN(1U << texture_tile_of(image->format).bits, MOST_ENTRIES);
    uint32_t *colours = arena_copy(g->memory, texels, count * sizeof *texels);
    uint32_t *apart =
        memset(arena_take(g->memory, count * sizeof *apart), 255, count * sizeof *apart);
    buffer entries = {0};
    size_t farthest = 0;
    for (uint32_t entry = 0; entry < most && apart[farthest]; entry++) {
        const uint32_t colour = colours[farthest];
        gx_put(&entries, packed(FORMAT_IA8 + image->palette_format, colour), 2);
        for (size_t i = 0; i < count; i++) {
            const uint32_t from_this = distance(colours[i], colour);
            texels[i] = from_this < apart[i] ? entry : texels[i];
            apart[i] = MIN(from_this, apart[i]);
        }
        for (size_t i = 0; i < count; i++) farthest = apart[i] > apart[farthest] ? i : farthest;
    }
    while (entries.length % 32) gx_put(&entries, 0, 2);
    gx_load_bp(g, BP_PALETTE_SOURCE, gx_store(g, entries.data, entries.length) >> 5);
    gx_load_bp(g, BP_PALETTE_LOAD, palette_offset(map) | (uint32_t)entries.length / 32 << 10);
    buffer_free(&entries);
}

static gx_image completed(gx_image image)
{
    if (!image.width) image.width = ART_EDGE;
    if (!image.height) image.height = ART_EDGE;
    image.levels = MAX(1, MIN(image.levels, SAMPLER_LEVELS));
    return image;
}

uint32_t gx_texture(gx *g, unsigned map, gx_image image)
{
    image = completed(image);
    const texture_tile tile = texture_tile_of(image.format);
    uint32_t *texels =
        arena_take(g->memory, (2 * (size_t)image.width * image.height + 32) * sizeof *texels);
    plane levels[SAMPLER_LEVELS];
    size_t count = 0;
    buffer bytes = {0};
    for (unsigned level = 0; level < image.levels; level++) {
        levels[level] = (plane){texels + count, ((image.width - 1) >> level) + 1,
                                ((image.height - 1) >> level) + 1};
        count += (size_t)levels[level].width * levels[level].height;
        paint_level(&image, levels, level);
    }
    if (texture_is_indexed(image.format)) load_palette(g, map, &image, texels, count);
    for (const plane *p = levels; p < levels + image.levels; p++) {
        for (uint32_t top = 0; top < p->height; top += tile.height) {
            for (uint32_t left = 0; left < p->width; left += tile.width)
                put_tile(&bytes, p, image.format, left, top);
        }
    }
    const uint32_t address = gx_store(g, bytes.data, bytes.length);
    buffer_free(&bytes);
    gx_map(g, map, image, address);
    return address;
}

/* Each map has 32 KB of each half of TMEM as its cache, and the palettes come after those. */
void gx_map(gx *g, unsigned map, gx_image image, uint32_t address)
{
    enum { CACHE_32K = 3 << 15 | 3 << 18, NO_LIMIT = 10 };
    image = completed(image);
    const float last = image.mip ? (float)image.levels - 1 : NO_LIMIT;
    const float most = image.most_lod > 0 ? MIN(image.most_lod, last) : last;
    const uint32_t words[][2] = {
        {BP_MAP_MODE, image.wrap[0] | image.wrap[1] << 2 | (uint32_t)image.magnify_linear << 4 |
                          image.mip << 5 | (uint32_t)image.minify_linear << 7 |
                          (uint32_t)image.diagonal << 8 |
                          ((uint32_t)(int32_t)(32 * image.bias) & 255) << 9},
        {BP_MAP_LIMITS, (uint32_t)(LOD_LEVEL * image.least_lod) | (uint32_t)(LOD_LEVEL * most)
                                                                      << 8},
        {BP_MAP_SIZE, (image.width - 1) | (image.height - 1) << 10 | image.format << 20},
        {BP_MAP_EVEN, CACHE_32K | 0x400 * map},
        {BP_MAP_ODD, CACHE_32K | (0x4000 + 0x400 * map)},
        {BP_MAP_ADDRESS, address >> 5},
        {BP_MAP_PALETTE, palette_offset(map) | image.palette_format << 10}};
    gx_load_bp(g, BP_INVALIDATE, 0x1000);
    gx_load_bp(g, BP_INVALIDATE, 0x1100);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        gx_load_bp(g, sampler_register(words[i][0], map), words[i][1]);
}

static void set_filter(gx *g, const uint8_t taps[7])
{
    static const uint8_t none[7] = {0}, centre[7] = {0, 0, 21, 22, 21};
    uint32_t words[2] = {0};
    if (memcmp(taps, none, sizeof none) == 0) taps = centre;
    for (unsigned i = 0; i < 7; i++) words[i / 4] |= (uint32_t)taps[i] << 6 * (i % 4);
    for (unsigned i = 0; i < 2; i++) gx_load_bp(g, BP_COPY_FILTER + i, words[i]);
}

/* Returns the result's size, format and address. */
static texture_image copy(gx *g, gx_copying c)
{
    const uint32_t restored[] = {BP_DEPTH_MODE, BP_BLEND_MODE, BP_PIXEL_FORMAT};
    const flipper_bp before = g->bp;
    const uint32_t width = c.width ? c.width : g->width, height = c.width ? c.height : g->height;
    const uint32_t how = 3 | c.format >> 3 << 3 | (c.format & 7) << 4 | c.gamma << 7 |
                         (uint32_t)c.halves << 9 | (uint32_t)c.clears << 11 |
                         (uint32_t)c.intensity << 15 | 1 << 16;
    const copy_state state = {
        .width = width, .height = height, .halves = c.halves, .format = c.format};
    const uint32_t stride = copy_row_bytes(&state);
    texture_image result = copy_result(&state);
    result.address = gx_reserve(g, (size_t)stride * copy_row_count(&state));
    set_filter(g, c.filter);
    gx_load_bp(g, BP_COPY_CORNER, c.x | c.y << 10);
    gx_load_bp(g, BP_COPY_SIZE, (width - 1) | (height - 1) << 10);
    gx_load_bp(g, BP_COPY_ADDRESS, result.address >> 5);
    gx_load_bp(g, BP_COPY_STRIDE, stride / 32);
    gx_load_bp(g, BP_COPY_STEP, 256);
    if (c.clears) {
        gx_load_bp(g, BP_CLEAR, (c.clear_colour & 255) << 8 | c.clear_colour >> 24);
        gx_load_bp(g, BP_CLEAR + 1, bp_bits(c.clear_colour, 8, 16));
        gx_load_bp(g, BP_CLEAR + 2, DEPTH_MOST);
        gx_depth(g, true, TEST_ALWAYS, true);
        gx_masks(g, !c.depth, !c.depth);
    }
    if (c.depth) gx_pixel_format(g, EFB_DEPTH);
    gx_load_bp(g, BP_COPY, how);
    for (size_t i = 0; i < COUNT_OF(restored); i++)
        gx_bp_field(g, restored[i], 0, 24, before.word[restored[i]]);
    return result;
}

/* Writing the pixel format again waits for the copy, as GXPixModeSync does. */
void gx_copy(gx *g, unsigned map, gx_copying copying, gx_image how)
{
    const texture_image result = copy(g, copying);
    gx_load_bp(g, BP_PIXEL_FORMAT, g->bp.word[BP_PIXEL_FORMAT]);
    how.format = result.format;
    how.width = result.width;
    how.height = result.height;
    gx_map(g, map, how, result.address);
}

void gx_clear(gx *g, uint32_t colour)
{
    copy(g, (gx_copying){.clears = true, .clear_colour = colour});
}
