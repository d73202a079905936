/* The shuttle for a PowerPC. With every register in use, only a low address can be reached, so it
 * keeps two words at one. */
#include "models/gekko/cpu.h"
#include "runner/gdb/shuttle.h"

/* A head is f0 to f31, r0 to r31, and these. FPSCR is the low word of a double. */
enum { GPRS = 64, CR = GPRS + 32, XER, LR, CTR, FPSCR_HIGH, FPSCR, ENTRY, HEAD };
enum { SWAP = GDB_ORIGIN - 0x100, SAVE = GDB_ORIGIN + 0x200 };
enum { SPARE = 0x3FF8, RECORD = 0x3FFC };

/* Primary opcodes. */
enum { CMPI = 11, ADDI = 14, ADDIS, LWZ = 32, STW = 36, LMW = 46, STMW, LFD = 50, STFD = 54 };
/* The moves have r0 or f0 for their operand. */
#define MTFSF 0xFDFE058EU
#define MFFS 0xFC00048EU
#define BEQLR 0x4D820020U
#define BCTR 0x4E800420U
#define MTCTR 0x7C0903A6U

static const struct {
    unsigned word, slot;
    uint32_t to, from;
} specials[] = {{CR, GEKKO_CR, 0x7C0FF120, 0x7C000026},
                {XER, GEKKO_XER, 0x7C0103A6, 0x7C0102A6},
                {LR, GEKKO_LR, 0x7C0803A6, 0x7C0802A6},
                {CTR, GEKKO_CTR, MTCTR, 0x7C0902A6}};

static uint32_t d_form(uint32_t opcode, uint32_t r, uint32_t offset, uint32_t base)
{
    return opcode << 26 | r << 21 | base << 16 | (offset & 0xFFFF);
}

static uint32_t branch(uint32_t from, uint32_t to)
{
    return 0x48000000 | ((to - from) & 0x3FFFFFC);
}

static void put(gdb_code *code, uint32_t word) { gdb_emit(code, 4, word); }
static void call(gdb_code *code, uint32_t to) { put(code, branch(code->at, to) | 1); }

/* Moves register r from or to the word that has the current record's address. */
static void put_current(gdb_code *code, uint32_t opcode, uint32_t r)
{
    const uint32_t address = code->reserved + GDB_RECORDS;
    put(code, d_form(ADDIS, 3, (address + 0x8000) >> 16, 0));
    put(code, d_form(opcode, r, address, 3));
}

/* Given a record in r1, it leaves the next one's address in r2. */
static void put_swap(gdb_code *code)
{
    put(code, d_form(LWZ, 3, 4 * HEAD, 1));
    put(code, d_form(ADDI, 2, 4 * HEAD + 4, 1));
    const uint32_t again = code->at;
    put(code, d_form(CMPI, 0, 0, 3));
    put(code, BEQLR);
    put(code, d_form(LWZ, 4, 0, 2));
    put(code, d_form(LWZ, 5, 4, 2));
    put(code, d_form(LWZ, 6, 0, 4));
    put(code, d_form(STW, 5, 0, 4));
    put(code, d_form(STW, 6, 4, 2));
    put(code, d_form(ADDI, 2, 8, 2));
    put(code, d_form(ADDI, 3, 0xFFFF, 3));
    put(code, branch(code->at, again));
}

/* It leaves CTR's value in r0 and the record in r1, for the frame to finish. */
static void put_load(gdb_code *code)
{
    put_current(code, LWZ, 1);
    call(code, SWAP);
    put(code, d_form(STW, 1, RECORD, 0));
    put(code, d_form(LFD, 0, 4 * FPSCR_HIGH, 1));
    put(code, MTFSF);
    for (uint32_t n = 0; n < 32; n++) put(code, d_form(LFD, n, 8 * n, 1));
    for (size_t i = 0; i < COUNT_OF(specials); i++) {
        put(code, d_form(LWZ, 0, 4 * (specials[i].word == CTR ? ENTRY : specials[i].word), 1));
        put(code, specials[i].to);
    }
    put(code, d_form(LWZ, 0, 4 * CTR, 1));
    put(code, d_form(LMW, 2, 4 * (GPRS + 2), 1));
    put(code, BCTR);
}

