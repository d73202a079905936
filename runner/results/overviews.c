/* Views of a whole unit: the map of its groups, its curves and its gallery. */
#include <inttypes.h>
#include <math.h>

#include "runner/cases/generate.h"
#include "runner/results/views.h"
#include "runner/stop.h"
#include "runner/values.h"

json_t *grid_view(const summary *s)
{
    static const verdict worst_first[] = {FAILED, KNOWN, DISPUTED, PASSED, SKIPPED};
    const unit *u = s->job->unit;
    if (!u->suite->grid_columns) return NULL;
    json_t *cells = json_array();
    for (unsigned g = 0; g < u->suite->group_count; g++) {
        const char *worst = NULL;
        buffer text = {0};
        for (size_t i = 0; s->tallies[g] && i < COUNT_OF(worst_first); i++) {
            const uint64_t count = s->tallies[g]->verdicts[worst_first[i]];
            if (!count) continue;
            buffer_printf(&text, "%s%" PRIu64 " %s", worst ? ", " : "", count,
                          verdict_names[worst_first[i]]);
            if (!worst) worst = verdict_names[worst_first[i]];
        }
        if (!worst) buffer_puts(&text, "no cases");
        push(cells, json_pack("{s:s, s:s, s:o}", "label", u->group_names[g], "verdict",
                              worst ? worst : "none", "text", buffer_value(&text)));
    }
    return json_pack("{s:s, s:o, s:i, s:o}", "type", "grid", "title",
                     text_valuef("Map by %s", u->suite->group_noun), "columns",
                     (int)u->suite->grid_columns, "cells", cells);
}

static void no_strikes(const job *j, strikes record[2], arena *memory)
{
    for (int i = 0; i < 2; i++)
        record[i] =
            (strikes){arena_zeroed(memory, j->unit->suite->group_count), STRIKES_FOR_A_HANG};
}

static json_t *real_value(double value) { return isfinite(value) ? json_real(value) : json_null(); }

static json_t *curve_view(const job *j, connections *links, const curve *c, strikes *record,
                          arena *memory)
{
    const size_t count = MIN(c->points, BATCH_ITEMS);
    item *items = arena_zeroed(memory, count * sizeof *items);
    json_t *x = json_array(), *due = json_array(), *given = json_array();
    for (unsigned i = 0; i < count; i++) {
        case_begin(&items[i].c, &j->unit->layout, i, memory);
        push(x, real_value(c->point(&items[i].c.in, i)));
        item_prepare(j, &items[i], memory);
    }
    items_ask(j, links, items, count, record, memory);
    for (const item *it = items; it < items + count; it++) {
        push(due, it->skip ? json_null() : real_value(c->height(&it->c.in, item_want(j, it))));
        push(given, it->got.outcome ? json_null() : real_value(c->height(&it->c.in, &it->got.out)));
    }
    return json_pack("{s:s, s:s, s:s, s:s, s:o, s:[{s:s, s:o}, {s:s, s:o}]}", "type", "curve",
                     "title", c->title, "x_label", c->x_label, "y_label", c->y_label, "x", x,
                     "series", "label", "expected", "y", due, "label", "actual", "y", given);
}

json_t *curve_views(const job *j, connections *links)
{
    const suite *s = j->unit->suite;
    arena memory = {0};
    strikes record[2];
    json_t *views = json_array();
    no_strikes(j, record, &memory);
    for (unsigned i = 0; i < s->curve_count && !interrupted; i++) {
        push(views, curve_view(j, links, &s->curves[i], record, &memory));
    }
    arena_free(&memory);
    return views;
}

static json_t *exhibit(const job *j, const item *it, const directed *row, arena *memory)
{
    const slots *out = &j->unit->layout.out;
    finding f;
    json_t *views = json_array();
    judge(j, it, &f);
    for (unsigned at = out->fields; at < slot_count(out); at++) {
        const unsigned index = at - out->fields;
        /* Of several images, the first is the exhibit, and others show only where they differ. */
        if (out->slot[at].kind != LIST_IMAGE || (json_array_size(views) && !f.diff[at])) continue;
        const side *want = it->skip ? &it->model : item_want(j, it);
        push(views, images_view(out->slot[at].name, want->list[index],
                                f.diff[at] ? &it->got.out.list[index] : NULL, memory));
    }
    return json_pack("{s:o, s:s, s:s, s:s, s:o, s:o}", "name", text_value(it->c.name), "section",
                     j->unit->group_names[it->group], "caption", row->caption, "verdict",
                     verdict_names[f.verdict], "description", description_value(j, it, &f), "views",
                     views);
}

json_t *gallery(const job *j, connections *links)
{
    const suite *s = j->unit->suite;
    arena memory = {0}, kept = {0};
    strikes record[2];
    json_t *exhibits = json_array();
    no_strikes(j, record, &kept);
    uint64_t index = 0;
    const directed *row;
    for (size_t i = 0; (row = directed_row(s, i)); i++) {
        const uint64_t end = index + MAX(row->variants, 1);
        for (; row->caption && index < end && !interrupted; index++) {
            item it = {0};
            arena_clear(&memory);
            directed_case(j->unit, index, &it.c, &memory);
            item_prepare(j, &it, &memory);
            items_ask(j, links, &it, 1, record, &memory);
            push(exhibits, exhibit(j, &it, row, &memory));
        }
        index = end;
    }
    arena_free(&memory);
    arena_free(&kept);
    return exhibits;
}
