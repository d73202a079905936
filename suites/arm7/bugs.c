/* arm7: planted bugs. Each bends one instruction, or the state around it. The first seventeen are
 * mistakes that flycast's recompiler made. */
#include "suites/arm7/arm7.h"

/* An instruction whose condition holds. A bug may prepare it, must take it, and may amend it. */
typedef struct {
    arm7 *cpu;
    arm7_fields f;
    arm7_action action;
    uint32_t cpsr; /* before */
} bending;

static void take(const bending *b, uint32_t word) { arm7_execute(b->cpu, word); }
static bool used(const bending *b, arm7_rule which) { return rule_used(b->cpu->rules, which); }
static uint32_t *reg(const bending *b, unsigned n) { return arm7_register(b->cpu, n); }

static bool is_data(const bending *b) { return b->action == ARM7_DOES_DATA && b->f.rd != ARM7_PC; }

static bool shifts_r15(const bending *b)
{
    return is_data(b) && !b->f.immediate && !b->f.by_register && b->f.rm == ARM7_PC;
}

static void carry_if(const bending *b, bool bent, uint32_t carry)
{
    if (bent && is_data(b)) b->cpu->is.cpsr = (b->cpu->is.cpsr & ~ARM7_C) | (carry ? ARM7_C : 0);
}

/* Runs `word` with register n holding `value`, and puts n back unless it is the destination. */
static void take_with(const bending *b, uint32_t word, unsigned n, uint32_t value)
{
    const uint32_t kept = *reg(b, n);
    *reg(b, n) = value;
    take(b, word);
    if (n != b->f.rd || arm7_compares(b->f.operation)) *reg(b, n) = kept;
}

/* The other operand is moved into the destination first. */
static void clobber(const bending *b, unsigned operation, unsigned lost, unsigned other)
{
    const bool bent = is_data(b) && b->f.operation == operation && !b->f.immediate &&
                      b->f.rd == lost && other != ARM7_PC;
    if (bent) *reg(b, lost) = *reg(b, other);
    take(b, b->f.word);
}

static void sub_clobbers(const bending *b) { clobber(b, ARM7_SUB, b->f.rm, b->f.rn); }
static void sbc_clobbers(const bending *b) { clobber(b, ARM7_SBC, b->f.rm, b->f.rn); }
static void rsc_clobbers(const bending *b) { clobber(b, ARM7_RSC, b->f.rn, b->f.rm); }

static void take_behind(const bending *b, bool bent, uint32_t bytes)
{
    b->cpu->address -= bent ? bytes : 0;
    take(b, b->f.word);
}

static void r15_first_operand(const bending *b)
{
    const bool plain = b->f.immediate || (!b->f.by_register && b->f.rm != ARM7_PC);
    take_behind(b, is_data(b) && plain && b->f.rn == ARM7_PC, 8);
}

static void rsb_negates(const bending *b)
{
    const bool apart = b->f.immediate || (b->f.rm != b->f.rn && !b->f.by_register);
    if (is_data(b) && b->f.operation == ARM7_RSB && b->f.rn != ARM7_PC && apart) {
        take_with(b, arm7_with(b->f.word, 21, ARM7_ADD), b->f.rn, 0 - *reg(b, b->f.rn));
    } else {
        take(b, b->f.word);
    }
}

static void whole_count(const bending *b)
{
    const arm7_fields *f = &b->f;
    const bool counts = is_data(b) && !f->immediate && f->by_register && f->shift != ARM7_ROR;
    if (counts && f->rs != ARM7_PC && f->rs != f->rm && f->rs != f->rn) {
        take_with(b, f->word, f->rs, MIN(*reg(b, f->rs), 255));
    } else {
        take(b, f->word);
    }
}

static void register_shift_keeps_carry(const bending *b)
{
    take(b, b->f.word);
    carry_if(b, used(b, ARM7_SHIFT_CARRY) && b->f.by_register, b->cpsr & ARM7_C);
}

