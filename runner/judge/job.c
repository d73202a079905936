#include "runner/judge/job.h"

#include "runner/judge/compare.h"
#include "runner/stop.h"

static windows in_both(const windows *a, const windows *b)
{
    if (!a->count || !b->count) return a->count ? *a : *b;
    uint32_t *bound = arena_take(&forever, 2 * a->count * b->count * sizeof *bound);
    size_t count = 0;
    for (size_t i = 0; i < a->count * b->count; i++) {
        const uint32_t *x = a->bound + 2 * (i / b->count), *y = b->bound + 2 * (i % b->count);
        bound[2 * count] = MAX(x[0], y[0]);
        bound[2 * count + 1] = MIN(x[1], y[1]);
        count += bound[2 * count] <= bound[2 * count + 1];
    }
    if (!count) die("the two subjects' memory windows have no address in common; widen one");
    return (windows){bound, count};
}

static bool same_slots(const slots *a, const slots *b)
{
    bool same = a->fields == b->fields && a->lists == b->lists;
    for (unsigned i = 0; same && i < slot_count(a); i++) {
        const slot *x = &a->slot[i], *y = &b->slot[i];
        same = strcmp(x->name, y->name) == 0 && x->bits == y->bits &&
               x->is_signed == y->is_signed && x->kind == y->kind;
    }
    return same;
}

void job_init(job *j, subject *tested, subject *against, const char *name, const char *chosen)
{
    const offer *own = subject_offer(tested, name);
    const offer *other = against ? subject_offer(against, name) : own;
    const unit *u = own->unit;
    const layout *l = &u->layout, *theirs = &other->unit->layout;
    if (!same_slots(&l->in, &theirs->in) || !same_slots(&l->out, &theirs->out) ||
        l->is.registers != theirs->is.registers || l->is.data_bits != theirs->is.data_bits) {
        die("%s and %s declare %s differently; give it the same fields, in the same order",
            tested->spec, against ? against->spec : "assay", name);
    }
    *j = (job){.unit = u,
               .subject = tested,
               .against = against,
               .offer = own,
               .against_offer = other,
               .profile = chosen ? unit_profile(u, chosen) : own->profile,
               .level = l->is.untimed ? ASSAY_STATE : MIN(own->level, other->level),
               .pins = own->pins && other->pins,
               .ram = against ? in_both(&own->ram, &other->ram) : own->ram};
    for (const aspect *a = u->aspects; a < u->aspects + u->aspect_count; a++) {
        j->checked[a->slot] |= a->mask & ~own->without[a->slot] & ~other->without[a->slot];
    }
    for (unsigned i = 0; i < u->suite->rule_count; i++)
        rule_use_if(&j->tolerances, i, u->suite->rules[i].is_tolerance);
    if (l->is.shape == SHAPE_PROCESSOR) {
        uint64_t *lists = j->checked + l->out.fields;
        if (j->level < ASSAY_BUS) lists[OUT_CYCLES] = lists[OUT_SYNC] = 0;
        if (j->level < ASSAY_COUNT || l->is.uncounted) lists[OUT_COUNT] = 0;
        if (j->level < ASSAY_TRANSACTIONS) lists[OUT_TRANSACTIONS] = 0;
    }
}

static bool stays_inside(const windows *ram, list rows, unsigned width)
{
    for (uint32_t i = 0; i < rows.count; i += width) {
        if (!windows_hold(ram, rows.word[i])) return false;
    }
    return true;
}

