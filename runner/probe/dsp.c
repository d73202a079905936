/* The DSP's single instructions through the probe. Instruction memory is written only by DMA, so
 * one program holds many cases' instructions, each in a slot that jumps back. */
#include <assay/gcdsp_addr.h>
#include <assay/gcdsp_alu.h>

#include "models/gcdsp/forms.h"
#include "runner/probe/microcode.h"
#include "runner/probe/table.h"

SUITE_RECORD(assay_gcdsp_alu, ASSAY_GCDSP_ALU_FIELDS)

enum { FIRST_SLOT = 0x100, SLOT_WORDS = 4, SLOTS = (IRAM_WORDS - FIRST_SLOT) / SLOT_WORDS };
/* In data memory. Parallel moves go to SPARE_DATA. */
enum { KEPT_ADDRESS = 0x40, THIS_ROW = 0x42, NEXT_ROW, SPARE_DATA = 0x80, CHUNK = 0x100 };
enum { SR_INTERRUPTS = 0x1F00, POINTER = DSP_AR0 + 3 };

/* The registers of a row, two to a word, and of the answer that is written over it. A row starts
 * with st0, its slot. Registers move in 16-bit mode: sr in last, and out first. */
typedef struct {
    uint8_t loads[16], saves[16];
    uint32_t width, saved_words, answer_words;
} row_layout;

static const row_layout alu_rows = {
    {DSP_ST0, DSP_PROD_M2, DSP_PROD_M1, DSP_PROD_L, DSP_AC0_M, DSP_AC0_L, DSP_AC1_M, DSP_AC1_L,
     DSP_AC0_H, DSP_AC1_H, DSP_AX0_H, DSP_AX0_L, DSP_AX1_H, DSP_AX1_L, DSP_PROD_H, DSP_SR},
    {DSP_SR, DSP_PROD_H, DSP_PROD_M1, DSP_PROD_L, DSP_AC0_M, DSP_AC0_L, DSP_AC1_M, DSP_AC1_L,
     DSP_AC0_H, DSP_AC1_H, DSP_PROD_M2, DSP_PROD_M2},
    8,
    PROBE_DSP_ALU_WORDS + 1,
    PROBE_DSP_ALU_WORDS};

static const row_layout address_rows = {
    {DSP_ST0, DSP_AR0, DSP_WR0, DSP_IX0}, {DSP_WR0, DSP_AR0}, 2, 1, 1};

/* Both words of each instruction in the table being made. Cases share slots, because a recompiler
 * spends far more on a new one than on running it. */
static uint32_t codes[SLOTS], slots_used;

static void emit_spare_address(microcode *m, unsigned k)
{
    emit2(m, OP_LRI | (DSP_AR0 + k), SPARE_DATA);
}

/* Runs a chunk of rows for each mail, with ar3 as its pointer. The probe ends the chunk with a row
 * whose slot is *end. Returns where the other slots go back to. */
static uint32_t emit_loop(microcode *m, const row_layout *l, uint32_t *end)
{
    while (m->at < DSP_VECTOR_WORDS) emit2(m, OP_RTI, 0);
    emit2(m, OP_LRI | DSP_CR, 0xFF);
    emit2(m, OP_LRI | DSP_SR, 0);
    for (unsigned k = 0; k < 4; k++) {
        emit2(m, OP_LRI | (DSP_IX0 + k), 0);
        emit2(m, OP_LRI | (DSP_WR0 + k), 0xFFFF);
    }
    const uint32_t top = m->at;
    emit_take_mail(m, KEPT_ADDRESS);
    emit_transfer(m, KEPT_ADDRESS, false, CHUNK, PROBE_DSP_CHUNK_BYTES);
    emit2(m, OP_LRI | POINTER, CHUNK);
    const uint32_t next = m->at;
    emit2(m, OP_SR | POINTER, THIS_ROW);
    for (unsigned k = 0; k < 3; k++) emit_spare_address(m, k);
    for (unsigned i = 0; i < 2 * l->width; i++) emit(m, OP_LRRI_AR3 | l->loads[i]);
    emit2(m, OP_SR | POINTER, NEXT_ROW);
    emit_spare_address(m, 3);
    emit(m, OP_RET); /* to the slot that st0 was given */
    const uint32_t back = m->at;
    emit2(m, OP_LR | POINTER, THIS_ROW);
    for (unsigned i = 0; i < 2 * l->saved_words; i++) {
        emit(m, OP_SRRI_AR3 | l->saves[i]);
        if (!i) emit(m, OP_SET16);
    }
    emit2(m, OP_LR | POINTER, NEXT_ROW);
    emit2(m, OP_JMP, next);
    *end = m->at;
    emit_transfer(m, KEPT_ADDRESS, true, CHUNK, PROBE_DSP_CHUNK_BYTES);
    emit_reply(m);
    emit2(m, OP_JMP, top);
    return back;
}

