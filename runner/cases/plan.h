/* Where a job's cases come from, and how they are cut into tasks. The cut depends only on the
 * sources, never on the number of workers. */
#ifndef RUNNER_CASES_PLAN_H
#define RUNNER_CASES_PLAN_H

#include "runner/cases/sweep.h"
#include "runner/judge/judge.h"
#include "vectors/reader.h"

typedef enum { FROM_FILE, FROM_DIRECTED, FROM_RANDOM, FROM_SWEEP, FROM_TOKEN } source_kind;
extern const char *const source_kind_names[5];

typedef struct {
    source_kind kind;
    const char *name;
    const char *grade; /* an evidence grade; "model" where each rule has its own */
    uint64_t size;     /* in cases; for a file, roughly its bytes */
    uint64_t step;     /* of that, in one task */
    vector_file file;
    bool is_binary;
    read_options options;
    uint64_t seed;
    sweep *sweep;
    const test_case *token;
    uint64_t verdicts[VERDICTS];
} source;

typedef struct {
    source *sources;
    unsigned count;
    unsigned shard, shards; /* the former from 0 */
} plan;

void plan_add_file(plan *p, const vector_file *file, const read_options *options,
                   const char *grade);
void plan_add_random(plan *p, const job *j, uint64_t count, uint64_t seed);
/* The shipped vectors, the directed cases and seeded random ones. */
void plan_add_default_tier(plan *p, const job *j, uint64_t seed);
void plan_add_sweeps(plan *p, const job *j, const char *const *settings);
void plan_add_token(plan *p, const test_case *c);

static inline uint64_t source_tasks(const source *s) { return (s->size + s->step - 1) / s->step; }

/* Shards split sweeps by task, and all else by case. `place` is the one's number or the other's. */
static inline bool plan_owns(const plan *p, unsigned source_index, uint64_t place)
{
    if (p->shards <= 1) return true;
    const bool by_task = p->sources[source_index].kind == FROM_SWEEP;
    return (by_task ? place + source_index : scramble(place + source_index)) % p->shards ==
           p->shard;
}

#endif
