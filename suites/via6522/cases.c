/* via6522: directed cases and the generator. */
#include "suites/via6522/via.h"

/* The expected values follow from the rules' sentences. With latch N and T1C-H or T2C-H written in
 * cycle w, the counter reads N in w + 1, and $FFFF, with its flag, in w + N + 2. */
const directed via_directed[VIA_DIRECTED] = {
    {"DDRA reads back", "ddra=0xA5 read=ddra", "reads=0xA5"},
    {"registers read back",
     "ddra=0x5A ddrb=0xC3 t1ll=7 t1lh=9 acr=0x40 read=ddra,ddrb,t1ll,t1lh,acr",
     "reads=0x5A,0xC3,7,9,0x40"},
    {"inputs read high", "ddra=0x0F ora=0x05 ddrb=0xF0 orb=0x30 read=ora,ora_quiet,orb",
     "reads=0xF5,0xF5,0x3F"},
    {"IER sets and clears", "ier=0xE0 read=ier ier=0x20 read=ier", "reads=0xE0,0xC0"},
    {"IRQ follows an enabled flag",
     "t1cl=1 t1ch=0 read@9=irq,ifr ier=0xC0 read=irq,ifr ifr=0x40 read=irq,ifr",
     "reads=0,0x40,1,0xC0,0,0"},
    {"timer 1 holds N for a cycle", "t1cl=3 t1ch=0 read=t1cl,t1cl,t1cl,t1cl,t1ch",
     "reads=3,2,1,0,0xFF"},
    {"its period is N + 2", "acr=0x40 t1cl=3 t1ch=0 read@8=t1cl read@13=t1cl,t1cl", "reads=3,3,2"},
    {"one-shot reloads too", "t1cl=2 t1ch=0 read@5=t1cl,t1cl,t1cl", "reads=0xFF,2,1"},
    {"a latch in the $FFFF cycle is in time", "t1cl=2 t1ch=0 t1ll@5=50 read=t1cl", "reads=50"},
    {"a cycle later it is not", "t1cl=2 t1ch=0 t1ll@6=50 read=t1cl", "reads=1"},
    {"the flag rises at $FFFF", "t1cl=2 t1ch=0 read@4=ifr,ifr", "reads=0,0x40"},
    {"one-shot fires once", "t1cl=2 t1ch=0 ifr@7=0x40 acr=0x40 read@30=ifr", "reads=0"},
    {"continuous to one-shot fires once more",
     "acr=0x40 t1cl=8 t1ch=0 acr@14=0 ifr=0x40 read@23=ifr ifr=0x40 read@50=ifr", "reads=0x40,0"},
    {"one-shot, set at expiry, disarms", "acr=0x40 t1cl=4 t1ch=0 acr@8=0 ifr=0x40 read@30=ifr",
     "reads=0"},
    {"continuous, set at expiry, is too late", "t1cl=4 t1ch=0 acr@7=0x40 ifr=0x40 read@30=ifr",
     "reads=0"},
    {"T1L-H clears the flag", "t1cl=9 t1ch=0 read@13=ifr t1lh=0 read=ifr", "reads=0x40,0"},
    {"expiry beats a clearing write", "t1cl=3 t1ch=0 ifr@6=0x7F read=ifr", "reads=0x40"},
    {"PB7 is a square wave", "ddrb=0x80 acr=0xC0 t1cl=2 t1ch=0 read@6=orb,orb read@11=orb",
     "reads=0x7F,0xFF,0x7F"},
    {"PB7 needs no DDRB.7", "acr=0x80 t1cl=9 t1ch=0 read=orb read@20=orb", "reads=0x7F,0xFF"},
    {"PB7 is high after a plain start", "ddrb=0xFF t1cl=99 t1ch=0 acr=0x80 read=orb", "reads=0x80"},
    {"timer 2 runs on", "t2cl=1 t2ch=0 read=t2cl,t2cl,t2cl,t2cl,t2ch", "reads=1,0,0xFF,0xFE,0xFF"},
    {"its flag rises at $FFFF", "t2cl=2 t2ch=0 read@4=ifr,ifr", "reads=0,0x20"},
    {"it raises one flag", "t2cl=2 t2ch=0 ifr@9=0x20 read@65560=ifr", "reads=0"},
    {"ACR.5 acts a cycle late", "t2cl=50 t2ch=0 acr@4=0x20 read@9=t2cl acr=0 read=t2cl,t2cl",
     "reads=47,47,46"},
    {"DDRB can make a pulse", "acr=0x20 t2cl=9 t2ch=0 ddrb@9=0x40 read@19=t2cl", "reads=8"},
    {"the low byte reloads for shifting", "acr=0x14 t2cl=1 t2ch=5 read@5=t2cl,t2cl,t2ch",
     "reads=0xFF,1,4"},
    {"mode 0 does not shift", "sr=0x81 read@40=sr", "reads=0x81"},
    {"mode 6 rotates on each fall", "acr=0x18 sr=0x81 read=sr,sr,sr,sr", "reads=0x81,3,3,6"},
    {"mode 2 takes in 8 ones", "acr=0x08 sr=0 read@4=sr read@40=sr", "reads=1,0xFF"},
    {"mode 5 follows timer 2", "t2cl=6 t2ch=9 acr=0x14 sr=1 read@10=sr,sr read@200=sr",
     "reads=1,2,1"},
    {"mode 4 needs no start", "sr=1 t2cl=6 t2ch=9 acr=0x10 read@12=sr read@160=sr", "reads=2,4"},
    {"eight shifts raise the flag", "acr=0x18 sr=1 read@40=ifr", "reads=4"},
    {"a read of T1C-L at expiry", "t1cl=2 t1ch=0 read@5=t1cl,ifr"},
    {"ACR.7 is set after an expiry", "t1cl=1 t1ch=0 acr@9=0x80 read=orb"},
    {"timer 2 is read just after a pulse", "acr=0x20 t2cl=9 t2ch=0 ddrb@9=0x40 read=t2cl"},
    {"the mode changes during a transfer", "acr=0x18 sr=1 acr@6=0x08 read@40=sr"},
    {"IRQ in the cycle of expiry", "ier=0xC0 t1cl=2 t1ch=0 read@6=irq"},
    {"a read of T2C-L clears its flag", "t2cl=1 t2ch=0 read@9=t2cl,ifr", "reads=0xFA,0"},
};

