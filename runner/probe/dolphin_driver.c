/* --subject dolphin:ENGINE. The probe is greeted over the emulated USB Gecko. That carries under a
 * megabyte a second, so later frames go straight into Dolphin's memory, where it can be found. */
#include <signal.h>
#include <stdatomic.h>

#include "runner/probe/dolphin.h"
#include "runner/probe/image.h"
#include "runner/probe/wire.h"
#include "runner/subjects/driver.h"

static pid_t dolphin;
static wire gecko = {.on_end = dolphin_lost};
static uint8_t *memory;

static bool exchange_in_memory(const buffer *request, uint8_t *reply, size_t bytes)
{
    _Atomic uint32_t *doorbell = (_Atomic uint32_t *)(void *)(memory + PROBE_DOORBELL);
    uint32_t length;
    set32((uint8_t *)&length, (uint32_t)request->length);
    memcpy(memory + PROBE_REQUESTS, request->data, request->length);
    *doorbell = length;
    for (unsigned pause = 20; *doorbell; pause = MIN(pause + pause / 8, 1000)) {
        usleep(pause);
        dolphin_check();
    }
    memcpy(reply, memory + PROBE_REPLIES, bytes);
    return probe_reply_is_sound(reply, bytes);
}

/* The probe polls, so between requests Dolphin is paused, or it would fill a core. */
static bool exchange(const buffer *request, uint8_t *reply, size_t bytes)
{
    kill(dolphin, SIGCONT);
    const bool sound = memory ? exchange_in_memory(request, reply, bytes)
                              : wire_exchange(&gecko, request, reply, bytes);
    kill(dolphin, SIGSTOP);
    dolphin_forget_log();
    return sound;
}

static void setup(assay_adapter *adapter, const char *argument)
{
    static const transport way = {.exchange = exchange, .is_fragile = true};
    static char name[40];
    const engine *e = dolphin_engine(argument);
    const vector_file *image = probe_image();
    dolphin = dolphin_start(e, image->bytes, image->size);
    signal(SIGPIPE, SIG_IGN);
    gecko.descriptor = dolphin_connect();
    probe_connect(&way);
    if (!probe_greet()) probe_fail("Dolphin's USB Gecko does not lead to the probe");
    memory = getenv("ASSAY_DOLPHIN_GECKO") ? NULL : dolphin_memory();
    if (memory) close(gecko.descriptor); /* which ends a thread of Dolphin's that polls it */
    snprintf(name, sizeof name, "Dolphin %s", e->name);
    adapter->name = name;
    e->offer(adapter);
}

const driver dolphin_driver = {"dolphin:", setup, NULL, 60};
