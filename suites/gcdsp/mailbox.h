/* What the files of the gcdsp.mailbox suite share. */
#ifndef SUITES_GCDSP_MAILBOX_H
#define SUITES_GCDSP_MAILBOX_H

#include <assay/gcdsp_mailbox.h>

#include "models/gcdsp/mailbox.h"
#include "suites/device.h"

enum { MAIL_CMB, MAIL_DMB, MAILBOXES };

typedef struct {
    mailbox box[MAILBOXES];
    readout interrupt;
    bool lost[MAILBOXES]; /* its receiver has written to it, and no source says what that does */
} mailboxes;

/* One of the eight registers of the two mailboxes. */
typedef struct {
    unsigned box;
    bool by_receiver, low;
} mail_port;

uint32_t mail_register(mail_port port);
/* Returns false for any other register. */
bool mail_port_of(uint32_t reg, mail_port *port);

enum { MAILBOX_DIRECTED = 11, MAILBOX_BUGS = 8 };
extern const suite gcdsp_mailbox_suite;
extern const device_model mailbox_device;
extern const directed mailbox_directed[MAILBOX_DIRECTED];
extern const planted_bug mailbox_bugs[MAILBOX_BUGS];

void mailbox_generate(draw *d, side *in);

#endif
