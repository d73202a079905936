/* Address translation: blocks, the hashed page table, and as much of the TLBs and the data cache as
 * a program can rely on. Only the registers' writable bits were measured on a console; the rest is
 * the architecture's, from manuals of related chips and from emulators. */
#ifndef MODELS_GEKKO_MMU_H
#define MODELS_GEKKO_MMU_H

#include <assay/gekko_mmu.h>

#include "models/readout.h"

enum {
    MMU_WRITABLE_BITS,
    MMU_REAL_MODE,
    MMU_BLOCK_HIT,
    MMU_BLOCK_MODE,
    MMU_BLOCK_PROTECTS,
    MMU_BLOCK_OVERRIDES,
    MMU_BLOCK_RECORDS_NOTHING,
    MMU_PRIMARY,
    MMU_SECONDARY,
    MMU_FIRST_MATCH,
    MMU_NO_ENTRY,
    MMU_BASE_ORED,
    MMU_PAGE_PROTECTS,
    MMU_NO_EXECUTE,
    MMU_FAULT_BITS,
    MMU_STORE_BIT,
    MMU_SETS_R,
    MMU_SETS_C,
    MMU_TLB_SETS_C,
    MMU_TLB_KEEPS_R,
    MMU_WALK_SEES_CACHE,
    MMU_RECORDS_IN_CACHE,
    MMU_TOUCH,
    MMU_REST_UNCHANGED,
    MMU_RULES
};

enum { MMU_MSR_PR = 0x4000, MMU_MSR_IR = 0x20, MMU_MSR_DR = 0x10 };
enum { PTE_H = 0x40, PTE_R = 0x100, PTE_C = 0x80, PTE_GUARDED = 8, PTE_READ_WRITE = 2 };
enum { MMU_NO_ENTRY_FAULT = 0x40000000, MMU_PROTECTION_FAULT = 0x08000000 };
enum { MMU_NO_EXECUTE_FAULT = 0x10000000, MMU_STORE_FAULT = 0x02000000 };
#define PTE_VALID UINT32_C(0x80000000)

typedef enum { MMU_LOAD, MMU_STORE, MMU_FETCH } mmu_access;

typedef struct {
    uint32_t sdr1, msr, sr[16];
    uint32_t bat[16]; /* as SPRs 528 to 543 */
} mmu_registers;

/* A word of memory that has been written. */
typedef struct {
    uint32_t address;
    readout word;    /* as a load sees it */
    uint32_t behind; /* what RAM holds, if no line has been written back */
    bool stored;     /* by the processor, so its line is dirty */
} mmu_cell;

enum { MMU_CELLS = 48 };

/* Zero is the start of a case. */
typedef struct {
    mmu_registers registers;
    mmu_cell cells[MMU_CELLS];
    unsigned cell_count;
    bool cache_used;
    bool lost; /* memory is unknown: RAM was written behind the cache, or in too many words */
    struct {
        bool filled;    /* since it was last emptied */
        bool stale;     /* the table has changed under it */
        bool r_cleared; /* but only in R bits */
        bool holds;     /* surely has this page, the last to be translated: */
        uint32_t page;
        bool for_fetch;
    } tlb;
    bool translated;
    readout fault, physical; /* of the last translation */
} mmu;

/* The address of an entry's group, and the first word that it must have. */
uint32_t mmu_group(uint32_t sdr1, uint32_t sr, uint32_t address, bool secondary);
uint32_t mmu_tag(uint32_t sr, uint32_t address, bool secondary);

/* `reg` is a register of <assay/gekko_mmu.h>. */
void mmu_write(mmu *m, uint32_t reg, uint32_t value);
readout mmu_read(mmu *m, uint32_t reg);

/* The parts of those that translate. */
void mmu_translate(mmu *m, uint32_t address, mmu_access access);
void mmu_touch(mmu *m, uint32_t address);
/* Returns NULL for a word that was never written, and so is 0. */
mmu_cell *mmu_cell_at(mmu *m, uint32_t address);
bool mmu_line_is_dirty(const mmu *m, uint32_t address);

#endif
