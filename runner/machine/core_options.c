#include "runner/machine/core_options.h"

#include <stdio.h>

#include "runner/stop.h"

typedef struct core_option {
    const char *key, *value;
    const char *choices; /* "a|b", the default first; NULL until it is declared */
    struct core_option *next;
} core_option;

static core_option *first;
static bool settled, changed;

static core_option **place_of(const char *key)
{
    core_option **place = &first;
    while (*place && strcmp((*place)->key, key) != 0) place = &(*place)->next;
    return place;
}

static core_option *option_for(const char *key)
{
    core_option **place = place_of(key);
    if (!*place) {
        *place = arena_zeroed(&forever, sizeof **place);
        (*place)->key = arena_printf(&forever, "%s", key);
    }
    return *place;
}

void core_options_declare(const struct retro_variable *all)
{
    for (; all->key; all++) {
        const char *choices = all->value ? strstr(all->value, "; ") : NULL;
        if (!choices) continue;
        core_option *o = option_for(all->key);
        o->choices = arena_printf(&forever, "%s", choices + 2);
        if (!o->value) o->value = arena_string(&forever, o->choices, strcspn(o->choices, "|"));
    }
}

/* For a key that is not known the value is left alone, since some cores go on to read it. */
bool core_option_get(struct retro_variable *wanted)
{
    const core_option *o = wanted->key ? *place_of(wanted->key) : NULL;
    if (o) wanted->value = o->value;
    return o != NULL;
}

bool core_options_changed(void)
{
    const bool was = changed;
    changed = false;
    return was;
}

static void check(const core_option *chosen)
{
    if (!chosen->choices) {
        buffer keys = {0};
        for (const core_option *o = first; o; o = o->next) {
            if (o->choices) buffer_printf(&keys, " %s", o->key);
        }
        die("the core has no option %s; it has%s", chosen->key,
            keys.length ? buffer_text(&keys) : " none");
    }
    if (!strstr(arena_printf(&forever, "|%s|", chosen->choices),
                arena_printf(&forever, "|%s|", chosen->value))) {
        die("%s cannot be \"%s\"; choose from %s", chosen->key, chosen->value, chosen->choices);
    }
}

int core_option_set(const char *key, const char *value)
{
    core_option *o = option_for(key);
    o->value = value;
    changed = settled;
    if (settled) check(o);
    return true;
}

void core_options_settle(char *text, size_t size)
{
    size_t length = 0;
    settled = true;
    for (const core_option *o = first; o; o = o->next) {
        check(o);
        if (length < size)
            length += (size_t)snprintf(text + length, size - length, "%s=%s\n", o->key, o->value);
    }
}
