/* Frames over a stream of bytes: a serial device, or an emulator's socket. */
#ifndef RUNNER_PROBE_WIRE_H
#define RUNNER_PROBE_WIRE_H

#include "runner/probe/probe.h"

typedef struct {
    int descriptor;       /* does not block */
    double patience;      /* seconds of silence after which a reply counts as lost; 0 for never */
    void (*on_end)(void); /* the other side has gone; must not return */
} wire;

/* As transport.exchange. */
bool wire_exchange(const wire *w, const buffer *request, uint8_t *reply, size_t bytes);
/* Ends a frame that the probe has only part of, and drops whatever it then says. */
void wire_settle(const wire *w);

#endif
