/* Colours and materials, by name and through the swaps around a piece. */
#include "asset/recipe/recipe.h"

#define DEFAULT_MATERIAL "default"
#define DEFAULT_ROUGHNESS 0.85f

/* Follows a name outwards through each "with". Leaves `*at` where the last name stands. */
static const char *swapped(const recipe_scope *scope, dio_json *at) {
    const char *name = dio_json_string(at, NULL, NULL);
    for (; name && scope; scope = scope->outer) {
        dio_json swap = dio_json_member(&scope->with, name);
        if (swap.value) {
            *at = swap;
            name = dio_json_string(at, NULL, NULL);
        }
    }
    return name;
}

static dio_color read_color(dio_recipe *recipe, const recipe_scope *scope, dio_json at, dio_color fallback) {
    const char *name = swapped(scope, &at);
    for (int links = 0; name && *name != '#'; links++) {
        const dio_json *definition = dio_recipe_require(recipe, RECIPE_COLORS, name, &at);
        if (definition && links == RECIPE_MAX_DEPTH) {
            dio_json_invalid(definition, NULL, "a cycle: this colour ends up naming itself");
        }
        if (!definition || links == RECIPE_MAX_DEPTH) {
            return fallback;
        }
        at = *definition;
        name = dio_json_string(&at, NULL, NULL);
    }
    return name ? dio_json_color(&at, NULL, fallback) : fallback;
}

static float read_fraction(const dio_json *object, const char *key, float fallback) {
    float value = dio_json_float(object, key, fallback);
    if (value < 0 || value > 1) {
        dio_json_invalid(object, key, "expected a number from 0 to 1, found %g", (double)value);
    }
    return value;
}

static void add_material(dio_recipe *recipe, const char *name, const dio_json *json) {
    static const char *const KEYS[] = {"color", "roughness", "metallic",     "emissive", "glow", "opacity",
                                       "unlit", "cutout",    "double_sided", "texture",  NULL};
    dio_material_desc desc = dio_material_defaults();
    if (dio_json_expect_object(json)) {
        dio_json_check_keys(json, KEYS);
    }
    desc.base_color = read_color(recipe, NULL, dio_json_member(json, "color"), desc.base_color);
    desc.roughness = read_fraction(json, "roughness", DEFAULT_ROUGHNESS);
    desc.metallic = read_fraction(json, "metallic", 0);
    desc.opacity = read_fraction(json, "opacity", 1);
    desc.emissive =
        dio_color_scale(read_color(recipe, NULL, dio_json_member(json, "emissive"), desc.emissive),
                        dio_maxf(dio_json_float(json, "glow", 1), 0));
    desc.shading = dio_json_bool(json, "unlit", false) ? DIO_SHADING_UNLIT : DIO_SHADING_METAL_ROUGH;
    desc.alpha_mode = dio_json_bool(json, "cutout", false) ? DIO_ALPHA_MASK
                      : desc.opacity < 1                   ? DIO_ALPHA_BLEND
                                                           : DIO_ALPHA_OPAQUE;
    desc.double_sided = dio_json_bool(json, "double_sided", false);
    dio_builder_material(recipe->builder, name, &desc);

    dio_json texture = dio_json_member(json, "texture");
    dio_buffer file = {0};
    if (dio_recipe_read_reference(recipe, &texture, &file)) {
        dio_builder_texture(recipe->builder, name, file.data, file.size);
    }
    dio_buffer_free(&file);
    dio_recipe_built(recipe, json);
}

const char *dio_recipe_use_material(dio_recipe *recipe, const char *name, const dio_json *piece) {
    name = name ? name : DEFAULT_MATERIAL;
    if (dio_builder_find(recipe->builder, DIO_BUILT_MATERIAL, name) == DIO_NONE) {
        const dio_json *definition = dio_recipe_find(recipe, RECIPE_MATERIALS, name);
        add_material(recipe, name, definition ? definition : &(dio_json){.report = piece->report});
    }
    return name;
}

void dio_recipe_paint(dio_recipe *recipe, const dio_json *piece, recipe_scope *scope) {
    dio_json color = dio_json_member(piece, "color");
    if (dio_recipe_is_array(&color) && dio_json_length(&color) != 2) {
        dio_json_invalid(&color, NULL, "expected one colour, or two: the foot's and the top's");
    } else if (dio_recipe_is_array(&color)) {
        dio_json_each (end, &color) {
            scope->colors[end.index] = read_color(recipe, scope, end, scope->colors[0]);
        }
    } else if (color.value) {
        scope->colors[0] = scope->colors[1] = read_color(recipe, scope, color, scope->colors[0]);
    }
    scope->shade *= read_fraction(piece, "shade", 1);

    dio_json material = dio_json_member(piece, "material");
    const char *name = swapped(scope, &material);
    if (name && (strcmp(name, DEFAULT_MATERIAL) == 0 ||
                 dio_recipe_require(recipe, RECIPE_MATERIALS, name, &material))) {
        scope->piece.material = name;
    }
}
