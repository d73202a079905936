/* The first clusters: by rule, and then by how each family of groups fails. */
#include <stdlib.h>

#include "runner/causes/grouping.h"

static size_t new_cluster(grouping *g, symptom_key key, int rule_index, double reach)
{
    g->clusters[g->count] =
        (cluster){key, rule_index, rule_index, reach, bucket_new(g->unit, g->memory), g->count};
    return g->count++;
}

static void enrol(grouping *g, member *m, size_t index)
{
    m->cluster = index;
    bucket_merge(&g->unit->layout, g->clusters[index].total, m->bucket);
}

/* Buckets of different classes are never of one cause, save that two tracks can join later. */
static bool same_class(const symptom_key *a, const symptom_key *b)
{
    if (a->verdict != b->verdict || a->entry != b->entry) return false;
    if (a->verdict == KNOWN) return true;
    if (a->blame == BLAME_ERRATUM) return b->blame == BLAME_ERRATUM && a->detail == b->detail;
    const bool by_aspect = a->track == TRACK_ENDED || a->track == TRACK_SKIPPED;
    return a->track == b->track && a->blame == b->blame && a->detail == b->detail &&
           (!by_aspect || a->aspect == b->aspect);
}

static bool same_aspects(const unit *u, const bucket *a, const bucket *b)
{
    return aspects_within(u, a, b) && aspects_within(u, b, a);
}

/* Among members with no cluster yet, finds the rule whose users most often fail. */
static int best_rule(const grouping *g, member *const *class, size_t count, const double *taken)
{
    double failing[MAX_RULES] = {0}, best_score = 0;
    int best = NO_RULE;
    for (size_t i = 0; i < count; i++) {
        rule_set left = class[i]->cluster == SIZE_MAX ? class[i]->bucket->suspects : (rule_set){0};
        while (rules_any(left)) failing[rules_take(&left)] += (double)class[i]->bucket->count;
    }
    for (unsigned r = 0; r < g->unit->suite->rule_count; r++) {
        const double score = failing[r] / (MAX(g->reach[r + 1] - taken[r], failing[r]) + 4);
        if (score <= best_score) continue;
        best_score = score;
        best = (int)r;
    }
    return best;
}

