/* flipper.texture: one image of a texture, from its bytes to texels. Attach your decoder:
 *
 *     static void decode(assay_flipper_texture *c)
 *     {
 *         uint32_t *texels = assay_scratch(4 * c->width * c->height);
 *         my_decode(texels, c->data.data, c->width, c->height, c->format, c->palette.data,
 *                   c->palette_format);
 *         c->image = (assay_image){texels, c->width, c->height};
 *     }
 *
 * Formats: 0 I4, 1 I8, 2 IA4, 3 IA8, 4 RGB565, 5 RGB5A3, 6 RGBA8, 8 C4, 9 C8, 10 C14X2, 14 CMPR.
 * `data` always has whole tiles; the answer has no padding. The palette has 16 entries for C4, 256
 * for C8, and for C14X2 as many as its texels reach. assay pads shorter ones with zeros. */
#ifndef ASSAY_FLIPPER_TEXTURE_H
#define ASSAY_FLIPPER_TEXTURE_H

#include "adapter.h"

/* clang-format off */
#define ASSAY_FLIPPER_TEXTURE_FIELDS(IN, OUT) \
    IN(u32, format, 4, ASSAY_REQUIRED, "as in bits 23:20 of BP register 0x88") \
    IN(u32, width, 11, 1, "in texels, 1 to 1024") \
    IN(u32, height, 11, 1, "likewise") \
    IN(u32, palette_format, 2, 0, "0 is IA8, 1 is RGB565, 2 is RGB5A3") \
    IN(bytes, data, 0, ASSAY_REQUIRED, "the image as it lies in main memory") \
    IN(bytes, palette, 0, 0, "big-endian 16-bit entries") \
    OUT(image, image, 0, "width x height texels, as the TEV would get them")
/* clang-format on */

ASSAY_PICTURE(assay_flipper_texture, "flipper.texture", ASSAY_FLIPPER_TEXTURE_FIELDS)

#endif
