#include "runner/machine/session.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "runner/machine/capture.h"
#include "runner/machine/host.h"
#include "runner/machine/libretro_core.h"
#include "runner/process.h"
#include "runner/stop.h"
#include "suites/draw.h"

enum { LARGEST_STATE = 1 << 30, UNWRITTEN = 0xA5, HEADER = 16, OLDER_BY = 4 };

typedef struct {
    const machine_setup *setup;
    const run_plan *plan;
    progress_note *note;
    assay_machine m;
    profile_of_machine is;
    pad pad;
    uint8_t *state; /* room for the largest; only what is touched takes memory */
    size_t size;    /* of the last save, or 0 if there was none */
    size_t filled;  /* how many bytes are known to hold the fill */
    bool has_saved;
    uint64_t steps; /* in the last frame */
    frame_record record;
    frame_record shown; /* the picture that "as before" means; its hash is 0 if that is unknown */
    buffer sound;
    buffer earlier; /* a state for an ordeal */
} session;

static void begin(session *s, activity what)
{
    s->note->doing = what;
    s->note->pulse++;
}

/* The machine is not closed: some cores crash at that, and it is no part of any check. */
static _Noreturn void finish(void)
{
    fflush(NULL);
    _exit(0);
}

static _Noreturn void finish_refused(session *s)
{
    s->note->refused = true;
    finish();
}

static void set_option(session *s, const char *setting)
{
    const size_t length = strcspn(setting, "=");
    if (!s->m.option || !s->m.option(arena_string(&forever, setting, length), setting + length + 1))
        die("the machine does not take the option %s", setting);
}

static void attach_adapter(session *s, void *library)
{
    typedef uint32_t entry(assay_machine *, uint32_t, size_t);
    entry *enter = (entry *)library_find(library, "assay_machine_entry");
    if (!enter)
        die("it is neither a libretro core nor a machine adapter; end an adapter with "
            "ASSAY_MACHINE(setup)");
    if (enter(&s->m, ASSAY_MACHINE_MAJOR, sizeof s->m) != ASSAY_MACHINE_MAJOR || !s->m.name ||
        !s->m.open || !s->m.step || !s->m.state_size || !s->m.save || !s->m.load) {
        die("the adapter must set name, open, step, state_size, save and load, and be built with "
            "this assay's headers");
    }
    snprintf(s->is.name, sizeof s->is.name, "%s", s->m.name);
}

static void open_machine(session *s, double began)
{
    problem why;
    void *library = library_open(s->setup->core, &why);
    if (!library) die("%s; name a libretro core or a machine adapter", why.text);
    host_pin_clock(library, began);
    if (!libretro_attach(library, s->setup, &s->m, &s->is)) attach_adapter(s, library);
    for (const char *const *o = s->setup->options; *o; o++) set_option(s, *o);
    for (const char *const *o = s->setup->versus; s->plan->versus && *o; o++) set_option(s, *o);
    host_wipe_stack();
    if (!s->m.open(s->setup->content))
        die("it would not load the content; check that it is for this machine, and give --system "
            "if it needs a BIOS");
    for (unsigned i = 0; s->m.input && s->m.buttons && i < MAX_BUTTONS && s->m.buttons[i]; i++) {
        snprintf(s->is.buttons[i], sizeof *s->is.buttons, "%s", s->m.buttons[i]);
        if (!s->is.is_libretro) s->is.seeded |= UINT32_C(1) << i;
    }
    s->is.channels = MAX(s->m.channels, 1);
    s->is.hides = s->m.hide != NULL;
    s->is.resets = s->m.reset != NULL;
    s->pad = pad_new(s->setup, &s->is);
    s->is.pressed = s->pad.allowed;
    s->is.presses = pad_hash(&s->pad);
    write_whole(PROFILE_FILE, &s->is, sizeof s->is);
    s->pad.allowed &= s->plan->buttons;
}

