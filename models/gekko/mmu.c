/* The MMU's registers, and the memory that holds its table. */
#include "models/gekko/mmu.h"

/* Read back from a GameCube after writing all ones. */
#define SDR1_BITS UINT32_C(0xFFFF01FF)
#define BAT_UPPER_BITS UINT32_C(0xFFFE1FFF)
#define BAT_LOWER_BITS UINT32_C(0xFFFE007B)

enum { LINE_BYTES = 32 };

mmu_cell *mmu_cell_at(mmu *m, uint32_t address)
{
    for (unsigned i = 0; i < m->cell_count; i++) {
        if (m->cells[i].address == address) return &m->cells[i];
    }
    return NULL;
}

bool mmu_line_is_dirty(const mmu *m, uint32_t address)
{
    for (unsigned i = 0; i < m->cell_count; i++) {
        if (m->cells[i].stored && (m->cells[i].address ^ address) < LINE_BYTES) return true;
    }
    return false;
}

static void write_word(mmu *m, uint32_t address, uint32_t value, bool through_cache)
{
    mmu_cell *cell = mmu_cell_at(m, address);
    m->lost |=
        address % 4 || (!through_cache && m->cache_used) || (!cell && m->cell_count == MMU_CELLS);
    if (m->lost) return;
    if (!cell) {
        cell = &m->cells[m->cell_count++];
        cell->address = address;
    }
    const uint32_t changed = (cell->word.value ^ value) | cell->word.undefined | cell->word.doubted;
    const bool only_r = address & 4 && changed == PTE_R;
    m->tlb.r_cleared |= m->tlb.filled && only_r;
    m->tlb.stale |= m->tlb.filled && changed && !only_r;
    m->cache_used |= through_cache;
    cell->word = readout_of(value, MMU_REST_UNCHANGED);
    cell->stored |= through_cache;
    if (!through_cache) cell->behind = value;
}

static void write_register(mmu *m, uint32_t reg, uint32_t value)
{
    mmu_registers *r = &m->registers;
    m->tlb.holds = false; /* a core may well empty its TLBs here */
    if (reg == ASSAY_GEKKO_MMU_SDR1) {
        r->sdr1 = value & SDR1_BITS;
        m->tlb.stale |= m->tlb.filled;
    } else if (reg - ASSAY_GEKKO_MMU_IBAT < 16) {
        r->bat[reg - ASSAY_GEKKO_MMU_IBAT] = value & (reg & 1 ? BAT_LOWER_BITS : BAT_UPPER_BITS);
    } else if (reg - ASSAY_GEKKO_MMU_SR < 16) {
        r->sr[reg - ASSAY_GEKKO_MMU_SR] = value;
    } else if (reg == ASSAY_GEKKO_MMU_MSR) {
        r->msr = value;
    } else if (reg == ASSAY_GEKKO_MMU_FLUSH) {
        m->tlb.filled = m->tlb.stale = m->tlb.r_cleared = false;
    }
}

void mmu_write(mmu *m, uint32_t reg, uint32_t value)
{
    if (reg - ASSAY_GEKKO_MMU_WORD < ASSAY_GEKKO_MMU_RAM_SIZE) {
        write_word(m, reg - ASSAY_GEKKO_MMU_WORD, value, true);
    } else if (reg - ASSAY_GEKKO_MMU_RAM < ASSAY_GEKKO_MMU_RAM_SIZE) {
        write_word(m, reg - ASSAY_GEKKO_MMU_RAM, value, false);
    } else if (reg - ASSAY_GEKKO_MMU_LOAD <= MMU_FETCH) {
        mmu_translate(m, value, (mmu_access)(reg - ASSAY_GEKKO_MMU_LOAD));
    } else if (reg == ASSAY_GEKKO_MMU_TOUCH) {
        mmu_touch(m, value);
    } else {
        write_register(m, reg, value);
    }
}

readout mmu_read(mmu *m, uint32_t reg)
{
    if (reg == ASSAY_GEKKO_MMU_SDR1) return readout_of(m->registers.sdr1, MMU_WRITABLE_BITS);
    if (reg - ASSAY_GEKKO_MMU_IBAT < 16)
        return readout_of(m->registers.bat[reg - ASSAY_GEKKO_MMU_IBAT], MMU_WRITABLE_BITS);
    if (reg == ASSAY_GEKKO_MMU_FAULT && m->translated) return m->fault;
    if (reg == ASSAY_GEKKO_MMU_PHYSICAL && m->translated) return m->physical;
    if (reg - ASSAY_GEKKO_MMU_WORD >= ASSAY_GEKKO_MMU_RAM_SIZE || reg % 4 || m->lost)
        return readout_undefined();
    const mmu_cell *cell = mmu_cell_at(m, reg - ASSAY_GEKKO_MMU_WORD);
    m->cache_used = true;
    return cell ? cell->word : readout_of(0, MMU_REST_UNCHANGED);
}
