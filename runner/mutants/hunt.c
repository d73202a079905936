#include "runner/mutants/hunt.h"

#include <dlfcn.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "runner/cases/generate.h"
#include "runner/cases/sweep.h"
#include "runner/judge/judge.h"
#include "runner/judge/token.h"
#include "runner/mutants/stray.h"
#include "runner/stop.h"

typedef enum { DIRECTED, RANDOM, STRAY, PROGRAM, SWEPT, PROFILED, KINDS } kind;
static const char *const kind_names[KINDS] = {"directed", "random", "stray",
                                              "program",  "sweep",  "profile"};

/* What outlasts the hunting process. */
typedef struct {
    hunt_result result;
    bool in_mutant, finished;
} report;

/* One unit. */
typedef struct {
    job job;
    answerer *mutant;
    sweep *sweeps;
    unsigned sweep_count;
    uint64_t directed_count, drawn[KINDS];
} ground;

typedef struct {
    report *report;
    const char *witness;
    draw d;
    arena memory;
} hunter;

static double cpu_seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }

static void ground_init(ground *g, const char *name, const suite *const *mutated)
{
    const space *spaces;
    job_init(&g->job, subject_new("model", 0, 0), NULL, name, NULL);
    while (strcmp((*mutated)->is.name, name) != 0) mutated++;
    g->mutant = (*mutated)->model;
    g->directed_count = directed_total(g->job.unit->suite);
    g->sweep_count = unit_spaces(g->job.unit, &spaces);
    g->sweeps = arena_take(&forever, g->sweep_count * sizeof *g->sweeps);
    for (unsigned i = 0; i < g->sweep_count; i++)
        sweep_init(&g->sweeps[i], g->job.unit, &spaces[i], (const char *[]){NULL});
}

/* Returns false if the unit has no such cases. */
static bool draw_case(hunter *h, ground *g, kind of, item *it)
{
    job *j = &g->job;
    const suite *s = j->unit->suite;
    const uint64_t index = g->drawn[of]++, seed = 1000 + of;
    if ((of == PROGRAM && !s->programs) || (of == SWEPT && !g->sweep_count) ||
        (of == PROFILED && !s->profile_count) || (of == DIRECTED && index >= g->directed_count))
        return false;
    j->length = of == PROGRAM ? 2 + draw_below(&h->d, 15) : 0;
    j->profile = of == PROFILED ? 1 + draw_below(&h->d, s->profile_count) : 0;
    if (of == SWEPT) {
        const sweep *w = &g->sweeps[index % g->sweep_count];
        sweep_case(w, draw_bits(&h->d) % w->size, &it->c, &h->memory);
    } else if (of == DIRECTED) {
        directed_case(j->unit, index, &it->c, &h->memory);
    } else {
        random_item(j, seed, index, it, &h->memory);
        if (of != STRAY) return true;
        stray(&j->unit->layout, &it->c.in, &h->d);
    }
    item_prepare(j, it, &h->memory);
    return true;
}

static bool same_rules(rule_set a, rule_set b) { return a.low == b.low && a.high == b.high; }

static bool same_readout(readout a, readout b)
{
    return a.undefined == b.undefined && a.doubted == b.doubted && a.least == b.least &&
           a.span == b.span && a.rule == b.rule && a.doubt == b.doubt;
}

static bool same_block(const void *a, const void *b, size_t size)
{
    return a && b ? memcmp(a, b, size) == 0 : a == b;
}

static bool same_notes(const trial *a, const trial *b, const side *out)
{
    for (uint32_t i = 0; a->readouts && i < out->list[OUT_READS].count; i++) {
        if (!same_readout(a->readouts[i], b->readouts[i])) return false;
    }
    return same_rules(a->rules, b->rules) && same_rules(a->latest, b->latest) &&
           same_block(a->undefined, b->undefined, MAX_SLOTS * sizeof *a->undefined) &&
           same_block(a->reasons, b->reasons, out->list[OUT_CYCLES].count / 3);
}

