/* flipper.tev: up to 16 TEV stages with their lookups, the alpha test, depth textures and fog, over
 * an image.
 *
 * A case starts with every BP register, colour register and konst colour at 0. Then come the
 * writes of assay_flipper_tev_start(), and then its own, which go only to these registers:
 *
 *     0x00         the numbers of stages     0xE8-0xF2    fog
 *     0x06-0x1F    indirect texturing        0xF3         the alpha test
 *     0x25-0x27    indirect lookups          0xF4, 0xF5   the depth texture
 *     0x28-0x2F    TREF                      0xF6-0xFD    konst selectors and swap tables
 *     0xC0-0xDF    the stages                0xFE         a mask for the next write
 *     0xE0-0xE7    colours and konst
 *
 * Give your TEV the rasteriser's values at each pixel x, y of `raster`:
 *
 *     colour channels 0 and 1   assay_image_at(c->raster, x, y), and c->raster1 likewise
 *     depth                     assay_image_at(c->depth, x, y) >> 8
 *     coordinate k              assay_flipper_tev_s(k, x), assay_flipper_tev_t(k, y)
 *
 * and in place of its sampler, assay_flipper_tev_texel(). In most cases every stage reads map 0 at
 * coordinate 0, which is the same pixel of `texel`. */
#ifndef ASSAY_FLIPPER_TEV_H
#define ASSAY_FLIPPER_TEV_H

#include "adapter.h"
#include "image.h"

/* clang-format off */
#define ASSAY_FLIPPER_TEV_FIELDS(IN, OUT) \
    IN(words, writes, 0, ASSAY_REQUIRED, "BP register writes in order, each register << 24 | value") \
    IN(image, texel, 0, ASSAY_REQUIRED, "texture map 0; any input image repeats, and an empty one is 0") \
    IN(image, raster, 0, ASSAY_REQUIRED, "each pixel's colour channel 0") \
    IN(image, texel1, 0, 0, "texture map 1; map k + 2 is map k with its bytes rotated left by one") \
    IN(image, raster1, 0, 0, "each pixel's colour channel 1") \
    IN(image, depth, 0, 0, "each pixel's depth << 8 | 0xFF") \
    OUT(image, image, 0, "the pixels, as large as the raster; one that the alpha test discards is 0") \
    OUT(image, out_depth, 0, "their depths likewise, after any depth texture; empty if `depth` is")
/* clang-format on */

ASSAY_PICTURE(assay_flipper_tev, "flipper.tev", ASSAY_FLIPPER_TEV_FIELDS)

/* The writes that come before each case's own. */
static inline assay_words assay_flipper_tev_start(void)
{
    /* clang-format off */
    static const uint32_t start[] = {
        0x00000011, /* one stage, one texture coordinate, one colour channel */
        0xF33F0000, /* the alpha test always passes */
        /* every stage reads texture map 0 and colour channel 0 */
        0x28040040, 0x29040040, 0x2A040040, 0x2B040040, 0x2C040040, 0x2D040040, 0x2E040040, 0x2F040040,
        /* the four swap tables leave each channel in its place */
        0xF6000004, 0xF700000E, 0xF8000004, 0xF900000E, 0xFA000004, 0xFB00000E, 0xFC000004, 0xFD00000E};
    /* clang-format on */
    const assay_words words = {start, sizeof start / sizeof start[0]};
    return words;
}

/* Coordinates are in 128ths of a texel. Coordinate k is the pixel's middle, moved 3k texels to the
 * right and 5k down. */
static inline int32_t assay_flipper_tev_s(uint32_t k, uint32_t x)
{
    return (int32_t)(128 * (x + 3 * k) + 64);
}
static inline int32_t assay_flipper_tev_t(uint32_t k, uint32_t y)
{
    return (int32_t)(128 * (y + 5 * k) + 64);
}

/* What a map gives at a coordinate: the nearest texel, repeating. */
static inline uint32_t assay_flipper_tev_texel(const assay_flipper_tev *c, uint32_t map, int32_t s,
                                               int32_t t)
{
    const uint32_t texel =
        assay_image_at(map & 1 ? c->texel1 : c->texel, (uint32_t)s >> 7, (uint32_t)t >> 7);
    const uint32_t turn = 8 * (map >> 1 & 3);
    return turn ? texel << turn | texel >> (32 - turn) : texel;
}

#endif
