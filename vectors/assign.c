#include "vectors/assign.h"

#include <ctype.h>

#include "vectors/json_lists.h"
#include "vectors/steps.h"

/* Writes the items of `text`, separated by colons or commas, as JSON strings between commas.
 * The JSON reader takes a number in a string. */
static void quote_items(buffer *json, const char *text)
{
    for (size_t length;; text += length + 1) {
        char *end;
        uint32_t bits;
        length = strcspn(text, ":,");
        const float single = strtof(text, &end);
        memcpy(&bits, &single, sizeof bits);
        if (memchr(text, '.', length) && end == text + length) {
            buffer_printf(json, "%u", bits);
        } else {
            buffer_printf(json, "\"%.*s\"", (int)length, text);
        }
        if (!text[length]) return;
        buffer_puts(json, ",");
    }
}

/* Spells the short form of a list in JSON. Memory, bytes and images come out as plain words. */
static list_kind spell(buffer *json, const char *text, list_kind kind)
{
    const size_t first = strcspn(text, ":");
    if (kind == LIST_RUN) {
        const bool range = text[first] && strchr(text + first + 1, ':');
        buffer_printf(json, "{\"%.*s\":%s", (int)first, text, range ? "[" : "");
        quote_items(json, text + first + (text[first] != 0));
        buffer_puts(json, range ? "]}" : "}");
        return kind;
    }
    const bool row = kind == LIST_PINS || kind == LIST_BUS || kind == LIST_STEPS;
    buffer_puts(json, row ? "[[" : "[");
    if (*text) quote_items(json, text);
    buffer_puts(json, row ? "]]" : "]");
    return row ? kind : LIST_WORDS;
}

static bool memory_from_words(const outline *unit, list *words, arena *memory, problem *why)
{
    const list given = *words;
    if (given.count < 2) return refuse(why, "write memory as ADDRESS:VALUE,VALUE...");
    uint32_t *cells = list_new(words, memory, 2 * (size_t)(given.count - 1));
    for (uint32_t i = 1; i < given.count; i++) {
        if (given.word[0] > low_bits(unit->address_bits) ||
            given.word[i] > low_bits(unit->data_bits)) {
            return refuse(why, "addresses have %u bits, and values %u", unit->address_bits,
                          unit->data_bits);
        }
        *cells++ = (uint32_t)((given.word[0] + i - 1) & low_bits(unit->address_bits));
        *cells++ = given.word[i];
    }
    return true;
}

static bool from_words(const outline *unit, list_kind kind, list *words, arena *memory,
                       problem *why)
{
    const list given = *words;
    if (kind == LIST_MEMORY) return memory_from_words(unit, words, memory, why);
    if (kind == LIST_IMAGE) {
        if (given.count > MAX_IMAGE_SIDE) return refuse(why, "an image is at most 4096 wide");
        memcpy(image_new(words, memory, given.count, 1), given.word, (size_t)given.count * 4);
    } else if (kind == LIST_BYTES) {
        uint8_t *bytes = arena_take(memory, given.count);
        for (uint32_t i = 0; i < given.count; i++) {
            if (given.word[i] > 255) return refuse(why, "%u does not fit in a byte", given.word[i]);
            bytes[i] = (uint8_t)given.word[i];
        }
        *words = bytes_copy(memory, bytes, given.count);
    }
    return true;
}

static bool assign_list(const outline *unit, list_kind kind, list *into, const char *text,
                        arena *memory, problem *why)
{
    static const char padding[JSON_PADDING] = {0};
    const bool is_json = *text == '[' || *text == '{' || *text == '"' || kind == LIST_COUNT;
    buffer json = {0};
    if (is_json) buffer_puts(&json, text);
    const list_kind spelt = is_json ? kind : spell(&json, text, kind);
    buffer_add(&json, padding, sizeof padding);
    json_scan scan = {.memory = memory};
    test_case device = {0};
    list *read = &device.in.list[IN_STEPS];
    const char *end = kind == LIST_STEPS ? json_steps(&scan, json.data, unit, &device)
                                         : json_list(&scan, json.data, unit, spelt, false, read);
    if (end && *json_space(end)) end = json_unexpected(&scan, end, "the end");
    buffer_free(&json);
    if (!end) return refuse(why, "%s", scan.why.text);
    if (spelt != kind && !from_words(unit, kind, read, memory, why)) return false;

    const bool adds = kind != LIST_RUN && kind != LIST_IMAGE && kind != LIST_BYTES;
    const list before = adds ? *into : (list){0};
    const bool timed = (kind == LIST_PINS || kind == LIST_STEPS) && before.count && read->count;
    if (timed &&
        read->word[0] < before.word[before.count - list_width(kind)] + (kind == LIST_STEPS)) {
        return refuse(why, "give these in order of time");
    }
    uint32_t *words = list_new(into, memory, (size_t)before.count + read->count);
    if (before.count) memcpy(words, before.word, before.count * sizeof *words);
    memcpy(words + before.count, read->word, read->count * sizeof *words);
    if (kind == LIST_MEMORY) *into = memory_sorted(*into, memory);
    return true;
}

bool assign(const layout *unit, const slots *of, side *s, const char *text, uint64_t *given,
            arena *memory, problem *why)
{
    const char *value = strchr(text, '=');
    if (!value) return refuse(why, "\"%.60s\" is not FIELD=VALUE", text);
    const char *name = arena_string(memory, text, (size_t)(value++ - text));
    const int listed = slot_find(of, name, strlen(name));
    unsigned at;
    part bits;
    if (listed >= (int)of->fields) {
        given[listed] = UINT64_MAX;
        return assign_list(&unit->is, of->slot[listed].kind, &s->list[listed - (int)of->fields],
                           value, memory, why) ||
               refuse(why, "%.80s: %s", text, why->text);
    }
    if (unit->is.named && of == &unit->in) {
        given[IN_STEPS] = UINT64_MAX;
        return steps_assign(&unit->is, &s->list[IN_STEPS], text, memory, why) ||
               refuse(why, "%.80s: %s", text, why->text);
    }
    if (!part_find(unit, of, name, &at, &bits)) {
        return refuse(why, "%s has no %s \"%.60s\"; `assay list %s` shows its fields",
                      unit->is.name, of == &unit->in ? "input" : "output", name, unit->is.name);
    }
    const slot piece = {.name = name, .bits = bits.bits};
    uint64_t number;
    if (!slot_parse(bits.name ? &piece : &of->slot[at], value, strlen(value), false, false, &number,
                    why)) {
        return refuse(why, "%.80s: %s", text, why->text);
    }
    const uint64_t mask = part_mask(&bits);
    s->field[at] =
        slot_extend(&of->slot[at], (s->field[at] & ~mask) | (number << bits.shift & mask));
    given[at] |= mask;
    return true;
}

bool assign_all(const layout *unit, const slots *of, side *s, const char *text, uint64_t *given,
                arena *memory, problem *why)
{
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        const size_t length = strcspn(text, " ");
        if (!assign(unit, of, s, arena_string(memory, text, length), given, memory, why)) {
            return false;
        }
        text += length;
    }
    return true;
}
