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

/* One being drawn. */
typedef struct {
    draw *d;
    side *in;
    uint32_t next;    /* the address of the coming instruction, as the program counter has it */
    unsigned left;    /* instructions still to come, this one included */
    uint32_t memo[4]; /* for the chip: what the last instruction wrote, say. They start as 0 */

    uint32_t code_base, *cells;
    size_t count, room;
    bool in_order;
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

/* Lists a cell of data. Cells listed in order of address, and so data below the code, cost least.
 */
void program_data(program_draft *p, uint32_t address, uint32_t value);
/* Appends a cell of code. */
static inline void program_code(program_draft *p, uint32_t value)
{
    program_data(p, p->code_base + p->next++, value);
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
