/* gcdsp.core: random programs. The model runs each instruction as it is drawn, and one that leaves
 * RAM, or whose result is unknown or in doubt, is drawn again. */
#include "suites/gcdsp/core.h"

enum { FIRST_CODE = 0x100, CODE_ROOM = 2 * MOST_INSTRUCTIONS + 8, WORD_HALT = 0x0021 };
enum { MOST_WORDS = 8, DECK = 1800, FIRST_SIMPLE_WORD = 0x2000 };

/* A few instructions that are kept or dropped together. They neither load nor store. */
typedef struct {
    uint32_t start, cells[2 * MOST_WORDS];
    unsigned words, instructions;
} passage;

enum { SECOND_WORD = 3 }; /* among the cells */

typedef struct {
    uint32_t serial, value; /* it has a value only in the program of that serial number */
} cell;

/* The state after the code so far. One program is drawn at a time. */
static struct {
    program_draft *draft;
    dsp_core cpu;
    assay_bus bus;
    bool strayed;
    uint32_t serial; /* of the program */
    cell cells[3 *
               DSP_RAM_WORDS]; /* instruction RAM, data RAM and coefficients, as they are by now */
    rule_set doubtful;
} now;

/* A word of data gets its first value when it is first used. */
static uint32_t *cell_at(uint32_t address)
{
    const uint32_t area =
        (address >= ASSAY_GCDSP_DATA) + (uint32_t)(address >= ASSAY_GCDSP_DATA + DSP_COEFFICIENTS);
    cell *c = &now.cells[area * DSP_RAM_WORDS + address % DSP_RAM_WORDS];
    if (c->serial != now.serial) {
        *c = (cell){now.serial, (uint32_t)draw_corner(now.draft->d, 16)};
        program_data(now.draft, address, c->value);
    }
    return &c->value;
}

/* A program never loads its own code, which changes as it is cut short. */
static uint32_t read_word(assay_bus *bus, uint32_t address)
{
    (void)bus;
    const bool is_plain = address >= ASSAY_GCDSP_DATA
                              ? address < ASSAY_GCDSP_DATA + DSP_RAM_WORDS ||
                                    (address & ~15U) == ASSAY_GCDSP_DATA + DSP_COEFFICIENTS
                              : address >= 2 * FIRST_CODE + CODE_ROOM && address < DSP_RAM_WORDS;
    if (is_plain) return *cell_at(address);
    now.strayed = true;
    return 0;
}

static void begin(program_draft *p)
{
    for (unsigned i = 0, known = rules_any(now.doubtful); !known && i < DSP_CORE_RULES; i++)
        rule_use_if(&now.doubtful, i, evidence_is_weak(dsp_core_rules[i].grade));
    now.draft = p;
    if (!++now.serial) { /* it wrapped */
        memset(now.cells, 0, sizeof now.cells);
        now.serial++;
    }
    now.bus = (assay_bus){.storage = suite_bus(p->in).storage, .unlisted = read_word};
    dsp_draw_state(p->d, &now.cpu);
    dsp_point_into_ram(p->d, &now.cpu);
    now.cpu.pc = (uint16_t)(FIRST_CODE + draw_below(p->d, FIRST_CODE));
    dsp_core_save(&now.cpu, p->in);
}

/* Whether what has just run suits a program. Only then are its stores kept. */
static inline bool suits(uint32_t end)
{
    const uint32_t *written = now.bus.storage->written;
    const dsp_core *cpu = &now.cpu;
    if (cpu->unknown.registers || rules_any(rules_in_both(cpu->rules, now.doubtful))) return false;
    if (now.strayed || cpu->pc != end) return false;
    if (!now.bus.written_count) return true;
    read_word(&now.bus, written[0]); /* an instruction stores one word at most */
    if (!now.strayed) *cell_at(written[0]) = written[1];
    return !now.strayed;
}

static void add(passage *it, dsp_instruction is)
{
    const uint32_t address = it->start + it->words;
    const uint32_t cells[] = {address, is.word, address + 1, is.word2};
    memcpy(it->cells + 2 * (size_t)it->words, cells, sizeof cells);
    it->words += dsp_length(is.form);
    it->instructions++;
}

/* An instruction that does not steer, as a word with some bits left to chance. */
typedef struct {
    uint16_t match, open;
    uint8_t form, word2_bits;
} card;

/* Of six, four compute, and one in three of those has a parallel move; one only moves data; and one
 * is a parallel move beside NX. Each kind has its share of the deck, and its forms take turns. */
