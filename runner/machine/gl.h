/* OpenGL for cores that draw with it: one that does nothing, or EGL with no display. */
#ifndef RUNNER_MACHINE_GL_H
#define RUNNER_MACHINE_GL_H

#include <libretro-common/libretro.h>

#include "runner/machine/setup.h"
#include "runner/process.h"

/* Answers a core's request. Returns whether it can be met. */
bool gl_offer(gl_kind kind, struct retro_hw_render_callback *request, void *library);
/* Makes the context and tells the core, or dies. */
void gl_start(unsigned width, unsigned height);
/* The picture as XRGB8888, top row first; NULL if nothing is really drawn. */
const uint32_t *gl_read(unsigned width, unsigned height);

/* The function of that name in the OpenGL that does nothing; NULL if the name is not OpenGL's. */
library_function null_gl_function(const char *name);

#endif
