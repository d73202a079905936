/* From bytes to commands. */
#include "models/flipper/cp.h"

static bool stop(cp_reader *r, const char *why)
{
    r->stopped = why;
    return false;
}

cp_reader cp_begin(const uint8_t *stream, size_t size, const flipper_ram *ram)
{
    return (cp_reader){.ram = ram, .next = stream, .end = stream + size};
}

static uint8_t opcode_of(uint8_t first)
{
    if (first >= GX_QUADS) return first & 0xF8;
    return (first & ~0x18) == GX_LOAD_INDEXED ? GX_LOAD_INDEXED : first;
}

/* The bytes that say how long a command is, or 0 for an unknown one. */
static uint32_t header_size(uint8_t opcode)
{
    switch (opcode) {
    case GX_NOP:
    case GX_INVALIDATE: return 1;
    case GX_LOAD_XF:
    case GX_LOAD_INDEXED:
    case GX_LOAD_BP: return 5;
    case GX_LOAD_CP: return 6;
    case GX_CALL: return 9;
    default: return opcode == GX_QUADS || (opcode >= GX_TRIANGLES && opcode <= GX_POINTS) ? 3 : 0;
    }
}

static bool read_draw(cp_reader *r, cp_command *c)
{
    c->count = big_endian(c->bytes + 1, 2);
    c->format = cp_format_of(&r->cp, c->bytes[0] & 7U);
    for (unsigned i = 0; i < VA_COUNT; i++) {
        const cp_attribute a = c->format.attribute[i];
        if (a.source && !cp_data_size(i, a)) return stop(r, "a vertex has a reserved type");
    }
    if (!c->format.attribute[VA_POSITION].source) return stop(r, "a vertex has no position");
    c->vertex_size = cp_vertex_size(&c->format);
    c->size += c->count * c->vertex_size;
    return true;
}

static bool read_indexed_load(cp_reader *r, cp_command *c)
{
    const unsigned array = VA_COUNT + (c->bytes[0] >> 3 & 3U);
    const uint64_t stride = r->cp.word[CP_ARRAY_STRIDE + array] & 255;
    c->count = 1U + (c->bytes[3] >> 4);
    c->address = big_endian(c->bytes + 3, 2) & 0xFFF;
    c->data =
        ram_at(r->ram, r->cp.word[CP_ARRAY_BASE + array] + stride * big_endian(c->bytes + 1, 2),
               4 * c->count);
    return c->data || stop(r, "an indexed load reads memory that is not given");
}

static bool read_header(cp_reader *r, cp_command *c)
{
    switch (c->opcode) {
    case GX_NOP:
    case GX_INVALIDATE: return true;
    case GX_LOAD_CP:
    case GX_LOAD_BP:
        c->address = c->bytes[1];
        c->value = big_endian(c->bytes + 2, c->size - 2);
        return true;
    case GX_LOAD_XF:
        c->count = 1 + big_endian(c->bytes + 1, 2);
        c->address = big_endian(c->bytes + 3, 2);
        c->size += 4 * c->count;
        return c->count <= 16 || stop(r, "an XF load has over 16 words");
    case GX_LOAD_INDEXED: return read_indexed_load(r, c);
    case GX_CALL:
        c->address = big_endian(c->bytes + 1, 4);
        c->count = big_endian(c->bytes + 5, 4);
        return true;
    default: return read_draw(r, c);
    }
}

static bool call(cp_reader *r, cp_command *c)
{
    if (r->resume) return stop(r, "a display list calls another");
    if ((c->address | c->count) & 31) return stop(r, "a display list is not in whole 32 bytes");
    if (!c->count) return true;
    c->data = ram_at(r->ram, c->address, c->count);
    if (!c->data) return stop(r, "a display list is in memory that is not given");
    r->resume = r->next;
    r->resume_end = r->end;
    r->next = c->data;
    r->end = c->data + c->count;
    return true;
}

/* YAGCD lists eight VCDs and Dolphin keeps one, so nobody knows what the other seven are. */
static bool load(cp_reader *r, const cp_command *c)
{
    if (c->address >= CP_MATRICES_A && c->address < CP_VAT_A && c->address & 15)
        return stop(r, "a CP load goes to an alias of a VCD or matrix register");
    r->cp.word[c->address] = c->value;
    return true;
}

static bool cut_short(cp_reader *r)
{
    if (r->resume) return stop(r, "a display list ends inside a command");
    rule_use(&r->rules, CP_UNFINISHED);
    return false;
}

static void note(const cp_command *c, rule_set *rules)
{
    rule_use_if(rules, CP_DISPLAY_LIST, c->opcode == GX_CALL);
    rule_use_if(rules, CP_INDEXED_LOAD, c->opcode == GX_LOAD_INDEXED);
    rule_use_if(rules, CP_XF_LOAD, c->opcode == GX_LOAD_XF);
    rule_use_if(rules, CP_BP_LOAD, c->opcode == GX_LOAD_BP);
    rule_use_if(rules, CP_IDLE, c->size == 1 && !c->listed);
    if (c->opcode < GX_QUADS || !c->count) return;
    rule_use_if(rules, CP_FORMAT_TABLE, (c->bytes[0] & 7) != 0);
    cp_note_format(&c->format, rules);
}

bool cp_next(cp_reader *r, cp_command *c)
{
    if (r->next == r->end && r->resume) {
        r->next = r->resume;
        r->end = r->resume_end;
        r->resume = NULL;
    }
    if (r->next == r->end || r->stopped) return false;
    const size_t left = (size_t)(r->end - r->next);
    const uint8_t opcode = opcode_of(*r->next);
    *c = (cp_command){opcode, r->next, header_size(opcode), r->resume != NULL};
    if (!c->size) return stop(r, "a command is unknown");
    if (left < c->size) return cut_short(r);
    c->data = c->bytes + c->size;
    if (!read_header(r, c)) return false;
    if (left < c->size) return cut_short(r);
    r->next += c->size;
    note(c, &r->rules);
    if (opcode == GX_LOAD_CP) return load(r, c);
    return opcode != GX_CALL || call(r, c);
}
