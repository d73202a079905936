/* arm7: its rules. */
#include "suites/arm7/arm7.h"

#define SHEET(section) MANUAL, "ARM7TDMI-S data sheet, " section
/* Chapters whose numbering was not at hand. */
#define TOPIC(title) MANUAL, "ARM7TDMI data sheet, on " title
/* Its README does not say that a console has run it. */
#define ROM(tests) UNSTATED, "jsmolka/gba-tests, " tests
#define VECTORS EMULATOR, "SingleStepTests/ARM7TDMI, made by NanoBoyAdvance"
#define VALUE "r0 r1* r2 r3 r4 r5 r6 r7 r8* r9* pc"
#define FLAGS "cpsr.n cpsr.z cpsr.c cpsr.v"
#define MEMORY "ram cycles"
#define ALL VALUE " cpsr spsr* " MEMORY

/* clang-format off */
const rule arm7_rules[ARM7_RULES] = {
    [ARM7_REFILL] = {"refill", "A jump or exception ends by fetching its target, non-sequentially, and then the instruction after that, in the new state's size.", SHEET("4.3.1 and 4.4.2"), "transactions.access transactions.sequential"},
    [ARM7_ACCESS_KINDS] = {"access-kinds", "An instruction's first data access is non-sequential, and the rest of a block is sequential. SWP's two are non-sequential and locked. The fetch after a store is non-sequential.", SHEET("4.9.7, 4.11.8 and 4.12"), "transactions"},
    [ARM7_PREFETCH] = {"prefetch", "Every step starts by fetching the instruction after next. After another fetch that is sequential; after an internal cycle it may be either.", SHEET("4.4, 4.5.7 and 4.9.7"), "transactions"},

    [ARM7_CONDITION_AFTER_MSR] = {"condition-after-msr", "The instruction after an MSR tests its condition against the flags just written.", SHEET("4.2 and 4.6"), ALL},
    [ARM7_CONDITION_FAILS] = {"condition-fails", "An instruction whose condition fails does nothing.", SHEET("4.2"), ALL},
    [ARM7_R15_REGISTER_SHIFT] = {"r15-register-shift", "As an operand, r15 reads 12 ahead when the shift count is a register.", SHEET("4.5.5"), VALUE " " FLAGS},
    [ARM7_R15_CARRY] = {"r15-carry", "r15 gives the shifter's carry as any register does: unshifted it leaves C alone.", SHEET("4.5.2 and 4.5.5"), "cpsr.c"},
    [ARM7_R15_SHIFTED] = {"r15-shifted", "r15 can be shifted and rotated by a constant like any register.", SHEET("4.5.5"), VALUE " " FLAGS},
    [ARM7_R15_OPERAND] = {"r15-operand", "r15 may be either operand, and reads 8 ahead, or 4 in Thumb.", SHEET("4.5.5"), VALUE " " FLAGS},
    [ARM7_R15_STORED] = {"r15-stored", "STR and STM store r15 as the instruction's address plus 12.", SHEET("4.9.4 and 4.11.1"), MEMORY},
    [ARM7_PC_LOW_BITS] = {"pc-low-bits", "Any write to r15 drops its two low bits, or one in Thumb.", TOPIC("the registers"), "pc"},
    [ARM7_OPERANDS_FIRST] = {"operands-read-first", "Both operands are read before the destination is written, so it may be either of them.", SHEET("4.5"), VALUE " " FLAGS},
    [ARM7_CONSTANT_CARRY] = {"constant-carry", "Logic with a rotated constant sets C to that constant's bit 31, however small it is. An unrotated one leaves C alone.", SHEET("4.5.1 and 4.5.3"), "cpsr.c"},
    [ARM7_COUNT_LOW_BYTE] = {"count-low-byte", "Only the low byte of a register is its shift count.", SHEET("4.5.2"), VALUE " " FLAGS},
    [ARM7_NO_SHIFT] = {"no-shift", "LSL #0, and any shift by a register count of 0, change neither the value nor C.", SHEET("4.5.2"), VALUE " " FLAGS},
    [ARM7_LONG_SHIFT] = {"long-shift", "LSL and LSR by 32 give 0, with the last bit out in C; by more, C is 0. ASR fills both with the sign. ROR goes round.", SHEET("4.5.2"), VALUE " " FLAGS},
    [ARM7_SHIFT_BY_32] = {"shift-by-32", "LSR #0 and ASR #0 shift by 32.", SHEET("4.5.2"), ALL},
    [ARM7_RRX] = {"rrx", "ROR #0 is RRX: a rotation by one bit through C.", SHEET("4.5.2"), ALL},
    [ARM7_SHIFT_CARRY] = {"shift-carry", "Logic with a shifted register sets C to the last bit shifted out, whether the count is a constant or a register.", SHEET("4.5.1 and 4.5.2"), "cpsr.c"},
    [ARM7_CARRY_IN] = {"carry-in", "ADC adds C. SBC and RSC subtract one more when C is clear.", SHEET("4.5"), VALUE " " FLAGS},
    [ARM7_SUBTRACT_FLAGS] = {"subtract-flags", "A subtraction adds the complement, not the negative: C means no borrow, so subtracting 0 sets it, and V is signed overflow.", SHEET("4.5.1"), FLAGS},
    [ARM7_ADD_FLAGS] = {"add-flags", "An addition with S sets N and Z from the result, C from the carry out and V from signed overflow.", SHEET("4.5.1"), FLAGS},
    [ARM7_LOGIC_FLAGS] = {"logic-flags", "Logic with S sets N and Z from the result, and leaves V alone.", SHEET("4.5.1"), "cpsr.n cpsr.z cpsr.v"},
    [ARM7_RESTORE_STATUS] = {"restore-status", "A write to r15 with S, or an LDM of r15 with ^, copies the SPSR to the CPSR.", SHEET("4.5.4 and 4.11.4"), "cpsr pc"},
    [ARM7_COMPARE_RESTORES] = {"compare-restores", "A compare with r15 in its destination field copies the SPSR to the CPSR, and does not branch.", SHEET("4.5.6"), "cpsr pc"},

    [ARM7_MULTIPLY_CARRY] = {"multiply-carry", "A multiply with S leaves in C a bit of its carry-save adder. Only the profile arm7tdmi checks it.", UNSTATED, "zaydlang/multiplication-algorithm, fitted to a Game Boy Advance", "cpsr.c"},
    [ARM7_MULTIPLY_FLAGS] = {"multiply-flags", "A multiply with S sets N and Z from its whole result. MUL and MLA leave V alone.", SHEET("4.7.2 and 4.8.2"), "cpsr.n cpsr.z cpsr.v"},
    [ARM7_LONG_MULTIPLY_KEEPS_V] = {"long-multiply-keeps-v", "A long multiply leaves V alone, though the data sheet calls it meaningless.", VECTORS, "cpsr.v"},
    [ARM7_MULTIPLY] = {"multiply", "MUL and MLA give the low 32 bits of the product. The long forms give all 64, signed or unsigned.", SHEET("4.7 and 4.8"), VALUE " cpsr"},

    [ARM7_LOAD_ROTATES] = {"load-rotates", "An unaligned LDR or SWP reads the aligned word, and rotates the addressed byte to the bottom.", SHEET("4.9.3"), VALUE " " MEMORY},
    [ARM7_STORE_ALIGNS] = {"store-aligns", "A store ignores the address bits below its size.", SHEET("4.9.3"), MEMORY},
    [ARM7_ODD_HALFWORD] = {"odd-halfword", "LDRH from an odd address reads the aligned halfword, and rotates the register right by 8.", ROM("ARM 408"), VALUE " cycles"},
    [ARM7_ODD_SIGNED_HALFWORD] = {"odd-signed-halfword", "LDRSH from an odd address gives that byte, sign-extended.", ROM("ARM 409"), VALUE " cycles"},
    [ARM7_LOAD_BEATS_BASE] = {"load-beats-write-back", "When the base register is also loaded, the loaded value stays.", SHEET("4.11.6; for LDR, jsmolka/gba-tests, ARM 360"), VALUE},
    [ARM7_BLOCK_ALIGNS] = {"block-aligns", "LDM and STM ignore the base's two low bits, rotate nothing, and keep those bits in write-back.", SHEET("4.11.3"), VALUE " " MEMORY},
    [ARM7_STM_BASE] = {"stm-base", "STM with write-back stores the old base if that is the lowest register listed, and otherwise the new one.", SHEET("4.11.6"), MEMORY},
    [ARM7_EMPTY_LIST] = {"empty-list", "An empty list moves r15 alone, where the first of sixteen registers would go, and the base moves by 64.", ROM("ARM 513-515 and 530-532"), ALL},
    [ARM7_USER_BANK] = {"user-bank-transfer", "LDM and STM with ^ move User mode's registers, unless r15 is loaded.", SHEET("4.11.4"), VALUE " " MEMORY},
    [ARM7_BASE_KEPT] = {"base-kept", "Without W or post-indexing the base register stays as it was, however few registers move.", SHEET("4.9.1 and 4.11.2"), VALUE},
    [ARM7_WRITE_BACK] = {"write-back", "With W or post-indexing the base moves by the offset, or by 4 for each register listed.", SHEET("4.9.1 and 4.11.2"), VALUE},
    [ARM7_SWAP] = {"swap", "SWP reads, writes the source register to the same address, and then sets the destination.", SHEET("4.12"), ALL},
    [ARM7_BLOCK] = {"block-transfer", "LDM and STM go up through memory, with the lowest register at the lowest address.", SHEET("4.11"), ALL},
    [ARM7_TRANSFER] = {"transfer", "A load or store makes one access of its size, at the base with or without the offset. A short load is extended.", SHEET("4.9 and 4.10"), ALL},

    [ARM7_USER_FLAGS_ONLY] = {"user-writes-flags-only", "In User mode MSR changes only the flags.", SHEET("4.6.1"), "cpsr pc"},
    [ARM7_WRITE_STATUS] = {"write-status", "MSR writes the bytes of the CPSR or SPSR that its field mask names.", SHEET("4.6"), "cpsr spsr*"},
    [ARM7_READ_STATUS] = {"read-status", "MRS reads the CPSR, or the current mode's SPSR.", SHEET("4.6"), VALUE},
    [ARM7_THUMB_PC_ALIGNED] = {"thumb-pc-aligned", "In Thumb, LDR and ADD relative to the PC clear its bit 1.", TOPIC("Thumb's PC-relative load and load address"), VALUE " cycles"},
    [ARM7_THUMB_CALL] = {"thumb-call", "Thumb's BL is two instructions. The first puts the top of the target in r14; the second jumps, and leaves the return address plus 1 there.", TOPIC("Thumb's long branch with link"), VALUE},
    [ARM7_EXCHANGE] = {"exchange", "BX jumps to a register, in Thumb state if its bit 0 is set.", SHEET("4.3"), "pc cpsr"},
    [ARM7_BRANCH] = {"branch", "B adds its offset to r15, and BL also leaves the next instruction's address in r14.", SHEET("4.4"), VALUE},
    [ARM7_INTERRUPT] = {"interrupt", "FIQ, or else IRQ, is taken if unmasked: r14 is the next instruction plus 4, the SPSR is the old status, and I is set. FIQ sets F too.", TOPIC("exceptions"), ALL},
    [ARM7_SOFTWARE_INTERRUPT] = {"software-interrupt", "SWI enters Supervisor mode at 8, in ARM state with I set, and with the next instruction's address in r14.", SHEET("4.13"), ALL},
    [ARM7_UNDEFINED] = {"undefined-instruction", "An undefined instruction, or one for an absent coprocessor, enters Undefined mode at 4.", SHEET("4.17"), ALL},
    [ARM7_BANKS] = {"banked-registers", "FIQ mode has its own r8 to r14, and the other exception modes their own r13 and r14.", TOPIC("the registers"), ALL},
    [ARM7_RESULT] = {"result", "A data-processing instruction writes its result to Rd unless it is a compare, and changes flags only with S.", SHEET("4.5"), VALUE " cpsr"},

    [ARM7_NARROWED_READ] = {"narrowed-read", "LDRSH from an odd address reads one byte, not the halfword that holds it.", VECTORS, "cycles.extra transactions.access"},
    [ARM7_NEVER] = {"condition-never", "Condition 1111, which the data sheet reserves, never holds.", VECTORS, ALL " transactions"},
    [ARM7_RESERVED_BITS] = {"reserved-status-bits", "Bits 8 to 27 of a status register keep what is written to them.", VECTORS, VALUE " cpsr.reserved spsr*"},
    [ARM7_MULTIPLY_OVERLAP] = {"multiply-overlap", "A multiply whose destination is Rm, which the data sheet forbids, gives the usual product.", VECTORS, VALUE " " FLAGS},
    [ARM7_UNPREDICTABLE] = {"unpredictable", "The data sheet forbids this form or mode, such as r15 as a written-back base or the SPSR in User mode. The model follows the vectors.", VECTORS, ALL " transactions"},
};
/* clang-format on */
