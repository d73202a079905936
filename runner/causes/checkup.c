#include "runner/causes/checkup.h"

#include "runner/cases/generate.h"
#include "runner/stop.h"

enum { PROBES = 48 };

typedef struct {
    const job *job;
    const item *answered[PROBES];
    unsigned count;
} probes;

/* Whether the subject always gave, for output `at`, what `from` holds at `index`. */
static bool always_gives(const probes *p, unsigned at, bool from_input, unsigned index)
{
    for (unsigned i = 0; i < p->count; i++) {
        const item *it = p->answered[i];
        const side *from = from_input ? &it->c.in : item_want(p->job, it);
        if ((it->got.out.field[at] ^ from->field[index]) & p->job->checked[at]) return false;
    }
    return true;
}

static void diagnose(const probes *p, unsigned at, buffer *text)
{
    const layout *l = &p->job->unit->layout;
    const slot *field = &l->out.slot[at];
    const item *wrong = p->answered[0];
    bool constant = true, too_wide = false;
    char got[24], want[24];
    for (unsigned i = p->count; i--;) {
        const item *it = p->answered[i];
        const uint64_t value = it->got.out.field[at];
        constant &= value == p->answered[0]->got.out.field[at];
        too_wide |= !slot_holds(field, value);
        if ((value ^ item_want(p->job, it)->field[at]) & p->job->spoiled[at]) wrong = it;
    }
    buffer_printf(text, " %s comes back as %s where %s is due", field->name,
                  slot_format(field, wrong->got.out.field[at], got),
                  slot_format(field, item_want(p->job, wrong)->field[at], want));
    for (unsigned other = 0; !constant && other < l->out.fields; other++) {
        if (other == at || !always_gives(p, at, false, other)) continue;
        buffer_printf(text, ": it always holds the value of %s, so are the two swapped?",
                      l->out.slot[other].name);
        return;
    }
    if (constant) {
        buffer_puts(text, ": it is always the same, so is it loaded and read back?");
    } else if (l->is.shape == SHAPE_PROCESSOR && always_gives(p, at, true, at)) {
        buffer_puts(text, ": it is as it was loaded, so is the core stepped, and then read back?");
    } else {
        buffer_puts(text, too_wide ? ": it has bits beyond its width, so is it masked?" : ".");
    }
}

static const char *conclusion(const probes *p, bool no_ops, const item *first)
{
    const job *j = p->job;
    buffer text = {0};
    bool sound = true;
    for (unsigned at = 0; at < j->unit->layout.out.fields; at++) sound &= !j->spoiled[at];
    if (!p->count) {
        buffer_printf(&text,
                      "The adapter answered not one %s (%s). Look at how it starts the core.",
                      no_ops ? "no-op" : "trial case",
                      first->got.note && *first->got.note ? first->got.note : "no reason given");
    } else if (sound && no_ops) {
        buffer_puts(&text,
                    "The adapter looks sound: a no-op gives back the registers that were loaded.");
    } else if (sound) {
        buffer_puts(&text, "The adapter check found no output bit that is always wrong. This unit "
                           "has no no-op to check further with.");
    } else {
        buffer_puts(&text, no_ops
                               ? "Suspect the adapter, or how the core reads its registers back: a "
                                 "no-op does not give back the registers that were loaded."
                               : "Suspect the adapter: some bits are wrong in every case.");
    }
    for (unsigned at = 0; p->count && at < j->unit->layout.out.fields; at++) {
        if (j->spoiled[at]) diagnose(p, at, &text);
    }
    const char *kept = arena_string(&forever, text.data, text.length);
    buffer_free(&text);
    return kept;
}

/* After a no-op any wrong bit is a fault of reading back; after other cases, only one that is
 * always wrong, or an output that never moves. */
static void find_spoiled(job *j, const probes *p, bool no_ops)
{
    uint64_t diff[MAX_SLOTS], any[MAX_FIELDS] = {0}, all[MAX_FIELDS], moves[MAX_FIELDS] = {0};
    unsigned wrong[MAX_FIELDS] = {0};
    const unsigned fields = j->unit->layout.out.fields;
    memset(all, 0xFF, sizeof all);
    for (unsigned i = 0; i < p->count; i++) {
        const item *it = p->answered[i];
        const comparison c = item_comparison(j, it);
        compare(&c, item_want(j, it), &it->got.out, diff);
        for (unsigned at = 0; at < fields; at++) {
            any[at] |= diff[at];
            all[at] &= diff[at];
            wrong[at] += diff[at] != 0;
            moves[at] |= it->got.out.field[at] ^ p->answered[0]->got.out.field[at];
        }
    }
    for (unsigned at = 0; p->count >= PROBES / 4 && at < fields; at++) {
        const bool widespread = 5 * wrong[at] >= p->count;
        j->spoiled[at] = no_ops                     ? (widespread ? any[at] : 0)
                         : !moves[at] && widespread ? j->checked[at]
                                                    : all[at];
    }
}

void checkup(campaign *c, connections *links)
{
    job *j = &c->job;
    const suite *s = j->unit->suite;
    const bool no_ops = s->generate_no_op != NULL;
    if ((!s->model && !j->against) || (s->model && j->offer->answer == s->model)) return;
    const size_t count = s->is.shape == SHAPE_PICTURE ? 4 : PROBES;
    arena memory = {0};
    item *items = arena_zeroed(&memory, count * sizeof *items);
    strikes record[2];
    for (int i = 0; i < 2; i++)
        record[i] = (strikes){arena_zeroed(&memory, s->group_count), STRIKES_OUT};
    for (size_t i = 0; i < count; i++) {
        if (no_ops) no_op_item(j, i, &items[i], &memory);
        if (!no_ops) random_item(j, 0, i, &items[i], &memory);
    }
    probes p = {.job = j};
    bool died = false;
    for (item *it = items; it < items + count; it++) { /* singly, so that a hang costs one wait */
        items_ask(j, links, it, 1, record, &memory);
        if (it->got.outcome == ANSWERED) p.answered[p.count++] = it;
        died |= it->got.outcome == CRASHED || it->got.outcome == HUNG;
        if (it->got.outcome == HUNG) break;
    }
    c->is_dead = died && !p.count;
    find_spoiled(j, &p, no_ops);
    c->adapter_check = conclusion(&p, no_ops, items);
    arena_free(&memory);
}
