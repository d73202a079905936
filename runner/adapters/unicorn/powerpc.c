/* gekko.cpu on Unicorn, as a PowerPC 750: the chip that Gekko extends. */
#include <assay/gekko_cpu.h>
#include <stdbool.h>
#include <unicorn/unicorn.h>

/* Unicorn's API reaches neither XER's flags, the SRRs nor the rounding mode in use, so two pieces
 * of code beyond the window move those through r0 to r2 and f0. */
enum { WINDOW = 0x10000, LOAD = WINDOW, SAVE = LOAD + 0x20, NEVER = 2 * WINDOW };
static const uint32_t helpers[] = {
    0x7C0103A6,                       /* mtxer r0 */
    0x7C3A03A6,                       /* mtsrr0 r1 */
    0x7C5B03A6,                       /* mtsrr1 r2 */
    0xFC02058E,                       /* mtfsf 1, f0 */
    [(SAVE - LOAD) / 4] = 0x7C0102A6, /* mfxer r0 */
    0x7C3A02A6,                       /* mfsrr0 r1 */
    0x7C5B02A6,                       /* mfsrr1 r2 */
};
static const uint32_t supervisor_with_fp = 0x2000;

static uc_engine *engine;
static uc_context *at_start;
static _Alignas(4096) uint8_t memory[WINDOW + 4096];

static void check(uc_err error)
{
    if (error) assay_abort(uc_strerror(error));
}

static void move(bool load, int reg, void *value)
{
    check(load ? uc_reg_write(engine, reg, value) : uc_reg_read(engine, reg, value));
}

static void move_plain_registers(bool load, assay_gekko_cpu *c)
{
    for (int i = 0; i < 32; i++) {
        move(load, UC_PPC_REG_0 + i, assay_gekko_gprs(c) + i);
        move(load, UC_PPC_REG_FPR0 + i, assay_gekko_ps0(c) + i);
    }
    move(load, UC_PPC_REG_CR, &c->cr);
    move(load, UC_PPC_REG_LR, &c->lr);
    move(load, UC_PPC_REG_CTR, &c->ctr);
    move(load, UC_PPC_REG_FPSCR, &c->fpscr);
    move(load, UC_PPC_REG_MSR, &c->msr);
}

static void move_hidden_registers(bool load, assay_gekko_cpu *c)
{
    uint32_t *const hidden[] = {&c->xer, &c->srr0, &c->srr1};
    const uint64_t mode = c->fpscr & 7;
    check(uc_reg_write(engine, UC_PPC_REG_MSR, &supervisor_with_fp));
    check(uc_reg_write(engine, UC_PPC_REG_FPR0, &mode));
    for (int i = 0; i < 3; i++) move(true, UC_PPC_REG_0 + i, hidden[i]);
    check(uc_emu_start(engine, load ? LOAD : SAVE, NEVER, 0, load ? 4 : 3));
    for (int i = 0; !load && i < 3; i++) move(false, UC_PPC_REG_0 + i, hidden[i]);
}

static bool is_gekkos_own(uint32_t word)
{
    const uint32_t primary = word >> 26, spr = (word >> 16 & 31) | (word >> 6 & 0x3E0);
    const bool moves_spr = primary == 31 && (word & 0x6FE) == 339 << 1;
    return primary == 4 || (primary & ~5U) == 56 || (moves_spr && spr >= 912 && spr <= 920);
}

/* Returns why the instruction could not be run, or NULL. */
static const char *step(assay_gekko_cpu *c)
{
    if (is_gekkos_own((uint32_t)assay_gekko_read(c->bus, c->pc, 4)))
        return "a 750 has no paired singles";
    check(uc_ctl_remove_cache(engine, (uint64_t)c->pc, (uint64_t)c->pc + 4));
    const uc_err error = uc_emu_start(engine, c->pc, c->pc + 4, 0, 1);
    move(false, UC_PPC_REG_PC, &c->pc);
    if (error == UC_ERR_EXCEPTION) return "Unicorn leaves exceptions to its host";
    if (error != UC_ERR_FETCH_UNMAPPED) check(error); /* a branch may lead anywhere */
    return NULL;
}

static void run(assay_gekko_cpu *c)
{
    const char *unsupported = NULL;
    memset(memory, 0, WINDOW);
    assay_spread(c->bus, memory, WINDOW);
    check(uc_context_restore(engine, at_start));
    move_hidden_registers(true, c);
    move_plain_registers(true, c);
    while (!unsupported && assay_running(c->bus, c->pc)) unsupported = step(c);
    if (unsupported) assay_unsupported(unsupported);
    move_plain_registers(false, c);
    move_hidden_registers(false, c);
    assay_collect(c->bus, memory, WINDOW);
}

static void adapter(assay_adapter *a)
{
    for (size_t i = 0; i < sizeof helpers; i++)
        memory[LOAD + i] = (uint8_t)(helpers[i / 4] >> (24 - 8 * (i % 4)));
    check(uc_open(UC_ARCH_PPC, UC_MODE_PPC32 | UC_MODE_BIG_ENDIAN, &engine));
    check(uc_ctl_set_cpu_model(engine, UC_CPU_PPC32_750_V3_1));
    check(uc_mem_map_ptr(engine, 0, sizeof memory, UC_PROT_ALL, memory));
    check(uc_context_alloc(engine, &at_start));
    check(uc_context_save(engine, at_start));

    a->name = "Unicorn (PowerPC 750)";
    assay_offer *offer = assay_gekko_cpu_offer(a, run);
    assay_window(offer, 0, WINDOW - 1);
    assay_without(offer, "ps1_*");
    assay_without(offer, "gqr*");
    assay_without(offer, "hid2");
}
ASSAY_MAIN(adapter)
