/* A level's load: the file that was given, then the manifest or scene that goes with it, then models and
 * sounds. */
#include "play/level/level.h"

#include "asset/data.h"
#include "base/memory.h"

#define MANIFEST_NAME "manifest.json"

static void destroy_revision(dio_assets *assets, dio_asset *asset) {
    dio_level_data *level = (dio_level_data *)asset;
    dio_release(assets, level->base);
    dio_map_free(&level->entity_ids);
    dio_report_destroy(level->report);
    dio_arena_free(&level->arena);
    dio_free(level);
}

static void destroy_level(dio_assets *assets, dio_asset *asset) {
    dio_level_data *level = (dio_level_data *)asset;
    for (uint32_t i = 0; i < level->model_count; i++) {
        dio_release(assets, level->models[i].file);
        dio_release(assets, level->models[i].model);
    }
    for (uint32_t i = 0; i < level->sound_count; i++) {
        dio_release(assets, level->sounds[i].file);
        dio_release(assets, level->sounds[i].cue.sound);
    }
    dio_release(assets, level->given.data);
    dio_release(assets, level->manifest.data);
    dio_release(assets, level->scene.data);
    dio_map_free(&level->model_ids);
    destroy_revision(assets, asset);
}

static void parse(dio_level_data *level, dio_level_file *file, dio_bytes text) {
    dio_json scope = dio_level_scope(level, &(dio_json){0});
    scope = dio_json_parse(text, &level->arena, scope.report);
    scope.value = dio_json_expect_object(&scope) ? scope.value : NULL;
    dio_level_collect(level, file, &scope, NULL, NULL);
    file->root = scope;
}

/* Leaves the root without a value if the file cannot be had, which is reported unless it is `optional`. */
static void take_file(dio_assets *assets, dio_level_data *level, dio_level_file *file, bool optional) {
    const dio_data_file *data = dio_data_file_of(assets, file->data);
    dio_error error = {0};
    if (data && data->state == DIO_LOAD_READY) {
        parse(level, file, dio_data_bytes(assets, file->data));
    } else if (!data || dio_report_passed(data->report, &error) || !optional ||
               error.status != DIO_ERROR_NOT_FOUND) {
        dio_level_adopt(level, data ? data->report : NULL, DIO_ERROR, NULL, NULL);
    }
}

/* Files are read afresh for each level, because one may have been saved since the last. */
static void request(dio_assets *assets, dio_level_file *file, const char *path) {
    *file = (dio_level_file){path, dio_data_start(assets, path, 0, true)};
}

static void pass_on(dio_assets *assets, dio_level_data *level, const dio_level_file *file, const char *name) {
    dio_bytes bytes = dio_data_bytes(assets, file->data);
    const char *path = dio_arena_format(&level->arena, "scenes3d/%s", name);
    if (level->desc.on_file && file->root.value && path) {
        level->desc.on_file(level->desc.user, path, bytes.data, bytes.size);
    }
}

static const char *choose_scene(dio_level_data *level) {
    const char *id = level->desc.scene        ? level->desc.scene
                     : level->initial_scene   ? level->initial_scene
                     : level->scene_count > 0 ? level->scene_ids[0]
                                              : NULL;
    for (uint32_t i = 0; id && i < level->scene_count; i++) {
        if (strcmp(level->scene_ids[i], id) == 0) {
            return level->scene_files[i];
        }
    }
    if (!id) {
        dio_json_invalid(&level->manifest.root, NULL,
                         "neither a scene3d scene, with \"entities\", nor a manifest, with \"scenes\"");
        return NULL;
    }
    return dio_level_clean_path(level, &level->manifest.root, "scenes",
                                dio_arena_format(&level->arena, "%s.json", id));
}

