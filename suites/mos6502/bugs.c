/* mos6502: planted bugs. Each bends the state or the bus around one step of the model. */
#include "models/mos6502/alu.h"
#include "suites/mos6502/mos6502.h"

/* A step that a bug may prepare, must take, and may then amend. */
typedef struct {
    mos6502 *cpu, old;
    assay_bus *bus;
    uint32_t first, written; /* the bus's counts before it */
    mos6502_operation operation;
    mos6502_mode mode;
    unsigned operand; /* the two bytes after the opcode */
} bending;

static void take(bending *b) { mos6502_step(b->cpu, b->bus); }

static bool used(const bending *b, mos6502_rule which)
{
    return rule_used(b->cpu->rules, (unsigned)which);
}

static uint32_t cycles_taken(const bending *b) { return b->bus->accesses - b->first; }

/* The address, value and direction of one of the step's cycles. */
static uint32_t *cycle(const bending *b, uint32_t index)
{
    return &b->bus->storage->log[3 * (size_t)(b->first + index)];
}

static uint32_t *last_cycle(const bending *b) { return cycle(b, cycles_taken(b) - 1); }

static bool is_for(const bending *b, uint32_t index, mos6502_rule which)
{
    return b->cpu->reasons[b->first + index] == which + 1;
}

static void leave_out(bending *b, mos6502_rule which)
{
    uint8_t *reasons = b->cpu->reasons + b->first;
    for (uint32_t i = cycles_taken(b); i--;) {
        if (!is_for(b, i, which)) continue;
        b->bus->accesses--;
        memmove(cycle(b, i), cycle(b, i + 1), 3 * sizeof(uint32_t) * (cycles_taken(b) - i));
        memmove(reasons + i, reasons + i + 1, cycles_taken(b) - i);
        reasons[cycles_taken(b)] = 0;
    }
}

/* Takes the step with `wrong` in the place of `right`, from one of its cycles on. */
static void misdirect(bending *b, uint32_t right, uint32_t wrong, uint32_t from)
{
    const bool is_code = ((right - b->old.pc) & 0xFFFF) < 3;
    const uint32_t kept = assay_peek(b->bus, right);
    if (!is_code) assay_poke(b->bus, right, assay_peek(b->bus, wrong));
    take(b);
    if (is_code) return;
    assay_poke(b->bus, right, kept);
    for (uint32_t i = from; i < cycles_taken(b); i++) {
        uint32_t *access = cycle(b, i);
        if (access[0] != right) continue;
        access[0] = wrong;
        if (access[2] == ASSAY_WRITE) assay_poke(b->bus, wrong, access[1]);
    }
}

static void step_with(void (*bend)(bending *), mos6502 *cpu, assay_bus *bus)
{
    const mos6502_opcode is = mos6502_opcodes[assay_peek(bus, cpu->pc) & 0xFF];
    bending b = {cpu, *cpu, bus, bus->accesses, bus->written_count, is.operation, is.mode};
    b.operand = assay_peek(bus, (cpu->pc + 2U) & 0xFFFF) << 8;
    b.operand |= assay_peek(bus, (cpu->pc + 1U) & 0xFFFF);
    cpu->rules = (rule_set){0};
    if (cpu->interrupting || cpu->jammed) {
        take(&b);
    } else {
        bend(&b);
    }
    cpu->rules = rules_in_either(cpu->rules, b.old.rules);
}

