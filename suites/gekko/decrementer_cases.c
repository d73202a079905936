/* gekko.decrementer: directed cases and the generator. */
#include "suites/gekko/decrementer.h"

/* Each step takes a tick, so a count of N written in cycle 0 reads as N - c in cycle c. */
const directed decrementer_directed[DECREMENTER_DIRECTED] = {
    {"it counts down", "dec=100 read=dec read@40=dec", "reads=99,60"},
    {"it counts from the write", "dec@30=100 read=dec", "reads=99"},
    {"it wraps and goes on", "dec=2 read=dec,dec,dec,dec", "reads=1,0,0xFFFFFFFF,0xFFFFFFFE"},
    {"0 requests nothing, and the next tick does", "dec=3 ee=1 read=irq,irq,irq", "reads=0,0,1"},
    {"a count of 0 underflows at once", "dec=9 ee=1 dec=0 read=take", "reads=1"},
    {"a negative write requests", "dec=99 ee=1 read=irq dec=0x80000100 read=irq", "reads=0,1"},
    {"a request waits for EE", "dec=1 read@9=irq,take ee@30=1 read=irq,take", "reads=0,0,1,1"},
    {"it waits when EE is cleared late", "dec=2 ee=1 ee@5=0 read=take ee=1 read=take", "reads=0,1"},
    {"it outlasts the negative count", "dec=9 dec=0x80000001 ee@9=1 read=dec,take",
     "reads=0x7FFFFFF8,1"},
    {"one underflow gives one exception", "dec=1 ee=1 read=take ee=1 read=irq read@50=take",
     "reads=1,0,0"},
    {"two requests give one exception",
     "dec=9 dec=0x80000000 dec@5=0xF0000000 ee=1 read=take ee=1 read=take", "reads=1,0"},
    {"taking it clears EE", "dec=1 ee=1 read=take dec=0 read=irq ee=1 read=irq", "reads=1,0,1"},
    {"bit 31 falls, by counting", "dec=1 ee=1 read=take ee=1 dec=0x80000001 read=irq,dec,irq",
     "reads=1,0,0x7FFFFFFF,0"},
    {"bit 31 falls, by a write", "dec=1 ee=1 read=take ee=1 dec=50 read=irq", "reads=1,0"},
    {"a negative write leaves a request", "dec=0 dec=0xFFFF0000 ee=1 read=take", "reads=1"},
};

static uint32_t draw_count(draw *d)
{
    const uint32_t near = draw_below(d, 12), way = draw_below(d, 8);
    if (way < 4) return near;
    if (way == 4) return DEC_SIGN + near;
    return way == 5 ? ~near : (uint32_t)draw_corner(d, 32);
}

void decrementer_generate(draw *d, side *in)
{
    script s = script_begin(in, d->memory);
    const bool only_counts = d->index % 8 == 0;
    script_write(&s, ASSAY_GEKKO_DEC, draw_count(d) & ~DEC_SIGN);
    for (uint32_t left = 2 + draw_below(d, 16); left; left--) {
        const uint32_t longest = draw_one_in(d, 8) ? 200 : 3;
        s.cycle += draw_below(d, longest);
        const uint32_t way = draw_below(d, only_counts ? 2 : 10);
        if (way == 0) {
            script_write(&s, ASSAY_GEKKO_DEC, draw_count(d));
        } else if (way == 1) {
            script_read(&s, ASSAY_GEKKO_DEC);
        } else if (way < 5) {
            script_write(&s, ASSAY_GEKKO_EE, way > 2);
        } else if (way < 7) {
            script_irq(&s);
        } else { /* a handler may set the next count, and return */
            script_read(&s, ASSAY_GEKKO_TAKE);
            if (way == 9) script_write(&s, ASSAY_GEKKO_DEC, draw_count(d));
            if (draw_one_in(d, 2)) script_write(&s, ASSAY_GEKKO_EE, 1);
        }
    }
    script_read(&s, ASSAY_GEKKO_DEC);
}
