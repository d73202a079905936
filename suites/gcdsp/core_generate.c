/* gcdsp.core: random cases. Each is one instruction, with what it takes to see its effect. */
#include "suites/gcdsp/addr.h"
#include "suites/gcdsp/alu.h"
#include "suites/gcdsp/core.h"

enum { MOST_CELLS = ASSAY_UNSORTED_CELLS, CODE_ROOM = 24, FIRST_CODE = 0x10 };
enum {
    WORD_NOP = 0x0000,
    WORD_LRI = 0x0080,
    WORD_ADDI = 0x0200,
    WORD_JMP = 0x029F,
    WORD_INC = 0x7600
};

typedef struct {
    assay_bus bus; /* first, so that its callback finds the rest */
    draw *d;
    dsp_core cpu;
    uint32_t cells[2 * MOST_CELLS];
    uint16_t end; /* of the code so far */
    bool is_one_step;
} sketch;

static uint16_t draw_word(draw *d) { return (uint16_t)draw_corner(d, 16); }
static uint16_t draw_address(draw *d) { return (uint16_t)draw_corner(d, 12); }

static uint16_t draw_of_form(draw *d, const dsp_form *form)
{
    return (uint16_t)(form->match | (draw_bits(d) & ~(uint64_t)form->mask));
}

static uint16_t draw_first_word(draw *d, unsigned group)
{
    uint16_t word;
    if (group < DSP_FORMS) {
        word = draw_of_form(d, &dsp_forms[group]);
        return group != DSP_FORM_NX && draw_one_in(d, 3) ? word
                                                         : word & (uint16_t)~dsp_move_mask(word);
    }
    if (group == DSP_FORMS) {
        do word = (uint16_t)draw_below(d, 0x3000);
        while (dsp_decode(word) != DSP_FORMS);
        return word;
    }
    do word = 0x8000 | (draw_of_form(d, &dsp_parallel_moves[group - DSP_FORMS]) & 0xFF);
    while (dsp_decode_move(word) != group - DSP_FORMS);
    return word;
}

static dsp_instruction with_second_word(draw *d, uint16_t word)
{
    const dsp_form *form = &dsp_forms[dsp_decode(word)];
    const bool is_number = form->source.first == DSP_WORD2 && form->operation < DSP_IF;
    if (dsp_length(form) == 1) return (dsp_instruction){form, word};
    return (dsp_instruction){form, word, is_number ? draw_word(d) : draw_address(d)};
}

dsp_instruction dsp_draw_instruction(draw *d, unsigned group)
{
    uint16_t word = draw_first_word(d, group);
    if (group == DSP_FORM_SI) word = (word & 0xFF0F) | (DSP_COEFFICIENTS & 0xFF);
    if (group == DSP_FORM_LOOPI || group == DSP_FORM_BLOOPI)
        word &= draw_one_in(d, 8) ? 0xFFFF : 0xFF03;
    return with_second_word(d, word);
}

/* st2 starts at 0, which is how a console reads it back, and where no code is. */
void dsp_draw_state(draw *d, dsp_core *cpu)
{
    *cpu = (dsp_core){.data = dsp_draw_datapath(d)};
    cpu->pc = (uint16_t)(FIRST_CODE + draw_below(d, DSP_RAM_WORDS - FIRST_CODE - CODE_ROOM));
    cpu->cr = (uint16_t)draw_below(d, DSP_RAM_WORDS >> 8);
    for (unsigned n = 0; n < 4; n++) {
        const assay_gcdsp_addr circle = dsp_draw_buffer(d);
        cpu->addressing[DSP_AR0 + n] = (uint16_t)circle.ar;
        cpu->addressing[DSP_IX0 + n] = (uint16_t)circle.step;
        cpu->addressing[DSP_WR0 + n] = draw_one_in(d, 2) ? 0xFFFF : (uint16_t)circle.wr;
        cpu->stack[n] = (dsp_stack){{DSP_ST0 + n == DSP_ST2 ? 0 : draw_word(d)}, 1};
    }
}

void dsp_point_into_ram(draw *d, dsp_core *cpu)
{
    uint16_t *ar = &cpu->addressing[DSP_AR0];
    for (unsigned n = 0; n < 4; n++) ar[n] %= DSP_RAM_WORDS;
    if (draw_one_in(d, 4)) ar[3] = ar[draw_one_in(d, 4)];
}

/* A case of both halves is about how they meet. NX's moves meet the buffers and the banks, so that
 * a fault there does not show in every instruction. */
