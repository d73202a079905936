/* One case as tables: what went in, what was due and what came out. */
#include <ctype.h>
#include <inttypes.h>

#include "runner/judge/reads.h"
#include "runner/judge/transactions.h"
#include "runner/results/views.h"
#include "runner/values.h"
#include "vectors/steps.h"

enum { MOST_ROWS = 48 };

typedef struct {
    const job *job;
    const item *item;
    const side *want, *got; /* the latter is NULL if there is no answer */
    const side *model;      /* NULL unless it is a third opinion that differs from `want` */
    const uint64_t *diff;
    json_t *views;
    arena *memory;
} showing;

/* Starts a table whose last columns are the answers. */
static json_t *add_table(const showing *s, const char *title, json_t *headings, bool answers)
{
    json_t *rows = json_array();
    if (answers) {
        push(headings, json_string("expected"));
        if (s->got) push(headings, json_string("actual"));
        if (s->model) push(headings, json_string("model"));
    }
    push(s->views, json_pack("{s:s, s:s, s:o, s:o}", "type", "table", "title", title, "columns",
                             headings, "rows", rows));
    return rows;
}

static void add_row(json_t *rows, json_t *cells, bool differs)
{
    push(rows, json_pack("{s:o, s:b}", "cells", cells, "differs", differs));
}

static json_t *number(const slot *field, uint64_t value)
{
    char text[24];
    return json_string(slot_format(field, value, text));
}

/* A number, and those of its parts that are not 0. */
static json_t *spelt_out(const layout *l, const slot *field, uint64_t value)
{
    char digits[24];
    buffer text = {0};
    buffer_puts(&text, slot_format(field, value, digits));
    for (const part *p = l->is.parts; p && p->field; p++) {
        if (!part_of(p, field) || !(value & part_mask(p))) continue;
        buffer_printf(&text, " %s=%" PRIu64, p->name, (value & part_mask(p)) >> p->shift);
    }
    return buffer_value(&text);
}

static bool is_compared(const showing *s, unsigned at)
{
    const item *it = s->item;
    const uint64_t undefined = it->trial.undefined ? it->trial.undefined[at] : 0;
    const uint64_t given = it->c.mask && !s->job->against ? it->c.mask[at] : UINT64_MAX;
    return (s->job->checked[at] & given & ~undefined &
            low_bits(s->job->unit->layout.out.slot[at].bits)) != 0;
}

static void show_numbers(const showing *s)
{
    const layout *l = &s->job->unit->layout;
    const bool registers = l->is.shape == SHAPE_PROCESSOR;
    const uint64_t *in = s->item->c.in.field;
    json_t *rows = l->in.fields && !registers
                       ? add_table(s, "Inputs", json_pack("[ss]", "field", "value"), false)
                       : NULL;
    for (unsigned i = 0; rows && i < l->in.fields; i++) {
        add_row(rows, json_pack("[so]", l->in.slot[i].name, spelt_out(l, &l->in.slot[i], in[i])),
                false);
    }
    if (!l->out.fields || !s->want->field) return;
    rows = registers ? add_table(s, "Registers", json_pack("[ss]", "register", "before"), true)
                     : add_table(s, "Outputs", json_pack("[s]", "field"), true);
    for (unsigned i = 0; i < l->out.fields; i++) {
        const slot *field = &l->out.slot[i];
        if (l->out.fields > 16 && !s->diff[i] && !s->want->field[i] && !(registers && in[i]))
            continue;
        json_t *cells = json_pack("[s]", field->name);
        if (registers) push(cells, number(field, in[i]));
        push(cells,
             is_compared(s, i) ? number(field, s->want->field[i]) : json_string("not checked"));
        if (s->got)
            push(cells, is_compared(s, i) ? number(field, s->got->field[i]) : json_string(""));
        if (s->model) push(cells, number(field, s->model->field[i]));
        add_row(rows, cells, s->diff[i] != 0);
    }
}

static void add_bits_row(json_t *rows, const char *label, const part **parts, size_t count,
                         uint64_t value)
{
    json_t *values = json_array();
    for (size_t i = 0; i < count; i++)
        push(values, json_sprintf("%" PRIu64, (value & part_mask(parts[i])) >> parts[i]->shift));
    push(rows, json_pack("{s:s, s:o}", "label", label, "values", values));
}

