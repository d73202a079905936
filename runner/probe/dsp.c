/* The DSP's single instructions through the probe. Instruction memory is written only by DMA, so
 * one program holds many cases' instructions, each in a slot that jumps back. */
#include <assay/gcdsp_addr.h>
#include <assay/gcdsp_alu.h>

#include "models/gcdsp/forms.h"
#include "runner/probe/microcode.h"

enum { FIRST_SLOT = 0x100, SLOT_WORDS = 4, SLOTS = (IRAM_WORDS - FIRST_SLOT) / SLOT_WORDS };
/* Data memory starts with the record of registers. Parallel moves go to SPARE_DATA. */
enum { KEPT_ADDRESS = 0x40, SPARE_DATA = 0x80 };
enum { SR_INTERRUPTS = 0x1F00 };

/* How a unit's case becomes an instruction and registers, and registers its answer. */
typedef struct {
    /* Returns false if the case cannot be run. */
    bool (*load)(const assay_batch *batch, uint32_t row, uint32_t code[2], uint16_t *reg);
    void (*save)(const assay_batch *batch, uint32_t row, const uint16_t *reg);
} stepper;

static bool is_plain(unsigned reg)
{
    return (reg < DSP_ST0 || reg >= DSP_AC0_H) && reg != DSP_CR && reg != DSP_SR;
}

/* Returns where a slot goes back to. Registers move in 16-bit mode: sr in last, and out first. */
static uint32_t emit_loop(microcode *m)
{
    while (m->at < DSP_VECTOR_WORDS) emit2(m, OP_RTI, 0);
    emit2(m, OP_LRI | DSP_CR, 0xFF);
    emit(m, OP_SET16);
    const uint32_t top = m->at;
    emit_take_mail(m, KEPT_ADDRESS);
    emit_transfer(m, KEPT_ADDRESS, false, 0, RECORD_BYTES);
    for (unsigned reg = 0; reg < DSP_REGISTERS; reg++) {
        if (is_plain(reg) || reg == DSP_ST0) emit2(m, OP_LR | reg, reg);
    }
    emit2(m, OP_LR | DSP_SR, DSP_SR);
    emit(m, OP_RET); /* to the slot that st0 was given */
    const uint32_t back = m->at;
    emit2(m, OP_SR | DSP_SR, DSP_SR);
    emit(m, OP_SET16);
    for (unsigned reg = 0; reg < DSP_REGISTERS; reg++) {
        if (is_plain(reg)) emit2(m, OP_SR | reg, reg);
    }
    emit_transfer(m, KEPT_ADDRESS, true, 0, RECORD_BYTES);
    emit_reply(m);
    emit2(m, OP_JMP, top);
    return back;
}

typedef struct {
    uint32_t code[SLOTS]; /* both words of each */
    uint32_t count;
} slot_table;

/* Fills in the registers, st0 with the instruction's slot. Returns false if no slot is free. Cases
 * share slots, because a recompiler spends far more on a new one than on running it. */
static bool load(const assay_batch *batch, const stepper *unit, uint32_t row, slot_table *slots,
                 uint16_t reg[DSP_REGISTERS])
{
    uint32_t code[2] = {0, 0}, slot = 0;
    memset(reg, 0, RECORD_BYTES);
    for (unsigned k = 0; k < 4; k++) reg[DSP_AR0 + k] = SPARE_DATA, reg[DSP_WR0 + k] = 0xFFFF;
    if (!unit->load(batch, row, code, reg))
        probe_decline(row, ASSAY_UNSUPPORTED, "not a computing instruction");
    const uint32_t both = code[0] << 16 | code[1];
    while (slot < slots->count && slots->code[slot] != both) slot++;
    if (slot == SLOTS) return false;
    slots->code[slot] = both;
    slots->count = MAX(slots->count, slot + 1);
    reg[DSP_ST0] = (uint16_t)(FIRST_SLOT + SLOT_WORDS * slot);
    return true;
}

static uint32_t boot(const slot_table *slots)
{
    microcode m = {0};
    const uint32_t back = emit_loop(&m);
    m.at = FIRST_SLOT;
    for (uint32_t i = 0; i < slots->count; i++) {
        emit2(&m, slots->code[i] >> 16, slots->code[i] & 0xFFFF);
        emit2(&m, OP_JMP, back);
    }
    return microcode_boot(&m, m.at, DSP_VECTOR_WORDS);
}

static uint32_t step(uint16_t reg[DSP_REGISTERS])
{
    uint8_t record[RECORD_BYTES];
    for (unsigned k = 0; k < DSP_REGISTERS; k++) set16(record + 2 * k, reg[k]);
    const probe_answer got =
        probe_command(PROBE_DSP_RUN, NULL, 0, record, RECORD_BYTES, RECORD_BYTES / 4);
    for (unsigned k = 0; k < DSP_REGISTERS; k++) reg[k] = (uint16_t)get16(got.bytes + 2 * k);
    return got.status;
}

