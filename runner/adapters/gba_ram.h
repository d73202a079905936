/* For the arm7 adapters: the Game Boy Advance's two RAMs, where the directed cases lie. */
#ifndef RUNNER_ADAPTERS_GBA_RAM_H
#define RUNNER_ADAPTERS_GBA_RAM_H

#include <assay/arm7.h>

typedef struct {
    uint32_t first, size;
    uint8_t *bytes; /* the adapter sets this */
} gba_ram;

enum { GBA_RAMS = 2, GBA_LARGER_RAM = 0x40000 };
static gba_ram gba_rams[GBA_RAMS] = {{0x02000000, GBA_LARGER_RAM}, {0x03000000, 0x8000}};

/* Neither emulator shows its bus, so only the state is compared. */
static inline void gba_offer(assay_adapter *a, void (*run)(assay_arm7 *c))
{
    assay_offer *offer = assay_arm7_offer(a, run);
    offer->level = ASSAY_STATE;
    for (const gba_ram *ram = gba_rams; ram < gba_rams + GBA_RAMS; ram++)
        assay_window(offer, ram->first, ram->first + ram->size - 1);
}

static inline const gba_ram *gba_ram_at(uint32_t address)
{
    for (const gba_ram *ram = gba_rams; ram < gba_rams + GBA_RAMS; ram++) {
        if (address - ram->first < ram->size) return ram;
    }
    return NULL;
}

/* The RAMs must be all zeros, as gba_collect leaves them. */
static inline void gba_spread(const assay_bus *bus)
{
    for (size_t i = 0; i < bus->cell_count; i++) {
        const gba_ram *ram = gba_ram_at(bus->cells[2 * i]);
        if (ram) ram->bytes[bus->cells[2 * i] - ram->first] = (uint8_t)bus->cells[2 * i + 1];
    }
}

static inline void gba_collect(assay_bus *bus)
{
    static const uint8_t zeros[1024];
    for (size_t i = 0; i < bus->cell_count; i++) {
        const gba_ram *ram = gba_ram_at(bus->cells[2 * i]);
        if (!ram) continue;
        uint8_t *byte = &ram->bytes[bus->cells[2 * i] - ram->first];
        if (*byte != bus->cells[2 * i + 1]) assay_poke(bus, bus->cells[2 * i], *byte);
        *byte = 0;
    }
    for (const gba_ram *ram = gba_rams; ram < gba_rams + GBA_RAMS; ram++) {
        for (uint32_t at = 0; at < ram->size; at += sizeof zeros) {
            if (memcmp(ram->bytes + at, zeros, sizeof zeros) == 0) continue;
            for (uint32_t i = at; i < at + sizeof zeros; i++) {
                if (ram->bytes[i]) assay_poke(bus, ram->first + i, ram->bytes[i]);
            }
            memset(ram->bytes + at, 0, sizeof zeros);
        }
    }
}

#endif
