/* Fetching and decoding, branches, the status registers and exceptions. */
#include "models/arm7/actions.h"
#include "models/arm7/thumb.h"

enum { UNDEFINED_VECTOR = 0x04, SWI_VECTOR = 0x08, IRQ_VECTOR = 0x18, FIQ_VECTOR = 0x1C };

/* What lies where a shift by a register would have bit 7 set. */
static arm7_action extension_of(uint32_t word)
{
    if (word & 0x60) return (word & 0x100040) == 0x40 ? ARM7_DOES_RESERVED : ARM7_DOES_HALFWORD;
    if (word & 0x01000000) return word & 0x00B00000 ? ARM7_DOES_RESERVED : ARM7_DOES_SWAP;
    if (word & 0x00800000) return ARM7_DOES_LONG_MULTIPLY;
    return word & 0x00400000 ? ARM7_DOES_RESERVED : ARM7_DOES_MULTIPLY;
}

/* What lies where a compare would set no flags. */
static arm7_action control_of(uint32_t word)
{
    if ((word & 0x0FFFFFF0) == 0x012FFF10) return ARM7_DOES_EXCHANGE;
    if ((word & 0x0FBF0FFF) == 0x010F0000) return ARM7_DOES_MRS;
    const bool is_msr = (word & 0x0FB0F000) == 0x0320F000 || (word & 0x0FB0FFF0) == 0x0120F000;
    return is_msr ? ARM7_DOES_MSR : ARM7_DOES_RESERVED;
}

arm7_action arm7_action_of(uint32_t word)
{
    switch (word >> 25 & 7) {
    case 0:
    case 1:
        if ((word & 0x02000090) == 0x90) return extension_of(word);
        return (word & 0x01900000) == 0x01000000 ? control_of(word) : ARM7_DOES_DATA;
    case 2: return ARM7_DOES_TRANSFER;
    case 3: return word & 0x10 ? ARM7_DOES_UNDEFINED : ARM7_DOES_TRANSFER;
    case 4: return ARM7_DOES_BLOCK;
    case 5: return ARM7_DOES_BRANCH;
    default: return (word >> 24 & 15) == 15 ? ARM7_DOES_SWI : ARM7_DOES_UNDEFINED;
    }
}

bool arm7_condition_holds(uint32_t word, uint32_t cpsr)
{
    /* Each is a truth table over NZCV. An odd condition is the opposite of the one before it. */
    enum { N = 0xFF00, Z = 0xF0F0, C = 0xCCCC, V = 0xAAAA, GE = 0xFFFF ^ N ^ V };
    static const uint16_t holds[8] = {Z, C, N, V, C & ~Z, GE, GE & ~Z, 0xFFFF};
    return ((uint32_t)holds[word >> 29] >> (cpsr >> 28) ^ word >> 28) & 1;
}

static void set_status(arm7 *cpu, uint32_t status)
{
    const unsigned mode = status & ARM7_MODE;
    const bool exists =
        mode == ARM7_USR || mode == ARM7_SYS || (mode > ARM7_USR && assay_arm7_bank(mode));
    note(cpu, ARM7_UNPREDICTABLE, !exists);
    note(cpu, ARM7_RESERVED_BITS, status & ARM7_RESERVED);
    cpu->uses_v4 |= (status & ARM7_T) != 0;
    cpu->is.cpsr = status | ARM7_USR; /* there are no 26-bit modes */
}

/* User and System mode have none, and stand in the CPSR for it. */
static uint32_t *saved_status(arm7 *cpu)
{
    uint32_t *saved = assay_arm7_spsr(&cpu->is, cpu->is.cpsr);
    note(cpu, ARM7_UNPREDICTABLE, !saved);
    return saved ? saved : &cpu->is.cpsr;
}

void arm7_restore_status(arm7 *cpu) { set_status(cpu, *saved_status(cpu)); }

static void read_status(arm7 *cpu, const arm7_fields *f)
{
    const uint32_t status = f->byte ? *saved_status(cpu) : cpu->is.cpsr;
    note(cpu, ARM7_READ_STATUS, true);
    note(cpu, ARM7_RESERVED_BITS, status & ARM7_RESERVED);
    write_without_jump(cpu, cpu->is.cpsr, f->rd, status, 4);
}