static quarry try_case(hunter *h, const ground *g, item *it)
{
    const job *j = &g->job;
    trial notes;
    finding f;
    it->got = (answer){.outcome = ANSWERED};
    h->report->in_mutant = true;
    unit_answer(j->unit, g->mutant, &it->c.in, j->profile, &it->got.out, &notes, &h->memory);
    const bool same = side_equal(&it->model, &it->got.out, &j->unit->layout.out);
    if (!same) judge(j, it, &f);
    const quarry found =
        same ? (same_notes(&it->trial, &notes, &it->model) ? DIFFERS_NOWHERE : DIFFERS_IN_NOTES)
        : f.verdict == FAILED   ? DIFFERS_PLAINLY
        : f.verdict == DISPUTED ? DIFFERS_DISPUTABLY
                                : DIFFERS_IN_UNDEFINED_BITS;
    h->report->in_mutant = false;
    return found;
}

static void keep(hunter *h, const ground *g, kind of, const item *it, quarry found)
{
    hunt_result *result = &h->report->result;
    buffer text = {0};
    g->job.unit->suite->describe(&it->c.in, &text);
    result->found = found;
    snprintf(result->where, sizeof result->where, "%s, %s case %llu: %.*s", unit_name(g->job.unit),
             kind_names[of], (unsigned long long)g->drawn[of],
             (int)strcspn(buffer_text(&text), "\n"), buffer_text(&text));
    text.length = 0;
    item_write(&g->job, it, true, &text, &h->memory);
    FILE *file = found > DIFFERS_IN_NOTES ? fopen(h->witness, "w") : NULL;
    if (file) fprintf(file, "[%s]\n", buffer_text(&text)), fclose(file);
    buffer_free(&text);
}

/* Tries each kind of case for about a two-hundredth of a second. */
static void beat(hunter *h, ground *g)
{
    hunt_result *result = &h->report->result;
    const unsigned between_looks = g->job.unit->layout.is.shape == SHAPE_PICTURE ? 4 : 256;
    for (kind of = 0; of < KINDS; of++) {
        const double until = cpu_seconds() + 0.005;
        item it;
        for (unsigned i = 1; result->found < DIFFERS_PLAINLY && draw_case(h, g, of, &it); i++) {
            const quarry found = try_case(h, g, &it);
            if (found > result->found) keep(h, g, of, &it, found);
            result->cases++;
            arena_clear(&h->memory);
            if (i % between_looks == 0 && cpu_seconds() > until) break;
        }
    }
}

/* A mutant that is seen to do something else than change answers needs less of a search. */
static bool goes_on(quarry found, double seconds)
{
    return found < DIFFERS_PLAINLY && cpu_seconds() < (found ? seconds / 3 : seconds);
}

static _Noreturn void search(hunter *h, const char *plugin, const char *const *units, size_t likely,
                             double seconds)
{
    void *library = dlopen(plugin, RTLD_NOW);
    const suite *const *mutated = library ? dlsym(library, "all_suites") : NULL;
    if (!mutated) die("%s: %s", plugin, dlerror());
    size_t count = 0;
    while (units[count]) count++;
    ground *grounds = arena_zeroed(&forever, count * sizeof *grounds);
    for (size_t i = 0; i < count; i++) ground_init(&grounds[i], units[i], mutated);
    h->d.memory = &h->memory;
    for (unsigned round = 0; goes_on(h->report->result.found, seconds); round++) {
        for (size_t i = 0; i < (likely && round % 16 ? likely : count); i++) beat(h, &grounds[i]);
    }
    h->report->finished = true;
    _exit(0);
}

hunt_result hunt(const char *plugin, const char *const *units, size_t likely, double seconds,
                 const char *witness)
{
    report *r = shared_memory(sizeof *r);
    fflush(NULL);
    const pid_t child = fork();
    if (!child) {
        setenv("MUTANT_SECONDS", arena_printf(&forever, "%.0f", seconds + 5), 1);
        search(&(hunter){r, witness}, plugin, units, likely, seconds);
    }
    waitpid(child, NULL, 0);
    hunt_result result = r->result;
    if (!r->finished && !r->in_mutant) die("the hunt ended in the unchanged model or its suite");
    if (!r->finished)
        result =
            (hunt_result){DIFFERS_PLAINLY, result.cases, "a case on which it crashes or hangs"};
    shared_memory_free(r, sizeof *r);
    return result;
}
