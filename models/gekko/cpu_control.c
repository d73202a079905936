/* The condition register, special registers, branches and exceptions. */
#include "models/gekko/cpu_actions.h"

/* The MSR bits that an exception saves in SRR1, and that rfi restores. */
#define MSR_SAVED 0x87C0FFFFU

/* A GameCube read back 0xF00FFFFF after a write of all ones. Bits 27:20 report on the DMA queue
 * and on errors. */
#define HID2_WRITABLE 0xF00FFFFFU

static uint32_t cr_bit(const gekko_cpu *cpu, uint32_t number)
{
    return word_in(cpu, GEKKO_CR) >> (31 - number) & 1;
}

void gekko_cr_logic(gekko_cpu *cpu, const gekko_instruction *in)
{
    const uint32_t shift = 31 - in->operand[0];
    const uint32_t value =
        by_truth_table(in->form->how, cr_bit(cpu, in->operand[1]), cr_bit(cpu, in->operand[2]));
    use(cpu, CPU_CR_LOGIC);
    set_bits(cpu, GEKKO_CR, 1U << shift, value << shift);
}

void gekko_move_to_cr(gekko_cpu *cpu, const gekko_instruction *in)
{
    use(cpu, CPU_MTCRF);
    set_bits(cpu, GEKKO_CR, fields_named(in->operand[0]), source(cpu, in, 1));
}

void gekko_move_from_cr(gekko_cpu *cpu, const gekko_instruction *in)
{
    use(cpu, CPU_CR_MOVES);
    cpu->reg[GEKKO_R0 + in->operand[0]] = cpu->reg[GEKKO_CR];
}

void gekko_move_cr_field(gekko_cpu *cpu, const gekko_instruction *in)
{
    use(cpu, CPU_CR_MOVES);
    set_cr_field(cpu, in->operand[0], word_in(cpu, GEKKO_CR) >> field_shift(in->operand[1]));
}

void gekko_move_xer_to_cr(gekko_cpu *cpu, const gekko_instruction *in)
{
    use(cpu, CPU_MCRXR);
    set_cr_field(cpu, in->operand[0], word_in(cpu, GEKKO_XER) >> 28);
    set_bits(cpu, GEKKO_XER, 0xF0000000, 0);
}

unsigned gekko_special_register(uint32_t number)
{
    switch (number) {
    case 1: return GEKKO_XER;
    case 8: return GEKKO_LR;
    case 9: return GEKKO_CTR;
    case 26: return GEKKO_SRR0;
    case 27: return GEKKO_SRR1;
    case 920: return GEKKO_HID2;
    default: return number >= 912 && number <= 919 ? GEKKO_GQR0 + number - 912 : 0;
    }
}

void gekko_move_spr(gekko_cpu *cpu, const gekko_instruction *in)
{
    use(cpu, CPU_SPR_MOVES);
    if (!(in->form->how & GEKKO_STORES)) {
        cpu->reg[GEKKO_R0 + in->operand[0]] = cpu->reg[gekko_special_register(in->operand[1])];
        return;
    }
    const unsigned reg = gekko_special_register(in->operand[0]);
    const uint32_t value = source(cpu, in, 1);
    const uint32_t kept = reg == GEKKO_XER    ? XER_BITS
                          : reg == GEKKO_HID2 ? HID2_WRITABLE
                                              : UINT32_MAX;
    use_if(cpu, reg == GEKKO_XER ? CPU_XER_BITS : CPU_HID2_BITS, value & ~kept);
    leave_undefined(cpu, reg, word_in(cpu, reg) & ~kept);
    cpu->reg[reg] = value & kept;
}

static void set_msr(gekko_cpu *cpu, uint32_t value)
{
    cpu->reg[GEKKO_MSR] = value;
    cpu->unmodelled |= (value & ~MSR_MODELLED) != 0;
}

