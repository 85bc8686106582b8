#include "nature/nature.h"

#include <string.h>

#define LEAF_TRAITS (DIO_TRAIT_NO_OCCLUSION | DIO_TRAIT_PROXY_SHADOW)

enum {
    HOOK_PROJECTED,
    HOOK_SWAY,
    HOOK_RIM,
    HOOKS
};

const char *const DIO_FINISH_NAMES[] = {"masonry", "cobbles", "shingles", "planks", "plaster", "rock", "lamp",
                                        "foliage", "leaves",  "canopy",   "cloth",  "flag",    "rim",  NULL};

/* The shaders say what the parameters are. The two hooks use different ones, so that they can be combined. */
static const struct finish {
    int hook;
    dio_pattern pattern;
    dio_vec4 parameters[3];
    uint32_t traits;
} FINISHES[DIO_FINISH_COUNT] = {
    [DIO_FINISH_MASONRY] = {HOOK_PROJECTED, DIO_PATTERN_COURSES, {{4.4f, 4, 0.8f, 0.72f}, {0.12f, 0.5f}}},
    [DIO_FINISH_COBBLES] = {HOOK_PROJECTED, DIO_PATTERN_COBBLES, {{4, 4, 0.8f, 0.7f}, {0.14f}}},
    [DIO_FINISH_SHINGLES] = {HOOK_PROJECTED, DIO_PATTERN_SHINGLES, {{3.4f, 3.4f, 0.9f, 1}, {0.14f}}},
    [DIO_FINISH_PLANKS] = {HOOK_PROJECTED, DIO_PATTERN_PLANKS, {{2, 3, 0.7f, 0.9f}, {0.08f}}},
    [DIO_FINISH_PLASTER] = {HOOK_PROJECTED, DIO_PATTERN_MOTTLE, {{6, 6, 0.08f, 0.22f}, {0.06f, 0.25f, 0, 1}}},
    [DIO_FINISH_ROCK] = {HOOK_PROJECTED, DIO_PATTERN_MOTTLE, {{5, 3, 0.35f, 0.4f}, {0.15f, 0.6f, 0, 1}}},
    [DIO_FINISH_LAMP] = {HOOK_PROJECTED,
                         DIO_PATTERN_MOTTLE,
                         {{9, 9, 0.1f, 0}, {0, 0, 1}},
                         DIO_TRAIT_NO_SHADOW},
    [DIO_FINISH_FOLIAGE] = {HOOK_SWAY, .parameters[2] = {0.035f, 0.03f}},
    [DIO_FINISH_LEAVES] = {HOOK_SWAY, .parameters[2] = {0.035f, 0.09f}, .traits = LEAF_TRAITS},
    [DIO_FINISH_CANOPY] = {HOOK_SWAY, .parameters[2] = {0.035f, 0.02f},
                           .traits = DIO_TRAIT_NO_OCCLUSION | DIO_TRAIT_NO_SHADOW},
    [DIO_FINISH_CLOTH] = {HOOK_SWAY, .parameters[2] = {0, 0, 0, 0.2f}},
    [DIO_FINISH_FLAG] = {HOOK_SWAY, .parameters[2] = {0, 0, 0.45f, 0}},
    [DIO_FINISH_RIM] = {HOOK_RIM},
};

struct dio_finishes {
    dio_assets *assets;
    dio_hook hooks[HOOKS];
    dio_texture patterns[DIO_PATTERN_SPRIG + 1];
};

dio_finishes *dio_finishes_create(dio_assets *assets) {
    static const char *const FILES[HOOKS] = {"projected.glsl", "sway.glsl", "rim.glsl"};
    dio_finishes *finishes = dio_copy(&(dio_finishes){assets}, sizeof *finishes);
    bool ok = finishes != NULL;
    for (int i = 0; ok && i < HOOKS; i++) {
        ok = !dio_is_null(finishes->hooks[i] = dio_nature_hook(assets, FILES[i]));
    }
    for (size_t i = 0; ok && i < DIO_COUNT(finishes->patterns); i++) {
        ok = !dio_is_null(finishes->patterns[i] = dio_pattern_texture(assets, i));
    }
    if (!ok) {
        dio_finishes_destroy(finishes);
    }
    return ok ? finishes : NULL;
}

void dio_finishes_destroy(dio_finishes *finishes) {
    for (int i = 0; finishes && i < HOOKS; i++) {
        dio_release(finishes->assets, finishes->hooks[i]);
    }
    for (size_t i = 0; finishes && i < DIO_COUNT(finishes->patterns); i++) {
        dio_release(finishes->assets, finishes->patterns[i]);
    }
    dio_free(finishes);
}

void dio_finish_apply(const dio_finishes *finishes, dio_finish finish, dio_material_desc *material) {
    if ((unsigned)finish >= DIO_FINISH_COUNT) {
        return;
    }
    const struct finish *f = &FINISHES[finish];
    dio_texture *color = &material->slots[DIO_SLOT_BASE_COLOR].texture;
    int slot = 0;
    while (slot < DIO_MAX_HOOKS && !dio_is_null(material->hooks[slot]) &&
           !dio_same(material->hooks[slot], finishes->hooks[f->hook])) {
        slot++;
    }
    if (slot == DIO_MAX_HOOKS || (finish < DIO_FINISH_LAMP && !dio_is_null(*color))) {
        return;
    }
    material->hooks[slot] = finishes->hooks[f->hook];
    material->traits |= f->traits;
    if (f->hook == HOOK_PROJECTED) {
        material->slots[DIO_SLOT_HOOK_0].texture = finishes->patterns[f->pattern];
        memcpy(material->parameters, f->parameters, 2 * sizeof *f->parameters);
    } else if (f->hook == HOOK_SWAY) {
        material->parameters[2] = f->parameters[2];
        material->double_sided |= finish == DIO_FINISH_LEAVES || finish >= DIO_FINISH_CLOTH;
    }
    if (finish == DIO_FINISH_LEAVES) {
        *color = dio_is_null(*color) ? finishes->patterns[DIO_PATTERN_SPRIG] : *color;
        material->alpha_mode = DIO_ALPHA_MASK;
    }
}

void dio_finishes_dress(void *finishes, const char *path, const char *name, dio_material_desc *material) {
    (void)path;
    size_t length = strcspn(name, ".");
    for (int finish = 0; finish < DIO_FINISH_COUNT; finish++) {
        if (strlen(DIO_FINISH_NAMES[finish]) == length &&
            strncmp(name, DIO_FINISH_NAMES[finish], length) == 0) {
            dio_finish_apply(finishes, finish, material);
        }
    }
}
