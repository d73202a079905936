/* What the 6502's instructions compute, apart from when they use the bus.
 * Evidence: the netlist, save where a comment says otherwise. */
#ifndef MODELS_MOS6502_ALU_H
#define MODELS_MOS6502_ALU_H

#include "models/mos6502/cpu.h"
#include "models/mos6502/opcodes.h"

static inline void mos6502_use(mos6502 *cpu, mos6502_rule rule)
{
    rule_use(&cpu->rules, (unsigned)rule);
}

static inline void mos6502_flag(mos6502 *cpu, unsigned flag, bool set)
{
    cpu->p = (uint8_t)((cpu->p & ~flag) | (set ? flag : 0));
}

/* Sets N and Z from the low byte of a result, and returns that byte. */
static inline uint8_t mos6502_result(mos6502 *cpu, mos6502_rule rule, unsigned value)
{
    const unsigned flags = (value & MOS6502_N) | ((value & 0xFF) ? 0 : MOS6502_Z);
    cpu->p = (uint8_t)((cpu->p & ~(unsigned)(MOS6502_N | MOS6502_Z)) | flags);
    mos6502_use(cpu, rule);
    return (uint8_t)value;
}

/* The same, with C from bit 8. */
static inline uint8_t mos6502_carried(mos6502 *cpu, mos6502_rule rule, unsigned value)
{
    mos6502_flag(cpu, MOS6502_C, value & 0x100);
    return mos6502_result(cpu, rule, value);
}

static inline uint8_t mos6502_difference(mos6502 *cpu, mos6502_rule rule, uint8_t from, uint8_t m)
{
    return mos6502_carried(cpu, rule, 0x100U + from - m);
}

static inline bool mos6502_overflows(unsigned a, unsigned m, unsigned sum)
{
    return (a ^ sum) & (m ^ sum) & 0x80;
}

/* Adds in binary and sets all four flags. Returns whether decimal mode has more to do. */
static inline bool mos6502_binary_sum(mos6502 *cpu, mos6502_rule binary, unsigned m)
{
    const unsigned sum = cpu->a + m + (cpu->p & MOS6502_C);
    const bool asked = cpu->p & MOS6502_D, decimal = asked && !cpu->variant.no_decimal;
    mos6502_flag(cpu, MOS6502_V, mos6502_overflows(cpu->a, m, sum));
    cpu->a = mos6502_carried(cpu, decimal ? MOS6502_DECIMAL_FLAGS : binary, sum);
    rule_use_if(&cpu->rules, MOS6502_DECIMAL_RESULT, asked);
    return decimal;
}

static inline void mos6502_note_digits(mos6502 *cpu, unsigned a, unsigned m)
{
    const bool beyond_9 = ((a & 15) > 9) | (a > 0x9F) | ((m & 15) > 9) | (m > 0x9F);
    rule_use_if(&cpu->rules, MOS6502_DECIMAL_DIGITS, beyond_9);
}

/* In decimal mode Z stays binary, and N and V are taken between the two digits' adjustments. */
static inline void mos6502_add(mos6502 *cpu, unsigned m)
{
    const unsigned a = cpu->a;
    unsigned low = (a & 15) + (m & 15) + (cpu->p & MOS6502_C);
    if (!mos6502_binary_sum(cpu, MOS6502_BINARY_ADD, m)) return;
    mos6502_note_digits(cpu, a, m);
    if (low > 9) low = ((low + 6) & 15) + 16;
    unsigned sum = (a & 0xF0) + (m & 0xF0) + low;
    mos6502_flag(cpu, MOS6502_N, sum & 0x80);
    mos6502_flag(cpu, MOS6502_V, mos6502_overflows(a, m, sum));
    if (sum >= 0xA0) sum += 0x60;
    mos6502_flag(cpu, MOS6502_C, sum > 0xFF);
    cpu->a = (uint8_t)sum;
}

/* In decimal mode all the flags stay binary. */
static inline void mos6502_subtract(mos6502 *cpu, uint8_t m)
{
    const int a = cpu->a;
    int low = (a & 15) - (m & 15) - !(cpu->p & MOS6502_C);
    if (!mos6502_binary_sum(cpu, MOS6502_BINARY_SUBTRACT, m ^ 0xFFU)) return;
    mos6502_note_digits(cpu, (unsigned)a, m);
    if (low < 0) low = (low + 26) % 16 - 16;
    const int difference = (a & 0xF0) - (m & 0xF0) + low;
    cpu->a = (uint8_t)(difference < 0 ? difference - 0x60 : difference);
}

static inline uint8_t mos6502_left(mos6502 *cpu, unsigned m, unsigned carry)
{
    return mos6502_carried(cpu, MOS6502_SHIFT, m << 1 | carry);
}

static inline uint8_t mos6502_right(mos6502 *cpu, mos6502_rule rule, unsigned m, unsigned carry)
{
    return mos6502_carried(cpu, rule, (m & 1) << 8 | carry << 7 | m >> 1);
}

