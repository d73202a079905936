/* flipper.sampler: one of the eight texture maps, read at each pixel of an image.
 *
 * Start with every BP register at 0, TMEM empty, and `memory` at address 0 of main memory. Apply
 * the writes, which go only to these registers:
 *
 *     0x80-0x9B    maps 0 to 3      0x64, 0x65    a palette's load into TMEM
 *     0xA0-0xBB    maps 4 to 7
 *
 * Then answer each pixel with what map `map` gives the TEV at that pixel's coordinate:
 *
 *     assay_flipper_lookup at = assay_flipper_sampler_lookup(c, x, y);
 *     pixels[y * c->s.width + x] = my_sample(c->map, at.s, at.t, my_lod(c->map, at.ds_dx, ...));
 *
 * `memory` covers every mip level that the map's limits let it reach. */
#ifndef ASSAY_FLIPPER_SAMPLER_H
#define ASSAY_FLIPPER_SAMPLER_H

#include "adapter.h"
#include "image.h"

/* clang-format off */
#define ASSAY_FLIPPER_SAMPLER_FIELDS(IN, OUT) \
    IN(u32, map, 3, 0, "the map to read") \
    IN(words, writes, 0, ASSAY_REQUIRED, "BP register writes in order, each register << 24 | value") \
    IN(bytes, memory, 0, ASSAY_REQUIRED, "main memory from address 0") \
    IN(image, s, 0, ASSAY_REQUIRED, "each pixel's s, not a colour: signed, in 128ths of a texel of level 0") \
    IN(image, t, 0, ASSAY_REQUIRED, "each pixel's t, likewise; a smaller image repeats, and an empty one is 0") \
    OUT(image, image, 0, "the filtered texels, as large as s")
/* clang-format on */

ASSAY_PICTURE(assay_flipper_sampler, "flipper.sampler", ASSAY_FLIPPER_SAMPLER_FIELDS)

/* All in 128ths of a texel, so the middle of the first texel is at 64, 64. */
typedef struct {
    int32_t s, t;
    /* From the top left pixel of each 2 x 2 block to the next one across, and to the next one down;
     * 0 where the image has no such pixel. */
    int32_t ds_dx, dt_dx, ds_dy, dt_dy;
} assay_flipper_lookup;

static inline assay_flipper_lookup assay_flipper_sampler_lookup(const assay_flipper_sampler *c,
                                                                uint32_t x, uint32_t y)
{
    const uint32_t left = x & ~1U, right = left + (left + 1 < c->s.width);
    const uint32_t top = y & ~1U, bottom = top + (top + 1 < c->s.height);
    const uint32_t s = assay_image_at(c->s, left, top);
    const uint32_t t = assay_image_at(c->t, left, top);
    assay_flipper_lookup at;
    at.s = (int32_t)assay_image_at(c->s, x, y);
    at.t = (int32_t)assay_image_at(c->t, x, y);
    at.ds_dx = (int32_t)(assay_image_at(c->s, right, top) - s);
    at.dt_dx = (int32_t)(assay_image_at(c->t, right, top) - t);
    at.ds_dy = (int32_t)(assay_image_at(c->s, left, bottom) - s);
    at.dt_dy = (int32_t)(assay_image_at(c->t, left, bottom) - t);
    return at;
}

#endif
