/* gekko.mmu: generated cases. Most use pages that anyone may read and write, in a table that is
 * aligned, and so rest on the manuals alone. */
#include "suites/gekko/mmu.h"

typedef struct {
    draw *d;
    script s;
    mmu_access access;
    uint32_t address, sdr1, sr;
    uint32_t entry, word; /* the address of the entry that is meant to match, and its second word */
} scene;

static uint32_t any_word(scene *c) { return (uint32_t)draw_bits(c->d); }

static void ask(scene *c, mmu_access access, uint32_t address)
{
    script_write(&c->s, ASSAY_GEKKO_MMU_LOAD + access, address);
    script_read(&c->s, ASSAY_GEKKO_MMU_FAULT);
    script_read(&c->s, ASSAY_GEKKO_MMU_PHYSICAL);
}

/* Sets a random mode, with this access translated or not. */
static void set_mode(scene *c, bool translated)
{
    const uint32_t bit = c->access == MMU_FETCH ? MMU_MSR_IR : MMU_MSR_DR;
    const uint32_t others = any_word(c) & (MMU_MSR_PR | MMU_MSR_IR | MMU_MSR_DR) & ~bit;
    script_write(&c->s, ASSAY_GEKKO_MMU_MSR, others | (translated ? bit : 0));
}

static void read_back_registers(scene *c)
{
    const uint32_t which = draw_below(c->d, 18);
    const uint32_t reg = which < 16 ? ASSAY_GEKKO_MMU_IBAT + which : ASSAY_GEKKO_MMU_SDR1;
    script_write(&c->s, reg, (uint32_t)draw_corner(c->d, 32));
    script_read(&c->s, reg);
}

/* WIM, and G unless the access is a fetch; and PP, most often read and write. */
static uint32_t attributes(scene *c)
{
    const uint32_t wimg = any_word(c) & (c->access == MMU_FETCH ? 0x70 : 0x78);
    return wimg | (draw_one_in(c->d, 3) ? draw_below(c->d, 4) : PTE_READ_WRITE);
}

/* Sets a pair to cover the address, and returns the block's mask. */
static uint32_t set_block(scene *c, bool for_fetch)
{
    const uint32_t length = (1U << draw_below(c->d, 12)) - 1, mask = length << 17 | 0x1FFFF;
    const uint32_t valid = draw_one_in(c->d, 2) ? 3 : draw_below(c->d, 4);
    const uint32_t reg =
        (for_fetch ? ASSAY_GEKKO_MMU_IBAT : ASSAY_GEKKO_MMU_DBAT) + 2 * draw_below(c->d, 4);
    const uint32_t physical = any_word(c) & ~mask;
    script_write(&c->s, reg, (c->address & ~mask) | length << 2 | valid);
    script_write(&c->s, reg + 1, physical | attributes(c));
    return mask;
}

static void use_block(scene *c, bool translated)
{
    if (draw_one_in(c->d, 2)) set_block(c, c->access != MMU_FETCH);
    const uint32_t mask = set_block(c, c->access == MMU_FETCH), first = c->address & ~mask;
    const uint32_t edges[] = {first, first + mask - 3, first - 4, first + mask + 1};
    set_mode(c, translated);
    ask(c, c->access, c->address);
    if (draw_one_in(c->d, 2)) ask(c, c->access, DRAW_FROM(c->d, edges));
}

static void set_table(scene *c)
{
    const uint32_t mask = (1U << draw_below(c->d, 6)) - 1;
    const uint32_t base = draw_below(c->d, ASSAY_GEKKO_MMU_RAM_SIZE >> 16);
    c->sdr1 = (draw_one_in(c->d, 16) ? base : base & ~mask) << 16 | mask;
    c->sr = any_word(c) & 0x60000000;
    c->sr |= (uint32_t)draw_corner(c->d, 24);
    c->sr |= draw_one_in(c->d, 12) ? 0x10000000 : 0;
    script_write(&c->s, ASSAY_GEKKO_MMU_SDR1, c->sdr1);
    const uint32_t decoys = draw_one_in(c->d, 8) ? 16 : 0; /* other segments, with other rights */
    for (uint32_t i = 0; i < decoys; i++)
        script_write(&c->s, ASSAY_GEKKO_MMU_SR + i, any_word(c) & 0x70FFFFFF);
    script_write(&c->s, ASSAY_GEKKO_MMU_SR + (c->address >> 28), c->sr);
}

