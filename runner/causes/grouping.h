/* Mismatches are first split by the rule that predicts them best, and parts that look like one bug
 * are then joined again. Splitting first keeps a broad rule from swallowing unrelated bugs. */
#ifndef RUNNER_CAUSES_GROUPING_H
#define RUNNER_CAUSES_GROUPING_H

#include "runner/causes/causes.h"

enum { NO_RULE = -1 };

typedef struct {
    bucket *bucket;
    size_t cluster; /* SIZE_MAX until it has one */
} member;

typedef struct {
    symptom_key key;
    int rule, first_rule; /* the latter is the one that its own members were chosen by */
    double reach;         /* the cases that could have shown it */
    bucket *total;
    size_t joined;       /* its own index, or that of the cluster that took it in */
    const bucket *usual; /* of an outlier, what goes wrong in its kin; otherwise NULL */
} cluster;

typedef struct {
    const summary *summary;
    const unit *unit;
    member *members;
    size_t member_count;
    cluster *clusters;
    size_t count;
    double reach[MAX_RULES + 1]; /* of rule r at r + 1 */
    arena *memory;
} grouping;

/* Gives every member a cluster. */
void split_members(grouping *g);
void join_clusters(grouping *g);

static inline size_t root_of(const grouping *g, size_t index)
{
    while (g->clusters[index].joined != index) index = g->clusters[index].joined;
    return index;
}

static inline void join(grouping *g, cluster *into, cluster *from)
{
    from->joined = (size_t)(into - g->clusters);
    bucket_merge(&g->unit->layout, into->total, from->total);
}

static inline bool is_alive(const grouping *g, const cluster *c)
{
    return c->joined == (size_t)(c - g->clusters);
}

static inline bool is_by_rule(const symptom_key *key)
{
    return (key->track == TRACK_STATE || key->track == TRACK_BUS) && !key->entry &&
           key->blame != BLAME_ERRATUM;
}

/* Whether every aspect that is wrong in `some` is wrong in `all`, or another of its bank is. */
static inline bool aspects_within(const unit *u, const bucket *some, const bucket *all)
{
    for (const aspect *a = u->aspects; a < u->aspects + u->aspect_count; a++) {
        if (some->outputs[a->slot].any & a->mask && !(all->outputs[a->slot].any & a->mask) &&
            !wrong_in_bank(u, all, a))
            return false;
    }
    return true;
}

static inline double precision(const cluster *c)
{
    return (double)c->total->count / (c->reach + 4);
}

#endif
