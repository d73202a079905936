/* scoreboard FOLDER gathers the reports in FOLDER's own folders, each with the package.txt that
 * score() of runner/tests/support.h left, into FOLDER/index.html and a table. */
#include <glob.h>
#include <stdlib.h>

#include "reports/phrases.h"
#include "runner/results/results.h"
#include "runner/scoreboard/scoreboard.h"
#include "runner/stop.h"
#include "runner/values.h"

static json_t *read_package(const char *path)
{
    char name[100], version[100];
    FILE *file = fopen(path, "r");
    if (!file || fscanf(file, "%99s %99s", name, version) != 2)
        die("%s: it must hold a package's name and version; run `make peers` again", path);
    fclose(file);
    return text_valuef("%s %s", name, version);
}

static void add_report(buffer *found, const char *folder)
{
    const char *path = arena_printf(&forever, "%s/results.json", folder);
    json_error_t error;
    json_t *results = json_load_file(path, 0, &error), *run;
    if (!results) die("%s: %s; run `make peers` again", path, error.text);
    EACH(run, json_object_get(results, "runs"))
    {
        put(run, "place", count_value(run_index));
        put(run, "folder", text_value(strrchr(folder, '/') + 1));
        put(run, "package", read_package(arena_printf(&forever, "%s/package.txt", folder)));
        json_incref(run);
        buffer_add(found, &run, sizeof(json_t *));
    }
    json_decref(results);
}

static int by_unit_and_subject(const void *a, const void *b)
{
    static const char *const keys[] = {"unit", "subject", "folder"};
    int sign = 0;
    for (size_t i = 0; i < COUNT_OF(keys) && !sign; i++)
        sign = strcmp(text_of(*(json_t *const *)a, keys[i]), text_of(*(json_t *const *)b, keys[i]));
    return sign;
}

static json_t *gather(const char *folder)
{
    glob_t reports;
    buffer found = {0};
    json_t *scores = json_array();
    if (glob(arena_printf(&forever, "%s/*/package.txt", folder), 0, NULL, &reports) != 0)
        die("%s holds no report; `make peers` puts them there", folder);
    for (char **path = reports.gl_pathv; *path; path++) {
        *strrchr(*path, '/') = 0;
        add_report(&found, *path);
    }
    json_t **runs = (json_t **)(void *)buffer_text(&found);
    const size_t count = found.length / sizeof(json_t *);
    qsort(runs, count, sizeof(json_t *), by_unit_and_subject);
    for (size_t i = 0; i < count; i++) push(scores, runs[i]);
    buffer_free(&found);
    globfree(&reports);
    return scores;
}

/* One line for each emulator, with the sums of its units. Known cases count as failed. */
static void print_table(const json_t *scores)
{
    static const char form[] = "%-34.34s %-19.19s %9s %8s %8s %8s %6s\n";
    json_t *seen = json_object();
    printf(form, "Emulator", "Units", "passed", "failed", "disputed", "skipped", "causes");
    FOR_EACH(first, scores)
    {
        const char *name = text_of(first, "subject");
        unsigned long long passed = 0, failed = 0, disputed = 0, skipped = 0, causes = 0;
        if (member(seen, name)) continue;
        put(seen, name, json_true());
        FOR_EACH(run, scores)
        {
            if (!text_is(run, "subject", name)) continue;
            passed += cases_of(run, "passed");
            failed += cases_of(run, "failed") + cases_of(run, "known");
            disputed += cases_of(run, "disputed");
            skipped += cases_of(run, "skipped");
            FOR_EACH(of, member(run, "causes")) causes += is_bug(of);
        }
        const char *served = text_of(first, "unit");
        const size_t units = count_with(scores, "subject", name);
        if (units > 1) served = arena_printf(&forever, "%zu units", units);
        printf(form, name, served, GROUPED(passed), GROUPED(failed), GROUPED(disputed),
               GROUPED(skipped), GROUPED(causes));
    }
    json_decref(seen);
}

int main(int count, char **arguments)
{
    if (count != 2) die("usage: scoreboard FOLDER");
    report_error error;
    destination folder = {arguments[1], &error, false};
    json_t *scores = gather(folder.path);
    scoreboard_page(&folder, scores, ASSAY_VERSION);
    if (!destination_finish(&folder)) die("%s", error.text);
    print_table(scores);
    printf("scoreboard: %s/index.html\n", folder.path);
    json_decref(scores);
    return 0;
}
