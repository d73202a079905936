#include "vectors/json_case.h"

static char *decimal(char *at, uint64_t value)
{
    char digits[40];
    char *first = digits + 20;
    do {
        *--first = (char)('0' + value % 10);
    } while (value /= 10);
    memcpy(at, first, 20);
    return at + (digits + 20 - first);
}

static void put_decimal(buffer *out, uint64_t value)
{
    out->length = (size_t)(decimal(buffer_reserve(out, 24), value) - out->data);
}

void json_write_string(buffer *out, const char *text)
{
    buffer_puts(out, "\"");
    for (; *text; text++) {
        if (*text == '"' || *text == '\\') buffer_puts(out, "\\");
        if ((unsigned char)*text < ' ') {
            buffer_printf(out, "\\u%04x", (unsigned)*text);
        } else {
            buffer_add(out, text, 1);
        }
    }
    buffer_puts(out, "\"");
}

/* Starts a member, after a comma unless it is the object's first. */
static void put_key(buffer *out, const char *name, size_t length)
{
    char *at = buffer_reserve(out, length + 4);
    if (at[-1] != '{' && at[-1] != ',') *at++ = ',';
    *at++ = '"';
    memcpy(at, name, length);
    memcpy(at + length, "\":", 3);
    out->length = (size_t)(at + length + 2 - out->data);
}

static void put_member(buffer *out, const char *name) { put_key(out, name, strlen(name)); }

/* Writes eight digits at once. `ten` is the digit for ten. */
static void hex_word(char *at, uint32_t word, char ten)
{
    const uint64_t each = UINT64_MAX / 255;
    uint64_t x = (word | (uint64_t)word << 16) & 0x0000FFFF0000FFFF;
    x = (x | x << 8) & 0x00FF00FF00FF00FF;
    x = (x | x << 4) & 15 * each;
    x += '0' * each + ((x + 6 * each) >> 4 & each) * (uint64_t)(ten - '9' - 1);
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++) at[i] = (char)(x >> (56 - 8 * i));
}

static void put_wide(buffer *out, uint64_t value)
{
    const unsigned zeros = (unsigned)__builtin_clzll(value | 1) / 4;
    char *at = buffer_reserve(out, 20);
    memcpy(at, "\"0x", 4);
    hex_word(at + 3, (uint32_t)(value << 4 * zeros >> 32), 'A');
    hex_word(at + 11, (uint32_t)(value << 4 * zeros), 'A');
    at[19 - zeros] = '"';
    out->length += 20 - zeros;
}

static void put_number(buffer *out, const slot *field, uint64_t value)
{
    if (field->bits > 53 || (!field->is_signed && value >> 53)) {
        put_wide(out, slot_holds(field, value) ? value & low_bits(field->bits) : value);
    } else if (field->is_signed && (int64_t)value < 0) {
        buffer_puts(out, "-");
        put_decimal(out, 0 - value);
    } else {
        put_decimal(out, value);
    }
}

static void put_hex(buffer *out, const uint32_t *words, size_t bytes)
{
    char *at = buffer_reserve(out, 2 * bytes + 10);
    *at++ = '"';
    for (size_t i = 0; i < bytes; i += 4) hex_word(at + 2 * i, words[i / 4], 'a');
    at[2 * bytes] = '"';
    out->length += 2 * bytes + 2;
}

static void put_rows(buffer *out, const outline *unit, list rows, list_kind kind)
{
    const unsigned width = list_width(kind);
    buffer_puts(out, "[");
    for (const uint32_t *row = rows.word; row < rows.word + rows.count; row += width) {
        char *at = buffer_reserve(out, 80 + MAX_NAME);
        if (row != rows.word) *at++ = ',';
        if (width > 1) *at++ = '[';
        at = decimal(at, row[0]);
        if (kind == LIST_PINS) {
            at += sprintf(at, ",\"%s\",%u", unit->pins[row[1]], row[2]);
        } else if (width > 1) {
            *at++ = ',';
            at = decimal(at, row[1]);
        }
        if (kind == LIST_BUS) {
            memcpy(at, row[2] ? ",\"write\"" : ",\"read\"\0", 9);
            at += row[2] ? 8 : 7;
        }
        if (width > 1) *at++ = ']';
        out->length = (size_t)(at - out->data);
    }
    buffer_puts(out, "]");
}

static void put_list(buffer *out, const outline *unit, list words, list_kind kind)
{
    const uint32_t *word = words.word;
    if (kind == LIST_BYTES) {
        put_hex(out, word + 1, word[0]);
    } else if (kind == LIST_IMAGE) {
        buffer_printf(out, "{\"width\":%u,\"height\":%u,\"rgba\":", word[0], word[1]);
        put_hex(out, word + 2, 4 * (size_t)(words.count - 2));
        buffer_puts(out, "}");
    } else {
        put_rows(out, unit, words, kind);
    }
}

static void put_side(buffer *out, const layout *unit, const slots *of, const side *s,
                     const uint64_t *mask)
{
    buffer_puts(out, "{");
    for (unsigned i = 0; i < of->fields; i++) {
        const slot *field = &of->slot[i];
        const uint64_t all = low_bits(field->bits), given = mask ? mask[i] & all : all;
        if (!given) continue;
        put_key(out, field->name, field->name_length);
        put_number(out, field, s->field[i]);
        if (given == all) continue;
        buffer_printf(out, ",\"%s_mask\":", field->name);
        put_number(out, &(slot){.bits = field->bits}, given);
    }
    for (unsigned i = 0; i < of->lists; i++) {
        const slot *named = &of->slot[of->fields + i];
        const bool inside =
            named->kind <= LIST_IMAGE || named->kind == LIST_MEMORY || named->kind >= LIST_READS;
        if (!inside || !s->list[i].word) continue;
        put_key(out, named->name, named->name_length);
        put_list(out, &unit->is, s->list[i], named->kind);
    }
    buffer_puts(out, "}");
}

