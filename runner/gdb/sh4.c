/* sh4 through GDB, which shows neither the other bank of the FPU nor the store queues. */
#include "models/sh4/cpu.h"
#include "runner/gdb/shuttle.h"

extern const suite sh4_suite;

#define AT ASSAY_SH4_PLACE

/* The block ends with both banks of r0 to r7, which overwrite the first eight registers. */
static const gdb_registers registers[] = {
    /* clang-format off */
    {16, 4, AT(r0)}, {1, 4, AT(pc)}, {1, 4, AT(pr)}, {1, 4, AT(gbr)}, {1, 4, AT(vbr)},
    {1, 4, AT(mach)}, {1, 4, AT(macl)}, {1, 4, AT(sr)}, {1, 4, AT(fpul)}, {1, 4, AT(fpscr)},
    {16, 4, AT(fr0)}, {1, 4, AT(ssr)}, {1, 4, AT(spc)},
    {8, 4, AT(r0), GDB_COPY}, {8, 4, AT(r0), GDB_COPY}, {0}
    /* clang-format on */
};

#define HIDDEN "it uses registers that GDB does not show"

static const gdb_bar bars[] = {{SH4_SLOT_ILLEGAL, GDB_EXCEPTION},
                               {SH4_ILLEGAL, GDB_EXCEPTION},
                               {SH4_FPU_DISABLED, GDB_EXCEPTION},
                               {SH4_ADDRESS_ERROR, GDB_EXCEPTION},
                               {SH4_DENORMAL_TRAPS, GDB_EXCEPTION},
                               {SH4_FPU_TRAP, GDB_EXCEPTION},
                               {SH4_UNSETTLED, "what is unsettled may take an exception"},
                               {SH4_QUEUE_AREA, HIDDEN},
                               {SH4_QUEUE_FILL, HIDDEN},
                               {SH4_AREA_BITS, HIDDEN},
                               {SH4_FLOAT_BANKS, HIDDEN},
                               {0}};

static unsigned instruction_size(const side *state)
{
    (void)state;
    return 2;
}

static bool is_delayed(uint32_t word) { return sh4_is_delayed(sh4_decode(word)); }

static const char *float_refusal(gdb_case *c, const sh4_form *form, uint32_t word)
{
    const uint64_t fpscr = c->in.field[AT(fpscr)] | c->want.field[AT(fpscr)];
    const bool names_odd = (sh4_names(form, SH4_FRN) && sh4_n(word) & 1) ||
                           (sh4_names(form, SH4_FRM) && sh4_m(word) & 1);
    c->needs_preparing = true; /* QEMU's rounding mode follows only an LDS */
    if (form->operation >= SH4_FIPR) return "QEMU takes an exception at FIPR, FTRV, FSCA and FSRRA";
    if (form->operation >= SH4_FADD && fpscr >> SH4_ENABLES_AT & 31)
        return "it may enable a floating-point exception";
    const bool may_be_pair = form->operation == SH4_MOVE && !sh4_names(form, SH4_FPUL);
    return may_be_pair && names_odd && rule_used(c->rules, SH4_PAIR_MOVE) ? HIDDEN : NULL;
}

static const char *refusal(gdb_case *c, uint32_t word, uint32_t address)
{
    const sh4_form *form = sh4_decode(word);
    if (form->operation == SH4_UNDEFINED || form->operation == SH4_TRAPA) return GDB_EXCEPTION;
    if (sh4_is_privileged(form)) return GDB_PRIVILEGED;
    if (form->operation == SH4_CACHE) return "a cache instruction may take an exception";
    if ((word & 0xFF80) == 0xEF80)
        return "to Linux, a negative constant in r15 starts an atomic run";
    const uint64_t pointers = c->in.field[AT(r0) + sh4_n(word)] | c->in.field[AT(r0) + sh4_m(word)];
    if (form->operation == SH4_MAC && form->size == 2 && (pointers & 3 || !gdb_is_single(c)))
        return "QEMU's MAC.W reads long words, and takes an exception unless they are aligned";
    if (sh4_is_delayed(form) && c->want.field[AT(pc)] == address + 2)
        return "a branch to its own slot looks like half a step";
    return sh4_uses_fpu(form) ? float_refusal(c, form, word) : NULL;
}

const gdb_target gdb_sh4 = {
    .suite = &sh4_suite,
    .elf_machine = 42,
    .elf_flags = 9, /* EF_SH4 */
    .ram = {0x0C000000, 0x0D00FFFF},
    .registers = registers,
    .without = (const char *const[]){"r0_*", "r1_*", "r2_*", "r3_*", "r4_*", "r5_*", "r6_*", "r7_*",
                                     "xf*", "sgr", "dbr", "qacr*", "sq*", NULL},
    .pc = AT(pc),
    .r0 = AT(r0),
    .status = AT(sr),
    .helpers = {0x0009AFFE, 0x00092100, 0x0009406A}, /* bra .; mov.b r0, @r1; lds r0, fpscr */
    .prepared = AT(fpscr),
    .instruction_size = instruction_size,
    .bars = bars,
    .refusal = refusal,
    .is_delayed = is_delayed,
    .shuttle = &gdb_sh4_shuttle,
};
