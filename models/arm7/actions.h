/* What the parts of the arm7 model share. */
#ifndef MODELS_ARM7_ACTIONS_H
#define MODELS_ARM7_ACTIONS_H

#include "models/arm7/cpu.h"

/* How many instructions ahead r15 reads: in an instruction's first cycle, and after it. */
enum { EARLY = 2, LATE = 3 };

static inline void note(arm7 *cpu, arm7_rule rule, bool used)
{
    rule_use_if(&cpu->rules, rule, used);
}

static inline uint32_t read_register(arm7 *cpu, unsigned n, unsigned ahead)
{
    if (n == ARM7_PC) return cpu->address + ahead * cpu->size;
    const uint32_t *place = arm7_register(cpu, n);
    note(cpu, ARM7_BANKS, place > &cpu->is.r14);
    return *place;
}

/* The data sheet counts the fetch after an internal cycle as sequential, where a Game Boy Advance's
 * memory treats it as not. */
static inline void idle(arm7 *cpu) { cpu->is_next_fetch_known = false; }

/* The status must already be the new one, since it decides how many bits are dropped. */
static inline void write_register(arm7 *cpu, unsigned n, uint32_t value)
{
    if (n != ARM7_PC) {
        uint32_t *place = arm7_register(cpu, n);
        note(cpu, ARM7_BANKS, place > &cpu->is.r14);
        *place = value;
        return;
    }
    cpu->jumped = true;
    cpu->dropped = value & (cpu->is.cpsr & ARM7_T ? 1 : 3);
    cpu->is.pc = value - cpu->dropped;
    note(cpu, ARM7_PC_LOW_BITS, cpu->dropped);
}

/* Where the data sheet forbids writing r15, the vectors have it change with no new fetch, so the
 * next instruction is taken to be `behind` bytes before it. */
static inline void write_without_jump(arm7 *cpu, uint32_t status, unsigned n, uint32_t value,
                                      uint32_t behind)
{
    note(cpu, ARM7_UNPREDICTABLE, n == ARM7_PC);
    if (n == ARM7_PC) write_register(cpu, n, value - behind);
    cpu->jumped = false;
    if (n != ARM7_PC) *assay_arm7_register(&cpu->is, status, n) = value;
}

static inline void set_flag(arm7 *cpu, uint32_t flag, bool value)
{
    cpu->is.cpsr = (cpu->is.cpsr & ~flag) | (value ? flag : 0);
}

typedef struct {
    uint32_t value;
    bool carry;
} shifted;

/* The register rm, shifted by the instruction's constant count. */
shifted arm7_shifted_register(arm7 *cpu, const arm7_fields *f);
void arm7_restore_status(arm7 *cpu);

void arm7_data(arm7 *cpu, uint32_t word);
void arm7_multiply(arm7 *cpu, uint32_t word);
void arm7_transfer(arm7 *cpu, uint32_t word);
void arm7_halfword(arm7 *cpu, uint32_t word);
void arm7_swap(arm7 *cpu, uint32_t word);
void arm7_block(arm7 *cpu, uint32_t word);

#endif
