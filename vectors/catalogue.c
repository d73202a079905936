#include "vectors/catalogue.h"

#include <jansson.h>

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-"

static bool is_hash(const char *text, size_t digits)
{
    return strlen(text) == digits && strspn(text, "0123456789abcdef") == digits;
}

static bool is_name(const char *text, size_t length)
{
    return length && length <= 100 && strspn(text, NAME_LETTERS) == length && !strchr(".-", *text);
}

static bool is_path(const char *text)
{
    for (size_t length; is_name(text, length = strcspn(text, "/")); text += length + 1) {
        if (!text[length]) return true;
    }
    return false;
}

static bool is_printable(const char *text)
{
    while ((unsigned char)*text >= ' ' && *text != 0x7F) text++;
    return !*text;
}

/* Returns what is wrong with the set, or NULL. */
static const char *flaw_of(const public_set *s)
{
    if (!is_name(s->name, strlen(s->name))) return "a name has only letters, digits and . _ -";
    if (strncmp(s->origin, "https://", 8) != 0 && strncmp(s->origin, "file://", 7) != 0)
        return "origin must start with https:// or file://";
    if (!s->commit && !s->sha256) return "it needs a commit or a sha256";
    if (s->commit && !is_hash(s->commit, 40)) return "a commit is 40 lower-case hexadecimal digits";
    if (s->sha256 && !is_hash(s->sha256, 64)) return "a sha256 is 64 lower-case hexadecimal digits";
    if (!s->paths[0]) return "paths must list something";
    if (s->sha256 && (s->paths[1] || strchr(s->paths[0], '/')))
        return "with a sha256, paths holds just the file's name";
    for (const char **path = s->paths; *path; path++) {
        if (!s->sha256 && strcmp(*path, ".") == 0) continue;
        if (!is_path(*path)) return "a path is names of letters, digits and . _ -, joined by /";
    }
    return NULL;
}

static bool read_set(json_t *value, public_set *s, arena *memory, problem *why)
{
    json_error_t error;
    json_t *paths;
    int recordings = 0;
    *s = (public_set){0};
    if (json_unpack_ex(value, &error, 0, "{ss ss ss ss ss ss ss so s?s s?s s?s s?b}", "name",
                       &s->name, "about", &s->about, "unit", &s->unit, "grade", &s->grade,
                       "licence", &s->licence, "size", &s->size, "origin", &s->origin, "paths",
                       &paths, "commit", &s->commit, "sha256", &s->sha256, "profile", &s->profile,
                       "recordings", &recordings) != 0) {
        return refuse(why, "%s", error.text);
    }
    s->are_recordings = recordings;
    const char **texts[] = {&s->name, &s->about,  &s->unit,   &s->grade,  &s->licence,
                            &s->size, &s->origin, &s->commit, &s->sha256, &s->profile};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (!*texts[i]) continue;
        if (!is_printable(*texts[i])) return refuse(why, "a text holds a control character");
        *texts[i] = arena_printf(memory, "%s", *texts[i]);
    }
    s->paths = arena_zeroed(memory, (json_array_size(paths) + 1) * sizeof *s->paths);
    for (size_t i = 0; i < json_array_size(paths); i++) {
        const char *path = json_string_value(json_array_get(paths, i));
        s->paths[i] = arena_printf(memory, "%s", path ? path : "");
    }
    return !flaw_of(s) || refuse(why, "%s", flaw_of(s));
}

static bool read_sets(catalogue *c, json_t *top, const char *path, arena *memory, problem *why)
{
    const json_int_t version = json_integer_value(json_object_get(top, "assay_catalogue"));
    json_t *sets = json_object_get(top, "sets");
    if (version > CATALOGUE_FORMAT) {
        return refuse(why, "%s: it has format %lld, and this assay reads up to %d; upgrade assay",
                      path, (long long)version, CATALOGUE_FORMAT);
    }
    if (version < 1 || !json_is_array(sets))
        return refuse(why, "%s: a catalogue needs \"assay_catalogue\": 1, and \"sets\"", path);
    *c = (catalogue){arena_take(memory, json_array_size(sets) * sizeof *c->sets)};
    for (public_set *s = c->sets; c->count < json_array_size(sets); s++) {
        problem flaw;
        if (!read_set(json_array_get(sets, c->count++), s, memory, &flaw))
            return refuse(why, "%s: set %zu: %.200s; correct it", path, c->count, flaw.text);
        for (const public_set *other = c->sets; other < s; other++) {
            if (strcmp(other->name, s->name) == 0)
                return refuse(why, "%s: two sets are named %s; rename one", path, s->name);
        }
    }
    return true;
}

bool catalogue_load(catalogue *c, const char *path, arena *memory, problem *why)
{
    json_error_t error;
    json_t *top = path ? json_load_file(path, JSON_REJECT_DUPLICATES, &error)
                       : json_loads((const char *)catalogue_files->bytes, 0, &error);
    if (!path) path = catalogue_files->path;
    if (!top && error.line < 0) return refuse(why, "%s; check the catalogue's path", error.text);
    if (!top)
        return refuse(why, "%s:%d:%d: %s; correct it", path, error.line, error.column, error.text);
    const bool read = read_sets(c, top, path, memory, why);
    json_decref(top);
    return read;
}
