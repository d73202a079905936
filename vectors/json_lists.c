#include "vectors/json_lists.h"

#include <strings.h>

/* Words being gathered in the free end of an arena. Nothing else may be taken from it meanwhile. */
typedef struct {
    uint32_t *start, *at, *end;
} gathering;

enum { MARGIN = 8 }; /* words: a row, and what arena_take keeps free */

static gathering gather_more(arena *memory, gathering g)
{
    const size_t count = (size_t)(g.at - g.start);
    arena_grow(memory, (2 * count + 256) * sizeof *g.start);
    uint32_t *words = (uint32_t *)(void *)memory->next;
    if (count) memcpy(words, g.start, count * sizeof *words);
    return (gathering){words, words + count, words + memory->left / 4};
}

static inline gathering gather(arena *memory)
{
    if (!LIKELY(memory->left / 4 > MARGIN)) return gather_more(memory, (gathering){0});
    uint32_t *words = (uint32_t *)(void *)memory->next;
    return (gathering){words, words, words + memory->left / 4};
}

static inline list gathered(arena *memory, gathering g)
{
    const size_t count = (size_t)(g.at - g.start);
    return (list){arena_take(memory, count * sizeof *g.start), (uint32_t)count};
}

static inline const char *word_at(json_scan *s, const char *p, const slot *field, uint32_t *word)
{
    uint64_t value;
    p = json_number(s, p, field, (UINT64_C(1) << field->bits) - 1, false, &value);
    *word = (uint32_t)value;
    return p;
}

/* Reads a string that must be one of `names`, and gives its index. */
static const char *choice_at(json_scan *s, const char *p, const char *const *names, uint32_t *index)
{
    const char *text;
    size_t length;
    const char *end = json_string_at(s, p, &text, &length);
    if (!end) return NULL;
    for (*index = 0; names && names[*index]; ++*index) {
        if ((*names[*index] | ' ') == (*text | ' ') && strcasecmp(names[*index], text) == 0)
            return end;
    }
    char known[128] = "";
    for (; names && *names; names++)
        snprintf(known + strlen(known), sizeof known - strlen(known), " \"%s\"", *names);
    return json_fail(s, p, "\"%.40s\" is not known here; use one of:%s", text, known);
}

static const char *const accesses[] = {"read", "write", NULL};
static const slot plain_word = {.name = "a word", .bits = 32},
                  level = {.name = "a level", .bits = 1};

/* Without a branch, because reads and writes come in no order that a processor can predict. */
static inline bool quick_direction(const char **p, uint32_t *kind)
{
    static const char words[2][8] = {"\"read\"", "\"write\""};
    const uint64_t bytes = json_load(*p), writes = bytes >> 8 & 1; /* 'w' is odd, and 'r' even */
    *kind = (uint32_t)writes;
    *p += 6 + writes;
    return !((bytes ^ json_load(words[writes])) << (16 - 8 * writes));
}

static inline const char *direction_at(json_scan *s, const char *p, uint32_t *kind)
{
    const char *end = p;
    return quick_direction(&end, kind) ? end : choice_at(s, p, accesses, kind);
}

typedef struct {
    unsigned address, data; /* in bits */
    const char *const *pins;
} widths;

static inline __attribute__((always_inline)) const char *
row_at(json_scan *s, const char *p, const widths *of, list_kind kind, uint32_t *row)
{
    const slot address = {.name = "an address", .bits = of->address},
               data = {.name = "a value", .bits = of->data};
    if (kind == LIST_WORDS) return word_at(s, p, &plain_word, row);
    if (!(p = json_mark(s, p, '['))) return NULL;
    if (!(p = word_at(s, p, kind == LIST_PINS ? &plain_word : &address, row))) return NULL;
    if (!(p = json_mark(s, p, ','))) return NULL;
    p = kind == LIST_PINS ? choice_at(s, p, of->pins, row + 1) : word_at(s, p, &data, row + 1);
    if (p && kind != LIST_MEMORY && (p = json_mark(s, p, ','))) {
        p = kind == LIST_PINS ? word_at(s, p, &level, row + 2) : direction_at(s, p, row + 2);
    }
    if (!p) return NULL;
    p = json_space(p);
    return LIKELY(*p == ']') ? p + 1 : json_unexpected(s, p, "']'");
}

