/* Integer arithmetic, logic, rotates and shifts. */
#include "models/gekko/cpu_actions.h"

#define SIGN 0x80000000U

static int64_t extended(uint32_t value, bool is_unsigned)
{
    const uint32_t sign = SIGN & ~all_if(is_unsigned);
    return (int64_t)(value ^ sign) - (int64_t)sign;
}

/* Sets the field only if `wanted`. */
static void set_order(gekko_cpu *cpu, bool wanted, uint32_t field, int64_t a, int64_t b)
{
    const bool summary = use_if(cpu, CPU_COPIES_SO, wanted & word_in(cpu, GEKKO_XER) >> 31);
    const uint32_t order = 2U << (a != b) << (a < b) | summary;
    set_bits(cpu, GEKKO_CR, all_if(wanted) & 15U << field_shift(field),
             order << field_shift(field));
}

/* Comes after any change to SO, which the record copies. */
static void set_result(gekko_cpu *cpu, const gekko_instruction *in, uint32_t value)
{
    cpu->reg[GEKKO_R0 + in->operand[0]] = value;
    set_order(cpu, use_if(cpu, CPU_RECORD, in->records), 0, extended(value, false), 0);
}

static void set_overflow(gekko_cpu *cpu, const gekko_instruction *in, bool overflow)
{
    const bool wanted = use_if(cpu, CPU_OVERFLOW, in->overflows);
    const bool had_one = word_in(cpu, GEKKO_XER) & (XER_SO | XER_OV);
    use_if(cpu, CPU_OVERFLOW_CLEARED, wanted & !overflow & had_one);
    set_bits(cpu, GEKKO_XER, all_if(wanted) & (XER_OV | (XER_SO & all_if(overflow))),
             all_if(overflow));
}

static void set_carry(gekko_cpu *cpu, bool wanted, bool carry)
{
    set_bits(cpu, GEKKO_XER, all_if(wanted) & XER_CA, all_if(carry));
}

void gekko_add(gekko_cpu *cpu, const gekko_instruction *in)
{
    const unsigned how = in->form->how;
    const bool subtracts = how & GEKKO_INVERTED, extends = how & GEKKO_PLUS_CARRY;
    const bool carry = word_in(cpu, GEKKO_XER) & XER_CA, plus_one = how & GEKKO_PLUS_ONE;
    const uint32_t a = source(cpu, in, 1) ^ all_if(subtracts);
    const uint32_t b = source(cpu, in, 2) | all_if(how & GEKKO_MINUS_ONE);
    const uint64_t sum = (uint64_t)a + b + plus_one + use_if(cpu, CPU_CARRY_IN, extends & carry);
    use_if(cpu, CPU_ADD, !subtracts);
    use_if(cpu, CPU_SUBTRACT, subtracts);
    set_carry(cpu, use_if(cpu, CPU_CARRY_OUT, how & GEKKO_CARRIES), sum >> 32);
    set_overflow(cpu, in, (a ^ sum) & (b ^ sum) & SIGN);
    set_result(cpu, in, (uint32_t)sum);
}

void gekko_multiply(gekko_cpu *cpu, const gekko_instruction *in)
{
    const bool is_unsigned = in->form->how & GEKKO_UNSIGNED;
    const uint64_t product = (uint64_t)extended(source(cpu, in, 1), is_unsigned) *
                             (uint64_t)extended(source(cpu, in, 2), is_unsigned);
    use(cpu, CPU_MULTIPLY);
    set_overflow(cpu, in, product != (uint64_t)extended((uint32_t)product, false));
    set_result(cpu, in, (uint32_t)(in->form->how & GEKKO_HIGH ? product >> 32 : product));
}

/* The architecture leaves an impossible quotient undefined. A Wii gives the dividend's sign in
 * every bit, though its capture has no negative number divided by zero. */
void gekko_divide(gekko_cpu *cpu, const gekko_instruction *in)
{
    const bool is_unsigned = in->form->how & GEKKO_UNSIGNED;
    const int64_t a = extended(source(cpu, in, 1), is_unsigned);
    const int64_t b = extended(source(cpu, in, 2), is_unsigned);
    const bool impossible = b == 0 || (a == INT32_MIN && b == -1);
    if (a < 0 && b == 0) {
        doubt(cpu, CPU_NEGATIVE_OVER_ZERO, GEKKO_R0 + in->operand[0], UINT32_MAX);
        doubt(cpu, CPU_NEGATIVE_OVER_ZERO, GEKKO_CR, in->records ? 0xE0000000 : 0);
    } else {
        use(cpu, impossible ? CPU_NO_QUOTIENT : CPU_DIVIDE);
    }
    set_overflow(cpu, in, impossible);
    set_result(cpu, in, (uint32_t)(impossible ? -(a < 0) : a / b));
}

void gekko_compare(gekko_cpu *cpu, const gekko_instruction *in)
{
    const bool is_unsigned = in->form->how & GEKKO_UNSIGNED;
    const int64_t a = extended(source(cpu, in, 1), is_unsigned);
    use(cpu, CPU_COMPARE);
    set_order(cpu, true, in->operand[0], a, extended(source(cpu, in, 2), is_unsigned));
}

void gekko_logic(gekko_cpu *cpu, const gekko_instruction *in)
{
    const uint32_t a = source(cpu, in, 1);
    use(cpu, CPU_LOGIC);
    set_result(cpu, in, by_truth_table(in->form->how, a, source(cpu, in, 2)));
}

void gekko_extend(gekko_cpu *cpu, const gekko_instruction *in)
{
    const uint32_t sign = 1U << (in->form->how - 1);
    use(cpu, CPU_EXTEND);
    set_result(cpu, in, ((source(cpu, in, 1) & (2 * sign - 1)) ^ sign) - sign);
}

void gekko_count_zeros(gekko_cpu *cpu, const gekko_instruction *in)
{
    const uint32_t value = source(cpu, in, 1);
    use(cpu, CPU_COUNT_ZEROS);
    set_result(cpu, in, value ? (uint32_t)__builtin_clz(value) : 32);
}

void gekko_rotate(gekko_cpu *cpu, const gekko_instruction *in)
{
    const uint32_t value = source(cpu, in, 1), count = source(cpu, in, 2) % 32;
    const uint32_t rotated = value << count | value >> (32 - count) % 32;
    const uint32_t from = UINT32_MAX >> in->operand[3], to = UINT32_MAX << (31 - in->operand[4]);
    const bool wraps = use_if(cpu, CPU_MASK_WRAPS, in->operand[3] > in->operand[4]);
    const uint32_t mask = wraps ? from | to : from & to;
    use(cpu, CPU_ROTATE);
    set_result(cpu, in, (rotated & mask) | (in->form->how ? source(cpu, in, 0) & ~mask : 0));
}

void gekko_shift(gekko_cpu *cpu, const gekko_instruction *in)
{
    const unsigned how = in->form->how;
    const uint32_t asked = source(cpu, in, 2), count = asked & 32 ? 32 : asked % 32;
    const uint64_t value = (uint64_t)extended(source(cpu, in, 1), how & GEKKO_UNSIGNED);
    use(cpu, CPU_SHIFT);
    use_if(cpu, CPU_LONG_SHIFT, asked >= 32);
    set_carry(cpu, use_if(cpu, CPU_SHIFT_CARRY, !(how & GEKKO_UNSIGNED)),
              (value >> 31 & 1) & (value >> count << count != value));
    set_result(cpu, in, (uint32_t)(how & GEKKO_LEFT ? value << count : value >> count));
}