/* A case as it is written, with the model beside it, so that steps can aim at an expiry and keep
 * clear of what no measurement decides. */
typedef struct {
    draw *d;
    script script;
    via6522 via;
} writer;

static void idle(writer *w, uint32_t cycles)
{
    w->script.cycle += cycles;
    via_device.advance(&w->via, cycles);
}

static void put(writer *w, uint32_t reg, uint32_t value)
{
    script_write(&w->script, reg, value);
    via_write(&w->via, reg, (uint8_t)value);
    via_tick(&w->via);
}

/* Leaves out a read whose answer is in doubt. */
static void get(writer *w, uint32_t reg)
{
    via6522 after = w->via;
    if (!is_sure(via_read(&after, reg))) return;
    script_read(&w->script, reg);
    w->via = after;
    via_tick(&w->via);
}

static void get_flags(writer *w)
{
    if (draw_one_in(w->d, 4) && is_sure(via_irq(&w->via))) {
        script_irq(&w->script);
        via_tick(&w->via);
    } else {
        get(w, ASSAY_VIA_IFR);
    }
}

static void start(writer *w, uint32_t low_register)
{
    const bool is_long = draw_one_in(w->d, 12);
    put(w, low_register, draw_below(w->d, is_long ? 256 : 14));
    put(w, low_register + 1, is_long ? draw_below(w->d, 3) : 0);
}

/* Waits a little, or until a cycle or so from the one in which the timer reads $FFFF. */
static void wait_near(writer *w, const via_timer *t)
{
    const bool aims = t->count < 1000 && draw_one_in(w->d, 2);
    idle(w, aims ? t->count + t->loading + draw_below(w->d, 3) : draw_below(w->d, 5));
}

static void plain_registers(writer *w)
{
    static const uint8_t plain[] = {ASSAY_VIA_ORB,  ASSAY_VIA_ORA,  ASSAY_VIA_DDRB,
                                    ASSAY_VIA_DDRA, ASSAY_VIA_T1LL, ASSAY_VIA_T1LH,
                                    ASSAY_VIA_PCR,  ASSAY_VIA_IER,  ASSAY_VIA_ORA_QUIET};
    for (unsigned left = 6; left; left--) {
        const uint32_t reg = DRAW_FROM(w->d, plain);
        put(w, reg, draw_below(w->d, 256));
        get(w, draw_one_in(w->d, 2) ? reg : DRAW_FROM(w->d, plain));
    }
    get(w, ASSAY_VIA_DDRA);
}

