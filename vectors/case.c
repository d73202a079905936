#include "vectors/case.h"

#include <arpa/inet.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

void side_init(side *s, const slots *of, arena *memory)
{
    s->field = arena_copy(memory, of->fallbacks, of->fields * sizeof *s->field);
    memcpy(s->list, of->empty, sizeof s->list);
}

void case_begin(test_case *c, const layout *l, uint64_t place, arena *memory)
{
    side_init(&c->in, &l->in, memory);
    c->want.field = NULL;
    for (unsigned i = 0; i < MAX_LISTS; i++) c->want.list[i] = (list){0};
    c->mask = NULL;
    c->read_mask = NULL;
    c->name = NULL;
    c->erratum = NULL;
    c->doubted = false;
    c->place = place;
}

void side_copy(side *to, const side *from, const slots *of, arena *memory)
{
    *to = *from;
    if (from->field) to->field = arena_copy(memory, from->field, of->fields * sizeof *to->field);
    for (unsigned i = 0; i < of->lists; i++) {
        if (to->list[i].word) to->list[i] = list_copy(memory, to->list[i].word, to->list[i].count);
    }
}

bool side_equal(const side *a, const side *b, const slots *of)
{
    if (memcmp(a->field, b->field, of->fields * sizeof *a->field) != 0) return false;
    for (unsigned i = 0; i < of->lists; i++) {
        if (!list_equal(a->list[i], b->list[i])) return false;
    }
    return true;
}

/* Hashes values, not the host's bytes, so that ids agree between machines. */
static uint64_t hash_integers(const void *integers, size_t size, size_t count, uint64_t seed)
{
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    unsigned char *swapped = resize(NULL, size * count);
    for (size_t i = 0; i < size * count; i++) {
        swapped[i] = ((const unsigned char *)integers)[i ^ (size - 1)];
    }
    seed = XXH3_64bits_withSeed(swapped, size * count, seed);
    free(swapped);
    return seed;
#else
    return XXH3_64bits_withSeed(integers, size * count, seed);
#endif
}

uint64_t side_hash(const side *s, const slots *of, uint64_t seed)
{
    seed = hash_integers(s->field, 8, of->fields, seed);
    for (unsigned i = 0; i < of->lists; i++) {
        if (s->list[i].count) seed = hash_integers(s->list[i].word, 4, s->list[i].count, seed + i);
    }
    return seed;
}

uint32_t *image_new(list *l, arena *memory, uint32_t width, uint32_t height)
{
    uint32_t *words = list_new(l, memory, 2 + (size_t)width * height);
    words[0] = width;
    words[1] = height;
    return words + 2;
}

list bytes_copy(arena *memory, const uint8_t *bytes, size_t count)
{
    list made;
    assay_pack_bytes(list_new(&made, memory, 1 + (count + 3) / 4), bytes, (uint32_t)count);
    return made;
}

uint8_t *bytes_of(list l, arena *memory)
{
    const size_t words = ((size_t)l.word[0] + 3) / 4;
    uint8_t *bytes = arena_take(memory, 4 * words);
    for (size_t i = 0; i < words; i++) {
        const uint32_t word = htonl(l.word[1 + i]);
        memcpy(bytes + 4 * i, &word, sizeof word);
    }
    return bytes;
}

list run_for(arena *memory, uint32_t kind, uint32_t first, uint32_t second)
{
    return list_copy(memory, (const uint32_t[]){kind, first, second}, 3);
}

unsigned list_width(list_kind kind)
{
    switch (kind) {
    case LIST_TRANSACTIONS:
    case LIST_MEMORY: return 2;
    case LIST_RUN:
    case LIST_PINS:
    case LIST_BUS: return 3;
    case LIST_STEPS: return 4;
    default: return 1;
    }
}

static int by_value(const void *a, const void *b)
{
    const uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

list memory_sorted(list cells, arena *memory)
{
    const size_t count = cells.count / 2;
    uint64_t *order = arena_take(memory, count * sizeof *order); /* address, then position */
    const bool few = count <= ASSAY_UNSORTED_CELLS;
    for (size_t i = 0; i < count; i++) {
        const uint64_t key = (uint64_t)cells.word[2 * i] << 32 | i;
        size_t at = i;
        for (; few && at && order[at - 1] > key; at--) order[at] = order[at - 1];
        order[at] = key;
    }
    if (!few) qsort(order, count, sizeof *order, by_value);
    list sorted;
    uint32_t *words = list_new(&sorted, memory, cells.count);
    sorted.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + 1 < count && order[i] >> 32 == order[i + 1] >> 32) continue;
        words[sorted.count++] = (uint32_t)(order[i] >> 32);
        words[sorted.count++] = cells.word[2 * (order[i] & UINT32_MAX) + 1];
    }
    return sorted;
}

list memory_joined(list earlier, list later, arena *memory)
{
    list both;
    uint32_t *words = list_new(&both, memory, (size_t)earlier.count + later.count);
    if (earlier.count) memcpy(words, earlier.word, earlier.count * sizeof *words);
    if (later.count) memcpy(words + earlier.count, later.word, later.count * sizeof *words);
    return memory_sorted(both, memory);
}

static list without_zeros(list cells, arena *memory)
{
    list kept;
    uint32_t *words = list_new(&kept, memory, cells.count);
    kept.count = 0;
    for (uint32_t i = 0; i < cells.count; i += 2) {
        words[kept.count] = cells.word[i];
        words[kept.count + 1] = cells.word[i + 1];
        kept.count += cells.word[i + 1] ? 2 : 0;
    }
    return kept;
}

uint64_t case_id(const layout *l, const side *in, arena *scratch)
{
    uint64_t given[2 * MAX_FIELDS];
    size_t count = 0;
    for (unsigned i = 0; i < l->in.fields; i++) {
        given[count] = i;
        given[count + 1] = in->field[i];
        count += in->field[i] != l->in.slot[i].fallback ? 2 : 0;
    }
    uint64_t id = hash_integers(given, 8, count, XXH3_64bits(l->is.name, strlen(l->is.name)));
    for (unsigned i = 0; i < l->in.lists; i++) {
        const list_kind kind = l->in.slot[l->in.fields + i].kind;
        list words = in->list[i];
        if (kind == LIST_MEMORY) words = without_zeros(memory_sorted(words, scratch), scratch);
        if (list_equal(words, l->in.empty[i])) continue;
        id = hash_integers(words.word, 4, words.count, id + i);
    }
    return id;
}

void side_pack(buffer *out, const side *s, const slots *of)
{
    const uint8_t present = s->field != NULL;
    buffer_add(out, &present, 1);
    if (!present) return;
    buffer_add(out, s->field, of->fields * sizeof *s->field);
    for (unsigned i = 0; i < of->lists; i++) {
        const uint32_t count = s->list[i].word ? s->list[i].count : UINT32_MAX;
        buffer_add(out, &count, sizeof count);
        if (s->list[i].word) buffer_add(out, s->list[i].word, count * sizeof count);
    }
}

void side_unpack(side *s, const slots *of, const char **bytes, arena *memory)
{
    *s = (side){0};
    if (!*(*bytes)++) return;
    s->field = arena_copy(memory, *bytes, of->fields * sizeof *s->field);
    *bytes += of->fields * sizeof *s->field;
    for (unsigned i = 0; i < of->lists; i++) {
        uint32_t count;
        memcpy(&count, *bytes, sizeof count);
        *bytes += sizeof count;
        if (count == UINT32_MAX) continue;
        s->list[i] = (list){arena_copy(memory, *bytes, count * sizeof count), count};
        *bytes += count * sizeof count;
    }
}
