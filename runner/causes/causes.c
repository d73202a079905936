/* Mismatches are first split by the rule that predicts them best, and parts that look like one bug
 * are then joined again. Splitting first keeps a broad rule from swallowing unrelated bugs. */
#include "runner/causes/causes.h"

#include <stdlib.h>

#include "runner/judge/reads.h"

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
    size_t joined;   /* its own index, or that of the cluster that took it in */
    bool is_outlier; /* see find_outliers */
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

uint64_t group_reach(const summary *s, unsigned group, int rule_index)
{
    tally *t = s->tallies[group];
    if (!t) return 0;
    if (rule_index != NO_RULE) return tally_reach(t)[rule_index];
    return t->verdicts[PASSED] + t->verdicts[DISPUTED] + t->verdicts[KNOWN] + t->verdicts[FAILED];
}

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

static size_t root_of(const grouping *g, size_t index)
{
    while (g->clusters[index].joined != index) index = g->clusters[index].joined;
    return index;
}

static void join(grouping *g, cluster *into, cluster *from)
{
    from->joined = (size_t)(into - g->clusters);
    bucket_merge(&g->unit->layout, into->total, from->total);
}

static bool is_alive(const grouping *g, const cluster *c)
{
    return c->joined == (size_t)(c - g->clusters);
}