static void make_addressing_plain(dsp_core *cpu)
{
    uint16_t *ar = &cpu->addressing[DSP_AR0];
    for (unsigned n = 0; n < 4; n++) {
        cpu->addressing[DSP_WR0 + n] = 0xFFFF;
        ar[n] = n < 3 ? ar[n] % 0x800 : ar[n] | 0x800;
    }
}

static void add_cell(sketch *s, uint32_t address, uint32_t value)
{
    if (s->bus.cell_count == MOST_CELLS) return;
    uint32_t *cell = &s->cells[2 * (size_t)s->bus.cell_count++];
    cell[0] = address;
    cell[1] = value;
}

static void emit_word(sketch *s, uint32_t word) { add_cell(s, s->end++, word); }

static void emit(sketch *s, dsp_instruction is)
{
    emit_word(s, is.word);
    if (dsp_length(is.form) == 2) emit_word(s, is.word2);
}

static void emit_product_read(sketch *s)
{
    static const uint8_t forms[] = {DSP_FORM_MOVP, DSP_FORM_ADDP, DSP_FORM_SUBP, DSP_FORM_MOVPZ,
                                    DSP_FORM_TSTPROD};
    const dsp_form *form = &dsp_forms[DRAW_FROM(s->d, forms)];
    emit_word(s, draw_of_form(s->d, form) & 0xFF00U);
    s->is_one_step = false;
}

/* Arithmetic that counts how often it ran, and that few emulators get wrong. */
static void emit_counter(sketch *s, bool of_two_words)
{
    emit_word(s, (of_two_words ? WORD_ADDI : WORD_INC) | draw_below(s->d, 2) << 8);
    if (of_two_words) emit_word(s, WORD_INC | draw_below(s->d, 2) << 8);
    s->is_one_step = false;
}

/* A second entry, so that a pop leaves one to see. */
static void push_first(sketch *s, unsigned number, uint16_t value)
{
    emit_word(s, WORD_LRI | number);
    emit_word(s, value);
    s->is_one_step = false;
}

static void emit_return(sketch *s, dsp_instruction is)
{
    const uint32_t elsewhere = s->cpu.pc + CODE_ROOM + draw_below(s->d, DSP_RAM_WORDS / 2);
    if (is.form->operation == DSP_RESUME) push_first(s, DSP_ST1, draw_word(s->d));
    push_first(s, DSP_ST0, (uint16_t)(elsewhere % DSP_RAM_WORDS));
    emit(s, is);
}

/* The count is small enough for every register to hold it. */
static void emit_loop(sketch *s, dsp_instruction is)
{
    const unsigned counter = dsp_place(is.form->source, is.word);
    const uint16_t count = (uint16_t)draw_below(s->d, draw_one_in(s->d, 16) ? 0x80 : 4);
    const bool is_block = is.form->operation == DSP_LOOP;
    const unsigned lead = is_block ? draw_below(s->d, 3) : 0;
    const bool ends_on_operand = is_block && draw_one_in(s->d, 3);
    if (counter >= DSP_ST0 && counter <= DSP_ST3) {
        push_first(s, counter, count);
    } else if (counter < DSP_REGISTERS) {
        dsp_write_register(&s->cpu, counter, count);
    }
    is.word2 = (uint16_t)(s->end + 2 + lead + ends_on_operand);
    emit(s, is);
    for (unsigned n = 0; n < lead; n++) emit_counter(s, false);
    emit_counter(s, ends_on_operand);
    emit_counter(s, false);
}

/* The vector jumps to itself, for a core that runs its first instruction along with the exception.
 * The NOPs are for one that takes the exception late. */
static void emit_trap(sketch *s, dsp_instruction is)
{
    s->cpu.rom_vectors = draw_one_in(s->d, 4);
    s->is_one_step = false;
    emit(s, is);
    for (unsigned n = 0; n < 3; n++) emit_word(s, WORD_NOP);
    add_cell(s, DSP_TRAP_VECTOR, WORD_JMP);
    add_cell(s, DSP_TRAP_VECTOR + 1, DSP_TRAP_VECTOR);
}

static void emit_plain(sketch *s, dsp_instruction is)
{
    const unsigned source = dsp_place(is.form->source, is.word);
    if (source >= DSP_ST0 && source <= DSP_ST3) push_first(s, source, draw_word(s->d));
    emit(s, is);
    if (is.form->multiplier != DSP_KEEP_PRODUCT && !(is.word & 0xFF) && draw_one_in(s->d, 8))
        emit_product_read(s);
}

