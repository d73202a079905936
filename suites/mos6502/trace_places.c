/* Puts a place where a recording and the model part into words. */
#include <inttypes.h>

#include "suites/mos6502/trace.h"

enum { LEAD_IN = 8, LEAD_OUT = 2, MOST_SHOWN = 24, LISTED = 5, LOOK_BACK = 64 };

static uint64_t number_of(const trace *t, const uint32_t *sample)
{
    return t->recording->origin + (uint64_t)(sample - t->recording->samples);
}

/* The first cycles from an opcode fetch on, without those that RDY made it repeat. */
static void first_cycles(const uint32_t *fetch, uint32_t cycles[6])
{
    const uint32_t *end = fetch + LONGEST_STEP;
    for (unsigned i = 0; i < 6; i++) {
        while (is_stalled(*fetch) && fetch < end) fetch++;
        cycles[i] = *fetch++;
    }
}

/* `pc` is negative if it is unknown. */
static void disassemble(const uint32_t *fetch, long pc, buffer *text)
{
    static const uint32_t run[] = {ASSAY_RUN_INSTRUCTIONS, 1, 0};
    uint32_t cycles[6], ram[6];
    first_cycles(fetch, cycles);
    const mos6502_opcode is = mos6502_opcodes[cycles[0] & BUS_BYTE];
    if (!((cycles[2] | cycles[3] | cycles[4]) & BUS_READ) && is.operation != MOS6502_BRK) {
        buffer_puts(text, "interrupt sequence");
    } else if (is.mode == MOS6502_RELATIVE && pc < 0) {
        buffer_printf(text, "%02X %02X  %s *%+d", cycles[0] & BUS_BYTE, cycles[1] & BUS_BYTE,
                      mos6502_mnemonics[is.operation], (int8_t)cycles[1] + 2);
    } else {
        uint64_t registers[REGISTER_SLOTS] = {[SLOT_PC] = (uint16_t)pc};
        if (is.operation == MOS6502_JSR) cycles[2] = cycles[5];
        for (size_t i = 0; i < 3; i++) {
            ram[2 * i] = (uint16_t)(pc + (long)i);
            ram[2 * i + 1] = cycles[i] & BUS_BYTE;
        }
        mos6502_describe(&(side){registers, {[IN_RUN] = {run, 3}, [IN_RAM] = {ram, 6}}}, text);
    }
}

static void list_line(const trace *t, const uint32_t *fetch, long pc, buffer *text)
{
    buffer_printf(text, "sample %" PRIu64 "  ", number_of(t, fetch));
    if (pc >= 0) buffer_printf(text, "$%04lX  ", pc);
    if (pc < 0) buffer_puts(text, "       ");
    disassemble(fetch, pc, text);
    buffer_puts(text, "\n");
}

static void list_earlier(const trace *t, const attempt *a, buffer *text)
{
    const uint32_t *fetches[LISTED], *at = a->samples;
    size_t count = 0;
    while (a->recorded & BUS_SYNC && count < LISTED && at > t->recording->samples &&
           a->samples - at < LOOK_BACK && is_live(*--at)) {
        if (*at & BUS_SYNC && !is_stalled(*at)) fetches[count++] = at;
    }
    while (count--) {
        at = fetches[count];
        list_line(t, at, a->recorded & BUS_ADDRESS ? address_of(*at) : -1, text);
    }
}

static void list_registers(const belief *b, buffer *text)
{
    static const char names[] = "SAXY", flags[] = "NV--DIZC";
    buffer_puts(text, "The model began it with");
    for (unsigned i = 0, shift = S_SHIFT; names[i]; i++, shift += 8) {
        const unsigned value = registers_of(&b->cpu) >> shift & 0xFF;
        if (b->unknown >> shift & 0xFF) {
            buffer_printf(text, " %c=?", names[i]);
        } else {
            buffer_printf(text, " %c=$%02X", names[i], value);
        }
    }
    for (unsigned bit = 8; bit--;) {
        const int level = b->unknown >> P_SHIFT >> bit & 1 ? '?' : '0' + (b->cpu.p >> bit & 1);
        if (flags[7 - bit] != '-') buffer_printf(text, " %c=%c", flags[7 - bit], level);
    }
}

