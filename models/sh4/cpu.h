/* The SH-4 with its MMU off, from Renesas's SH7750 and SH-4 manuals. */
#ifndef MODELS_SH4_CPU_H
#define MODELS_SH4_CPU_H

#include <assay/sh4.h>

#include "models/rules.h"
#include "models/sh4/forms.h"
#include "models/sh4/rules.h"

enum {
    SH4_T = 1,
    SH4_S = 2,
    SH4_Q = 0x100,
    SH4_M = 0x200,
    SH4_FD = 0x8000,
    SH4_BL = 0x10000000,
    SH4_RB = 0x20000000,
    SH4_MD = 0x40000000,
    SH4_SR_BITS = 0x700083F3,
};

/* FPSCR. The flags, the enables and the cause each have the exceptions in this order. */
enum { SH4_INEXACT = 1, SH4_UNDERFLOW = 2, SH4_OVERFLOW = 4, SH4_BY_ZERO = 8, SH4_INVALID = 16 };
enum { SH4_FPU_ERROR = 32, SH4_FLAGS_AT = 2, SH4_ENABLES_AT = 7, SH4_CAUSE_AT = 12 };
enum {
    SH4_ROUNDS_TO_ZERO = 1,
    SH4_DN = 0x40000,
    SH4_DOUBLE = 0x80000,
    SH4_SZ = 0x100000,
    SH4_FR = 0x200000,
    SH4_FPSCR_MASK = 0x3FFFFF,
};

#define SH4_QUEUES 0xE0000000U
#define SH4_QACR0 0xFF000038U

static inline bool sh4_in_queues(uint32_t address) { return address >> 26 == SH4_QUEUES >> 26; }
static inline unsigned sh4_n(uint32_t word) { return word >> 8 & 15; }
static inline unsigned sh4_m(uint32_t word) { return word >> 4 & 15; }

static inline int32_t sh4_signed(uint32_t value, unsigned bits)
{
    const int64_t sign = INT64_C(1) << ((bits - 1) & 31);
    return (int32_t)(((value & (2 * sign - 1)) ^ sign) - sign);
}

typedef struct sh4 sh4;
/* Runs an instruction that is allowed where it stands; is.pc has already moved on. */
typedef void sh4_executor(sh4 *cpu, const sh4_form *form, uint32_t word);

struct sh4 {
    assay_sh4 is;
    sh4_executor *execute; /* sh4_execute */
    bool no_exceptions;    /* carry on as if none were due; TRAPA still traps */
    rule_set rules;
    uint32_t address; /* of the instruction that is running */
    bool raised;      /* it has raised an exception */
    bool was_due;     /* an exception has been due, whether or not it was taken */
    bool lost;        /* the chip would now be reset */
};

/* Runs one instruction with its delay slot, and enters the handler of any exception. */
void sh4_step(sh4 *cpu);
void sh4_execute(sh4 *cpu, const sh4_form *form, uint32_t word);

static inline uint32_t *sh4_r(sh4 *cpu, unsigned n) { return assay_sh4_r(&cpu->is, n); }
static inline uint32_t *sh4_fr(sh4 *cpu, unsigned n) { return assay_sh4_fr(&cpu->is, n); }
static inline void sh4_use(sh4 *cpu, sh4_rule rule) { rule_use(&cpu->rules, rule); }

static inline void sh4_set_t(sh4 *cpu, bool t) { cpu->is.sr = (cpu->is.sr & ~1U) | t; }

/* Raises an exception if it is due and exceptions are taken. Returns whether it did. */
static inline bool sh4_raise_if(sh4 *cpu, bool due, sh4_rule why)
{
    cpu->was_due |= due;
    if (!due || cpu->no_exceptions) return false;
    sh4_use(cpu, why);
    return cpu->raised = true;
}

/* These exchange the banks as needed. */
void sh4_set_sr(sh4 *cpu, uint32_t value);
void sh4_set_fpscr(sh4 *cpu, uint32_t value);

/* memory.c */
unsigned sh4_access_size(const sh4 *cpu, const sh4_form *form);
uint32_t sh4_address_of(sh4 *cpu, sh4_operand operand, uint32_t word, unsigned size);
/* Raises an address error unless the access is allowed. */
bool sh4_may_access(sh4 *cpu, uint32_t address, unsigned size);
/* Up to four bytes, sign-extended. */
uint32_t sh4_load(sh4 *cpu, uint32_t address, unsigned size);
void sh4_store(sh4 *cpu, uint32_t address, unsigned size, uint32_t value);
void sh4_prefetch(sh4 *cpu, uint32_t address);

/* integer.c. Returns the new value of the second operand, n. */
uint32_t sh4_combine(sh4 *cpu, sh4_operation operation, uint32_t word, uint32_t m, uint32_t n);
void sh4_accumulate(sh4 *cpu, int64_t product, unsigned size);

/* fpu.c */
void sh4_float(sh4 *cpu, sh4_operation operation, uint32_t word);

#endif
