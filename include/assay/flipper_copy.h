/* flipper.copy: copies from the EFB to main memory, and the clear.
 *
 * 1. Start with every BP register at 0, and main memory zeroed. assay's own cases use its first
 *    64 KiB, and no case is judged that goes beyond 2 MiB.
 * 2. Write `pixel_format` to register 0x43, and put `colour` and `depth` in the EFB's top left. A
 *    depth travels as the pixel depth << 8 | 0xFF; assay_image_at() reads it.
 * 3. Apply the writes of assay_flipper_copy_start(), and then the case's. They go only to 0x40,
 *    0x41, 0x43 and 0x49-0x54, and leave the address at 0. Each write to 0x52 makes a copy.
 * 4. Answer with what the last copy left, `width` x `height` pixels from address 0: as your decoder
 *    for flipper.texture reads `format`, or for the display through assay_flipper_copy_yuv().
 *
 * A clear shows in the copy that follows it. */
#ifndef ASSAY_FLIPPER_COPY_H
#define ASSAY_FLIPPER_COPY_H

#include "adapter.h"
#include "image.h"

#define ASSAY_FLIPPER_COPY_DISPLAY 15

/* clang-format off */
#define ASSAY_FLIPPER_COPY_FIELDS(IN, OUT) \
    IN(u32, pixel_format, 1, 0, "of the EFB: 0 is RGB8, and 1 is RGBA6") \
    IN(u32, format, 4, 0, "the texture format that reads the last copy, or 15 for the display; assay works it out") \
    IN(u32, width, 13, 0, "of the answer, with any gap that the stride leaves; assay works it out") \
    IN(u32, height, 13, 0, "of the answer; assay works it out") \
    IN(words, writes, 0, ASSAY_REQUIRED, "BP register writes in order, each register << 24 | value") \
    IN(image, colour, 0, ASSAY_REQUIRED, "the EFB's colours") \
    IN(image, depth, 0, 0, "its depths; a smaller image repeats, and an empty one is 0") \
    OUT(image, image, 0, "the last copy, read back")
/* clang-format on */

ASSAY_PICTURE(assay_flipper_copy, "flipper.copy", ASSAY_FLIPPER_COPY_FIELDS)

/* The writes that come before each case's own. */
static inline assay_words assay_flipper_copy_start(void)
{
    static const uint32_t start[] = {
        0x40000017, 0x41000018, /* depth, colour and alpha may be written */
        0x4E000100,             /* no vertical scaling */
        0x53595000, 0x54000015, /* the filter takes 21 + 22 + 21 64ths of the row itself */
    };
    const assay_words words = {start, sizeof start / sizeof start[0]};
    return words;
}

/* Pixel `index` of a display copy, counted row by row, as 0xYYUUVVFF. */
static inline uint32_t assay_flipper_copy_yuv(const uint8_t *memory, size_t index)
{
    const uint8_t *pair = memory + index / 2 * 4;
    return (uint32_t)memory[2 * index] << 24 | (uint32_t)pair[1] << 16 | (uint32_t)pair[3] << 8 |
           255;
}

#endif
