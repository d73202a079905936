/* gekko.cpu: the GameCube's PowerPC, with its paired singles.
 *
 *     static void run(assay_gekko_cpu *c)
 *     {
 *         my_cpu cpu = my_new_cpu(c->bus);   its memory is assay_gekko_read and assay_gekko_write
 *         cpu.pc = c->pc; ...                load every register that the core has
 *         for (int i = 0; i < 32; i++) cpu.gpr[i] = assay_gekko_gprs(c)[i];
 *         while (assay_running(c->bus, cpu.pc)) my_step(&cpu);
 *         c->pc = cpu.pc; ...                and give them back
 *     }
 *     static void adapter(assay_adapter *a) { assay_gekko_cpu_offer(a, run); }
 *     ASSAY_MAIN(adapter)
 *
 * Memory is big-endian, and has the code at pc. Addresses are physical, and no interrupt is
 * pending. An instruction that takes an exception counts as run, and leaves pc at the vector. Only
 * registers and memory are compared, never cycles.
 *
 * Both slots of a floating-point register are the bits of a double: f3 is ps0, and ps1_3 is ps1.
 * Move them with memcpy, since a conversion on the host would quieten a signalling NaN. */
#ifndef ASSAY_GEKKO_CPU_H
#define ASSAY_GEKKO_CPU_H

#include "adapter.h"

/* clang-format off */
#define ASSAY_GEKKO_8(R, type, stem, bits, about) \
    R(type, stem##0, bits, about) R(type, stem##1, bits, about) R(type, stem##2, bits, about) \
    R(type, stem##3, bits, about) R(type, stem##4, bits, about) R(type, stem##5, bits, about) \
    R(type, stem##6, bits, about) R(type, stem##7, bits, about)
#define ASSAY_GEKKO_10(R, type, stem, bits, about) \
    ASSAY_GEKKO_8(R, type, stem, bits, about) \
    R(type, stem##8, bits, about) R(type, stem##9, bits, about)
#define ASSAY_GEKKO_32(R, type, stem, bits, about) \
    ASSAY_GEKKO_10(R, type, stem, bits, about) ASSAY_GEKKO_10(R, type, stem##1, bits, about) \
    ASSAY_GEKKO_10(R, type, stem##2, bits, about) \
    R(type, stem##30, bits, about) R(type, stem##31, bits, about)

#define ASSAY_GEKKO_CPU_REGISTERS(REGISTER) \
    REGISTER(u32, pc, 32, "address of the next instruction") \
    ASSAY_GEKKO_32(REGISTER, u32, r, 32, "general register") \
    REGISTER(u32, cr, 32, "condition register; cr0 is its top four bits") \
    REGISTER(u32, xer, 32, "SO, OV, CA and the byte count of lswx and stswx") \
    REGISTER(u32, lr, 32, "link register") \
    REGISTER(u32, ctr, 32, "count register") \
    REGISTER(u32, fpscr, 32, "floating-point status and control") \
    REGISTER(u32, msr, 32, "machine state; floating point needs 0x2000") \
    REGISTER(u32, hid2, 32, "SPR 920; paired singles need 0xA0000000") \
    ASSAY_GEKKO_8(REGISTER, u32, gqr, 32, "quantisation register") \
    REGISTER(u32, srr0, 32, "where an exception returns to") \
    REGISTER(u32, srr1, 32, "an exception's cause, and the MSR before it") \
    ASSAY_GEKKO_32(REGISTER, u64, f, 64, "floating-point register, or its ps0, as a double") \
    ASSAY_GEKKO_32(REGISTER, u64, ps1_, 64, "that register's ps1, as a double")
/* clang-format on */

ASSAY_PROCESSOR(assay_gekko_cpu, "gekko.cpu", ASSAY_GEKKO_CPU_REGISTERS)

/* The numbered registers as arrays: r0 to r31, gqr0 to gqr7, f0 to f31, and ps1_0 to ps1_31. */
#define ASSAY_GEKKO_BANK(type, name, first)                                    \
    static inline type *assay_gekko_##name(assay_gekko_cpu *c)                 \
    {                                                                          \
        return (type *)(void *)((char *)c + offsetof(assay_gekko_cpu, first)); \
    }
ASSAY_GEKKO_BANK(uint32_t, gprs, r0)
ASSAY_GEKKO_BANK(uint32_t, gqrs, gqr0)
ASSAY_GEKKO_BANK(uint64_t, ps0, f0)
ASSAY_GEKKO_BANK(uint64_t, ps1, ps1_0)

/* A big-endian number of 1 to 8 bytes, at any alignment. */
static inline uint64_t assay_gekko_read(assay_bus *bus, uint32_t address, unsigned bytes)
{
    uint64_t value = 0;
    while (bytes--) value = value << 8 | assay_read(bus, address++);
    return value;
}

static inline void assay_gekko_write(assay_bus *bus, uint32_t address, unsigned bytes,
                                     uint64_t value)
{
    while (bytes--) assay_write(bus, address++, (uint32_t)(value >> 8 * bytes & 0xFF));
}

#endif
