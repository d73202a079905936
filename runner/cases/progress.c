#include "runner/cases/progress.h"

#include <inttypes.h>

#include "runner/stop.h"

progress progress_begin(const campaign *c, uint64_t judged)
{
    progress p = {
        .campaign = c, .before = judged, .started = now(), .on_terminal = isatty(STDERR_FILENO)};
    bool counted = true;
    for (const source *s = c->plan.sources; s < c->plan.sources + c->plan.count; s++) {
        counted &= s->kind != FROM_FILE;
        p.total += s->size;
    }
    p.total = counted ? p.total / MAX(c->plan.shards, 1) : 0;
    return p;
}

static const char *duration(double seconds, char text[32])
{
    const double unit_seconds = seconds < 120      ? 1
                                : seconds < 7200   ? 60
                                : seconds < 172800 ? 3600
                                                   : 86400;
    const char *name = seconds < 120      ? "s"
                       : seconds < 7200   ? "minutes"
                       : seconds < 172800 ? "hours"
                                          : "days";
    snprintf(text, 32, "%.0f %s", seconds / unit_seconds, name);
    return text;
}

void progress_show(progress *p, uint64_t judged)
{
    const double spent = now() - p->started;
    const uint64_t done = judged - p->before;
    if (!done) p->started = now(); /* the subject's start-up says nothing of its rate */
    if (spent < p->shown + 0.25 || !done) return;
    const char *name = unit_name(p->campaign->job.unit);
    const double left = spent * (double)(p->total - MIN(done, p->total)) / (double)done;
    char text[32];
    p->shown = spent;
    if (!p->estimated && spent > 0.9 && left > 60) {
        p->estimated = true;
        notice("%s: %" PRIu64 " cases; estimated time %s. Ctrl-C writes a partial report", name,
               p->total, duration(spent + left, text));
    }
    if (!p->on_terminal) return;
    fprintf(stderr, "\r\033[K%s: %" PRIu64 " cases, %" PRIu64 " failed", name, done,
            p->campaign->summary.verdicts[FAILED]);
    if (p->total) fprintf(stderr, ", %s to go", duration(left, text));
}

void progress_end(const progress *p)
{
    if (p->on_terminal && p->shown > 0) fputs("\r\033[K", stderr);
}
