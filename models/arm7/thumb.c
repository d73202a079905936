#include "models/arm7/thumb.h"

#include "models/arm7/cpu.h"

const thumb_form thumb_forms[THUMB_FORMS] = {
    {"LSL Thumb #imm", 0xF800, 0x0000, 0xE1B00000, THUMB_SHIFT},
    {"LSR Thumb #imm", 0xF800, 0x0800, 0xE1B00020, THUMB_SHIFT},
    {"ASR Thumb #imm", 0xF800, 0x1000, 0xE1B00040, THUMB_SHIFT},
    {"ADD Thumb reg", 0xFE00, 0x1800, 0xE0900000, THUMB_THREE},
    {"SUB Thumb reg", 0xFE00, 0x1A00, 0xE0500000, THUMB_THREE},
    {"ADD Thumb #imm3", 0xFE00, 0x1C00, 0xE2900000, THUMB_THREE},
    {"SUB Thumb #imm3", 0xFE00, 0x1E00, 0xE2500000, THUMB_THREE},
    {"MOV Thumb #imm", 0xF800, 0x2000, 0xE3B00000, THUMB_BYTE},
    {"CMP Thumb #imm", 0xF800, 0x2800, 0xE3500000, THUMB_BYTE},
    {"ADD Thumb #imm8", 0xF800, 0x3000, 0xE2900000, THUMB_BYTE},
    {"SUB Thumb #imm8", 0xF800, 0x3800, 0xE2500000, THUMB_BYTE},
    {"AND Thumb", 0xFFC0, 0x4000, 0xE0100000, THUMB_TWO},
    {"EOR Thumb", 0xFFC0, 0x4040, 0xE0300000, THUMB_TWO},
    {"LSL Thumb reg", 0xFFC0, 0x4080, 0xE1B00010, THUMB_COUNT},
    {"LSR Thumb reg", 0xFFC0, 0x40C0, 0xE1B00030, THUMB_COUNT},
    {"ASR Thumb reg", 0xFFC0, 0x4100, 0xE1B00050, THUMB_COUNT},
    {"ADC Thumb", 0xFFC0, 0x4140, 0xE0B00000, THUMB_TWO},
    {"SBC Thumb", 0xFFC0, 0x4180, 0xE0D00000, THUMB_TWO},
    {"ROR Thumb", 0xFFC0, 0x41C0, 0xE1B00070, THUMB_COUNT},
    {"TST Thumb", 0xFFC0, 0x4200, 0xE1100000, THUMB_TWO},
    {"NEG Thumb", 0xFFC0, 0x4240, 0xE2700000, THUMB_NEGATE},
    {"CMP Thumb reg", 0xFFC0, 0x4280, 0xE1500000, THUMB_TWO},
    {"CMN Thumb", 0xFFC0, 0x42C0, 0xE1700000, THUMB_TWO},
    {"ORR Thumb", 0xFFC0, 0x4300, 0xE1900000, THUMB_TWO},
    {"MUL Thumb", 0xFFC0, 0x4340, 0xE0100090, THUMB_MULTIPLY},
    {"BIC Thumb", 0xFFC0, 0x4380, 0xE1D00000, THUMB_TWO},
    {"MVN Thumb", 0xFFC0, 0x43C0, 0xE1F00000, THUMB_TWO},
    {"ADD Thumb high", 0xFF00, 0x4400, 0xE0800000, THUMB_HIGH},
    {"CMP Thumb high", 0xFF00, 0x4500, 0xE1500000, THUMB_HIGH},
    {"MOV Thumb high", 0xFF00, 0x4600, 0xE1A00000, THUMB_HIGH},
    {"BX Thumb", 0xFF87, 0x4700, 0xE12FFF10, THUMB_EXCHANGE},
    {"LDR Thumb pc", 0xF800, 0x4800, 0xE59F0000, THUMB_POOL},
    {"STR Thumb reg", 0xFE00, 0x5000, 0xE7800000, THUMB_THREE},
    {"STRH Thumb reg", 0xFE00, 0x5200, 0xE18000B0, THUMB_THREE},
    {"STRB Thumb reg", 0xFE00, 0x5400, 0xE7C00000, THUMB_THREE},
    {"LDRSB Thumb", 0xFE00, 0x5600, 0xE19000D0, THUMB_THREE},
    {"LDR Thumb reg", 0xFE00, 0x5800, 0xE7900000, THUMB_THREE},
    {"LDRH Thumb reg", 0xFE00, 0x5A00, 0xE19000B0, THUMB_THREE},
    {"LDRB Thumb reg", 0xFE00, 0x5C00, 0xE7D00000, THUMB_THREE},
    {"LDRSH Thumb", 0xFE00, 0x5E00, 0xE19000F0, THUMB_THREE},
    {"STR Thumb #imm", 0xF800, 0x6000, 0xE5800000, THUMB_WORD_OFFSET},
    {"LDR Thumb #imm", 0xF800, 0x6800, 0xE5900000, THUMB_WORD_OFFSET},
    {"STRB Thumb #imm", 0xF800, 0x7000, 0xE5C00000, THUMB_BYTE_OFFSET},
    {"LDRB Thumb #imm", 0xF800, 0x7800, 0xE5D00000, THUMB_BYTE_OFFSET},
    {"STRH Thumb #imm", 0xF800, 0x8000, 0xE1C000B0, THUMB_HALF_OFFSET},
    {"LDRH Thumb #imm", 0xF800, 0x8800, 0xE1D000B0, THUMB_HALF_OFFSET},
    {"STR Thumb sp", 0xF800, 0x9000, 0xE58D0000, THUMB_POOL},
    {"LDR Thumb sp", 0xF800, 0x9800, 0xE59D0000, THUMB_POOL},
    {"ADD Thumb rd,pc", 0xF800, 0xA000, 0xE28F0F00, THUMB_ADDRESS},
    {"ADD Thumb rd,sp", 0xF800, 0xA800, 0xE28D0F00, THUMB_ADDRESS},
    {"ADD Thumb sp", 0xFF80, 0xB000, 0xE28DDF00, THUMB_STACK},
    {"SUB Thumb sp", 0xFF80, 0xB080, 0xE24DDF00, THUMB_STACK},
    {"PUSH Thumb", 0xFE00, 0xB400, 0xE92D0000, THUMB_PUSH},
    {"POP Thumb", 0xFE00, 0xBC00, 0xE8BD0000, THUMB_POP},
    {"STM Thumb", 0xF800, 0xC000, 0xE8A00000, THUMB_BLOCK},
    {"LDM Thumb", 0xF800, 0xC800, 0xE8B00000, THUMB_BLOCK},
    {"undefined Thumb", 0xFF00, 0xDE00, 0xE7F000F0, THUMB_NONE},
    {"SWI Thumb", 0xFF00, 0xDF00, 0xEF000000, THUMB_COMMENT},
    {"B Thumb if", 0xF000, 0xD000, 0x0A000000, THUMB_IF},
    {"B Thumb", 0xF800, 0xE000, 0xEA000000, THUMB_BRANCH},
    {"BL Thumb first half", 0xF800, 0xF000, 0, THUMB_CALL},
    {"BL Thumb second half", 0xF800, 0xF800, 0, THUMB_CALL},
    {"reserved Thumb", 0, 0, 0xE0400090, THUMB_NONE},
};

