/* For generators: a bus of bytes that draws its memory as the model asks for it. */
#ifndef SUITES_SKETCH_H
#define SUITES_SKETCH_H

#include "suites/suite.h"

enum { SKETCH_CELLS = 80 };

typedef struct {
    assay_bus bus; /* first, so that a bus leads back here */
    draw *d;
    uint32_t cells[2 * SKETCH_CELLS];
} sketch;

void sketch_begin(sketch *k, draw *d, const side *in);
/* Lists a cell, if there is room, and returns its value. */
uint32_t sketch_place(sketch *k, uint32_t address, uint32_t value);
/* Returns the initial memory, with something under each byte that the model wrote. */
list sketch_memory(sketch *k);

#endif
