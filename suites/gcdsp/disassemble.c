#include "suites/gcdsp/disassemble.h"

/* clang-format off */
static const char *const places[DSP_DIALECTS][DSP_AX1 + 1] = {
    [DSP_DOLPHIN] = {
        "$ar0", "$ar1", "$ar2", "$ar3", "$ix0", "$ix1", "$ix2", "$ix3",
        "$wr0", "$wr1", "$wr2", "$wr3", "$st0", "$st1", "$st2", "$st3",
        "$ac0.h", "$ac1.h", "$cr", "$sr", "$prod.l", "$prod.m1", "$prod.h", "$prod.m2",
        "$ax0.l", "$ax1.l", "$ax0.h", "$ax1.h", "$ac0.l", "$ac1.l", "$ac0.m", "$ac1.m",
        "$ac0", "$ac1", "$ax0", "$ax1"},
    [DSP_PUREIKYUBU] = {
        "r0", "r1", "r2", "r3", "m0", "m1", "m2", "m3",
        "l0", "l1", "l2", "l3", "pcs", "pss", "eas", "lcs",
        "a2", "b2", "dpp", "psr", "ps0", "ps1", "ps2", "pc1",
        "x0", "y0", "x1", "y1", "a0", "b0", "a1", "b1",
        "a", "b", "x", "y"},
};
/* clang-format on */

static const char *const conditions[DSP_DIALECTS][16] = {
    [DSP_DOLPHIN] = {"GE", "L", "G", "LE", "NZ", "Z", "NC", "C", "x8", "x9", "xA", "xB", "LNZ",
                     "LZ", "O", ""},
    [DSP_PUREIKYUBU] = {"ge", "lt", "gt", "le", "nz", "z", "nc", "c", "ne", "e", "nm", "m", "nt",
                        "t", "v", ""},
};

static void add_memory(dsp_instruction instruction, dsp_operand operand, dsp_dialect dialect,
                       buffer *text)
{
    static const char *const modifiers[] = {"0", "-1", "+1", "+m"};
    const unsigned place = dsp_place(operand, instruction.word), byte = instruction.word & 0xFF;
    if (dialect == DSP_DOLPHIN) buffer_puts(text, "@");
    if (place == DSP_AT_WORD2) buffer_printf(text, "0x%04X", instruction.word2);
    if (place == DSP_AT_PAGE) buffer_printf(text, "0x%02X", byte);
    if (place == DSP_AT_DEVICE) buffer_printf(text, "0xFF%02X", byte);
    if (place < DSP_AT_AR0) return;
    buffer_puts(text, places[dialect][(place - DSP_AT_AR0) % 4]);
    if (dialect == DSP_PUREIKYUBU) buffer_printf(text, ", %s", modifiers[operand.constant]);
}

static void add_operand(dsp_instruction instruction, dsp_operand operand, dsp_dialect dialect,
                        buffer *text)
{
    static const char *const status_bits[] = {"tb", "sv", "te0", "te1", "te2", "te3", "et", "7"};
    const unsigned word = instruction.word, place = dsp_place(operand, instruction.word);
    if (place <= DSP_AX1) {
        buffer_puts(text, places[dialect][place]);
    } else if (place >= DSP_AT_WORD2) {
        add_memory(instruction, operand, dialect, text);
    } else if (place == DSP_WORD2) {
        buffer_printf(text, "#0x%04X", instruction.word2);
    } else if (place == DSP_TIMES) {
        buffer_printf(text, "#%u", word & 0xFF);
    } else if (place != DSP_STATUS_BIT) {
        buffer_printf(text, "#%d", (int)dsp_signed(word, place == DSP_COUNT ? 7 : 8));
    } else if (dialect == DSP_DOLPHIN) {
        buffer_printf(text, "#%u", word & 7);
    } else {
        buffer_puts(text, status_bits[word & 7]);
    }
}

/* What a letter after % stands for. */
static void add_field(dsp_instruction instruction, char letter, dsp_dialect dialect, buffer *text)
{
    const dsp_form *form = instruction.form;
    const unsigned target = dsp_place(form->target, instruction.word);
    switch (letter) {
    case 'a': buffer_puts(text, places[dialect][target - DSP_AX0_H + DSP_AX0]); break;
    case 'c': buffer_puts(text, conditions[dialect][instruction.word & 15]); break;
    case 'd': add_operand(instruction, form->target, dialect, text); break;
    case 'i': buffer_printf(text, "0x%04X", instruction.word2); break;
    case 'm': buffer_puts(text, places[dialect][target - DSP_AC0 + DSP_AC0_M]); break;
    case 'u': add_operand(instruction, form->u, dialect, text); break;
    case 'v': add_operand(instruction, form->v, dialect, text); break;
    default: add_operand(instruction, form->source, dialect, text);
    }
}

static void add_syntax(dsp_instruction instruction, dsp_dialect dialect, buffer *text)
{
    for (const char *syntax = instruction.form->syntax[dialect]; *syntax; syntax++) {
        if (*syntax == '%') {
            add_field(instruction, *++syntax, dialect, text);
        } else {
            buffer_add(text, syntax, 1);
        }
    }
}

/* Dolphin's. Its jumps that have no condition are JMP and JMPR. */
static void add_mnemonic(dsp_instruction instruction, buffer *text)
{
    const char *name = instruction.form->name, *cc = strstr(name, "cc");
    const char *condition = cc ? conditions[DSP_DOLPHIN][instruction.word & 15] : "";
    if (cc && !*condition && *name == 'J') {
        buffer_puts(text, name[1] == 'R' ? "JMPR" : "JMP");
    } else {
        const size_t length = cc ? (size_t)(cc - name) : strcspn(name, "_");
        buffer_printf(text, "%.*s%s", (int)length, name, condition);
    }
}

void dsp_disassemble(dsp_instruction instruction, dsp_dialect dialect, buffer *text)
{
    const unsigned index = dsp_decode_move(instruction.word);
    const dsp_instruction move = {&dsp_parallel_moves[index], instruction.word};
    if (dialect == DSP_DOLPHIN) {
        add_mnemonic(instruction, text);
        if (index != DSP_PARALLEL_NOP) buffer_printf(text, "'%s", move.form->name);
        if (*instruction.form->syntax[dialect]) buffer_puts(text, " ");
    }
    add_syntax(instruction, dialect, text);
    if (index == DSP_PARALLEL_NOP) return;
    buffer_puts(text, " : ");
    add_syntax(move, dialect, text);
}

void dsp_describe_instruction(dsp_instruction instruction, buffer *text)
{
    if (instruction.form->operation == DSP_RESERVED) {
        buffer_printf(text, "0x%04X, a reserved word", instruction.word);
        return;
    }
    dsp_disassemble(instruction, DSP_DOLPHIN, text);
    buffer_puts(text, " (pureikyubu: ");
    dsp_disassemble(instruction, DSP_PUREIKYUBU, text);
    buffer_puts(text, ")");
}

void dsp_form_name(const dsp_form *form, buffer *text)
{
    for (const char *c = form->name; *c; c++) buffer_add(text, *c == '_' ? " " : c, 1);
}
