/* gcdsp.mailbox: directed cases and the generator. */
#include "suites/gcdsp/mailbox.h"

const directed mailbox_directed[MAILBOX_DIRECTED] = {
    {"the low word arrives", "cpu_cmbl=0xBEEF read=dsp_cmbl", "reads=0xBEEF"},
    {"mail to the DSP", "cpu_cmbh=0x1234 cpu_cmbl=0x5678 read=dsp_cmbh,dsp_cmbl,dsp_cmbh,cpu_cmbh",
     "reads=0x9234,0x5678,0x1234,0x1234"},
    {"mail to the CPU", "dsp_dmbh=0xDCD1 dsp_dmbl=0 read=cpu_dmbh,cpu_dmbl,cpu_dmbh,dsp_dmbh",
     "reads=0xDCD1,0,0x5CD1,0x5CD1"},
    {"bit 15 of the high word is dropped", "cpu_cmbh=0xFFFF read=dsp_cmbh,cpu_cmbh",
     "reads=0x7FFF,0x7FFF"},
    {"polling leaves the mail", "dsp_dmbh=1 dsp_dmbl=2 read=dsp_dmbh,cpu_dmbh,cpu_dmbh,dsp_dmbh",
     "reads=0x8001,0x8001,0x8001,0x8001"},
    {"the mailboxes are apart",
     "cpu_cmbh=1 cpu_cmbl=2 dsp_dmbh=3 dsp_dmbl=4 read=cpu_dmbl,cpu_dmbh,dsp_cmbh,dsp_cmbl",
     "reads=4,3,0x8001,2"},
    {"a new high word empties it", "cpu_cmbh=1 cpu_cmbl=2 cpu_cmbh=3 read=dsp_cmbh", "reads=3"},
    {"the sender may look", "cpu_cmbh=1 cpu_cmbl=2 read=cpu_cmbl,dsp_cmbh", "reads=2,0x8001"},
    {"a pair is not torn",
     "dsp_dmbh=1 dsp_dmbl=2 read=cpu_dmbh dsp_dmbh=3 dsp_dmbl=4 read=cpu_dmbl", "reads=0x8001,2"},
    {"only a 1 in DIRQ interrupts", "dirq=0 read=irq dirq=1 read=irq", "reads=0,1"},
    {"mail does not interrupt", "dsp_dmbh=1 dsp_dmbl=2 read=irq", "reads=0"},
};

static void send(draw *d, script *s, unsigned box, bool low)
{
    script_write(s, mail_register((mail_port){box, false, low}), (uint32_t)draw_corner(d, 16));
}

static void maybe_poll(draw *d, script *s, unsigned box)
{
    while (draw_one_in(d, 3) && s->steps->count < 2 * SCRIPT_STEPS)
        script_read(s, mail_register((mail_port){box, draw_one_in(d, 2), false}));
}

/* One message as programs pass it, which rests on the manual alone. */
static void pass_message(draw *d, script *s, unsigned box)
{
    send(d, s, box, false);
    maybe_poll(d, s, box);
    send(d, s, box, true);
    maybe_poll(d, s, box);
    script_read(s, mail_register((mail_port){box, true, false}));
    script_read(s, mail_register((mail_port){box, true, true}));
}

static void any_access(draw *d, script *s, unsigned box)
{
    const uint32_t way = draw_below(d, 8);
    const bool low = way & 1;
    if (way < 3) {
        send(d, s, box, way != 0);
    } else {
        script_read(s, mail_register((mail_port){box, way > 3, low}));
    }
}

void mailbox_generate(draw *d, side *in)
{
    script s = script_begin(in, d->memory);
    const unsigned box = d->index & 1, way = (unsigned)(d->index / 2 % 8);
    const bool orderly = way < 4, mixed = way % 4 == 3;
    if (way == 0) script_write(&s, ASSAY_GCDSP_DIRQ, draw_one_in(d, 2));
    for (uint32_t left = 1 + draw_below(d, orderly ? 3 : 14); left; left--) {
        (orderly ? pass_message : any_access)(d, &s, mixed ? draw_below(d, MAILBOXES) : box);
    }
    if (way < 2) script_irq(&s);
    script_read(&s, mail_register((mail_port){box, draw_one_in(d, 2), false}));
}
