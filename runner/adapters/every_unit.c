/* Every unit of assay, served by its model through the plug-in ABI: a right subject in C that has
 * them all, at their fullest level. The benchmarks time it, and `make mutants` spoils it. */
#include <assay/adapter.h>

#include "runner/subjects/columns.h"
#include "suites/suite.h"

/* What an offer's `device` points at here. */
typedef struct {
    const suite *suite;
    layout layout;
} served;

static arena lasting, per_case;

static unsigned profile_number(const suite *s, const char *name)
{
    for (unsigned i = 0; i < s->profile_count; i++) {
        if (strcmp(s->profiles[i].name, name) == 0) return i + 1;
    }
    return 0;
}

static void take_inputs(assay_cursor *cursor, const slots *of, uint32_t row, side *in)
{
    assay_place place = {cursor, NULL, row};
    void *const *columns_in = cursor->batch->columns;
    for (unsigned i = 0; i < of->fields; i++)
        in->field[i] = column_get(columns_in[i], &of->slot[i], row);
    for (unsigned i = 0; i < of->lists; i++) {
        const assay_words words = assay_take_words(&place);
        in->list[i] = (list){words.data, words.count};
    }
}

static void give_outputs(assay_cursor *cursor, const layout *l, uint32_t row, const side *out)
{
    static const uint32_t no_cycles[1] = {0};
    const slots *of = &l->out;
    for (unsigned i = 0; i < of->fields; i++)
        column_set(cursor->batch->columns[l->in.fields + i], &of->slot[i], row, out->field[i]);
    for (unsigned i = 0; i < of->lists; i++) {
        const bool is_count = of->slot[of->fields + i].kind == LIST_COUNT;
        const list absent = is_count ? (list){no_cycles, 1} : of->empty[i];
        const list words = out->list[i].word ? out->list[i] : absent;
        assay_copy_list(cursor, words.word, words.count);
    }
}

static void answer_cases(assay_cursor *cursor)
{
    const served *u = cursor->offer->device;
    const unsigned chosen = profile_number(u->suite, cursor->batch->profile);
    uint64_t inputs[MAX_FIELDS], outputs[MAX_FIELDS] = {0};
    for (uint32_t row = cursor->row; row < cursor->batch->count; row++) {
        side in = {inputs}, out = {outputs};
        trial t = {.memory = &per_case, .profile = chosen};
        cursor->row = row;
        take_inputs(cursor, &u->layout.in, row, &in);
        u->suite->model(&in, &out, &t);
        give_outputs(cursor, &u->layout, row, &out);
        assay_end_case(cursor);
        arena_clear(&per_case);
    }
}

static void adapter(assay_adapter *a)
{
    a->name = "every unit";
    for (const suite *const *of = all_suites; *of; of++) {
        const suite *s = *of;
        served *u = arena_take(&lasting, sizeof *u);
        assay_offer *o = assay_add_offer(a, s->is.name, shape_names[s->is.shape], answer_cases);
        u->suite = s;
        layout_init(&u->layout, &s->is, suite_fields(s), &lasting);
        o->device = u;
        o->fields = suite_fields(s);
        o->pins = 1;
        if (s->is.has_transactions) o->level = ASSAY_TRANSACTIONS;
    }
}

ASSAY_MAIN(adapter)
