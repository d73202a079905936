/* Which runs are made, and in what order. Each check differs from the plain run in one way, and
 * what varies between plain runs anyway is taken out before any other check is blamed for it. */
#include <stdlib.h>

#include "runner/machine/capture.h"
#include "runner/machine/checks.h"
#include "runner/stop.h"

enum { ORDEAL_FRAMES = 12 + AFTERMATH, MOST_CASES = CHECKS + 2 * SHORT_SIZES + DAMAGES + 1 };
enum { ONLY_STATE = 1 << STATE, MASKING_ROUNDS = 4 };

static const struct {
    check check;
    unsigned host;
} hosts[] = {{CHECK_REPLAY, MOVED},
             {CHECK_FILL, FILLED},
             {CHECK_UNINITIALISED, DIRTY},
             {CHECK_CLOCK, LATER}};

static bool is_chosen(const inquiry *q, check which) { return q->chosen >> which & 1; }

machine_run *inquiry_run(inquiry *q, const run_plan *plan)
{
    machine_run *r = zeroed(1, sizeof *r);
    r->plan = *plan;
    buffer_add(&q->runs, &r, sizeof(machine_run *));
    return r;
}

static machine_run **all_runs(const inquiry *q, size_t *count)
{
    *count = q->runs.length / sizeof(machine_run *);
    return (machine_run **)(void *)q->runs.data;
}

static void make_runs(inquiry *q)
{
    size_t count;
    machine_run **runs = all_runs(q, &count);
    runs_make(runs, count);
    for (size_t i = 0; i < q->count; i++) case_compare(q, &q->cases[i]);
}

check_case *inquiry_case(const inquiry *q, check which)
{
    for (size_t i = 0; i < q->count; i++) {
        if (q->cases[i].check == which) return &q->cases[i];
    }
    return NULL;
}

static check_case *add_case(inquiry *q, check which, machine_run *run)
{
    check_case *c = &q->cases[q->count++];
    *c = (check_case){which, .run = run, .reference = q->plain, .streams = ALL_STREAMS};
    return c;
}

/* Gives a plan the whole length and all buttons, unless it has a length. */
static machine_run *new_run(inquiry *q, run_plan plan)
{
    if (!plan.frames) plan.frames = q->setup->frames;
    plan.buttons = plan.until_unlike ? 0 : UINT32_MAX;
    return inquiry_run(q, &plan);
}

/* Adds a check if it is chosen. It is skipped if there is an `obstacle`. */
static check_case *add_check(inquiry *q, check which, run_plan plan, const char *obstacle)
{
    static check_case unchosen;
    if (!is_chosen(q, which)) return &unchosen;
    check_case *c = add_case(q, which, obstacle ? NULL : new_run(q, plan));
    c->skipped = obstacle;
    return c;
}

static void read_plain_run(inquiry *q)
{
    machine_run *r = q->plain;
    const char *logged = r->log.length ? "\nIt logged:\n" : "";
    const char *how = r->end == DIED ? r->how : r->end == STALLED ? "hung" : "refused to save";
    if (r->end != COMPLETED && r->note.doing == OPENING)
        die("%s: it %s as it started; check the content, --system and --timeout%s%s",
            q->setup->core, how, logged, buffer_text(&r->log));
    if (r->end != COMPLETED)
        die("%s: it %s in frame %u of a plain run, so nothing can be compared; mend that, or give "
            "fewer --frames%s%s",
            q->setup->core, how, r->note.frame, logged, buffer_text(&r->log));
    memcpy(&q->is, r->profile.data, MIN(r->profile.length, sizeof q->is));
    if (q->stored && q->stored_input != q->is.presses)
        die("--trace: it was made with another --script or --buttons; give both runs the same");
    if (!r->frames[r->frame_count - 1].size)
        die("%s: it gives no state in frame %u; it must be able to save with this content",
            q->setup->core, r->frame_count - 1);
    write_whole(arena_printf(&forever, "%s/%s", q->setup->scratch, strchr(PLAIN_TRACE_FILE, '/')),
                r->trace.data, r->trace.length);
}

/* The longest runs start first. One run has all the differences of the host at once, and they get
 * a run each only if that one differs. */
