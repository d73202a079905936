/* The shuttle for an SH-4. A store needs a register for its address, so GBR points at the record
 * throughout, and an instruction that names GBR is stepped. */
#include "models/sh4/cpu.h"
#include "runner/gdb/shuttle.h"

#define AT ASSAY_SH4_PLACE

/* A head is r0 to r15, fr0 to fr15, the system registers, and these. BANK is FPSCR with only FR. */
enum { FLOATS = 16, SYSTEM = 32, T = SYSTEM + 5, BANK, ENTRY, EXIT, HEAD };
enum { SWAP = GDB_ORIGIN - 0x80, SAVE = GDB_ORIGIN + 0x100, POOL = GDB_ORIGIN + 0x200 };

/* `code` is the register's part of LDS and STS. FPSCR comes last, since it may set SZ. */
static const struct {
    unsigned slot;
    uint32_t code;
} system_registers[T - SYSTEM] = {
    {AT(mach), 0x00}, {AT(macl), 0x10}, {AT(pr), 0x20}, {AT(fpul), 0x50}, {AT(fpscr), 0x60}};

enum { NOP = 0x0009, JUMP = 0x402B, BRA = 0xA000, BSR = 0xB000 };
enum { LOAD_HEAD = 0xC600, STORE_HEAD = 0xC200 }; /* r0, from and to a word of the head */

static void put(gdb_code *code, uint32_t word) { gdb_emit(code, 2, word); }

static void put_branch(gdb_code *code, uint32_t which, uint32_t to)
{
    put(code, which | ((to - code->at - 4) / 2 & 0xFFF));
    put(code, NOP);
}

/* r1 becomes the address of the word that has the current record's. */
static void point_at_current(gdb_code *code)
{
    put(code, 0xD100 | (POOL - (code->at & ~3U) - 4) / 4);
}

/* r0 becomes the address of a word of the head. */
static void point_at_head(gdb_code *code, uint32_t word)
{
    put(code, 0x0012);            /* stc gbr, r0 */
    put(code, 0x7000 | 2 * word); /* add #, r0 */
    put(code, 0x7000 | 2 * word);
}

static void select_bank(gdb_code *code)
{
    put(code, LOAD_HEAD | BANK);
    put(code, 0x406A); /* lds r0, fpscr */
}

/* It leaves the next record's address in r0. */
static void put_swap(gdb_code *code)
{
    static const uint16_t loop[] = {
        0x6206, /*       mov.l @r0+, r2 */
        0x2228, /* word: tst r2, r2 */
        0x8907, /*       bt done */
        0x6306, /*       mov.l @r0+, r3 */
        0x6402, /*       mov.l @r0, r4 */
        0x6532, /*       mov.l @r3, r5 */
        0x2342, /*       mov.l r4, @r3 */
        0x2052, /*       mov.l r5, @r0 */
        0x7004, /*       add #4, r0 */
        0xAFF6, /*       bra word */
        0x72FF, /*       add #-1, r2 */
        0x000B, /* done: rts */
        NOP,
    };
    point_at_head(code, HEAD);
    for (size_t i = 0; i < COUNT_OF(loop); i++) put(code, loop[i]);
}

static void put_load(gdb_code *code)
{
    point_at_current(code);
    put(code, 0x4117); /* ldc.l @r1+, gbr */
    put_branch(code, BSR, SWAP);
    select_bank(code);
    point_at_head(code, 1);
    for (uint32_t n = 1; n < 16; n++) put(code, 0x6006 | n << 8); /* mov.l @r0+, rn */
    for (uint32_t n = 0; n < 16; n++) put(code, 0xF009 | n << 8); /* fmov @r0+, frn */
    for (size_t i = 0; i < COUNT_OF(system_registers); i++)
        put(code, 0x4006 | system_registers[i].code); /* lds.l @r0+ */
    put(code, LOAD_HEAD | T);
    put(code, 0x4001); /* shlr r0 */
    put(code, LOAD_HEAD | ENTRY);
    put(code, JUMP);
    put(code, LOAD_HEAD);
}

