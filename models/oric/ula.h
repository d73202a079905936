/* The Oric's ULA, one count at a time. Evidence: a simulation of the logic that Erik Persson's
 * oric-ula extracted from a die photograph. Nothing was measured on a real machine. */
#ifndef MODELS_ORIC_ULA_H
#define MODELS_ORIC_ULA_H

#include <assay/oric_ula.h>

#include "models/rules.h"

enum {
    ULA_WRITE_SHOWS,
    ULA_WRITE_TOO_LATE,
    ULA_RATE,
    ULA_MODE_CHANGE,
    ULA_BLINK,
    ULA_DOUBLE_HEIGHT,
    ULA_ALTERNATE_SET,
    ULA_INVERSE_ATTRIBUTE,
    ULA_INVERSE,
    ULA_PAPER,
    ULA_INK,
    ULA_LINE_START,
    ULA_HIRES_LOW_PIXELS,
    ULA_HIRES_TEXT_ROWS,
    ULA_HIRES,
    ULA_TEXT,
    ULA_FRAME,
    ULA_RULES
};

enum { ULA_COUNTS = 64, ULA_COLUMNS = 40, ULA_HIRES_LINES = 200 };
enum { ULA_LINES_50 = 312, ULA_LINES_60 = 264 };
enum { ULA_BITMAP = 0xA000, ULA_SCREEN = 0xBB80, ULA_HIRES_GLYPHS = 0x9800, ULA_GLYPHS = 0xB400 };
enum { ULA_STYLE_ALTERNATE = 1, ULA_STYLE_DOUBLE = 2, ULA_STYLE_BLINK = 4 };
/* An attribute is one of these and three bits. */
enum { ULA_SET_INK = 0x00, ULA_SET_STYLE = 0x08, ULA_SET_PAPER = 0x10, ULA_SET_MODE = 0x18 };
enum { ULA_MODE_50HZ = 2, ULA_MODE_HIRES = 4, ULA_INVERTED = 0x80, ULA_FRAMES_HIDDEN = 16 };

typedef struct {
    uint16_t line;
    uint8_t column;
    uint8_t ink, paper, style; /* of this line */
    bool hires, hz60;
    uint8_t frames; /* blinking ink is hidden while ULA_FRAMES_HIDDEN is set */
} oric_ula;

/* Six pixels, the leftmost in bit 5, and the colours of its ones and zeros. */
typedef struct {
    uint8_t dots, ink, paper;
} oric_cell;

static inline void ula_begin_line(oric_ula *ula)
{
    ula->ink = 7;
    ula->paper = ula->style = 0;
}

static inline oric_ula ula_at_top(bool hires, bool hz60, bool blink_hidden)
{
    oric_ula ula = {.hires = hires, .hz60 = hz60, .frames = blink_hidden ? ULA_FRAMES_HIDDEN : 0};
    ula_begin_line(&ula);
    return ula;
}

static inline bool ula_in_picture(const oric_ula *ula)
{
    return ula->column < ULA_COLUMNS && ula->line < ASSAY_ORIC_HEIGHT;
}

static inline bool ula_in_bitmap(const oric_ula *ula)
{
    return ula->hires && ula->line < ULA_HIRES_LINES;
}

static inline bool ula_is_attribute(unsigned byte) { return !(byte & 0x60); }

static inline unsigned ula_screen_address(const oric_ula *ula)
{
    return ula->column + (ula_in_bitmap(ula) ? ULA_BITMAP + ULA_COLUMNS * (unsigned)ula->line
                                             : ULA_SCREEN + ULA_COLUMNS * (ula->line / 8U));
}

/* In double height the screen line alone decides which half of a glyph shows. */
static inline unsigned ula_glyph_address(const oric_ula *ula, unsigned byte)
{
    const unsigned row = (ula->style & ULA_STYLE_DOUBLE ? ula->line / 2U : ula->line) & 7;
    return (ula->hires ? ULA_HIRES_GLYPHS : ULA_GLYPHS) +
           (ula->style & ULA_STYLE_ALTERNATE ? 0x400U : 0) + 8 * (byte & 0x7F) + row;
}

/* The cell under the beam, which must be in the picture. `memory` starts at address 0. */
oric_cell ula_fetch(oric_ula *ula, const uint8_t *memory, rule_set *rules);

/* Puts the cell under the beam into a picture. */
static inline void ula_paint(const oric_ula *ula, oric_cell cell, uint32_t *pixels)
{
    const uint32_t colours[2] = {assay_oric_colour(cell.paper), assay_oric_colour(cell.ink)};
    pixels += (size_t)ula->line * ASSAY_ORIC_WIDTH + (size_t)ula->column * 6;
    for (unsigned x = 0; x < 6; x++) pixels[x] = colours[cell.dots >> (5 - x) & 1];
}

/* Moves the beam on, and says whether that ended the frame. */
static inline bool ula_count(oric_ula *ula)
{
    if (++ula->column < ULA_COUNTS) return false;
    ula->column = 0;
    ula_begin_line(ula);
    if (++ula->line < (ula->hz60 ? ULA_LINES_60 : ULA_LINES_50)) return false;
    ula->line = 0;
    ula->frames++;
    return true;
}

#endif
