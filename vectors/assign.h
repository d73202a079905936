/* Values written as FIELD=VALUE, for `assay eval` and directed cases.
 *
 *     a=0x80  p.d=1            a number, or a named part of one
 *     ram=0x200:0xA9,1         memory from an address on; may repeat
 *     pins=2:irq:0             a pin's level from a cycle on; may repeat
 *     run=cycles:12            or instructions:2, or inside:FIRST:LAST
 *     steps=0:write:4:20       a device's step; may repeat. steps.h has a form with names
 *     writes=0x28000040,0xC008FFF8     words; may repeat
 *     position=1.5,0,-2.0      in a list, a number with a point is the bits of that single
 *     texel=0xFF0000FF         an image of one row
 *
 * Any list may also be given in its JSON form. */
#ifndef VECTORS_ASSIGN_H
#define VECTORS_ASSIGN_H

#include "vectors/case.h"

/* Applies one assignment. Sets the bits that it gives in given[slot], all of them for a list. */
bool assign(const layout *unit, const slots *of, side *s, const char *text, uint64_t *given,
            arena *memory, problem *why);

/* Applies assignments that are separated by spaces. */
bool assign_all(const layout *unit, const slots *of, side *s, const char *text, uint64_t *given,
                arena *memory, problem *why);

#endif
