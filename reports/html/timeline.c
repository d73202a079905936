/* Rows of tracks along one axis, each marked where it was checked and where it differs. */
#include "reports/html/page.h"

enum { MOST_ROWS = 200, MOST_TRACKS = 8, MOST_SPANS = 256 };

static void draw_spans(document *d, const json_t *spans, const char *class, size_t track,
                       double length)
{
    emit(d, "<path class='%s' d='", class);
    FOR_EACH (span, spans) {
        const double first = json_number_value(json_array_get(span, 0)) / length * 1000;
        const double width = json_number_value(json_array_get(span, 1)) / length * 1000 - first;
        if (span_at < MOST_SPANS)
            emit(d, "M%.4g %zuh%.4g", first, 5 * track + 2, width < 3 ? 3 : width);
    }
    emit(d, "'/>");
}

static void write_row(document *d, const json_t *row, double length, const json_t *anchors)
{
    const char *anchor = text_of(anchors, text_of(row, "label"));
    const size_t tracks = length_of(row, "tracks");
    emit(d, *anchor ? "<tr><td><a href='#%s'>" : "<tr><td>%s", anchor);
    emit(d, *anchor ? "%.120s</a><td>" : "%.120s<td>", text_of(row, "label"));
    html_verdict(d, text_of(row, "verdict"));
    emit(d, "<td>");
    if (tracks) {
        emit(d, "<svg viewBox='0 0 1000 %zu' preserveAspectRatio='none' aria-hidden='true'>",
             5 * (tracks < MOST_TRACKS ? tracks : MOST_TRACKS) - 1);
    }
    FOR_EACH (track, member(row, "tracks")) {
        if (track_at == MOST_TRACKS) break;
        draw_spans(d, member(track, "checked"), "same", track_at, length);
        draw_spans(d, member(track, "differs"), "unlike", track_at, length);
    }
    emit(d, tracks ? "</svg>%.300s\n" : "%.300s\n", text_of(row, "text"));
}

void html_timeline(document *d, const json_t *view, const json_t *anchors)
{
    const json_t *rows = member(view, "rows");
    const unsigned long long length = number_of(view, "length");
    emit(d,
         "<figure class='view wide timeline'><figcaption>%s</figcaption><div class='scroll'>"
         "<table><thead><tr><td><td><th><span>%.20s 0</span><span>%s</span><tbody>\n",
         text_of(view, "title"), text_of(view, "unit"), GROUPED(length));
    FOR_EACH (row, rows) {
        if (row_at < MOST_ROWS) write_row(d, row, length ? (double)length : 1, anchors);
    }
    emit(d, "</table></div><p class='key'><span>From the top: ");
    FOR_EACH (track, member(json_array_get(rows, 0), "tracks")) {
        if (track_at < MOST_TRACKS)
            emit(d, track_at ? ", %.40s" : "%.40s", text_of(track, "label"));
    }
    emit(d, "</span> <span class='verdict is-passed'>the same</span> "
            "<span class='verdict is-failed'>differs</span></p>");
    html_left_out(d, json_array_size(rows) > MOST_ROWS ? json_array_size(rows) - MOST_ROWS : 0,
                  "row");
    emit(d, "</figure>\n");
}
