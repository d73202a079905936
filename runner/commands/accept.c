/* assay accept */
#include <fcntl.h>
#include <libgen.h>

#include "reports/replace.h"
#include "runner/commands/commands.h"
#include "runner/judge/known.h"
#include "runner/results/folder.h"
#include "runner/results/results.h"
#include "runner/stop.h"
#include "runner/values.h"

typedef struct {
    const options *o;
    json_t *entries;
    bool is_whole_run, strict;
    unsigned added, removed, repinned;
} accepting;

/* Entries are the same if they cover the same mismatches, whatever people wrote about them. */
static bool same_cover(const json_t *a, const json_t *b)
{
    static const char *const keys[] = {"unit", "subject", "profile", "when", "fields", "following"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const json_t *x = json_object_get(a, keys[i]), *y = json_object_get(b, keys[i]);
        if (x != y && !json_equal(x, y)) return false;
    }
    return true;
}

static size_t find_entry(const json_t *entries, const json_t *like)
{
    size_t i = 0;
    while (i < json_array_size(entries) && !same_cover(json_array_get(entries, i), like)) i++;
    return i;
}

/* Examples from the run for an entry that is still needed: of its known cases, or its changed ones.
 */
static json_t *fresh_examples(const json_t *run, size_t index)
{
    const json_t *of;
    json_t *found = NULL;
    EACH(of, json_object_get(run, "causes"))
    {
        const json_t *known = json_object_get(of, "known");
        if (!known || (size_t)json_integer_value(known) != index) continue;
        found = json_object_get(json_object_get(of, "entry"), "examples");
    }
    return found;
}

static void renew_entries(accepting *a, const json_t *run)
{
    const json_t *known;
    EACH(known, json_object_get(run, "known"))
    {
        const char *status = text_at(known, "status");
        const size_t at = find_entry(a->entries, json_object_get(known, "entry"));
        json_t *entry = json_array_get(a->entries, at),
               *examples = fresh_examples(run, known_index);
        if (!entry || (strcmp(status, "stale") != 0 && strcmp(status, "changed") != 0)) continue;
        if (examples) {
            json_object_set(entry, "examples", examples);
            a->repinned++;
        } else if (a->is_whole_run) {
            json_array_remove(a->entries, at);
            a->removed++;
        }
    }
}

static void add_entries(accepting *a, const json_t *run)
{
    const json_t *of;
    EACH(of, json_object_get(run, "causes"))
    {
        const char *result = text_at(of, "verdict");
        const json_t *draft = json_object_get(of, "entry");
        const bool fails =
            strcmp(result, "failed") == 0 || (a->strict && strcmp(result, "disputed") == 0);
        if (!fails || !draft || json_object_get(of, "known")) continue;
        if (find_entry(a->entries, draft) < json_array_size(a->entries)) continue;
        if (!a->o->reason)
            die("accept needs --reason TEXT for the new divergence \"%s\"", text_at(of, "title"));
        json_t *entry = json_deep_copy(draft);
        json_object_del(entry, "examples"); /* so that they come last */
        put(entry, "reason", text_value(a->o->reason));
        put(entry, "link", text_value(a->o->link));
        json_object_set(entry, "examples", json_object_get(draft, "examples"));
        push(a->entries, entry);
        a->added++;
    }
}

static int by_subject_matter(const void *a, const void *b)
{
    static const char *const keys[] = {"unit", "subject", "profile", "summary",
                                       "when", "fields",  "reason"};
    int sign = 0;
    for (size_t i = 0; !sign && i < COUNT_OF(keys); i++) {
        char *x = json_dumps(json_object_get(*(json_t *const *)a, keys[i]), JSON_ENCODE_ANY);
        char *y = json_dumps(json_object_get(*(json_t *const *)b, keys[i]), JSON_ENCODE_ANY);
        sign = strcmp(x ? x : "", y ? y : "");
        free(x);
        free(y);
    }
    return sign;
}

static void write_key(FILE *file, const char *before, const char *key)
{
    json_t *quoted = json_string(key);
    fputs(before, file);
    json_dumpf(quoted, file, JSON_ENCODE_ANY);
    fputs(": ", file);
    json_decref(quoted);
}

/* A line for each member and for each example, so that a change reads well in a review. */
static void write_entry(FILE *file, json_t *entry)
{
    const char *key, *before = "    {\n      ";
    json_t *value, *example;
    json_object_foreach(entry, key, value)
    {
        write_key(file, before, key);
        before = ",\n      ";
        if (strcmp(key, "examples") != 0 || !json_array_size(value)) {
            json_dumpf(value, file, JSON_ENCODE_ANY);
            continue;
        }
        EACH(example, value)
        {
            fputs(example_index ? ",\n        " : "[\n        ", file);
            json_dumpf(example, file, JSON_ENCODE_ANY | JSON_COMPACT);
        }
        fputs("\n      ]", file);
    }
    fputs("\n    }", file);
}

static void write_file(const char *path, json_t *root)
{
    json_t *entries = json_object_get(root, "divergences"), *value;
    const size_t count = json_array_size(entries);
    json_t **sorted = arena_take(&forever, count * sizeof(json_t *));
    const char *key;
    replacement r;
    for (size_t i = 0; i < count; i++) sorted[i] = json_array_get(entries, i);
    qsort(sorted, count, sizeof(json_t *), by_subject_matter);
    if (!replace_begin(&r, path)) die("--known %s: %s; check its folder", path, strerror(errno));
    fputs("{", r.file);
    json_object_foreach(root, key, value)
    {
        if (value == entries) continue;
        write_key(r.file, "\n  ", key);
        json_dumpf(value, r.file, JSON_ENCODE_ANY);
        fputs(",", r.file);
    }
    fputs("\n  \"divergences\": [", r.file);
    for (size_t i = 0; i < count; i++) {
        fputs(i ? ",\n" : "\n", r.file);
        write_entry(r.file, sorted[i]);
    }
    fputs("\n  ]\n}\n", r.file);
    if (!replace_commit(&r, true))
        die("--known %s: %s; free some room. The file is as it was", path, strerror(errno));
}

/* Two at once would each write the file without the other's entries. Its folder is what is locked,
 * since the file may not exist, and is replaced. */
static int await_turn(const char *path)
{
    const char *above = dirname(arena_printf(&forever, "%s", path));
    const int folder = open(above, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) folder_await(folder, above);
    return folder;
}

int command_accept(const options *o)
{
    if (!o->known) die("accept needs --known FILE, the file to write or bring up to date");
    const int turn = await_turn(o->known);
    json_t *results = results_load(o->operands[0]), *run;
    if (json_is_true(json_object_get(results, "partial")))
        die("%s: this run was interrupted; accept a whole one", o->operands[0]);
    json_t *root = access(o->known, F_OK) == 0
                       ? known_load(o->known)
                       : json_pack("{s:i, s:[]}", "assay_known", KNOWN_FORMAT, "divergences");
    accepting a = {o, json_object_get(root, "divergences"),
                   json_integer_value(json_array_get(json_object_get(results, "shard"), 1)) <= 1,
                   json_is_true(json_object_get(results, "strict"))};
    EACH(run, json_object_get(results, "runs")) renew_entries(&a, run);
    EACH(run, json_object_get(results, "runs")) add_entries(&a, run);
    write_file(o->known, root);
    if (turn >= 0) close(turn);
    printf("%s: %u added, %u removed, %u pinned anew; %zu in all\n", o->known, a.added, a.removed,
           a.repinned, json_array_size(a.entries));
    json_decref(root);
    json_decref(results);
    return 0;
}
