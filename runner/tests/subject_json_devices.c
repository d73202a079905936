/* The plain devices on the JSON pipe, as a program in another language would serve them. */
#include "runner/tests/plain_devices.h"

static const assay_device *device_of(const char *request)
{
    if (strstr(request, "\"gekko.decrementer\"")) return &plain_decrementer;
    if (strstr(request, "\"gekko.mmu\"")) return &plain_mmu;
    return strstr(request, "\"gcdsp.mailbox\"") ? &plain_mailbox : &plain_dma;
}

/* Reads the next number, and moves past it. */
static uint32_t next_number(char **at)
{
    return (uint32_t)strtoul(*at + strcspn(*at, "0123456789"), at, 10);
}

static void answer(char *at)
{
    const assay_device *device = device_of(at);
    const char *comma = "";
    uint32_t now = 0;
    printf("{\"id\":%u,\"final\":{\"reads\":[", next_number(&at));
    device->reset();
    for (at = strchr(at, '['); (at = strchr(at + 1, '['));) {
        const uint32_t cycle = next_number(&at);
        const char access = at[2];
        const uint32_t reg = next_number(&at);
        for (; device->tick && now < cycle; now++) device->tick();
        if (access == 'w') {
            device->write(reg, next_number(&at));
        } else {
            printf("%s%u", comma, access == 'i' && device->irq ? device->irq() : device->read(reg));
            comma = ",";
        }
    }
    puts("]}}");
}

int main(void)
{
    static char request[1 << 16];
    puts("{\"assay\":1,\"units\":{\"gekko.decrementer\":{},\"gekko.mmu\":{},\"gcdsp.mailbox\":{},"
         "\"gcdsp.dma\":{}}}");
    while (fflush(stdout) == 0 && fgets(request, sizeof request, stdin)) answer(request);
    return 0;
}
