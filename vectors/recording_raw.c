/* Raw samples: little-endian words with no header. */
#include <inttypes.h>
#include <stdlib.h>

#include "vectors/recording_formats.h"

enum { MOST_BYTES = 8 };

typedef struct {
    unsigned bytes;
    uint64_t levels[MOST_BYTES][256]; /* what each value of each byte of a word stands for */
    uint64_t last;
} raw;

static long find_bit(const recording *r, const char *name, unsigned width)
{
    (void)r;
    const size_t digits = strspn(name, "0123456789");
    const long bit = strtol(name, NULL, 10);
    return width == 1 && digits && !name[digits] && bit < 8 * MOST_BYTES ? bit : WIRE_ABSENT;
}

static inline uint64_t levels_of(const raw *format, const uint8_t *word, unsigned bytes)
{
    uint64_t levels = 0;
    for (unsigned i = 0; i < bytes; i++) levels ^= format->levels[i][word[i]];
    return levels;
}

static inline void add_samples(recording *r, const uint8_t *word, size_t words, unsigned bytes)
{
    const raw *format = r->state;
    uint32_t *restrict samples = r->samples + r->count;
    for (size_t i = 0; i < words; i++)
        samples[i] = (uint32_t)levels_of(format, word + i * bytes, bytes);
    r->count += words;
}

static void add_words(recording *r, const uint8_t *word, size_t words)
{
    raw *format = r->state;
    if (r->recorded <= UINT32_MAX) { /* with a constant size, the bytes' loop is unrolled */
        switch (format->bytes) {
        case 2: add_samples(r, word, words, 2); break;
        case 4: add_samples(r, word, words, 4); break;
        default: add_samples(r, word, words, format->bytes);
        }
        return;
    }
    for (; words--; word += format->bytes) {
        const uint64_t levels = levels_of(format, word, format->bytes);
        if (r->recorded >> RECORDING_CLOCK) {
            recording_moment(r, format->last, 0, levels, 0);
        } else {
            r->samples[r->count++] = r->bus->fold(levels, 0, r->recorded);
        }
        format->last = levels;
    }
}

static bool fill(recording *r, problem *why)
{
    stream *s = &r->stream;
    const unsigned bytes = ((const raw *)r->state)->bytes;
    while (r->count < RECORDING_WINDOW && !r->ended) {
        const size_t words = MIN(stream_left(s) / bytes, RECORDING_WINDOW - r->count);
        add_words(r, (const uint8_t *)stream_here(s), words);
        s->at += words * bytes;
        r->ended = !words && s->ended;
        if (!words && !s->ended && !stream_refill(s, why)) return false;
    }
    if (!r->ended || !stream_left(s)) return true;
    return refuse(why,
                  "%s: its %" PRIu64 " bytes are not a whole number of %u-byte samples; it is cut "
                  "short, not a recording, or needs --signals with bytes=N",
                  s->file->path, stream_offset(s) + stream_left(s), bytes);
}

bool raw_open(recording *r, const char *const *signals, problem *why)
{
    const char *const usual[] = {r->bus->usual, NULL};
    raw *format = r->state = arena_zeroed(&r->memory, sizeof *format);
    wiring w = {.find = find_bit};
    if (!wiring_connect(&w, r, *signals ? signals : usual, why)) return false;
    unsigned needed = 1;
    for (unsigned level = 0; level < RECORDING_LEVELS; level++) {
        if (!(r->recorded >> level & 1)) continue;
        const unsigned bit = (unsigned)w.of_level[level].wire;
        needed = MAX(needed, bit / 8 + 1);
        for (unsigned value = 0; value < 256; value++)
            format->levels[bit / 8][value] |= (uint64_t)(value >> bit % 8 & 1) << level;
    }
    for (unsigned value = 0; value < 256; value++) format->levels[0][value] ^= r->flipped;
    const long bytes = w.bytes ? find_bit(r, w.bytes, 1) : needed <= 2 ? 2 : needed <= 4 ? 4 : 8;
    if (bytes < (long)needed || bytes > MOST_BYTES)
        return refuse(why, "--signals bytes=%s: these signals need from %u to 8", w.bytes, needed);
    format->bytes = (unsigned)bytes;
    buffer_printf(&r->wiring, "%sbytes=%ld", r->wiring.length ? "," : "", bytes);
    r->fill = fill;
    return true;
}
