/* One case as pictures: its bus as a timing diagram, and its images. */
#include <ctype.h>

#include "reports/png.h"
#include "runner/results/views.h"
#include "runner/values.h"

enum { MOST_CYCLES = 40, LEAD_IN = 24 };

typedef struct {
    uint32_t first, end;
    json_t *signals;
} diagram;

static json_t *add_signal(const diagram *d, const char *name, const char *whose, bool is_line)
{
    json_t *signal = json_pack("{s:s, s:s, s:s, s:[], s:[]}", "name", name, "side", whose, "kind",
                               is_line ? "line" : "bus", "values", "differs");
    push(d->signals, signal);
    return signal;
}

static void add_value(json_t *signal, json_t *value, bool differs)
{
    json_t *values = json_object_get(signal, "values");
    if (differs) push(json_object_get(signal, "differs"), count_value(json_array_size(values)));
    push(values, value);
}

static bool is_fetch(list sync, uint32_t cycle)
{
    for (uint32_t i = 0; i < sync.count; i++) {
        if (sync.word[i] == cycle) return true;
    }
    return false;
}

/* Adds one side's signals, marking where they differ from `other`, if that is given. */
static void add_side(const diagram *d, const outline *is, const char *whose, const side *own,
                     const side *other, bool with_sync)
{
    static const char *const names[] = {"address", "data", "R/W"};
    const list log = own->list[OUT_CYCLES], others = other ? other->list[OUT_CYCLES] : log;
    for (unsigned k = 0; k < 3; k++) {
        json_t *signal = add_signal(d, names[k], whose, k == 2);
        const int digits = (int)((k ? is->data_bits : is->address_bits) + 3) / 4;
        for (size_t at = 3 * (size_t)d->first + k; at < 3 * (size_t)d->end; at += 3) {
            json_t *value = at >= log.count ? json_null()
                            : k == 2        ? json_integer(log.word[at] == ASSAY_READ)
                                            : json_sprintf("%0*X", digits, log.word[at]);
            add_value(signal, value,
                      at >= MIN(log.count, others.count) ? other != NULL
                                                         : log.word[at] != others.word[at]);
        }
    }
    if (!with_sync || !own->list[OUT_SYNC].word) return;
    json_t *signal = add_signal(d, "SYNC", whose, true);
    for (uint32_t cycle = d->first; cycle < d->end; cycle++) {
        const bool high = is_fetch(own->list[OUT_SYNC], cycle);
        add_value(signal, cycle < log.count / 3 ? json_integer(high) : json_null(),
                  other && high != is_fetch(other->list[OUT_SYNC], cycle));
    }
}

static void add_pins(const diagram *d, const outline *is, list changes)
{
    assay_bus bus = {.pins = changes.word, .pin_count = changes.count / 3};
    for (uint32_t pin = 0; is->pins && is->pins[pin]; pin++) {
        bool moves = false;
        char name[MAX_NAME + 1] = {0};
        for (uint32_t i = 1; i < changes.count; i += 3) moves |= changes.word[i] == pin;
        for (size_t i = 0; i < MAX_NAME && is->pins[pin][i]; i++)
            name[i] = (char)toupper((unsigned char)is->pins[pin][i]);
        json_t *signal = moves ? add_signal(d, name, "input", true) : NULL;
        for (bus.accesses = d->first; moves && bus.accesses < d->end; bus.accesses++) {
            add_value(signal, json_integer(assay_pin(&bus, pin)), false);
        }
    }
}

