/* Loads, stores and swaps, of one register or of a block. */
#include "models/arm7/actions.h"

/* `kind` has the size. A load takes one more cycle to reach its register. */
static uint32_t read_bus(arm7 *cpu, uint32_t address, uint32_t kind)
{
    assay_transact(cpu->is.bus, address, kind);
    note(cpu, ARM7_ACCESS_KINDS, true);
    idle(cpu);
    return assay_arm7_read(cpu->is.bus, address, kind & ASSAY_SIZE);
}

static void write_bus(arm7 *cpu, uint32_t address, uint32_t kind, uint32_t value)
{
    assay_transact(cpu->is.bus, address, kind | ASSAY_IS_WRITE);
    note(cpu, ARM7_ACCESS_KINDS, true);
    cpu->next_fetch = 0;
    assay_arm7_write(cpu->is.bus, address, kind & ASSAY_SIZE, value);
}

static uint32_t load(arm7 *cpu, uint32_t address, unsigned bytes, bool is_signed, uint32_t lock)
{
    const bool narrows = is_signed && address & (bytes - 1);
    if (narrows) bytes = 1;
    const unsigned beyond = address & (bytes - 1);
    const uint32_t value = arm7_rotate(read_bus(cpu, address, bytes | lock), 8 * beyond);
    const uint32_t sign = is_signed ? 1U << (8 * bytes - 1) : 0;
    note(cpu, ARM7_ODD_SIGNED_HALFWORD, narrows);
    note(cpu, ARM7_NARROWED_READ, narrows);
    note(cpu, bytes == 4 ? ARM7_LOAD_ROTATES : ARM7_ODD_HALFWORD, beyond);
    return (value ^ sign) - sign;
}

static void store(arm7 *cpu, uint32_t address, unsigned bytes, unsigned n, uint32_t lock)
{
    note(cpu, ARM7_STORE_ALIGNS, address & (bytes - 1));
    note(cpu, ARM7_R15_STORED, n == ARM7_PC);
    write_bus(cpu, address, bytes | lock, read_register(cpu, n, LATE));
}

static void transfer(arm7 *cpu, const arm7_fields *f, uint32_t offset, unsigned bytes,
                     bool is_signed)
{
    const uint32_t held = read_register(cpu, f->rn, EARLY),
                   base = f->rn == ARM7_PC ? held & ~2U : held;
    const uint32_t moved = f->up ? base + offset : base - offset,
                   address = f->before ? moved : base;
    const bool writes_back = f->write_back || !f->before;
    note(cpu, ARM7_TRANSFER, true);
    note(cpu, ARM7_THUMB_PC_ALIGNED, held != base);
    note(cpu, ARM7_UNPREDICTABLE, f->rd == ARM7_PC && bytes != 4);
    note(cpu, ARM7_LOAD_BEATS_BASE, f->load && writes_back && f->rd == f->rn);
    note(cpu, writes_back ? ARM7_WRITE_BACK : ARM7_BASE_KEPT, true);
    if (!f->load) store(cpu, address, bytes, f->rd, 0);
    if (writes_back) write_without_jump(cpu, cpu->is.cpsr, f->rn, moved, 4);
    if (f->load) write_register(cpu, f->rd, load(cpu, address, bytes, is_signed, 0));
}

static void note_offset_register(arm7 *cpu, const arm7_fields *f)
{
    note(cpu, ARM7_UNPREDICTABLE, f->rm == ARM7_PC);
}

void arm7_transfer(arm7 *cpu, uint32_t word)
{
    const arm7_fields f = arm7_fields_of(word);
    const bool by_register = f.immediate; /* here bit 25 means the opposite */
    if (by_register) note_offset_register(cpu, &f);
    transfer(cpu, &f, by_register ? arm7_shifted_register(cpu, &f).value : word & 0xFFF,
             f.byte ? 1 : 4, false);
}