static void take_sound(session *s, bool wanted)
{
    const int16_t *samples = NULL;
    const size_t count = s->m.sound ? s->m.sound(&samples) : 0;
    if (wanted && count) buffer_add(&s->sound, samples, count * sizeof *samples);
}

/* Each save has exactly one query of the size before it, as some cores count on. The buffer is
 * filled first, or what a save leaves unwritten would look like a difference. */
static void save(session *s, int fill)
{
    const double start = now();
    begin(s, SAVING);
    s->size = s->m.state_size();
    const double sized = now();
    if (s->size > LARGEST_STATE) die("its state has %zu bytes, and the limit is 1 GiB", s->size);
    if (s->size > s->filled) memset(s->state + s->filled, fill, s->size - s->filled);
    s->filled = 0;
    if (!s->size) return;
    const double cleared = now();
    host_wipe_stack();
    const bool saved = s->m.save(s->state, s->size);
    s->record.save = (float)(now() - cleared + sized - start);
    if (!saved && (s->has_saved || !s->is.warms_up)) finish_refused(s);
    if (!saved) s->size = 0;
    s->has_saved |= saved;
}

static bool load(session *s, const void *state, size_t size)
{
    begin(s, LOADING);
    host_wipe_stack();
    const double start = now();
    const bool loaded = s->m.load(state, size);
    s->record.load = (float)(now() - start);
    s->shown.hash[PICTURE] = 0;
    s->note->loads++;
    take_sound(s, false);
    return loaded;
}

static void load_back(session *s)
{
    if (!load(s, s->state, s->size)) finish_refused(s);
}

static void begin_frame(session *s, uint32_t frame)
{
    begin(s, RUNNING);
    if (s->m.input) s->m.input(pad_held(&s->pad, frame));
    host_wipe_stack();
}

static void run_unseen(session *s, uint32_t frame)
{
    begin_frame(s, frame);
    while (!s->m.step()) continue;
    take_sound(s, false);
}

/* Going on before the load is what shows a variable that the state leaves out. It stays within the
 * frame, whose picture so far need not be in the state. */
static void split_frame(session *s, uint64_t further)
{
    save(s, 0);
    take_sound(s, true);
    begin(s, RUNNING);
    if (!s->plan->rewinds || !s->size) return;
    while (further-- && !s->m.step()) continue;
    load_back(s);
    begin(s, RUNNING);
}

static void run_frame(session *s, uint32_t frame)
{
    const uint64_t room = s->plan->splits ? s->steps - s->steps / 4 : 0;
    const uint64_t drawn = scramble(s->setup->seed + frame);
    const uint64_t split = room > 2 ? 1 + (uint32_t)drawn % (room - 2) : 0;
    begin_frame(s, frame);
    const double start = now();
    for (s->steps = 1; !s->m.step(); s->steps++) {
        if (s->steps == split) split_frame(s, 1 + (drawn >> 32) % (room - split - 1));
    }
    s->record.run = (float)(now() - start);
}

static void follow_cues(session *s, uint32_t from, uint32_t to, bool resets)
{
    begin(s, RUNNING);
    for (const cue *c = pad_cue(&s->pad, from), *end = pad_cue(&s->pad, to); c < end; c++) {
        if (c->kind == CUE_OPTION) set_option(s, c->option);
        if (c->kind == CUE_RESET && resets) s->m.reset();
    }
}

/* It stops short of a script's event, which no load is bound to undo. */
static void run_ahead(session *s, uint32_t next)
{
    uint32_t end = next + s->plan->depth;
    for (const cue *c = pad_cue(&s->pad, next); c < s->pad.cues + s->pad.count && c->frame < end;
         c++) {
        if (c->kind != CUE_HOLD) end = c->frame;
    }
    while (next < end) run_unseen(s, next++);
    load_back(s);
}

