/* mos6502: random programs. They lie in page $80, and all that they address lies below $0400. */
#include "suites/mos6502/mos6502.h"

enum { CODE = 0x8000, DATA = 0x0280, DATA_BYTES = 8 };
enum { LAST_OPERAND }; /* in program_draft.memo */

static void begin(program_draft *p)
{
    uint64_t *field = p->in->field;
    field[SLOT_PC] = draw_in_ram(p->d, CODE + draw_below(p->d, 256)) & 0xFFFF;
    for (unsigned at = SLOT_S; at <= SLOT_Y; at++) field[at] = draw_corner(p->d, 8);
    field[SLOT_P] = (draw_below(p->d, 256) | MOS6502_ONE) & ~(uint64_t)MOS6502_B;
    for (uint32_t i = 0; i < DATA_BYTES; i++) program_data(p, i, (uint32_t)draw_corner(p->d, 8));
    for (uint32_t i = 0; i < DATA_BYTES; i++)
        program_data(p, DATA + i, (uint32_t)draw_corner(p->d, 8));
}

/* Left out: what jumps back or anywhere, what stores through a pointer or may change an address,
 * and what is in doubt, since a doubt would spread to all that follows. */
static bool suits_a_program(mos6502_opcode is)
{
    const mos6502_operation does = is.operation;
    const bool pointed = is.mode == MOS6502_INDIRECT_X || is.mode == MOS6502_INDIRECT_Y;
    if (does >= MOS6502_ANC && does <= MOS6502_LXA) return false;
    if (does >= MOS6502_SHA && does <= MOS6502_TAS) return false;
    if (does >= MOS6502_JMP) return does >= MOS6502_PHA && does <= MOS6502_PLP;
    return !pointed || does < MOS6502_ASL;
}

static unsigned draw_opcode(draw *d)
{
    for (;;) {
        const unsigned opcode = draw_below(d, 256);
        const mos6502_opcode is = mos6502_opcodes[opcode];
        if (suits_a_program(is) && is.mode != MOS6502_RELATIVE) return opcode;
    }
}

static void put(program_draft *p, unsigned opcode)
{
    const mos6502_mode mode = mos6502_opcodes[opcode].mode;
    if (draw_one_in(p->d, 2)) p->memo[LAST_OPERAND] = draw_below(p->d, DATA_BYTES);
    program_code(p, opcode);
    if (mode == MOS6502_IMMEDIATE) {
        program_code(p, (uint32_t)draw_corner(p->d, 8));
    } else if (mode >= MOS6502_ABS) {
        program_code(p, (DATA & 0xFF) + p->memo[LAST_OPERAND]);
        program_code(p, DATA >> 8);
    } else if (mode > MOS6502_RELATIVE) {
        program_code(p, p->memo[LAST_OPERAND]);
    }
}

/* A branch, which uses the flags that were just set, skips the one instruction after it. */
static unsigned emit(program_draft *p)
{
    const unsigned opcode =
        draw_one_in(p->d, 8) && p->left > 1 ? 0x10 + 0x20 * draw_below(p->d, 8) : draw_opcode(p->d);
    if (mos6502_opcodes[opcode].mode != MOS6502_RELATIVE) {
        put(p, opcode);
        return 1;
    }
    const unsigned skipped = draw_opcode(p->d);
    program_code(p, opcode);
    program_code(p, mos6502_length(mos6502_opcodes[skipped].mode));
    put(p, skipped);
    return 2;
}

static uint32_t after(const side *in, uint32_t address)
{
    return address + mos6502_length(mos6502_opcodes[mos6502_byte(in, address)].mode);
}

const program_style mos6502_programs = {SLOT_PC, 0, begin, emit, after, NULL};