/* The frame has saved r0. */
static void put_save(gdb_code *code)
{
    put(code, 0x0029); /* movt r0 */
    put(code, STORE_HEAD | T);
    point_at_head(code, T);
    for (size_t i = COUNT_OF(system_registers); i--;)
        put(code, 0x4002 | system_registers[i].code); /* sts.l @-r0 */
    select_bank(code);
    point_at_head(code, SYSTEM);
    for (uint32_t n = 16; n--;) put(code, 0xF00B | n << 4);   /* fmov frn, @-r0 */
    for (uint32_t n = 15; n; n--) put(code, 0x2006 | n << 4); /* mov.l rn, @-r0 */
    put_branch(code, BSR, SWAP);
    point_at_current(code);
    put(code, 0x2102); /* mov.l r0, @r1 */
    put_branch(code, BRA, GDB_ORIGIN);
}

static void assemble(gdb_code *code)
{
    put_load(code);
    code->at = SAVE;
    put_save(code);
    code->at = SWAP;
    put_swap(code);
    code->at = POOL;
    gdb_emit(code, 4, code->reserved + GDB_RECORDS);
}

static bool can_ride(const gdb_case *c, const sh4_form *form)
{
    const sh4_operation operation = form->operation;
    const bool branches = operation >= SH4_BT && operation <= SH4_RTE;
    const bool writes_status = operation == SH4_DIV0S || operation == SH4_DIV0U ||
                               operation == SH4_DIV1 || operation == SH4_CLRS ||
                               operation == SH4_SETS;
    const bool names_gbr =
        sh4_names(form, SH4_GBR) || sh4_names(form, SH4_R0_GBR) || sh4_names(form, SH4_DISP_GBR);
    return !branches && !writes_status && !names_gbr && !(c->in.field[AT(sr)] & SH4_FD);
}

static bool pack(const gdb_case *c, uint32_t reserved, gdb_record *r)
{
    const uint64_t *in = c->in.field;
    const uint32_t pc = (uint32_t)in[AT(pc)], word = gdb_instruction(&gdb_sh4, c, pc, 2);
    if (!can_ride(c, sh4_decode(word))) return false;
    for (unsigned n = 0; n < 16; n++) {
        r->head[n] = (uint32_t)in[AT(r0) + n];
        r->head[FLOATS + n] = (uint32_t)in[AT(fr0) + n];
    }
    for (size_t i = 0; i < COUNT_OF(system_registers); i++)
        r->head[SYSTEM + i] = (uint32_t)in[system_registers[i].slot];
    r->head[T] = in[AT(sr)] & SH4_T;
    r->head[BANK] = in[AT(fpscr)] & SH4_FR;
    r->head[ENTRY] = pc;
    r->head[EXIT] = reserved + SAVE;
    const uint32_t code[] = {NOP, word, STORE_HEAD, LOAD_HEAD | EXIT, JUMP, NOP, NOP};
    const uint32_t *half = code + !(pc & 2);
    for (uint32_t i = 0; i < 3; i++, half += 2)
        gdb_frame(r, (pc & ~3U) + 4 * i, half[1] << 16 | half[0]);
    return true;
}

static void unpack(gdb_case *c, const uint32_t *head)
{
    for (unsigned n = 0; n < 16; n++) {
        c->got[AT(r0) + n] = head[n];
        c->got[AT(fr0) + n] = head[FLOATS + n];
    }
    for (size_t i = 0; i < COUNT_OF(system_registers); i++)
        c->got[system_registers[i].slot] = head[SYSTEM + i];
    c->got[AT(sr)] = (c->got[AT(sr)] & ~(uint64_t)SH4_T) | head[T];
    c->got[AT(pc)] += 2;
}

static const gdb_standing standing[] = {
    {AT(sr), ~(uint32_t)SH4_T, SH4_MD | SH4_RB | SH4_M | SH4_Q | SH4_S},
    {AT(vbr), UINT32_MAX},
    {AT(ssr), UINT32_MAX},
    {AT(spc), UINT32_MAX},
    {0}};

const gdb_shuttle gdb_sh4_shuttle = {assemble, HEAD, ENTRY, standing, pack, unpack};
