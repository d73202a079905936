/* oric.ula: the gallery's frames and the generator. */
#include "suites/oric/ula.h"

enum { RED = 1, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE, ROWS = 28, SOLID = 0x7F };

static uint8_t *bitmap_line(uint8_t *ram, size_t line)
{
    return ram + ULA_BITMAP + ULA_COLUMNS * line;
}
static uint8_t *text_row(uint8_t *ram, size_t row) { return ram + ULA_SCREEN + ULA_COLUMNS * row; }

/* Gives the characters from 'A' on the shapes of "ORIC", and in the alternate set four ornaments.
 */
static void define_glyphs(uint8_t *set)
{
    static const uint8_t letters[4][8] = {{0x1C, 0x22, 0x22, 0x22, 0x22, 0x22, 0x1C},
                                          {0x3C, 0x22, 0x22, 0x3C, 0x28, 0x24, 0x22},
                                          {0x1C, 0x08, 0x08, 0x08, 0x08, 0x08, 0x1C},
                                          {0x1C, 0x22, 0x20, 0x20, 0x20, 0x22, 0x1C}};
    static const uint8_t ornaments[4][8] = {{0x08, 0x1C, 0x3E, 0x3E, 0x3E, 0x1C, 0x08},
                                            {0x00, 0x14, 0x3E, 0x3E, 0x1C, 0x08, 0x00},
                                            {0x08, 0x08, 0x1C, 0x1C, 0x3E, 0x3E, 0x00},
                                            {0x2A, 0x14, 0x2A, 0x14, 0x2A, 0x14, 0x2A}};
    memcpy(set + (size_t)8 * 'A', letters, sizeof letters);
    memcpy(set + 0x400 + (size_t)8 * 'A', ornaments, sizeof ornaments);
}

/* Words on every row, from column 3 on. */
static void write_text(uint8_t *ram, unsigned first_row)
{
    for (unsigned row = first_row; row < ROWS; row++) {
        for (unsigned column = 3; column < 38; column++)
            text_row(ram, row)[column] = (uint8_t) "ABCD@"[(column - 3) % 5];
    }
}

static uint8_t *text_screen(arena *memory)
{
    uint8_t *ram = ula_blank_memory(memory);
    define_glyphs(ram + ULA_GLYPHS);
    write_text(ram, 0);
    return ram;
}

static uint8_t *rings_screen(arena *memory)
{
    uint8_t *ram = ula_blank_memory(memory);
    for (int y = 0; y < ULA_HIRES_LINES; y++) {
        for (int x = 12; x < ASSAY_ORIC_WIDTH; x++) {
            const int square = (x - 126) * (x - 126) + (y - 100) * (y - 100);
            if (square < 9000 && square / 600 % 2 == 0)
                bitmap_line(ram, (size_t)y)[x / 6] |= (uint8_t)(0x20 >> x % 6);
        }
    }
    define_glyphs(ram + ULA_HIRES_GLYPHS);
    write_text(ram, 25);
    return ram;
}

static const char *finish(side *in, const uint8_t *ram, arena *memory)
{
    in->list[ULA_IN_RAM] = ula_video_list(ram, memory);
    return NULL;
}

static const char *colours(side *in, unsigned variant, arena *memory)
{
    uint8_t *ram = text_screen(memory);
    for (unsigned row = variant; row < ROWS; row += 2) {
        text_row(ram, row)[1] = (uint8_t)(ULA_SET_PAPER | row / 2 % 8);
        text_row(ram, row)[2] = (uint8_t)(ULA_SET_INK | (row / 2 + 3) % 8);
    }
    return finish(in, ram, memory);
}

static const char *inverse(side *in, unsigned variant, arena *memory)
{
    uint8_t *ram = text_screen(memory);
    for (unsigned row = variant; row < ROWS; row++) {
        uint8_t *cells = text_row(ram, row);
        cells[0] = ULA_SET_PAPER | BLUE;
        cells[1] = ULA_SET_INK | RED;
        for (unsigned column = 0; row >= ROWS / 2 && column < ULA_COLUMNS / 2; column++)
            cells[column] |= ULA_INVERTED;
    }
    return finish(in, ram, memory);
}

static const char *styles(side *in, unsigned variant, arena *memory)
{
    uint8_t *ram = text_screen(memory);
    for (unsigned row = variant; row < ROWS; row++) {
        text_row(ram, row)[0] = (uint8_t)(ULA_SET_STYLE | row / 7);
        text_row(ram, row)[1] = (uint8_t)(ULA_SET_INK | (WHITE - row / 7 * 2));
    }
    return finish(in, ram, memory);
}