static void read_given_file(dio_assets *assets, dio_level_data *level) {
    take_file(assets, level, &level->given, false);
    dio_level_file given = level->given;
    level->given.data = (dio_data){0};
    bool is_scene = dio_json_member(&given.root, "entities").value != NULL;
    *(is_scene ? &level->scene : &level->manifest) = given;
    if (is_scene) {
        request(assets, &level->manifest, dio_level_sibling(level, MANIFEST_NAME));
        const char *slash = strrchr(given.path, '/');
        level->scene_name = slash ? slash + 1 : given.path;
    } else if (given.root.value) {
        dio_level_read_manifest(level);
        level->scene_name = choose_scene(level);
        if (level->scene_name) {
            request(assets, &level->scene, dio_level_sibling(level, level->scene_name));
        }
    }
}

static void want_models(dio_level_data *level) {
    for (uint32_t i = 0; i < level->entity_count; i++) {
        if (level->entities[i].model != DIO_NONE) {
            level->models[level->entities[i].model].wanted = true;
        }
    }
    for (uint32_t i = 0; i < level->model_count; i++) {
        level->models[i].wanted |= level->desc.all_models;
        if (level->models[i].wanted && level->models[i].library != DIO_NONE) {
            level->models[level->models[i].library].wanted = true;
        }
    }
}

static void read_scene(dio_level_data *level) {
    if (level->scene.root.value) {
        dio_level_read_entities(level);
        dio_level_read_scenery(level);
        dio_level_check_parents(level);
    }
}

static void read_other_file(dio_assets *assets, dio_level_data *level) {
    if (level->scene.root.value) {
        take_file(assets, level, &level->manifest, true);
        if (level->manifest.root.value) {
            dio_level_read_manifest(level);
        }
    } else if (level->scene_name && !level->desc.scene_text.data) {
        take_file(assets, level, &level->scene, false);
    }
    if (level->scene_name && level->desc.scene_text.data) {
        parse(level, &level->scene, level->desc.scene_text);
    }
    pass_on(assets, level, &level->manifest, MANIFEST_NAME);
    pass_on(assets, level, &level->scene, level->scene_name ? level->scene_name : "");
    read_scene(level);
    want_models(level);
}

static void finish_checks(const dio_assets *assets, dio_level_data *level) {
    dio_level_check_wearers(assets, level);
    if (level->arena.failed) {
        dio_report_add(level->report, DIO_ERROR, DIO_ERROR_MEMORY, "", "out of memory");
    }
}

static void settle(dio_assets *assets, dio_level_data *level) {
    dio_level_check_models(assets, level);
    finish_checks(assets, level);
    level->state = dio_report_log(level->report) ? DIO_LOAD_READY : DIO_LOAD_FAILED;
    assets->failed += !dio_report_passed(level->report, &assets->error);
}

static bool is_pending(const dio_assets *assets, const dio_level_file *file) {
    return dio_data_state(assets, file->data) == DIO_LOAD_PENDING;
}

static void tend(dio_assets *assets, dio_asset *asset) {
    dio_level_data *level = (dio_level_data *)asset;
    if (level->stage == DIO_LEVEL_GIVEN_FILE && !is_pending(assets, &level->given)) {
        read_given_file(assets, level);
        level->stage++;
    }
    if (level->stage == DIO_LEVEL_OTHER_FILE && !is_pending(assets, &level->manifest) &&
        !is_pending(assets, &level->scene)) {
        read_other_file(assets, level);
        level->stage++;
    }
    if (level->stage == DIO_LEVEL_MODELS && dio_level_load_assets(assets, level)) {
        settle(assets, level);
        level->stage++;
    }
}

static const char *keep_text(dio_level_data *level, const char *text) {
    return text ? dio_arena_string(&level->arena, text) : NULL;
}

