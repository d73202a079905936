#include "suites/gcdsp/core.h"
#include "suites/gcdsp/sources.h"

/* Only the result and its flags are in doubt: not the other accumulator, nor other addresses. */
static bool is_of_the_result(const difference *d)
{
    const uint32_t word = memory_at((list){0}, d->in->list[IN_RAM], dsp_core_tested(d->in));
    const unsigned form = dsp_decode((uint16_t)word);
    const bool is_tested =
        form == DSP_FORM_NORM || (form >= DSP_FORM_ADDC && form <= DSP_FORM_NEGC);
    return !is_tested || d->output == DSP_SLOT_sr || d->output == DSP_SLOT_ac0 + (word >> 8 & 1) ||
           d->output == DSP_SLOT_ar0 + (word & 3);
}

static bool is_one_further(const difference *d)
{
    return d->got->field[DSP_SLOT_pc] == d->want->field[DSP_SLOT_pc] + 1;
}

/* A program may go on to move the product to an accumulator. */
#define ACCUMULATORS "ac0 ac1 "
#define PRODUCT "prod prod_m2 " RESULT
#define FLAG(name) "sr." #name " "
#define STICKY FLAG(sv)
#define MODES "sr "
#define NORM_ADDRESS ADDRESS
#define ADDRESS "ar* "
#define FIRST_ADDRESS_RULE DSP_FIRST_ADDRESS_RULE

#define STACKS "st0 st1 st2 st3 "
#define LOADED "ar* ix* wr* cr sr ac* ax* prod* " STACKS
#define MOVED LOADED "ram "
#define ANYTHING MOVED "pc"
#define HALVES "ac* ax* ram "

