/* mos6502: the faults of published vectors. A case is recognised by its content: its answer must be
 * the model's, bent by that very fault, in every output that it gives. */
#include "suites/mos6502/mos6502.h"

/* A vector, and the model's answer on its way to becoming the faulty one. */
typedef struct {
    const side *in;
    side answer;
    uint32_t *cycle; /* the answer's log */
    uint32_t cycles;
    arena *memory;
} suspect;

static void answer(suspect *s, const side *in)
{
    s->answer = (side){.field = arena_take(s->memory, REGISTER_SLOTS * sizeof(uint64_t))};
    mos6502_answer(mos6502_step, in, &s->answer, &(trial){.memory = s->memory});
    const list log = s->answer.list[OUT_CYCLES];
    s->cycle = arena_copy(s->memory, log.word, log.count * sizeof *log.word);
    s->cycles = log.count / 3;
}

static uint32_t *last_cycle(suspect *s) { return s->cycle + 3 * (size_t)(s->cycles - 1); }

/* Before the write come the base's low byte, its high byte, and a read in the base's page. */
static bool store_at_the_sum(suspect *s)
{
    uint32_t *write = last_cycle(s);
    const uint32_t unfixed = write[-3], base_low = write[-8];
    if (base_low <= (unfixed & 0xFF)) return false;
    const mos6502 cpu = mos6502_of(s->in);
    const mos6502_operation operation = mos6502_opcodes[s->cycle[1]].operation;
    const unsigned stored = operation == MOS6502_SHX   ? cpu.x
                            : operation == MOS6502_SHY ? cpu.y
                                                       : cpu.a & cpu.x;
    write[0] = (unfixed + 0x100) & 0xFFFF;
    write[1] = stored & ((write[0] >> 8) + 1);
    s->answer.list[OUT_RAM] = (list){write, 2};
    return true;
}

static bool drop_the_last_read(suspect *s)
{
    const bool crossed = s->cycles == 5;
    s->cycles--;
    return crossed || mos6502_opcodes[s->cycle[1]].mode == MOS6502_ABS;
}

static bool jam_in_place(suspect *s)
{
    if (s->cycles < 3) return false;
    s->cycles = 3;
    memcpy(s->cycle + 6, s->cycle + 3, 3 * sizeof *s->cycle);
    s->answer.field[SLOT_PC] = s->in->field[SLOT_PC];
    return true;
}

static bool leave_out_the_and(suspect *s)
{
    const uint32_t ram[] = {s->cycle[0], s->cycle[1], s->cycle[3], 0xFF};
    side in = *s->in;
    suspect other = {.memory = s->memory};
    in.list[IN_RAM] = (list){ram, COUNT_OF(ram)};
    answer(&other, &in);
    const uint64_t kept = mos6502_opcodes[s->cycle[1]].operation == MOS6502_ALR ? MOS6502_C : 0;
    s->answer.field[SLOT_A] = other.answer.field[SLOT_A];
    s->answer.field[SLOT_P] =
        (other.answer.field[SLOT_P] & ~kept) | (s->answer.field[SLOT_P] & kept);
    return true;
}

static bool leave_s_alone(suspect *s)
{
    const uint64_t stack = s->in->field[SLOT_S];
    s->answer.field[SLOT_A] |= stack & 0x11;
    s->answer.field[SLOT_X] = s->answer.field[SLOT_S] = stack;
    return true;
}

typedef struct {
    bool (*bend)(suspect *s); /* returns false if the case does not meet the fault */
    const char *lists;        /* the outputs that it spoils, apart from registers */
    const char *reason;
} fault;

static const fault wrong_page = {
    store_at_the_sum, "ram cycles",
    "when SHA, SHX, SHY or TAS crosses a page, the value replaces the address's high byte, by the "
    "netlist and by VICE's tests on real chips. The SingleStepTests files of 2022 store at the "
    "sum, and take the value from the sum's high byte."};
static const fault short_nop = {
    drop_the_last_read, "cycles cycle_count",
    "by the netlist, a three-byte NOP reads its operand as LDA would. The SingleStepTests files of "
    "2022 leave out the last read of NOP abs, and of NOP abs,X across a page."};
