/* via6522: the rules, and how each is known. */
#include "suites/via6522/via.h"

#define BBC(tests) "jsbeeb's VIA tests, on a BBC Micro: " tests
#define VIC(tests) "VICE's test programs, on a VIC-20: " tests
#define UNNAMED(tests) "VICE's test programs, on a machine that is not named: " tests
#define SHEET "the 6522's data sheet"
#define OPEN "the model's choice: the measurements fit other rules as well"

const rule via_rules[VIA_RULES] = {
    [VIA_FLAGS_CLEAR] = {"flags-clear",
                         "A flag stays until a 1 is written to it, or its timer's low byte is read "
                         "or its high byte written. Bit 7 is set while an enabled flag is.",
                         SILICON, BBC("AC4 and I2"), "reads"},
    [VIA_REGISTERS] = {"registers-read-back",
                       "The directions, timer 1's latch, ACR and PCR read as they were written.",
                       MANUAL, SHEET, "reads"},
    [VIA_PORTS] =
        {"ports",
         "A port reads as its output register where a pin is an output, and as the pin elsewhere.",
         MANUAL, SHEET, "reads"},
    [VIA_ENABLES] = {"enables",
                     "A write of IER sets the bits given if bit 7 is 1, and otherwise clears them. "
                     "Bit 7 reads as 1.",
                     MANUAL, SHEET, "reads"},
    [VIA_IRQ] = {"irq-follows-flags", "IRQ is asserted while an enabled flag is set.", MANUAL,
                 SHEET, "reads"},
    [VIA_T1_COUNTS] = {"t1-holds-then-counts",
                       "Timer 1 reads as its latch N in the cycle after a write of T1C-H, and then "
                       "falls by one each cycle, to $FFFF.",
                       SILICON, BBC("T11 and C1"), "reads"},
    [VIA_T1_RELOADS] =
        {"t1-period",
         "After one cycle at $FFFF timer 1 reads as its latch, so its period is N + 2.", SILICON,
         BBC("AC4"), "reads"},
    [VIA_T1_ONE_SHOT_RELOADS] =
        {"t1-one-shot-reloads",
         "Timer 1 reloads from its latch in one-shot mode too. It does not run on through $FFFE.",
         SILICON, BBC("T11"), "reads"},
    [VIA_T1_LATE_LATCH] = {"t1-late-latch",
                           "A latch written in the $FFFF cycle is in time for that reload.",
                           SILICON, BBC("T12"), "reads"},
    [VIA_T1_FLAG] = {"t1-flag",
                     "Timer 1's flag rises in the cycle in which the counter reads $FFFF, N + 2 "
                     "after the write of T1C-H.",
                     SILICON, VIC("viavarious"), "reads"},
    [VIA_T1_DISARMS] =
        {"t1-one-shot-disarms",
         "A reset or a one-shot expiry disarms the flag. Only a write of T1C-H arms it "
         "again; a change to continuous mode does not.",
         SILICON, BBC("AC1 and AC5"), "reads"},
    [VIA_T1_MODE_RACE] = {"t1-mode-change-at-expiry",
                          "If ACR is written in the cycle of expiry, the timer is disarmed if the "
                          "old or the new mode is one-shot.",
                          SILICON, BBC("AC3, AC6 and AC7"), "reads"},
    [VIA_T1_LATCH_CLEARS] = {"t1-latch-write-clears-flag",
                             "A write of T1L-H clears timer 1's flag, in one-shot mode too.",
                             SILICON, BBC("I1"), "reads"},
    [VIA_T1_EXPIRY_WINS] =
        {"t1-expiry-beats-clear",
         "Timer 1's expiry beats a write of IFR that clears its flag in the same cycle.", SILICON,
         BBC("I2"), "reads"},
    [VIA_PB7_TIMER] =
        {"pb7-follows-t1",
         "With ACR.7 set, a write of T1C-H takes PB7 low, and each armed expiry inverts it.",
         SILICON, VIC("viavarious"), "reads"},
    [VIA_PB7_ANY_DIRECTION] =
        {"pb7-ignores-direction",
         "With ACR.7 set, bit 7 of port B reads as timer 1's output whatever DDRB.7 says.", SILICON,
         VIC("viavarious"), "reads"},
    [VIA_PB7_STARTS_HIGH] =
        {"pb7-starts-high",
         "A timer that was started with ACR.7 clear shows PB7 high when ACR.7 is then set.",
         SILICON, VIC("via_pb7"), "reads"},
    [VIA_T2_COUNTS] = {"t2-holds-then-counts",
                       "Timer 2 reads as N in the cycle after a write of T2C-H, and then falls by "
                       "one each cycle.",
                       SILICON, BBC("T22"), "reads"},
    [VIA_T2_RUNS_ON] = {"t2-runs-on", "Timer 2 does not reload: after 0 come $FFFF and $FFFE.",
                        SILICON, BBC("T22"), "reads"},
    [VIA_T2_FLAG] = {"t2-flag", "Timer 2's flag rises in the cycle in which all 16 bits pass zero.",
                     SILICON, VIC("viavarious"), "reads"},
    [VIA_T2_ONE_FLAG] = {"t2-one-flag",
                         "Timer 2 raises one flag for each write of T2C-H, in every mode, and "
                         "none before the first.",
                         UNSTATED, UNNAMED("via20 and via21"), "reads"},
    [VIA_T2_MODE_LATE] = {"t2-mode-acts-late",
                          "A change of ACR.5 acts one cycle late: the count into the next cycle "
                          "follows the old mode.",
                          SILICON, BBC("T23"), "reads"},
    [VIA_T2_PULSES] =
        {"t2-counts-pb6",
         "In pulse mode timer 2 counts the falls of PB6, those that the VIA itself causes too.",
         UNSTATED, "jsbeeb's VIA test PB6, which names no machine", "reads"},
    [VIA_T2_SHIFT_RELOAD] = {"t2-reloads-for-shifting",
                             "In shift modes 1, 4 and 5, timer 2's low byte reloads from its latch "
                             "in the cycle after it reads $FF.",
                             UNSTATED, UNNAMED("via20 and via21"), "reads"},
    [VIA_SHIFT_STARTS] = {"shift-starts",
                          "A read or write of SR starts 8 bits, but not in mode 0 or during a "
                          "transfer. Nothing shifts until the shift clock moves.",
                          UNSTATED, UNNAMED("via_sr"), "reads"},
    [VIA_SHIFT_BY_CLOCK] =
        {"shift-by-clock",
         "Modes 2 and 6 toggle the shift clock each cycle, from 2 cycles after the access. Output "
         "rotates left on its fall, and input shifts left on its rise.",
         UNSTATED, UNNAMED("via_sr"), "reads"},
    [VIA_SHIFT_BY_T2] = {"shift-by-t2",
                         "Modes 1 and 5 toggle the shift clock 2 cycles after timer 2's low byte "
                         "reads $FF, for 8 bits.",
                         UNSTATED, UNNAMED("via_sr"), "reads"},
    [VIA_SHIFT_FREE] = {"shift-runs-free",
                        "Mode 4 rotates at timer 2's rate without being started, and never stops.",
                        UNSTATED, UNNAMED("via_sr"), "reads"},
    [VIA_OPEN_FLAGS] =
        {"unmeasured-flags",
         "Any other clearing in the cycle of expiry wins, the SR flag rises with the last bit, "
         "timer 2's with the pulse past 0, and the control lines raise none.",
         CONTESTED, OPEN, "reads"},
    [VIA_OPEN_PB7] =
        {"unmeasured-pb7",
         "Setting ACR.7 takes PB7 high whatever came before, and the next armed expiry inverts it.",
         CONTESTED, OPEN, "reads"},
    [VIA_OPEN_PULSE] = {"unmeasured-pulse-delay", "A fall of PB6 is counted by the next cycle.",
                        CONTESTED, OPEN, "reads"},
    [VIA_OPEN_SHIFT] = {"unmeasured-shifts",
                        "A transfer goes on through a write of SR or a change of mode, and takes "
                        "in ones whatever PCR says.",
                        CONTESTED, OPEN, "reads"},
    [VIA_OPEN_PINS] = {"unmeasured-pins",
                       "IRQ is asserted in the very cycle of an expiry, and a port with latching "
                       "on reads as one without.",
                       CONTESTED, OPEN, "reads"},
};