/* clang-format off */
const rule dsp_core_rules[DSP_CORE_RULES] = {
#include "suites/gcdsp/alu_rule_list.h"
#include "suites/gcdsp/addr_rule_list.h"

    [DSP_RULE_READ_BACK] = {"missing-bits-read-back",
        "acN.h reads back sign-extended from 8 bits, prod.h zero-extended, and bit 8 of sr as 0.",
        SILICON, CONSOLE, "stray sr.bit8"},
    [DSP_RULE_HIGH_BYTE] = {"high-byte-move",
        "A move to acN.h keeps 8 bits, and a move from it sign-extends them.",
        SILICON, CONSOLE, MOVED},
    [DSP_RULE_PRODUCT_BYTE] = {"product-byte-move",
        "A move to prod.h keeps 8 bits, and a move from it zero-extends them.",
        SILICON, CONSOLE, MOVED},
    [DSP_RULE_PAGE_BYTE] = {"page-byte-move",
        "A move to cr keeps 8 bits, and a move from it zero-extends them.",
        MANUAL, DUDDIE, MOVED},
    [DSP_RULE_STATUS_MOVE] = {"status-move",
        "A move to or from sr takes every bit but bit 8, which reads as 0.",
        SILICON, CONSOLE, MOVED},
    [DSP_RULE_WRITE_EXTENDS] = {"40-bit-write-extends",
        "With XL set, a move or load to acN.m sign-extends into acN.h and clears acN.l.",
        SILICON, CONSOLE, MOVED},
    [DSP_RULE_MOVE_SATURATES] = {"40-bit-move-saturates",
        "With XL set, MRR and 'MV read acN.m as 0x7FFF or 0x8000 if acN does not fit in 32 bits.",
        SILICON, CONSOLE, LOADED},
    [DSP_RULE_STORE_SATURATES] = {"40-bit-store-saturates",
        "A store of acN.m, and a loop that counts by it, saturate in the same way.",
        MANUAL, DUDDIE, "ram " RESULT},
    [DSP_RULE_CLEARED_SPLIT] = {"clrp-words",
        "CLRP leaves prod.h = 0xFF, prod.m1 = 0xFFF0, prod.l = 0 and prod.m2 = 0x10.",
        SILICON, CONSOLE, "prod_m2"},

    [DSP_RULE_COPY] = {"register-move",
        "MRR, LRI and LRIS write one register, and set no flag.",
        SILICON, CONSOLE "; only the manual for LRIS", LOADED},
    [DSP_RULE_SHORT_IMMEDIATE] = {"lris-sign-extends", "LRIS sign-extends its byte.",
        MANUAL, DUDDIE, "ac* ax*"},
    [DSP_RULE_LOAD] = {"load", "A load copies a word of data memory to a register, and sets no flag.",
        SILICON, CONSOLE, LOADED},
    [DSP_RULE_STORE] = {"store",
        "A store writes the register as it was before any address was modified.",
        SILICON, CONSOLE, MOVED},
    [DSP_RULE_PAGE] = {"short-address-page",
        "LRS, SRS and SRSH take the upper byte of their address from cr.",
        SILICON, CONSOLE, MOVED},
    [DSP_RULE_DEVICE_STORE] = {"si-stores-to-devices", "SI stores to page 0xFF, whatever cr holds.",
        MANUAL, DUDDIE, "ram"},
    [DSP_RULE_CODE_LOAD] = {"ilrr-reads-code", "ILRR and its kin load from instruction memory.",
        MANUAL, DUDDIE, ACCUMULATORS},
    [DSP_RULE_MODIFY_AFTER] = {"address-modified-after",
        "An access uses arN, and then steps it by -1, by 1 or by ixN, inside the buffer of wrN.",
        SILICON, CONSOLE, ADDRESS},
    [DSP_RULE_LOAD_WINS] = {"load-beats-modifier",
        "A load into its own address register keeps the loaded word, and the step is lost.",
        SILICON, CONSOLE, ADDRESS},

    [DSP_RULE_PARALLEL] = {"parallel-move",
        "The low byte of a word from 0x3000 on is a move of its own, which sets no flag.",
        SILICON, CONSOLE, ADDRESS "ac* ax*"},
    [DSP_RULE_PARALLEL_STORE] = {"parallel-store",
        "'S, 'LS and 'SL store a word of an accumulator; 'LS through ar3, and 'SL through ar0.",
        MANUAL, DUDDIE, "ram"},
    [DSP_RULE_DUAL_LOAD] = {"dual-load",
        "From two banks, 'LD and 'LDAX load the first register through arR, the second through ar3.",
        SILICON, CONSOLE, "ax*"},
    [DSP_RULE_SAME_BANK] = {"dual-load-in-one-bank",
        "If both addresses are in one bank of 1,024 words, both registers get the word at arR.",
        SILICON, CONSOLE, "ax*"},
    [DSP_RULE_PAIR_LOAD_ANYWHERE] = {"ldax-below-0x8000",
        "In words from 0x4000 to 0x7FFF too, the low bytes of 'LDAX are 'LDAX.",
        CONTESTED, "The manual says so; pureikyubu decodes them as 'LD through ar3; the captures "
        "run 'LDAX only beside NX", "ar0 ar1 ar3 ax*"},
    [DSP_RULE_LOAD_BEFORE_STORE] = {"load-before-store",
        "Where 'LS or 'SL loads and stores at one address, the load gets the old word.",
        SILICON, CONSOLE " for 'LS; the manual for 'SL", "ax*"},
    [DSP_RULE_READS_FIRST] = {"halves-read-first",
        "Both halves of a word read all their inputs, mode bits too, before either writes.",
        MANUAL, DUDDIE, HALVES "prod " FLAGS},
    [DSP_RULE_WRITES_MERGE] = {"halves-or-their-writes",
        "A register that both halves of a word write gets the OR of the two values.",
        MANUAL, DUDDIE, ACCUMULATORS},

    [DSP_RULE_STACK_MOVE] = {"stack-move", "A move to st0, st1 or st3 pushes, and one from it pops.",
        SILICON, CONSOLE " for st0 and st1; the manual for st3", MOVED},
    [DSP_RULE_STACK_FAULT] = {"stack-exception",
        "st0 holds 8 entries and the others 4. One more, or one too few, raises the exception at 2.",
        MANUAL, DUDDIE, "pc"},
    [DSP_RULE_LOOP_STACKS_APART] = {"st2-keeps-its-top",
        "st2 gives back what was put in it, and a move to or from st3 leaves it alone.",
        CONTESTED, "The manual has four stacks; a comment in pureikyubu gives st2 and st3 one "
        "pointer; the captures always read st2 as 0", "st2"},
    [DSP_RULE_END_STACK_PUSH] = {"st2-push", "A move to st2 pushes, and leaves st3 alone.",
        CONTESTED, "The manual says so, but the captures always read st2 as 0", "st2 st3"},
    [DSP_RULE_END_STACK_POP] = {"st2-pop", "A move from st2 pops, and leaves st3 alone.",
        CONTESTED, "The manual says so, but the captures always read st2 as 0", ANYTHING},

    [DSP_RULE_SIGNED_CONDITION] = {"signed-conditions",
        "L holds if V differs from N, and LE also if Z is set. GE and G are their opposites.",
        SILICON, CONSOLE, "pc st0 " RESULT},
    [DSP_RULE_FLAG_CONDITION] = {"flag-conditions",
        "Z, C, x9, LZ and O test Z, C, E, T and V. NZ, NC, x8 and LNZ are their opposites.",
        SILICON, CONSOLE, "pc st0 " RESULT},
    [DSP_RULE_RANGE_CONDITION] = {"normalise-conditions",
        "xA holds if E or U is set and Z is not. xB is its opposite.",
        SILICON, CONSOLE, "pc st0 " RESULT},
    [DSP_RULE_IF] = {"if", "IFcc skips the next word unless its condition holds.",
        SILICON, CONSOLE, "pc sr " RESULT},
    [DSP_RULE_SKIPS_ONE_WORD] = {"if-skips-one-word",
        "After a false IFcc, the second word of a two-word instruction runs as an instruction.",
        SILICON, CONSOLE, "pc sr " RESULT},
    [DSP_RULE_JUMP] = {"jump", "Jcc goes to its second word if its condition holds.",
        SILICON, CONSOLE, "pc"},
    [DSP_RULE_CALL] = {"call", "CALLcc also pushes the next instruction's address on st0.",
        SILICON, CONSOLE, "pc st0"},
    [DSP_RULE_RETURN] = {"return", "RETcc pops pc from st0 if its condition holds.",
        SILICON, CONSOLE, "pc st0"},
    [DSP_RULE_REGISTER_JUMP] = {"register-jump", "JRcc and CALLRcc go to the address in arN.",
        MANUAL, DUDDIE, "pc st0"},
    [DSP_RULE_NEVER_JUMPS] = {"no-jump-through-ix",
        "JRcc and CALLRcc with registers 4 to 7 do nothing, though the manual lets them branch.",
        SILICON, "BeanWii's captures jmpr_cc and callr_cc", "pc st0"},
    [DSP_RULE_RESUME] = {"return-from-exception",
        "RTIcc pops sr from st1 and pc from st0 if its condition holds.",
        MANUAL, DUDDIE, "pc sr st0 st1"},

    [DSP_RULE_REPEAT] = {"repeat", "LOOP and LOOPI run the next instruction so many times.",
        MANUAL, DUDDIE, ANYTHING},
    [DSP_RULE_BLOCK_LOOP] = {"block-loop",
        "BLOOP and BLOOPI run all up to and with the address in their second word so many times.",
        SILICON, CONSOLE, ANYTHING},
    [DSP_RULE_LOOP_STACKS] = {"loop-stacks",
        "A block loop keeps its start in st0, its end in st2 and its count in st3, so loops nest.",
        MANUAL, DUDDIE, STACKS},
    [DSP_RULE_LOOP_LAST_WORD] = {"loop-ends-on-operand",
        "A block loop's end is the body's last word, even if that is an instruction's second word.",
        SILICON, CONSOLE, ANYTHING},
    [DSP_RULE_ZERO_COUNT] = {"zero-count-skips", "A loop whose count is 0 skips its body.",
        MANUAL, DUDDIE, ANYTHING},
    [DSP_RULE_NO_LOOP] = {"no-loop-without-a-count",
        "Running the word at the address in st2 ends no loop while the top of st3 is 0.",
        CONTESTED, "No capture shows it, and pureikyubu loops", "pc st0 st2 st3"},

    [DSP_RULE_HALT] = {"halt", "HALT stops the program.", MANUAL, DUDDIE, "pc " RESULT},
    [DSP_RULE_HALT_PC] = {"halt-keeps-pc", "pc stays on the HALT, and not on the word after it.",
        EMULATOR, PUREIKYUBU, "pc", is_one_further},
    [DSP_RULE_TRAP] = {"trap",
        "TRAP pushes the next address on st0 and sr on st1, and goes to the vector at 4.",
        EMULATOR, PUREIKYUBU, "pc st0 st1"},
    [DSP_RULE_ROM_VECTORS] = {"vectors-follow-program-base",
        "While the CPU's reset-vector bit is set, the exception vectors are at 0x8000.",
        EMULATOR, PUREIKYUBU, "pc"},
    [DSP_RULE_RESERVED] = {"reserved-word",
        "A reserved word is no other spelling of an instruction, so it changes no register.",
        EMULATOR, "pureikyubu's history; no console has run one", MOVED},
    [DSP_RULE_AFTER_DOUBT] = {"program-after-a-doubt",
        "A program goes on from a result that rests on one of the rules in doubt.",
        EMULATOR, PUREIKYUBU, ANYTHING},
    [DSP_RULE_NEXT] = {"next-instruction",
        "pc moves past an instruction's one or two words, and all that it does not write is kept.",
        SILICON, CONSOLE, ANYTHING " rom_vectors"},
};
/* clang-format on */
