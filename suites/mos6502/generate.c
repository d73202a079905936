/* mos6502: random cases. */
#include "suites/mos6502/mos6502.h"

enum { MOST_CELLS = 128, MOST_CYCLES = 96, MOST_PULSES = 2 };

/* A case being drawn. Memory is invented as the model asks for it. */
typedef struct {
    assay_bus bus; /* first, so that `invent` can find the rest */
    draw *d;
    bool program; /* invented bytes are NOPs */
    uint32_t count, cells[2 * MOST_CELLS];
} sketch;

static inline uint32_t append(sketch *k, uint32_t address, uint32_t value)
{
    if (k->count == MOST_CELLS) return 0;
    uint32_t *cell = &k->cells[2 * (size_t)k->count++];
    k->bus.cell_count = MIN(k->count, ASSAY_UNSORTED_CELLS);
    cell[0] = address;
    return cell[1] = value & 0xFF;
}

/* Lists a cell, unless it has a value already. Returns the value that it has. */
static inline uint32_t place(sketch *k, uint32_t address, uint32_t value)
{
    address &= 0xFFFF;
    const uint32_t *cell = k->cells;
    for (uint32_t left = k->count; left; left--, cell += 2) {
        if (cell[0] == address) return cell[1];
    }
    return append(k, address, value);
}

static void place_word(sketch *k, uint32_t low_at, uint32_t high_at, uint32_t word)
{
    place(k, low_at, word);
    place(k, high_at, word >> 8);
}

/* Uses the low 14 bits. One time in four it is a value where flags, digits or pages turn over. */
static inline uint32_t byte_from(uint64_t bits)
{
    static const uint8_t corners[16] = {0x00, 0x00, 0x00, 0x01, 0x02, 0x09, 0x0F, 0x10,
                                        0x40, 0x7F, 0x80, 0x99, 0xFE, 0xFF, 0xFF, 0xFF};
    const uint32_t corner = corners[bits >> 8 & 15], uniform = bits & 0xFF;
    const uint32_t to_corner =
        0 - (uint32_t) !(bits >> 12 & 3); /* a branch would be mispredicted */
    return uniform ^ ((uniform ^ corner) & to_corner);
}

/* Uses the low 28 bits. */
static inline uint32_t address_from(uint64_t bits)
{
    return byte_from(bits >> 14) << 8 | byte_from(bits);
}

/* The bus searches only the first cells, and a program may have more. */
static uint32_t invent(assay_bus *bus, uint32_t address)
{
    sketch *k = (sketch *)bus;
    if (k->program) return place(k, address, OPCODE_NOP);
    return append(k, address, byte_from(draw_bits(k->d)));
}

static void begin(sketch *k, draw *d, const side *in, bool program)
{
    k->bus = suite_bus(in);
    k->bus.cells = k->cells;
    k->bus.unlisted = invent;
    k->d = d;
    k->program = program;
    k->count = 0;
}

/* Cells that were only written get an initial value too, so that a missing write shows. */
static void finish(sketch *k, side *in)
{
    for (size_t i = 0; i < k->bus.written_count; i++) {
        place(k, k->bus.storage->written[2 * i], (uint32_t)draw_bits(k->d));
    }
    const list cells = list_copy(k->d->memory, k->cells, 2 * (size_t)k->count);
    in->list[IN_RAM] = memory_ordered(cells, k->d->memory);
}

static void draw_registers(draw *d, side *in)
{
    const uint64_t bytes = draw_bits(d), more = draw_bits(d);
    const uint32_t s = byte_from(bytes);
    uint32_t pc = address_from(more);
    if (!(more >> 28 & 31)) pc = MOS6502_STACK + s - (more >> 33 & 3); /* pushes hit the code */
    if (!(more >> 35 & 63)) pc = 0xFFFF - (more >> 33 & 3);
    in->field[SLOT_PC] = draw_in_ram(d, pc) & 0xFFFF;
    in->field[SLOT_S] = s;
    in->field[SLOT_A] = byte_from(bytes >> 14);
    in->field[SLOT_X] = byte_from(bytes >> 28);
    in->field[SLOT_Y] = byte_from(bytes >> 42);
    in->field[SLOT_P] = (bytes >> 56 | MOS6502_ONE) & ~(uint64_t)MOS6502_B;
}

/* Places an instruction whose operand, if it is outside page 0, is in the subject's RAM. Now and
 * then the operand is the instruction's own bytes, or equals a register. */
