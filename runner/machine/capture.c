#include "runner/machine/capture.h"

#include <errno.h>
#include <stdio.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "runner/stop.h"
#include "vectors/case.h"

enum { PIECE = 32 << 10 };

const char *const stream_names[STREAMS] = {"state", "sound", "picture"};

static assay_screen last; /* its pixels are in `packed` */
static buffer packed;

void write_whole(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    if (!file || (size && fwrite(bytes, size, 1, file) != 1) || fclose(file) != 0)
        die("cannot write a temporary file: %s; free some room, or set TMPDIR", strerror(errno));
}

/* Never 0, which stands for nothing. */
uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed)
{
    const uint64_t both[2] = {XXH3_64bits(size ? bytes : "", size), seed};
    uint64_t hash = both[0] ^ (both[1] * 0x9E3779B97F4A7C15U + (both[1] >> 29));
    return hash + !hash;
}

uint64_t capture_state(uint8_t *state, size_t size, const byte_mask *mask, int refill, bool keep)
{
    uint64_t hash = size;
    if (keep) write_whole(stream_names[STATE], state, size);
    const span *next = mask->spans, *end = next + mask->count;
    for (size_t at = 0, stop; at < size; at = stop) {
        const bool masked = next < end && at >= next->first;
        stop = masked ? (next++)->end : MIN(at + PIECE, next < end ? next->first : size);
        stop = MIN(stop, size);
        if (!masked) hash = hash_bytes(state + at, stop - at, hash);
        if (refill >= 0) memset(state + at, refill, stop - at);
    }
    return hash;
}

void capture_sound(frame_record *r, const int16_t *samples, size_t count, unsigned channels,
                   bool keep)
{
    r->hash[SOUND] = hash_bytes(samples, count * sizeof *samples, 0);
    r->audible = count > channels &&
                 memcmp(samples, samples + channels, (count - channels) * sizeof *samples) != 0;
    if (keep) write_whole(stream_names[SOUND], samples, count * sizeof *samples);
}

static size_t pixel_size(uint32_t format)
{
    return format == ASSAY_XRGB8888 ? 4 : format == ASSAY_RGB888 ? 3 : 2;
}

static uint32_t widen(uint32_t value, unsigned bits)
{
    value &= (1U << bits) - 1;
    return value << (8 - bits) | value >> (2 * bits - 8);
}

static uint32_t rgba_at(size_t index)
{
    const uint8_t *at = (const uint8_t *)packed.data + index * pixel_size(last.format);
    const unsigned green = last.format == ASSAY_RGB565 ? 6 : 5;
    uint32_t word;
    uint16_t half;
    if (last.format == ASSAY_RGB888) return (uint32_t)(at[0] << 16 | at[1] << 8 | at[2]) << 8 | 255;
    if (last.format == ASSAY_XRGB8888) return memcpy(&word, at, sizeof word), word << 8 | 255;
    memcpy(&half, at, sizeof half);
    return widen((uint32_t)half >> (5 + green), 5) << 24 | widen((uint32_t)half >> 5, green) << 16 |
           widen(half, 5) << 8 | 255;
}

static void make_thumb(frame_record *r)
{
    uint64_t sums[THUMB_SIDE * THUMB_SIDE] = {0};
    const size_t count = (size_t)last.width * last.height;
    if (!count) return;
    for (size_t y = 0; y < last.height; y++) {
        uint64_t *row = sums + y * THUMB_SIDE / last.height * THUMB_SIDE;
        for (uint32_t x = 0; x < last.width; x++) {
            const uint32_t pixel = rgba_at(y * last.width + x);
            row[x * THUMB_SIDE / last.width] +=
                (pixel >> 24) + (pixel >> 16 & 255) + (pixel >> 8 & 255);
        }
    }
    for (size_t i = 0; i < COUNT_OF(sums); i++)
        r->thumb[i] = (uint16_t)MIN(sums[i] * COUNT_OF(sums) * 64 / MAX(count, 1), UINT16_MAX);
}

/* Only what shows is hashed: neither the gaps between rows nor the unused bits of a pixel. */
void capture_picture(frame_record *r, const assay_screen *screen, bool with_thumb)
{
    enum { BLOCK = 8 };
    const size_t row = screen->width * pixel_size(screen->format);
    if (screen->format > ASSAY_RGB888 || MAX(screen->width, screen->height) > 2 * MAX_IMAGE_SIDE)
        die("a picture is %u x %u in format %u; give one of <assay/machine.h>'s formats, and at "
            "most %d pixels a side",
            screen->width, screen->height, screen->format, 2 * MAX_IMAGE_SIDE);
    const uint32_t shown = screen->format == ASSAY_XRGB8888   ? 0x00FFFFFF
                           : screen->format == ASSAY_XRGB1555 ? 0x7FFF7FFF
                                                              : UINT32_MAX;
    last = *screen;
    packed.length = 0;
    uint32_t *words = (void *)buffer_reserve(&packed, row * screen->height + 4 * (size_t)BLOCK);
    for (size_t y = 0; y < screen->height; y++) {
        buffer_add(&packed,
                   (const char *)screen->pixels + y * (screen->pitch ? screen->pitch : row), row);
    }
    for (size_t at = 0; shown != UINT32_MAX && 4 * at < packed.length; at += BLOCK) {
        for (size_t i = 0; i < BLOCK; i++) words[at + i] &= shown;
    }
    r->hash[PICTURE] = hash_bytes(packed.data, packed.length, screen->width);
    if (with_thumb) make_thumb(r);
}

void keep_picture(void)
{
    const size_t count = (size_t)last.width * last.height;
    uint32_t *words = zeroed(count + 2, sizeof *words);
    words[0] = last.width;
    words[1] = last.height;
    for (size_t i = 0; i < count; i++) words[2 + i] = rgba_at(i);
    write_whole(stream_names[PICTURE], words, (count + 2) * sizeof *words);
    free(words);
}
