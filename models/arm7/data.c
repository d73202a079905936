/* The barrel shifter, and the sixteen data-processing instructions. */
#include "models/arm7/actions.h"

/* `count` is from 1 to 255. */
static shifted shift(unsigned kind, uint32_t value, unsigned count)
{
    if (kind == ARM7_ROR)
        return (shifted){arm7_rotate(value, count), arm7_rotate(value, count) >> 31};
    const unsigned limited = count < 33 ? count : 33;
    if (kind == ARM7_LSL) {
        const uint64_t wide = (uint64_t)value << limited;
        return (shifted){(uint32_t)wide, wide >> 32 & 1};
    }
    const uint64_t fill = kind == ARM7_ASR && value >> 31 ? UINT64_C(0xFFFFFFFF) << 32 : 0;
    const uint64_t wide = (fill | value) >> (limited - 1);
    return (shifted){limited == 33 ? (uint32_t)(fill >> 32) : (uint32_t)(wide >> 1), wide & 1};
}

shifted arm7_shifted_register(arm7 *cpu, const arm7_fields *f)
{
    const uint32_t value = read_register(cpu, f->rm, EARLY), count = f->word >> 7 & 31;
    const bool carry = cpu->is.cpsr & ARM7_C;
    if (count) return shift(f->shift, value, count);
    if (f->shift == ARM7_LSL) return (shifted){value, carry};
    note(cpu, f->shift == ARM7_ROR ? ARM7_RRX : ARM7_SHIFT_BY_32, true);
    if (f->shift == ARM7_ROR) return (shifted){(uint32_t)carry << 31 | value >> 1, value & 1};
    return shift(f->shift, value, 32);
}

static shifted shifted_by_register(arm7 *cpu, const arm7_fields *f)
{
    const uint32_t whole = read_register(cpu, f->rs, EARLY), count = whole & 0xFF;
    const uint32_t value = read_register(cpu, f->rm, LATE);
    idle(cpu);
    note(cpu, ARM7_UNPREDICTABLE, f->rs == ARM7_PC);
    note(cpu, ARM7_COUNT_LOW_BYTE, whole != count);
    note(cpu, ARM7_NO_SHIFT, !count);
    note(cpu, ARM7_LONG_SHIFT, count >= 32);
    return count ? shift(f->shift, value, count) : (shifted){value, cpu->is.cpsr & ARM7_C};
}

static shifted second_operand(arm7 *cpu, const arm7_fields *f, bool gives_carry)
{
    if (f->immediate) {
        const uint32_t value = arm7_constant(f->word);
        note(cpu, ARM7_CONSTANT_CARRY, gives_carry);
        return (shifted){value, f->rs ? value >> 31 : cpu->is.cpsr & ARM7_C};
    }
    const bool is_shifted = f->word & 0xFF0;
    note(cpu, is_shifted ? ARM7_SHIFT_CARRY : ARM7_NO_SHIFT, gives_carry);
    if (f->rm == ARM7_PC) {
        note(cpu,
             f->by_register ? ARM7_R15_REGISTER_SHIFT
             : is_shifted   ? ARM7_R15_SHIFTED
                            : ARM7_R15_OPERAND,
             true);
        note(cpu, ARM7_R15_CARRY, gives_carry && !f->by_register);
    }
    return f->by_register ? shifted_by_register(cpu, f) : arm7_shifted_register(cpu, f);
}

static uint32_t first_operand(arm7 *cpu, const arm7_fields *f)
{
    const bool late = !f->immediate && f->by_register;
    if (f->operation == ARM7_MOV || f->operation == ARM7_MVN) return 0;
    const uint32_t value = read_register(cpu, f->rn, late ? LATE : EARLY);
    if (f->rn != ARM7_PC) return value;
    note(cpu, late ? ARM7_R15_REGISTER_SHIFT : ARM7_R15_OPERAND, true);
    note(cpu, ARM7_THUMB_PC_ALIGNED, f->immediate && value & 2);
    return f->immediate ? value & ~2U : value;
}

static uint32_t logic(unsigned operation, uint32_t a, uint32_t b)
{
    switch (operation) {
    case ARM7_AND:
    case ARM7_TST: return a & b;
    case ARM7_EOR:
    case ARM7_TEQ: return a ^ b;
    case ARM7_ORR: return a | b;
    case ARM7_MOV: return b;
    case ARM7_BIC: return a & ~b;
    default: return ~b;
    }
}

/* One adder does all eight: a subtraction adds the complement, and a carry. */
static uint32_t arithmetic(arm7 *cpu, const arm7_fields *f, uint32_t a, uint32_t b, uint32_t *flags)
{
    const unsigned does = f->operation;
    const bool reversed = does == ARM7_RSB || does == ARM7_RSC;
    const bool adds = does == ARM7_ADD || does == ARM7_ADC || does == ARM7_CMN;
    const bool chained = does >= ARM7_ADC && does <= ARM7_RSC;
    const uint32_t left = reversed ? b : a, right = (reversed ? a : b) ^ (adds ? 0 : UINT32_MAX);
    const uint64_t sum = (uint64_t)left + right + (chained ? (cpu->is.cpsr & ARM7_C) != 0 : !adds);
    const uint32_t result = (uint32_t)sum;
    *flags = (sum >> 32 ? ARM7_C : 0) | (((left ^ result) & (right ^ result)) >> 31 ? ARM7_V : 0);
    note(cpu, ARM7_CARRY_IN, chained);
    note(cpu, adds ? ARM7_ADD_FLAGS : ARM7_SUBTRACT_FLAGS, f->sets_flags);
    return result;
}

void arm7_data(arm7 *cpu, uint32_t word)
{
    const arm7_fields f = arm7_fields_of(word);
    const bool is_logic = arm7_is_logic(f.operation), compares = arm7_compares(f.operation);
    const shifted b = second_operand(cpu, &f, is_logic && f.sets_flags);
    const uint32_t a = first_operand(cpu, &f);
    uint32_t flags = (b.carry ? ARM7_C : 0) | (cpu->is.cpsr & ARM7_V);
    const uint32_t result =
        is_logic ? logic(f.operation, a, b.value) : arithmetic(cpu, &f, a, b.value, &flags);
    note(cpu, ARM7_RESULT, true);
    note(cpu, ARM7_LOGIC_FLAGS, is_logic && f.sets_flags);
    note(cpu, ARM7_OPERANDS_FIRST,
         !compares && !is_logic && !f.immediate && f.rn != f.rm && (f.rd == f.rm || f.rd == f.rn));
    if (f.sets_flags) {
        cpu->is.cpsr =
            (cpu->is.cpsr & ~ARM7_FLAGS) | flags | (result & ARM7_N) | (result ? 0 : ARM7_Z);
    }
    if (f.sets_flags && f.rd == ARM7_PC) {
        note(cpu, compares ? ARM7_COMPARE_RESTORES : ARM7_RESTORE_STATUS, true);
        arm7_restore_status(cpu);
        note(cpu, ARM7_UNPREDICTABLE, compares && cpu->is.cpsr & ARM7_T);
    }
    if (!compares) write_register(cpu, f.rd, result);
}
