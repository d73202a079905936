#include "runner/probe/probe.h"

#include "runner/probe/image.h"
#include "runner/stop.h"

/* A frame is sent once it or its reply has grown to this, so that a slow link shows progress. */
enum { FRAME_BYTES = 512 << 10, TRIES = 3 };

static struct {
    const transport *way;
    assay_batch *batch;
    bool answering;  /* the second run of the unit's function */
    buffer request;  /* the frame being made */
    size_t owed;     /* bytes of payload in its reply */
    buffer answers;  /* the payloads of this batch's replies */
    size_t taken;    /* of them */
    buffer declined; /* a flag for each row */
    uint32_t row;
    uint32_t number; /* of the frame */
    const char *given_up;
} probe;

void probe_connect(const transport *way) { probe.way = way; }
bool probe_is_fragile(void) { return probe.way->is_fragile; }
bool probe_is_live(void) { return !probe.way->is_recorded; }
void probe_give_up(const char *reason) { probe.given_up = reason; }
uint32_t probe_row(void) { return probe.row; }

void probe_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    _exit(EXIT_NO_RUN);
}

const vector_file *probe_image(void)
{
    if (probe_images->path) return probe_images;
    probe_fail("this assay was built without the GameCube probe; install the package "
               "gcc-powerpc-linux-gnu, and run `make probe`");
}

void probe_offer_cpu(assay_adapter *adapter)
{
    probe_offer_gqr(adapter);
    probe_offer_gekko(adapter);
}

void probe_offer_dsp(assay_adapter *adapter)
{
    probe_offer_dsp_steps(adapter);
    probe_offer_dsp_core(adapter);
}

void probe_offer_gpu(assay_adapter *adapter)
{
    probe_offer_combiner(adapter);
    probe_offer_scene(adapter);
}

void probe_offer_all(assay_adapter *adapter)
{
    probe_offer_cpu(adapter);
    probe_offer_dsp(adapter);
    probe_offer_gpu(adapter);
}

static uint32_t checksum(const uint8_t *frame, size_t bytes)
{
    uint32_t sum = probe_checksum_step(get32(frame + 8), get32(frame + 4));
    for (size_t at = PROBE_HEAD_BYTES; at < bytes; at += 4)
        sum = probe_checksum_step(sum, get32(frame + at));
    return sum;
}

bool probe_reply_is_sound(const uint8_t *reply, size_t bytes)
{
    return get32(reply) == PROBE_REPLY_MAGIC && get32(reply + 4) == PROBE_DONE &&
           get32(reply + 8) == bytes - PROBE_HEAD_BYTES &&
           get32(reply + 12) ==
               (checksum(reply, bytes) ^ get32((const uint8_t *)probe.request.data + 12));
}

static void begin_frame(void)
{
    probe.request.length = probe.owed = 0;
    add32(&probe.request, PROBE_REQUEST_MAGIC);
    for (int i = 0; i < 3; i++) add32(&probe.request, 0);
}

static bool try_frame(void)
{
    uint8_t *request = (uint8_t *)probe.request.data;
    const size_t bytes = PROBE_HEAD_BYTES + probe.owed;
    uint8_t *reply = (uint8_t *)buffer_reserve(&probe.answers, bytes);
    set32(request + 4, probe.number);
    set32(request + 8, (uint32_t)(probe.request.length - PROBE_HEAD_BYTES));
    set32(request + 12, checksum(request, probe.request.length));
    if (!probe.way->exchange(&probe.request, reply, bytes)) return false;
    memmove(reply, reply + PROBE_HEAD_BYTES, probe.owed);
    probe.answers.length += probe.owed;
    return true;
}

bool probe_greet(void)
{
    begin_frame();
    return try_frame();
}

static void send_frame(void)
{
    probe.number += probe.owed != 0;
    for (int tries = 1; probe.owed && !try_frame(); tries++) {
        if (tries == TRIES) probe_fail("the link to the probe keeps damaging what it carries");
    }
    begin_frame();
}

