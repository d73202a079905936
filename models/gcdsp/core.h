/* The DSP's processor, without its devices or timing. core.c steers the program, and transfer.c
 * moves data. Where no source says what happens, the model notes what it no longer knows. */
#ifndef MODELS_GCDSP_CORE_H
#define MODELS_GCDSP_CORE_H

#include <assay/gcdsp_core.h>

#include "models/gcdsp/address.h"
#include "models/gcdsp/alu.h"

/* They follow the ALU's. suites/gcdsp/core_rules.c has each one's sentence and evidence. */
enum {
    DSP_FIRST_ADDRESS_RULE = DSP_ALU_RULES,
    DSP_RULE_READ_BACK = DSP_FIRST_ADDRESS_RULE + DSP_ADDRESS_RULES,
    DSP_RULE_HIGH_BYTE,
    DSP_RULE_PRODUCT_BYTE,
    DSP_RULE_PAGE_BYTE,
    DSP_RULE_STATUS_MOVE,
    DSP_RULE_WRITE_EXTENDS,
    DSP_RULE_MOVE_SATURATES,
    DSP_RULE_STORE_SATURATES,
    DSP_RULE_CLEARED_SPLIT,
    DSP_RULE_COPY,
    DSP_RULE_SHORT_IMMEDIATE,
    DSP_RULE_LOAD,
    DSP_RULE_STORE,
    DSP_RULE_PAGE,
    DSP_RULE_DEVICE_STORE,
    DSP_RULE_CODE_LOAD,
    DSP_RULE_MODIFY_AFTER,
    DSP_RULE_LOAD_WINS,
    DSP_RULE_PARALLEL,
    DSP_RULE_PARALLEL_STORE,
    DSP_RULE_DUAL_LOAD,
    DSP_RULE_SAME_BANK,
    DSP_RULE_PAIR_LOAD_ANYWHERE,
    DSP_RULE_LOAD_BEFORE_STORE,
    DSP_RULE_READS_FIRST,
    DSP_RULE_WRITES_MERGE,
    DSP_RULE_STACK_MOVE,
    DSP_RULE_STACK_FAULT,
    DSP_RULE_LOOP_STACKS_APART,
    DSP_RULE_END_STACK_PUSH,
    DSP_RULE_END_STACK_POP,
    DSP_RULE_SIGNED_CONDITION,
    DSP_RULE_FLAG_CONDITION,
    DSP_RULE_RANGE_CONDITION,
    DSP_RULE_IF,
    DSP_RULE_SKIPS_ONE_WORD,
    DSP_RULE_JUMP,
    DSP_RULE_CALL,
    DSP_RULE_RETURN,
    DSP_RULE_REGISTER_JUMP,
    DSP_RULE_NEVER_JUMPS,
    DSP_RULE_RESUME,
    DSP_RULE_REPEAT,
    DSP_RULE_BLOCK_LOOP,
    DSP_RULE_LOOP_STACKS,
    DSP_RULE_LOOP_LAST_WORD,
    DSP_RULE_ZERO_COUNT,
    DSP_RULE_NO_LOOP,
    DSP_RULE_HALT,
    DSP_RULE_HALT_PC,
    DSP_RULE_ROM_VECTORS,
    DSP_RULE_TRAP,
    DSP_RULE_RESERVED,
    DSP_RULE_AFTER_DOUBT,
    DSP_RULE_NEXT,
    DSP_CORE_RULES
};

enum { DSP_RAM_WORDS = 0x1000, DSP_ROM = 0x8000, DSP_COEFFICIENTS = 0xFFA0 };
enum { DSP_STACK_VECTOR = 2, DSP_TRAP_VECTOR = 4 };

typedef struct {
    uint16_t entry[8]; /* st1, st2 and st3 have only four */
    uint16_t count;
} dsp_stack;

/* Whether it is known how the product is split between its sum and carry words. */
typedef enum { DSP_SPLIT_KNOWN, DSP_SPLIT_MULTIPLIED, DSP_SPLIT_ACCUMULATED } dsp_split;

