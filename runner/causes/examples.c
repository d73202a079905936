#include "runner/causes/examples.h"

#include "runner/causes/shrink.h"
#include "runner/stop.h"

/* Calls of the subject for one example. A crash costs a new process, and a mere dispute is not
 * worth the time of a whole emulator. */
enum { SHRINK_BUDGET = 400, SMALL_BUDGET = 30, MERGING_BUCKETS = 256 };

typedef struct {
    const job *job;
    connections shared;
    arena memory;
    finding finding;
} study;

size_t cause_examples(const cause *c, bucket *picked[EXAMPLES_PER_CAUSE])
{
    size_t count = 0;
    for (int round = 0; round < 2; round++) { /* then from the same groups, if there are too few */
        for (size_t i = 0; i < c->count && count < EXAMPLES_PER_CAUSE; i++) {
            const bucket *b = c->buckets[i];
            bool repeats = false;
            for (size_t k = 0; k < count; k++) {
                repeats |= picked[k]->rank[1] == b->rank[1] ||
                           (!round && picked[k]->key.group == b->key.group);
            }
            if (!repeats) picked[count++] = c->buckets[i];
        }
    }
    return count;
}

static bool same_answer(const job *j, const item *it, const answer *before)
{
    uint64_t diff[MAX_SLOTS];
    const comparison c = item_comparison(j, it);
    if (it->got.outcome != ANSWERED || before->outcome != ANSWERED)
        return it->got.outcome == before->outcome;
    return compare(&c, &before->out, &it->got.out, diff) != DIFFERENT;
}

/* Asks again. *it keeps its wrong answer unless it gets a new one. */
static repetition ask_again(study *s, connections *links, item *it, const symptom_key *key)
{
    item again = *it;
    if (!ask_for_symptom(s->job, links, &again, key, &s->finding, &s->memory))
        return ORDER_DEPENDENT;
    const bool same = same_answer(s->job, &again, &it->got);
    *it = again;
    return same ? REPEATS : VARIES;
}

/* Asks in a fresh process. With `steady`, goes on to see whether that process keeps to its answer.
 */
static repetition ask_alone(study *s, item *it, const symptom_key *key, bool *steady)
{
    const job *j = s->job;
    connections fresh = job_connect(j);
    if (j->subject->exclusive) link_close(&s->shared.subject);
    if (j->against && j->against->exclusive) link_close(&s->shared.against);
    const repetition first = ask_again(s, &fresh, it, key);
    for (int i = 0; steady && *steady && key->track != TRACK_ENDED && i < 7; i++) {
        item again = *it;
        *steady = first == REPEATS && ask_again(s, &fresh, &again, key) == REPEATS;
    }
    connections_free(&fresh);
    return first;
}

static repetition how_it_repeats(study *s, item *it, const symptom_key *key)
{
    enum { TRIES = 5 };
    bool steady = true;
    unsigned seen[ORDER_DEPENDENT + 1] = {0};
    const repetition first = ask_alone(s, it, key, &steady);
    if (first == REPEATS && steady) return REPEATS;
    seen[first == VARIES ? REPEATS : first]++;
    for (int i = 1; i < TRIES; i++) seen[ask_alone(s, it, key, NULL)]++;
    if (seen[ORDER_DEPENDENT]) return seen[ORDER_DEPENDENT] == TRIES ? ORDER_DEPENDENT : FLAKY;
    return seen[VARIES] || first == VARIES || !steady ? VARIES : REPEATS;
}

static void keep(const job *j, const item *it, buffer *into)
{
    into->length = 0;
    item_pack(j, it, into);
}

/* The lead example of a cause is tried in processes of its own, and others in one that is shared.
 */
static void study_bucket(study *s, bucket *b, int rule_index, bool is_lead, bool shrinks)
{
    const job *j = s->job;
    const symptom_key *key = &b->key;
    const bool ended = key->track == TRACK_ENDED && key->aspect != ABORTED;
    if (b->repetition || interrupted || key->track == TRACK_SKIPPED || key->track == TRACK_CHANGED)
        return;
    if (ended && !is_lead) return;
    item first, least;
    arena_clear(&s->memory);
    item_unpack(j, &first, b->example.data, &s->memory);
    if (ended && key->aspect == HUNG) { /* it has been asked alone already, and asking is slow */
        b->repetition = strstr(first.got.note, "after other cases") ? ORDER_DEPENDENT : REPEATS;
        return;
    }
    least = first;
    repetition found = ended ? REPEATS : ask_again(s, &s->shared, &least, key);
    /* Only the model or a second subject knows the answer to a case that no vector has. */
    const bool answerable = j->against || (first.model.field && key->blame == BLAME_SUBJECT);
    const bool spared = key->verdict != FAILED && j->subject->kind == SUBJECT_DRIVEN;
    bool shrunk = false;
    if (shrinks && answerable && found != ORDER_DEPENDENT) {
        b->shrink_calls =
            shrink(j, &s->shared, &least, key, rule_index,
                   ended || spared ? SMALL_BUDGET : SHRINK_BUDGET, &shrunk, &s->memory);
    }
    if (is_lead && !spared) {
        const repetition alone = shrunk ? how_it_repeats(s, &least, key) : FLAKY;
        shrunk = alone < FLAKY;
        found = shrunk ? (found == REPEATS ? alone : VARIES) : how_it_repeats(s, &first, key);
    }
    if (interrupted) return;
    b->repetition = found;
    if (shrunk) keep(j, &least, &b->shrunk);
    if (is_lead && !shrunk) keep(j, &first, &b->example);
}

static int by_rank(const void *a, const void *b)
{
    const bucket *x = *(bucket *const *)a, *y = *(bucket *const *)b;
    return bucket_outranks(y, x) - bucket_outranks(x, y);
}

static int rule_of(const cause_list *found, const bucket *b)
{
    for (const cause *c = found->causes; c < found->causes + found->count; c++) {
        for (size_t i = 0; i < c->count; i++) {
            if (c->buckets[i] == b) return c->rule;
        }
    }
    return -1;
}

void examples_study(summary *of, bool for_merging)
{
    study s = {.job = of->job, .shared = job_connect(of->job)};
    cause_list found = causes_find(of);
    for (size_t i = 0; i < MIN(found.count, CAUSES_WITH_EXAMPLES); i++) {
        bucket *picked[EXAMPLES_PER_CAUSE];
        const size_t count = cause_examples(&found.causes[i], picked);
        const bool is_news = found.causes[i].key.verdict != KNOWN;
        for (size_t k = 0; k < count; k++)
            study_bucket(&s, picked[k], found.causes[i].rule, is_news && !k, !k || for_merging);
    }
    if (for_merging) {
        bucket **all = summary_buckets(of);
        qsort(all, of->bucket_count, sizeof(bucket *), by_rank);
        for (size_t i = 0; i < MIN(of->bucket_count, MERGING_BUCKETS); i++)
            study_bucket(&s, all[i], rule_of(&found, all[i]), false, true);
        free(all);
    }
    connections_free(&s.shared);
    arena_free(&s.memory);
    arena_free(&found.memory);
}
