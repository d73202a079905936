/* A vector file that is a table whose columns are a unit's fields. */
#include <strings.h>

#include "vectors/csv_rows.h"
#include "vectors/json_case.h"
#include "vectors/reader.h"

typedef enum { OTHER, INPUT, OUTPUT, MASK, NAME, DOUBT } column_use;

typedef struct {
    column_use use;
    unsigned slot;
} column;

typedef struct {
    csv_row row;
    column columns[CSV_MAX_CELLS];
    size_t count, used; /* columns, and those up to the last that is used */
    buffer header;      /* its cells, to know it if it is repeated */
    size_t last_width;  /* of the last used cell, while all rows have agreed on it */
    unsigned agreeing;  /* how many have */
} table;

enum { MOST_TITLE_LINES = 200 };

static bool recognise(const reader *r)
{
    return !memchr(stream_here(&r->stream), 0, MIN(stream_left(&r->stream), 4096));
}

static const char *renamed(const reader *r, const char *name)
{
    for (const char *const *map = r->options.map; map && *map; map++) {
        const char *ours = strrchr(*map, '=');
        const size_t length = (size_t)(ours - *map);
        if (strlen(name) == length && strncasecmp(name, *map, length) == 0) return ours + 1;
    }
    return name;
}

/* A processor's registers are both inputs and outputs, so its outputs are written out_NAME. */
static int find_output(const layout *unit, const char *name, size_t length)
{
    const bool prefixed = length > 4 && strncasecmp(name, "out_", 4) == 0;
    int at = slot_find(&unit->in, name, length) < 0 ? slot_find(&unit->out, name, length) : -1;
    if (at < 0 && prefixed) at = slot_find(&unit->out, name + 4, length - 4);
    return at < (int)unit->out.fields ? at : -1;
}

static column classify(const layout *unit, const char *name)
{
    const size_t length = strlen(name);
    int at = slot_find(&unit->in, name, length);
    if (at >= 0 && at < (int)unit->in.fields) return (column){INPUT, (unsigned)at};
    if ((at = find_output(unit, name, length)) >= 0) return (column){OUTPUT, (unsigned)at};
    if (length > 5 && strcasecmp(name + length - 5, "_mask") == 0) {
        if ((at = find_output(unit, name, length - 5)) >= 0) return (column){MASK, (unsigned)at};
    }
    if (strcasecmp(name, "name") == 0) return (column){NAME, 0};
    return (column){strcasecmp(name, "doubt") == 0 ? DOUBT : OTHER, 0};
}

static const char *heading(const reader *r, const csv_row *row, size_t index)
{
    size_t length;
    return renamed(r, csv_cell(row, index, &length));
}

/* How many of the row's cells name fields of the unit. */
static unsigned likeness(const reader *r, const csv_row *row)
{
    unsigned fields = 0;
    for (size_t i = 0; row->complete && i < MIN(row->count, CSV_MAX_CELLS); i++) {
        const column_use use = classify(r->unit, heading(r, row, i)).use;
        fields += use == INPUT || use == OUTPUT;
    }
    return fields;
}

/* Finds the line and separator that name the most fields; what is above them is a title. */
static bool find_header(reader *r, uint64_t *start, char *separator, problem *why)
{
    stream *s = &r->stream;
    csv_row *row = &((table *)r->state)->row;
    bool more = true;
    for (unsigned line = 0; line < MOST_TITLE_LINES; line++) {
        if (!csv_skip_blanks(s, false, &more, why)) return false;
        if (!more) break;
        const uint64_t here = stream_offset(s);
        const bool data = *stream_here(s) >= '0' && *stream_here(s) <= '9';
        if (data && r->likeness > 1) break;
        for (const char *tried = ",;\t|"; *tried; tried++) {
            csv_row_free(row);
            csv_row_init(row, *tried);
            if (!csv_read_row(row, s, why) || !stream_seek(s, here, why)) return false;
            if (likeness(r, row) <= r->likeness) continue;
            r->likeness = likeness(r, row);
            *start = here;
            *separator = *tried;
        }
        if (!csv_skip_line(s, why)) return false;
    }
    csv_row_free(row);
    csv_row_init(row, *separator);
    return true;
}

