/* gdb_peer run|print COUNT: add-immediate cases for an ARM. It either checks them on qemu-arm in a
 * plain loop that sets the registers, steps and reads them, or prints them as vectors. The loop has
 * the advantage: its code is written beforehand in bulk, and it looks at no memory. */
#include "runner/gdb/launch.h"
#include "runner/gdb/remote.h"

enum { CODE = 0x02000000, WORDS = 42, USER = 0x10 };

static uint32_t instruction(uint32_t i) { return 0xE2810000 | (i & 255); } /* add r0, r1, #i */
static uint32_t operand(uint32_t i) { return i * 0x9E3779B9; }

static void print_cases(uint32_t count)
{
    for (uint32_t i = 0, pc = CODE; i < count; i++, pc += 4) {
        printf("%s{\"initial\":{\"pc\":%u,\"cpsr\":%d,\"r1\":%u,\"ram\":", i ? ",\n" : "[", pc,
               USER, operand(i));
        for (uint32_t k = 0; k < 4; k++)
            printf("%c[%u,%u]", k ? ',' : '[', pc + k, instruction(i) >> 8 * k & 255);
        printf("]},\"final\":{\"pc\":%u,\"r0\":%u}}", pc + 4, operand(i) + (i & 255));
    }
    puts("]");
}

static const char *exchange(gdb_remote *r, const char *command, const void *bytes, size_t count)
{
    const char *reply = gdb_ask_with(r, command, bytes, count);
    gdb_settle(r);
    return reply;
}

static bool run_cases(gdb_remote *r, uint32_t count)
{
    for (uint32_t first = 0; first < count; first += 256) {
        uint32_t code[256];
        for (uint32_t i = 0; i < 256; i++) code[i] = instruction(first + i);
        if (!gdb_write_memory(r, CODE + 4 * first, (uint8_t *)code, sizeof code)) return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t block[WORDS] = {[1] = operand(i), [15] = CODE + 4 * i, [WORDS - 1] = USER};
        exchange(r, "G", block, sizeof block);
        exchange(r, "s", NULL, 0);
        if (!gdb_unhex(exchange(r, "g", NULL, 0), (uint8_t *)block, sizeof block) ||
            block[0] != operand(i) + (i & 255)) {
            return false;
        }
    }
    return true;
}

int main(int count, char **arguments)
{
    static gdb_remote remote;
    if (count != 3) return 2;
    const uint32_t cases = (uint32_t)strtoul(arguments[2], NULL, 10);
    if (strcmp(arguments[1], "print") == 0) {
        print_cases(cases);
        return 0;
    }
    gdb_greet(&remote,
              gdb_reach(&gdb_arm7, gdb_arm7.ram, "qemu-arm -cpu ti925t -g {socket} {image}"));
    return !run_cases(&remote, cases);
}