/* Beside the registers' own bits in dsp_unknown.registers. */
#define DSP_UNKNOWN_PC (UINT64_C(1) << DSP_REGISTERS)
#define DSP_UNKNOWN_MEMORY (DSP_UNKNOWN_PC << 1)

typedef struct {
    uint64_t registers; /* bit n is register n; if any is set, the next step loses everything */
    uint16_t status;    /* bits of sr; these are followed until they are overwritten or used */
    dsp_split split;
    const char *why; /* set once everything is lost: what the program did */
} dsp_unknown;

typedef struct {
    dsp_datapath data;
    uint16_t addressing[DSP_ST0]; /* ar, ix and wr */
    uint16_t pc, cr;
    dsp_stack stack[4];
    uint16_t repeats; /* rounds of a LOOP that are left */
    uint16_t loops;   /* block loops that are open */
    bool rom_vectors, halted, stack_fault;
    dsp_unknown unknown;
    rule_set rules;
} dsp_core;

/* No instruction stores into code, so a word that the case lists is as it was. */
static inline uint16_t dsp_code_word(assay_bus *bus, uint16_t address)
{
    const uint32_t *listed = assay_initial_cell(bus, address);
    return listed ? (uint16_t)*listed : assay_gcdsp_fetch(bus, address);
}

static inline dsp_instruction dsp_fetch(assay_bus *bus, uint16_t pc)
{
    const uint16_t word = dsp_code_word(bus, pc);
    const dsp_form *form = &dsp_forms[dsp_decode(word)];
    return (dsp_instruction){form, word,
                             dsp_length(form) == 2 ? dsp_code_word(bus, (uint16_t)(pc + 1)) : 0};
}

/* Runs the instruction at pc, as <assay/gcdsp_core.h> defines a step. */
void dsp_step(dsp_core *cpu, assay_bus *bus);
/* The rest of a step, once the instruction at pc is known. */
void dsp_step_fetched(dsp_core *cpu, assay_bus *bus, dsp_instruction is);

/* Runs an instruction that computes or moves data, or both, and leaves pc alone. */
void dsp_execute(dsp_core *cpu, assay_bus *bus, dsp_instruction instruction);

/* As a move does it: stacks are pushed and popped, and 40-bit mode applies. */
uint16_t dsp_read_register(dsp_core *cpu, unsigned number);
void dsp_write_register(dsp_core *cpu, unsigned number, uint16_t value);

/* Where an operand in memory is, as an address of the bus. */
uint32_t dsp_operand_address(const dsp_core *cpu, dsp_instruction instruction, dsp_operand operand);

static inline void dsp_lose(dsp_core *cpu, const char *why)
{
    cpu->unknown.registers = UINT64_MAX;
    if (!cpu->unknown.why) cpu->unknown.why = why;
}

static inline void dsp_use_status(dsp_core *cpu, unsigned bits)
{
    if (cpu->unknown.status & bits) dsp_lose(cpu, "uses a bit of sr that is unknown");
}

static inline dsp_stack *dsp_stack_of(dsp_core *cpu, unsigned number)
{
    return &cpu->stack[number - DSP_ST0];
}

static inline uint16_t dsp_top(const dsp_core *cpu, unsigned number)
{
    const dsp_stack *stack = &cpu->stack[number - DSP_ST0];
    return stack->count ? stack->entry[stack->count - 1] : 0;
}

static inline bool dsp_is_full(const dsp_core *cpu, unsigned number)
{
    return cpu->stack[number - DSP_ST0].count == (number == DSP_ST0 ? 8 : 4);
}

static inline void dsp_push(dsp_core *cpu, unsigned number, uint16_t value)
{
    dsp_stack *stack = dsp_stack_of(cpu, number);
    if (dsp_is_full(cpu, number)) {
        cpu->stack_fault = true;
    } else {
        stack->entry[stack->count++] = value;
    }
}

static inline uint16_t dsp_pop(dsp_core *cpu, unsigned number)
{
    dsp_stack *stack = dsp_stack_of(cpu, number);
    cpu->stack_fault |= !stack->count;
    return stack->count ? stack->entry[--stack->count] : 0;
}

#endif
