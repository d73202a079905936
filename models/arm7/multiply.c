/* The multiplies, with the carry that the ARM7TDMI's multiplier leaves behind. */
#include "models/arm7/actions.h"

/* The multiplier keeps its total as two words, a sum and the carries not yet added, and C is a bit
 * of the latter. The structure is as zaydlang and calc84maniac worked it out on a Game Boy Advance
 * ("Solving the Mystery of ARM7TDMI Multiply Carry Flag"). `m` and `by` are extended to 64 bits.
 *
 * Bit 0 of `by` starts the total. Each later pair of bits is a Booth digit from -2 to 2, added in a
 * 33-bit window that moves up by two. A negative multiple is a complement, with its 1 put among the
 * carries. Four digits take a cycle, and it stops once the rest of `by` is all sign. */
static bool carry_left(uint64_t m, uint64_t by, uint64_t addend, bool is_long)
{
    const uint64_t window = (UINT64_C(1) << 33) - 1;
    uint64_t sum = addend >> 1 & window, carries = (by & 1 ? ~m : 0) >> 1 & window;
    unsigned low = 1; /* the window's first bit */
    do {
        for (const unsigned end = low + 8; low < end; low += 2) {
            const int digit =
                (int)(by >> (low - 1) & 1) + (int)(by >> low & 1) - (int)(by >> low & 2);
            const uint64_t term = digit < 0 ? ~(m * (uint64_t)-digit) : m * (uint64_t)digit;
            const uint64_t majority = ((sum & carries) | (term & (sum | carries))) & window;
            /* Two more bits of the addend come in at the top, with what stands for the signs. */
            const uint64_t coming = low < 31 ? addend >> (low + 33) : 0;
            const uint64_t top = (coming & 1) + (~carries >> 32 & 1) + (~term >> 33 & 1);
            if (low == 31 && !is_long) return digit < 0;
            sum = ((sum ^ carries ^ term) & window) >> 2 | top << 31;
            carries = majority >> 1 | (~coming >> 1 & 1) << 32;
        }
    } while (low < 33 && by >> (low - 1) && ~by >> (low - 1));
    return carries >> ((low == 33 ? 63 : 31) - low) & 1;
}

void arm7_multiply(arm7 *cpu, uint32_t word)
{
    /* The result goes where other instructions have rn, and its low word or addend is their rd. */
    const arm7_fields f = arm7_fields_of(word);
    const bool is_long = f.up, is_signed = f.byte || !is_long, adds = f.write_back;
    const uint64_t sign = is_signed ? ARM7_N : 0;
    const uint64_t m = (read_register(cpu, f.rm, LATE) ^ sign) - sign;
    const uint64_t by = (read_register(cpu, f.rs, LATE) ^ sign) - sign;
    const uint64_t high = adds && is_long ? read_register(cpu, f.rn, LATE) : 0;
    const uint64_t addend = adds ? high << 32 | read_register(cpu, f.rd, LATE) : 0;
    const uint64_t total = (m * by + addend) << (is_long ? 0 : 32);
    cpu->uses_v4 |= is_long;
    idle(cpu);
    note(cpu, ARM7_MULTIPLY, true);
    note(cpu, ARM7_MULTIPLY_OVERLAP, f.rn == f.rm || (is_long && (f.rd == f.rm || f.rd == f.rn)));
    note(cpu, ARM7_UNPREDICTABLE,
         f.rn == ARM7_PC || f.rs == ARM7_PC || f.rm == ARM7_PC ||
             (f.rd == ARM7_PC && (adds || is_long)));
    if (is_long) write_register(cpu, f.rd, (uint32_t)total);
    write_register(cpu, f.rn, (uint32_t)(total >> 32));
    if (!f.sets_flags) return;
    set_flag(cpu, ARM7_N, total >> 63);
    set_flag(cpu, ARM7_Z, !total);
    set_flag(cpu, ARM7_C, carry_left(m, by, addend, is_long));
    note(cpu, ARM7_MULTIPLY_FLAGS, true);
    note(cpu, ARM7_MULTIPLY_CARRY, true);
    note(cpu, ARM7_LONG_MULTIPLY_KEEPS_V, is_long);
}