static skip processor_skip(const job *j, const item *it)
{
    const list *in = it->c.in.list;
    if (!j->pins && (in[IN_PINS].count || in[IN_RUN].word[0] == ASSAY_RUN_CYCLES)) return SKIP_PINS;
    if (j->level < ASSAY_TRANSACTIONS && assay_opcode(&(assay_bus){in[IN_RUN].word}))
        return SKIP_PIPELINE;
    const bool fills_the_log = it->model.list[OUT_CYCLES].count == 3 * ASSAY_BUS_LIMIT;
    if (suite_bus_overran || (fills_the_log && in[IN_RUN].word[0] != ASSAY_RUN_CYCLES))
        return SKIP_TOO_LONG;
    if (!j->ram.count) return NOT_SKIPPED;
    bool inside = stays_inside(&j->ram, in[IN_RAM], 2) &&
                  stays_inside(&j->ram, it->model.list[OUT_CYCLES], 3);
    if (inside && it->c.want.field) {
        inside = stays_inside(&j->ram, it->c.want.list[OUT_RAM], 2) &&
                 stays_inside(&j->ram, it->c.want.list[OUT_CYCLES], 3);
    }
    return inside ? NOT_SKIPPED : SKIP_WINDOWS;
}

/* Whether the vector describes the default chip, in a case where the chosen profile differs. */
static bool is_of_another_chip(const job *j, const item *it, arena *memory)
{
    side usual;
    trial t;
    unit_answer(j->unit, j->unit->suite->model, &it->c.in, 0, &usual, &t, memory);
    if (side_equal(&usual, &it->model, &j->unit->layout.out)) return false;
    uint64_t diff[MAX_SLOTS];
    const comparison c = {j, &it->c.in, &it->c, t.undefined, t.readouts};
    return compare(&c, &it->c.want, &usual, diff) != DIFFERENT &&
           compare(&c, &it->c.want, &it->model, diff) == DIFFERENT;
}

static bool is_of_another_profile(const job *j, const item *it)
{
    uint64_t diff[MAX_SLOTS];
    const comparison c = item_comparison(j, it);
    return compare(&c, &it->c.want, &it->model, diff) == DIFFERENT;
}

void item_prepare(const job *j, item *it, arena *memory)
{
    const unit *u = j->unit;
    it->group = unit_group(u, &it->c.in);
    it->skip = NOT_SKIPPED;
    if (!u->suite->model) {
        it->model.field = NULL;
        it->trial = (trial){0};
        return;
    }
    suite_bus_overran = false;
    unit_answer(u, u->suite->model, &it->c.in, j->profile, &it->model, &it->trial, memory);
    if (u->layout.is.shape == SHAPE_PROCESSOR) it->skip = processor_skip(j, it);
    if (!it->c.want.field || j->against || it->skip) return;
    if (j->profile && is_of_another_chip(j, it, memory)) it->skip = SKIP_PROFILE;
    if (it->trial.other_profile && is_of_another_profile(j, it)) it->skip = SKIP_OTHER_PROFILE;
}

connections job_connect(const job *j)
{
    return (connections){.subject.subject = j->subject, .against.subject = j->against};
}

void connections_free(connections *links)
{
    link_free(&links->subject);
    link_free(&links->against);
}

static void ask_one_side(const job *j, connection *to, bool other, item *items, size_t count,
                         strikes *record, arena *memory)
{
    const offer *o = other ? j->against_offer : j->offer;
    const bool is_model = o->answer && o->answer == j->unit->suite->model;
    question questions[BATCH_ITEMS];
    size_t asked = 0;
    for (item *it = items; it < items + count; it++) {
        answer *into = other ? &it->other : &it->got;
        if (it->skip || struck_out(record, it->group)) {
            *into = (answer){.outcome = ABANDONED};
        } else if (is_model) {
            *into = (answer){.out = it->model};
        } else {
            questions[asked++] = (question){&it->c.in, into, it->group};
        }
    }
    if (asked) link_ask(to, &(asking){o, j->profile, memory}, questions, asked, record);
}

void items_ask(const job *j, connections *links, item *items, size_t count, strikes *record,
               arena *memory)
{
    if (j->against) {
        ask_one_side(j, &links->against, true, items, count, record ? record + 1 : NULL, memory);
        for (item *it = items; it < items + count; it++) {
            if (!it->skip && it->other.outcome != ANSWERED) it->skip = SKIP_AGAINST;
        }
    }
    ask_one_side(j, &links->subject, false, items, count, record, memory);
}
