/* mos6502: names of opcodes, and disassembly. */
#include "suites/mos6502/mos6502.h"

/* An operand is written as `before`, a number or the mode's word for one, and `after`. */
static const struct {
    const char *before, *word, *after;
} spellings[] = {
    [MOS6502_IMPLIED] = {"", "", ""},
    [MOS6502_ACCUMULATOR] = {" A", "", ""},
    [MOS6502_IMMEDIATE] = {" #", "imm", ""},
    [MOS6502_RELATIVE] = {" ", "rel", ""},
    [MOS6502_ZP] = {" ", "zp", ""},
    [MOS6502_ZP_X] = {" ", "zp", ",X"},
    [MOS6502_ZP_Y] = {" ", "zp", ",Y"},
    [MOS6502_INDIRECT_X] = {" (", "zp", ",X)"},
    [MOS6502_INDIRECT_Y] = {" (", "zp", "),Y"},
    [MOS6502_ABS] = {" ", "abs", ""},
    [MOS6502_ABS_X] = {" ", "abs", ",X"},
    [MOS6502_ABS_Y] = {" ", "abs", ",Y"},
    [MOS6502_INDIRECT] = {" (", "abs", ")"},
};

/* Opcodes that are spelt alike get their number too, save the documented one. */
void mos6502_group_name(unsigned opcode, buffer *text)
{
    enum { OPCODE_SBC = 0xE9 };
    const mos6502_opcode is = mos6502_opcodes[opcode];
    unsigned alike = 0;
    for (unsigned i = 0; i < 256; i++) {
        alike += mos6502_opcodes[i].operation == is.operation && mos6502_opcodes[i].mode == is.mode;
    }
    buffer_printf(text, "%s%s%s%s", mos6502_mnemonics[is.operation], spellings[is.mode].before,
                  spellings[is.mode].word, spellings[is.mode].after);
    if (alike > 1 && opcode != OPCODE_NOP && opcode != OPCODE_SBC) {
        buffer_printf(text, " [%02X]", opcode);
    }
}

static void disassemble(assay_bus *bus, unsigned pc, buffer *text)
{
    unsigned bytes[3];
    for (unsigned i = 0; i < 3; i++) bytes[i] = assay_peek(bus, (pc + i) & 0xFFFF) & 0xFF;
    const mos6502_opcode is = mos6502_opcodes[bytes[0]];
    const unsigned length = mos6502_length(is.mode);
    for (unsigned i = 0; i < length; i++) buffer_printf(text, "%02X ", bytes[i]);
    buffer_printf(text, " %s%s", mos6502_mnemonics[is.operation], spellings[is.mode].before);
    if (is.mode == MOS6502_RELATIVE) {
        buffer_printf(text, "$%04X", (pc + 2 + (bytes[1] ^ 0x80) - 0x80) & 0xFFFF);
    } else if (length == 2) {
        buffer_printf(text, "$%02X", bytes[1]);
    } else if (length == 3) {
        buffer_printf(text, "$%02X%02X", bytes[2], bytes[1]);
    }
    buffer_puts(text, spellings[is.mode].after);
}

static void describe_pins(list changes, buffer *text)
{
    enum { MOST = 6 };
    static const char *const names[] = {"IRQ", "NMI", "RDY"};
    const uint32_t *end = changes.word + changes.count;
    unsigned said = 0;
    for (const uint32_t *fall = changes.word; fall < end && said <= MOST; fall += 3) {
        if (fall[2]) continue;
        const uint32_t *rise = fall + 3;
        while (rise < end && !(rise[1] == fall[1] && rise[2])) rise += 3;
        if (said++ == MOST) {
            buffer_puts(text, ", ...");
        } else if (rise == end) {
            buffer_printf(text, ", %s low from cycle %u", names[fall[1]], fall[0]);
        } else if (rise[0] == fall[0] + 1) {
            buffer_printf(text, ", %s low in cycle %u", names[fall[1]], fall[0]);
        } else if (rise[0] > fall[0]) {
            buffer_printf(text, ", %s low in cycles %u-%u", names[fall[1]], fall[0], rise[0] - 1);
        }
    }
}

/* The steps that the model takes, each with its first cycle. */
static void describe_program(const side *in, buffer *text)
{
    enum { MOST = 24 };
    assay_bus bus = suite_bus(in);
    mos6502 cpu = mos6502_of(in);
    for (unsigned steps = 0; !cpu.jammed && mos6502_running(&cpu, &bus); steps++) {
        if (steps == MOST) {
            buffer_puts(text, "\n...");
            return;
        }
        buffer_printf(text, "\ncycle %2u  $%04X  ", bus.accesses, cpu.pc);
        if (cpu.interrupting) {
            buffer_puts(text, "interrupt sequence");
        } else {
            disassemble(&bus, cpu.pc, text);
        }
        mos6502_step(&cpu, &bus);
    }
}

void mos6502_describe(const side *in, buffer *text)
{
    assay_bus bus = suite_bus(in);
    disassemble(&bus, mos6502_tested_pc(in), text);
    if (in->list[IN_PINS].count) describe_pins(in->list[IN_PINS], text);
    const uint8_t first = mos6502_byte(in, in->field[SLOT_PC]);
    if (!mos6502_is_plain(in) && mos6502_opcodes[first].operation != MOS6502_JAM) {
        describe_program(in, text);
    }
}
