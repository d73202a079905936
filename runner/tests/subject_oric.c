/* An Oric attached as the headers show. Like many emulators it saves only between instructions,
 * and its picture is cleared when it starts. */
#include "models/oric/machine.h"

static oric_machine oric, kept;
static uint32_t screen[ASSAY_ORIC_WIDTH * ASSAY_ORIC_HEIGHT];

static void frame(assay_oric_ula *c)
{
    uint32_t cycle = 0, next = 0;
    assay_oric_load_video(oric.ram, c->ram);
    oric.ula = ula_at_top(c->hires, c->hz60, c->blink_hidden);
    do {
        assay_oric_ula_write(c, cycle++, &next, oric.ram);
        oric_count(&oric, screen, &(rule_set){0});
    } while (oric.ula.line || oric.ula.column);
    c->image = assay_oric_image(screen);
    c->frame_cycles = cycle;
}

static void start(void *core, const uint8_t *ram)
{
    oric_start(core, ram);
    memset(screen, 0, sizeof screen);
}

static uint32_t step(void *core)
{
    static assay_bus_storage scratch;
    oric_machine *m = core;
    oric_access(m, &scratch);
    via_tick(&m->via);
    oric_count(m, screen, &(rule_set){0});
    return 1;
}

static void look(void *core, assay_oric_view *view)
{
    const oric_machine *m = core;
    *view =
        (assay_oric_view){m->ula.line, m->ula.column, m->via.t1.count, m->via.t2.count, m->via.ifr};
}

static uint32_t peek(void *core, uint32_t address) { return ((oric_machine *)core)->ram[address]; }

static void picture(void *core, uint32_t *pixels)
{
    (void)core;
    memcpy(pixels, screen, sizeof screen);
}

static int save(void *core)
{
    kept = *(oric_machine *)core;
    return oric_between_instructions(core);
}

static void load(void *core) { *(oric_machine *)core = kept; }

static void run(assay_oric_clock *c)
{
    static const assay_oric_machine machine = {start, step, look, peek, picture, save, load};
    assay_oric_clock_run(c, &machine, &oric);
}

static void adapter(assay_adapter *a)
{
    assay_oric_ula_offer(a, frame);
    assay_oric_clock_offer(a, run);
}

ASSAY_MAIN(adapter)
