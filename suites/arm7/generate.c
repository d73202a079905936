/* arm7: random cases. Memory is drawn as the model asks for it. */
#include "suites/arm7/arm7.h"
#include "suites/sketch.h"

enum { CODE = 0x02000100, DATA = 0x03004000 };

static uint32_t draw_status(draw *d)
{
    /* The ARM7DI has no System mode. */
    static const uint8_t modes[] = {ARM7_USR, ARM7_USR, ARM7_USR, ARM7_FIQ, ARM7_IRQ,
                                    ARM7_SVC, ARM7_ABT, ARM7_UND, ARM7_SYS};
    const uint32_t mode = modes[draw_below(d, COUNT_OF(modes) - (d->profile == ARM7_DI))];
    return ((uint32_t)draw_bits(d) & (ARM7_FLAGS | ARM7_I | ARM7_F)) | mode;
}

uint32_t arm7_draw_count(draw *d)
{
    static const uint8_t edges[] = {0, 1, 31, 32, 33, 63, 64, 255};
    const uint32_t low = draw_one_in(d, 2) ? DRAW_FROM(d, edges) : draw_below(d, 32);
    return draw_one_in(d, 4) ? low | (uint32_t)draw_corner(d, 24) << 8 : low;
}

void arm7_draw_registers(draw *d, assay_arm7 *c)
{
    for (unsigned i = 1; i < ARM7_CPSR_SLOT; i++)
        *assay_arm7_word(c, i) = (uint32_t)draw_corner(d, 32);
    for (unsigned i = 0; i < 6; i++) *assay_arm7_word(c, ARM7_CPSR_SLOT + i) = draw_status(d);
    /* A subject that shows no other bank, such as a GDB stub, may have no other mode. */
    if (d->checked && !d->checked[offsetof(assay_arm7, r13_svc) / sizeof(uint32_t)])
        c->cpsr = (c->cpsr & ~ARM7_MODE) | ARM7_USR;
}

static uint32_t draw_operands(draw *d, unsigned recent)
{
    const uint64_t choices = draw_bits(d);
    uint32_t word = (uint32_t)(choices >> 32);
    for (unsigned at = 0; at <= 16; at += at ? 4 : 8) {
        const unsigned choice = choices >> at & 7;
        if (choice < 3) word = arm7_with(word, at, choice ? recent : ARM7_PC);
        if (choice == 3) recent = word >> at & 15;
    }
    return word;
}

uint32_t arm7_draw_word(draw *d, const arm7_form *form, unsigned recent)
{
    static const uint32_t shifts[] = {0,    0,    0,     0x20,  0x40,  0x60,
                                      0x80, 0xA0, 0xF80, 0xFA0, 0xFC0, 0xFE0};
    uint32_t word =
        ARM7_ALWAYS | form->match | (draw_operands(d, recent) & ~form->mask & 0x0FFFFFFF);
    const arm7_fields f = arm7_fields_of(word);
    const arm7_action action = arm7_action_of(word);
    const bool shifts_by_constant = action == ARM7_DOES_DATA
                                        ? !f.immediate && !f.by_register
                                        : action == ARM7_DOES_TRANSFER && f.immediate;
    if (shifts_by_constant && draw_one_in(d, 2)) word = (word & ~0xFF0U) | DRAW_FROM(d, shifts);
    switch (action) {
    case ARM7_DOES_DATA:
        if (f.immediate && draw_one_in(d, 2))
            word = (word & ~0xFFFU) | draw_below(d, 3) << 8 | (uint32_t)draw_corner(d, 8);
        if (f.operation == ARM7_MOV || f.operation == ARM7_MVN) return arm7_with(word, 16, 0);
        return arm7_compares(f.operation) && f.rd != ARM7_PC ? arm7_with(word, 12, 0) : word;
    case ARM7_DOES_MULTIPLY: return f.write_back ? word : arm7_with(word, 12, 0);
    case ARM7_DOES_HALFWORD:
        return (f.byte ? word : arm7_with(word, 8, 0)) & ~((uint32_t)!f.before << 21);
    case ARM7_DOES_BLOCK:
        if (draw_one_in(d, 2))
            word = (word & ~0xFFFFU) | 1U << f.rd | (draw_one_in(d, 2) ? 1U << f.rm : 0);
        if (draw_one_in(d, 32)) word &= ~0xFFFFU;
        return draw_one_in(d, 3) ? word : word & ~0x400000U;
    /* Later cores answer for coprocessors 0, 1 and those from 10 on. */
    case ARM7_DOES_UNDEFINED:
        return word >> 27 & 1 ? arm7_with(word, 8, 4 + (f.rs & 3)) : word | 0x01F000E0;
    /* Flags, control or both; a constant that would set reserved bits is drawn again. */
    case ARM7_DOES_MSR:
        return arm7_with(f.immediate ? arm7_with(word, 8, f.rs & 2) : word, 16,
                         d->profile != ARM7_DI && f.rn & 2 ? 1 : 8 | (f.rn & 1));
    default: return word;
    }
}

