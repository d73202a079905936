/* sh4: the model as the runner calls it, and its profile. */
#include "suites/sh4/sh4.h"

static const profile profiles[] = {
    [SH4_NO_EXCEPTIONS -
     1] = {"no-exceptions",
           "for cores that take no exception but TRAPA's, and for SingleStepTests"},
};

void sh4_answer(sh4_executor *execute, const side *in, side *out, trial *t)
{
    assay_bus bus = suite_bus(in);
    sh4 cpu = {assay_sh4_registers_of(in), execute, t->profile == SH4_NO_EXCEPTIONS};
    cpu.is.bus = &bus;
    while (assay_running(&bus, cpu.is.pc) && bus.accesses < ASSAY_BUS_LIMIT) {
        cpu.rules = (rule_set){0};
        sh4_step(&cpu);
        t->rules = rules_in_either(t->rules, cpu.rules);
    }
    if (is_program(in)) t->latest = cpu.rules;
    assay_sh4_set_registers(out, &cpu.is);
    suite_bus_answer(&bus, out, t->memory);

    if (cpu.was_due && !cpu.no_exceptions && sh4_is_published(in))
        t->other_profile = SH4_NO_EXCEPTIONS;
    /* Nothing says what a core should do in place of an exception, unless a vector does. */
    const bool open = cpu.no_exceptions ? cpu.was_due : cpu.lost;
    if (!(open && !sh4_is_published(in)) && bus.instructions <= ASSAY_BUS_LIMIT) return;
    for (unsigned i = 0; i <= SH4_SLOTS + OUT_COUNT; i++) trial_undefined(t, i, UINT64_MAX);
}

static void model(const side *in, side *out, trial *t) { sh4_answer(sh4_execute, in, out, t); }

uint32_t sh4_tested_pc(const side *in)
{
    const uint32_t pc = (uint32_t)in->field[SH4_PC_SLOT], *run = in->list[IN_RUN].word;
    if (sh4_is_published(in)) return pc + 2;
    if (!is_program(in)) return pc;
    const uint32_t last = run[2] - 1;
    return last != run[1] && sh4_is_delayed(sh4_decode(sh4_code_at(in, last - 2))) ? last - 2
                                                                                   : last;
}

static unsigned group(const side *in)
{
    return (unsigned)(sh4_decode(sh4_code_at(in, sh4_tested_pc(in))) - sh4_forms);
}

/* clang-format off */
static const part parts[] = {
    {"sr", "md", 30, 1}, {"sr", "rb", 29, 1}, {"sr", "bl", 28, 1}, {"sr", "fd", 15, 1},
    {"sr", "m", 9, 1}, {"sr", "q", 8, 1}, {"sr", "imask", 4, 4}, {"sr", "s", 1, 1}, {"sr", "t", 0, 1},
    {"fpscr", "reserved", 22, 10}, {"fpscr", "fr", 21, 1}, {"fpscr", "sz", 20, 1},
    {"fpscr", "pr", 19, 1}, {"fpscr", "dn", 18, 1}, {"fpscr", "cause", 12, 6},
    {"fpscr", "enable", 7, 5}, {"fpscr", "flag", 2, 5}, {"fpscr", "rm", 0, 2}, {0}};
/* clang-format on */

const suite sh4_suite = {
    .is = {.name = "sh4",
           .shape = SHAPE_PROCESSOR,
           .parts = parts,
           .address_bits = 32,
           .data_bits = 8,
           .uncounted = true,
           .zero_registers = true},
    .about = "The Dreamcast's SH-4: integer set, delay slots, banks, FPU and store queues",
    .fields = assay_sh4_fields,
    .model = model,
    SUITE_TABLE(rules, rule_count, sh4_rules),
    SUITE_TABLE(profiles, profile_count, profiles),
    .group_count = SH4_FORMS,
    .group = group,
    .group_name = sh4_group_name,
    .group_noun = "instruction",
    .grid_columns = 10,
    .describe = sh4_describe,
    .generate = sh4_generate,
    .generate_no_op = sh4_generate_no_op,
    .default_random = 200 * SH4_FORMS,
    .complete = sh4_find_erratum,
    .starter = "pc=0x1000 => r0=r1 pc=0x1002",
    .programs = &sh4_programs,
    .more_directed = (const directed *const[]){sh4_directed, NULL},
    SUITE_TABLE(bugs, bug_count, sh4_bugs),
};
