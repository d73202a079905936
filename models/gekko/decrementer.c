#include "models/gekko/decrementer.h"

static void raise_request(decrementer *d, unsigned rule)
{
    d->merged = d->request.value;
    d->request = readout_of(1, d->enabled.value ? rule : DEC_WAITS);
}

void decrementer_advance(decrementer *d, uint32_t ticks)
{
    const bool underflows = ticks > d->count;
    if (!d->written) {
        d->request = readout_undefined();
    } else if (underflows) {
        raise_request(d, DEC_UNDERFLOW_REQUESTS);
    }
    d->wrapped |= underflows;
    d->count -= ticks;
}

readout decrementer_count(const decrementer *d)
{
    return d->written ? readout_of(d->count, d->wrapped ? DEC_WRAPS : DEC_COUNTS)
                      : readout_undefined();
}

void decrementer_write(decrementer *d, uint32_t value)
{
    const bool negative = value & DEC_SIGN, may_wait = !surely_is(d->request, 0);
    if (negative && d->written && !(d->count & DEC_SIGN)) {
        raise_request(d, DEC_WRITE_REQUESTS);
    } else if (negative ? !d->written : may_wait) {
        /* Nobody knows the count at reset, or whether a count of 0 or more cancels a request. */
        d->request = readout_undefined();
    } else if (may_wait) {
        d->request = doubt_all(d->request, DEC_NEGATIVE_WRITE_KEEPS);
    } else {
        d->request.rule = DEC_ONLY_RISING;
    }
    d->count = value;
    d->written = true;
    d->wrapped = false;
}

void decrementer_enable(decrementer *d, bool enabled)
{
    d->enabled = readout_of(enabled, DEC_WAITS);
    if (!enabled && d->request.value) d->request.rule = DEC_WAITS;
}

readout decrementer_due(const decrementer *d)
{
    if (surely_is(d->request, 0)) return d->request;
    if (surely_is(d->enabled, 0))
        return readout_of(0, d->enabled.rule == DEC_TAKING_DISABLES ? d->enabled.rule : DEC_WAITS);
    readout due = resting_on(d->request, d->enabled);
    due.value &= d->enabled.value;
    return due;
}

readout decrementer_take(decrementer *d)
{
    const readout due = decrementer_due(d), request = d->request, enabled = d->enabled;
    if (surely_is(due, 0)) return due;
    /* Where one of the two was surely 1, the other ends as 0 whichever it was. */
    d->request =
        readout_of(request.value & ~due.value, d->merged ? DEC_MERGES : DEC_TAKING_CANCELS);
    d->enabled = readout_of(enabled.value & ~due.value, DEC_TAKING_DISABLES);
    if (!surely_is(enabled, 1)) d->request = resting_on(d->request, due);
    if (!surely_is(request, 1)) d->enabled = resting_on(d->enabled, due);
    return due;
}