dio_level dio_level_open(dio_assets *assets, const dio_level_desc *desc) {
    if (!desc->path || !*desc->path) {
        dio_store_fail(assets, DIO_ERROR_ARGUMENT, "a level needs a path");
        return (dio_level){0};
    }
    dio_level_data *level = dio_new(dio_level_data);
    if (level) {
        *level = (dio_level_data){
            {DIO_ASSET_LEVEL, destroy_level, .tend = tend}, *desc, .state = DIO_LOAD_PENDING};
        level->report = dio_report_create(desc->path);
        level->desc.path = keep_text(level, desc->path);
        level->desc.scene = keep_text(level, desc->scene);
        level->desc.asset_base = keep_text(level, desc->asset_base);
        uint8_t *text =
            desc->scene_text.data ? dio_arena_alloc_raw(&level->arena, desc->scene_text.size, 1) : NULL;
        level->desc.scene_text.data =
            text ? memcpy(text, desc->scene_text.data, desc->scene_text.size) : NULL;
    }
    if (level && (!level->report || level->arena.failed)) {
        destroy_level(assets, &level->asset);
        level = NULL;
    }
    if (!dio_store_add(assets, (dio_asset *)level) || !level) {
        return (dio_level){0};
    }
    request(assets, &level->given, level->desc.path);
    return DIO_HANDLE_OF(dio_level, level);
}

dio_level dio_level_revise(dio_assets *assets, dio_level level, dio_bytes scene_text) {
    const dio_level_data *base = dio_level_data_of(assets, level);
    if (!base || base->state == DIO_LOAD_PENDING || !base->scene.path) {
        dio_store_fail(assets, DIO_ERROR_ARGUMENT, "only a settled level that has a scene can be revised");
        return (dio_level){0};
    }
    dio_level_data *revision = dio_copy(base, sizeof *base);
    dio_report *report = revision ? dio_report_create(base->scene.path) : NULL;
    if (!report) {
        dio_free(revision);
        dio_store_fail(assets, DIO_ERROR_MEMORY, "out of memory");
        return (dio_level){0};
    }
    revision->asset = (dio_asset){DIO_ASSET_LEVEL, destroy_revision};
    revision->base = dio_is_null(base->base) ? level : base->base;
    revision->report = report;
    revision->arena = (dio_arena){0};
    revision->entity_ids = (dio_map){0};
    revision->entity_count = revision->light_count = 0;
    dio_retain(assets, revision->base);
    parse(revision, &revision->scene, scene_text);
    read_scene(revision);
    finish_checks(assets, revision);
    revision->state = dio_report_passed(report, NULL) ? DIO_LOAD_READY : DIO_LOAD_FAILED;
    return dio_store_add(assets, &revision->asset) ? DIO_HANDLE_OF(dio_level, revision) : (dio_level){0};
}

dio_load_state dio_level_state(const dio_assets *assets, dio_level level) {
    const dio_level_data *data = dio_level_data_of(assets, level);
    return data ? data->state : DIO_LOAD_NONE;
}

const dio_report *dio_level_report(const dio_assets *assets, dio_level level) {
    const dio_level_data *data = dio_level_data_of(assets, level);
    return data && data->state != DIO_LOAD_PENDING ? data->report : NULL;
}

const char *dio_level_scene_id(const dio_assets *assets, dio_level level, uint32_t index) {
    const dio_level_data *data = dio_level_data_of(assets, level);
    return data && index < data->scene_count ? data->scene_ids[index] : NULL;
}

const char *dio_level_model_id(const dio_assets *assets, dio_level level, uint32_t index) {
    const dio_level_data *data = dio_level_data_of(assets, level);
    return !data || index >= data->model_count ? NULL : data->models[index].id ? data->models[index].id : "";
}

dio_model dio_level_model(const dio_assets *assets, dio_level level, const char *id) {
    const dio_level_data *data = dio_level_data_of(assets, level);
    uint32_t index = data ? dio_level_lookup(&data->model_ids, id) : DIO_NONE;
    return index != DIO_NONE ? data->models[index].model : (dio_model){0};
}

const char *dio_level_scene_path(const dio_assets *assets, dio_level level) {
    const dio_level_data *data = dio_level_data_of(assets, level);
    return data ? data->scene.path : NULL;
}
