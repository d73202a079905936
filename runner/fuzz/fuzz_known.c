/* A file of known divergences, as a run of a planted bug uses it. The words are the unit, the
 * subject, and `reports`. */
#include "runner/causes/replay.h"
#include "runner/fuzz/harness.h"
#include "runner/judge/known.h"

void fuzz_one(const fuzz_input *input)
{
    const char *spec = input->word[1] ? input->word[1] : "";
    if (strncmp(spec, "bug:", 4) != 0) fuzz_refuse("the subject is no planted bug");
    const char *path = fuzz_save("known.json", input->bytes, input->size);
    json_t *entries = json_object_get(known_load(path), "divergences");
    trial_run *t = trial_begin(subject_new(spec, 0, 0), input->word[0]);
    known_attach(&t->campaign.job, entries, path);
    replay_known(&t->campaign, path);
    trial_random(t, 1, 2);
    if (fuzz_has(input, "reports")) trial_report(t);
}
