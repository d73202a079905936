/* A right 6502 in awkward machines, as $HABITS names them. */
#include "runner/adapters/reference.h"

static const char *habits;
static bool has(const char *habit) { return habits && strstr(habits, habit); }

/* Its own array, with I/O at $0300 and ROM from $C000, and a trace hook for the cycles. */
static void run_mapped(assay_mos6502 *c)
{
    static uint8_t memory[0xC000];
    static assay_bus_storage storage;
    assay_bus *outer = c->bus, inner = *outer;
    assay_spread(outer, memory, sizeof memory);
    inner.storage = &storage;
    c->bus = &inner;
    reference_6502(c);
    for (const uint32_t *cycle = inner.storage->log;
         cycle < inner.storage->log + 3 * inner.accesses; cycle += 3) {
        const bool is_ram = cycle[0] < sizeof memory && cycle[0] >> 8 != 3;
        if (is_ram && cycle[2] == ASSAY_WRITE) memory[cycle[0]] = (uint8_t)cycle[1];
        assay_log_cycle(outer, cycle[0], is_ram ? memory[cycle[0]] : 0xFF, cycle[2]);
    }
    if (has("stray") && c->a == 0x80) memory[0x4321] ^= 0x55;
    assay_collect(outer, memory, sizeof memory);
}

static void run(assay_mos6502 *c)
{
    const assay_mos6502 before = *c;
    const mos6502 after = reference_run_6502(c, NULL);
    if (has("swapped")) c->x = after.y, c->y = after.x;
    if (has("unread")) c->s = 0;
    if (has("unmasked")) c->a |= 0x100;
    if (has("decimal") && rule_used(after.rules, MOS6502_DECIMAL_FLAGS)) c->p ^= c->a & MOS6502_N;
    if (has("idle")) *c = before;
    if (has("tardy"))
        assay_took(c->bus, c->bus->accesses + rule_used(after.rules, MOS6502_CROSSING_READ));
    while (has("runaway") && rule_used(after.rules, MOS6502_JUMP_POINTER_WRAP))
        assay_read(c->bus, 0);
}

static void adapter(assay_adapter *a)
{
    habits = getenv("HABITS");
    a->name = "awkward 6502";
    assay_offer *cpu = assay_mos6502_offer(a, has("mapped") ? run_mapped : run);
    cpu->level = has("count") ? ASSAY_COUNT : has("state") ? ASSAY_STATE : ASSAY_BUS;
    cpu->pins = has("pins");
    if (has("windows")) assay_window(cpu, 0, 0x2FF);
    if (has("windows")) assay_window(cpu, 0x400, 0xBFFF);
    if (has("without")) assay_without(cpu, "p.n");
}

ASSAY_MAIN(adapter)
