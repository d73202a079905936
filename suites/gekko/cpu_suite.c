/* gekko.cpu: the model as the runner calls it, and its groups. */
#include "suites/gekko/cpu_suite.h"

rule_set gekko_cpu_run(gekko_cpu *cpu, gekko_executor *execute)
{
    assay_bus *bus = cpu->bus;
    rule_set earlier = {0};
    cpu->unmodelled = bus->run[0] == ASSAY_RUN_CYCLES || bus->pin_count;
    while (!cpu->unmodelled && assay_running(bus, (uint32_t)cpu->reg[GEKKO_PC])) {
        earlier = rules_in_either(earlier, cpu->rules);
        cpu->rules = (rule_set){0};
        const gekko_instruction in = gekko_fetch(cpu);
        if (!cpu->unmodelled) execute(cpu, &in);
        cpu->unmodelled |= bus->accesses >= ASSAY_BUS_LIMIT;
    }
    const rule_set latest = cpu->rules;
    cpu->rules = rules_in_either(earlier, latest);
    return latest;
}

void gekko_cpu_answer(gekko_executor *execute, const side *in, side *out, trial *t)
{
    assay_bus bus = suite_bus(in);
    gekko_cpu cpu = {memcpy(out->field, in->field, GEKKO_REGISTERS * sizeof *in->field), &bus};
    const rule_set latest = gekko_cpu_run(&cpu, execute);
    suite_bus_answer(&bus, out, t->memory);
    t->rules = cpu.unmodelled ? (rule_set){0} : cpu.rules;
    if (is_program(in)) t->latest = rules_in_both(latest, t->rules);
    if (cpu.undefined.of[GEKKO_MEMORY]) cpu.undefined.of[GEKKO_MEMORY] = UINT64_MAX;
    for (unsigned i = 0; (cpu.unmodelled || cpu.undefined.any) && i <= GEKKO_MEMORY; i++) {
        trial_undefined(t, i, cpu.unmodelled ? UINT64_MAX : cpu.undefined.of[i]);
    }
}

static void model(const side *in, side *out, trial *t)
{
    gekko_cpu_answer(gekko_execute, in, out, t);
}

void gekko_place(side *in, uint32_t address, unsigned bytes, uint64_t value, arena *memory)
{
    list added;
    uint32_t *cell = list_new(&added, memory, 2 * (size_t)bytes);
    while (bytes--) {
        *cell++ = address++;
        *cell++ = value >> 8 * bytes & 0xFF;
    }
    in->list[IN_RAM] = memory_joined(in->list[IN_RAM], added, memory);
}

static unsigned group(const side *in) { return gekko_form_of(gekko_word_at(in, gekko_tested(in))); }

static void group_name(unsigned index, buffer *text)
{
    buffer_puts(text, index < GEKKO_FORMS ? gekko_forms[index].mnemonic : "unmodelled");
}

/* clang-format off */
#define GQR_PARTS(field) \
    {field, "ld_scale", 24, 6}, {field, "ld_type", 16, 3}, \
    {field, "st_scale", 8, 6}, {field, "st_type", 0, 3}

static const part parts[] = {
    {"cr", "cr0", 28, 4}, {"cr", "cr1", 24, 4}, {"cr", "cr2", 20, 4}, {"cr", "cr3", 16, 4},
    {"cr", "cr4", 12, 4}, {"cr", "cr5", 8, 4}, {"cr", "cr6", 4, 4}, {"cr", "cr7", 0, 4},
    {"xer", "so", 31, 1}, {"xer", "ov", 30, 1}, {"xer", "ca", 29, 1}, {"xer", "count", 0, 7},
    {"fpscr", "fx", 31, 1}, {"fpscr", "fex", 30, 1}, {"fpscr", "vx", 29, 1}, {"fpscr", "ox", 28, 1},
    {"fpscr", "ux", 27, 1}, {"fpscr", "zx", 26, 1}, {"fpscr", "xx", 25, 1},
    {"fpscr", "vxsnan", 24, 1}, {"fpscr", "vxisi", 23, 1}, {"fpscr", "vxidi", 22, 1},
    {"fpscr", "vxzdz", 21, 1}, {"fpscr", "vximz", 20, 1}, {"fpscr", "vxvc", 19, 1},
    {"fpscr", "fr", 18, 1}, {"fpscr", "fi", 17, 1}, {"fpscr", "fprf", 12, 5},
    {"fpscr", "vxsoft", 10, 1}, {"fpscr", "vxsqrt", 9, 1}, {"fpscr", "vxcvi", 8, 1},
    {"fpscr", "ve", 7, 1}, {"fpscr", "oe", 6, 1}, {"fpscr", "ue", 5, 1}, {"fpscr", "ze", 4, 1},
    {"fpscr", "xe", 3, 1}, {"fpscr", "ni", 2, 1}, {"fpscr", "rn", 0, 2},
    {"msr", "ee", 15, 1}, {"msr", "pr", 14, 1}, {"msr", "fp", 13, 1}, {"msr", "me", 12, 1},
    {"msr", "ip", 6, 1}, {"msr", "ri", 1, 1},
    {"hid2", "lsqe", 31, 1}, {"hid2", "pse", 29, 1},
    GQR_PARTS("gqr0"), GQR_PARTS("gqr1"), GQR_PARTS("gqr2"), GQR_PARTS("gqr3"),
    GQR_PARTS("gqr4"), GQR_PARTS("gqr5"), GQR_PARTS("gqr6"), GQR_PARTS("gqr7"),
    {0}};
/* clang-format on */

static const directed *const tables[] = {gekko_cpu_integer_cases, gekko_cpu_float_cases, NULL};

const suite gekko_cpu_suite = {
    .is = {.name = "gekko.cpu",
           .shape = SHAPE_PROCESSOR,
           .parts = parts,
           .address_bits = 32,
           .data_bits = 8,
           .untimed = true,
           .zero_registers = true},
    .about = "The GameCube's CPU: integers, branches, loads and stores, floating point and paired "
             "singles",
    .fields = assay_gekko_cpu_fields,
    .model = model,
    SUITE_TABLE(rules, rule_count, gekko_cpu_rules),
    .group_count = GEKKO_FORMS + 1,
    .group = group,
    .group_name = group_name,
    .group_noun = "instruction",
    .describe = gekko_cpu_describe,
    .generate = gekko_cpu_generate,
    .generate_no_op = gekko_cpu_generate_no_op,
    .default_random = 600 * GEKKO_FORMS,
    .simplify = gekko_cpu_simplify,
    .more_directed = tables,
    SUITE_TABLE(bugs, bug_count, gekko_cpu_bugs),
    .starter = "pc=0x1000 [0x1000]=0x60 [0x1001]=0 [0x1002]=0 [0x1003]=0 => pc=0x1004",
    .programs = &gekko_cpu_programs,
};
