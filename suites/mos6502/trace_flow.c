/* Which registers each instruction involves. A test holds this table to the model. */
#include "suites/mos6502/trace_step.h"

#define A OF_A
#define X OF_X
#define Y OF_Y
#define S OF_S
#define C OF_FLAG(C)
#define D OF_FLAG(D)
#define V OF_FLAG(V)
#define NZ (OF_FLAG(N) | OF_FLAG(Z))

/* clang-format off */
#define ROW(operation, ...) [MOS6502_##operation] = {__VA_ARGS__}
static const struct {
    register_bits uses, defines, steers;
} flows[MOS6502_JAM + 1] = {
    ROW(LDA, 0, A | NZ),         ROW(LDX, 0, X | NZ),         ROW(LDY, 0, Y | NZ),
    ROW(ORA, A, A | NZ),         ROW(AND, A, A | NZ),         ROW(EOR, A, A | NZ),
    ROW(CMP, A, NZ | C),         ROW(CPX, X, NZ | C),         ROW(CPY, Y, NZ | C),
    ROW(BIT, A, NZ | V),         ROW(LAX, 0, A | X | NZ),     ROW(LAS, S, A | X | S | NZ),
    ROW(ANC, A, A | NZ | C),     ROW(ALR, A, A | NZ | C),     ROW(SBX, A | X, X | NZ | C),
    ROW(ADC, A | C | D, A | NZ | V | C),    ROW(SBC, A | C | D, A | NZ | V | C),
    ROW(RRA, A | C | D, A | NZ | V | C),    ROW(ISC, A | C | D, A | NZ | V | C),
    ROW(ARR, A | C | D, A | NZ | V | C),
    ROW(ANE, A | X | OF_MAGIC, A | NZ),     ROW(LXA, A | OF_MAGIC, A | X | NZ),
    ROW(ASL, 0, NZ | C),         ROW(LSR, 0, NZ | C),         ROW(INC, 0, NZ),
    ROW(ROL, C, NZ | C),         ROW(ROR, C, NZ | C),         ROW(DEC, 0, NZ),
    ROW(SLO, A, A | NZ | C),     ROW(SRE, A, A | NZ | C),     ROW(RLA, A | C, A | NZ | C),
    ROW(DCP, A, NZ | C),
    ROW(STA, A),                 ROW(STX, X),                 ROW(STY, Y),
    ROW(SAX, A | X),             ROW(SHX, X),                 ROW(SHY, Y),
    ROW(SHA, A | X),             ROW(TAS, A | X, S),
    ROW(TAX, A, X | NZ),         ROW(TAY, A, Y | NZ),         ROW(TSX, S, X | NZ),
    ROW(TXA, X, A | NZ),         ROW(TYA, Y, A | NZ),         ROW(TXS, X, S),
    ROW(INX, X, X | NZ),         ROW(INY, Y, Y | NZ),
    ROW(DEX, X, X | NZ),         ROW(DEY, Y, Y | NZ),
    ROW(CLC, 0, C),              ROW(CLD, 0, D),              ROW(CLI, 0, OF_FLAG(I)),
    ROW(SEC, 0, C),              ROW(SED, 0, D),              ROW(SEI, 0, OF_FLAG(I)),
    ROW(CLV, 0, V),
    ROW(BPL, 0, 0, OF_FLAG(N)),  ROW(BVC, 0, 0, V),           ROW(BCC, 0, 0, C),
    ROW(BMI, 0, 0, OF_FLAG(N)),  ROW(BVS, 0, 0, V),           ROW(BCS, 0, 0, C),
    ROW(BNE, 0, 0, OF_FLAG(Z)),  ROW(BEQ, 0, 0, OF_FLAG(Z)),
    ROW(JMP, 0, OF_PC),          ROW(JSR, OF_PC, OF_PC, S),   ROW(RTS, 0, OF_PC, S),
    ROW(RTI, 0, OF_PC | OF_P, S),           ROW(BRK, OF_PC | OF_P, OF_PC | OF_FLAG(I), S),
    ROW(PHA, A, 0, S),           ROW(PLA, 0, A | NZ, S),
    ROW(PHP, OF_P, 0, S),        ROW(PLP, 0, OF_P, S),
};

static const register_bits indexes[MOS6502_INDIRECT + 1] = {
    [MOS6502_ZP_X] = X, [MOS6502_ABS_X] = X, [MOS6502_INDIRECT_X] = X,
    [MOS6502_ZP_Y] = Y, [MOS6502_ABS_Y] = Y, [MOS6502_INDIRECT_Y] = Y,
};
/* clang-format on */

flow mos6502_flow(uint8_t opcode)
{
    const mos6502_opcode is = mos6502_opcodes[opcode];
    const register_bits uses = flows[is.operation].uses;
    const register_bits operand = is.mode == MOS6502_ACCUMULATOR ? A : 0;
    const bool modifies = is.operation >= MOS6502_ASL && is.operation < MOS6502_STA && !operand;
    const bool stores = is.operation >= MOS6502_STA && is.operation <= MOS6502_TAS;
    const bool pushes = flows[is.operation].steers == S;
    return (flow){.uses = uses | operand,
                  .shows = modifies           ? uses & C
                           : stores || pushes ? uses
                                              : 0,
                  .steers = flows[is.operation].steers | indexes[is.mode],
                  .defines = flows[is.operation].defines | operand};
}
