/* gdb_peer run|print UNIT COUNT [COMMAND]: cases that add a constant to r1. It either checks them
 * on the stub that COMMAND starts, in a plain loop that sets the registers, steps and reads them,
 * or prints them as vectors. The loop has the advantage: its code is written beforehand in bulk,
 * and it looks at no memory. */
#include "runner/gdb/machine.h"
#include "runner/gdb/screen.h"

typedef struct {
    const gdb_target *target;
    uint32_t add, size; /* the instruction, whose low seven bits are the constant */
} processor;

static const processor processors[] = {
    {&gdb_arm7, 0xE2811000, 4}, {&gdb_gekko, 0x38210000, 4}, {&gdb_sh4, 0x7100, 2}};

static uint32_t place_of(const processor *p, uint32_t i)
{
    return p->target->ram[0] + 0x10000 + p->size * i;
}

static uint32_t operand(uint32_t i) { return i * 0x9E3779B9; }

static void print_cases(const processor *p, uint32_t count)
{
    const gdb_target *t = p->target;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t pc = place_of(p, i);
        uint8_t code[4] = {0};
        gdb_put(t, code, MIN(p->size, 4), p->add | i % 128);
        printf("%s{\"initial\":{\"pc\":%u,\"%s\":%u,\"r1\":%u,\"ram\":", i ? ",\n" : "[", pc,
               t->suite->fields()[t->status].name, t->calm_status, operand(i));
        for (uint32_t k = 0; k < p->size; k++) printf("%c[%u,%u]", k ? ',' : '[', pc + k, code[k]);
        printf("]},\"final\":{\"pc\":%u,\"r1\":%u}}", pc + p->size, operand(i) + i % 128);
    }
    puts("]");
}

static bool run_cases(const processor *p, gdb_machine *m, uint32_t count)
{
    const gdb_target *t = p->target;
    for (uint32_t first = 0; first < count; first += 256) {
        uint8_t code[4 * 256];
        for (size_t i = 0; i < 256; i++)
            gdb_put(t, code + p->size * i, p->size, p->add | (first + i) % 128);
        if (!gdb_write_memory(&m->remote, place_of(p, first), code, 256UL * p->size)) return false;
    }
    uint64_t fields[MAX_SLOTS] = {0};
    fields[t->status] = t->calm_status;
    for (uint32_t i = 0; i < count; i++) {
        fields[t->pc] = place_of(p, i);
        fields[t->r0 + 1] = operand(i);
        if (!gdb_write_registers(m, fields) || !gdb_resume(m, "s") ||
            !gdb_read_registers(m, fields) || fields[t->r0 + 1] != operand(i) + i % 128) {
            return false;
        }
    }
    return true;
}

int main(int count, char **arguments)
{
    static gdb_machine m;
    const processor *p = processors;
    if (count < 4) return 2;
    while (strcmp(p->target->suite->is.name, arguments[2]) != 0) {
        if (++p == processors + COUNT_OF(processors)) return 2;
    }
    const uint32_t cases = (uint32_t)strtoul(arguments[3], NULL, 10), *ram = p->target->ram;
    if (strcmp(arguments[1], "print") == 0) {
        print_cases(p, cases);
        return 0;
    }
    if (count != 5) return 2;
    m = (gdb_machine){p->target,
                      arguments[4],
                      {ram[0], ram[1]},
                      ram[1] + 1 - GDB_RESERVED,
                      gdb_slot_count(p->target)};
    gdb_open(&m);
    return !run_cases(p, &m, cases);
}