/* Spells out an output's flags, from the top bit down. */
static void show_parts(const showing *s, unsigned at)
{
    const layout *l = &s->job->unit->layout;
    const slot *field = &l->out.slot[at];
    const part *parts[64];
    size_t count = 0;
    for (unsigned shift = field->bits; shift--;) {
        for (const part *p = l->is.parts; p && p->field && count < COUNT_OF(parts); p++) {
            if (p->shift == shift && !p->ignored && part_of(p, field)) parts[count++] = p;
        }
    }
    if (!count || !is_compared(s, at) || (l->out.fields > 16 && !s->diff[at])) return;
    json_t *labels = json_array(), *differs = json_array(), *rows = json_array();
    for (size_t i = 0; i < count; i++) {
        char *label = arena_printf(s->memory, "%s", parts[i]->name);
        for (char *c = label; *c && parts[i]->bits == 1; c++) *c = (char)toupper((unsigned char)*c);
        push(labels, json_string(label));
        if (s->diff[at] & part_mask(parts[i])) push(differs, count_value(i));
    }
    const int input = slot_find(&l->in, parts[0]->field, strlen(parts[0]->field));
    if (input >= 0) add_bits_row(rows, "before", parts, count, s->item->c.in.field[input]);
    add_bits_row(rows, "expected", parts, count, s->want->field[at]);
    if (s->got) add_bits_row(rows, "actual", parts, count, s->got->field[at]);
    if (s->model) add_bits_row(rows, "model", parts, count, s->model->field[at]);
    push(s->views, json_pack("{s:s, s:s, s:o, s:o, s:o}", "type", "bits", "title", field->name,
                             "labels", labels, "rows", rows, "differs", differs));
}

static void show_memory(const showing *s)
{
    const outline *is = &s->job->unit->layout.is;
    const slot address = {.bits = is->address_bits}, data = {.bits = is->data_bits};
    const list before = s->item->c.in.list[IN_RAM], want = s->want->list[OUT_RAM];
    const list got = s->got ? s->got->list[OUT_RAM] : (list){0};
    const list all = memory_joined(memory_joined(before, want, s->memory), got, s->memory);
    const bool compared = s->diff[s->job->unit->layout.out.fields + OUT_RAM] != 0;
    json_t *rows =
        all.count ? add_table(s, "Memory", json_pack("[ss]", "address", "before"), true) : NULL;
    for (uint32_t i = 0; i < all.count && json_array_size(rows) < MOST_ROWS; i += 2) {
        const uint32_t at = all.word[i], was = memory_at((list){0}, before, at),
                       due = memory_at(want, before, at);
        const bool stray = compared && is_stray(s->job, &s->item->c.in, want, at);
        const bool differs = stray || (compared && due != memory_at(got, before, at));
        if (all.count / 2 > MOST_ROWS && !differs && (compared || due == was)) continue;
        json_t *cells = json_pack("[ooo]", number(&address, at), number(&data, was),
                                  stray ? json_string("no write") : number(&data, due));
        if (s->got) push(cells, number(&data, memory_at(got, before, at)));
        if (s->model) push(cells, number(&data, memory_at(s->model->list[OUT_RAM], before, at)));
        add_row(rows, cells, differs);
    }
}

static void show_count(const showing *s)
{
    const side *answers[3] = {s->want, s->got, s->model};
    json_t *cells = json_array();
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        if (answers[i]) push(cells, json_sprintf("%u", *answers[i]->list[OUT_COUNT].word));
    }
    add_row(add_table(s, "Cycles", json_array(), true), cells, true);
}

static json_t *word_or_blank(const slot *form, list words, uint32_t at)
{
    return at < words.count ? number(form, words.word[at]) : json_string("");
}

static void show_steps(const showing *s)
{
    static const char *const accesses[] = {"read", "write", "irq"};
    const slot data = {.bits = s->job->unit->layout.is.data_bits};
    const list steps = s->item->c.in.list[IN_STEPS], want = s->want->list[OUT_READS];
    const list got = s->got ? s->got->list[OUT_READS] : want;
    const comparison c = item_comparison(s->job, s->item);
    const uint32_t *wrong = s->got ? step_of_read(steps, worst_read(s->job, s->item).read) : NULL;
    char name[MAX_REGISTER_NAME];
    json_t *rows =
        add_table(s, "Steps", json_pack("[ssss]", "cycle", "access", "register", "written"), true);
    uint32_t read = 0;
    for (const uint32_t *step = steps.word; step < steps.word + steps.count; step += 4) {
        const bool writes = step[1] == ASSAY_WRITE;
        const uint32_t at = writes ? UINT32_MAX : read++;
        if (wrong && wrong - step > 3 * (ptrdiff_t)MOST_ROWS) continue;
        if (json_array_size(rows) == MOST_ROWS) break;
        const uint32_t mask = at >= MIN(want.count, got.count) ? 0 : compared_bits(&c, at);
        json_t *cells =
            json_pack("[osoo]", json_sprintf("%u", step[0]), accesses[step[1]],
                      step[1] == ASSAY_IRQ
                          ? json_string("")
                          : json_string(register_name(&s->job->unit->layout.is, step[2], name)),
                      writes ? number(&data, step[3]) : json_string(""));
        push(cells, word_or_blank(&data, want, mask ? at : UINT32_MAX));
        if (s->got) push(cells, word_or_blank(&data, got, at));
        if (s->model) push(cells, word_or_blank(&data, s->model->list[OUT_READS], at));
        add_row(rows, cells, mask && (want.word[at] ^ got.word[at]) & mask);
    }
}