static void emit_case(sketch *s, dsp_instruction is)
{
    switch (is.form->operation) {
    case DSP_IF:
        emit(s, is);
        emit_counter(s, draw_one_in(s->d, 2));
        break;
    case DSP_RESUME:
    case DSP_RETURN: emit_return(s, is); break;
    case DSP_REPEAT:
    case DSP_LOOP: emit_loop(s, is); break;
    case DSP_TRAP: emit_trap(s, is); break;
    case DSP_HALT:
        emit(s, is);
        emit_word(s, WORD_INC);
        break;
    default: emit_plain(s, is);
    }
}

static uint32_t invent_data(assay_bus *bus, uint32_t address)
{
    sketch *s = (sketch *)bus;
    const uint32_t value = s->bus.cell_count < MOST_CELLS ? draw_word(s->d) : 0;
    add_cell(s, address, value);
    return value;
}

static bool reaches_memory(dsp_instruction is)
{
    const dsp_form *move = &dsp_parallel_moves[dsp_decode_move(is.word)];
    return MAX(MAX(is.form->source.first, is.form->target.first),
               MAX(move->source.first, move->target.first)) >= DSP_AT_WORD2;
}

/* Runs the case, to give each word that it reads or writes a value. */
static void fill_memory(sketch *s, const side *in)
{
    s->bus.run = in->list[IN_RUN].word;
    s->bus.storage = suite_bus(in).storage;
    s->bus.unlisted = invent_data;
    dsp_core_run(dsp_step, &s->cpu, &s->bus);
    for (size_t i = 0; i < s->bus.written_count; i++) {
        const uint32_t address = s->bus.storage->written[2 * i];
        if (!assay_find_cell(s->cells, s->bus.cell_count, address)) invent_data(&s->bus, address);
    }
}

/* A recompiler treats the last instruction of a block apart, so some get two NOPs after them: those
 * that leave every register known. The case has been run. */
static void follow_with_nops(sketch *s, side *in)
{
    if (s->cpu.unknown.registers || s->bus.cell_count + 2 > MOST_CELLS) return;
    for (uint32_t at = s->end; at < s->end + 2U; at++) {
        if (assay_find_cell(s->cells, s->bus.cell_count, at)) return;
    }
    in->list[IN_RUN] =
        run_for(s->d->memory, ASSAY_RUN_INSIDE, (uint32_t)in->field[DSP_SLOT_pc], s->end + 1U);
    emit_word(s, WORD_NOP);
    emit_word(s, WORD_NOP);
}

static void make_case(draw *d, dsp_instruction is, side *in)
{
    const dsp_operation operation = is.form->operation;
    const bool uses_memory = reaches_memory(is);
    sketch s;
    s.bus = (assay_bus){.cells = s.cells};
    s.d = d;
    s.is_one_step = true;
    dsp_draw_state(d, &s.cpu);
    if (uses_memory || operation == DSP_JUMP || operation == DSP_CALL)
        dsp_point_into_ram(d, &s.cpu);
    if (is.word & dsp_move_mask(is.word) && is.form != &dsp_forms[DSP_FORM_NX])
        make_addressing_plain(&s.cpu);
    s.end = s.cpu.pc;
    emit_case(&s, is);
    dsp_core_save(&s.cpu, in);
    in->list[IN_RUN] =
        s.is_one_step ? run_for(d->memory, ASSAY_RUN_INSTRUCTIONS, operation == DSP_HALT ? 2 : 1, 0)
                      : run_for(d->memory, ASSAY_RUN_INSIDE, s.cpu.pc, s.end - 1U);
    const bool may_go_on =
        s.is_one_step && operation < DSP_IF && is.word != WORD_NOP && draw_one_in(d, 16);
    if (uses_memory || may_go_on) fill_memory(&s, in);
    if (may_go_on) follow_with_nops(&s, in);
    in->list[IN_RAM] = list_copy(d->memory, s.cells, 2 * (size_t)s.bus.cell_count);
}

/* Only NOP is given bits that the registers do not have, so that they spoil no other case. */
void dsp_core_generate_no_op(draw *d, side *in)
{
    make_case(d, (dsp_instruction){&dsp_forms[DSP_FORM_NOP], WORD_NOP}, in);
    in->field[DSP_SLOT_stray] = draw_bits(d) & 0x01FFFFFF;
}

void dsp_core_generate(draw *d, side *in)
{
    const unsigned group = (unsigned)(d->index % DSP_CORE_GROUPS);
    if (group == DSP_FORM_NOP) {
        dsp_core_generate_no_op(d, in);
    } else {
        make_case(d, dsp_draw_instruction(d, group), in);
    }
}

void dsp_core_build_word(side *in, const uint64_t *values, arena *memory)
{
    draw d = {.state = scramble(values[0] << 32 ^ values[1]), .memory = memory};
    make_case(&d, with_second_word(&d, (uint16_t)values[0]), in);
}
