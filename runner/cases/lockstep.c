#include "runner/cases/lockstep.h"

typedef struct {
    item *item;
    uint32_t *starts;
    unsigned right, wrong; /* so many instructions are known to be */
} search;

static bool is_wrong(const job *j, const item *it, finding *f)
{
    judge(j, it, f);
    return f->verdict != PASSED && f->verdict != SKIPPED;
}

void lockstep(const job *j, connections *links, item *items, size_t count, strikes *record,
              arena *memory)
{
    const program_style *style = j->unit->suite->programs;
    search searches[BATCH_ITEMS];
    size_t open = 0;
    finding f;
    for (item *it = items; it < items + count; it++) {
        uint32_t starts[MOST_INSTRUCTIONS + 1];
        if (it->got.outcome > ABORTED || !is_wrong(j, it, &f)) continue;
        const unsigned length = program_map(style, &it->c.in, starts);
        if (length < 2) continue;
        searches[open++] =
            (search){it, arena_copy(memory, starts, (length + 1) * sizeof *starts), 0, length};
    }
    item *tries = arena_take(memory, open * sizeof *tries);
    while (open) {
        for (size_t i = 0; i < open; i++) {
            const search *s = &searches[i];
            tries[i] = *s->item;
            program_remove(style, &tries[i].c.in, s->starts[(s->right + s->wrong) / 2],
                           s->starts[s->wrong], memory);
            item_prepare(j, &tries[i], memory);
        }
        items_ask(j, links, tries, open, record, memory);
        size_t still = 0;
        for (size_t i = 0; i < open; i++) {
            search s = searches[i];
            const bool wrong = is_wrong(j, &tries[i], &f);
            *(wrong ? &s.wrong : &s.right) = (s.right + s.wrong) / 2;
            if (wrong) *s.item = tries[i];
            if (s.wrong - s.right > 1) searches[still++] = s;
        }
        open = still;
    }
}
