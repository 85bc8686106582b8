/* Where a level's models and sounds are, and their loads. */
#include "play/level/level.h"

#include "asset/data.h"
#include "asset/load.h"
#include "asset/model.h"
#include "base/text.h"
#include "platform/fetch.h"

/* Appends the parts of a path to one that is clean already. */
static void append_parts(dio_buffer *out, const char *path) {
    for (size_t length; *path; path += length + (path[length] != 0)) {
        length = strcspn(path, "/\\");
        const char *slash = strrchr(dio_buffer_text(out), '/');
        const char *last = slash ? slash + 1 : dio_buffer_text(out);
        if (length == 2 && strncmp(path, "..", 2) == 0 && out->data && *last && strcmp(last, "..") != 0) {
            out->size = slash ? (size_t)(slash - dio_buffer_text(out)) : 0;
            out->data[out->size] = 0;
        } else if (length > 1 || (length == 1 && *path != '.')) {
            dio_buffer_format(out, "%s%.*s", out->size ? "/" : "", (int)length, path);
        }
    }
}

static const char *keep(dio_level_data *level, dio_buffer *text) {
    level->arena.failed |= text->failed;
    const char *kept = dio_arena_string(&level->arena, dio_buffer_text(text));
    dio_buffer_free(text);
    return kept ? kept : "";
}

static const char *join(dio_level_data *level, const char *file, const char *reference) {
    dio_buffer decoded = {0};
    dio_buffer path = {0};
    dio_percent_decode(reference, &decoded);
    append_parts(&path, file);
    append_parts(&path, *file ? ".." : "");
    append_parts(&path, keep(level, &decoded));
    return keep(level, &path);
}

const char *dio_level_clean_path(dio_level_data *level, const dio_json *at, const char *key,
                                 const char *path) {
    if (!path) {
        return NULL;
    }
    const char *bare = dio_arena_format(&level->arena, "%.*s", (int)strcspn(path, "?"), path);
    const char *clean = join(level, "", bare ? bare : "");
    if (!dio_is_relative_reference(path) || strchr(clean, ':') || !*clean) {
        dio_json_invalid(at, key, "\"%.200s\" must be a relative path, and not an absolute one or a URL",
                         path);
        return NULL;
    }
    return clean;
}

static const char *resolve(dio_level_data *level, const char *from, const char *folder, const char *path,
                           const char *query) {
    dio_buffer reference = {0};
    dio_buffer_append_text(&reference, folder);
    for (const char *c = path; *c; c++) {
        dio_buffer_format(&reference, strchr("%#?", *c) ? "%%%02X" : "%c", *c);
    }
    dio_buffer resolved = {0};
    dio_path_resolve(from, keep(level, &reference), &resolved);
    dio_buffer_append_text(&resolved, DIO_CAN_BLOCK ? "" : query); /* it means something only to a server */
    return keep(level, &resolved);
}

const char *dio_level_sibling(dio_level_data *level, const char *name) {
    return resolve(level, level->given.path, "", name, "");
}

/* The web root is above the manifest's folder. A project without such a folder has it all in one. */
static const char *locate(dio_level_data *level, const char *path, const char *query, uint32_t tries) {
    const char *base = level->desc.asset_base;
    const char *from = base ? dio_arena_format(&level->arena, "%s%s", base,
                                               *base && !dio_text_ends_folded(base, "/") ? "/" : "")
                            : level->given.path;
    return resolve(level, from ? from : "", base || tries > 0 ? "" : "../", path, query);
}

/* With a third try, an error names the place where the file should have been. */
static bool should_try(const dio_level_data *level, uint32_t tries, const dio_report *report) {
    return tries == 0 || (tries < 3 && !level->desc.asset_base && dio_load_found_no_file(report));
}

static void pass_on_file(void *user, const char *reference, const void *bytes, size_t size) {
    const dio_level_asset *model = user;
    dio_level_data *level = model->level;
    level->desc.on_file(level->desc.user, reference ? join(level, model->path, reference) : model->path,
                        bytes, size);
}

static bool load_model(dio_assets *assets, dio_level_data *level, dio_level_asset *model) {
    if (model->wanted && model->path &&
        should_try(level, model->tries, dio_model_report(assets, model->file))) {
        dio_release(assets, model->file);
        dio_model_desc desc = {
            locate(level, model->path, model->query, model->tries++ % 2), .strict = level->desc.strict,
            .on_file = level->desc.on_file ? pass_on_file : NULL, .user = model, .fit.scale = model->scale};
        model->file = dio_model_request(assets, &desc, true);
    }
    return dio_model_state(assets, model->file) != DIO_LOAD_PENDING;
}

static bool load_sound(dio_assets *assets, dio_level_data *level, dio_level_sound *sound) {
    const dio_data_file *file = dio_data_file_of(assets, sound->file);
    if (should_try(level, sound->tries, file ? file->report : NULL)) {
        dio_release(assets, sound->file);
        sound->file = dio_data_request(assets, locate(level, sound->path, "", sound->tries++ % 2), true);
    }
    dio_bytes bytes = dio_data_bytes(assets, sound->file);
    if (dio_data_state(assets, sound->file) == DIO_LOAD_READY && dio_is_null(sound->cue.sound)) {
        sound->cue.sound = dio_sound_open(assets, &(dio_sound_desc){sound->path, bytes.data, bytes.size});
        if (level->desc.on_file) {
            level->desc.on_file(level->desc.user, sound->path, bytes.data, bytes.size);
        }
    }
    return dio_data_state(assets, sound->file) != DIO_LOAD_PENDING &&
           dio_sound_state(assets, sound->cue.sound) != DIO_LOAD_PENDING;
}

static void gather_problems(dio_assets *assets, dio_level_data *level) {
    for (uint32_t i = 0; i < level->model_count; i++) {
        const dio_level_asset *model = &level->models[i];
        if (model->tries > 0 &&
            (level->desc.strict || dio_model_state(assets, model->file) != DIO_LOAD_READY)) {
            dio_level_adopt(level, dio_model_report(assets, model->file), DIO_ERROR, "model", model->id);
        }
    }
    for (uint32_t i = 0; i < level->sound_count; i++) {
        const dio_level_sound *sound = &level->sounds[i];
        const dio_data_file *file = dio_data_file_of(assets, sound->file);
        bool arrived = file && file->state == DIO_LOAD_READY;
        dio_level_adopt(level,
                        arrived ? dio_sound_report(assets, sound->cue.sound)
                        : file  ? file->report
                                : NULL,
                        level->desc.strict || arrived ? DIO_ERROR : DIO_WARNING, "sound", sound->cue.name);
    }
}

bool dio_level_load_assets(dio_assets *assets, dio_level_data *level) {
    bool settled = true;
    for (uint32_t i = 0; i < level->model_count; i++) {
        settled &= load_model(assets, level, &level->models[i]);
    }
    for (uint32_t i = 0; i < level->sound_count; i++) {
        settled &= load_sound(assets, level, &level->sounds[i]);
    }
    if (settled) {
        gather_problems(assets, level);
    }
    return settled;
}