static void write_status(arm7 *cpu, const arm7_fields *f)
{
    const uint32_t value = f->immediate ? arm7_constant(f->word) : read_register(cpu, f->rm, EARLY);
    const bool is_user = (cpu->is.cpsr & ARM7_MODE) == ARM7_USR;
    uint32_t mask = 0;
    for (unsigned i = is_user ? 3 : 0; i < 4; i++) mask |= f->rn >> i & 1 ? 0xFFU << 8 * i : 0;
    note(cpu, ARM7_WRITE_STATUS, true);
    note(cpu, ARM7_USER_FLAGS_ONLY, is_user && f->rn & 1);
    note(cpu, ARM7_RESERVED_BITS, value & mask & ARM7_RESERVED);
    note(cpu, ARM7_UNPREDICTABLE,
         (!f->immediate && f->rm == ARM7_PC) || (!f->byte && value & mask & ARM7_T));
    cpu->wrote_status = true;
    if (!f->byte) {
        set_status(cpu, (cpu->is.cpsr & ~mask) | (value & mask));
        return;
    }
    uint32_t *saved = saved_status(cpu);
    if (saved != &cpu->is.cpsr) *saved = (*saved & ~mask) | (value & mask);
    /* No mode lacks bit 4. The vectors keep it clear in an SPSR, and mGBA sets it. */
    note(cpu, ARM7_UNPREDICTABLE, !(*saved & ARM7_USR));
}

static void take_exception(arm7 *cpu, arm7_rule rule, uint32_t mode, uint32_t vector, uint32_t link)
{
    const uint32_t before = cpu->is.cpsr;
    note(cpu, rule, true);
    cpu->is.cpsr =
        (before & ~(ARM7_MODE | ARM7_T)) | mode | ARM7_I | (mode == ARM7_FIQ ? ARM7_F : 0);
    *saved_status(cpu) = before;
    *arm7_register(cpu, ARM7_LR) = link;
    write_register(cpu, ARM7_PC, vector);
}

static void branch(arm7 *cpu, const arm7_fields *f)
{
    const uint32_t offset = ((f->word & 0xFFFFFF) ^ 0x800000) - 0x800000;
    note(cpu, ARM7_BRANCH, true);
    if (f->before) write_register(cpu, ARM7_LR, cpu->is.pc);
    write_register(cpu, ARM7_PC, read_register(cpu, ARM7_PC, EARLY) + offset * cpu->size);
}

static void exchange(arm7 *cpu, const arm7_fields *f)
{
    const uint32_t target = read_register(cpu, f->rm, EARLY);
    cpu->uses_v4 = true;
    note(cpu, ARM7_EXCHANGE, true);
    note(cpu, ARM7_UNPREDICTABLE, (target & 3) == 2);
    set_flag(cpu, ARM7_T, target & 1);
    write_register(cpu, ARM7_PC, target & ~1U);
}

void arm7_execute(arm7 *cpu, uint32_t word)
{
    const arm7_fields f = arm7_fields_of(word);
    note(cpu, ARM7_CONDITION_AFTER_MSR, cpu->wrote_status && word < ARM7_ALWAYS);
    cpu->wrote_status = false;
    if (!arm7_condition_holds(word, cpu->is.cpsr)) {
        note(cpu, word >> 28 == 15 ? ARM7_NEVER : ARM7_CONDITION_FAILS, true);
        return;
    }
    const arm7_action action = arm7_action_of(word);
    switch (action) {
    case ARM7_DOES_DATA: arm7_data(cpu, word); break;
    case ARM7_DOES_MULTIPLY:
    case ARM7_DOES_LONG_MULTIPLY: arm7_multiply(cpu, word); break;
    case ARM7_DOES_SWAP: arm7_swap(cpu, word); break;
    case ARM7_DOES_HALFWORD: arm7_halfword(cpu, word); break;
    case ARM7_DOES_TRANSFER: arm7_transfer(cpu, word); break;
    case ARM7_DOES_BLOCK: arm7_block(cpu, word); break;
    case ARM7_DOES_BRANCH: branch(cpu, &f); break;
    case ARM7_DOES_EXCHANGE: exchange(cpu, &f); break;
    case ARM7_DOES_MRS: read_status(cpu, &f); break;
    case ARM7_DOES_MSR: write_status(cpu, &f); break;
    case ARM7_DOES_SWI:
        take_exception(cpu, ARM7_SOFTWARE_INTERRUPT, ARM7_SVC, SWI_VECTOR, cpu->is.pc);
        break;
    default:
        note(cpu, ARM7_UNPREDICTABLE, action == ARM7_DOES_RESERVED);
        take_exception(cpu, ARM7_UNDEFINED, ARM7_UND, UNDEFINED_VECTOR, cpu->is.pc);
    }
}

