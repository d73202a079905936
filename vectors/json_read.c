#include <strings.h>

#include "vectors/json_case.h"
#include "vectors/json_lists.h"

/* In the order that they usually come. */
typedef enum {
    KEY_NAME,
    KEY_INITIAL,
    KEY_FINAL,
    KEY_CYCLES,
    KEY_PINS,
    KEY_SYNC,
    KEY_ID,
    KEY_RUN,
    KEY_STEPS,
    KEY_DOUBT,
    KEY_UNIT,
    KEY_ASSAY,
    KEY_UNSUPPORTED,
    KEY_ABORTED,
    KEY_OTHER
} key;

static const char *const key_names[JSON_CASE_KEYS] = {
    "name", "initial", "final", "cycles", "pins",  "sync",        "id",
    "run",  "steps",   "doubt", "unit",   "assay", "unsupported", "aborted"};

void json_keys_init(json_keys *keys, const layout *unit)
{
    keys->unit = unit;
    for (unsigned i = 0; i < JSON_CASE_KEYS; i++) keys->top[i] = json_word_of(key_names[i]);
    for (int outputs = 0; outputs < 2; outputs++) {
        const slots *of = outputs ? &unit->out : &unit->in;
        for (unsigned i = 0; i < slot_count(of); i++) {
            const slot *field = &of->slot[i];
            (outputs ? keys->out : keys->in)[i] = json_word_of(field->name);
            if (i < of->fields)
                keys->most[outputs][i] = (uint32_t)low_bits(field->bits - field->is_signed);
        }
    }
}

/* Reads numbers for as long as they come in their declared order, written in the usual way.
 * Returns how many did, and leaves *p after the last. */
static inline __attribute__((always_inline)) unsigned quick_numbers(const char **p,
                                                                    const json_word *words,
                                                                    const uint32_t *most,
                                                                    unsigned count, uint64_t *field)
{
    const char *at = *p, *end = at;
    json_digit_map map = json_map_digits(at);
    unsigned i = 0;
    for (; i < count && json_quick_mark(&at, i ? ',' : '{') && json_is(at, &words[i]);
         i++, end = at) {
        at += words[i].length;
        if (!json_quick_mark(&at, ':')) break;
        const uint64_t value =
            most[i] < 10000 ? json_few_digits(&at, &map) : json_digits(&at, &map);
        if (value > most[i]) break;
        field[i] = value;
    }
    *p = end;
    return i;
}

typedef struct {
    json_scan *scan;
    const json_keys *keys;
    test_case *c;
    json_reply *reply; /* NULL for a vector */
} reading;

static uint64_t *masks_of(const reading *r)
{
    const size_t size = r->keys->unit->out.fields * sizeof *r->c->mask;
    if (!r->c->mask) r->c->mask = memset(arena_take(r->scan->memory, size), 0xFF, size);
    return r->c->mask;
}

/* The value of a key in "initial" or "final" that names no field. */
static const char *stranger_at(const reading *r, const char *p, bool outputs, const char *name,
                               const char *named_at)
{
    const layout *unit = r->keys->unit;
    const size_t length = strlen(name);
    if (r->reply) return json_skip(r->scan, p, 2);
    if (outputs && length > 5 && strcasecmp(name + length - 5, "_mask") == 0) {
        const int at = slot_find(&unit->out, name, length - 5);
        if (at >= 0 && (unsigned)at < unit->out.fields) {
            const slot bits = {.name = name, .bits = unit->out.slot[at].bits};
            return json_long_number(r->scan, p, &bits, false, &masks_of(r)[at]);
        }
    }
    return json_fail(r->scan, named_at, "%s has no %s \"%.40s\"; `assay list %s` shows its fields",
                     unit->is.name, outputs ? "output" : "input", name, unit->is.name);
}

static const char *note_absent(const reading *r, const char *p, const char *start, bool outputs,
                               unsigned quick, const uint64_t *seen)
{
    const layout *unit = r->keys->unit;
    const slots *of = outputs ? &unit->out : &unit->in;
    for (unsigned i = quick; i < slot_count(of); i++) {
        if (seen[i / 64] >> i % 64 & 1) continue;
        if (outputs && i < of->fields) masks_of(r)[i] = 0;
        if (!outputs && of->slot[i].required && of->slot[i].kind != LIST_STEPS) {
            return json_fail(r->scan, start, "the input \"%s\" of %s is missing; add it",
                             of->slot[i].name, unit->is.name);
        }
    }
    return p;
}

