/* oric.ula: one frame of the Oric's video chip, the HCS10017.
 *
 *     static void frame(assay_oric_ula *c)
 *     {
 *         static uint32_t pixels[ASSAY_ORIC_WIDTH * ASSAY_ORIC_HEIGHT];
 *         uint32_t cycle = 0, next = 0;
 *         assay_oric_load_video(memory, c->ram);
 *         my_ula_start(&ula, c->hires, c->hz60, c->blink_hidden);
 *         do {
 *             assay_oric_ula_write(c, cycle++, &next, memory);
 *         } while (my_ula_count(&ula, memory));      until the frame ends
 *         ...                                        each pixel is assay_oric_colour(0 to 7)
 *         c->image = assay_oric_image(pixels);
 *         c->frame_cycles = cycle;
 *     }
 *     static void adapter(assay_adapter *a) { assay_oric_ula_offer(a, frame); }
 *     ASSAY_MAIN(adapter)
 *
 * Cycle 64 x line + column fetches that cell, and sees the CPU's write of the same cycle. A core
 * that draws whole lines or frames calls assay_unsupported if c->writes.count is not 0. One that
 * does not time its frames says assay_without(offer, "frame_cycles"). */
#ifndef ASSAY_ORIC_ULA_H
#define ASSAY_ORIC_ULA_H

#include "adapter.h"

#define ASSAY_ORIC_WIDTH 240
#define ASSAY_ORIC_HEIGHT 224
/* All the memory that the ULA shows. */
#define ASSAY_ORIC_VIDEO 0x9800
#define ASSAY_ORIC_VIDEO_BYTES 0x2800

/* clang-format off */
#define ASSAY_ORIC_ULA_FIELDS(IN, OUT) \
    IN(u32, hires, 1, 0, "the frame starts in hires mode") \
    IN(u32, hz60, 1, 0, "the frame starts at 60 Hz") \
    IN(u32, blink_hidden, 1, 0, "blinking ink is hidden in this frame") \
    IN(bytes, ram, 0, ASSAY_REQUIRED, "$9800-$BFFF; what a shorter list leaves out is 0") \
    IN(words, writes, 0, 0, "the CPU's writes, in order of time: cycle, address, value") \
    OUT(u32, frame_cycles, 16, "the frame's length") \
    OUT(image, image, 0, "240 x 224 pixels, each an assay_oric_colour")
/* clang-format on */

ASSAY_PICTURE(assay_oric_ula, "oric.ula", ASSAY_ORIC_ULA_FIELDS)

/* Bit 0 is red, bit 1 green and bit 2 blue. */
static inline uint32_t assay_oric_colour(uint32_t colour)
{
    return (colour & 1) * 0xFF000000U | (colour & 2) * 0x7F8000U | (colour & 4) * 0x3FC0U | 0xFF;
}

static inline assay_image assay_oric_image(const uint32_t *pixels)
{
    const assay_image image = {pixels, ASSAY_ORIC_WIDTH, ASSAY_ORIC_HEIGHT};
    return image;
}

/* Fills $9800-$BFFF of `memory`, which starts at address 0. */
static inline void assay_oric_load_video(uint8_t *memory, assay_bytes ram)
{
    const size_t count = ram.count < ASSAY_ORIC_VIDEO_BYTES ? ram.count : ASSAY_ORIC_VIDEO_BYTES;
    memset(memory + ASSAY_ORIC_VIDEO, 0, ASSAY_ORIC_VIDEO_BYTES);
    if (count) memcpy(memory + ASSAY_ORIC_VIDEO, ram.data, count);
}

/* Makes the writes that are due by this cycle. *next starts at 0. */
static inline void assay_oric_ula_write(const assay_oric_ula *c, uint32_t cycle, uint32_t *next,
                                        uint8_t *memory)
{
    for (; *next + 3 <= c->writes.count && c->writes.data[*next] <= cycle; *next += 3) {
        const uint32_t *row = c->writes.data + *next;
        if (row[1] - ASSAY_ORIC_VIDEO < ASSAY_ORIC_VIDEO_BYTES) memory[row[1]] = (uint8_t)row[2];
    }
}

#endif
