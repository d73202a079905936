/* Moves one case's values between a batch and an adapter's struct. Adapters use only the types. */
#ifndef ASSAY_CURSOR_H
#define ASSAY_CURSOR_H

#include "bus.h"
#include "offer.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Ends the current case from any depth. It fails, and reads as "aborted: reason".
 * This is a longjmp: C++ destructors on the way may not run. */
void assay_abort(const char *reason);
/* Ends the current case in the same way, as one that the core cannot run. It is skipped. */
void assay_unsupported(const char *reason);
/* Returns zeroed memory that lasts until the current case has been answered. */
void *assay_scratch(size_t bytes);
/* The profile in force, or "". */
const char *assay_profile(void);

#ifdef __cplusplus
}
#endif

typedef uint32_t assay_u32;
typedef int32_t assay_s32;
typedef uint64_t assay_u64;
typedef int64_t assay_s64;

/* To answer with a list, point it at assay_scratch memory or at a buffer of your own. */
typedef struct {
    const uint32_t *data;
    uint32_t count;
} assay_words;

typedef struct {
    const uint8_t *data;
    uint32_t count;
} assay_bytes;

typedef struct {
    const uint32_t *pixels; /* 0xRRGGBBAA, row by row from the top */
    uint32_t width, height;
} assay_image;

struct assay_cursor {
    assay_batch *batch;
    const assay_offer *offer;
    volatile uint32_t row;
    const uint32_t *in;     /* the next input list */
    uint32_t answered;      /* batch->out_used when the current case began */
    void **scratch;         /* a chain of blocks, each starting with a link to the next */
    assay_bus_storage *bus; /* allocated on first use */
};

static inline void assay_end_case(assay_cursor *cursor)
{
    while (cursor->scratch) {
        void **next = (void **)*cursor->scratch;
        free(cursor->scratch);
        cursor->scratch = next;
    }
    cursor->answered = cursor->batch->out_used;
}

/* Appends an output list of `count` words, and returns them to be filled. */
static inline uint32_t *assay_out_list(assay_cursor *cursor, uint32_t count)
{
    assay_batch *batch = cursor->batch;
    uint32_t *list;
    if (count > 4096U * 4096U + 2) assay_abort("an output is larger than 4096 x 4096 words");
    if (batch->out_room - batch->out_used <= count) batch->reserve(batch, count + 1);
    list = batch->out_lists + batch->out_used;
    batch->out_used += count + 1;
    *list = count;
    return list + 1;
}

static inline void assay_copy_list(assay_cursor *cursor, const uint32_t *words, uint32_t count)
{
    uint32_t *list = assay_out_list(cursor, count);
    if (count) memcpy(list, words, count * sizeof *list);
}

/* A list holds bytes as their count, then four to a word with the first in the top bits. */
static inline void assay_pack_bytes(uint32_t *list, const uint8_t *bytes, uint32_t count)
{
    uint32_t i;
    list[0] = count;
    memset(list + 1, 0, ((size_t)count + 3) / 4 * sizeof *list);
    for (i = 0; i < count; i++) list[1 + i / 4] |= (uint32_t)bytes[i] << (24 - 8 * (i % 4));
}

static inline void assay_unpack_bytes(uint8_t *bytes, const uint32_t *list)
{
    uint32_t i;
    for (i = 0; i < list[0]; i++) bytes[i] = (uint8_t)(list[1 + i / 4] >> (24 - 8 * (i % 4)));
}

/* assay_take_TYPE reads the next input, and assay_give_TYPE writes the next output. */
typedef struct {
    assay_cursor *cursor;
    void *const *column;
    uint32_t row;
} assay_place;

#define ASSAY_NUMBER_ACCESS(type)                                                \
    static inline assay_##type assay_take_##type(assay_place *place)             \
    {                                                                            \
        return ((const assay_##type *)*place->column++)[place->row];             \
    }                                                                            \
    static inline void assay_give_##type(assay_place *place, assay_##type value) \
    {                                                                            \
        ((assay_##type *)*place->column++)[place->row] = value;                  \
    }
ASSAY_NUMBER_ACCESS(u32)
ASSAY_NUMBER_ACCESS(s32)
ASSAY_NUMBER_ACCESS(u64)
ASSAY_NUMBER_ACCESS(s64)

static inline assay_words assay_take_words(assay_place *place)
{
    assay_words words;
    words.count = *place->cursor->in;
    words.data = place->cursor->in + 1;
    place->cursor->in = words.data + words.count;
    return words;
}

static inline void assay_give_words(assay_place *place, assay_words words)
{
    assay_copy_list(place->cursor, words.data, words.count);
}

static inline assay_bytes assay_take_bytes(assay_place *place)
{
    const assay_words list = assay_take_words(place);
    assay_bytes bytes;
    uint8_t *data = (uint8_t *)assay_scratch(list.data[0]);
    assay_unpack_bytes(data, list.data);
    bytes.data = data;
    bytes.count = list.data[0];
    return bytes;
}

static inline void assay_give_bytes(assay_place *place, assay_bytes bytes)
{
    const uint32_t words = 1 + bytes.count / 4 + (bytes.count % 4 != 0);
    assay_pack_bytes(assay_out_list(place->cursor, words), bytes.data, bytes.count);
}

/* A list holds an image as its width, its height and its pixels. */
static inline assay_image assay_take_image(assay_place *place)
{
    const assay_words list = assay_take_words(place);
    assay_image image;
    image.width = list.data[0];
    image.height = list.data[1];
    image.pixels = list.data + 2;
    return image;
}

static inline void assay_give_image(assay_place *place, assay_image image)
{
    const uint32_t pixels = image.width * image.height;
    uint32_t *list;
    if (image.width > 4096 || image.height > 4096) assay_abort("an image is over 4096 x 4096");
    list = assay_out_list(place->cursor, 2 + pixels);
    list[0] = image.width;
    list[1] = image.height;
    if (pixels) memcpy(list + 2, image.pixels, pixels * sizeof *list);
}

static inline void assay_overrun(void) { assay_abort("still running after 65536 cycles"); }

static inline void assay_take_bus(assay_place *place, assay_bus *bus)
{
    assay_cursor *cursor = place->cursor;
    assay_words list;
    if (!cursor->bus) cursor->bus = (assay_bus_storage *)assay_resize(NULL, sizeof *cursor->bus);
    memset(bus, 0, sizeof *bus);
    bus->storage = cursor->bus;
    bus->overrun = assay_overrun;
    bus->run = assay_take_words(place).data;
    list = assay_take_words(place);
    bus->cells = list.data;
    bus->cell_count = list.count / 2;
    list = assay_take_words(place);
    bus->pins = list.data;
    bus->pin_count = list.count / 3;
}

static inline void assay_give_bus(assay_place *place, const assay_bus *bus)
{
    assay_cursor *cursor = place->cursor;
    const int logs = cursor->offer->level >= ASSAY_BUS;
    assay_copy_list(cursor, bus->storage->written, 2 * bus->written_count);
    assay_copy_list(cursor, bus->storage->log, logs ? 3 * bus->accesses : 0);
    assay_copy_list(cursor, bus->storage->sync, bus->sync_count);
    *assay_out_list(cursor, 1) = bus->cycles && !logs ? bus->cycles : bus->accesses;
    if (cursor->offer->level == ASSAY_TRANSACTIONS)
        assay_copy_list(cursor, bus->storage->transactions, 2 * bus->transaction_count);
}

#endif
