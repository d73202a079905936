/* An OpenGL that draws nothing, and says that all went well. One function that returns 0 stands for
 * all but those below, which works wherever the caller clears the arguments away. */
#include <ctype.h>

#include "runner/machine/gl.h"

enum {
    GL_VERSION = 0x1F02,
    GL_EXTENSIONS = 0x1F03,
    GL_MAX_TEXTURE_SIZE = 0x0D33,
    GL_MAJOR_VERSION = 0x821B,
    GL_MINOR_VERSION = 0x821C,
    GL_COMPILE_STATUS = 0x8B81,
    GL_VALIDATE_STATUS = 0x8B83,
    GL_SHADING_LANGUAGE_VERSION = 0x8B8C,
    GL_FRAMEBUFFER_COMPLETE = 0x8CD5,
    GL_ALREADY_SIGNALED = 0x911A,
};

static uintptr_t nothing(void) { return 0; }
static uintptr_t yes(void) { return 1; }
static unsigned complete(void) { return GL_FRAMEBUFFER_COMPLETE; }
static unsigned signalled(void) { return GL_ALREADY_SIGNALED; }

static uintptr_t new_name(void)
{
    static unsigned last;
    return ++last;
}

static void new_names(int count, unsigned *names)
{
    for (int i = 0; i < count; i++) names[i] = (unsigned)new_name();
}

static const char *get_string(unsigned what)
{
    if (what == GL_VERSION) return "3.3 assay";
    if (what == GL_SHADING_LANGUAGE_VERSION) return "3.30";
    return what == GL_EXTENSIONS ? "" : "assay";
}

static void get_integer(unsigned what, int *value)
{
    const bool is_version = what == GL_MAJOR_VERSION || what == GL_MINOR_VERSION;
    *value = is_version ? 3 : what == GL_MAX_TEXTURE_SIZE ? 8192 : 0;
}

static void get_float(unsigned what, float *value)
{
    (void)what;
    *value = 1;
}

static void get_status(unsigned object, unsigned what, int *value)
{
    (void)object;
    *value = what >= GL_COMPILE_STATUS && what <= GL_VALIDATE_STATUS;
}

static void *map_buffer(void)
{
    static void *room; /* only what is touched takes memory */
    if (!room) room = zeroed(256, 1 << 20);
    return room;
}

library_function null_gl_function(const char *name)
{
#define AS(prefix, function)                 \
    {                                        \
        prefix, (library_function)(function) \
    }
    /* The first whose start matches counts. */
    static const struct {
        const char *prefix;
        library_function function;
    } special[] = {AS("glGenerate", nothing),        AS("glGenLists", new_name),
                   AS("glGen", new_names),           AS("glCreateShader", new_name),
                   AS("glCreateProgram", new_name),  AS("glFenceSync", new_name),
                   AS("glGetString", get_string),    AS("glGetIntegerv", get_integer),
                   AS("glGetFloatv", get_float),     AS("glGetShaderiv", get_status),
                   AS("glGetProgramiv", get_status), AS("glCheckFramebufferStatus", complete),
                   AS("glMapBuffer", map_buffer),    AS("glUnmapBuffer", yes),
                   AS("glIsProgram", yes),           AS("glClientWaitSync", signalled)};
    if (strncmp(name, "gl", 2) != 0 || !isupper((unsigned char)name[2])) return NULL;
    for (size_t i = 0; i < COUNT_OF(special); i++) {
        if (strncmp(name, special[i].prefix, strlen(special[i].prefix)) == 0)
            return special[i].function;
    }
    return (library_function)nothing;
}
