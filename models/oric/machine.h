/* The 6502, the VIA and the ULA on one clock, with 48 KiB of RAM and no ROM. A step of the machine
 * is oric_access, via_tick and oric_count, in that order. The VIA's IRQ is not wired up: when the
 * CPU would see it has not been measured. */
#ifndef MODELS_ORIC_MACHINE_H
#define MODELS_ORIC_MACHINE_H

#include <assay/oric_clock.h>

#include "models/mos6502/cpu.h"
#include "models/oric/ula.h"
#include "models/via6522/via.h"

enum { ORIC_VIA = 0x300, ORIC_LONGEST_INSTRUCTION = 8 };

typedef struct {
    uint16_t address;
    uint8_t value;
    bool writes;
} oric_cycle;

/* The 6502's model runs whole instructions. So each is run ahead on a copy, and its cycles are
 * then made one by one. A read that gives another value than was foreseen has it run again. */
typedef struct {
    mos6502 before, after;
    oric_cycle cycles[ORIC_LONGEST_INSTRUCTION];
    uint8_t count, made;
} oric_cpu;

/* Plain data: a copy is a saved state. */
typedef struct {
    oric_cpu cpu;
    via6522 via;
    oric_ula ula;
    bool strayed; /* the program did something that this model cannot answer for */
    uint8_t ram[ASSAY_ORIC_RAM_BYTES];
} oric_machine;

void oric_start(oric_machine *m, const uint8_t *ram);
/* Makes the CPU's next bus access, and returns it. `scratch` keeps nothing between calls. */
oric_cycle oric_access(oric_machine *m, assay_bus_storage *scratch);

static inline bool oric_between_instructions(const oric_machine *m)
{
    return m->cpu.made == m->cpu.count;
}

static inline bool oric_after_untaken_branch(const oric_machine *m)
{
    return m->cpu.made == 2 && m->cpu.count == 2 && (m->cpu.cycles[0].value & 0x1F) == 0x10;
}

/* Draws the cell under the beam, if there is one, and moves on. */
static inline void oric_count(oric_machine *m, uint32_t *pixels, rule_set *ula_rules)
{
    if (ula_in_picture(&m->ula)) ula_paint(&m->ula, ula_fetch(&m->ula, m->ram, ula_rules), pixels);
    ula_count(&m->ula);
}

#endif