void gekko_move_msr(gekko_cpu *cpu, const gekko_instruction *in)
{
    use(cpu, CPU_MSR_MOVES);
    if (in->form->how & GEKKO_STORES) {
        set_msr(cpu, source(cpu, in, 0));
    } else {
        cpu->reg[GEKKO_R0 + in->operand[0]] = cpu->reg[GEKKO_MSR];
    }
}

/* Counts CTR down if the branch's options ask for it. */
static bool is_taken(gekko_cpu *cpu, uint32_t options, uint32_t bit)
{
    enum { ANY_CONDITION = 16, IF_TRUE = 8, NO_COUNT = 4, IF_ZERO = 2 };
    bool taken = true;
    if (use_if(cpu, CPU_BRANCH_COUNTER, !(options & NO_COUNT))) {
        cpu->reg[GEKKO_CTR] = word_in(cpu, GEKKO_CTR) - 1;
        taken = !cpu->reg[GEKKO_CTR] == ((options & IF_ZERO) != 0);
    }
    if (use_if(cpu, CPU_BRANCH_CONDITION, !(options & ANY_CONDITION))) {
        taken &= cr_bit(cpu, bit) == ((options & IF_TRUE) != 0);
    }
    return taken;
}

void gekko_branch(gekko_cpu *cpu, const gekko_instruction *in)
{
    const uint32_t next = word_in(cpu, GEKKO_PC);
    const bool always = in->index == GEKKO_b;
    uint32_t target = (in->absolute ? 0 : next - 4) + in->operand[always ? 0 : 2];
    if (in->form->how) target = word_in(cpu, in->form->how) & ~3U;
    if (always || is_taken(cpu, in->operand[0], in->operand[1])) {
        use(cpu, in->form->how ? CPU_BRANCH_REGISTER : CPU_BRANCH);
        cpu->reg[GEKKO_PC] = target;
    }
    if (use_if(cpu, CPU_BRANCH_LINK, in->links)) cpu->reg[GEKKO_LR] = next;
}

void gekko_take_exception(gekko_cpu *cpu, gekko_exception exception)
{
    const uint32_t msr = word_in(cpu, GEKKO_MSR), code = exception;
    use(cpu, CPU_EXCEPTION);
    use_if(cpu, CPU_EXCEPTION_MSR, msr & ~(MSR_ME | MSR_IP));
    use_if(cpu, CPU_HIGH_VECTORS, msr & MSR_IP);
    cpu->reg[GEKKO_SRR0] = word_in(cpu, GEKKO_PC) - (exception == GEKKO_CALLED ? 0 : 4);
    cpu->reg[GEKKO_SRR1] = (msr & MSR_SAVED) | (code & 0xFFFF0000);
    cpu->reg[GEKKO_MSR] = msr & (MSR_ME | MSR_IP);
    cpu->reg[GEKKO_PC] = (msr & MSR_IP ? 0xFFF00000 : 0) | (code & 0xFFFF);
}

void gekko_trap(gekko_cpu *cpu, const gekko_instruction *in)
{
    const uint32_t a = source(cpu, in, 1), b = source(cpu, in, 2), sign = 0x80000000;
    const uint32_t relations =
        a == b ? 4U : ((a ^ sign) < (b ^ sign) ? 16U : 8U) | (a < b ? 2U : 1U);
    use(cpu, CPU_TRAP);
    if (relations & in->operand[0]) gekko_take_exception(cpu, GEKKO_TRAPPED);
}

void gekko_system_call(gekko_cpu *cpu, const gekko_instruction *in)
{
    (void)in;
    use(cpu, CPU_SYSTEM_CALL);
    gekko_take_exception(cpu, GEKKO_CALLED);
}

void gekko_return(gekko_cpu *cpu, const gekko_instruction *in)
{
    (void)in;
    use(cpu, CPU_RETURN);
    set_msr(cpu, word_in(cpu, GEKKO_SRR1) & MSR_SAVED);
    cpu->reg[GEKKO_PC] = word_in(cpu, GEKKO_SRR0) & ~3U;
}
