/* Main memory as the GPU sees it: some blocks that are known, and nothing else. */
#ifndef MODELS_FLIPPER_RAM_H
#define MODELS_FLIPPER_RAM_H

#include <stddef.h>
#include <stdint.h>

enum { RAM_BYTES = 24 << 20 };

typedef struct {
    uint32_t address, size;
    const uint8_t *bytes; /* NULL for a range whose contents are unknown */
} ram_block;

/* A later block hides an earlier one. */
typedef struct {
    ram_block *blocks;
    size_t count;
} flipper_ram;

/* Returns NULL unless one block shows all `size` bytes. */
static inline const uint8_t *ram_at(const flipper_ram *ram, uint64_t address, uint64_t size)
{
    for (size_t i = ram->count; i--;) {
        const ram_block *block = &ram->blocks[i];
        const uint64_t end = (uint64_t)block->address + block->size;
        if (address >= end || address + size <= block->address) continue;
        const int whole = block->bytes && address >= block->address && address + size <= end;
        return whole ? block->bytes + (address - block->address) : NULL;
    }
    return NULL;
}

static inline uint32_t big_endian(const uint8_t *bytes, unsigned count)
{
    uint32_t value = 0;
    for (unsigned i = 0; i < count; i++) value = value << 8 | bytes[i];
    return value;
}

#endif