/* A buffer that ends at a page which cannot be touched. */
static uint8_t *fenced(size_t size)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE), room = (size / page + 1) * page;
    const size_t fence = 64 << 20;
    uint8_t *all =
        mmap(NULL, room + fence, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (all == MAP_FAILED || mprotect(all, room, PROT_READ | PROT_WRITE) != 0)
        die("cannot set 1.1 GiB of addresses aside for a state; raise `ulimit -v`");
    return all + room - size;
}

static void damage(uint8_t *state, size_t size, uint32_t kind, uint64_t seed)
{
    const size_t header = MIN(HEADER, size / 2), body = size - header;
    for (size_t i = 0; kind == ALL_NOISE && i < size; i++) state[i] = (uint8_t)scramble(seed + i);
    for (size_t i = 0; kind == WORDS_SET && i < 64; i++) {
        const size_t at = header + scramble(seed + i) % body / 4 * 4;
        memset(state + at, 0xFF, MIN(4, size - at));
    }
    if (kind == HEAD_SET) memset(state + header, 0xFF, MIN(body, 256));
    if (kind == TAIL_SET) memset(state + size / 2, 0xFF, size - size / 2);
    if (kind == BODY_SET) memset(state + header, 0xFF, body);
}

/* Sizes count from the last byte that a save writes: to do without an unused tail is no fault. */
static void undergo(session *s)
{
    const run_plan *p = s->plan;
    if (p->ordeal == OLDER_LOAD) s->earlier = file_bytes("--states", s->setup->older[p->variant]);
    size_t size = s->earlier.length, used = size;
    while (used && (uint8_t)s->earlier.data[used - 1] == UNWRITTEN) used--;
    if (!used && p->ordeal != OLDER_LOAD) return;
    if (p->ordeal == SHORT_SAVE) {
        begin(s, SAVING);
        used = MIN(used, MAX(s->m.state_size(), 1));
    }
    if (p->ordeal == SHORT_SAVE || p->ordeal == SHORT_LOAD)
        size = (size_t[SHORT_SIZES]){used - 1, used / 2, MIN(16, used / 4), 0}[p->variant];
    uint8_t *bytes = fenced(size);
    if (p->ordeal != SHORT_SAVE && size) memcpy(bytes, s->earlier.data, size);
    if (p->ordeal == DAMAGED_LOAD) damage(bytes, used, p->variant, s->setup->seed);
    s->note->ordeal_size = (uint32_t)size;
    s->note->in_ordeal = true;
    s->note->accepted = p->ordeal == SHORT_SAVE ? s->m.save(bytes, size) : load(s, bytes, size);
    if (p->ordeal == SHORT_SAVE) s->note->doing = FINISHED, finish();
}

static void record_outputs(session *s, uint32_t frame, bool hidden)
{
    frame_record *r = &s->record;
    assay_screen screen = {0};
    take_sound(s, !hidden);
    if (s->m.sound && !hidden) {
        capture_sound(r, (void *)s->sound.data, s->sound.length / 2, s->is.channels,
                      s->plan->keeps[SOUND] == frame + 1);
    }
    s->sound.length = 0;
    if (s->m.picture && !hidden) s->m.picture(&screen);
    if (screen.pixels) capture_picture(&s->shown, &screen, s->is.draws_with_gl);
    if (hidden) s->shown.hash[PICTURE] = 0;
    r->hash[PICTURE] = s->shown.hash[PICTURE];
    memcpy(r->thumb, s->shown.thumb, sizeof r->thumb);
    if (s->plan->keeps[PICTURE] == frame + 1) keep_picture();
}

/* A load that is refused must change nothing, which only an older state can show. A short save
 * needs the size of the newest. */
static bool keeps_for_ordeal(const run_plan *p, uint32_t next)
{
    const uint32_t at = p->frames - AFTERMATH;
    return p->ordeal && next == (p->ordeal == SHORT_SAVE ? at : at - MIN(OLDER_BY, at - 1));
}

