/* gcdsp.core: random programs. The model runs each instruction as it is drawn, and one that leaves
 * RAM, or whose result is unknown or in doubt, is drawn again. */
#include "suites/gcdsp/core.h"

enum { FIRST_CODE = 0x100, CODE_ROOM = 2 * MOST_INSTRUCTIONS + 8, WORD_HALT = 0x0021 };
enum { MOST_WORDS = 8, MOST_CELLS = 1024 };

/* A few instructions that are kept or dropped together. */
typedef struct {
    uint16_t word[MOST_WORDS];
    unsigned words, instructions;
} passage;

/* The state after the code so far. One program is drawn at a time. */
static struct {
    program_draft *draft;
    const passage *trying;
    dsp_core cpu;
    uint32_t cells[2 * MOST_CELLS], cell_count; /* data, as it is by now */
    rule_set doubtful;
} now;

static void begin(program_draft *p)
{
    for (unsigned i = 0, known = rules_any(now.doubtful); !known && i < DSP_CORE_RULES; i++)
        rule_use_if(&now.doubtful, i, evidence_is_weak(dsp_core_rules[i].grade));
    now.draft = p;
    now.cell_count = 0;
    dsp_draw_state(p->d, &now.cpu);
    dsp_point_into_ram(p->d, &now.cpu);
    now.cpu.pc = (uint16_t)(FIRST_CODE + draw_below(p->d, FIRST_CODE));
    dsp_core_save(&now.cpu, p->in);
}

/* A word of data gets its first value when it is first used. */
static uint32_t *cell_at(uint32_t address)
{
    uint32_t *cell = now.cells;
    for (; cell < now.cells + 2 * (size_t)now.cell_count; cell += 2) {
        if (cell[0] == address) return cell + 1;
    }
    now.cell_count++;
    cell[0] = address;
    cell[1] = (uint32_t)draw_corner(now.draft->d, 16);
    program_data(now.draft, address, cell[1]);
    return cell + 1;
}

typedef struct {
    assay_bus bus; /* first, so that its callback finds the rest */
    bool strayed;
} rehearsal;

/* A program never loads its own code, which changes as it is cut short. */
static uint32_t read_word(assay_bus *bus, uint32_t address)
{
    const uint32_t offset = address - now.draft->next;
    if (offset < now.trying->words) return now.trying->word[offset];
    const bool is_plain = address >= ASSAY_GCDSP_DATA
                              ? address < ASSAY_GCDSP_DATA + DSP_RAM_WORDS ||
                                    (address & ~15U) == ASSAY_GCDSP_DATA + DSP_COEFFICIENTS
                              : address >= 2 * FIRST_CODE + CODE_ROOM && address < DSP_RAM_WORDS;
    if (is_plain && now.cell_count < MOST_CELLS) return *cell_at(address);
    ((rehearsal *)bus)->strayed = true;
    return 0;
}

/* Runs the passage, and keeps its effects only if it suits a program. */
static bool try_out(program_draft *p, const passage *it)
{
    const uint32_t run[] = {ASSAY_RUN_INSIDE, p->next, p->next + it->words - 1};
    rehearsal r = {{.run = run, .storage = suite_bus(p->in).storage, .unlisted = read_word}};
    const uint32_t *written = r.bus.storage->written;
    dsp_core cpu = now.cpu;
    now.trying = it;
    dsp_core_run(dsp_step, &cpu, &r.bus);
    if (cpu.unknown.registers || rules_any(rules_in_both(cpu.rules, now.doubtful))) return false;
    for (size_t i = 0; i < r.bus.written_count; i++) read_word(&r.bus, written[2 * i]);
    if (r.strayed || cpu.pc != run[2] + 1) return false;
    for (size_t i = 0; i < r.bus.written_count; i++) *cell_at(written[2 * i]) = written[2 * i + 1];
    now.cpu = cpu;
    return true;
}

static void add(passage *it, dsp_instruction is)
{
    it->word[it->words++] = is.word;
    if (dsp_length(is.form) == 2) it->word[it->words++] = is.word2;
    it->instructions++;
}

