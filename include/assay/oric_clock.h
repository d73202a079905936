/* oric.clock: a whole Oric, held to its master clock. One step is one bus access of the CPU, then
 * one clock of the VIA, then one count of the ULA.
 *
 *     static const assay_oric_machine machine = {start, step, look, peek, picture, save, load};
 *     static void run(assay_oric_clock *c) { assay_oric_clock_run(c, &machine, &my_oric); }
 *     static void adapter(assay_adapter *a) { assay_oric_clock_offer(a, run); }
 *     ASSAY_MAIN(adapter)
 *
 * The programs need no ROM and take no interrupt. They use the RAM below $C000 and the VIA's
 * timers at $0300. */
#ifndef ASSAY_ORIC_CLOCK_H
#define ASSAY_ORIC_CLOCK_H

#include "oric_ula.h"

#define ASSAY_ORIC_RAM_BYTES 0xC000
#define ASSAY_ORIC_START 0x0400   /* where assay_oric_clock_load puts a prologue */
#define ASSAY_ORIC_PROGRAM 0x040D /* and the case's program */
/* The prologue starts timer 2, and reads it into $00 in this bus access, counted from 1. */
#define ASSAY_ORIC_TIMER_READ 14
/* A machine may put a save off for so many steps, to finish an instruction. */
#define ASSAY_ORIC_SAVE_DELAY 8

/* clang-format off */
#define ASSAY_ORIC_CLOCK_FIELDS(IN, OUT) \
    IN(u32, steps, 18, 0, "how many steps to make") \
    IN(u32, save_at, 18, 0, "if not 0: save after so many, and make the rest twice") \
    IN(u32, results, 1, 0, "without save_at: judge zero_page and image, in place of the steps") \
    IN(bytes, program, 0, ASSAY_REQUIRED, "6502 code, at $040D") \
    IN(bytes, ram, 0, 0, "$9800-$BFFF; all other memory is 0") \
    OUT(u32, crowded_steps, 32, "steps that made more than one bus access") \
    OUT(u32, empty_steps, 32, "steps that made none") \
    OUT(u32, first_empty, 32, "the first of those, counted from 1; or 0") \
    OUT(u32, via_slips, 32, "steps after the prologue's read in which timer 2 did not fall by one") \
    OUT(u32, beam_slips, 32, "steps in which the beam did not move by one column") \
    OUT(s32, drift, 32, "the beam's columns less the CPU's accesses") \
    OUT(u32, via_lead, 8, "the VIA's clocks between the start of a step and its bus access") \
    OUT(u32, line, 16, "the beam's line at the end") \
    OUT(u32, column, 16, "and its column") \
    OUT(u32, saved, 8, "1 if a state was saved in time") \
    OUT(u32, resumed_beam, 8, "1 if, after the load, the beam was somewhere else") \
    OUT(u32, resumed_via, 8, "1 if, after the load, a timer or flag differed") \
    OUT(u32, resumed_memory, 32, "bytes that the second run left different") \
    OUT(u32, resumed_pixels, 32, "pixels that it drew differently") \
    OUT(bytes, zero_page, 0, "$00-$FF at the end, where programs keep what they read") \
    OUT(image, image, 0, "the picture, if the run ends in lines 225-259; otherwise empty")
/* clang-format on */

ASSAY_PICTURE(assay_oric_clock, "oric.clock", ASSAY_ORIC_CLOCK_FIELDS)

/* A machine between two steps. */
typedef struct {
    uint32_t line, column;   /* of the cell that the next step fetches; columns run to 63 */
    uint32_t timer1, timer2; /* the VIA's counters */
    uint32_t flags;          /* its IFR */
} assay_oric_view;

typedef struct {
    /* Powers on with this RAM and no reset sequence: PC = ASSAY_ORIC_START, S = $FD, P = $24 and
     * A = X = Y = 0; the VIA reset; text mode at 50 Hz, with the beam at line 0, column 0. */
    void (*start)(void *core, const uint8_t *ram);
    /* Makes one step of your master clock. Returns how many bus accesses the CPU made in it:
     * count them where they reach the bus. */
    uint32_t (*step)(void *core);
    void (*look)(void *core, assay_oric_view *view);
    uint32_t (*peek)(void *core, uint32_t address); /* RAM, never in page 3 */
    /* Gives the last 240 x 224 pixels drawn, each an assay_oric_colour. */
    void (*picture)(void *core, uint32_t *pixels);
    /* Keeps a saved state aside, where `start` leaves it alone. Returns 0 to be asked again after
     * the next step. The state need not hold the pixels already drawn. Both may be NULL. */
    int (*save)(void *core);
    void (*load)(void *core);
} assay_oric_machine;

/* What a run from the save on shows, to be compared with the other. */
typedef struct {
    uint32_t beam, via; /* hashes of every step's view */
    uint32_t drawn;     /* the pixels before this one are from before the save */
    uint32_t has_picture;
    uint8_t ram[ASSAY_ORIC_RAM_BYTES];
    uint32_t pixels[ASSAY_ORIC_WIDTH * ASSAY_ORIC_HEIGHT];
} assay_oric_run;

static inline void assay_oric_clock_load(uint8_t *ram, const assay_oric_clock *c)
{
    /* LDA #$FF; STA T2C-L; STA T2C-H; LDA T2C-L; STA $00 */
    static const uint8_t prologue[] = {0xA9, 0xFF, 0x8D, 8, 3, 0x8D, 9, 3, 0xAD, 8, 3, 0x85, 0};
    const size_t room = ASSAY_ORIC_VIDEO - ASSAY_ORIC_PROGRAM;
    memset(ram, 0, ASSAY_ORIC_VIDEO);
    memcpy(ram + ASSAY_ORIC_START, prologue, sizeof prologue);
    if (c->program.count)
        memcpy(ram + ASSAY_ORIC_PROGRAM, c->program.data,
               c->program.count < room ? c->program.count : room);
    assay_oric_load_video(ram, c->ram);
}

