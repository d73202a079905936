/* From two runs' records to a case's faults. */
#include <stdlib.h>

#include "runner/machine/checks.h"

unsigned thumb_distance(const frame_record *a, const frame_record *b)
{
    unsigned most = 0;
    for (size_t i = 0; i < COUNT_OF(a->thumb); i++)
        most = MAX(most, (unsigned)abs(a->thumb[i] - b->thumb[i]));
    return most;
}

unsigned frame_faults(const inquiry *q, const check_case *c, uint32_t frame, unsigned *compared)
{
    const machine_run *r = c->run;
    unsigned faults = 0;
    if (!c->reference || frame >= MIN(r->frame_count, c->reference->frame_count)) return 0;
    /* After a state that it took, a machine may do anything but crash. */
    if (r->plan.ordeal && (r->note.accepted || frame < r->plan.frames - AFTERMATH)) return 0;
    const frame_record *want = &c->reference->frames[frame], *got = &r->frames[frame];
    for (unsigned i = 0; i < STREAMS; i++) {
        if (!(c->streams >> i & 1) || !want->hash[i] || !got->hash[i]) continue;
        *compared |= 1U << i;
        if (i == PICTURE && q->noise_floor && thumb_distance(want, got) <= q->noise_floor) continue;
        faults |= (unsigned)(want->hash[i] != got->hash[i]) << i;
    }
    return faults;
}

uint32_t frame_of_growth(const machine_run *r)
{
    uint32_t least = UINT32_MAX;
    for (uint32_t frame = 0; frame < r->frame_count; frame++) {
        if (r->frames[frame].size > least) return frame;
        if (r->frames[frame].size) least = r->frames[frame].size;
    }
    return NO_FRAME;
}

static unsigned ending_faults(const machine_run *r)
{
    const run_plan *p = &r->plan;
    if (r->end != COMPLETED)
        return 1U << (r->end == DIED ? CRASH : r->end == STALLED ? HANG : REFUSED);
    if (!r->note.in_ordeal) return 0;
    if (p->ordeal == OLDER_LOAD) return (unsigned)!r->note.accepted << REFUSED;
    /* Only a checksum could tell other damage from what a program left in memory. */
    const bool must_refuse = p->ordeal != DAMAGED_LOAD || p->variant == ALL_NOISE;
    return (unsigned)(must_refuse && r->note.accepted) << ACCEPTED;
}

void case_compare(const inquiry *q, check_case *c)
{
    c->compared = c->faults = 0;
    if (c->skipped || !c->run) return;
    if (c->check == CHECK_GROWTH) {
        c->compared = 1U << GREW;
        c->faults = (unsigned)(frame_of_growth(c->run) != NO_FRAME) << GREW;
        return;
    }
    if (c->reference && c->reference->end != COMPLETED) c->run = c->reference;
    for (uint32_t frame = 0; frame < c->run->frame_count; frame++) {
        const unsigned fresh = frame_faults(q, c, frame, &c->compared) & ~c->faults;
        for (unsigned i = 0; i < STREAMS; i++) {
            if (fresh >> i & 1) c->first[i] = frame;
        }
        c->faults |= fresh;
    }
    c->faults |= ending_faults(c->run);
    c->compared |= c->faults | (unsigned)c->run->note.in_ordeal << CRASH;
}

stream_kind case_leading_stream(const check_case *c)
{
    stream_kind best = STREAMS;
    for (stream_kind i = STATE; i < STREAMS; i++) {
        if (c->faults >> i & 1 && (best == STREAMS || c->first[i] < c->first[best])) best = i;
    }
    return best;
}