static uint32_t second_word(scene *c)
{
    const uint32_t page = any_word(c) & 0xFFFFF000;
    const uint32_t history = draw_one_in(c->d, 4) ? any_word(c) & (PTE_R | PTE_C) : 0;
    return page | history | attributes(c);
}

/* Writes entry 0 to 15 of the two groups, with these bits of its first word wrong. */
static void put_entry(scene *c, uint32_t space_start, uint32_t index, uint32_t wrong)
{
    c->entry = mmu_group(c->sdr1, c->sr, c->address, index >= 8) + index % 8 * 8;
    c->word = second_word(c);
    script_write(&c->s, space_start + c->entry, mmu_tag(c->sr, c->address, index >= 8) ^ wrong);
    script_write(&c->s, space_start + c->entry + 4, c->word);
}

static uint32_t wrong_bit(scene *c)
{
    const uint32_t way = draw_below(c->d, 4);
    return way == 0 ? PTE_VALID : way == 1 ? PTE_H : 1U << draw_below(c->d, 31);
}

/* What a system does next with the same page. */
static void follow_up(scene *c)
{
    const uint32_t way = draw_below(c->d, 8), second = ASSAY_GEKKO_MMU_WORD + c->entry + 4;
    const uint32_t recorded = c->word | (c->access == MMU_STORE ? PTE_C : 0);
    if (way > 3) return;
    if (way == 1 || way == 2) script_write(&c->s, second, recorded & ~(uint32_t)PTE_R);
    if (way == 3) script_write(&c->s, second, second_word(c));
    if (way >= 2) script_write(&c->s, ASSAY_GEKKO_MMU_FLUSH, 0);
    ask(c, way == 0 && c->access == MMU_LOAD ? MMU_STORE : c->access,
        c->address ^ (any_word(c) & 0xFFC));
    script_read(&c->s, second);
}

static void use_page(scene *c, bool by_stores)
{
    const uint32_t index = draw_below(c->d, 16);
    uint32_t other = 0;
    set_table(c);
    for (uint32_t left = draw_below(c->d, 3); left; left--) { /* near misses, or a second match */
        const uint32_t at = by_stores && draw_one_in(c->d, 2) ? index : draw_below(c->d, 16);
        put_entry(c, ASSAY_GEKKO_MMU_RAM, at, draw_one_in(c->d, 4) ? 0 : wrong_bit(c));
        other = c->entry;
    }
    put_entry(c, by_stores ? ASSAY_GEKKO_MMU_WORD : ASSAY_GEKKO_MMU_RAM, index,
              draw_one_in(c->d, 8) ? wrong_bit(c) : 0);
    if (draw_one_in(c->d, 12)) set_block(c, c->access == MMU_FETCH);
    set_mode(c, true);
    if (c->access == MMU_LOAD && draw_one_in(c->d, 8)) {
        script_write(&c->s, ASSAY_GEKKO_MMU_TOUCH, c->address);
        script_read(&c->s, ASSAY_GEKKO_MMU_WORD + c->entry + 4);
    }
    ask(c, c->access, c->address);
    script_read(&c->s, ASSAY_GEKKO_MMU_WORD + c->entry + 4);
    if (other) script_read(&c->s, ASSAY_GEKKO_MMU_WORD + other + 4);
    if (draw_one_in(c->d, 4)) script_read(&c->s, ASSAY_GEKKO_MMU_WORD + (c->entry ^ 8) + 4);
    follow_up(c);
}

void mmu_generate(draw *d, side *in)
{
    scene c = {d, script_begin(in, d->memory), (mmu_access)(d->index % 3)};
    const uint64_t way = d->index / 3 % 16;
    c.address = (draw_one_in(d, 4) ? (uint32_t)draw_corner(d, 32) : any_word(&c)) & ~3U;
    if (way == 0) {
        read_back_registers(&c);
    } else if (way < 6) {
        use_block(&c, way > 1);
    } else {
        use_page(&c, way > 11);
    }
}
