/* arm7: the ARM7TDMI, in ARM and Thumb state, and the Dreamcast's ARM7DI.
 *
 *     static void run(assay_arm7 *c)
 *     {
 *         my_cpu cpu = my_new_cpu(c->bus);   its memory is assay_arm7_read and assay_arm7_write
 *         for each mode, ending with c->cpsr:
 *             my_set_cpsr(&cpu, mode);
 *             for (int n = 0; n < 15; n++) cpu.r[n] = *assay_arm7_register(c, mode, n);
 *             if (assay_arm7_spsr(c, mode)) cpu.spsr = *assay_arm7_spsr(c, mode);
 *         my_jump(&cpu, c->pc);
 *         while (assay_running(c->bus, my_next_instruction(&cpu))) my_step(&cpu);
 *         ...                                and give them back
 *     }
 *     static void adapter(assay_adapter *a) { assay_arm7_offer(a, run); }
 *     ASSAY_MAIN(adapter)
 *
 * `pc` is the address of the next instruction, not r15. r8 to r14 always hold User mode's bank.
 * Memory is little-endian. Fetch code with assay_arm7_fetch: the level ASSAY_BUS compares the data
 * accesses, in order and with their sizes, but not fetches or timing. There is no coprocessor.
 *
 * Set the offer's `level` to ASSAY_TRANSACTIONS to have fetches and the kinds of access compared
 * too. Then also call assay_transact for each access that the core makes once the case runs, as in
 *
 *     assay_transact(c->bus, address, 4 | ASSAY_IS_FETCH | ASSAY_IS_SEQUENTIAL);
 *
 * and fill the pipeline beforehand with assay_arm7_fetch alone.
 *
 * Set the offer's `pins` to be sent interrupts too, and give the core assay_pin(c->bus,
 * ASSAY_ARM7_IRQ) and ASSAY_ARM7_FIQ before each step. Taking an exception is one step. */
#ifndef ASSAY_ARM7_H
#define ASSAY_ARM7_H

#include "adapter.h"

/* For assay_pin. Both are active low. */
#define ASSAY_ARM7_IRQ 0
#define ASSAY_ARM7_FIQ 1

