#include "runner/gdb/machine.h"

#include "runner/gdb/launch.h"
#include "runner/gdb/shuttle.h"

enum { TRAP = 5 };

static bool is_done(gdb_machine *m, const char *reply)
{
    return strcmp(reply, "OK") == 0 || gdb_nonsense(&m->remote);
}

/* For a register that lies beyond the stub's block. */
static bool move_alone(gdb_machine *m, bool writes, unsigned number, uint8_t *value, unsigned bytes)
{
    char command[16];
    snprintf(command, sizeof command, writes ? "P%x=" : "p%x", number);
    if (writes) return is_done(m, gdb_ask_with(&m->remote, command, value, bytes));
    return gdb_unhex(gdb_ask(&m->remote, command), value, bytes) || gdb_nonsense(&m->remote);
}

/* Between the fields and the block, or the stub itself for those beyond it. */
static bool move_registers(gdb_machine *m, bool writes, uint64_t *fields)
{
    unsigned number = 0;
    size_t at = 0;
    for (const gdb_registers *r = m->target->registers; r->count; number += r++->count) {
        if (r->use == GDB_OBSOLETE && !m->has_obsolete) continue;
        for (unsigned i = 0; i < r->count; i++, at += r->bytes) {
            const bool is_beyond = at + r->bytes > m->block_bytes;
            if (r->use != GDB_PLAIN && (r->use != GDB_COPY || !writes || is_beyond)) continue;
            uint8_t *value = m->block + at;
            if (writes) gdb_put(m->target, value, r->bytes, fields[r->slot + i]);
            if (is_beyond && !move_alone(m, writes, number + i, value, r->bytes)) return false;
            if (!writes) fields[r->slot + i] = gdb_get(m->target, value, r->bytes);
        }
    }
    return true;
}

bool gdb_write_registers(gdb_machine *m, uint64_t *fields)
{
    return move_registers(m, true, fields) &&
           is_done(m, gdb_ask_with(&m->remote, "G", m->block, m->block_bytes));
}

bool gdb_read_registers(gdb_machine *m, uint64_t *fields)
{
    if (!gdb_unhex(gdb_ask(&m->remote, "g"), m->block, m->block_bytes))
        return gdb_nonsense(&m->remote);
    return move_registers(m, false, fields);
}

bool gdb_point_at(gdb_machine *m, uint32_t offset, uint32_t r0, uint32_t r1)
{
    const gdb_target *t = m->target;
    uint64_t fields[MAX_SLOTS] = {0};
    fields[t->pc] = m->reserved + offset;
    fields[t->status] = t->calm_status;
    fields[t->r0] = r0;
    fields[t->r0 + 1] = r1;
    return gdb_write_registers(m, fields);
}

bool gdb_resume(gdb_machine *m, const char *command)
{
    const char *reply = gdb_ask(&m->remote, command);
    uint8_t number;
    if ((*reply != 'S' && *reply != 'T') || strlen(reply) < 3 ||
        !gdb_unhex((char[]){reply[1], reply[2], 0}, &number, 1)) {
        return gdb_nonsense(&m->remote);
    }
    m->signal = number == TRAP ? 0 : number;
    return !m->signal;
}

bool gdb_breakpoint(gdb_machine *m, bool set, uint32_t address, unsigned size)
{
    char command[32];
    snprintf(command, sizeof command, "%c0,%x,%x", set ? 'Z' : 'z', address, size);
    return strcmp(gdb_ask(&m->remote, command), "OK") == 0;
}

/* A user-mode QEMU refuses to write to a page that it has run, until its guest stores there. */
static bool force_memory(gdb_machine *m, uint32_t address, const uint8_t *bytes, uint32_t count)
{
    for (uint32_t piece; count; address += piece, bytes += piece, count -= piece) {
        piece = MIN(count, GDB_PAGE - address % GDB_PAGE);
        if (gdb_write_memory(&m->remote, address, bytes, piece)) continue;
        uint8_t mapped[4];
        const bool is_locked =
            gdb_takes_image(m->where) || gdb_read_memory(&m->remote, address, mapped, 4);
        if (!is_locked || !gdb_point_at(m, GDB_STORE, 0, address) || !gdb_resume(m, "s") ||
            !gdb_write_memory(&m->remote, address, bytes, piece)) {
            return false;
        }
    }
    return true;
}

/* Each run of consecutive words goes to the stub, or comes back unless it is all code. */
static bool move_words(gdb_machine *m, bool writes, gdb_case *c, arena *memory)
{
    uint8_t *bytes = arena_take(memory, 4 * c->word_count);
    for (gdb_word *w = c->words, *end = w + c->word_count; w < end;) {
        uint32_t count = 0;
        bool has_data = false;
        for (; w + count < end && w[count].address == w->address + 4 * count; count++) {
            memcpy(bytes + (size_t)4 * count, w[count].before, 4);
            has_data |= !w[count].is_code;
        }
        if (writes && !force_memory(m, w->address, bytes, 4 * count)) return false;
        if (!writes && has_data && !gdb_read_memory(&m->remote, w->address, bytes, 4UL * count))
            return false;
        for (size_t i = 0; i < count; i++, w++) memcpy(w->after, bytes + 4 * i, 4);
    }
    return true;
}

/* Some stubs stop between a branch and its delay slot, with state that no register shows. */
static bool take_steps(gdb_machine *m, gdb_case *c, uint32_t steps)
{
    const gdb_target *t = m->target;
    for (; steps; steps--) {
        const uint32_t pc = (uint32_t)c->got[t->pc];
        const unsigned size = t->instruction_size(&c->in);
        if (!gdb_resume(m, "s") || !gdb_read_registers(m, c->got)) return false;
        if (t->is_delayed && t->is_delayed(gdb_instruction(t, c, pc, size)) &&
            c->got[t->pc] == pc + size && !(gdb_resume(m, "s") && gdb_read_registers(m, c->got))) {
            return false;
        }
    }
    return true;
}

