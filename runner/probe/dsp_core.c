/* gcdsp.core through the probe. Each case is booted as a program of its own: its code, planted
 * jumps where it may end, and in a part of each memory that it does not use, a frame that loads and
 * saves the registers. */
#include <assay/gcdsp_core.h>

#include "runner/probe/microcode.h"
#include "runner/probe/rehearsal.h"

SUITE_PROCESSOR(assay_gcdsp_core, ASSAY_GCDSP_CORE_REGISTERS)

enum { DATA = ASSAY_GCDSP_DATA, COEFFICIENTS = 0xFFA0, COEFFICIENT_COUNT = 16 };
enum { FRAME_WORDS = 0x180, STUB_WORDS = 8, EXITS = 2, DATA_IMAGE = PROBE_SCRATCH + 0x4000 };
/* The record starts with the registers. */
enum { RECORD_EXIT = DSP_REGISTERS, RECORD_MAIL, RECORD_COEFFICIENTS = RECORD_MAIL + 2 };
enum { RECORD_WORDS = RECORD_COEFFICIENTS + COEFFICIENT_COUNT };

typedef struct {
    rehearsal rehearsal;
    assay_gcdsp_core start, end; /* the latter by the model */
    uint32_t frame, record;      /* where they are */
    uint32_t exits[EXITS], exit_count;
} staging;

static bool touches(list cells, uint32_t first, uint32_t count)
{
    for (uint32_t i = 0; i < cells.count; i += 2) {
        if (cells.word[i] - first < count) return true;
    }
    return false;
}

/* A loop that ends on the probe's own code would take it back into the case. */
static bool ends_a_loop(const staging *s, uint32_t first, uint32_t count)
{
    return (s->start.st3 && s->start.st2 - first < count) ||
           (s->end.st3 && s->end.st2 - first < count);
}

/* Returns an offset from `base`, or 0 if there is no room. */
static uint32_t find_room(const staging *s, uint32_t base, uint32_t count)
{
    const rehearsal *r = &s->rehearsal;
    for (uint32_t at = IRAM_WORDS - count; at >= 0x40; at -= 0x20) {
        const bool taken = touches(r->in.list[IN_RAM], base + at - 2, count + 2) ||
                           touches(r->want.list[OUT_RAM], base + at, count);
        const bool in_the_way = s->end.pc + 2 - at < count + 2 ||
                                s->start.pc + 4 - at < count + 4 || ends_a_loop(s, at, count);
        if (!taken && (base == DATA || !in_the_way)) return at;
    }
    return 0;
}

static uint32_t stub_address(const staging *s, uint32_t exit)
{
    return s->frame + 1 + exit * STUB_WORDS;
}

static bool plant_exit(staging *s, uint32_t address)
{
    const uint32_t jump[] = {OP_JMP, stub_address(s, s->exit_count)};
    if (address + 2 > IRAM_WORDS || address + 1 - s->frame <= FRAME_WORDS ||
        (s->exit_count && address + 1 - s->exits[0] < 3) ||
        !rehearsal_plant(&s->rehearsal, address, jump, 2)) {
        return false;
    }
    s->exits[s->exit_count++] = address;
    return true;
}

static bool is_plain_memory(list cells)
{
    for (uint32_t i = 0; i < cells.count; i += 2) {
        const uint32_t at = cells.word[i];
        if (at >= IRAM_WORDS && at - DATA >= DRAM_WORDS &&
            at - (DATA + COEFFICIENTS) >= COEFFICIENT_COUNT) {
            return false;
        }
    }
    return true;
}

/* Returns why the case cannot be run, or NULL. */
static const char *stage(staging *s, const assay_gcdsp_core *c)
{
    rehearsal *r = &s->rehearsal;
    const uint32_t *run = c->bus->run;
    const uint32_t next = *run == ASSAY_RUN_INSIDE ? run[2] + 1 : c->pc + run[1];
    assay_gcdsp_core_set_registers(rehearsal_begin(r, "gcdsp.core", c->bus), c);
    if (!rehearsal_run(r)) return "the probe cannot tell where the case ends";
    s->start = *c;
    s->end = assay_gcdsp_core_registers_of(&r->want);
    s->exit_count = 0;
    if (!is_plain_memory(r->in.list[IN_RAM]) || !is_plain_memory(r->want.list[OUT_RAM]))
        return "the case uses a ROM or a device";
    for (uint32_t i = 0; i < r->in.list[IN_RAM].count; i += 2) {
        const uint32_t *cell = r->in.list[IN_RAM].word + i;
        if (cell[0] < IRAM_WORDS && cell[1] == OP_HALT && cell[0] - c->pc < next - c->pc)
            return "the probe cannot read a halted DSP";
    }
    if (s->end.pc < DSP_VECTOR_WORDS && s->end.pc != next)
        return "under the probe, exceptions go to the ROM";
    s->frame = find_room(s, 0, FRAME_WORDS);
    s->record = find_room(s, DATA, RECORD_WORDS);
    if (!s->frame || !s->record) return "the case leaves no room for the probe";
    if ((s->end.st3 && s->end.st2 - s->end.pc < 2) || !plant_exit(s, s->end.pc))
        return "the probe cannot stop the case where it ends";
    if (!ends_a_loop(s, next, 2)) plant_exit(s, next); /* for a subject that wrongly carries on */
    return NULL;
}