/* ARR. Evidence: emulators. */
static inline void mos6502_and_rotate(mos6502 *cpu, unsigned m)
{
    const unsigned both = cpu->a & m;
    const bool decimal = cpu->p & MOS6502_D && !cpu->variant.no_decimal;
    const mos6502_rule rule = decimal ? MOS6502_ARR_DECIMAL : MOS6502_ARR_RESULT;
    unsigned rotated = mos6502_right(cpu, rule, both, cpu->p & MOS6502_C);
    mos6502_flag(cpu, MOS6502_V, (rotated ^ rotated << 1) & 0x40);
    mos6502_flag(cpu, MOS6502_C, decimal ? both >= 0x50 : rotated & 0x40);
    if (decimal && (both & 15) >= 5) rotated = (rotated & 0xF0) | ((rotated + 6) & 15);
    if (decimal && both >= 0x50) rotated += 0x60;
    cpu->a = (uint8_t)rotated;
}

/* ANE and LXA. Evidence: VICE's test programs, which find the constant to vary between chips. */
static inline uint8_t mos6502_magic_and(mos6502 *cpu, unsigned m)
{
    cpu->magic_bits |= (uint8_t)(m & ~(unsigned)cpu->a);
    return mos6502_result(cpu, MOS6502_MAGIC, (cpu->a | cpu->variant.magic) & m);
}

/* An instruction that reads `m`. */
static inline void mos6502_consume(mos6502 *cpu, mos6502_operation operation, uint8_t m)
{
    switch (operation) {
    case MOS6502_LDA: cpu->a = mos6502_result(cpu, MOS6502_LOAD, m); break;
    case MOS6502_LDX: cpu->x = mos6502_result(cpu, MOS6502_LOAD, m); break;
    case MOS6502_LDY: cpu->y = mos6502_result(cpu, MOS6502_LOAD, m); break;
    case MOS6502_LAX: cpu->a = cpu->x = mos6502_result(cpu, MOS6502_LOAD_BOTH, m); break;
    case MOS6502_ORA: cpu->a = mos6502_result(cpu, MOS6502_LOGIC, cpu->a | m); break;
    case MOS6502_AND: cpu->a = mos6502_result(cpu, MOS6502_LOGIC, cpu->a & m); break;
    case MOS6502_EOR: cpu->a = mos6502_result(cpu, MOS6502_LOGIC, cpu->a ^ m); break;
    case MOS6502_BIT:
        mos6502_result(cpu, MOS6502_BIT_TEST, cpu->a & m);
        mos6502_flag(cpu, MOS6502_N, m & MOS6502_N);
        mos6502_flag(cpu, MOS6502_V, m & MOS6502_V);
        break;
    case MOS6502_ADC: mos6502_add(cpu, m); break;
    case MOS6502_SBC: mos6502_subtract(cpu, m); break;
    case MOS6502_CMP: mos6502_difference(cpu, MOS6502_COMPARE, cpu->a, m); break;
    case MOS6502_CPX: mos6502_difference(cpu, MOS6502_COMPARE, cpu->x, m); break;
    case MOS6502_CPY: mos6502_difference(cpu, MOS6502_COMPARE, cpu->y, m); break;
    case MOS6502_SBX:
        cpu->x = mos6502_difference(cpu, MOS6502_SUBTRACT_FROM_BOTH, cpu->a & cpu->x, m);
        break;
    case MOS6502_ANC: /* Evidence for this and the next three: emulators. */
        cpu->a = mos6502_result(cpu, MOS6502_ANC_RESULT, cpu->a & m);
        mos6502_flag(cpu, MOS6502_C, cpu->a & 0x80);
        break;
    case MOS6502_ALR: cpu->a = mos6502_right(cpu, MOS6502_ALR_RESULT, cpu->a & m, 0); break;
    case MOS6502_ARR: mos6502_and_rotate(cpu, m); break;
    case MOS6502_LAS:
        cpu->a = cpu->x = cpu->s = mos6502_result(cpu, MOS6502_LAS_RESULT, cpu->s & m);
        break;
    case MOS6502_ANE: cpu->a = mos6502_magic_and(cpu, cpu->x & m); break;
    case MOS6502_LXA: cpu->a = cpu->x = mos6502_magic_and(cpu, m); break;
    default: mos6502_use(cpu, MOS6502_NO_OPERATION);
    }
}

/* The second half of SLO and its like, which is a whole instruction on the first half's result. */
static inline uint8_t mos6502_and_then(mos6502 *cpu, mos6502_operation second, uint8_t m)
{
    mos6502_use(cpu, MOS6502_COMBINED);
    mos6502_consume(cpu, second, m);
    return m;
}

