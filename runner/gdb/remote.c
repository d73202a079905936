#include "runner/gdb/remote.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/time.h>

enum { TRIES = 4, LONGEST_REPLY = 1 << 16, LEAST_PACKET = 64, USUAL_PACKET = 400, FRAMING = 32 };

static const char digits[] = "0123456789abcdef";

static bool fail(gdb_remote *r, const char *what)
{
    if (!r->is_broken) refuse(&r->why, "the stub %s", what);
    r->is_broken = true;
    return false;
}

bool gdb_nonsense(gdb_remote *r)
{
    char what[96];
    snprintf(what, sizeof what, "answered a '%c' packet with \"%.24s\"", r->request.data[2],
             buffer_text(&r->reply));
    for (char *c = what; *c; c++) {
        if (*c < ' ' || *c > '~') *c = '?';
    }
    return fail(r, what);
}

static void transmit(gdb_remote *r, const char *bytes, size_t count)
{
    if (!r->is_broken && send(r->descriptor, bytes, count, 0) != (ssize_t)count)
        fail(r, "closed the connection");
}

/* Returns -1 once the link is broken. */
static int next_byte(gdb_remote *r)
{
    while (r->next == r->end && !r->is_broken) {
        const ssize_t got = recv(r->descriptor, r->received, sizeof r->received, 0);
        if (got > 0) {
            r->next = 0;
            r->end = (size_t)got;
        } else if (got == 0 || errno != EINTR) {
            fail(r, got < 0 && errno == EAGAIN ? "stopped answering" : "closed the connection");
        }
    }
    return r->is_broken ? -1 : (unsigned char)r->received[r->next++];
}

static int digit_value(int c)
{
    if (c >= '0' && c <= '9') return c - '0';
    if ((c | 32) >= 'a' && (c | 32) <= 'f') return (c | 32) - 'a' + 10;
    return c == 'x' ? 0 : 256;
}

bool gdb_unhex(const char *text, uint8_t *bytes, size_t count)
{
    if (strlen(text) != 2 * count) return false;
    for (size_t i = 0; i < count; i++) {
        const int value = digit_value(text[2 * i]) * 16 + digit_value(text[2 * i + 1]);
        if (value > 255) return false;
        bytes[i] = (uint8_t)value;
    }
    return true;
}

/* Reads what follows a $, and expands its runs. Returns whether its checksum is right. */
static bool read_packet(gdb_remote *r)
{
    int sum = 0, last = 0;
    r->reply.length = 0;
    for (int c; (c = next_byte(r)) >= 0 && c != '#';) {
        int count = 1;
        sum += c;
        if (c == '*') {
            count = next_byte(r);
            sum += count;
            count -= 29;
        } else {
            last = c;
        }
        for (; count > 0; count--, r->reply.length++) *buffer_reserve(&r->reply, 1) = (char)last;
        if (r->reply.length > LONGEST_REPLY) return fail(r, "sent a packet of over 64 KiB");
    }
    const int high = digit_value(next_byte(r));
    return high * 16 + digit_value(next_byte(r)) == (sum & 255);
}

static bool is_console_output(const char *reply) { return *reply == 'O' && reply[1] != 'K'; }

static void await_reply(gdb_remote *r)
{
    unsigned spoilt = 0;
    for (size_t passed_over = 0; !r->is_broken; passed_over++) {
        const int c = next_byte(r);
        if (c == '-') {
            spoilt++;
            transmit(r, r->request.data + 1, r->request.length - 1);
        } else if (c == '$' && !read_packet(r)) {
            spoilt += r->acknowledges ? 1 : TRIES;
            transmit(r, "-", 1);
        } else if (c == '$') {
            r->owes_acknowledgement = r->acknowledges;
            if (!is_console_output(buffer_text(&r->reply))) return;
            gdb_settle(r);
        }
        if (spoilt >= TRIES) fail(r, "keeps sending or reporting bad checksums");
        if (passed_over > LONGEST_REPLY) fail(r, "sends bytes that are no reply");
    }
}

const char *gdb_ask_with(gdb_remote *r, const char *command, const uint8_t *bytes, size_t count)
{
    buffer *out = &r->request;
    out->length = 0;
    buffer_puts(out, "+$");
    buffer_puts(out, command);
    char *hex = buffer_reserve(out, 2 * count);
    for (size_t i = 0; i < count; i++) {
        hex[2 * i] = digits[bytes[i] >> 4];
        hex[2 * i + 1] = digits[bytes[i] & 15];
    }
    out->length += 2 * count;
    unsigned sum = 0;
    for (size_t i = 2; i < out->length; i++) sum += (unsigned char)out->data[i];
    buffer_add(out, (char[]){'#', digits[sum >> 4 & 15], digits[sum & 15]}, 3);
    const size_t start = !r->owes_acknowledgement;
    r->owes_acknowledgement = false;
    transmit(r, out->data + start, out->length - start);
    await_reply(r);
    return r->is_broken ? "" : buffer_text(&r->reply);
}

void gdb_settle(gdb_remote *r)
{
    if (r->owes_acknowledgement) transmit(r, "+", 1);
    r->owes_acknowledgement = false;
}

void gdb_greet(gdb_remote *r, int descriptor)
{
    const struct timeval patience = {GDB_PATIENCE, 0};
    *r = (gdb_remote){descriptor, USUAL_PACKET, true, .request = r->request, .reply = r->reply};
    setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(descriptor, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    const char *features = gdb_ask(r, "qSupported"), *size = strstr(features, "PacketSize=");
    if (size) r->packet_size = strtoul(strchr(size, '=') + 1, NULL, 16);
    r->packet_size = MIN(MAX(r->packet_size, LEAST_PACKET), LONGEST_REPLY);
    if (strstr(features, "QStartNoAckMode+"))
        r->acknowledges = strcmp(gdb_ask(r, "QStartNoAckMode"), "OK") != 0;
    gdb_ask(r, "?");
}

static size_t piece_of(const gdb_remote *r, size_t count)
{
    return MIN(count, (r->packet_size - FRAMING) / 8 * 4);
}

bool gdb_write_memory(gdb_remote *r, uint32_t address, const uint8_t *bytes, size_t count)
{
    for (size_t done = 0, piece; done < count; done += piece) {
        char command[48];
        piece = piece_of(r, count - done);
        snprintf(command, sizeof command, "M%zx,%zx:", address + done, piece);
        const char *reply = gdb_ask_with(r, command, bytes + done, piece);
        if (strcmp(reply, "OK") != 0) return *reply != 'E' && gdb_nonsense(r);
    }
    return true;
}

bool gdb_read_memory(gdb_remote *r, uint32_t address, uint8_t *bytes, size_t count)
{
    for (size_t done = 0, piece; done < count; done += piece) {
        char command[48];
        snprintf(command, sizeof command, "m%zx,%zx", address + done, piece_of(r, count - done));
        const char *reply = gdb_ask(r, command);
        if (*reply == 'E' && (strlen(reply) == 3 || reply[1] == '.')) return false;
        piece = MIN(strlen(reply) / 2, count - done); /* a stub may give less than was asked */
        if (!piece || !gdb_unhex(reply, bytes + done, piece)) return gdb_nonsense(r);
    }
    return true;
}
