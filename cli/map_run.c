#include "map_run.h"

#include <diorama/json.h>
#include <diorama/map.h>
#include <diorama/platform.h>

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MANIFEST "manifest.json"

enum {
    OPEN_FOLDERS = 8
};

static bool is_url(const char *subject) {
    return strncasecmp(subject, "http://", strlen("http://")) == 0 ||
           strncasecmp(subject, "https://", strlen("https://")) == 0;
}

static file_path folder_of(const char *subject) {
    const char *slash = strrchr(subject, '/');
    const char *name = slash ? slash + 1 : subject;
    file_path folder;
    bool is_manifest = strcmp(name, MANIFEST) == 0;
    snprintf(folder.text, sizeof folder.text, "%.*s",
             (int)(is_manifest ? (size_t)(name - subject) : strlen(subject)), subject);
    size_t length = strlen(folder.text);
    folder.text[length - (length > 1 && folder.text[length - 1] == '/')] = 0;
    return *folder.text || !is_manifest ? folder : (file_path){"."};
}

/* NULL if it cannot be read. */
static dio_document *read_manifest(file_set *scratch, const char *folder) {
    files_read(scratch, files_join(scratch, folder, MANIFEST).text, MANIFEST);
    const file_entry *file = files_going(scratch) ? files_find(scratch, MANIFEST) : NULL;
    return file ? dio_document_parse(MANIFEST, (dio_bytes){(const uint8_t *)file->bytes, file->size}) : NULL;
}

bool map_run_is(const char *subject) {
    if (!subject || is_url(subject)) {
        return subject != NULL;
    }
    file_set scratch = {0};
    file_path folder = folder_of(subject);
    bool has_tiles = dio_file_stamp(files_join(&scratch, folder.text, "tiles/tile-pyramid.json").text);
    dio_document *manifest = has_tiles ? NULL : read_manifest(&scratch, folder.text);
    bool is_run = has_tiles || (manifest && dio_json_member(dio_document_root(manifest), "runId").value);
    dio_document_destroy(manifest);
    files_free(&scratch);
    return is_run;
}

static bool is_viewed(const char *key) {
    const char *const *viewed = DIO_MAP_VIEWED_PRODUCTS;
    while (*viewed && strcmp(*viewed, key) != 0) {
        viewed++;
    }
    return *viewed != NULL;
}

static bool is_shard(const char *name) {
    return name[0] == 'y';
}

static void add_file(file_set *site, const char *folder, const char *path) {
    files_read(site, files_join(site, folder, path).text, files_join(site, "run", path).text);
}

static void add_run(file_set *site, const char *folder) {
    file_set scratch = {0};
    dio_document *manifest = read_manifest(&scratch, folder);
    dio_json products = manifest ? dio_json_array(dio_document_root(manifest), "products") : (dio_json){0};
    add_file(site, folder, MANIFEST);
    dio_json_each (product, &products) {
        if (is_viewed(dio_json_string(&product, "key", ""))) {
            add_file(site, folder, dio_json_string(&product, "path", ""));
        }
    }
    dio_document_destroy(manifest);
    files_free(&scratch);

    files_add_folder(&scratch, files_join(&scratch, folder, "tiles").text, is_shard);
    for (const file_entry *shard = scratch.first; shard; shard = shard->next) {
        files_add(site, files_join(site, "run/tiles", shard->name).text, shard->bytes, shard->size);
    }
    site->error = files_going(site) ? scratch.error : site->error;
    files_free(&scratch);
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *place) {
    (void)info, (void)type, (void)place;
    return remove(path);
}

static void add_sample(file_set *site) {
    const char *temporary = getenv("TMPDIR");
    file_path folder = files_join(site, temporary && *temporary ? temporary : "/tmp", "dio-atlas-XXXXXX");
    if (!mkdtemp(folder.text)) {
        files_fail(site, folder.text, "create");
        return;
    }
    if (dio_map_generate(&(dio_map_desc){folder.text, DIO_MAP_SAMPLE_PRESET, 1}, &site->error)) {
        add_run(site, folder.text);
    }
    nftw(folder.text, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

void map_run_add(file_set *site, const char *subject) {
    if (!subject) {
        add_sample(site);
        return;
    }
    if (is_url(subject)) {
        dio_fail(&site->error, DIO_ERROR_ARGUMENT, "%s: a site is exported from files, and not from a URL",
                 subject);
        return;
    }
    file_path folder = folder_of(subject);
    dio_report *report = dio_map_check(folder.text);
    if (!report) {
        dio_fail(&site->error, DIO_ERROR_MEMORY, "out of memory");
    } else if (dio_report_passed(report, &site->error)) {
        add_run(site, folder.text);
    }
    dio_report_destroy(report);
}
