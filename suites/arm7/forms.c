/* arm7: its groups. */
#include "suites/arm7/arm7.h"

/* clang-format off */
#define DATA(name, operation, s) \
    {name " #imm", 0x0FE00000 | (s) << 20, 0x02000000 | (operation) << 21 | (s) << 20}, \
    {name " reg", 0x0FE00010 | (s) << 20, (operation) << 21 | (s) << 20}, \
    {name " reg shifted by reg", 0x0FE00090 | (s) << 20, 0x10 | (operation) << 21 | (s) << 20}
#define TRANSFER(name, bits) \
    {name " #imm", 0x0E500000, 0x04000000 | (bits)}, {name " reg", 0x0E500010, 0x06000000 | (bits)}

const arm7_form arm7_forms[ARM7_FORMS] = {
    DATA("AND", ARM7_AND, 0), DATA("EOR", ARM7_EOR, 0), DATA("SUB", ARM7_SUB, 0), DATA("RSB", ARM7_RSB, 0),
    DATA("ADD", ARM7_ADD, 0), DATA("ADC", ARM7_ADC, 0), DATA("SBC", ARM7_SBC, 0), DATA("RSC", ARM7_RSC, 0),
    DATA("TST", ARM7_TST, 1), DATA("TEQ", ARM7_TEQ, 1), DATA("CMP", ARM7_CMP, 1), DATA("CMN", ARM7_CMN, 1),
    DATA("ORR", ARM7_ORR, 0), DATA("MOV", ARM7_MOV, 0), DATA("BIC", ARM7_BIC, 0), DATA("MVN", ARM7_MVN, 0),
    {"MUL", 0x0FE000F0, 0x00000090}, {"MLA", 0x0FE000F0, 0x00200090},
    {"UMULL", 0x0FE000F0, 0x00800090}, {"UMLAL", 0x0FE000F0, 0x00A00090},
    {"SMULL", 0x0FE000F0, 0x00C00090}, {"SMLAL", 0x0FE000F0, 0x00E00090},
    {"SWP", 0x0FF00FF0, 0x01000090}, {"SWPB", 0x0FF00FF0, 0x01400090},
    TRANSFER("STR", 0), TRANSFER("LDR", 0x100000), TRANSFER("STRB", 0x400000), TRANSFER("LDRB", 0x500000),
    {"STRH", 0x0E1000F0, 0x000000B0}, {"LDRH", 0x0E1000F0, 0x001000B0},
    {"LDRSB", 0x0E1000F0, 0x001000D0}, {"LDRSH", 0x0E1000F0, 0x001000F0},
    {"STM", 0x0E100000, 0x08000000}, {"LDM", 0x0E100000, 0x08100000},
    {"MRS", 0x0FBF0FFF, 0x010F0000}, {"MSR #imm", 0x0FB0F000, 0x0320F000}, {"MSR reg", 0x0FB0FFF0, 0x0120F000},
    {"B", 0x0F000000, 0x0A000000}, {"BL", 0x0F000000, 0x0B000000}, {"BX", 0x0FFFFFF0, 0x012FFF10},
    {"SWI", 0x0F000000, 0x0F000000}, {"coprocessor", 0x0C000000, 0x0C000000},
    {"undefined", 0x0E000010, 0x06000010}, {"reserved", 0, 0},
};
/* clang-format on */

const arm7_form *arm7_form_of(uint32_t word)
{
    const arm7_form *form = arm7_forms;
    while ((word & form->mask) != form->match) form++;
    return form;
}

unsigned arm7_group(const side *in)
{
    if (in->list[IN_PINS].count) return ARM7_INTERRUPT_GROUP;
    const uint32_t code = arm7_code_at(in, arm7_tested_pc(in));
    return (unsigned)(arm7_instruction_size(in) == 4
                          ? arm7_form_of(code) - arm7_forms
                          : ARM7_FORMS + (thumb_decode(code) - thumb_forms));
}

void arm7_group_name(unsigned group, buffer *text)
{
    buffer_puts(text, group < ARM7_FORMS             ? arm7_forms[group].name
                      : group < ARM7_INTERRUPT_GROUP ? thumb_forms[group - ARM7_FORMS].name
                                                     : "interrupt");
}