static machine_run *first_round(inquiry *q)
{
    const machine_setup *s = q->setup;
    const uint32_t depth = s->rollback_depth;
    const bool joins = is_chosen(q, CHECK_JOIN) || is_chosen(q, CHECK_LATE_JOIN);
    run_plan all = {.host = MOVED};
    add_check(q, CHECK_RUN_AHEAD, (run_plan){.period = 1, .depth = 1}, NULL);
    add_check(q, CHECK_ROLLBACK, (run_plan){.period = depth, .depth = depth}, NULL);
    q->plain = new_run(q, (run_plan){.shares = joins ? s->frames / 2 : 0});
    for (size_t i = 0; i < q->count; i++) q->cases[i].reference = q->plain;
    add_check(q, CHECK_RELOAD, (run_plan){.period = s->reload_every}, NULL);
    add_check(q, CHECK_UNSAVED, (run_plan){.unsaved = true}, NULL);
    for (size_t i = 0; i < COUNT_OF(hosts); i++)
        all.host |= is_chosen(q, hosts[i].check) ? hosts[i].host : 0;
    machine_run *together = new_run(q, all);
    check_case *replay = add_case(q, CHECK_REPLAY, together);
    make_runs(q);
    read_plain_run(q);
    const bool parts = replay->faults && all.host != MOVED;
    for (size_t i = 0; i < COUNT_OF(hosts); i++) {
        if (!(all.host & hosts[i].host)) continue;
        check_case *c = i ? add_case(q, hosts[i].check, together) : replay;
        if (parts) c->run = new_run(q, (run_plan){.host = hosts[i].host});
    }
    return together;
}

/* If that run differed and none of its parts does, the machine does not always replay. */
static void keep_unexplained(inquiry *q, machine_run *together)
{
    check_case *replay = inquiry_case(q, CHECK_REPLAY);
    for (size_t i = 0; i < COUNT_OF(hosts); i++) {
        const check_case *c = inquiry_case(q, hosts[i].check);
        if (c && c->faults) return;
    }
    replay->run = together;
    case_compare(q, replay);
}

static void add_ordeals(inquiry *q)
{
    static const char *const sizes[SHORT_SIZES] = {"one byte short", "half", "a few bytes",
                                                   "no bytes"};
    static const char *const damages[DAMAGES] = {"all noise", "256 bytes of FF after the first 16",
                                                 "64 words of FF", "the second half FF",
                                                 "all FF after the first 16 bytes"};
    const struct {
        check check;
        ordeal ordeal;
        size_t count;
        const char *const *labels;
    } kinds[] = {{CHECK_SHORT_SAVE, SHORT_SAVE, SHORT_SIZES, sizes},
                 {CHECK_SHORT_LOAD, SHORT_LOAD, SHORT_SIZES, sizes},
                 {CHECK_DAMAGED, DAMAGED_LOAD, DAMAGES, damages},
                 {CHECK_OLDER, OLDER_LOAD, q->setup->older_count, q->setup->older_names}};
    uint32_t frames = ORDEAL_FRAMES;
    for (uint32_t frame = 0; !q->plain->frames[frame].size; frame++) frames++;
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        for (uint32_t i = 0; i < kinds[k].count; i++) {
            const run_plan plan = {MIN(frames, q->setup->frames), .ordeal = kinds[k].ordeal,
                                   .variant = i};
            check_case *c = add_check(q, kinds[k].check, plan, NULL);
            c->label = kinds[k].labels[i];
            c->variant = i;
            if (kinds[k].ordeal != OLDER_LOAD) continue;
            c->variant = (uint32_t)hash_bytes(c->label, strlen(c->label), 0);
            c->streams = 0;
        }
    }
}

static void second_round(inquiry *q)
{
    const machine_setup *s = q->setup;
    const uint32_t middle = s->frames / 2;
    const char *no_join = q->is.one_session ? "the core declares that its states last one session"
                          : q->plain->frames[middle - 1].size ? NULL
                                                              : "it had no state to join from";
    if (!q->is.is_libretro && is_chosen(q, CHECK_MID_FRAME)) {
        check_case *c = add_check(q, CHECK_MID_FRAME, (run_plan){.splits = 1, .rewinds = 1}, NULL);
        c->reference = new_run(q, (run_plan){.splits = true});
    }
    if (q->is.is_libretro && q->by_name)
        add_check(q, CHECK_MID_FRAME, (run_plan){0}, "a libretro core saves only between frames");
    if (q->is.hides || q->by_name) {
        add_check(q, CHECK_HIDDEN, (run_plan){.hides = true},
                  q->is.hides ? NULL : "the adapter has no hide");
    }
    if (*s->versus) add_check(q, CHECK_VERSUS, (run_plan){.versus = true}, NULL);
    if (is_chosen(q, CHECK_LATE_JOIN)) q->chosen |= 1U << CHECK_JOIN;
    add_check(q, CHECK_JOIN, (run_plan){.joins = middle, .host = MOVED}, no_join);
    add_check(q, CHECK_LATE_JOIN, (run_plan){.joins = middle, .host = MOVED | LATER}, no_join);
    add_ordeals(q);
    if (is_chosen(q, CHECK_GROWTH)) {
        add_case(q, CHECK_GROWTH, q->plain)->skipped =
            q->is.size_varies ? "the core declares that its size varies" : NULL;
    }
    if (q->stored) add_case(q, CHECK_TRACE, q->plain)->reference = q->stored;
    make_runs(q);
}

