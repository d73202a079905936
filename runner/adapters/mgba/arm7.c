/* arm7 on libmgba. It is a whole Game Boy Advance, since mGBA's memory, and not its processor,
 * rotates loads and does the work of LDM and STM. */
#include <mgba/flags.h>

#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/gba/core.h>
#include <mgba/internal/arm/isa-inlines.h>
#include <mgba/internal/gba/gba.h>

#include "runner/adapters/gba_ram.h"

static struct ARMCore *cpu;

static void move(bool load, int32_t *theirs, uint32_t *ours)
{
    if (load) *theirs = (int32_t)*ours;
    if (!load) *ours = (uint32_t)*theirs;
}

static void set_cpsr(uint32_t status)
{
    cpu->cpsr.packed = (int32_t)status;
    _ARMReadCPSR(cpu);
}

static void move_banks(bool load, assay_arm7 *c)
{
    static const uint32_t modes[] = ASSAY_ARM7_MODES;
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        set_cpsr(modes[i]);
        for (unsigned n = 0; n < 15; n++)
            move(load, &cpu->gprs[n], assay_arm7_register(c, modes[i], n));
        if (i) move(load, &cpu->spsr.packed, assay_arm7_spsr(c, modes[i]));
        if (!i) cpu->spsr.packed = 0;
    }
}

/* Between instructions, r15 is one instruction ahead. */
static uint32_t next_instruction(void)
{
    return (uint32_t)cpu->gprs[ARM_PC] - _ARMInstructionLength(cpu);
}

static void run(assay_arm7 *c)
{
    for (const gba_ram *ram = gba_rams; ram < gba_rams + GBA_RAMS; ram++)
        memset(ram->bytes, 0, ram->size);
    gba_spread(c->bus);
    move_banks(true, c);
    set_cpsr(c->cpsr);
    cpu->gprs[ARM_PC] = (int32_t)c->pc;
    (cpu->cpsr.t ? ThumbWritePC : ARMWritePC)(cpu);
    while (assay_running(c->bus, next_instruction())) ARMRun(cpu);
    c->pc = next_instruction();
    c->cpsr = (uint32_t)cpu->cpsr.packed;
    move_banks(false, c);
    gba_collect(c->bus);
}

/* No time passes for the rest of the machine. */
static void skip_events(struct ARMCore *core)
{
    core->cycles = 0;
    core->nextEvent = INT32_MAX;
}

/* As with a BIOS file. Without one, mGBA would do the BIOS's work itself. */
static void take_swi(struct ARMCore *core, int comment)
{
    (void)comment;
    ARMRaiseSWI(core);
}

static void say_nothing(struct mLogger *logger, int category, enum mLogLevel level,
                        const char *format, va_list values)
{
    (void)logger, (void)category, (void)level, (void)format, (void)values;
}

static void adapter(assay_adapter *a)
{
    static struct mLogger silence = {.log = say_nothing};
    struct mCore *core = GBACoreCreate();
    mLogSetDefaultLogger(&silence);
    if (!core->init(core)) assay_abort("mGBA did not start");
    mCoreInitConfig(core, NULL);
    core->reset(core);
    struct GBA *gba = core->board;
    gba->idleOptimization = IDLE_LOOP_IGNORE;
    gba_rams[0].bytes = (uint8_t *)gba->memory.wram;
    gba_rams[1].bytes = (uint8_t *)gba->memory.iwram;
    cpu = core->cpu;
    cpu->irqh.processEvents = skip_events;
    cpu->irqh.swi16 = cpu->irqh.swi32 = take_swi;

    a->name = "mGBA";
    gba_offer(a, run);
}
ASSAY_MAIN(adapter)
