/* dio web: exports a static site. A model goes with the prebuilt viewer; a world is a prebuilt site already.
 */
#include "level.h"
#include "map_run.h"
#include "site.h"
#include "verbs.h"

#include <diorama/asset.h>
#include <diorama/flags.h>
#include <diorama/pack.h>

#include <cjson/cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define VIEWER "viewer" /* prebuilt beside the worlds, but no site without a model */
#define PLAYER "player" /* likewise, for a scene3d game */
#define EDITOR "editor"
#define SETTINGS_START "<script id=\"site\" type=\"application/json\">"

enum {
    STORED_NAME_BYTES = 80
};

typedef struct site_export {
    file_set site;
    const char *name;    /* the model's, without its folder */
    const char *subject; /* what the page opens */
    const char *edit;    /* given if the page is to be the editor */
    bool draco;
    cJSON *files; /* from each name that the viewer will ask for, to the file in the file_set */
    double bytes;
} site_export;

static bool find_site(const char *name, char folder[FILES_PATH_BYTES]) {
    snprintf(folder, FILES_PATH_BYTES, "%.2000s/%.200s", files_sites_folder().text, name);
    return name[strcspn(name, "/.")] == 0 && access(folder, R_OK) == 0;
}

/* Files are stored side by side under plain, numbered names. That way none can lie outside the site, differ
 * in letter case from its reference, or need encoding. */
static void keep_file(void *user, const char *reference, const void *bytes, size_t size) {
    site_export *e = user;
    const char *name = reference ? reference : e->name;
    if (cJSON_GetObjectItemCaseSensitive(e->files, name)) {
        return;
    }
    size_t start = strlen(name);
    while (start > 0 && !strchr("/\\", name[start - 1]) && strlen(name + start) < STORED_NAME_BYTES / 2) {
        start--;
    }
    char stored[STORED_NAME_BYTES];
    snprintf(stored, sizeof stored, "%d-%s", cJSON_GetArraySize(e->files), name + start);
    for (char *c = stored; *c; c++) {
        *c = strchr("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-", *c) ? *c : '_';
    }
    files_add(&e->site, stored, bytes, size);
    e->bytes += (double)size;
    if (!cJSON_AddStringToObject(e->files, name, stored)) {
        dio_fail(&e->site.error, DIO_ERROR_MEMORY, "out of memory");
    }
}

/* The viewer's own settings with the model's added, as text to free. NULL if the page has none. */
static char *extend_settings(site_export *e, const char *json) {
    cJSON *settings = cJSON_Parse(json);
    cJSON_DeleteItemFromObject(settings, "title");
    bool ok = settings && cJSON_AddStringToObject(settings, "title", e->name) &&
              cJSON_AddNumberToObject(settings, "bytes", e->bytes) &&
              cJSON_AddItemToObject(settings, "args",
                                    cJSON_CreateStringArray((const char *[]){"--", e->subject}, 2)) &&
              cJSON_AddItemReferenceToObject(settings, "files", e->files);
    char *text = ok ? cJSON_PrintUnformatted(settings) : NULL;
    cJSON_Delete(settings);
    return text;
}

static void write_page(site_export *e) {
    const file_entry *page = files_find(&e->site, "index.html");
    const char *start = page ? strstr(page->bytes, SETTINGS_START) : NULL;
    char *settings = start ? extend_settings(e, start += strlen(SETTINGS_START)) : NULL;
    char *text = NULL;
    size_t size = 0;
    FILE *out = settings && strchr(start, '<') ? open_memstream(&text, &size) : NULL;
    if (out) {
        fwrite(page->bytes, 1, (size_t)(start - page->bytes), out);
        for (const char *c = settings; *c; c++) {
            fputs(*c == '<' ? "\\u003c" : (char[]){*c, 0},
                  out); /* a name must not be able to end the script */
        }
        fputs(strchr(start, '<'), out);
    }
    if (out && fclose(out) == 0) {
        files_add(&e->site, "index.html", text, size);
    } else if (e->site.error.status == DIO_OK) {
        dio_fail(&e->site.error, DIO_ERROR_INVALID, "the prebuilt viewer's index.html is damaged");
    }
    free(text);
    cJSON_free(settings);
}

static bool is_not_draco(const char *name) {
    return !strstr(name, "draco_decoder");
}

static void add_viewer(site_export *e, const char *program) {
    char viewer[FILES_PATH_BYTES];
    if (find_site(program, viewer)) {
        files_add_folder(&e->site, viewer, e->draco ? NULL : is_not_draco);
        write_page(e);
    } else {
        dio_fail(&e->site.error, DIO_ERROR_NOT_FOUND,
                 "the prebuilt %s is not in %s; DIO_SITES names its parent", program, viewer);
    }
}

static void note_draco(site_export *e, dio_assets *assets, dio_model model) {
    uint32_t index;
    e->draco |=
        dio_model_find(assets, model, DIO_MODEL_EXTENSIONS, "KHR_draco_mesh_compression", &index, NULL);
}

/* One that fails fails the export. */
static void await_model(site_export *e, dio_assets *assets, dio_model model) {
    dio_assets_wait(assets);
    if (dio_model_state(assets, model) != DIO_LOAD_READY) {
        e->site.error = *dio_assets_error(assets);
    }
    note_draco(e, assets, model);
}

static void gather_model(site_export *e, dio_assets *assets, const char *path) {
    dio_model_desc desc = {.path = path, .strict = true, .on_file = keep_file, .user = e};
    await_model(e, assets, dio_model_open(assets, &desc));
}