/* A second plain run, with nothing moved. Returns whether its state is the same. */
static bool run_twin(inquiry *q)
{
    check_case twin = {
        .run = new_run(q, (run_plan){0}), .reference = q->plain, .streams = ALL_STREAMS};
    make_runs(q);
    case_compare(q, &twin);
    if (q->is.draws_with_gl && twin.faults == 1 << PICTURE) {
        for (uint32_t i = 0; i < twin.run->frame_count; i++) {
            const unsigned distance = thumb_distance(&q->plain->frames[i], &twin.run->frames[i]);
            q->noise_floor = MAX(q->noise_floor, 2 * distance + 2);
        }
        make_runs(q);
    }
    return !(twin.faults & ONLY_STATE);
}

static int by_first(const void *a, const void *b)
{
    const span *x = a, *y = b;
    return (x->first > y->first) - (x->first < y->first);
}

/* Adds the bytes in which a case differs, if they are few and change neither sound nor picture.
 * What varies even between two plain runs may be a counter, whose other bytes will follow. */
static bool add_garbage(inquiry *q, check_case *c)
{
    byte_mask *mask = &q->garbage;
    if (!c || c->faults != ONLY_STATE) return false;
    case_look_again(q, c);
    const byte_mask *more = &c->differing;
    if (!more->count || c->differing_ranges + mask->count > MAX_SPANS ||
        c->differing_bytes > q->plain->frames[c->first[STATE]].size / 4) {
        return false;
    }
    const uint32_t margin = q->is_steady ? 0 : 3;
    for (unsigned i = 0; i < more->count; i++) {
        const span found = more->spans[i];
        mask->spans[mask->count + i] =
            (span){found.first - MIN(found.first, margin), found.end + margin};
    }
    const unsigned count = mask->count + more->count;
    qsort(mask->spans, count, sizeof(span), by_first);
    mask->count = 1;
    for (const span *next = mask->spans + 1; next < mask->spans + count; next++) {
        span *last = &mask->spans[mask->count - 1];
        if (next->first > last->end) *(last = &mask->spans[mask->count++]) = *next;
        last->end = MAX(last->end, next->end);
    }
    return true;
}

static machine_run *masked(inquiry *q, const machine_run *r)
{
    run_plan plan = r->plan;
    plan.mask = q->garbage;
    plan.shares = 0;
    return inquiry_run(q, &plan);
}

/* Returns the faults of a replay once its garbage is masked, and sets *plain to match. */
static unsigned mask_replay(inquiry *q, check_case *replay, machine_run **plain)
{
    check_case again = *replay;
    again.views = NULL;
    for (unsigned i = 0; i < MASKING_ROUNDS && add_garbage(q, i ? &again : replay); i++) {
        json_decref(again.views);
        again = (check_case){.reference = *plain = masked(q, q->plain), .streams = ALL_STREAMS};
        again.run = masked(q, replay->run);
        make_runs(q);
        case_compare(q, &again);
    }
    json_decref(again.views);
    return again.faults;
}

static bool is_of_the_host(const check_case *c)
{
    return c->check == CHECK_UNINITIALISED || c->check == CHECK_CLOCK || c->check == CHECK_FILL;
}

/* One unsteady byte would fail every check, so such bytes are masked and the runs made again. A
 * stream that no mask can steady is not compared at all. */
static void take_out_noise(inquiry *q)
{
    const bool steady = q->is_steady;
    check_case *replay = inquiry_case(q, CHECK_REPLAY);
    machine_run *plain = NULL;
    const unsigned trusted = ALL_STREAMS & ~mask_replay(q, replay, &plain);
    if (steady && trusted & ONLY_STATE && add_garbage(q, inquiry_case(q, CHECK_UNINITIALISED)))
        plain = NULL;
    q->replays = ALL_STREAMS & ~replay->faults;
    for (check_case *c = q->cases; c < q->cases + q->count; c++) {
        if (c == replay ||
            (steady && is_of_the_host(c) && !(replay->faults & ~(unsigned)ONLY_STATE)))
            continue;
        c->is_narrowed = c->compared & ALL_STREAMS & ~trusted;
        c->streams &= c->check == CHECK_TRACE ? q->replays : trusted;
        if (!q->garbage.count || !(c->faults & c->streams & ONLY_STATE)) continue;
        if (!plain) plain = masked(q, q->plain);
        c->reference = c->reference == q->plain ? plain : masked(q, c->reference);
        c->run = masked(q, c->run);
    }
    make_runs(q);
}

