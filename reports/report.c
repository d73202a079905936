#include "reports/report.h"

#include <errno.h>
#include <string.h>

#include "reports/replace.h"

static bool write_json(const json_t *root, const char *folder, const char *name,
                       report_error *error)
{
    char path[4096];
    replacement r;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    if (replace_begin(&r, path)) {
        json_dumpf(root, r.file, JSON_COMPACT);
        if (replace_commit(&r, false)) return true;
    }
    snprintf(error->text, sizeof error->text, "%.400s: %s", path, strerror(errno));
    return false;
}

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static long long number_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

bool report_write(const json_t *results, const char *folder, report_error *error)
{
    return write_json(results, folder, "results.json", error);
}

void report_print(const json_t *results, const char *folder, FILE *out)
{
    size_t i, k;
    const json_t *run, *cause, *counts = json_object_get(results, "counts");
    json_array_foreach(json_object_get(results, "runs"), i, run)
    {
        json_array_foreach(json_object_get(run, "causes"), k, cause)
        {
            const char *rule = text_at(json_object_get(cause, "rule"), "name");
            const char *like = text_at(json_object_get(cause, "like"), "name");
            fprintf(out, "%s: %lld %s: %s [%s] [%s]\n", text_at(run, "unit"),
                    number_at(cause, "count"), text_at(cause, "verdict"), text_at(cause, "title"),
                    rule ? rule : "", like ? like : "");
        }
    }
    fprintf(out, "results: %s/results.json\n", folder);
    fprintf(out, "assay: %lld passed, %lld failed, %lld known, %lld disputed, %lld skipped\n",
            number_at(counts, "passed"), number_at(counts, "failed"), number_at(counts, "known"),
            number_at(counts, "disputed"), number_at(counts, "skipped"));
}

bool comparison_write(const json_t *comparison, const char *folder, report_error *error)
{
    return write_json(comparison, folder, "comparison.json", error);
}

void comparison_print(const json_t *comparison, const char *folder, FILE *out)
{
    fprintf(out, "%zu changes: %s/comparison.json\n",
            json_array_size(json_object_get(comparison, "changes")), folder);
}
