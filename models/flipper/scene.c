/* The stream's commands, other than draws. */
#include "models/flipper/scene.h"

/* About ten seconds' worth. */
#define MOST_WORK (UINT64_C(1) << 32)

bool scene_works(scene *s, uint64_t work)
{
    s->work += work;
    scene_refuse_if(s, s->work > MOST_WORK, "the stream draws too much for one case");
    return !s->unmodelled;
}

static uint32_t within(uint32_t value, uint32_t least, uint32_t most)
{
    return value < least ? least : value > most ? most : value;
}

void scene_begin(scene *s, uint32_t width, uint32_t height)
{
    memset(s, 0, offsetof(scene, blocks));
    s->tmem.filled = 0;
    s->ram.blocks = s->blocks;
    s->width = within(width, 0, EFB_WIDTH);
    s->height = within(height, 0, EFB_HEIGHT);
    s->efb = (flipper_efb){s->colour, s->depth, s->width, s->height};
    scene_refuse_if(s, width > EFB_WIDTH || height > EFB_HEIGHT, "the picture is over 640 x 528");
}

/* Returns false if the range is not all in main memory, or there is no room for it. */
static bool add_block(scene *s, uint32_t address, uint64_t size, bool known)
{
    const bool exists = address + size <= RAM_BYTES, fits = s->ram.count < SCENE_MOST_BLOCKS;
    scene_refuse_if(s, !exists, "an address is beyond the 24 MB of main memory");
    scene_refuse_if(s, !fits, "memory is in over 4096 blocks");
    if (!exists || !fits) return false;
    s->blocks[s->ram.count++] =
        (ram_block){address, (uint32_t)size, known ? s->memory + address : NULL};
    return true;
}

void scene_give(scene *s, uint32_t address, const uint8_t *bytes, uint32_t size)
{
    if (size && add_block(s, address, size, true)) memcpy(s->memory + address, bytes, size);
}

static bool is_map_address(uint32_t address) { return (address & ~0x23U) == BP_MAP_ADDRESS; }

/* Whether a texture map points into a range, now or later. Most copies are made only for their
 * clear, or for a display that nobody looks at. */
static bool is_read_later(scene *s, uint32_t address, uint64_t size)
{
    cp_reader ahead = s->reader;
    cp_command c;
    for (unsigned k = 0; k < SAMPLER_MAPS; k++) {
        if ((s->bp.word[sampler_register(BP_MAP_ADDRESS, k)] << 5) - address < size) return true;
    }
    while (cp_next(&ahead, &c) && scene_works(s, 16)) {
        if (c.opcode == GX_LOAD_BP && is_map_address(c.address) && (c.value << 5) - address < size)
            return true;
    }
    return false;
}

static void write_copy(scene *s, const copy_state *copy)
{
    const uint32_t row = copy_row_bytes(copy), rows = copy_row_count(copy);
    const uint64_t size = (uint64_t)copy->stride * (rows - 1) + row;
    const bool read = is_read_later(s, copy->address, size);
    if (!read || !ram_at(&s->ram, copy->address, size))
        add_block(s, copy->address, size, read && (copy->stride <= row || rows == 1));
    if (!read) return;
    s->using.of[OF_COPY] = copy_state_rules(copy);
    scene_use_if(s, PIPELINE_COPY_IS_READ, true);
    scene_use_if(s, PIPELINE_REINTERPRETS, s->reinterpreted);
    scene_refuse_if(s, copy->x + copy->width > EFB_WIDTH || copy->y + copy->height > EFB_HEIGHT,
                    "a copy reads beyond the frame buffer");
    scene_refuse_if(s, !copy->to_display && copy->format >= COPY_AS_RESERVED,
                    "a copy has a reserved format");
}

static bool clears_the_picture(const scene *s, const copy_state *copy)
{
    return copy->clears && pe_written_bits(&copy->pe) == BP_VALUE && !copy->x && !copy->y &&
           copy->width >= s->width && copy->height >= s->height;
}

