#include "scene/scene.h"

#include "base/log.h"
#include "base/memory.h"
#include "scene/instance.h"

dio_environment dio_environment_defaults(void) {
    return (dio_environment){
        .sun_direction = {-0.28f, 0.78f, 0.56f},
        .sun_color = {1.0f, 0.95f, 0.87f},
        .sun_intensity = 2.6f,
        .shadow_distance = 120,
        .sky = {.zenith = {0.26f, 0.40f, 0.68f},
                .horizon = {0.70f, 0.74f, 0.80f},
                .ground = {0.235f, 0.24f, 0.25f},
                .clouds = 0.4f},
        .sky_intensity = 1,
        .fog_color = {0.70f, 0.74f, 0.80f},
        .exposure = 1,
    };
}

dio_scene *dio_scene_create(dio_assets *assets) {
    dio_scene *scene = dio_new(dio_scene);
    if (scene) {
        scene->assets = assets;
        scene->camera.eye = DIO_FIRST_EYE;
        scene->environment = dio_environment_defaults();
    }
    return scene;
}

void dio_scene_destroy(dio_scene *scene) {
    if (!scene) {
        return;
    }
    if (scene->mirror) {
        scene->destroy_mirror(scene->mirror);
    }
    scene->reposed.count = 0;
    for (uint32_t row = 0; row < scene->entities.generations.count; row++) {
        if (dio_pool_taken(&scene->entities, row) && scene->links[row].parent == DIO_NONE) {
            dio_entities_remove_tree(scene, row);
        }
    }
    dio_pool_free(&scene->entities);
    dio_free(scene->flags);
    dio_free(scene->links);
    dio_free(scene->locals);
    dio_free(scene->worlds);
    dio_free(scene->infos);
    dio_array_free(&scene->dirty);
    dio_map_free(&scene->names);
    dio_pool_free(&scene->drawable_slots);
    dio_array_free(&scene->drawables);
    dio_array_free(&scene->changed);
    dio_array_free(&scene->instances);
    dio_array_free(&scene->reposed);
    dio_table_free(&scene->poses);
    dio_map_free(&scene->vacant_poses);
    dio_array_free(&scene->blend_scratch);
    dio_array_free(&scene->lights);
    dio_effects_free(scene);
    dio_array_free(&scene->flashing);
    dio_free(scene);
}

void dio_scene_update(dio_scene *scene, float seconds) {
    seconds = isfinite(seconds) ? seconds : 0;
    scene->time += seconds;
    bool swapped = scene->swaps != scene->assets->swaps || scene->swaps_pending;
    scene->swaps = scene->assets->swaps;
    scene->swaps_pending = false;
    dio_array_each (item, &scene->instances) {
        dio_instance *instance = *item;
        if (instance->layer_count > 0) {
            dio_clips_advance(scene, instance, seconds * instance->clip_speed);
        }
        if (instance->waiting || swapped) {
            dio_instance_fill_if_ready(scene, instance);
        }
    }
    dio_look_fade_flashes(scene, seconds);
    dio_scene_settle(scene);
    if (scene->effects.update_emitters) {
        scene->effects.update_emitters(scene, seconds);
    }
}

dio_camera *dio_scene_camera(dio_scene *scene) {
    return &scene->camera;
}

dio_environment *dio_scene_environment(dio_scene *scene) {
    return &scene->environment;
}

const dio_error *dio_scene_error(const dio_scene *scene) {
    return &scene->error;
}

bool dio_scene_fail(dio_scene *scene, dio_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    dio_log_failure(&scene->error, status, format, arguments);
    va_end(arguments);
    return false;
}

bool dio_scene_fail_memory(dio_scene *scene) {
    return dio_scene_fail(scene, DIO_ERROR_MEMORY, "out of memory");
}
