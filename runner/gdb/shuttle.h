/* Many cases in a few packets, by way of code that runs on the stub's processor. That code leans on
 * the very processor under test, so only an answer that agrees with the model is kept.
 *
 * The code runs cases from records in memory. A record is a head, a count, and so many pairs of an
 * address and a word. The code swaps those with memory, runs the case, saves its registers into the
 * head, and swaps them back. The word at GDB_RECORDS is the address of the current record, and the
 * next is for the code's own use. */
#ifndef RUNNER_GDB_SHUTTLE_H
#define RUNNER_GDB_SHUTTLE_H

#include "runner/gdb/machine.h"

/* The code has the page before the records, and starts in its middle. */
enum { GDB_SHUTTLE_PAGE = GDB_RECORDS - GDB_PAGE, GDB_ORIGIN = GDB_RECORDS - GDB_PAGE / 2 };
enum { GDB_MOST_HEAD = 104, GDB_MOST_FRAME = 8 };

/* That page, as it is written. */
typedef struct {
    const gdb_target *target;
    uint32_t reserved, at; /* the latter counts from the former */
    uint8_t bytes[GDB_PAGE];
} gdb_code;

static inline void gdb_emit(gdb_code *code, unsigned bytes, uint32_t value)
{
    gdb_put(code->target, code->bytes + (code->at - GDB_SHUTTLE_PAGE), bytes, value);
    code->at += bytes;
}

/* A case's head, and the words that go around its instruction, which is among them. */
typedef struct {
    uint32_t head[GDB_MOST_HEAD];
    struct {
        uint32_t address, value;
    } frame[GDB_MOST_FRAME];
    unsigned framing;
} gdb_record;

static inline void gdb_frame(gdb_record *r, uint32_t address, uint32_t value)
{
    r->frame[r->framing].address = address;
    r->frame[r->framing++].value = value;
}

/* Bits of a register that the code can neither load nor save. The stub sets them for a whole load,
 * as its first case has them, and they must come back so. No bits end a table of them. */
typedef struct {
    unsigned slot;
    uint32_t bits;
    uint32_t shared; /* those that an instruction may depend on: a load's cases agree in them */
} gdb_standing;

struct gdb_shuttle {
    void (*assemble)(gdb_code *code);
    unsigned head;  /* its words */
    unsigned entry; /* the word of the head that says where to go: the last record's, to the park */
    const gdb_standing *standing;
    /* Returns false for a case that must be stepped: any that a faulty stub could make branch. */
    bool (*pack)(const gdb_case *c, uint32_t reserved, gdb_record *r);
    void (*unpack)(gdb_case *c, const uint32_t *head);
};

extern const gdb_shuttle gdb_gekko_shuttle, gdb_sh4_shuttle;

/* Writes the code to the stub. Returns whether it can run. */
bool gdb_place_shuttle(gdb_machine *m);
/* Answers those of the screened cases that it can. The rest are left to be stepped. */
void gdb_shuttle_cases(gdb_machine *m, gdb_case *cases, size_t count, arena *memory);

#endif
