/* A right gekko.gqr, and units of its own, with the bad habits that $HABITS names. */
#include <assay/gekko_gqr.h>
#include <signal.h>

#include "models/gekko/gqr.h"

#define POISON 0xDEADU /* the value on which most habits strike */

static bool has(const char *habit)
{
    const char *habits = getenv("HABITS");
    return habits && strstr(habits, habit);
}

static struct {
    bool crashes, hangs, exits, aborts, declines, logs, ever, late, flaky, leaks, garbage, slow;
    bool nan, spread, other_nan, floors, top_bit, reversed;
} habit;

static void give_up_from_deep(unsigned depth)
{
    if (depth) give_up_from_deep(depth - 1);
    assay_abort("Halt: bad <value> 0xDEAD");
}

static void misbehave(const assay_gekko_gqr *c)
{
    static unsigned long calls;
    if (habit.logs) printf("{converting %#x\n", c->value);
    if (habit.logs) fprintf(stderr, "and on standard error\n");
    if (habit.slow) usleep(3000);
    if (habit.late && ++calls == 5000) raise(SIGSEGV);
    if (c->value != POISON && !(habit.ever && (c->gqr & 7) == GQR_S8 && c->store)) return;
    if (habit.crashes) raise(SIGSEGV);
    while (habit.hangs) pause();
    if (habit.exits) exit(0);
    if (habit.aborts) give_up_from_deep(20);
    if (habit.declines) assay_unsupported("too odd");
}

static void convert(assay_gekko_gqr *c)
{
    static uint32_t last;
    rule_set used = {0};
    misbehave(c);
    gqr_format format = gqr_decode(c->gqr, c->store, &used);
    if (habit.reversed && !c->store) format.scale = -format.scale;
    c->out = c->store ? gqr_store(format, c->value, &used) : gqr_load(format, c->value, &used);
    const bool nan = rule_used(used, GQR_STORE_NAN);
    if (nan && habit.nan) c->out ^= habit.spread ? 1U << ((c->value + habit.other_nan) & 1) : 1;
    if (nan && habit.top_bit) c->out |= 0x80000000U;
    if (nan && habit.garbage) c->out ^= 1 + (uint32_t)getpid() % 100;
    if (nan && habit.flaky) c->out ^= (uint32_t)getpid() % 3 != 0;
    if (habit.floors && rule_used(used, GQR_STORE_TRUNCATES)) c->out ^= 1;
    if (habit.leaks && last == 0x7F800000 && c->value != last) c->out ^= 1;
    last = c->value;
}

ASSAY_BATCH(convert_all, assay_gekko_gqr, convert)

#define ADDER_FIELDS(IN, OUT)                   \
    IN(u32, a, 8, ASSAY_REQUIRED, "an operand") \
    IN(s32, b, 8, 1, "another")                 \
    OUT(s32, out, 10, "their sum")              \
    OUT(u64, out_wide, 64, "a, in the top byte")
ASSAY_RECORD(adder, "my.adder", ADDER_FIELDS)

static void add(adder *c)
{
    c->out = (int32_t)c->a + c->b;
    c->out_wide = (uint64_t)c->a << 56;
    if (c->a >= 0xF0 && has("carry")) c->out ^= 0x10;
    if (has("sloppy")) c->out_wide = 0;
}

/* A counter that runs down from what register 0 is given; register 1 reads it. */
static uint32_t latch, counter;
static void timer_reset(void) { latch = counter = 0; }
static void timer_tick(void) { counter -= counter != 0; }
static uint32_t timer_read(uint32_t reg) { return reg ? counter : latch; }
static uint32_t timer_irq(void) { return latch && !counter; }

static void timer_write(uint32_t reg, uint32_t value)
{
    if (reg == 0) latch = counter = value;
    if (reg == 0 && has("early")) timer_tick();
}

static void adapter(assay_adapter *a)
{
    static const assay_device timer = {timer_reset, timer_tick, timer_read, timer_write, timer_irq};
    habit.crashes = has("crash"), habit.hangs = has("hang"), habit.exits = has("exit");
    habit.aborts = has("abort"), habit.declines = has("decline"), habit.logs = has("log");
    habit.ever = has("ever"), habit.late = has("late"), habit.flaky = has("flaky");
    habit.leaks = has("leak"), habit.garbage = has("garbage"), habit.slow = has("slow");
    habit.nan = has("nan"), habit.other_nan = has("other"), habit.floors = has("floor");
    habit.spread = has("spread"), habit.top_bit = has("top"), habit.reversed = has("reversed");
    if (habit.logs) printf("starting up");
    a->name = getenv("NAME") ? getenv("NAME") : "habits";
    if (!has("own")) assay_gekko_gqr_offer(a, convert)->batch = has("batch") ? convert_all : NULL;
    if (!has("own")) return;
    assay_offer *sums = adder_offer(a, add);
    if (has("sloppy")) assay_without(sums, "out_wide");
    assay_device_offer(a, "my.timer", 2, 8, &timer);
}

ASSAY_MAIN(adapter)
