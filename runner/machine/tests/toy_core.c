/* A libretro core with a thread and a shared mapping, which passes every check. Its option toy_bug
 * plants one fault. It needs no content. */
#include <fcntl.h>
#include <libretro-common/libretro.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum { WIDTH = 64, HEIGHT = 48, PITCH = 72, SAMPLES = 96, RAM = 256, MAGIC = 0x21594F54 };

/* The state starts with this; test_determinism.c has its map. */
typedef struct {
    uint32_t magic, frame, total, timer, event, pending, clock, cache, turbo, index, spare, unused;
    uint64_t pointer;
    uint8_t code[8];
} registers;

static registers now;
static uint8_t *ram;
static size_t ram_size;
static uint32_t phase, pixels[HEIGHT][PITCH];
static sem_t wanted, drawn;
static const char *bug, *video;
static struct retro_hw_render_callback gl;

static retro_environment_t environment;
static retro_video_refresh_t show;
static retro_audio_sample_batch_t play;
static retro_input_state_t button;

static bool has(const char *name) { return strcmp(bug, name) == 0; }

static const char *option(const char *key)
{
    struct retro_variable v = {key, NULL};
    environment(RETRO_ENVIRONMENT_GET_VARIABLE, &v);
    return v.value;
}

void retro_set_environment(retro_environment_t callback)
{
    static struct retro_variable variables[] = {
        {"toy_bug",
         "Bug; none|skipped-byte|host-address|compiled-code|device-left-out|host-clock|"
         "clock-left-out|cache-lost|event-rearmed|flag-cleared|size-ignored|grows|"
         "index-trusted|refused-but-changed|hidden-differs|uninitialised|save-disturbs|"
         "resampler|turbo|chord|short-accepted|load-hangs|process-id|inert|writes-files"},
        {"toy_video", "Video; threaded|direct|dim|gl|noisy-gl"},
        {"toy_megabytes", "More memory; 0|26"},
        {NULL, NULL}};
    environment = callback;
    environment(RETRO_ENVIRONMENT_SET_VARIABLES, variables);
    environment(RETRO_ENVIRONMENT_SET_SUPPORT_NO_GAME, &(bool){true});
}

/* The unused byte of each pixel and the gap after each row are garbage, as they may be. */
static void draw(void)
{
    static uint32_t garbage;
    const uint32_t shown = strcmp(video, "dim") == 0 && now.frame > 20 ? 0x7F7F7F : 0xFFFFFF;
    garbage++;
    for (uint32_t y = 0; y < HEIGHT; y++) {
        for (uint32_t x = 0; x < PITCH; x++) {
            const uint32_t colour = has("inert") ? 0 : ram[y / 8 * 8 + x / 8] * 0x010305U;
            pixels[y][x] = garbage << 24 | (x < WIDTH ? colour & shown : garbage);
        }
    }
}

static void *draw_forever(void *unused)
{
    for (;; sem_post(&drawn)) {
        sem_wait(&wanted);
        draw();
    }
    return unused;
}

static void draw_with_gl(void)
{
    struct retro_perf_callback perf;
    environment(RETRO_ENVIRONMENT_GET_PERF_INTERFACE, &perf);
    const float noise = *video == 'n' ? (float)(perf.get_time_usec() % 2) : 0;
    ((void (*)(float, float, float, float))gl.get_proc_address("glClearColor"))(
        (float)(now.total & 255) / 255, noise / 255, 0, 1);
    ((void (*)(unsigned))gl.get_proc_address("glClear"))(0x4000);
    show(RETRO_HW_FRAME_BUFFER_VALID, WIDTH, HEIGHT, 0); /* NOLINT(performance-no-int-to-ptr) */
}

static uint32_t mix(uint32_t value) { return (value ^ value >> 15) * 0x2C1B3C6DU; }

