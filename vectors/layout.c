#include "vectors/layout.h"

#include <assay/bus.h>
#include <ctype.h>
#include <inttypes.h>
#include <strings.h>

const char *const shape_names[4] = {"record", "processor", "device", "picture"};

static void add_list(slots *s, const char *name, list_kind kind, bool required, const char *about)
{
    static const uint32_t zeros[2] = {0}, one_instruction[3] = {ASSAY_RUN_INSTRUCTIONS, 1, 0};
    s->empty[s->lists] = kind == LIST_RUN
                             ? (list){one_instruction, 3}
                             : (list){zeros, kind == LIST_IMAGE ? 2 : kind == LIST_BYTES};
    s->slot[s->fields + s->lists++] = (slot){.name = name,
                                             .name_length = strlen(name),
                                             .about = about,
                                             .kind = kind,
                                             .required = required};
}

static void add_declared(slots *s, const assay_field *fields, int outputs, arena *memory)
{
    size_t count = 0;
    while (fields && fields[count].name) count++;
    *s = (slots){.slot = arena_zeroed(memory, (count + MAX_LISTS) * sizeof(slot))};
    for (const assay_field *f = fields; f && f->name; f++) {
        if (f->is_output != outputs || f->type >= ASSAY_TYPE_words) continue;
        s->slot[s->fields++] = (slot){
            .name = f->name,
            .name_length = strlen(f->name),
            .about = f->about,
            .bits = (unsigned)f->bits,
            .is_signed = f->type == ASSAY_TYPE_s32 || f->type == ASSAY_TYPE_s64,
            .required = f->fallback == ASSAY_REQUIRED,
            .fallback = f->fallback == ASSAY_REQUIRED ? 0 : (uint64_t)f->fallback,
        };
    }
    s->fallbacks = arena_take(memory, s->fields * sizeof *s->fallbacks);
    for (unsigned i = 0; i < s->fields; i++) s->fallbacks[i] = s->slot[i].fallback;
    for (const assay_field *f = fields; f && f->name; f++) {
        if (f->is_output != outputs || f->type < ASSAY_TYPE_words) continue;
        add_list(s, f->name, (list_kind)(LIST_WORDS + f->type - ASSAY_TYPE_words),
                 f->fallback == ASSAY_REQUIRED, f->about);
    }
}

void layout_init(layout *l, const outline *is, const assay_field *fields, arena *memory)
{
    l->is = *is;
    add_declared(&l->in, fields, 0, memory);
    add_declared(&l->out, fields, 1, memory);
    for (unsigned i = 0; is->zero_registers && i < l->in.fields; i++)
        l->in.slot[i].required = false;
    if (is->shape == SHAPE_PROCESSOR) {
        add_list(&l->in, "run", LIST_RUN, false, "when to stop; one instruction if absent");
        add_list(&l->in, "ram", LIST_MEMORY, false, "address and value; the rest reads as 0");
        add_list(&l->in, "pins", LIST_PINS, false, "cycle, pin and level; pins start at 1");
        add_list(&l->out, "ram", LIST_MEMORY, true, "at least every address written");
        add_list(&l->out, "cycles", LIST_BUS, true, "address, value and direction of each cycle");
        add_list(&l->out, "sync", LIST_SYNC, true,
                 "with timed pins, the cycles that fetch opcodes");
        add_list(&l->out, "cycle_count", LIST_COUNT, true, "where `cycles` is only a number");
        if (is->has_transactions)
            add_list(&l->out, "transactions", LIST_TRANSACTIONS, true,
                     "address and kind of each access and fetch");
    } else if (is->shape == SHAPE_DEVICE) {
        add_list(&l->in, "steps", LIST_STEPS, true, "cycle, access, register and value");
        add_list(&l->out, "reads", LIST_READS, true, "the value of each read and irq step");
    }
}

int slot_find(const slots *s, const char *name, size_t length)
{
    for (unsigned i = 0; i < slot_count(s); i++) {
        if (s->slot[i].name_length == length && strncasecmp(s->slot[i].name, name, length) == 0) {
            return (int)i;
        }
    }
    return -1;
}

