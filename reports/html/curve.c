/* A plot of expected and actual answers, in SVG. */
#include <math.h>

#include "reports/html/page.h"

enum { MOST_POINTS = 2048, MOST_SERIES = 4 };
enum { WIDTH = 340, HEIGHT = 220, LEFT = 58, RIGHT = 324, TOP = 10, BOTTOM = 176 };

typedef struct {
    double least, most;
    double from, to; /* pixels */
} axis;

static void widen(axis *a, const json_t *values)
{
    FOR_EACH (value, values) {
        if (!json_is_number(value)) continue;
        a->least = fmin(a->least, json_number_value(value));
        a->most = fmax(a->most, json_number_value(value));
    }
}

/* Halves, so that the span of two finite numbers is finite. */
static double half_span(const axis *a) { return a->most / 2 - a->least / 2; }

static void settle(axis *a)
{
    if (a->least > a->most) a->least = a->most = 0;
    if (half_span(a) > 1e-300) return;
    const double margin = fmax(1, fabs(a->least) / 2);
    a->least -= margin;
    a->most += margin;
}

static double place(const axis *a, double value)
{
    return a->from + (value / 2 - a->least / 2) / half_span(a) * (a->to - a->from);
}

/* Ticks at round numbers: 1, 2 or 5 times a power of ten apart. */
static void draw_ticks(document *d, const axis *a, bool upright)
{
    const double rough = half_span(a) / 2.5, power = pow(10, floor(log10(rough)));
    const double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2);
    for (int i = 0; i < 6; i++) {
        const double value = (ceil(a->least / step) + i) * step, at = place(a, value);
        if (!(value <= a->most)) break;
        if (upright) {
            emit(d, "<path class='ruling' d='M%d %.4gH%d'/><text class='y' x='%d' y='%.4g'>", LEFT,
                 at, RIGHT, LEFT - 5, at + 4);
        } else {
            emit(d, "<path class='ruling' d='M%.4g %dV%d'/><text x='%.4g' y='%d'>", at, TOP, BOTTOM,
                 at, BOTTOM + 20);
        }
        emit(d, "%.5g</text>", value);
    }
}

static void draw_series(document *d, const axis *x, const axis *y, const json_t *xs,
                        const json_t *series, size_t index)
{
    bool drawing = false;
    emit(d, "<path class='series s%zu' d='", index);
    FOR_EACH (value, member(series, "y")) {
        const json_t *at = json_array_get(xs, value_at);
        const bool present = value_at < MOST_POINTS && json_is_number(value) && json_is_number(at);
        if (present)
            emit(d, drawing ? "L%.4g %.4g" : "M%.4g %.4gh0", place(x, json_number_value(at)),
                 place(y, json_number_value(value)));
        drawing = present;
    }
    emit(d, "'/>");
}

/* A difference of one step is lost in the line's width, so each gets a tick below the plot. */
static size_t draw_differences(document *d, const axis *x, const json_t *xs, const json_t *series)
{
    const json_t *due = member(json_array_get(series, 0), "y");
    size_t count = 0;
    emit(d, "<path class='rug' d='");
    FOR_EACH (given, member(json_array_get(series, 1), "y")) {
        const json_t *wanted = json_array_get(due, given_at), *at = json_array_get(xs, given_at);
        if (!json_is_number(wanted) || !json_is_number(at) || json_equal(wanted, given)) continue;
        if (count++ < MOST_POINTS)
            emit(d, "M%.4g %dv6", place(x, json_number_value(at)), BOTTOM + 3);
    }
    emit(d, "'/>");
    return count;
}

void html_curve(document *d, const json_t *view)
{
    const json_t *xs = member(view, "x"), *all = member(view, "series");
    axis x = {INFINITY, -INFINITY, LEFT, RIGHT}, y = {INFINITY, -INFINITY, BOTTOM, TOP};
    widen(&x, xs);
    FOR_EACH (series, all) widen(&y, member(series, "y"));
    settle(&x);
    settle(&y);
    emit(d,
         "<figure class='view plot'><figcaption>%s</figcaption>"
         "<svg class='curve' viewBox='0 0 %d %d' role='img' aria-label='%s'>",
         text_of(view, "title"), WIDTH, HEIGHT, text_of(view, "title"));
    draw_ticks(d, &x, false);
    draw_ticks(d, &y, true);
    emit(
        d,
        "<text x='%d' y='%d'>%.60s</text><text transform='rotate(-90)' x='-%d' y='10'>%.40s</text>",
        (LEFT + RIGHT) / 2, HEIGHT - 6, text_of(view, "x_label"), (TOP + BOTTOM) / 2,
        text_of(view, "y_label"));
    FOR_EACH (series, all) {
        if (series_at < MOST_SERIES) draw_series(d, &x, &y, xs, series, series_at);
    }
    const size_t wrong = draw_differences(d, &x, xs, all);
    emit(d, "</svg><p class='key'>");
    FOR_EACH (series, all) {
        if (series_at < MOST_SERIES)
            emit(d, "<span class='stroke s%zu'>%.40s</span> ", series_at, text_of(series, "label"));
    }
    if (wrong)
        emit(d, "<span class='verdict is-failed'>%zu of %zu differ, at the ticks</span>", wrong,
             json_array_size(xs));
    emit(d, "</p></figure>\n");
}
