/* flipper.tev: up to 16 TEV stages and the alpha test, over an image.
 *
 * A case starts with every BP register, colour register and konst colour at 0. Then come the
 * writes of assay_flipper_tev_start(), and then its own, which go only to these registers:
 *
 *     0x00         the number of stages      0xF3         the alpha test
 *     0xC0-0xDF    the stages                0xF6-0xFD    konst selectors and swap tables
 *     0xE0-0xE7    colours and konst         0xFE         a mask for the next write
 *
 * At each pixel, every stage sees the same texel and the same raster colour. */
#ifndef ASSAY_FLIPPER_TEV_H
#define ASSAY_FLIPPER_TEV_H

#include "adapter.h"

/* clang-format off */
#define ASSAY_FLIPPER_TEV_FIELDS(IN, OUT) \
    IN(words, writes, 0, ASSAY_REQUIRED, "BP register writes in order, each register << 24 | value") \
    IN(image, texel, 0, ASSAY_REQUIRED, "each pixel's texel; a smaller image repeats, and an empty one is 0") \
    IN(image, raster, 0, ASSAY_REQUIRED, "each pixel's raster colour") \
    OUT(image, image, 0, "the pixels, as large as the raster; one that the alpha test discards is 0")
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

/* The texel at a pixel of the raster. assay's own cases give both images the same size. */
static inline uint32_t assay_flipper_tev_texel(assay_image texel, uint32_t x, uint32_t y)
{
    if (!texel.width || !texel.height) return 0;
    return texel.pixels[(size_t)(y % texel.height) * texel.width + x % texel.width];
}

#endif
