/* oric.ula: the model as the runner calls it, its rules, and how its cases are told and shrunk. */
#include "suites/oric/ula.h"

uint8_t *ula_blank_memory(arena *memory)
{
    uint8_t *ram = arena_take(memory, ULA_MEMORY);
    memset(ram + ASSAY_ORIC_VIDEO, ULA_BLANK, ASSAY_ORIC_VIDEO_BYTES);
    return ram;
}

list ula_video_list(const uint8_t *ram, arena *memory)
{
    return bytes_copy(memory, ram + ASSAY_ORIC_VIDEO, ASSAY_ORIC_VIDEO_BYTES);
}

/* A frame in progress. */
typedef struct {
    assay_oric_ula c;
    oric_ula ula;
    uint8_t *ram;
    uint32_t next_write;
} frame;

static frame frame_begin(const side *in, arena *memory)
{
    const list ram = in->list[ULA_IN_RAM], writes = in->list[ULA_IN_WRITES];
    const frame f = {.c.writes = {writes.word, writes.count},
                     .ula = ula_at_top(in->field[ULA_IN_HIRES], in->field[ULA_IN_HZ60],
                                       in->field[ULA_IN_HIDDEN]),
                     .ram = arena_take(memory, ULA_MEMORY)};
    assay_oric_load_video(f.ram, (assay_bytes){bytes_of(ram, memory), ram.word[0]});
    return f;
}

/* The CPU makes at most one write in a cycle. */
static bool writes_are_possible(list writes)
{
    for (uint32_t at = 0; at + 3 <= writes.count; at += 3) {
        const uint32_t *row = writes.word + at;
        if ((at && row[0] <= row[-3]) || row[1] > 0xFFFF || row[2] > 0xFF) return false;
    }
    return writes.count % 3 == 0;
}

static void note_write(const frame *f, rule_set *rules)
{
    const uint32_t address = f->c.writes.data[f->next_write - 2];
    rule_use_if(rules, ULA_WRITE_SHOWS, address >= ula_screen_address(&f->ula));
    rule_use_if(rules, ULA_WRITE_TOO_LATE, address < ula_screen_address(&f->ula));
}

void ula_answer(const side *in, side *out, trial *t, ula_fetcher *fetch, uint32_t delay)
{
    frame f = frame_begin(in, t->memory);
    uint32_t *pixels = image_new(&out->list[0], t->memory, ASSAY_ORIC_WIDTH, ASSAY_ORIC_HEIGHT);
    uint32_t cycle = 0;
    do {
        const uint32_t before = f.next_write;
        if (cycle >= delay) assay_oric_ula_write(&f.c, cycle - delay, &f.next_write, f.ram);
        if (f.next_write != before) note_write(&f, &t->rules);
        if (ula_in_picture(&f.ula)) ula_paint(&f.ula, fetch(&f.ula, f.ram, &t->rules), pixels);
        cycle++;
    } while (!ula_count(&f.ula));
    out->field[0] = cycle;
    rule_use(&t->rules, ULA_FRAME);
    /* A frame uses many rules. A wrong picture is first blamed on the most particular. */
    rule_set of_picture = rules_without(t->rules, (rule_set){1U << ULA_RATE});
    rule_use(&t->latest, rules_take(&of_picture));
    if (writes_are_possible(in->list[ULA_IN_WRITES])) return;
    trial_undefined(t, 0, UINT64_MAX);
    trial_undefined(t, 1, UINT64_MAX);
}

static void model(const side *in, side *out, trial *t) { ula_answer(in, out, t, ula_fetch, 0); }

#define PICTURE_RULE(name, sentence)                   \
    {                                                  \
        name, sentence, NETLIST, ORIC_NETLIST, "image" \
    }

