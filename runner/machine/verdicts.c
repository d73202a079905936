#include "runner/machine/verdicts.h"

#include <stdlib.h>

#include "runner/causes/replay.h"
#include "runner/judge/known.h"
#include "runner/judge/token.h"
#include "runner/machine/exhibits.h"
#include "runner/machine/phrases.h"
#include "runner/results/cause_value.h"
#include "runner/results/results.h"
#include "runner/stop.h"
#include "runner/values.h"

enum { IN_CHECK, IN_VARIANT };

static const inquiry *asked;

static unsigned group_of(const side *in) { return (unsigned)MIN(in->field[IN_CHECK], CHECKS - 1); }

static const unit *determinism_unit(void)
{
#define FAULT(name, about)                                \
    {                                                     \
        name, 1, ASSAY_TYPE_u32, 1, ASSAY_REQUIRED, about \
    }
    static const assay_field fields[] = {
        {"check", 0, ASSAY_TYPE_u32, 8, ASSAY_REQUIRED, "which check"},
        {"variant", 0, ASSAY_TYPE_u32, 32, 0, "which size, damage or file"},
        FAULT("state", "it differs"),
        FAULT("sound", "it differs"),
        FAULT("picture", "it differs"),
        FAULT("size", "the state grew"),
        FAULT("accepted", "what should have been refused"),
        FAULT("refused", "what should have been done"),
        FAULT("crash", "the process ended"),
        FAULT("hang", "it made no progress"),
        {0}};
    static const char *names[CHECKS];
    static unsigned families[CHECKS];
    static suite checks = {.is = {"determinism", SHAPE_RECORD},
                           .about = DETERMINISM_ABOUT,
                           .group_count = CHECKS,
                           .group = group_of,
                           .group_noun = "check"};
    static unit made;
    for (unsigned i = 0; i < CHECKS; i++) names[i] = check_rules[i].name, families[i] = i;
    made = *unit_declare(&checks.is, fields);
    made.suite = &checks;
    made.group_names = names;
    made.families = families;
    return &made;
}

static const check_case *case_asked(const side *in)
{
    for (const check_case *c = asked->cases; c < asked->cases + asked->count; c++) {
        if (c->check == in->field[IN_CHECK] && c->variant == in->field[IN_VARIANT]) return c;
    }
    return NULL;
}

static void give_answer(const side *in, side *out, trial *t)
{
    const check_case *c = case_asked(in);
    (void)t;
    for (unsigned i = 0; i < FAULTS; i++) out->field[i] = c && c->faults >> i & 1;
}

/* Whether this run can tell if an entry's example is fixed. A bad example is left to be refused. */
static bool was_looked_for(const job *j, const known_entry *e, const json_t *example)
{
    test_case vector;
    problem why;
    if (!case_from_json(j->unit, json_object_get(example, "case"), &vector, &forever, &why))
        return true;
    const check_case *c = case_asked(&vector.in);
    bool looked = c && !c->skipped;
    for (unsigned i = 0; looked && i < STREAMS; i++) looked = !e->bits[i] || c->streams >> i & 1;
    return looked;
}

static void replay_examples(campaign *c, const char *path)
{
    json_t **whole = arena_take(&forever, c->job.known_count * sizeof(json_t *)), *example;
    for (unsigned i = 0; i < c->job.known_count; i++) {
        known_entry *e = &c->job.known[i];
        json_t *kept = json_array();
        EACH(example, json_object_get(e->source, "examples"))
        {
            if (was_looked_for(&c->job, e, example)) json_array_append(kept, example);
        }
        whole[i] = e->source;
        e->source = json_pack("{s:o}", "examples", kept);
    }
    replay_known(c, path);
    for (unsigned i = 0; i < c->job.known_count; i++) {
        json_decref(c->job.known[i].source);
        c->job.known[i].source = whole[i];
    }
}

/* Returns the verdict, and the case's id. */
static verdict judge_case(campaign *c, const check_case *of, uint64_t *id)
{
    const layout *l = &c->job.unit->layout;
    item it = {0};
    finding f;
    case_begin(&it.c, l, (uint64_t)(of - asked->cases), &forever);
    it.c.in.field[IN_CHECK] = of->check;
    it.c.in.field[IN_VARIANT] = of->variant;
    it.c.want.field = arena_zeroed(&forever, FAULTS * sizeof *it.c.want.field);
    it.got.out.field = arena_zeroed(&forever, FAULTS * sizeof *it.got.out.field);
    give_answer(&it.c.in, &it.got.out, NULL);
    if (of->skipped) it.got = (answer){.outcome = UNSUPPORTED, .note = of->skipped};
    item_prepare(&c->job, &it, &forever);
    judge(&c->job, &it, &f);
    /* Each check is a cause of its own, and so is each way in which its variants fail. */
    for (unsigned i = 0; i < f.count; i++)
        f.symptoms[i].key.detail = (of->skipped ? of->variant : of->faults) * CHECKS + of->check;
    summary_add(&c->summary, &it, &f);
    c->plan.sources->verdicts[f.verdict]++;
    *id = case_id(l, &it.c.in, &forever);
    return f.verdict;
}

