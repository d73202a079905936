/* via6522: the MOS 6522 Versatile Interface Adapter. One tick is one cycle of phase 2.
 *
 *     static void reset(void) { my_via_reset(&via); }
 *     static void tick(void) { my_via_clock(&via); }
 *     static uint32_t get(uint32_t reg) { return my_via_read(&via, reg); }
 *     static void put(uint32_t reg, uint32_t value) { my_via_write(&via, reg, value); }
 *     static uint32_t irq(void) { return via.irq_asserted; }
 *     static const assay_device device = {reset, tick, get, put, irq};
 *     static void adapter(assay_adapter *a) { assay_via6522_offer(a, &device); }
 *     ASSAY_MAIN(adapter)
 *
 * A cycle's access comes before its tick: after a write of T1C-H and one tick, the counter reads as
 * the latch. A case starts with the ports, their directions, ACR, PCR, IFR and IER at 0 and no
 * timer armed. Every input pin is high and still, and an output pin carries its own level. */
#ifndef ASSAY_VIA6522_H
#define ASSAY_VIA6522_H

#include "adapter.h"

/* clang-format off */
#define ASSAY_VIA6522_REGISTERS(REGISTER, RANGE) \
    REGISTER(ASSAY_VIA_ORB, "orb", 0, "port B") \
    REGISTER(ASSAY_VIA_ORA, "ora", 1, "port A") \
    REGISTER(ASSAY_VIA_DDRB, "ddrb", 2, "port B's directions: 1 is an output") \
    REGISTER(ASSAY_VIA_DDRA, "ddra", 3, "port A's directions") \
    REGISTER(ASSAY_VIA_T1CL, "t1cl", 4, "read: timer 1's low byte; written: its latch's") \
    REGISTER(ASSAY_VIA_T1CH, "t1ch", 5, "timer 1's high byte; a write starts it") \
    REGISTER(ASSAY_VIA_T1LL, "t1ll", 6, "the low byte of timer 1's latch") \
    REGISTER(ASSAY_VIA_T1LH, "t1lh", 7, "the high byte of timer 1's latch") \
    REGISTER(ASSAY_VIA_T2CL, "t2cl", 8, "read: timer 2's low byte; written: its latch") \
    REGISTER(ASSAY_VIA_T2CH, "t2ch", 9, "timer 2's high byte; a write starts it") \
    REGISTER(ASSAY_VIA_SR, "sr", 10, "the shift register") \
    REGISTER(ASSAY_VIA_ACR, "acr", 11, "auxiliary control: the timers' and the shift register's modes") \
    REGISTER(ASSAY_VIA_PCR, "pcr", 12, "peripheral control") \
    REGISTER(ASSAY_VIA_IFR, "ifr", 13, "interrupt flags") \
    REGISTER(ASSAY_VIA_IER, "ier", 14, "interrupt enables") \
    REGISTER(ASSAY_VIA_ORA_QUIET, "ora_quiet", 15, "port A, without a handshake")
/* clang-format on */

ASSAY_DEVICE(assay_via6522, "via6522", 16, 8, ASSAY_VIA6522_REGISTERS)

#endif
