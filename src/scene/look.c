/* Per-entity appearance. Most entities have none of their own, and store nothing. */
#include "scene/scene.h"

#include "asset/material.h"
#include "base/memory.h"

static const dio_look PLAIN = {.tint = {1, 1, 1, 1}, .glow = {1, 1, 1, 1}};

dio_look dio_look_resolve(const dio_scene *scene, uint32_t row) {
    dio_look result = PLAIN;
    for (uint32_t own = row; row != DIO_NONE; row = scene->links[row].parent) {
        const dio_look *look = scene->infos[row].look;
        if (look) {
            result.tint *= look->tint;
            result.emissive += look->emissive + look->flash * (dio_f4){1, 1, 1, 0};
            result.glow *= look->glow;
            result.data += look->data;
            if (dio_is_null(result.material) && (row == own || !look->material_stays)) {
                result.material = look->material;
            }
            result.hidden |= look->hidden;
            result.shadowless |= look->shadowless;
        }
    }
    return result;
}

void dio_look_restyle_tree(dio_scene *scene, uint32_t top) {
    for (uint32_t row = top; row != DIO_NONE; row = dio_entities_walk(scene->links, top, row)) {
        dio_drawables_touch(scene, row, DIO_DRAWABLE_RESTYLED);
    }
}

void dio_look_remove(dio_scene *scene, uint32_t row) {
    dio_look *look = scene->infos[row].look;
    if (look) {
        dio_release(scene->assets, look->material);
        dio_free(look);
    }
}

/* The entity's own look, about to be changed. NULL if the entity is stale or memory is out. */
static dio_look *edit(dio_scene *scene, dio_entity entity) {
    if (!dio_entity_alive(scene, entity)) {
        return NULL;
    }
    dio_look **look = &scene->infos[entity.index].look;
    *look = *look ? *look : dio_copy(&PLAIN, sizeof PLAIN);
    if (!*look) {
        dio_scene_fail_memory(scene);
    }
    dio_look_restyle_tree(scene, entity.index);
    return *look;
}

void dio_entity_set_visible(dio_scene *scene, dio_entity entity, bool visible) {
    dio_look *look = edit(scene, entity);
    if (look) {
        look->hidden = !visible;
    }
}

void dio_entity_set_casts_shadow(dio_scene *scene, dio_entity entity, bool casts) {
    dio_look *look = edit(scene, entity);
    if (look) {
        look->shadowless = !casts;
    }
}

void dio_entity_set_tint(dio_scene *scene, dio_entity entity, dio_color tint) {
    dio_look *look = edit(scene, entity);
    if (look) {
        look->tint = (dio_f4){tint.r, tint.g, tint.b, look->tint[3]};
    }
}

void dio_entity_set_opacity(dio_scene *scene, dio_entity entity, float opacity) {
    dio_look *look = edit(scene, entity);
    if (look) {
        look->tint[3] = dio_clamp(opacity, 0, 1);
    }
}

void dio_entity_set_emissive(dio_scene *scene, dio_entity entity, dio_color emissive) {
    dio_look *look = edit(scene, entity);
    if (look) {
        look->emissive = (dio_f4){emissive.r, emissive.g, emissive.b, 0};
    }
}

void dio_entity_flash(dio_scene *scene, dio_entity entity, dio_color color, float seconds) {
    dio_look *look = seconds > 0 && isfinite(seconds) ? edit(scene, entity) : NULL;
    if (look &&
        (look->flash[3] > 0 || dio_array_push(&scene->flashing, entity) || dio_scene_fail_memory(scene))) {
        look->flash = (dio_f4){color.r, color.g, color.b, seconds};
    }
}

void dio_look_fade_flashes(dio_scene *scene, float seconds) {
    for (uint32_t i = scene->flashing.count; seconds > 0 && i-- > 0;) {
        dio_look *look = edit(scene, scene->flashing.items[i]);
        if (look) {
            look->flash *= dio_maxf(1 - seconds / look->flash[3], 0);
        }
        if (!look || look->flash[3] == 0) {
            scene->flashing.items[i] = scene->flashing.items[--scene->flashing.count];
        }
    }
}

void dio_entity_set_glow(dio_scene *scene, dio_entity entity, dio_color glow) {
    dio_look *look = edit(scene, entity);
    if (look) {
        look->glow = (dio_f4){glow.r, glow.g, glow.b, 1};
    }
}

void dio_entity_set_data(dio_scene *scene, dio_entity entity, dio_vec4 data) {
    dio_look *look = edit(scene, entity);
    if (look) {
        look->data = (dio_f4){data.x, data.y, data.z, data.w};
    }
}

void dio_entity_set_material(dio_scene *scene, dio_entity entity, dio_material material) {
    if (!dio_is_null(material) && !dio_material_data_of(scene->assets, material)) {
        dio_scene_fail(scene, DIO_ERROR_ARGUMENT, "the material given to \"%.100s\" was released",
                       dio_entity_name(scene, entity));
        return;
    }
    dio_look *look = edit(scene, entity);
    if (look) {
        dio_retain(scene->assets, material);
        dio_release(scene->assets, look->material);
        look->material = material;
        look->material_stays = false;
    }
}

bool dio_entity_visible(const dio_scene *scene, dio_entity entity) {
    return dio_entity_alive(scene, entity) && !dio_look_resolve(scene, entity.index).hidden;
}
