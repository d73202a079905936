/* mos6502: follows a recording from one instruction to the next, and finds its feet again after a
 * reset or a difference. */
#include "suites/mos6502/trace.h"

enum { DATA_OUT_SHIFT = 32 };

static const recording_signal signals[] = {
    {"clock", NULL, RECORDING_CLOCK, 1, "phi2 ph2 phi2out o2 m2 phi0 ph0 cpuclk clk clock"},
    {"res", "RES", 29, 1, "resn resb nres resetn resetb nreset rstn nrst res reset rst", true},
    {"irq", "IRQ", 26, 1, "irqn irqb nirq irq", true},
    {"nmi", "NMI", 27, 1, "nmin nmib nnmi nmi", true},
    {"rdy", "RDY", 28, 1, "rdy ready", true},
    {"addr", "address", ADDRESS_SHIFT, 16, "addr address ab a adr addrbus addressbus"},
    {"data", "data", 0, 8, "data db d databus di din datain dbi"},
    {"data_out", NULL, DATA_OUT_SHIFT, 8, "do dout dataout dbo"},
    {"rw", "R/W", 24, 1, "rw rnw rwn rwb wen !we !write"},
    {"sync", "SYNC", 25, 1, "sync"},
    {0},
};

/* A core in an HDL often has a second bus for what it writes. */
static uint32_t fold(uint64_t levels, uint64_t undefined, uint64_t recorded)
{
    const unsigned shift = !(levels & BUS_READ) && recorded >> DATA_OUT_SHIFT & 1 ? 32 : 0;
    const uint32_t sample = ((uint32_t)levels & ~BUS_BYTE) | (levels >> shift & BUS_BYTE);
    return sample | (undefined >> shift & BUS_BYTE ? BUS_FLOATING : 0) |
           ((uint32_t)undefined & ~BUS_BYTE ? BUS_LOST | BUS_RDY : 0);
}

enum {
    MARGIN = LONGEST_STEP + 64, /* of samples kept on each side of the present one */
    RESET_CYCLES = 7,
    RESET_VECTOR = 0xFFFC,
    RESET_DELAY = 12, /* from the rise of RES to its sequence; both captures show 2 */
    UNSETTLED = 3,    /* steps for which an interrupt from before the start may be pending */
    PROBATION = 12,   /* steps that must fit before a guessed start is believed */
};

typedef enum { SEEKING, IN_RESET, FOLLOWING } phase;

typedef struct {
    trace *trace;
    uint32_t recorded;
    uint32_t *at;
    phase phase;
    belief now;
    unsigned unsettled, probation; /* steps left of each */
    bool has_begun;

    /* The step before this, unless the cruise took it. */
    uint32_t *last_at;
    belief last;

    attempt attempt, other;
    cruise cruise;
    stretch stretch;
} follower;

static void forget(follower *f, register_bits bits)
{
    f->now.unknown |= bits;
    stretch_drop(&f->stretch);
}

static void begin(follower *f, uint32_t *at)
{
    const uint32_t before = at > f->trace->recording->samples ? at[-1] : *at;
    f->now.cpu = (mos6502){.s = 0xFF,
                           .variant = f->now.cpu.variant,
                           .irq_low = !(before & BUS_IRQ),
                           .nmi_low = !(before & BUS_NMI)};
    forget(f, OF_REGISTERS);
    f->at = at;
    f->last_at = NULL;
    f->phase = FOLLOWING;
    f->unsettled = UNSETTLED;
    f->probation = f->recorded & BUS_SYNC ? 0 : PROBATION;
}

/* Seven reads, the last two of the vector. No instruction makes seven, unless RDY stalls it. */
static bool is_reset_sequence(const follower *f, const uint32_t *at)
{
    for (unsigned i = 0; i <= RESET_CYCLES; i++) {
        if (!is_live(at[i]) || ~at[i] & (BUS_READ | BUS_RDY)) return false;
        const uint32_t sync = i % RESET_CYCLES ? 0 : BUS_SYNC;
        if (!(f->recorded & BUS_ADDRESS) && (at[i] & BUS_SYNC) != sync) return false;
    }
    return !(f->recorded & BUS_ADDRESS) ||
           (address_of(at[5]) == RESET_VECTOR && address_of(at[6]) == RESET_VECTOR + 1);
}

