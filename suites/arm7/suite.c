/* arm7: the model as the runner calls it, and its profiles. */
#include "suites/arm7/arm7.h"

enum { REGISTER_SLOTS = offsetof(assay_arm7, spsr_und) / sizeof(uint32_t) + 1 };

static const profile profiles[] = {
    {"arm7tdmi", "also checks the carry that a flag-setting multiply leaves"},
    {"arm7di", "the Dreamcast's sound CPU: no Thumb, BX, halfwords or long multiplies"},
};

/* What the chosen chip is not known to do. In a program that may have spread anywhere. */
static void leave_unknown_open(const arm7 *cpu, const side *in, trial *t)
{
    const bool carry = t->profile != ARM7_TDMI && rule_used(t->rules, ARM7_MULTIPLY_CARRY);
    const bool unmeasured = cpu->uses_v4 || rule_used(t->rules, ARM7_EMPTY_LIST) ||
                            rule_used(t->rules, ARM7_MULTIPLY_OVERLAP);
    if (carry) trial_undefined(t, ARM7_CPSR_SLOT, ARM7_C);
    const uint32_t *run = in->list[IN_RUN].word;
    const bool is_alone = run[0] == ASSAY_RUN_INSTRUCTIONS && run[1] == 1;
    if (!(t->profile == ARM7_DI && unmeasured) && (!carry || is_alone)) return;
    for (unsigned i = 0; i <= REGISTER_SLOTS + OUT_TRANSACTIONS; i++)
        trial_undefined(t, i, UINT64_MAX);
}

void arm7_answer(arm7_executor *execute, const side *in, side *out, trial *t)
{
    assay_bus bus = suite_bus(in);
    arm7 cpu = {assay_arm7_registers_of(in)};
    cpu.is.bus = &bus;
    while (assay_running(&bus, cpu.is.pc) && bus.accesses < ASSAY_BUS_LIMIT) {
        cpu.rules = (rule_set){0};
        arm7_step(&cpu, execute);
        t->rules = rules_in_either(t->rules, cpu.rules);
    }
    if (is_program(in)) t->latest = cpu.rules;
    assay_arm7_set_registers(out, &cpu.is);
    suite_bus_answer(&bus, out, t->memory);
    out->list[OUT_TRANSACTIONS] =
        list_copy(t->memory, bus.storage->transactions, 2 * (size_t)bus.transaction_count);

    leave_unknown_open(&cpu, in, t);
}

static void model(const side *in, side *out, trial *t) { arm7_answer(arm7_execute, in, out, t); }

/* A case that names no mode is in User mode. */
static void complete(test_case *c, arena *memory)
{
    (void)memory;
    if (!c->want.field) c->in.field[ARM7_CPSR_SLOT] |= ARM7_USR;
}

static const part parts[] = {{"cpsr", "n", 31, 1},        {"cpsr", "z", 30, 1},
                             {"cpsr", "c", 29, 1},        {"cpsr", "v", 28, 1},
                             {"cpsr", "reserved", 8, 20}, {"cpsr", "i", 7, 1},
                             {"cpsr", "f", 6, 1},         {"cpsr", "t", 5, 1},
                             {"cpsr", "mode", 0, 5},      {0}};

static const char *const pins[] = {[ASSAY_ARM7_IRQ] = "irq", [ASSAY_ARM7_FIQ] = "fiq", NULL};

const suite arm7_suite = {
    .is = {.name = "arm7",
           .shape = SHAPE_PROCESSOR,
           .parts = parts,
           .pins = pins,
           .address_bits = 32,
           .data_bits = 8,
           .uncounted = true,
           .has_transactions = true,
           .zero_registers = true},
    .about = "The ARM7TDMI and ARM7DI: ARM and Thumb, banked registers and exceptions",
    .fields = assay_arm7_fields,
    .model = model,
    SUITE_TABLE(rules, rule_count, arm7_rules),
    SUITE_TABLE(profiles, profile_count, profiles),
    .group_count = ARM7_GROUPS,
    .group = arm7_group,
    .group_name = arm7_group_name,
    .group_noun = "instruction",
    .grid_columns = 12,
    .describe = arm7_describe,
    .generate = arm7_generate,
    .generate_no_op = arm7_generate_no_op,
    .default_random = 300 * ARM7_GROUPS,
    .complete = complete,
    .starter = "pc=0x1000 => r0=r1 pc=0x1004",
    .programs = &arm7_programs,
    .more_directed = (const directed *const[]){arm7_directed, NULL},
    SUITE_TABLE(bugs, bug_count, arm7_bugs),
};
