/* flipper.pe: the pixel engine, which puts shaded pixels into the EFB.
 *
 * Start with every BP register at 0, and apply the writes, which go only to these:
 *
 *     0x40    the depth test                         0x42    the constant alpha
 *     0x41    blending, logic, dither, write masks   0x43    the pixel format; the early depth test
 *
 * Then, for each pixel x, y of `source`: put `stored` and `stored_depth` into the EFB at x, y, in
 * that format; draw the new pixel over them; and read both back as the CPU would. RGB8 reads an
 * alpha of 255. RGBA6 keeps the top 6 bits of each channel, and reads v << 2 | v >> 4.
 *
 * A depth travels as the pixel depth << 8 | 0xFF. assay_image_at() reads an input. */
#ifndef ASSAY_FLIPPER_PE_H
#define ASSAY_FLIPPER_PE_H

#include "adapter.h"
#include "image.h"

/* clang-format off */
#define ASSAY_FLIPPER_PE_FIELDS(IN, OUT) \
    IN(words, writes, 0, ASSAY_REQUIRED, "BP register writes in order, each register << 24 | value") \
    IN(image, source, 0, ASSAY_REQUIRED, "the new pixels; any smaller input repeats, and an empty one is 0") \
    IN(image, source_depth, 0, 0, "their depths") \
    IN(image, discarded, 0, 0, "not 0 where the alpha test discards the new pixel") \
    IN(image, stored, 0, 0, "the EFB's colours before") \
    IN(image, stored_depth, 0, 0, "its depths before") \
    OUT(image, image, 0, "the EFB's colours after, as large as the source") \
    OUT(image, out_depth, 0, "its depths after")
/* clang-format on */

ASSAY_PICTURE(assay_flipper_pe, "flipper.pe", ASSAY_FLIPPER_PE_FIELDS)

#endif
