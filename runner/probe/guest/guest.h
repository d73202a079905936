/* The probe: a freestanding program that runs cases on a GameCube, or on an emulator of one. */
#ifndef RUNNER_PROBE_GUEST_GUEST_H
#define RUNNER_PROBE_GUEST_GUEST_H

#include <stdbool.h>

#include "runner/probe/protocol.h"

/* probe.ld places these: cached RAM, the frame buffer's window and the devices' registers. */
extern uint32_t memory[];
extern volatile uint32_t efb[], io32[];
extern volatile uint16_t io16[];
extern volatile uint8_t io8[];

#define AT(physical) (&memory[(physical) / 4])
#define IO8(offset) io8[offset]
#define IO16(offset) io16[(offset) / 2]
#define IO32(offset) io32[(offset) / 4]

enum { GATHER_PIPE = 0x8000 };

typedef struct {
    const uint32_t *argument;
    uint32_t argument_words;
    uint32_t *answer;
    uint32_t answer_words;
} command;

/* Returns a status. */
typedef uint32_t handler(const command *c);

static inline void copy_words(uint32_t *to, const uint32_t *from, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) to[i] = from[i];
}

static inline bool fits_table(uint32_t rows, uint32_t width)
{
    return width && rows <= PROBE_TABLE_BYTES / 4 / width;
}

/* start.S */
void flush_data(const void *from, uint32_t bytes);
void flush_code(const void *from, uint32_t bytes);
/* Returns the handler's status, or the vector of an exception that it raised. */
uint32_t guarded(handler *run, const command *c);
typedef void quantiser(uint32_t gqr, const uint32_t *in, uint32_t *zeroed_out);
quantiser load_w0, load_w1, store_w0, store_w1;
handler enter_case;
void leave_case(void);

/* devices.c */
bool gecko_receive(uint8_t *byte);
void gecko_send(const void *bytes, uint32_t count);
void devices_start(void);
/* Mails the microcode an address, and returns whether it replied. */
bool dsp_call(uint32_t address);
/* Waits until all that went into the pipe is drawn. */
void gx_finish(void);
handler dsp_boot, dsp_run, gx_draw, gx_peek;

/* tables.c */
handler unpack_cases, quantise_rows, combine_rows, dsp_step_rows, hash_answers;

_Noreturn void serve(void);

#endif
