#include "runner/machine/libretro_core.h"

#include <libretro-common/libretro.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "runner/machine/core_options.h"
#include "runner/machine/gl.h"
#include "runner/process.h"
#include "runner/stop.h"

enum { PORTS = 2, PAD_BUTTONS = 16, MOST_LOG_LINES = 2000 };

/* clang-format off */
#define CORE_FUNCTIONS(X)                                                                     \
    X(api_version) X(set_environment) X(set_video_refresh) X(set_audio_sample)                \
    X(set_audio_sample_batch) X(set_input_poll) X(set_input_state) X(init) X(get_system_info) \
    X(get_system_av_info) X(set_controller_port_device) X(load_game) X(reset) X(run)          \
    X(serialize_size) X(serialize) X(unserialize)
/* clang-format on */

static struct {
#define MEMBER(name) __typeof__(retro_##name) *name;
    CORE_FUNCTIONS(MEMBER)
} core;

static struct {
    const machine_setup *setup;
    profile_of_machine *is;
    void *library;
    uint32_t held;
    bool hidden, needs_no_content, wants_gl;
    struct retro_frame_time_callback frame_time;
    assay_screen screen;
    uint32_t format;
    buffer pixels;
    buffer sound, handed; /* a core's own thread may add to the first */
    atomic_flag sound_is_busy;
} front = {.format = ASSAY_XRGB1555, .sound_is_busy = ATOMIC_FLAG_INIT};

static PRINTF_LIKE(2) void on_log(enum retro_log_level level, const char *format, ...)
{
    static atomic_uint count;
    if (level < RETRO_LOG_WARN || count++ > MOST_LOG_LINES) return;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
}

static bool set_format(enum retro_pixel_format format)
{
    if (format > RETRO_PIXEL_FORMAT_RGB565) return false;
    front.format = format == RETRO_PIXEL_FORMAT_XRGB8888 ? ASSAY_XRGB8888
                   : format == RETRO_PIXEL_FORMAT_RGB565 ? ASSAY_RGB565
                                                         : ASSAY_XRGB1555;
    return true;
}

static void note_purposes(const struct retro_input_descriptor *d)
{
    for (; d->description; d++) {
        if (d->port >= PORTS || d->device != RETRO_DEVICE_JOYPAD || d->id >= PAD_BUTTONS) continue;
        snprintf(front.is->purposes[PAD_BUTTONS * d->port + d->id], sizeof *front.is->purposes,
                 "%s", d->description);
    }
}

static void note_quirks(uint64_t *quirks)
{
    front.is->one_session = *quirks & RETRO_SERIALIZATION_QUIRK_SINGLE_SESSION;
    front.is->size_varies = *quirks & RETRO_SERIALIZATION_QUIRK_CORE_VARIABLE_SIZE;
    front.is->warms_up = *quirks & RETRO_SERIALIZATION_QUIRK_MUST_INITIALIZE;
    if (front.is->size_varies) *quirks |= RETRO_SERIALIZATION_QUIRK_FRONT_VARIABLE_SIZE;
}

static bool on_rumble(unsigned port, enum retro_rumble_effect effect, uint16_t strength)
{
    (void)port, (void)effect, (void)strength;
    return true;
}

static retro_time_t on_microseconds(void) { return (retro_time_t)(now() * 1e6); }
static retro_perf_tick_t on_ticks(void) { return (retro_perf_tick_t)(now() * 1e9); }
static uint64_t on_features(void) { return 0; }
static void on_counter(struct retro_perf_counter *counter) { (void)counter; }
static void do_nothing(void) {}

/* Threaded cores time their waits by this, and call it whether or not it was granted. */
static const struct retro_perf_callback perf = {on_microseconds, on_features, on_ticks,  on_counter,
                                                on_counter,      on_counter,  do_nothing};

/* The experimental bit stays in the call's number: 44 means one thing with it and another without.
 */
