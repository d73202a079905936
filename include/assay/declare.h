/* Declares a unit from one list of its fields. assay's units and an adapter's own do it alike:
 *
 *     #define ADDER_FIELDS(IN, OUT)                        \
 *         IN(u32, a, 8, ASSAY_REQUIRED, "first operand")   \
 *         IN(u32, b, 8, 0, "second operand; 0 if absent")  \
 *         OUT(u32, out, 9, "the sum")
 *     ASSAY_RECORD(adder, "my.adder", ADDER_FIELDS)
 *
 * That gives the struct `adder`, one case's inputs and outputs, and
 *
 *     assay_offer *adder_offer(assay_adapter *adapter, void (*function)(adder *));
 *
 * Types are u32 and s32 for up to 32 bits, and u64 and s64 for 33 to 64. ASSAY_PICTURE also takes
 * words, bytes and image (their bits are 0), and needs no image among them. */
#ifndef ASSAY_DECLARE_H
#define ASSAY_DECLARE_H

#include "cursor.h"

/* clang-format off */
#define ASSAY_IN_NONE(type, name, bits, fallback, about)
#define ASSAY_OUT_NONE(type, name, bits, about)
#define ASSAY_IN_MEMBER(type, name, bits, fallback, about) assay_##type name;
#define ASSAY_OUT_MEMBER(type, name, bits, about) assay_##type name;
#define ASSAY_IN_ROW(type, name, bits, fallback, about) \
    {#name, 0, ASSAY_TYPE_##type, bits, fallback, about},
#define ASSAY_OUT_ROW(type, name, bits, about) \
    {#name, 1, ASSAY_TYPE_##type, bits, ASSAY_REQUIRED, about},
#define ASSAY_REGISTER_ROW(type, name, bits, about) \
    ASSAY_IN_ROW(type, name, bits, ASSAY_REQUIRED, about)
#define ASSAY_REGISTER_TAKE(type, name, bits, about) c.name = assay_take_##type(&place);
#define ASSAY_IN_TAKE(type, name, bits, fallback, about) c.name = assay_take_##type(&place);
#define ASSAY_OUT_CLEAR(type, name, bits, about) memset(&c.name, 0, sizeof c.name);
#define ASSAY_OUT_GIVE(type, name, bits, about) assay_give_##type(&place, c.name);

/* T_fields, T_loop and T_offer, given the table's rows and what to do around each call. */
#define ASSAY_DEFINE(T, unit, shape, rows, before, after)                            \
    static inline const assay_field *T##_fields(void)                                \
    {                                                                                \
        static const assay_field fields[] = {rows {NULL, 0, 0, 0, 0, NULL}};         \
        return fields;                                                               \
    }                                                                                \
    static inline void T##_loop(assay_cursor *cursor)                                \
    {                                                                                \
        void (*function)(T *) = (void (*)(T *))cursor->offer->function;              \
        void *const *columns = cursor->batch->columns;                               \
        const uint32_t count = cursor->batch->count;                                 \
        uint32_t row;                                                                \
        for (row = cursor->row; row < count; row++) {                                \
            assay_place place = {cursor, columns, row};                              \
            T c;                                                                     \
            before                                                                   \
            cursor->row = row;                                                       \
            function(&c);                                                            \
            after                                                                    \
        }                                                                            \
    }                                                                                \
    static inline assay_offer *T##_offer(assay_adapter *adapter, void (*function)(T *)) \
    {                                                                                \
        assay_offer *offer = assay_add_offer(adapter, unit, shape, T##_loop);        \
        offer->fields = T##_fields();                                                \
        offer->function = (void (*)(void))function;                                  \
        return offer;                                                                \
    }

/* Inputs and outputs, some of them lists. */
#define ASSAY_PICTURE(T, unit, FIELDS)                                               \
    typedef struct { FIELDS(ASSAY_IN_MEMBER, ASSAY_OUT_MEMBER) } T;                  \
    ASSAY_DEFINE(T, unit, "picture",                                                 \
                 FIELDS(ASSAY_IN_ROW, ASSAY_OUT_NONE) FIELDS(ASSAY_IN_NONE, ASSAY_OUT_ROW), \
                 FIELDS(ASSAY_IN_TAKE, ASSAY_OUT_CLEAR),                             \
                 FIELDS(ASSAY_IN_NONE, ASSAY_OUT_GIVE) assay_end_case(cursor);)

/* Registers, each both an input and an output, and `bus`. */
#define ASSAY_PROCESSOR(T, unit, REGISTERS)                                          \
    typedef struct { REGISTERS(ASSAY_OUT_MEMBER) assay_bus *bus; } T;                \
    ASSAY_DEFINE(T, unit, "processor",                                               \
                 REGISTERS(ASSAY_REGISTER_ROW) REGISTERS(ASSAY_OUT_ROW),             \
                 assay_bus bus; REGISTERS(ASSAY_REGISTER_TAKE)                       \
                 assay_take_bus(&place, &bus); c.bus = &bus;,                        \
                 REGISTERS(ASSAY_OUT_GIVE) assay_give_bus(&place, &bus);             \
                 assay_end_case(cursor);)

/* ASSAY_BATCH collects this many answers in local arrays, which can alias no input. */
#define ASSAY_TILE 64

#define ASSAY_IN_COLUMN(type, name, bits, fallback, about) const assay_##type *name;
#define ASSAY_OUT_COLUMN(type, name, bits, about) assay_##type *name;
#define ASSAY_IN_FIND(type, name, bits, fallback, about) found.name = (const assay_##type *)*column++;
#define ASSAY_OUT_FIND(type, name, bits, about) found.name = (assay_##type *)*column++;
#define ASSAY_IN_GET(type, name, bits, fallback, about) c.name = columns->name[row];
#define ASSAY_OUT_ZERO(type, name, bits, about) c.name = 0;
#define ASSAY_OUT_TILE(type, name, bits, about) assay_##type name[ASSAY_TILE];
#define ASSAY_OUT_PUT(type, name, bits, about) tile->name[at] = c->name;
#define ASSAY_OUT_FLUSH(type, name, bits, about) \
    memcpy(columns->name + row, tile->name, count * sizeof tile->name[0]);

/* Numbers in, numbers out. Also gives T_columns_of(batch), for batch functions written by hand. */
#define ASSAY_RECORD(T, unit, FIELDS)                                                \
    typedef struct { FIELDS(ASSAY_IN_MEMBER, ASSAY_OUT_MEMBER) } T;                  \
    typedef struct { FIELDS(ASSAY_IN_COLUMN, ASSAY_OUT_COLUMN) } T##_columns;        \
    typedef struct { FIELDS(ASSAY_IN_NONE, ASSAY_OUT_TILE) } T##_tile;               \
    ASSAY_DEFINE(T, unit, "record",                                                  \
                 FIELDS(ASSAY_IN_ROW, ASSAY_OUT_NONE) FIELDS(ASSAY_IN_NONE, ASSAY_OUT_ROW), \
                 FIELDS(ASSAY_IN_TAKE, ASSAY_OUT_ZERO),                              \
                 FIELDS(ASSAY_IN_NONE, ASSAY_OUT_GIVE))                              \
    static inline T##_columns T##_columns_of(const assay_batch *batch)               \
    {                                                                                \
        void *const *column = batch->columns;                                        \
        T##_columns found;                                                           \
        FIELDS(ASSAY_IN_FIND, ASSAY_OUT_NONE) FIELDS(ASSAY_IN_NONE, ASSAY_OUT_FIND)  \
        return found;                                                                \
    }                                                                                \
    static inline T T##_get(const T##_columns *columns, size_t row)                  \
    {                                                                                \
        T c;                                                                         \
        FIELDS(ASSAY_IN_GET, ASSAY_OUT_ZERO)                                         \
        return c;                                                                    \
    }                                                                                \
    static inline void T##_put(T##_tile *tile, size_t at, const T *c)                \
    {                                                                                \
        FIELDS(ASSAY_IN_NONE, ASSAY_OUT_PUT)                                         \
    }                                                                                \
    static inline void T##_flush(const T##_columns *columns, size_t row,             \
                                 const T##_tile *tile, size_t count)                 \
    {                                                                                \
        FIELDS(ASSAY_IN_NONE, ASSAY_OUT_FLUSH)                                       \
    }

/* Defines the batch function `name` from a record unit's per-case function, as a loop that the
 * compiler can inline and vectorise (build with -O3 -march=native). Use it with
 *     T_offer(adapter, function)->batch = name; */
#define ASSAY_BATCH(name, T, function)                                               \
    static void name(assay_batch *batch)                                             \
    {                                                                                \
        const T##_columns columns = T##_columns_of(batch);                           \
        const size_t count = batch->count;                                           \
        size_t row, at;                                                              \
        for (row = 0; row < count; row += ASSAY_TILE) {                              \
            const size_t length = count - row < ASSAY_TILE ? count - row : ASSAY_TILE; \
            T##_tile tile;                                                           \
            for (at = 0; at < length; at++) {                                        \
                T c = T##_get(&columns, row + at);                                   \
                function(&c);                                                        \
                T##_put(&tile, at, &c);                                              \
            }                                                                        \
            if (length == ASSAY_TILE) T##_flush(&columns, row, &tile, ASSAY_TILE);   \
            else T##_flush(&columns, row, &tile, length);                            \
        }                                                                            \
    }
/* clang-format on */

#endif