static const rule rules[ULA_RULES] = {
    [ULA_WRITE_SHOWS] = PICTURE_RULE(
        "write-shows-at-once",
        "A write in cycle c is seen by the cell that is fetched in cycle c, and by later ones."),
    [ULA_WRITE_TOO_LATE] = PICTURE_RULE(
        "late-write-waits",
        "A write after a cell's fetch does not change that cell, even in the same line."),
    [ULA_RATE] = {"rate-acts-on-this-frame",
                  "The last rate attribute in the picture sets the length of that same frame. Bit "
                  "1 is 50 Hz.",
                  NETLIST, ORIC_NETLIST, "frame_cycles"},
    [ULA_MODE_CHANGE] = PICTURE_RULE("mode-acts-from-next-cell",
                                     "A mode attribute acts from the next cell, even in mid-line, "
                                     "and moves the character sets too. Bit 2 is hires."),
    [ULA_BLINK] = PICTURE_RULE(
        "blink-hides-ink", "While blinking ink is hidden its pixels show paper, in hires as well."),
    [ULA_DOUBLE_HEIGHT] =
        PICTURE_RULE("double-height-by-line", "In double height the glyph's row is (line / 2) & 7: "
                                              "the screen line alone decides which half shows."),
    [ULA_ALTERNATE_SET] = PICTURE_RULE(
        "alternate-set", "The alternate character set lies $400 after the standard one."),
    [ULA_INVERSE_ATTRIBUTE] =
        PICTURE_RULE("attributes-invert-too",
                     "Bit 7 inverts an attribute's own cell, and the attribute still acts."),
    [ULA_INVERSE] =
        PICTURE_RULE("inverse-complements", "Bit 7 gives each pixel of that one cell its colour "
                                            "xor 7. It does not swap ink and paper."),
    [ULA_PAPER] = PICTURE_RULE("paper-shows-at-once",
                               "$10-$17 set the paper, and their own cell shows the new colour."),
    [ULA_INK] = PICTURE_RULE("ink", "$00-$07 set the ink, and their own cell shows paper."),
    [ULA_LINE_START] = PICTURE_RULE(
        "line-starts-afresh",
        "Every line starts with white ink, black paper and no style. Mode and rate carry on."),
    [ULA_HIRES_LOW_PIXELS] = PICTURE_RULE(
        "attribute-needs-two-zeros",
        "A byte is an attribute only if bits 6 and 5 are both 0, so in hires $20-$3F are pixels."),
    [ULA_HIRES_TEXT_ROWS] = PICTURE_RULE(
        "hires-text-rows", "In hires, lines 200-223 are text, with their glyphs at $9800."),
    [ULA_HIRES] = PICTURE_RULE(
        "hires-bitmap",
        "In hires, lines 0-199 show bits 5-0 of $A000 + 40 x line + column, bit 5 leftmost."),
    [ULA_TEXT] = PICTURE_RULE("text", "Text shows the characters at $BB80 + 40 x (line / 8) + "
                                      "column, with their glyphs at $B400."),
    [ULA_FRAME] = {"frame-length", "A frame is 312 lines of 64 cycles at 50 Hz, and 264 at 60 Hz.",
                   NETLIST, ORIC_NETLIST, "frame_cycles"},
};

static unsigned group(const side *in)
{
    return in->list[ULA_IN_WRITES].count ? 2 : (unsigned)in->field[ULA_IN_HIRES];
}

static void group_name(unsigned index, buffer *text)
{
    buffer_puts(text, (const char *[]){"text", "hires", "writes"}[index]);
}

static void describe(const side *in, buffer *text)
{
    const list writes = in->list[ULA_IN_WRITES];
    buffer_printf(text, "from %s at %s Hz, blinking ink %s",
                  in->field[ULA_IN_HIRES] ? "hires" : "text", in->field[ULA_IN_HZ60] ? "60" : "50",
                  in->field[ULA_IN_HIDDEN] ? "hidden" : "shown");
    if (writes.count) buffer_printf(text, "; writes: %u", writes.count / 3);
    for (uint32_t at = 0; at + 3 <= writes.count && at < 9; at += 3) {
        const uint32_t *row = writes.word + at;
        buffer_printf(text, "\nline %u, column %u: $%04X = $%02X", row[0] / ULA_COUNTS,
                      row[0] % ULA_COUNTS, row[1], row[2]);
    }
}