static bool is_chosen(const member *m, int rule_index)
{
    return m->cluster == SIZE_MAX &&
           (rule_index == NO_RULE || rule_used(m->bucket->suspects, (unsigned)rule_index));
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The rule with the fewest users among those that every case of a cluster may have broken. */
static int narrowest_suspect(const grouping *g, const cluster *c)
{
    int best = c->rule;
    for (rule_set left = c->total->suspects; rules_any(left);) {
        const int index = (int)rules_take(&left);
        if (g->reach[index + 1] < g->reach[best + 1]) best = index;
    }
    return best;
}

static bool has_only_flags_wrong(const unit *u, const bucket *b)
{
    for (const aspect *a = u->aspects; a < u->aspects + u->aspect_count; a++) {
        if (b->outputs[a->slot].any & a->mask && a->mask & (a->mask - 1)) return false;
    }
    return true;
}

/* Of the families that break one rule, marks those that have a bug of their own on top. They are
 * wrong in outputs that the others get right, and either fail far more often than most, or spoil
 * data where most spoil only flags. */
static void find_outliers(grouping *g, cluster *families, size_t count)
{
    double *rates = arena_take(g->memory, count * sizeof *rates);
    size_t only_flags = 0;
    for (size_t i = 0; i < count; i++) {
        rates[i] = precision(&families[i]);
        only_flags += has_only_flags_wrong(g->unit, families[i].total);
    }
    qsort(rates, count, sizeof *rates, by_value);
    const double most = 3 * rates[(count - 1) / 2];
    bucket *usual = bucket_new(g->unit, g->memory);
    for (cluster *c = families; c < families + count; c++) {
        if (4 * only_flags >= 3 * count && !has_only_flags_wrong(g->unit, c->total)) continue;
        if (precision(c) <= most) bucket_merge(&g->unit->layout, usual, c->total);
    }
    for (cluster *c = families; c < families + count; c++) {
        if (c->total->count < 20 || aspects_within(g->unit, c->total, usual)) continue;
        c->usual = usual;
        c->rule = c->first_rule = narrowest_suspect(g, c);
    }
}

/* Gives the rule's members a cluster; or, where only a few of the families that use the rule fail
 * and it is thus not the whole story, one for each way in which they do. */
static void cluster_by_rule(grouping *g, member *const *class, size_t count, int rule_index)
{
    const unit *u = g->unit;
    const unsigned groups = u->suite->group_count;
    const symptom_key key = class[0]->bucket->key;
    size_t *of_family = arena_zeroed(g->memory, groups * sizeof *of_family); /* 1 + a cluster */
    double *reach = arena_zeroed(g->memory, groups * sizeof *reach);
    const size_t first = g->count;
    size_t using = 0;
    for (unsigned group = 0; group < groups; group++) {
        const double cases = (double)group_reach(g->summary, group, rule_index);
        using += cases > 0 && reach[u->families[group]] <= 0;
        reach[u->families[group]] += cases;
    }
    for (size_t i = 0; i < count; i++) {
        const unsigned family = u->families[class[i] -> bucket -> key.group];
        if (!is_chosen(class[i], rule_index)) continue;
        if (!of_family[family])
            of_family[family] = 1 + new_cluster(g, key, rule_index, reach[family]);
        enrol(g, class[i], of_family[family] - 1);
    }
    const bool whole = g->count - first > 3 || 2 * (g->count - first) > using ||
                       key.track == TRACK_BUS || key.verdict == DISPUTED;
    if (g->count - first > 3 && key.track == TRACK_STATE && key.verdict == FAILED)
        find_outliers(g, g->clusters + first, g->count - first);
    for (cluster *c = g->clusters + first; c < g->clusters + g->count; c++) {
        for (cluster *earlier = g->clusters + first; earlier < c && is_alive(g, c); earlier++) {
            if (!is_alive(g, earlier) || earlier->usual != c->usual) continue;
            if (earlier->rule != c->rule || !(whole || same_aspects(u, earlier->total, c->total)))
                continue;
            earlier->reach += c->reach;
            join(g, earlier, c);
        }
    }
}

static void split_class(grouping *g, member *const *class, size_t count)
{
    double taken[MAX_RULES] = {0}; /* users of each rule that have a cluster */
    for (bool more = true; more;) {
        const int chosen = best_rule(g, class, count, taken);
        more = chosen != NO_RULE;
        for (size_t i = 0; i < count; i++) {
            rule_set left = is_chosen(class[i], chosen) ? class[i]->bucket->used : (rule_set){0};
            while (rules_any(left)) taken[rules_take(&left)] += (double)class[i]->bucket->count;
        }
        cluster_by_rule(g, class, count, chosen);
    }
}

void split_members(grouping *g)
{
    member **class = arena_take(g->memory, g->member_count * sizeof(member *));
    for (member *first = g->members; first < g->members + g->member_count; first++) {
        if (first->cluster != SIZE_MAX) continue;
        const symptom_key key = first->bucket->key;
        size_t count = 0;
        for (member *m = first; m < g->members + g->member_count; m++) {
            if (m->cluster == SIZE_MAX && same_class(&key, &m->bucket->key)) class[count++] = m;
        }
        if (is_by_rule(&key)) {
            split_class(g, class, count);
            continue;
        }
        const bool in_doubt = key.track == TRACK_ENDED && key.verdict == DISPUTED;
        const size_t index = new_cluster(g, key, in_doubt ? key.rules : NO_RULE, 0);
        for (size_t i = 0; i < count; i++) enrol(g, class[i], index);
    }
}