/* The sequence is not modelled, but it is known to set I and to load pc. */
static bool begin_after_reset(follower *f, uint32_t *at)
{
    if (!is_reset_sequence(f, at)) return false;
    begin(f, at + RESET_CYCLES);
    f->now.cpu.pc = (uint16_t)((at[6] & BUS_BYTE) << 8 | (at[5] & BUS_BYTE));
    f->now.cpu.p = MOS6502_I;
    f->now.unknown &= ~OF_FLAG(I);
    if (!((at[5] | at[6]) & BUS_FLOATING) && !(f->recorded & BUS_ADDRESS)) f->now.unknown &= ~OF_PC;
    f->probation = 0;
    return true;
}

static void leave_reset(follower *f)
{
    unsigned delay = 0;
    for (; delay < RESET_DELAY && is_live(f->at[delay]); delay++) {
        if (begin_after_reset(f, f->at + delay)) return;
    }
    f->at += delay;
    f->phase = SEEKING;
}

static void seek(follower *f, const uint32_t *end)
{
    for (; f->at < end && f->phase != FOLLOWING; f->at += f->phase != FOLLOWING) {
        while (f->at < end && !(*f->at & BUS_RES)) f->at++, f->phase = IN_RESET;
        if (f->at == end) return;
        if (*f->at & BUS_LOST) continue;
        if (f->phase == IN_RESET) {
            leave_reset(f);
            return;
        }
        if (*f->at & BUS_SYNC) begin(f, f->at);
    }
}

static void lose_track(follower *f, unsigned cycles)
{
    f->at += cycles;
    f->phase = SEEKING;
}

static bool solve(attempt *a, const uint32_t *at, belief from)
{
    /* An unknown I is taken as set, and an interrupt is then allowed for. */
    if (from.unknown & OF_FLAG(I)) from.cpu.p |= MOS6502_I;
    a->samples = at;
    a->before = from;
    attempt_solve(a);
    return attempt_fits(a);
}

/* Lets the step be an interrupt or not, as far as the recorded pins leave that open. Keeps the
 * attempt that comes nearest. */
static bool try_unseen_interrupts(follower *f)
{
    const mos6502 *cpu = &f->now.cpu;
    for (unsigned choice = 0; choice < 4; choice++) {
        belief from = f->now;
        const bool interrupting = from.cpu.interrupting = choice & 1;
        const bool nmi = from.cpu.nmi_pending = choice & 2;
        const bool denies = interrupting < cpu->interrupting || nmi < cpu->nmi_pending;
        const uint32_t needs = nmi > cpu->nmi_pending ? BUS_NMI : nmi ? BUS_RES | BUS_NMI : BUS_IRQ;
        if (!f->unsettled && (denies || f->recorded & needs)) continue;
        solve(&f->other, f->at, from);
        const attempt *a = &f->attempt, *b = &f->other;
        const bool in_time = b->in_step == b->live;
        if (attempt_fits(b) || (in_time && (a->in_step < a->live || b->agreed > a->agreed)))
            f->attempt = *b;
        if (attempt_fits(a)) return true;
    }
    return false;
}

/* An edge near the end of a cycle can reach the analyser in that cycle, and the chip in the next.
 * Evidence: 12 of the 187 falls of IRQ in the BBC Micro's capture. */
static bool try_late_edge(follower *f, uint32_t pin)
{
    attempt *a = &f->other;
    uint32_t *from = f->last_at ? f->last_at : f->at;
    for (uint32_t *edge = f->at + f->attempt.in_step; edge-- > from;) {
        if (edge == f->trace->recording->samples || !((edge[0] ^ edge[-1]) & pin)) continue;
        *edge ^= pin;
        const bool fits = (!f->last_at || solve(a, f->last_at, f->last)) &&
                          solve(a, f->at, f->last_at ? a->after : f->now) && a->live >= a->length;
        *edge ^= pin;
        if (!fits) continue;
        report_early_edge(f->trace, &f->attempt, edge, pin);
        f->attempt = *a;
        return true;
    }
    return false;
}

static void move_on(follower *f)
{
    const attempt *a = &f->attempt;
    f->last = a->before;
    f->last_at = f->at;
    f->now = a->after;
    f->at += a->length;
    f->has_begun = true;
    f->unsettled -= f->unsettled > 0;
    if (a->before.unknown & OF_FLAG(I)) f->unsettled = MAX(f->unsettled, 1);
    /* A wrong start may have led into the right path, with wrong values. */
    if (f->probation && !--f->probation) forget(f, OF_REGISTERS);
}

