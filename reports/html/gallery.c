/* gallery.html: every unit's named pictures, by section. */
#include "reports/html/page.h"

enum { TEXT_BUDGET = 4 << 20 };

void html_exhibit(page *p, const json_t *exhibit, bool filtered)
{
    document *d = p->out;
    const json_t *views = member(exhibit, "views");
    emit(d, "<article class='exhibit panel%s%s' data-verdict='%.20s'>", filtered ? " item" : "",
         length_of(json_array_get(views, 0), "images") > 1 ? " compared" : "",
         text_of(exhibit, "verdict"));
    FOR_EACH (view, views) html_images(p, view);
    emit(d, "<h4 class='words'>%s ", text_of(exhibit, "name"));
    html_verdict(d, text_of(exhibit, "verdict"));
    emit(d, "</h4><p class='words'>%.1000s</p>", text_of(exhibit, "caption"));
    if (has_text(exhibit, "description"))
        emit(d,
             "<details><summary>State</summary><pre class='text words' tabindex='0'>%.8192s</pre>"
             "</details>",
             text_of(exhibit, "description"));
    emit(d, "</article>\n");
}

static void write_contents(document *d, json_t *sections, size_t run_at)
{
    const char *name;
    json_t *indexes;
    emit(d, "<p class='list extra contents'>");
    json_object_foreach(sections, name, indexes)
    {
        emit(d, "<a href='#section-%zu-%d'>%s <small>%zu</small></a> ", run_at,
             (int)json_integer_value(json_array_get(indexes, 0)), name, json_array_size(indexes));
    }
    emit(d, "</p>\n");
}

/* Returns how many pictures it showed. */
static size_t write_run(page *p, const json_t *run, size_t run_at)
{
    const json_t *exhibits = member(run, "gallery");
    json_t *sections = json_object(), *indexes;
    const char *name;
    size_t shown = 0;
    FOR_EACH (exhibit, exhibits) add_to_set(sections, text_of(exhibit, "section"), exhibit_at);
    html_run_heading(p->out, run, run_at);
    if (json_object_size(sections) > 1) write_contents(p->out, sections, run_at);
    json_object_foreach(sections, name, indexes)
    {
        if (p->out->size >= TEXT_BUDGET) break;
        emit(p->out,
             "<div class='set' id='section-%zu-%d' data-section='%s'><h3>%s</h3>"
             "<div class='exhibits'>\n",
             run_at, (int)json_integer_value(json_array_get(indexes, 0)), name, name);
        FOR_EACH (index, indexes) {
            if (p->out->size >= TEXT_BUDGET) break;
            html_exhibit(p, json_array_get(exhibits, (size_t)json_integer_value(index)), true);
            shown++;
        }
        emit(p->out, "</div></div>\n");
    }
    emit(p->out, "</section>\n");
    json_decref(sections);
    return shown;
}

void write_gallery_page(destination *folder, const json_t *results)
{
    page p;
    size_t count = 0, failed = 0, shown = 0;
    if (!page_begin(&p, folder, "gallery.html", "Gallery", results)) return;
    FOR_EACH (run, member(results, "runs")) {
        count += length_of(run, "gallery");
        failed += count_with(member(run, "gallery"), "verdict", "failed");
    }
    emit(p.out, "<h1>Gallery</h1>\n<p class='about'>%s picture%s, of which %s failed. ",
         GROUPED(count), plural(count), GROUPED(failed));
    if (count) emit(p.out, "Colour is shown without alpha; a picture opens to show both. ");
    phrase_caveats(p.out, results);
    emit(p.out, "</p>\n");
    html_filters(p.out);
    FOR_EACH (run, member(results, "runs")) {
        if (length_of(run, "gallery")) shown += write_run(&p, run, run_at);
    }
    html_left_out(p.out, count - shown, "picture");
    page_end(&p, results);
}
