#include "runner/unit.h"

#include <ctype.h>
#include <strings.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "runner/stop.h"

static aspect *add_aspect(unit *u, unsigned at, const char *piece, const char *phrase,
                          uint64_t mask)
{
    const char *whole = u->layout.out.slot[at].name;
    aspect *a = &u->aspects[u->aspect_count++];
    *a = (aspect){.name = piece ? arena_printf(&forever, "%s.%s", whole, piece) : whole,
                  .slot = at,
                  .mask = mask};
    a->phrase = phrase ? phrase : a->name;
    return a;
}

static void add_list_aspects(unit *u, unsigned at)
{
    /* An image after the first, such as a depth buffer, goes by its name and not by colours. */
    const slots *out = &u->layout.out;
    const char *whole =
        at > out->fields && out->slot[at - 1].kind == LIST_IMAGE ? out->slot[at].name : NULL;
    switch (out->slot[at].kind) {
    case LIST_BUS:
        add_aspect(u, at, "missing", "bus accesses missing", BUS_MISSING)->is_timing = true;
        add_aspect(u, at, "extra", "extra bus accesses", BUS_EXTRA)->is_timing = true;
        add_aspect(u, at, "wrong", "wrong bus accesses", BUS_WRONG)->is_timing = true;
        break;
    case LIST_SYNC: add_aspect(u, at, NULL, "SYNC", UINT64_MAX)->is_timing = true; break;
    case LIST_COUNT: add_aspect(u, at, NULL, "cycle count", UINT64_MAX)->is_timing = true; break;
    case LIST_TRANSACTIONS:
        add_aspect(u, at, "access", "bus transactions", TRANSACTION_WRONG)->is_timing = true;
        add_aspect(u, at, "sequential", "sequential accesses", TRANSACTION_SEQUENCE)->is_timing =
            true;
        add_aspect(u, at, "locked", "locked accesses", TRANSACTION_LOCK)->is_timing = true;
        break;
    case LIST_MEMORY: add_aspect(u, at, NULL, "memory", UINT64_MAX); break;
    case LIST_IMAGE:
        add_aspect(u, at, "size", "image size", IMAGE_SIZE);
        add_aspect(u, at, "r", whole ? whole : "red", IMAGE_R);
        add_aspect(u, at, "g", whole ? whole : "green", IMAGE_G);
        add_aspect(u, at, "b", whole ? whole : "blue", IMAGE_B);
        add_aspect(u, at, "a", whole ? whole : "alpha", IMAGE_A);
        break;
    default: add_aspect(u, at, NULL, NULL, UINT64_MAX);
    }
}

/* Adds the number's flags, or all the rest of it. */
static void add_number_aspects(unit *u, unsigned at, bool flags)
{
    const slot *field = &u->layout.out.slot[at];
    uint64_t rest = UINT64_MAX;
    for (const part *p = u->layout.is.parts; p && p->field; p++) {
        if (!part_of(p, field)) continue;
        rest &= ~part_mask(p);
        if (p->ignored) u->ignored[at] |= part_mask(p);
        if (p->ignored || flags != (p->bits == 1)) continue;
        char *capitals = arena_string(&forever, p->name, strlen(p->name));
        for (char *c = capitals; *c; c++) *c = (char)toupper((unsigned char)*c);
        add_aspect(u, at, p->name, flags ? capitals : NULL, part_mask(p))->is_flag = flags;
    }
    if (flags != (field->bits == 1) || !rest) return;
    add_aspect(u, at, rest == UINT64_MAX ? NULL : "other", NULL, rest)->is_flag = flags;
}

static void find_aspects(unit *u)
{
    const slots *out = &u->layout.out;
    size_t parts = 0;
    for (const part *p = u->layout.is.parts; p && p->field; p++) parts += 2;
    u->aspects =
        arena_take(&forever, (parts + out->fields + 5 * (size_t)out->lists) * sizeof(aspect));
    for (unsigned at = out->fields; at < slot_count(out); at++) add_list_aspects(u, at);
    for (unsigned at = 0; at < out->fields; at++) add_number_aspects(u, at, false);
    for (unsigned at = 0; at < out->fields; at++) add_number_aspects(u, at, true);
    for (unsigned at = out->fields; at < slot_count(out); at++) {
        if (out->slot[at].kind == LIST_BUS) add_aspect(u, at, "data", "bus data", BUS_DATA);
    }
}

/* The length of a name's part before its number, or 0 if it has none. */
static size_t stem_of(const aspect *a)
{
    const size_t length = strcspn(a->name, "0123456789");
    return a->name[length] && !a->is_flag ? length : 0;
}

/* The length with that number. */
static int numbered(const aspect *a)
{
    return (int)(stem_of(a) + strspn(a->name + stem_of(a), "0123456789_"));
}

static bool same_stem(const aspect *a, const aspect *b)
{
    return stem_of(a) == stem_of(b) && strncmp(a->name, b->name, stem_of(a)) == 0;
}

static void find_banks(unit *u)
{
    aspect *const end = u->aspects + u->aspect_count;
    for (aspect *first = u->aspects; first < end; first++) {
        const aspect *last = first;
        unsigned count = 0;
        for (const aspect *a = first; stem_of(first) && !first->bank && a < end; a++) {
            count += same_stem(first, a);
            if (same_stem(first, a) && !isalpha((unsigned char)a->name[numbered(a)])) last = a;
        }
        const char *bank = count >= 4 ? arena_printf(&forever, "%.*s-%.*s", numbered(first),
                                                     first->name, numbered(last), last->name)
                                      : NULL;
        for (aspect *a = first; bank && a < end; a++) {
            if (!same_stem(first, a)) continue;
            a->bank = bank;
            a->below = (unsigned)(a - first);
        }
    }
}