static bool has_column(const table *t, size_t before, column wanted)
{
    for (size_t i = 0; i < before; i++) {
        if (t->columns[i].use == wanted.use && t->columns[i].slot == wanted.slot) return true;
    }
    return false;
}

static bool read_header(reader *r, table *t, problem *why)
{
    const layout *unit = r->unit;
    const char *called = unit->is.name;
    bool has_output = r->options.inputs_only;
    if (t->row.count > CSV_MAX_CELLS)
        return refuse(why, "over %d columns, the limit", CSV_MAX_CELLS);
    t->count = t->row.count;
    for (size_t i = 0; i < t->count; i++) t->columns[i] = classify(unit, heading(r, &t->row, i));
    for (unsigned i = 0; i < unit->in.fields; i++) {
        const char *name = unit->in.slot[i].name;
        if (!unit->in.slot[i].required || has_column(t, t->count, (column){INPUT, i})) continue;
        return refuse(why,
                      "no column gives the input \"%s\" of %s; name the right unit, or rename "
                      "a column with --map THEIRS=%s",
                      name, called, name);
    }
    for (size_t i = 0; i < t->count; i++) {
        const char *name = heading(r, &t->row, i);
        const column_use use = t->columns[i].use;
        has_output |= use == OUTPUT;
        if (use != OTHER && has_column(t, i, t->columns[i])) {
            return refuse(why, "there are two columns \"%.60s\"; keep one", name);
        }
        if (use != OTHER) {
            t->used = i + 1;
        } else if (strncasecmp(name, "out", 3) == 0) {
            return refuse(why,
                          "%s has no output \"%.60s\"; see `assay list %s`, and rename it with "
                          "--map",
                          called, name, called);
        } else if (*name) {
            buffer_printf(&r->notice, "%s\"%.60s\"", r->notice.length ? ", " : "", name);
        }
    }
    if (r->notice.length) buffer_printf(&r->notice, ": not a field of %s, so not read", called);
    if (has_output) return true;
    return refuse(why,
                  "no column is an output of %s, such as \"%s\"; add one, or rename one with "
                  "--map",
                  called, unit->out.slot[0].name);
}

/* Moves to the next row, past any repeat of the header where tables were joined. */
static bool advance(reader *r, problem *why)
{
    const buffer *header = &((table *)r->state)->header;
    const column_use first = ((table *)r->state)->columns[0].use;
    stream *s = &r->stream;
    for (;;) {
        bool more;
        if (!csv_skip_blanks(s, first == NAME || first == OTHER, &more, why)) return false;
        r->next = more ? stream_offset(s) : READER_END;
        if (!more || strncmp(stream_here(s), header->data, header->length) != 0) return true;
        if (!csv_skip_line(s, why)) return false;
    }
}

static bool open_table(reader *r, problem *why)
{
    static const char versioned[] = "# assay vectors ";
    stream *s = &r->stream;
    table *t = r->state = zeroed(1, sizeof *t);
    uint64_t start = stream_offset(s);
    char separator = ',';
    csv_row_init(&t->row, separator);
    if (strncmp(stream_here(s), versioned, strlen(versioned)) == 0 &&
        strtoul(stream_here(s) + strlen(versioned), NULL, 10) > VECTOR_FORMAT) {
        refuse(why, "this assay reads vector formats up to %d; upgrade", VECTOR_FORMAT);
    } else if (r->unit->in.lists || r->unit->out.lists) {
        refuse(why,
               "this is not JSON, and a case of %s does not fit in a row of a table; name the "
               "right unit, or see `assay gen %s` for its format",
               r->unit->is.name, r->unit->is.name);
    } else if (!find_header(r, &start, &separator, why) || !stream_seek(s, start, why)) {
        return false;
    } else if (!r->likeness) {
        refuse(why,
               "no line names the fields of %s; add a header row with the names that `assay "
               "list %s` shows, or rename columns with --map",
               r->unit->is.name, r->unit->is.name);
    } else {
        buffer_add(&t->header, stream_here(s), strcspn(stream_here(s), "\r\n"));
        if (!csv_read_row(&t->row, s, why)) return false;
        if (read_header(r, t, why)) return advance(r, why);
    }
    return reader_fail_at(r, start, false, why);
}