static void step_all(const assay_batch *batch, const stepper *unit)
{
    for (uint32_t row = 0, end = 0; row < batch->count;) {
        slot_table slots = {0};
        uint16_t reg[DSP_REGISTERS];
        while (end < batch->count && load(batch, unit, end, &slots, reg)) end++;
        const uint32_t booted = boot(&slots);
        for (; row < end; row++) {
            load(batch, unit, row, &slots, reg);
            const uint32_t stepped = step(reg);
            if (probe_check(row, booted ? booted : stepped)) unit->save(batch, row, reg);
        }
    }
}

static void split(uint64_t value, uint16_t *high, uint16_t *middle, uint16_t *low)
{
    *high = (uint16_t)dsp_signed(value >> 32, 8);
    *middle = dsp_middle(value);
    *low = (uint16_t)value;
}

static uint64_t join(uint64_t high, uint64_t middle, uint64_t low)
{
    return (high << 32 | middle << 16 | low) & DSP_MASK;
}

static bool load_alu(const assay_batch *batch, uint32_t row, uint32_t code[2], uint16_t *reg)
{
    const assay_gcdsp_alu_columns columns = assay_gcdsp_alu_columns_of(batch);
    const assay_gcdsp_alu c = assay_gcdsp_alu_get(&columns, row);
    const unsigned form = dsp_decode((uint16_t)c.word);
    if (form >= DSP_COMPUTING_FORMS) return false;
    code[0] = c.word;
    code[1] = dsp_forms[form].source.first == DSP_WORD2 ? c.word2 : 0;
    split(c.a, &reg[DSP_AC0_H], &reg[DSP_AC0_M], &reg[DSP_AC0_L]);
    split(c.b, &reg[DSP_AC1_H], &reg[DSP_AC1_M], &reg[DSP_AC1_L]);
    split(c.p, &reg[DSP_PROD_H], &reg[DSP_PROD_M1], &reg[DSP_PROD_L]);
    reg[DSP_PROD_H] &= 0xFF;
    reg[DSP_PROD_M2] = (uint16_t)c.p_carry;
    reg[DSP_AX0_L] = (uint16_t)c.x0, reg[DSP_AX0_H] = (uint16_t)c.x1;
    reg[DSP_AX1_L] = (uint16_t)c.y0, reg[DSP_AX1_H] = (uint16_t)c.y1;
    reg[DSP_SR] = (uint16_t)(c.psr & ~(uint32_t)SR_INTERRUPTS);
    return true;
}

static void save_alu(const assay_batch *batch, uint32_t row, const uint16_t *reg)
{
    const assay_gcdsp_alu_columns c = assay_gcdsp_alu_columns_of(batch);
    const uint64_t sum = join(reg[DSP_PROD_H], reg[DSP_PROD_M1], reg[DSP_PROD_L]);
    c.out_a[row] = join(reg[DSP_AC0_H], reg[DSP_AC0_M], reg[DSP_AC0_L]);
    c.out_b[row] = join(reg[DSP_AC1_H], reg[DSP_AC1_M], reg[DSP_AC1_L]);
    c.out_p[row] = (sum + ((uint64_t)reg[DSP_PROD_M2] << 16)) & DSP_MASK;
    c.out_psr[row] = reg[DSP_SR];
    c.out_sticky[row] = (reg[DSP_SR] & DSP_SV) != 0;
}

static void step_alu(assay_batch *batch) { step_all(batch, &(stepper){load_alu, save_alu}); }
static void run_alu(assay_batch *batch) { probe_batch(batch, step_alu); }

static bool load_address(const assay_batch *batch, uint32_t row, uint32_t code[2], uint16_t *reg)
{
    enum { SUBARN = 0x000C, ADDARN = 0x0010 };
    const assay_gcdsp_addr_columns c = assay_gcdsp_addr_columns_of(batch);
    code[0] = c.subtract[row] ? SUBARN : ADDARN;
    reg[DSP_AR0] = (uint16_t)c.ar[row];
    reg[DSP_WR0] = (uint16_t)c.wr[row];
    reg[DSP_IX0] = (uint16_t)c.step[row];
    return true;
}

static void save_address(const assay_batch *batch, uint32_t row, const uint16_t *reg)
{
    assay_gcdsp_addr_columns_of(batch).out_ar[row] = reg[DSP_AR0];
}

static void step_address(assay_batch *batch)
{
    step_all(batch, &(stepper){load_address, save_address});
}

static void run_address(assay_batch *batch) { probe_batch(batch, step_address); }

void probe_offer_dsp_steps(assay_adapter *adapter)
{
    assay_gcdsp_addr_offer(adapter, NULL)->batch = run_address;
    assay_gcdsp_alu_offer(adapter, NULL)->batch = run_alu;
}
