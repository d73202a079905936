/* Learns unknown registers from the bus, by running the model on each value that they might have.
 * What decides the addresses is settled first, and then what decides the bytes written. */
#include "models/mos6502/alu.h"
#include "suites/mos6502/trace_step.h"
#include "vectors/base.h"

/* Goes through every value of the bits in `mask`, from 0 round to 0. */
static register_bits next_value(register_bits value, register_bits mask)
{
    return (value - mask) & mask;
}

/* Stops at the first value that keeps the step in time, and tries the present guess first.
 * No value bears on cycles 0 and 1. */
static void seek_timing(attempt *a, register_bits open)
{
    const register_bits guess = registers_of(&a->before.cpu);
    register_bits change = 0, best = 0;
    unsigned furthest = 0;
    do {
        set_registers(&a->before.cpu, open, guess ^ change);
        attempt_run(a);
        if (a->in_step == a->live || a->in_step < 2 || !open) return;
        if (a->in_step > furthest) furthest = a->in_step, best = change;
    } while ((change = next_value(change, open)));
    set_registers(&a->before.cpu, open, guess ^ best);
    attempt_run(a);
}

/* Without SYNC, a taken branch starts like one that is not, so it is tried first. One that moves
 * by 0 or 1 goes on looking the same. */
static void guess_taken(attempt *a, mos6502_operation operation, register_bits flag)
{
    mos6502 *cpu = &a->before.cpu;
    if (!mos6502_taken(cpu, operation)) set_registers(cpu, flag, ~registers_of(cpu));
    attempt_run(a);
    const uint16_t moved = (uint16_t)(a->after.cpu.pc - cpu->pc - 2);
    a->unsure |= !(a->recorded & BUS_SYNC) && moved <= 1;
}

/* Returns the bits that it learnt. With no address bus, only a branch's flag shows. */
static register_bits solve_timing(attempt *a, mos6502_opcode is, flow f)
{
    register_bits open = a->before.unknown & f.steers;
    const register_bits shown = a->recorded & BUS_ADDRESS ? open : open & OF_P;
    if (is.mode == MOS6502_RELATIVE) {
        if (open) guess_taken(a, is.operation, open);
        open |= a->before.unknown & OF_PC & 0xFF; /* whether it crosses a page */
    }
    seek_timing(a, a->recorded & BUS_ADDRESS ? open : open & ~OF_S);
    return a->in_step == a->live ? shown : 0;
}

/* The first two bytes pushed are pc and a constant. */
static void solve_pushed_pc(attempt *a)
{
    unsigned recorded = 0, modelled = 0, found = 0;
    for (unsigned i = 0; i < MIN(a->live, a->length) && found < 2; i++) {
        if (a->made[i] & BUS_READ) continue;
        recorded = recorded << 8 | (a->samples[i] & BUS_BYTE);
        modelled = modelled << 8 | (a->made[i] & BUS_BYTE);
        found++;
    }
    a->before.cpu.pc = (uint16_t)(a->before.cpu.pc + ((recorded - modelled) << 8 * (2 - found)));
    attempt_run(a);
}

/* Returns the bits on which all the values that fit agree. */
static register_bits solve_data(attempt *a, register_bits open)
{
    register_bits value = 0, best = 0, ones = 0, zeros = 0;
    unsigned furthest = 0;
    do {
        set_registers(&a->before.cpu, open, value);
        attempt_run(a);
        if (attempt_fits(a)) ones |= value, zeros |= ~value;
        if (a->agreed > furthest) furthest = a->agreed, best = value;
    } while ((value = next_value(value, open)));
    set_registers(&a->before.cpu, open, best);
    attempt_run(a);
    return (ones ^ zeros) & open;
}

/* SAX and its like write A & X. Every byte that they can write comes from the two being equal. */
static void solve_both(attempt *a, register_bits open)
{
    for (register_bits value = 0; value < 256 && !attempt_fits(a); value++) {
        set_registers(&a->before.cpu, open, value << A_SHIFT | value << X_SHIFT);
        attempt_run(a);
    }
}

static bool reads_floating(const attempt *a)
{
    uint32_t all = 0;
    for (unsigned i = 0; i < MIN(a->live, a->length); i++) all |= a->samples[i];
    return all & BUS_FLOATING;
}

/* A digest of what the model drove onto the bus. */
static uint64_t driven(const attempt *a)
{
    uint64_t digest = 0;
    for (unsigned i = 0; i <= a->length; i++)
        digest = digest * 0x100000001B3 + (a->made[i] & BUS_READ ? a->made[i] >> 8 : a->made[i]);
    return digest;
}

/* Undefined data does no harm in a dummy read. Returns whether it reached a register or the bus. */
static bool floating_matters(attempt *a)
{
    a->floating = 0xFF;
    attempt_run(a);
    const register_bits registers = registers_of(&a->after.cpu);
    const uint64_t bus = driven(a);
    a->floating = 0;
    attempt_run(a);
    a->unsure |= !attempt_fits(a) && bus != driven(a);
    return bus != driven(a) || registers != registers_of(&a->after.cpu);
}

void attempt_solve(attempt *a)
{
    belief *b = &a->before;
    if (a->recorded & BUS_ADDRESS && b->unknown & OF_PC) {
        b->cpu.pc = address_of(*a->samples);
        b->unknown &= ~OF_PC;
    }
    a->unsure = false;
    attempt_run(a);
    const uint8_t opcode = attempt_opcode(a);
    const mos6502_opcode is = mos6502_opcodes[opcode];
    const flow f = b->cpu.jammed ? (flow){0} : mos6502_flow(opcode);
    if (b->unknown & (f.steers | OF_PC)) b->unknown &= ~solve_timing(a, is, f);

    /* These four let their data into the address that they reach after cycle 3. */
    const bool entangled = is.operation >= MOS6502_SHA && is.operation <= MOS6502_TAS;
    const register_bits open = b->unknown & f.shows & ~OF_PC;
    if (a->in_step == a->live) {
        if (b->unknown & f.shows & OF_PC) solve_pushed_pc(a);
        b->unknown &= ~(f.shows & OF_PC);
        if (open & OF_A && open & OF_X) {
            solve_both(a, open);
        } else if (open) {
            b->unknown &= ~solve_data(a, open);
        }
    }
    a->unsure |= entangled && open && !attempt_fits(a) && a->agreed > 3;
    const bool adrift = reads_floating(a) && floating_matters(a);
    a->after.unknown = b->unknown & f.uses ? b->unknown | f.defines : b->unknown & ~f.defines;
    if (adrift) a->after.unknown |= OF_REGISTERS;
}
