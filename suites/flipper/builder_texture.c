/* The builder's textures, maps and copies. */
#include "suites/flipper/builder.h"
#include "suites/flipper/texture.h"

enum { BP_INVALIDATE = 0x66, BP_MAP_EVEN = 0x8C, BP_MAP_ODD = 0x90 };

/* One level's texels. */
typedef struct {
    uint32_t *texels, width, height;
} plane;

static uint32_t texel_of(const plane *p, uint32_t x, uint32_t y)
{
    return p->texels[MIN(y, p->height - 1) * p->width + MIN(x, p->width - 1)];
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

/* All the levels share a palette, so they are encoded as one long row. That is then read back in
 * the plain format with as many bits, which is returned, and in which they can be encoded again. */
static uint32_t load_palette(gx *g, unsigned map, const gx_image *image, uint32_t *texels,
                             size_t count)
{
    static const uint8_t plain[] = {FORMAT_I4, FORMAT_I8, FORMAT_IA8};
    texture_case row =
        texture_encode((texture_image){image->format, (uint32_t)count, 1, 0, image->palette_format},
                       texels, g->memory);
    row.image.format = plain[image->format - FORMAT_C4];
    texture_decode(&row.image, row.data, row.palette, texels);
    gx_load_bp(g, BP_PALETTE_SOURCE, gx_store(g, row.palette.bytes, row.palette.size) >> 5);
    gx_load_bp(g, BP_PALETTE_LOAD, palette_offset(map) | (uint32_t)row.palette.size / 32 << 10);
    return row.image.format;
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
    const uint32_t format = texture_is_indexed(image.format)
                                ? load_palette(g, map, &image, texels, count)
                                : image.format;
    for (const plane *p = levels; p < levels + image.levels; p++) {
        const texture_memory data =
            texture_encode((texture_image){format, p->width, p->height}, p->texels, g->memory).data;
        buffer_add(&bytes, data.bytes, data.size);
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
