/* What is kept of any number of judged cases, in bounded memory. Summaries merge, and the result
 * does not depend on how the cases were split or in what order they came. */
#ifndef RUNNER_JUDGE_SUMMARY_H
#define RUNNER_JUDGE_SUMMARY_H

#include "runner/judge/judge.h"

/* Which input bits were ever 1, and which ever 0. */
typedef struct {
    uint64_t ones, zeros;
} spread;

/* A wrongly answered case: its id, and a hash of the answer. */
typedef struct {
    uint64_t id, answer;
} mark;

/* All the cases of one group. */
typedef struct {
    uint64_t verdicts[VERDICTS];
    uint64_t wrong_ids, wrong_answers; /* sums over those answered wrongly */
    uint64_t marked;                   /* how many marks there are: those with the lowest ids */
    uint64_t rest[];                   /* see tally_reach and the functions after it */
} tally;

/* The differences seen in one output. */
typedef struct {
    uint64_t any, all;              /* bits that differed in some case, and in every one */
    uint64_t at_highest, at_lowest; /* cases that had the highest bit of `any`, and the lowest */
} damage;

typedef enum { NOT_RERUN, REPEATS, VARIES, FLAKY, ORDER_DEPENDENT } repetition;

/* The cases that share a symptom. Everything before `example` is plain data. */
typedef struct {
    symptom_key key;
    uint32_t repetition;
    uint64_t count;
    uint64_t with_state; /* of those on the bus track, how many left a wrong state too */
    rule_set suspects;   /* of every case */
    rule_set used;       /* by every case */
    rule_set ever_used;
    uint64_t like;    /* the planted bugs that give every one of these answers */
    uint64_t rank[3]; /* of the example: the lowest is kept */
    uint64_t shrink_calls;
    buffer example, shrunk; /* packed items; the latter may be empty */
    spread *inputs;
    damage *outputs;
} bucket;

/* Planted bugs that earlier cases of a symptom have ruled out. To try one costs a run of the model,
 * so a worker remembers this for the summaries that will be merged with those cases'. */
typedef struct {
    const job *job;
    symptom_key key;
    uint64_t bugs;
} ruled_out;

enum { RULED_OUT_KEYS = 4096 };

typedef struct {
    const job *job;
    ruled_out *ruled_out; /* NULL, or RULED_OUT_KEYS of them, by hash */
    tally **tallies;      /* for each group; NULL if it has had no case */
    bucket **table;       /* open addressing */
    size_t table_size, bucket_count;
    size_t most_marks;
    uint64_t verdicts[VERDICTS];
    uint64_t fingerprint; /* a sum over the cases, to tell whether two runs asked the same */
    arena memory, scratch;
} summary;

void summary_init(summary *s, const job *j);
void summary_free(summary *s);

void summary_add(summary *s, const item *it, const finding *f);
/* Counts cases of a sweep that passed in one batch, as if all were like `sample`. */
void summary_add_passed(summary *s, const item *sample, uint64_t count);

/* For another process of this build. */
void summary_pack(const summary *s, buffer *out);
void summary_merge(summary *s, const void *packed); /* aligned to 8 bytes */

/* Whether bytes from another build are laid out as summary_merge takes them. */
bool summary_fits(const summary *s, const void *packed, size_t size);

/* Returns the buckets in the order of their keys. The caller frees the array. */
bucket **summary_buckets(const summary *s);
bucket *bucket_new(const unit *u, arena *memory);
/* Adds all but the key and the example. */
void bucket_merge(const layout *l, bucket *into, const bucket *from);
bool bucket_outranks(const bucket *a, const bucket *b);

/* For each rule, how many cases used it. */
static inline uint64_t *tally_reach(tally *t) { return t->rest; }

/* For each rule, how many cases differed within its tolerance. */
static inline uint64_t *tally_tolerated(const summary *s, tally *t)
{
    return t->rest + s->job->unit->suite->rule_count;
}

static inline spread *tally_inputs(const summary *s, tally *t)
{
    return (spread *)(tally_tolerated(s, t) + s->job->unit->suite->rule_count);
}

/* For each output, the bits that were ever wrong. */
static inline uint64_t *tally_wrong_bits(const summary *s, tally *t)
{
    return (uint64_t *)(tally_inputs(s, t) + s->job->unit->layout.in.fields);
}

static inline mark *tally_marks(const summary *s, tally *t)
{
    return (mark *)(tally_wrong_bits(s, t) + slot_count(&s->job->unit->layout.out));
}

#endif
