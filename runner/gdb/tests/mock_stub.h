/* A GDB stub around the arm7 model, with one habit or fault. It leaves a file named "exception" if
 * it is ever made to take one, and adds a line to "started" each time that it starts. */
#ifndef RUNNER_GDB_TESTS_MOCK_STUB_H
#define RUNNER_GDB_TESTS_MOCK_STUB_H

#include <sys/socket.h>
#include <sys/un.h>

#include "models/arm7/cpu.h"
#include "runner/gdb/remote.h"

enum { MOCK_RAM = 0x02000000, MOCK_BYTES = 0x02000000, MOCK_RESERVED = 0x03FF0000 };

static struct {
    const char *habit;
    FILE *in, *out;
    arm7 cpu;
    uint8_t *memory;
    bool has_run[MOCK_BYTES >> 12], is_quiet;
    uint32_t breakpoints[8];
    unsigned breakpoint_count, packets;
    buffer reply;
} mock;

static bool has_habit(const char *habit) { return strcmp(mock.habit, habit) == 0; }

static void note_in_file(const char *name)
{
    FILE *file = fopen(name, "a");
    if (file) fputs("once\n", file), fclose(file);
}

static uint8_t *mock_cell(uint32_t address)
{
    if (address - MOCK_RAM < MOCK_BYTES) return mock.memory + (address - MOCK_RAM);
    note_in_file("exception");
    _exit(1);
}

static uint32_t mock_unlisted(assay_bus *bus, uint32_t address)
{
    (void)bus;
    return *mock_cell(address);
}

static void mock_execute(arm7 *cpu, uint32_t word)
{
    const arm7_action action = arm7_action_of(word);
    const bool is_rsc = action == ARM7_DOES_DATA && arm7_fields_of(word).operation == ARM7_RSC;
    if (action >= ARM7_DOES_SWI || (cpu->is.cpsr & ARM7_MODE) != ARM7_USR)
        note_in_file("exception");
    if (has_habit("dies") && action == ARM7_DOES_SWAP) _exit(1);
    if (has_habit("wrong-stmib") && word == 0xE9807FFE) word &= ~2U;
    arm7_execute(cpu, has_habit("wrong") && is_rsc ? word ^ 0x00800000 : word); /* as RSB */
}

static void mock_step(void)
{
    static assay_bus_storage storage;
    assay_bus bus = {.storage = &storage, .unlisted = mock_unlisted};
    mock.has_run[(mock_cell(mock.cpu.is.pc) - mock.memory) >> 12] = true;
    mock.cpu.is.bus = &bus;
    arm7_step(&mock.cpu, mock_execute);
    mock.cpu.is.bus = NULL;
    for (size_t i = 0; i < bus.written_count; i++) {
        uint8_t *cell = mock_cell(storage.written[2 * i]);
        *cell = (uint8_t)storage.written[2 * i + 1];
        mock.has_run[(cell - mock.memory) >> 12] = false;
    }
}

static uint32_t *mock_breakpoint(uint32_t address)
{
    for (unsigned i = 0; i < mock.breakpoint_count; i++) {
        if (mock.breakpoints[i] == address) return &mock.breakpoints[i];
    }
    return NULL;
}

static void mock_hex(const uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) buffer_printf(&mock.reply, "%02X", bytes[i]);
}

/* The block has the FPA's registers, or leaves them out, or stops before the CPSR. */
static void mock_registers(const char *packet)
{
    const size_t words = has_habit("short") ? 17 : has_habit("piecemeal") ? 16 : 42;
    const size_t status = words == 42 ? 41 : 16;
    uint32_t block[42] = {0};
    for (unsigned i = 0; i < 15; i++) block[i] = *assay_arm7_word(&mock.cpu.is, 1 + i);
    block[15] = mock.cpu.is.pc;
    block[status] = mock.cpu.is.cpsr;
    if (*packet == 'g') mock_hex((uint8_t *)block, 4 * words);
    if (strcmp(packet, "p19") == 0) mock_hex((uint8_t *)&block[status], 4);
    if ((*packet == 'G' && gdb_unhex(packet + 1, (uint8_t *)block, 4 * words)) ||
        (strncmp(packet, "P19=", 4) == 0 && gdb_unhex(packet + 4, (uint8_t *)&block[status], 4))) {
        buffer_puts(&mock.reply, "OK");
    }
    if (has_habit("deaf")) return;
    for (unsigned i = 0; i < 15; i++) *assay_arm7_word(&mock.cpu.is, 1 + i) = block[i];
    mock.cpu.is.pc = block[15];
    mock.cpu.is.cpsr = block[status];
}