static void run_rows(const row_layout *l, uint32_t count)
{
    microcode m = {0};
    uint32_t end;
    const uint32_t back = emit_loop(&m, l, &end);
    m.at = FIRST_SLOT;
    for (uint32_t i = 0; i < slots_used; i++) {
        emit2(&m, codes[i] >> 16, codes[i] & 0xFFFF);
        emit2(&m, OP_JMP, back);
    }
    microcode_keep_running(&m, DSP_VECTOR_WORDS);
    probe_command(PROBE_DSP_STEP, (uint32_t[]){count, l->width, l->answer_words, end}, 4, NULL, 0,
                  0);
}

static void free_slots(void) { slots_used = 0; }

static void join_pairs(const uint8_t *order, const uint16_t *reg, uint32_t count, uint32_t *words)
{
    for (uint32_t i = 0; i < count; i++, order += 2)
        words[i] = (uint32_t)reg[order[0]] << 16 | reg[order[1]];
}

static packing pack_row(const row_layout *l, uint32_t code, uint16_t *reg, uint32_t *words)
{
    uint32_t found = slots_used;
    while (found && codes[found - 1] != code) found--;
    if (!found && slots_used == SLOTS) return NO_ROOM;
    if (!found) codes[slots_used] = code, found = ++slots_used;
    reg[DSP_ST0] = (uint16_t)(FIRST_SLOT + SLOT_WORDS * (found - 1));
    join_pairs(l->loads, reg, l->width, words);
    return PACKED;
}

static void split(uint64_t value, uint16_t *high, uint16_t *middle, uint16_t *low)
{
    *high = (uint16_t)dsp_signed(value >> 32, 8);
    *middle = dsp_middle(value);
    *low = (uint16_t)value;
}

static packing pack_alu(const assay_batch *batch, uint32_t row, uint32_t *words)
{
    const assay_gcdsp_alu_columns columns = assay_gcdsp_alu_columns_of(batch);
    const assay_gcdsp_alu c = assay_gcdsp_alu_get(&columns, row);
    const unsigned form = dsp_decode((uint16_t)c.word);
    uint16_t reg[DSP_REGISTERS];
    if (form >= DSP_COMPUTING_FORMS) return table_decline(row, "not a computing instruction");
    split(c.a, &reg[DSP_AC0_H], &reg[DSP_AC0_M], &reg[DSP_AC0_L]);
    split(c.b, &reg[DSP_AC1_H], &reg[DSP_AC1_M], &reg[DSP_AC1_L]);
    split(c.p, &reg[DSP_PROD_H], &reg[DSP_PROD_M1], &reg[DSP_PROD_L]);
    reg[DSP_PROD_H] &= 0xFF;
    reg[DSP_PROD_M2] = (uint16_t)c.p_carry;
    reg[DSP_AX0_L] = (uint16_t)c.x0, reg[DSP_AX0_H] = (uint16_t)c.x1;
    reg[DSP_AX1_L] = (uint16_t)c.y0, reg[DSP_AX1_H] = (uint16_t)c.y1;
    reg[DSP_SR] = (uint16_t)(c.psr & ~(uint32_t)SR_INTERRUPTS);
    const uint32_t second = dsp_forms[form].source.first == DSP_WORD2 ? c.word2 : 0;
    return pack_row(&alu_rows, c.word << 16 | second, reg, words);
}

