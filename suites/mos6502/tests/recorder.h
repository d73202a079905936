/* Makes a recording from the model, for the tests and benchmarks of `assay trace`. */
#ifndef SUITES_MOS6502_TESTS_RECORDER_H
#define SUITES_MOS6502_TESTS_RECORDER_H

#include "suites/mos6502/trace_step.h"

/* For samples as they are, saved as little-endian words. */
#define RECORDER_SIGNALS "data=0,rw=24,rdy=28,res=29"
#define RECORDER_PINS (BUS_IRQ | BUS_NMI | BUS_RDY | BUS_RES)

enum { RECORDER_LONGEST_STEP = 64 };

typedef struct {
    assay_bus bus;
    mos6502 cpu;
    uint8_t memory[1 << 16];
} recorder;

static inline uint32_t recorder_read(assay_bus *bus, uint32_t address)
{
    return ((recorder *)bus)->memory[address];
}

/* Takes one step, under the pins that the next RECORDER_LONGEST_STEP samples already hold, and
 * fills in the rest of those that it uses. Returns how many that is. */
static inline size_t recorder_step(recorder *r, uint32_t *samples)
{
    static const uint32_t run[] = {ASSAY_RUN_CYCLES, RECORDER_LONGEST_STEP, 0};
    static const uint32_t lines[] = {BUS_IRQ, BUS_NMI, BUS_RDY};
    static assay_bus_storage storage;
    uint32_t changes[9 * RECORDER_LONGEST_STEP], *change = changes, last = RECORDER_PINS;
    for (uint32_t cycle = 0; cycle < RECORDER_LONGEST_STEP; last = samples[cycle++]) {
        for (uint32_t pin = 0; pin < 3 && samples[cycle] != last; pin++) {
            if (!((samples[cycle] ^ last) & lines[pin])) continue;
            *change++ = cycle, *change++ = pin, *change++ = (samples[cycle] & lines[pin]) != 0;
        }
    }
    r->bus = (assay_bus){.run = run,
                         .pins = changes,
                         .pin_count = (uint32_t)(change - changes) / 3,
                         .storage = &storage,
                         .unlisted = recorder_read};
    mos6502_step(&r->cpu, &r->bus);
    r->bus.pins = NULL;
    for (size_t i = 0; i < r->bus.accesses; i++) {
        const uint32_t *cycle = storage.log + 3 * i;
        if (cycle[2] == ASSAY_WRITE) r->memory[cycle[0]] = (uint8_t)cycle[1];
        samples[i] |=
            cycle[0] << ADDRESS_SHIFT | cycle[1] | (cycle[2] == ASSAY_READ ? BUS_READ : 0);
    }
    for (size_t i = 0; i < r->bus.sync_count; i++) samples[storage.sync[i]] |= BUS_SYNC;
    return r->bus.accesses;
}

#endif