static inline __attribute__((always_inline)) const char *side_at(const reading *r, const char *p,
                                                                 bool outputs)
{
    json_scan *s = r->scan;
    const layout *unit = r->keys->unit;
    const slots *of = outputs ? &unit->out : &unit->in;
    const json_word *words = outputs ? r->keys->out : r->keys->in;
    side *into = outputs ? &r->c->want : &r->c->in;
    const unsigned count = slot_count(of);
    const bool any_width = r->reply != NULL;
    const char *start = p;
    uint64_t seen[(MAX_SLOTS + 63) / 64] = {0}; /* a bit for each slot after the quick ones */
    bool more;
    const unsigned quick =
        quick_numbers(&p, words, r->keys->most[outputs], of->fields, into->field);
    unsigned at = quick, numbers = quick;
    p = quick ? json_next(s, p, '}', &more) : json_open(s, p, '{', &more);
    for (; more; p = json_next(s, p, '}', &more)) {
        const char *named_at = p, *name = NULL;
        while (at < count && !LIKELY(json_is(p, &words[at]))) at++;
        if (LIKELY(at < count)) {
            p += words[at].length;
        } else {
            size_t length;
            if (!(p = json_string_at(s, p, &name, &length))) return NULL;
            at = (unsigned)slot_find(of, name, length);
        }
        if (!(p = json_mark(s, p, ':'))) return NULL;
        if (at >= count) {
            p = stranger_at(r, p, outputs, name, named_at);
            at = 0;
            continue;
        }
        const slot *field = &of->slot[at];
        if (at < quick || seen[at / 64] >> at % 64 & 1)
            return json_fail(s, named_at, "\"%s\" is given twice; keep one", field->name);
        if (!LIKELY(*p != 'n') && strncmp(p, "null", 4) == 0) {
            p += 4;
            continue;
        }
        seen[at / 64] |= UINT64_C(1) << at % 64;
        if (at < of->fields) {
            const uint64_t most = low_bits(field->bits - field->is_signed);
            p = json_number(s, p, field, most, any_width, &into->field[at]);
            numbers++;
        } else {
            p = json_list(s, p, &unit->is, field->kind, any_width, &into->list[at - of->fields]);
        }
        at++;
    }
    const bool complete = numbers == of->fields && unit->is.shape != SHAPE_PICTURE;
    return !p || complete ? p : note_absent(r, p, start, outputs, quick, seen);
}

static const char *cycles_at(const reading *r, const char *p)
{
    list *lists = r->c->want.list;
    const outline *unit = &r->keys->unit->is;
    if (*p != '[') return json_list(r->scan, p, unit, LIST_COUNT, false, &lists[OUT_COUNT]);
    p = json_list(r->scan, p, unit, LIST_BUS, r->reply != NULL, &lists[OUT_CYCLES]);
    *list_new(&lists[OUT_COUNT], r->scan->memory, 1) = lists[OUT_CYCLES].count / 3;
    return p;
}

/* "unsupported" and "aborted" are true, false or a reason. */
static const char *declined_at(const reading *r, const char *p, uint32_t why)
{
    size_t length;
    if (*p == '"' || *p == 't') r->reply->declined = why;
    if (*p != '"') return json_skip(r->scan, p, 1);
    return json_string_at(r->scan, p, &r->reply->reason, &length);
}

static const char *origin_at(const reading *r, const char *p, key which)
{
    static const slot number = {.name = "the format's version", .bits = 32};
    const char *text = "", *name = r->keys->unit->is.name, *end;
    size_t length;
    uint64_t version = 0;
    if (which == KEY_UNIT) {
        end = json_string_at(r->scan, p, &text, &length);
        if (!end || strcmp(text, name) == 0) return end;
        return json_fail(r->scan, p, "these are vectors of %.64s, not of %s", text, name);
    }
    end = json_long_number(r->scan, p, &number, false, &version);
    if (!end || version <= VECTOR_FORMAT) return end;
    return json_fail(r->scan, p, "this is vector format %u, and this assay reads up to %d; upgrade",
                     (unsigned)version, VECTOR_FORMAT);
}

