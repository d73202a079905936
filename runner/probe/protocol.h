/* What assay and the probe agree on. The guest's C and assembly include this too.
 *
 * All words are big-endian. A frame is four words (magic, status, length in bytes, checksum) and
 * its payload. A request's payload is commands: operation << 24 | words of arguments, then words of
 * answer, then the arguments. The reply has, for each command, a status and its answer.
 * Its checksum is XORed with the request's, so that a late reply cannot pass for the next. */
#ifndef RUNNER_PROBE_PROTOCOL_H
#define RUNNER_PROBE_PROTOCOL_H

/* The last byte of each is the protocol's version. */
#define PROBE_REQUEST_MAGIC 0x41535101
#define PROBE_REPLY_MAGIC 0x41535201
#define PROBE_HEAD_BYTES 16

/* Physical addresses. Cases may use the gap between the vectors, and PROBE_FREE up to PROBE_CODE.
 */
#define PROBE_GAP 0xF20
#define PROBE_GAP_END 0x1300
#define PROBE_STATE 0x1800 /* a processor's registers, within reach of an absolute load */
#define PROBE_EXIT_ID 0x1B00
#define PROBE_SAVED_STACK 0x1B04
#define PROBE_ENTRY 0x1B20 /* the branch into a case */
#define PROBE_EXITS 0x1B40 /* 16 bytes each: where branches out of a case go */
#define PROBE_EXIT_COUNT 2
#define PROBE_FREE 0x1C00
#define PROBE_CODE 0xC00000
#define PROBE_DOORBELL (PROBE_CODE + 32) /* bytes of frames that wait at PROBE_REQUESTS */
#define PROBE_STACK 0xC20000
#define PROBE_SCRATCH 0xC20000
#define PROBE_FIFO 0xD00000
#define PROBE_FIFO_BYTES 0x100000
#define PROBE_REQUESTS 0xE00000
#define PROBE_REQUEST_BYTES 0x500000
#define PROBE_REPLIES 0x1300000
#define PROBE_REPLY_BYTES 0x400000
#define PROBE_RAM_BYTES 0x1800000

/* Offsets in PROBE_STATE. It starts with the general registers. */
#define STATE_CR 128
#define STATE_XER 132
#define STATE_LR 136
#define STATE_CTR 140
#define STATE_MSR 144
#define STATE_HID2 148
#define STATE_SRR0 152
#define STATE_SRR1 156
#define STATE_GQR 160
#define STATE_FPSCR 192 /* in the low word of a double */
#define STATE_PS0 200
#define STATE_PS1 456
#define STATE_BYTES 712

#ifndef __ASSEMBLER__
#include <stdint.h>

typedef enum {
    PROBE_WRITE,    /* address, bytes, data */
    PROBE_ZERO,     /* address, bytes */
    PROBE_READ,     /* address; answers words of memory */
    PROBE_QUANTISE, /* 2 x store + w, gqr, 8 bytes; answers 8 bytes */
    PROBE_ENTER, /* runs PROBE_STATE from PROBE_ENTRY; its status is the address that it left by */
    PROBE_DSP_BOOT, /* address, bytes, entry */
    PROBE_DSP_RUN,  /* words of a record; answers the record as the microcode left it */
    PROBE_DRAW,     /* a stream of GX commands; waits until it is drawn */
    PROBE_PEEK,     /* offset in the EFB's window, width; answers rows of pixels */
    PROBE_OPERATIONS
} probe_operation;

/* Of a frame or a command. From 0x100 up, a command's status is the vector of an exception. */
enum { PROBE_DONE, PROBE_DAMAGED, PROBE_REFUSED, PROBE_TIMED_OUT };

static inline uint32_t probe_checksum_step(uint32_t sum, uint32_t word)
{
    return ((sum << 13 | sum >> 19) ^ word) * 0x01000193U;
}
#endif

#endif