/* Some checks look only at what another leaves open. */
static void narrow_cases(inquiry *q)
{
    check_case *late = inquiry_case(q, CHECK_LATE_JOIN), *versus = inquiry_case(q, CHECK_VERSUS);
    check_case *trace = inquiry_case(q, CHECK_TRACE);
    if (late && !late->skipped) {
        const unsigned at_once = inquiry_case(q, CHECK_JOIN)->faults;
        late->streams &= ~(at_once | ONLY_STATE); /* a state may bear the time of its save */
        if (at_once >> STREAMS || (at_once && !late->streams)) late->skipped = "join fails already";
    }
    /* Options may well be stored in the state. */
    if (versus && versus->faults & ONLY_STATE && !versus->first[STATE])
        versus->streams &= ~(unsigned)ONLY_STATE;
    if (trace && q->noise_floor) trace->streams &= ~(1U << PICTURE);
    for (check_case *c = q->cases; c < q->cases + q->count; c++) {
        case_compare(q, c);
        if (c->skipped || c->faults || !c->run) continue;
        const run_plan *p = &c->run->plan;
        if (p->splits && c->run->note.loads <= (q->setup->start.data != NULL))
            c->skipped = "a step is a whole frame, or nearly";
        if (p->period && c->run->note.loads <= (q->setup->start.data != NULL))
            c->skipped = "the run is too short to load anything";
        if (!c->compared) c->skipped = "the machine gives nothing that it could compare";
        if (c->is_narrowed) c->skipped = "some of what it compares differs even in a replay";
    }
}

/* Host addresses are what moves in a replay and looks like an address on both sides. */
static void add_addresses(inquiry *q)
{
    const check_case *replay = inquiry_case(q, CHECK_REPLAY);
    if (!is_chosen(q, CHECK_ADDRESSES)) return;
    check_case *c = add_case(q, CHECK_ADDRESSES, NULL);
    *c = *replay;
    c->check = CHECK_ADDRESSES;
    c->streams = c->compared = ONLY_STATE;
    c->faults = replay->address_count ? ONLY_STATE : 0;
    json_incref(c->views);
    if (!c->faults && replay->faults) c->skipped = "the replay differs for another reason";
}

static void add_content(inquiry *q, machine_run *idle)
{
    check_case unpressed = {.run = idle, .reference = q->plain, .streams = ALL_STREAMS - 1};
    bool audible = false;
    for (uint32_t i = 0; i < q->plain->frame_count; i++) audible |= q->plain->frames[i].audible;
    case_compare(q, &unpressed);
    if (!unpressed.faults) {
        add_case(q, CHECK_CONTENT, NULL)->skipped =
            "input never changed the sound or the picture, so a pass means little";
    }
    if (audible) return;
    check_case *c = add_case(q, CHECK_CONTENT, NULL);
    c->variant = 1;
    c->skipped = "the content made no sound, so a pass says nothing of sound";
}

static int by_check(const void *a, const void *b)
{
    const check_case *x = a, *y = b;
    if (x->check != y->check) return (int)x->check - (int)y->check;
    return (x->variant > y->variant) - (x->variant < y->variant);
}

void inquiry_make(inquiry *q)
{
    q->cases = zeroed(MOST_CASES + q->setup->older_count, sizeof *q->cases);
    q->chosen |= 1U << CHECK_REPLAY;
    machine_run *together = first_round(q);
    machine_run *idle = new_run(q, (run_plan){.until_unlike = true});
    second_round(q);
    keep_unexplained(q, together);
    q->is_steady = !inquiry_case(q, CHECK_REPLAY)->faults || run_twin(q);
    take_out_noise(q);
    narrow_cases(q);
    for (size_t i = 0; i < q->count; i++) case_look_again(q, &q->cases[i]);
    for (size_t i = 0; i < q->count; i++) case_find_triggers(q, &q->cases[i]);
    add_addresses(q);
    add_content(q, idle);
    qsort(q->cases, q->count, sizeof *q->cases, by_check);
}

void inquiry_free(inquiry *q)
{
    size_t count;
    machine_run **runs = all_runs(q, &count);
    for (size_t i = 0; i < count; i++) {
        run_clear(runs[i]);
        free(runs[i]);
    }
    for (size_t i = 0; i < q->count; i++) json_decref(q->cases[i].views);
    buffer_free(&q->runs);
    free(q->cases);
}
