/* Reads a subject's greeting: the units that it serves, and those that it declares itself. */
#include <assay/serve.h>
#include <jansson.h>
#include <strings.h>

#include "runner/stop.h"
#include "runner/subjects/subject.h"

typedef struct {
    const subject *subject;
    const char *unit;
} place;

#define REFUSE(at, format, ...) \
    die("%s: its greeting, under \"%s\": " format, (at)->subject->spec, (at)->unit, __VA_ARGS__)

static const char *kept(const char *text) { return arena_string(&forever, text, strlen(text)); }

/* Such names can go anywhere without quoting: into requests, CSV headers and conditions. */
static bool is_plain(const char *name, const char *marks)
{
    static const char word[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    size_t length = 0;
    while (name[length] && (strchr(word, name[length]) || strchr(marks, name[length]))) length++;
    return length && length <= MAX_NAME && !name[length];
}

static int index_of(const char *name, const char *const *names, int count)
{
    while (count-- && !(name && strcmp(names[count], name) == 0)) continue;
    return count;
}

static assay_field read_field(const place *at, const char *name, json_t *form, int is_output)
{
    static const char *const lists[] = {"words", "bytes", "image"};
    assay_field field = {kept(name), is_output, 0, 0, ASSAY_REQUIRED, ""};
    if (!is_plain(name, ""))
        REFUSE(at, "name the field \"%.80s\" with letters, digits and _", name);
    const int listed = index_of(json_string_value(form), lists, COUNT_OF(lists));
    if (listed >= 0) {
        field.type = ASSAY_TYPE_words + listed;
        return field;
    }
    const json_int_t bits =
        json_integer_value(json_is_object(form) ? json_object_get(form, "bits") : form);
    if (bits < 1 || bits > 64) REFUSE(at, "give \"%s\" a width of 1 to 64 bits", name);
    const json_t *fallback = json_object_get(form, "default");
    const bool is_signed = json_is_true(json_object_get(form, "signed"));
    field.bits = (int)bits;
    field.type = (bits > 32 ? ASSAY_TYPE_u64 : ASSAY_TYPE_u32) + is_signed;
    if (json_is_integer(fallback)) field.fallback = json_integer_value(fallback);
    const slot as_slot = {.bits = (unsigned)bits, .is_signed = is_signed};
    if (fallback && !slot_holds(&as_slot, (uint64_t)field.fallback)) {
        REFUSE(at, "the default of \"%s\" does not fit in its %d bits", name, field.bits);
    }
    return field;
}

/* Returns the declared fields, and says whether there are lists among them. */
static const assay_field *read_fields(const place *at, json_t *form, bool *has_lists)
{
    json_t *sides[2] = {json_object_get(form, "inputs"), json_object_get(form, "outputs")};
    const size_t total = json_object_size(sides[0]) + json_object_size(sides[1]);
    assay_field *fields = arena_zeroed(&forever, (total + 1) * sizeof *fields), *next = fields;
    for (int outputs = 0; outputs < 2; outputs++) {
        unsigned counts[2] = {0};
        const char *name;
        json_t *value;
        json_object_foreach(sides[outputs], name, value)
        {
            *next = read_field(at, name, value, outputs);
            counts[next++->type >= ASSAY_TYPE_words]++;
        }
        if (counts[0] > MAX_FIELDS || counts[1] > MAX_LISTS) {
            REFUSE(at, "the limit is %d numbers and %d lists each way", MAX_FIELDS, MAX_LISTS);
        }
        *has_lists |= counts[1] != 0;
    }
    return fields;
}

static bool same_fields(const assay_field *a, const assay_field *b)
{
    for (; a && b && a->name && b->name; a++, b++) {
        if (strcmp(a->name, b->name) != 0 || a->is_output != b->is_output || a->bits != b->bits) {
            return false;
        }
    }
    return (!a || !a->name) && (!b || !b->name);
}

static const unit *read_own_unit(const place *at, json_t *form)
{
    outline is = {.name = kept(at->unit)};
    bool has_lists = false;
    const assay_field *fields = read_fields(at, form, &has_lists);
    const char *shape_name = json_string_value(json_object_get(form, "shape"));
    if (!is_plain(at->unit, ".-"))
        REFUSE(at, "name a unit with up to %d letters, digits and ._-", MAX_NAME);
    if (index_of(shape_name, shape_names, 4) == SHAPE_DEVICE) {
        const json_int_t registers = json_integer_value(json_object_get(form, "registers"));
        const json_int_t bits = json_integer_value(json_object_get(form, "bits"));
        if (registers < 1 || registers > UINT32_MAX || bits < 1 || bits > 32) {
            REFUSE(at, "a device needs \"registers\", a count, and \"bits\", 1 to %d", 32);
        }
        is.shape = SHAPE_DEVICE;
        is.registers = (unsigned)registers;
        is.data_bits = (unsigned)bits;
        is.has_irq = json_is_true(json_object_get(form, "irq"));
        return unit_declare(&is, NULL);
    }
    if (index_of(shape_name, shape_names, 4) == SHAPE_PROCESSOR ||
        !json_object_size(json_object_get(form, "inputs")) ||
        !json_object_size(json_object_get(form, "outputs"))) {
        REFUSE(at,
               "assay has no such unit; see `assay list`, or declare a record of your own with "
               "%s",
               "\"inputs\" and \"outputs\"");
    }
    for (const assay_field *f = fields; f->name; f++) {
        for (const assay_field *g = fields; g < f; g++) {
            if (strcasecmp(f->name, g->name) == 0) REFUSE(at, "\"%s\" names two fields", f->name);
        }
    }
    is.shape = has_lists ? SHAPE_PICTURE : SHAPE_RECORD;
    return unit_declare(&is, fields);
}

static int by_first_address(const void *a, const void *b)
{
    const uint32_t x = *(const uint32_t *)a, y = *(const uint32_t *)b;
    return (x > y) - (x < y);
}

static windows read_windows(const place *at, const json_t *ram, unsigned address_bits)
{
    uint32_t *bound = arena_take(&forever, 2 * json_array_size(ram) * sizeof *bound);
    if (ram && !json_array_size(ram)) REFUSE(at, "write \"ram\" like %s", "[[0,767],[1024,49151]]");
    for (size_t i = 0; i < json_array_size(ram); i++) {
        json_int_t first = -1, last = -1;
        json_unpack(json_array_get(ram, i), "[II!]", &first, &last);
        if (first < 0 || last < first || (uint64_t)last > low_bits(address_bits)) {
            REFUSE(at, "window %zu of \"ram\" is not a first and a last address of %u bits", i + 1,
                   address_bits);
        }
        bound[2 * i] = (uint32_t)first;
        bound[2 * i + 1] = (uint32_t)last;
    }
    qsort(bound, json_array_size(ram), 2 * sizeof *bound, by_first_address);
    return (windows){bound, json_array_size(ram)};
}

static void read_limits(const place *at, json_t *form, offer *o)
{
    static const char *const levels[] = {"state", "count", "bus", "transactions"};
    const outline *is = &o->unit->layout.is;
    const json_t *level = json_object_get(form, "level"),
                 *without = json_object_get(form, "without");
    const char *variant = json_string_value(json_object_get(form, "profile"));
    o->level =
        level ? index_of(json_string_value(level), levels, 3 + is->has_transactions) : ASSAY_STATE;
    if (o->level < 0)
        REFUSE(at, "\"level\" is %s",
               is->has_transactions ? "\"state\", \"count\", \"bus\" or \"transactions\""
                                    : "\"state\", \"count\" or \"bus\"");
    if (is->untimed) o->level = ASSAY_STATE;
    o->pins = json_is_true(json_object_get(form, "pins"));
    if (is->shape == SHAPE_PROCESSOR) {
        o->ram = read_windows(at, json_object_get(form, "ram"), is->address_bits);
    }
    o->profile = unit_profile(o->unit, variant);
    if (variant && !o->profile)
        REFUSE(at, "no profile \"%.60s\"; see `assay list %s`", variant, is->name);
    if (without && !json_is_array(without)) REFUSE(at, "%s is an array of names", "\"without\"");
    for (size_t i = 0; i < json_array_size(without); i++) {
        const char *name = json_string_value(json_array_get(without, i));
        if (!name || !unit_outputs(o->unit, name, strlen(name), o->without)) {
            REFUSE(at, "\"without\" lists \"%.60s\", which is no output; see `assay list %s`",
                   name ? name : "?", is->name);
        }
    }
}

static void read_offer(const place *at, json_t *form, offer *o)
{
    if (!json_is_object(form)) REFUSE(at, "describe a unit with an object, such as %s", "{}");
    o->unit = unit_find(at->unit);
    if (!o->unit) {
        o->unit = read_own_unit(at, form);
    } else if (json_object_get(form, "inputs")) {
        bool has_lists = false;
        if (!same_fields(read_fields(at, form, &has_lists), suite_fields(o->unit->suite))) {
            REFUSE(at,
                   "its fields are not those that `assay list %s` shows; use assay's header, or "
                   "give your unit another name",
                   at->unit);
        }
    }
    read_limits(at, form, o);
}

void subject_greeted(subject *s, const char *greeting)
{
    json_error_t error;
    json_t *root = json_loads(greeting, JSON_REJECT_DUPLICATES, &error);
    if (!root) die("%s: its greeting is not JSON: %s, in: %.200s", s->spec, error.text, greeting);
    const json_t *version = json_object_get(root, "assay");
    json_t *units = json_object_get(root, "units"), *form;
    if (!json_is_integer(version) || !json_object_size(units)) {
        die("%s: its first line is not a greeting: %.200s\nStart with one like "
            "{\"assay\":1,\"name\":\"my core\",\"units\":{\"UNIT\":{}}}",
            s->spec, greeting);
    }
    if (json_integer_value(version) != 1) {
        die("%s: it speaks version %lld of the pipe, and this assay speaks 1; upgrade assay",
            s->spec, (long long)json_integer_value(version));
    }
    const char *name = json_string_value(json_object_get(root, "name"));
    s->name = s->label = kept(name && *name ? name : s->spec);
    s->greeting = kept(greeting);
    s->binary =
        s->kind == SUBJECT_PLUGIN || json_integer_value(json_object_get(root, "binary")) == 1;
    s->offers =
        arena_zeroed(&forever, (json_object_size(units) + suite_count()) * sizeof *s->offers);
    json_object_foreach(units, name, form)
    {
        read_offer(&(place){s, name}, form, &s->offers[s->offer_count++]);
    }
    subject_offer_carried(s);
    json_decref(root);
}
