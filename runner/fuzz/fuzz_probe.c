/* What comes back from the GameCube probe, over a wire or in a memory dump. A stand-in probe
 * answers each command with zeros, or as the input's next byte says: with its bit 0, a status
 * follows in the input, and with its bit 1, a piece of which the answer is repeats. The words are
 * the unit, `seed=N`, `length=N`, `damage=N` for the byte to spoil in every other frame, `raw` if
 * the input is itself what is on the wire, and `dump` or `head` if it is dumped, the latter with
 * the input as the probe's first bytes. */
#include <poll.h>

#include "runner/fuzz/harness.h"
#include "runner/probe/wire.h"
#include "runner/stop.h"
#include "runner/subjects/driver.h"

extern const driver dump_driver;

enum { WIRE = 1000, PIECE = 60, HEAD = 40 };

static struct {
    const fuzz_input *input;
    size_t taken, frames;
    buffer reply;
    size_t sent;
    const transport *dump_way;
    uint8_t *dump;
    size_t requested, replied; /* bytes of frames in the dump */
} other;

int fake_poll(struct pollfd *ends, nfds_t count, int milliseconds) WRAPS(poll);
int real_poll(struct pollfd *ends, nfds_t count, int milliseconds) REAL(poll);
ssize_t fake_read(int descriptor, void *bytes, size_t size) WRAPS(read);
ssize_t real_read(int descriptor, void *bytes, size_t size) REAL(read);
ssize_t fake_write(int descriptor, const void *bytes, size_t size) WRAPS(write);
ssize_t real_write(int descriptor, const void *bytes, size_t size) REAL(write);
size_t fake_fread(void *bytes, size_t size, size_t count, FILE *file) WRAPS(fread);
size_t real_fread(void *bytes, size_t size, size_t count, FILE *file) REAL(fread);
void fake_connect(const transport *way) WRAPS(probe_connect);
void real_connect(const transport *way) REAL(probe_connect);
void fake_exit(int status) WRAPS(_exit);
void real_exit(int status) REAL(_exit);

int fake_poll(struct pollfd *ends, nfds_t count, int milliseconds)
{
    if (ends->fd != WIRE) return real_poll(ends, count, milliseconds);
    return ends->events == POLLOUT || other.sent < other.reply.length;
}

ssize_t fake_read(int descriptor, void *bytes, size_t size)
{
    if (descriptor != WIRE) return real_read(descriptor, bytes, size);
    size = MIN(size, MIN(other.reply.length - other.sent, 7 + other.sent));
    memcpy(bytes, other.reply.data + other.sent, size);
    other.sent += size;
    return (ssize_t)size;
}

ssize_t fake_write(int descriptor, const void *bytes, size_t size)
{
    return descriptor == WIRE ? (ssize_t)size : real_write(descriptor, bytes, size);
}

size_t fake_fread(void *bytes, size_t size, size_t count, FILE *file)
{
    if (count != PROBE_RAM_BYTES) return real_fread(bytes, size, count, file);
    free(other.dump);
    other.dump = bytes;
    other.requested = other.replied = 0;
    memcpy(other.dump + PROBE_CODE + 4, "assay probe", sizeof "assay probe");
    if (other.input && fuzz_has(other.input, "head"))
        memcpy(other.dump + PROBE_CODE, other.input->bytes, MIN(other.input->size, HEAD));
    return count;
}

void fake_exit(int status)
{
    if (other.input) fuzz_refuse("the driver gave up");
    real_exit(status);
}

static uint8_t next_byte(void)
{
    return other.taken < other.input->size ? (uint8_t)other.input->bytes[other.taken++] : 0;
}

static void answer_command(buffer *reply, size_t answer_words)
{
    const uint8_t how = next_byte();
    uint8_t piece[PIECE] = {0};
    for (int i = 0; i < 4; i++) buffer_add(reply, &(uint8_t){how & 1 ? next_byte() : 0}, 1);
    for (size_t i = 0; how & 2 && i < MIN(PIECE, 4 * answer_words); i++) piece[i] = next_byte();
    for (size_t left = 4 * answer_words; left; left -= MIN(left, PIECE))
        buffer_add(reply, piece, MIN(left, PIECE));
}

static void make_reply(const buffer *request)
{
    const uint8_t *asked = (const uint8_t *)request->data;
    buffer *reply = &other.reply;
    reply->length = other.sent = 0;
    if (fuzz_has(other.input, "raw")) {
        buffer_add(reply, other.input->bytes, other.input->size);
        return;
    }
    add32(reply, PROBE_REPLY_MAGIC);
    for (int i = 0; i < 3; i++) add32(reply, 0);
    for (size_t at = PROBE_HEAD_BYTES; at < request->length;
         at += 8 + 4 * (get32(asked + at) & 0xFFFFFF)) {
        answer_command(reply, get32(asked + at + 4));
    }
    uint8_t *frame = (uint8_t *)reply->data;
    set32(frame + 8, (uint32_t)(reply->length - PROBE_HEAD_BYTES));
    uint32_t sum = probe_checksum_step(get32(frame + 8), PROBE_DONE);
    for (size_t at = PROBE_HEAD_BYTES; at < reply->length; at += 4)
        sum = probe_checksum_step(sum, get32(frame + at));
    set32(frame + 12, sum ^ get32(asked + 12));
    const uint64_t spoilt = fuzz_number(other.input, "damage=");
    if (spoilt && other.frames++ % 2 == 0) frame[spoilt % reply->length] ^= 1;
}

static void on_end(void) { fuzz_refuse("the wire has closed"); }

static bool over_the_wire(const buffer *request, uint8_t *reply, size_t bytes)
{
    make_reply(request);
    return wire_exchange(&(wire){WIRE, 1, on_end}, request, reply, bytes);
}

static bool from_the_dump(const buffer *request, uint8_t *reply, size_t bytes)
{
    make_reply(request);
    if (other.requested + request->length <= PROBE_REQUEST_BYTES &&
        other.replied + other.reply.length <= PROBE_REPLY_BYTES) {
        memcpy(other.dump + PROBE_REQUESTS + other.requested, request->data, request->length);
        memcpy(other.dump + PROBE_REPLIES + other.replied, buffer_text(&other.reply),
               other.reply.length);
    }
    other.requested += request->length;
    other.replied += bytes;
    return other.dump_way->exchange(request, reply, bytes);
}

void fake_connect(const transport *way)
{
    static transport interposed;
    interposed = *(other.dump_way = way);
    interposed.exchange = from_the_dump;
    real_connect(&interposed);
}

static void forget_input(void *unused)
{
    (void)unused;
    other.input = NULL;
}

void fuzz_one(const fuzz_input *input)
{
    static const transport wired = {.exchange = over_the_wire};
    const assay_abi *abi = driver_load("dump:/dev/null");
    other.input = input;
    other.taken = other.frames = 0;
    fuzz_defer(forget_input, NULL);
    probe_give_up(NULL);
    real_connect(&wired);
    if (fuzz_has(input, "dump") || fuzz_has(input, "head"))
        dump_driver.setup(&(assay_adapter){0}, "/dev/null");
    trial_run *t = trial_begin_adapter(abi, input->word[0]);
    if (t->campaign.job.unit->suite->programs)
        t->campaign.job.length = (unsigned)fuzz_number(input, "length=") % 4;
    trial_random(t, fuzz_number(input, "seed="), 2);
}
