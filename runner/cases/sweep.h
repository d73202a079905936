/* A declared input space, narrowed by --set, as numbered cases. */
#ifndef RUNNER_CASES_SWEEP_H
#define RUNNER_CASES_SWEEP_H

#include "runner/subjects/columns.h"

typedef struct {
    axis is;
    int field; /* the input that it sets, or -1 */
    part bits;
    uint64_t stride; /* cases between changes of its value */
} swept_axis;

typedef struct {
    const unit *unit;
    const space *space;
    swept_axis axes[MAX_AXES];
    unsigned count;
    uint64_t size;
    uint64_t block;            /* cases in a row that share a group */
    uint64_t base[MAX_FIELDS]; /* the inputs where no axis sets them */
    uint64_t pinned[MAX_SLOTS];
    bool in_columns; /* sweep_columns can make its cases */
    uint64_t hash;
} sweep;

/* Returns how many spaces the unit has, and the array of them. A subject's own record has one:
 * all its inputs. */
unsigned unit_spaces(const unit *u, const space **spaces);

/* Whether FIELD=VALUE names an input of the unit or an axis of one of its spaces. */
bool sweep_knows(const unit *u, const char *setting);
/* `settings` ends with a NULL. Returns false if they leave nothing of the space. */
bool sweep_init(sweep *w, const unit *u, const space *of, const char *const *settings);

void sweep_case(const sweep *w, uint64_t index, test_case *c, arena *memory);

/* What sweep_columns remembers, so as to rewrite only the columns that change. Zero it to start. */
typedef struct {
    uint64_t start, count;
    uint64_t until[MAX_AXES]; /* each axis keeps its value up to this case */
} sweep_cursor;

/* Puts cases from `start` on, later than the last ones, into the batch's input columns. */
void sweep_columns(const sweep *w, sweep_cursor *at, uint64_t start, columns *batch);

#endif
