/* assay merge */
#include "runner/commands/campaigns.h"
#include "runner/commands/commands.h"
#include "runner/results/results.h"
#include "runner/stop.h"
#include "runner/values.h"

typedef struct {
    const char *path;
    json_t *results;
} shard;

static json_int_t shard_number(const json_t *results, size_t which)
{
    return json_integer_value(json_array_get(json_object_get(results, "shard"), which));
}

static bool same_at(const json_t *a, const json_t *b, const char *key)
{
    const json_t *x = json_object_get(a, key), *y = json_object_get(b, key);
    return x == y || json_equal(x, y);
}

static bool same_in_each(const json_t *a, const json_t *b, const char *array, const char *key)
{
    const json_t *x = json_object_get(a, array), *y = json_object_get(b, array), *element;
    bool same = json_array_size(x) == json_array_size(y);
    EACH(element, x) same = same && same_at(element, json_array_get(y, element_index), key);
    return same;
}

/* Returns what differs between two shards that should be parts of one run, or NULL. */
static const char *mismatch(const json_t *a, const json_t *b)
{
    static const char *const keys[] = {"unit",  "subject", "against", "profile",
                                       "level", "without", "windows"};
    const json_t *run;
    if (!same_at(a, b, "strict")) return "use of --strict";
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!same_in_each(a, b, "runs", keys[i])) return keys[i];
    }
    EACH(run, json_object_get(a, "runs"))
    {
        const json_t *other = json_array_get(json_object_get(b, "runs"), run_index);
        if (!same_at(json_object_get(run, "state"), json_object_get(other, "state"), "plan"))
            return "cases or seed";
        if (!same_in_each(run, other, "known", "entry")) return "known divergences";
    }
    return NULL;
}

/* Returns the shards in order. */
static shard *load_shards(const options *o, size_t *count)
{
    shard *all = NULL, first = {0};
    for (const char **path = o->operands; *path; path++) {
        const shard s = {*path, results_load(*path)};
        const json_int_t index = shard_number(s.results, 0), total = shard_number(s.results, 1);
        if (index < 1 || index > total || total > 4096)
            die("%s: it is not a shard; run with --shard I/N", *path);
        if (json_is_true(json_object_get(s.results, "partial")))
            die("%s: this shard was interrupted; run it again", *path);
        if (!all) {
            first = s;
            *count = (size_t)total;
            all = arena_zeroed(&forever, *count * sizeof *all);
        }
        const char *differs =
            (size_t)total != *count ? "number of shards" : mismatch(first.results, s.results);
        if (differs)
            die("%s and %s are not shards of one run: they differ in their %s", first.path, *path,
                differs);
        if (all[index - 1].path)
            die("%s and %s are both shard %d of %zu; name each shard once", all[index - 1].path,
                *path, (int)index, *count);
        all[index - 1] = s;
    }
    for (size_t i = 0; i < *count; i++) {
        if (!all[i].path) die("shard %zu of %zu is missing; name its folder too", i + 1, *count);
    }
    return all;
}

static json_t *merge_run(const shard *all, size_t count, size_t index)
{
    const json_t *first = json_array_get(json_object_get(all->results, "runs"), index);
    campaign *c = arena_zeroed(&forever, sizeof *c);
    json_t *curves = json_array(), *view;
    state_restore(c, first, all->path);
    for (const shard *s = all; s < all + count; s++) {
        state_add(c, json_array_get(json_object_get(s->results, "runs"), index), s->path);
    }
    EACH(view, json_object_get(first, "views"))
    {
        if (strcmp(text_at(view, "type"), "curve") == 0) json_array_append(curves, view);
    }
    return campaign_end(c, curves, json_incref(json_object_get(first, "gallery")));
}

int command_merge(const options *o)
{
    const char *folder = o->out ? o->out : "assay-report";
    size_t count = 0;
    const shard *all = load_shards(o, &count);
    results_prepare(folder);
    json_t *runs = json_array();
    for (size_t i = 0; i < json_array_size(json_object_get(all->results, "runs")); i++)
        push(runs, merge_run(all, count, i));
    json_t *settings =
        json_pack("{s:b, s:b}", "strict", json_is_true(json_object_get(all->results, "strict")),
                  "partial", false);
    const int status = results_publish(results_value(settings, runs), folder);
    for (size_t i = 0; i < count; i++) json_decref(all[i].results);
    return status;
}
