/* The ARM7TDMI, from ARM's data sheet. As on the chip, a Thumb instruction is turned
 * into an ARM one, which then runs. */
#ifndef MODELS_ARM7_CPU_H
#define MODELS_ARM7_CPU_H

#include <assay/arm7.h>

#include "models/arm7/rules.h"
#include "models/rules.h"

#define ARM7_N 0x80000000U
#define ARM7_Z 0x40000000U
#define ARM7_C 0x20000000U
#define ARM7_V 0x10000000U
#define ARM7_FLAGS 0xF0000000U
#define ARM7_RESERVED 0x0FFFFF00U
#define ARM7_I 0x80U
#define ARM7_F 0x40U
#define ARM7_T 0x20U
#define ARM7_MODE 0x1FU
#define ARM7_ALWAYS 0xE0000000U

enum {
    ARM7_USR = 0x10,
    ARM7_FIQ,
    ARM7_IRQ,
    ARM7_SVC,
    ARM7_ABT = 0x17,
    ARM7_UND = 0x1B,
    ARM7_SYS = 0x1F
};
enum { ARM7_SP = 13, ARM7_LR, ARM7_PC };
enum { ARM7_LSL, ARM7_LSR, ARM7_ASR, ARM7_ROR };
/* clang-format off */
enum { ARM7_AND, ARM7_EOR, ARM7_SUB, ARM7_RSB, ARM7_ADD, ARM7_ADC, ARM7_SBC, ARM7_RSC,
       ARM7_TST, ARM7_TEQ, ARM7_CMP, ARM7_CMN, ARM7_ORR, ARM7_MOV, ARM7_BIC, ARM7_MVN };
/* clang-format on */

typedef enum {
    ARM7_DOES_DATA,
    ARM7_DOES_MULTIPLY,
    ARM7_DOES_LONG_MULTIPLY,
    ARM7_DOES_SWAP,
    ARM7_DOES_HALFWORD,
    ARM7_DOES_TRANSFER,
    ARM7_DOES_BLOCK,
    ARM7_DOES_BRANCH,
    ARM7_DOES_EXCHANGE,
    ARM7_DOES_MRS,
    ARM7_DOES_MSR,
    ARM7_DOES_SWI,
    ARM7_DOES_UNDEFINED,
    ARM7_DOES_RESERVED, /* the data sheet gives it no meaning, and promises no trap */
} arm7_action;

/* An ARM instruction's fields. What a bit means depends on the action. */
typedef struct {
    uint32_t word;
    unsigned rn, rd, rs, rm, operation, shift;
    bool immediate, before, up, byte, write_back, load; /* bits 25 to 20 */
    bool sets_flags, by_register;                       /* bits 20 and 4 */
} arm7_fields;

static inline arm7_fields arm7_fields_of(uint32_t w)
{
    return (arm7_fields){w,           w >> 16 & 15, w >> 12 & 15, w >> 8 & 15,
                         w & 15,      w >> 21 & 15, w >> 5 & 3,   w >> 25 & 1,
                         w >> 24 & 1, w >> 23 & 1,  w >> 22 & 1,  w >> 21 & 1,
                         w >> 20 & 1, w >> 20 & 1,  w >> 4 & 1};
}

static inline bool arm7_compares(unsigned operation) { return operation >> 2 == 2; }
static inline bool arm7_is_logic(unsigned operation) { return 0xF303 >> operation & 1; }

static inline uint32_t arm7_rotate(uint32_t value, unsigned count)
{
    return value >> (count & 31) | value << (-count & 31);
}

static inline uint32_t arm7_constant(uint32_t word)
{
    return arm7_rotate(word & 0xFF, word >> 7 & 30);
}

typedef struct {
    assay_arm7 is;
    rule_set rules;
    uint32_t address, size; /* of the instruction that is running */
    uint32_t dropped;       /* the low bits of its jump's target */
    bool wrote_status;      /* it was an MSR */
    bool uses_v4;           /* something has run that the ARM7DI lacks */
    bool jumped;            /* so the pipeline is to be filled again */
    /* ASSAY_IS_SEQUENTIAL, or 0 after a store. Unless it is known, the coming fetch may be either.
     */
    uint32_t next_fetch;
    bool is_next_fetch_known;
} arm7;

arm7_action arm7_action_of(uint32_t word);
bool arm7_condition_holds(uint32_t word, uint32_t cpsr);

/* Takes an interrupt, or runs one instruction through `execute`, which is arm7_execute. */
typedef void arm7_executor(arm7 *cpu, uint32_t word);
void arm7_step(arm7 *cpu, arm7_executor *execute);
/* Runs an ARM instruction; is.pc has already moved on. */
void arm7_execute(arm7 *cpu, uint32_t word);

static inline uint32_t *arm7_register(arm7 *cpu, unsigned n)
{
    return assay_arm7_register(&cpu->is, cpu->is.cpsr, n);
}

#endif
