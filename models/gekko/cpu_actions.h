/* What the files of the gekko.cpu model share. */
#ifndef MODELS_GEKKO_CPU_ACTIONS_H
#define MODELS_GEKKO_CPU_ACTIONS_H

#include "models/gekko/cpu.h"
#include "models/softfloat/softfloat.h"

/* Does one gekko_action. The program counter has already moved to the next instruction. */
typedef void gekko_actor(gekko_cpu *cpu, const gekko_instruction *in);

gekko_actor gekko_add, gekko_multiply, gekko_divide, gekko_compare, gekko_logic, gekko_extend,
    gekko_count_zeros, gekko_rotate, gekko_shift;
gekko_actor gekko_cr_logic, gekko_move_to_cr, gekko_move_from_cr, gekko_move_cr_field,
    gekko_move_xer_to_cr, gekko_move_spr, gekko_move_msr, gekko_branch, gekko_trap,
    gekko_system_call, gekko_return;
gekko_actor gekko_access, gekko_access_reserved, gekko_access_multiple, gekko_access_string,
    gekko_access_float, gekko_access_quantised;
gekko_actor gekko_float, gekko_float_pair, gekko_float_sum, gekko_float_compare, gekko_float_move,
    gekko_float_merge, gekko_move_from_fpscr, gekko_move_to_fpscr, gekko_move_fpscr_bit,
    gekko_move_fpscr_to_cr;

/* The low half is the vector, and the high half goes to SRR1. */
typedef enum {
    GEKKO_ILLEGAL = 0x80700,
    GEKKO_PRIVILEGED = 0x40700,
    GEKKO_TRAPPED = 0x20700,
    GEKKO_FP_UNAVAILABLE = 0x800,
    GEKKO_CALLED = 0xC00,
} gekko_exception;

void gekko_take_exception(gekko_cpu *cpu, gekko_exception exception);

static inline void use(gekko_cpu *cpu, gekko_cpu_rule rule) { rule_use(&cpu->rules, rule); }

/* Returns `used`. */
static inline bool use_if(gekko_cpu *cpu, gekko_cpu_rule rule, bool used)
{
    rule_use_if(&cpu->rules, rule, used);
    return used;
}

static inline void mark(gekko_marks *marks, unsigned reg, uint64_t bits)
{
    const bool spreads = (reg < GEKKO_F0 && reg != GEKKO_FPSCR) || reg == GEKKO_MEMORY;
    marks->of[reg] |= bits;
    marks->any |= bits != 0;
    marks->spread |= spreads & (bits != 0);
}

static inline void leave_undefined(gekko_cpu *cpu, unsigned reg, uint64_t bits)
{
    mark(&cpu->undefined, reg, bits);
}

static inline void doubt(gekko_cpu *cpu, gekko_cpu_rule rule, unsigned reg, uint64_t bits)
{
    use(cpu, rule);
    mark(&cpu->doubted, reg, bits);
}

/* A mask. Random instructions defeat the host's branch prediction, so the usual ones select with
 * masks. */
static inline uint32_t all_if(bool condition) { return 0U - condition; }

static inline uint32_t word_in(const gekko_cpu *cpu, unsigned reg)
{
    return (uint32_t)cpu->reg[reg];
}

static inline void set_bits(gekko_cpu *cpu, unsigned reg, uint32_t mask, uint32_t value)
{
    cpu->reg[reg] = (word_in(cpu, reg) & ~mask) | (value & mask);
}

/* The value of an integer operand: what is in its register, or its immediate. */
static inline uint32_t source(gekko_cpu *cpu, const gekko_instruction *in, unsigned index)
{
    const gekko_meaning meaning = gekko_fields[in->form->operands[index]].meaning;
    const uint32_t number = in->operand[index];
    const bool is_zero = use_if(cpu, CPU_ZERO_BASE, (meaning == GEKKO_BASE) & !number);
    const uint32_t values[2] = {number, word_in(cpu, GEKKO_R0 + number % 32)};
    return values[((meaning == GEKKO_GPR) | (meaning == GEKKO_BASE)) & !is_zero];
}

/* The fields of CR and FPSCR are numbered from the top. */
static inline uint32_t field_shift(uint32_t field) { return 28 - 4 * field; }

static inline void set_cr_field(gekko_cpu *cpu, uint32_t field, uint32_t value)
{
    set_bits(cpu, GEKKO_CR, 15U << field_shift(field), value << field_shift(field));
}

/* Four bits for each bit of the mask of mtcrf or mtfsf. */
static inline uint32_t fields_named(uint32_t mask)
{
    uint32_t bits = 0;
    for (unsigned i = 0; i < 8; i++) bits |= (mask >> i & 1) * 15 << 4 * i;
    return bits;
}

/* Bit 2a + b of the table is the result for bits a and b. */
static inline uint32_t by_truth_table(unsigned table, uint32_t a, uint32_t b)
{
    return (all_if(table & 8) & a & b) | (all_if(table & 4) & a & ~b) |
           (all_if(table & 2) & ~a & b) | (all_if(table & 1) & ~a & ~b);
}

/* Writes a slot of a floating-point register, whose old value then no longer matters. */
static inline void set_slot(gekko_cpu *cpu, unsigned reg, uint64_t value)
{
    cpu->reg[reg] = value;
    cpu->undefined.of[reg] = cpu->doubted.of[reg] = 0;
}

/* A single goes to both slots. With paired singles off, no test has looked at ps1. */
static inline void set_single(gekko_cpu *cpu, uint32_t number, uint64_t value)
{
    set_slot(cpu, GEKKO_F0 + number, value);
    set_slot(cpu, GEKKO_PS1 + number, value);
    if (!use_if(cpu, CPU_FILLS_BOTH_SLOTS, word_in(cpu, GEKKO_HID2) & HID2_PSE)) {
        leave_undefined(cpu, GEKKO_PS1 + number, UINT64_MAX);
    }
}

/* What an operation gives for one slot. */
typedef struct {
    uint64_t value;
    uint32_t flags;     /* FPSCR's exception bits, FR, FI and FPRF */
    uint32_t undefined; /* those of them that nobody has measured */
} gekko_result;

/* Computes a gekko_operation up to GEKKO_RECIPROCAL_ROOT, with the options in `how`. */
gekko_result gekko_calculate(gekko_cpu *cpu, unsigned how, uint64_t a, uint64_t b, uint64_t c);

/* The estimates of 1 / x and 1 / sqrt(x) for a finite x, before any bit is dropped. */
soft_number gekko_reciprocal_estimate(soft_number x);
soft_number gekko_root_estimate(soft_number x);

#endif
