/* sh4: names of groups, and disassembly. */
#include <ctype.h>

#include "suites/sh4/sh4.h"

#define NOTATION(name, notation, bits) notation,
static const char *const notations[] = {SH4_OPERANDS(NOTATION)};

static const char *before_second(const sh4_form *form)
{
    return !form->to ? "" : form->from ? "," : " ";
}

void sh4_group_name(unsigned group, buffer *text)
{
    const sh4_form *form = &sh4_forms[group];
    buffer_printf(text, "%s%s%s%s%s", form->mnemonic, form->from ? " " : "", notations[form->from],
                  before_second(form), notations[form->to]);
}

static void put_lower(char c, buffer *text) { buffer_printf(text, "%c", tolower(c)); }

/* Writes an operand's notation with its numbers filled in. */
static void put_registers(sh4_operand operand, uint32_t word, unsigned size, buffer *text)
{
    unsigned n = sh4_n(word), m = sh4_m(word);
    if (operand == SH4_BANK) m &= 7;
    if (operand == SH4_FVM) m = 4 * (n & 3);
    if (operand == SH4_FVN) n &= 12;
    for (const char *c = notations[operand]; *c; c++) {
        if (*c == 'd') {
            buffer_printf(text, "%u", size * (word & (operand >= SH4_DISP_GBR ? 0xFF : 15)));
            c += strlen("isp");
        } else if (*c == 'n' || *c == 'm') {
            buffer_printf(text, "%u", *c == 'n' ? n : m);
        } else {
            put_lower(*c, text);
        }
    }
}

static void put_operand(sh4_operand operand, uint32_t word, uint32_t address, buffer *text)
{
    if (operand == SH4_SIGNED) {
        buffer_printf(text, "#%d", sh4_signed(word, 8));
    } else if (operand == SH4_UNSIGNED) {
        buffer_printf(text, "#0x%X", word & 0xFF);
    } else if (operand == SH4_NEAR || operand == SH4_FAR) {
        buffer_printf(text, "0x%08X",
                      address + 4 + 2 * (uint32_t)sh4_signed(word, operand == SH4_FAR ? 12 : 8));
    } else {
        put_registers(operand, word, sh4_decode(word)->size, text);
    }
}

static const sh4_form *disassemble(const side *in, uint32_t address, buffer *text)
{
    const uint32_t word = sh4_code_at(in, address);
    const sh4_form *form = sh4_decode(word);
    buffer_printf(text, "%04X  ", word);
    for (const char *c = form->mnemonic; *c; c++) put_lower(*c, text);
    buffer_puts(text, form->operation == SH4_FMAC ? " fr0," : form->from ? " " : "");
    put_operand(form->from, word, address, text);
    buffer_puts(text, before_second(form));
    put_operand(form->to, word, address, text);
    return form;
}

static void put_modes(const side *in, const sh4_form *form, buffer *text)
{
    const uint64_t fpscr = in->field[ASSAY_SH4_PLACE(fpscr)], sr = in->field[ASSAY_SH4_PLACE(sr)];
    if (sh4_is_privileged(form) && !(sr & SH4_MD)) buffer_puts(text, ", in user mode");
    if (sh4_uses_fpu(form) && sr & SH4_FD) buffer_puts(text, ", FPU disabled");
    if (form->match < 0xF000) return;
    if (form->operation == SH4_MOVE && fpscr & SH4_SZ) buffer_puts(text, ", with SZ set");
    if (form->operation < SH4_FADD) return;
    if (fpscr & SH4_DOUBLE) buffer_puts(text, ", in double precision");
    if (fpscr & SH4_ROUNDS_TO_ZERO) buffer_puts(text, ", toward zero");
}

void sh4_describe(const side *in, buffer *text)
{
    const uint32_t pc = sh4_tested_pc(in), *run = in->list[IN_RUN].word;
    const sh4_form *form = disassemble(in, pc, text);
    if (sh4_is_delayed(form)) {
        buffer_puts(text, "; slot ");
        disassemble(in, pc + 2, text);
    }
    put_modes(in, form, text);
    if (sh4_is_published(in)) buffer_puts(text, "\nA nop comes before it, and add r1,r1 follows.");
    if (!is_program(in) || pc == run[1] || run[2] - run[1] > 4 * MOST_INSTRUCTIONS) return;
    for (uint32_t offset = 0; offset < run[2] - run[1]; offset += 2) {
        buffer_printf(text, "\n%08X  ", run[1] + offset);
        disassemble(in, run[1] + offset, text);
    }
}
