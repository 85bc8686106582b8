#include "serve_changes.h"

#include "serve_answer.h"

#include <diorama/json.h>

#include <string.h>

static void look_at(serve_changes *changes, serve_watched *watched) {
    uint64_t stamp = serve_stamp(changes->root, watched->path);
    watched->changed_at = stamp != watched->stamp ? ++changes->now : watched->changed_at;
    watched->stamp = stamp;
}

void serve_changes_watch(serve_changes *changes, const char *path) {
    for (int i = 0; i < SERVE_MOST_WATCHED && changes->watched[i].path; i++) {
        if (strcmp(changes->watched[i].path, path) == 0) {
            look_at(changes, &changes->watched[i]);
            return;
        }
    }
    char *copy = dio_alloc(strlen(path) + 1, 1);
    if (copy) {
        serve_watched *slot = &changes->watched[changes->added++ % SERVE_MOST_WATCHED];
        dio_free(slot->path);
        *slot = (serve_watched){memcpy(copy, path, strlen(path) + 1), serve_stamp(changes->root, path)};
    }
}

char *serve_changes_since(serve_changes *changes, uint64_t since) {
    dio_json_writer json = {0};
    dio_json_open(&json, NULL, '{');
    dio_json_open(&json, "paths", '[');
    for (int i = 0; i < SERVE_MOST_WATCHED && changes->watched[i].path; i++) {
        look_at(changes, &changes->watched[i]);
        if (changes->watched[i].changed_at > since) {
            dio_json_write_string(&json, NULL, changes->watched[i].path);
        }
    }
    dio_json_close(&json, ']');
    dio_json_write_number(&json, "now", (double)changes->now);
    dio_json_close(&json, '}');
    return dio_json_finish(&json);
}

void serve_changes_free(serve_changes *changes) {
    for (int i = 0; i < SERVE_MOST_WATCHED; i++) {
        dio_free(changes->watched[i].path);
    }
}
