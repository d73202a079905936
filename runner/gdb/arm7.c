/* arm7 through GDB, which shows one mode's registers. That mode is always User. */
#include "models/arm7/cpu.h"
#include "models/arm7/thumb.h"
#include "runner/gdb/shuttle.h"

extern const suite arm7_suite;

enum { PC, R0, CPSR = offsetof(assay_arm7, cpsr) / sizeof(uint32_t) };

/* The obsolete ones are the FPA's. */
static const gdb_registers registers[] = {
    {15, 4, R0}, {1, 4, PC}, {8, 12, 0, GDB_OBSOLETE}, {1, 4, 0, GDB_OBSOLETE}, {1, 4, CPSR}, {0}};

static const gdb_bar bars[] = {{ARM7_SOFTWARE_INTERRUPT, GDB_EXCEPTION},
                               {ARM7_UNDEFINED, GDB_EXCEPTION},
                               {ARM7_RESTORE_STATUS, GDB_PRIVILEGED},
                               {ARM7_COMPARE_RESTORES, GDB_PRIVILEGED},
                               {ARM7_USER_BANK, GDB_PRIVILEGED},
                               {ARM7_UNPREDICTABLE, "what is unpredictable may take an exception"},
                               {ARM7_RESERVED_BITS, "what is unpredictable may take an exception"},
                               {ARM7_EMPTY_LIST, "later ARMs take an exception at an empty list"},
                               {0}};

static unsigned instruction_size(const side *state) { return state->field[CPSR] & ARM7_T ? 2 : 4; }

static uint32_t as_arm(const gdb_case *c, uint32_t code)
{
    if (instruction_size(&c->in) == 4) return code;
    const thumb_form *form = thumb_decode(code);
    return form->layout == THUMB_CALL ? 0xEB000000 : thumb_to_arm(form, code);
}

/* QEMU joins the first half to whatever follows, and runs both in one step. */
static bool is_half_a_call(const gdb_case *c, uint32_t code, uint32_t address)
{
    if (instruction_size(&c->in) == 4 || code >> 11 != 0x1E) return false;
    return !is_program(&c->in) || address + 2 > c->in.list[IN_RUN].word[2] ||
           gdb_instruction(&gdb_arm7, c, address + 2, 2) >> 11 != 0x1F;
}

static bool is_unaligned(rule_set used)
{
    return rule_used(used, ARM7_LOAD_ROTATES) || rule_used(used, ARM7_STORE_ALIGNS) ||
           rule_used(used, ARM7_ODD_HALFWORD) || rule_used(used, ARM7_ODD_SIGNED_HALFWORD) ||
           rule_used(used, ARM7_BLOCK_ALIGNS);
}

/* These hold whatever the condition, which a faulty stub may misjudge. */
static const char *refusal(gdb_case *c, uint32_t code, uint32_t address)
{
    const uint32_t word = as_arm(c, code);
    const arm7_action action = arm7_action_of(word);
    if ((c->in.field[CPSR] & ARM7_MODE) != ARM7_USR) return GDB_PRIVILEGED;
    if (action >= ARM7_DOES_SWI || word >> 28 == 15) return GDB_EXCEPTION;
    c->is_unaligned = is_unaligned(c->rules);
    if (c->is_unaligned && (action == ARM7_DOES_SWAP || action == ARM7_DOES_BLOCK))
        return "later ARMs take an exception at an unaligned SWP, LDM or STM";
    if (action == ARM7_DOES_EXCHANGE && !gdb_is_single(c)) return "it may change state midway";
    if (is_half_a_call(c, code, address)) return "QEMU takes an exception at half of a BL";
    return NULL;
}

/* The shuttle. A head is r0 to r15, the flags, and where to enter. */
enum { FLAGS = 16, ENTRY, HEAD };
enum { ENTER_ARM = GDB_ORIGIN + 4 * 8, SAVE = GDB_ORIGIN + 4 * 9 };