bool part_of(const part *p, const slot *s)
{
    if (p->shift + p->bits > s->bits) return false;
    return strcmp(s->name, p->field) == 0 ||
           (strncmp(s->name, "out_", 4) == 0 && strcmp(s->name + 4, p->field) == 0);
}

bool part_find(const layout *l, const slots *s, const char *name, unsigned *index, part *found)
{
    const size_t length = strcspn(name, ".");
    const int at = slot_find(s, name, length);
    if (at < 0 || (unsigned)at >= s->fields) return false;
    *index = (unsigned)at;
    *found = (part){.field = s->slot[at].name, .bits = s->slot[at].bits};
    if (!name[length]) return true;
    char *end;
    const unsigned long bit = strtoul(name + length + 1, &end, 10);
    if (isdigit((unsigned char)name[length + 1]) && !*end && bit < found->bits) {
        *found = (part){.field = found->field, .name = "bit", .shift = (unsigned)bit, .bits = 1};
        return true;
    }
    for (const part *p = l->is.parts; p && p->field; p++) {
        if (part_of(p, &s->slot[at]) && strcasecmp(p->name, name + length + 1) == 0) {
            *found = *p;
            return true;
        }
    }
    return false;
}

static bool not_a_number(const char *text, size_t length, bool hex, problem *why)
{
    const int shown = (int)MIN(length, 40);
    const char *exponent = memchr(text, 'E', length);
    if (!exponent) exponent = memchr(text, 'e', length);
    if (exponent && exponent + 1 < text + length && exponent[1] == '+') {
        return refuse(why,
                      "\"%.*s\" is a number that a spreadsheet has rounded; export the column "
                      "as text",
                      shown, text);
    }
    size_t digits = 0;
    while (digits < length && isxdigit((unsigned char)text[digits])) digits++;
    if (length && digits == length && !hex) {
        return refuse(why, "\"%.*s\" is not decimal; write 0x before it, or give --hex", shown,
                      text);
    }
    return refuse(why, "\"%.*s\" is not a whole number; write it like 255 or 0xFF", shown, text);
}

bool slot_parse(const slot *s, const char *text, size_t length, bool hex, bool any_width,
                uint64_t *value, problem *why)
{
    const char *at = text, *end = text + length;
    const bool negative = at < end && *at == '-';
    unsigned base = hex ? 16 : 10;
    if (negative || (at < end && *at == '+')) at++;
    if (end - at > 2 && at[0] == '0' && (at[1] | 32) == 'x') {
        at += 2;
        base = 16;
    } else if (at < end && *at == '$') {
        at++;
        base = 16;
    }
    if (at == end) return not_a_number(text, length, hex, why);
    uint64_t magnitude = 0;
    bool overflow = false;
    for (; at < end; at++) {
        const unsigned letter = (unsigned)(*at | 32) - 'a';
        const unsigned digit = *at >= '0' && *at <= '9' ? (unsigned)(*at - '0')
                               : letter < 6             ? letter + 10
                                                        : 16;
        if (digit >= base) return not_a_number(text, length, hex, why);
        overflow |= __builtin_mul_overflow(magnitude, base, &magnitude);
        overflow |= __builtin_add_overflow(magnitude, digit, &magnitude);
    }
    const bool as_bits = base == 16 && !negative && magnitude <= low_bits(s->bits);
    *value = as_bits ? slot_extend(s, magnitude) : negative ? 0 - magnitude : magnitude;
    const bool sign_kept = !magnitude || negative == (s->is_signed && (int64_t)*value < 0);
    if (!overflow && (any_width || as_bits || (sign_kept && slot_holds(s, *value)))) return true;
    const uint64_t most = low_bits(s->bits - s->is_signed);
    return refuse(why, "%.*s does not fit in %s's %u bits, which hold %" PRId64 " to %" PRIu64,
                  (int)MIN(length, 40), text, s->name, s->bits, s->is_signed ? (int64_t)~most : 0,
                  most);
}

const char *slot_format(const slot *s, uint64_t value, char text[24])
{
    if (s->is_signed || s->bits < 5) {
        snprintf(text, 24, "%" PRId64, (int64_t)value);
    } else {
        snprintf(text, 24, "0x%0*" PRIX64, (int)(MIN(s->bits, 64) + 3) / 4, value);
    }
    return text;
}
