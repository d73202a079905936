/* What the files of the arm7 suite share. */
#ifndef SUITES_ARM7_ARM7_H
#define SUITES_ARM7_ARM7_H

#include "models/arm7/cpu.h"
#include "models/arm7/thumb.h"
#include "suites/suite.h"

SUITE_PROCESSOR(assay_arm7, ASSAY_ARM7_REGISTERS)

enum { ARM7_PC_SLOT, ARM7_CPSR_SLOT = offsetof(assay_arm7, cpsr) / sizeof(uint32_t) };
enum { ARM7_ANY_CHIP, ARM7_TDMI, ARM7_DI }; /* profiles */

/* A group of ARM instructions. Those of Thumb follow them. */
typedef struct {
    const char *name;
    uint32_t mask, match;
} arm7_form;

enum { ARM7_DATA_FORMS = 48, ARM7_FORMS = 80, ARM7_GROUPS = ARM7_FORMS + THUMB_FORMS + 1 };
enum { ARM7_INTERRUPT_GROUP = ARM7_GROUPS - 1 };
extern const arm7_form arm7_forms[ARM7_FORMS];

enum { ARM7_BUGS = 30 };
extern const rule arm7_rules[ARM7_RULES];
extern const directed arm7_directed[];
extern const planted_bug arm7_bugs[ARM7_BUGS];
extern const program_style arm7_programs;

/* Answers a case with `execute` in the place of arm7_execute. */
void arm7_answer(arm7_executor *execute, const side *in, side *out, trial *t);

/* The first form that matches. The last matches anything. */
const arm7_form *arm7_form_of(uint32_t word);
unsigned arm7_group(const side *in);
void arm7_group_name(unsigned group, buffer *text);
void arm7_describe(const side *in, buffer *text);

void arm7_generate(draw *d, side *in);
void arm7_generate_no_op(draw *d, side *in);
/* An instruction of each group in turn that does not jump, and one that does nothing after it. */
const char *arm7_build_pair(side *in, unsigned variant, arena *memory);
/* Draws every register but pc, in ARM state. */
void arm7_draw_registers(draw *d, assay_arm7 *c);
/* An ARM instruction of this form that always runs. Its registers often alias each other and
 * `recent`, and its counts are often at the edges. */
uint32_t arm7_draw_word(draw *d, const arm7_form *form, unsigned recent);
/* A register's value that is telling as a shift count. */
uint32_t arm7_draw_count(draw *d);

static inline uint32_t arm7_with(uint32_t word, unsigned shift, unsigned n)
{
    return (word & ~(15U << shift)) | n << shift;
}

static inline unsigned arm7_instruction_size(const side *in)
{
    return in->field[ARM7_CPSR_SLOT] & ARM7_T ? 2 : 4;
}

static inline uint32_t arm7_code_at(const side *in, uint32_t address)
{
    assay_bus bus = suite_bus(in);
    return assay_arm7_fetch(&bus, address, arm7_instruction_size(in));
}

/* Where the instruction under test is: a program's last. */
static inline uint32_t arm7_tested_pc(const side *in)
{
    return is_program(in) ? in->list[IN_RUN].word[2] & (0 - arm7_instruction_size(in))
                          : (uint32_t)in->field[ARM7_PC_SLOT];
}

#endif