static const uint32_t loop[] = {
    0xE59F07F8, /* next:  ldr r0, current */
    0xEB000010, /*        bl swap */
    0xE5901040, /*        ldr r1, [r0, #4 * FLAGS] */
    0xE128F001, /*        msr cpsr_f, r1 */
    0xE2801020, /*        add r1, r0, #4 * 8 */
    0xE8917F00, /*        ldmia r1, {r8-r14} */
    0xE5901044, /*        ldr r1, [r0, #4 * ENTRY] */
    0xE12FFF11, /*        bx r1 */
    0xE890FFFF, /* enter: ldmia r0, {r0-r15} */
    0xE58F07D8, /* save:  str r0, spare */
    0xE59F07D0, /*        ldr r0, current */
    0xE9807FFE, /*        stmib r0, {r1-r14} */
    0xE59F17CC, /*        ldr r1, spare */
    0xE5801000, /*        str r1, [r0] */
    0xE10F1000, /*        mrs r1, cpsr */
    0xE5801040, /*        str r1, [r0, #4 * FLAGS] */
    0xEB000001, /*        bl swap */
    0xE58F17B4, /*        str r1, current */
    0xEAFFFFEC, /*        b next */
    0xE2801048, /* swap:  add r1, r0, #4 * HEAD */
    0xE4912004, /*        ldr r2, [r1], #4 */
    0xE2522001, /* word:  subs r2, r2, #1 */
    0x41A0F00E, /*        movmi pc, lr */
    0xE4913004, /*        ldr r3, [r1], #4 */
    0xE5914000, /*        ldr r4, [r1] */
    0xE5935000, /*        ldr r5, [r3] */
    0xE5834000, /*        str r4, [r3] */
    0xE4815004, /*        str r5, [r1], #4 */
    0xEAFFFFF7, /*        b word */
};

static void assemble(gdb_code *code)
{
    for (size_t i = 0; i < COUNT_OF(loop); i++) gdb_emit(code, 4, loop[i]);
}

static bool can_ride(const gdb_case *c, uint32_t word)
{
    const arm7_action action = arm7_action_of(word);
    const bool names_pc =
        action == ARM7_DOES_BLOCK ? word >> ARM7_PC & 1 : (word >> 12 & 15) == ARM7_PC;
    const bool based_on_pc = action != ARM7_DOES_DATA && (word >> 16 & 15) == ARM7_PC;
    return action <= ARM7_DOES_BLOCK && !names_pc && !based_on_pc && !c->is_unaligned;
}

/* A branch to `save` follows the instruction. In Thumb state, `ldmia r0!, {r0-r7}` comes before
 * it, and `bx pc` after it, on a word's boundary. */
static bool pack(const gdb_case *c, uint32_t reserved, gdb_record *r)
{
    enum { LOAD_LOW = 0xC8FF, NOP = 0x46C0, TO_ARM = NOP << 16 | 0x4778, REACH = 1 << 25 };
    const uint32_t pc = (uint32_t)c->in.field[PC], size = instruction_size(&c->in);
    const uint32_t code = gdb_instruction(&gdb_arm7, c, pc, size);
    if (!can_ride(c, as_arm(c, code)) || reserved + SAVE - pc >= REACH) return false;
    for (unsigned i = 0; i < 15; i++) r->head[i] = (uint32_t)c->in.field[R0 + i];
    r->head[ARM7_PC] = pc;
    r->head[FLAGS] = (uint32_t)c->in.field[CPSR] & ARM7_FLAGS;
    r->head[ENTRY] = size == 4 ? reserved + ENTER_ARM : pc - 1;

    if (size == 4) {
        gdb_frame(r, pc, code);
    } else if (pc & 2) {
        gdb_frame(r, pc - 2, code << 16 | LOAD_LOW);
    } else {
        gdb_frame(r, pc - 4, (uint32_t)LOAD_LOW << 16);
        gdb_frame(r, pc, NOP << 16 | code);
    }
    if (size == 2) gdb_frame(r, (pc & ~3U) + 4, TO_ARM);
    const uint32_t last = r->frame[r->framing - 1].address + 4;
    gdb_frame(r, last, 0xEA000000 | (reserved + SAVE - (last + 8)) / 4);
    return true;
}

/* The shuttle runs with I, F and T clear, so any of them that is set has changed. */
static void unpack(gdb_case *c, const uint32_t *head)
{
    for (unsigned i = 0; i < 15; i++) c->got[R0 + i] = head[i];
    c->got[PC] += instruction_size(&c->in);
    c->got[CPSR] = head[FLAGS] ^ (c->in.field[CPSR] & (ARM7_I | ARM7_F | ARM7_T));
}

static const gdb_shuttle shuttle = {assemble, HEAD,  ENTRY, (const gdb_standing[]){{0}},
                                    pack,     unpack};

const gdb_target gdb_arm7 = {
    .suite = &arm7_suite,
    .elf_machine = 40,
    .elf_flags = 0x05000000, /* EABI 5 */
    .ram = {0x02000000, 0x03FFFFFF},
    .registers = registers,
    .without = (const char *const[]){"r8_fiq", "r9_fiq", "r10_fiq", "r11_fiq", "r12_fiq", "r13_*",
                                     "r14_*", "spsr_*", NULL},
    .pc = PC,
    .r0 = R0,
    .status = CPSR,
    .calm_status = ARM7_USR,
    .helpers = {0xEAFFFFFE, 0xE5C10000}, /* b .; strb r0, [r1] */
    .instruction_size = instruction_size,
    .bars = bars,
    .refusal = refusal,
    .shuttle = &shuttle,
};
