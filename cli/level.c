#include "level.h"

#include "verbs.h"

#include <diorama/platform.h>

bool level_is(const char *path) {
    const char *dot = path ? strrchr(path, '.') : NULL;
    if (!dot || strcasecmp(dot, ".json") != 0 || cli_is_recipe(path)) {
        return false;
    }
    dio_assets *assets = dio_file_stamp(path) ? dio_assets_create() : NULL;
    const dio_json *root = NULL;
    if (assets) {
        dio_data data = dio_data_open(assets, path);
        dio_assets_wait(assets);
        root = dio_data_json(assets, data);
    }
    bool other = root && (dio_json_member(root, "runId").value || dio_json_member(root, "asset").value);
    dio_assets_destroy(assets);
    return !other;
}

bool level_visit_all(dio_level_desc desc, void (*visit)(void *user, dio_assets *assets, dio_level level)) {
    dio_assets *assets = dio_assets_create();
    desc.all_models = desc.strict = true;
    dio_level first = assets ? dio_level_open(assets, &desc) : (dio_level){0};
    bool ok = !dio_is_null(first);
    if (ok) {
        dio_assets_wait(assets);
        visit(desc.user, assets, first);
    }
    const char *first_path = ok ? dio_level_scene_path(assets, first) : NULL;
    bool is_manifest = first_path && strcmp(first_path, desc.path) != 0;
    for (uint32_t i = 0; ok && is_manifest && (desc.scene = dio_level_scene_id(assets, first, i)); i++) {
        dio_level level = dio_level_open(assets, &desc);
        dio_assets_wait(assets);
        const char *path = dio_level_scene_path(assets, level);
        ok = !dio_is_null(level);
        if (ok && (!path || strcmp(path, first_path) != 0)) {
            visit(desc.user, assets, level);
        }
        dio_release(assets, level);
    }
    dio_assets_destroy(assets);
    return ok;
}