/* An instruction that reads `m`, and writes back what this returns. */
static inline uint8_t mos6502_modify(mos6502 *cpu, mos6502_operation operation, uint8_t m)
{
    const unsigned carry = cpu->p & MOS6502_C;
    switch (operation) {
    case MOS6502_ASL: return mos6502_left(cpu, m, 0);
    case MOS6502_ROL: return mos6502_left(cpu, m, carry);
    case MOS6502_LSR: return mos6502_right(cpu, MOS6502_SHIFT, m, 0);
    case MOS6502_ROR: return mos6502_right(cpu, MOS6502_SHIFT, m, carry);
    case MOS6502_INC: return mos6502_result(cpu, MOS6502_INCREMENT, m + 1U);
    case MOS6502_DEC: return mos6502_result(cpu, MOS6502_INCREMENT, m - 1U);
    case MOS6502_SLO: return mos6502_and_then(cpu, MOS6502_ORA, mos6502_left(cpu, m, 0));
    case MOS6502_RLA: return mos6502_and_then(cpu, MOS6502_AND, mos6502_left(cpu, m, carry));
    case MOS6502_SRE:
        return mos6502_and_then(cpu, MOS6502_EOR, mos6502_right(cpu, MOS6502_SHIFT, m, 0));
    case MOS6502_RRA:
        return mos6502_and_then(cpu, MOS6502_ADC, mos6502_right(cpu, MOS6502_SHIFT, m, carry));
    case MOS6502_ISC: return mos6502_and_then(cpu, MOS6502_SBC, (uint8_t)(m + 1));
    default: return mos6502_and_then(cpu, MOS6502_CMP, (uint8_t)(m - 1));
    }
}

/* The register that a store puts on the bus. */
static inline uint8_t mos6502_stored(const mos6502 *cpu, mos6502_operation operation)
{
    if (operation == MOS6502_STA) return cpu->a;
    if (operation == MOS6502_STX || operation == MOS6502_SHX) return cpu->x;
    if (operation == MOS6502_STY || operation == MOS6502_SHY) return cpu->y;
    return cpu->a & cpu->x;
}

static inline void mos6502_set_flag(mos6502 *cpu, unsigned flag, bool set)
{
    mos6502_flag(cpu, flag, set);
    mos6502_use(cpu, MOS6502_SET_FLAG);
}

/* An instruction that touches only registers. */
static inline void mos6502_internal(mos6502 *cpu, mos6502_operation operation)
{
    switch (operation) {
    case MOS6502_TAX: cpu->x = mos6502_result(cpu, MOS6502_TRANSFER, cpu->a); break;
    case MOS6502_TAY: cpu->y = mos6502_result(cpu, MOS6502_TRANSFER, cpu->a); break;
    case MOS6502_TXA: cpu->a = mos6502_result(cpu, MOS6502_TRANSFER, cpu->x); break;
    case MOS6502_TYA: cpu->a = mos6502_result(cpu, MOS6502_TRANSFER, cpu->y); break;
    case MOS6502_TSX: cpu->x = mos6502_result(cpu, MOS6502_TRANSFER, cpu->s); break;
    case MOS6502_TXS:
        cpu->s = cpu->x;
        mos6502_use(cpu, MOS6502_TRANSFER_TO_S);
        break;
    case MOS6502_INX: cpu->x = mos6502_modify(cpu, MOS6502_INC, cpu->x); break;
    case MOS6502_INY: cpu->y = mos6502_modify(cpu, MOS6502_INC, cpu->y); break;
    case MOS6502_DEX: cpu->x = mos6502_modify(cpu, MOS6502_DEC, cpu->x); break;
    case MOS6502_DEY: cpu->y = mos6502_modify(cpu, MOS6502_DEC, cpu->y); break;
    case MOS6502_CLC:
    case MOS6502_SEC: mos6502_set_flag(cpu, MOS6502_C, operation == MOS6502_SEC); break;
    case MOS6502_CLI:
    case MOS6502_SEI: mos6502_set_flag(cpu, MOS6502_I, operation == MOS6502_SEI); break;
    case MOS6502_CLD:
    case MOS6502_SED: mos6502_set_flag(cpu, MOS6502_D, operation == MOS6502_SED); break;
    case MOS6502_CLV: mos6502_set_flag(cpu, MOS6502_V, false); break;
    case MOS6502_NOP: mos6502_use(cpu, MOS6502_NO_OPERATION); break;
    default: cpu->a = mos6502_modify(cpu, operation, cpu->a);
    }
}

/* Branches come in pairs: the first is taken when its flag is clear, the second when it is set. */
static inline bool mos6502_taken(const mos6502 *cpu, mos6502_operation operation)
{
    static const uint8_t flags[] = {MOS6502_N, MOS6502_V, MOS6502_C, MOS6502_Z};
    const unsigned which = operation - MOS6502_BPL;
    return ((cpu->p & flags[which / 2]) != 0) == which % 2;
}

#endif