static bool on_environment(unsigned call, void *data)
{
    if (call == RETRO_ENVIRONMENT_GET_INPUT_BITMASKS) return true;
    if (!data) return false;
    switch (call) {
    case RETRO_ENVIRONMENT_GET_CAN_DUPE: *(bool *)data = true; break;
    case RETRO_ENVIRONMENT_GET_SYSTEM_DIRECTORY: *(const char **)data = RUN_FOLDER "/system"; break;
    case RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY: *(const char **)data = RUN_FOLDER "/saves"; break;
    case RETRO_ENVIRONMENT_GET_LOG_INTERFACE:
        ((struct retro_log_callback *)data)->log = on_log;
        break;
    case RETRO_ENVIRONMENT_GET_PERF_INTERFACE: *(struct retro_perf_callback *)data = perf; break;
    case RETRO_ENVIRONMENT_GET_RUMBLE_INTERFACE:
        ((struct retro_rumble_interface *)data)->set_rumble_state = on_rumble;
        break;
    case RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE: *(int *)data = front.hidden ? 0 : 3; break;
    case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT: return set_format(*(enum retro_pixel_format *)data);
    case RETRO_ENVIRONMENT_SET_INPUT_DESCRIPTORS: note_purposes(data); break;
    case RETRO_ENVIRONMENT_SET_SERIALIZATION_QUIRKS: note_quirks(data); break;
    case RETRO_ENVIRONMENT_SET_SUPPORT_NO_GAME: front.needs_no_content = *(bool *)data; break;
    case RETRO_ENVIRONMENT_SET_FRAME_TIME_CALLBACK:
        front.frame_time = *(struct retro_frame_time_callback *)data;
        break;
    case RETRO_ENVIRONMENT_SET_VARIABLES: core_options_declare(data); break;
    case RETRO_ENVIRONMENT_GET_VARIABLE: return core_option_get(data);
    case RETRO_ENVIRONMENT_GET_VARIABLE_UPDATE: *(bool *)data = core_options_changed(); break;
    case RETRO_ENVIRONMENT_SET_HW_RENDER:
        front.wants_gl = true;
        return front.is->draws_with_gl = gl_offer(front.setup->gl, data, front.library);
    case RETRO_ENVIRONMENT_SET_GEOMETRY:
    case RETRO_ENVIRONMENT_SET_SYSTEM_AV_INFO: break;
    default: return false;
    }
    return true;
}

static void on_video(const void *data, unsigned width, unsigned height, size_t pitch)
{
    if (!data || front.hidden) return;
    if (data == RETRO_HW_FRAME_BUFFER_VALID) { /* NOLINT(performance-no-int-to-ptr) */
        front.screen = (assay_screen){gl_read(width, height), width, height, 0, ASSAY_XRGB8888};
        return;
    }
    const size_t row = (size_t)width * (front.format == ASSAY_XRGB8888 ? 4 : 2);
    front.pixels.length = 0;
    for (size_t y = 0; y < height; y++)
        buffer_add(&front.pixels, (const char *)data + y * pitch, row);
    front.screen = (assay_screen){front.pixels.data, width, height, 0, front.format};
}

static size_t on_samples(const int16_t *samples, size_t pairs)
{
    while (atomic_flag_test_and_set(&front.sound_is_busy)) continue;
    buffer_add(&front.sound, samples, 2 * pairs * sizeof *samples);
    atomic_flag_clear(&front.sound_is_busy);
    return pairs;
}

static void on_sample(int16_t left, int16_t right) { on_samples((int16_t[]){left, right}, 1); }

static int16_t on_input(unsigned port, unsigned device, unsigned index, unsigned id)
{
    (void)index;
    if (port >= PORTS || (device & RETRO_DEVICE_MASK) != RETRO_DEVICE_JOYPAD) return 0;
    const uint16_t held = (uint16_t)(front.held >> PAD_BUTTONS * port);
    return (int16_t)(id == RETRO_DEVICE_ID_JOYPAD_MASK ? held : id < PAD_BUTTONS && held >> id & 1);
}

