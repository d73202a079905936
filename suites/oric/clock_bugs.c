/* oric.clock: planted bugs. Each makes the parts of a step in its own way, or loses part of a
 * state. */
#include "suites/oric/clock.h"

static uint32_t idle_after_branch(void *state)
{
    clock_core *core = state;
    core->owed = !core->owed && oric_after_untaken_branch(&core->now);
    if (!core->owed) return clock_machine.step(core);
    via_tick(&core->now.via);
    clock_count(core);
    return 0;
}

static uint32_t ula_first(void *state)
{
    clock_core *core = state;
    clock_count(core);
    clock_access(core);
    via_tick(&core->now.via);
    return 1;
}

static uint32_t via_first(void *state)
{
    clock_core *core = state;
    via_tick(&core->now.via);
    clock_access(core);
    clock_count(core);
    return 1;
}

static uint32_t via_by_instruction(void *state)
{
    clock_core *core = state;
    clock_access(core);
    core->owed++;
    for (; core->owed && oric_between_instructions(&core->now); core->owed--)
        via_tick(&core->now.via);
    clock_count(core);
    return 1;
}

static uint32_t ula_by_instruction(void *state)
{
    clock_core *core = state;
    clock_access(core);
    via_tick(&core->now.via);
    core->owed++;
    for (; core->owed && oric_between_instructions(&core->now); core->owed--) clock_count(core);
    return 1;
}

/* The first step of an instruction makes all its accesses, and the others only wait. */
static uint32_t cpu_by_instruction(void *state)
{
    clock_core *core = state;
    uint32_t made = 0;
    if (!core->owed) {
        for (; !made || !oric_between_instructions(&core->now); made++) clock_access(core);
        core->owed = made;
    }
    core->owed--;
    via_tick(&core->now.via);
    clock_count(core);
    return made;
}

static void load_without_beam(void *state)
{
    clock_core *core = state;
    clock_machine.load(core);
    core->now.ula.line = core->now.ula.column = 0;
}

static void load_without_attributes(void *state)
{
    clock_machine.load(state);
    ula_begin_line(&((clock_core *)state)->now.ula);
}

static void load_disarmed(void *state)
{
    via6522 *via = &((clock_core *)state)->now.via;
    clock_machine.load(state);
    via->t1.armed = via->t2.armed = false;
}

static int save_at_frame_end(void *state)
{
    const oric_ula *ula = &((clock_core *)state)->now.ula;
    return !ula->line && !ula->column && clock_machine.save(state);
}

#define CLOCK_BUG(name, member, bent)                     \
    static void name(const side *in, side *out, trial *t) \
    {                                                     \
        assay_oric_machine machine = clock_machine;       \
        machine.member = bent;                            \
        clock_answer(&machine, in, out, t);               \
    }

CLOCK_BUG(empty_step, step, idle_after_branch)
CLOCK_BUG(early_ula, step, ula_first)
CLOCK_BUG(early_via, step, via_first)
CLOCK_BUG(batched_via, step, via_by_instruction)
CLOCK_BUG(batched_ula, step, ula_by_instruction)
CLOCK_BUG(batched_cpu, step, cpu_by_instruction)
CLOCK_BUG(lost_beam, load, load_without_beam)
CLOCK_BUG(lost_attributes, load, load_without_attributes)
CLOCK_BUG(lost_timers, load, load_disarmed)
CLOCK_BUG(late_save, save, save_at_frame_end)

const planted_bug clock_bugs[CLOCK_BUGS] = {
    {"oric-empty-step-after-untaken-branch",
     "An untaken branch costs the machine a step with no bus access, so the beam gains on the CPU "
     "(shipped in Phosphoric).",
     CLOCK_UNTAKEN_BRANCH, empty_step},
    {"oric-ula-before-cpu",
     "The ULA fetches before the CPU's write in the same cycle (shipped in Phosphoric).",
     CLOCK_WRITE_SHOWS, early_ula},
    {"oric-via-before-cpu", "The VIA is clocked before the CPU's access.", CLOCK_CPU_BEFORE_VIA,
     early_via},
    {"oric-via-in-batches",
     "The VIA gets its clocks at the end of each instruction (shipped in Phosphoric).",
     CLOCK_VIA_EACH_STEP, batched_via},
    {"oric-ula-in-batches", "The ULA catches up at the end of each instruction.",
     CLOCK_ULA_EACH_STEP, batched_ula},
    {"oric-cpu-in-batches", "An instruction makes all its accesses in its first step.",
     CLOCK_ONE_ACCESS, batched_cpu},
    {"oric-state-loses-beam",
     "A loaded state starts at the top of a frame (shipped in Phosphoric).", CLOCK_RESUMES_BEAM,
     lost_beam},
    {"oric-state-loses-attributes",
     "A state lacks the line's ink, paper and style (shipped in Phosphoric).",
     CLOCK_RESUMES_PICTURE, lost_attributes},
    {"oric-state-disarms-timers", "A state does not say whether the timers are armed.",
     CLOCK_RESUMES_VIA, lost_timers},
    {"oric-saves-between-frames", "A state can be saved only between frames.", CLOCK_SAVES,
     late_save},
};