static inline void assay_oric_note_view(assay_oric_run *run, const assay_oric_view *view)
{
    const uint32_t prime = 0x01000193;
    run->beam = (run->beam ^ (view->line << 8 | view->column)) * prime + 1;
    run->via = (run->via ^ (view->timer1 << 16 | view->timer2)) * prime + view->flags;
    run->via ^= run->via >> 15;
    if (!view->line && !view->column) run->drawn = 0;
}

static inline void assay_oric_note_end(assay_oric_run *run, const assay_oric_machine *m, void *core,
                                       uint32_t bytes)
{
    assay_oric_view view;
    uint32_t address;
    m->look(core, &view);
    for (address = 0; address < bytes; address++)
        run->ram[address] = address >> 8 == 3 ? 0 : (uint8_t)m->peek(core, address);
    run->has_picture = view.line > ASSAY_ORIC_HEIGHT && view.line < 260;
    if (run->has_picture) m->picture(core, run->pixels);
}

/* Makes every step once, and returns how many came before the save. */
static inline uint32_t assay_oric_first_run(assay_oric_clock *c, const assay_oric_machine *m,
                                            void *core, assay_oric_run *run)
{
    assay_oric_view before, view;
    uint32_t step, accesses = 0, timer = 0, saved_after = 0;
    m->look(core, &view);
    for (step = 1; step <= c->steps; step++) {
        const uint32_t made = m->step(core);
        uint32_t columns;
        before = view;
        m->look(core, &view);
        columns = (view.column - before.column) & 63;
        c->crowded_steps += made > 1;
        if (!made && !c->empty_steps++) c->first_empty = step;
        c->beam_slips += columns != 1;
        c->drift += (int32_t)columns - (int32_t)made;
        if (accesses < ASSAY_ORIC_TIMER_READ) {
            timer = before.timer2;
        } else {
            c->via_slips += ((before.timer2 - view.timer2) & 0xFFFF) != 1;
        }
        accesses += made;
        if (c->saved) {
            assay_oric_note_view(run, &view);
        } else if (c->save_at && step - c->save_at <= ASSAY_ORIC_SAVE_DELAY && m->save(core)) {
            c->saved = 1;
            saved_after = step;
            run->drawn = view.line * ASSAY_ORIC_WIDTH + 6 * (view.column < 40 ? view.column : 40);
        }
    }
    c->line = view.line;
    c->column = view.column;
    if (accesses >= ASSAY_ORIC_TIMER_READ + 3) c->via_lead = (timer - m->peek(core, 0)) & 0xFF;
    return saved_after;
}

/* Loads the state into a machine that has been started afresh, and makes the last steps again. */
static inline void assay_oric_second_run(assay_oric_clock *c, const assay_oric_machine *m,
                                         void *core, uint32_t steps, assay_oric_run runs[2])
{
    uint32_t i;
    memset(runs[1].ram, 0, sizeof runs[1].ram);
    m->start(core, runs[1].ram);
    m->load(core);
    for (i = 0; i < steps; i++) {
        assay_oric_view view;
        m->step(core);
        m->look(core, &view);
        assay_oric_note_view(&runs[1], &view);
    }
    assay_oric_note_end(&runs[1], m, core, ASSAY_ORIC_RAM_BYTES);
    c->resumed_beam = runs[0].beam != runs[1].beam;
    c->resumed_via = runs[0].via != runs[1].via;
    for (i = 0; i < ASSAY_ORIC_RAM_BYTES; i++)
        c->resumed_memory += runs[0].ram[i] != runs[1].ram[i];
    if (!runs[0].has_picture || !runs[1].has_picture) return;
    for (i = runs[0].drawn; i < ASSAY_ORIC_WIDTH * ASSAY_ORIC_HEIGHT; i++)
        c->resumed_pixels += runs[0].pixels[i] != runs[1].pixels[i];
}

/* Fills in the outputs, which must start as 0. They point into `runs`. */
static inline void assay_oric_clock_drive(assay_oric_clock *c, const assay_oric_machine *m,
                                          void *core, assay_oric_run runs[2])
{
    uint32_t saved_after;
    runs[0].beam = runs[0].via = runs[1].beam = runs[1].via = 0;
    assay_oric_clock_load(runs[0].ram, c);
    m->start(core, runs[0].ram);
    saved_after = assay_oric_first_run(c, m, core, &runs[0]);
    assay_oric_note_end(&runs[0], m, core, c->saved ? ASSAY_ORIC_RAM_BYTES : 256);
    c->zero_page.data = runs[0].ram;
    c->zero_page.count = 256;
    if (runs[0].has_picture) c->image = assay_oric_image(runs[0].pixels);
    if (c->saved) assay_oric_second_run(c, m, core, c->steps - saved_after, runs);
}

/* Answers a case with your machine. */
static inline void assay_oric_clock_run(assay_oric_clock *c, const assay_oric_machine *m,
                                        void *core)
{
    if (c->save_at && !(m->save && m->load)) assay_unsupported("no saved states");
    assay_oric_clock_drive(c, m, core, (assay_oric_run *)assay_scratch(2 * sizeof(assay_oric_run)));
}

#endif
