/* gekko.cpu through GDB, which knows it as a 32-bit PowerPC. */
#include "models/gekko/cpu.h"
#include "runner/gdb/shuttle.h"

extern const suite gekko_cpu_suite;

static const gdb_registers registers[] = {{32, 4, GEKKO_R0}, {32, 8, GEKKO_F0},   {1, 4, GEKKO_PC},
                                          {1, 4, GEKKO_MSR}, {1, 4, GEKKO_CR},    {2, 4, GEKKO_LR},
                                          {1, 4, GEKKO_XER}, {1, 4, GEKKO_FPSCR}, {0}};

static const gdb_bar bars[] = {{CPU_EXCEPTION, GDB_EXCEPTION}, {0}};

static unsigned instruction_size(const side *state)
{
    (void)state;
    return 4;
}

/* In user mode, QEMU interrupts at an enabled exception whatever MSR says. Stubs agree on what is
 * invalid or a division by zero, but not on the exceptions that come of rounding. */
static bool may_interrupt(const gdb_case *c, gekko_action action)
{
    const uint32_t of_rounding = FPSCR_OE | FPSCR_UE | FPSCR_XE;
    const uint64_t fpscr = c->in.field[GEKKO_FPSCR] | c->want.field[GEKKO_FPSCR];
    const bool may_enable = action == GEKKO_MOVE_TO_FPSCR || action == GEKKO_MOVE_FPSCR_BIT;
    if (!gdb_is_single(c)) return may_enable || fpscr & (of_rounding | FPSCR_VE | FPSCR_ZE);
    return fpscr & FPSCR_FEX || (action == GEKKO_FLOAT && fpscr & of_rounding);
}

static const char *refusal(gdb_case *c, uint32_t word, uint32_t address)
{
    const gekko_instruction in = gekko_decode(word);
    (void)address;
    if (!gekko_is_valid(&in, (uint32_t)c->in.field[GEKKO_XER])) return GDB_EXCEPTION;
    const gekko_action action = in.form->action;
    if (in.form->traits & GEKKO_PS) return "GDB's PowerPC has no paired singles";
    if (action == GEKKO_SYSTEM_CALL || (action == GEKKO_TRAP && !gdb_is_single(c)))
        return GDB_EXCEPTION;
    /* Bit 4 of an SPR's number keeps it for the supervisor. */
    if (in.form->traits & GEKKO_SUPERVISOR || (action == GEKKO_MOVE_SPR && word >> 20 & 1))
        return GDB_PRIVILEGED;
    if (in.spare) return "other PowerPCs take an exception at its spare bits";
    if (in.form->traits & GEKKO_FP && may_interrupt(c, action))
        return "it may raise an enabled floating-point exception";
    return NULL;
}

const gdb_target gdb_gekko = {
    .suite = &gekko_cpu_suite,
    .is_big_endian = true,
    .elf_machine = 20,
    .ram = {0x1000, 0x0100FFFF},
    .registers = registers,
    .without = (const char *const[]){"ps1_*", "gqr*", "hid2", "srr*", NULL},
    .pc = GEKKO_PC,
    .r0 = GEKKO_R0,
    .status = GEKKO_MSR,
    .calm_status = MSR_FP,
    .helpers = {0x48000000, 0x98010000}, /* b .; stb r0, 0(r1) */
    .instruction_size = instruction_size,
    .bars = bars,
    .refusal = refusal,
    .shuttle = &gdb_gekko_shuttle,
};
