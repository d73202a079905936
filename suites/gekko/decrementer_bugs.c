/* gekko.decrementer: planted bugs. Each drives the model's steps in its own way. They answer where
 * the model cannot, so they keep its request at a sure 0 or 1. */
#include "suites/gekko/decrementer.h"

static void set_request(decrementer *d, bool waiting) { d->request = readout_of(waiting, 0); }

static readout look_at_level(void *state)
{
    decrementer *d = state;
    set_request(d, d->count & DEC_SIGN);
    return decrementer_due(d);
}

static readout take_at_level(void *state, uint32_t reg)
{
    look_at_level(state);
    return decrementer_device.read(state, reg);
}

static void request_each_tick(void *state, uint32_t ticks)
{
    decrementer *d = state;
    decrementer_advance(d, ticks);
    if (d->wrapped) set_request(d, true);
}

static void forget_while_masked(void *state, uint32_t ticks)
{
    decrementer *d = state;
    decrementer_advance(d, ticks);
    if (!d->enabled.value) set_request(d, false);
}

static void request_at_zero(void *state, uint32_t ticks)
{
    decrementer *d = state;
    decrementer_advance(d, ticks);
    if (!d->count) set_request(d, true);
}

static readout read_no_lower_than_zero(void *state, uint32_t reg)
{
    const decrementer *d = state;
    return reg == ASSAY_GEKKO_DEC && d->wrapped ? readout_of(0, 0)
                                                : decrementer_device.read(state, reg);
}

static void write_quietly(void *state, uint32_t reg, uint32_t value)
{
    decrementer *d = state;
    const readout before = d->request;
    decrementer_device.write(d, reg, value);
    d->request = before;
}

static void cancel_on_write(void *state, uint32_t reg, uint32_t value)
{
    if (reg == ASSAY_GEKKO_DEC) set_request(state, false);
    decrementer_device.write(state, reg, value);
}

static readout take_each_request(void *state, uint32_t reg)
{
    decrementer *d = state;
    const readout taken = decrementer_device.read(d, reg);
    if (reg == ASSAY_GEKKO_TAKE && taken.value && d->merged) {
        set_request(d, true);
        d->merged = false;
    }
    return taken;
}

static readout take_leaving_ee(void *state, uint32_t reg)
{
    decrementer *d = state;
    const readout before = d->enabled, taken = decrementer_device.read(d, reg);
    d->enabled = before;
    return taken;
}

DEVICE_BUG(level, decrementer_device, .read = take_at_level, .irq = look_at_level)
DEVICE_BUG(repeats, decrementer_device, .advance = request_each_tick)
DEVICE_BUG(forgets, decrementer_device, .advance = forget_while_masked)
DEVICE_BUG(early, decrementer_device, .advance = request_at_zero)
DEVICE_BUG(stops, decrementer_device, .read = read_no_lower_than_zero)
DEVICE_BUG(quiet, decrementer_device, .write = write_quietly)
DEVICE_BUG(cancels, decrementer_device, .write = cancel_on_write)
DEVICE_BUG(queues, decrementer_device, .read = take_each_request)
DEVICE_BUG(leaves_ee, decrementer_device, .read = take_leaving_ee)

const planted_bug decrementer_bugs[DECREMENTER_BUGS] = {
    {"gekko-dec-level-triggered",
     "The exception is due whenever the count is negative (shipped in pureikyubu).",
     DEC_ONLY_RISING, level},
    {"gekko-dec-fires-again",
     "After an underflow, every tick raises another request (shipped in pureikyubu).",
     DEC_TAKING_CANCELS, repeats},
    {"gekko-dec-forgets-request",
     "A request is lost while MSR[EE] is clear (shipped in pureikyubu).", DEC_WAITS, forgets},
    {"gekko-dec-fires-at-zero", "The request comes a tick early, when the count reaches 0.",
     DEC_ONLY_RISING, early},
    {"gekko-dec-stops-at-zero", "After an underflow, DEC reads as 0.", DEC_WRAPS, stops},
    {"gekko-dec-write-never-requests", "Writing a negative count raises no request.",
     DEC_WRITE_REQUESTS, quiet},
    {"gekko-dec-write-cancels", "Any write cancels a waiting request (as in dingusppc).",
     DEC_NEGATIVE_WRITE_KEEPS, cancels},
    {"gekko-dec-requests-queue", "A second request that waits gives a second exception.",
     DEC_MERGES, queues},
    {"gekko-dec-leaves-ee-set", "Taking the exception leaves MSR[EE] set.", DEC_TAKING_DISABLES,
     leaves_ee},
};
