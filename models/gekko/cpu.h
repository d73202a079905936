/* Gekko's instruction set, without time, caches or address translation. Beside each answer the
 * model says what it does not know: bits that nobody has measured, bits on which only emulators
 * speak, and cases that it cannot run at all. */
#ifndef MODELS_GEKKO_CPU_H
#define MODELS_GEKKO_CPU_H

#include <assay/gekko_cpu.h>

#include "models/gekko/cpu_forms.h"
#include "models/gekko/cpu_rules.h"
#include "models/rules.h"

/* In the order of <assay/gekko_cpu.h>. Where doubts are noted, memory counts as one more. */
enum {
    GEKKO_PC,
    GEKKO_R0,
    GEKKO_CR = GEKKO_R0 + 32,
    GEKKO_XER,
    GEKKO_LR,
    GEKKO_CTR,
    GEKKO_FPSCR,
    GEKKO_MSR,
    GEKKO_HID2,
    GEKKO_GQR0,
    GEKKO_SRR0 = GEKKO_GQR0 + 8,
    GEKKO_SRR1,
    GEKKO_F0,
    GEKKO_PS1 = GEKKO_F0 + 32,
    GEKKO_REGISTERS = GEKKO_PS1 + 32,
    GEKKO_MEMORY = GEKKO_REGISTERS
};

#define XER_SO 0x80000000U
#define XER_OV 0x40000000U
#define XER_CA 0x20000000U
#define XER_COUNT 0x0000007FU
#define XER_BITS 0xE000FF7FU

#define MSR_EE 0x8000U
#define MSR_PR 0x4000U
#define MSR_FP 0x2000U
#define MSR_ME 0x1000U
#define MSR_FE 0x0900U
#define MSR_IP 0x0040U
#define MSR_RI 0x0002U
/* The others ask for translation, tracing, sleep or little-endian mode, or are reserved. */
#define MSR_MODELLED (MSR_EE | MSR_PR | MSR_FP | MSR_ME | MSR_FE | MSR_IP | MSR_RI)

#define HID2_LSQE 0x80000000U
#define HID2_PSE 0x20000000U

#define FPSCR_FX 0x80000000U
#define FPSCR_FEX 0x40000000U
#define FPSCR_VX 0x20000000U
#define FPSCR_OX 0x10000000U
#define FPSCR_UX 0x08000000U
#define FPSCR_ZX 0x04000000U
#define FPSCR_XX 0x02000000U
#define FPSCR_VXSNAN 0x01000000U
#define FPSCR_VXISI 0x00800000U
#define FPSCR_VXIDI 0x00400000U
#define FPSCR_VXZDZ 0x00200000U
#define FPSCR_VXIMZ 0x00100000U
#define FPSCR_VXVC 0x00080000U
#define FPSCR_FR 0x00040000U
#define FPSCR_FI 0x00020000U
#define FPSCR_FPRF 0x0001F000U
#define FPSCR_FPCC 0x0000F000U
#define FPSCR_VXSQRT 0x00000200U
#define FPSCR_VXCVI 0x00000100U
#define FPSCR_VE 0x00000080U
#define FPSCR_OE 0x00000040U
#define FPSCR_UE 0x00000020U
#define FPSCR_ZE 0x00000010U
#define FPSCR_XE 0x00000008U
#define FPSCR_NI 0x00000004U
#define FPSCR_RN 0x00000003U
#define FPSCR_INVALID 0x01F80700U    /* the causes of VX */
#define FPSCR_EXCEPTIONS 0x1FF80700U /* the sticky bits that set FX */

#define DOUBLE_SIGN UINT64_C(0x8000000000000000)
#define DOUBLE_INFINITY UINT64_C(0x7FF0000000000000)
#define DOUBLE_QUIET UINT64_C(0x0008000000000000)
#define DOUBLE_ONE UINT64_C(0x3FF0000000000000)
#define DOUBLE_EXCESS UINT64_C(0x1FFFFFFF) /* the fraction bits that a single lacks */

typedef enum { GEKKO_RESERVATION_UNKNOWN, GEKKO_RESERVED, GEKKO_UNRESERVED } gekko_reservation;

/* Bits of registers, and of memory as a whole. */
typedef struct {
    bool any;
    bool spread; /* one is in memory, or in a register other than FPSCR and the floats */
    uint64_t of[GEKKO_REGISTERS + 1];
} gekko_marks;

/* Whether every instruction counts as using one of them. */
static inline bool gekko_marks_spread(const gekko_marks *marks)
{
    return marks->spread | ((marks->of[GEKKO_FPSCR] & ~(FPSCR_FR | FPSCR_FI | FPSCR_FPRF)) != 0);
}

/* Start it as zeros, with `reg` and `bus`. */
typedef struct {
    uint64_t *reg;
    assay_bus *bus;
    gekko_reservation reservation;

    rule_set rules;
    bool unmodelled; /* nothing of the outcome is known, and the run must stop */
    gekko_marks undefined;
    gekko_marks doubted; /* bits that rest on a rule with weak evidence */
    /* For each doubted byte of the last store: its address, and the other value it may have. */
    uint32_t rivals[2 * 8], rival_count;
} gekko_cpu;

/* Fetches and decodes the instruction at pc. */
gekko_instruction gekko_fetch(gekko_cpu *cpu);
/* Runs it, or takes the exception that it raises. */
void gekko_execute(gekko_cpu *cpu, const gekko_instruction *in);

/* Whether the architecture defines the instruction with these operands. The length of a string
 * may come from XER. */
bool gekko_is_valid(const gekko_instruction *in, uint32_t xer);
/* The bytes that lmw, stmw or a string instruction moves. */
uint32_t gekko_string_length(const gekko_instruction *in, uint32_t xer);
/* The register with this SPR number, or 0 if the unit lacks it. */
unsigned gekko_special_register(uint32_t number);

/* FPSCR with the VX and FEX that its other bits imply, and without its missing bit. */
uint32_t gekko_fpscr_settled(uint32_t fpscr);
/* A single's bits as a register holds them. Exact, and NaNs keep their kind. */
uint64_t gekko_widen(uint32_t single);

static inline bool gekko_is_nan(uint64_t value) { return (value & ~DOUBLE_SIGN) > DOUBLE_INFINITY; }

#endif
