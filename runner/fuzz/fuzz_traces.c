/* Recordings, raw and VCD, and the model along them. The first word is `signals`, with the value
 * of that option after an =; the others may be `cases`, `2a03` and `reports`. */
#include "runner/fuzz/harness.h"
#include "runner/results/results.h"
#include "runner/stop.h"
#include "runner/trace/places.h"

static void close_recording(void *r) { recording_close(r); }
static void drop_stretches(void *s) { stretches_abandon(s); }

/* The recording fitted the model, so the cases made of it must be read back and fit it too. */
static void check_cases(const unit *u, const char *path)
{
    trial_run *t = trial_begin(subject_new("model", 0, 0), unit_name(u));
    const vector_file file = {path};
    reader r;
    problem why;
    test_case c;
    bool read = reader_open(&r, &file, &u->layout, &(read_options){0}, &why);
    while (read && r.next != READER_END && (read = reader_read(&r, &c, &forever, &why))) {
        if (u->suite->complete) u->suite->complete(&c, &forever);
        trial_case(t, &c);
        if (t->campaign.summary.verdicts[FAILED]) fuzz_found("the model fails %s", c.name);
    }
    if (!read) fuzz_found("%s", why.text);
    reader_close(&r);
}

void fuzz_one(const fuzz_input *input)
{
    const unit *u = fuzz_unit("mos6502");
    const char *wiring = strchr(input->word[0], '=');
    const char *const signals[] = {wiring ? wiring + 1 : NULL, NULL};
    const vector_file file = {fuzz_save("recording", input->bytes, input->size)};
    const unsigned variant = fuzz_has(input, "2a03") ? unit_profile(u, "2a03") : 0;
    recording *r = arena_zeroed(&forever, sizeof *r);
    stretches *cases = fuzz_has(input, "cases") ? arena_zeroed(&forever, sizeof *cases) : NULL;
    problem why;
    fuzz_defer(close_recording, r);
    if (!recording_open(r, &file, &u->suite->tracer->bus, signals, &why)) fuzz_refuse(why.text);
    if (cases) fuzz_defer(drop_stretches, cases);
    if (cases) stretches_begin(cases, u, "cases.json.gz");
    json_t *runs = json_pack("[o]", follow_recording(u, r, variant, cases));
    if (cases) stretches_end(cases);
    if (cases && cases->count && !variant) check_cases(u, cases->path);
    if (fuzz_has(input, "reports")) results_publish(results_value(json_object(), runs), ".");
}
