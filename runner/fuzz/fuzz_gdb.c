/* What a GDB stub sends. A stand-in stub keeps registers and memory and runs nothing; each line of
 * the input lets it answer so many requests, and then answers one in its place:
 *     COUNT $PACKET     is given its checksum
 *     COUNT BYTES       is sent as it is
 *     COUNT ~TEXT       is written over the start of the stub's own reply
 * The words are the unit, `seed=N`, `length=N`, and `image` for a stub that assay starts. */
#include <sys/types.h>

#include "runner/fuzz/harness.h"
#include "runner/gdb/launch.h"
#include "runner/stop.h"
#include "runner/subjects/driver.h"

extern const driver gdb_driver;

enum { CELLS = 1 << 16, MOST_REQUESTS = 2000 };

static struct {
    const char *script;
    unsigned long waited, requests;
    buffer registers, reply, wire;
    size_t sent;
    char memory[CELLS][2];
} stub;

ssize_t fake_send(int descriptor, const char *bytes, size_t count, int flags) WRAPS(send);
ssize_t fake_recv(int descriptor, char *bytes, size_t count, int flags) WRAPS(recv);
int fake_reach(const gdb_target *t, const uint32_t ram[2], const char *where) WRAPS(gdb_reach);
void fake_give_up(const char *format, ...) WRAPS(gdb_give_up);

void fake_give_up(const char *format, ...) { fuzz_refuse(format); }

/* A fresh stub's registers are 0, but for its program counter, which is at the park. */
int fake_reach(const gdb_target *t, const uint32_t ram[2], const char *where)
{
    (void)where;
    stub.registers.length = stub.wire.length = stub.sent = 0;
    for (const gdb_registers *r = t->registers; r->count; r++) {
        for (unsigned i = 0; i < r->count; i++) {
            uint8_t bytes[16] = {0};
            if (r->slot + i == t->pc) gdb_put(t, bytes, 4, ram[1] + 1 - GDB_RESERVED + GDB_PARK);
            for (unsigned k = 0; k < r->bytes; k++)
                buffer_printf(&stub.registers, "%02x", bytes[k]);
        }
    }
    return -1;
}

static void answer_plainly(const char *request, buffer *reply)
{
    char *rest;
    const unsigned long address = strtoul(request + 1, &rest, 16);
    const unsigned long count = *rest == ',' ? strtoul(rest + 1, &rest, 16) : 0;
    if (*request == 'G') stub.registers.length = 0;
    if (*request == 'G') buffer_add(&stub.registers, request + 1, strcspn(request + 1, "#"));
    for (size_t i = 0; *request == 'M' && i < count; i++)
        memcpy(stub.memory[(address + i) % CELLS], rest + 1 + 2 * i, 2);
    for (size_t i = 0; *request == 'm' && i < count; i++)
        buffer_add(reply, stub.memory[(address + i) % CELLS], 2);
    if (*request == 'm') return;
    buffer_puts(reply, *request == 'g'           ? buffer_text(&stub.registers)
                       : *request == 'p'         ? "00000000"
                       : strchr("sc?", *request) ? "S05"
                                                 : "OK");
}

static void send_packet(const char *text, size_t length)
{
    unsigned sum = 0;
    for (size_t i = 0; i < length; i++) sum += (unsigned char)text[i];
    buffer_puts(&stub.wire, "+$");
    buffer_add(&stub.wire, text, length);
    buffer_printf(&stub.wire, "#%02x", sum & 255);
}

ssize_t fake_send(int descriptor, const char *bytes, size_t count, int flags)
{
    (void)descriptor, (void)flags;
    const char *request = memchr(bytes, '$', count);
    if (!request) return (ssize_t)count;
    if (++stub.requests > MOST_REQUESTS) return -1;
    stub.reply.length = 0;
    answer_plainly(arena_string(&forever, request + 1, count - (size_t)(request + 1 - bytes)),
                   &stub.reply);
    char *text;
    const bool is_due = *stub.script && stub.waited++ >= strtoul(stub.script, &text, 10);
    if (is_due) {
        text += *text == ' ';
        const size_t length = strcspn(text, "\n");
        stub.script = text + length + (text[length] != 0);
        stub.waited = 0;
        if (*text == '$') send_packet(text + 1, length - 1);
        if (*text != '$' && *text != '~') buffer_add(&stub.wire, text, length);
        if (*text != '~') return (ssize_t)count;
        memcpy(buffer_text(&stub.reply), text + 1, MIN(length - 1, stub.reply.length));
    }
    send_packet(stub.reply.data, stub.reply.length);
    return (ssize_t)count;
}

ssize_t fake_recv(int descriptor, char *bytes, size_t count, int flags)
{
    (void)descriptor, (void)flags;
    count = MIN(count, stub.wire.length - stub.sent);
    if (count) memcpy(bytes, stub.wire.data + stub.sent, count);
    stub.sent += count;
    return (ssize_t)count;
}

static assay_state state;
static const char *spec;

static void set_up(assay_adapter *adapter) { gdb_driver.setup(adapter, spec); }
static void run(assay_batch *batch) { assay_dispatch(&state, batch); }

void fuzz_one(const fuzz_input *input)
{
    const char *name = unit_name(fuzz_unit(input->word[0]));
    spec = arena_printf(&forever, "%s%s", name,
                        fuzz_has(input, "image") ? ":stub {socket} {image}"
                                                 : ",ram=0x2000000-0x203FFFF:stub");
    stub.script = input->bytes;
    stub.waited = stub.requests = 0;
    memset(stub.memory, 'f', sizeof stub.memory);
    free(state.adapter.offers);
    free((char *)state.abi.greeting);
    state = (assay_state){0};
    trial_run *t = trial_begin_adapter(assay_start(&state, set_up, run), name);
    t->campaign.job.length = (unsigned)fuzz_number(input, "length=") % 4;
    trial_random(t, fuzz_number(input, "seed="), 3);
}