static void play_frame(session *s, uint32_t frame)
{
    const run_plan *p = s->plan;
    const uint32_t next = frame + 1;
    const bool hidden = p->hides && scramble(frame) % 3 == 0, kept = keeps_for_ordeal(p, next);
    const bool goes_back = p->period && next % p->period == 0 && next < p->frames;
    const int fill = p->host & FILLED ? 0xFF : 0;
    s->note->frame = frame;
    s->record = (frame_record){.follows_load = s->record.load > 0};
    follow_cues(s, frame, next, true);
    if (p->hides) s->m.hide(hidden);
    run_frame(s, frame);
    if (kept) s->filled = 0;
    if (!p->unsaved) save(s, kept ? UNWRITTEN : fill);
    record_outputs(s, frame, hidden);
    s->record.size = (uint32_t)s->size;
    if (kept) buffer_add(&s->earlier, s->state, s->size);
    if (s->size && p->shares == next) write_whole(SHARED_STATE_FILE, s->state, s->size);
    if (s->size && !kept) {
        s->record.hash[STATE] = capture_state(s->state, s->size, &p->mask, goes_back ? -1 : fill,
                                              p->keeps[STATE] == next);
        s->filled = goes_back ? 0 : s->size;
    }
    if (goes_back && s->size) run_ahead(s, next);
    if (p->ordeal && next == p->frames - AFTERMATH) undergo(s);
}

/* A front end has run a frame before it loads any state, and some cores need that. */
static void start_from_state(session *s)
{
    const run_plan *p = s->plan;
    if (!p->joins && !s->setup->start.data) return;
    if (p->joins && access(SHARED_STATE_FILE, R_OK) != 0) s->note->doing = FINISHED, finish();
    const buffer state = p->joins ? file_bytes("the state", SHARED_STATE_FILE) : s->setup->start;
    s->note->frame = p->joins;
    follow_cues(s, 0, p->joins, false);
    run_unseen(s, 0);
    for (uint32_t frame = 1; s->is.warms_up && !s->has_saved && frame < 600; frame++) {
        save(s, 0);
        run_unseen(s, frame);
    }
    if (load(s, state.data, state.length)) return;
    if (p->joins) finish_refused(s);
    die("it refuses the state of --state; give a core's own bytes, with no front end's wrapping or "
        "compression, saved with this content");
}

static bool is_unlike_plain(const frame_record *r, int plain, uint32_t frame)
{
    frame_record theirs;
    if (pread(plain, &theirs, sizeof theirs, (off_t)(frame * sizeof theirs)) != sizeof theirs)
        return false;
    return r->hash[SOUND] != theirs.hash[SOUND] || r->hash[PICTURE] != theirs.hash[PICTURE];
}

static __attribute__((noinline)) _Noreturn void play(session *s, double began)
{
    const run_plan *p = s->plan;
    const int trace = open("trace", O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    const int plain = p->until_unlike ? open(PLAIN_TRACE_FILE, O_RDONLY | O_CLOEXEC) : -1;
    s->state = fenced(LARGEST_STATE);
    open_machine(s, began);
    start_from_state(s);
    for (uint32_t frame = p->joins; frame < p->frames; frame++) {
        play_frame(s, frame);
        const size_t size = sizeof s->record;
        errno = ENOSPC; /* of a short write */
        if (pwrite(trace, &s->record, size, (off_t)(frame * size)) != (ssize_t)size)
            die("cannot write a temporary file; free some room, or set TMPDIR");
        if (plain >= 0 && is_unlike_plain(&s->record, plain, frame)) break;
    }
    begin(s, FINISHED);
    finish();
}

void session_run(const machine_setup *setup, const run_plan *plan, progress_note *note)
{
    static session s;
    s = (session){setup, plan, note};
    host_prepare(plan->host);
    void *moved_stack = __builtin_alloca(plan->host & MOVED ? 0x12340 : 16);
    __asm__ volatile("" : : "r"(moved_stack) : "memory");
    play(&s, setup->began);
}
