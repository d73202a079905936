/* The decoding table, for execution and disassembly alike. */
#ifndef MODELS_MOS6502_OPCODES_H
#define MODELS_MOS6502_OPCODES_H

#include <stdint.h>

/* In order of what they do on the bus: read, read-modify-write, store, store with the address's
 * high byte, registers only, branch, and each its own way. */
/* clang-format off */
#define MOS6502_OPERATIONS(X)                                                                   \
    X(LDA) X(LDX) X(LDY) X(LAX) X(ORA) X(AND) X(EOR) X(BIT) X(ADC) X(SBC) X(CMP) X(CPX) X(CPY)  \
    X(SBX) X(ANC) X(ALR) X(ARR) X(LAS) X(ANE) X(LXA) X(NOP)                                     \
    X(ASL) X(LSR) X(ROL) X(ROR) X(INC) X(DEC) X(SLO) X(SRE) X(RLA) X(RRA) X(ISC) X(DCP)         \
    X(STA) X(STX) X(STY) X(SAX)                                                                 \
    X(SHA) X(SHX) X(SHY) X(TAS)                                                                 \
    X(TAX) X(TAY) X(TXA) X(TYA) X(TSX) X(TXS) X(INX) X(INY) X(DEX) X(DEY)                       \
    X(CLC) X(SEC) X(CLI) X(SEI) X(CLD) X(SED) X(CLV)                                            \
    X(BPL) X(BMI) X(BVC) X(BVS) X(BCC) X(BCS) X(BNE) X(BEQ)                                     \
    X(JMP) X(JSR) X(RTS) X(RTI) X(BRK) X(PHA) X(PHP) X(PLA) X(PLP) X(JAM)
#define MOS6502_ENUMERATOR(name) MOS6502_##name,
typedef enum { MOS6502_OPERATIONS(MOS6502_ENUMERATOR) } mos6502_operation;
/* clang-format on */

/* In order of length. */
typedef enum {
    MOS6502_IMPLIED,
    MOS6502_ACCUMULATOR,
    MOS6502_IMMEDIATE,
    MOS6502_RELATIVE,
    MOS6502_ZP,
    MOS6502_ZP_X,
    MOS6502_ZP_Y,
    MOS6502_INDIRECT_X,
    MOS6502_INDIRECT_Y,
    MOS6502_ABS,
    MOS6502_ABS_X,
    MOS6502_ABS_Y,
    MOS6502_INDIRECT,
} mos6502_mode;

typedef struct {
    uint8_t operation, mode;
} mos6502_opcode;

extern const mos6502_opcode mos6502_opcodes[256];
extern const char mos6502_mnemonics[][4]; /* by operation */

static inline unsigned mos6502_length(mos6502_mode mode)
{
    return 1U + (mode >= MOS6502_IMMEDIATE) + (mode >= MOS6502_ABS);
}

#endif