static void small_constant_keeps_carry(const bending *b)
{
    take(b, b->f.word);
    carry_if(b, used(b, ARM7_CONSTANT_CARRY) && arm7_constant(b->f.word) < 256, b->cpsr & ARM7_C);
}

static void r15_clears_carry(const bending *b)
{
    take(b, b->f.word);
    carry_if(b, used(b, ARM7_R15_CARRY) && !used(b, ARM7_R15_SHIFTED), 0);
}

static void carry_from_first_operand(const bending *b)
{
    const uint32_t first = b->f.rn == ARM7_PC ? b->cpu->address : *reg(b, b->f.rn);
    take(b, b->f.word);
    carry_if(b, used(b, ARM7_CONSTANT_CARRY) && b->f.rs, first >> 31);
}

static void r15_shift_by_32(const bending *b)
{
    const uint32_t shift = b->f.word & 0xFF0;
    take(b, shifts_r15(b) && (shift == 0x20 || shift == 0x40) ? b->f.word & ~0xFF0U : b->f.word);
}

static void r15_not_rotated(const bending *b)
{
    take(b, shifts_r15(b) && b->f.shift == ARM7_ROR ? b->f.word & ~0xFF0U : b->f.word);
}

static void r15_shift_keeps_carry(const bending *b)
{
    take(b, b->f.word);
    carry_if(b, used(b, ARM7_R15_CARRY), b->cpsr & ARM7_C);
}

static bool moves_one(const bending *b)
{
    return b->action == ARM7_DOES_BLOCK && __builtin_popcount(b->f.word & 0xFFFF) == 1 &&
           !b->f.byte && b->f.rn != ARM7_PC;
}

static void one_register_writes_back(const bending *b)
{
    take(b, b->f.word | (moves_one(b) ? 1U << 21 : 0));
}

static void ldm_rotates(const bending *b)
{
    const bool bent = moves_one(b) && b->f.load && b->f.word & 0x7FFF;
    const uint32_t base = bent ? *reg(b, b->f.rn) : 0;
    take(b, b->f.word);
    if (!bent) return;
    uint32_t *loaded = reg(b, (unsigned)__builtin_ctz(b->f.word));
    *loaded = arm7_rotate(*loaded, 8 * base);
}

static void condition_kept(arm7 *cpu, uint32_t word)
{
    const bool same =
        cpu->wrote_status && assay_arm7_fetch(cpu->is.bus, cpu->address - 4, 4) >> 28 == word >> 28;
    arm7_execute(cpu, same ? arm7_with(word, 28, 14) : word);
}

static void pc_keeps_low_bits(const bending *b)
{
    take(b, b->f.word);
    b->cpu->is.pc += b->cpu->dropped;
}

static void r15_always_8(const bending *b)
{
    take_behind(b, is_data(b) && !b->f.immediate && b->f.by_register && b->f.rs != ARM7_PC, 4);
}

static void r15_stored_8(const bending *b)
{
    const bool stores = b->action == ARM7_DOES_BLOCK || b->action == ARM7_DOES_TRANSFER;
    take_behind(b, stores && !b->f.load && b->f.rn != ARM7_PC, 4);
}

static void stm_old_base(const bending *b)
{
    const bool bent = b->action == ARM7_DOES_BLOCK && !b->f.load && b->f.write_back &&
                      b->f.rn != ARM7_PC && b->f.word >> b->f.rn & 1;
    const uint32_t span = 4 * (uint32_t)__builtin_popcount(b->f.word & 0xFFFF);
    take(b, bent ? b->f.word & ~(1U << 21) : b->f.word);
    if (bent) *reg(b, b->f.rn) += b->f.up ? span : 0 - span;
}

static void load_not_rotated(const bending *b)
{
    assay_bus *bus = b->cpu->is.bus;
    const uint32_t first = bus->accesses;
    take(b, b->f.word);
    if (used(b, ARM7_LOAD_ROTATES) && b->action == ARM7_DOES_TRANSFER && b->f.rd != ARM7_PC &&
        first < ASSAY_BUS_LIMIT) {
        *reg(b, b->f.rd) = assay_arm7_fetch(bus, bus->storage->log[3 * (size_t)first], 4);
    }
}

