/* via6522: planted bugs. Each drives the model's steps in its own way. */
#include "suites/via6522/via.h"

static void count_at_once(void *state, uint32_t reg, uint32_t value)
{
    via6522 *via = state;
    via_device.write(via, reg, value);
    if (reg == ASSAY_VIA_T1CH) via->t1.loading = false;
    if (reg == ASSAY_VIA_T2CH) via->t2.loading = false;
}

/* Defines `name`, which runs `after` on the state after each tick. */
#define AFTER_EACH_TICK(name, after)              \
    static void name(void *state, uint32_t ticks) \
    {                                             \
        for (; ticks; ticks--) {                  \
            via_tick(state);                      \
            after(state);                         \
        }                                         \
    }

static void drop_one_shot_reload(via6522 *via)
{
    if (!(via->acr & VIA_ACR_CONTINUOUS)) via->t1.loading = false;
}

static void reload_at_once(via6522 *via)
{
    if (!via->t1.loading || !(via->acr & VIA_ACR_CONTINUOUS)) return;
    via->t1.count = via->t1.latch;
    via->t1.loading = false;
}

static void keep_t1_armed(via6522 *via) { via->t1.armed |= via->t1.fired; }
static void keep_t2_armed(via6522 *via) { via->t2.armed |= via->t2.fired; }
static void forget_low_wrap(via6522 *via) { via->t2_low_wrapped &= via->sr.known; }

AFTER_EACH_TICK(run_on, drop_one_shot_reload)
AFTER_EACH_TICK(short_period, reload_at_once)
AFTER_EACH_TICK(t1_repeats, keep_t1_armed)
AFTER_EACH_TICK(t2_repeats, keep_t2_armed)
AFTER_EACH_TICK(no_low_reload, forget_low_wrap)

static readout pb7_by_direction(void *state, uint32_t reg)
{
    via6522 *via = state;
    readout r = via_read(via, reg);
    if (reg == ASSAY_VIA_ORB && !(via->ddrb & 0x80)) r.value |= 0x80;
    return r;
}

static void pb7_stays(void *state, uint32_t reg, uint32_t value)
{
    via6522 *via = state;
    const bool was_low = via->pb7_low;
    via_device.write(via, reg, value);
    if (reg == ASSAY_VIA_ACR) via->pb7_low = was_low;
}

static void latch_keeps_flag(void *state, uint32_t reg, uint32_t value)
{
    via6522 *via = state;
    const uint8_t flags = via->ifr;
    via_device.write(via, reg, value);
    if (reg == ASSAY_VIA_T1LH) via->ifr = flags;
}

static void clear_wins(void *state, uint32_t reg, uint32_t value)
{
    via6522 *via = state;
    if (reg == ASSAY_VIA_IFR) via->t1.fired = false;
    via_device.write(via, reg, value);
}

static void mode_at_once(void *state, uint32_t reg, uint32_t value)
{
    via6522 *via = state;
    via_device.write(via, reg, value);
    via->counts_pulses = via->acr & VIA_ACR_PULSES;
}

static void deaf_to_own_pulses(void *state, uint32_t reg, uint32_t value)
{
    via6522 *via = state;
    via_device.write(via, reg, value);
    via->pb6_fell = false;
}

static readout read_restarts(void *state, uint32_t reg)
{
    via6522 *via = state;
    if (reg == ASSAY_VIA_SR && via_shift_mode(via) % 4 == 2) via->sr.due = 0;
    return via_read(via, reg);
}

DEVICE_BUG(too_low, via_device, .write = count_at_once)
DEVICE_BUG(no_reload, via_device, .advance = run_on)
DEVICE_BUG(needs_ddrb, via_device, .read = pb7_by_direction)
DEVICE_BUG(period, via_device, .advance = short_period)
DEVICE_BUG(t1_again, via_device, .advance = t1_repeats)
DEVICE_BUG(t2_again, via_device, .advance = t2_repeats)
DEVICE_BUG(t2_plain, via_device, .advance = no_low_reload)
DEVICE_BUG(pb7_low, via_device, .write = pb7_stays)
DEVICE_BUG(keeps_flag, via_device, .write = latch_keeps_flag)
DEVICE_BUG(loses_flag, via_device, .write = clear_wins)
DEVICE_BUG(early_mode, via_device, .write = mode_at_once)
DEVICE_BUG(deaf, via_device, .write = deaf_to_own_pulses)
DEVICE_BUG(stalls, via_device, .read = read_restarts)

const planted_bug via_bugs[VIA_BUGS] = {
    {"via-counters-one-too-low",
     "Both counters read one too low after a load (shipped in Phosphoric).", VIA_T1_COUNTS,
     too_low},
    {"via-one-shot-does-not-reload",
     "In one-shot mode timer 1 runs on through $FFFE (shipped in Phosphoric).",
     VIA_T1_ONE_SHOT_RELOADS, no_reload},
    {"via-pb7-needs-ddrb",
     "Timer 1's output is read only if DDRB.7 is set (shipped in Phosphoric).",
     VIA_PB7_ANY_DIRECTION, needs_ddrb},
    {"via-period-one-short",
     "In continuous mode timer 1 never reads $FFFF, so its period is N + 1.", VIA_T1_RELOADS,
     period},
    {"via-one-shot-fires-again", "Timer 1 raises its flag at every expiry in one-shot mode too.",
     VIA_T1_DISARMS, t1_again},
    {"via-t2-fires-again", "Timer 2 raises its flag each time that it passes zero.",
     VIA_T2_ONE_FLAG, t2_again},
    {"via-t2-ignores-shift-mode",
     "Timer 2's low byte does not reload while the shift register is unused.", VIA_T2_SHIFT_RELOAD,
     t2_plain},
    {"via-pb7-low-after-plain-start",
     "A timer started with ACR.7 clear shows PB7 low once it is set.", VIA_PB7_STARTS_HIGH,
     pb7_low},
    {"via-latch-write-keeps-flag", "A write of T1L-H leaves the flag set.", VIA_T1_LATCH_CLEARS,
     keeps_flag},
    {"via-clear-beats-expiry", "A write of IFR in the cycle of expiry loses the flag.",
     VIA_T1_EXPIRY_WINS, loses_flag},
    {"via-t2-mode-at-once", "A change of ACR.5 acts in the same cycle.", VIA_T2_MODE_LATE,
     early_mode},
    {"via-ignores-own-pulses", "Timer 2 does not count the falls of PB6 that port B causes.",
     VIA_T2_PULSES, deaf},
    {"via-read-stalls-shift",
     "In modes 2 and 6, each read of SR holds the shift clock for a cycle.", VIA_SHIFT_BY_CLOCK,
     stalls},
};