/* It ends after its code or, if its last branch is taken, an instruction later or where the model
 * says. */
static bool run_block(gdb_machine *m, gdb_case *c, uint32_t last)
{
    const unsigned size = m->target->instruction_size(&c->in);
    const uint32_t ends[] = {last + 1, last + 1 + size, (uint32_t)c->want.field[m->target->pc]};
    const unsigned count = ends[2] == ends[0] || ends[2] == ends[1] ? 2 : 3;
    unsigned set = 0;
    while (set < count && gdb_breakpoint(m, true, ends[set], size)) set++;
    const bool ran = set == count && gdb_resume(m, "c") && gdb_read_registers(m, c->got);
    while (set--) gdb_breakpoint(m, false, ends[set], size);
    return ran;
}

/* Returns what the stub would not do, if that is why it failed; or NULL. */
static const char *try_case(gdb_machine *m, gdb_case *c, arena *memory)
{
    const uint32_t *run = c->in.list[IN_RUN].word;
    memcpy(c->got, c->in.field, m->slots * sizeof *c->got);
    if (!move_words(m, true, c, memory)) return "the stub refuses to write its memory";
    if (c->needs_preparing &&
        !(gdb_point_at(m, GDB_PREPARE, (uint32_t)c->in.field[m->target->prepared], 0) &&
          gdb_resume(m, "s"))) {
        return NULL;
    }
    if (!gdb_write_registers(m, c->in.field)) return NULL;
    const uint32_t steps = run[0] == ASSAY_RUN_INSIDE ? 1 : run[1];
    if (gdb_is_block(m->target, c) ? !run_block(m, c, run[2]) : !take_steps(m, c, steps))
        return "the stub refuses a breakpoint, which a program needs";
    c->is_answered = move_words(m, false, c, memory);
    return "the stub refuses to read its memory";
}

void gdb_run(gdb_machine *m, gdb_case *c, arena *memory)
{
    const char *refused = try_case(m, c, memory);
    if (!m->remote.is_broken && !m->signal) {
        if (!c->is_answered) gdb_decline(c, ASSAY_UNSUPPORTED, refused);
        return;
    }
    gdb_decline(c, ASSAY_ABORTED,
                m->remote.is_broken
                    ? arena_printf(memory, "%s", m->remote.why.text)
                    : arena_printf(memory, "the stub stopped with signal %d", m->signal));
    m->signal = 0;
    if (gdb_is_command(m->where)) {
        gdb_open(m);
    } else if (m->remote.is_broken) {
        gdb_give_up("%s; give its command, and assay restarts it", c->reason);
    }
}

static void learn_block(gdb_machine *m)
{
    const char *block = gdb_ask(&m->remote, "g");
    size_t whole = 0;
    m->block_bytes = strlen(block) / 2;
    if (m->block_bytes < 4 || m->block_bytes > GDB_MOST_BLOCK ||
        !gdb_unhex(block, m->block, m->block_bytes)) {
        gdb_nonsense(&m->remote);
    }
    for (const gdb_registers *r = m->target->registers; r->count; r++)
        whole += (size_t)r->count * r->bytes;
    m->has_obsolete = m->block_bytes >= whole;
}

/* They may be there from an earlier connection, in a page that can no longer be written. */
static bool place_helpers(gdb_machine *m)
{
    const gdb_target *t = m->target;
    uint8_t helpers[GDB_HELPER_BYTES], found[GDB_HELPER_BYTES];
    for (size_t i = 0; i < COUNT_OF(t->helpers); i++) gdb_put(t, helpers + 4 * i, 4, t->helpers[i]);
    gdb_write_memory(&m->remote, m->reserved, helpers, sizeof helpers);
    return gdb_read_memory(&m->remote, m->reserved, found, sizeof found) &&
           memcmp(helpers, found, sizeof found) == 0;
}

/* A stub for another processor would give our helpers and cases another meaning, so nothing runs
 * until the program counter is seen to be where this processor has it. */
static bool has_our_registers(gdb_machine *m)
{
    const gdb_target *t = m->target;
    uint64_t fields[MAX_SLOTS];
    if (!gdb_read_registers(m, fields)) return false;
    if (gdb_takes_image(m->where) && fields[t->pc] != m->reserved + GDB_PARK) return false;
    return gdb_point_at(m, GDB_PARK, 0x01020304, 0) && gdb_read_registers(m, fields) &&
           fields[t->pc] == m->reserved + GDB_PARK && fields[t->r0] == 0x01020304;
}

void gdb_open(gdb_machine *m)
{
    const char *unit = m->target->suite->is.name;
    gdb_greet(&m->remote, gdb_reach(m->target, m->ram, m->where));
    learn_block(m);
    m->signal = 0;
    const bool has_ram = !m->remote.is_broken && place_helpers(m);
    if (m->remote.is_broken) gdb_give_up("%s; is it a GDB stub?", m->remote.why.text);
    if (!has_ram)
        gdb_give_up("the stub has no RAM at 0x%X; say where it has, with ram=FIRST-LAST",
                    m->reserved);
    if (!has_our_registers(m))
        gdb_give_up("the stub's %zu bytes of registers are not those of %s; is it for that "
                    "processor?",
                    m->block_bytes, unit);
    m->has_shuttle = m->has_shuttle && gdb_place_shuttle(m);
}