/* Reads memory or bus rows of small values for as long as they are written in the usual way, each
 * with a comma before it. Returns the position after the last such row. */
static inline __attribute__((always_inline)) const char *quick_rows(const char *p, const widths *of,
                                                                    list_kind kind, gathering *g)
{
    const uint64_t addresses = (UINT64_C(1) << of->address) - 1,
                   values = (UINT64_C(1) << of->data) - 1;
    json_digit_map map = json_map_digits(p);
    uint32_t *row = g->at;
    for (const char *at = p; g->end - row > MARGIN; p = at, row += kind == LIST_BUS ? 3 : 2) {
        if (!json_quick_mark(&at, row == g->start ? '[' : ',') || *at++ != '[') break;
        if (at - map.from > 64 - 9 - 7) map = json_map_digits(at); /* here, not in mid-row */
        const uint64_t address = json_digits(&at, &map);
        if (address > addresses || !json_quick_mark(&at, ',')) break;
        const uint64_t value = json_few_digits(&at, &map);
        if (value > values) break;
        if (kind == LIST_BUS && !(json_quick_mark(&at, ',') && quick_direction(&at, row + 2)))
            break;
        if (*at++ != ']') break;
        row[0] = (uint32_t)address;
        row[1] = (uint32_t)value;
    }
    g->at = row;
    return p;
}

/* Inlined for each kind, so that its loop tests none. */
static inline __attribute__((always_inline)) const char *
rows_at(json_scan *s, const char *p, const widths *of, list_kind kind, unsigned width, list *read)
{
    arena *memory = s->memory;
    gathering g = gather(memory);
    bool more;
    if (kind == LIST_MEMORY || kind == LIST_BUS) p = quick_rows(p, of, kind, &g);
    p = g.at == g.start ? json_open(s, p, '[', &more) : json_next(s, p, ']', &more);
    if (more) {
        arena strings = {0}; /* a row's strings must not land among the words */
        s->memory = &strings;
        for (; more; p = json_next(s, p, ']', &more), g.at += width) {
            if (!LIKELY(g.end - g.at > MARGIN)) g = gather_more(memory, g);
            p = row_at(s, p, of, kind, g.at);
        }
        s->memory = memory;
        arena_free(&strings);
    }
    *read = gathered(memory, g);
    return p;
}

static const char *pins_at(json_scan *s, const char *p, const widths *of, list *read)
{
    const char *end = rows_at(s, p, of, LIST_PINS, 3, read);
    for (uint32_t i = 3; end && i < read->count; i += 3) {
        if (read->word[i] < read->word[i - 3]) return json_fail(s, p, "sort \"pins\" by cycle");
    }
    return end;
}

/* Reads eight digits at once, one in each byte of a number. Sets *strays if any is none. */
static uint32_t hex_word(const char *digits, uint8_t *strays)
{
    const uint64_t each = UINT64_MAX / 255;
    uint64_t x = 0;
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++) x = x << 8 | (uint8_t)digits[i];
    const uint64_t lower = x | 0x20 * each;
    const uint64_t numbers = (x + (128 - '0') * each) & ~(x + (127 - '9') * each);
    const uint64_t letters = (lower + (128 - 'a') * each) & ~(lower + (127 - 'f') * each);
    *strays |= ((x | ~(numbers | letters)) & 128 * each) != 0;
    x = (x & 15 * each) + 9 * (x >> 6 & each);
    x = (x | x >> 4) & 0x00FF00FF00FF00FF;
    x = (x | x >> 8) & 0x0000FFFF0000FFFF;
    return (uint32_t)(x | x >> 16);
}

