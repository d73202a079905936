/* One subject under test on one unit, and one case as it goes through that. */
#ifndef RUNNER_JUDGE_JOB_H
#define RUNNER_JUDGE_JOB_H

#include "runner/subjects/link.h"

typedef struct known_entry known_entry;

typedef struct {
    const unit *unit;
    subject *subject, *against; /* the latter may be NULL */
    const offer *offer, *against_offer;
    unsigned profile;
    rule_set tolerances;
    unsigned length; /* if not 0, generated cases are programs of so many instructions */

    /* What both subjects can do. */
    int level;
    bool pins;
    windows ram;
    uint64_t checked[MAX_SLOTS]; /* the bits of each output that are compared */

    uint64_t spoiled[MAX_FIELDS]; /* bits that come back wrong whatever the case does */
    known_entry *known;
    unsigned known_count;
} job;

/* `chosen` is the name given with --profile, or NULL. */
void job_init(job *j, subject *tested, subject *against, const char *unit_name, const char *chosen);

typedef enum {
    NOT_SKIPPED,
    SKIP_UNSUPPORTED,
    SKIP_PINS,
    SKIP_WINDOWS,
    SKIP_PROFILE,
    SKIP_UNDEFINED,
    SKIP_ABANDONED,
    SKIP_AGAINST,
    SKIP_OTHER_PROFILE,
    SKIP_PIPELINE,
    SKIP_TOO_LONG,
} skip;

typedef struct {
    test_case c;
    unsigned source; /* an index into the plan */
    unsigned group;
    skip skip;
    side model; /* model.field is NULL for a unit without one */
    trial trial;
    answer got, other; /* from the subject, and from the one that it is held against */
} item;

/* The expected answer. */
static inline const side *item_want(const job *j, const item *it)
{
    return j->against ? &it->other.out : it->c.want.field ? &it->c.want : &it->model;
}

/* Whether the model's doubts apply to that answer. */
static inline bool item_has_doubts(const job *j, const item *it)
{
    return !j->against && (!it->c.want.field || it->c.doubted);
}

/* Runs the model on it->c, and sees whether the subject can be asked. */
void item_prepare(const job *j, item *it, arena *memory);

typedef struct {
    connection subject, against;
} connections;

connections job_connect(const job *j);
void connections_free(connections *links);

enum { BATCH_ITEMS = 1024 };

/* Gets the answers for up to BATCH_ITEMS prepared items. `record` is two sets of strikes, the
 * subject's and the other's, or NULL. */
void items_ask(const job *j, connections *links, item *items, size_t count, strikes *record,
               arena *memory);

/* The item as a vector that stands alone, with its expected answer. */
test_case item_export(const job *j, const item *it, arena *memory);

/* The name of a rule in doubt or a tolerance that the model used for it, or "". */
const char *item_doubt(const job *j, const item *it);

void item_pack(const job *j, const item *it, buffer *out);
void item_unpack(const job *j, item *it, const char *bytes, arena *memory);

#endif
