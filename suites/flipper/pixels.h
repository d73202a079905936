/* What the suites of the Flipper's pixel half share: images, BP writes and the wording of rules. */
#ifndef SUITES_FLIPPER_PIXELS_H
#define SUITES_FLIPPER_PIXELS_H

#include <assay/image.h>

#include "models/flipper/tev_state.h"
#include "suites/flipper/combiner.h"

#define BP_WORD(address, value) ((uint32_t)(address) << 24 | (uint32_t)(value))

/* For rules. */
#define PIXELS "image.r image.g image.b image.a"
#define FIELDS YAGCD ", for what the fields do; " DOLPHIN ", for the detail"

/* A unit lists its doubts from the narrowest, and `allowed(d, last)` says whether those up to
 * `last` together explain a difference. The judge blames the first that is enough. */
#define DOUBT_UP_TO(name, last) \
    static bool name(const difference *d) { return allowed(d, last); }

static inline assay_image image_of(list image)
{
    return (assay_image){image.word + 2, image.word[0], image.word[1]};
}

static inline size_t image_area(assay_image image) { return (size_t)image.width * image.height; }

static inline uint32_t image_at(list image, uint32_t x, uint32_t y)
{
    return assay_image_at(image_of(image), x, y);
}

static inline int32_t channel_of(uint32_t pixel, unsigned channel)
{
    return (int32_t)(pixel >> (24 - 8 * channel) & 255);
}

static inline uint32_t depth_as_pixel(uint32_t depth) { return depth << 8 | 255; }

static inline bool is_power_of_two(uint32_t size) { return size && !(size & (size - 1)); }

/* Whether no channel is further off than the same channel of `slack`. */
bool pixel_near(uint32_t want, uint32_t got, uint32_t slack);

/* The two versions of the image that differs, in a unit whose outputs are all images. */
typedef struct {
    const uint32_t *want, *got;
    uint32_t width;
    size_t count, first; /* of the pixels; the first that differs */
} image_pair;

/* Returns false if their sizes differ, or nothing does. */
bool image_pair_of(const difference *d, image_pair *pair);

/* Writes `before`, then "(r, g, b, a)". */
void put_pixel(const char *before, uint32_t pixel, buffer *text);
/* "Pixel (x, y)", and a last line with its two values. */
void put_place(const image_pair *pair, buffer *text);
void put_outcome(const image_pair *pair, buffer *text);

extern const char *const test_function_names[8];

/* Marks all of a unit's outputs, which are so many images, as not judged. */
void not_judged(trial *t, unsigned outputs);

/* Appends words, up to the first 0. */
void add_writes(list *writes, const uint32_t *words, size_t most, arena *memory);
#define ADD_WRITES(writes, memory, ...)                 \
    add_writes(writes, (const uint32_t[]){__VA_ARGS__}, \
               sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t), memory)

/* Pads a list of bytes with zeros, if it has fewer. */
void pad_bytes(list *bytes, size_t count, arena *memory);
uint8_t *draw_bytes(draw *d, size_t count);
/* Random pixels, of which some channels are at their corners. Returns them. */
uint32_t *draw_image(draw *d, list *image, uint32_t width, uint32_t height);

#endif
