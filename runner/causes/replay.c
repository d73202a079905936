#include "runner/causes/replay.h"

#include "runner/judge/known.h"
#include "runner/judge/token.h"
#include "runner/stop.h"

typedef struct {
    bool varies;
    outcome outcome;
    side out;
} pinned_answer;

static bool read_pinned(const unit *u, const json_t *got, pinned_answer *pin, test_case *as_vector,
                        arena *memory, problem *why)
{
    const char *word = json_string_value(got);
    *pin = (pinned_answer){.varies = word && strcmp(word, "varying") == 0};
    for (unsigned i = 0; word && i < COUNT_OF(end_names); i++) {
        if (strcmp(word, end_names[i]) == 0) pin->outcome = ABORTED + i;
    }
    if (pin->varies || pin->outcome) return true;
    if (!json_is_object(got))
        return refuse(why, "\"got\" is an answer, \"varying\", \"abort\", \"crash\" or \"hang\"");
    if (!answer_from_json(u, got, as_vector, memory, why)) return false;
    pin->out = as_vector->want;
    return true;
}

static bool differs_in(const known_entry *e, const uint64_t *diff)
{
    for (unsigned at = 0; at < e->slots; at++) {
        if (diff[at] & e->bits[at]) return true;
    }
    return false;
}

/* Returns whether the subject still diverges as the entry says, and sets *changed if it does so
 * with another answer. */
static bool still_diverges(const job *j, const known_entry *e, const item *it,
                           const pinned_answer *pin, const test_case *pin_masks, bool *changed)
{
    uint64_t diff[MAX_SLOTS];
    comparison c = item_comparison(j, it);
    if (it->got.outcome != ANSWERED) return known_covers_end(e, it->got.outcome);
    compare(&c, item_want(j, it), &it->got.out, diff);
    if (!differs_in(e, diff)) return false;
    if (pin->varies || pin->outcome) return true;
    c.vector = pin_masks;
    compare(&c, &pin->out, &it->got.out, diff);
    for (unsigned at = j->unit->layout.out.fields; at < e->slots; at++) {
        /* Two wrong logs differ from each other in another way than from the right one. */
        if (diff[at] && e->bits[at] && j->unit->layout.out.slot[at].kind == LIST_BUS) {
            *changed |= diff[at] != BUS_DATA || e->bits[at] & BUS_DATA;
        }
    }
    *changed |= differs_in(e, diff);
    return true;
}

static bool replay_example(campaign *c, connections *links, known_entry *e, const json_t *example,
                           arena *memory, problem *why)
{
    const job *j = &c->job;
    item it = {.source = UINT32_MAX};
    pinned_answer pin;
    test_case pin_masks;
    finding f;
    if (!case_from_json(j->unit, json_object_get(example, "case"), &it.c, memory, why) ||
        !read_pinned(j->unit, json_object_get(example, "got"), &pin, &pin_masks, memory, why)) {
        return false;
    }
    item_prepare(j, &it, memory);
    items_ask(j, links, &it, 1, NULL, memory);
    judge(j, &it, &f);
    if (f.verdict == SKIPPED) return true;
    bool changed = false;
    const bool fixed =
        !still_diverges(j, e, &it, &pin, &pin_masks, &changed) && f.verdict != FAILED;
    *(pin.varies ? &e->varying : &e->pinned) += 1;
    *(pin.varies ? &e->varying_fixed : &e->pinned_fixed) += fixed;
    e->changed += changed;
    if (changed) {
        f.verdict = FAILED;
        f.count = 1;
        f.symptoms[0].key = (symptom_key){FAILED, TRACK_CHANGED,
                                          .entry = (uint32_t)(e - j->known) + 1, .group = it.group};
        for (unsigned at = 0; at < e->slots; at++)
            f.symptoms[0].bits[at] = f.diff[at] & e->bits[at];
    }
    if (f.verdict != FAILED) return true;
    /* Only what is new counts, since the run's own cases give the measure of what is known. */
    unsigned kept = 0;
    for (unsigned i = 0; i < f.count; i++) {
        if (f.symptoms[i].key.verdict == FAILED) f.symptoms[kept++] = f.symptoms[i];
    }
    f.count = kept;
    summary_add(&c->replayed, &it, &f);
    return true;
}

void replay_known(campaign *c, const char *path)
{
    connections links = job_connect(&c->job);
    arena memory = {0};
    for (known_entry *e = c->job.known; e < c->job.known + c->job.known_count; e++) {
        const json_t *examples = json_object_get(e->source, "examples");
        for (size_t i = 0; i < json_array_size(examples); i++) {
            problem why;
            if (replay_example(c, &links, e, json_array_get(examples, i), &memory, &why)) continue;
            die("%s: divergence %u, example %zu: %s", path, e->number, i + 1, why.text);
        }
    }
    connections_free(&links);
    arena_free(&memory);
}