static const char *rings(side *in, unsigned variant, arena *memory)
{
    uint8_t *ram = rings_screen(memory);
    for (unsigned line = variant; line < ULA_HIRES_LINES; line++) {
        uint8_t *cells = bitmap_line(ram, line);
        cells[0] = (uint8_t)(ULA_SET_INK | (1 + line / 29));
        for (unsigned column = ULA_COLUMNS / 2; column < ULA_COLUMNS; column++)
            cells[column] &= cells[column] & 0x20 ? 0x3F : 0x7F;
    }
    return finish(in, ram, memory);
}

static const char *blinking(side *in, unsigned variant, arena *memory)
{
    uint8_t *ram = rings_screen(memory);
    for (unsigned line = variant; line < ULA_HIRES_LINES; line++) {
        bitmap_line(ram, line)[0] = ULA_SET_PAPER | BLUE;
        if (line / 20 % 2) bitmap_line(ram, line)[1] = ULA_SET_STYLE | ULA_STYLE_BLINK;
    }
    return finish(in, ram, memory);
}

static const char *window(side *in, unsigned variant, arena *memory)
{
    uint8_t *ram = text_screen(memory);
    for (unsigned line = 32 + variant; line < 120; line++) {
        uint8_t *cells = bitmap_line(ram, line);
        text_row(ram, line / 8)[12] = ULA_SET_MODE | ULA_MODE_50HZ | ULA_MODE_HIRES;
        for (unsigned column = 13; column < 27; column++)
            cells[column] = (uint8_t)(ULA_BLANK | 0x1C7 >> line % 6);
        cells[27] = ULA_SET_MODE | ULA_MODE_50HZ;
    }
    return finish(in, ram, memory);
}

static const char *rate_at_the_end(side *in, unsigned variant, arena *memory)
{
    uint8_t *ram = text_screen(memory);
    text_row(ram, ROWS - 1)[ULA_COLUMNS - 1 - variant] = in->field[ULA_IN_HZ60] ? 0x1A : 0x18;
    return finish(in, ram, memory);
}

static const char *rate_outside(side *in, unsigned variant, arena *memory)
{
    uint8_t *ram = text_screen(memory);
    text_row(ram, ROWS)[variant] = ULA_SET_MODE;
    return finish(in, ram, memory);
}

/* On each line, one solid cell: written a cycle before its fetch, on it, and a cycle after. */
static const char *race(side *in, unsigned variant, arena *memory)
{
    uint8_t *ram = ula_blank_memory(memory);
    uint32_t *row = list_new(&in->list[ULA_IN_WRITES], memory, (size_t)3 * ULA_HIRES_LINES);
    for (unsigned line = 0; line < ULA_HIRES_LINES; line++, row += 3) {
        const unsigned third = line / 67, column = 3 + variant + line % 67 / 2;
        bitmap_line(ram, line)[0] =
            (uint8_t)(ULA_SET_PAPER | (const uint8_t[]){BLUE, 0, RED}[third]);
        row[0] = line * ULA_COUNTS + column + third - 1;
        row[1] = (uint32_t)(bitmap_line(ram, line) + column - ram);
        row[2] = SOLID;
    }
    return finish(in, ram, memory);
}

const directed ula_directed[ULA_DIRECTED] = {
    {"ink and paper", "", "frame_cycles=19968", colours,
     .caption = "Each colour starts in its attribute's own cell, the second. The rows between are "
                "white on black, since every line starts afresh."},
    {"inverse", "", "frame_cycles=19968", inverse,
     .caption = "Red on blue, with bit 7 set at the lower left. That gives cyan on yellow, in the "
                "attributes' cells too, and not blue on red."},
    {"styles", "", "frame_cycles=19968", styles,
     .caption = "Seven rows each: plain, the alternate set, double height, and both. An odd row "
                "always shows the lower halves."},
    {"hires", "hires=1", "frame_cycles=19968", rings,
     .caption = "Whole rings: on the right, bit 6 is clear wherever bit 5 is set. The three rows "
                "of text take their glyphs from $9800."},
    {"blink, shown", "hires=1", "frame_cycles=19968", blinking,
     .caption = "Every other band blinks, and in this frame looks like the rest."},
    {"blink, hidden", "hires=1 blink_hidden=1", "frame_cycles=19968", blinking,
     .caption = "The blinking bands show only their blue paper. Nothing is inverted."},
    {"a hires window in text", "", "frame_cycles=19968", window,
     .caption =
         "The mode changes twice in each of these lines, from the cell after the attribute."},
    {"writes race the beam", "hires=1", "frame_cycles=19968", race,
     .caption = "A staircase is written one cycle before each fetch (on blue), in the same cycle "
                "(on black) and one after (on red). Only the last is missing."},
    {"60 Hz is 264 lines", "hz60=1", "frame_cycles=16896", colours},
    {"the last cell shortens its own frame", "", "frame_cycles=16896", rate_at_the_end},
    {"the last cell lengthens its own frame", "hz60=1", "frame_cycles=19968", rate_at_the_end},
    {"an attribute below the picture does nothing", "", "frame_cycles=19968", rate_outside},
    {"memory of zeros", "", "frame_cycles=19968"},
};

