#include "runner/trace/places.h"

#include <inttypes.h>

#include "runner/judge/judge.h"
#include "runner/results/cause_value.h"
#include "runner/results/results.h"
#include "runner/stop.h"
#include "runner/trace/waveform.h"
#include "runner/values.h"

/* For each verdict. Later places are only counted. */
enum { PLACES_WITH_EXAMPLES = 100, PLACES_LISTED = 1000 };
/* After each so many places, it is asked whether the recording is being followed at all. */
enum { PATIENCE = 10000 };

typedef struct {
    uint64_t verdicts[VERDICTS], unlisted[VERDICTS];
    uint64_t samples; /* a sum of hashes, for `assay diff` */
} group_places;

typedef struct {
    trace trace;
    const unit *unit;
    stretches *cases;
    uint64_t verdicts[VERDICTS], last[VERDICTS];
    json_t *causes[VERDICTS];
    group_places *groups;
} findings;

static json_t *group_value(const findings *f, unsigned group, uint64_t count)
{
    return json_pack("{s:s, s:o}", "name", f->unit->group_names[group], "count",
                     count_value(count));
}

static json_t *example_value(const findings *f, const parting *p)
{
    const recording *r = f->trace.recording;
    return json_pack("{s:o, s:o, s:s, s:b, s:o, s:[o]}", "id", hash_value(scramble(p->sample)),
                     "origin", text_valuef("%s, sample %" PRIu64, r->stream.file->path, p->sample),
                     "evidence", evidence_names[UNSTATED], "shrunk", false, "description",
                     text_valuef("%s\n%s", p->instruction, p->listing), "views",
                     waveform_view(r, p));
}

static json_t *outputs_value(const recording *r, const parting *p)
{
    json_t *outputs = json_array();
    for (const recording_signal *s = r->bus->signals; s->name; s++) {
        if (p->wrong & signal_mask(s))
            push(outputs, json_pack("{s:s, s:s}", "name", s->name, "field", s->name));
    }
    return outputs;
}

static uint64_t count_passed(const findings *f)
{
    uint64_t passed = 0;
    for (unsigned g = 0; g < f->unit->suite->group_count; g++) passed += f->trace.passed[g];
    return passed;
}

static void on_parting(trace *t, const parting *p)
{
    findings *f = (findings *)t;
    const verdict v = p->disputed ? DISPUTED : FAILED;
    group_places *group = &f->groups[p->group];
    group->verdicts[v]++;
    group->samples += scramble(p->sample);
    f->last[v] = p->sample;
    if (++f->verdicts[v] > PLACES_LISTED) {
        group->unlisted[v]++;
        t->hopeless = f->verdicts[v] % PATIENCE == 0 && f->verdicts[FAILED] > count_passed(f);
        return;
    }
    json_t *place = json_pack(
        "{s:s, s:i, s:o, s:s, s:o, s:o, s:[o]}", "verdict", verdict_names[v], "count", 1, "title",
        text_valuef("sample %" PRIu64 ", %s: %s", p->sample, p->instruction, p->symptom), "symptom",
        p->symptom, "sample", count_value(p->sample), "outputs", outputs_value(t->recording, p),
        "groups", group_value(f, p->group, 1));
    if (p->rule >= 0) put(place, "rule", rule_value(&f->unit->suite->rules[p->rule]));
    put(place, "note", text_value(p->note));
    if (f->verdicts[v] <= PLACES_WITH_EXAMPLES) put(place, "example", example_value(f, p));
    push(f->causes[v], place);
}

static void on_stretch(trace *t, const test_case *c) { stretches_add(((findings *)t)->cases, c); }

static json_t *lump(verdict v, uint64_t count, json_t *title, json_t *outputs, json_t *groups)
{
    return json_pack("{s:s, s:o, s:o, s:o, s:o}", "verdict", verdict_names[v], "count",
                     count_value(count), "title", title, "outputs", outputs, "groups", groups);
}

static void add_causes(findings *f, verdict v, json_t *causes)
{
    json_array_extend(causes, f->causes[v]);
    if (f->verdicts[v] > PLACES_LISTED) {
        json_t *groups = json_array();
        for (unsigned g = 0; g < f->unit->suite->group_count; g++) {
            if (f->groups[g].unlisted[v]) push(groups, group_value(f, g, f->groups[g].unlisted[v]));
        }
        push(causes, lump(v, f->verdicts[v] - PLACES_LISTED,
                          text_valuef("further places, up to sample %" PRIu64, f->last[v]),
                          json_pack("[{s:s, s:s}]", "name", "bus", "field", "bus"), groups));
    }
    json_decref(f->causes[v]);
}

