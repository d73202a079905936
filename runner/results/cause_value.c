#include "runner/results/cause_value.h"

#include <inttypes.h>
#include <stdlib.h>

#include "runner/judge/known.h"
#include "runner/judge/token.h"
#include "runner/results/draft.h"
#include "runner/results/views.h"
#include "runner/results/wording.h"
#include "runner/values.h"

enum { LONGEST_TEXT = 24 << 10, LONGEST_LOG = 2 << 10 };

json_t *rule_value(const rule *r)
{
    return json_pack("{s:s, s:s, s:s, s:s}", "name", r->name, "sentence", r->sentence, "evidence",
                     evidence_names[r->grade], "source", r->source ? r->source : "");
}

static json_t *short_enough(buffer *text)
{
    if (text->length <= LONGEST_TEXT) return buffer_value(text);
    buffer_free(text);
    return NULL;
}

static json_t *origin_value(const campaign *c, const item *it)
{
    if (it->source >= c->plan.count) return json_string("an example of a known divergence");
    const source *from = &c->plan.sources[it->source];
    uint64_t line, column;
    if (from->kind != FROM_FILE) return text_valuef("%s, case %" PRIu64, from->name, it->c.place);
    if (!from->file.path) return text_value(from->name);
    if (from->is_binary || it->c.place > 16 << 20 ||
        (!from->file.bytes && access(from->file.path, R_OK) != 0)) {
        return text_valuef("%s, byte %" PRIu64, from->name, it->c.place);
    }
    file_locate(&from->file, it->c.place, &line, &column);
    if (column < 80) return text_valuef("%s:%" PRIu64, from->name, line);
    return text_valuef("%s:%" PRIu64 ":%" PRIu64, from->name, line, column);
}

/* A processor with many registers has those that stay 0 left out, unless one is what differs. */
static void drop_idle_registers(const job *j, const item *it, const finding *f, buffer *vector,
                                arena *memory)
{
    const slots *registers = &j->unit->layout.in;
    json_t *cases =
        j->unit->layout.is.zero_registers ? json_loads(buffer_text(vector), 0, NULL) : NULL;
    if (!cases) return;
    const json_t *only = json_array_get(cases, 0);
    for (unsigned i = 1; i < registers->fields; i++) { /* the first stays, so that one does */
        const slot *s = &registers->slot[i];
        if (it->c.in.field[i] || s->fallback) continue;
        json_object_del(json_object_get(only, "initial"), s->name);
        if (item_want(j, it)->field[i] || f->diff[i]) continue;
        json_object_del(json_object_get(only, "final"), s->name);
        json_object_del(json_object_get(only, "final"), arena_printf(memory, "%s_mask", s->name));
    }
    char *text = json_dumps(cases, JSON_COMPACT);
    vector->length = 0;
    buffer_puts(vector, text);
    free(text);
    json_decref(cases);
}

static json_t *example_value(const campaign *c, const bucket *b, const item *first, arena *memory)
{
    const job *j = &c->job;
    item it = *first;
    finding f;
    buffer command = {0}, vector = {0};
    if (b->shrunk.length) item_unpack(j, &it, b->shrunk.data, memory);
    judge(j, &it, &f);
    buffer_puts(&command, b->key.verdict == DISPUTED ? "assay run --strict" : "assay run");
    buffer_puts(&command, " --subject ");
    buffer_shell_word(&command, j->subject->spec);
    buffer_puts(&command, " --case ");
    token_write(j, &it, &command, memory);
    buffer_puts(&vector, "[");
    item_write(j, &it, true, &vector, memory);
    buffer_puts(&vector, "]");
    drop_idle_registers(j, &it, &f, &vector, memory);

    json_t *example = json_object(), *views = json_array();
    const size_t logged = it.got.log ? strlen(it.got.log) : 0;
    put(example, "id", hash_value(case_id(&j->unit->layout, &it.c.in, memory)));
    put(example, "name", text_value(first->c.name));
    put(example, "origin", origin_value(c, first));
    put(example, "evidence",
        json_string(first->source < c->plan.count ? c->plan.sources[first->source].grade
                                                  : "unstated"));
    put(example, "shrunk", json_boolean(b->shrunk.length));
    put(example, "description", description_value(j, &it, &f));
    put(example, "command", short_enough(&command));
    put(example, "vector", short_enough(&vector));
    if (logged) put(example, "log", text_value(it.got.log + logged - MIN(logged, LONGEST_LOG)));
    item_views(j, &it, &f, views, memory);
    put(example, "views", views);
    return example;
}