static void thumb_pc_unaligned(const bending *b)
{
    take(b, b->f.word);
    if (used(b, ARM7_THUMB_PC_ALIGNED) && is_data(b)) *reg(b, b->f.rd) += 2;
}

static void own_bank(const bending *b)
{
    const bool restores = b->f.load && (b->f.word & 0x8000 || !(b->f.word & 0xFFFF));
    take(b, b->action == ARM7_DOES_BLOCK && !restores ? b->f.word & ~(1U << 22) : b->f.word);
}

static void user_writes_control(const bending *b)
{
    const bool bent = b->action == ARM7_DOES_MSR && (b->cpsr & ARM7_MODE) == ARM7_USR &&
                      b->f.rn & 1 && !b->f.byte;
    b->cpu->is.cpsr |= bent ? ARM7_SYS : 0;
    take(b, b->f.word);
}

static void swi_leaves_irq_on(const bending *b)
{
    take(b, b->f.word);
    if (b->action == ARM7_DOES_SWI) b->cpu->is.cpsr &= b->cpsr | ~ARM7_I;
}

static void zero_from_low_word(const bending *b)
{
    take(b, b->f.word);
    if (used(b, ARM7_LONG_MULTIPLY_KEEPS_V) && b->f.rd != ARM7_PC && !*reg(b, b->f.rd))
        b->cpu->is.cpsr |= ARM7_Z;
}

static uint32_t *last_kind(const bending *b, uint32_t back)
{
    const assay_bus *bus = b->cpu->is.bus;
    return &bus->storage->transactions[2 * (size_t)(bus->transaction_count - back) + 1];
}

static void no_pipeline(arm7 *cpu, uint32_t word)
{
    const assay_bus *bus = cpu->is.bus;
    bus->storage->transactions[2 * (size_t)(bus->transaction_count - 1)] = cpu->address;
    arm7_execute(cpu, word);
}

static void no_refill(const bending *b)
{
    take(b, b->f.word);
    b->cpu->jumped &= b->action != ARM7_DOES_DATA;
}

static void swap_unlocked(const bending *b)
{
    take(b, b->f.word);
    for (uint32_t back = 1; b->action == ARM7_DOES_SWAP && back <= 2; back++)
        *last_kind(b, back) &= ~ASSAY_IS_LOCKED;
}

static void sequential_after_store(const bending *b)
{
    take(b, b->f.word);
    b->cpu->next_fetch = ASSAY_IS_SEQUENTIAL;
}

static void bend(arm7 *cpu, uint32_t word, void (*bug)(const bending *))
{
    const bending b = {cpu, arm7_fields_of(word), arm7_action_of(word), cpu->is.cpsr};
    if (arm7_condition_holds(word, b.cpsr)) {
        bug(&b);
    } else {
        take(&b, word);
    }
}

