#include "suites/sketch.h"

uint32_t sketch_place(sketch *k, uint32_t address, uint32_t value)
{
    if (k->bus.cell_count == SKETCH_CELLS) return 0;
    uint32_t *cell = k->cells + 2 * (size_t)k->bus.cell_count++;
    for (; cell > k->cells && cell[-2] > address; cell -= 2)
        memcpy(cell, cell - 2, 2 * sizeof *cell);
    cell[0] = address;
    return cell[1] = value;
}

static uint32_t draw_cell(assay_bus *bus, uint32_t address)
{
    sketch *k = (sketch *)(void *)bus;
    return sketch_place(k, address, (uint32_t)draw_corner(k->d, 8));
}

void sketch_begin(sketch *k, draw *d, const side *in)
{
    k->d = d;
    k->bus = suite_bus(in);
    k->bus.cells = k->cells;
    k->bus.cell_count = 0;
    k->bus.unlisted = draw_cell;
}

list sketch_memory(sketch *k)
{
    for (size_t i = 0; i < k->bus.written_count; i++) {
        const uint32_t address = k->bus.storage->written[2 * i];
        if (!assay_find_cell(k->cells, k->bus.cell_count, address)) draw_cell(&k->bus, address);
    }
    return list_copy(k->d->memory, k->cells, 2 * (size_t)k->bus.cell_count);
}
