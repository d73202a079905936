/* What a case is: the inputs of a unit, and perhaps the answer that a vector expects. */
#ifndef VECTORS_CASE_H
#define VECTORS_CASE_H

#include <assay/bus.h>
#include <assay/device.h>

#include "vectors/layout.h"

enum { MAX_CASE_BYTES = 16 << 20, MAX_IMAGE_SIDE = 4096 };

/* A unit's inputs or its outputs, in the order of its slots. The memory is an arena's. */
typedef struct {
    uint64_t *field;
    list list[MAX_LISTS];
} side;

/* A reason to distrust some outputs of a published vector. */
typedef struct {
    const char *reason;
    const char *outputs; /* names, separated by spaces */
} erratum;

typedef struct {
    side in;
    side want; /* want.field is NULL when the case has no expected answer */
    /* The bits of each output number that the vector gives, or NULL for all. */
    uint64_t *mask;
    const uint32_t *read_mask; /* likewise for each of a device's reads */
    const char *name;          /* NULL if it has none */
    const erratum *erratum;
    bool doubted;   /* `want` came from a rule in doubt, so the model's doubts apply to it */
    uint64_t place; /* the byte in a file, or the index among generated cases */
} test_case;

/* Allocates the numbers, all at their defaults, and gives each input list its empty form. */
void side_init(side *s, const slots *of, arena *memory);
/* Starts a case with those inputs and no expected answer. */
void case_begin(test_case *c, const layout *l, uint64_t place, arena *memory);
void side_copy(side *to, const side *from, const slots *of, arena *memory);
bool side_equal(const side *a, const side *b, const slots *of);
uint64_t side_hash(const side *s, const slots *of, uint64_t seed);

static inline list list_copy(arena *memory, const uint32_t *words, size_t count)
{
    return (list){arena_copy(memory, words, count * sizeof *words), (uint32_t)count};
}

static inline bool list_equal(list a, list b)
{
    return a.count == b.count &&
           (!a.count || memcmp(a.word, b.word, a.count * sizeof *a.word) == 0);
}

/* Gives *l `count` uninitialised words, and returns them. */
static inline uint32_t *list_new(list *l, arena *memory, size_t count)
{
    uint32_t *words = arena_take(memory, count * sizeof *words);
    *l = (list){words, (uint32_t)count};
    return words;
}

/* Makes *l an image, and returns its uninitialised pixels. */
uint32_t *image_new(list *l, arena *memory, uint32_t width, uint32_t height);
list bytes_copy(arena *memory, const uint8_t *bytes, size_t count);
/* Returns a LIST_BYTES as plain bytes, l.word[0] of them. */
uint8_t *bytes_of(list l, arena *memory);
list run_for(arena *memory, uint32_t kind, uint32_t first, uint32_t second);

/* Words in each row of a list. */
unsigned list_width(list_kind kind);
/* Whether the words could be an output list of this kind. */
static inline bool list_well_formed(list l, list_kind kind)
{
    if (kind == LIST_MEMORY || kind == LIST_TRANSACTIONS) return l.count % 2 == 0;
    if (kind == LIST_BUS) return l.count % 3 == 0;
    if (kind == LIST_COUNT) return l.count == 1;
    if (kind == LIST_BYTES) return l.count >= 1 && l.count == 1 + ((uint64_t)l.word[0] + 3) / 4;
    return kind != LIST_IMAGE ||
           (l.count >= 2 && l.word[0] <= MAX_IMAGE_SIDE && l.word[1] <= MAX_IMAGE_SIDE &&
            l.count == 2 + l.word[0] * l.word[1]);
}

/* Sorts memory by address, keeping the last value of an address that is listed twice. */
list memory_sorted(list cells, arena *memory);

/* Sorted, with the later list's value where both have an address. */
list memory_joined(list earlier, list later, arena *memory);

/* Puts memory in the order that LIST_MEMORY promises. */
static inline list memory_ordered(list cells, arena *memory)
{
    return cells.count > 2 * ASSAY_UNSORTED_CELLS ? memory_sorted(cells, memory) : cells;
}

/* The value at `address` in `final`, or else in `initial`, or else 0. */
static inline uint32_t memory_at(list final, list initial, uint32_t address)
{
    const uint32_t *value = assay_find_cell(final.word, final.count / 2, address);
    if (!value) value = assay_find_cell(initial.word, initial.count / 2, address);
    return value ? *value : 0;
}

/* Hashes the unit's name and the canonical input: memory sorted, defaults and zeros left out. */
uint64_t case_id(const layout *l, const side *in, arena *scratch);

/* A side as bytes, for passing between processes of one build. Unpacking advances *bytes. */
void side_pack(buffer *out, const side *s, const slots *of);
void side_unpack(side *s, const slots *of, const char **bytes, arena *memory);

#endif
