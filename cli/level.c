#include "level.h"

#include "verbs.h"

#include <diorama/platform.h>

#include <dirent.h>
#include <stdlib.h>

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

typedef struct tour {
    dio_level_desc desc;
    level_visit_fn *visit;
    dio_assets *assets;
    dio_buffer seen; /* the path of each scene so far, and its zero */
} tour;

static bool has_seen(const tour *t, const char *path) {
    const char *paths = dio_buffer_text(&t->seen);
    for (const char *seen = paths; seen < paths + t->seen.size; seen += strlen(seen) + 1) {
        if (strcasecmp(seen, path) == 0) {
            return true;
        }
    }
    return false;
}

/* Null when memory is out. */
static dio_level visit_scene(tour *t, const char *id) {
    t->desc.scene = id;
    dio_level level = dio_level_open(t->assets, &t->desc);
    dio_assets_wait(t->assets);
    const char *path = dio_level_scene_path(t->assets, level);
    if (!dio_is_null(level) && !(path && has_seen(t, path))) {
        t->visit(t->desc.user, t->assets, level);
        dio_buffer_append(&t->seen, path, path ? strlen(path) + 1 : 0);
    }
    return level;
}

static bool visit_other_scene(tour *t, const char *id) {
    dio_level level = visit_scene(t, id);
    dio_release(t->assets, level);
    return !dio_is_null(level);
}

/* Other JSON may lie among the scenes. One whose syntax is broken is told by the word alone. */
static bool is_scene(dio_assets *assets, const char *path) {
    dio_data data = dio_data_open(assets, path);
    dio_assets_wait(assets);
    const dio_json *root = dio_data_json(assets, data);
    bool scene = root && (root->value ? dio_json_member(root, "entities").value != NULL
                                      : strstr((const char *)dio_data_bytes(assets, data).data,
                                               "\"entities\"") != NULL);
    dio_release(assets, data);
    return scene;
}

static int is_shown_json(const struct dirent *entry) {
    const char *dot = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && dot && strcasecmp(dot, ".json") == 0;
}

/* A game may open ID.json beside its manifest without listing it. */
static bool visit_unlisted_scenes(tour *t) {
    const char *slash = strrchr(t->desc.path, '/');
    dio_buffer path = {0};
    dio_buffer_append(&path, t->desc.path, slash ? (size_t)(slash + 1 - t->desc.path) : 0);
    size_t folder_bytes = path.size;
    struct dirent **entries = NULL;
    int count = scandir(slash ? dio_buffer_text(&path) : ".", &entries, is_shown_json, alphasort);
    bool ok = true;
    for (int i = 0; i < count; i++) {
        char *name = entries[i]->d_name;
        path.size = folder_bytes;
        dio_buffer_append_text(&path, name);
        if (ok && !path.failed && !has_seen(t, dio_buffer_text(&path)) &&
            is_scene(t->assets, dio_buffer_text(&path))) {
            *strrchr(name, '.') = 0;
            ok = visit_other_scene(t, name);
        }
        free(entries[i]);
    }
    free((void *)entries);
    ok &= !path.failed && dio_assets_error(t->assets)->status != DIO_ERROR_MEMORY;
    dio_buffer_free(&path);
    return ok;
}

bool level_visit_all(dio_level_desc desc, level_visit_fn *visit) {
    desc.all_models = desc.strict = true;
    tour t = {desc, visit, dio_assets_create()};
    dio_level first = t.assets ? visit_scene(&t, desc.scene) : (dio_level){0};
    bool ok = !dio_is_null(first);
    const char *first_path = ok ? dio_level_scene_path(t.assets, first) : NULL;
    if (first_path && strcmp(first_path, desc.path) != 0) {
        const char *id;
        for (uint32_t i = 0; ok && (id = dio_level_scene_id(t.assets, first, i)); i++) {
            ok = visit_other_scene(&t, id);
        }
        ok = ok && visit_unlisted_scenes(&t);
    }
    ok &= !t.seen.failed;
    dio_buffer_free(&t.seen);
    dio_assets_destroy(t.assets);
    return ok;
}
