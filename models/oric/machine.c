#include "models/oric/machine.h"

#include <assay/via6522.h>

void oric_start(oric_machine *m, const uint8_t *ram)
{
    m->cpu = (oric_cpu){.after = {.pc = ASSAY_ORIC_START,
                                  .s = 0xFD,
                                  .p = MOS6502_ONE | MOS6502_I,
                                  .variant.magic = MOS6502_USUAL_MAGIC}};
    m->via = (via6522){0};
    m->ula = ula_at_top(false, false, false);
    m->strayed = false;
    memcpy(m->ram, ram, sizeof m->ram);
}

typedef struct {
    assay_bus bus;
    const oric_machine *machine;
} foresight;

static uint32_t foresee_read(assay_bus *bus, uint32_t address)
{
    const oric_machine *m = ((const foresight *)bus)->machine;
    if (bus->accesses < m->cpu.made) return m->cpu.cycles[bus->accesses].value;
    return address < sizeof m->ram ? m->ram[address] : 0;
}

/* Runs the current instruction from its start, with the values that it has read so far. */
static void run_ahead(oric_machine *m, assay_bus_storage *scratch)
{
    static const uint32_t one[3] = {ASSAY_RUN_INSTRUCTIONS, 1};
    foresight ahead = {{.run = one, .storage = scratch, .unlisted = foresee_read}, m};
    oric_cpu *cpu = &m->cpu;
    cpu->after = cpu->before;
    mos6502_step(&cpu->after, &ahead.bus);
    cpu->count = (uint8_t)ahead.bus.accesses;
    const uint32_t *logged = scratch->log;
    for (unsigned i = 0; i < cpu->count; i++, logged += 3)
        cpu->cycles[i] = (oric_cycle){(uint16_t)logged[0], (uint8_t)logged[1], logged[2] != 0};
    m->strayed |= cpu->after.jammed || cpu->after.magic_bits || !(cpu->after.p & MOS6502_I);
}

/* The ports lead to the keyboard and the sound chip, and other devices may answer in page 3. */
static uint8_t access_via(oric_machine *m, oric_cycle cycle)
{
    const unsigned reg = cycle.address & 0xFFU;
    m->strayed |= reg < ASSAY_VIA_T1CL || reg > ASSAY_VIA_IER;
    if (cycle.writes) {
        via_write(&m->via, reg & 15, cycle.value);
        return cycle.value;
    }
    const readout r = via_read(&m->via, reg & 15);
    m->strayed |= !is_sure(r);
    return (uint8_t)r.value;
}

static uint8_t access_bus(oric_machine *m, oric_cycle cycle)
{
    if ((cycle.address & 0xFF00) == ORIC_VIA) return access_via(m, cycle);
    if (cycle.address >= sizeof m->ram) {
        m->strayed = true;
        return cycle.value;
    }
    if (cycle.writes) m->ram[cycle.address] = cycle.value;
    return m->ram[cycle.address];
}

oric_cycle oric_access(oric_machine *m, assay_bus_storage *scratch)
{
    oric_cpu *cpu = &m->cpu;
    if (oric_between_instructions(m)) {
        cpu->before = cpu->after;
        cpu->made = 0;
        run_ahead(m, scratch);
    }
    oric_cycle *cycle = &cpu->cycles[cpu->made++];
    const uint8_t foreseen = cycle->value;
    cycle->value = access_bus(m, *cycle);
    if (cycle->value != foreseen) run_ahead(m, scratch);
    return *cycle;
}
