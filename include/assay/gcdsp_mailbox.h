/* gcdsp.mailbox: the two mailboxes between the CPU and the DSP, from both sides.
 *
 * A register's number is its offset in the CPU's DSP block, or its address in the DSP's data
 * memory:
 *
 *     static uint32_t get(uint32_t reg)
 *     {
 *         return reg < 8 ? my_cpu_read16(0xCC005000 + reg) : my_dsp_read(reg);
 *     }
 *     static void put(uint32_t reg, uint32_t value) { ...likewise... }
 *     static uint32_t irq(void) { return dsp.cpu_interrupt; }
 *     static const assay_device device = {my_reset, NULL, get, put, irq};
 *     static void adapter(assay_adapter *a) { assay_gcdsp_mailbox_offer(a, &device); }
 *     ASSAY_MAIN(adapter)
 *
 * A case starts with both mailboxes empty and no interrupt; their words may hold anything. `irq` is
 * 1 once the DSP has asked to interrupt the CPU, whatever the CPU's mask. There is no clock. */
#ifndef ASSAY_GCDSP_MAILBOX_H
#define ASSAY_GCDSP_MAILBOX_H

#include "adapter.h"

/* clang-format off */
#define ASSAY_GCDSP_MAILBOX_REGISTERS(REGISTER, RANGE) \
    REGISTER(ASSAY_GCDSP_CPU_CMBH, "cpu_cmbh", 0, "the CPU's mailbox, as its sender sees it: high word") \
    REGISTER(ASSAY_GCDSP_CPU_CMBL, "cpu_cmbl", 2, "and low word") \
    REGISTER(ASSAY_GCDSP_CPU_DMBH, "cpu_dmbh", 4, "the DSP's mailbox, as the CPU reads it: high word") \
    REGISTER(ASSAY_GCDSP_CPU_DMBL, "cpu_dmbl", 6, "and low word") \
    REGISTER(ASSAY_GCDSP_DIRQ, "dirq", 0xFFFB, "written by the DSP: 1 interrupts the CPU") \
    REGISTER(ASSAY_GCDSP_DSP_DMBH, "dsp_dmbh", 0xFFFC, "the DSP's mailbox, as its sender sees it: high word") \
    REGISTER(ASSAY_GCDSP_DSP_DMBL, "dsp_dmbl", 0xFFFD, "and low word") \
    REGISTER(ASSAY_GCDSP_DSP_CMBH, "dsp_cmbh", 0xFFFE, "the CPU's mailbox, as the DSP reads it: high word") \
    REGISTER(ASSAY_GCDSP_DSP_CMBL, "dsp_cmbl", 0xFFFF, "and low word")
/* clang-format on */

ASSAY_DEVICE(assay_gcdsp_mailbox, "gcdsp.mailbox", 0x10000, 16, ASSAY_GCDSP_MAILBOX_REGISTERS)

#endif
