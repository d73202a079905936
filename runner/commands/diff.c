/* assay diff */
#include "reports/report.h"
#include "runner/commands/commands.h"
#include "runner/results/changes.h"
#include "runner/results/folder.h"
#include "runner/results/results.h"
#include "runner/stop.h"
#include "runner/values.h"

static json_t *load_whole(const char *path)
{
    json_t *results = results_load(path);
    if (json_is_true(json_object_get(results, "partial")))
        die("%s: this run was interrupted; compare whole ones", path);
    return results;
}

static bool has_one_subject(const json_t *runs)
{
    const json_t *run;
    bool one = true;
    EACH(run, runs)
    one &= strcmp(text_at(run, "subject"), text_at(json_array_get(runs, 0), "subject")) == 0;
    return one;
}

/* A lone subject is the same one whatever it is called, since names often hold a version. */
static const json_t *counterpart(const json_t *of, const json_t *runs, bool by_name)
{
    const json_t *run;
    EACH(run, runs)
    {
        if (strcmp(text_at(run, "unit"), text_at(of, "unit")) != 0) continue;
        if (!by_name || strcmp(text_at(run, "subject"), text_at(of, "subject")) == 0) return run;
    }
    return NULL;
}

static bool same_cases(const json_t *base, const json_t *head)
{
    return hash_at(base, "fingerprint") == hash_at(head, "fingerprint") &&
           strcmp(text_at(base, "profile"), text_at(head, "profile")) == 0;
}

static json_t *side_value(const char *path, const json_t *results)
{
    return json_pack("{s:o, s:O*}", "path", text_value(path), "counts",
                     json_object_get(results, "counts"));
}

int command_diff(const options *o)
{
    const char *folder = o->out ? o->out : "assay-diff";
    json_t *base = load_whole(o->operands[0]), *head = load_whole(o->operands[1]);
    const json_t *before = json_object_get(base, "runs"), *after = json_object_get(head, "runs"),
                 *run;
    const bool by_name = !has_one_subject(before) || !has_one_subject(after);
    json_t *changes = json_array(), *notes = json_array(), *change;
    size_t shared = 0;
    EACH(run, before)
    {
        const json_t *later = counterpart(run, after, by_name);
        const bool same = !later || same_cases(run, later);
        if (!same && !o->different_cases) {
            die("%s and %s ran different cases of %s. Give both runs the same vectors, --seed, "
                "--random, "
                "--profile and --shard, and subjects with the same windows and pins; or add "
                "--different-cases to compare only their causes",
                o->operands[0], o->operands[1], text_at(run, "unit"));
        }
        if (!same)
            push(notes,
                 text_valuef(
                     "The runs had different cases of %s, so only their causes are compared.",
                     text_at(run, "unit")));
        find_changes(run, later, same, json_is_true(json_object_get(head, "strict")), changes);
        shared += later != NULL;
    }
    EACH(run, after)
    {
        if (counterpart(run, before, by_name)) continue;
        push(notes, text_valuef("%s of %s is new, and has nothing to be compared with.",
                                text_at(run, "unit"), text_at(run, "subject")));
    }
    if (!shared)
        die("%s and %s ran different cases: they have no unit and subject in common",
            o->operands[0], o->operands[1]);
    bool regression = false;
    EACH(change, changes) regression |= json_is_true(json_object_get(change, "regression"));
    json_t *found =
        json_pack("{s:i, s:s, s:b, s:o, s:o, s:o, s:o}", "assay_comparison", 1, "version",
                  ASSAY_VERSION, "regression", regression, "base", side_value(o->operands[0], base),
                  "head", side_value(o->operands[1], head), "notes", notes, "changes", changes);
    report_error error;
    folder_claim(folder, FOR_A_COMPARISON);
    if (!comparison_write(found, folder, &error))
        die("%s; free some room, or name another --out", error.text);
    comparison_print(found, folder, stdout);
    json_decref(found);
    json_decref(base);
    json_decref(head);
    return regression ? EXIT_DIFFERS : EXIT_CONFORMS;
}