/* Like a recompiler's output, `code` says where a helper is. */
static uint32_t call_mix(uint32_t value)
{
    uint32_t (*helper)(uint32_t) = mix;
    if (has("compiled-code")) memcpy(&helper, now.code, sizeof helper);
    return helper(value);
}

static void scribble(const char *folder, const char *name)
{
    char path[512];
    snprintf(path, sizeof path, "%s%s", folder, name);
    const int file = open(path, O_WRONLY | O_CREAT | O_APPEND, 0600);
    now.total += (uint32_t)lseek(file, 0, SEEK_END);
    now.total += (uint32_t)write(file, "x", 1);
    close(file);
}

static void scribble_everywhere(const struct retro_game_info *game)
{
    const char *folder = "";
    environment(RETRO_ENVIRONMENT_GET_SYSTEM_DIRECTORY, &folder);
    scribble(folder, "/bios");
    environment(RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY, &folder);
    scribble(folder, "/card");
    scribble(game->path, "");
    scribble(game->path, ".sav");
}

void retro_reset(void)
{
    uint32_t (*const helper)(uint32_t) = mix;
    now = (registers){MAGIC, .timer = 1, .event = 5};
    if (has("host-clock") || has("clock-left-out")) now.clock = (uint32_t)time(NULL);
    if (has("host-address")) now.pointer = (uintptr_t)ram;
    if (has("compiled-code")) memcpy(now.code, &helper, sizeof helper);
}

bool retro_load_game(const struct retro_game_info *game)
{
    static struct retro_input_descriptor purposes[] = {
        {0, RETRO_DEVICE_JOYPAD, 0, RETRO_DEVICE_ID_JOYPAD_X, "Turbo"}, {0}};
    pthread_t thread;
    bug = option("toy_bug");
    video = option("toy_video");
    gl.context_type = RETRO_HW_CONTEXT_OPENGL;
    if (strstr(video, "gl") && !environment(RETRO_ENVIRONMENT_SET_HW_RENDER, &gl)) return false;
    environment(RETRO_ENVIRONMENT_SET_INPUT_DESCRIPTORS, purposes);
    environment(RETRO_ENVIRONMENT_SET_PIXEL_FORMAT,
                &(enum retro_pixel_format){RETRO_PIXEL_FORMAT_XRGB8888});
    ram_size = RAM + (strtoul(option("toy_megabytes"), NULL, 10) << 20);
    ram = mmap(NULL, ram_size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    retro_reset();
    if (has("writes-files")) scribble_everywhere(game);
    sem_init(&wanted, 0, 0);
    sem_init(&drawn, 0, 0);
    return ram != MAP_FAILED && pthread_create(&thread, NULL, draw_forever, NULL) == 0;
}

static void emulate(uint32_t pad, bool is_shown)
{
    const uint32_t chord = 1 << RETRO_DEVICE_ID_JOYPAD_L | 1 << RETRO_DEVICE_ID_JOYPAD_B;
    now.frame++;
    now.timer = now.timer * 5 + 1;
    now.turbo += has("chord") ? (pad & chord) == chord : pad >> RETRO_DEVICE_ID_JOYPAD_X & 1;
    now.cache += is_shown || !has("hidden-differs");
    now.total += pad + now.timer + now.pending + now.clock + now.turbo + now.cache;
    now.total = call_mix(now.total);
    now.pending = --now.event == 0;
    if (now.pending) now.event = 5;
    ram[now.index] = (uint8_t)now.total;
    now.index = (now.index + 1) % 48;
}

void retro_run(void)
{
    int16_t samples[SAMPLES][2];
    int enabled = 3;
    environment(RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE, &enabled);
    video = option("toy_video");
    emulate((uint16_t)button(0, RETRO_DEVICE_JOYPAD, 0, RETRO_DEVICE_ID_JOYPAD_MASK), enabled & 1);
    if (!has("resampler")) phase = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        phase += has("inert") ? 0 : 2000 + now.total % 2000;
        samples[i][0] = samples[i][1] = (int16_t)(phase & 0x7FFF);
    }
    play(samples[0], SAMPLES);
    if (strstr(video, "gl")) {
        draw_with_gl();
        return;
    }
    if (strcmp(video, "threaded") == 0) sem_post(&wanted), sem_wait(&drawn);
    if (strcmp(video, "threaded") != 0) draw();
    /* Every other frame is "as before". */
    show(now.frame % 2 ? pixels : NULL, WIDTH, HEIGHT, sizeof *pixels);
}

