/* Images, as files named by their content.
 *
 * A chip's alpha is data, and a browser would hide the colour under it. So an image that has any
 * is shown as two opaque ones, its colour and its alpha. A page on disk may not read the pixels of
 * a file, but it may load a script, so NAME.js hands the viewer the bytes of NAME.png. */
#define XXH_INLINE_ALL
#include <stdlib.h>
#include <unistd.h>
#include <xxhash.h>

#include "reports/base64.h"
#include "reports/html/page.h"
#include "reports/png.h"

enum { MOST_IMAGES = 8, SHOWN_SIDE = 256, LARGEST_PIXEL = 64, NAME_SIZE = 17 };

typedef struct {
    const json_t *value;
    unsigned char *png;
    size_t size;
    char name[NAME_SIZE];
    char colour[NAME_SIZE], alpha[NAME_SIZE]; /* names of the opaque images */
    unsigned char *rgba;                      /* NULL until it is needed */
    uint32_t width, height;
} picture;

static void name_content(char name[NAME_SIZE], const void *bytes, size_t size, uint64_t seed)
{
    snprintf(name, NAME_SIZE, "%016llx", (unsigned long long)XXH64(bytes, size, seed));
}

/* Gives the path within the report. A file of that name already has the right content. */
static bool is_missing(const page *p, char path[48], const char *name, const char *ending)
{
    char whole[4200];
    snprintf(path, 48, "images/%s.%s", name, ending);
    snprintf(whole, sizeof whole, "%s/%s", p->file.in->path, path);
    return access(whole, F_OK) != 0;
}

static void save_exact(page *p, const picture *it)
{
    char path[48];
    report_file script;
    p->picture_bytes += it->size * 7 / 3;
    if (is_missing(p, path, it->name, "png")) save_bytes(p->file.in, path, it->png, it->size);
    if (!is_missing(p, path, it->name, "js")) return;
    char *text = base64_encode(it->png, it->size, false);
    if (text && report_file_begin(&script, p->file.in, path, AS_TERMINAL)) {
        emit(&script.text, "document.currentScript.dataset.png = \"");
        emit_verbatim(&script.text, text, strlen(text));
        emit(&script.text, "\";\n");
        report_file_commit(&script);
    }
    free(text);
}

/* Names the colour (3 channels) or the alpha (1) by its samples, and with `save` writes it. */
static void take_plane(page *p, const picture *it, unsigned channels, char name[NAME_SIZE],
                       bool save)
{
    const size_t count = (size_t)it->width * it->height;
    unsigned char *samples = it->rgba ? malloc(channels * count) : NULL, *png = NULL;
    char path[48];
    size_t size;
    if (!samples) return;
    for (size_t i = 0; i < count; i++) {
        for (unsigned k = 0; k < channels; k++)
            samples[channels * i + k] = it->rgba[4 * i + (channels == 1 ? 3 : k)];
    }
    name_content(name, samples, channels * count, (uint64_t)it->width << 8 | channels);
    if (save) p->picture_bytes += it->size * channels / 4;
    if (save && is_missing(p, path, name, "png"))
        png = png_encode(samples, it->width, it->height, channels, &size);
    if (png) save_bytes(p->file.in, path, png, size);
    free(png);
    free(samples);
}

static bool is_map(const picture *it) { return text_is(it->value, "label", "difference"); }

/* A shrunk example is often one pixel, whose value says more than its colour. */
static bool is_swatch(const picture *it)
{
    return number_of(it->value, "width") == 1 && number_of(it->value, "height") == 1;
}