static json_t *groups_value(findings *f)
{
    json_t *groups = json_array();
    for (unsigned g = 0; g < f->unit->suite->group_count; g++) {
        group_places *group = &f->groups[g];
        const bool wrong = group->verdicts[FAILED] || group->verdicts[DISPUTED];
        if (!(group->verdicts[PASSED] = f->trace.passed[g]) && !wrong) continue;
        json_t *value = json_pack("{s:s, s:o}", "name", f->unit->group_names[g], "counts",
                                  counts_value(group->verdicts));
        if (wrong) put(value, "wrong", json_pack("{s:o}", "ids", hash_value(group->samples)));
        push(groups, value);
    }
    return groups;
}

static json_t *run_of(findings *f)
{
    recording *r = f->trace.recording;
    const suite *s = f->unit->suite;
    const char *path = r->stream.file->path, *slash = strrchr(path, '/');
    const uint64_t samples = r->origin + r->count;
    json_t *causes = json_array();
    add_causes(f, FAILED, causes);
    add_causes(f, DISPUTED, causes);
    if (f->verdicts[SKIPPED]) {
        push(causes, lump(SKIPPED, f->verdicts[SKIPPED],
                          json_string("they hang on undefined or unknown values, stall for too "
                                      "long, or served to find an opcode fetch"),
                          json_array(), json_array()));
    }
    json_t *run = json_pack(
        "{s:s, s:s, s:s, s:o, s:o, s:s, s:s, s:o, s:o, s:o, s:o}", "unit", s->is.name, "about",
        s->about, "shape", shape_names[s->is.shape], "subject",
        text_value(slash ? slash + 1 : path), "spec", text_value(path), "against", "model",
        "group_noun", s->group_noun, "counts", counts_value(f->verdicts), "fingerprint",
        hash_value(scramble(samples)), "causes", causes, "groups", groups_value(f));
    put(run, "recording",
        json_pack("{s:o, s:o}", "samples", count_value(samples), "signals",
                  text_value(buffer_text(&r->wiring))));
    put(run, "sources",
        json_pack("[{s:o, s:s, s:s, s:o}]", "name", text_value(path), "kind", "recording",
                  "evidence", evidence_names[UNSTATED], "counts", counts_value(f->verdicts)));
    if (f->trace.profile)
        put(run, "profile", json_string(unit_profile_name(f->unit, f->trace.profile)));
    static const char *const empty[] = {"without", "windows", "known", "rules", "views", "gallery"};
    for (size_t i = 0; i < COUNT_OF(empty); i++) put(run, empty[i], json_array());
    return run;
}

/* A recording that mostly differs is misread, or of another chip; it is no evidence of a fault. */
static bool was_followed(const findings *f, problem *why)
{
    recording *r = f->trace.recording;
    const uint64_t passed = f->verdicts[PASSED], failed = f->verdicts[FAILED];
    if (interrupted || (passed && passed >= failed)) return true;
    if (!r->count) {
        return refuse(why, "%s: its clock never falls. It was read as --signals %s; correct that",
                      r->stream.file->path, buffer_text(&r->wiring));
    }
    return refuse(why,
                  "%s: it cannot be followed as %s: in %" PRIu64 " cycles, %" PRIu64
                  " instructions fit and %" PRIu64 " do not. It was read as --signals %s; "
                  "correct that if it is wrong, with ! before an inverted line",
                  r->stream.file->path, unit_name(f->unit), r->origin + r->count, passed, failed,
                  buffer_text(&r->wiring));
}

json_t *follow_recording(const unit *u, recording *r, unsigned variant, stretches *cases)
{
    const size_t groups = u->suite->group_count;
    findings f = {{r, variant, &interrupted,
                   .passed = arena_zeroed(&forever, groups * sizeof(uint64_t)), .part = on_parting,
                   .stretch = cases ? on_stretch : NULL},
                  u,
                  cases,
                  .causes = {[FAILED] = json_array(), [DISPUTED] = json_array()},
                  .groups = arena_zeroed(&forever, groups * sizeof *f.groups)};
    problem why;
    const bool read = u->suite->tracer->follow(&f.trace, &why);
    f.verdicts[PASSED] = count_passed(&f);
    f.verdicts[SKIPPED] = f.trace.skipped;
    if (read && was_followed(&f, &why)) return run_of(&f);
    if (cases) stretches_abandon(cases);
    die("%s", why.text);
}