static const fault short_jam = {
    jam_in_place, "cycles cycle_count",
    "by the netlist, a JAM's third cycle reads $FFFF. The SingleStepTests files of 2022 read the "
    "second byte again, and stop."};
static const fault unsettled_and = {
    leave_out_the_and, "",
    "ANC, ALR and ARR need two values to meet on an internal bus. A switch-level simulation does "
    "not settle that as the chip does, and leaves out the AND."};
static const fault unsettled_las = {
    leave_s_alone, "",
    "LAS needs two values to meet on an internal bus. A switch-level simulation does not settle "
    "that as the chip does: it copies S to X, and lets bits 0 and 4 of S through to A."};

static const fault *fault_of(mos6502_opcode is)
{
    switch (is.operation) {
    case MOS6502_SHA:
    case MOS6502_SHX:
    case MOS6502_SHY:
    case MOS6502_TAS: return &wrong_page;
    case MOS6502_NOP: return is.mode >= MOS6502_ABS ? &short_nop : NULL;
    case MOS6502_JAM: return &short_jam;
    case MOS6502_ANC:
    case MOS6502_ALR:
    case MOS6502_ARR: return &unsettled_and;
    case MOS6502_LAS: return &unsettled_las;
    default: return NULL;
    }
}

static uint64_t differing_bits(const test_case *c, const uint64_t *fields, unsigned at)
{
    const uint64_t ignored = at == SLOT_P ? MOS6502_B | MOS6502_ONE : 0;
    return (c->want.field[at] ^ fields[at]) & (c->mask ? c->mask[at] : UINT64_MAX) & ~ignored;
}

static bool cells_agree(list cells, list other, list initial)
{
    for (uint32_t i = 0; i < cells.count; i += 2) {
        if (memory_at(other, initial, cells.word[i]) != cells.word[i + 1]) return false;
    }
    return true;
}

static bool lists_agree(const test_case *c, const suspect *s)
{
    const list *given = c->want.list, written = s->answer.list[OUT_RAM], ram = c->in.list[IN_RAM];
    if (given[OUT_COUNT].word && *given[OUT_COUNT].word != s->cycles) return false;
    if (given[OUT_CYCLES].word && !list_equal(given[OUT_CYCLES], (list){s->cycle, 3 * s->cycles}))
        return false;
    return !given[OUT_RAM].word ||
           (cells_agree(given[OUT_RAM], written, ram) && cells_agree(written, given[OUT_RAM], ram));
}

/* Names the registers and flags in which this vector is wrong. */
static const char *add_registers(const char *names, const test_case *c, const uint64_t *right,
                                 arena *memory)
{
    static const char *const registers[] = {"pc", "s", "a", "x", "y"};
    for (unsigned at = SLOT_S; at < SLOT_P; at++) {
        if (differing_bits(c, right, at))
            names = arena_printf(memory, "%s %s", names, registers[at]);
    }
    for (unsigned bit = 0; bit < 8; bit++) {
        if (differing_bits(c, right, SLOT_P) >> bit & 1)
            names = arena_printf(memory, "%s p.%c", names, "czidbuvn"[bit]);
    }
    return names + (*names == ' ');
}

void mos6502_find_erratum(test_case *c, arena *memory)
{
    if (!c->want.field || c->in.list[IN_PINS].count) return;
    const fault *f = fault_of(mos6502_opcodes[mos6502_byte(&c->in, c->in.field[SLOT_PC])]);
    if (!f || (f != &short_jam && !mos6502_is_plain(&c->in))) return;

    suspect s = {.in = &c->in, .memory = memory};
    uint64_t right[REGISTER_SLOTS];
    answer(&s, &c->in);
    memcpy(right, s.answer.field, sizeof right);
    const bool sound_lists = lists_agree(c, &s);
    if (!f->bend(&s) || !lists_agree(c, &s)) return;
    for (unsigned at = 0; at < REGISTER_SLOTS; at++) {
        if (differing_bits(c, s.answer.field, at)) return;
    }
    const char *outputs = add_registers(sound_lists ? "" : f->lists, c, right, memory);
    if (*outputs) c->erratum = arena_copy(memory, &(erratum){f->reason, outputs}, sizeof(erratum));
}