/* A random frame uses few features, so that a fault is pinned on the right one. */
enum {
    USES_INK = 1,
    USES_PAPER = 2,
    USES_INVERSE = 4,
    USES_LOW = 8,
    USES_MODE = 16,
    USES_RATE = 32
};

typedef struct {
    unsigned uses, styles;
    uint8_t mode; /* the attribute that changes nothing */
} recipe;

static uint8_t draw_byte(draw *d, const recipe *r)
{
    const unsigned bits = (unsigned)draw_bits(d), value = bits >> 8 & 7;
    const unsigned top = r->uses & USES_INVERSE && bits >> 11 & 1 ? ULA_INVERTED : 0;
    const unsigned kind = bits >> 12 & 31, changes = (r->uses & USES_MODE ? ULA_MODE_HIRES : 0U) |
                                                     (r->uses & USES_RATE ? ULA_MODE_50HZ : 0U);
    unsigned byte = r->uses & USES_LOW && bits & 0x40 ? 0x20 | (bits & 0x1F) : 0x40 | (bits & 0x3F);
    if (kind == 0 && r->uses & USES_INK) byte = ULA_SET_INK | value;
    if (kind == 1 && r->uses & USES_PAPER) byte = ULA_SET_PAPER | value;
    if (kind == 2 && r->styles) byte = ULA_SET_STYLE | (value & r->styles);
    if (kind == 3 && changes && bits >> 17 & 1) byte = r->mode ^ (value & (changes | 1));
    return (uint8_t)(top | byte);
}

/* Each write aims at a cell near the beam, as the frame's first mode has it. */
static void draw_writes(draw *d, const recipe *r, side *in)
{
    const uint32_t count = 1 + draw_below(d, 28), spacing = ASSAY_ORIC_HEIGHT / count;
    const uint32_t lateness = draw_below(d, 3);
    uint32_t *row = list_new(&in->list[ULA_IN_WRITES], d->memory, 3 * (size_t)count);
    for (uint32_t i = 0; i < count; i++, row += 3) {
        oric_ula at = {.hires = in->field[ULA_IN_HIRES]};
        at.line = (uint16_t)(i * spacing + draw_below(d, spacing));
        at.column = (uint8_t)(1 + draw_below(d, ULA_COLUMNS - 1));
        row[0] = at.line * (uint32_t)ULA_COUNTS + at.column + lateness - 1;
        row[1] = ula_screen_address(&at);
        row[2] = draw_byte(d, r);
    }
}

static unsigned draw_few(draw *d, unsigned features)
{
    unsigned chosen = 0;
    for (unsigned bit = 0; bit < features; bit++) chosen |= (unsigned)draw_one_in(d, 4) << bit;
    return chosen;
}

void ula_generate(draw *d, side *in)
{
    const bool hires = d->index % 2, hz60 = draw_one_in(d, 4);
    recipe r = {.mode = ULA_SET_MODE | (hires ? ULA_MODE_HIRES : 0) | (hz60 ? 0 : ULA_MODE_50HZ)};
    const unsigned features = draw_one_in(d, 3) ? draw_few(d, 9) : 1U << draw_below(d, 10);
    r.uses = features & 0x3F;
    r.styles = features >> 6 & 7;
    in->field[ULA_IN_HIRES] = hires;
    in->field[ULA_IN_HZ60] = hz60;
    in->field[ULA_IN_HIDDEN] = draw_one_in(d, 2);
    uint8_t *ram = ula_blank_memory(d->memory);
    for (unsigned at = ASSAY_ORIC_VIDEO; at < ULA_MEMORY; at++) ram[at] = draw_byte(d, &r);
    finish(in, ram, d->memory);
    if (d->index % 8 >= 6) draw_writes(d, &r, in);
}
