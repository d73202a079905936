/* --subject usbgecko:DEVICE: the probe on a console, behind a USB Gecko's serial device. */
#include <fcntl.h>
#include <sys/file.h>
#include <termios.h>

#include "runner/probe/wire.h"
#include "runner/subjects/driver.h"

enum { GREETINGS = 4, GREETING_SECONDS = 2, REPLY_SECONDS = 20 };

static const char *device;
static wire serial;

static void unplugged(void) { probe_fail("%s has closed; check the cable", device); }

static bool exchange(const buffer *request, uint8_t *reply, size_t bytes)
{
    return wire_exchange(&serial, request, reply, bytes);
}

static void open_device(void)
{
    struct termios mode;
    serial = (wire){open(device, O_RDWR | O_NOCTTY | O_NONBLOCK), GREETING_SECONDS, unplugged};
    if (serial.descriptor < 0) {
        probe_fail(
            "%s; name the USB Gecko's device, such as /dev/ttyUSB0, and be in the group that "
            "owns it",
            strerror(errno));
    }
    if (tcgetattr(serial.descriptor, &mode) != 0)
        probe_fail("%s is not a serial device; name one such as /dev/ttyUSB0", device);
    if (flock(serial.descriptor, LOCK_EX | LOCK_NB) != 0)
        probe_fail("%s is in use; end the other program that has it", device);
    cfmakeraw(&mode); /* the Gecko is a FIFO, and has no baud rate */
    mode.c_cflag |= CLOCAL | CREAD;
    if (tcsetattr(serial.descriptor, TCSAFLUSH, &mode) != 0)
        probe_fail("%s: %s", device, strerror(errno));
}

static void setup(assay_adapter *adapter, const char *argument)
{
    static const transport way = {.exchange = exchange};
    device = argument;
    open_device();
    probe_connect(&way);
    for (int tries = 1; !probe_greet(); tries++) {
        if (tries < GREETINGS) continue;
        probe_fail("no probe replies on %s; put the USB Gecko in slot B, and start this assay's "
                   "probe.dol on the console",
                   device);
    }
    serial.patience = REPLY_SECONDS;
    adapter->name = "USB Gecko";
    probe_offer_all(adapter);
}

const driver usbgecko_driver = {"usbgecko:", setup, probe_is_exclusive, 120};