static const char *hex_at(json_scan *s, const char *p, list *read)
{
    const char *text;
    size_t length;
    const char *end = json_string_at(s, p, &text, &length);
    if (!end) return NULL;
    uint32_t *words = list_new(read, s->memory, 1 + (length + 7) / 8);
    uint8_t strays = length % 2;
    char rest[8] = {'0', '0', '0', '0', '0', '0', '0', '0'};
    memcpy(rest, text + length / 8 * 8, length % 8);
    words[0] = (uint32_t)(length / 2);
    for (size_t i = 0; i < length; i += 8)
        words[1 + i / 8] = hex_word(i + 8 <= length ? text + i : rest, &strays);
    if (!strays) return end;
    return json_fail(s, p, "expected a string of two hexadecimal digits for each byte");
}

static const char *image_at(json_scan *s, const char *p, list *read)
{
    static const char *const keys[] = {"width", "height", "rgba", NULL};
    const char *start = p;
    uint32_t size[2] = {0}, key = 0;
    list rgba = {0};
    bool more;
    for (p = json_open(s, p, '{', &more); more; p = json_next(s, p, '}', &more)) {
        if (!(p = choice_at(s, p, keys, &key)) || !(p = json_mark(s, p, ':'))) return NULL;
        p = key == 2 ? hex_at(s, p, &rgba) : word_at(s, p, &plain_word, &size[key]);
    }
    if (!p) return NULL;
    if (size[0] > MAX_IMAGE_SIDE || size[1] > MAX_IMAGE_SIDE) {
        return json_fail(s, start, "an image of %u x %u is over the limit of %d x %d", size[0],
                         size[1], MAX_IMAGE_SIDE, MAX_IMAGE_SIDE);
    }
    if (!rgba.word || rgba.word[0] != 4 * size[0] * size[1]) {
        return json_fail(s, start, "\"rgba\" must have 8 digits for each of %u x %u pixels",
                         size[0], size[1]);
    }
    memcpy(image_new(read, s->memory, size[0], size[1]), rgba.word + 1, rgba.word[0]);
    return p;
}

static const char *run_at(json_scan *s, const char *p, list *read)
{
    static const char *const keys[] = {"instructions", "cycles", "inside", "opcode", NULL};
    const widths any = {32, 32, NULL};
    const char *start = p;
    uint32_t run[3] = {0};
    if (!(p = json_mark(s, p, '{')) || !(p = choice_at(s, p, keys, &run[0]))) return NULL;
    if (!(p = json_mark(s, p, ':'))) return NULL;
    const bool inside = run[0] == ASSAY_RUN_INSIDE;
    if (run[0] > ASSAY_RUN_INSIDE) {
        p = word_at(s, p, &plain_word, run + 2);
        if (p && !run[2]) return json_fail(s, start, "an opcode of 0 can only be given in \"ram\"");
        *read = run_for(s->memory, ASSAY_RUN_INSTRUCTIONS, 1, run[2]);
        return p ? json_mark(s, p, '}') : NULL;
    }
    p = inside ? row_at(s, p, &any, LIST_MEMORY, run + 1) : word_at(s, p, &plain_word, run + 1);
    if (p && !inside && (!run[1] || run[1] > ASSAY_BUS_LIMIT)) {
        return json_fail(s, start, "a case runs for 1 to %u %s", ASSAY_BUS_LIMIT, keys[run[0]]);
    }
    *read = list_copy(s->memory, run, 3);
    return p ? json_mark(s, p, '}') : NULL;
}