json_t *bus_view(const job *j, const item *it, const side *got, bool differs)
{
    const layout *l = &j->unit->layout;
    const side *want = item_want(j, it);
    const list due = want->list[OUT_CYCLES], given = got ? got->list[OUT_CYCLES] : due;
    const bool with_sync =
        it->c.in.list[IN_RUN].word[0] == ASSAY_RUN_CYCLES && want->list[OUT_SYNC].word;
    const bool synced = with_sync && got && j->checked[l->out.fields + OUT_SYNC];
    const uint32_t length = MAX(due.count, given.count) / 3;
    if (!length) return NULL;
    uint32_t wrong = first_wrong_cycle(due, given);
    for (uint32_t cycle = 0; synced && wrong == length && cycle < length; cycle++) {
        if (is_fetch(want->list[OUT_SYNC], cycle) != is_fetch(got->list[OUT_SYNC], cycle))
            wrong = cycle;
    }
    diagram d = {.first = differs && length > MOST_CYCLES ? wrong - MIN(wrong, LEAD_IN) : 0,
                 .signals = json_array()};
    d.end = MIN(length, d.first + MOST_CYCLES);
    add_pins(&d, &l->is, it->c.in.list[IN_PINS]);
    add_side(&d, &l->is, "expected", want, NULL, with_sync);
    if (got) add_side(&d, &l->is, "actual", got, want, synced);
    json_t *view = json_pack("{s:s, s:s, s:i, s:o}", "type", "wave", "title", "Bus", "first",
                             (int)d.first, "signals", d.signals);
    if (!differs) return view;
    put(view, "mark", json_integer(wrong));
    const bool explained = it->trial.reasons && wrong < it->model.list[OUT_CYCLES].count / 3 &&
                           it->trial.reasons[wrong];
    put(view, "note",
        explained ? text_valuef("The first difference is in cycle %u, by the rule %s.", wrong,
                                j->unit->suite->rules[it->trial.reasons[wrong] - 1].name)
                  : text_valuef("The first difference is in cycle %u.", wrong));
    return view;
}

json_t *image_value(const char *label, list image)
{
    char *png = image.word ? png_base64(image.word + 2, image.word[0], image.word[1]) : NULL;
    if (!png) return NULL;
    json_t *value = json_pack("{s:s, s:i, s:i, s:s}", "label", label, "width", (int)image.word[0],
                              "height", (int)image.word[1], "png", png);
    free(png);
    return value;
}

/* Black where two pixels agree; otherwise from yellow for one step to red for the most. */
static uint32_t heat(uint32_t want, uint32_t got, unsigned *largest)
{
    unsigned step = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        const unsigned a = want >> shift & 255, b = got >> shift & 255;
        step = MAX(step, a > b ? a - b : b - a);
    }
    *largest = MAX(*largest, step);
    return step ? 0xFF0000FFU | (uint32_t)(32 * (__builtin_clz(step) - 24)) << 16 : 0x000000FF;
}

json_t *images_view(const char *title, list want, const list *got, arena *memory)
{
    json_t *images = json_array();
    json_t *view = json_pack("{s:s, s:s, s:o}", "type", "images", "title", title, "images", images);
    push(images, image_value("expected", want));
    if (!got) return view;
    push(images, image_value("actual", *got));
    const uint32_t width = want.word[0], height = want.word[1];
    if (got->word[0] != width || got->word[1] != height) {
        put(view, "note",
            text_valuef("The image is %u x %u, where %u x %u is due.", got->word[0], got->word[1],
                        width, height));
        return view;
    }
    list map;
    uint32_t *pixels = image_new(&map, memory, width, height), wrong = 0, first = 0;
    unsigned largest = 0;
    for (uint32_t i = 0; i < width * height; i++) {
        pixels[i] = heat(want.word[2 + i], got->word[2 + i], &largest);
        if (want.word[2 + i] != got->word[2 + i] && !wrong++) first = i;
    }
    push(images, image_value("difference", map));
    if (!wrong) return view;
    put(view, "pixel", json_pack("[ii]", (int)(first % width), (int)(first / width)));
    put(view, "note",
        text_valuef("%u of %u pixels differ, by up to %u. The first, at (%u, %u), is %08X where "
                    "%08X is due (RGBA).",
                    wrong, width * height, largest, first % width, first / width,
                    got->word[2 + first], want.word[2 + first]));
    return view;
}
