/* assay run */
#include "runner/cases/files.h"
#include "runner/commands/campaigns.h"
#include "runner/commands/commands.h"
#include "runner/judge/known.h"
#include "runner/judge/token.h"
#include "runner/results/results.h"
#include "runner/results/views.h"
#include "runner/stop.h"
#include "runner/values.h"

/* A subject, and a campaign for each of its units that the run concerns. */
typedef struct {
    subject *subject;
    connections links; /* the ones that it greeted on */
    campaign *campaigns;
    unsigned count;
} entrant;

typedef struct {
    const options *o;
    entrant *entrants;
    size_t count;
    subject *against;
    json_t *token, *known;
    const char *profile;
    uint64_t seed, random;
    unsigned length, jobs, shard, shards;
    double timeout, start_timeout;
} run;

static void read_settings(run *r)
{
    const options *o = r->o;
    char *end = NULL;
    r->seed = number_option("seed", o->seed, 1, 0, UINT64_MAX);
    r->random = number_option("random", o->random, 0, 1, UINT64_C(1) << 48);
    r->jobs = (unsigned)number_option("jobs", o->jobs, MIN(processor_count(), 256), 1, 256);
    r->timeout = timeout_option(o);
    r->start_timeout = r->timeout + 2;
    if (o->shard) {
        const unsigned long index = strtoul(o->shard, &end, 10),
                            total = *end == '/' ? strtoul(end + 1, &end, 10) : 0;
        if (*end || !index || index > total || total > 4096)
            die("--shard %s: write I/N, with I from 1 to N and N at most 4096", o->shard);
        r->shard = (unsigned)index - 1;
        r->shards = (unsigned)total;
    }
    r->length = (unsigned)number_option("length", o->length, 0, 1, MOST_INSTRUCTIONS);
    if (o->length && !o->random) die("--length is that of random programs; add --random N");
    if (*o->settings && !o->sweep) die("--set narrows a sweep; add --sweep");
    r->token = o->token ? token_read(o->token) : NULL;
    r->profile = o->profile ? o->profile : json_string_value(json_object_get(r->token, "profile"));
    r->known = o->known ? known_load(o->known) : NULL;
}

static bool is_wanted(const run *r, const char *name)
{
    bool wanted = !r->o->operand_count;
    for (const char **pattern = r->o->operands; *pattern; pattern++)
        wanted |= unit_named(name, *pattern);
    return wanted && (!r->against || subject_offer(r->against, name));
}

static void enter(run *r, entrant *e, const char *spec)
{
    e->subject = subject_new(spec, r->timeout, r->start_timeout);
    e->links = (connections){.subject.subject = e->subject, .against.subject = r->against};
    link_open(&e->links.subject);
    unsigned namesakes = 0;
    for (const entrant *other = r->entrants; other < e; other++)
        namesakes += strcmp(other->subject->name, e->subject->name) == 0;
    if (namesakes)
        e->subject->label = arena_printf(&forever, "%s (%u)", e->subject->name, namesakes + 1);

    e->campaigns = arena_zeroed(&forever, e->subject->offer_count * sizeof *e->campaigns);
    for (unsigned i = 0; i < e->subject->offer_count; i++) {
        const char *name = unit_name(e->subject->offers[i].unit);
        if (!is_wanted(r, name)) continue;
        campaign *c = &e->campaigns[e->count++];
        job_init(&c->job, e->subject, r->against, name, r->profile);
        if (r->token && !r->profile) c->job.profile = 0; /* the token's case is of the usual chip */
        c->plan = (plan){.shard = r->shard, .shards = r->shards};
    }
}

/* Whatever the user named must apply somewhere, or a misspelling would pass in silence. */
static void check_names(const run *r)
{
    bool has_profile = !r->profile;
    for (const char **pattern = r->o->operands; *pattern; pattern++) {
        bool served = false, exists = false;
        for (const entrant *e = r->entrants; e < r->entrants + r->count; e++) {
            for (unsigned i = 0; i < e->count; i++)
                served |= unit_named(unit_name(e->campaigns[i].job.unit), *pattern);
        }
        for (size_t i = 0; all_suites[i]; i++)
            exists |= unit_named(all_suites[i]->is.name, *pattern);
        if (!served && !exists && !r->against)
            die("there is no unit \"%s\"; `assay list` shows them", *pattern);
        if (!served)
            die("no subject%s has the unit %s; add it to the greeting, or name another",
                r->against ? " that --against shares it with" : "", *pattern);
    }
    for (const entrant *e = r->entrants; e < r->entrants + r->count; e++) {
        for (unsigned i = 0; i < e->count; i++) has_profile |= e->campaigns[i].job.profile != 0;
    }
    if (!has_profile)
        die("--profile %s: no unit of this run has it; `assay list UNIT` shows the profiles",
            r->profile);
    for (const char **setting = r->o->settings; *setting; setting++) {
        bool known = false;
        for (const entrant *e = r->entrants; e < r->entrants + r->count; e++) {
            for (unsigned i = 0; i < e->count; i++)
                known |= sweep_knows(e->campaigns[i].job.unit, *setting);
        }
        if (!known)
            die("--set %s: no sweep of this run has that field; `assay list UNIT` shows them",
                *setting);
    }
}