static bool read_cell(const reader *r, column at, const char *text, size_t length, test_case *c,
                      arena *memory, problem *why)
{
    const bool hex = r->options.hex;
    if (at.use == NAME && length) c->name = arena_string(memory, text, length);
    if (at.use == DOUBT) c->doubted = length != 0;
    if (at.use == INPUT) {
        const slot *input = &r->unit->in.slot[at.slot];
        if (!length) return !input->required || refuse(why, "%s is empty; fill it in", input->name);
        return slot_parse(input, text, length, hex, false, &c->in.field[at.slot], why);
    }
    if (!length || (at.use != OUTPUT && at.use != MASK)) return true;
    const slot *output = &r->unit->out.slot[at.slot];
    if (at.use == OUTPUT) {
        return slot_parse(output, text, length, hex, false, &c->want.field[at.slot], why);
    }
    const slot mask = {.name = output->name, .bits = output->bits};
    return slot_parse(&mask, text, length, hex, false, &c->mask[at.slot], why);
}

/* A file cut inside its last number still parses. Where the column has a fixed width, it shows. */
static bool check_ending(table *t, problem *why)
{
    size_t width;
    csv_cell(&t->row, t->used - 1, &width);
    const bool at_the_end = t->row.unterminated && t->row.count == t->used;
    if (at_the_end && t->agreeing >= 3 && width < t->last_width && t->last_width > 2) {
        return refuse(why,
                      "the last cell is shorter than all above it and the line does not end, so "
                      "the file seems cut short; get it again, or end the line if it is whole");
    }
    if (!t->agreeing) t->last_width = width;
    if (width != t->last_width) t->last_width = 0;
    t->agreeing += t->agreeing < 3;
    return true;
}

static bool read_cells(reader *r, table *t, test_case *c, arena *memory, problem *why)
{
    const size_t outputs = r->unit->out.fields * sizeof(uint64_t);
    bool given[MAX_FIELDS] = {0};
    size_t length = 0;
    if (!t->row.complete) return refuse(why, "a quote is misplaced or never closed; mend it");
    if (t->row.count < t->used) {
        return refuse(why,
                      "the row has %zu cells and the header %zu; complete it, or start it with "
                      "# if it is a remark",
                      t->row.count, t->count);
    }
    for (size_t i = t->count; i < t->row.count; i++) {
        if (i < CSV_MAX_CELLS) csv_cell(&t->row, i, &length);
        if (length || i >= CSV_MAX_CELLS) {
            return refuse(why,
                          "the row has %zu cells and the header %zu; quote any cell that holds "
                          "the separator",
                          t->row.count, t->count);
        }
    }
    case_begin(c, r->unit, r->next, memory);
    c->want.field = arena_zeroed(memory, outputs);
    c->mask = memset(arena_take(memory, outputs), 0xFF, outputs);
    for (size_t i = 0; i < t->used; i++) {
        const char *text = csv_cell(&t->row, i, &length);
        if (t->columns[i].use == OUTPUT) given[t->columns[i].slot] = length != 0;
        if (!read_cell(r, t->columns[i], text, length, c, memory, why)) {
            const slots *of = t->columns[i].use == INPUT ? &r->unit->in : &r->unit->out;
            return refuse(why, "column %zu (%s): %s", i + 1, of->slot[t->columns[i].slot].name,
                          why->text);
        }
    }
    for (unsigned i = 0; i < r->unit->out.fields; i++) c->mask[i] = given[i] ? c->mask[i] : 0;
    return check_ending(t, why);
}

static bool read_case(reader *r, test_case *c, arena *memory, problem *why)
{
    table *t = r->state;
    if (!csv_read_row(&t->row, &r->stream, why)) return false;
    if (!read_cells(r, t, c, memory, why)) return reader_fail_at(r, r->next, false, why);
    return advance(r, why);
}

static bool guess(reader *r, uint64_t offset, problem *why)
{
    return stream_seek(&r->stream, offset - 1, why) && csv_skip_line(&r->stream, why) &&
           advance(r, why);
}

static void close_table(reader *r)
{
    table *t = r->state;
    csv_row_free(&t->row);
    buffer_free(&t->header);
}

const vector_format csv_format = {.recognise = recognise,
                                  .open = open_table,
                                  .guess = guess,
                                  .read = read_case,
                                  .close = close_table,
                                  .is_text = true,
                                  .ending = ".csv"};