/* Tells how the first wrong cell comes about. */
static void explain(const difference *d, buffer *text)
{
    const list want = d->want->list[0], got = d->got->list[0];
    if (d->output == 0 || want.count != 2 + ASSAY_ORIC_WIDTH * ASSAY_ORIC_HEIGHT ||
        got.count != want.count)
        return;
    uint32_t pixel = 0;
    while (pixel + 3 < want.count && want.word[2 + pixel] == got.word[2 + pixel]) pixel++;
    const uint32_t last = pixel / ASSAY_ORIC_WIDTH * ULA_COUNTS + pixel % ASSAY_ORIC_WIDTH / 6;
    arena memory = {0};
    frame f = frame_begin(d->in, &memory);
    for (uint32_t cycle = 0; assay_oric_ula_write(&f.c, cycle, &f.next_write, f.ram), cycle < last;
         cycle++) {
        if (ula_in_picture(&f.ula)) ula_fetch(&f.ula, f.ram, &(rule_set){0});
        ula_count(&f.ula);
    }
    const oric_ula *u = &f.ula;
    const unsigned address = ula_screen_address(u), byte = f.ram[address];
    buffer_printf(
        text, "First wrong cell: line %u, column %u, reached in %s with ink %u, paper %u%s%s%s.\n",
        u->line, u->column, u->hires ? "hires" : "text", u->ink, u->paper,
        u->style & ULA_STYLE_ALTERNATE ? ", alternate set" : "",
        u->style & ULA_STYLE_DOUBLE ? ", double height" : "",
        u->style & ULA_STYLE_BLINK ? ", blink" : "");
    buffer_printf(text, "$%04X holds $%02X%s", address, byte,
                  ula_is_attribute(byte) ? ", an attribute" : "");
    if (!ula_is_attribute(byte) && !ula_in_bitmap(u)) {
        const unsigned glyph = ula_glyph_address(u, byte);
        buffer_printf(text, ", and its glyph's row at $%04X holds $%02X", glyph, f.ram[glyph]);
    }
    buffer_puts(text, ".");
    arena_free(&memory);
}

/* Drops runs of writes, and then blanks runs of memory: halves first, down to a 32nd of each. */
static bool simplify(side *in, unsigned attempt, arena *memory)
{
    enum { PARTS = 62 };
    if (attempt >= 2 * PARTS) return false;
    const unsigned node = attempt % PARTS + 2, parts = 1U << (31 - __builtin_clz(node));
    const list writes = in->list[ULA_IN_WRITES];
    const size_t size = attempt < PARTS ? writes.count / 3 : in->list[ULA_IN_RAM].word[0];
    const size_t from = size * (node - parts) / parts, to = size * (node - parts + 1) / parts;
    if (attempt >= PARTS) {
        uint8_t *bytes = bytes_of(in->list[ULA_IN_RAM], memory);
        memset(bytes + from, ULA_BLANK, to - from);
        in->list[ULA_IN_RAM] = bytes_copy(memory, bytes, size);
    } else if (from < to) {
        uint32_t *kept = list_new(&in->list[ULA_IN_WRITES], memory, 3 * (size - (to - from)));
        memcpy(kept, writes.word, 3 * from * sizeof *kept);
        memcpy(kept + 3 * from, writes.word + 3 * to, 3 * (size - to) * sizeof *kept);
    }
    return true;
}

const suite oric_ula_suite = {
    .is = {.name = "oric.ula", .shape = SHAPE_PICTURE},
    .about = "The Oric's video chip: one frame, with the CPU's writes racing the beam",
    .fields = assay_oric_ula_fields,
    .model = model,
    SUITE_TABLE(rules, rule_count, rules),
    .group_count = 3,
    .group = group,
    .group_name = group_name,
    .group_noun = "kind of frame",
    .describe = describe,
    .explain = explain,
    .generate = ula_generate,
    .default_random = 240,
    .simplify = simplify,
    .keeps_list_bits = true,
    SUITE_TABLE(directed, directed_count, ula_directed),
    SUITE_TABLE(bugs, bug_count, ula_bugs),
    .shipped_grade = NETLIST,
};
