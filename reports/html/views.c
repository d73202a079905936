/* The views that are tables: registers, flag bits and the map of a unit. */
#include "reports/html/page.h"

enum { MOST_VIEWS = 32, MOST_ROWS = 64, MOST_COLUMNS = 64, MOST_CELLS = 1024 };

#define DIFFERS_MARK "<span class='ne' role='img' aria-label='differs'>≠</span>"

static void write_row(document *d, const json_t *row, const json_t *columns)
{
    const bool differs = flag_of(row, "differs");
    emit(d, differs ? "<tr class='differs'>" : "<tr>");
    FOR_EACH (cell, member(row, "cells")) {
        if (cell_at == MOST_COLUMNS) break;
        const bool wrong =
            differs && strcmp(as_text(json_array_get(columns, cell_at)), "actual") == 0;
        emit(d, wrong ? "<td class='wrong'>%.80s " DIFFERS_MARK : "<td>%.80s", as_text(cell));
    }
}

static void write_table(document *d, const json_t *view)
{
    const size_t rows = length_of(view, "rows");
    emit(d,
         "<figure class='view'><figcaption>%s</figcaption><div class='scroll'>"
         "<table class='values'><thead><tr>",
         text_of(view, "title"));
    FOR_EACH (column, member(view, "columns")) {
        if (column_at < MOST_COLUMNS) emit(d, "<th>%.80s", as_text(column));
    }
    emit(d, "<tbody>");
    FOR_EACH (row, member(view, "rows")) {
        if (row_at < MOST_ROWS) write_row(d, row, member(view, "columns"));
    }
    emit(d, "</table></div>");
    html_left_out(d, rows > MOST_ROWS ? rows - MOST_ROWS : 0, "row");
    emit(d, "</figure>\n");
}

static void write_bits(document *d, const json_t *view)
{
    const json_t *differs = member(view, "differs");
    emit(d,
         "<figure class='view'><figcaption>Bits of %s</figcaption><div class='scroll'>"
         "<table class='values bits'><thead><tr><td>",
         text_of(view, "title"));
    FOR_EACH (label, member(view, "labels")) {
        if (label_at == MOST_COLUMNS) break;
        emit(d, holds_index(differs, label_at) ? "<th class='differs'>%.40s" : "<th>%.40s",
             as_text(label));
    }
    emit(d, "<tbody>");
    FOR_EACH (row, member(view, "rows")) {
        if (row_at == MOST_ROWS) break;
        emit(d, "<tr><th>%.40s", text_of(row, "label"));
        FOR_EACH (value, member(row, "values")) {
            if (value_at == MOST_COLUMNS) break;
            emit(d,
                 !holds_index(differs, value_at)   ? "<td>%.24s"
                 : text_is(row, "label", "actual") ? "<td class='differs wrong'>%.24s " DIFFERS_MARK
                                                   : "<td class='differs'>%.24s",
                 as_text(value));
        }
    }
    emit(d, "</table></div></figure>\n");
}

/* A label's first word is set above the rest. */
static void write_cell(document *d, const json_t *cell, const json_t *anchors)
{
    const char *label = text_of(cell, "label"), *anchor = text_of(anchors, label);
    const size_t length = strcspn(label, " ");
    char word[48];
    snprintf(word, sizeof word, "%.*s", (int)length, label);
    emit(d, *anchor ? "<a href='#%s'" : "<span%s", anchor);
    emit(d, " class='is-%.20s' title='%.80s: %.120s'><b>%s</b>%.60s", text_of(cell, "verdict"),
         label, text_of(cell, "text"), word, label + length);
    emit(d, *anchor ? "</a>" : "</span>");
}

static void write_grid(document *d, const json_t *view, const json_t *anchors)
{
    static const char hex[] = "0123456789ABCDEF";
    const json_t *cells = member(view, "cells");
    const unsigned long long columns = number_of(view, "columns");
    const bool by_byte = columns == 16 && json_array_size(cells) == 256; /* it gets hex rulers */
    emit(d,
         "<figure class='view wide'><figcaption>%s</figcaption><div class='scroll' tabindex='0'>"
         "<div class='grid%s' style='--columns:%llu'>",
         text_of(view, "title"), by_byte ? " ruled" : "",
         columns && columns <= MOST_COLUMNS ? columns : 16);
    if (by_byte) emit(d, "<i></i>");
    for (size_t i = 0; by_byte && i < 16; i++) emit(d, "<i>x%s</i>", (char[]){hex[i], 0});
    FOR_EACH (cell, cells) {
        if (by_byte && cell_at % 16 == 0) emit(d, "<i>%sx</i>", (char[]){hex[cell_at / 16], 0});
        if (cell_at < MOST_CELLS) write_cell(d, cell, anchors);
    }
    emit(d, "</div></div><p class='key'>");
    for (size_t i = 0; i < VERDICT_COUNT; i++) {
        const size_t count = count_with(cells, "verdict", verdict_words[i]);
        if (count)
            emit(d, "<span class='verdict is-%s'>%zu %s</span> ", verdict_words[i], count,
                 verdict_words[i]);
    }
    if (count_with(cells, "verdict", "none"))
        emit(d, "<span>%zu with no cases</span>", count_with(cells, "verdict", "none"));
    emit(d, "</p></figure>\n");
}

static void write_view(page *p, const json_t *view, const json_t *anchors)
{
    if (text_is(view, "type", "table")) write_table(p->out, view);
    if (text_is(view, "type", "bits")) write_bits(p->out, view);
    if (text_is(view, "type", "grid")) write_grid(p->out, view, anchors);
    if (text_is(view, "type", "wave")) html_wave(p->out, view);
    if (text_is(view, "type", "curve")) html_curve(p->out, view);
    if (text_is(view, "type", "timeline")) html_timeline(p->out, view, anchors);
    if (text_is(view, "type", "images")) html_images(p, view);
}

/* A view with a note shows where the difference is, and so comes first. */
void html_views(page *p, const json_t *views, const json_t *anchors)
{
    const size_t count = json_array_size(views);
    if (!count) return;
    emit(p->out, "<div class='views'>\n");
    for (int leading = 1; leading >= 0; leading--) {
        FOR_EACH (view, views) {
            const bool leads = has_text(view, "note");
            if (view_at < MOST_VIEWS && leads == leading) write_view(p, view, anchors);
        }
    }
    emit(p->out, "</div>\n");
    html_left_out(p->out, count > MOST_VIEWS ? count - MOST_VIEWS : 0, "view");
}
