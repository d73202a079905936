/* assay trace */
#include <inttypes.h>

#include "runner/commands/campaigns.h"
#include "runner/commands/commands.h"
#include "runner/judge/known.h"
#include "runner/results/results.h"
#include "runner/stop.h"
#include "runner/trace/places.h"
#include "runner/values.h"

/* Starts the subject, so that a bad one is found before the recording is read. */
static void enter(campaign *c, const options *o, const char *spec, const unit *u, json_t *known)
{
    const double timeout = timeout_option(o);
    connection first = {.subject = subject_new(spec, timeout, timeout + 2)};
    link_open(&first);
    link_free(&first);
    if (!subject_offer(first.subject, unit_name(u)))
        die("%s does not have the unit %s; add it to the greeting", spec, unit_name(u));
    job_init(&c->job, first.subject, NULL, unit_name(u), o->profile);
    campaign_begin(c, known, o->known);
}

static json_t *hold_to(campaign *c, const char *path, const options *o, unsigned jobs)
{
    plan_add_file(&c->plan, &(vector_file){.path = path}, &(read_options){0},
                  evidence_names[UNSTATED]);
    connections links = job_connect(&c->job);
    campaigns_run(c, 1, &links, o->known, jobs);
    campaign_study(c);
    return campaign_end(c, json_array(), json_array());
}

static json_t *follow(const options *o, const unit *u, unsigned variant, const char *folder,
                      stretches *cases)
{
    recording r;
    problem why;
    const vector_file file = {.path = o->operands[1]};
    if (!recording_open(&r, &file, &u->suite->tracer->bus, o->signals, &why)) die("%s", why.text);
    results_prepare(folder);
    if (cases) stretches_begin(cases, u, arena_printf(&forever, "%s/trace-cases.json.gz", folder));
    json_t *run = follow_recording(u, &r, variant, cases);
    if (cases) stretches_end(cases);
    notice("%s: %" PRIu64 " cycles, read as --signals %s", file.path, r.origin + r.count,
           buffer_text(&r.wiring));
    recording_close(&r);
    return run;
}

int command_trace(const options *o)
{
    const unit *u = unit_operand(o->operands[0]);
    const char *folder = o->out ? o->out : "assay-report", *spec = *o->subjects;
    const unsigned jobs =
        (unsigned)number_option("jobs", o->jobs, MIN(processor_count(), 256), 1, 256);
    if (!u->suite->tracer)
        die("recordings of %s cannot be followed; check its dumps with `assay run --vectors`",
            unit_name(u));
    if (spec && o->subjects[1]) die("trace takes one --subject; keep one");
    if (o->known && !spec) die("--known holds a subject's divergences; add --subject");
    check_profile(u, o->profile);

    json_t *known = o->known ? known_load(o->known) : NULL, *runs = json_array();
    campaign c = {.job.profile = o->profile ? unit_profile(u, o->profile) : 0};
    stretches cases = {0};
    if (spec) enter(&c, o, spec, u, known);
    push(runs, follow(o, u, c.job.profile, folder, spec ? &cases : NULL));
    if (spec && !interrupted) {
        if (!cases.count)
            die("%s: the registers never became known, so there is no case for %s; record for "
                "longer, or from a reset",
                o->operands[1], spec);
        push(runs, hold_to(&c, cases.path, o, jobs));
    }
    json_t *settings = json_pack("{s:b, s:b}", "strict", o->strict, "partial", interrupted != 0);
    const int status = results_publish(results_value(settings, runs), folder);
    json_decref(known);
    return status;
}
