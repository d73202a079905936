#include "runner/machine/phrases.h"

#include <inttypes.h>
#include <strings.h>

void say_range(span bytes, buffer *text)
{
    buffer_printf(text, "%u", bytes.first);
    if (bytes.end > bytes.first + 1) buffer_printf(text, "-%u", bytes.end - 1);
}

static void say_streams(const check_case *c, buffer *text)
{
    check_case rest = *c;
    const char *verb = " differs from frame";
    for (stream_kind i; (i = case_leading_stream(&rest)) != STREAMS; rest.faults &= ~(1U << i)) {
        buffer_printf(text, "%s%s%s %u", rest.faults == c->faults ? "" : ", ", stream_names[i],
                      verb, c->first[i]);
        verb = " from";
    }
}

static void say_ending(const check_case *c, buffer *text)
{
    const progress_note *note = &c->run->note;
    const char *doing = note->doing == SAVING    ? "in a save"
                        : note->doing == LOADING ? "in a load"
                        : note->doing == OPENING ? "as it started"
                        : note->in_ordeal        ? "in a frame after the load"
                                                 : "while running";
    if (c->faults >> REFUSED & 1) {
        buffer_puts(text, note->doing == SAVING ? "refused to save" : "refused to load the state");
    } else {
        buffer_printf(text, "%s %s", c->faults >> HANG & 1 ? "hung" : c->run->how, doing);
    }
    if (!note->in_ordeal && note->doing != OPENING) buffer_printf(text, ", frame %u", note->frame);
}

void say_faults(const inquiry *q, const check_case *c, buffer *text)
{
    const bool ends = c->faults >> REFUSED, differs = c->faults & ALL_STREAMS;
    if (c->check == CHECK_ADDRESSES && differs) {
        buffer_printf(text, "the state holds %" PRIu64 " host address%s, %s byte %u",
                      c->address_count, c->address_count == 1 ? "" : "es",
                      c->address_count == 1 ? "at" : "the first at", c->first_address);
    } else if (c->check == CHECK_FILL && c->faults == 1 << STATE && c->differing_bytes) {
        buffer_printf(text, "the save after frame %u leaves %" PRIu64 " byte%s unwritten",
                      c->first[STATE], c->differing_bytes, c->differing_bytes == 1 ? "" : "s");
    } else if (differs) {
        if (c->run->plan.ordeal) buffer_puts(text, "refused, but then ");
        say_streams(c, text);
    }
    if (c->faults >> GREW & 1) {
        const uint32_t frame = frame_of_growth(q->plain);
        buffer_printf(text, "the state grows from %u to %u bytes in frame %u",
                      q->plain->frames[frame - 1].size, q->plain->frames[frame].size, frame);
    }
    if (c->faults >> ACCEPTED & 1) buffer_puts(text, "accepted");
    if (ends && differs) buffer_puts(text, "; then ");
    if (ends) say_ending(c, text);
}

void say_triggers(const inquiry *q, const check_case *c, buffer *text)
{
    for (unsigned i = 0; i < c->trigger_count && c->triggers[i]; i++) {
        const char *joint = i ? " or " : c->trigger_frames ? "only with " : "for example with ";
        for (unsigned b = 0; b < MAX_BUTTONS; b++) {
            const char *purpose = q->is.purposes[b];
            if (!(c->triggers[i] >> b & 1)) continue;
            buffer_printf(text, "%s%s", joint, q->is.buttons[b]);
            if (*purpose && strcasecmp(purpose, q->is.buttons[b]) != 0)
                buffer_printf(text, " (%s)", purpose);
            joint = " + ";
        }
    }
}

static void say_bytes(const inquiry *q, const check_case *c, buffer *text)
{
    enum { MOST = 3 };
    buffer_printf(text, "%" PRIu64 " byte%s, at ", c->differing_bytes,
                  c->differing_bytes == 1 ? " differs" : "s differ");
    for (unsigned i = 0; i < MIN(c->differing.count, MOST); i++) {
        const state_part *p = part_at(q->setup, c->differing.spans[i].first);
        buffer_puts(text, i ? ", " : "");
        say_range(c->differing.spans[i], text);
        if (p) buffer_printf(text, " (%s)", p->name);
    }
    if (c->differing_ranges > MOST)
        buffer_printf(text, " and in %" PRIu64 " more places", c->differing_ranges - MOST);
    buffer_puts(text, ". ");
}

static const char *hint(const inquiry *q, const check_case *c)
{
    const check_case *reload = inquiry_case(q, CHECK_RELOAD);
    const bool goes_back = c->run->plan.depth || c->run->plan.joins || c->run->plan.rewinds;
    if (c->is_flaky) return "It did not show when the runs were made again: look for a race. ";
    if (c->check == CHECK_REPLAY && c->address_count) return "Host addresses are among them. ";
    if (c->check == CHECK_REPLAY && q->is_steady && c->faults >> STATE & 1)
        return "With nothing moved it is the same, so look for a value made from an address. ";
    if (c->check == CHECK_LATE_JOIN)
        return "Something is set from the host's clock, and the state does not restore it. ";
    if (!goes_back || !(c->faults & ALL_STREAMS)) return "";
    if (c->faults == 1 << SOUND && c->compared >> STATE & 1)
        return "The state is restored exactly, so look for a resampler or filter outside it. ";
    if (reload && !reload->skipped && !reload->faults)
        return "Reload passes, so look for a variable that the state leaves out. ";
    return "";
}

void say_findings(const inquiry *q, const check_case *c, buffer *text)
{
    const size_t start = text->length;
    if (c->differing.count && c->faults >> STATE & 1) say_bytes(q, c, text);
    buffer_puts(text, hint(q, c));
    if (c->trigger_count && !c->triggers[0]) buffer_puts(text, "It needs no button. ");
    if (c->trigger_frames)
        buffer_printf(text, "The other buttons do not show it in %u frames. ", c->trigger_frames);
    text->length -= text->length > start;
}
