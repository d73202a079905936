#include "runner/subjects/subject.h"

#include <errno.h>
#include <unistd.h>

#include "runner/stop.h"
#include "runner/subjects/driver.h"

static void offer_built_in(subject *s, const char *bug)
{
    const size_t count = suite_count();
    s->offers = arena_zeroed(&forever, count * sizeof *s->offers);
    for (size_t i = 0; i < count; i++) {
        const suite *of = all_suites[i];
        answerer *answer = bug ? NULL : of->model;
        for (unsigned k = 0; bug && k < of->bug_count; k++) {
            if (strcmp(of->bugs[k].name, bug) == 0) answer = of->bugs[k].answer;
        }
        if (!answer) continue;
        s->offers[s->offer_count++] =
            (offer){.unit = unit_find(of->is.name),
                    .level = of->is.has_transactions ? ASSAY_TRANSACTIONS : ASSAY_BUS,
                    .pins = true,
                    .answer = answer};
    }
    if (!s->offer_count) die("--subject %s: no such bug; `assay list UNIT` names them", s->spec);
    s->name = s->label = s->spec;
}

subject *subject_new(const char *spec, double timeout, double start_timeout)
{
    subject *s = arena_take(&forever, sizeof *s);
    const driver *driven = driver_for(spec);
    *s = (subject){.spec = spec, .timeout = timeout, .start_timeout = start_timeout};
    if (timeout <= 0) {
        s->timeout = driven && driven->timeout > 0 ? driven->timeout : 5;
        s->start_timeout = 60;
    }
    if (strcmp(spec, "model") == 0 || strncmp(spec, "bug:", 4) == 0) {
        offer_built_in(s, spec[0] == 'b' ? spec + 4 : NULL);
    } else if (driven) {
        s->kind = SUBJECT_DRIVEN;
        s->exclusive = driven->is_exclusive && driven->is_exclusive(spec + strlen(driven->prefix));
    } else {
        s->kind = strncmp(spec, "exec:", 5) == 0 ? SUBJECT_COMMAND : SUBJECT_PLUGIN;
    }
    return s;
}

void subject_offer_carried(subject *s)
{
    for (const suite *const *of = all_suites; *of; of++) {
        const carrier *way = (*of)->carrier;
        const offer *larger =
            way && !subject_offer(s, (*of)->is.name) ? subject_offer(s, way->unit) : NULL;
        if (!larger) continue;
        offer *o = &s->offers[s->offer_count++];
        *o = (offer){.unit = unit_find((*of)->is.name), .carrier = larger};
        unit_all_outputs(o->unit, way->without ? way->without : "", o->without);
    }
}

const offer *subject_offer(const subject *s, const char *name)
{
    for (unsigned i = 0; i < s->offer_count; i++) {
        if (strcmp(unit_name(s->offers[i].unit), name) == 0) return &s->offers[i];
    }
    return NULL;
}
