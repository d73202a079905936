// The harness that an emulator's author would write for SingleStepTests files: simdjson's
// on-demand parser, reused between files and reading keys in order, on assay's own 6502.
#include <fcntl.h>
#include <simdjson.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>

extern "C" {
#include "models/mos6502/cpu.h"
}

using simdjson::ondemand::array;
using simdjson::ondemand::object;

struct state {
    uint32_t registers[6], ram[128], cells;
};

static uint32_t number_at(object &from, std::string_view name)
{
    return uint32_t(uint64_t(from.find_field(name)));
}

static void read_state(object from, state &into)
{
    uint32_t *next = into.registers;
    *next++ = number_at(from, "pc"), *next++ = number_at(from, "s"), *next++ = number_at(from, "a");
    *next++ = number_at(from, "x"), *next++ = number_at(from, "y"), *next = number_at(from, "p");
    next = into.ram;
    for (array cell : from.find_field("ram")) {
        for (uint64_t number : cell) *next++ = uint32_t(number);
    }
    into.cells = uint32_t(next - into.ram) / 2;
}

static bool passes(object test)
{
    static assay_bus_storage storage;
    static const uint32_t one_instruction[3] = {ASSAY_RUN_INSTRUCTIONS, 1, 0};
    static state before, after;
    read_state(test.find_field("initial"), before);

    const uint32_t *r = before.registers;
    assay_bus bus{};
    bus.run = one_instruction, bus.cells = before.ram, bus.cell_count = before.cells,
    bus.storage = &storage;
    mos6502 cpu{};
    cpu.pc = uint16_t(r[0]), cpu.s = uint8_t(r[1]), cpu.a = uint8_t(r[2]);
    cpu.x = uint8_t(r[3]), cpu.y = uint8_t(r[4]), cpu.p = uint8_t(r[5]);
    cpu.variant.magic = MOS6502_USUAL_MAGIC;
    mos6502_step(&cpu, &bus);

    bool same = true;
    if (!cpu.magic_bits) { // ANE and LXA leave bits open, and the file then leaves out registers
        const uint32_t got[6] = {cpu.pc, cpu.s, cpu.a, cpu.x, cpu.y, cpu.p};
        read_state(test.find_field("final"), after);
        for (int i = 0; i < 6; i++) same &= got[i] == after.registers[i];
        for (uint32_t i = 0; i < after.cells; i++)
            same &= assay_peek(&bus, after.ram[2 * i]) == after.ram[2 * i + 1];
    }
    const uint32_t *logged = storage.log;
    for (array cycle : test.find_field("cycles")) {
        unsigned at = 0;
        for (simdjson::ondemand::value part : cycle) {
            same &= (at++ < 2 ? uint64_t(part)
                              : part.get_raw_json_string().value().raw()[0] == 'w') == *logged++;
        }
    }
    return same && logged == storage.log + 3 * bus.accesses;
}

int main(int count, char **paths)
try {
    simdjson::ondemand::parser parser;
    std::unique_ptr<char[]> text;
    size_t room = 0, cases = 0, passed = 0;
    for (int i = 1; i < count; i++) {
        struct stat status {
        };
        const int file = open(paths[i], O_RDONLY);
        if (fstat(file, &status) != 0) return 2;
        const size_t size = size_t(status.st_size);
        if (size + simdjson::SIMDJSON_PADDING > room)
            text.reset(new char[room = size + size / 8 + 4096]);
        if (read(file, text.get(), size) != status.st_size) return 2;
        close(file);
        simdjson::ondemand::document document = parser.iterate(text.get(), size, room);
        for (object test : document) {
            passed += passes(test);
            cases++;
        }
    }
    printf("%zu of %zu passed\n", passed, cases);
    return passed != cases;
} catch (const std::exception &error) {
    fprintf(stderr, "%s\n", error.what());
    return 2;
}
