/* The steps of a run, without its workers. */
#include "runner/cases/generate.h"
#include "runner/fuzz/harness.h"
#include "runner/results/results.h"
#include "runner/stop.h"

subject *trial_buggy_subject(const unit *u, size_t choice)
{
    const suite *s = u->suite;
    const char *spec = s->bug_count
                           ? arena_printf(&forever, "bug:%s", s->bugs[choice % s->bug_count].name)
                           : "model";
    return subject_new(spec, 0, 0);
}

static void release(void *context)
{
    trial_run *t = context;
    connections_free(&t->links);
    summary_free(&t->campaign.summary);
    summary_free(&t->campaign.replayed);
}

trial_run *trial_begin(subject *tested, const char *name)
{
    trial_run *t = arena_zeroed(&forever, sizeof *t);
    campaign *c = &t->campaign;
    t->links.subject.subject = tested;
    fuzz_defer(release, t);
    link_open(&t->links.subject);
    if (!subject_offer(tested, name)) fuzz_refuse("the subject lacks the unit");
    job_init(&c->job, tested, NULL, name, NULL);
    plan_add_token(&c->plan, NULL);
    summary_init(&c->summary, &c->job);
    summary_init(&c->replayed, &c->job);
    return t;
}

trial_run *trial_begin_adapter(const assay_abi *abi, const char *name)
{
    static uint64_t pulse;
    subject *s = arena_copy(&forever, &(subject){.spec = "adapter"}, sizeof *s);
    subject_greeted(s, abi->greeting);
    trial_run *t = trial_begin(s, name);
    s->kind = SUBJECT_PLUGIN;
    s->binary = true;
    t->links.subject.pulse = &pulse;
    t->links.subject.abi = abi;
    return t;
}

static void ask_and_judge(trial_run *t, item *items, size_t count)
{
    static finding f;
    items_ask(&t->campaign.job, &t->links, items, count, NULL, &forever);
    for (const item *it = items; it < items + count; it++) {
        judge(&t->campaign.job, it, &f);
        summary_add(&t->campaign.summary, it, &f);
    }
}

void trial_case(trial_run *t, const test_case *read)
{
    item it = {.c = *read};
    item_prepare(&t->campaign.job, &it, &forever);
    ask_and_judge(t, &it, 1);
}

void trial_random(trial_run *t, uint64_t seed, size_t count)
{
    item *items = arena_zeroed(&forever, count * sizeof *items);
    for (size_t i = 0; i < count; i++) random_item(&t->campaign.job, seed, i, &items[i], &forever);
    ask_and_judge(t, items, count);
}

void trial_report(trial_run *t)
{
    json_t *runs = json_pack("[o]", run_value(&t->campaign, json_array(), json_array()));
    results_publish(results_value(json_object(), runs), ".");
}
