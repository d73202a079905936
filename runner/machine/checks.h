/* The checks, and what is learnt by making them. */
#ifndef RUNNER_MACHINE_CHECKS_H
#define RUNNER_MACHINE_CHECKS_H

#include <jansson.h>

#include "runner/machine/lanes.h"
#include "suites/suite.h"

/* Known divergences store these numbers and the rules' names, so both only grow at their end. */
typedef enum {
    CHECK_REPLAY,
    CHECK_RELOAD,
    CHECK_RUN_AHEAD,
    CHECK_ROLLBACK,
    CHECK_FILL,
    CHECK_JOIN,
    CHECK_LATE_JOIN,
    CHECK_HIDDEN,
    CHECK_UNSAVED,
    CHECK_MID_FRAME,
    CHECK_UNINITIALISED,
    CHECK_CLOCK,
    CHECK_ADDRESSES,
    CHECK_GROWTH,
    CHECK_SHORT_SAVE,
    CHECK_SHORT_LOAD,
    CHECK_DAMAGED,
    CHECK_VERSUS,
    CHECK_OLDER,
    CHECK_TRACE,
    CHECK_CONTENT,
    CHECKS
} check;
extern const rule check_rules[CHECKS];
#define DETERMINISM_ABOUT "Whether a whole machine replays, saves and loads exactly."

/* A fault's bit is 1 << this. The streams come first. */
enum { GREW = STREAMS, ACCEPTED, REFUSED, CRASH, HANG, FAULTS };
enum { ALL_STREAMS = (1 << STREAMS) - 1 };

/* One check, or one variant of it: a run, held to another. */
typedef struct {
    check check;
    uint32_t variant;
    const char *label;   /* of the variant, or NULL */
    const char *skipped; /* why, or NULL */
    machine_run *run, *reference;
    bool is_narrowed; /* a stream is left out, because it differs even in a replay */
    unsigned streams; /* those that may be compared */

    unsigned compared, faults;
    uint32_t first[STREAMS]; /* frames, for the streams among the faults */

    /* From a second look at a failure. */
    bool looked_at, is_flaky;
    json_t *views;
    byte_mask differing; /* the first ranges of the state that differ */
    uint64_t differing_bytes, differing_ranges, address_count;
    uint32_t first_address;
    uint32_t triggers[3]; /* least sets of buttons */
    unsigned trigger_count;
    uint32_t trigger_frames; /* if not 0, it does not show within so many frames without them */
} check_case;

typedef struct {
    const machine_setup *setup;
    uint32_t chosen; /* a bit for each check */
    bool by_name;    /* so one that does not apply is reported as skipped */
    profile_of_machine is;
    machine_run *plain;
    machine_run *stored;   /* a trace to compare with, or NULL */
    uint64_t stored_input; /* its pad_hash */
    check_case *cases;
    size_t count;
    unsigned replays;     /* the streams that came out the same in a replay */
    bool is_steady;       /* a second plain run, if one was needed, had the same state */
    byte_mask garbage;    /* bytes left out of later comparisons */
    unsigned noise_floor; /* if not 0, pictures are compared by thumbnails, to within this */
    buffer runs;          /* pointers to all, for freeing */
} inquiry;

/* Reads --checks. */
uint32_t checks_named(const char *names);

/* Makes every chosen check, or dies. The lanes must be open. */
void inquiry_make(inquiry *q);
void inquiry_free(inquiry *q);
machine_run *inquiry_run(inquiry *q, const run_plan *plan);
/* The first case of a check, or NULL. */
check_case *inquiry_case(const inquiry *q, check which);

/* compare.c. The first gives the streams that differ in a frame, and adds those that both runs
 * have to *compared. The second sets a case's faults from its runs. */
unsigned frame_faults(const inquiry *q, const check_case *c, uint32_t frame, unsigned *compared);
void case_compare(const inquiry *q, check_case *c);
/* The frame of its earliest difference, and the stream of it. */
stream_kind case_leading_stream(const check_case *c);
/* The frame in which the state grew, or NO_FRAME. */
uint32_t frame_of_growth(const machine_run *r);
unsigned thumb_distance(const frame_record *a, const frame_record *b);

/* evidence.c. Each makes more runs of a case that differs in some stream. */
void case_look_again(const inquiry *q, check_case *c);
void case_find_triggers(const inquiry *q, check_case *c);

#endif
