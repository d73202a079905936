/* The probe's .dol, as the build put it into this program. */
#ifndef RUNNER_PROBE_IMAGE_H
#define RUNNER_PROBE_IMAGE_H

#include "vectors/stream.h"

enum { DOL_HEAD_BYTES = 0x100 };

/* The one file, or only a row of zeros if there was no cross compiler. */
extern const vector_file probe_images[];

/* Returns it, or ends the driver saying what to install. */
const vector_file *probe_image(void);

#endif
