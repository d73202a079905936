#include "suites/flipper/pixels.h"

#include <stdlib.h>

const char *const test_function_names[8] = {"never", "<", "==", "<=", ">", "!=", ">=", "always"};

bool pixel_near(uint32_t want, uint32_t got, uint32_t slack)
{
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        if (abs(channel_of(want, channel) - channel_of(got, channel)) > channel_of(slack, channel))
            return false;
    }
    return true;
}

bool image_pair_of(const difference *d, image_pair *pair)
{
    const assay_image want = image_of(d->want->list[d->output]),
                      got = image_of(d->got->list[d->output]);
    if (want.width != got.width || want.height != got.height) return false;
    *pair = (image_pair){want.pixels, got.pixels, want.width, image_area(want)};
    while (pair->first < pair->count && want.pixels[pair->first] == got.pixels[pair->first])
        pair->first++;
    return pair->first < pair->count;
}

void put_pixel(const char *before, uint32_t pixel, buffer *text)
{
    buffer_printf(text, "%s(%d, %d, %d, %d)", before, channel_of(pixel, RED),
                  channel_of(pixel, GREEN), channel_of(pixel, BLUE), channel_of(pixel, ALPHA));
}

void put_place(const image_pair *pair, buffer *text)
{
    buffer_printf(text, "Pixel (%zu, %zu)", pair->first % pair->width, pair->first / pair->width);
}

void put_outcome(const image_pair *pair, buffer *text)
{
    put_pixel("\nexpected ", pair->want[pair->first], text);
    put_pixel(", actual ", pair->got[pair->first], text);
}

void not_judged(trial *t, unsigned outputs)
{
    t->rules = (rule_set){0};
    while (outputs--) trial_undefined(t, outputs, UINT64_MAX);
}

void add_writes(list *writes, const uint32_t *words, size_t most, arena *memory)
{
    const list before = *writes;
    size_t count = 0;
    while (count < most && words[count]) count++;
    uint32_t *all = list_new(writes, memory, before.count + count);
    if (before.count) memcpy(all, before.word, before.count * sizeof *all);
    memcpy(all + before.count, words, count * sizeof *all);
}

void pad_bytes(list *bytes, size_t count, arena *memory)
{
    if (bytes->word[0] >= count) return;
    uint8_t *padded = arena_zeroed(memory, count);
    assay_unpack_bytes(padded, bytes->word);
    *bytes = bytes_copy(memory, padded, count);
}

uint8_t *draw_bytes(draw *d, size_t count)
{
    uint8_t *bytes = arena_take(d->memory, count);
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++, bits >>= 8) {
        if (i % 8 == 0) bits = draw_bits(d);
        bytes[i] = (uint8_t)bits;
    }
    return bytes;
}

uint32_t *draw_image(draw *d, list *image, uint32_t width, uint32_t height)
{
    static const uint8_t corners[] = {0, 255, 128, 127};
    uint32_t *pixels = image_new(image, d->memory, width, height);
    for (uint32_t i = 0; i < width * height; i++) {
        uint64_t bits = draw_bits(d);
        pixels[i] = 0;
        for (unsigned channel = 0; channel < CHANNELS; channel++, bits >>= 16) {
            pixels[i] = pixels[i] << 8 | (bits & 0x700 ? bits & 255 : corners[bits & 3]);
        }
    }
    return pixels;
}
