/* mos6502: the NMOS 6502, one instruction at a time or to the cycle.
 *
 *     static void run(assay_mos6502 *c)
 *     {
 *         my_cpu cpu = my_new_cpu(c->bus);   its memory is assay_read and assay_write on that bus
 *         cpu.pc = c->pc; ...                load all six registers; run no reset sequence
 *         while (assay_running(c->bus, cpu.pc)) my_step(&cpu);
 *         c->pc = cpu.pc; ...                and give them back
 *     }
 *     static void adapter(assay_adapter *a) { assay_mos6502_offer(a, run); }
 *     ASSAY_MAIN(adapter)
 *
 * A case runs from an opcode fetch up to, and without, the fetch that follows its last instruction.
 * Every cycle is one access. For a core that leaves out dummy accesses, set the offer's `level` to
 * ASSAY_COUNT and call assay_took, or to ASSAY_STATE. For the NES, set its `profile` to "2a03".
 * Bits 4 and 5 of `p` are checked only where they are pushed.
 *
 * Set the offer's `pins` to be sent IRQ, NMI, RDY and JAM cases too. Before each access, give the
 * core assay_pin(c->bus, ASSAY_MOS6502_IRQ) and the other two, the levels held during that cycle,
 * and call assay_sync before each cycle with SYNC high. A read that RDY repeats is an access each
 * time. A case starts with no interrupt pending. A jammed core must still return after each cycle
 * or few, so that assay_running can stop it. */
#ifndef ASSAY_MOS6502_H
#define ASSAY_MOS6502_H

#include "adapter.h"

/* For assay_pin. All three are active low: 0 requests an interrupt, or a wait. */
#define ASSAY_MOS6502_IRQ 0
#define ASSAY_MOS6502_NMI 1
#define ASSAY_MOS6502_RDY 2

/* clang-format off */
#define ASSAY_MOS6502_REGISTERS(REGISTER) \
    REGISTER(u32, pc, 16, "program counter") \
    REGISTER(u32, s, 8, "stack pointer") \
    REGISTER(u32, a, 8, "accumulator") \
    REGISTER(u32, x, 8, "index register X") \
    REGISTER(u32, y, 8, "index register Y") \
    REGISTER(u32, p, 8, "status, NV--DIZC; bits 4 and 5 are not compared")
/* clang-format on */

ASSAY_PROCESSOR(assay_mos6502, "mos6502", ASSAY_MOS6502_REGISTERS)

#endif
