/* A unit as the runner uses it: one of assay's, or one that a subject declared. */
#ifndef RUNNER_UNIT_H
#define RUNNER_UNIT_H

#include "suites/image_bits.h"
#include "suites/suite.h"
#include "vectors/json_case.h"

/* How lists differ. A list's difference is a set of these bits, as a number's is of its own. */
enum { BUS_MISSING = 1, BUS_EXTRA = 2, BUS_WRONG = 4, BUS_DATA = 8 };
enum { TRANSACTION_WRONG = 1, TRANSACTION_SEQUENCE = 2, TRANSACTION_LOCK = 4 };

/* The smallest piece of an answer that has a name: a flag, a register, a way for a list to differ.
 */
typedef struct {
    const char *name;   /* "p.n" */
    const char *phrase; /* "N" */
    unsigned slot;
    uint64_t mask;
    /* Of a processor's numbered register: "r0-r31", one pointer for all of them. Which one is wrong
     * depends on the operands, and says nothing about the bug. Otherwise NULL. */
    const char *bank;
    unsigned below; /* how many aspects before it its bank's first is */
    bool is_flag;
    bool is_timing;     /* of the bus, rather than of the state that the case leaves */
    rule_set governors; /* the rules that govern it */
} aspect;

typedef struct {
    layout layout;
    const suite *suite; /* suite->model is NULL for a subject's own unit */
    aspect *aspects;    /* those likely to be a root of others come first */
    unsigned aspect_count;
    uint64_t ignored[MAX_SLOTS];
    rule_set weak;
    rule_set broad; /* the rules that govern most of the numbers, and so say little about one */
    const char **group_names;
    unsigned *families; /* for each group, the first whose name starts with the same word */
    uint64_t name_hash;
    json_keys keys;
} unit;

static inline const char *unit_name(const unit *u) { return u->layout.is.name; }

static inline unsigned unit_group(const unit *u, const side *in)
{
    return u->suite->group ? u->suite->group(in) : 0;
}

/* Returns one of assay's units, or NULL. */
const unit *unit_find(const char *name);
/* Makes a unit that has no model. The arguments must last. */
const unit *unit_declare(const outline *is, const assay_field *fields);

/* Whether `pattern` is the unit's name or the part before a dot. */
bool unit_named(const char *name, const char *pattern);

/* Adds to mask[slot] the output bits that `pattern` names, as rule.governs has them. Returns
 * whether it names any. */
bool unit_outputs(const unit *u, const char *pattern, size_t length, uint64_t *mask);

/* The same for names separated by spaces. Returns the first that names nothing, or NULL. */
const char *unit_all_outputs(const unit *u, const char *names, uint64_t *mask);

/* Returns 1 + the profile's index, or 0 if the unit has none of that name. */
unsigned unit_profile(const unit *u, const char *name);
/* Returns the name of a profile, "" for the default. */
const char *unit_profile_name(const unit *u, unsigned number);
/* Returns the rule's index, or -1. */
int unit_rule(const unit *u, const char *name);

/* Runs the model or a planted bug. */
static inline void unit_answer(const unit *u, answerer *answer, const side *in, unsigned variant,
                               side *out, trial *t, arena *memory)
{
    *t = (trial){.memory = memory, .profile = variant};
    out->field = arena_take(memory, u->layout.out.fields * sizeof *out->field);
    for (unsigned i = 0; i < MAX_LISTS; i++) out->list[i] = (list){0};
    answer(in, out, t);
}

#endif