/* Shows words or bytes from a little before the first that differs. */
static void show_words(const showing *s, unsigned at)
{
    const slots *out = &s->job->unit->layout.out;
    const slot form = {.bits = 32};
    const unsigned index = at - out->fields, skipped = out->slot[at].kind == LIST_BYTES;
    const list want = s->want->list[index], got = s->got ? s->got->list[index] : want;
    const uint32_t first = first_wrong_word(want, got), end = MAX(want.count, got.count);
    json_t *rows =
        add_table(s, out->slot[at].name, json_pack("[s]", skipped ? "byte" : "word"), true);
    for (uint32_t i = MAX(first - MIN(first, 4), skipped);
         i < end && json_array_size(rows) < MOST_ROWS; i++) {
        json_t *cells = json_pack("[oo]", json_sprintf("%u", skipped ? 4 * (i - 1) : i),
                                  word_or_blank(&form, want, i));
        if (s->got) push(cells, word_or_blank(&form, got, i));
        if (s->model) push(cells, word_or_blank(&form, s->model->list[index], i));
        add_row(rows, cells, i >= MIN(want.count, got.count) || want.word[i] != got.word[i]);
    }
}

static void show_transactions(const showing *s)
{
    const side *answers[3] = {s->want, s->got, s->model};
    const list want = s->want->list[OUT_TRANSACTIONS], got = s->got->list[OUT_TRANSACTIONS];
    const uint32_t end = MAX(want.count, got.count) / 2;
    uint32_t first = 0;
    while (first < end && !transaction_difference(want, got, first)) first++;
    json_t *rows = add_table(s, "Transactions", json_pack("[s]", "number"), true);
    for (uint32_t i = first - MIN(first, 20); i < end && json_array_size(rows) < MOST_ROWS; i++) {
        json_t *cells = json_pack("[o]", json_sprintf("%u", i));
        for (size_t k = 0; k < COUNT_OF(answers) && answers[k]; k++) {
            const list all = answers[k]->list[OUT_TRANSACTIONS];
            push(cells, json_string(i < all.count / 2
                                        ? transaction_text(all.word + 2 * (size_t)i, s->memory)
                                        : ""));
        }
        add_row(rows, cells, transaction_difference(want, got, i) != 0);
    }
}

static void show_input_images(const showing *s)
{
    const slots *in = &s->job->unit->layout.in;
    json_t *images = json_array();
    for (unsigned i = 0; i < in->lists; i++) {
        const slot *input = &in->slot[in->fields + i];
        if (input->kind == LIST_IMAGE)
            push(images, image_value(input->name, s->item->c.in.list[i]));
    }
    if (json_array_size(images)) {
        push(s->views,
             json_pack("{s:s, s:s, s:O}", "type", "images", "title", "Inputs", "images", images));
    }
    json_decref(images);
}

static void show_list(const showing *s, unsigned at)
{
    const slots *out = &s->job->unit->layout.out;
    const unsigned index = at - out->fields;
    if (!s->want->list[index].word) return;
    switch (out->slot[at].kind) {
    case LIST_MEMORY: show_memory(s); break;
    case LIST_BUS:
        if (s->job->unit->layout.is.untimed) break;
        push(s->views, bus_view(s->job, s->item, s->job->checked[at] ? s->got : NULL,
                                s->diff[at] || s->diff[out->fields + OUT_SYNC]));
        break;
    case LIST_COUNT:
        if (s->diff[at]) show_count(s);
        break;
    case LIST_READS: show_steps(s); break;
    case LIST_IMAGE:
        push(s->views,
             images_view(out->slot[at].name, s->want->list[index],
                         s->got && s->job->checked[at] ? &s->got->list[index] : NULL, s->memory));
        break;
    case LIST_TRANSACTIONS:
        if (s->diff[at] && s->got) show_transactions(s);
        break;
    case LIST_SYNC: break;
    default: show_words(s, at);
    }
}

json_t *description_value(const job *j, const item *it, const finding *f)
{
    const suite *s = j->unit->suite;
    buffer text = {0};
    if (!s->describe) return NULL;
    s->describe(&it->c.in, &text);
    for (unsigned at = 0; s->explain && at < slot_count(&j->unit->layout.out); at++) {
        if (!f->diff[at]) continue;
        if (text.length && text.data[text.length - 1] != '\n') buffer_puts(&text, "\n");
        s->explain(&(difference){&it->c.in, item_want(j, it), &it->got.out, at, j->profile,
                                 .bits = f->diff[at]},
                   &text);
    }
    return buffer_value(&text);
}

void item_views(const job *j, const item *it, const finding *f, json_t *views, arena *memory)
{
    const slots *out = &j->unit->layout.out;
    showing s = {
        j,     it,    item_want(j, it), it->got.outcome ? NULL : &it->got.out, NULL, f->diff,
        views, memory};
    uint64_t diff[MAX_SLOTS];
    const comparison c = item_comparison(j, it);
    if (it->model.field && (j->against || compare(&c, s.want, &it->model, diff) == DIFFERENT))
        s.model = &it->model;
    show_numbers(&s);
    for (unsigned at = 0; at < out->fields; at++) show_parts(&s, at);
    for (unsigned at = out->fields; at < slot_count(out); at++) show_list(&s, at);
    show_input_images(&s);
}
