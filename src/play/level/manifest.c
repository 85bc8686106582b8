/* The manifest: its scenes, models and sounds. */
#include "play/level/level.h"

#define LARGEST_SCALE 1e6f
#define FASTEST_GAIT 1000.0f

static void read_scenes(dio_level_data *level, const dio_json *root) {
    dio_json scenes = dio_json_array(root, "scenes");
    level->scene_ids = dio_arena_new(&level->arena, const char *, dio_json_length(&scenes));
    level->scene_files = dio_arena_new(&level->arena, const char *, dio_json_length(&scenes));
    level->initial_scene = dio_json_string(root, "initialScene", NULL);
    dio_map ids = {0};
    dio_json_each (scene, &scenes) {
        if (!level->arena.failed && dio_json_expect_object(&scene) && dio_json_require(&scene, "id") &&
            dio_json_require(&scene, "file")) {
            const char *id = dio_json_string(&scene, "id", NULL);
            const char *file =
                dio_level_clean_path(level, &scene, "file", dio_json_string(&scene, "file", NULL));
            dio_level_claim(level, &ids, &scene, id);
            level->scene_ids[level->scene_count] = id;
            level->scene_files[level->scene_count] = file;
            level->scene_count += id && file;
        }
    }
    dio_map_free(&ids);
}

static void read_aliases(dio_level_data *level, const dio_json *at, dio_level_asset *model) {
    dio_json animations = dio_json_object(at, "animations");
    dio_json gaits = dio_json_object(at, "gaits");
    model->aliases = dio_arena_new(&level->arena, dio_clip_alias, dio_json_length(&animations));
    dio_json_each (item, &animations) {
        dio_json gait = dio_json_object(&gaits, item.key);
        dio_clip_alias alias = {item.key,
                                dio_json_get_type(&item) ? dio_json_string(&item, NULL, NULL) : NULL};
        alias.speed = dio_level_number(&gait, "speed", 0, FASTEST_GAIT, 0);
        alias.footfall = dio_level_number(&gait, "footfall", 0, 1, 0);
        if (model->aliases && alias.clip) {
            model->aliases[model->alias_count++] = alias;
        }
    }
}

/* three.js's default order: about Z first, then Y, then X. */
static dio_quat from_euler(dio_vec3 angles) {
    dio_quat x = dio_quat_axis_angle((dio_vec3){1, 0, 0}, angles.x);
    dio_quat y = dio_quat_axis_angle((dio_vec3){0, 1, 0}, angles.y);
    return dio_quat_mul(x, dio_quat_mul(y, dio_quat_axis_angle((dio_vec3){0, 0, 1}, angles.z)));
}

static void read_sockets(dio_level_data *level, const dio_json *at, dio_level_asset *model) {
    dio_json sockets = dio_json_object(at, "sockets");
    model->sockets = dio_arena_new(&level->arena, dio_level_socket, dio_json_length(&sockets));
    dio_json_each (item, &sockets) {
        if (model->sockets && dio_json_expect_object(&item) && dio_json_require(&item, "bone")) {
            dio_level_socket *socket = &model->sockets[model->socket_count++];
            *socket = (dio_level_socket){item.key, dio_json_string(&item, "bone", "")};
            socket->position = dio_json_vec3(&item, "position", (dio_vec3){0});
            socket->rotation = from_euler(dio_json_vec3(&item, "rotation", (dio_vec3){0}));
        }
    }
}

static void read_model(dio_level_data *level, const dio_json *at, dio_level_asset *model) {
    if (!dio_json_expect_object(at)) {
        return;
    }
    model->id = dio_json_require(at, "id") ? dio_json_string(at, "id", NULL) : NULL;
    dio_level_claim(level, &level->model_ids, at, model->id);
    const char *path = dio_json_require(at, "path") ? dio_json_string(at, "path", NULL) : NULL;
    model->query = path ? path + strcspn(path, "?") : "";
    model->path =
        dio_level_clean_path(level, at, "path", path ? path + (path[0] == '/' && path[1] != '/') : NULL);
    model->scale = dio_level_number(at, "importScale", 1 / LARGEST_SCALE, LARGEST_SCALE, 1);
    model->character = dio_json_object(at, "character");
    dio_character_settings settings = dio_character_defaults();
    dio_level_read_character(&model->character, &settings);
    model->character = (dio_json){model->character.value, .report = level->report};
    read_aliases(level, at, model);
    read_sockets(level, at, model);
}

static void read_models(dio_level_data *level, const dio_json *root) {
    dio_json models = dio_json_array(root, "models");
    level->models = dio_arena_new(&level->arena, dio_level_asset, dio_json_length(&models));
    level->model_count = level->models ? dio_json_length(&models) : 0;
    for (int pass = 0; level->models && pass < 2; pass++) { /* a library may come after those that use it */
        dio_json_each (item, &models) {
            dio_level_asset *model = &level->models[item.index];
            dio_json scope = dio_level_scope(level, &item);
            if (pass == 0) {
                *model = (dio_level_asset){level, item.index};
                read_model(level, &scope, model);
            } else {
                const char *library = dio_json_string(&scope, "clipsFrom", NULL);
                model->library = dio_level_lookup(&level->model_ids, library);
                if (library && model->library == DIO_NONE) {
                    dio_json_invalid(&scope, "clipsFrom", "unknown model \"%.100s\"", library);
                }
            }
            dio_level_collect(level, &level->manifest, &scope, "model", model->id);
        }
    }
}

static void add_sound(dio_level_data *level, const dio_json *at, const char *name) {
    dio_level_sound *sound = &level->sounds[level->sound_count];
    const char *path = dio_json_string(at, "path", dio_arena_format(&level->arena, "audio/%s.ogg", name));
    *sound = (dio_level_sound){dio_cue_defaults(name), dio_level_clean_path(level, at, "path", path)};
    sound->cue.volume = dio_level_number(at, "volume", 0, 4, 1);
    sound->cue.throttle = dio_level_number(at, "throttle", 0, 1e6f, 0) / 1000;
    level->sound_count += sound->path != NULL;
}

static void read_audio(dio_level_data *level, const dio_json *root) {
    dio_json audio = dio_json_object(root, "audio");
    dio_json clips = dio_json_object(&audio, "clips");
    level->music = dio_json_string(&audio, "music", NULL);
    level->sounds = dio_arena_new(&level->arena, dio_level_sound, dio_json_length(&clips) + 1);
    dio_json_each (clip, &clips) {
        if (level->sounds && dio_json_expect_object(&clip)) {
            add_sound(level, &clip, clip.key);
        }
    }
    dio_json music = dio_json_member(&clips, level->music ? level->music : "");
    if (level->sounds && level->music && !music.value) {
        add_sound(level, &music, level->music);
    }
}

void dio_level_read_manifest(dio_level_data *level) {
    dio_json root = dio_level_scope(level, &level->manifest.root);
    dio_level_check_version(&root);
    read_scenes(level, &root);
    read_models(level, &root);
    read_audio(level, &root);
    dio_level_collect(level, &level->manifest, &root, NULL, NULL);
}