/* Gives the registers that an instruction reads values that suit it. */
static void aim(draw *d, arm7 *cpu, uint32_t word)
{
    const arm7_fields f = arm7_fields_of(word);
    const arm7_action action = arm7_action_of(word);
    uint32_t unused, *rm = f.rm == ARM7_PC ? &unused : arm7_register(cpu, f.rm);
    uint32_t *rn = f.rn == ARM7_PC ? &unused : arm7_register(cpu, f.rn);
    if (action == ARM7_DOES_DATA && !f.immediate && f.by_register && f.rs != ARM7_PC)
        *arm7_register(cpu, f.rs) = arm7_draw_count(d);
    if (action == ARM7_DOES_MSR) *rm = draw_status(d);
    if (action < ARM7_DOES_SWAP || action > ARM7_DOES_BLOCK) return;
    if (action == ARM7_DOES_TRANSFER ? f.immediate : action == ARM7_DOES_HALFWORD && !f.byte)
        *rm = draw_below(d, 64) & (draw_one_in(d, 2) ? ~0U : ~3U);
    *rn = draw_in_ram(d, DATA + draw_below(d, 1024));
    if (!draw_one_in(d, 4)) *rn &= ~3U;
}

/* Makes `in` one instruction in that state. Returns the rules that it uses. */
static rule_set lay_out(draw *d, side *in, arm7 *cpu, uint32_t code)
{
    sketch k;
    sketch_begin(&k, d, in);
    assay_arm7_set_registers(in, &cpu->is);
    for (uint32_t i = 0; i < arm7_instruction_size(in); i++)
        sketch_place(&k, cpu->is.pc + i, code >> 8 * i & 0xFF);
    cpu->is.bus = &k.bus;
    arm7_step(cpu, arm7_execute);
    cpu->is.bus = NULL;
    in->list[IN_RAM] = sketch_memory(&k);
    return cpu->rules;
}

static arm7 draw_start(draw *d, bool thumb)
{
    arm7 cpu = {0};
    arm7_draw_registers(d, &cpu.is);
    cpu.is.cpsr |= thumb ? ARM7_T : 0;
    cpu.is.pc = draw_in_ram(d, CODE + draw_below(d, 1024)) & (thumb ? ~1U : ~3U);
    for (unsigned i = 1; i < 6 && d->profile != ARM7_DI; i++)
        *assay_arm7_word(&cpu.is, ARM7_CPSR_SLOT + i) |= draw_one_in(d, 4) ? ARM7_T : 0;
    return cpu;
}

