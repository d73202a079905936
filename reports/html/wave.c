/* A timing diagram, in SVG. */
#include "reports/html/page.h"

enum { MOST_CYCLES = 64, MOST_SIGNALS = 24, LONGEST_VALUE = 18 };
/* Pixels. A bus's corners and a line's edges slope by SLOPE. */
enum { LABELS = 74, MARGIN = 24, TOP = 38, SIDE = 22, ROW = 25, TALL = 18, SLOPE = 4, LETTER = 7 };

typedef struct {
    document *out;
    int cycles, step, width, height;
} diagram;

static int x_of(const diagram *g, size_t cycle) { return LABELS + (int)cycle * g->step; }

static bool begins_side(const json_t *signals, size_t at)
{
    return !at || !text_is(json_array_get(signals, at), "side",
                           text_of(json_array_get(signals, at - 1), "side"));
}

static diagram measure(document *d, const json_t *signals)
{
    size_t cycles = 0, longest = 4;
    int height = TOP;
    FOR_EACH (signal, signals) {
        if (signal_at == MOST_SIGNALS) break;
        height += ROW + (begins_side(signals, signal_at) ? SIDE : 0);
        FOR_EACH (value, member(signal, "values")) {
            const size_t length = strlen(as_text(value));
            if (value_at >= cycles && value_at < MOST_CYCLES) cycles = value_at + 1;
            if (length > longest && length <= LONGEST_VALUE) longest = length;
        }
    }
    const int step = LETTER * (int)longest + (cycles > 12 ? 28 : 44);
    return (diagram){d, (int)cycles, step, LABELS + (int)cycles * step + MARGIN, height};
}

static void draw_cycles(const diagram *g, const json_t *view)
{
    const unsigned long long first = number_of(view, "first"),
                             mark = number_of(view, "mark") - first;
    if (member(view, "mark") && mark < (unsigned long long)g->cycles) {
        emit(g->out,
             "<rect class='mark' x='%d' y='17' width='%d' height='%d' rx='3'/>"
             "<text class='marker' x='%d' y='11'>first difference</text>",
             x_of(g, mark), g->step, g->height - 18, x_of(g, mark) + g->step / 2);
    }
    emit(g->out, "<text class='name' y='32'>cycle</text><path class='ruling' d='");
    for (size_t i = 0; i <= (size_t)g->cycles; i++)
        emit(g->out, "M%d 20V%d", x_of(g, i), g->height);
    emit(g->out, "'/>");
    for (size_t i = 0; i < (size_t)g->cycles; i++)
        emit(g->out, "<text class='cycle' x='%d' y='32'>%llu</text>", x_of(g, i) + g->step / 2,
             first + i);
}

static void draw_bus_value(const diagram *g, int x, int y, const char *value, bool differs)
{
    emit(g->out, "<path class='bus%s' d='M%d %dl%d-%dh%dl%d %dl-%d %dh-%dz'/>",
         differs ? " wrong" : "", x, y + TALL / 2, SLOPE, TALL / 2, g->step - 2 * SLOPE, SLOPE,
         TALL / 2, SLOPE, TALL / 2, g->step - 2 * SLOPE);
    emit(g->out,
         differs ? "<text class='wrong' x='%d' y='%d'>%.*s ≠</text>"
                 : "<text x='%d' y='%d'>%.*s</text>",
         x + g->step / 2, y + 13, LONGEST_VALUE, value);
}

static void draw_line(const diagram *g, const json_t *values, int y)
{
    bool drawing = false;
    emit(g->out, "<path class='line' d='");
    FOR_EACH (value, values) {
        if (value_at == MOST_CYCLES) break;
        const int level = y + (json_integer_value(value) ? 1 : TALL - 1), x = x_of(g, value_at);
        if (!json_is_null(value))
            emit(g->out, drawing ? "L%d %dH%d" : "M%d %dH%d", x + (drawing ? SLOPE / 2 : 0), level,
                 x + g->step - SLOPE / 2);
        drawing = !json_is_null(value);
    }
    emit(g->out, "'/>");
}

static void draw_signal(const diagram *g, const json_t *signal, int y)
{
    const bool is_line = text_is(signal, "kind", "line");
    emit(g->out, "<text class='name' y='%d'>%.12s</text>", y + 13, text_of(signal, "name"));
    FOR_EACH (value, member(signal, "values")) {
        if (value_at == MOST_CYCLES) break;
        const bool differs = holds_index(member(signal, "differs"), value_at);
        const int x = x_of(g, value_at);
        if (!is_line && !json_is_null(value)) {
            draw_bus_value(g, x, y, as_text(value), differs);
        } else if (differs) {
            emit(g->out,
                 "<rect class='gap' x='%d' y='%d' width='%d' height='%d'/>"
                 "<text class='wrong' x='%d' y='%d'>%s</text>",
                 x + 2, y, g->step - 4, TALL, x + g->step / 2, y + 13,
                 json_is_null(value)         ? "none"
                 : json_integer_value(value) ? "1 ≠"
                                             : "0 ≠");
        } else if (is_line && !json_is_null(value)) {
            emit(g->out, "<text class='level' x='%d' y='%d'>%d</text>", x + g->step / 2, y + 13,
                 json_integer_value(value) != 0);
        }
    }
    if (is_line) draw_line(g, member(signal, "values"), y);
}

void html_wave(document *d, const json_t *view)
{
    const json_t *signals = member(view, "signals");
    const diagram g = measure(d, signals);
    int y = TOP;
    emit(d,
         "<figure class='view'><figcaption>%s</figcaption><div class='scroll' tabindex='0'>"
         "<svg class='wave' width='%d' height='%d' role='img' aria-label='Timing diagram. %s'>",
         text_of(view, "title"), g.width, g.height, text_of(view, "note"));
    draw_cycles(&g, view);
    FOR_EACH (signal, signals) {
        if (signal_at == MOST_SIGNALS) break;
        if (begins_side(signals, signal_at)) {
            emit(d, "<text class='side' y='%d'>%.12s</text>", y + 14, text_of(signal, "side"));
            y += SIDE;
        }
        draw_signal(&g, signal, y);
        y += ROW;
    }
    emit(d, "</svg></div>");
    if (has_text(view, "note")) emit(d, "<p class='note'>%s</p>", text_of(view, "note"));
    emit(d, "</figure>\n");
}