static json_t *note_value(const job *j, const cause *of, const item *first)
{
    if (of->key.blame == BLAME_ERRATUM)
        return text_valuef("The vector is at fault: %s", first->c.erratum->reason);
    if (of->key.blame == BLAME_EXPECTED) {
        return j->against ? text_valuef("The model sides with the subject, so the answer of %s is "
                                        "the odd one out.",
                                        j->against->label)
                          : json_string("The model sides with the subject, so the vector's "
                                        "expected value is the odd one out.");
    }
    if (!j->against || !first->model.field || first->got.outcome || of->key.verdict == SKIPPED)
        return NULL;
    uint64_t diff[MAX_SLOTS];
    const comparison c = item_comparison(j, first);
    const bool agrees = compare(&c, &first->model, &first->other.out, diff) != DIFFERENT;
    return text_valuef(agrees ? "The model sides with %s."
                              : "The model agrees with neither the subject nor %s.",
                       j->against->label);
}

static void add_wording(const campaign *c, const cause *of, const item *first, json_t *value)
{
    buffer title = {0}, condition = {0}, what = {0};
    say_groups(&c->summary, of, &title);
    say_condition(&c->summary, of, &condition);
    say_symptom(&c->job, of, first, &what);
    if (condition.length)
        buffer_printf(&title, "%s%s", title.length ? ", " : "", buffer_text(&condition));
    buffer_printf(&title, "%s%s", title.length ? ": " : "", buffer_text(&what));
    put(value, "title", buffer_value(&title));
    put(value, "condition", buffer_value(&condition));
    put(value, "symptom", buffer_value(&what));
}

static void add_extent(const unit *u, const cause *of, json_t *value)
{
    json_t *outputs = json_array(), *groups = json_array();
    for (const aspect *a = u->aspects; a < u->aspects + u->aspect_count; a++) {
        const slot *field = &u->layout.out.slot[a->slot];
        if (!cause_bits(of, a)) continue;
        json_t *output = json_pack("{s:s, s:s}", "name", a->name, "field", field->name);
        const uint64_t bits = cause_bits(of, a) & low_bits(field->bits);
        if (bits) put(output, "bits", json_sprintf("0x%" PRIX64, bits));
        put(output, "bank", text_value(cause_bank(u, of, a)));
        push(outputs, output);
    }
    for (unsigned g = 0; g < u->suite->group_count; g++) {
        if (of->of_group[g])
            push(groups, json_pack("{s:s, s:o}", "name", u->group_names[g], "count",
                                   count_value(of->of_group[g])));
    }
    put(value, "outputs", outputs);
    put(value, "groups", groups);
}

json_t *cause_value(const campaign *c, const cause *of, bool with_example, arena *memory)
{
    static const char *const repetitions[] = {NULL, "repeats", "varying", "flaky",
                                              "order-dependent"};
    const job *j = &c->job;
    const suite *s = j->unit->suite;
    const bucket *lead = of->buckets[0];
    item first;
    item_unpack(j, &first, lead->example.data, memory);
    json_t *value = json_pack("{s:s, s:o}", "verdict", verdict_names[of->key.verdict], "count",
                              count_value(of->cases));
    add_wording(c, of, &first, value);
    add_extent(j->unit, of, value);
    if (of->key.verdict == SKIPPED) return value;
    if (of->rule >= 0) put(value, "rule", rule_value(&s->rules[of->rule]));
    if (of->total->like) {
        const planted_bug *bug = &s->bugs[__builtin_ctzll(of->total->like)];
        put(value, "like", json_pack("{s:s, s:s}", "name", bug->name, "about", bug->about));
    }
    put(value, "note", note_value(j, of, &first));
    put(value, "repetition", text_value(repetitions[lead->repetition]));
    if (of->key.entry) put(value, "known", count_value(of->key.entry - 1));
    if (with_example) put(value, "example", example_value(c, lead, &first, memory));
    put(value, "entry", entry_draft(&c->summary, of, text_at(value, "title"), memory));
    return value;
}