static size_t least_size(void) { return sizeof now + ram_size + 1; }

size_t retro_serialize_size(void) { return least_size() + (has("grows") && now.frame > 20); }

/* Devices that the state leaves out. */
static void copy_left_out(registers *to, const registers *from)
{
    if (has("device-left-out")) to->timer = from->timer;
    if (has("clock-left-out")) to->clock = from->clock;
    if (has("turbo") || has("chord")) to->turbo = from->turbo;
}

bool retro_serialize(void *data, size_t size)
{
    uint8_t *bytes = data;
    if (size < retro_serialize_size() && !has("size-ignored")) return false;
    now.timer += has("save-disturbs");
    registers saved = now;
    copy_left_out(&saved, &(registers){0});
    if (has("process-id")) saved.spare = (uint32_t)getpid();
    if (has("uninitialised")) {
        uint32_t *volatile fresh = malloc(100000);
        memcpy(&saved.spare, fresh + 20000, sizeof saved.spare);
        free(fresh);
    }
    const size_t skipped = has("skipped-byte") ? offsetof(registers, unused) : 0;
    memcpy(bytes, &saved, skipped);
    memcpy(bytes + skipped + !!skipped, (char *)&saved + skipped + !!skipped,
           sizeof saved - skipped - !!skipped);
    memcpy(bytes + sizeof now, ram, ram_size);
    memset(bytes + sizeof now + ram_size, 1, retro_serialize_size() - sizeof now - ram_size);
    return true;
}

bool retro_unserialize(const void *data, size_t size)
{
    registers loaded;
    if (size < sizeof loaded) return false;
    memcpy(&loaded, data, sizeof loaded);
    if (has("refused-but-changed") && size < least_size()) now.total = loaded.total;
    if (size < least_size() - has("short-accepted") || loaded.magic != MAGIC) return false;
    while (has("load-hangs") && loaded.index >= RAM) pause();
    if (loaded.index >= RAM && !has("index-trusted")) return false;
    if (loaded.index >= RAM) munmap(ram + (loaded.index & ~0xFFFU), 4096); /* so that it shows */
    copy_left_out(&loaded, &now);
    now = loaded;
    memcpy(ram, (const char *)data + sizeof now, ram_size);
    if (has("host-address")) now.pointer = (uintptr_t)ram;
    if (has("cache-lost")) now.cache = 0;
    if (has("event-rearmed")) now.event = 5;
    if (has("flag-cleared")) now.pending = 0;
    return true;
}

void retro_get_system_info(struct retro_system_info *info)
{
    *info = (struct retro_system_info){"Toy", "1", "", true, false};
}

void retro_get_system_av_info(struct retro_system_av_info *info)
{
    *info = (struct retro_system_av_info){{WIDTH, HEIGHT, WIDTH, HEIGHT, 0}, {60, 60 * SAMPLES}};
}

unsigned retro_api_version(void) { return RETRO_API_VERSION; }
void retro_init(void) {}
void retro_set_video_refresh(retro_video_refresh_t callback) { show = callback; }
void retro_set_audio_sample(retro_audio_sample_t callback) { (void)callback; }
void retro_set_audio_sample_batch(retro_audio_sample_batch_t callback) { play = callback; }
void retro_set_input_poll(retro_input_poll_t callback) { (void)callback; }
void retro_set_input_state(retro_input_state_t callback) { button = callback; }
void retro_set_controller_port_device(unsigned port, unsigned device) { (void)port, (void)device; }