/* Completes the parting, of which the caller has said what is wrong at `place`. */
static void report(trace *t, const attempt *a, const uint32_t *place, parting *p)
{
    const recording *r = t->recording;
    const long pc = a->before.unknown & OF_PC ? -1 : a->before.cpu.pc;
    buffer instruction = {0}, listing = {0};
    disassemble(a->samples, pc, &instruction);
    if (pc >= 0) buffer_printf(&instruction, " at $%04lX", pc);
    list_earlier(t, a, &listing);
    list_line(t, a->samples, pc, &listing);
    list_registers(&a->before, &listing);

    const uint32_t *first = place - MIN(place - r->samples, LEAD_IN);
    const uint32_t *end = MIN(MAX(a->samples + a->length, place) + LEAD_OUT, r->samples + r->count);
    const bool addressed = !(a->before.unknown & (OF_PC | mos6502_flow(attempt_opcode(a)).steers));
    p->sample = number_of(t, place);
    p->group = attempt_opcode(a);
    p->instruction = buffer_text(&instruction);
    p->listing = buffer_text(&listing);
    p->recorded = first;
    p->first = number_of(t, first);
    p->count = (unsigned)MIN(end - first, MOST_SHOWN);
    p->modelled = a->made;
    p->model_first = number_of(t, a->samples);
    p->model_count = a->length + (a->agreed == a->length);
    p->model_knows = BUS_BYTE | BUS_READ | BUS_SYNC | (addressed ? BUS_ADDRESS : 0);
    t->part(t, p);
    buffer_free(&instruction);
    buffer_free(&listing);
}

static const char *doing(uint32_t sample, uint32_t recorded)
{
    if (!(sample & BUS_READ)) return "writes";
    return sample & recorded & BUS_SYNC ? "fetches an opcode" : "reads";
}

void report_difference(trace *t, attempt *a)
{
    uint8_t reasons[LONGEST_STEP + 1] = {0};
    const register_bits unknown_after = a->after.unknown;
    a->reasons = reasons;
    attempt_run(a);
    a->reasons = NULL;
    a->after.unknown = unknown_after;

    const uint32_t sample = a->samples[a->agreed], made = a->made[a->agreed];
    const uint32_t wrong = attempt_difference(a, a->agreed);
    parting p = {.rule = reasons[a->agreed] - 1, .wrong = wrong};
    buffer symptom = {0};
    if (wrong & BUS_READ || (wrong & BUS_SYNC && made & BUS_READ)) {
        buffer_printf(&symptom, "the chip %s where the model %s", doing(sample, a->recorded),
                      doing(made, a->recorded));
    } else if (wrong & BUS_ADDRESS) {
        buffer_printf(&symptom, "the chip %s at $%04X and the model at $%04X",
                      doing(made, BUS_SYNC), address_of(sample), address_of(made));
    } else if (wrong & BUS_SYNC) {
        buffer_puts(&symptom, "SYNC is high in a write");
    } else {
        buffer_printf(&symptom, "the chip writes $%02X and the model $%02X", sample & BUS_BYTE,
                      made & BUS_BYTE);
    }
    if (a->before.cpu.interrupting && wrong != (wrong & BUS_BYTE) && a->agreed <= 2) {
        p.note = "By the recorded pins an interrupt is due here, and the model takes it.";
        p.rule = a->before.cpu.poll_reason - 1;
    }
    p.symptom = buffer_text(&symptom);
    report(t, a, a->samples + a->agreed, &p);
    buffer_free(&symptom);
}

void report_early_edge(trace *t, const attempt *a, const uint32_t *edge, uint32_t pin)
{
    buffer symptom = {0};
    buffer_printf(&symptom, "%s %s one cycle before the chip acts on it",
                  pin == BUS_IRQ ? "IRQ" : "NMI", *edge & pin ? "rises" : "falls");
    report(t, a, edge,
           &(parting){.disputed = true,
                      .rule = -1,
                      .wrong = pin,
                      .symptom = buffer_text(&symptom),
                      .note = "An edge near the end of a cycle can reach the analyser in that "
                              "cycle and the chip in the next. With it one cycle later, the two "
                              "agree."});
    buffer_free(&symptom);
}
