/* arm7: disassembly. A Thumb instruction is shown as the ARM one that it stands for. */
#include <ctype.h>

#include "suites/arm7/arm7.h"

static const char *const names[16] = {"r0", "r1", "r2",  "r3",  "r4",  "r5", "r6", "r7",
                                      "r8", "r9", "r10", "r11", "r12", "sp", "lr", "pc"};

static void put_mnemonic(uint32_t word, const char *suffix, buffer *text)
{
    static const char *const conditions[16] = {"eq", "ne", "cs", "cc", "mi", "pl", "vs", "vc",
                                               "hi", "ls", "ge", "lt", "gt", "le", "",   "nv"};
    for (const char *c = arm7_form_of(word)->name; *c && *c != ' '; c++)
        buffer_printf(text, "%c", tolower(*c));
    buffer_printf(text, "%s%s ", suffix, conditions[word >> 28]);
}

static void put_shifted(const arm7_fields *f, buffer *text)
{
    static const char *const shifts[4] = {"lsl", "lsr", "asr", "ror"};
    const unsigned count = f->word >> 7 & 31;
    buffer_puts(text, names[f->rm]);
    if (f->by_register) {
        buffer_printf(text, ", %s %s", shifts[f->shift], names[f->rs]);
    } else if (!count && f->shift == ARM7_ROR) {
        buffer_puts(text, ", rrx");
    } else if (count || f->shift) {
        buffer_printf(text, ", %s #%u", shifts[f->shift], count ? count : 32);
    }
}

static void put_operand(const arm7_fields *f, buffer *text)
{
    if (!f->immediate) put_shifted(f, text);
    if (f->immediate) buffer_printf(text, "#0x%X", arm7_constant(f->word));
    if (f->immediate && f->rs && arm7_constant(f->word) < 256) buffer_puts(text, " (rotated)");
}

static void put_data(const arm7_fields *f, buffer *text)
{
    const bool compares = arm7_compares(f->operation);
    put_mnemonic(f->word,
                 !f->sets_flags     ? ""
                 : !compares        ? "s"
                 : f->rd == ARM7_PC ? "p"
                                    : "",
                 text);
    if (!compares) buffer_printf(text, "%s, ", names[f->rd]);
    if (f->operation != ARM7_MOV && f->operation != ARM7_MVN)
        buffer_printf(text, "%s, ", names[f->rn]);
    put_operand(f, text);
}

static void put_multiply(const arm7_fields *f, buffer *text)
{
    put_mnemonic(f->word, f->sets_flags ? "s" : "", text);
    if (f->up) buffer_printf(text, "%s, ", names[f->rd]);
    buffer_printf(text, "%s, %s, %s", names[f->rn], names[f->rm], names[f->rs]);
    if (!f->up && f->write_back) buffer_printf(text, ", %s", names[f->rd]);
}

static void put_transfer(const arm7_fields *f, bool is_halfword, buffer *text)
{
    const char *sign = f->up ? "" : "-";
    put_mnemonic(f->word, !f->before && f->write_back ? "t" : "", text);
    buffer_printf(text, "%s, [%s%s, ", names[f->rd], names[f->rn], f->before ? "" : "]");
    if (is_halfword ? f->byte : !f->immediate) {
        buffer_printf(text, "#%s0x%X", sign, is_halfword ? f->rs << 4 | f->rm : f->word & 0xFFF);
    } else {
        buffer_printf(text, "%s%s", sign, is_halfword ? names[f->rm] : "");
        if (!is_halfword) put_shifted(f, text);
    }
    if (f->before) buffer_puts(text, f->write_back ? "]!" : "]");
}

static void put_block(const arm7_fields *f, buffer *text)
{
    static const char *const orders[4] = {"da", "ia", "db", "ib"};
    put_mnemonic(f->word, orders[f->word >> 23 & 3], text);
    buffer_printf(text, "%s%s, {", names[f->rn], f->write_back ? "!" : "");
    for (uint32_t left = f->word & 0xFFFF; left; left &= left - 1)
        buffer_printf(text, "%s%s", names[__builtin_ctz(left)], left & (left - 1) ? ", " : "");
    buffer_puts(text, f->byte ? "}^" : "}");
}