const char *json_list(json_scan *s, const char *p, const outline *unit, list_kind kind,
                      bool any_width, list *read)
{
    const widths of = {any_width ? 32 : unit->address_bits, any_width ? 32 : unit->data_bits,
                       unit->pins};
    switch (kind) {
    case LIST_MEMORY:
        p = rows_at(s, p, &of, LIST_MEMORY, 2, read);
        if (p && read->count > 2 * ASSAY_UNSORTED_CELLS) *read = memory_sorted(*read, s->memory);
        return p;
    case LIST_BUS: return rows_at(s, p, &of, LIST_BUS, 3, read);
    case LIST_TRANSACTIONS: return rows_at(s, p, &(widths){32, 8}, LIST_MEMORY, 2, read);
    case LIST_PINS: return pins_at(s, p, &of, read);
    case LIST_BYTES: return hex_at(s, p, read);
    case LIST_IMAGE: return image_at(s, p, read);
    case LIST_RUN: return run_at(s, p, read);
    case LIST_COUNT: return word_at(s, p, &plain_word, list_new(read, s->memory, 1));
    default: return rows_at(s, p, &of, LIST_WORDS, 1, read);
    }
}

/* A subject runs every tick of a case, and would seem to hang. */
#define MOST_TICKS (1U << 24)

/* Reads [cycle, access, register, value, mask]. A read's value may be null or left out. */
static const char *step_at(json_scan *s, const char *p, const outline *unit, uint32_t step[5])
{
    static const char *const names[] = {"read", "write", "irq", NULL};
    const slot data = {.name = "a register", .bits = unit->data_bits};
    const char *start = p;
    unsigned at = 0;
    bool more;
    for (p = json_open(s, p, '[', &more); more; p = json_next(s, p, ']', &more), at++) {
        if (at == 5) return json_unexpected(s, p, "the end of the step");
        if (at == 3 && step[1] != ASSAY_WRITE && strncmp(p, "null", 4) == 0) {
            p += 4;
            continue;
        }
        const bool compared = step[4] != 0;
        p = at == 1 ? choice_at(s, p, names, &step[1])
                    : word_at(s, p, at < 3 ? &plain_word : &data, &step[at]);
        if (at == 3) step[4] = UINT32_MAX;
        if (at == 4 && !compared) step[4] = 0;
    }
    if (p && at < (step[1] == ASSAY_WRITE ? 4U : 3U)) {
        return json_fail(s, start, "a step is [cycle, \"read\" or \"write\", register, value]");
    }
    if (p && unit->has_clock && step[0] > MOST_TICKS) {
        return json_fail(s, start, "cycle %u is over the limit of %u; count each case's from 0",
                         step[0], MOST_TICKS);
    }
    if (p && step[2] >= unit->registers) {
        return json_fail(s, start, "%s has registers 0 to %u", unit->name, unit->registers - 1);
    }
    return p;
}

const char *json_steps(json_scan *s, const char *p, const outline *unit, test_case *c)
{
    buffer steps = {0}, reads = {0}, masks = {0};
    int64_t last = -1;
    bool more, expects = false;
    for (p = json_open(s, p, '[', &more); more; p = json_next(s, p, ']', &more)) {
        const char *start = p;
        uint32_t step[5] = {0};
        p = step_at(s, p, unit, step);
        if (p && step[0] <= last) p = json_fail(s, start, "the steps' cycles must rise");
        last = step[0];
        if (step[1] != ASSAY_WRITE) {
            buffer_add(&reads, &step[3], sizeof *step);
            buffer_add(&masks, &step[4], sizeof *step);
            expects |= step[4] != 0;
            step[3] = 0;
        }
        buffer_add(&steps, step, 4 * sizeof *step);
    }
    c->in.list[IN_STEPS] = list_copy(s->memory, (void *)steps.data, steps.length / 4);
    if (expects) {
        c->want.list[OUT_READS] = list_copy(s->memory, (void *)reads.data, reads.length / 4);
        c->read_mask = arena_copy(s->memory, masks.data, masks.length);
    }
    buffer_free(&steps);
    buffer_free(&reads);
    buffer_free(&masks);
    return p;
}
