/* gcdsp.core: short programs on the GameCube's and Wii's DSP, without its devices or timing.
 *
 *     static void run(assay_gcdsp_core *c)
 *     {
 *         uint16_t reg[32];
 *         my_reset(&dsp);                      empty stacks, no loop, 16-bit mode
 *         assay_gcdsp_unpack(c, reg);
 *         for (n = 31; n >= 0; n--) my_write_register(&dsp, n, reg[n]);
 *         dsp.pc = c->pc;
 *         while (assay_running(c->bus, dsp.pc)) my_step(&dsp);
 *         c->pc = dsp.pc;
 *         for (n = 0; n < 32; n++) {
 *             reg[n] = my_read_register(&dsp, n);
 *             if (n == 19) dsp.sr = 0;         so that acN.m is not saturated
 *         }
 *         assay_gcdsp_pack(c, reg);
 *     }
 *
 * Registers go in and out through the core's own moves, as they do on a console. Each of st0 to st3
 * thus starts with one entry, and gives back its top one; an empty stack may give anything. To set
 * the fields directly instead, push those four entries, and set `stray` to 0 afterwards.
 *
 * The two memories share the list `ram`: instruction word A is at address A, and data word A at
 * 0x10000 + A. Point the core's accesses at assay_gcdsp_fetch, assay_gcdsp_load and
 * assay_gcdsp_store, or fill its own arrays with assay_gcdsp_spread. Cases use instruction RAM,
 * data RAM and, as plain storage, 0xFFA0 to 0xFFAF.
 *
 * A step is one instruction with its parallel move, the end of a loop that it reaches, and any
 * exception that it raises. Each round of a LOOP is a step, and a halted core's step does nothing.
 * If the core refuses a reserved word, call assay_unsupported. */
#ifndef ASSAY_GCDSP_CORE_H
#define ASSAY_GCDSP_CORE_H

#include "adapter.h"

/* clang-format off */
#define ASSAY_GCDSP_CORE_REGISTERS(REGISTER) \
    REGISTER(u32, pc, 16, "program counter") \
    REGISTER(u32, ar0, 16, "address (pureikyubu: r0)") \
    REGISTER(u32, ar1, 16, "address (r1)") \
    REGISTER(u32, ar2, 16, "address (r2)") \
    REGISTER(u32, ar3, 16, "address (r3)") \
    REGISTER(u32, ix0, 16, "step (m0)") \
    REGISTER(u32, ix1, 16, "step (m1)") \
    REGISTER(u32, ix2, 16, "step (m2)") \
    REGISTER(u32, ix3, 16, "step (m3)") \
    REGISTER(u32, wr0, 16, "buffer length minus 1 (l0); 0xFFFF is linear") \
    REGISTER(u32, wr1, 16, "buffer length minus 1 (l1)") \
    REGISTER(u32, wr2, 16, "buffer length minus 1 (l2)") \
    REGISTER(u32, wr3, 16, "buffer length minus 1 (l3)") \
    REGISTER(u32, st0, 16, "top of the call stack (pcs)") \
    REGISTER(u32, st1, 16, "top of the data stack (pss)") \
    REGISTER(u32, st2, 16, "top of the loop end stack (eas)") \
    REGISTER(u32, st3, 16, "top of the loop count stack (lcs)") \
    REGISTER(u32, cr, 8, "page of short addresses (dpp)") \
    REGISTER(u32, sr, 16, "status (psr)") \
    REGISTER(u64, ac0, 40, "ac0.h:ac0.m:ac0.l (a)") \
    REGISTER(u64, ac1, 40, "ac1.h:ac1.m:ac1.l (b)") \
    REGISTER(u32, ax0, 32, "ax0.h:ax0.l (x)") \
    REGISTER(u32, ax1, 32, "ax1.h:ax1.l (y)") \
    REGISTER(u64, prod, 40, "the product's value, prod.h:prod.m1:prod.l plus prod.m2 << 16") \
    REGISTER(u32, prod_m2, 16, "prod.m2 (pc1), which is thus part of prod too") \
    REGISTER(u32, stray, 32, "bits that ac0.h, ac1.h, prod.h and sr do not have: written, but never read back") \
    REGISTER(u32, rom_vectors, 1, "the CPU's reset-vector bit: exceptions go to 0x8000 and up")
/* clang-format on */

ASSAY_PROCESSOR(assay_gcdsp_core, "gcdsp.core", ASSAY_GCDSP_CORE_REGISTERS)

#define ASSAY_GCDSP_DATA 0x10000U

static inline uint16_t assay_gcdsp_fetch(assay_bus *bus, uint16_t address)
{
    return (uint16_t)assay_peek(bus, address);
}

static inline uint16_t assay_gcdsp_load(assay_bus *bus, uint16_t address)
{
    return (uint16_t)assay_peek(bus, ASSAY_GCDSP_DATA + address);
}

static inline void assay_gcdsp_store(assay_bus *bus, uint16_t address, uint16_t value)
{
    assay_poke(bus, ASSAY_GCDSP_DATA + address, value);
}