static void put_simple(const arm7_fields *f, arm7_action action, uint32_t address, unsigned size,
                       buffer *text)
{
    const char *status = f->byte ? "spsr" : "cpsr";
    put_mnemonic(f->word, "", text);
    switch (action) {
    case ARM7_DOES_SWAP:
        buffer_printf(text, "%s, %s, [%s]", names[f->rd], names[f->rm], names[f->rn]);
        break;
    case ARM7_DOES_BRANCH:
        buffer_printf(text, "0x%08X",
                      address + size * (2 + ((f->word & 0xFFFFFF) ^ 0x800000) - 0x800000));
        break;
    case ARM7_DOES_EXCHANGE: buffer_puts(text, names[f->rm]); break;
    case ARM7_DOES_MRS: buffer_printf(text, "%s, %s", names[f->rd], status); break;
    case ARM7_DOES_MSR:
        buffer_printf(text, "%s_", status);
        for (unsigned i = 4; i--;) buffer_add(text, &"cxsf"[i], f -> rn >> i & 1);
        buffer_puts(text, ", ");
        put_operand(f, text);
        break;
    case ARM7_DOES_SWI: buffer_printf(text, "#0x%X", f->word & 0xFFFFFF); break;
    default: buffer_puts(text, "instruction");
    }
}

static void disassemble(const side *in, uint32_t address, buffer *text)
{
    const unsigned size = arm7_instruction_size(in);
    const uint32_t code = arm7_code_at(in, address);
    const thumb_form *form = size == 2 ? thumb_decode(code) : NULL;
    const arm7_fields f = arm7_fields_of(form ? thumb_to_arm(form, code) : code);
    const arm7_action action = arm7_action_of(f.word);
    buffer_printf(text, "%0*X  ", 2 * (int)size, code);
    if (form && form->layout == THUMB_CALL) {
        buffer_printf(text, "bl, %s half", code & 0x800 ? "second" : "first");
        return;
    }
    switch (action) {
    case ARM7_DOES_DATA: put_data(&f, text); break;
    case ARM7_DOES_MULTIPLY:
    case ARM7_DOES_LONG_MULTIPLY: put_multiply(&f, text); break;
    case ARM7_DOES_HALFWORD:
    case ARM7_DOES_TRANSFER: put_transfer(&f, action == ARM7_DOES_HALFWORD, text); break;
    case ARM7_DOES_BLOCK: put_block(&f, text); break;
    default: put_simple(&f, action, address, size, text);
    }
}

void arm7_describe(const side *in, buffer *text)
{
    static const char *const modes[6] = {NULL, "FIQ", "Supervisor", "Abort", "IRQ", "Undefined"};
    const char *mode = modes[assay_arm7_bank((uint32_t)in->field[ARM7_CPSR_SLOT])];
    const assay_bus bus = suite_bus(in);
    uint32_t starts[MOST_INSTRUCTIONS + 1];
    disassemble(in, arm7_tested_pc(in), text);
    if (arm7_instruction_size(in) == 2) buffer_puts(text, ", in Thumb");
    if (mode) buffer_printf(text, ", in %s mode", mode);
    if (!assay_pin(&bus, ASSAY_ARM7_IRQ)) buffer_puts(text, ", IRQ low");
    if (!assay_pin(&bus, ASSAY_ARM7_FIQ)) buffer_puts(text, ", FIQ low");
    const unsigned count = is_program(in) ? program_map(&arm7_programs, in, starts) : 0;
    for (unsigned i = 0; i < count; i++) {
        buffer_printf(text, "\n%08X  ", starts[i]);
        disassemble(in, starts[i], text);
    }
}