static bool load_content(const char *path, const struct retro_system_info *about)
{
    static buffer bytes; /* a core may keep the pointer */
    if (!path && !front.needs_no_content) die("this core needs content; name it after the core");
    if (!path) return core.load_game(NULL);
    if (!about->need_fullpath) bytes = file_bytes("the content", path);
    return core.load_game(&(struct retro_game_info){path, bytes.data, bytes.length, NULL});
}

static int open_core(const char *content)
{
    struct retro_system_info about = {0};
    struct retro_system_av_info av = {0};
    core.set_environment(on_environment);
    core.init();
    core.set_video_refresh(on_video);
    core.set_audio_sample(on_sample);
    core.set_audio_sample_batch(on_samples);
    core.set_input_poll(do_nothing);
    core.set_input_state(on_input);
    core.get_system_info(&about);
    snprintf(front.is->name, sizeof front.is->name, "%s",
             about.library_name ? about.library_name : "a core");
    snprintf(front.is->version, sizeof front.is->version, "%s",
             about.library_version ? about.library_version : "");
    const bool loaded = load_content(content, &about);
    if (!loaded && front.wants_gl && !front.setup->gl)
        die("this core draws with the graphics card; add --gl null or --gl egl");
    if (!loaded) return false;
    core.get_system_av_info(&av);
    for (unsigned port = 0; port < PORTS; port++)
        core.set_controller_port_device(port, RETRO_DEVICE_JOYPAD);
    if (front.is->draws_with_gl) gl_start(av.geometry.max_width, av.geometry.max_height);
    core_options_settle(front.is->options, sizeof front.is->options);
    return true;
}

static int run_frame(void)
{
    front.screen.pixels = NULL;
    if (front.frame_time.callback) front.frame_time.callback(front.frame_time.reference);
    core.run();
    return true;
}

static size_t take_sound(const int16_t **samples)
{
    while (atomic_flag_test_and_set(&front.sound_is_busy)) continue;
    const buffer full = front.sound;
    front.sound = front.handed;
    front.sound.length = 0;
    front.handed = full;
    atomic_flag_clear(&front.sound_is_busy);
    *samples = (const int16_t *)(void *)full.data;
    return full.length / sizeof **samples;
}

static int save(void *state, size_t size) { return core.serialize(state, size); }
static int load(const void *state, size_t size) { return core.unserialize(state, size); }
static void hold(uint32_t held) { front.held = held; }
static void hide(int hidden) { front.hidden = hidden; }
static void take_picture(assay_screen *screen) { *screen = front.screen; }

static library_function required(const char *name)
{
    const library_function found = library_find(front.library, name);
    if (!found) die("the core does not export %s, which libretro requires", name);
    return found;
}

bool libretro_attach(void *library, const machine_setup *s, assay_machine *m,
                     profile_of_machine *is)
{
#define PAD(p)                                                                                \
    p "B", p "Y", p "Select", p "Start", p "Up", p "Down", p "Left", p "Right", p "A", p "X", \
        p "L", p "R", p "L2", p "R2", p "L3", p "R3"
    static const char *const buttons[] = {PAD(""), PAD("2:"), NULL};
    if (!library_find(library, "retro_api_version")) return false;
    front.setup = s;
    front.is = is;
    front.library = library;
#define FIND(name) core.name = (__typeof__(core.name))required("retro_" #name);
    CORE_FUNCTIONS(FIND)
    if (core.api_version() != RETRO_API_VERSION)
        die("the core has libretro API %u, and assay %d", core.api_version(), RETRO_API_VERSION);
    *m = (assay_machine){.open = open_core,
                         .step = run_frame,
                         .state_size = core.serialize_size,
                         .save = save,
                         .load = load,
                         .input = hold,
                         .buttons = buttons,
                         .picture = take_picture,
                         .sound = take_sound,
                         .channels = 2,
                         .option = core_option_set,
                         .reset = core.reset,
                         .hide = hide};
    is->is_libretro = true;
    is->seeded = 0x0FFF; /* cores bind the rest to their own functions, such as fast-forward */
    return true;
}
