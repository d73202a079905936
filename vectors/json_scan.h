/* The tokens of JSON. Each function takes a position and returns the one after its token, or NULL
 * after recording why not. The text must be followed by JSON_PADDING NUL bytes. */
#ifndef VECTORS_JSON_SCAN_H
#define VECTORS_JSON_SCAN_H

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "vectors/layout.h"

enum { JSON_PADDING = 80, JSON_MAX_DEPTH = 32 };

typedef struct {
    arena *memory;
    const char *failed_at;
    problem why;
} json_scan;

const char *json_fail(json_scan *s, const char *at, const char *format, ...) PRINTF_LIKE(3)
    __attribute__((cold));
const char *json_unexpected(json_scan *s, const char *at, const char *wanted) __attribute__((cold));

static inline const char *json_space(const char *p)
{
    while (!LIKELY(*p > ' ') && (*p == ' ' || *p == '\n' || *p == '\r' || *p == '\t')) p++;
    return p;
}

/* Skips a punctuation mark and the space on both sides of it. */
static inline const char *json_mark(json_scan *s, const char *p, char mark)
{
    p = json_space(p);
    if (LIKELY(*p == mark)) return json_space(p + 1);
    return json_unexpected(s, p, (const char[]){'\'', mark, '\'', 0});
}

/* Opens an array or object, and says whether it has a first item. */
static inline const char *json_open(json_scan *s, const char *p, char opening, bool *more)
{
    p = json_mark(s, p, opening);
    *more = p && *p != opening + 2; /* ']' and '}' each come two after their opening */
    return p && !*more ? p + 1 : p;
}

/* After an item: skips the comma or the closing mark, and says which it was. */
static inline const char *json_next(json_scan *s, const char *p, char closing, bool *more)
{
    *more = false;
    if (!p) return NULL;
    p = json_space(p);
    if (*p == ',') {
        *more = true;
        return json_space(p + 1);
    }
    if (LIKELY(*p == closing)) return p + 1;
    return json_unexpected(s, p, closing == ']' ? "',' or ']'" : "',' or '}'");
}

static inline uint64_t json_load(const char *p)
{
    uint64_t bytes;
    memcpy(&bytes, p, sizeof bytes);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    bytes = __builtin_bswap64(bytes);
#endif
    return bytes;
}

/* Decodes a string into the arena. */
const char *json_string_at(json_scan *s, const char *p, const char **text, size_t *length);
const char *json_skip(json_scan *s, const char *p, unsigned depth);
const char *json_long_number(json_scan *s, const char *p, const slot *field, bool any_width,
                             uint64_t *value);

/* Which of 64 bytes are digits. With this at hand, finding where a number ends takes no load, and
 * that wait is what limits a parser. */
typedef struct {
    const char *from;
    uint64_t bits;
} json_digit_map;

static inline json_digit_map json_map_digits(const char *p)
{
    json_digit_map map = {p, 0};
#ifdef __SSE2__
#pragma GCC unroll 4
    for (size_t i = 0; i < 64; i += 16) { /* the sum makes '0' to '9' the ten lowest signed bytes */
        const __m128i bytes =
            _mm_add_epi8(_mm_loadu_si128((const void *)(p + i)), _mm_set1_epi8(0x50));
        map.bits |= (uint64_t)_mm_movemask_epi8(_mm_cmplt_epi8(bytes, _mm_set1_epi8(-118))) << i;
    }
#else
    for (size_t i = 0; i < 64; i += 8) { /* the product gathers each byte's top bit */
        const uint64_t ones = UINT64_C(0x0101010101010101), x = json_load(p + i) ^ (ones * '0');
        const uint64_t digits = ~(((x & ones * 0x7F) + ones * 0x76) | x) & ones * 0x80;
        map.bits |= digits * UINT64_C(0x0002040810204081) >> 56 << i;
    }
#endif
    return map;
}

/* Exact up to 9. */
static inline unsigned json_digit_count(const char *p, json_digit_map *map)
{
    if (!LIKELY(p - map->from <= 64 - 9)) *map = json_map_digits(p);
    return (unsigned)__builtin_ctzll(~(map->bits >> (p - map->from)) | 1U << 9);
}

/* Reads the commonest numbers, of one to eight digits, by adding the digits pairwise. Anything else
 * comes back as over UINT32_MAX. */
static inline uint64_t json_digits(const char **p, json_digit_map *map)
{
    const unsigned length = json_digit_count(*p, map);
    const uint64_t digits = json_load(*p) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    /* A first digit of 0 is allowed only alone. */
    if (!LIKELY(length - 1 <= (uint8_t)(MIN(digits & 15, 1) * 7))) return UINT64_MAX;
    uint64_t sum = digits << (64 - 8 * length);
    sum = ((sum * 0x0A01) >> 8) & UINT64_C(0x00FF00FF00FF00FF);
    sum = ((sum * 0x640001) >> 16) & UINT64_C(0x0000FFFF0000FFFF);
    *p += length;
    return (sum * UINT64_C(0x271000000001)) >> 32;
}

/* The same for one to four digits, in half the steps. */
static inline uint64_t json_few_digits(const char **p, json_digit_map *map)
{
    const unsigned length = json_digit_count(*p, map);
    const uint32_t digits = (uint32_t)json_load(*p) & 0x0F0F0F0F;
    if (!LIKELY(length - 1 <= MIN(digits & 15, 1) * 3)) return UINT64_MAX;
    *p += length;
    return ((digits << (32 - 8 * length)) * 0x0A01 >> 8 & 0x00FF00FF) * 0x640001 >> 16;
}

/* Reads a whole number or a "0x" string, which must be at most `most` unless `any_width`. */
static inline const char *json_number(json_scan *s, const char *p, const slot *field, uint64_t most,
                                      bool any_width, uint64_t *value)
{
    const char *end = p;
    json_digit_map map = json_map_digits(p);
    *value = json_digits(&end, &map);
    return LIKELY(*value <= MIN(most, UINT32_MAX))
               ? end
               : json_long_number(s, p, field, any_width, value);
}

/* Files are mostly written with one space after a comma or a colon, or none. This moves past such
 * a mark, and says whether it was there. */
static inline bool json_quick_mark(const char **p, char mark)
{
    if (**p != mark) return false;
    ++*p;
    if (!LIKELY(**p != ' ')) ++*p;
    return true;
}

/* A string that is expected often, with its quotes, to be recognised in two comparisons. */
typedef struct {
    uint64_t bytes[2], mask[2];
    size_t length;
} json_word;

/* A text too long to fit never matches; callers fall back on json_string_at. */
json_word json_word_of(const char *text);

static inline bool json_is(const char *p, const json_word *word)
{
    return (((json_load(p) & word->mask[0]) ^ word->bytes[0]) |
            ((json_load(p + 8) & word->mask[1]) ^ word->bytes[1])) == 0;
}

#endif
