/* A device's steps by the names of its registers, for `assay eval`, directed cases and reports.
 *
 *     dec=20                   writes a register, in the cycle after the step before
 *     dec@9=20                 in cycle 9
 *     main:0x100=1,2,3         writes cells of a range, from an offset on
 *     read=dec,irq             reads them, or looks at the interrupt line; also read@9=... */
#ifndef VECTORS_STEPS_H
#define VECTORS_STEPS_H

#include "vectors/case.h"

enum { MAX_REGISTER_NAME = MAX_NAME + 16 };

/* "dec", "main:0x100", or the number of a register that has no name. */
const char *register_name(const outline *unit, uint32_t number, char text[MAX_REGISTER_NAME]);

/* Finds the register that the first `length` characters name. Returns its row, or NULL. */
const named_register *register_find(const outline *unit, const char *name, size_t length,
                                    uint32_t *number);

/* Appends the steps of one assignment. */
bool steps_assign(const outline *unit, list *steps, const char *text, arena *memory, problem *why);

#endif
