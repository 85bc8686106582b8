/* What a level's parts ask of each other: parents, clips, variants, sockets and clip libraries. */
#include "play/level/level.h"

#include "asset/model.h"
#include "play/animator.h"

#include <stdarg.h>
#include <stdio.h>

void dio_level_check_parents(dio_level_data *level) {
    dio_level_entity *entities = level->entities;
    for (uint32_t i = 0; i < level->entity_count; i++) {
        entities[i].parent = dio_level_lookup(&level->entity_ids, entities[i].parent_id);
        if (entities[i].parent_id && entities[i].parent == DIO_NONE) {
            dio_level_entity_problem(level, i, DIO_ERROR, "parent",
                                     "missing parent: there is no entity \"%.100s\"", entities[i].parent_id);
        }
        if (entities[i].is_character && entities[i].has_body) {
            dio_level_entity_problem(level, i, DIO_WARNING, "collider",
                                     "a character has a capsule of its own, so this is ignored");
            entities[i].has_body = false;
        }
    }
    for (uint32_t i = 0; i < level->entity_count; i++) {
        uint32_t above = entities[i].parent;
        for (int depth = 1; above != DIO_NONE && above != i && depth < DIO_LEVEL_MAX_DEPTH; depth++) {
            above = entities[above].parent;
        }
        if (above == i) {
            dio_level_entity_problem(level, i, DIO_ERROR, "parent",
                                     "circular parents: it is its own ancestor, through \"%.100s\"",
                                     entities[i].parent_id);
        } else if (above != DIO_NONE) {
            dio_level_entity_problem(level, i, DIO_ERROR, "parent",
                                     "its parents are circular, or nest deeper than the limit of %d",
                                     DIO_LEVEL_MAX_DEPTH);
        }
    }
}

/* three.js drops these marks from a node's name, and turns white space into underscores. */
static bool same_once_sanitised(const char *own, const char *name) {
    for (; *own; own++) {
        if (!strchr("[].:/", *own) && (*own == ' ' || *own == '\t' ? '_' : *own) != *name++) {
            return false;
        }
    }
    return !*name;
}

const char *dio_level_bone(const dio_assets *assets, dio_model model, const char *name) {
    const dio_model_data *data = dio_model_data_of(assets, model);
    const char *found = NULL;
    for (uint32_t i = 0; data && i < data->contents.node_count; i++) {
        const char *own = data->contents.nodes[i].name;
        found = strcmp(own, name) == 0 || (!found && same_once_sanitised(own, name)) ? own : found;
    }
    return found;
}

dio_level_socket dio_level_socket_named(const dio_assets *assets, const dio_level_asset *model,
                                        const char *name) {
    dio_level_socket socket = {name, name, .rotation = DIO_QUAT_IDENTITY};
    for (uint32_t i = 0; i < model->socket_count; i++) {
        socket = strcmp(model->sockets[i].name, name) == 0 ? model->sockets[i] : socket;
    }
    socket.bone = dio_level_bone(assets, model->model, socket.bone);
    return socket;
}

DIO_PRINTF(5)
static void model_problem(dio_level_data *level, const dio_level_asset *model, dio_severity severity,
                          const char *member, const char *format, ...) {
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    char place[64];
    snprintf(place, sizeof place, "/models/%u/%s", model->index, member);
    dio_json scope = dio_level_scope(level, &level->manifest.root);
    dio_report_add(scope.report, severity, DIO_ERROR_INVALID, place, "%s", cause);
    dio_level_collect(level, &level->manifest, &scope, "model", model->id);
}

static void bind_library(dio_assets *assets, dio_level_data *level, dio_level_asset *model) {
    dio_model library = model->library != DIO_NONE ? level->models[model->library].file : (dio_model){0};
    if (model->library == DIO_NONE) {
        model->model = model->file;
        dio_retain(assets, model->model);
    } else if (dio_model_state(assets, library) == DIO_LOAD_READY) {
        model->model = dio_model_with_clips(assets, model->file, library);
        if (dio_is_null(model->model)) {
            level->arena.failed |= dio_assets_error(assets)->status == DIO_ERROR_MEMORY;
            model_problem(level, model, DIO_ERROR, "clipsFrom", "%s", dio_assets_error(assets)->message);
        }
    }
}

