/* One mailbox between the CPU and the DSP: 31 bits and a flag that says it is full. There are no
 * vectors; the rules are from Duddie's manual and, where that is silent, from emulators. */
#ifndef MODELS_GCDSP_MAILBOX_H
#define MODELS_GCDSP_MAILBOX_H

#include "models/readout.h"

enum {
    MAIL_HIGH_STORED, /* first, since it explains the state that a case starts in */
    MAIL_HIGH_EMPTIES,
    MAIL_LOW_STORED,
    MAIL_LOW_FILLS,
    MAIL_POLLING_KEEPS,
    MAIL_RECEIVING_EMPTIES,
    MAIL_SENDER_KEEPS,
    MAIL_PAIR_HELD,
    MAIL_INTERRUPT,
    MAIL_RULES
};

enum { MAIL_FULL = 0x8000 };

typedef struct {
    uint32_t value;
    bool written;
} mail_word;

/* Zero is an empty one, whose words are unknown. */
typedef struct {
    mail_word high, low;
    readout full; /* 0 or 1 */
    /* Between the receiver's reads of the high and the low word: the low word as it then was,
     * whether the mailbox was full, and whether another has been sent since. */
    mail_word held;
    bool holding, held_full, overtaken;
} mailbox;

void mailbox_write_high(mailbox *m, uint32_t value);
void mailbox_write_low(mailbox *m, uint32_t value);
readout mailbox_read_high(mailbox *m, bool by_receiver);
readout mailbox_read_low(mailbox *m, bool by_receiver);

#endif
