#include "runner/probe/wire.h"

#include <poll.h>

enum { QUIET_MILLISECONDS = 200, FILLER_BYTES = 160 << 10 };

/* Returns false if the wire stayed silent or full for so long. */
static bool transfer(const wire *w, uint8_t *at, size_t size, bool sending, int milliseconds)
{
    while (size) {
        struct pollfd end = {w->descriptor, sending ? POLLOUT : POLLIN, 0};
        if (poll(&end, 1, milliseconds) == 0) return false;
        const ssize_t done = sending ? write(end.fd, at, size) : read(end.fd, at, size);
        if (done < 0 && (errno == EAGAIN || errno == EINTR)) continue;
        if (done <= 0) w->on_end();
        at += done;
        size -= (size_t)done;
    }
    return true;
}

void wire_settle(const wire *w)
{
    static uint8_t filler[FILLER_BYTES];
    uint8_t dropped;
    transfer(w, filler, sizeof filler, true, QUIET_MILLISECONDS);
    for (size_t i = 0; i < PROBE_REPLY_BYTES; i++) {
        if (!transfer(w, &dropped, 1, false, QUIET_MILLISECONDS)) return;
    }
}

bool wire_exchange(const wire *w, const buffer *request, uint8_t *reply, size_t bytes)
{
    const int patience = w->patience > 0 ? (int)(1000 * w->patience) : -1;
    const bool sound =
        transfer(w, (uint8_t *)request->data, request->length, true, patience) &&
        transfer(w, reply, PROBE_HEAD_BYTES, false, patience) &&
        get32(reply + 8) == bytes - PROBE_HEAD_BYTES &&
        transfer(w, reply + PROBE_HEAD_BYTES, bytes - PROBE_HEAD_BYTES, false, patience) &&
        probe_reply_is_sound(reply, bytes);
    if (!sound) wire_settle(w);
    return sound;
}