/* The first half leaves the top of the target in r14, and the second adds the rest. */
static void thumb_call(arm7 *cpu, uint32_t half)
{
    const uint32_t offset = half & 0x7FF, next = cpu->is.pc;
    note(cpu, ARM7_THUMB_CALL, true);
    if (half & 0x800) write_register(cpu, ARM7_PC, read_register(cpu, ARM7_LR, EARLY) + 2 * offset);
    write_register(cpu, ARM7_LR,
                   half & 0x800 ? next | 1 : next + 2 + (((offset ^ 0x400) - 0x400) << 12));
}

static void thumb_step(arm7 *cpu, uint32_t half, arm7_executor *execute)
{
    const thumb_form *form = thumb_decode(half);
    note(cpu, ARM7_UNPREDICTABLE, form->layout == THUMB_HIGH && !(half & 0xC0));
    if (form->layout == THUMB_CALL) {
        thumb_call(cpu, half);
    } else {
        execute(cpu, thumb_to_arm(form, half));
    }
}

static bool takes_interrupt(arm7 *cpu)
{
    const uint32_t status = cpu->is.cpsr;
    const bool fast = !(status & ARM7_F) && !assay_pin(cpu->is.bus, ASSAY_ARM7_FIQ);
    if (!fast && (status & ARM7_I || assay_pin(cpu->is.bus, ASSAY_ARM7_IRQ))) return false;
    take_exception(cpu, ARM7_INTERRUPT, fast ? ARM7_FIQ : ARM7_IRQ, fast ? FIQ_VECTOR : IRQ_VECTOR,
                   cpu->is.pc + 4);
    return true;
}

static uint32_t instruction_size(const arm7 *cpu) { return cpu->is.cpsr & ARM7_T ? 2 : 4; }

/* Whatever a step does, its first cycle fetches the instruction after next. */
static void prefetch(arm7 *cpu)
{
    const uint32_t order = cpu->is_next_fetch_known ? cpu->next_fetch : ASSAY_IS_EITHER;
    assay_transact(cpu->is.bus, cpu->is.pc + EARLY * cpu->size, cpu->size | ASSAY_IS_FETCH | order);
    note(cpu, ARM7_PREFETCH, true);
    cpu->next_fetch = ASSAY_IS_SEQUENTIAL;
    cpu->is_next_fetch_known = true;
    cpu->jumped = false;
}

static void refill(arm7 *cpu)
{
    const uint32_t size = instruction_size(cpu), kind = size | ASSAY_IS_FETCH;
    assay_transact(cpu->is.bus, cpu->is.pc, kind);
    assay_transact(cpu->is.bus, cpu->is.pc + size, kind | ASSAY_IS_SEQUENTIAL);
    note(cpu, ARM7_REFILL, true);
    cpu->next_fetch = ASSAY_IS_SEQUENTIAL;
    cpu->is_next_fetch_known = true;
}

static void run_instruction(arm7 *cpu, arm7_executor *execute)
{
    cpu->address = cpu->is.pc;
    cpu->is.pc += cpu->size;
    note(cpu, ARM7_UNPREDICTABLE, cpu->address & (cpu->size - 1));
    const uint32_t code = assay_arm7_fetch(cpu->is.bus, cpu->address, cpu->size);
    if (cpu->size == 2) {
        thumb_step(cpu, code, execute);
    } else {
        execute(cpu, code);
    }
}

void arm7_step(arm7 *cpu, arm7_executor *execute)
{
    set_status(cpu, cpu->is.cpsr);
    cpu->size = instruction_size(cpu);
    cpu->dropped = 0;
    prefetch(cpu);
    if (!cpu->is.bus->pin_count || !takes_interrupt(cpu)) run_instruction(cpu, execute);
    if (cpu->jumped) refill(cpu);
}
