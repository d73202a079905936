/* The host's side of the probe: turns batches of cases into commands for it. All of this runs in a
 * driver's own process, which talks to one probe. */
#ifndef RUNNER_PROBE_PROBE_H
#define RUNNER_PROBE_PROBE_H

#include <assay/adapter.h>

#include "runner/probe/protocol.h"
#include "vectors/base.h"

/* How frames reach the probe. */
typedef struct {
    /* Sends a frame, and fills `reply` with one of `bytes` in all. False means that it was lost or
     * damaged, and that sending it again may help. */
    bool (*exchange)(const buffer *request, uint8_t *reply, size_t bytes);
    bool is_fragile;  /* an emulator that dies of encodings which the chip does not define */
    bool is_recorded; /* a .dol and its dump: no request may depend on an earlier reply */
} transport;

void probe_connect(const transport *way);
/* Says why the subject cannot go on, and ends the driver. */
_Noreturn void probe_fail(const char *format, ...) PRINTF_LIKE(1);
/* Sends an empty request, and returns whether a probe of this version replied. */
bool probe_greet(void);
/* Whether `bytes` bytes are the whole, undamaged reply to the frame being sent. */
bool probe_reply_is_sound(const uint8_t *reply, size_t bytes);

/* A unit's function is run twice for each batch, and must issue the same commands both times.
 * The first time they are sent, many to a frame, and seem to answer zeros. The second time they
 * give their real answers. So the function reads as if each command were a call. */
void probe_batch(assay_batch *batch, void (*run)(assay_batch *batch));
/* The same for a unit with lists, by the per-case function of its offer. */
void probe_each_case(assay_batch *batch, const assay_offer *offer);

/* The steps of probe_batch, for a unit whose commands depend on answers. Those between probe_gather
 * and probe_send seem to answer zeros. That returns the status and the answer of each in turn; or
 * NULL, with the cases declined, if the transport has given up. */
void probe_begin(assay_batch *batch);
void probe_gather(void);
const buffer *probe_send(void);

typedef struct {
    uint32_t status;
    const uint8_t *bytes;
} probe_answer;

/* The arguments are `count` numbers and then `size` bytes, which are padded to a word. */
probe_answer probe_command(probe_operation operation, const uint32_t *numbers, size_t count,
                           const void *data, size_t size, size_t answer_words);
void probe_write(uint32_t address, const void *data, size_t size);
/* For these two, addresses and sizes are multiples of 4. */
void probe_zero(uint32_t address, size_t size);
const uint8_t *probe_read(uint32_t address, size_t size);

/* Leaves a case without an answer; the first reason stands. */
void probe_decline(uint32_t row, uint32_t why, const char *reason);
/* Declines the case if a command of it failed. Returns whether it went well. */
bool probe_check(uint32_t row, uint32_t status);
/* For a transport: leaves all cases from this batch on without an answer. */
void probe_give_up(const char *reason);
/* Within probe_each_case, the row of the case. */
uint32_t probe_row(void);
bool probe_is_fragile(void);
bool probe_is_live(void);

/* For driver.is_exclusive: there is one such probe, whatever its argument. */
static inline bool probe_is_exclusive(const char *argument) { return argument != NULL; }

void probe_offer_gqr(assay_adapter *adapter);
void probe_offer_gekko(assay_adapter *adapter);
void probe_offer_dsp_steps(assay_adapter *adapter);
void probe_offer_dsp_core(assay_adapter *adapter);
void probe_offer_combiner(assay_adapter *adapter);
void probe_offer_scene(assay_adapter *adapter);
/* Those by chip, and all. */
void probe_offer_cpu(assay_adapter *adapter);
void probe_offer_dsp(assay_adapter *adapter);
void probe_offer_gpu(assay_adapter *adapter);
void probe_offer_all(assay_adapter *adapter);

static inline uint32_t get16(const uint8_t *at) { return (uint32_t)at[0] << 8 | at[1]; }
static inline uint32_t get32(const uint8_t *at) { return get16(at) << 16 | get16(at + 2); }
static inline uint64_t get64(const uint8_t *at)
{
    return (uint64_t)get32(at) << 32 | get32(at + 4);
}

static inline void set16(uint8_t *at, uint32_t value)
{
    at[0] = (uint8_t)(value >> 8);
    at[1] = (uint8_t)value;
}

static inline void set32(uint8_t *at, uint32_t value)
{
    set16(at, value >> 16);
    set16(at + 2, value);
}

static inline void set64(uint8_t *at, uint64_t value)
{
    set32(at, (uint32_t)(value >> 32));
    set32(at + 4, (uint32_t)value);
}

static inline void add32(buffer *to, uint32_t value)
{
    set32((uint8_t *)buffer_reserve(to, 4), value);
    to->length += 4;
}

#endif