static void mark_repetition(summary *s)
{
    bucket **all = summary_buckets(s);
    for (size_t i = 0; i < s->bucket_count; i++) {
        const check_case *c = inquiry_case(asked, all[i]->key.group);
        all[i]->repetition = c && c->is_flaky ? FLAKY : REPEATS;
    }
    free(all);
}

/* The variants of a check that failed as this one did. */
static void say_variants(const check_case *c, buffer *text)
{
    enum { MOST = 5 };
    unsigned count = 0;
    for (const check_case *other = asked->cases; other < asked->cases + asked->count; other++) {
        if (other->check != c->check || other->faults != c->faults || !other->label) continue;
        if (count++ < MOST) buffer_printf(text, "%s%s", count == 1 ? " (" : "; ", other->label);
    }
    if (count > MOST) buffer_printf(text, "; %u more", count - MOST);
    if (count) buffer_puts(text, ")");
}

static void reword_example(json_t *example, const check_case *c, const judging *how)
{
    const char *name = check_rules[c->check].name;
    json_object_del(example, "vector");
    put(example, "origin", text_valuef("%u frames of %s", c->run->plan.frames, how->subject));
    put(example, "description",
        c->label ? text_valuef("%s: %s", name, c->label) : text_value(name));
    put(example, "command", text_valuef("%s --checks %s", how->command, name));
    put(example, "views", c->views ? json_incref(c->views) : json_array());
    if (c->run->log.length && c->faults >> ACCEPTED)
        put(example, "log", text_value(c->run->log.data));
}

static void reword(json_t *value, const check_case *c, const judging *how)
{
    const bool changed =
        strcmp(text_at(value, "verdict"), "failed") == 0 && json_object_get(value, "known");
    buffer title = {0}, condition = {0}, what = {0}, note = {0};
    json_t *output;
    say_triggers(asked, c, &condition);
    say_faults(asked, c, &what);
    if (changed) buffer_puts(&what, ", which is not what its known divergence pins");
    say_findings(asked, c, &note);
    buffer_puts(&title, check_rules[c->check].name);
    say_variants(c, &title);
    if (condition.length) buffer_printf(&title, ", %s", buffer_text(&condition));
    buffer_printf(&title, ": %s", buffer_text(&what));
    put(value, "title", buffer_value(&title));
    put(value, "condition", buffer_value(&condition));
    put(value, "symptom", buffer_value(&what));
    if (note.length) put(value, "note", buffer_value(&note));
    buffer_free(&note);
    EACH(output, json_object_get(value, "outputs")) json_object_del(output, "bits");
    put(value, "rule", rule_value(&check_rules[c->check]));
    put(json_object_get(value, "entry"), "summary", text_value(text_at(value, "title")));
    reword_example(json_object_get(value, "example"), c, how);
}

static void reword_skip(json_t *value)
{
    const char *group = text_at(json_array_get(json_object_get(value, "groups"), 0), "name");
    for (const check_case *c = asked->cases; c < asked->cases + asked->count; c++) {
        if (!c->skipped || strcmp(check_rules[c->check].name, group) != 0 ||
            !strstr(text_at(value, "symptom"), c->skipped)) {
            continue;
        }
        put(value, "title", text_valuef("%s: %s", group, c->skipped));
        put(value, "symptom", text_value(c->skipped));
    }
}

static void add_views(json_t *run, const char *const *verdicts)
{
    json_t *views = json_object_get(run, "views");
    push(views, timeline_view(asked, verdicts));
    push(views, settings_view(asked));
    push(views, timings_view(asked));
    push(views, garbage_view(asked));
    push(views, options_view(asked));
}

json_t *inquiry_value(const inquiry *q, const judging *how)
{
    offer own = {.unit = determinism_unit(), .answer = give_answer};
    subject s = {how->spec, .name = how->subject, .label = how->subject, .offers = &own, 1};
    source checks = {FROM_DIRECTED, "checks", "unstated", q->count};
    campaign c = {.plan = {&checks, 1}};
    const char **verdicts = arena_take(&forever, q->count * sizeof *verdicts);
    uint64_t *ids = arena_take(&forever, q->count * sizeof *ids);
    asked = q;
    job_init(&c.job, &s, NULL, unit_name(own.unit), NULL);
    summary_init(&c.summary, &c.job);
    summary_init(&c.replayed, &c.job);
    if (how->known)
        known_attach(&c.job, json_object_get(how->known, "divergences"), how->known_path);
    replay_examples(&c, how->known_path);
    for (size_t i = 0; i < q->count; i++)
        verdicts[i] = verdict_names[judge_case(&c, &q->cases[i], &ids[i])];
    mark_repetition(&c.summary);
    mark_repetition(&c.replayed);
    c.summary.fingerprint = how->fingerprint;
    c.log = q->plain->log;

    json_t *run = run_value(&c, json_array(), json_array()), *value;
    EACH(value, json_object_get(run, "causes"))
    {
        const uint64_t id = hash_at(json_object_get(value, "example"), "id");
        if (strcmp(text_at(value, "verdict"), "skipped") == 0) reword_skip(value);
        for (size_t i = 0; i < q->count; i++) {
            if (ids[i] == id) reword(value, &q->cases[i], how);
        }
    }
    add_views(run, verdicts);
    summary_free(&c.summary);
    summary_free(&c.replayed);
    return run;
}
