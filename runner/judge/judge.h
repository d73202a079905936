/* The verdict on one case, and the symptoms from which causes are later built. */
#ifndef RUNNER_JUDGE_JUDGE_H
#define RUNNER_JUDGE_JUDGE_H

#include "runner/judge/compare.h"

/* From best to worst, apart from SKIPPED. */
typedef enum { PASSED, DISPUTED, KNOWN, FAILED, SKIPPED, VERDICTS } verdict;
extern const char *const verdict_names[VERDICTS];

/* Differences on separate tracks are told apart, so that none buries another. */
typedef enum {
    TRACK_ENDED,   /* no answer; the aspect is the outcome */
    TRACK_SPOILED, /* bits that are wrong whatever the case does; the detail is the slot */
    TRACK_STATE,
    TRACK_BUS,
    TRACK_CHANGED, /* a known divergence's pinned answer is no longer given */
    TRACK_SKIPPED, /* the aspect is the skip */
} track;

/* Whom to believe. */
typedef enum { BLAME_SUBJECT, BLAME_EXPECTED, BLAME_ERRATUM } blame;

/* What cases must share to be counted together. It has no padding. */
typedef struct {
    uint8_t verdict, track, blame;
    uint8_t rules;   /* a short hash of the suspects, which bounds the number of keys */
    uint32_t entry;  /* 1 + the index of a known divergence */
    uint32_t detail; /* a hash of a reason; 1 + a device's register, or its read's lag */
    uint32_t group;
    uint32_t aspect; /* the first that differs */
} symptom_key;

typedef struct {
    symptom_key key;
    rule_set suspects; /* the rules that were used and govern that aspect */
    uint64_t bits[MAX_SLOTS];
} symptom;

enum { MAX_SYMPTOMS = 16 };

typedef struct {
    verdict verdict;
    uint64_t diff[MAX_SLOTS];
    rule_set tolerated; /* the tolerances that took a difference out of `diff` */
    unsigned count;
    symptom symptoms[MAX_SYMPTOMS];
} finding;

/* A case that passes has no symptoms. */
void judge(const job *j, const item *it, finding *f);

#endif
