/* mos6502: every input of the arithmetic, in every addressing mode. */
#include "suites/mos6502/mos6502.h"

/* Each space's first axes. */
enum { AXIS_OPCODE, AXIS_OPERAND };
enum { CODE = 0x200, ZERO_PAGE_OPERAND = 0x40, POINTER = 0x80, FAR_OPERAND = 0x480 };

/* Lays out the instruction so that it reaches its operand, whatever X and Y are. */
static void build(side *in, const uint64_t *values, arena *memory)
{
    const uint32_t opcode = values[AXIS_OPCODE] & 0xFF, operand = values[AXIS_OPERAND] & 0xFF;
    const mos6502_mode mode = mos6502_opcodes[opcode].mode;
    const uint32_t x = (uint32_t)in->field[SLOT_X], y = (uint32_t)in->field[SLOT_Y];
    const uint32_t index = mode == MOS6502_ZP_X || mode == MOS6502_ABS_X         ? x
                           : mode == MOS6502_ABS_Y || mode == MOS6502_INDIRECT_Y ? y
                                                                                 : 0;
    const bool far = mode >= MOS6502_INDIRECT_X, indirect = far && mode < MOS6502_ABS;
    const uint32_t address = far ? FAR_OPERAND : ZERO_PAGE_OPERAND, base = address - index;
    const uint32_t pointer = mode == MOS6502_INDIRECT_X ? POINTER - x : POINTER;
    const uint32_t first = mode == MOS6502_IMMEDIATE ? operand : indirect ? pointer : base;
    const uint32_t pc = in->field[SLOT_PC] ? (uint32_t)in->field[SLOT_PC] : CODE;
    const uint32_t cells[][2] = {{pc, opcode},
                                 {(pc + 1) & 0xFFFF, first & 0xFF},
                                 {address, operand},
                                 {indirect ? POINTER + 1 : (pc + 2) & 0xFFFF, base >> 8},
                                 {POINTER, base & 0xFF}};
    const size_t count = indirect ? 5 : far ? 4 : mode >= MOS6502_ZP ? 3 : 2;
    memcpy(list_new(&in->list[IN_RAM], memory, 2 * count), cells, count * sizeof *cells);
    in->field[SLOT_PC] = pc;
    in->field[SLOT_P] |= MOS6502_ONE;
    if (mode == MOS6502_ACCUMULATOR) in->field[SLOT_A] = operand;
}

/* The opcodes of one operation in all its modes, from that of (zp,X) or of zp. */
#define MODIFY_AND_COMBINE(op) op, op + 4, op + 12, op + 16, op + 20, op + 24, op + 28
#define COMBINE(op) MODIFY_AND_COMBINE(op), op + 8
#define MODIFY(op) op, op + 8, op + 16, op + 24

static const int64_t adding[] = {COMBINE(0x61), COMBINE(0xE1), 0xEB, MODIFY_AND_COMBINE(0x63),
                                 MODIFY_AND_COMBINE(0xE3)};
/* clang-format off */
static const int64_t combining[] = {
    COMBINE(0x01), COMBINE(0x21), COMBINE(0x41), COMBINE(0xC1), 0x24, 0x2C,
    MODIFY_AND_COMBINE(0x03), MODIFY_AND_COMBINE(0x23), MODIFY_AND_COMBINE(0x43),
    MODIFY_AND_COMBINE(0xC3)};
static const int64_t modifying[] = {
    MODIFY(0x06), MODIFY(0x26), MODIFY(0x46), MODIFY(0x66), MODIFY(0xC6), MODIFY(0xE6),
    0x0A, 0x2A, 0x4A, 0x6A};
/* clang-format on */
static const int64_t masking[] = {0x0B, 0x2B, 0x4B, 0x6B, 0x8B, 0xAB, 0xCB};
static const int64_t comparing_x[] = {0xE0, 0xE4, 0xEC}, comparing_y[] = {0xC0, 0xC4, 0xCC};

/* clang-format off */
#define AXES(opcodes) \
    {"opcode", 0, COUNT_OF(opcodes), opcodes}, {"operand", 0, 256}, {"p.d", 0, 2}, {"p.c", 0, 2}
/* clang-format on */

const space mos6502_spaces[MOS6502_SPACES] = {
    {"every sum and difference: ADC, SBC, RRA and ISC",
     {AXES(adding), {"a", 0, 256}},
     .build = build},
    {"every logic operation and compare on A, with SLO, RLA, SRE and DCP",
     {AXES(combining), {"a", 0, 256}},
     .build = build},
    {"every shift, rotate, INC and DEC", {AXES(modifying)}, .build = build},
    {"every CPX", {AXES(comparing_x), {"x", 0, 256}}, .build = build},
    {"every CPY", {AXES(comparing_y), {"y", 0, 256}}, .build = build},
    {"every ANC, ALR, ARR, ANE, LXA and SBX, at one X",
     {AXES(masking), {"x", 0xFF, 1, .open = true}, {"a", 0, 256}},
     .build = build},
};
