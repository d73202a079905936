#include "models/oric/ula.h"

static void obey(oric_ula *ula, unsigned attribute, rule_set *rules)
{
    const uint8_t value = attribute & 7;
    switch (attribute & 0x18) {
    case ULA_SET_INK:
        ula->ink = value;
        rule_use(rules, ULA_INK);
        break;
    case ULA_SET_STYLE: ula->style = value; break;
    case ULA_SET_PAPER:
        ula->paper = value;
        rule_use(rules, ULA_PAPER);
        break;
    default:
        rule_use_if(rules, ULA_MODE_CHANGE, ula->hires != !!(value & ULA_MODE_HIRES));
        rule_use_if(rules, ULA_RATE, ula->hz60 != !(value & ULA_MODE_50HZ));
        ula->hires = value & ULA_MODE_HIRES;
        ula->hz60 = !(value & ULA_MODE_50HZ);
    }
    rule_use_if(rules, ULA_LINE_START, ula->ink != 7 && ula->paper != 0);
    rule_use_if(rules, ULA_INVERSE_ATTRIBUTE, attribute & ULA_INVERTED);
}

static uint8_t dots_of(const oric_ula *ula, const uint8_t *memory, uint8_t byte, rule_set *rules)
{
    if (ula_in_bitmap(ula)) {
        rule_use(rules, ULA_HIRES);
        rule_use_if(rules, ULA_HIRES_LOW_PIXELS, !(byte & 0x40));
        return byte & 0x3F;
    }
    rule_use(rules, ula->hires ? ULA_HIRES_TEXT_ROWS : ULA_TEXT);
    rule_use_if(rules, ULA_ALTERNATE_SET, ula->style & ULA_STYLE_ALTERNATE);
    rule_use_if(rules, ULA_DOUBLE_HEIGHT, ula->style & ULA_STYLE_DOUBLE);
    return memory[ula_glyph_address(ula, byte)] & 0x3F;
}

oric_cell ula_fetch(oric_ula *ula, const uint8_t *memory, rule_set *rules)
{
    const uint8_t byte = memory[ula_screen_address(ula)], inverse = byte & ULA_INVERTED ? 7 : 0;
    uint8_t dots = 0;
    if (ula_is_attribute(byte)) {
        obey(ula, byte, rules);
    } else {
        dots = dots_of(ula, memory, byte, rules);
    }
    if (ula->style & ULA_STYLE_BLINK && ula->frames & ULA_FRAMES_HIDDEN) {
        rule_use(rules, ULA_BLINK);
        dots = 0;
    }
    rule_use_if(rules, ULA_INVERSE, inverse);
    return (oric_cell){dots, ula->ink ^ inverse, ula->paper ^ inverse};
}