/* Returns how many of the view's images could be read. */
static size_t load_pictures(page *p, const json_t *view, picture *all)
{
    size_t count = 0;
    bool needs_pixels = false;
    FOR_EACH (image, member(view, "images")) {
        if (count == MOST_IMAGES || !has_text(image, "png")) continue;
        picture it = {.value = image};
        it.png = base64_decode(text_of(image, "png"), &it.size);
        if (!it.png) continue;
        name_content(it.name, it.png, it.size, 0);
        save_exact(p, &it);
        needs_pixels |= png_has_alpha(it.png, it.size) || is_swatch(&it);
        all[count++] = it;
    }
    for (picture *it = all; needs_pixels && it < all + count; it++) {
        if (!is_map(it)) it->rgba = png_decode(it->png, it->size, &it->width, &it->height);
        take_plane(p, it, 3, it->colour, true);
        take_plane(p, it, 1, it->alpha, false);
    }
    return count;
}

/* A small image is enlarged by a whole number. */
static void write_shot(document *d, const picture *it, bool of_alpha)
{
    const unsigned long long width = number_of(it->value, "width"),
                             height = number_of(it->value, "height"),
                             side = width > height ? width : height,
                             fit = side && side < SHOWN_SIDE ? SHOWN_SIDE / side : 1,
                             scale = fit < LARGEST_PIXEL ? fit : LARGEST_PIXEL;
    const char *label = text_of(it->value, "label"), *plane = of_alpha ? ", alpha" : "";
    const char *shown = of_alpha ? it->alpha : *it->colour ? it->colour : it->name;
    emit(d,
         "<a class='shot' href='images/%s.png' data-label='%.40s' data-plane='%s'>"
         "<img loading='lazy' src='images/%s.png' width='%llu' height='%llu' alt='%.40s%s'>"
         "<span>%.40s%s</span>",
         it->name, label, of_alpha ? "alpha" : "colour", shown, width * scale, height * scale,
         label, plane, label, plane);
    if (is_swatch(it) && it->rgba) {
        char value[9];
        snprintf(value, sizeof value, "%02X%02X%02X%02X", it->rgba[0], it->rgba[1], it->rgba[2],
                 it->rgba[3]);
        emit(d, "<code title='RGBA'>%s</code>", value);
    }
    emit(d, "</a>");
}

static void write_alphas(page *p, picture *all, size_t count)
{
    emit(p->out, "<div class='shots'>");
    for (picture *it = all; it < all + count; it++) {
        take_plane(p, it, 1, it->alpha, true);
        if (*it->alpha) write_shot(p->out, it, true);
        if (!*it->alpha) emit(p->out, "<span class='shot'></span>");
    }
    emit(p->out, "</div>");
}

static bool has_reference(const json_t *view)
{
    const json_t *images = member(view, "images");
    return count_with(images, "label", "expected") || count_with(images, "label", "reference");
}

void html_images(page *p, const json_t *view)
{
    document *d = p->out;
    const json_t *pixel = member(view, "pixel");
    picture all[MOST_IMAGES];
    const size_t count = load_pictures(p, view, all);
    bool colours_differ = false, alphas_differ = false;
    if (!count) return;
    emit(d, "<figure class='view images'");
    if (pixel)
        emit(d, " data-x='%d' data-y='%d'", (int)json_integer_value(json_array_get(pixel, 0)),
             (int)json_integer_value(json_array_get(pixel, 1)));
    emit(d, "><figcaption>%s</figcaption><div class='shots'>", text_of(view, "title"));
    for (const picture *it = all; it < all + count; it++) {
        write_shot(d, it, false);
        colours_differ |= it->rgba && strcmp(it->colour, all->colour) != 0;
        alphas_differ |= it->rgba && strcmp(it->alpha, all->alpha) != 0;
    }
    emit(d, "</div>");
    if (alphas_differ && !is_swatch(all)) write_alphas(p, all, count);
    emit(d, "<p class='note'>");
    if (alphas_differ && !colours_differ && has_reference(view))
        emit(d, "<b>Only alpha differs.</b> ");
    emit(d, "%s</p></figure>\n", text_of(view, "note"));
    for (picture *it = all; it < all + count; it++) {
        free(it->png);
        free(it->rgba);
    }
}