static void put_run(buffer *out, const uint32_t *run)
{
    put_member(out, "run");
    if (run[0] == ASSAY_RUN_INSIDE) {
        buffer_printf(out, "{\"inside\":[%u,%u]}", run[1], run[2]);
        return;
    }
    if (run[2]) {
        buffer_printf(out, "{\"opcode\":%u}", run[2]);
        return;
    }
    buffer_puts(out, run[0] == ASSAY_RUN_CYCLES ? "{\"cycles\":" : "{\"instructions\":");
    put_decimal(out, run[1]);
    buffer_puts(out, "}");
}

static void put_pins(buffer *out, const layout *unit, const side *in)
{
    if (!in->list[IN_PINS].count) return;
    put_member(out, "pins");
    put_rows(out, &unit->is, in->list[IN_PINS], LIST_PINS);
}

static inline void put_after(buffer *out, const char *text, uint32_t number)
{
    buffer_puts(out, text);
    put_decimal(out, number);
}

/* `c` gives the reads' expected values, if it has any. */
static void put_steps(buffer *out, list steps, const test_case *c)
{
    static const char *const accesses[] = {",\"read\",", ",\"write\",", ",\"irq\","};
    const list reads = c && c->want.field ? c->want.list[OUT_READS] : (list){0};
    uint32_t read = 0;
    put_member(out, "steps");
    buffer_puts(out, "[");
    for (const uint32_t *step = steps.word; step < steps.word + steps.count; step += 4) {
        put_after(out, step == steps.word ? "[" : ",[", step[0]);
        put_after(out, accesses[step[1]], step[2]);
        if (step[1] == ASSAY_WRITE) {
            put_after(out, ",", step[3]);
        } else if (read < reads.count) {
            const uint32_t mask = c->read_mask ? c->read_mask[read] : UINT32_MAX;
            if (mask) put_after(out, ",", reads.word[read]);
            if (mask && mask != UINT32_MAX) put_after(out, ",", mask);
            if (!mask) buffer_puts(out, ",null");
            read++;
        }
        buffer_puts(out, "]");
    }
    buffer_puts(out, "]");
}

static void put_cycles(buffer *out, const layout *unit, const list *lists, bool with_sync)
{
    if (lists[OUT_CYCLES].word) {
        put_member(out, "cycles");
        put_rows(out, &unit->is, lists[OUT_CYCLES], LIST_BUS);
    } else if (lists[OUT_COUNT].word) {
        put_member(out, "cycles");
        put_decimal(out, *lists[OUT_COUNT].word);
    }
    if (with_sync && lists[OUT_SYNC].word) {
        put_member(out, "sync");
        put_rows(out, &unit->is, lists[OUT_SYNC], LIST_SYNC);
    }
}

static void put_timing(buffer *out, const layout *unit, const test_case *c)
{
    const uint32_t *run = c->in.list[IN_RUN].word;
    const bool pinned = c->in.list[IN_PINS].count != 0;
    if (c->want.field) put_cycles(out, unit, c->want.list, run[0] == ASSAY_RUN_CYCLES);
    put_pins(out, unit, &c->in);
    if (pinned || run[0] != ASSAY_RUN_INSTRUCTIONS || run[1] != 1 || run[2]) put_run(out, run);
}

void json_write_case(buffer *out, const layout *unit, const test_case *c, const char *extra)
{
    buffer_puts(out, "{");
    buffer_puts(out, extra);
    if (c->name) {
        put_member(out, "name");
        json_write_string(out, c->name);
    }
    if (unit->is.shape == SHAPE_DEVICE) {
        put_steps(out, c->in.list[IN_STEPS], c);
    } else {
        put_member(out, "initial");
        put_side(out, unit, &unit->in, &c->in, NULL);
        if (c->want.field) put_member(out, "final");
        if (c->want.field) put_side(out, unit, &unit->out, &c->want, c->mask);
    }
    if (unit->is.shape == SHAPE_PROCESSOR) put_timing(out, unit, c);
    buffer_puts(out, "}");
}

void json_write_request(buffer *out, const layout *unit, const side *in, uint64_t id,
                        const char *profile)
{
    buffer_puts(out, "{\"id\":");
    put_decimal(out, id);
    buffer_puts(out, ",\"unit\":\"");
    buffer_puts(out, unit->is.name);
    buffer_puts(out, "\"");
    if (*profile) {
        put_member(out, "profile");
        json_write_string(out, profile);
    }
    if (unit->is.shape == SHAPE_PROCESSOR) put_run(out, in->list[IN_RUN].word);
    if (unit->is.shape == SHAPE_DEVICE) {
        put_steps(out, in->list[IN_STEPS], NULL);
    } else {
        put_member(out, "initial");
        put_side(out, unit, &unit->in, in, NULL);
    }
    if (unit->is.shape == SHAPE_PROCESSOR) put_pins(out, unit, in);
    buffer_puts(out, "}\n");
}

void json_write_reply(buffer *out, const layout *unit, const test_case *c)
{
    buffer_puts(out, "{\"final\":");
    put_side(out, unit, &unit->out, &c->want, c->mask);
    if (unit->is.shape == SHAPE_PROCESSOR) put_cycles(out, unit, c->want.list, true);
    buffer_puts(out, "}");
}
