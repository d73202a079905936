/* What the files of the sh4 suite share. */
#ifndef SUITES_SH4_SH4_H
#define SUITES_SH4_SH4_H

#include "models/sh4/cpu.h"
#include "suites/suite.h"

SUITE_PROCESSOR(assay_sh4, ASSAY_SH4_REGISTERS)

enum { SH4_PC_SLOT = ASSAY_SH4_PLACE(pc), SH4_SLOTS = ASSAY_SH4_PLACE(sq15) + 1 };
enum { SH4_NO_EXCEPTIONS = 1 }; /* the profile */
enum { SH4_NOP_WORD = 0x0009, SH4_CODE = 0x0C010000, SH4_DATA = 0x0C008000 };

enum { SH4_BUGS = 25 };
extern const rule sh4_rules[SH4_RULES];
extern const directed sh4_directed[];
extern const planted_bug sh4_bugs[SH4_BUGS];
extern const program_style sh4_programs;

/* Answers a case with `execute` in the place of sh4_execute. */
void sh4_answer(sh4_executor *execute, const side *in, side *out, trial *t);

/* Where the instruction under test is. */
uint32_t sh4_tested_pc(const side *in);
void sh4_group_name(unsigned group, buffer *text);
void sh4_describe(const side *in, buffer *text);

/* Whether a case is laid out as those of SingleStepTests are. */
bool sh4_is_published(const side *in);
void sh4_find_erratum(test_case *c, arena *memory);

void sh4_generate(draw *d, side *in);
void sh4_generate_no_op(draw *d, side *in);
/* The FPU's arithmetic needs more cases than its share of the forms gives it. */
const char *sh4_build_arithmetic(side *in, unsigned variant, arena *memory);
/* Draws every register but pc: in user mode, with no trap enabled and with denormals flushed. */
void sh4_draw_registers(draw *d, assay_sh4 *c, bool wide);
/* Draws both banks of floating-point registers and FPUL again, close to each other and to limits.
 */
void sh4_draw_hard_floats(draw *d, assay_sh4 *c, bool wide);
/* An instruction of this form. Its registers often alias each other and `recent`. */
uint32_t sh4_draw_word(draw *d, const sh4_form *form, unsigned recent, bool wide);
/* A register's value that is telling as a shift count. */
uint32_t sh4_draw_count(draw *d);

static inline uint32_t sh4_code_at(const side *in, uint32_t address)
{
    assay_bus bus = suite_bus(in);
    return assay_sh4_fetch(&bus, address);
}

#endif