static void mock_memory(const char *packet)
{
    char *end;
    const size_t at = strtoul(packet + 1, &end, 16) - MOCK_RAM, count = strtoul(end + 1, &end, 16);
    if (at >= MOCK_BYTES || (*packet == 'M' && has_habit("locks") && mock.has_run[at >> 12])) {
        buffer_puts(&mock.reply, "E14");
    } else if (*packet == 'm') {
        mock_hex(mock.memory + at, has_habit("piecemeal") ? MIN(count, 5) : count);
    } else if (gdb_unhex(end + 1, mock.memory + at, count)) {
        buffer_puts(&mock.reply, "OK");
    }
}

static void mock_answer(const char *packet)
{
    mock.reply.length = 0;
    if (strchr("gGpP", *packet)) mock_registers(packet);
    if (strchr("mM", *packet)) mock_memory(packet);
    if (strchr("sc", *packet)) mock_step();
    while (*packet == 'c' && !mock_breakpoint(mock.cpu.is.pc)) mock_step();
    if (strchr("sc?", *packet)) buffer_puts(&mock.reply, "T05thread:01;");
    if (*packet == 'q')
        buffer_puts(&mock.reply, has_habit("terse") ? "PacketSize=200;QStartNoAckMode+" : "");
    if (*packet == 'Q') buffer_puts(&mock.reply, "OK");
    if (!strchr("zZ", *packet) || has_habit("no-breakpoints")) return;
    const uint32_t address = (uint32_t)strtoul(packet + 3, NULL, 16);
    uint32_t *known = mock_breakpoint(address);
    if (*packet == 'Z' && !known) mock.breakpoints[mock.breakpoint_count++] = address;
    if (*packet == 'z' && known) *known = mock.breakpoints[--mock.breakpoint_count];
    buffer_puts(&mock.reply, "OK");
}

/* Returns whether the debugger took it. A terse stub writes six of a character as a run. */
static bool mock_send(const char *text, unsigned error)
{
    unsigned sum = error;
    fputc('$', mock.out);
    while (*text) {
        const bool is_run = has_habit("terse") && strspn(text, (char[]){*text, 0}) >= 6;
        const char piece[] = {*text, is_run ? '*' : 0, 29 + 5, 0};
        for (const char *c = piece; *c; c++) sum += (unsigned)fputc(*c, mock.out);
        text += is_run ? 6 : 1;
    }
    fprintf(mock.out, "#%02x", sum & 255);
    fflush(mock.out);
    const int answer = mock.is_quiet ? '+' : fgetc(mock.in);
    if (answer == EOF) _exit(0);
    return answer == '+';
}

static void mock_reply(const char *packet)
{
    const bool is_noisy = has_habit("noisy");
    if (has_habit("babbles")) {
        while (fputs("HTTP/1.1 400 Bad Request\r\n", mock.out) >= 0) continue;
    }
    if (has_habit("endless")) {
        for (fputc('$', mock.out); fputs("0*~", mock.out) >= 0;) continue;
    }
    if (has_habit("not-hex") && *packet == 'g') buffer_puts(&mock.reply, "\033z");
    if (has_habit("cuts") && *packet == 'g' && mock.packets > 40) mock.reply.length = 10;
    if (is_noisy && *packet == 's') mock_send("O68690a", 0);
    bool spoils = has_habit("bad-sums") || (is_noisy && mock.packets % 7 == 0);
    while (!mock_send(buffer_text(&mock.reply), spoils)) spoils = has_habit("bad-sums");
    mock.is_quiet |= *packet == 'Q';
}

static void mock_converse(int connection)
{
    char *line = NULL, sum[2];
    size_t room = 0;
    mock.in = fdopen(connection, "r");
    mock.out = fdopen(dup(connection), "w");
    for (ssize_t length; (length = getdelim(&line, &room, '#', mock.in)) > 2;) {
        if (fread(sum, 1, 2, mock.in) != 2 || *line != '$') _exit(1);
        line[length - 1] = 0;
        const bool rejects = ++mock.packets % 11 == 0 && has_habit("noisy");
        if (!mock.is_quiet) fputc(rejects ? '-' : '+', mock.out);
        fflush(mock.out);
        if (rejects) continue;
        mock_answer(line + 1);
        mock_reply(line + 1);
    }
    free(line);
    fclose(mock.in);
    fclose(mock.out);
}

static int mock_serve(int listener, const char *habit)
{
    mock.habit = habit;
    mock.memory = zeroed(MOCK_BYTES, 1);
    mock.cpu.is = (assay_arm7){.pc = MOCK_RESERVED, .cpsr = ARM7_USR};
    note_in_file("started");
    for (int connection; (connection = accept(listener, NULL, NULL)) >= 0;)
        mock_converse(connection);
    return 1;
}

static int mock_listen(const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    const int listener = socket(AF_UNIX, SOCK_STREAM, 0);
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    if (listener < 0 || bind(listener, (struct sockaddr *)&address, sizeof address) != 0) _exit(1);
    listen(listener, 4);
    return listener;
}

#endif