void arm7_halfword(arm7 *cpu, uint32_t word)
{
    const arm7_fields f = arm7_fields_of(word);
    const bool by_register = !f.byte;
    cpu->uses_v4 = true;
    if (by_register) note_offset_register(cpu, &f);
    note(cpu, ARM7_UNPREDICTABLE, (!f.before && f.write_back) || (by_register && f.rs));
    transfer(cpu, &f, by_register ? read_register(cpu, f.rm, EARLY) : f.rs << 4 | f.rm,
             f.shift & 1 ? 2 : 1, f.shift & 2);
}

void arm7_swap(arm7 *cpu, uint32_t word)
{
    const arm7_fields f = arm7_fields_of(word);
    const uint32_t address = read_register(cpu, f.rn, LATE), bytes = f.byte ? 1 : 4;
    const uint32_t old = load(cpu, address, bytes, false, ASSAY_IS_LOCKED);
    note(cpu, ARM7_SWAP, true);
    note(cpu, ARM7_UNPREDICTABLE, f.rn == ARM7_PC || f.rd == ARM7_PC || f.rm == ARM7_PC || f.rs);
    store(cpu, address, bytes, f.rm, ASSAY_IS_LOCKED);
    write_register(cpu, f.rd, old);
}

/* The base is written in the second cycle: after the first register is stored, and before any is
 * loaded. `status` has the mode whose registers move. */
static void move_block(arm7 *cpu, const arm7_fields *f, uint32_t list, uint32_t address,
                       uint32_t moved, uint32_t status)
{
    bool pending = f->write_back;
    uint32_t r15 = read_register(cpu, ARM7_PC, LATE);
    for (uint32_t kind = 4; list; list &= list - 1, address += 4, kind |= ASSAY_IS_SEQUENTIAL) {
        const unsigned n = (unsigned)__builtin_ctz(list);
        uint32_t *place = n == ARM7_PC ? NULL : assay_arm7_register(&cpu->is, status, n);
        note(cpu, ARM7_R15_STORED, !f->load && !place);
        if (!f->load) write_bus(cpu, address, kind, place ? *place : r15);
        if (pending) write_without_jump(cpu, status, f->rn, moved, 8);
        if (pending && f->rn == ARM7_PC) r15 = moved;
        pending = false;
        if (!f->load) continue;
        const uint32_t value = read_bus(cpu, address, kind);
        if (place) *place = value;
        if (!place && f->byte) arm7_restore_status(cpu);
        if (!place) write_register(cpu, n, value);
    }
}

void arm7_block(arm7 *cpu, uint32_t word)
{
    const arm7_fields f = arm7_fields_of(word);
    const uint32_t listed = word & 0xFFFF, list = listed ? listed : 1U << ARM7_PC;
    const uint32_t span = listed ? 4 * (uint32_t)__builtin_popcount(listed) : 64;
    const uint32_t base = read_register(cpu, f.rn, EARLY), moved = f.up ? base + span : base - span;
    const bool restores = f.byte && f.load && list >> ARM7_PC, as_user = f.byte && !restores;
    note(cpu, ARM7_BLOCK, true);
    note(cpu, ARM7_EMPTY_LIST, !listed);
    note(cpu, ARM7_BLOCK_ALIGNS, base & 3);
    note(cpu, f.write_back ? ARM7_WRITE_BACK : ARM7_BASE_KEPT, true);
    note(cpu, f.load ? ARM7_LOAD_BEATS_BASE : ARM7_STM_BASE, f.write_back && list >> f.rn & 1);
    note(cpu, ARM7_RESTORE_STATUS, restores);
    note(cpu, ARM7_USER_BANK, as_user);
    note(cpu, ARM7_UNPREDICTABLE,
         f.rn == ARM7_PC || (as_user && (f.write_back || !assay_arm7_bank(cpu->is.cpsr))));
    move_block(cpu, &f, list, (f.up ? base : moved) + (f.before == f.up ? 4 : 0), moved,
               as_user ? ARM7_USR : cpu->is.cpsr);
}
