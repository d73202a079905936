/* A unit's declaration, in the form that readers, writers and the judge work from. */
#ifndef VECTORS_LAYOUT_H
#define VECTORS_LAYOUT_H

#include <assay/offer.h>

#include "vectors/base.h"

enum { MAX_FIELDS = 128, MAX_LISTS = 6, MAX_SLOTS = MAX_FIELDS + MAX_LISTS, MAX_NAME = 63 };

typedef enum { SHAPE_RECORD, SHAPE_PROCESSOR, SHAPE_DEVICE, SHAPE_PICTURE } shape;
extern const char *const shape_names[4];

/* What the words of a list mean. */
typedef enum {
    LIST_WORDS,
    LIST_BYTES,        /* a count, then the bytes; see assay_pack_bytes */
    LIST_IMAGE,        /* width, height, pixels */
    LIST_RUN,          /* ASSAY_RUN_..., and two numbers */
    LIST_MEMORY,       /* address, value; sorted when there are over ASSAY_UNSORTED_CELLS */
    LIST_PINS,         /* cycle, pin, level */
    LIST_BUS,          /* address, value, ASSAY_READ or ASSAY_WRITE */
    LIST_SYNC,         /* cycles */
    LIST_COUNT,        /* one word */
    LIST_STEPS,        /* cycle, ASSAY_READ, ASSAY_WRITE or ASSAY_IRQ, register, value */
    LIST_READS,        /* one value for each step that is not a write */
    LIST_TRANSACTIONS, /* address, kind; see assay_transact */
} list_kind;

/* The lists that processors and devices have without declaring them. */
enum { IN_RUN, IN_RAM, IN_PINS };
enum { OUT_RAM, OUT_CYCLES, OUT_SYNC, OUT_COUNT, OUT_TRANSACTIONS };
enum { IN_STEPS };
enum { OUT_READS };

/* A number, or a list. */
typedef struct {
    const char *name, *about;
    size_t name_length;
    unsigned bits; /* 0 for a list */
    bool is_signed, required;
    uint64_t fallback;
    list_kind kind;
} slot;

typedef struct {
    const uint32_t *word; /* NULL if the list is absent */
    uint32_t count;
} list;

/* The inputs or the outputs: `fields` numbers, then `lists` lists. */
typedef struct {
    slot *slot;
    unsigned fields, lists;
    uint64_t *fallbacks; /* what a case starts with */
    list empty[MAX_LISTS];
} slots;

/* Named bits of every number called `field` or out_`field`, such as a flag. */
typedef struct {
    const char *field, *name;
    unsigned shift, bits;
    bool ignored; /* never compared */
} part;

/* A device's register, or a range of `size` numbers with a cell at every `stride`. */
typedef struct {
    const char *name, *about;
    uint32_t number, size, stride;
} named_register;

/* What a declaration says beyond its table of fields. */
typedef struct {
    const char *name;
    shape shape;
    const part *parts;           /* a NULL field ends them */
    const char *const *pins;     /* a NULL ends them */
    unsigned address_bits;       /* processors */
    unsigned data_bits;          /* of a memory cell or a device's register */
    unsigned registers;          /* devices */
    const named_register *named; /* optional; a NULL name ends them */
    bool has_irq;
    bool has_clock; /* one of assay's devices that needs its ticks */
    bool untimed;   /* a processor whose bus cycles are not modelled: only its state is compared */
    bool uncounted; /* one whose bus log has its data accesses, whose number is not its cycles' */
    bool has_transactions; /* one that has the level ASSAY_TRANSACTIONS, and that output */
    bool zero_registers; /* a processor whose vectors may leave out the registers that start at 0 */
} outline;

typedef struct {
    outline is;
    slots in, out;
} layout;

void layout_init(layout *l, const outline *is, const assay_field *fields, arena *memory);

static inline unsigned slot_count(const slots *s) { return s->fields + s->lists; }

/* Returns the index of the slot with this name in any letter case, or -1. */
int slot_find(const slots *s, const char *name, size_t length);

bool part_of(const part *p, const slot *s);
static inline uint64_t part_mask(const part *p) { return low_bits(p->bits) << p->shift; }

/* Finds "field", "field.part" or "field.BIT" among the numbers. A whole field comes back as a
 * nameless part. */
bool part_find(const layout *l, const slots *s, const char *name, unsigned *index, part *found);

/* Numbers are kept in 64 bits, signed ones sign-extended. */
static inline uint64_t slot_extend(const slot *s, uint64_t bits)
{
    const uint64_t sign = s->is_signed ? UINT64_C(1) << (s->bits - 1) : 0;
    return ((bits & low_bits(s->bits)) ^ sign) - sign;
}

static inline bool slot_holds(const slot *s, uint64_t value)
{
    return slot_extend(s, value) == value;
}

/* Reads a decimal, 0x or $ number. With `hex`, a bare number is hexadecimal. A hexadecimal number
 * gives the bits of a signed field. Unless `any_width`, it must fit the slot. */
bool slot_parse(const slot *s, const char *text, size_t length, bool hex, bool any_width,
                uint64_t *value, problem *why);

/* Writes a value as people read it: decimal when signed or under 5 bits, otherwise 0x. */
const char *slot_format(const slot *s, uint64_t value, char text[24]);

#endif
