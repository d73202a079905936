/* One run of a machine from power-on, in a process and a folder of its own.
 *
 * No machine is ever forked or reopened. Threads, shared mappings and signal handlers would not
 * survive the one, and many cores keep state across the other. */
#ifndef RUNNER_MACHINE_SESSION_H
#define RUNNER_MACHINE_SESSION_H

#include "runner/machine/setup.h"

typedef enum { STATE, SOUND, PICTURE, STREAMS } stream_kind;
extern const char *const stream_names[STREAMS];

enum { THUMB_SIDE = 4, MAX_SPANS = 4096, AFTERMATH = 4 };

/* What is kept of a frame. A session appends them to its file "trace". */
typedef struct {
    uint64_t hash[STREAMS]; /* 0 if there is nothing to compare */
    uint32_t size;          /* of the state */
    bool audible, follows_load;
    float run, save, load;                   /* seconds; 0 if it was not done */
    uint16_t thumb[THUMB_SIDE * THUMB_SIDE]; /* mean brightness, of an OpenGL picture only */
} frame_record;

typedef struct {
    uint32_t first, end;
} span;

/* Bytes of the state that are not hashed. They are in order, and do not touch. */
typedef struct {
    span spans[MAX_SPANS];
    unsigned count;
} byte_mask;

/* What is done to a machine once, AFTERMATH frames before its run ends. */
typedef enum { NO_ORDEAL, SHORT_SAVE, SHORT_LOAD, DAMAGED_LOAD, OLDER_LOAD } ordeal;
enum { SHORT_SIZES = 4 };
enum { ALL_NOISE, HEAD_SET, WORDS_SET, TAIL_SET, BODY_SET, DAMAGES };

/* Ways in which the host differs from that of the plain run. */
enum { MOVED = 1, LATER = 2, DIRTY = 4, FILLED = 8 };

/* How a run goes. It is plain data. Unless `unsaved`, it saves once after each frame, and only that
 * save is ever loaded: saving changes some machines, so runs that are compared must save alike. */
typedef struct {
    uint32_t frames;
    uint32_t buttons; /* those that may be pressed */
    unsigned host;
    uint32_t period, depth; /* after every `period` frames, run `depth` more and load */
    uint32_t shares, joins; /* if not 0, the frame whose starting state it leaves, or loads */
    bool unsaved, hides, versus;
    bool splits, rewinds; /* also save in mid-frame; and run on a little, and load that */
    bool until_unlike;    /* stop once sound or picture is not the plain run's */
    ordeal ordeal;
    uint32_t variant;
    uint32_t keeps[STREAMS]; /* 1 + the frame whose data goes to a file of that name */
    byte_mask mask;
} run_plan;

typedef enum { OPENING, RUNNING, SAVING, LOADING, FINISHED } activity;

/* What a session tells the process that watches it. */
typedef struct {
    volatile uint64_t pulse;
    activity doing;
    uint32_t frame, loads;
    bool in_ordeal, accepted; /* the ordeal has begun; the machine said yes to it */
    uint32_t ordeal_size;     /* of its buffer */
    bool refused;             /* a save or a load that it should have done */
    char error[2048];         /* why the run could not be made */
} progress_note;

/* The files of a session, beside its folder. The first is a profile_of_machine. */
#define PROFILE_FILE "profile"
#define SHARED_STATE_FILE "../shared.state"
#define PLAIN_TRACE_FILE "../plain.trace"

/* Runs in the current folder. It does not return. */
_Noreturn void session_run(const machine_setup *s, const run_plan *plan, progress_note *note);

#endif