static bool matches(const char *name, const char *pattern, size_t length)
{
    if (length && pattern[length - 1] == '*') return strncasecmp(name, pattern, length - 1) == 0;
    return strncasecmp(name, pattern, length) == 0 && (!name[length] || name[length] == '.');
}

bool unit_outputs(const unit *u, const char *pattern, size_t length, uint64_t *mask)
{
    bool any = false;
    for (const aspect *a = u->aspects; a < u->aspects + u->aspect_count; a++) {
        const bool of_cycles = u->layout.out.slot[a->slot].kind == LIST_COUNT ||
                               u->layout.out.slot[a->slot].kind == LIST_SYNC;
        if (matches(a->name, pattern, length) ||
            (of_cycles && matches("cycles", pattern, length))) {
            mask[a->slot] |= a->mask;
            any = true;
        }
    }
    return any;
}

const char *unit_all_outputs(const unit *u, const char *names, uint64_t *mask)
{
    for (; *names; names += strspn(names, " ")) {
        const size_t length = strcspn(names, " ");
        if (!unit_outputs(u, names, length, mask)) return names;
        names += length;
    }
    return NULL;
}

static void find_governors(unit *u, unsigned index)
{
    const rule *r = &u->suite->rules[index];
    uint64_t mask[MAX_SLOTS] = {0};
    const char *unknown = unit_all_outputs(u, r->governs, mask);
    if (unknown)
        die("the rule %s of %s governs \"%s\", which is no output; mend its suite", r->name,
            unit_name(u), unknown);
    for (aspect *a = u->aspects; a < u->aspects + u->aspect_count; a++) {
        rule_use_if(&a->governors, index, (mask[a->slot] & a->mask) != 0);
    }
    unsigned governed = 0;
    for (unsigned at = 0; at < u->layout.out.fields; at++) governed += mask[at] != 0;
    rule_use_if(&u->broad, index, governed > 3 && 2 * governed > u->layout.out.fields);
    rule_use_if(&u->weak, index, evidence_is_weak(r->grade));
}

static unsigned family_of(const unit *u, unsigned group)
{
    const char *name = u->group_names[group];
    const size_t length = strcspn(name, " ");
    unsigned first = 0;
    while (strncmp(u->group_names[first], name, length) != 0 ||
           (u->group_names[first][length] & ~' ')) {
        first++;
    }
    return first;
}

static unit *unit_make(const suite *s, const assay_field *fields)
{
    if (!s->group_count || !s->group_noun)
        die("%s: its suite needs a group_count, of 1 or more, and a group_noun", s->is.name);
    unit *u = arena_zeroed(&forever, sizeof *u);
    u->suite = s;
    u->name_hash = XXH3_64bits(s->is.name, strlen(s->is.name));
    layout_init(&u->layout, &s->is, fields, &forever);
    json_keys_init(&u->keys, &u->layout);
    find_aspects(u);
    if (s->is.shape == SHAPE_PROCESSOR) find_banks(u);
    for (unsigned i = 0; i < s->rule_count; i++) find_governors(u, i);
    u->group_names = arena_take(&forever, s->group_count * sizeof *u->group_names);
    u->families = arena_take(&forever, s->group_count * sizeof *u->families);
    buffer name = {0};
    for (unsigned group = 0; group < s->group_count; group++) {
        name.length = 0;
        if (s->group_name) s->group_name(group, &name);
        u->group_names[group] =
            name.length ? arena_string(&forever, name.data, name.length) : "any";
        u->families[group] = family_of(u, group);
    }
    buffer_free(&name);
    return u;
}

const unit *unit_find(const char *name)
{
    static const unit *made[256];
    for (size_t i = 0; all_suites[i]; i++) {
        if (strcmp(all_suites[i]->is.name, name) != 0) continue;
        if (!made[i]) made[i] = unit_make(all_suites[i], suite_fields(all_suites[i]));
        return made[i];
    }
    return NULL;
}

const unit *unit_declare(const outline *is, const assay_field *fields)
{
    const suite own = {.is = *is,
                       .about = "A unit that the subject declared. It has no model.",
                       .group_count = 1,
                       .group_noun = "case",
                       .default_random = is->shape == SHAPE_RECORD ? 20000 : 2000};
    return unit_make(arena_copy(&forever, &own, sizeof own), fields);
}

bool unit_named(const char *name, const char *pattern)
{
    const size_t length = strlen(pattern);
    return strncmp(name, pattern, length) == 0 && (!name[length] || name[length] == '.');
}

unsigned unit_profile(const unit *u, const char *name)
{
    for (unsigned i = 0; name && i < u->suite->profile_count; i++) {
        if (strcasecmp(u->suite->profiles[i].name, name) == 0) return i + 1;
    }
    return 0;
}

const char *unit_profile_name(const unit *u, unsigned number)
{
    return number ? u->suite->profiles[number - 1].name : "";
}

int unit_rule(const unit *u, const char *name)
{
    for (unsigned i = 0; i < u->suite->rule_count; i++) {
        if (strcmp(u->suite->rules[i].name, name) == 0) return (int)i;
    }
    return -1;
}