static void place_instruction(sketch *k, const side *in, uint32_t pc, unsigned opcode)
{
    const mos6502_mode mode = mos6502_opcodes[opcode].mode;
    place(k, pc, opcode);
    if (mode < MOS6502_IMMEDIATE) return;
    const uint64_t bits = draw_bits(k->d);
    const uint32_t x = (uint32_t)in->field[SLOT_X], y = (uint32_t)in->field[SLOT_Y];
    const uint32_t index = mode == MOS6502_ABS_X                                 ? x
                           : mode == MOS6502_ABS_Y || mode == MOS6502_INDIRECT_Y ? y
                                                                                 : 0;
    const uint32_t wish = bits >> 28 & 63 ? address_from(bits) : pc + (bits & 3);
    uint32_t target = draw_in_ram(k->d, wish & 0xFFFF);
    if (mode >= MOS6502_ABS) {
        place_word(k, pc + 1, pc + 2, target - index);
    } else if (mode >= MOS6502_INDIRECT_X) {
        const uint32_t pointer = byte_from(bits >> 34);
        place(k, pc + 1, mode == MOS6502_INDIRECT_X ? pointer - x : pointer);
        place_word(k, pointer, (pointer + 1) & 0xFF, target - index);
    } else if (mode == MOS6502_IMMEDIATE) {
        target = pc + 1;
    } else {
        target = place(k, pc + 1, byte_from(bits >> 34));
        target = (target + (mode == MOS6502_ZP_X ? x : mode == MOS6502_ZP_Y ? y : 0)) & 0xFF;
    }
    const mos6502_operation operation = mos6502_opcodes[opcode].operation;
    if (operation >= MOS6502_STA) return;
    const unsigned like = operation == MOS6502_CPX   ? SLOT_X
                          : operation == MOS6502_CPY ? SLOT_Y
                                                     : SLOT_A;
    const uint64_t data = scramble(bits);
    place(k, target, data >> 14 & 15 ? byte_from(data) : (uint32_t)in->field[like]);
}

static void draw_instruction(draw *d, side *in, unsigned opcode)
{
    sketch k;
    draw_registers(d, in);
    begin(&k, d, in, false);
    mos6502 cpu = mos6502_of(in);
    place_instruction(&k, in, cpu.pc, opcode);
    mos6502_step(&cpu, &k.bus);
    finish(&k, in);
}

/* Pins are moved only under the instructions that the netlist's timed vectors have. */
static bool has_timed_evidence(unsigned opcode)
{
    static const uint8_t opcodes[] = {0xEA, 0xA9, 0xA5, 0xAD, 0xBD, 0xB1, 0x8D, 0x9D, 0xEE, 0xFE,
                                      0xD3, 0x48, 0x68, 0x08, 0x28, 0x20, 0x60, 0x4C, 0x6C, 0x58,
                                      0x78, 0x40, 0x00, 0x93, 0x9F, 0x9B, 0x9C, 0x9E};
    return mos6502_opcodes[opcode].mode == MOS6502_RELATIVE ||
           memchr(opcodes, (int)opcode, sizeof opcodes);
}

typedef struct {
    uint32_t pin, fall, rise;
} pulse;

static pulse draw_pulse(draw *d, uint32_t pin, uint32_t earliest, uint32_t choices)
{
    const uint32_t fall = earliest + draw_below(d, choices);
    const bool held = pin != ASSAY_MOS6502_RDY && draw_one_in(d, 4);
    return (pulse){pin, fall, fall + (held ? 12 : 1) + draw_below(d, held ? 8 : 4)};
}

/* One pin, or a stall and an interrupt; and under a NOP, an NMI on top of another interrupt. */
static unsigned draw_pulses(draw *d, unsigned opcode, pulse *pulses)
{
    const mos6502_opcode is = mos6502_opcodes[opcode];
    const uint32_t span = is.mode <= MOS6502_RELATIVE && is.operation < MOS6502_JMP ? 6 : 10;
    const uint32_t interrupt = draw_one_in(d, 3) ? ASSAY_MOS6502_NMI : ASSAY_MOS6502_IRQ;
    const uint32_t kind = draw_below(d, 4);
    const bool stores_high = is.operation >= MOS6502_SHA && is.operation <= MOS6502_TAS;
    pulses[0] = draw_pulse(d, kind == 0 || stores_high ? ASSAY_MOS6502_RDY : interrupt, 0, span);
    if (stores_high || kind < 2 || (kind == 2 && opcode != OPCODE_NOP)) return 1;
    if (kind == 3) {
        pulses[1] = draw_pulse(d, ASSAY_MOS6502_RDY, 0, span);
    } else {
        const uint32_t earliest = interrupt == ASSAY_MOS6502_NMI ? pulses[0].rise + 1 : 0;
        pulses[1] = draw_pulse(d, ASSAY_MOS6502_NMI, earliest, 14);
    }
    return 2;
}

static list draw_pins(draw *d, unsigned opcode)
{
    pulse pulses[MOST_PULSES];
    list pins;
    const unsigned count = draw_pulses(d, opcode, pulses);
    uint32_t *change = list_new(&pins, d->memory, 6 * (size_t)count);
    for (uint32_t cycle = 0; change < pins.word + pins.count; cycle++) {
        for (const pulse *p = pulses; p < pulses + count; p++) {
            if (cycle != p->fall && cycle != p->rise) continue;
            *change++ = cycle;
            *change++ = p->pin;
            *change++ = cycle == p->rise;
        }
    }
    return pins;
}

enum { OPCODE_INX = 0xE8, OPCODE_INY = 0xC8, OPCODE_RTI = 0x40 };
enum { OPCODE_CLI = 0x58, OPCODE_SEI = 0x78 };

