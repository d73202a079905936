/* What the GDB driver must know of a processor, and of one case for it. */
#ifndef RUNNER_GDB_TARGET_H
#define RUNNER_GDB_TARGET_H

#include "suites/suite.h"

/* The end of the stub's RAM is ours: a page of helpers, then for a shuttle a page of code and its
 * records. They are apart because QEMU runs a page with a breakpoint an instruction at a time, and
 * write-protects one that it has run. */
enum { GDB_PAGE = 0x1000, GDB_RESERVED = 0x10000, GDB_RECORDS = 2 * GDB_PAGE };
/* The helpers, each one instruction, by their place in that page. */
enum { GDB_PARK = 0, GDB_STORE = 4, GDB_PREPARE = 8, GDB_HELPER_BYTES = 12 };

/* Four bytes of memory, in the order of their addresses. */
typedef struct {
    uint32_t address;
    uint8_t before[4], after[4];
    bool is_code;
} gdb_word;

typedef struct {
    side in, want; /* `want` is the model's answer */
    rule_set rules;
    gdb_word *words; /* all that it may touch, by address */
    size_t word_count;
    bool needs_preparing;
    bool is_unaligned; /* so a stub may reach into the words beside those that the model does */

    uint64_t *got;     /* the stub's registers */
    bool is_answered;  /* those and the words' `after` are filled in */
    uint32_t declined; /* 0, ASSAY_UNSUPPORTED or ASSAY_ABORTED */
    const char *reason;
} gdb_case;

typedef enum {
    GDB_PLAIN,
    GDB_UNUSED,   /* left as the stub had them */
    GDB_OBSOLETE, /* likewise, and a short block leaves them out */
    GDB_COPY,     /* written, and not read */
} gdb_use;

/* Registers with consecutive GDB numbers and slots. A count of 0 ends a table of them. */
typedef struct {
    unsigned count, bytes, slot;
    gdb_use use;
} gdb_registers;

/* A rule of the model that a stub cannot be held to. A NULL reason ends a table of them. */
typedef struct {
    unsigned rule;
    const char *reason;
} gdb_bar;

typedef struct gdb_shuttle gdb_shuttle; /* runner/gdb/shuttle.h */

typedef struct {
    const suite *suite;
    bool is_big_endian;
    uint16_t elf_machine;
    uint32_t elf_flags;
    uint32_t ram[2]; /* of the program that we give to a stub: its first and last address */

    const gdb_registers *registers;
    const char *const *without; /* a NULL ends them */
    unsigned pc, r0, status;    /* slots; r1 follows r0 */
    uint32_t calm_status;       /* for running helpers */
    /* A branch to itself; a store of r0's low byte at r1; and an instruction that moves r0 to the
     * slot `prepared`, where writing that through the stub is not enough. */
    uint32_t helpers[3];
    unsigned prepared;

    unsigned (*instruction_size)(const side *state);
    const gdb_bar *bars;
    /* Why the case must not be sent, given one instruction of it; or NULL. */
    const char *(*refusal)(gdb_case *c, uint32_t instruction, uint32_t address);
    /* Optional: whether the instruction has a delay slot. */
    bool (*is_delayed)(uint32_t instruction);
    const gdb_shuttle *shuttle; /* optional */
} gdb_target;

extern const gdb_target gdb_arm7, gdb_gekko, gdb_sh4;

#define GDB_EXCEPTION "a GDB stub is sent nothing that takes an exception"
#define GDB_PRIVILEGED "a GDB stub is sent nothing that needs a privileged mode"

static inline void gdb_put(const gdb_target *t, uint8_t *at, unsigned bytes, uint64_t value)
{
    for (unsigned i = 0; i < bytes; i++)
        at[t->is_big_endian ? bytes - 1 - i : i] = (uint8_t)(value >> 8 * i);
}

static inline uint64_t gdb_get(const gdb_target *t, const uint8_t *at, unsigned bytes)
{
    uint64_t value = 0;
    for (unsigned i = 0; i < bytes; i++)
        value = value << 8 | at[t->is_big_endian ? i : bytes - 1 - i];
    return value;
}

/* The instruction in the case's initial memory. */
static inline uint32_t gdb_instruction(const gdb_target *t, const gdb_case *c, uint32_t address,
                                       unsigned size)
{
    uint8_t bytes[4];
    for (unsigned i = 0; i < size; i++)
        bytes[i] = (uint8_t)memory_at((list){0}, c->in.list[IN_RAM], address + i);
    return (uint32_t)gdb_get(t, bytes, size);
}

static inline bool gdb_is_single(const gdb_case *c)
{
    const uint32_t *run = c->in.list[IN_RUN].word;
    return run[0] == ASSAY_RUN_INSTRUCTIONS && run[1] == 1;
}

/* Whether it runs as a block, to a breakpoint. A lone branch with its slot is stepped instead, so
 * that it may lead anywhere. */
static inline bool gdb_is_block(const gdb_target *t, const gdb_case *c)
{
    const uint32_t *run = c->in.list[IN_RUN].word, size = t->instruction_size(&c->in);
    return run[0] == ASSAY_RUN_INSIDE &&
           !(t->is_delayed && run[2] - run[1] == 2 * size - 1 && c->in.field[t->pc] == run[1] &&
             t->is_delayed(gdb_instruction(t, c, run[1], size)));
}

static inline void gdb_decline(gdb_case *c, uint32_t why, const char *reason)
{
    c->declined = why;
    c->reason = reason;
}

#endif
