/* arm7 on Unicorn, as a TI925T: its only ARMv4T. */
#include <stdbool.h>
#include <unicorn/unicorn.h>

#include "runner/adapters/gba_ram.h"

enum { THUMB = 0x20, SYSTEM_MODE = 0x1F, NEVER = 0x7FFFFFF0 };

static uc_engine *engine;
static uc_context *at_start;

static void check(uc_err error)
{
    if (error) assay_abort(uc_strerror(error));
}

static void move(bool load, int reg, uint32_t *value)
{
    check(load ? uc_reg_write(engine, reg, value) : uc_reg_read(engine, reg, value));
}

/* Writing CPSR swaps the banks in. */
static void move_banks(bool load, assay_arm7 *c)
{
    uint32_t modes[] = ASSAY_ARM7_MODES;
    modes[0] = SYSTEM_MODE;
    for (uint32_t *mode = modes; mode < modes + sizeof modes / sizeof *modes; mode++) {
        move(true, UC_ARM_REG_CPSR, mode);
        for (unsigned n = 0; n < 13; n++)
            move(load, UC_ARM_REG_R0 + (int)n, assay_arm7_register(c, *mode, n));
        move(load, UC_ARM_REG_SP, assay_arm7_register(c, *mode, 13));
        move(load, UC_ARM_REG_LR, assay_arm7_register(c, *mode, 14));
        if (mode > modes) move(load, UC_ARM_REG_SPSR, assay_arm7_spsr(c, *mode));
    }
}

/* Returns why the instruction could not be run, or NULL. */
static const char *step(assay_arm7 *c)
{
    check(uc_ctl_remove_cache(engine, (uint64_t)c->pc, (uint64_t)c->pc + 4));
    const uc_err error = uc_emu_start(engine, c->pc | !!(c->cpsr & THUMB), NEVER, 0, 1);
    move(false, UC_ARM_REG_PC, &c->pc);
    move(false, UC_ARM_REG_CPSR, &c->cpsr);
    if (error == UC_ERR_EXCEPTION || error == UC_ERR_INSN_INVALID)
        return "Unicorn leaves exceptions to its host";
    if (error != UC_ERR_FETCH_UNMAPPED) check(error); /* a branch may lead anywhere */
    return NULL;
}

static void run(assay_arm7 *c)
{
    const char *unsupported = NULL;
    for (const gba_ram *ram = gba_rams; ram < gba_rams + GBA_RAMS; ram++)
        memset(ram->bytes, 0, ram->size);
    gba_spread(c->bus);
    check(uc_context_restore(engine, at_start));
    move_banks(true, c);
    move(true, UC_ARM_REG_CPSR, &c->cpsr);
    while (!unsupported && assay_running(c->bus, c->pc)) unsupported = step(c);
    if (unsupported) assay_unsupported(unsupported);
    move_banks(false, c);
    gba_collect(c->bus);
}

static void adapter(assay_adapter *a)
{
    static _Alignas(4096) uint8_t memory[GBA_RAMS][GBA_LARGER_RAM];
    check(uc_open(UC_ARCH_ARM, UC_MODE_ARM, &engine));
    check(uc_ctl_set_cpu_model(engine, UC_CPU_ARM_TI925T));
    for (size_t i = 0; i < GBA_RAMS; i++) {
        gba_rams[i].bytes = memory[i];
        check(uc_mem_map_ptr(engine, gba_rams[i].first, gba_rams[i].size, UC_PROT_ALL, memory[i]));
    }
    check(uc_context_alloc(engine, &at_start));
    check(uc_context_save(engine, at_start));

    a->name = "Unicorn (TI925T)";
    gba_offer(a, run);
}
ASSAY_MAIN(adapter)
