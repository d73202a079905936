/* What the files of the oric.ula suite share. */
#ifndef SUITES_ORIC_ULA_H
#define SUITES_ORIC_ULA_H

#include "models/oric/ula.h"
#include "suites/suite.h"

/* The slots of the unit's numbers, and of its lists. */
enum { ULA_IN_HIRES, ULA_IN_HZ60, ULA_IN_HIDDEN };
enum { ULA_IN_RAM, ULA_IN_WRITES };

/* As a screen byte and as a glyph's row, it shows nothing but paper. */
enum { ULA_BLANK = 0x40, ULA_MEMORY = ASSAY_ORIC_VIDEO + ASSAY_ORIC_VIDEO_BYTES };
enum { ULA_DIRECTED = 13, ULA_BUGS = 11 };

#define ORIC_NETLIST "a simulation of the ULA's netlist, from erik-persson/oric-ula"

extern const suite oric_ula_suite;
extern const directed ula_directed[ULA_DIRECTED];
extern const planted_bug ula_bugs[ULA_BUGS];

typedef oric_cell ula_fetcher(oric_ula *ula, const uint8_t *memory, rule_set *rules);

/* Answers a case, with `fetch` for each cell, and with each write `delay` cycles late. */
void ula_answer(const side *in, side *out, trial *t, ula_fetcher *fetch, uint32_t delay);

void ula_generate(draw *d, side *in);

/* Memory from address 0 on, whose video part is blank; and that part as an input. */
uint8_t *ula_blank_memory(arena *memory);
list ula_video_list(const uint8_t *ram, arena *memory);

#endif
