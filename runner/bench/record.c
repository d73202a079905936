/* record CYCLES: writes a recording of the 6502 model, in the usual raw layout. Its program sorts
 * and sums random bytes, under an IRQ every 10,000 cycles. */
#include <stdio.h>
#include <stdlib.h>

#include "suites/mos6502/tests/recorder.h"

/* clang-format off */
static const uint8_t program[] = {
    0xA2, 0xFF, 0x9A, 0xD8, 0x18, 0x58, /* 0200 LDX #$FF, TXS, CLD, CLC, CLI */
    0xA0, 0x1F,                         /* 0206 LDY #31 */
    0x20, 0x40, 0x02,                   /* 0208 JSR random */
    0x91, 0x12, 0x88, 0x10, 0xF8,       /* 020B STA ($12),Y, DEY, BPL $0208 */
    0xA0, 0x00, 0xA2, 0x1E,             /* 0210 LDY #0, LDX #30 */
    0xBD, 0xF1, 0x03, 0xDD, 0xF0, 0x03, /* 0214 LDA $03F1,X, CMP $03F0,X */
    0xB0, 0x0C, 0x48,                   /* 021A BCS $0228, PHA */
    0xBD, 0xF0, 0x03, 0x9D, 0xF1, 0x03, /* 021D LDA $03F0,X, STA $03F1,X */
    0x68, 0x9D, 0xF0, 0x03, 0xC8,       /* 0223 PLA, STA $03F0,X, INY */
    0x65, 0x14, 0x85, 0x14,             /* 0228 ADC $14, STA $14 */
    0xCA, 0x10, 0xE5,                   /* 022C DEX, BPL $0214 */
    0x98, 0xD0, 0xDE, 0x4C, 0x06, 0x02, /* 022F TYA, BNE $0210, JMP $0206 */
    [0x40] =
    0xA5, 0x10, 0x0A, 0x26, 0x11,       /* 0240 random: LDA $10, ASL A, ROL $11 */
    0x90, 0x02, 0x49, 0x39,             /* 0245 BCC $0249, EOR #$39 */
    0x85, 0x10, 0x45, 0x15, 0x60,       /* 0249 STA $10, EOR $15, RTS */
    [0x50] =
    0xE6, 0x15, 0x40,                   /* 0250 the handler: INC $15, RTI */
};
/* clang-format on */

int main(int count, char **arguments)
{
    static recorder r = {
        .cpu.pc = 0x200,
        .memory = {[0x10] = 1, [0x12] = 0xF0, [0x13] = 0x03, [0xFFFE] = 0x50, [0xFFFF] = 0x02}};
    if (count != 2) return 2;
    memcpy(r.memory + 0x200, program, sizeof program);
    for (size_t cycle = 0, cycles = strtoul(arguments[1], NULL, 10); cycle < cycles;) {
        uint32_t samples[RECORDER_LONGEST_STEP];
        for (size_t i = 0; i < RECORDER_LONGEST_STEP; i++)
            samples[i] = RECORDER_PINS & ~((cycle + i) % 10000 >= 9988 ? BUS_IRQ : 0);
        const size_t length = recorder_step(&r, samples);
        for (size_t i = 0; i < length && cycle < cycles; i++, cycle++) {
            putchar((int)(samples[i] & BUS_BYTE));
            putchar((samples[i] & BUS_READ ? 1 : 0) | (samples[i] & BUS_SYNC ? 2 : 0) | 4 |
                    (samples[i] & BUS_IRQ ? 16 : 0) | 64);
        }
    }
    return fflush(stdout) != 0;
}
