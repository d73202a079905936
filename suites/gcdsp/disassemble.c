#include "suites/gcdsp/disassemble.h"

/* clang-format off */
static const char *const places[DSP_DIALECTS][DSP_AX1 + 1] = {
    [DSP_DOLPHIN] = {
        "$ar0", "$ar1", "$ar2", "$ar3", "$ix0", "$ix1", "$ix2", "$ix3",
        "$wr0", "$wr1", "$wr2", "$wr3", "$st0", "$st1", "$st2", "$st3",
        "$ac0.h", "$ac1.h", "$cr", "$sr", "$prod.l", "$prod.m1", "$prod.h", "$prod.m2",
        "$ax0.l", "$ax1.l", "$ax0.h", "$ax1.h", "$ac0.l", "$ac1.l", "$ac0.m", "$ac1.m",
        "$ac0", "$ac1", "$ax0", "$ax1"},
    [DSP_PUREIKYUBU] = {
        "r0", "r1", "r2", "r3", "m0", "m1", "m2", "m3",
        "l0", "l1", "l2", "l3", "pcs", "pss", "eas", "lcs",
        "a2", "b2", "dpp", "psr", "ps0", "ps1", "ps2", "pc1",
        "x0", "y0", "x1", "y1", "a0", "b0", "a1", "b1",
        "a", "b", "x", "y"},
};
/* clang-format on */

static void add_place(dsp_instruction instruction, unsigned place, dsp_dialect dialect,
                      buffer *text)
{
    static const char *const status_bits[] = {"tb", "sv", "te0", "te1", "te2", "te3", "et", "7"};
    const unsigned word = instruction.word;
    if (place <= DSP_AX1) {
        buffer_puts(text, places[dialect][place]);
    } else if (place == DSP_WORD2) {
        buffer_printf(text, "#0x%04X", instruction.word2);
    } else if (place != DSP_STATUS_BIT) {
        buffer_printf(text, "#%d", (int)dsp_signed(word, place == DSP_COUNT ? 7 : 8));
    } else if (dialect == DSP_DOLPHIN) {
        buffer_printf(text, "#%u", word & 7);
    } else {
        buffer_puts(text, status_bits[word & 7]);
    }
}

/* The place that a letter after % stands for. */
static unsigned place_named(dsp_instruction instruction, char letter)
{
    const dsp_form *form = instruction.form;
    switch (letter) {
    case 'd': return dsp_place(form->target, instruction.word);
    case 'm': return dsp_place(form->target, instruction.word) - DSP_AC0 + DSP_AC0_M;
    case 'u': return dsp_place(form->u, instruction.word);
    case 'v': return dsp_place(form->v, instruction.word);
    default: return dsp_place(form->source, instruction.word);
    }
}

void dsp_disassemble(dsp_instruction instruction, dsp_dialect dialect, buffer *text)
{
    const char *name = instruction.form->name, *syntax = instruction.form->syntax[dialect];
    if (dialect == DSP_DOLPHIN)
        buffer_printf(text, "%.*s%s", (int)strcspn(name, "_"), name, *syntax ? " " : "");
    for (; *syntax; syntax++) {
        if (*syntax == '%') {
            add_place(instruction, place_named(instruction, *++syntax), dialect, text);
        } else {
            buffer_add(text, syntax, 1);
        }
    }
}

void dsp_form_name(const dsp_form *form, buffer *text)
{
    for (const char *c = form->name; *c; c++) buffer_add(text, *c == '_' ? " " : c, 1);
}
