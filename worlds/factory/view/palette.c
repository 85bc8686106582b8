#include "view/palette.h"

#define LEGIBLE_LIGHTNESS 0.3f
#define LIFTED_LIGHTNESS 0.42f
#define GAMMA 2.2f

static const uint32_t KIND_ACCENTS[KINDS] = {
    [KIND_BELT] = 0x8FA3C8,    [KIND_SPLITTER] = 0xC9D4FF,  [KIND_EXTRACTOR] = 0x4DA6FF,
    [KIND_CRAFTER] = 0xC78BFF, [KIND_GENERATOR] = 0xFFC94D, [KIND_TANK] = 0x3FD4FF,
    [KIND_COOLER] = 0x7DE8FF,  [KIND_SHIPPER] = 0x6BFFB0,
};

/* As in HSL. */
static float lightness(dio_color c) {
    float most = dio_maxf(c.r, dio_maxf(c.g, c.b));
    float least = dio_minf(c.r, dio_minf(c.g, c.b));
    return (powf(most, 1 / GAMMA) + powf(least, 1 / GAMMA)) / 2;
}

dio_color palette_readable(dio_color color) {
    const float trace = 1e-4f; /* so that black has something to scale */
    if (lightness(color) >= LEGIBLE_LIGHTNESS) {
        return color;
    }
    color = dio_color_add(color, (dio_color){trace, trace, trace});
    return dio_color_scale(color, powf(LIFTED_LIGHTNESS / lightness(color), GAMMA));
}

dio_color palette_accent(const codex *book, const machine_def *machine, uint8_t recipe) {
    stack made = recipe == CODEX_NONE ? (stack){0} : book->recipes[recipe].output;
    dio_color color = book->items[made.item].color;
    return made.count > 0 && lightness(color) >= LEGIBLE_LIGHTNESS ? color
                                                                   : dio_srgb(KIND_ACCENTS[machine->kind]);
}

dio_color palette_first_accent(const codex *book, const machine_def *machine) {
    return palette_accent(book, machine, machine->recipe_count > 0 ? machine->recipes[0] : CODEX_NONE);
}
