#include "vectors/csv_write.h"

static uint64_t given_bits(const layout *unit, const test_case *c, unsigned at)
{
    return (c->mask ? c->mask[at] : UINT64_MAX) & low_bits(unit->out.slot[at].bits);
}

void csv_note_case(csv_extras *extras, const layout *unit, const test_case *c)
{
    for (unsigned i = 0; i < unit->out.fields; i++) {
        const uint64_t given = given_bits(unit, c, i);
        extras->mask[i] |= given && given != low_bits(unit->out.slot[i].bits);
    }
    extras->doubt |= c->doubted;
}

static void put_cell(buffer *out, const char *text)
{
    buffer_puts(out, text);
    buffer_puts(out, ",");
}

static void end_row(buffer *out) { out->data[out->length - 1] = '\n'; }

void csv_write_header(buffer *out, const layout *unit, const csv_extras *extras)
{
    for (unsigned i = 0; i < unit->in.fields; i++) put_cell(out, unit->in.slot[i].name);
    for (unsigned i = 0; i < unit->out.fields; i++) {
        put_cell(out, unit->out.slot[i].name);
        if (extras->mask[i]) buffer_printf(out, "%s_mask,", unit->out.slot[i].name);
    }
    if (extras->doubt) put_cell(out, "doubt");
    end_row(out);
}

void csv_write_case(buffer *out, const layout *unit, const csv_extras *extras, const test_case *c,
                    const char *doubt)
{
    char text[24];
    for (unsigned i = 0; i < unit->in.fields; i++)
        put_cell(out, slot_format(&unit->in.slot[i], c->in.field[i], text));
    for (unsigned i = 0; i < unit->out.fields; i++) {
        const slot *field = &unit->out.slot[i];
        const uint64_t given = given_bits(unit, c, i);
        put_cell(out, given ? slot_format(field, c->want.field[i], text) : "");
        if (extras->mask[i]) put_cell(out, slot_format(&(slot){.bits = field->bits}, given, text));
    }
    if (extras->doubt) put_cell(out, c->doubted ? doubt : "");
    end_row(out);
}
