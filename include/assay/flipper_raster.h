/* flipper.raster: the GameCube GPU's set-up unit and rasteriser, for one draw.
 *
 * A case starts with every BP register at 0. Then come the writes of assay_flipper_raster_start(),
 * and then its own, which go only to these registers:
 *
 *     0x00          culling, flat shading (bit 8), and 0 or 1 texture coordinates
 *     0x20, 0x21    the scissor            0x22          line width and point size
 *     0x59          the scissor's offset   0x30, 0x31    coordinate 0's scale
 *
 * A vertex is seven words: x, y, depth, w, a colour (0xRRGGBBAA), s and t. All but the colour are
 * the bits of singles. x and y are pixels after the viewport, less its 342; s and t are not yet
 * divided by w. Nothing is tested or blended: each pixel shows the last thing that covers it. */
#ifndef ASSAY_FLIPPER_RASTER_H
#define ASSAY_FLIPPER_RASTER_H

#include "adapter.h"

/* clang-format off */
#define ASSAY_FLIPPER_RASTER_FIELDS(IN, OUT) \
    IN(u32, width, 10, ASSAY_REQUIRED, "of the pictures, at most 640") \
    IN(u32, height, 10, ASSAY_REQUIRED, "of the pictures, at most 528") \
    IN(u32, primitive, 8, 0x90, "a draw command: 0x80 quads, 0x90 triangles, 0x98 strip, 0xA0 fan, 0xA8 lines, 0xB0 line strip, 0xB8 points") \
    IN(words, writes, 0, 0, "BP register writes in order, each register << 24 | value") \
    IN(words, vertices, 0, ASSAY_REQUIRED, "x, y, depth, w, colour, s and t of each") \
    OUT(image, image, 0, "the colour, or with a coordinate the chart's texel, always with an alpha of 255; black if uncovered") \
    OUT(image, depth, 0, "each pixel as depth << 8 | 0xFF; all ones if uncovered")
/* clang-format on */

ASSAY_PICTURE(assay_flipper_raster, "flipper.raster", ASSAY_FLIPPER_RASTER_FIELDS)

/* The writes that come before each case's own. */
static inline assay_words assay_flipper_raster_start(void)
{
    static const uint32_t start[] = {
        0x00000010,             /* one colour channel */
        0x20156156, 0x213D5365, /* the scissor takes in 640 x 528 */
        0x22000606,             /* lines and points of one pixel */
        0x5902ACAB              /* the frame buffer starts at 342 */
    };
    const assay_words words = {start, sizeof start / sizeof start[0]};
    return words;
}

/* The pixel for a coordinate that has been scaled and rounded down to whole texels. It repeats
 * every 32 texels, with s in red, t in green, and checks of 4 x 4 in blue. */
static inline uint32_t assay_flipper_raster_chart(int32_t s, int32_t t)
{
    const uint32_t across = (uint32_t)s & 31, down = (uint32_t)t & 31;
    return across << 27 | down << 19 | ((across ^ down) & 4 ? 0xFFFFU : 0xFFU);
}

#endif
