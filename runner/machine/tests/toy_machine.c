/* A machine adapter that steps a pixel at a time, in the C that is also C++. With the option
 * lose=beam or lose=ink, its state leaves out something that is always 0 between frames. */
#include <assay/machine.h>
#include <string.h>

enum { WIDTH = 16, HEIGHT = 12, MAGIC = 0x4D414542 };

static struct {
    uint32_t magic, total, beam, ink;
} now, kept;
static uint32_t held;
static uint8_t pixels[WIDTH * HEIGHT][3];
static int16_t samples[WIDTH * HEIGHT];
static size_t sample_count;
static char lose;

static int open_toy(const char *content)
{
    now.magic = MAGIC;
    return !content;
}

static int step(void)
{
    now.total = now.total * 33 + held + 1;
    now.ink = now.beam % WIDTH == WIDTH - 1 ? 0 : now.ink + (now.total >> 8 & 15);
    memset(pixels[now.beam], (int)(now.ink & 255), sizeof *pixels);
    samples[sample_count++ % (size_t)(WIDTH * HEIGHT)] = (int16_t)(now.total & 0xFFF);
    now.beam = (now.beam + 1) % (WIDTH * HEIGHT);
    return now.beam == 0;
}

static size_t state_size(void) { return sizeof now; }

static int save(void *state, size_t size)
{
    if (size < sizeof now) return 0;
    memcpy(state, &now, sizeof now);
    return 1;
}

static int load(const void *state, size_t size)
{
    if (size < sizeof kept) return 0;
    memcpy(&kept, state, sizeof kept);
    if (kept.magic != MAGIC || kept.beam >= WIDTH * HEIGHT) return 0;
    if (lose == 'b') kept.beam = 0;
    if (lose == 'i') kept.ink = 0;
    now = kept;
    return 1;
}

static void input(uint32_t buttons) { held = buttons; }

static void picture(assay_screen *screen)
{
    screen->pixels = pixels;
    screen->width = WIDTH;
    screen->height = HEIGHT;
    screen->format = ASSAY_RGB888;
}

static size_t sound(const int16_t **made)
{
    const size_t room = sizeof samples / sizeof *samples, count = sample_count;
    *made = samples;
    sample_count = 0;
    return count < room ? count : room;
}

static int option(const char *key, const char *value)
{
    lose = *value;
    return strcmp(key, "lose") == 0;
}

static void setup(assay_machine *m)
{
    static const char *const buttons[] = {"fire", "jump", NULL};
    m->name = "Beam";
    m->open = open_toy;
    m->step = step;
    m->state_size = state_size;
    m->save = save;
    m->load = load;
    m->input = input;
    m->buttons = buttons;
    m->picture = picture;
    m->sound = sound;
    m->option = option;
}

ASSAY_MACHINE(setup)