static rule_set draw_case(draw *d, side *in, unsigned group)
{
    arm7 cpu = draw_start(d, group >= ARM7_FORMS);
    uint32_t code;
    if (group >= ARM7_FORMS) {
        const thumb_form *form = &thumb_forms[group - ARM7_FORMS];
        code = form->match | (draw_below(d, 0x10000) & ~(uint32_t)form->mask);
        aim(d, &cpu, thumb_to_arm(form, code));
    } else {
        code = arm7_draw_word(d, &arm7_forms[group], draw_below(d, 15));
        if (draw_one_in(d, 4)) code = arm7_with(code, 28, draw_below(d, 14));
        aim(d, &cpu, code);
    }
    return lay_out(d, in, &cpu, code);
}

static bool is_offered(const draw *d, unsigned group)
{
    if (group == ARM7_INTERRUPT_GROUP) return d->timed;
    if (group == ARM7_FORMS - 1 || group == ARM7_INTERRUPT_GROUP - 1) return false; /* reserved */
    if (d->profile != ARM7_DI) return true;
    const arm7_action action =
        group < ARM7_FORMS ? arm7_action_of(arm7_forms[group].match) : ARM7_DOES_EXCHANGE;
    return action != ARM7_DOES_LONG_MULTIPLY && action != ARM7_DOES_HALFWORD &&
           action != ARM7_DOES_EXCHANGE;
}

static void draw_interrupt(draw *d, side *in)
{
    const bool thumb = d->profile != ARM7_DI && draw_one_in(d, 2);
    const uint32_t low = 1 + draw_below(d, 3);
    const uint32_t changes[] = {0, ASSAY_ARM7_IRQ, !(low & 1), 0, ASSAY_ARM7_FIQ, !(low & 2)};
    arm7 cpu = draw_start(d, thumb);
    lay_out(d, in, &cpu, thumb ? 0x3001 : 0xE2800001); /* adds 1 to r0, if both are masked */
    in->list[IN_PINS] = list_copy(d->memory, changes, COUNT_OF(changes));
}

void arm7_generate(draw *d, side *in)
{
    unsigned group = (unsigned)(d->index % ARM7_GROUPS);
    while (!is_offered(d, group)) group = draw_below(d, ARM7_FORMS);
    if (group == ARM7_INTERRUPT_GROUP) {
        draw_interrupt(d, in);
        return;
    }
    rule_set barred = {0};
    for (unsigned r = ARM7_NEVER; r < ARM7_RULES; r++) rule_use(&barred, r);
    rule_use_if(&barred, ARM7_EMPTY_LIST, d->profile == ARM7_DI);
    while (rules_any(rules_in_both(draw_case(d, in, group), barred))) continue;
}

/* The second one's fetch shows how the first left the bus. */
const char *arm7_build_pair(side *in, unsigned variant, arena *memory)
{
    draw d = {.state = variant, .index = variant, .memory = memory};
    for (;; d.index += draw_one_in(&d, 8)) {
        arm7_generate(&d, in);
        assay_bus bus = suite_bus(in);
        arm7 cpu = {assay_arm7_registers_of(in)};
        cpu.is.bus = &bus;
        arm7_step(&cpu, arm7_execute);
        const uint32_t next = cpu.is.pc, nop = cpu.size == 2 ? 0x46C0 : 0xE1A00000;
        bool is_free = !cpu.jumped && !rule_used(cpu.rules, ARM7_MULTIPLY_CARRY);
        uint32_t cells[8];
        for (size_t i = 0; i < cpu.size; i++) {
            cells[2 * i] = next + (uint32_t)i;
            cells[2 * i + 1] = nop >> 8 * i & 0xFF;
            is_free &= !assay_written_cell(&bus, cells[2 * i]);
        }
        if (!is_free) continue;
        in->list[IN_RAM] = memory_joined(in->list[IN_RAM], (list){cells, 2 * cpu.size}, memory);
        in->list[IN_RUN] = run_for(memory, ASSAY_RUN_INSTRUCTIONS, 2, 0);
        return NULL;
    }
}

void arm7_generate_no_op(draw *d, side *in)
{
    arm7 cpu = draw_start(d, false);
    lay_out(d, in, &cpu, 0xE1A00000); /* mov r0, r0 */
}
