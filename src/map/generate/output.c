#include "map/generate/output.h"

#include "base/hash.h"
#include "base/memory.h"
#include "map/format/run.h"
#include "platform/file.h"
#include "platform/png_encode.h"

#include <string.h>

static const char STAGING_NAME[] = ".dio-partial";

bool dio_map_output_fail(map_output *output, const dio_error *error) {
    if (!atomic_exchange(&output->failed, true)) {
        if (error) {
            output->error = *error;
        } else {
            dio_fail_memory(&output->error);
        }
    }
    return false;
}

/* A folder with our staging folder in it was accepted by a run that was then killed. */
static bool may_write_to(map_output *output, dio_error *error) {
    const char *manifest = dio_arena_format(&output->arena, "%s/%s", output->folder, MAP_MANIFEST_NAME);
    if (!manifest) {
        return dio_fail_memory(error);
    }
    if (dio_folder_is_empty(output->folder)) {
        return true;
    }
    if (!dio_file_exists(manifest) && dio_folder_exists(output->staging)) {
        output->unsettled = true;
        return true;
    }
    if (dio_map_is_run(output->folder, error)) {
        return true;
    }
    return error->status != DIO_ERROR_MEMORY && error->status != DIO_ERROR_IO &&
           dio_fail(error, DIO_ERROR_ARGUMENT,
                    "%s: this folder is neither empty nor a map run, so it is left alone", output->folder);
}

bool dio_map_output_open(map_output *output, const char *folder) {
    output->folder = folder;
    output->staging = dio_arena_format(&output->arena, "%s/%s", folder, STAGING_NAME);
    if (!output->staging) {
        return dio_map_output_fail(output, NULL);
    }
    dio_error error;
    bool existed = dio_file_exists(folder);
    if (!dio_folder_make(folder, &error) || !dio_folder_claim(folder, &output->lock, &error) ||
        !may_write_to(output, &error)) {
        dio_folder_release(&output->lock);
        if (!existed && dio_folder_is_empty(folder)) {
            dio_path_remove(folder, NULL);
        }
        return dio_map_output_fail(output, &error);
    }
    output->made_folder = !existed;
    return (dio_path_remove(output->staging, &error) && dio_folder_make(output->staging, &error)) ||
           dio_map_output_fail(output, &error);
}

bool dio_map_output_declare(map_output *output, const char *path) {
    const char *entry = dio_arena_format(&output->arena, "%.*s", (int)strcspn(path, "/"), path);
    if (!entry) {
        return dio_map_output_fail(output, NULL);
    }
    dio_array_each (known, &output->entries) {
        if (strcmp(*known, entry) == 0) {
            return true;
        }
    }
    return dio_array_push(&output->entries, entry) || dio_map_output_fail(output, NULL);
}

/* Puts the path inside the staging folder into `full`, and makes the folders above it. */
static bool prepare_path(const map_output *output, const char *path, dio_buffer *full, dio_error *error) {
    dio_buffer_format(full, "%s/%s", output->staging, path);
    if (full->failed) {
        return dio_fail_memory(error);
    }
    char *slash = strrchr((char *)full->data, '/');
    *slash = 0;
    bool made = dio_folder_exists(dio_buffer_text(full)) || dio_folder_make(dio_buffer_text(full), error);
    *slash = '/';
    return made;
}

static void record(dio_bytes bytes, map_receipt *receipt) {
    if (receipt) {
        *receipt = (map_receipt){bytes.size, dio_hash(bytes.data, bytes.size, 0)};
    }
}

bool dio_map_output_write(map_output *output, const char *path, dio_bytes bytes, map_receipt *receipt) {
    if (output->failed) {
        return false;
    }
    dio_error error;
    dio_buffer full = {0};
    bool written = prepare_path(output, path, &full, &error) &&
                   dio_file_write(dio_buffer_text(&full), bytes.data, bytes.size, &error);
    record(bytes, receipt);
    dio_buffer_free(&full);
    return written || dio_map_output_fail(output, &error);
}

bool dio_map_output_take(map_output *output, const char *path, dio_buffer *buffer, map_receipt *receipt) {
    bool written = buffer->failed ? dio_map_output_fail(output, NULL)
                                  : dio_map_output_write(output, path, dio_buffer_bytes(buffer), receipt);
    dio_buffer_free(buffer);
    return written;
}

bool dio_map_output_picture(map_output *output, const char *path, const dio_pixels *pixels,
                            map_receipt *receipt) {
    dio_buffer png = {0};
    bool encoded = dio_png_encode_rgb(pixels, &png);
    png.failed = !encoded;
    return dio_map_output_take(output, path, &png, receipt);
}

typedef struct move {
    const char *from, *to;
} move;

static const char *path_in(map_output *output, const char *folder, const char *prefix, const char *entry) {
    return dio_arena_format(&output->arena, "%s/%s%s", folder, prefix, entry);
}

/* The earlier run moves into the staging folder, its manifest first, and then the new one moves out. Returns
 * how many moves that takes. */
static uint32_t plan_moves(map_output *output, move *moves) {
    uint32_t count = 0;
    for (uint32_t i = 0; i <= output->entries.count; i++) {
        const char *entry = i > 0 ? output->entries.items[i - 1] : MAP_MANIFEST_NAME;
        moves[count] = (move){path_in(output, output->folder, "", entry),
                              path_in(output, output->staging, ".earlier-", entry)};
        count += moves[count].from && dio_file_exists(moves[count].from);
    }
    for (uint32_t i = 0; i <= output->entries.count; i++) {
        const char *entry = i < output->entries.count ? output->entries.items[i] : MAP_MANIFEST_NAME;
        moves[count++] =
            (move){path_in(output, output->staging, "", entry), path_in(output, output->folder, "", entry)};
    }
    return count;
}

bool dio_map_output_commit(map_output *output) {
    move *moves = dio_arena_new(&output->arena, move, 2 * (output->entries.count + 1));
    uint32_t count = moves ? plan_moves(output, moves) : 0;
    if (!moves || output->arena.failed) {
        return dio_map_output_fail(output, NULL);
    }
    dio_error error;
    uint32_t done = 0;
    while (done < count && dio_path_move(moves[done].from, moves[done].to, &error)) {
        done++;
    }
    if (done == count) {
        output->unsettled = false;
        return true;
    }
    while (done > 0 && dio_path_move(moves[done - 1].to, moves[done - 1].from, NULL)) {
        done--;
    }
    output->unsettled |= done > 0;
    return dio_map_output_fail(output, &error);
}

void dio_map_output_close(map_output *output) {
    if (output->lock.held) {
        dio_path_remove(output->staging, NULL);
        if (output->unsettled) {
            dio_folder_make(output->staging, NULL); /* marks the folder as ours for the next run */
        } else if (output->made_folder && dio_folder_is_empty(output->folder)) {
            dio_path_remove(output->folder, NULL);
        }
    }
    dio_folder_release(&output->lock);
    dio_array_free(&output->entries);
    dio_arena_free(&output->arena);
}