/* Gives a word that the program will jump through a target in the subject's RAM. */
static uint32_t place_target(sketch *k, uint32_t low_at, uint32_t high_at)
{
    const uint32_t target = draw_in_ram(k->d, draw_below(k->d, 0x10000));
    place_word(k, low_at, high_at, target);
    return target;
}

static void place_handler(sketch *k, uint32_t vector, unsigned counter)
{
    const uint32_t handler = place_target(k, vector, vector + 1);
    place(k, handler, counter);
    place(k, handler + 1, OPCODE_RTI);
}

/* A NOP, the instruction, and handlers that count in X and Y. All else is NOPs. */
static void place_program(sketch *k, const side *in, unsigned opcode)
{
    const uint32_t pc = (uint32_t)in->field[SLOT_PC];
    const mos6502_operation operation = mos6502_opcodes[opcode].operation;
    uint32_t s = (uint32_t)in->field[SLOT_S];
    place(k, pc, OPCODE_NOP);
    place_instruction(k, in, pc + 1, opcode);
    if ((opcode == OPCODE_CLI || opcode == OPCODE_SEI) && draw_one_in(k->d, 2)) {
        place(k, pc + 2, opcode ^ OPCODE_CLI ^ OPCODE_SEI);
    }
    if (operation == MOS6502_RTI || operation == MOS6502_PLP || operation == MOS6502_PLA) {
        place(k, MOS6502_STACK | (++s & 0xFF), (uint32_t)draw_bits(k->d));
    }
    if (operation == MOS6502_RTI || operation == MOS6502_RTS) {
        place_target(k, MOS6502_STACK | ((s + 1) & 0xFF), MOS6502_STACK | ((s + 2) & 0xFF));
    }
    place_handler(k, MOS6502_IRQ_VECTOR, OPCODE_INX);
    place_handler(k, MOS6502_NMI_VECTOR, OPCODE_INY);
}

static bool is_filler(uint32_t opcode)
{
    return opcode == OPCODE_NOP || opcode == OPCODE_INX || opcode == OPCODE_INY ||
           opcode == OPCODE_RTI || opcode == OPCODE_CLI || opcode == OPCODE_SEI;
}

/* Runs one instruction past the last pin change and the last interrupt, so that an interrupt that
 * comes late shows too. Returns false if the program strays into its own data. */
static bool run_until_quiet(sketch *k, const side *in, unsigned opcode)
{
    const list pins = in->list[IN_PINS];
    mos6502 cpu = mos6502_of(in);
    const uint16_t tested = (uint16_t)(cpu.pc + 1);
    bool reached = false;
    for (unsigned quiet = 0; quiet < 2;) {
        const uint32_t next = cpu.interrupting ? OPCODE_NOP : assay_peek(&k->bus, cpu.pc);
        const bool is_tested = !cpu.interrupting && cpu.pc == tested && next == opcode;
        if ((!is_tested && !is_filler(next)) || k->bus.accesses > MOST_CYCLES) return false;
        reached |= is_tested;
        mos6502_step(&cpu, &k->bus);
        const bool settled = reached && k->bus.accesses > pins.word[pins.count - 3];
        quiet = settled && !cpu.interrupting && !cpu.nmi_pending ? quiet + 1 : 0;
    }
    return k->count + k->bus.written_count <= MOST_CELLS;
}

static bool draw_program(draw *d, side *in, unsigned opcode)
{
    sketch k;
    draw_registers(d, in);
    if (!draw_one_in(d, 3) && opcode != OPCODE_CLI) in->field[SLOT_P] &= ~(uint64_t)MOS6502_I;
    in->list[IN_PINS] = draw_pins(d, opcode);
    begin(&k, d, in, true);
    place_program(&k, in, opcode);
    if (!run_until_quiet(&k, in, opcode)) {
        in->list[IN_PINS].count = 0;
        return false;
    }
    in->list[IN_RUN] = run_for(d->memory, ASSAY_RUN_CYCLES, k.bus.accesses, 0);
    finish(&k, in);
    return true;
}

void mos6502_generate(draw *d, side *in)
{
    unsigned opcode = d->index % 256;
    if (d->timed && has_timed_evidence(opcode) && draw_one_in(d, 3)) {
        if (draw_program(d, in, opcode)) return;
    }
    /* JAMs differ little, so most of their turns go to other opcodes. */
    const bool may_jam = d->timed && mos6502_opcodes[opcode].operation == MOS6502_JAM &&
                         (d->index < 256 || draw_one_in(d, 8));
    while (!may_jam && mos6502_opcodes[opcode].operation == MOS6502_JAM) {
        opcode = draw_below(d, 256);
    }
    draw_instruction(d, in, opcode);
    if (may_jam) in->list[IN_RUN] = run_for(d->memory, ASSAY_RUN_CYCLES, JAM_CYCLES, 0);
}

void mos6502_generate_no_op(draw *d, side *in) { draw_instruction(d, in, OPCODE_NOP); }
