/* DSP instructions as text, from the syntax in the table of forms. */
#ifndef SUITES_GCDSP_DISASSEMBLE_H
#define SUITES_GCDSP_DISASSEMBLE_H

#include "models/gcdsp/alu.h"
#include "vectors/base.h"

/* Appends the instruction, with its parallel move. */
void dsp_disassemble(dsp_instruction instruction, dsp_dialect dialect, buffer *text);

/* Appends it in Dolphin's dialect, and then in pureikyubu's. */
void dsp_describe_instruction(dsp_instruction instruction, buffer *text);

/* Appends the name of the form's group of cases. Its first word is the mnemonic. */
void dsp_form_name(const dsp_form *form, buffer *text);

#endif
