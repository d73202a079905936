/* oric.ula: planted bugs. Each bends the model's state before a cell, or the cell after it. */
#include "suites/oric/ula.h"

static uint8_t screen_byte(const oric_ula *ula, const uint8_t *memory)
{
    return memory[ula_screen_address(ula)];
}

static oric_cell blink_inverts(oric_ula *ula, const uint8_t *memory, rule_set *rules)
{
    const uint8_t frames = ula->frames;
    ula->frames = 0;
    const oric_cell cell = ula_fetch(ula, memory, rules);
    ula->frames = frames;
    const bool hidden = ula->style & ULA_STYLE_BLINK && frames & ULA_FRAMES_HIDDEN;
    return hidden ? (oric_cell){cell.dots, cell.ink ^ 7, cell.paper ^ 7} : cell;
}

static oric_cell inverse_swaps(oric_ula *ula, const uint8_t *memory, rule_set *rules)
{
    const uint8_t byte = screen_byte(ula, memory);
    const oric_cell cell = ula_fetch(ula, memory, rules);
    return byte & ULA_INVERTED ? (oric_cell){cell.dots, ula->paper, ula->ink} : cell;
}

static oric_cell plain_attributes(oric_ula *ula, const uint8_t *memory, rule_set *rules)
{
    const uint8_t byte = screen_byte(ula, memory);
    const oric_cell cell = ula_fetch(ula, memory, rules);
    return ula_is_attribute(byte) ? (oric_cell){0, ula->ink, ula->paper} : cell;
}

static oric_cell old_paper(oric_ula *ula, const uint8_t *memory, rule_set *rules)
{
    const uint8_t before = ula->paper;
    oric_cell cell = ula_fetch(ula, memory, rules);
    cell.paper ^= before ^ ula->paper;
    return cell;
}

/* The model's cell, as if these bits of the style were clear. */
static oric_cell without_style(oric_ula *ula, const uint8_t *memory, rule_set *rules, unsigned bits)
{
    ula->style &= (uint8_t)~bits;
    return ula_fetch(ula, memory, rules);
}

static oric_cell single_height(oric_ula *ula, const uint8_t *memory, rule_set *rules)
{
    return without_style(ula, memory, rules, ULA_STYLE_DOUBLE);
}

static oric_cell one_set(oric_ula *ula, const uint8_t *memory, rule_set *rules)
{
    return without_style(ula, memory, rules, ULA_STYLE_ALTERNATE);
}

static oric_cell glyphs_stay(oric_ula *ula, const uint8_t *memory, rule_set *rules)
{
    if (ula->line < ULA_HIRES_LINES) return ula_fetch(ula, memory, rules);
    ula->hires = false;
    return ula_fetch(ula, memory, rules);
}

static oric_cell low_pixels_lost(oric_ula *ula, const uint8_t *memory, rule_set *rules)
{
    const bool lost = ula_in_bitmap(ula) && !(screen_byte(ula, memory) & 0x40);
    oric_cell cell = ula_fetch(ula, memory, rules);
    if (lost) cell.dots = 0;
    return cell;
}

static oric_cell rate_ignored(oric_ula *ula, const uint8_t *memory, rule_set *rules)
{
    const bool hz60 = ula->hz60;
    const oric_cell cell = ula_fetch(ula, memory, rules);
    ula->hz60 = hz60;
    return cell;
}

static oric_cell mode_ignored(oric_ula *ula, const uint8_t *memory, rule_set *rules)
{
    const bool hires = ula->hires;
    const oric_cell cell = ula_fetch(ula, memory, rules);
    ula->hires = hires;
    return cell;
}

#define ULA_BUG(name, fetch, delay) \
    static void name(const side *in, side *out, trial *t) { ula_answer(in, out, t, fetch, delay); }

ULA_BUG(fetch_first, ula_fetch, 1)
ULA_BUG(blink, blink_inverts, 0)
ULA_BUG(swaps, inverse_swaps, 0)
ULA_BUG(attributes, plain_attributes, 0)
ULA_BUG(paper, old_paper, 0)
ULA_BUG(height, single_height, 0)
ULA_BUG(set, one_set, 0)
ULA_BUG(glyphs, glyphs_stay, 0)
ULA_BUG(low_pixels, low_pixels_lost, 0)
ULA_BUG(rate, rate_ignored, 0)
ULA_BUG(mode, mode_ignored, 0)

const planted_bug ula_bugs[ULA_BUGS] = {
    {"ula-fetches-before-write",
     "A cell is fetched before the CPU's write of the same cycle (shipped in Phosphoric).",
     ULA_WRITE_SHOWS, fetch_first},
    {"ula-blink-inverts",
     "Blinking inverts a cell in place of hiding its ink (shipped in Phosphoric).", ULA_BLINK,
     blink},
    {"ula-inverse-swaps", "Bit 7 swaps ink and paper.", ULA_INVERSE, swaps},
    {"ula-attributes-never-invert", "Bit 7 does nothing in an attribute's cell.",
     ULA_INVERSE_ATTRIBUTE, attributes},
    {"ula-paper-a-cell-late", "A paper attribute's own cell shows the old paper.", ULA_PAPER,
     paper},
    {"ula-no-double-height", "Double height is ignored.", ULA_DOUBLE_HEIGHT, height},
    {"ula-no-alternate-set", "The alternate character set is ignored.", ULA_ALTERNATE_SET, set},
    {"ula-glyphs-stay-put", "Below the bitmap, glyphs still come from $B400.", ULA_HIRES_TEXT_ROWS,
     glyphs},
    {"ula-pixels-need-bit-6", "In hires, $20-$3F show no pixels.", ULA_HIRES_LOW_PIXELS,
     low_pixels},
    {"ula-rate-next-frame", "A rate attribute acts only on the next frame.", ULA_RATE, rate},
    {"ula-mode-next-frame", "A mode attribute acts only on the next frame.", ULA_MODE_CHANGE, mode},
};