static void plan_files(const run *r)
{
    const read_options reading = {
        .hex = r->o->hex, .inputs_only = r->against != NULL, .map = r->o->map};
    const file_list found = files_find(r->o->vectors);
    bool *taken = arena_zeroed(&forever, found.count);
    const entrant *last = NULL;
    for (const entrant *e = r->entrants; e < r->entrants + r->count; e++) {
        files_assign(&found, &reading, e->campaigns, e->count, taken);
        if (e->count) last = e;
    }
    for (size_t i = 0; last && i < found.count; i++) { /* once more, to die with the reason */
        if (!taken[i])
            files_assign(&(file_list){found.files + i, 1}, &reading, last->campaigns, last->count,
                         NULL);
    }
}

static void plan_campaign(const run *r, campaign *c)
{
    const options *o = r->o;
    const job *j = &c->job;
    if (r->token && strcmp(text_at(r->token, "unit"), unit_name(j->unit)) == 0) {
        test_case *one = arena_take(&forever, sizeof *one);
        problem why;
        if (!case_from_json(j->unit, r->token, one, &forever, &why)) die("--case: %s", why.text);
        plan_add_token(&c->plan, one);
    }
    const bool default_tier = !*o->vectors && !o->random && !o->sweep && !o->token;
    if (!j->unit->suite->model && !j->against) {
        if (default_tier || o->random || o->sweep) {
            notice("%s has no model, so it gets no generated cases; give --vectors or --against",
                   unit_name(j->unit));
        }
        return;
    }
    if (default_tier) plan_add_default_tier(&c->plan, j, r->seed);
    if (r->length && !j->unit->suite->programs) {
        notice("%s runs no programs, so --length leaves it out", unit_name(j->unit));
    } else {
        c->job.length = r->length;
        plan_add_random(&c->plan, j, r->random, r->seed);
    }
    if (o->sweep) plan_add_sweeps(&c->plan, j, o->settings);
}

/* Plans an entrant's campaigns, and drops those that have no cases. */
static void plan_entrant(const run *r, entrant *e)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < e->count; i++) {
        plan_campaign(r, &e->campaigns[i]);
        if (e->campaigns[i].plan.count) e->campaigns[kept++] = e->campaigns[i];
    }
    e->count = kept;
    if (!kept && r->o->sweep && *r->o->settings)
        die("%s: --set leaves no case in any sweep; `assay list UNIT` shows the spaces",
            e->subject->spec);
    if (!kept)
        die("%s: there are no cases for any unit that it has; check its greeting and the options",
            e->subject->spec);
    for (unsigned i = 0; i < e->count; i++) campaign_begin(&e->campaigns[i], r->known, r->o->known);
}

static bool has_source(const plan *p, source_kind kind)
{
    for (unsigned i = 0; i < p->count; i++) {
        if (p->sources[i].kind == kind) return true;
    }
    return false;
}

static json_t *conclude(const run *r, campaign *c)
{
    const job *j = &c->job;
    campaign_study(c);
    connections links = job_connect(j);
    const bool responsive = !c->is_dead && !interrupted;
    json_t *curves = responsive && !r->token ? curve_views(j, &links) : json_array();
    json_t *exhibits = responsive && has_source(&c->plan, FROM_DIRECTED) && !r->shard
                           ? gallery(j, &links)
                           : json_array();
    connections_free(&links);
    json_t *state = r->shards ? state_value(c) : NULL, *value = campaign_end(c, curves, exhibits);
    put(value, "state", state);
    return value;
}

static void compete(const run *r, entrant *e, json_t *runs)
{
    campaigns_run(e->campaigns, e->count, &e->links, r->o->known, r->jobs);
    for (unsigned i = 0; i < e->count; i++) push(runs, conclude(r, &e->campaigns[i]));
}

int command_run(const options *o)
{
    const char *folder = o->out ? o->out : "assay-report";
    run r = {.o = o};
    read_settings(&r);
    if (o->against) {
        connection first = {.subject = r.against =
                                subject_new(o->against, r.timeout, r.start_timeout)};
        link_open(&first);
        link_free(&first);
    }
    if (!*o->subjects) *o->subjects = "model";
    while (o->subjects[r.count]) r.count++;
    r.entrants = arena_zeroed(&forever, r.count * sizeof *r.entrants);
    for (size_t i = 0; i < r.count; i++) enter(&r, &r.entrants[i], o->subjects[i]);
    check_names(&r);
    plan_files(&r);
    for (size_t i = 0; i < r.count; i++) plan_entrant(&r, &r.entrants[i]);
    results_prepare(folder);

    json_t *runs = json_array();
    for (size_t i = 0; i < r.count; i++) compete(&r, &r.entrants[i], runs);
    json_t *settings = json_pack("{s:b, s:b}", "strict", o->strict, "partial", interrupted != 0);
    if (r.shards) put(settings, "shard", json_pack("[ii]", r.shard + 1, r.shards));
    const int status = results_publish(results_value(settings, runs), folder);
    json_decref(r.token);
    json_decref(r.known);
    return status;
}