const thumb_form *thumb_decode(uint32_t half)
{
    const thumb_form *form = thumb_forms;
    while ((half & form->mask) != form->match) form++;
    return form;
}

static uint32_t branch_offset(uint32_t half, uint32_t sign)
{
    return (((half & (2 * sign - 1)) ^ sign) - sign) & 0xFFFFFF;
}

static uint32_t operands(thumb_layout layout, uint32_t t)
{
    const uint32_t d = t & 7, s = t >> 3 & 7, upper = t >> 8 & 7, five = t >> 6 & 31,
                   byte = t & 0xFF;
    const uint32_t pair = s << 16 | d << 12, high = d | (t >> 4 & 8);
    switch (layout) {
    case THUMB_SHIFT: return d << 12 | five << 7 | s;
    case THUMB_THREE: return pair | (five & 7);
    case THUMB_BYTE: return upper << 16 | upper << 12 | byte;
    case THUMB_TWO: return d << 16 | d << 12 | s;
    case THUMB_COUNT: return d << 12 | s << 8 | d;
    case THUMB_NEGATE: return pair;
    case THUMB_MULTIPLY: return d << 16 | d << 8 | s;
    case THUMB_HIGH: return high << 16 | high << 12 | (t >> 3 & 15);
    case THUMB_EXCHANGE: return t >> 3 & 15;
    case THUMB_POOL: return upper << 12 | byte << 2;
    case THUMB_ADDRESS: return upper << 12 | byte;
    case THUMB_STACK: return t & 0x7F;
    case THUMB_WORD_OFFSET: return pair | five << 2;
    case THUMB_BYTE_OFFSET: return pair | five;
    case THUMB_HALF_OFFSET: return pair | (five >> 3) << 8 | (five & 7) << 1;
    case THUMB_PUSH: return byte | (upper & 1) << ARM7_LR;
    case THUMB_POP: return byte | (upper & 1) << ARM7_PC;
    case THUMB_BLOCK: return upper << 16 | byte;
    case THUMB_COMMENT: return byte;
    case THUMB_IF: return (t >> 8 & 15) << 28 | branch_offset(t, 0x80);
    case THUMB_BRANCH: return branch_offset(t, 0x400);
    default: return 0;
    }
}

uint32_t thumb_to_arm(const thumb_form *form, uint32_t half)
{
    const uint32_t word = form->arm | operands(form->layout, half);
    const bool is_high_compare = form->layout == THUMB_HIGH && arm7_compares(word >> 21 & 15);
    return is_high_compare ? word & ~0xF000U : word;
}