static void gather_pack(site_export *e, dio_assets *assets, const char *path) {
    dio_pack pack = dio_pack_open(assets, path);
    dio_assets_wait(assets);
    dio_bytes bytes = dio_pack_bytes(assets, pack);
    if (dio_pack_state(assets, pack) == DIO_LOAD_READY) {
        keep_file(e, NULL, bytes.data, bytes.size);
    } else {
        e->site.error = *dio_assets_error(assets);
    }
    uint32_t count;
    const dio_pack_entry *entries = dio_pack_entries(assets, pack, &count);
    for (uint32_t i = 0; i < count && files_going(&e->site); i++) {
        await_model(e, assets, dio_pack_model(assets, pack, entries[i].id));
    }
}

/* A game keeps its own layout, under the names that its files use for each other. */
static void keep_game_file(void *user, const char *path, const void *bytes, size_t size) {
    site_export *e = user;
    file_path name = files_join(&e->site, "game", path);
    if (strncmp(path, "../", 3) == 0 && files_going(&e->site)) {
        dio_fail(&e->site.error, DIO_ERROR_INVALID,
                 "%s lies outside the game's web root, so a site cannot hold it", path);
    }
    e->bytes += files_find(&e->site, name.text) ? 0 : (double)size;
    files_add(&e->site, name.text, bytes, size);
}

static void note_level(void *user, dio_assets *assets, dio_level level) {
    site_export *e = user;
    if (files_going(&e->site)) {
        dio_report_passed(dio_level_report(assets, level), &e->site.error);
    }
    const char *id;
    for (uint32_t i = 0; (id = dio_level_model_id(assets, level, i)); i++) {
        note_draco(e, assets, dio_level_model(assets, level, id));
    }
}

static void gather_level(site_export *e, const char *path) {
    if (!level_visit_all((dio_level_desc){path, .on_file = keep_game_file, .user = e}, note_level)) {
        dio_fail(&e->site.error, DIO_ERROR_MEMORY, "out of memory");
    }
    file_path scene = files_join(&e->site, "game/scenes3d", e->name);
    e->subject = files_find(&e->site, scene.text) ? scene.text : "game/scenes3d/manifest.json";
    if (files_going(&e->site)) {
        add_viewer(e, e->edit ? EDITOR : PLAYER);
    }
    e->subject = NULL;
}

/* With NULL, the atlas's own run. */
static void gather_map(site_export *e, const char *subject) {
    char world[FILES_PATH_BYTES];
    if (find_site(MAP_RUN_WORLD, world)) {
        files_add_folder(&e->site, world, NULL);
        map_run_add(&e->site, subject);
    } else {
        dio_fail(&e->site.error, DIO_ERROR_NOT_FOUND,
                 "the prebuilt %s is not in %s; DIO_SITES names its parent", MAP_RUN_WORLD, world);
    }
}

static void gather(site_export *e, const char *subject) {
    char world[FILES_PATH_BYTES];
    if (e->edit && !level_is(subject)) {
        dio_fail(&e->site.error, DIO_ERROR_ARGUMENT, "--edit takes a scene3d manifest or scene, not %s",
                 subject);
        return;
    }
    if (map_run_is(subject) || strcmp(subject, MAP_RUN_WORLD) == 0) {
        gather_map(e, map_run_is(subject) ? subject : NULL);
        return;
    }
    if (strcmp(subject, VIEWER) != 0 && strcmp(subject, PLAYER) != 0 && strcmp(subject, EDITOR) != 0 &&
        find_site(subject, world)) {
        files_add_folder(&e->site, world, NULL);
        return;
    }
    const char *slash = strrchr(subject, '/');
    e->subject = e->name = slash ? slash + 1 : subject;
    e->files = cJSON_CreateObject();
    dio_assets *assets = dio_assets_create();
    if (e->files && level_is(subject)) {
        gather_level(e, subject);
    } else if (e->files && assets) {
        (cli_is_pack(subject) ? gather_pack : gather_model)(e, assets, subject);
        if (files_going(&e->site)) {
            add_viewer(e, VIEWER);
        }
    } else {
        dio_fail(&e->site.error, DIO_ERROR_MEMORY, "out of memory");
    }
    dio_assets_destroy(assets);
    cJSON_Delete(e->files);
}

int verb_web(int argc, char **argv) {
    const char *subject = NULL;
    const char *folder = NULL;
    site_export e = {0};
    const dio_command command = {
        .usage = "dio web FILE-or-WORLD -o DIR",
        .about = "Exports a site that any static host can serve, and lists the files that it wrote.\n"
                 "DIR must be new, empty, or an earlier export.",
        .flags =
            (const dio_flag[]){
                {NULL, "FILE-or-WORLD",
                 "a .gltf, .glb or .pack file, a scene3d manifest or scene, a map run, or a world", &subject,
                 .required = true},
                {"-o", "DIR", "the folder to write", &folder, .required = true},
                {"--edit", NULL, "export a scene3d game in the editor, and not the player", &e.edit},
                {0},
            },
    };
    int status;
    if (!dio_flags_for_main(&command, argc, argv, &status)) {
        return status;
    }
    gather(&e, subject);
    bool ok = e.site.error.status == DIO_OK && site_write(&e.site, folder);
    for (const file_entry *file = e.site.first; ok && file; file = file->next) {
        printf("%10zu  %s/%s\n", file->size, folder, file->name);
    }
    if (!ok) {
        fprintf(stderr, "error: %s\n", e.site.error.message);
    }
    files_free(&e.site);
    return ok ? 0 : 1;
}