static void run_copy(scene *s)
{
    copy_state copy = copy_decode(&s->bp);
    const uint32_t format = copy.pe.format;
    scene_refuse_if(s, format > EFB_RGBA6 && format != EFB_DEPTH,
                    "a copy is from a pixel format that is not modelled");
    scene_refuse_if(s, format == EFB_DEPTH && copy.clears && pe_written_bits(&copy.pe),
                    "a depth copy clears colour");
    write_copy(s, &copy);
    scene_use_if(s, PIPELINE_LATE_CLEAR, copy.clears && s->draws);
    if (copy.clears) rule_use(&s->using.of[OF_COPY], COPY_CLEAR);
    s->holds_colour |= copy.clears && copy.clear_colour;
    s->reinterpreted &= !clears_the_picture(s, &copy);
    s->loaded_maps = 0;
    if (s->watcher.copy) s->watcher.copy(s, &copy);
    if (!scene_works(s, 8 * (uint64_t)copy.width * copy.height) || !s->fill) return;
    if (rule_used(s->using.of[OF_PIPELINE], PIPELINE_COPY_IS_READ))
        copy_out(&copy, &s->efb, scene_memory(s));
    if (copy.clears) copy_clear(&copy, &s->efb);
}

static void load_palette(scene *s)
{
    const uint32_t size = 32 * bp_bits(s->bp.word[BP_PALETTE_LOAD], 10, 11);
    scene_refuse_if(s, size && !ram_at(&s->ram, s->bp.word[BP_PALETTE_SOURCE] << 5, size),
                    "a palette is in memory that is not given");
    if (scene_works(s, size)) tmem_load_palette(&s->tmem, &s->bp, scene_memory(s));
    s->loaded_maps = 0;
}

static void set_format(scene *s)
{
    const uint32_t format = bp_bits(s->bp.word[BP_PIXEL_FORMAT], 0, 3);
    if (format > EFB_RGBA6 || format == s->colour_format) return;
    s->reinterpreted |= s->holds_colour;
    s->colour_format = format;
}

static void load_bp(scene *s, const cp_command *c)
{
    bp_write(&s->bp, c->address << 24 | c->value);
    if (c->address >= BP_MAP_MODE && c->address < BP_STAGES) s->loaded_maps = 0;
    if (c->address == BP_PIXEL_FORMAT) set_format(s);
    if (c->address == BP_PALETTE_LOAD) load_palette(s);
    if (c->address == BP_COPY) run_copy(s);
}

static void load_xf(scene *s, const cp_command *c)
{
    for (uint32_t i = 0; i < c->count; i++) {
        scene_refuse_if(s, !xf_exists(c->address + i), "an XF load goes to no register");
        if (!s->unmodelled) xf_write(&s->xf, c->address + i, big_endian(c->data + 4 * i, 4));
    }
}

/* Only as much of the EFB is kept as the picture and the copies to textures can see. A tile and the
 * filter reach beyond a copy's rectangle. */
static void size_efb(scene *s)
{
    enum { MARGIN = 18 };
    cp_reader ahead = s->reader;
    flipper_bp bp = {0};
    cp_command c;
    while (cp_next(&ahead, &c) && scene_works(s, 16)) {
        if (c.opcode != GX_LOAD_BP) continue;
        bp_write(&bp, c.address << 24 | c.value);
        if (c.address != BP_COPY) continue;
        const copy_state copy = copy_decode(&bp);
        s->efb.width = within(copy.x + copy.width + MARGIN, s->efb.width, EFB_WIDTH);
        s->efb.height = within(copy.y + copy.height + MARGIN, s->efb.height, EFB_HEIGHT);
    }
    const size_t count = s->fill ? (size_t)s->efb.width * s->efb.height : 0;
    memset(s->colour, 0, count * sizeof *s->colour);
    for (size_t i = 0; i < count; i++) s->depth[i] = DEPTH_MOST;
}

void scene_run(scene *s, const uint8_t *stream, size_t size)
{
    cp_command c;
    s->reader = cp_begin(stream, size, &s->ram);
    size_efb(s);
    while (!s->unmodelled && cp_next(&s->reader, &c)) {
        s->using = (scene_uses){0};
        if (c.opcode == GX_LOAD_BP) load_bp(s, &c);
        if (c.opcode == GX_LOAD_XF || c.opcode == GX_LOAD_INDEXED) load_xf(s, &c);
        if (c.opcode >= GX_QUADS && c.count) scene_draw(s, &c);
        for (unsigned i = 0; i < SCENE_BLOCKS; i++)
            s->used.of[i] = rules_in_either(s->used.of[i], s->using.of[i]);
        if (s->watcher.command) s->watcher.command(s, &c);
    }
    s->used.of[OF_CP] = s->reader.rules;
    rule_use_if(&s->used.of[OF_PIPELINE], PIPELINE_REINTERPRETS, s->reinterpreted);
    scene_refuse_if(s, s->reader.stopped != NULL, s->reader.stopped);
}
