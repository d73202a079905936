#include "runner/cases/plan.h"

#include <inttypes.h>
#include <sys/stat.h>

#include "runner/cases/generate.h"
#include "runner/stop.h"
#include "vectors/shipped.h"

const char *const source_kind_names[5] = {"file", "directed", "random", "sweep", "case"};

static void add(plan *p, source s)
{
    if (!s.size) return;
    source *before = p->sources;
    if (!(p->count & (p->count - 1))) { /* room doubles at each power of two */
        p->sources = arena_take(&forever, MAX(2 * (size_t)p->count, 1) * sizeof s);
        if (p->count) memcpy(p->sources, before, p->count * sizeof s);
    }
    p->sources[p->count++] = s;
}

/* Enough tasks to keep many workers busy, each large enough to outweigh its summary. */
static uint64_t step_for(uint64_t size, uint64_t least, uint64_t most)
{
    uint64_t step = least;
    while (step < most && size / step > 128) step *= 2;
    return step;
}

static const char *generated_grade(const job *j) { return j->against ? "unstated" : "model"; }

void plan_add_file(plan *p, const vector_file *file, const read_options *options, const char *grade)
{
    source s = {FROM_FILE,     file->path,         grade, .size = 1, .step = 1,
                .file = *file, .options = *options};
    FILE *opened = file->bytes ? NULL : fopen(file->path, "rb");
    struct stat status;
    if (opened && fstat(fileno(opened), &status) == 0) {
        /* To reach its part of a gzipped file, a worker must inflate all before it. That pays only
         * when there is too much for one. The last task runs to the end, wherever that is. */
        const bool gzipped = getc(opened) == 0x1F;
        s.size = MAX((uint64_t)status.st_size, 1) * (gzipped ? 5 : 1);
        s.step = gzipped && status.st_size < 4 << 20 ? s.size : step_for(s.size, 4 << 20, 32 << 20);
    }
    if (opened) fclose(opened);
    add(p, s);
}

void plan_add_random(plan *p, const job *j, uint64_t count, uint64_t seed)
{
    const bool heavy = j->unit->layout.is.shape == SHAPE_PICTURE;
    const char *kind = j->length ? arena_printf(&forever, "programs of %u", j->length) : "random";
    add(p, (source){FROM_RANDOM, arena_printf(&forever, "%s, seed %" PRIu64, kind, seed),
                    generated_grade(j), count,
                    step_for(count, heavy ? 64 : 8192, heavy ? 4096 : 1 << 20), .seed = seed});
}

void plan_add_default_tier(plan *p, const job *j, uint64_t seed)
{
    const suite *s = j->unit->suite;
    const size_t length = strlen(s->is.name);
    for (const vector_file *file = shipped_files; file->path; file++) {
        if (strncmp(file->path, s->is.name, length) != 0 || file->path[length] != '/') continue;
        plan_add_file(p, file, &(read_options){0}, evidence_names[s->shipped_grade]);
    }
    add(p, (source){FROM_DIRECTED, "directed", generated_grade(j), directed_total(s),
                    .step = s->is.shape == SHAPE_PICTURE ? 32 : 4096});
    const bool carried = j->offer->carrier || j->against_offer->carrier;
    plan_add_random(p, j, carried ? s->carrier->default_random : s->default_random, seed);
}

void plan_add_sweeps(plan *p, const job *j, const char *const *settings)
{
    const space *spaces;
    const unsigned count = unit_spaces(j->unit, &spaces);
    for (unsigned i = 0; i < count; i++) {
        sweep *w = arena_take(&forever, sizeof *w);
        if (!sweep_init(w, j->unit, &spaces[i], settings)) continue;
        buffer name = {0};
        buffer_puts(&name, spaces[i].name);
        for (const char *const *setting = settings; *setting; setting++) {
            if (sweep_knows(j->unit, *setting)) buffer_printf(&name, ", with %s", *setting);
        }
        const uint64_t step = w->in_columns ? step_for(w->size, 1 << 18, 1 << 25)
                                            : step_for(w->size, 1 << 15, 1 << 20);
        add(p, (source){FROM_SWEEP, arena_string(&forever, name.data, name.length),
                        generated_grade(j), w->size, step, .sweep = w});
        buffer_free(&name);
    }
}

void plan_add_token(plan *p, const test_case *c)
{
    add(p, (source){FROM_TOKEN, "--case", "unstated", 1, 1, .token = c});
}
