/* One cause: what is wrong, by which rule, and an example. */
#include "reports/html/page.h"

void html_cause_labels(document *d, const json_t *cause)
{
    html_tag(d, cause_oddity(cause));
    html_tag(d, text_of(member(cause, "rule"), "name"));
    html_grade(d, cause_evidence(cause));
}

static void write_rule(document *d, const json_t *rule)
{
    emit(d, "<dt>Rule<dd><span class='sentence'>%.1000s</span> <span class='cite'><code>%s</code>",
         text_of(rule, "sentence"), text_of(rule, "name"));
    html_grade(d, text_of(rule, "evidence"));
    emit(d, " %s</span>", text_of(rule, "source"));
}

static void write_outputs(document *d, const json_t *outputs)
{
    enum { MOST_OUTPUTS = 24 };
    emit(d, "<dt>Differs in<dd class='list'>");
    FOR_EACH (output, outputs) {
        if (output_at == MOST_OUTPUTS) {
            emit(d, "and %zu more", json_array_size(outputs) - output_at);
            break;
        }
        emit(d, "<span><code>%.60s</code>", text_of(output, "name"));
        if (has_text(output, "bits"))
            emit(d, " <small>bits %.20s</small>", text_of(output, "bits"));
        emit(d, "</span> ");
    }
}

static void write_groups(document *d, const json_t *groups, size_t most)
{
    emit(d, "<dt>Seen in<dd class='list'>");
    FOR_EACH (group, groups) {
        if (group_at == most) {
            emit(d, "and %zu more", json_array_size(groups) - most);
            break;
        }
        emit(d, "<span>%.60s <small>×%s</small></span> ", text_of(group, "name"),
             GROUPED(number_of(group, "count")));
    }
}

static const char *oddity_meaning(const char *oddity)
{
    if (strcmp(oddity, "order-dependent") == 0)
        return "It passes when run alone, so an earlier case leaves some state behind.";
    if (strcmp(oddity, "flaky") == 0) return "Run alone, it fails only some of the time.";
    return strcmp(oddity, "varying") == 0 ? "Run alone, it fails with changing answers." : oddity;
}

void html_cause_facts(document *d, const json_t *cause, size_t most_groups)
{
    const json_t *like = member(cause, "like");
    emit(d, "<dl class='facts words'>");
    if (member(cause, "rule")) write_rule(d, member(cause, "rule"));
    if (like)
        emit(d, "<dt>Behaves like<dd>the planted bug <code>%s</code>: %s", text_of(like, "name"),
             text_of(like, "about"));
    if (has_text(cause, "note")) emit(d, "<dt>Note<dd>%.1000s", text_of(cause, "note"));
    if (*cause_oddity(cause)) emit(d, "<dt>Repeats?<dd>%s", oddity_meaning(cause_oddity(cause)));
    if (length_of(cause, "outputs")) write_outputs(d, member(cause, "outputs"));
    if (most_groups && length_of(cause, "groups"))
        write_groups(d, member(cause, "groups"), most_groups);
    emit(d, "</dl>\n");
}

void html_snippet(document *d, const char *label, const char *text)
{
    if (*text)
        emit(d, "<div class='snippet'><span>%s</span><pre tabindex='0'>%.32768s</pre></div>\n",
             label, text);
}

static void write_origin(document *d, const json_t *example)
{
    emit(d, "<p class='origin'>%s", flag_of(example, "shrunk") ? "Shrunk" : "Not shrunk;");
    emit(d, " from %s", has_text(example, "origin") ? text_of(example, "origin") : "a case");
    if (has_text(example, "name")) emit(d, ", named “%s”", text_of(example, "name"));
    if (!text_is(example, "evidence", "model")) html_grade(d, text_of(example, "evidence"));
    if (has_text(example, "id")) emit(d, " · id <code>%s</code>", text_of(example, "id"));
    emit(d, "</p>\n");
}

void html_example(page *p, const json_t *example)
{
    document *d = p->out;
    const char *description = text_of(example, "description");
    const size_t line = strcspn(description, "\n");
    char summary[512];
    snprintf(summary, sizeof summary, "%.*s", (int)line, description);
    emit(d, "<div class='example'><h4>Example <code>%s</code></h4>\n", summary);
    write_origin(d, example);
    html_views(p, member(example, "views"), NULL);
    if (description[line] && description[line + 1])
        emit(d, "<pre class='text' tabindex='0'>%.8192s</pre>\n", description + line + 1);
    if (has_text(example, "log"))
        emit(d, "<h5>What the subject logged</h5><pre class='text' tabindex='0'>%.4096s</pre>\n",
             text_of(example, "log"));
    html_snippet(d, "Rerun", text_of(example, "command"));
    html_snippet(d, "Vector", text_of(example, "vector"));
    emit(d, "</div>\n");
}
