/* Random programs, for any processor. The chip draws the instructions; laying them out, cutting a
 * program short and making it simpler are the same for all.
 *
 * A program is a case that runs until it leaves its code (ASSAY_RUN_INSIDE). It must always end, so
 * it branches only forward, and it must not store into its own code. When one fails, the runner
 * finds the shortest start of it that does, and reports that. So for a program a suite's `group`
 * should be that of the last instruction, and its model should set trial.latest. */
#ifndef SUITES_PROGRAM_H
#define SUITES_PROGRAM_H

#include "suites/draw.h"

enum { MOST_INSTRUCTIONS = 256, MOST_STOP_CELLS = 8 };

typedef struct {
    uint32_t *word; /* address, value */
    uint32_t count, room;
} program_cells;

/* One being drawn. */
typedef struct {
    draw *d;
    side *in;
    uint32_t next;    /* the address of the coming instruction, as the program counter has it */
    unsigned left;    /* instructions still to come, this one included */
    uint32_t memo[4]; /* for the chip: what the last instruction wrote, say. They start as 0 */

    uint32_t code_base;
    program_cells code, data;
    bool in_order; /* the data */
} program_draft;

typedef struct {
    unsigned pc;        /* the program counter's slot */
    uint32_t code_base; /* added to an instruction's address to give its cell's */
    /* Draws the registers, the program counter among them, and any data. */
    void (*begin)(program_draft *p);
    /* Appends one instruction, or a few that belong together, and returns how many. It should lean
     * toward what recompilers get wrong, such as operands that alias, or use `memo`. */
    unsigned (*emit)(program_draft *p);
    /* The address after the instruction at `address`, and after its delay slot if it has one. */
    uint32_t (*after)(const side *in, uint32_t address);
    /* Optional: the cells of an instruction that ends a recompiler's block, such as a branch to
     * itself, to follow the code. Returns how many. */
    unsigned (*stop)(const side *in, uint32_t cells[MOST_STOP_CELLS]);
} program_style;

void program_grow(program_draft *p, program_cells *cells);

/* Appends `count` cells, 128 at most, at addresses from `first` on. */
static inline void program_add_cells(program_draft *p, program_cells *cells, uint32_t first,
                                     const uint32_t *values, uint32_t count)
{
    if (cells->count + 2 * count > cells->room) program_grow(p, cells);
    uint32_t *cell = cells->word + cells->count;
    cells->count += 2 * count;
    for (uint32_t i = 0; i < count; i++) {
        *cell++ = first + i;
        *cell++ = values[i];
    }
}

/* Lists cells of data, each only once. Those listed in order of address cost least. */
static inline void program_data_cells(program_draft *p, uint32_t first, const uint32_t *values,
                                      uint32_t count)
{
    p->in_order &= !p->data.count || first > p->data.word[p->data.count - 2];
    program_add_cells(p, &p->data, first, values, count);
}

static inline void program_data(program_draft *p, uint32_t address, uint32_t value)
{
    program_data_cells(p, address, &value, 1);
}

/* Appends cells of code. */
static inline void program_code_cells(program_draft *p, const uint32_t *values, uint32_t count)
{
    p->next += count;
    program_add_cells(p, &p->code, p->code_base + p->next - count, values, count);
}

static inline void program_code(program_draft *p, uint32_t value)
{
    program_code_cells(p, &value, 1);
}

/* Fills in an input that starts with its defaults. */
void program_draw(const program_style *style, draw *d, side *in, unsigned length);

static inline bool is_program(const side *in)
{
    return in->list[IN_RUN].word[0] == ASSAY_RUN_INSIDE;
}

/* Gives the address of each instruction and then the one after the last. Returns how many
 * instructions there are, or 0 if over MOST_INSTRUCTIONS. */
unsigned program_map(const program_style *style, const side *in,
                     uint32_t starts[MOST_INSTRUCTIONS + 1]);

/* The address of the last instruction. */
uint32_t program_last(const program_style *style, const side *in);

/* Whether it starts at its first instruction, and is still followed by a stop if `before` was. */
bool program_is_whole(const program_style *style, const side *in, const side *before);

/* Removes the code from `start` up to `end`, and moves what follows down. Replaces the lists. */
void program_remove(const program_style *style, side *in, uint32_t start, uint32_t end,
                    arena *memory);

#endif
