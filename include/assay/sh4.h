/* sh4: the SH-4 of the Dreamcast (SH7091), little-endian and with its MMU off.
 *
 *     static void run(assay_sh4 *c)
 *     {
 *         my_cpu cpu = my_new_cpu(c->bus);   its memory is assay_sh4_read and assay_sh4_write
 *         cpu.sr = c->sr, cpu.fpscr = c->fpscr ...     without exchanging any banks
 *         for (int n = 0; n < 16; n++) cpu.r[n] = *assay_sh4_r(c, n), cpu.fr[n] = *assay_sh4_fr(c,
 * n); while (assay_running(c->bus, cpu.pc)) my_step(&cpu);
 *         ...                                and give them back
 *     }
 *     static void adapter(assay_adapter *a) { assay_sh4_offer(a, run); }
 *     ASSAY_MAIN(adapter)
 *
 * r0 to r7 and fr0 to fr15 are the banks in use; r0_bank to r7_bank and xf0 to xf15 are the others.
 * A delayed branch and its slot are one step, and so is an instruction with the exception that it
 * raises. Addresses reach the bus as the program gives them, with their top three bits. Fetch code
 * with assay_sh4_fetch: the level ASSAY_BUS compares data accesses only.
 *
 * The store queues and their area registers are part of the processor. Writing to them is no bus
 * access; a PREF writes a queue's 32 bytes to the bus. */
#ifndef ASSAY_SH4_H
#define ASSAY_SH4_H

#include "adapter.h"

/* clang-format off */
#define ASSAY_SH4_EIGHT(R, stem, end, about) \
    R(u32, stem##0##end, 32, about) R(u32, stem##1##end, 32, about) R(u32, stem##2##end, 32, about) \
    R(u32, stem##3##end, 32, about) R(u32, stem##4##end, 32, about) R(u32, stem##5##end, 32, about) \
    R(u32, stem##6##end, 32, about) R(u32, stem##7##end, 32, about)
#define ASSAY_SH4_SIXTEEN(R, stem, about) ASSAY_SH4_EIGHT(R, stem, , about) \
    R(u32, stem##8, 32, about) R(u32, stem##9, 32, about) R(u32, stem##10, 32, about) \
    R(u32, stem##11, 32, about) R(u32, stem##12, 32, about) R(u32, stem##13, 32, about) \
    R(u32, stem##14, 32, about) R(u32, stem##15, 32, about)

#define ASSAY_SH4_REGISTERS(R) \
    ASSAY_SH4_SIXTEEN(R, r, "general register, in the bank in use") \
    ASSAY_SH4_EIGHT(R, r, _bank, "general register, in the other bank") \
    ASSAY_SH4_SIXTEEN(R, fr, "floating-point register, in the bank in use") \
    ASSAY_SH4_SIXTEEN(R, xf, "floating-point register, in the other bank") \
    R(u32, pc, 32, "address of the next instruction") \
    R(u32, gbr, 32, "global base") \
    R(u32, sr, 32, "status: MD, RB, BL, FD, M, Q, the interrupt mask, S and T") \
    R(u32, ssr, 32, "saved status") \
    R(u32, spc, 32, "saved program counter") \
    R(u32, vbr, 32, "vector base") \
    R(u32, sgr, 32, "saved r15") \
    R(u32, dbr, 32, "debug base") \
    R(u32, macl, 32, "accumulator, low word") \
    R(u32, mach, 32, "accumulator, high word") \
    R(u32, pr, 32, "return address") \
    R(u32, fpscr, 32, "floating-point status and control") \
    R(u32, fpul, 32, "floating-point communication register") \
    R(u32, qacr0, 5, "area of store queue 0, in bits 4 to 2") \
    R(u32, qacr1, 5, "area of store queue 1, in bits 4 to 2") \
    ASSAY_SH4_SIXTEEN(R, sq, "word of a store queue: 0 to 7 are queue 0")
/* clang-format on */

ASSAY_PROCESSOR(assay_sh4, "sh4", ASSAY_SH4_REGISTERS)

/* The registers by their place in the list above. */
static inline uint32_t *assay_sh4_word(assay_sh4 *c, size_t index)
{
    return (uint32_t *)(void *)((char *)c + index * sizeof(uint32_t));
}

#define ASSAY_SH4_PLACE(name) (offsetof(assay_sh4, name) / sizeof(uint32_t))

/* clang-format off */
#define ASSAY_SH4_FILE(function, first) \
    static inline uint32_t *function(assay_sh4 *c, unsigned n) { return assay_sh4_word(c, ASSAY_SH4_PLACE(first) + n); }
ASSAY_SH4_FILE(assay_sh4_r, r0)
ASSAY_SH4_FILE(assay_sh4_r_bank, r0_bank)
ASSAY_SH4_FILE(assay_sh4_fr, fr0)
ASSAY_SH4_FILE(assay_sh4_xf, xf0)
ASSAY_SH4_FILE(assay_sh4_sq, sq0)
/* clang-format on */

/* One access of 1, 2 or 4 bytes. One of 8 is two of 4, the lower address first. */
static inline uint32_t assay_sh4_read(assay_bus *bus, uint32_t address, unsigned bytes)
{
    uint32_t value = 0, i;
    for (i = 0; i < bytes; i++) value |= assay_read(bus, address + i) << 8 * i;
    return value;
}

static inline void assay_sh4_write(assay_bus *bus, uint32_t address, unsigned bytes, uint32_t value)
{
    uint32_t i;
    for (i = 0; i < bytes; i++) assay_write(bus, address + i, value >> 8 * i & 0xFF);
}

static inline uint32_t assay_sh4_fetch(assay_bus *bus, uint32_t address)
{
    return assay_peek(bus, address) | assay_peek(bus, address + 1) << 8;
}

#endif