/* A stack that the case has emptied is not read, since that raises an exception. */
static bool is_readable(const staging *s, unsigned reg)
{
    const uint64_t *undefined = s->rehearsal.trial.undefined; /* pc is slot 0, and ar0 slot 1 */
    return reg < DSP_ST0 || reg > DSP_ST3 || !undefined || !undefined[1 + reg];
}

static void emit_saving(microcode *m, const staging *s)
{
    emit(m, OP_HALT); /* stops a subject that has strayed */
    for (uint32_t exit = 0; exit < EXITS; exit++) {
        emit2(m, OP_SR | DSP_AR0, s->record + DSP_AR0);
        emit2(m, OP_LRI | DSP_AR0, 1 + exit);
        emit2(m, OP_SR | DSP_AR0, s->record + RECORD_EXIT);
        emit2(m, OP_JMP, stub_address(s, EXITS));
    }
    for (unsigned reg = 1; reg < DSP_REGISTERS; reg++) {
        if (is_readable(s, reg)) emit2(m, OP_SR | reg, s->record + reg);
        if (reg == DSP_SR) emit2(m, OP_LRI | DSP_SR, 0);
    }
    emit2(m, OP_LRI | DSP_CR, 0xFF);
    emit2(m, OP_LRI | DSP_ST2, 0); /* no loop must be left for the next case */
    emit2(m, OP_LRI | DSP_ST3, 0);
    for (uint32_t i = 0; i < COEFFICIENT_COUNT; i++)
        emit_copy(m, s->record + RECORD_COEFFICIENTS + i, COEFFICIENTS + i);
    emit_transfer_all(m, DATA_IMAGE, true);
    emit_reply(m);
    emit(m, OP_NOP); /* Dolphin's recompiler never leaves a loop of one jump */
    emit2(m, OP_JMP, m->at - 1);
}

static uint32_t data_at(const staging *s, uint32_t address)
{
    return memory_at((list){0}, s->rehearsal.in.list[IN_RAM], DATA + address);
}

static void emit_loading(microcode *m, const staging *s)
{
    uint16_t reg[DSP_REGISTERS];
    assay_gcdsp_unpack(&s->start, reg);
    emit2(m, OP_LRI | DSP_SR, 0);
    emit_take_mail(m, s->record + RECORD_MAIL);
    emit_transfer_all(m, DATA_IMAGE, false);
    for (uint32_t at = COEFFICIENTS; at < COEFFICIENTS + COEFFICIENT_COUNT; at++)
        emit2(m, OP_SI | (at & 0xFF), data_at(s, at));
    for (unsigned n = DSP_REGISTERS; n--;) emit2(m, OP_LRI | n, reg[n]);
    emit2(m, OP_JMP, s->start.pc);
}

static uint32_t boot(const staging *s)
{
    const list cells = s->rehearsal.in.list[IN_RAM];
    microcode m = {.at = s->frame};
    probe_zero(DATA_IMAGE, 2 * DRAM_WORDS);
    for (const uint32_t *cell = cells.word; cell < cells.word + cells.count; cell += 2) {
        uint8_t word[2];
        set16(cell[0] < IRAM_WORDS ? m.bytes + 2 * cell[0] : word, cell[1]);
        if (cell[0] - DATA < DRAM_WORDS) probe_write(DATA_IMAGE + 2 * (cell[0] - DATA), word, 2);
    }
    emit_saving(&m, s);
    const uint32_t entry = m.at;
    emit_loading(&m, s);
    return microcode_boot(&m, IRAM_WORDS, entry);
}

static void collect(const staging *s, const uint8_t *data, assay_gcdsp_core *c)
{
    const uint8_t *record = data + 2 * s->record;
    const uint32_t exit = get16(record + 2 * RECORD_EXIT) - 1;
    uint16_t reg[DSP_REGISTERS];
    if (exit >= s->exit_count) { /* the ROM sends a mail too */
        probe_decline(probe_row(), ASSAY_ABORTED, "the DSP went somewhere else");
        return;
    }
    for (unsigned n = 0; n < DSP_REGISTERS; n++) reg[n] = (uint16_t)get16(record + 2 * n);
    assay_gcdsp_pack(c, reg);
    c->pc = s->exits[exit];
    for (uint32_t at = 0; at < DRAM_WORDS; at++) {
        if (at - s->record >= RECORD_WORDS && get16(data + 2 * at) != data_at(s, at))
            assay_poke(c->bus, DATA + at, get16(data + 2 * at));
    }
    for (uint32_t i = 0; i < COEFFICIENT_COUNT; i++) {
        const uint32_t value = get16(record + 2 * (RECORD_COEFFICIENTS + i));
        if (value != data_at(s, COEFFICIENTS + i))
            assay_poke(c->bus, DATA + COEFFICIENTS + i, value);
    }
}

static void run_case(assay_gcdsp_core *c)
{
    static staging s;
    const char *obstacle = stage(&s, c);
    if (obstacle) {
        probe_decline(probe_row(), ASSAY_UNSUPPORTED, obstacle);
        return;
    }
    probe_check(probe_row(), boot(&s));
    probe_check(probe_row(), probe_command(PROBE_DSP_RUN, NULL, 0, NULL, 0, 0).status);
    collect(&s, probe_read(DATA_IMAGE, 2 * DRAM_WORDS), c);
}

static assay_offer *offer;

static void run(assay_batch *batch) { probe_each_case(batch, offer); }

void probe_offer_dsp_core(assay_adapter *adapter)
{
    offer = assay_gcdsp_core_offer(adapter, run_case);
    offer->batch = run;
    offer->level = ASSAY_STATE;
}
