/* Assembles the probe's DSP programs. */
#ifndef RUNNER_PROBE_MICROCODE_H
#define RUNNER_PROBE_MICROCODE_H

#include "models/gcdsp/registers.h"
#include "runner/probe/probe.h"

enum { IRAM_WORDS = 0x1000, DRAM_WORDS = 0x1000, DSP_VECTOR_WORDS = 0x10 };

/* Instruction words. The first five take a register's number, and SI an address's low byte. */
enum {
    OP_LRI = 0x0080,
    OP_LR = 0x00C0,
    OP_SR = 0x00E0,
    OP_LRRI_AR3 = 0x1960,
    OP_SRRI_AR3 = 0x1B60,
    OP_SI = 0x1600,
    OP_NOP = 0x0000,
    OP_HALT = 0x0021,
    OP_JMP = 0x029F,
    OP_RET = 0x02DF,
    OP_RTI = 0x02FF,
    OP_SET16 = 0x8E00,
};

typedef struct {
    uint8_t bytes[2 * IRAM_WORDS];
    uint32_t at; /* the next word */
} microcode;

static inline void emit(microcode *m, uint32_t word) { set16(m->bytes + 2 * m->at++, word); }

static inline void emit2(microcode *m, uint32_t word, uint32_t operand)
{
    emit(m, word);
    emit(m, operand);
}

/* These use ac0.m. The first waits for a mail, and keeps its address in two words of data. */
void emit_take_mail(microcode *m, uint32_t kept_at);
/* Moves data memory from or to the address that was kept, and waits for that. */
void emit_transfer(microcode *m, uint32_t kept_at, bool outward, uint32_t data, uint32_t bytes);
/* The same for all of data memory, and a given address. */
void emit_transfer_all(microcode *m, uint32_t address, bool outward);
void emit_copy(microcode *m, uint32_t to, uint32_t from);
void emit_reply(microcode *m);

/* Loads the first `words` words and starts at `entry`. Returns the status. */
uint32_t microcode_boot(const microcode *m, uint32_t words, uint32_t entry);
/* The same for all that was emitted, unless the DSP is running just that already. */
void microcode_keep_running(const microcode *m, uint32_t entry);
/* Says that the DSP is no longer running what it was given. */
void microcode_forget(void);

#endif