/* False, with the clips that the model has, unless the name means one of them. */
static bool has_clip(const dio_assets *assets, const dio_level_asset *model, const char *name,
                     dio_error *error) {
    dio_animator_desc clips = dio_level_clips(model, (dio_entity){0});
    const char *clip = name;
    for (uint32_t i = 0; i < model->alias_count; i++) {
        clip = strcmp(model->aliases[i].meaning, name) == 0 ? model->aliases[i].clip : clip;
    }
    uint32_t index;
    return dio_clip_named(assets, &clips, name).alias.clip ||
           (dio_model_find(assets, model->model, DIO_MODEL_CLIPS, clip, &index, error) &&
            dio_fail(error, DIO_ERROR_NOT_FOUND,
                     "no clip \"%.100s\": a scene names clips, and does not number them", clip));
}

/* A stale line in a manifest stops nothing until an entity depends on it. */
static void check_model(const dio_assets *assets, dio_level_data *level, const dio_level_asset *model) {
    dio_error error;
    for (uint32_t i = 0; i < model->alias_count; i++) {
        if (!has_clip(assets, model, model->aliases[i].meaning, &error)) {
            model_problem(level, model, DIO_WARNING, "animations", "%.100s: %s", model->aliases[i].meaning,
                          error.message);
        }
    }
    for (uint32_t i = 0; i < model->socket_count; i++) {
        if (!dio_level_bone(assets, model->model, model->sockets[i].bone)) {
            model_problem(level, model, DIO_WARNING, "sockets", "%.100s: it has no bone \"%.100s\"",
                          model->sockets[i].name, model->sockets[i].bone);
        }
    }
}

static void check_wearer(const dio_assets *assets, dio_level_data *level, uint32_t index,
                         const dio_level_asset *model) {
    const dio_level_entity *entity = &level->entities[index];
    dio_error error;
    uint32_t variant;
    if (entity->clip && !has_clip(assets, model, entity->clip, &error)) {
        dio_level_entity_problem(level, index, DIO_ERROR, "animation/play", "missing clip for \"%.100s\": %s",
                                 entity->clip, error.message);
    }
    for (uint32_t i = 0; entity->is_character && i < model->alias_count; i++) {
        const char *meaning = model->aliases[i].meaning;
        if ((!entity->clip || strcmp(meaning, entity->clip) != 0) &&
            !has_clip(assets, model, meaning, &error)) {
            dio_level_entity_problem(level, index, DIO_ERROR, "modelAssetId",
                                     "missing clip for \"%.100s\": %s", meaning, error.message);
        }
    }
    if (entity->variant &&
        !dio_model_find(assets, model->model, DIO_MODEL_VARIANTS, entity->variant, &variant, &error)) {
        dio_level_entity_problem(level, index, DIO_ERROR, "variant", "%s", error.message);
    }
}

static void check_socket(const dio_assets *assets, dio_level_data *level, uint32_t index) {
    const dio_level_entity *entity = &level->entities[index];
    uint32_t holder = entity->parent != DIO_NONE ? level->entities[entity->parent].model : DIO_NONE;
    if (holder == DIO_NONE || !level->models) {
        dio_level_entity_problem(level, index, DIO_ERROR, "socket", "a socket needs a parent with a model");
    } else if (!dio_is_null(level->models[holder].model) &&
               !dio_level_socket_named(assets, &level->models[holder], entity->socket).bone) {
        dio_level_entity_problem(level, index, DIO_ERROR, "socket",
                                 "the model \"%.100s\" has no socket or bone \"%.100s\"",
                                 level->models[holder].id, entity->socket);
    }
}

void dio_level_check_models(dio_assets *assets, dio_level_data *level) {
    for (dio_level_asset *model = level->models; model && model < level->models + level->model_count;
         model++) {
        if (dio_model_state(assets, model->file) == DIO_LOAD_READY) {
            bind_library(assets, level, model);
        }
        if (!dio_is_null(model->model)) {
            check_model(assets, level, model);
        }
    }
}

void dio_level_check_wearers(const dio_assets *assets, dio_level_data *level) {
    for (uint32_t i = 0; level->models && i < level->entity_count; i++) {
        uint32_t model = level->entities[i].model;
        if (model != DIO_NONE && !dio_is_null(level->models[model].model)) {
            check_wearer(assets, level, i, &level->models[model]);
        } else if (model != DIO_NONE && !dio_is_null(level->base)) {
            dio_level_entity_problem(level, i, DIO_ERROR, "modelAssetId",
                                     "the model \"%.100s\" is not loaded", level->models[model].id);
        }
    }
    for (uint32_t i = 0; i < level->entity_count; i++) {
        if (level->entities[i].socket) {
            check_socket(assets, level, i);
        }
    }
}
