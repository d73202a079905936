/* sh4: the faults of SingleStepTests/sh4. An output is excused only where the case meets a fault's
 * conditions and gives another value than the model. */
#include "suites/sh4/sh4.h"

enum { ADD_R1_R1 = 0x311C, FR0 = ASSAY_SH4_PLACE(fr0), FPSCR = ASSAY_SH4_PLACE(fpscr) };
enum { FPUL = ASSAY_SH4_PLACE(fpul), CAUSE_AND_FLAGS = 0x3F07C };

bool sh4_is_published(const side *in)
{
    const uint32_t pc = (uint32_t)in->field[SH4_PC_SLOT], *run = in->list[IN_RUN].word;
    const bool runs_on = is_program(in) ? run[2] == pc + 7 : run[1] > 1;
    return runs_on && sh4_code_at(in, pc) == SH4_NOP_WORD && sh4_code_at(in, pc + 4) == ADD_R1_R1;
}

typedef struct {
    test_case *c;
    const sh4_form *form;
    side right;
    trial t;
    arena *memory;
    erratum found;
} audit;

static void excuse(audit *a, const char *reason, const char *outputs)
{
    erratum *e = &a->found;
    e->outputs = e->outputs ? arena_printf(a->memory, "%s %s", e->outputs, outputs) : outputs;
    if (e->reason && strstr(e->reason, reason)) return;
    e->reason = e->reason ? arena_printf(a->memory, "%s, and %s", e->reason, reason) : reason;
}

static uint64_t wrong_bits(const audit *a, size_t place)
{
    return a->c->want.field[place] ^ a->right.field[place];
}

static void excuse_register(audit *a, const char *reason, size_t place)
{
    if (wrong_bits(a, place)) excuse(a, reason, assay_sh4_fields()[place].name);
}

static void audit_floats(audit *a, uint32_t word)
{
    const uint64_t *want = a->c->want.field;
    const bool wide = want[FPSCR] & SH4_DOUBLE;
    const unsigned n = sh4_n(word);
    if (a->form->operation == SH4_FIPR || a->form->operation == SH4_FTRV) {
        for (unsigned i = a->form->operation == SH4_FIPR ? 3 : 0; i < 4; i++)
            excuse_register(a, "the set's FIPR and FTRV are not the console's", FR0 + (n & 12) + i);
    } else if (rule_used(a->t.rules, SH4_TRUNCATE_LIMITS)) {
        if (want[FPUL] == (a->right.field[FPUL] == INT32_MAX ? 0x7FFFFF80 : 0))
            excuse(a, "the set's FTRC stops at 7FFFFF80, and makes 0 of a NaN", "fpul");
    } else if (rule_used(a->t.rules, SH4_QUIET_NAN) &&
               (want[FR0 + n] & 0x7FFFFFFF) >= (wide ? 0x7FF80000 : 0x7FC00000)) {
        for (unsigned i = 0; i <= wide; i++)
            excuse_register(a, "the set's NaNs are its host's", FR0 + n + i);
    }
    if (wrong_bits(a, FPSCR) & CAUSE_AND_FLAGS && want[FPSCR] == a->c->in.field[FPSCR])
        excuse(a, "the set's FPU never changes its cause and flag bits", "fpscr.cause fpscr.flag");
}

/* The slot doubles r1, and the set doubles it in the bank that RTE leaves. The manual has it see
 * the restored SR: only its own fetch goes by the old one. */
static void audit_return(audit *a)
{
    const size_t left = ASSAY_SH4_PLACE(r1_bank);
    if (!rule_used(a->t.rules, SH4_REGISTER_BANKS) ||
        a->c->want.field[left] != (uint32_t)(2 * a->c->in.field[1]))
        return;
    excuse_register(a, "the set runs RTE's slot before it restores SR", 1);
    excuse_register(a, "the set runs RTE's slot before it restores SR", left);
}

/* The set's README says that its memory is flat, with nothing mapped into it. */
static void audit_queues(audit *a)
{
    static const char reason[] = "the set has plain memory in place of the store queues";
    excuse(a, reason, "ram cycles");
    for (size_t place = ASSAY_SH4_PLACE(sq0); place < SH4_SLOTS; place++)
        excuse_register(a, reason, place);
}

void sh4_find_erratum(test_case *c, arena *memory)
{
    if (!c->want.field || !sh4_is_published(&c->in)) return;
    const uint32_t word = sh4_code_at(&c->in, sh4_tested_pc(&c->in));
    uint64_t numbers[SH4_SLOTS];
    audit a = {c, sh4_decode(word), {numbers}, {memory, SH4_NO_EXCEPTIONS}, memory};
    sh4_answer(sh4_execute, &c->in, &a.right, &a.t);
    if (a.form->operation >= SH4_FADD) audit_floats(&a, word);
    if (a.form->operation == SH4_RTE) audit_return(&a);
    if (a.form->to == SH4_FPSCR && c->want.field[FPSCR] > SH4_FPSCR_MASK)
        excuse(&a, "the set's LDS keeps FPSCR's reserved bits", "fpscr.reserved");
    if (a.form->operation == SH4_TRAPA &&
        c->want.field[SH4_PC_SLOT] == (uint32_t)(c->in.field[SH4_PC_SLOT] + 8)) {
        excuse(&a, "the set's TRAPA does nothing",
               "pc sr.md sr.rb sr.bl ssr spc sgr r0 r1 r2 r3 r4 r5 r6 r7 r0_bank r1_bank r2_bank "
               "r3_bank r4_bank r5_bank r6_bank r7_bank");
    }
    if (rule_used(a.t.rules, SH4_QUEUE_FILL) && c->want.list[OUT_CYCLES].count) audit_queues(&a);
    if (a.found.reason) c->erratum = arena_copy(memory, &a.found, sizeof a.found);
}
