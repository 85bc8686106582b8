/* The scene's lights, packed in one list for the renderer. */
#include "scene/scene.h"

static void remove_light(dio_scene *scene, uint32_t row) {
    uint32_t index = scene->infos[row].light;
    if (index != DIO_NONE) {
        dio_scene_light last = scene->lights.items[--scene->lights.count];
        scene->lights.items[index] = last;
        scene->infos[last.entity].light = index;
        scene->infos[row].light = DIO_NONE;
    }
}

static dio_light with_defaults(dio_light light) {
    if (light.color.r == 0 && light.color.g == 0 && light.color.b == 0) {
        light.color = (dio_color){1, 1, 1};
    }
    light.outer_angle = light.outer_angle > 0 ? dio_minf(light.outer_angle, DIO_PI / 2) : DIO_PI / 4;
    light.inner_angle = dio_clamp(light.inner_angle, 0, light.outer_angle);
    return light;
}

bool dio_entity_set_light(dio_scene *scene, dio_entity entity, const dio_light *light) {
    if (!dio_entity_alive(scene, entity)) {
        return false;
    }
    if (!light) {
        remove_light(scene, entity.index);
        return true;
    }
    uint32_t *index = &scene->infos[entity.index].light;
    if (*index == DIO_NONE) {
        if (!dio_array_push(&scene->lights, (dio_scene_light){.entity = entity.index})) {
            return dio_scene_fail_memory(scene);
        }
        *index = scene->lights.count - 1;
    }
    scene->lights.items[*index].light = with_defaults(*light);
    return true;
}
