/* The model on a recording. Its source is compiled here against a bus of samples in place of the
 * test bus, whose memory cannot answer two reads of one address differently, as I/O does. */
#include <assay/mos6502.h>

#include "suites/mos6502/trace_step.h"

typedef struct {
    assay_bus bus; /* only `run` and `accesses` are used */
    const uint32_t *samples;
    uint32_t sync;
    uint32_t *made; /* where to note each cycle; or if NULL, compare it at once: */
    uint32_t steady, wrong;
    uint8_t floating;
} tape;

static inline uint32_t tape_cycle(tape *t, uint32_t made)
{
    const uint32_t cycle = t->bus.accesses++, sample = t->samples[cycle];
    made |= t->sync;
    t->sync = 0;
    if (!t->made) {
        t->wrong |= (sample ^ made ^ t->steady) & (made & BUS_READ ? ~BUS_BYTE : UINT32_MAX);
        return sample & BUS_BYTE;
    }
    const uint32_t value = sample & BUS_FLOATING ? t->floating : sample & BUS_BYTE;
    t->made[cycle] = made & BUS_READ ? made | value : made;
    return value;
}

static inline uint32_t tape_read(assay_bus *bus, uint32_t address)
{
    return tape_cycle((tape *)bus, (address & 0xFFFF) << ADDRESS_SHIFT | BUS_READ);
}

static inline void tape_write(assay_bus *bus, uint32_t address, uint32_t value)
{
    tape_cycle((tape *)bus, (address & 0xFFFF) << ADDRESS_SHIFT | (value & BUS_BYTE));
}

static inline void tape_sync(assay_bus *bus) { ((tape *)bus)->sync = BUS_SYNC; }

static inline uint32_t tape_pin(const assay_bus *bus, uint32_t pin)
{
    static const uint32_t lines[] = {[ASSAY_MOS6502_IRQ] = BUS_IRQ,
                                     [ASSAY_MOS6502_NMI] = BUS_NMI,
                                     [ASSAY_MOS6502_RDY] = BUS_RDY};
    return (((const tape *)bus)->samples[bus->accesses] & lines[pin]) != 0;
}

static void tape_step(mos6502 *cpu, assay_bus *bus);
#define assay_read tape_read
#define assay_write tape_write
#define assay_sync tape_sync
#define assay_pin tape_pin
#define mos6502_step tape_step
#include "models/mos6502/cpu.c" /* NOLINT(bugprone-suspicious-include) */

void attempt_run(attempt *a)
{
    static const uint32_t run[] = {ASSAY_RUN_CYCLES, LONGEST_STEP, 0};
    tape t = {.bus.run = run, .samples = a->samples, .made = a->made, .floating = a->floating};
    mos6502 *cpu = &a->after.cpu;
    a->after = a->before;
    cpu->rules = (rule_set){0};
    cpu->reasons = a->reasons;
    tape_step(cpu, &t.bus);
    cpu->reasons = NULL;
    a->length = t.bus.accesses;
    a->made[a->length] = (uint32_t)cpu->pc << ADDRESS_SHIFT | BUS_READ | BUS_SYNC;

    const unsigned cycles = a->length + !(cpu->jammed || cpu->cut_short);
    for (a->live = 0; a->live < cycles && is_live(a->samples[a->live]);) a->live++;
    for (a->agreed = 0; a->agreed < a->live && !attempt_difference(a, a->agreed);) a->agreed++;
    a->in_step = a->agreed;
    while (a->in_step < a->live && !(attempt_difference(a, a->in_step) & ~BUS_BYTE)) a->in_step++;
}

/* Bits beyond the registers, which make the cruise leave an opcode alone. */
#define JAMS (UINT64_C(1) << 62)
#define MOVES_I (UINT64_C(1) << 63)

void cruise_init(cruise *c, uint32_t recorded, uint64_t *passed)
{
    c->recorded = recorded;
    c->passed = passed;
    for (unsigned opcode = 0; opcode < 256; opcode++) {
        const flow f = mos6502_flow((uint8_t)opcode);
        c->needs[opcode] = f.uses | (recorded & BUS_ADDRESS ? f.steers | OF_PC : f.steers & OF_P) |
                           (f.defines & OF_FLAG(I) ? MOVES_I : 0) |
                           (mos6502_opcodes[opcode].operation == MOS6502_JAM ? JAMS : 0);
        c->keeps[opcode] = ~f.defines;
    }
}

/* While the pins stand still, and a low IRQ stays masked, they decide nothing, so the model takes
 * the path that ignores them. */
__attribute__((flatten)) const uint32_t *cruise_run(const cruise *c, belief *b, const uint32_t *at,
                                                    const uint32_t *end)
{
    static const uint32_t run[] = {ASSAY_RUN_INSTRUCTIONS, 1, 0};
    const mos6502 *from = &b->cpu;
    if (from->interrupting || from->nmi_pending || from->jammed) return at;
    if (from->irq_low && !(from->p & MOS6502_I)) return at;
    const uint32_t steady =
        BUS_RES | BUS_RDY | (from->irq_low ? 0 : BUS_IRQ) | (from->nmi_low ? 0 : BUS_NMI);
    const uint32_t compared = c->recorded | BUS_FLOATING | BUS_LOST;
    const mos6502_variant variant = from->variant;
    register_bits unknown = b->unknown | JAMS | (from->irq_low ? MOVES_I : 0);
    uint16_t pc = from->pc;
    uint8_t s = from->s, a = from->a, x = from->x, y = from->y, p = from->p;
    while (at < end) {
        const uint8_t opcode = (uint8_t)*at;
        if (unknown & c->needs[opcode]) break;
        mos6502 cpu = {.pc = pc, .s = s, .a = a, .x = x, .y = y, .p = p, .variant = variant};
        tape t = {.bus.run = run, .samples = at, .steady = steady};
        tape_step(&cpu, &t.bus);
        const uint32_t length = t.bus.accesses;
        tape_sync(&t.bus);
        tape_read(&t.bus, cpu.pc);
        if (t.wrong & compared) break;
        pc = cpu.pc, s = cpu.s, a = cpu.a, x = cpu.x, y = cpu.y, p = cpu.p;
        unknown &= c->keeps[opcode];
        c->passed[opcode]++;
        at += length;
    }
    set_registers(&b->cpu, UINT64_MAX,
                  registers_of(&(mos6502){.pc = pc, .s = s, .a = a, .x = x, .y = y, .p = p}));
    b->unknown &= unknown;
    return at;
}
