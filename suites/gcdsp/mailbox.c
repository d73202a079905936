/* gcdsp.mailbox: the models of both mailboxes as one device, its rules and its groups. */
#include "suites/gcdsp/mailbox.h"

/* By mailbox, then the sender's pair before the receiver's, each high word first. */
static const uint32_t ports[4 * MAILBOXES] = {
    ASSAY_GCDSP_CPU_CMBH, ASSAY_GCDSP_CPU_CMBL, ASSAY_GCDSP_DSP_CMBH, ASSAY_GCDSP_DSP_CMBL,
    ASSAY_GCDSP_DSP_DMBH, ASSAY_GCDSP_DSP_DMBL, ASSAY_GCDSP_CPU_DMBH, ASSAY_GCDSP_CPU_DMBL};

uint32_t mail_register(mail_port port)
{
    return ports[4 * port.box + 2 * port.by_receiver + port.low];
}

bool mail_port_of(uint32_t reg, mail_port *port)
{
    unsigned at = 0;
    while (at < COUNT_OF(ports) && ports[at] != reg) at++;
    *port = (mail_port){at / 4, at & 2, at & 1};
    return at < COUNT_OF(ports);
}

static readout get(void *state, uint32_t reg)
{
    mailboxes *m = state;
    mail_port port;
    if (!mail_port_of(reg, &port) || m->lost[port.box]) return readout_undefined();
    return (port.low ? mailbox_read_low : mailbox_read_high)(&m->box[port.box], port.by_receiver);
}

static void put(void *state, uint32_t reg, uint32_t value)
{
    mailboxes *m = state;
    mail_port port;
    if (mail_port_of(reg, &port)) {
        m->lost[port.box] |= port.by_receiver;
        (port.low ? mailbox_write_low : mailbox_write_high)(&m->box[port.box], value);
    } else if (reg == ASSAY_GCDSP_DIRQ && (value || !surely_is(m->interrupt, 0))) {
        /* The manual speaks only of a 1, and not of whether a 0 takes it back. */
        m->interrupt = value == 1 ? readout_of(1, MAIL_INTERRUPT) : readout_undefined();
    }
}

static readout look(void *state)
{
    readout line = ((const mailboxes *)state)->interrupt;
    line.rule = MAIL_INTERRUPT;
    return line;
}

const device_model mailbox_device = {sizeof(mailboxes), NULL, get, put, look};

static void model(const side *in, side *out, trial *t)
{
    device_answer(&mailbox_device, in, out, t);
}

#define DUDDIE "the GameCube DSP User's Manual"

static const rule rules[MAIL_RULES] = {
    [MAIL_HIGH_STORED] = {"high-word-keeps-15-bits",
                          "The sender's high word is stored without its bit 15, and does not fill "
                          "the mailbox.",
                          MANUAL, DUDDIE, "reads"},
    [MAIL_HIGH_EMPTIES] = {"high-write-empties", "Writing the high word clears the full flag.",
                           EMULATOR, "what emulators do", "reads"},
    [MAIL_LOW_STORED] = {"low-word-stored", "The low word reads as the sender wrote it.", MANUAL,
                         DUDDIE, "reads"},
    [MAIL_LOW_FILLS] = {"low-write-fills",
                        "Writing the low word sets the full flag, which both sides read as bit 15 "
                        "of the high word.",
                        MANUAL, DUDDIE, "reads"},
    [MAIL_POLLING_KEEPS] = {"high-read-changes-nothing",
                            "Either side may read the high word without changing the flag.", MANUAL,
                            DUDDIE, "reads"},
    [MAIL_RECEIVING_EMPTIES] = {"receiver-low-read-empties",
                                "The receiver's read of the low word clears the full flag.", MANUAL,
                                DUDDIE, "reads"},
    [MAIL_SENDER_KEEPS] = {"sender-low-read-changes-nothing",
                           "The sender's read of the low word leaves the flag set.", EMULATOR,
                           "what emulators do", "reads"},
    [MAIL_PAIR_HELD] = {"pair-is-held",
                        "A receiver that has read a message's high word gets that message's low "
                        "word, though another has been sent. The manual has no such latch, so the "
                        "newest low word is disputed; any other fails.",
                        CONTESTED, "pureikyubu against " DUDDIE, "reads"},
    [MAIL_INTERRUPT] = {"dirq-interrupts",
                        "The DSP interrupts the CPU by writing 1 to 0xFFFB; mail alone does not.",
                        MANUAL, DUDDIE, "reads"},
};

/* The mailbox of the first step, or MAILBOXES for the interrupt. */
static unsigned group(const side *in)
{
    const list steps = in->list[IN_STEPS];
    mail_port port = {MAILBOXES};
    if (steps.count && steps.word[1] != ASSAY_IRQ) mail_port_of(steps.word[2], &port);
    return port.box;
}

static void group_name(unsigned index, buffer *text)
{
    static const char *const names[] = {"CMB", "DMB", "DIRQ"};
    buffer_puts(text, names[index]);
}

static void describe(const side *in, buffer *text)
{
    device_describe(&gcdsp_mailbox_suite.is, in, text);
}

const suite gcdsp_mailbox_suite = {
    .is = {.name = "gcdsp.mailbox",
           DEVICE_OUTLINE(assay_gcdsp_mailbox, ASSAY_GCDSP_MAILBOX_REGISTERS),
           .has_irq = true},
    .about = "The mailboxes between the GameCube's CPU and its DSP, from both sides",
    .model = model,
    SUITE_TABLE(rules, rule_count, rules),
    .group_count = MAILBOXES + 1,
    .group = group,
    .group_name = group_name,
    .group_noun = "register",
    .describe = describe,
    .generate = mailbox_generate,
    .default_random = 4000,
    .starter = "cpu_cmbl => dsp_cmbl",
    SUITE_TABLE(directed, directed_count, mailbox_directed),
    SUITE_TABLE(bugs, bug_count, mailbox_bugs),
};