/* clang-format off */
#define BENT(X) \
    X(sub_clobbers, "sub-clobbers", ARM7_OPERANDS_FIRST, "SUB writes Rd before it reads a second operand in the same register") \
    X(sbc_clobbers, "sbc-clobbers", ARM7_OPERANDS_FIRST, "SBC writes Rd before it reads a second operand in the same register") \
    X(rsc_clobbers, "rsc-clobbers", ARM7_OPERANDS_FIRST, "RSC writes Rd before it reads a first operand in the same register") \
    X(r15_first_operand, "r15-first-operand", ARM7_R15_OPERAND, "as the first operand, r15 is the instruction's own address") \
    X(rsb_negates, "rsb-negates", ARM7_SUBTRACT_FLAGS, "RSB negates and then adds, which spoils C and V") \
    X(whole_count, "whole-count", ARM7_COUNT_LOW_BYTE, "a shift takes the whole register as its count") \
    X(register_shift_keeps_carry, "register-shift-keeps-carry", ARM7_SHIFT_CARRY, "logic with a shift by a register leaves C alone") \
    X(small_constant_keeps_carry, "small-constant-keeps-carry", ARM7_CONSTANT_CARRY, "a rotated constant below 256 leaves C alone") \
    X(r15_clears_carry, "r15-clears-carry", ARM7_R15_CARRY, "logic with an unshifted r15 clears C") \
    X(carry_from_first_operand, "carry-from-first-operand", ARM7_CONSTANT_CARRY, "logic with a rotated constant takes C from its first operand") \
    X(r15_shift_by_32, "r15-shift-by-32", ARM7_SHIFT_BY_32, "LSR #32 and ASR #32 of r15 do not shift") \
    X(r15_not_rotated, "r15-not-rotated", ARM7_R15_SHIFTED, "r15 is never rotated") \
    X(r15_shift_keeps_carry, "r15-shift-keeps-carry", ARM7_R15_CARRY, "a shift of r15 gives no carry") \
    X(one_register_writes_back, "one-register-writes-back", ARM7_BASE_KEPT, "LDM and STM of one register always write the base back") \
    X(ldm_rotates, "ldm-rotates", ARM7_BLOCK_ALIGNS, "LDM of one register rotates as LDR does") \
    X(pc_keeps_low_bits, "pc-keeps-low-bits", ARM7_PC_LOW_BITS, "a write to r15 keeps its low bits") \
    X(r15_always_8, "r15-always-8", ARM7_R15_REGISTER_SHIFT, "r15 reads 8 ahead under a shift by a register too") \
    X(r15_stored_8, "r15-stored-8", ARM7_R15_STORED, "STR and STM store r15 only 8 ahead") \
    X(stm_old_base, "stm-old-base", ARM7_STM_BASE, "STM with write-back always stores the old base") \
    X(load_not_rotated, "load-not-rotated", ARM7_LOAD_ROTATES, "an unaligned LDR gives the aligned word as it is") \
    X(thumb_pc_unaligned, "thumb-pc-unaligned", ARM7_THUMB_PC_ALIGNED, "Thumb's ADD from the PC keeps bit 1") \
    X(own_bank, "own-bank", ARM7_USER_BANK, "LDM and STM with ^ move the current mode's registers") \
    X(user_writes_control, "user-writes-control", ARM7_USER_FLAGS_ONLY, "MSR changes the mode from User mode too") \
    X(swi_leaves_irq_on, "swi-leaves-irq-on", ARM7_SOFTWARE_INTERRUPT, "SWI does not set I") \
    X(no_refill, "no-refill", ARM7_REFILL, "data processing into r15 makes no fetches of its own") \
    X(swap_unlocked, "swap-unlocked", ARM7_ACCESS_KINDS, "SWP does not lock the bus") \
    X(sequential_after_store, "sequential-after-store", ARM7_ACCESS_KINDS, "the fetch after a store is sequential") \
    X(zero_from_low_word, "zero-from-low-word", ARM7_MULTIPLY_FLAGS, "a long multiply sets Z from its low word")

#define ANSWER(bug, executor) \
    static void bug##_answer(const side *in, side *out, trial *t) { arm7_answer(executor, in, out, t); }
#define DEFINE(bug, name, rule, about) \
    static void bug##_execute(arm7 *cpu, uint32_t word) { bend(cpu, word, bug); } \
    ANSWER(bug, bug##_execute)
#define ROW(bug, name, rule, about) {"arm7-" name, about, rule, bug##_answer},

BENT(DEFINE)
ANSWER(condition_kept, condition_kept)
ANSWER(no_pipeline, no_pipeline)

const planted_bug arm7_bugs[ARM7_BUGS] = {
    ROW(condition_kept, "condition-kept", ARM7_CONDITION_AFTER_MSR, "a condition is not tested again after an MSR that had the same one")
    BENT(ROW)
    ROW(no_pipeline, "no-pipeline", ARM7_PREFETCH, "an instruction is fetched as it runs, not two steps before")
};
/* clang-format on */