static void run_alu_rows(uint32_t count) { run_rows(&alu_rows, count); }

/* The unit says nothing of sr's other bits. Few instructions change them. */
static void predict_alu(const assay_batch *batch, uint32_t row, const side *out, uint32_t *words)
{
    const assay_gcdsp_alu c = assay_gcdsp_alu_outputs_of(out);
    const uint32_t kept = assay_gcdsp_alu_columns_of(batch).psr[row] &
                          ~(uint32_t)(SR_INTERRUPTS | DSP_FLAGS | DSP_SV);
    words[0] = (kept | c.out_psr | c.out_sticky * DSP_SV) << 16 | (uint32_t)(c.out_p >> 32);
    words[1] = (uint32_t)c.out_p, words[2] = (uint32_t)c.out_a, words[3] = (uint32_t)c.out_b;
    words[4] = (uint32_t)(c.out_a >> 32 << 16 | c.out_b >> 32);
}

static void unpack_alu(const assay_batch *batch, uint32_t row, const uint32_t *words)
{
    const assay_gcdsp_alu_columns c = assay_gcdsp_alu_columns_of(batch);
    c.out_p[row] = (uint64_t)(words[0] & 0xFF) << 32 | words[1];
    c.out_a[row] = (uint64_t)(words[4] >> 16) << 32 | words[2];
    c.out_b[row] = (uint64_t)(words[4] & 0xFF) << 32 | words[3];
    c.out_psr[row] = words[0] >> 16;
    c.out_sticky[row] = (words[0] >> 16 & DSP_SV) != 0;
}

static void run_alu(assay_batch *batch)
{
    table_run(batch, &(table_unit){alu_rows.width, alu_rows.answer_words, pack_alu, run_alu_rows,
                                   predict_alu, unpack_alu, .begin = free_slots,
                                   .recover = microcode_forget});
}

static packing pack_address(const assay_batch *batch, uint32_t row, uint32_t *words)
{
    enum { SUBARN = 0x000C, ADDARN = 0x0010 };
    const assay_gcdsp_addr_columns c = assay_gcdsp_addr_columns_of(batch);
    uint16_t reg[DSP_REGISTERS];
    reg[DSP_AR0] = (uint16_t)c.ar[row];
    reg[DSP_WR0] = (uint16_t)c.wr[row];
    reg[DSP_IX0] = (uint16_t)c.step[row];
    return pack_row(&address_rows, (uint32_t)(c.subtract[row] ? SUBARN : ADDARN) << 16, reg, words);
}

static void run_address_rows(uint32_t count) { run_rows(&address_rows, count); }

static void predict_address(const assay_batch *batch, uint32_t row, const side *out,
                            uint32_t *words)
{
    *words = assay_gcdsp_addr_columns_of(batch).wr[row] << 16 | (uint32_t)out->field[0];
}

static void unpack_address(const assay_batch *batch, uint32_t row, const uint32_t *words)
{
    assay_gcdsp_addr_columns_of(batch).out_ar[row] = *words & 0xFFFF;
}

static void run_address(assay_batch *batch)
{
    table_run(batch, &(table_unit){address_rows.width, address_rows.answer_words, pack_address,
                                   run_address_rows, predict_address, unpack_address,
                                   .begin = free_slots, .recover = microcode_forget});
}

void probe_offer_dsp_steps(assay_adapter *adapter)
{
    assay_gcdsp_addr_offer(adapter, NULL)->batch = run_address;
    assay_gcdsp_alu_offer(adapter, NULL)->batch = run_alu;
}