#define BUG(name)                                                                               \
    static void bend_##name(bending *b);                                                        \
    static void step_##name(mos6502 *cpu, assay_bus *bus) { step_with(bend_##name, cpu, bus); } \
    static void name(const side *in, side *out, trial *t)                                       \
    {                                                                                           \
        mos6502_answer(step_##name, in, out, t);                                                \
    }                                                                                           \
    static void bend_##name(bending *b)

BUG(no_dummy_reads)
{
    static const mos6502_rule dummies[] = {MOS6502_ONE_BYTE_READ, MOS6502_UNINDEXED_READ,
                                           MOS6502_CROSSING_READ, MOS6502_INDEXED_WRITE_READ,
                                           MOS6502_BRANCH_READ,   MOS6502_BRANCH_CROSSING_READ,
                                           MOS6502_STACK_READ,    MOS6502_RETURN_READ};
    take(b);
    for (size_t i = 0; i < COUNT_OF(dummies); i++) leave_out(b, dummies[i]);
}

BUG(no_crossing_cycle)
{
    take(b);
    leave_out(b, MOS6502_CROSSING_READ);
}

BUG(single_write)
{
    take(b);
    leave_out(b, MOS6502_DOUBLE_WRITE);
}

BUG(jsr_fetches_first)
{
    take(b);
    if (b->operation != MOS6502_JSR || cycles_taken(b) != 6) return;
    const uint32_t fetch[3] = {last_cycle(b)[0], b->operand >> 8, ASSAY_READ};
    memmove(cycle(b, 3), cycle(b, 2), 3 * sizeof fetch);
    memcpy(cycle(b, 2), fetch, sizeof fetch);
    b->cpu->pc = (uint16_t)b->operand;
}

/* N from the adjusted result, and V from the binary sum. */
BUG(decimal_flags)
{
    take(b);
    if (!used(b, MOS6502_DECIMAL_FLAGS) || b->cpu->cut_short) return;
    mos6502 binary = b->old;
    binary.variant.no_decimal = true;
    if (b->operation < MOS6502_ASL) {
        mos6502_consume(&binary, b->operation, (uint8_t)last_cycle(b)[1]);
    } else {
        mos6502_modify(&binary, b->operation, (uint8_t)cycle(b, cycles_taken(b) - 2)[1]);
    }
    mos6502_flag(b->cpu, MOS6502_N, b->cpu->a & 0x80);
    mos6502_flag(b->cpu, MOS6502_V, binary.p & MOS6502_V);
}

BUG(store_high_ignores_crossing)
{
    take(b);
    if (b->cpu->cut_short || !is_for(b, cycles_taken(b) - 1, MOS6502_STORE_HIGH_CROSSING)) return;
    uint32_t *store = last_cycle(b);
    store[0] = (cycle(b, cycles_taken(b) - 2)[0] + 0x100) & 0xFFFF;
    b->bus->written_count = b->written;
    assay_poke(b->bus, store[0], store[1]);
}

BUG(jump_pointer_carries)
{
    if (b->mode == MOS6502_INDIRECT && (b->operand & 0xFF) == 0xFF) {
        misdirect(b, b->operand & 0xFF00, (b->operand + 1) & 0xFFFF, 4);
    } else {
        take(b);
    }
}

BUG(zero_page_index_carries)
{
    const unsigned index = b->mode == MOS6502_ZP_X ? b->cpu->x : b->cpu->y;
    const unsigned sum = (b->operand & 0xFF) + index;
    if ((b->mode == MOS6502_ZP_X || b->mode == MOS6502_ZP_Y) && sum > 0xFF) {
        misdirect(b, sum & 0xFF, sum, 3);
    } else {
        take(b);
    }
}

BUG(pointer_carries)
{
    const bool by_x = b->mode == MOS6502_INDIRECT_X;
    const unsigned pointer = (b->operand + (by_x ? b->cpu->x : 0)) & 0xFF;
    if ((by_x || b->mode == MOS6502_INDIRECT_Y) && pointer == 0xFF) {
        misdirect(b, 0, 0x100, 3);
    } else {
        take(b);
    }
}

BUG(brk_clears_decimal)
{
    take(b);
    if (b->operation == MOS6502_BRK) mos6502_flag(b->cpu, MOS6502_D, false);
}

BUG(php_without_b)
{
    take(b);
    if (b->operation != MOS6502_PHP || b->cpu->cut_short) return;
    uint32_t *push = last_cycle(b);
    push[1] &= ~(uint32_t)MOS6502_B;
    assay_poke(b->bus, push[0], push[1]);
}

BUG(tsx_without_flags)
{
    take(b);
    if (b->operation == MOS6502_TSX) b->cpu->p = b->old.p;
}

BUG(sax_sets_flags)
{
    take(b);
    if (b->operation == MOS6502_SAX) mos6502_result(b->cpu, MOS6502_LOAD, b->cpu->a & b->cpu->x);
}

BUG(sbx_borrows)
{
    take(b);
    if (b->operation != MOS6502_SBX || b->old.p & MOS6502_C) return;
    const unsigned sum = (b->old.a & b->old.x) + (~b->operand & 0xFF);
    b->cpu->x = mos6502_carried(b->cpu, MOS6502_COMPARE, sum);
}

BUG(polls_new_i)
{
    if (b->operation == MOS6502_CLI || b->operation == MOS6502_SEI) {
        mos6502_flag(b->cpu, MOS6502_I, b->operation == MOS6502_SEI);
    }
    take(b);
}

BUG(branch_polls_last)
{
    take(b);
    if (b->mode != MOS6502_RELATIVE || cycles_taken(b) < 2) return;
    assay_bus next_to_last = *b->bus;
    next_to_last.accesses -= 2;
    b->cpu->interrupting |= !assay_pin(&next_to_last, ASSAY_MOS6502_IRQ) && !(b->old.p & MOS6502_I);
}

BUG(stall_keeps_address)
{
    take(b);
    for (uint32_t i = 1; i < cycles_taken(b); i++) {
        if (!is_for(b, i, MOS6502_STALLED_PAGE_FIX)) continue;
        memcpy(cycle(b, i), cycle(b, i - 1), 3 * sizeof(uint32_t));
    }
}

const planted_bug mos6502_bugs[MOS6502_BUGS] = {
    {"6502-no-dummy-reads", "dummy reads are left out", MOS6502_ONE_BYTE_READ, no_dummy_reads},
    {"6502-no-crossing-cycle", "an indexed read takes no extra cycle to cross a page",
     MOS6502_CROSSING_READ, no_crossing_cycle},
    {"6502-single-write", "a read-modify-write instruction does not write the old value back",
     MOS6502_DOUBLE_WRITE, single_write},
    {"6502-jsr-fetches-first", "JSR fetches its high byte before it pushes", MOS6502_CALL_ORDER,
     jsr_fetches_first},
    {"6502-decimal-flags", "in decimal mode N comes from the result and V from the binary sum",
     MOS6502_DECIMAL_FLAGS, decimal_flags},
    {"6502-store-high-ignores-crossing",
     "SHA, SHX, SHY and TAS store to the indexed address after a page crossing",
     MOS6502_STORE_HIGH_CROSSING, store_high_ignores_crossing},
    {"6502-jmp-pointer-carries", "JMP ($xxFF) takes its high byte from the next page",
     MOS6502_JUMP_POINTER_WRAP, jump_pointer_carries},
    {"6502-zero-page-index-carries", "zp,X and zp,Y reach into page 1", MOS6502_ZERO_PAGE_WRAP,
     zero_page_index_carries},
    {"6502-pointer-carries", "a pointer at $FF takes its high byte from $0100",
     MOS6502_POINTER_WRAP, pointer_carries},
    {"6502-brk-clears-decimal", "BRK clears D, as on a 65C02", MOS6502_INTERRUPT_KEEPS_D,
     brk_clears_decimal},
    {"6502-php-without-b", "PHP pushes bit 4 clear", MOS6502_PUSHED_STATUS, php_without_b},
    {"6502-tsx-without-flags", "TSX sets no flags", MOS6502_TRANSFER, tsx_without_flags},
    {"6502-sax-sets-flags", "SAX sets N and Z", MOS6502_STORE_BOTH, sax_sets_flags},
    {"6502-sbx-borrows", "SBX subtracts the borrow, as SBC does", MOS6502_SUBTRACT_FROM_BOTH,
     sbx_borrows},
    {"6502-polls-new-i", "CLI and SEI take effect before they poll for IRQ", MOS6502_POLL_OLD_I,
     polls_new_i},
    {"6502-branch-polls-last", "a taken branch polls for IRQ in its last cycle",
     MOS6502_BRANCH_POLL, branch_polls_last},
    {"6502-stall-keeps-address", "a stalled read never gets the fixed high byte",
     MOS6502_STALLED_PAGE_FIX, stall_keeps_address},
};
