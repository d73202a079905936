/* The SH4's instructions: one table for execution, disassembly and coverage. Rn always stands in
 * bits 11 to 8 and Rm in bits 7 to 4, whatever the manual calls them. */
#ifndef MODELS_SH4_FORMS_H
#define MODELS_SH4_FORMS_H

#include <stdbool.h>
#include <stdint.h>

/* clang-format off */
/* Name, notation, and the bits of the instruction that it takes. */
#define SH4_OPERANDS(X) \
    X(NONE, "", 0) X(RN, "Rn", 0xF00) X(RM, "Rm", 0xF0) X(R0, "R0", 0) X(BANK, "Rm_BANK", 0x70) \
    X(SIGNED, "#imm", 0xFF) X(UNSIGNED, "#imm", 0xFF) X(NEAR, "label", 0xFF) X(FAR, "label", 0xFFF) \
    X(FRN, "FRn", 0xF00) X(FRM, "FRm", 0xF0) X(DRN, "DRn", 0xE00) X(FVN, "FVn", 0xC00) \
    X(FVM, "FVm", 0x300) X(XMTRX, "XMTRX", 0) \
    /* In the order of assay_sh4. */ \
    X(GBR, "GBR", 0) X(SR, "SR", 0) X(SSR, "SSR", 0) X(SPC, "SPC", 0) X(VBR, "VBR", 0) \
    X(SGR, "SGR", 0) X(DBR, "DBR", 0) X(MACL, "MACL", 0) X(MACH, "MACH", 0) X(PR, "PR", 0) \
    X(FPSCR, "FPSCR", 0) X(FPUL, "FPUL", 0) \
    /* Memory. */ \
    X(AT_N, "@Rn", 0xF00) X(AT_M, "@Rm", 0xF0) X(POST_N, "@Rn+", 0xF00) X(POST_M, "@Rm+", 0xF0) \
    X(PRE_N, "@-Rn", 0xF00) X(R0_N, "@(R0,Rn)", 0xF00) X(R0_M, "@(R0,Rm)", 0xF0) \
    X(DISP_N, "@(disp,Rn)", 0xF0F) X(DISP_M, "@(disp,Rm)", 0xFF) X(R0_GBR, "@(R0,GBR)", 0) \
    X(DISP_GBR, "@(disp,GBR)", 0xFF) X(DISP_PC, "@(disp,PC)", 0xFF)

#define SH4_OPERAND_NAME(name, notation, bits) SH4_##name,
typedef enum { SH4_OPERANDS(SH4_OPERAND_NAME) } sh4_operand;

typedef enum {
    SH4_MOVE,
    /* These combine two values into the second. */
    SH4_ADD, SH4_ADDC, SH4_ADDV, SH4_SUB, SH4_SUBC, SH4_SUBV, SH4_NEG, SH4_NEGC, SH4_DT, SH4_AND,
    SH4_OR, SH4_XOR, SH4_NOT, SH4_TAS, SH4_EXTSB, SH4_EXTSW, SH4_EXTUB, SH4_EXTUW, SH4_SWAPB,
    SH4_SWAPW, SH4_XTRCT, SH4_MOVT, SH4_DIV1, SH4_ROTL, SH4_ROTR, SH4_ROTCL, SH4_ROTCR, SH4_SHLL,
    SH4_SHLR, SH4_SHAR, SH4_SHLLN, SH4_SHLRN, SH4_SHAD, SH4_SHLD,
    /* These only read two. */
    SH4_TST, SH4_EQ, SH4_HS, SH4_GE, SH4_HI, SH4_GT, SH4_PZ, SH4_PL, SH4_STR, SH4_DIV0S, SH4_MULL,
    SH4_MULS, SH4_MULU, SH4_DMULS, SH4_DMULU,
    SH4_MAC, SH4_MOVA, SH4_NOP, SH4_CLRT, SH4_SETT, SH4_CLRS, SH4_SETS, SH4_DIV0U, SH4_CLRMAC,
    SH4_PREF, SH4_CACHE, SH4_LDTLB, SH4_SLEEP,
    SH4_UNDEFINED, SH4_TRAPA, SH4_BT, SH4_BF,
    /* Delayed. */
    SH4_BTS, SH4_BFS, SH4_BRA, SH4_BSR, SH4_JMP, SH4_JSR, SH4_RTS, SH4_RTE,
    /* The FPU's own. From FADD on, they set its flags. */
    SH4_FLDI0, SH4_FLDI1, SH4_FNEG, SH4_FABS, SH4_FRCHG, SH4_FSCHG, SH4_FADD, SH4_FSUB, SH4_FMUL,
    SH4_FDIV, SH4_FMAC, SH4_FSQRT, SH4_FEQ, SH4_FGT, SH4_FLOAT, SH4_FTRC, SH4_FCNVSD, SH4_FCNVDS,
    SH4_FIPR, SH4_FTRV, SH4_FSCA, SH4_FSRRA,
} sh4_operation;
/* clang-format on */

typedef struct {
    const char *mnemonic;
    uint16_t match;
    sh4_operation operation;
    sh4_operand from, to;
    unsigned size; /* of an access to memory; FPSCR.SZ doubles an FMOV's */
} sh4_form;

enum { SH4_FORMS = 210 }; /* the last is any word that is no instruction */
extern const sh4_form sh4_forms[];

/* The bits of a form that its operands take. */
uint32_t sh4_free_bits(const sh4_form *form);
const sh4_form *sh4_decode(uint32_t word);

static inline bool sh4_in_memory(sh4_operand operand) { return operand >= SH4_AT_N; }

static inline bool sh4_names(const sh4_form *form, sh4_operand operand)
{
    return form->from == operand || form->to == operand;
}

static inline bool sh4_is_delayed(const sh4_form *form)
{
    return form->operation >= SH4_BTS && form->operation <= SH4_RTE;
}

static inline bool sh4_uses_fpu(const sh4_form *form)
{
    return form->match >= 0xF000 || sh4_names(form, SH4_FPUL) || sh4_names(form, SH4_FPSCR);
}

static inline bool sh4_is_privileged(const sh4_form *form)
{
    return (form->from >= SH4_SR && form->from <= SH4_DBR) ||
           (form->to >= SH4_SR && form->to <= SH4_DBR) || sh4_names(form, SH4_BANK) ||
           form->operation == SH4_RTE || form->operation == SH4_LDTLB ||
           form->operation == SH4_SLEEP;
}

static inline bool sh4_suits_a_slot(const sh4_form *form)
{
    return (form->operation < SH4_UNDEFINED || form->operation > SH4_RTE) && form->to != SH4_SR &&
           form->from != SH4_DISP_PC;
}

#endif