/* An instruction that does not steer. One in three only moves data. */
static dsp_instruction draw_plain(draw *d)
{
    const unsigned choice = draw_below(d, 6);
    if (choice > 1) return dsp_draw_instruction(d, draw_below(d, DSP_COMPUTING_FORMS));
    return dsp_draw_instruction(d, choice
                                       ? DSP_FORM_DAR + draw_below(d, DSP_FORM_IFcc - DSP_FORM_DAR)
                                       : DSP_FORMS + 1 + draw_below(d, DSP_PARALLEL_MOVES - 1));
}

/* A loop is judged as one instruction, so its body keeps to what few emulators get wrong. */
static dsp_instruction draw_counter(draw *d, bool may_be_long)
{
    static const uint8_t forms[] = {DSP_FORM_INC, DSP_FORM_DEC, DSP_FORM_IAR, DSP_FORM_ADDI};
    dsp_instruction is = dsp_draw_instruction(d, forms[draw_below(d, 3U + may_be_long)]);
    is.word &= (uint16_t)~dsp_move_mask(is.word);
    return is;
}

static void draw_loop(program_draft *p, passage *it)
{
    const bool is_block = draw_one_in(p->d, 2);
    dsp_instruction is = dsp_draw_instruction(p->d, is_block ? DSP_FORM_BLOOPI : DSP_FORM_LOOPI);
    is.word &= 0xFF03;
    add(it, is);
    if (is_block && p->left > 2 && draw_one_in(p->d, 2)) add(it, draw_counter(p->d, true));
    add(it, draw_counter(p->d, is_block));
    if (is_block) it->word[1] = (uint16_t)(p->next + it->words - 1);
}

/* A condition, on the flags that were just set, that skips one instruction. */
static void draw_skip(program_draft *p, passage *it)
{
    const bool jumps = draw_one_in(p->d, 2);
    add(it, dsp_draw_instruction(p->d, jumps ? DSP_FORM_Jcc : DSP_FORM_IFcc));
    add(it, draw_counter(p->d, jumps));
    if (jumps) it->word[1] = (uint16_t)(p->next + it->words);
}

/* ILRR may not read its own word, which the rehearsal could not tell from a fetch. */
static bool loads_itself(const program_draft *p, const passage *it)
{
    const dsp_operand source = dsp_forms[dsp_decode(it->word[0])].source;
    return source.first == DSP_CODE_AT_AR0 &&
           now.cpu.addressing[dsp_place(source, it->word[0]) - DSP_CODE_AT_AR0] == p->next;
}

static unsigned emit(program_draft *p)
{
    passage it;
    do {
        const unsigned choice = p->left > 1 ? draw_below(p->d, 32) : 4;
        it = (passage){0};
        if (choice == 0) draw_loop(p, &it);
        if (choice > 0 && choice < 4) draw_skip(p, &it);
        if (choice >= 4) add(&it, draw_plain(p->d));
    } while (loads_itself(p, &it) || !try_out(p, &it));
    for (unsigned i = 0; i < it.words; i++) program_code(p, it.word[i]);
    return it.instructions;
}

/* A loop takes its body along. */
static uint32_t after(const side *in, uint32_t address)
{
    const dsp_form *form = &dsp_forms[dsp_decode(dsp_word_at(in, address))];
    if (form->operation == DSP_LOOP) return MAX(address + 1, dsp_word_at(in, address + 1)) + 1;
    return address + dsp_length(form) + (form->operation == DSP_REPEAT);
}

bool dsp_is_random_program(const side *in)
{
    return is_program(in) && dsp_word_at(in, in->list[IN_RUN].word[2] + 1) == WORD_HALT;
}

/* The DSP has no branch to itself that can be moved, so HALTs follow the code: three, since a skip
 * may land on any. A capture that is being shrunk gets none, and so keeps its kind. A program that
 * is being drawn has no memory yet. */
static unsigned stop(const side *in, uint32_t cells[MOST_STOP_CELLS])
{
    if (in->list[IN_RAM].count && !dsp_is_random_program(in)) return 0;
    cells[0] = cells[1] = cells[2] = WORD_HALT;
    return 3;
}

const program_style dsp_core_programs = {DSP_SLOT_pc, 0, begin, emit, after, stop};
