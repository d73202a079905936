/* gcdsp.mailbox: planted bugs. Each drives the model's steps in its own way. */
#include "suites/gcdsp/mailbox.h"

/* The mailbox whose register this is, if it is a low word or a high one as asked. */
static mailbox *box_of(void *state, uint32_t reg, bool low)
{
    mail_port port;
    return mail_port_of(reg, &port) && port.low == low ? &((mailboxes *)state)->box[port.box]
                                                       : NULL;
}

static readout read_unlatched(void *state, uint32_t reg)
{
    mailbox *m = box_of(state, reg, true);
    if (m) m->overtaken = false;
    return mailbox_device.read(state, reg);
}

static void write_bit_15(void *state, uint32_t reg, uint32_t value)
{
    mailbox *m = box_of(state, reg, false);
    mailbox_device.write(state, reg, value);
    if (m && value & MAIL_FULL) m->full.value = 1;
}

static void write_keeping_flag(void *state, uint32_t reg, uint32_t value)
{
    mailbox *m = box_of(state, reg, false);
    const uint32_t before = m ? m->full.value : 0;
    mailbox_device.write(state, reg, value);
    if (m) m->full.value = before;
}

static void write_filling_nothing(void *state, uint32_t reg, uint32_t value)
{
    mailbox *m = box_of(state, reg, true);
    mailbox_device.write(state, reg, value);
    if (m && !value) m->full.value = 0;
}

static readout read_emptying(void *state, uint32_t reg, bool by_receiver, bool low)
{
    const readout word = mailbox_device.read(state, reg);
    mailbox *m = box_of(state, reg, low);
    mail_port port;
    if (m && mail_port_of(reg, &port) && port.by_receiver == by_receiver) m->full.value = 0;
    return word;
}

static readout poll_emptying(void *state, uint32_t reg)
{
    return read_emptying(state, reg, true, false);
}

static readout look_back_emptying(void *state, uint32_t reg)
{
    return read_emptying(state, reg, false, true);
}

static readout read_keeping_flag(void *state, uint32_t reg)
{
    mailbox *m = box_of(state, reg, true);
    const uint32_t before = m ? m->full.value : 0;
    const readout word = mailbox_device.read(state, reg);
    if (m) m->full.value = before;
    return word;
}

static void write_interrupting(void *state, uint32_t reg, uint32_t value)
{
    mailbox_device.write(state, reg, value);
    if (reg == ASSAY_GCDSP_DSP_DMBL) mailbox_device.write(state, ASSAY_GCDSP_DIRQ, 1);
}

DEVICE_BUG(torn, mailbox_device, .read = read_unlatched)
DEVICE_BUG(bit_15, mailbox_device, .write = write_bit_15)
DEVICE_BUG(stays_full, mailbox_device, .write = write_keeping_flag)
DEVICE_BUG(zero_is_no_mail, mailbox_device, .write = write_filling_nothing)
DEVICE_BUG(poll_empties, mailbox_device, .read = poll_emptying)
DEVICE_BUG(sender_empties, mailbox_device, .read = look_back_emptying)
DEVICE_BUG(never_empties, mailbox_device, .read = read_keeping_flag)
DEVICE_BUG(interrupts, mailbox_device, .write = write_interrupting)

const planted_bug mailbox_bugs[MAILBOX_BUGS] = {
    {"dsp-mail-torn",
     "The receiver gets the high word of one message and the low word of the next (shipped in "
     "pureikyubu).",
     MAIL_PAIR_HELD, torn},
    {"dsp-mail-keeps-bit-15", "Bit 15 of the high word is stored, and reads as the full flag.",
     MAIL_HIGH_STORED, bit_15},
    {"dsp-mail-high-write-keeps-flag", "Writing the high word leaves the full flag set.",
     MAIL_HIGH_EMPTIES, stays_full},
    {"dsp-mail-zero-is-no-mail", "A low word of 0 leaves the mailbox empty.", MAIL_LOW_FILLS,
     zero_is_no_mail},
    {"dsp-mail-poll-empties", "The receiver's read of the high word clears the full flag.",
     MAIL_POLLING_KEEPS, poll_empties},
    {"dsp-mail-sender-read-empties", "The sender's read of the low word clears the full flag.",
     MAIL_SENDER_KEEPS, sender_empties},
    {"dsp-mail-never-empties", "The receiver's read of the low word leaves the full flag set.",
     MAIL_RECEIVING_EMPTIES, never_empties},
    {"dsp-mail-interrupts", "Mail from the DSP interrupts the CPU without DIRQ.", MAIL_INTERRUPT,
     interrupts},
};
