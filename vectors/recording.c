#include "vectors/recording_formats.h"

bool recording_open(recording *r, const vector_file *file, const recording_bus *bus,
                    const char *const *signals, problem *why)
{
    *r = (recording){.bus = bus};
    if (!stream_open(&r->stream, file, why)) return false;
    if (!stream_left(&r->stream))
        return refuse(why, "%s: the file is empty; record it again", file->path);
    if (strncmp(stream_here(&r->stream), "PK\3\4", 4) == 0) {
        return refuse(why,
                      "%s: it is a ZIP archive; if sigrok saved it, convert it with `sigrok-cli -i "
                      "FILE -O vcd -o FILE.vcd`",
                      file->path);
    }
    r->samples = arena_take(&r->memory, (RECORDING_WINDOW + RECORDING_PADDING) * sizeof(uint32_t));
    return (vcd_recognise(&r->stream) ? vcd_open : raw_open)(r, signals, why);
}

void recording_close(recording *r)
{
    stream_close(&r->stream);
    buffer_free(&r->wiring);
    arena_free(&r->memory);
}

bool recording_advance(recording *r, size_t drop, problem *why)
{
    r->count -= drop;
    r->origin += drop;
    memmove(r->samples, r->samples + drop, r->count * sizeof *r->samples);
    if (!r->ended && !r->fill(r, why)) return false;
    for (size_t i = 0; i < RECORDING_PADDING; i++) r->samples[r->count + i] = r->bus->padding;
    return true;
}
