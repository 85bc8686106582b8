/* Puts a figure together, and chooses its colours. */
#include "base/memory.h"
#include "base/text.h"
#include "figure/pose.h"
#include "figure/sculpt.h"

#include <stdio.h>

#define CLOTH_ROUGHNESS 0.9f
#define BODY_ROUGHNESS 0.62f

const char *const DIO_HAIR_NAMES[] = {"tousled", "bob", "ponytail", "bun", "bald", NULL};
const char *const DIO_FIGURE_OUTFITS[] = {"teal", "crimson", "moss",     "sky", "ochre",
                                          "plum", "rose",    "charcoal", NULL};

const uint32_t DIO_FIGURE_OUTFIT_COLORS[][2] = {
    {0x2A9D96, 0xF0643C}, {0xC8403A, 0xF5C04E}, {0x6A9E3E, 0xF2A93B}, {0x4C8FDB, 0xFFD765},
    {0xE8A93A, 0x2F7F8F}, {0x8456A8, 0x7FD6B8}, {0xEA8497, 0x5A6FC0}, {0x4B5060, 0xD93F3F},
};

static const uint32_t PALETTE[PAINT_COUNT] = {
    [PAINT_TUNIC] = 0xFFFFFF, [PAINT_SCARF] = 0xFFFFFF,     [PAINT_SKIN] = 0xFAC8A0,
    [PAINT_HAIR] = 0x8F4A26,  [PAINT_EYE_WHITE] = 0xFFFFFF, [PAINT_IRIS] = 0xB5722E,
    [PAINT_INK] = 0x26150F,   [PAINT_MOUTH] = 0x7A2428,     [PAINT_TONGUE] = 0xF0807A,
    [PAINT_LINEN] = 0xF7EBD0, [PAINT_TROUSERS] = 0x5A6080,  [PAINT_LEATHER] = 0x875232,
    [PAINT_SUEDE] = 0xC08850, [PAINT_SOLE] = 0x45302A,      [PAINT_BRASS] = 0xFFCF5A,
};

static dio_color chosen_or(dio_color chosen, dio_color fallback) {
    return chosen.r > 0 || chosen.g > 0 || chosen.b > 0 ? chosen : fallback;
}

static void mix_palette(dio_color palette[PAINT_COUNT], const dio_figure_desc *desc) {
    for (int i = 0; i < PAINT_COUNT; i++) {
        palette[i] = dio_srgb(PALETTE[i]);
    }
    dio_color skin = palette[PAINT_SKIN] = chosen_or(desc->skin, palette[PAINT_SKIN]);
    palette[PAINT_HAIR] = chosen_or(desc->hair_color, palette[PAINT_HAIR]);
    palette[PAINT_BLUSH] = (dio_color){skin.r * 1.04f, skin.g * 0.68f, skin.b * 0.72f};
    palette[PAINT_BROW] = dio_figure_shade(palette[PAINT_HAIR], 0.5f);
}

static void add_material(dio_builder *builder, const char *name, uint32_t color, float roughness) {
    dio_material_desc material = dio_material_defaults();
    material.base_color = dio_srgb(color);
    material.roughness = roughness;
    dio_builder_material(builder, name, &material);
}

static void add_materials(dio_builder *builder, int worn) {
    add_material(builder, DIO_FIGURE_MATERIALS[PAINT_SKIN], 0xFFFFFF, BODY_ROUGHNESS);
    for (int garment = PAINT_TUNIC; garment <= PAINT_SCARF; garment++) {
        const char *plain = DIO_FIGURE_MATERIALS[garment];
        add_material(builder, plain, DIO_FIGURE_OUTFIT_COLORS[worn][garment], CLOTH_ROUGHNESS);
        for (int outfit = 0; DIO_FIGURE_OUTFITS[outfit]; outfit++) {
            char name[32];
            snprintf(name, sizeof name, "%s %s", DIO_FIGURE_OUTFITS[outfit], plain);
            add_material(builder, name, DIO_FIGURE_OUTFIT_COLORS[outfit][garment], CLOTH_ROUGHNESS);
            dio_builder_variant(builder, DIO_FIGURE_OUTFITS[outfit], plain, name);
        }
    }
}

static void *refuse(dio_error *error, const char *what, const char *const *choices) {
    dio_buffer names = {0};
    dio_text_join(choices, &names);
    dio_fail(error, DIO_ERROR_ARGUMENT, "a figure's %s must be one of %s", what, dio_buffer_text(&names));
    dio_buffer_free(&names);
    return NULL;
}

void *dio_figure_glb(const dio_figure_desc *desc, size_t *size, dio_error *error) {
    dio_figure_desc wanted = desc ? *desc : (dio_figure_desc){0};
    int outfit = wanted.outfit ? dio_text_find(DIO_FIGURE_OUTFITS, wanted.outfit) : 0;
    *size = 0;
    if (outfit < 0) {
        return refuse(error, "outfit", DIO_FIGURE_OUTFITS);
    }
    if ((unsigned)wanted.hair >= DIO_HAIR_COUNT) {
        return refuse(error, "hair", DIO_HAIR_NAMES);
    }
    figure_sculptor sculptor = {dio_builder_create()};
    mix_palette(sculptor.palette, &wanted);
    add_materials(sculptor.builder, outfit);
    dio_figure_build_rig(sculptor.builder);
    dio_figure_sculpt_body(&sculptor);
    dio_figure_sculpt_face(&sculptor);
    dio_figure_sculpt_hair(&sculptor, &wanted);
    for (const figure_clip *clip = DIO_FIGURE_CLIPS; clip->name; clip++) {
        dio_figure_build_clip(sculptor.builder, clip);
    }
    void *glb = dio_builder_glb(sculptor.builder, size, error);
    dio_builder_destroy(sculptor.builder);
    return glb;
}