static bool is_by_rule(const symptom_key *key)
{
    return (key->track == TRACK_STATE || key->track == TRACK_BUS) && !key->entry &&
           key->blame != BLAME_ERRATUM;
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

unsigned wrong_in_bank(const unit *u, const bucket *b, const aspect *of)
{
    unsigned count = 0;
    for (const aspect *a = u->aspects; of->bank && a < u->aspects + u->aspect_count; a++)
        count += a->bank == of->bank && b->outputs[a->slot].any & a->mask;
    return count;
}

/* Whether every aspect that is wrong in `some` is wrong in `all`, or another of its bank is. */
static bool aspects_within(const unit *u, const bucket *some, const bucket *all)
{
    for (const aspect *a = u->aspects; a < u->aspects + u->aspect_count; a++) {
        if (some->outputs[a->slot].any & a->mask && !(all->outputs[a->slot].any & a->mask) &&
            !wrong_in_bank(u, all, a))
            return false;
    }
    return true;
}

static bool same_aspects(const unit *u, const bucket *a, const bucket *b)
{
    return aspects_within(u, a, b) && aspects_within(u, b, a);
}

static double precision(const cluster *c) { return (double)c->total->count / (c->reach + 4); }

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

/* Of the families that break one rule, marks those that have a bug of their own on top: they fail
 * far more often than most, and in outputs that the others get right. */
static void find_outliers(grouping *g, cluster *families, size_t count)
{
    double *rates = arena_take(g->memory, count * sizeof *rates);
    for (size_t i = 0; i < count; i++) rates[i] = precision(&families[i]);
    qsort(rates, count, sizeof *rates, by_value);
    const double most = 3 * rates[(count - 1) / 2];
    bucket *usual = bucket_new(g->unit, g->memory);
    for (cluster *c = families; c < families + count; c++) {
        if (precision(c) <= most) bucket_merge(&g->unit->layout, usual, c->total);
    }
    for (cluster *c = families; c < families + count; c++) {
        c->is_outlier = c->total->count >= 20 && !aspects_within(g->unit, c->total, usual);
        if (c->is_outlier) c->rule = c->first_rule = narrowest_suspect(g, c);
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
            if (!is_alive(g, earlier) || earlier->is_outlier != c->is_outlier) continue;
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

static void split(grouping *g)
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

/* The share of a cluster's cases that are in families where the other has failures too. */
static double family_overlap(const grouping *g, const cluster *some, const cluster *other,
                             bool *scratch)
{
    const unit *u = g->unit;
    uint64_t shared = 0;
    memset(scratch, 0, u->suite->group_count);
    for (int round = 0; round < 2; round++) {
        for (const member *m = g->members; m < g->members + g->member_count; m++) {
            const cluster *of = &g->clusters[root_of(g, m->cluster)];
            bool *family = &scratch[u->families[m->bucket->key.group]];
            if (round == 0 && of == other) *family = true;
            if (round == 1 && of == some && *family) shared += m->bucket->count;
        }
    }
    return (double)shared / (double)some->total->count;
}

static bool may_join(const grouping *g, const cluster *a, const cluster *b)
{
    return a != b && is_alive(g, a) && is_alive(g, b) && is_by_rule(&a->key) &&
           is_by_rule(&b->key) && a->key.verdict == b->key.verdict &&
           a->key.blame == b->key.blame &&
           (a->key.detail == b->key.detail || a->total->like & b->total->like);
}

static bool unlike_bugs(const cluster *a, const cluster *b)
{
    return a->total->like && b->total->like && !(a->total->like & b->total->like);
}

/* Whether `narrow` is only the part of `broad` that also happens to use some other rule. */
static bool is_part_of(const grouping *g, const cluster *narrow, const cluster *broad,
                       bool *scratch)
{
    if (narrow->key.track != broad->key.track || unlike_bugs(narrow, broad)) return false;
    if (narrow->key.verdict == DISPUTED || narrow->rule == broad->rule) return false;
    if (broad->rule != NO_RULE && !rule_used(narrow->total->used, (unsigned)broad->rule))
        return false;
    if (narrow->reach > broad->reach * 1.1 && narrow->key.track == TRACK_BUS) return false;
    /* Outputs that the broad rule does not govern follow from it only now and then. */
    const bool governed =
        broad->rule == NO_RULE || rule_used(narrow->total->suspects, (unsigned)broad->rule);
    if (!governed && 2 * narrow->total->count > broad->total->count) return false;
    const bool alike = precision(narrow) <= 4 * precision(broad) || narrow->total->count < 8;
    const bool same_outputs =
        aspects_within(g->unit, narrow->total, broad->total) ||
        (narrow->reach < broad->reach && aspects_within(g->unit, broad->total, narrow->total));
    return alike && same_outputs && family_overlap(g, narrow, broad, scratch) > 0.9;
}

/* Whether a fault on the bus and a wrong state are two faces of one bug. */
static bool accompanies(const grouping *g, const cluster *bus, const cluster *state, bool *scratch)
{
    if (bus->key.track != TRACK_BUS || state->key.track != TRACK_STATE) return false;
    const double together = (double)bus->total->with_state / (double)bus->total->count;
    if (bus->rule == state->rule && bus->rule != NO_RULE) return together > 0;
    return together > 0.7 && family_overlap(g, bus, state, scratch) > 0.9;
}

static void join_pairs(grouping *g,
                       bool (*belongs)(const grouping *, const cluster *, const cluster *, bool *))
{
    bool *scratch = arena_take(g->memory, g->unit->suite->group_count);
    for (cluster *c = g->clusters; c < g->clusters + g->count; c++) {
        cluster *best = NULL;
        for (cluster *other = g->clusters; other < g->clusters + g->count; other++) {
            if (!may_join(g, c, other) || (best && best->total->count >= other->total->count))
                continue;
            if (belongs(g, c, other, scratch)) best = other;
        }
        if (best) join(g, best, c);
    }
}

static bool is_sibling(const grouping *g, const cluster *c, const cluster *eldest, int parent)
{
    if (c != eldest && (!may_join(g, c, eldest) || c->key.track != eldest->key.track)) return false;
    if (parent != NO_RULE && !rule_used(c->total->suspects, (unsigned)parent)) return false;
    const double ratio = precision(c) / precision(eldest), slack = parent == NO_RULE ? 1.3 : 3;
    return ratio < slack && ratio > 1 / slack && !unlike_bugs(c, eldest) &&
           (aspects_within(g->unit, c->total, eldest->total) ||
            aspects_within(g->unit, eldest->total, c->total));
}

/* Joins clusters whose rules together make up nearly all of one broader rule, or of the unit. */
static void join_siblings(grouping *g, cluster *eldest, int parent)
{
    double reach = 0;
    size_t count = 0;
    if (!is_alive(g, eldest) || !is_by_rule(&eldest->key) || eldest->key.verdict == DISPUTED)
        return;
    if (!is_sibling(g, eldest, eldest, parent)) return;
    bool *siblings = arena_take(g->memory, g->count);
    for (size_t i = 0; i < g->count; i++) {
        siblings[i] = is_sibling(g, &g->clusters[i], eldest, parent);
        reach += siblings[i] ? g->clusters[i].reach : 0;
        count += siblings[i];
    }
    if (count < 2 || reach < 0.8 * g->reach[parent + 1]) return;
    /* Each cycle and each read has its own rule, which says more than no rule would. */
    const bool stepwise =
        eldest->key.track == TRACK_BUS || g->unit->layout.is.shape == SHAPE_DEVICE;
    if (parent == NO_RULE && stepwise) return;
    for (size_t i = 0; i < g->count; i++) {
        if (siblings[i] && &g->clusters[i] != eldest) join(g, eldest, &g->clusters[i]);
    }
    eldest->rule = parent;
    eldest->reach = g->reach[parent + 1];
}

/* A subject that gives all of one planted bug's answers has one bug, whatever rules it trips. */
static bool is_same_planted_bug(const grouping *g, const cluster *c, const cluster *other,
                                bool *scratch)
{
    (void)g;
    memset(scratch, 0, 1);
    return c->total->like & other->total->like && other->total->count >= MAX(c->total->count, 8);
}

/* A device that is a tick out is so in every register that shows the time. */
static bool lags_alike(const grouping *g, const cluster *c, const cluster *other, bool *scratch)
{
    memset(scratch, 0, 1);
    return g->unit->layout.is.shape == SHAPE_DEVICE && c->key.verdict == FAILED &&
           c->key.detail >= READ_EARLY && c->key.detail == other->key.detail &&
           other->total->count >= c->total->count;
}

static int by_example(const void *a, const void *b)
{
    const bucket *x = *(bucket *const *)a, *y = *(bucket *const *)b;
    if (bucket_outranks(x, y) || bucket_outranks(y, x)) return bucket_outranks(x, y) ? -1 : 1;
    return memcmp(&x->key, &y->key, sizeof x->key);
}

static cause make_cause(const grouping *g, const cluster *c)
{
    const suite *of = g->unit->suite;
    cause made = {c->key, c->rule, .total = c->total};
    uint64_t *on_bus = arena_zeroed(g->memory, of->group_count * sizeof *on_bus);
    made.of_group = arena_zeroed(g->memory, of->group_count * sizeof *made.of_group);
    for (const member *m = g->members; m < g->members + g->member_count; m++) {
        made.count += &g->clusters[root_of(g, m->cluster)] == c;
    }
    bool ruleless = c->rule == NO_RULE;
    bucket **next = made.buckets = arena_take(g->memory, made.count * sizeof(bucket *));
    for (const member *m = g->members; m < g->members + g->member_count; m++) {
        if (&g->clusters[root_of(g, m->cluster)] != c) continue;
        const int first_rule = g->clusters[m->cluster].first_rule;
        ruleless |= first_rule == NO_RULE;
        rule_use_if(&made.rules, (unsigned)first_rule, first_rule != NO_RULE);
        *next++ = m->bucket;
        (m->bucket->key.track == TRACK_BUS ? on_bus : made.of_group)[m->bucket->key.group] +=
            m->bucket->count;
    }
    qsort(made.buckets, made.count, sizeof(bucket *), by_example);
    for (unsigned group = 0; group < of->group_count; group++) {
        made.of_group[group] = MAX(made.of_group[group], on_bus[group]);
        made.cases += made.of_group[group];
    }
    if (ruleless) made.rules = (rule_set){0};
    /* A few answers can agree with a planted bug by chance. */
    if (made.cases < 4 || c->key.track == TRACK_SKIPPED || c->key.blame) made.total->like = 0;
    if (made.total->like && is_by_rule(&c->key) && c->key.verdict == FAILED) {
        unsigned bug = (unsigned)__builtin_ctzll(made.total->like);
        for (unsigned i = 0; i < of->bug_count; i++) {
            if (made.total->like >> i & 1 && (int)of->bugs[i].rule == c->rule) bug = i;
        }
        made.total->like = UINT64_C(1) << bug;
        if (rule_used(made.total->ever_used, of->bugs[bug].rule))
            made.rule = (int)of->bugs[bug].rule;
    }
    if (made.rule != NO_RULE && rule_used(made.total->used, (unsigned)made.rule)) {
        made.rules = (rule_set){0};
        rule_use(&made.rules, (unsigned)made.rule);
    }
    return made;
}

static int by_weight(const void *a, const void *b)
{
    const cause *x = a, *y = b;
    const int p = x->key.verdict == SKIPPED ? -1 : x->key.verdict,
              q = y->key.verdict == SKIPPED ? -1 : y->key.verdict;
    if (p != q) return q - p;
    if (x->cases != y->cases) return x->cases < y->cases ? 1 : -1;
    return by_example(x->buckets, y->buckets);
}

cause_list causes_find(const summary *s)
{
    cause_list found = {0};
    const suite *of = s->job->unit->suite;
    grouping g = {s, s->job->unit, .member_count = s->bucket_count, .memory = &found.memory};
    bucket **buckets = summary_buckets(s);
    g.members = arena_take(g.memory, g.member_count * sizeof *g.members);
    g.clusters = arena_take(g.memory, g.member_count * sizeof *g.clusters);
    for (size_t i = 0; i < g.member_count; i++) g.members[i] = (member){buckets[i], SIZE_MAX};
    free(buckets);
    for (int r = NO_RULE; r < (int)of->rule_count; r++) {
        for (unsigned group = 0; group < of->group_count; group++) {
            g.reach[r + 1] += (double)group_reach(s, group, r);
        }
    }

    split(&g);
    join_pairs(&g, is_same_planted_bug);
    join_pairs(&g, lags_alike);
    join_pairs(&g, is_part_of);
    for (int r = (int)of->rule_count - 1; r >= NO_RULE; r--) {
        for (size_t i = 0; i < g.count; i++) join_siblings(&g, &g.clusters[i], r);
    }
    join_pairs(&g, is_part_of);
    join_pairs(&g, accompanies);

    found.causes = arena_take(g.memory, g.count * sizeof *found.causes);
    for (const cluster *c = g.clusters; c < g.clusters + g.count; c++) {
        if (is_alive(&g, c)) found.causes[found.count++] = make_cause(&g, c);
    }
    qsort(found.causes, found.count, sizeof *found.causes, by_weight);
    return found;
}
