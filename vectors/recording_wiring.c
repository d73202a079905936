/* --signals, and the common names of signals. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "vectors/recording_formats.h"

/* One signal as its wires are found, from its lowest bit up. */
typedef struct {
    wiring *wiring;
    recording *recording;
    const recording_signal *signal;
    unsigned found;
    bool ambiguous;
} search;

static bool take(search *s, const char *name, unsigned width)
{
    const long wire = s->wiring->find(s->recording, name, width);
    s->ambiguous |= wire == WIRE_AMBIGUOUS;
    if (wire < 0 || s->found + width > s->signal->width) return false;
    for (unsigned bit = 0; bit < width; bit++, s->found++) {
        s->wiring->of_level[s->signal->shift + s->found].wire = wire;
        s->wiring->of_level[s->signal->shift + s->found].bit = bit;
    }
    return true;
}

static bool take_numbered(search *s, const char *stem, size_t length, long first, long last)
{
    for (long number = first;; number += first < last ? 1 : -1) {
        if (!take(s, arena_printf(&s->recording->memory, "%.*s%ld", (int)length, stem, number), 1))
            return false;
        if (number == last) return true;
    }
}

/* Returns the length of a name without the number that ends it, and that number or -1. */
static size_t stem_of(const char *name, size_t length, long *number)
{
    size_t stem = length;
    while (stem && length - stem < 6 && isdigit((unsigned char)name[stem - 1])) stem--;
    *number = stem < length ? strtol(name + stem, NULL, 10) : -1;
    return stem;
}

/* A range, a wire or a vector; or, if `alone`, the stem or the first of a bus's numbered wires. */
static bool take_part(search *s, const char *part, bool alone)
{
    const unsigned width = alone ? s->signal->width : 1;
    const size_t length = strcspn(part, "-");
    long first, last;
    const size_t stem = stem_of(part, length, &first);
    stem_of(part, strlen(part), &last);
    if (part[length] && first >= 0 && last >= 0) return take_numbered(s, part, stem, first, last);
    if (take(s, part, width)) return true;
    if (width == 1) return false;
    if (first >= 0) return take_numbered(s, part, stem, first, first + width - 1);
    return length && take_numbered(s, part, length, 0, width - 1);
}

static bool take_all(search *s, const char *where, size_t length)
{
    recording *r = s->recording;
    const bool inverted = *where == '!';
    char *parts = arena_string(&r->memory, where + inverted, length - inverted);
    const bool alone = !strchr(parts, '+');
    s->found = 0;
    for (const char *part; (part = strsep(&parts, "+"));) {
        if (!take_part(s, part, alone)) return false;
    }
    if (s->found != s->signal->width) return false;
    r->recorded |= signal_mask(s->signal);
    r->flipped |= inverted ? signal_mask(s->signal) : 0;
    buffer_printf(&r->wiring, "%s%s=%.*s", r->wiring.length ? "," : "", s->signal->name,
                  (int)length, where);
    return true;
}

static bool connect_signal(search *s, const char *where, problem *why)
{
    const char *path = s->recording->stream.file->path, *name = s->signal->name;
    const char *alias = s->wiring->by_alias && !where ? s->signal->aliases : "";
    if (where && (strcasecmp(where, "none") == 0 || take_all(s, where, strlen(where)))) return true;
    for (; *alias && !s->ambiguous; alias += strspn(alias, " ")) {
        if (take_all(s, alias, strcspn(alias, " "))) return true;
        alias += strcspn(alias, " ");
    }
    if (s->ambiguous) {
        return refuse(why, "%s: several wires could be %s; pick one with --signals %s=SCOPE.NAME",
                      path, name, name);
    }
    if (!where) return true;
    return refuse(why, "--signals %s=%s: %s needs %u bit%s, and %s has no such %s", name, where,
                  name, s->signal->width, s->signal->width > 1 ? "s" : "", path,
                  s->wiring->by_alias ? "wires; use the names in its $var lines"
                                      : "bits; it is raw, so give their numbers, from 0 to 63");
}

static bool refuse_name(const recording_bus *bus, const char *setting, problem *why)
{
    buffer names = {0};
    for (const recording_signal *s = bus->signals; s->name; s++)
        buffer_printf(&names, "%s, ", s->name);
    refuse(why, "--signals %s: write NAME=WHERE, where NAME is one of %sbytes", setting,
           buffer_text(&names));
    buffer_free(&names);
    return false;
}

/* Sets where[i] for each signal that the list names. */
static bool read_settings(wiring *w, recording *r, const char *list, const char **where,
                          problem *why)
{
    char *rest = arena_string(&r->memory, list, strlen(list));
    for (char *name; (name = strsep(&rest, ", "));) {
        if (!*name) continue;
        char *value = strchr(name, '=');
        if (!value || !value[1]) return refuse_name(r->bus, name, why);
        *value++ = 0;
        const char **place = strcasecmp(name, "bytes") == 0 ? &w->bytes : NULL;
        for (size_t i = 0; r->bus->signals[i].name; i++) {
            if (strcasecmp(name, r->bus->signals[i].name) == 0) place = &where[i];
        }
        if (!place) return refuse_name(r->bus, name, why);
        if (*place) return refuse(why, "--signals: %s is given twice; keep one", name);
        *place = value;
    }
    return true;
}

static bool shares_a_wire(const wiring *w, uint64_t recorded)
{
    for (unsigned i = 0; i < RECORDING_LEVELS; i++) {
        for (unsigned k = 0; k < i && recorded >> i & 1; k++) {
            if (recorded >> k & 1 && w->of_level[i].wire == w->of_level[k].wire &&
                w->of_level[i].bit == w->of_level[k].bit) {
                return true;
            }
        }
    }
    return false;
}

bool wiring_connect(wiring *w, recording *r, const char *const *signals, problem *why)
{
    const char *where[RECORDING_LEVELS] = {0};
    for (; *signals; signals++) {
        if (!read_settings(w, r, *signals, where, why)) return false;
    }
    for (size_t i = 0; r->bus->signals[i].name; i++) {
        const recording_signal *signal = &r->bus->signals[i];
        if (!connect_signal(&(search){w, r, signal}, where[i], why)) return false;
        if (signal->width == 1) r->flipped |= signal_mask(signal) & ~r->recorded;
    }
    if (!shares_a_wire(w, r->recorded)) return true;
    return refuse(why, "%s: one wire is given two jobs in %s; correct that with --signals",
                  r->stream.file->path, buffer_text(&r->wiring));
}
