/* The 6522 VIA, cycle by cycle, with every input pin high and still. Evidence: values that test
 * programs read from the chips of BBC Micros and VIC-20s, and for the rest the data sheet. */
#ifndef MODELS_VIA6522_VIA_H
#define MODELS_VIA6522_VIA_H

#include "models/readout.h"

enum {
    VIA_FLAGS_CLEAR, /* first, since it explains the state that a case starts in */
    VIA_REGISTERS,
    VIA_PORTS,
    VIA_ENABLES,
    VIA_IRQ,
    VIA_T1_COUNTS,
    VIA_T1_RELOADS,
    VIA_T1_ONE_SHOT_RELOADS,
    VIA_T1_LATE_LATCH,
    VIA_T1_FLAG,
    VIA_T1_DISARMS,
    VIA_T1_MODE_RACE,
    VIA_T1_LATCH_CLEARS,
    VIA_T1_EXPIRY_WINS,
    VIA_PB7_TIMER,
    VIA_PB7_ANY_DIRECTION,
    VIA_PB7_STARTS_HIGH,
    VIA_T2_COUNTS,
    VIA_T2_RUNS_ON,
    VIA_T2_FLAG,
    VIA_T2_ONE_FLAG,
    VIA_T2_MODE_LATE,
    VIA_T2_PULSES,
    VIA_T2_SHIFT_RELOAD,
    VIA_SHIFT_STARTS,
    VIA_SHIFT_BY_CLOCK,
    VIA_SHIFT_BY_T2,
    VIA_SHIFT_FREE,
    VIA_OPEN_FLAGS,
    VIA_OPEN_PB7,
    VIA_OPEN_PULSE,
    VIA_OPEN_SHIFT,
    VIA_OPEN_PINS,
    VIA_RULES
};

enum { VIA_FLAG_SR = 0x04, VIA_FLAG_T2 = 0x20, VIA_FLAG_T1 = 0x40, VIA_FLAG_ANY = 0x80 };
enum { VIA_ACR_SHIFT = 0x1C, VIA_ACR_PULSES = 0x20, VIA_ACR_CONTINUOUS = 0x40, VIA_ACR_PB7 = 0x80 };

/* In each part, the members after the gap are notes for a checker, and change nothing. */
typedef struct {
    uint16_t count, latch;
    bool loading; /* the coming tick loads the counter in place of counting */
    bool armed;
    bool fired; /* in this cycle */

    uint16_t latch_written; /* its bits that are known */
    bool known;             /* the count */
    uint8_t rule;           /* behind the count */
    uint8_t flag_rule;      /* behind its flag, once it has been started */
} via_timer;

typedef struct {
    uint8_t value;
    uint8_t edges_left; /* of the running transfer */
    uint8_t due;        /* bit n: the clock toggles n + 1 ticks from now */
    bool clock_low;

    bool known, doubted;
    uint8_t rule;
} via_shifter;

/* Zero is the state after reset. */
typedef struct {
    uint8_t ora, orb, ddra, ddrb, acr, pcr, ifr, ier;
    via_timer t1, t2;
    via_shifter sr;
    bool pb7_low;        /* timer 1's output */
    bool counts_pulses;  /* ACR.5, a cycle late */
    bool pb6_fell;       /* in this cycle */
    bool t2_low_wrapped; /* its low byte went from 0 to $FF into this cycle */

    uint8_t flags_unknown, flags_doubted;
    uint8_t pb7_rule;
    bool pb7_doubted, pb7_plain_start; /* the latter: started with ACR.7 clear, and not expired */
    uint8_t pulse_settling;            /* cycles for which a fall of PB6 may be on its way */
    bool t2_doubted;
} via6522;

/* Ends a cycle. The cycle's access, if it has one, comes first. */
void via_tick(via6522 *via);
readout via_read(via6522 *via, unsigned reg);
void via_write(via6522 *via, unsigned reg, uint8_t value);
/* 1 while IRQ is asserted. */
readout via_irq(const via6522 *via);

static inline unsigned via_shift_mode(const via6522 *via)
{
    return (via->acr & VIA_ACR_SHIFT) >> 2;
}

static inline bool via_shifts_by_t2(const via6522 *via)
{
    const unsigned mode = via_shift_mode(via);
    return mode == 1 || mode == 4 || mode == 5;
}

#endif