/* After a wrong byte the two are still in step, but either could be right about its source. */
static void part_ways(follower *f)
{
    attempt *a = &f->attempt;
    const bool may_be_reset = !f->has_begun || !(f->recorded & BUS_RES);
    if (may_be_reset && begin_after_reset(f, f->at)) return;
    if (f->probation || a->unsure) {
        f->trace->skipped += !f->probation;
        lose_track(f, 1);
        return;
    }
    const flow involved = mos6502_flow(attempt_opcode(a));
    report_difference(f->trace, a);
    if (a->in_step < a->live || a->live < a->length) {
        lose_track(f, MIN(a->in_step + 1, a->live));
        return;
    }
    move_on(f);
    forget(f, (involved.uses | involved.defines) & OF_REGISTERS & ~OF_PC);
    f->last_at = NULL;
}

static void step(follower *f)
{
    attempt *a = &f->attempt;
    const bool as_expected = solve(a, f->at, f->now);
    const bool lenient = f->unsettled || f->probation;
    const bool disputed =
        !as_expected && !lenient && (try_late_edge(f, BUS_IRQ) || try_late_edge(f, BUS_NMI));
    if (!as_expected && !disputed && !try_unseen_interrupts(f)) {
        part_ways(f);
        return;
    }
    if (a->live < a->length || a->after.cpu.cut_short) {
        f->trace->skipped += a->after.cpu.cut_short || a->samples[a->live] & BUS_RES;
        lose_track(f, a->live);
        return;
    }
    if (a->unsure) f->probation = PROBATION;
    if (!as_expected || f->probation) stretch_drop(&f->stretch);
    if (f->probation) {
        f->trace->skipped++;
    } else if (!disputed && !a->before.cpu.jammed) {
        f->trace->passed[attempt_opcode(a)]++;
        if (f->trace->stretch) stretch_add(&f->stretch, f->trace, a);
    }
    move_on(f);
    if (disputed) f->last_at = NULL;
}

static void follow_window(follower *f, const uint32_t *end)
{
    while (f->at < end && trace_goes_on(f->trace)) {
        if (f->phase != FOLLOWING) {
            seek(f, end);
            continue;
        }
        const bool unmasked_maybe = f->now.unknown & OF_FLAG(I);
        if (!f->trace->stretch && !f->probation && f->unsettled <= unmasked_maybe) {
            const ptrdiff_t moved = cruise_run(&f->cruise, &f->now, f->at, end) - f->at;
            f->at += moved;
            if (moved) f->last_at = NULL, f->unsettled = (f->now.unknown & OF_FLAG(I)) != 0;
        }
        if (f->at < end) step(f);
    }
}

static bool follow_all(follower *f, problem *why)
{
    recording *r = f->trace->recording;
    f->at = r->samples;
    do {
        const size_t done = (size_t)(f->at - r->samples), drop = done - MIN(done, MARGIN);
        if (!recording_advance(r, drop, why)) return false;
        f->at -= drop;
        if (f->last_at) f->last_at = f->phase == FOLLOWING ? f->last_at - drop : NULL;
        follow_window(f, r->samples + r->count - (r->ended ? 0 : MARGIN));
    } while (!r->ended && trace_goes_on(f->trace));
    return true;
}

static bool follow(trace *t, problem *why)
{
    const uint32_t recorded = (uint32_t)t->recording->recorded;
    const char *lacking = !(recorded & BUS_BYTE)                   ? "data"
                          : !(recorded & BUS_READ)                 ? "rw"
                          : !(recorded & (BUS_SYNC | BUS_ADDRESS)) ? "sync or addr"
                                                                   : NULL;
    if (lacking) {
        return refuse(why,
                      "%s: a 6502 cannot be followed without %s; say where that is with "
                      "--signals (so far: %s)",
                      t->recording->stream.file->path, lacking, buffer_text(&t->recording->wiring));
    }
    follower *f = zeroed(1, sizeof *f);
    f->trace = t;
    f->recorded = f->attempt.recorded = f->other.recorded = recorded;
    f->now.cpu.variant = mos6502_profile_variant(t->profile);
    f->now.unknown = mos6502_profile_fixes_magic(t->profile) ? 0 : OF_MAGIC;
    cruise_init(&f->cruise, recorded, t->passed);
    const bool read = follow_all(f, why);
    buffer_free(&f->stretch.cycles);
    arena_free(&f->stretch.memory);
    free(f);
    return read;
}

const tracer mos6502_tracer = {
    .bus = {signals, "data=0-7,rw=8,sync=9,rdy=10,irq=12,res=14", fold, BUS_LOST | BUS_RDY},
    .follow = follow,
};
