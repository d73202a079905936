/* EGL is loaded when it is asked for, so that assay neither builds nor runs with it otherwise. The
 * numbers are those of the Khronos headers. */
#include "runner/machine/gl.h"

#include "runner/stop.h"

enum {
    EGL_ALPHA_SIZE = 0x3021,
    EGL_BLUE_SIZE = 0x3022,
    EGL_DEPTH_SIZE = 0x3025,
    EGL_STENCIL_SIZE = 0x3026,
    EGL_SURFACE_TYPE = 0x3033,
    EGL_PBUFFER_BIT = 1,
    EGL_NONE = 0x3038,
    EGL_RENDERABLE_TYPE = 0x3040,
    EGL_OPENGL_ES2_BIT = 4,
    EGL_OPENGL_BIT = 8,
    EGL_HEIGHT = 0x3056,
    EGL_WIDTH = 0x3057,
    EGL_CONTEXT_MAJOR_VERSION = 0x3098,
    EGL_OPENGL_ES_API = 0x30A0,
    EGL_OPENGL_API = 0x30A2,
    EGL_CONTEXT_MINOR_VERSION = 0x30FB,
    EGL_PLATFORM_SURFACELESS_MESA = 0x31DD,
    GL_UNSIGNED_BYTE = 0x1401,
    GL_RGBA = 0x1908,
    GL_READ_FRAMEBUFFER = 0x8CA8,
    GL_READ_FRAMEBUFFER_BINDING = 0x8CAA,
};

static gl_kind kind_in_use;
static struct retro_hw_render_callback wanted;
static library_function (*egl_function)(const char *name);

/* CALL(result, name, parameters)(arguments) */
#define CALL(result, name, ...) ((result(*)(__VA_ARGS__))egl_function(#name))

static uintptr_t default_framebuffer(void) { return 0; }

static retro_proc_address_t function_named(const char *name)
{
    return kind_in_use == GL_NULL ? null_gl_function(name) : egl_function(name);
}

static void load_egl(void)
{
    problem why;
    void *library = library_open("libEGL.so.1", &why);
    if (!library) die("--gl egl: %s; install libegl1 and libgl1-mesa-dri", why.text);
    egl_function = (library_function(*)(const char *))library_find(library, "eglGetProcAddress");
}

bool gl_offer(gl_kind kind, struct retro_hw_render_callback *request, void *library)
{
    if (kind == GL_REFUSED || request->context_type == RETRO_HW_CONTEXT_NONE ||
        request->context_type > RETRO_HW_CONTEXT_OPENGLES_VERSION) {
        return false;
    }
    kind_in_use = kind;
    if (kind == GL_EGL) load_egl();
    if (kind == GL_NULL) library_rebind(library, null_gl_function);
    request->get_current_framebuffer = default_framebuffer;
    request->get_proc_address = function_named;
    wanted = *request;
    return true;
}

static bool make_context(int width, int height)
{
    const enum retro_hw_context_type type = wanted.context_type;
    const bool desktop = type == RETRO_HW_CONTEXT_OPENGL || type == RETRO_HW_CONTEXT_OPENGL_CORE;
    const bool numbered =
        type == RETRO_HW_CONTEXT_OPENGL_CORE || type == RETRO_HW_CONTEXT_OPENGLES_VERSION;
    const int major =
        numbered ? (int)wanted.version_major : 2 + (type == RETRO_HW_CONTEXT_OPENGLES3);
    /* clang-format off */
    const int needs[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_BLUE_SIZE, 8, EGL_ALPHA_SIZE, 8,
                         EGL_DEPTH_SIZE, 24, EGL_STENCIL_SIZE, 8,
                         EGL_RENDERABLE_TYPE, desktop ? EGL_OPENGL_BIT : EGL_OPENGL_ES2_BIT, EGL_NONE};
    const int version[] = {EGL_CONTEXT_MAJOR_VERSION, major,
                           EGL_CONTEXT_MINOR_VERSION, numbered ? (int)wanted.version_minor : 0, EGL_NONE};
    /* clang-format on */
    const int size[] = {EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE};
    void *config = NULL;
    int count = 0;
    if (!egl_function || !egl_function("eglGetPlatformDisplay")) return false;
    void *display = CALL(void *, eglGetPlatformDisplay, unsigned, void *,
                         const intptr_t *)(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!display || !CALL(unsigned, eglInitialize, void *, int *, int *)(display, NULL, NULL))
        return false;
    CALL(unsigned, eglBindAPI, unsigned)(desktop ? EGL_OPENGL_API : EGL_OPENGL_ES_API);
    CALL(unsigned, eglChooseConfig, void *, const int *, void **, int, int *)
    (display, needs, &config, 1, &count);
    if (!count) return false;
    void *surface =
        CALL(void *, eglCreatePbufferSurface, void *, void *, const int *)(display, config, size);
    void *context = CALL(void *, eglCreateContext, void *, void *, void *,
                         const int *)(display, config, NULL, version);
    return surface && context &&
           CALL(unsigned, eglMakeCurrent, void *, void *, void *, void *)(display, surface, surface,
                                                                          context);
}

void gl_start(unsigned width, unsigned height)
{
    if (kind_in_use == GL_EGL && !make_context((int)width, (int)height))
        die("--gl egl: EGL has no context for this core; install libgl1-mesa-dri, or use --gl "
            "null");
    if (wanted.context_reset) wanted.context_reset();
}

const uint32_t *gl_read(unsigned width, unsigned height)
{
    static buffer memory;
    if (kind_in_use != GL_EGL) return NULL;
    const size_t count = (size_t)width * height;
    uint32_t *pixels = (void *)buffer_reserve(&memory, 8 * count);
    uint8_t *read = (uint8_t *)(pixels + count);
    int bound = 0;
    CALL(void, glGetIntegerv, unsigned, int *)(GL_READ_FRAMEBUFFER_BINDING, &bound);
    CALL(void, glBindFramebuffer, unsigned, unsigned)(GL_READ_FRAMEBUFFER, 0);
    CALL(void, glReadPixels, int, int, int, int, unsigned, unsigned, void *)
    (0, 0, (int)width, (int)height, GL_RGBA, GL_UNSIGNED_BYTE, read);
    CALL(void, glBindFramebuffer, unsigned, unsigned)(GL_READ_FRAMEBUFFER, (unsigned)bound);
    for (size_t y = 0; y < height; y++) {
        uint32_t *row = pixels + width * (wanted.bottom_left_origin ? height - 1 - y : y);
        for (size_t x = 0; x < width; x++, read += 4)
            row[x] = (uint32_t)(read[0] << 16 | read[1] << 8 | read[2]);
    }
    return pixels;
}
