#include "runner/commands/campaigns.h"

#include "runner/cases/pool.h"
#include "runner/causes/checkup.h"
#include "runner/causes/examples.h"
#include "runner/causes/replay.h"
#include "runner/judge/known.h"
#include "runner/results/results.h"
#include "runner/stop.h"

void campaign_begin(campaign *c, json_t *known, const char *known_path)
{
    summary_init(&c->summary, &c->job);
    summary_init(&c->replayed, &c->job);
    if (known) known_attach(&c->job, json_object_get(known, "divergences"), known_path);
}

void campaigns_run(campaign *all, unsigned count, connections *links, const char *known_path,
                   unsigned jobs)
{
    const job *j = &all->job;
    for (unsigned i = 0; i < count && !interrupted; i++) checkup(&all[i], links);
    connections_free(links);
    for (unsigned i = 0; i < count && !interrupted; i++) replay_known(&all[i], known_path);
    const bool exclusive = j->subject->exclusive || (j->against && j->against->exclusive);
    pool_run(all, count, exclusive ? 1 : jobs);
}

void campaign_study(campaign *c)
{
    examples_study(&c->summary, c->plan.shards > 1);
    examples_study(&c->replayed, false);
}

json_t *campaign_end(campaign *c, json_t *curves, json_t *exhibits)
{
    json_t *run = run_value(c, curves, exhibits);
    summary_free(&c->summary);
    summary_free(&c->replayed);
    buffer_free(&c->log);
    return run;
}
