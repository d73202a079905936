/* Turns what has been followed into cases. A case is one instruction; or if the pins had a say, it
 * runs on until nothing is pending. */
#include <inttypes.h>

#include "suites/mos6502/trace.h"

enum { LONGEST_STRETCH = 256 }; /* cycles */

static uint64_t *fields_of(const mos6502 *cpu, arena *memory)
{
    const uint64_t fields[] = {
        [SLOT_PC] = cpu->pc, [SLOT_S] = cpu->s, [SLOT_A] = cpu->a,
        [SLOT_X] = cpu->x,   [SLOT_Y] = cpu->y, [SLOT_P] = (cpu->p | MOS6502_ONE) & 0xEFU};
    return arena_copy(memory, fields, sizeof fields);
}

/* Fails if no plain memory could have answered the reads: I/O was among them. */
static bool add_memory(test_case *c, const uint32_t *cycles, size_t count, arena *memory)
{
    uint32_t *before = list_new(&c->in.list[IN_RAM], memory, 2 * count);
    uint32_t *after = list_new(&c->want.list[OUT_RAM], memory, 2 * count);
    uint32_t used = 0;
    for (const uint32_t *cycle = cycles; cycle < cycles + count; cycle++) {
        const uint32_t address = address_of(*cycle), value = *cycle & BUS_BYTE;
        uint32_t at = 0;
        while (at < used && before[at] != address) at += 2;
        if (at == used) {
            before[at] = after[at] = address;
            before[at + 1] = after[at + 1] = *cycle & BUS_READ ? value : ~value & BUS_BYTE;
            used += 2;
        }
        if (*cycle & BUS_READ && after[at + 1] != value) return false;
        after[at + 1] = value;
    }
    c->in.list[IN_RAM] = memory_ordered((list){before, used}, memory);
    c->want.list[OUT_RAM] = memory_ordered((list){after, used}, memory);
    return true;
}

/* A case's pins start high, so an NMI that has been served already is left out. */
static void add_pins(test_case *c, stretch *s, const uint32_t *cycles, uint32_t count)
{
    static const uint32_t lines[] = {[ASSAY_MOS6502_IRQ] = BUS_IRQ,
                                     [ASSAY_MOS6502_NMI] = BUS_NMI,
                                     [ASSAY_MOS6502_RDY] = BUS_RDY};
    uint32_t *changes = list_new(&c->in.list[IN_PINS], &s->memory, 9 * (size_t)count);
    uint32_t *fetches = list_new(&c->want.list[OUT_SYNC], &s->memory, count);
    uint32_t changed = 0, fetched = 0, last = UINT32_MAX, served = s->first.nmi_low ? BUS_NMI : 0;
    for (uint32_t cycle = 0; cycle < count; cycle++) {
        served &= ~cycles[cycle];
        const uint32_t levels = cycles[cycle] | served;
        if (levels & BUS_SYNC) fetches[fetched++] = cycle;
        for (uint32_t pin = 0; pin < COUNT_OF(lines); pin++) {
            if (!((levels ^ last) & lines[pin])) continue;
            changes[changed++] = cycle;
            changes[changed++] = pin;
            changes[changed++] = (levels & lines[pin]) != 0;
        }
        last = levels;
    }
    c->in.list[IN_PINS].count = changed;
    c->want.list[OUT_SYNC].count = fetched;
    c->in.list[IN_RUN] = run_for(&s->memory, ASSAY_RUN_CYCLES, count, 0);
}

static void pass_on(stretch *s, trace *t)
{
    const uint32_t *cycles = (const uint32_t *)(void *)s->cycles.data;
    const uint32_t count = (uint32_t)(s->cycles.length / sizeof *cycles);
    arena_clear(&s->memory);
    test_case c = {.in.field = fields_of(&s->first, &s->memory),
                   .want.field = fields_of(&s->last, &s->memory),
                   .doubted = s->doubted,
                   .place = s->sample};
    c.in.list[IN_RUN] = run_for(&s->memory, ASSAY_RUN_INSTRUCTIONS, 1, 0);
    list_new(&c.in.list[IN_PINS], &s->memory, 0);
    if (!add_memory(&c, cycles, count, &s->memory)) return;
    if (s->timed) add_pins(&c, s, cycles, count);
    uint32_t *log = list_new(&c.want.list[OUT_CYCLES], &s->memory, 3 * (size_t)count);
    for (const uint32_t *cycle = cycles; cycle < cycles + count; cycle++) {
        *log++ = address_of(*cycle);
        *log++ = *cycle & BUS_BYTE;
        *log++ = *cycle & BUS_READ ? ASSAY_READ : ASSAY_WRITE;
    }
    c.want.list[OUT_COUNT] = list_copy(&s->memory, &count, 1);
    t->stretch(t, &c);
}

/* Registers that the step does not involve keep their guesses, and so may S, which without an
 * address bus only moves the stack. */
static bool is_known(const attempt *a)
{
    const flow f = mos6502_flow(attempt_opcode(a));
    const register_bits mask = a->before.cpu.irq_low || a->after.cpu.irq_low ? OF_FLAG(I) : 0;
    return !(a->before.unknown & (OF_PC | f.uses | (f.steers & ~OF_S) | mask)) &&
           !(a->after.unknown & OF_PC) && !a->after.cpu.jammed;
}

static bool is_pending(const mos6502 *cpu) { return cpu->interrupting || cpu->nmi_pending; }

void stretch_add(stretch *s, trace *t, const attempt *a)
{
    const mos6502 *before = &a->before.cpu;
    const bool joins = s->cycles.length && registers_of(before) == registers_of(&s->last);
    if (!joins) {
        stretch_drop(s);
        s->first = *before;
        s->sample = t->recording->origin + (uint64_t)(a->samples - t->recording->samples);
        s->timed = s->doubted = false;
    }
    if ((!joins && is_pending(before)) || !is_known(a) ||
        s->cycles.length / sizeof(uint32_t) + a->length > LONGEST_STRETCH) {
        stretch_drop(s);
        return;
    }
    for (unsigned i = 0; i < a->length; i++) {
        const uint32_t cycle = a->made[i] | (a->samples[i] & (BUS_IRQ | BUS_NMI | BUS_RDY));
        buffer_add(&s->cycles, &cycle, sizeof cycle);
        s->timed |= is_stalled(cycle) || (!(cycle & BUS_NMI) && !before->nmi_low);
    }
    for (rule_set used = a->after.cpu.rules; rules_any(used);)
        s->doubted |= evidence_is_weak(mos6502_rules[rules_take(&used)].grade);
    s->last = a->after.cpu;
    s->timed |= is_pending(&s->last);
    if (is_pending(&s->last)) return;
    pass_on(s, t);
    stretch_drop(s);
}
