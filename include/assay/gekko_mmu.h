/* gekko.mmu: block and page translation, with the page table's R and C bits, through the data
 * cache.
 *
 * A case sets registers and memory, asks for translations, and reads the results:
 *
 *     static uint32_t fault, physical;
 *     static void put(uint32_t reg, uint32_t value)
 *     {
 *         if (reg >= ASSAY_GEKKO_MMU_WORD) my_cached_write32(reg - ASSAY_GEKKO_MMU_WORD, value);
 *         else if (reg >= ASSAY_GEKKO_MMU_RAM) my_ram_write32(reg - ASSAY_GEKKO_MMU_RAM, value);
 *         else if (reg == ASSAY_GEKKO_MMU_FLUSH) my_flush_tlbs();
 *         else if (reg == ASSAY_GEKKO_MMU_TOUCH) my_dcbt(value);
 *         else if (reg >= ASSAY_GEKKO_MMU_LOAD) fault = my_translate(value, reg & 3, &physical);
 *         else if (reg == ASSAY_GEKKO_MMU_MSR) my_mtmsr(value);
 *         else if (reg >= ASSAY_GEKKO_MMU_SR) my_mtsr(reg & 15, value);
 *         else my_mtspr(reg, value);
 *     }
 *     static uint32_t get(uint32_t reg)
 *     {
 *         if (reg >= ASSAY_GEKKO_MMU_WORD) return my_cached_read32(reg - ASSAY_GEKKO_MMU_WORD);
 *         if (reg == ASSAY_GEKKO_MMU_FAULT) return fault;
 *         return reg == ASSAY_GEKKO_MMU_PHYSICAL ? physical : my_mfspr(reg);
 *     }
 *     static const assay_device device = {my_reset, NULL, get, put, NULL};
 *     static void adapter(assay_adapter *a) { assay_gekko_mmu_offer(a, &device); }
 *     ASSAY_MAIN(adapter)
 *
 * A case starts with these registers 0, the TLBs empty, the data cache on and empty, and the first
 * 4 MiB of RAM zero; it uses no other memory. A translation moves no data and takes no exception.
 * A core with no data cache treats `ram` and `word` alike. There is no clock. */
#ifndef ASSAY_GEKKO_MMU_H
#define ASSAY_GEKKO_MMU_H

#include "adapter.h"

#define ASSAY_GEKKO_MMU_RAM_SIZE 0x400000

/* clang-format off */
#define ASSAY_GEKKO_MMU_REGISTERS(REGISTER, RANGE) \
    REGISTER(ASSAY_GEKKO_MMU_SDR1, "sdr1", 25, "SPR 25") \
    RANGE(ASSAY_GEKKO_MMU_IBAT, "ibat", 528, 8, 1, "SPR 528-535: four pairs, upper word first") \
    RANGE(ASSAY_GEKKO_MMU_DBAT, "dbat", 536, 8, 1, "SPR 536-543, likewise") \
    RANGE(ASSAY_GEKKO_MMU_SR, "sr", 0x400, 16, 1, "written: the segment registers") \
    REGISTER(ASSAY_GEKKO_MMU_MSR, "msr", 0x410, "written: PR 0x4000, IR 0x20 and DR 0x10") \
    REGISTER(ASSAY_GEKKO_MMU_LOAD, "load", 0x420, "written: translates this address for a load") \
    REGISTER(ASSAY_GEKKO_MMU_STORE, "store", 0x421, "for a store") \
    REGISTER(ASSAY_GEKKO_MMU_FETCH, "fetch", 0x422, "for an instruction fetch") \
    REGISTER(ASSAY_GEKKO_MMU_TOUCH, "touch", 0x423, "written: dcbt of this address") \
    REGISTER(ASSAY_GEKKO_MMU_FLUSH, "flush", 0x424, "written: empties both TLBs, as tlbie of every page does") \
    REGISTER(ASSAY_GEKKO_MMU_FAULT, "fault", 0x430, "read: 0 if the last translation succeeded, or else DSISR, or SRR1's top five bits") \
    REGISTER(ASSAY_GEKKO_MMU_PHYSICAL, "physical", 0x431, "read: the address that it gave") \
    RANGE(ASSAY_GEKKO_MMU_RAM, "ram", 0x10000000, ASSAY_GEKKO_MMU_RAM_SIZE, 4, "written: RAM itself, before the cache is used") \
    RANGE(ASSAY_GEKKO_MMU_WORD, "word", 0x20000000, ASSAY_GEKKO_MMU_RAM_SIZE, 4, "stw and lwz at a physical address, through the data cache")
/* clang-format on */

ASSAY_DEVICE(assay_gekko_mmu, "gekko.mmu", 0x20400000, 32, ASSAY_GEKKO_MMU_REGISTERS)

#endif
