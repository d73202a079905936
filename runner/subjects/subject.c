#include "runner/subjects/subject.h"

#include <errno.h>
#include <unistd.h>

#include "runner/stop.h"

static void offer_built_in(subject *s, const char *bug)
{
    size_t count = 0;
    while (all_suites[count]) count++;
    s->offers = arena_zeroed(&forever, count * sizeof *s->offers);
    for (size_t i = 0; i < count; i++) {
        const suite *of = all_suites[i];
        answerer *answer = bug ? NULL : of->model;
        for (unsigned k = 0; bug && k < of->bug_count; k++) {
            if (strcmp(of->bugs[k].name, bug) == 0) answer = of->bugs[k].answer;
        }
        if (!answer) continue;
        s->offers[s->offer_count++] = (offer){
            .unit = unit_find(of->is.name), .level = ASSAY_BUS, .pins = true, .answer = answer};
    }
    if (!s->offer_count) die("--subject %s: no such bug; `assay list UNIT` names them", s->spec);
    s->name = s->label = s->spec;
}

subject *subject_new(const char *spec, double timeout, double start_timeout)
{
    subject *s = arena_take(&forever, sizeof *s);
    *s = (subject){.spec = spec, .timeout = timeout, .start_timeout = start_timeout};
    if (strcmp(spec, "model") == 0 || strncmp(spec, "bug:", 4) == 0) {
        offer_built_in(s, spec[0] == 'b' ? spec + 4 : NULL);
    } else {
        s->kind = strncmp(spec, "exec:", 5) == 0 ? SUBJECT_COMMAND : SUBJECT_PLUGIN;
    }
    return s;
}

const offer *subject_offer(const subject *s, const char *name)
{
    for (unsigned i = 0; i < s->offer_count; i++) {
        if (strcmp(unit_name(s->offers[i].unit), name) == 0) return &s->offers[i];
    }
    return NULL;
}
