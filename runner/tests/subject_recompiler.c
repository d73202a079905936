/* A 6502 with a recompiler's bug: each instruction is right alone, but within one block a ROL
 * straight after an LSR gets the carry from before that LSR. */
#include "models/mos6502/opcodes.h"
#include "runner/adapters/reference.h"

static void run(assay_mos6502 *c)
{
    mos6502 cpu = {.pc = (uint16_t)c->pc,
                   .s = (uint8_t)c->s,
                   .a = (uint8_t)c->a,
                   .x = (uint8_t)c->x,
                   .y = (uint8_t)c->y,
                   .p = (uint8_t)c->p,
                   .variant.magic = MOS6502_USUAL_MAGIC};
    bool shifted = false;
    uint8_t old_carry = 0;
    while (mos6502_running(&cpu, c->bus)) {
        const mos6502_operation does = mos6502_opcodes[assay_peek(c->bus, cpu.pc)].operation;
        if (shifted && does == MOS6502_ROL) cpu.p = (uint8_t)((cpu.p & ~MOS6502_C) | old_carry);
        shifted = does == MOS6502_LSR;
        old_carry = cpu.p & MOS6502_C;
        mos6502_step(&cpu, c->bus);
    }
    *c = (assay_mos6502){
        .pc = cpu.pc, .s = cpu.s, .a = cpu.a, .x = cpu.x, .y = cpu.y, .p = cpu.p, .bus = c->bus};
}

static void adapter(assay_adapter *a)
{
    a->name = "lazy flags";
    assay_mos6502_offer(a, run)->level = ASSAY_STATE;
}

ASSAY_MAIN(adapter)