static card card_at(unsigned place)
{
    enum { SHARE = DECK / 6, MOVING_FORMS = DSP_FORM_IFcc - DSP_FORM_DAR };
    if (place < SHARE) {
        const dsp_form *move = &dsp_parallel_moves[1 + place % (DSP_PARALLEL_MOVES - 1)];
        return (card){dsp_forms[DSP_FORM_NX].match | move->match, ~move->mask & 0xFF, DSP_FORM_NX};
    }
    const unsigned index =
        place < 2 * SHARE ? DSP_FORM_DAR + place % MOVING_FORMS : place % DSP_COMPUTING_FORMS;
    const dsp_form *form = &dsp_forms[index];
    const bool is_alone = place < DECK - 4 * SHARE / 3 || index == DSP_FORM_NX;
    card c = {form->match, (uint16_t) ~(form->mask | (is_alone ? dsp_move_mask(form->match) : 0)),
              (uint8_t)index};
    if (dsp_length(form) == 2) c.word2_bits = form->source.first == DSP_WORD2 ? 16 : 12;
    if (index != DSP_FORM_SI) return c;
    return (card){c.match | (DSP_COEFFICIENTS & 0xFF), 15, c.form, c.word2_bits};
}

static dsp_instruction draw_plain(draw *d)
{
    static card deck[DECK];
    for (unsigned i = 0; !deck[DECK - 1].match; i++) deck[i] = card_at(i);
    const uint64_t bits = draw_bits(d);
    const card *c = &deck[(bits >> 32) * DECK >> 32];
    return (dsp_instruction){&dsp_forms[c->form], (uint16_t)(c->match | (bits & c->open)),
                             c->word2_bits ? (uint16_t)draw_corner(d, c->word2_bits) : 0};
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
    if (is_block) it->cells[SECOND_WORD] = p->next + it->words - 1;
}

/* A condition, on the flags that were just set, that skips one instruction. */
static void draw_skip(program_draft *p, passage *it)
{
    const bool jumps = draw_one_in(p->d, 2);
    add(it, dsp_draw_instruction(p->d, jumps ? DSP_FORM_Jcc : DSP_FORM_IFcc));
    add(it, draw_counter(p->d, jumps));
    if (jumps) it->cells[SECOND_WORD] = p->next + it->words;
}

/* These two return how many instructions they kept. */
static unsigned emit_plain(program_draft *p)
{
    const dsp_instruction is = draw_plain(p->d);
    dsp_step_fetched(&now.cpu, &now.bus, is);
    if (!suits(p->next + dsp_length(is.form))) return 0;
    program_code(p, is.word);
    if (dsp_length(is.form) == 2) program_code(p, is.word2);
    return 1;
}

static unsigned emit_passage(program_draft *p, bool loops)
{
    passage it = {p->next};
    (loops ? draw_loop : draw_skip)(p, &it);
    const uint32_t run[] = {ASSAY_RUN_INSIDE, p->next, p->next + it.words - 1};
    assay_bus bus = {run, it.cells, .cell_count = it.words, .storage = now.bus.storage,
                     .is_sorted = true};
    dsp_core_run(dsp_step, &now.cpu, &bus);
    if (!suits(p->next + it.words)) return 0;
    for (size_t i = 0; i < it.words; i++) program_code(p, it.cells[2 * i + 1]);
    return it.instructions;
}

static unsigned emit(program_draft *p)
{
    for (const dsp_core before = now.cpu;; now.cpu = before) {
        const unsigned choice = p->left > 1 ? draw_below(p->d, 32) : 4;
        now.strayed = false;
        now.bus.written_count = 0;
        const unsigned emitted = choice >= 4 ? emit_plain(p) : emit_passage(p, !choice);
        if (emitted) return emitted;
    }
}

/* A loop takes its body along. */
static uint32_t after(const side *in, uint32_t address)
{
    const uint16_t word = dsp_word_at(in, address);
    const dsp_form *form = &dsp_forms[dsp_decode(word)];
    if (form->operation == DSP_LOOP) return MAX(address + 1, dsp_word_at(in, address + 1)) + 1;
    return address + dsp_length(form) + (form->operation == DSP_REPEAT);
}

/* Decoding from the start is slow. A simple word is an operand or a whole instruction, so what
 * follows it is the start of one, unless a block loop has begun. */
uint32_t dsp_program_last(const side *in)
{
    const assay_bus bus = suite_bus(in);
    const uint32_t first = bus.run[1], last = bus.run[2];
    const dsp_form *counted = &dsp_forms[DSP_FORM_BLOOP], *immediate = &dsp_forms[DSP_FORM_BLOOPI];
    if (last - first >= MOST_INSTRUCTIONS) return program_last(&dsp_core_programs, in);
    uint32_t start = first;
    for (uint32_t at = first; at < last; at++) {
        const uint32_t *listed = assay_initial_cell(&bus, at), word = listed ? *listed : 0;
        if ((word & counted->mask) == counted->match ||
            (word & immediate->mask) == immediate->match)
            break;
        start ^= (start ^ (at + 1)) & (0U - (word >= FIRST_SIMPLE_WORD));
    }
    for (uint32_t next; (next = after(in, start)) <= last;) start = next;
    return start;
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
