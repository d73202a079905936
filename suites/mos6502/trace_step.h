/* Steps the 6502 model along the samples of a recording, from a state that is partly unknown. */
#ifndef SUITES_MOS6502_TRACE_STEP_H
#define SUITES_MOS6502_TRACE_STEP_H

#include "models/mos6502/cpu.h"
#include "models/mos6502/opcodes.h"

/* The bits of a sample. Lines have their electrical levels. */
enum { ADDRESS_SHIFT = 8 };
#define BUS_BYTE 0xFFU
#define BUS_ADDRESS 0xFFFF00U
#define BUS_READ (1U << 24)
#define BUS_SYNC (1U << 25)
#define BUS_IRQ (1U << 26)
#define BUS_NMI (1U << 27)
#define BUS_RDY (1U << 28)
#define BUS_RES (1U << 29)
#define BUS_FLOATING (1U << 30) /* a simulator left the data undefined */
#define BUS_LOST (1U << 31)     /* or another signal; or the recording has ended */

static inline uint16_t address_of(uint32_t sample) { return (uint16_t)(sample >> ADDRESS_SHIFT); }
static inline bool is_live(uint32_t sample) { return (sample & (BUS_RES | BUS_LOST)) == BUS_RES; }
static inline bool is_stalled(uint32_t sample)
{
    return (sample & (BUS_RDY | BUS_READ)) == BUS_READ;
}

/* The registers as one word, so that a set of their bits is one too. */
typedef uint64_t register_bits;
enum { S_SHIFT = 16, A_SHIFT = 24, X_SHIFT = 32, Y_SHIFT = 40, P_SHIFT = 48 };
#define OF_PC UINT64_C(0xFFFF)
#define OF_S (UINT64_C(0xFF) << S_SHIFT)
#define OF_A (UINT64_C(0xFF) << A_SHIFT)
#define OF_X (UINT64_C(0xFF) << X_SHIFT)
#define OF_Y (UINT64_C(0xFF) << Y_SHIFT)
#define OF_FLAG(name) ((register_bits)MOS6502_##name << P_SHIFT)
#define OF_P (UINT64_C(0xCF) << P_SHIFT)
#define OF_REGISTERS (OF_PC | OF_S | OF_A | OF_X | OF_Y | OF_P)
#define OF_MAGIC (UINT64_C(1) << 56) /* the constant of ANE and LXA */

static inline register_bits registers_of(const mos6502 *cpu)
{
    return cpu->pc | (register_bits)cpu->s << S_SHIFT | (register_bits)cpu->a << A_SHIFT |
           (register_bits)cpu->x << X_SHIFT | (register_bits)cpu->y << Y_SHIFT |
           (register_bits)cpu->p << P_SHIFT;
}

static inline void set_registers(mos6502 *cpu, register_bits which, register_bits values)
{
    const register_bits all = (registers_of(cpu) & ~which) | (values & which);
    cpu->pc = (uint16_t)all;
    cpu->s = (uint8_t)(all >> S_SHIFT);
    cpu->a = (uint8_t)(all >> A_SHIFT);
    cpu->x = (uint8_t)(all >> X_SHIFT);
    cpu->y = (uint8_t)(all >> Y_SHIFT);
    cpu->p = (uint8_t)(all >> P_SHIFT);
}

/* Which registers an instruction involves. What it does with them is the model's business. */
typedef struct {
    register_bits uses;    /* its results depend on these */
    register_bits shows;   /* of those, the ones that the bytes it writes depend on */
    register_bits steers;  /* pc aside, its addresses and its length depend on these */
    register_bits defines; /* it replaces these */
} flow;

flow mos6502_flow(uint8_t opcode);

/* The chip as far as it is known. Unknown bits hold guesses, on which no verdict may rest. */
typedef struct {
    mos6502 cpu;
    register_bits unknown;
} belief;

enum { LONGEST_STEP = 4096 }; /* cycles; only RDY makes one longer than 8 */

/* One step of the model, with each read answered by the recording. */
typedef struct {
    const uint32_t *samples; /* from its opcode fetch */
    uint32_t recorded;       /* the bits of a sample that the file has */
    uint8_t floating;        /* what to read where the data is undefined */
    uint8_t *reasons;        /* as mos6502 has them */

    belief before, after;
    unsigned length;
    uint32_t made[LONGEST_STEP + 1]; /* the model's samples, and then its next opcode fetch */
    /* How many of those the recording has, before it ends, is undefined, or RES falls. */
    unsigned live;
    /* The first of them that differs in any way, and in any way but the data; or else `live`. */
    unsigned agreed, in_step;
    bool unsure; /* a difference may be due to something unknown */
} attempt;

static inline bool attempt_fits(const attempt *a) { return a->agreed == a->live; }

static inline uint8_t attempt_opcode(const attempt *a)
{
    const uint32_t *fetch = a->samples;
    while (is_stalled(*fetch) && fetch < a->samples + a->length) fetch++;
    return a->before.cpu.interrupting ? 0 : (uint8_t)*fetch;
}

/* The bits in which the model's cycle differs from the recording's. */
static inline uint32_t attempt_difference(const attempt *a, unsigned cycle)
{
    const uint32_t sample = a->samples[cycle], made = a->made[cycle];
    const uint32_t data = made & BUS_READ || sample & BUS_FLOATING ? 0 : BUS_BYTE;
    return (sample ^ made) & a->recorded & (data | BUS_ADDRESS | BUS_READ | BUS_SYNC);
}

/* Steps from a->before, guesses and all. */
void attempt_run(attempt *a);
/* Seeks values for the unknown bits that make the step fit. It leaves the nearest in a->before,
 * and in both beliefs what the step has shown. */
void attempt_solve(attempt *a);

/* A run of instructions in which there is nothing to learn and no pin moves. */
typedef struct {
    register_bits needs[256], keeps[256]; /* for each opcode: must be known; stay unknown */
    uint32_t recorded;
    uint64_t *passed;
} cruise;

void cruise_init(cruise *c, uint32_t recorded, uint64_t *passed);
/* Follows the instructions that start before `end`, as far as they plainly fit. Returns where the
 * first of the others starts. */
const uint32_t *cruise_run(const cruise *c, belief *b, const uint32_t *at, const uint32_t *end);

#endif
