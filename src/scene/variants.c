/* Hides and recolours a model's nodes by name. */
#include "asset/material.h"
#include "scene/rules.h"
#include "scene/scene.h"

static uint32_t first_row(const dio_scene *scene, dio_entity entity) {
    return dio_entity_alive(scene, entity) ? entity.index : DIO_NONE;
}

void dio_entity_apply_rules(dio_scene *scene, dio_entity entity, const dio_rules *rules,
                            const double *values) {
    for (uint32_t row = first_row(scene, entity); row != DIO_NONE;
         row = dio_entities_walk(scene->links, entity.index, row)) {
        dio_entity node = dio_entity_at(scene, row);
        const char *name = dio_entity_name(scene, node);
        if (strncmp(name, DIO_RULE_PREFIX, strlen(DIO_RULE_PREFIX)) == 0) {
            dio_entity_set_visible(scene, node, dio_rules_hold(rules, name, values));
        }
    }
}

static bool is_called(const char *name, const char *wanted) {
    size_t length = strlen(name);
    while (length > strlen(wanted)) {
        length = dio_name_stem(name, length);
    }
    return length == strlen(wanted) && memcmp(name, wanted, length) == 0;
}

static bool recolor(dio_scene *scene, uint32_t row, dio_color color) {
    const dio_drawable *drawable = &scene->drawables.items[scene->infos[row].first_drawable];
    dio_material_desc desc = *dio_drawable_material(scene, drawable, &(dio_look){0}, 0);
    desc.base_color = color;
    dio_material material = dio_material_create(scene->assets, &desc);
    if (dio_is_null(material)) {
        return dio_scene_fail_memory(scene);
    }
    dio_entity_set_material(scene, dio_entity_at(scene, row), material);
    dio_release(scene->assets, material);
    dio_look *look = scene->infos[row].look;
    if (look) {
        look->material_stays = true;
    }
    return look != NULL;
}

uint32_t dio_entity_recolor(dio_scene *scene, dio_entity entity, const char *node, dio_color color) {
    uint32_t count = 0;
    for (uint32_t row = first_row(scene, entity); row != DIO_NONE;
         row = dio_entities_walk(scene->links, entity.index, row)) {
        if ((scene->flags[row] & DIO_ENTITY_DRAWN) &&
            is_called(dio_entity_name(scene, dio_entity_at(scene, row)), node)) {
            count += recolor(scene, row, color);
        }
    }
    return count;
}
