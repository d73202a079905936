/* mutants CHIP FOLDER FILE...: scores the default tier on a seeded sample of changes to the files.
 * `make mutants` runs it, and docs/proof.md has its method and its settings. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "runner/mutants/hunt.h"
#include "runner/mutants/workshop.h"
#include "runner/stop.h"
#include "suites/draw.h"

typedef enum {
    CAUGHT,
    MISSED,
    DISPUTED,
    UNDEFINED,
    NOTES,
    EQUIVALENT,
    IDENTICAL,
    UNBUILT,
    FATES
} fate;
static const char *const fate_names[FATES] = {"caught", "missed",     "disputed",  "undefined",
                                              "notes",  "equivalent", "identical", "unbuilt"};

typedef struct {
    workshop shop;
    const char *readings; /* the chip's file in survivors/ */
    const char *before;   /* with AGAIN, the last run's results */
    double hunt_seconds;
    buffer results;
    unsigned counts[FATES], hung;
} trial;

static const char *setting(const char *name, const char *fallback)
{
    const char *value = getenv(name);
    return value && *value ? value : fallback;
}

static uint64_t number_setting(const char *name, const char *fallback)
{
    char *end;
    const uint64_t value = strtoull(setting(name, fallback), &end, 10);
    if (*end) die("%s=%s: give a whole number", name, getenv(name));
    return value;
}

/* Whether a line of `text` starts with the change's id and this fate. */
static bool lists(const char *text, const mutation *c, fate f)
{
    return text && strstr(text, arena_printf(&forever, "\n%08x %s ", c->id, fate_names[f]));
}

static uint64_t seed;

/* The sample is the changes that draw the lowest. Each line is about as likely as any other, so
 * that no table of numbers crowds out the code. */
static double lot_of(const mutation *c)
{
    return -log((double)((scramble(scramble(seed) + c->id) >> 11) + 1) / 0x1p53) * c->siblings;
}

static int by_lot(const void *a, const void *b)
{
    return (lot_of(a) > lot_of(b)) - (lot_of(a) < lot_of(b));
}

/* A survivor changes behaviour unless the hunt or a reading shows otherwise. */
static fate study_survivor(const trial *t, const mutation *c, run_result run, const char **why)
{
    const workshop *w = &t->shop;
    const char *witness = arena_printf(&forever, "%s/witness-%08x.json", w->folder, c->id);
    const double seconds = t->hunt_seconds * (double)MIN(MAX(w->likely, 1), 3);
    const hunt_result h = hunt(w->plugin, w->units, w->likely, seconds, witness);
    *why = arena_printf(&forever, "differs in %s", h.where);
    if (h.found == DIFFERS_PLAINLY) return MISSED;
    if (run == RUN_DISPUTED) return *why = NULL, DISPUTED;
    if (workshop_fails_outside(w)) return *why = "fails outside vectors", MISSED;
    if (h.found == DIFFERS_DISPUTABLY)
        return *why = arena_printf(&forever, "%s (disputed)", *why), MISSED;
    *why = NULL;
    if (lists(t->readings, c, MISSED)) return *why = "as read", MISSED;
    if (h.found == DIFFERS_IN_UNDEFINED_BITS) return UNDEFINED;
    if (h.found == DIFFERS_IN_NOTES) return NOTES;
    for (fate f = UNDEFINED; f <= EQUIVALENT; f++) {
        if (lists(t->readings, c, f)) return f;
    }
    *why = arena_printf(&forever, "no difference in %llu cases, and not yet read",
                        (unsigned long long)h.cases);
    return MISSED;
}

static fate try_change(trial *t, const mutation *c, const char **why)
{
    for (fate f = 0; f < FATES; f++) {
        if (f != MISSED && lists(t->before, c, f)) return f;
    }
    const built made = workshop_build(&t->shop, c);
    if (made != BUILT) return made == NOT_BUILT ? UNBUILT : IDENTICAL;
    const run_result run = workshop_default_tier(&t->shop);
    t->hung += run == RUN_HUNG;
    return run >= RUN_FAILED ? CAUGHT : study_survivor(t, c, run, why);
}

static void record(trial *t, const mutation *c)
{
    const char *why = NULL;
    const fate f = try_change(t, c, &why);
    const size_t start = t->results.length;
    t->counts[f]++;
    buffer_printf(&t->results, "%08x %s %s:%u: ", c->id, fate_names[f], c->path, c->line);
    change_describe(c, &t->results);
    if (why) buffer_printf(&t->results, "\n    %s", why);
    buffer_puts(&t->results, "\n");
    if (f == MISSED || *setting("ID", "")) fputs(buffer_text(&t->results) + start, stdout);
}

static void save(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    if (!file || fputs(text, file) < 0 || fclose(file)) die("cannot write %s", path);
}

/* Returns whether the score is high enough. */
static bool print_score(const trial *t, size_t possible)
{
    const unsigned changing = t->counts[CAUGHT] + t->counts[MISSED];
    const double score = changing ? 100.0 * t->counts[CAUGHT] / changing : 0;
    printf("%-10s %6s", "chip", "score");
    for (fate f = 0; f < FATES; f++) printf(" %s", fate_names[f]);
    printf("\n%-10s %5.1f%%", t->shop.chip, floor(10 * score) / 10);
    for (fate f = 0; f < FATES; f++) printf(" %*u", (int)strlen(fate_names[f]), t->counts[f]);
    printf("  (seed %llu, of %zu possible; %u hung)\n", (unsigned long long)seed, possible,
           t->hung);
    return score >= 95;
}

int main(int argc, char **argv)
{
    if (argc < 4) die("run this through `make mutants`");
    const uint64_t count = number_setting("COUNT", "100");
    const char *ids = setting("ID", NULL), *in_path = setting("FILE", "");
    trial t = {.hunt_seconds = (double)number_setting("HUNT", "1")};
    buffer found = {0};
    seed = number_setting("SEED", "1");
    for (int i = 3; i < argc; i++) {
        const char *source = text_of(argv[i]);
        if (!source) die("cannot read %s", argv[i]);
        if (strstr(argv[i], in_path)) changes_find(argv[i], source, &found, &forever);
    }
    mutation *changes = (mutation *)(void *)buffer_text(&found);
    const size_t possible = found.length / sizeof *changes;
    const char *results =
        arena_printf(&forever, "%s/seed-%llu.txt", argv[2], (unsigned long long)seed);
    qsort(changes, possible, sizeof *changes, by_lot);
    t.shop = workshop_open(argv[1], argv[2]);
    t.readings = text_of(arena_printf(&forever, "runner/mutants/survivors/%s.txt", argv[1]));
    t.before = setting("AGAIN", NULL) ? text_of(results) : NULL;
    buffer_printf(&t.results, "id fate change\n");
    for (size_t i = 0; i < possible && t.counts[CAUGHT] + t.counts[MISSED] < count; i++) {
        if (!ids || strstr(ids, arena_printf(&forever, "%08x", changes[i].id)))
            record(&t, &changes[i]);
    }
    if (!ids && !*in_path) save(results, buffer_text(&t.results));
    const bool enough = print_score(&t, possible);
    buffer_free(&found);
    buffer_free(&t.results);
    return enough ? EXIT_CONFORMS : EXIT_DIFFERS;
}