/* `watched` is the counter, the flags or port B. */
static void timer_1(writer *w, uint32_t watched)
{
    enum { LATCHES_PORT_A = 1 }; /* which has nothing to do with the timer */
    const uint32_t modes = (watched == ASSAY_VIA_ORB ? 0xC0 : 0x40) | LATCHES_PORT_A;
    if (watched == ASSAY_VIA_ORB) put(w, ASSAY_VIA_DDRB, draw_below(w->d, 256));
    if (watched == ASSAY_VIA_IFR) put(w, ASSAY_VIA_IER, draw_below(w->d, 256));
    put(w, ASSAY_VIA_ACR, draw_below(w->d, 256) & modes);
    start(w, ASSAY_VIA_T1CL);
    get(w, watched);
    for (uint32_t left = 2 + draw_below(w->d, 10); left; left--) {
        wait_near(w, &w->via.t1);
        switch (draw_below(w->d, 12)) {
        case 0: start(w, ASSAY_VIA_T1CL); break;
        case 1: put(w, ASSAY_VIA_T1LL, draw_below(w->d, 14)); break;
        case 2: put(w, ASSAY_VIA_T1LH, 0); break;
        case 3:
        case 4: put(w, ASSAY_VIA_ACR, draw_below(w->d, 256) & modes); break;
        case 5:
        case 6: put(w, ASSAY_VIA_IFR, draw_below(w->d, 256) | VIA_FLAG_T1); break;
        default: break;
        }
        if (watched == ASSAY_VIA_IFR) get_flags(w);
        if (watched != ASSAY_VIA_IFR) get(w, watched + (watched && draw_one_in(w->d, 4)));
    }
}

static void timer_2(writer *w, uint32_t watched)
{
    const bool shifts = draw_one_in(w->d, 3);
    if (shifts) put(w, ASSAY_VIA_ACR, draw_one_in(w->d, 2) ? 0x04 : 0x14);
    start(w, ASSAY_VIA_T2CL);
    get(w, watched);
    for (uint32_t left = 2 + draw_below(w->d, 8); left; left--) {
        wait_near(w, &w->via.t2);
        const uint32_t way = draw_below(w->d, 8);
        if (way == 0) start(w, ASSAY_VIA_T2CL);
        if (way == 1) put(w, ASSAY_VIA_IFR, VIA_FLAG_T2);
        if (way == 2 && !shifts) put(w, ASSAY_VIA_ACR, w->via.acr ^ VIA_ACR_PULSES);
        if (way == 3 && shifts) idle(w, 256U * (w->via.t2.latch % 4U + 2));
        get(w, watched + (watched == ASSAY_VIA_T2CL && draw_one_in(w->d, 4)));
    }
}

static void pulses(writer *w)
{
    put(w, ASSAY_VIA_ACR, VIA_ACR_PULSES);
    start(w, ASSAY_VIA_T2CL);
    for (uint32_t left = 2 + draw_below(w->d, 10); left; left--) {
        idle(w, 4);
        const uint32_t reg = draw_one_in(w->d, 2) ? ASSAY_VIA_ORB : ASSAY_VIA_DDRB;
        put(w, reg, draw_below(w->d, 256));
        idle(w, 4);
        get(w, ASSAY_VIA_T2CL);
    }
}

static void shifting(writer *w)
{
    put(w, ASSAY_VIA_SR, draw_below(w->d, 256));
    put(w, ASSAY_VIA_T2CL, 2 + draw_below(w->d, 8));
    put(w, ASSAY_VIA_T2CH, 0);
    put(w, ASSAY_VIA_ACR, draw_below(w->d, 8) << 2);
    for (uint32_t left = 2 + draw_below(w->d, 24); left; left--) {
        idle(w, draw_below(w->d, 12));
        get(w, ASSAY_VIA_SR);
    }
}

/* Any write to any register, with all parts running at once. */
static void anything(writer *w)
{
    for (uint32_t left = 4 + draw_below(w->d, 28); left; left--) {
        const uint32_t reg = draw_below(w->d, 16), way = draw_below(w->d, 8);
        const bool is_high_byte =
            reg == ASSAY_VIA_T1CH || reg == ASSAY_VIA_T1LH || reg == ASSAY_VIA_T2CH;
        if (way < 4) put(w, reg, is_high_byte && way ? 0 : (uint32_t)draw_corner(w->d, 8));
        if (way == 4) put(w, ASSAY_VIA_ACR, draw_below(w->d, 256));
        if (way == 5) wait_near(w, reg % 2 ? &w->via.t1 : &w->via.t2);
        if (way == 6) get_flags(w);
        get(w, draw_below(w->d, 16));
    }
    get(w, ASSAY_VIA_ACR);
}

void via_generate(draw *d, side *in)
{
    writer w = {d, script_begin(in, d->memory)};
    switch (d->index % 13) {
    case 0: plain_registers(&w); break;
    case 1:
    case 2: timer_1(&w, ASSAY_VIA_T1CL); break;
    case 3:
    case 4: timer_1(&w, ASSAY_VIA_IFR); break;
    case 5: timer_1(&w, ASSAY_VIA_ORB); break;
    case 6: timer_2(&w, ASSAY_VIA_T2CL); break;
    case 7: timer_2(&w, ASSAY_VIA_IFR); break;
    case 8: pulses(&w); break;
    case 9: shifting(&w); break;
    default: anything(&w);
    }
}
