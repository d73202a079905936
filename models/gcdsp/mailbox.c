#include "models/gcdsp/mailbox.h"

void mailbox_write_high(mailbox *m, uint32_t value)
{
    const readout empty = readout_of(0, MAIL_HIGH_STORED);
    m->high = (mail_word){value & (MAIL_FULL - 1), true};
    m->full = surely_is(m->full, 0) ? empty : doubt_all(empty, MAIL_HIGH_EMPTIES);
}

void mailbox_write_low(mailbox *m, uint32_t value)
{
    m->low = (mail_word){value, true};
    m->full = readout_of(1, MAIL_LOW_FILLS);
    m->overtaken = m->holding;
}

readout mailbox_read_high(mailbox *m, bool by_receiver)
{
    readout word = readout_of(m->high.value | m->full.value * MAIL_FULL, m->full.rule);
    if (m->full.doubted) word = doubt_bits(word, m->full.doubt, MAIL_FULL);
    if (!m->high.written) word.undefined = MAIL_FULL - 1;
    if (m->full.value) m->full.rule = MAIL_POLLING_KEEPS;
    if (by_receiver) {
        m->held = m->low;
        m->holding = true;
        m->held_full = m->full.value;
        m->overtaken = false;
    }
    return word;
}

/* With a latch the receiver gets the low word that went with the high one, and without it the
 * newest. Either is allowed for; a mailbox that was empty had no message to hold. */
static readout overtaken_low(const mailbox *m)
{
    const uint32_t given = m->held_full ? m->held.value : m->low.value;
    const uint32_t other = m->held_full ? m->low.value : m->held.value;
    const readout word = readout_of(given, MAIL_LOW_STORED);
    if (!m->held.written) return doubt_all(word, MAIL_PAIR_HELD);
    return given == other ? word : doubt_range(word, MAIL_PAIR_HELD, other, other);
}

readout mailbox_read_low(mailbox *m, bool by_receiver)
{
    readout word = m->low.written ? readout_of(m->low.value, MAIL_LOW_STORED) : readout_undefined();
    if (!by_receiver) {
        if (m->full.value) m->full = doubt_all(m->full, MAIL_SENDER_KEEPS);
        return word;
    }
    m->full = readout_of(0, MAIL_RECEIVING_EMPTIES);
    if (m->overtaken) {
        word = overtaken_low(m);
        m->full = doubt_all(m->full, MAIL_PAIR_HELD);
    }
    m->holding = m->overtaken = false;
    return word;
}
