/* A shard's summaries, kept in its results until `assay merge` joins them. They are packed as this
 * build lays them out, so only the same release can merge them; all else in the file stands alone.
 */
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "runner/judge/known.h"
#include "runner/judge/token.h"
#include "runner/results/results.h"
#include "runner/stop.h"
#include "runner/values.h"
#include "vectors/shipped.h"

/* Changes with anything that a packed summary's layout or meaning depends on. */
static uint64_t build_hash(const unit *u)
{
    const suite *s = u->suite;
    const uint64_t sizes[] = {offsetof(bucket, example),
                              sizeof(tally),
                              s->group_count,
                              s->bug_count,
                              u->aspect_count,
                              u->layout.in.fields,
                              slot_count(&u->layout.out)};
    uint64_t hash = XXH3_64bits_withSeed(sizes, sizeof sizes,
                                         XXH3_64bits(ASSAY_VERSION, strlen(ASSAY_VERSION)));
    for (unsigned i = 0; i < s->rule_count; i++)
        hash = XXH3_64bits_withSeed(s->rules[i].name, strlen(s->rules[i].name), hash);
    return hash;
}

/* A summary refers to all these by number, so they must come back from the shard as they were. */
static uint64_t setting_hash(const campaign *c)
{
    const job *j = &c->job;
    const uint64_t numbers[] = {j->unit->name_hash, j->profile,     (uint64_t)j->level,
                                j->against != NULL, j->known_count, c->plan.count};
    return XXH3_64bits_withSeed(j->spoiled, sizeof j->spoiled,
                                XXH3_64bits(numbers, sizeof numbers));
}

static json_t *packed_value(const summary *s)
{
    buffer packed = {0};
    summary_pack(s, &packed);
    char *text = squeeze(packed.data, packed.length);
    json_t *value = json_string(text);
    free(text);
    buffer_free(&packed);
    return value;
}

static json_t *subject_value(const subject *s)
{
    return s ? json_pack("{s:o, s:o, s:o}", "spec", text_value(s->spec), "label",
                         text_value(s->label), "greeting", text_value(s->greeting))
             : json_null();
}

/* Shards of one run agree on this. A file counts by its size and its start, wherever it lies. */
static uint64_t plan_hash(const plan *p)
{
    uint64_t hash = 0;
    for (const source *s = p->sources; s < p->sources + p->count; s++) {
        stream start = {0};
        problem why;
        hash = scramble(scramble(hash + s->kind) + s->size) + scramble(s->seed) +
               (s->sweep ? s->sweep->hash : 0);
        if (s->kind == FROM_FILE && stream_open(&start, &s->file, &why)) {
            hash = XXH3_64bits_withSeed(start.window.data, start.window.length, hash);
        }
        stream_close(&start);
    }
    return hash;
}

json_t *state_value(const campaign *c)
{
    const job *j = &c->job;
    json_t *spoiled = json_array(), *replays = json_array();
    for (unsigned i = 0; i < j->unit->layout.out.fields; i++)
        push(spoiled, hash_value(j->spoiled[i]));
    for (const known_entry *e = j->known; e < j->known + j->known_count; e++) {
        push(replays, json_pack("[iiiii]", e->pinned, e->pinned_fixed, e->varying, e->varying_fixed,
                                e->changed));
    }
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "setting",
                     hash_value(setting_hash(c)), "plan",
                     hash_value(plan_hash(&c->plan) + j->length), "build",
                     hash_value(build_hash(j->unit)), "subject", subject_value(j->subject),
                     "against", subject_value(j->against), "spoiled", spoiled, "replays", replays,
                     "adapter_check", text_value(c->adapter_check), "replayed",
                     packed_value(&c->replayed), "summary", packed_value(&c->summary));
}

static subject *restore_subject(const json_t *value)
{
    if (!json_is_object(value)) return NULL;
    subject *s = subject_new(text_at(value, "spec"), 0, 0);
    if (s->kind != SUBJECT_BUILT_IN) subject_greeted(s, text_at(value, "greeting"));
    s->label = text_at(value, "label");
    return s;
}

static void unpack_into(campaign *c, summary *s, const json_t *state, const char *key,
                        const char *path)
{
    buffer packed = {0};
    const bool is_whole = unsqueeze(text_at(state, key), 1U << 30, &packed);
    if (hash_at(state, "build") != build_hash(s->job->unit) ||
        (is_whole && !summary_fits(s, packed.data, packed.length))) {
        buffer_free(&packed);
        die("%s: another release of assay made this shard; merge with that one, or run the shards "
            "again",
            path);
    }
    if (!is_whole || hash_at(state, "setting") != setting_hash(c))
        die("%s: the shard is damaged; run it again", path);
    summary_merge(s, packed.data);
    buffer_free(&packed);
}

static void restore_sources(plan *p, const json_t *sources)
{
    const json_t *value;
    p->sources = arena_zeroed(&forever, json_array_size(sources) * sizeof *p->sources);
    EACH(value, sources)
    {
        source *s = &p->sources[p->count++];
        *s = (source){.name = text_at(value, "name"),
                      .grade = text_at(value, "evidence"),
                      .size = count_at(value, "size")};
        while (s->kind < FROM_TOKEN &&
               strcmp(source_kind_names[s->kind], text_at(value, "kind")) != 0)
            s->kind++;
        s->file.path = s->name;
        for (const vector_file *file = shipped_files; file->path; file++) {
            if (strcmp(file->path, s->name) == 0) s->file = *file;
        }
    }
}

void state_restore(campaign *c, const json_t *run, const char *path)
{
    const json_t *state = json_object_get(run, "state"), *value;
    subject *tested = restore_subject(json_object_get(state, "subject"));
    subject *against = restore_subject(json_object_get(state, "against"));
    const char *name = text_at(run, "unit");
    if (!tested || !subject_offer(tested, name) || (against && !subject_offer(against, name))) {
        die("%s: the shard is damaged; run it again", path);
    }
    job *j = &c->job;
    job_init(j, tested, against, name, text_at(run, "profile"));
    EACH(value, json_object_get(state, "spoiled"))
    {
        if (value_index < MAX_FIELDS && json_is_string(value))
            j->spoiled[value_index] = strtoull(json_string_value(value), NULL, 16);
    }
    json_t *entries = json_array();
    EACH(value, json_object_get(run, "known"))
    json_array_append(entries, json_object_get(value, "entry"));
    known_attach(j, entries, path);
    json_decref(entries);
    for (unsigned i = 0; i < j->known_count; i++) {
        known_entry *e = &j->known[i];
        json_unpack(json_array_get(json_object_get(state, "replays"), i), "[iiiii]", &e->pinned,
                    &e->pinned_fixed, &e->varying, &e->varying_fixed, &e->changed);
    }
    c->adapter_check = json_string_value(json_object_get(state, "adapter_check"));
    buffer_puts(&c->log, text_at(run, "log"));
    restore_sources(&c->plan, json_object_get(run, "sources"));
    summary_init(&c->summary, j);
    summary_init(&c->replayed, j);
    unpack_into(c, &c->replayed, state, "replayed", path); /* every shard replays the same */
}

void state_add(campaign *c, const json_t *run, const char *path)
{
    unpack_into(c, &c->summary, json_object_get(run, "state"), "summary", path);
    for (unsigned i = 0; i < c->plan.count; i++) {
        const json_t *counts =
            json_object_get(json_array_get(json_object_get(run, "sources"), i), "counts");
        for (unsigned v = 0; v < VERDICTS; v++)
            c->plan.sources[i].verdicts[v] += count_at(counts, verdict_names[v]);
    }
}
