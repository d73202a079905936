#include "runner/trace/waveform.h"

#include <inttypes.h>

#include "runner/values.h"

static json_t *level_value(const recording_signal *s, uint32_t sample)
{
    const unsigned level = (unsigned)((sample & signal_mask(s)) >> s->shift);
    return s->width == 1 ? json_integer(level)
                         : json_sprintf("%0*X", (int)(s->width + 3) / 4, level);
}

static json_t *signal_value(const recording_signal *s, const parting *p, bool of_model)
{
    json_t *values = json_array(), *differs = json_array();
    for (unsigned i = 0; i < p->count; i++) {
        const uint64_t cycle = p->first + i - p->model_first;
        push(values, !of_model                ? level_value(s, p->recorded[i])
                     : cycle < p->model_count ? level_value(s, p->modelled[cycle])
                                              : json_null());
    }
    if (!of_model && p->wrong & signal_mask(s)) push(differs, count_value(p->sample - p->first));
    return json_pack("{s:s, s:s, s:s, s:o, s:o}", "name", s->label, "side",
                     of_model      ? "expected"
                     : s->is_input ? "input"
                                   : "actual",
                     "kind", s->width == 1 ? "line" : "bus", "values", values, "differs", differs);
}

json_t *waveform_view(const recording *r, const parting *p)
{
    json_t *signals = json_array();
    for (const recording_signal *s = r->bus->signals; s->name; s++) {
        if (s->is_input && r->recorded & signal_mask(s)) push(signals, signal_value(s, p, false));
    }
    for (const recording_signal *s = r->bus->signals; s->name; s++) {
        if (p->model_knows & signal_mask(s)) push(signals, signal_value(s, p, true));
    }
    for (const recording_signal *s = r->bus->signals; s->name; s++) {
        if (!s->is_input && (uint32_t)r->recorded & signal_mask(s))
            push(signals, signal_value(s, p, false));
    }
    return json_pack("{s:s, s:s, s:o, s:o, s:o, s:o}", "type", "wave", "title", "Bus", "first",
                     count_value(p->first), "mark", count_value(p->sample), "note",
                     text_valuef("Expected is the model, from the opcode fetch in sample %" PRIu64
                                 "; actual is the recording.",
                                 p->model_first),
                     "signals", signals);
}
