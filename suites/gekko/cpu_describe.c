/* gekko.cpu: disassembly, in IBM's basic mnemonics. */
#include "suites/gekko/cpu_suite.h"

static void write_operand(const gekko_instruction *in, unsigned index, uint32_t address,
                          buffer *text)
{
    const gekko_field *field = &gekko_fields[in->form->operands[index]];
    const uint32_t value = in->operand[index];
    const bool is_fpscr_field = in->index == GEKKO_mtfsfi || (in->index == GEKKO_mcrfs && index);
    switch (field->meaning) {
    case GEKKO_BITS: buffer_printf(text, "0x%X", value >> field->scale); break;
    case GEKKO_SIGNED:
    case GEKKO_OFFSET: buffer_printf(text, "%d", (int32_t)value / (1 << field->scale)); break;
    case GEKKO_TARGET: buffer_printf(text, "0x%X", in->absolute ? value : address + value); break;
    case GEKKO_GPR: buffer_printf(text, "r%u", value); break;
    case GEKKO_BASE: buffer_printf(text, "%s%u", value ? "r" : "", value); break;
    case GEKKO_FPR: buffer_printf(text, "f%u", value); break;
    case GEKKO_CR_FIELD: buffer_printf(text, "%s%u", is_fpscr_field ? "" : "cr", value); break;
    default: buffer_printf(text, "%u", value);
    }
}

void gekko_disassemble(uint32_t word, uint32_t address, buffer *text)
{
    const gekko_instruction in = gekko_decode(word);
    if (!in.form) {
        buffer_printf(text, ".long 0x%08X", word);
        return;
    }
    buffer_printf(text, "%s%s%s%s%s", in.form->mnemonic, in.overflows ? "o" : "",
                  in.links ? "l" : "", in.absolute ? "a" : "",
                  in.records && in.form->traits & GEKKO_RC ? "." : "");
    for (unsigned i = 0; i < GEKKO_MOST_OPERANDS && in.form->operands[i]; i++) {
        const bool is_base = i && gekko_fields[in.form->operands[i - 1]].meaning == GEKKO_OFFSET;
        buffer_puts(text, is_base ? "(" : i ? ", " : " ");
        write_operand(&in, i, address, text);
        if (is_base) buffer_puts(text, ")");
    }
    if (in.spare) buffer_printf(text, " with spare bits 0x%X", in.spare);
}

static void write_float(uint64_t bits, buffer *text)
{
    double value;
    memcpy(&value, &bits, sizeof value);
    if (gekko_is_nan(bits)) {
        buffer_printf(text, "%s%cNaN", bits >> 63 ? "-" : "", bits & DOUBLE_QUIET ? 'Q' : 'S');
    } else {
        buffer_printf(text, "%.17g", value);
    }
}

/* The floating-point sources as numbers, which their bits do not show. */
static void write_sources(const side *in, uint32_t word, buffer *text)
{
    const gekko_instruction is = gekko_decode(word);
    uint32_t written = 0;
    for (unsigned i = 0; is.form && i < GEKKO_MOST_OPERANDS; i++) {
        const gekko_field *field = &gekko_fields[is.form->operands[i]];
        if (field->meaning != GEKKO_FPR || field->is_result || written >> is.operand[i] & 1)
            continue;
        buffer_printf(text, "%sf%u = ", written ? ", " : "\n", is.operand[i]);
        write_float(in->field[GEKKO_F0 + is.operand[i]], text);
        written |= 1U << is.operand[i];
        if (!(is.form->traits & GEKKO_PS)) continue;
        buffer_puts(text, " and ");
        write_float(in->field[GEKKO_PS1 + is.operand[i]], text);
    }
}

void gekko_cpu_describe(const side *in, buffer *text)
{
    const uint32_t *run = in->list[IN_RUN].word, pc = (uint32_t)in->field[GEKKO_PC];
    const bool inside = run[0] == ASSAY_RUN_INSIDE && run[1] <= run[2];
    const uint32_t first = inside ? run[1] : pc;
    const uint32_t count = inside                             ? (run[2] - run[1]) / 4 + 1
                           : run[0] == ASSAY_RUN_INSTRUCTIONS ? run[1]
                                                              : 1;
    gekko_disassemble(gekko_word_at(in, gekko_tested(in)), gekko_tested(in), text);
    if (count <= 1) {
        write_sources(in, gekko_word_at(in, pc), text);
        return;
    }
    buffer_puts(text, inside ? " and what comes before" : " and what follows");
    for (uint32_t i = 0; i < MIN(count, MOST_INSTRUCTIONS); i++) {
        const uint32_t address = first + 4 * i, word = gekko_word_at(in, address);
        if (!word) continue;
        buffer_printf(text, "\n%08X  ", address);
        gekko_disassemble(word, address, text);
    }
}