static inline __attribute__((always_inline)) const char *member_at(const reading *r, const char *p,
                                                                   key which)
{
    static const slot id = {.name = "an id", .bits = 64};
    json_scan *s = r->scan;
    test_case *c = r->c;
    const outline *unit = &r->keys->unit->is;
    const bool processor = unit->shape == SHAPE_PROCESSOR;
    size_t length;
    if (which == KEY_FINAL) return side_at(r, p, true);
    if (which == KEY_CYCLES && processor && *p != 'n') return cycles_at(r, p);
    if (which == KEY_SYNC && processor) {
        return json_list(s, p, unit, LIST_SYNC, false, &c->want.list[OUT_SYNC]);
    }
    if (r->reply) {
        r->reply->has_id |= which == KEY_ID;
        if (which == KEY_ID) return json_number(s, p, &id, UINT64_MAX, false, &r->reply->id);
        if (which == KEY_UNSUPPORTED) return declined_at(r, p, ASSAY_UNSUPPORTED);
        if (which == KEY_ABORTED) return declined_at(r, p, ASSAY_ABORTED);
        return json_skip(s, p, 1);
    }
    if (which == KEY_INITIAL) return side_at(r, p, false);
    if (which == KEY_NAME && *p == '"') return json_string_at(s, p, &c->name, &length);
    if (which == KEY_PINS && processor) {
        return json_list(s, p, unit, LIST_PINS, false, &c->in.list[IN_PINS]);
    }
    if (which == KEY_RUN && processor) {
        return json_list(s, p, unit, LIST_RUN, false, &c->in.list[IN_RUN]);
    }
    if (which == KEY_STEPS && unit->shape == SHAPE_DEVICE) return json_steps(s, p, unit, c);
    if (which == KEY_UNIT || which == KEY_ASSAY) return origin_at(r, p, which);
    c->doubted |= which == KEY_DOUBT && *p == '"';
    return json_skip(s, p, 2);
}

static const char *key_at(const reading *r, const char *p, key *which)
{
    const json_word *words = r->keys->top;
    for (; *which < KEY_OTHER; ++*which) {
        if (json_is(p, &words[*which])) return p + words[*which].length;
    }
    const char *name;
    size_t length;
    if (!(p = json_string_at(r->scan, p, &name, &length))) return NULL;
    *which = 0;
    while (*which < KEY_OTHER && strcasecmp(key_names[*which], name) != 0) ++*which;
    return p;
}

/* Reads the object, and gives a bit for each key that it has. */
static const char *object_at(const reading *r, const char *p, unsigned *seen)
{
    json_scan *s = r->scan;
    const slots *outputs = &r->keys->unit->out;
    key which = KEY_NAME;
    bool more;
    r->c->want.field = arena_take(s->memory, outputs->fields * sizeof(uint64_t));
    for (p = json_open(s, p, '{', &more); more; p = json_next(s, p, '}', &more)) {
        const char *named_at = p;
        if (LIKELY(json_is(p, &r->keys->top[which]))) {
            p += r->keys->top[which].length;
        } else if (!(p = key_at(r, p, &which))) {
            return NULL;
        }
        if (!(p = json_mark(s, p, ':'))) return NULL;
        if (which != KEY_OTHER && *seen >> which & 1) {
            return json_fail(s, named_at, "\"%s\" is given twice; keep one", key_names[which]);
        }
        *seen |= 1U << which;
        p = member_at(r, p, which);
        which = which >= KEY_ABORTED ? KEY_NAME : which + 1;
    }
    if (!(*seen >> KEY_FINAL & 1)) memset(masks_of(r), 0, outputs->fields * sizeof(uint64_t));
    for (unsigned i = 0; r->c->mask && i < outputs->fields; i++) {
        r->c->want.field[i] = r->c->mask[i] ? r->c->want.field[i] : 0;
    }
    return p;
}

const char *json_read_case(json_scan *s, const char *p, const json_keys *keys, test_case *c)
{
    const layout *unit = keys->unit;
    const bool device = unit->is.shape == SHAPE_DEVICE;
    const char *start = p;
    unsigned seen = 0;
    case_begin(c, unit, 0, s->memory);
    if (!(p = object_at(&(reading){s, keys, c, NULL}, p, &seen))) return NULL;
    if (!(seen >> (device ? KEY_STEPS : KEY_INITIAL) & 1)) {
        return json_fail(s, start, "a case of %s needs \"%s\"", unit->is.name,
                         device ? "steps" : "initial");
    }
    if (unit->is.shape == SHAPE_PROCESSOR && seen >> KEY_PINS & 1 && !(seen >> KEY_RUN & 1)) {
        const list cycles = c->want.list[OUT_COUNT];
        if (cycles.word) c->in.list[IN_RUN] = run_for(s->memory, ASSAY_RUN_CYCLES, *cycles.word, 0);
    }
    const bool expects = seen >> KEY_FINAL & 1 || (device && c->want.list[OUT_READS].word);
    if (!expects) c->want.field = NULL;
    return p;
}

const char *json_read_reply(json_scan *s, const char *p, const json_keys *keys, json_reply *reply)
{
    unsigned seen = 0;
    *reply = (json_reply){.reason = ""};
    return object_at(&(reading){s, keys, &reply->answer, reply}, p, &seen);
}
