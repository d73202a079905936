/* --subject gdb:UNIT[,ram=FIRST-LAST]:WHERE. */
#include "runner/subjects/driver.h"

#include "runner/gdb/launch.h"
#include "runner/gdb/screen.h"
#include "runner/gdb/shuttle.h"
#include "runner/stop.h"

static const gdb_target *const targets[] = {&gdb_arm7, &gdb_gekko, &gdb_sh4};

static gdb_machine machine;
static uint32_t window[2];

static void take_case(assay_cursor *cursor, uint32_t row, gdb_case *c, arena *memory)
{
    const assay_field *field = cursor->offer->fields;
    assay_place place = {cursor, cursor->batch->columns, row};
    c->in.field = arena_take(memory, machine.slots * sizeof *c->in.field);
    c->got = arena_take(memory, machine.slots * sizeof *c->got);
    for (unsigned i = 0; i < machine.slots; i++)
        c->in.field[i] = field[i].bits > 32 ? assay_take_u64(&place) : assay_take_u32(&place);
    for (unsigned i = IN_RUN; i <= IN_PINS; i++) {
        const assay_words words = assay_take_words(&place);
        c->in.list[i] = list_copy(memory, words.data, words.count);
    }
}

static void give_answer(assay_cursor *cursor, uint32_t row, const gdb_case *c)
{
    const assay_field *field = cursor->offer->fields;
    assay_place place = {cursor, cursor->batch->columns + machine.slots, row};
    for (unsigned i = 0; i < machine.slots; i++) {
        if (field[i].bits > 32) assay_give_u64(&place, c->got[i]);
        if (field[i].bits <= 32) assay_give_u32(&place, (uint32_t)c->got[i]);
    }
    assay_bus bus = suite_bus(&c->in);
    for (const gdb_word *w = c->words; w < c->words + c->word_count; w++) {
        for (uint32_t i = 0; i < 4; i++) {
            if (w->after[i] != w->before[i]) assay_poke(&bus, w->address + i, w->after[i]);
        }
    }
    assay_give_bus(&place, &bus);
}

static void run_batch(assay_cursor *cursor)
{
    static arena memory;
    assay_batch *batch = cursor->batch;
    arena_clear(&memory);
    gdb_case *cases = arena_zeroed(&memory, batch->count * sizeof *cases);
    for (uint32_t row = 0; row < batch->count; row++) {
        take_case(cursor, row, &cases[row], &memory);
        gdb_screen(machine.target, window, &cases[row], &memory);
    }
    gdb_shuttle_cases(&machine, cases, batch->count, &memory);
    for (uint32_t row = 0; row < batch->count; row++) {
        gdb_case *c = &cases[row];
        if (!c->declined && !c->is_answered) gdb_run(&machine, c, &memory);
        if (c->declined) batch->decline(batch, row, c->declined, c->reason);
        if (!c->declined) give_answer(cursor, row, c);
    }
    /* A stub that is not ours outlives us, and may run on when we leave. */
    if (!gdb_is_command(machine.where)) gdb_point_at(&machine, GDB_PARK, 0, 0);
    gdb_settle(&machine.remote);
}

static const gdb_target *target_named(const char *text, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const char *name = targets[i]->suite->is.name;
        if (strlen(name) == length && strncmp(name, text, length) == 0) return targets[i];
    }
    gdb_give_up("\"%.*s\" is no processor that assay drives through GDB; write gdb:UNIT:WHERE, "
                "with arm7, gekko.cpu or sh4",
                (int)length, text);
}

/* Returns what follows it. */
static const char *read_ram(const char *text)
{
    char *end;
    const uint64_t first = strtoull(text, &end, 0);
    const uint64_t last = *end == '-' ? strtoull(end + 1, &end, 0) : 0;
    if (first > last || last > UINT32_MAX || last - first + 1 < 2ULL * GDB_RESERVED ||
        first % GDB_PAGE || (last + 1) % GDB_PAGE) {
        gdb_give_up("ram= takes the first and last address of at least 128 KiB, in whole pages of "
                    "4 KiB, as in ram=0x02000000-0x0203FFFF");
    }
    machine.ram[0] = (uint32_t)first;
    machine.ram[1] = (uint32_t)last;
    return end;
}

static void read_spec(const char *spec)
{
    const char *rest = spec + strcspn(spec, ",:");
    machine.target = target_named(spec, (size_t)(rest - spec));
    memcpy(machine.ram, machine.target->ram, sizeof machine.ram);
    const bool has_ram = strncmp(rest, ",ram=", 5) == 0;
    if (has_ram) rest = read_ram(rest + 5);
    if (*rest != ':' || !rest[1])
        gdb_give_up("write gdb:UNIT:WHERE or gdb:UNIT,ram=FIRST-LAST:WHERE, where WHERE is a "
                    "command with {socket} in it, a socket's path, PORT or HOST:PORT");
    machine.where = rest + 1;
    const bool has_image = gdb_takes_image(machine.where);
    if (!gdb_is_command(machine.where) && (has_image || strchr(machine.where, ' ')))
        gdb_give_up("a stub's command must have {socket} in it, for the Unix socket that it is to "
                    "listen on; a port might be open to other machines");
    if (!has_ram && !has_image)
        gdb_give_up("say which memory assay may overwrite, as gdb:%s,ram=FIRST-LAST:%s",
                    machine.target->suite->is.name, machine.where);
    machine.has_shuttle = has_image && machine.target->shuttle;
}

static void setup(assay_adapter *adapter, const char *spec)
{
    read_spec(spec);
    const gdb_target *t = machine.target;
    machine.slots = gdb_slot_count(t);
    machine.reserved = machine.ram[1] + 1 - GDB_RESERVED;
    window[0] = machine.ram[0];
    window[1] = machine.reserved - 1;
    gdb_open(&machine);
    gdb_settle(&machine.remote);

    const char *program = arena_string(&forever, machine.where, strcspn(machine.where, " "));
    const char *slash = strrchr(program, '/');
    adapter->name = !gdb_is_command(machine.where) ? "GDB stub" : slash ? slash + 1 : program;
    assay_offer *offer = assay_add_offer(adapter, t->suite->is.name, "processor", run_batch);
    offer->fields = t->suite->fields();
    offer->level = ASSAY_STATE;
    assay_window(offer, window[0], window[1]);
    for (const char *const *output = t->without; *output; output++) assay_without(offer, *output);
}

static bool is_exclusive(const char *spec) { return !gdb_is_command(spec); }

const driver gdb_driver = {"gdb:", setup, is_exclusive, 60};
