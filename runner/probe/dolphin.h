/* Starts Dolphin on a .dol, in the sandbox. */
#ifndef RUNNER_PROBE_DOLPHIN_H
#define RUNNER_PROBE_DOLPHIN_H

#include <sys/types.h>

#include "runner/probe/probe.h"

typedef struct {
    const char *name;
    void (*offer)(assay_adapter *adapter);
    const char *renderer; /* NULL if it draws nothing */
    const char *setting;  /* the one that picks it, if any */
} engine;

/* Returns the engine, or ends the driver. */
const engine *dolphin_engine(const char *name);
/* Moves this process into the sandbox, and starts Dolphin there. */
pid_t dolphin_start(const engine *e, const void *dol, size_t size);
/* Waits for its USB Gecko, and returns a connection that does not block. */
int dolphin_connect(void);
/* Maps its main memory, in which the probe must be running. Returns NULL if that is not found. */
uint8_t *dolphin_memory(void);
/* Ends the driver with Dolphin's last words, if it has exited. */
void dolphin_check(void);
/* The same, when it has hung up. */
_Noreturn void dolphin_lost(void);
/* Empties its log, of which only the last request's part matters. */
void dolphin_forget_log(void);

#endif
