/* Where Dolphin runs. It binds the USB Gecko's port on every interface, and the probe writes memory
 * on request, so it must have no network but a loopback of its own. */
#ifndef RUNNER_PROBE_SANDBOX_H
#define RUNNER_PROBE_SANDBOX_H

#include <stdbool.h>
#include <sys/types.h>

/* Private to this process and its children, and gone with the last of them however they end. */
#define SANDBOX_FOLDER "/dev/shm"

/* Moves this process into new network and mount namespaces, or ends the driver. */
void sandbox_enter(void);

/* Starts a program that dies with this process, with its output on `log`. If it cannot be found,
 * ends the driver with `remedy`. */
pid_t sandbox_start(const char *const *arguments, int log, const char *remedy);

#endif
