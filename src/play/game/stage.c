/* A level's light and camera. */
#include "play/game/game.h"

#include "base/memory.h"

#define ZOOM_PER_NOTCH 0.1f
#define ZOOM_RANGE 2.5f /* times nearer or further than the authored offset */

bool dio_game_light(dio_game *game, dio_error *error) {
    const dio_level_data *level = game->level;
    *dio_scene_environment(game->scene) = level->environment;
    if (!dio_array_reserve(&game->lights, level->light_count)) {
        return dio_fail_memory(error);
    }
    for (uint32_t i = 0; i < level->light_count; i++) {
        const dio_level_light *light = &level->lights[i];
        bool named = light->id &&
                     dio_is_null(dio_scene_find(game->scene, light->id)); /* lights have ids of their own */
        dio_entity entity =
            dio_spawn(game->scene, &(dio_spawn_desc){named ? light->id : NULL, .position = light->position,
                                                     .rotation = light->rotation, .light = light->light});
        if (dio_is_null(entity)) {
            return dio_fail(error, dio_scene_error(game->scene)->status, "%s",
                            dio_scene_error(game->scene)->message);
        }
        game->lights.items[game->lights.count++] = entity;
    }
    return true;
}

void dio_game_place_camera(dio_game *game) {
    const dio_level_camera *authored = &game->level->camera;
    dio_camera *camera = dio_scene_camera(game->scene);
    *camera = authored->camera;
    if (authored->target != DIO_NONE) {
        camera->target = dio_entity_world_position(game->scene, game->things.items[authored->target]->entity);
        camera->eye = authored->placed ? camera->eye : dio_dvec3_offset(camera->target, authored->offset);
    } else if (!authored->placed) {
        dio_camera_frame(camera, dio_app_aspect(game->app), dio_entity_bounds(game->scene, (dio_entity){0}));
    }
    const dio_actor *player = dio_game_player(game);
    if (player) {
        game->boom = dio_boom_from(dio_dvec3_delta(camera->eye, player->character.position));
        game->boom.mask = DIO_LAYER_SCENERY;
        game->boom.radius =
            dio_minf(game->boom.radius, player->settings.radius * 0.9f); /* so it starts clear of any wall */
        dio_game_move_camera(game, 1, 0);
    }
}

void dio_game_move_camera(dio_game *game, float blend, float seconds) {
    const dio_level_camera *authored = &game->level->camera;
    const dio_actor *player = dio_game_player(game);
    dio_camera *camera = dio_scene_camera(game->scene);
    if (player) {
        float notches = seconds > 0 ? dio_app_input(game->app)->zoom : 0;
        float length = dio_vec3_length(authored->offset);
        if (notches != 0) {
            game->boom.length = dio_clamp(game->boom.length * expf(-notches * ZOOM_PER_NOTCH),
                                          length / ZOOM_RANGE, length * ZOOM_RANGE);
        }
        dio_query walls = dio_physics_query(game->physics);
        dio_boom_update(&game->boom, camera, dio_character_blended_pose(&player->character, blend).position,
                        &walls, seconds);
    } else if (authored->kind == DIO_CAMERA_ORBIT) {
        dio_orbit_update(&game->orbit, camera, dio_app_input(game->app), seconds);
    }
}

dio_boom *dio_game_boom(dio_game *game) {
    return dio_is_null(game->player) ? NULL : &game->boom;
}
