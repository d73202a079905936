/* What the files of the gekko.cpu suite share. */
#ifndef SUITES_GEKKO_CPU_SUITE_H
#define SUITES_GEKKO_CPU_SUITE_H

#include "models/gekko/cpu.h"
#include "suites/suite.h"

#define GEKKO_NOP 0x60000000U
enum { GEKKO_CPU_BUGS = 24 };

extern const suite gekko_cpu_suite;
extern const program_style gekko_cpu_programs;
extern const rule gekko_cpu_rules[CPU_RULES];
extern const planted_bug gekko_cpu_bugs[GEKKO_CPU_BUGS];
/* A NULL name ends each. */
extern const directed gekko_cpu_integer_cases[], gekko_cpu_float_cases[];

typedef void gekko_executor(gekko_cpu *cpu, const gekko_instruction *in);

/* Runs a case on `cpu`, whose `reg` and `bus` are set, with `execute` for each instruction.
 * Returns the rules that the last one used. */
rule_set gekko_cpu_run(gekko_cpu *cpu, gekko_executor *execute);
/* Answers a case with `execute` in the place of gekko_execute. */
void gekko_cpu_answer(gekko_executor *execute, const side *in, side *out, trial *t);

void gekko_disassemble(uint32_t word, uint32_t address, buffer *text);
void gekko_cpu_describe(const side *in, buffer *text);
bool gekko_cpu_simplify(side *in, unsigned attempt, arena *memory);

enum { GEKKO_MOST_CELLS = 160 };

/* A case being drawn: its registers, and its memory as address and value. */
typedef struct {
    draw *d;
    uint64_t *reg;
    uint32_t count, cells[2 * GEKKO_MOST_CELLS];
} gekko_sketch;

/* Returns a valid word of this form, and gives values to the registers and memory that it uses.
 * FPSCR, XER and pc must have theirs already. */
uint32_t gekko_draw_instruction(gekko_sketch *k, gekko_form_index form);
/* A double's bits; with `single`, one that a single can hold. */
uint64_t gekko_draw_float(draw *d, bool single);
uint32_t gekko_draw_operand(draw *d, gekko_operand operand);
uint32_t gekko_draw_gqr(draw *d);
uint32_t gekko_draw_fpscr(draw *d);
/* The bits of a word that ask for a record, a link, an absolute target or overflow. */
uint32_t gekko_options(const gekko_form *form);

void gekko_cpu_generate(draw *d, side *in);
void gekko_cpu_generate_no_op(draw *d, side *in);

/* A word of the initial memory. */
static inline uint32_t gekko_word_at(const side *in, uint64_t address)
{
    uint32_t word = 0;
    for (uint32_t i = 0; i < 4; i++) {
        word = word << 8 | memory_at((list){0}, in->list[IN_RAM], (uint32_t)address + i);
    }
    return word;
}

/* Where the instruction under test is: of a program, the last. */
static inline uint32_t gekko_tested(const side *in)
{
    return is_program(in) ? in->list[IN_RUN].word[2] & ~3U : (uint32_t)in->field[GEKKO_PC];
}

/* Adds a big-endian number to the initial memory. */
void gekko_place(side *in, uint32_t address, unsigned bytes, uint64_t value, arena *memory);

#endif