static void put_save(gdb_code *code)
{
    put(code, d_form(STW, 1, SPARE, 0));
    put(code, d_form(LWZ, 1, RECORD, 0));
    put(code, d_form(STMW, 0, 4 * GPRS, 1));
    put(code, d_form(LWZ, 0, SPARE, 0));
    put(code, d_form(STW, 0, 4 * (GPRS + 1), 1));
    for (size_t i = 0; i < COUNT_OF(specials); i++) {
        put(code, specials[i].from);
        put(code, d_form(STW, 0, 4 * specials[i].word, 1));
    }
    for (uint32_t n = 0; n < 32; n++) put(code, d_form(STFD, n, 8 * n, 1));
    put(code, MFFS);
    put(code, d_form(STFD, 0, 4 * FPSCR_HIGH, 1));
    call(code, SWAP);
    put_current(code, STW, 2);
    put(code, branch(code->at, GDB_ORIGIN));
}

static void assemble(gdb_code *code)
{
    put_load(code);
    code->at = SAVE;
    put_save(code);
    code->at = SWAP;
    put_swap(code);
}

static bool can_ride(const gdb_case *c, uint32_t word)
{
    const gekko_action action = gekko_decode(word).form->action;
    return action != GEKKO_BRANCH && action != GEKKO_TRAP && c->in.field[GEKKO_MSR] & MSR_FP &&
           !(c->in.field[GEKKO_FPSCR] & FPSCR_FEX);
}

static bool pack(const gdb_case *c, uint32_t reserved, gdb_record *r)
{
    enum { REACH = 1 << 25 };
    const uint64_t *in = c->in.field;
    const uint32_t pc = (uint32_t)in[GEKKO_PC], word = gdb_instruction(&gdb_gekko, c, pc, 4);
    if (!can_ride(c, word) || reserved + SAVE - pc >= REACH || pc - (SPARE - 4) < 24) return false;
    for (size_t n = 0; n < 32; n++) {
        r->head[2 * n] = (uint32_t)(in[GEKKO_F0 + n] >> 32);
        r->head[2 * n + 1] = (uint32_t)in[GEKKO_F0 + n];
        r->head[GPRS + n] = (uint32_t)in[GEKKO_R0 + n];
    }
    for (size_t i = 0; i < COUNT_OF(specials); i++)
        r->head[specials[i].word] = (uint32_t)in[specials[i].slot];
    r->head[FPSCR] = (uint32_t)in[GEKKO_FPSCR];
    r->head[ENTRY] = pc - 12;
    gdb_frame(r, pc - 12, MTCTR);
    gdb_frame(r, pc - 8, d_form(LWZ, 0, 4 * GPRS, 1));
    gdb_frame(r, pc - 4, d_form(LWZ, 1, 4 * (GPRS + 1), 1));
    gdb_frame(r, pc, word);
    gdb_frame(r, pc + 4, branch(pc + 4, reserved + SAVE));
    gdb_frame(r, SPARE, 0);
    gdb_frame(r, RECORD, 0);
    return true;
}

static void unpack(gdb_case *c, const uint32_t *head)
{
    for (size_t n = 0; n < 32; n++) {
        c->got[GEKKO_F0 + n] = (uint64_t)head[2 * n] << 32 | head[2 * n + 1];
        c->got[GEKKO_R0 + n] = head[GPRS + n];
    }
    for (size_t i = 0; i < COUNT_OF(specials); i++)
        c->got[specials[i].slot] = head[specials[i].word];
    c->got[GEKKO_FPSCR] = head[FPSCR];
    c->got[GEKKO_PC] += 4;
}

static const gdb_standing standing[] = {{GEKKO_MSR, UINT32_MAX, UINT32_MAX}, {0}};

const gdb_shuttle gdb_gekko_shuttle = {assemble, HEAD, ENTRY, standing, pack, unpack};
