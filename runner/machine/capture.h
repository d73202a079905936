/* Turns what a machine gives into a frame's record. With `keep`, each also writes the data to the
 * file named for its stream. */
#ifndef RUNNER_MACHINE_CAPTURE_H
#define RUNNER_MACHINE_CAPTURE_H

#include <assay/machine.h>

#include "runner/machine/session.h"

/* If `refill` is a byte, sets the state to it on the way, while that is in the cache. */
uint64_t capture_state(uint8_t *state, size_t size, const byte_mask *mask, int refill, bool keep);
void capture_sound(frame_record *r, const int16_t *samples, size_t count, unsigned channels,
                   bool keep);
void capture_picture(frame_record *r, const assay_screen *screen, bool with_thumb);
/* Writes the last picture as a width, a height and RGBA words. */
void keep_picture(void);

void write_whole(const char *path, const void *bytes, size_t size);
uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed);

#endif