probe_answer probe_command(probe_operation operation, const uint32_t *numbers, size_t count,
                           const void *data, size_t size, size_t answer_words)
{
    static uint8_t zeros[PROBE_REPLY_BYTES];
    const size_t owed = 4 + 4 * answer_words, padding = -size % 4;
    if (probe.answering) {
        const uint8_t *at = (const uint8_t *)probe.answers.data + probe.taken;
        probe.taken += owed;
        return (probe_answer){get32(at), at + 4};
    }
    if (probe.request.length + size > FRAME_BYTES || probe.owed + owed > FRAME_BYTES) send_frame();
    add32(&probe.request, (uint32_t)operation << 24 | (uint32_t)(count + (size + padding) / 4));
    add32(&probe.request, (uint32_t)answer_words);
    for (size_t i = 0; i < count; i++) add32(&probe.request, numbers[i]);
    buffer_add(&probe.request, data, size);
    buffer_add(&probe.request, zeros, padding);
    probe.owed += owed;
    return (probe_answer){PROBE_DONE, zeros};
}

void probe_write(uint32_t address, const void *data, size_t size)
{
    probe_command(PROBE_WRITE, (uint32_t[]){address, (uint32_t)size}, 2, data, size, 0);
}

void probe_zero(uint32_t address, size_t size)
{
    probe_command(PROBE_ZERO, (uint32_t[]){address, (uint32_t)size}, 2, NULL, 0, 0);
}

const uint8_t *probe_read(uint32_t address, size_t size)
{
    return probe_command(PROBE_READ, &address, 1, NULL, 0, size / 4).bytes;
}

void probe_decline(uint32_t row, uint32_t why, const char *reason)
{
    if (!probe.answering || probe.declined.data[row]) return;
    probe.declined.data[row] = true;
    probe.batch->decline(probe.batch, row, why, reason);
}

bool probe_check(uint32_t row, uint32_t status)
{
    char reason[64];
    if (status == PROBE_DONE) return true;
    snprintf(reason, sizeof reason, "it raised the exception at 0x%X", status);
    if (status == PROBE_REFUSED) probe_decline(row, ASSAY_UNSUPPORTED, "too large for the probe");
    probe_decline(row, ASSAY_ABORTED, status == PROBE_TIMED_OUT ? "the DSP did not reply" : reason);
    return false;
}

void probe_begin(assay_batch *batch)
{
    probe.batch = batch;
    probe.answering = true;
    memset(buffer_reserve(&probe.declined, batch->count), 0, batch->count);
}

void probe_gather(void)
{
    probe.answering = false;
    probe.answers.length = probe.taken = 0;
    begin_frame();
}

const buffer *probe_send(void)
{
    send_frame();
    probe.answering = true;
    for (uint32_t row = 0; probe.given_up && row < probe.batch->count; row++)
        probe_decline(row, ASSAY_UNSUPPORTED, probe.given_up);
    return probe.given_up ? NULL : &probe.answers;
}

void probe_batch(assay_batch *batch, void (*run)(assay_batch *batch))
{
    probe_begin(batch);
    probe_gather();
    run(batch);
    batch->out_used = 0;
    if (probe_send()) run(batch);
}

static assay_cursor cursor;

static void run_rows(assay_batch *batch)
{
    const uint32_t count = batch->count;
    cursor.batch = batch;
    cursor.in = batch->in_lists;
    for (probe.row = 0; probe.row < count; probe.row++) {
        const uint32_t before = batch->out_used;
        cursor.row = probe.row;
        batch->count = probe.row + 1;
        cursor.offer->loop(&cursor);
        if (!probe.answering || probe.declined.data[probe.row]) batch->out_used = before;
    }
}

void probe_each_case(assay_batch *batch, const assay_offer *offer)
{
    cursor.offer = offer;
    probe_batch(batch, run_rows);
}
