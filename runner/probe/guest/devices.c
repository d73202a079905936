/* The USB Gecko, the DSP and the GPU, all polled. */
#include "runner/probe/guest/guest.h"

enum { PI_CAUSE = 0x3000, PI_MASK = 0x3004, PI_FIFO = 0x300C, PE_INTERRUPTS = 0x100A };
enum { EXI_SELECT = 0x6814, EXI_CONTROL = 0x6820, EXI_DATA = 0x6824 }; /* of slot B */
enum { MAIL_TO_DSP = 0x5000, MAIL_FROM_DSP = 0x5004, DSP_CONTROL = 0x500A, MAIL_FULL = 0x8000 };
enum { CP_CONTROL = 0x02 };

/* Polls before the DSP counts as stuck: some tens of milliseconds. */
enum { DSP_PATIENCE = 200000 };

static uint32_t gecko(uint32_t word)
{
    IO32(EXI_SELECT) = 0xD0; /* device 0, at 32 MHz */
    IO32(EXI_DATA) = word;
    IO32(EXI_CONTROL) = 0x19; /* exchange two bytes */
    while (IO32(EXI_CONTROL) & 1) continue;
    const uint32_t reply = IO32(EXI_DATA);
    IO32(EXI_SELECT) = 0;
    return reply;
}

bool gecko_receive(uint8_t *byte)
{
    const uint32_t reply = gecko(0xA0000000);
    *byte = (uint8_t)(reply >> 16);
    return reply & 0x08000000;
}

void gecko_send(const void *bytes, uint32_t count)
{
    for (const uint8_t *at = bytes; count; at++, count--) {
        while (!(gecko(0xB0000000 | (uint32_t)*at << 20) & 0x04000000)) continue;
    }
}

static bool dsp_await(uint32_t offset, uint16_t mask, uint16_t value)
{
    for (uint32_t i = 0; i < DSP_PATIENCE; i++) {
        if ((IO16(offset) & mask) == value) return true;
    }
    return false;
}

static bool mail_take(void)
{
    if (!dsp_await(MAIL_FROM_DSP, MAIL_FULL, MAIL_FULL)) return false;
    (void)IO16(MAIL_FROM_DSP + 2);
    return true;
}

static bool mail_send(uint32_t mail)
{
    IO16(MAIL_TO_DSP) = (uint16_t)(mail >> 16);
    IO16(MAIL_TO_DSP + 2) = (uint16_t)mail;
    return dsp_await(MAIL_TO_DSP, MAIL_FULL, 0);
}

/* Resets the DSP into its ROM, whose loader takes the microcode's place in pairs of mails. */
uint32_t dsp_boot(const command *c)
{
    const uint32_t mails[] = {0x80F3A001, c->argument[0], 0x80F3C002, 0,
                              0x80F3A002, c->argument[1], 0x80F3B002, 0,
                              0x80F3D001, c->argument[2]};
    IO16(DSP_CONTROL) = 0x0804; /* halt */
    IO16(DSP_CONTROL) = 0x0805; /* reset */
    bool alive = dsp_await(DSP_CONTROL, 1, 0);
    (void)IO16(MAIL_FROM_DSP + 2);
    IO16(DSP_CONTROL) = 0x0800;
    alive = alive && mail_take();
    for (uint32_t i = 0; alive && i < sizeof mails / sizeof *mails; i++)
        alive = mail_send(mails[i]);
    return alive ? PROBE_DONE : PROBE_TIMED_OUT;
}

bool dsp_call(uint32_t address) { return mail_send(address) && mail_take(); }

uint32_t dsp_run(const command *c)
{
    (void)c;
    return dsp_call(0) ? PROBE_DONE : PROBE_TIMED_OUT;
}

static void cp_set(uint32_t offset, uint32_t value)
{
    IO16(offset) = (uint16_t)value;
    IO16(offset + 2) = (uint16_t)(value >> 16);
}

static void gx_start(void)
{
    const uint32_t last = PROBE_FIFO + PROBE_FIFO_BYTES - 4;
    IO16(CP_CONTROL) = 0;
    cp_set(0x20, PROBE_FIFO);
    cp_set(0x24, last);
    cp_set(0x28, PROBE_FIFO_BYTES - 0x4000); /* the watermarks */
    cp_set(0x2C, PROBE_FIFO_BYTES / 2);
    cp_set(0x30, 0); /* bytes waiting, and the write and read pointers */
    cp_set(0x34, PROBE_FIFO);
    cp_set(0x38, PROBE_FIFO);
    IO32(PI_FIFO) = PROBE_FIFO;
    IO32(PI_FIFO + 4) = last;
    IO32(PI_FIFO + 8) = PROBE_FIFO;
    IO16(CP_CONTROL) = 0x11; /* reading, and linked to the CPU's writes */
    IO16(PE_INTERRUPTS) = 0x0F;
    IO16(0x1008) = 6; /* a peek gives the alpha that is stored */
}

void gx_finish(void)
{
    IO32(GATHER_PIPE) = 0x61;
    IO32(GATHER_PIPE) = 0x45000002; /* signal when finished */
    for (int i = 0; i < 8; i++) IO32(GATHER_PIPE) = 0;
    while (!(IO32(PI_CAUSE) & 0x400)) continue;
    IO16(PE_INTERRUPTS) = 0x0F; /* acknowledges that */
}

/* The FIFO is empty before each stream, so one that fits cannot overflow it. */
uint32_t gx_draw(const command *c)
{
    if (c->argument_words > (PROBE_FIFO_BYTES - 0x8000) / 4) return PROBE_REFUSED;
    for (uint32_t i = 0; i < c->argument_words; i++) IO32(GATHER_PIPE) = c->argument[i];
    gx_finish();
    return PROBE_DONE;
}

uint32_t gx_peek(const command *c)
{
    const uint32_t first = c->argument[0] / 4, width = c->argument[1];
    if (!width) return PROBE_REFUSED;
    for (uint32_t i = 0; i < c->answer_words; i++) {
        c->answer[i] = efb[(first + i / width * 1024 + i % width) & 0x1FFFFF];
    }
    return PROBE_DONE;
}

void devices_start(void)
{
    IO32(PI_MASK) = 0;
    gx_start();
}
