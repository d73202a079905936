/* gekko.decrementer: SPR 22 and its exception. One tick is one tick of the time base.
 *
 *     static void reset(void) { cpu.msr = 0; cpu.dec_request = 0; }
 *     static void tick(void) { my_tick_time_base(&cpu); }
 *     static uint32_t irq(void) { return cpu.dec_request && cpu.msr & 0x8000; }
 *     static uint32_t get(uint32_t reg)
 *     {
 *         return reg == ASSAY_GEKKO_DEC ? my_mfspr(&cpu, 22) : my_take_interrupt(&cpu);
 *     }
 *     static void put(uint32_t reg, uint32_t value)
 *     {
 *         if (reg == ASSAY_GEKKO_DEC) my_mtspr(&cpu, 22, value);
 *         if (reg == ASSAY_GEKKO_EE) cpu.msr = value << 15;
 *     }
 *     static const assay_device device = {reset, tick, get, put, irq};
 *     static void adapter(assay_adapter *a) { assay_gekko_decrementer_offer(a, &device); }
 *     ASSAY_MAIN(adapter)
 *
 * A case starts with MSR[EE] clear and no request waiting; DEC may hold anything. The processor
 * takes the exception only in a read of `take`. `irq` is 1 where it would, and changes nothing. */
#ifndef ASSAY_GEKKO_DECREMENTER_H
#define ASSAY_GEKKO_DECREMENTER_H

#include "adapter.h"

/* clang-format off */
#define ASSAY_GEKKO_DECREMENTER_REGISTERS(REGISTER, RANGE) \
    REGISTER(ASSAY_GEKKO_DEC, "dec", 0, "mtspr and mfspr of DEC") \
    REGISTER(ASSAY_GEKKO_EE, "ee", 1, "written: MSR[EE], 0 or 1") \
    REGISTER(ASSAY_GEKKO_TAKE, "take", 2, "read: takes the exception if it is due, and gives 1 if it was")
/* clang-format on */

ASSAY_DEVICE(assay_gekko_decrementer, "gekko.decrementer", 3, 32, ASSAY_GEKKO_DECREMENTER_REGISTERS)

#endif