/* For a core with arrays of words: copies in the part of the case's memory from `first` on, which
 * is 0 for instructions and ASSAY_GCDSP_DATA for data. The array must start as zeros, which is how
 * assay_gcdsp_collect leaves it. */
static inline void assay_gcdsp_spread(const assay_bus *bus, uint32_t first, uint16_t *words,
                                      uint32_t count)
{
    const uint32_t *cell, *end = bus->cells + 2 * (size_t)bus->cell_count;
    for (cell = bus->cells; cell < end; cell += 2) {
        if (cell[0] - first < count) words[cell[0] - first] = (uint16_t)cell[1];
    }
}

/* Reports every word of the array that the case changed, stray writes too, and zeroes it. */
static inline void assay_gcdsp_collect(assay_bus *bus, uint32_t first, uint16_t *words,
                                       uint32_t count)
{
    const uint32_t *cell, *end = bus->cells + 2 * (size_t)bus->cell_count;
    uint32_t i, any = 0;
    for (cell = bus->cells; cell < end; cell += 2) {
        if (cell[0] - first < count) assay_poke(bus, cell[0], words[cell[0] - first]);
    }
    for (cell = bus->cells; cell < end; cell += 2) {
        if (cell[0] - first < count) words[cell[0] - first] = 0;
    }
    for (i = 0; i < count; i++) any |= words[i];
    for (i = 0; any && i < count; i++) {
        if (words[i]) assay_poke(bus, first + i, words[i]);
        words[i] = 0;
    }
}

/* The upper byte that acN.h reads with: copies of its sign. */
static inline uint32_t assay_gcdsp_sign_byte(uint64_t ac) { return ac >> 39 & 1 ? 0xFFU : 0U; }

/* The words to write to registers 0 to 31. Each byte of `stray` is XORed into an upper byte. */
static inline void assay_gcdsp_unpack(const assay_gcdsp_core *c, uint16_t reg[32])
{
    const uint64_t sum = c->prod - ((uint64_t)c->prod_m2 << 16);
    const uint64_t upper0 = (assay_gcdsp_sign_byte(c->ac0) ^ c->stray) << 8;
    const uint64_t upper1 = (assay_gcdsp_sign_byte(c->ac1) << 8 ^ c->stray) & 0xFF00;
    /* clang-format off */
    const uint64_t words[32] = {
        c->ar0, c->ar1, c->ar2, c->ar3, c->ix0, c->ix1, c->ix2, c->ix3,
        c->wr0, c->wr1, c->wr2, c->wr3, c->st0, c->st1, c->st2, c->st3,
        upper0 | c->ac0 >> 32, upper1 | c->ac1 >> 32, c->cr, c->sr | (c->stray >> 16 & 0x100),
        sum, sum >> 16, (c->stray >> 8 & 0xFF00) | (sum >> 32 & 0xFF), c->prod_m2,
        c->ax0, c->ax1, c->ax0 >> 16, c->ax1 >> 16, c->ac0, c->ac1, c->ac0 >> 16, c->ac1 >> 16};
    /* clang-format on */
    int n;
    for (n = 0; n < 32; n++) reg[n] = (uint16_t)words[n];
}

static inline uint64_t assay_gcdsp_join(uint16_t high, uint16_t middle, uint16_t low)
{
    return (uint64_t)(high & 0xFF) << 32 | (uint64_t)middle << 16 | low;
}

/* The reverse, from the words that registers 0 to 31 read as. */
static inline void assay_gcdsp_pack(assay_gcdsp_core *c, const uint16_t reg[32])
{
    const uint64_t sum = assay_gcdsp_join(reg[22], reg[21], reg[20]);
    c->ar0 = reg[0], c->ar1 = reg[1], c->ar2 = reg[2], c->ar3 = reg[3];
    c->ix0 = reg[4], c->ix1 = reg[5], c->ix2 = reg[6], c->ix3 = reg[7];
    c->wr0 = reg[8], c->wr1 = reg[9], c->wr2 = reg[10], c->wr3 = reg[11];
    c->st0 = reg[12], c->st1 = reg[13], c->st2 = reg[14], c->st3 = reg[15];
    c->cr = reg[18];
    c->sr = reg[19] & 0xFEFFU;
    c->ac0 = assay_gcdsp_join(reg[16], reg[30], reg[28]);
    c->ac1 = assay_gcdsp_join(reg[17], reg[31], reg[29]);
    c->ax0 = (uint32_t)reg[26] << 16 | reg[24];
    c->ax1 = (uint32_t)reg[27] << 16 | reg[25];
    c->prod = (sum + ((uint64_t)reg[23] << 16)) << 24 >> 24;
    c->prod_m2 = reg[23];
    c->stray = ((uint32_t)reg[16] >> 8 ^ assay_gcdsp_sign_byte(c->ac0)) |
               ((uint32_t)reg[17] >> 8 ^ assay_gcdsp_sign_byte(c->ac1)) << 8 |
               (reg[22] & 0xFF00U) << 8 | (reg[19] & 0x100U) << 16;
}

#endif