/* clang-format off */
#define ASSAY_ARM7_HIGH(R, bank, about) \
    R(u32, r8##bank, 32, about) R(u32, r9##bank, 32, about) R(u32, r10##bank, 32, about) \
    R(u32, r11##bank, 32, about) R(u32, r12##bank, 32, about) ASSAY_ARM7_PAIR(R, bank, about)
#define ASSAY_ARM7_PAIR(R, bank, about) R(u32, r13##bank, 32, about) R(u32, r14##bank, 32, about)
#define ASSAY_ARM7_SHARED(R, name) R(u32, name, 32, "in every mode")
#define ASSAY_ARM7_USER(R, name) R(u32, name, 32, "in User and System mode, and where not banked")

#define ASSAY_ARM7_REGISTERS(R) \
    R(u32, pc, 32, "address of the next instruction") \
    ASSAY_ARM7_SHARED(R, r0) ASSAY_ARM7_SHARED(R, r1) ASSAY_ARM7_SHARED(R, r2) \
    ASSAY_ARM7_SHARED(R, r3) ASSAY_ARM7_SHARED(R, r4) ASSAY_ARM7_SHARED(R, r5) \
    ASSAY_ARM7_SHARED(R, r6) ASSAY_ARM7_SHARED(R, r7) \
    ASSAY_ARM7_USER(R, r8) ASSAY_ARM7_USER(R, r9) ASSAY_ARM7_USER(R, r10) ASSAY_ARM7_USER(R, r11) \
    ASSAY_ARM7_USER(R, r12) ASSAY_ARM7_USER(R, r13) ASSAY_ARM7_USER(R, r14) \
    ASSAY_ARM7_HIGH(R, _fiq, "in FIQ mode") \
    ASSAY_ARM7_PAIR(R, _svc, "in Supervisor mode") \
    ASSAY_ARM7_PAIR(R, _abt, "in Abort mode") \
    ASSAY_ARM7_PAIR(R, _irq, "in IRQ mode") \
    ASSAY_ARM7_PAIR(R, _und, "in Undefined mode") \
    R(u32, cpsr, 32, "NZCV, I, F, T and the mode") \
    R(u32, spsr_fiq, 32, "saved status") R(u32, spsr_svc, 32, "saved status") \
    R(u32, spsr_abt, 32, "saved status") R(u32, spsr_irq, 32, "saved status") \
    R(u32, spsr_und, 32, "saved status")
/* clang-format on */

ASSAY_PROCESSOR(assay_arm7, "arm7", ASSAY_ARM7_REGISTERS)

/* The mode bits of each bank: User's, and then the others in the order of their registers. */
#define ASSAY_ARM7_MODES                   \
    {                                      \
        0x10, 0x11, 0x13, 0x17, 0x12, 0x1B \
    }

/* The place in ASSAY_ARM7_MODES of the bank that a status word selects. */
static inline unsigned assay_arm7_bank(uint32_t status)
{
    static const unsigned char banks[16] = {0, 1, 4, 2, 0, 0, 0, 3, 0, 0, 0, 5, 0, 0, 0, 0};
    return banks[status & 15];
}

static inline uint32_t *assay_arm7_word(assay_arm7 *c, size_t index)
{
    return (uint32_t *)(void *)((char *)c + index * sizeof(uint32_t));
}

/* Register n, from 0 to 14, as the mode in `status` sees it. */
static inline uint32_t *assay_arm7_register(assay_arm7 *c, uint32_t status, unsigned n)
{
    const unsigned bank = assay_arm7_bank(status);
    const unsigned beyond = bank == 1 && n >= 8 ? 7 : bank > 1 && n >= 13 ? 5 + 2 * bank : 0;
    return assay_arm7_word(c, 1 + n + beyond);
}

/* That mode's SPSR, or NULL for User and System mode. */
static inline uint32_t *assay_arm7_spsr(assay_arm7 *c, uint32_t status)
{
    const unsigned bank = assay_arm7_bank(status);
    return bank ? assay_arm7_word(c, offsetof(assay_arm7, cpsr) / sizeof(uint32_t) + bank) : NULL;
}

/* One access of 1, 2 or 4 bytes. Like the chip's memory, these ignore the address's low bits. */
static inline uint32_t assay_arm7_read(assay_bus *bus, uint32_t address, unsigned bytes)
{
    uint32_t value = 0, i;
    for (i = 0; i < bytes; i++) value |= assay_read(bus, (address & (0 - bytes)) + i) << 8 * i;
    return value;
}

static inline void assay_arm7_write(assay_bus *bus, uint32_t address, unsigned bytes,
                                    uint32_t value)
{
    uint32_t i;
    for (i = 0; i < bytes; i++)
        assay_write(bus, (address & (0 - bytes)) + i, value >> 8 * i & 0xFF);
}

static inline uint32_t assay_arm7_fetch(assay_bus *bus, uint32_t address, unsigned bytes)
{
    const uint32_t first = address & (0 - bytes), *end = bus->cells + 2 * (size_t)bus->cell_count;
    const uint32_t *cell = bus->cell_count > ASSAY_UNSORTED_CELLS
                               ? assay_find_cell(bus->cells, bus->cell_count, first)
                               : NULL;
    uint32_t value = 0, written = 0, i;
    if (assay_opcode(bus)) return assay_opcode(bus);
    for (i = 0; i < bus->written_count; i++)
        written |= bus->storage->written[2 * (size_t)i] - first < bytes;
    /* In sorted memory, bytes that are all listed lie side by side. */
    if (written || !cell || (size_t)(end - cell) < 2 * bytes - 1 ||
        cell[2 * (int)bytes - 3] != first + bytes - 1)
        cell = NULL;
    for (i = 0; i < bytes; i++)
        value |= (cell ? cell[2 * (size_t)i] : assay_peek(bus, first + i)) << 8 * i;
    return value;
}

#endif
