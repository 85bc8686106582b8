/* The bytes of a pack: a little-endian length, a JSON manifest of that length, and the GLBs. */
#include "asset/pack.h"

#include "base/hash.h"
#include "base/json.h"
#include "base/json_writer.h"
#include "base/memory.h"
#include "base/sort.h"
#include "platform/fetch.h"

#include <diorama/platform.h>

enum {
    LENGTH_BYTES = 4,
    FORMAT_VERSION = 1
};

static bool read_entry(const dio_json *json, dio_bytes data, dio_pack_entry *entry) {
    if (!dio_json_expect_object(json) || !dio_json_require(json, "offset") ||
        !dio_json_require(json, "length")) {
        return false;
    }
    if (dio_json_number(json, "version", FORMAT_VERSION) != FORMAT_VERSION) {
        dio_json_problem(json, DIO_ERROR, DIO_ERROR_UNSUPPORTED,
                         "only version %d of the pack format is supported", FORMAT_VERSION);
        return false;
    }
    uint64_t offset = dio_json_uint(json, "offset", UINT32_MAX, 0);
    uint64_t length = dio_json_uint(json, "length", UINT32_MAX, 0);
    if (offset + length > data.size) {
        return dio_json_invalid(json, NULL,
                                "out of range: it ends at byte %llu of %zu, so the pack may be truncated",
                                (unsigned long long)offset + length, data.size);
    }
    *entry = (dio_pack_entry){json->key, data.data + offset, (size_t)length,
                              dio_json_string(json, "source", NULL)};
    return true;
}

static void index_entries(dio_pack_data *pack, const dio_json *manifest) {
    for (uint32_t i = 0; i < pack->count; i++) {
        const dio_pack_entry *entry = &pack->entries[i];
        if (i > 0 && (const char *)entry[-1].glb + entry[-1].size > (const char *)entry->glb) {
            dio_json_invalid(manifest, entry->id, "its bytes overlap those of \"%.100s\"", entry[-1].id);
        }
        if (dio_map_get(&pack->ids, dio_hash_string(entry->id), NULL)) {
            dio_json_invalid(manifest, entry->id, "the id appears twice");
        }
        pack->arena.failed |= !dio_map_put(&pack->ids, dio_hash_string(entry->id), i);
    }
}

static void read_entries(dio_pack_data *pack, const dio_json *manifest, dio_bytes data) {
    uint32_t most = dio_json_length(manifest);
    dio_pack_entry *listed = dio_arena_new(&pack->arena, dio_pack_entry, most);
    dio_sort_item *order = dio_arena_new(&pack->arena, dio_sort_item, (size_t)most * 2);
    pack->entries = dio_arena_new(&pack->arena, dio_pack_entry, most);
    pack->models = dio_arena_new(&pack->arena, dio_model, most);
    if (pack->arena.failed) {
        return;
    }
    dio_json_each (json, manifest) {
        if (read_entry(&json, data, &listed[pack->count])) {
            uint32_t offset = (uint32_t)((const uint8_t *)listed[pack->count].glb - data.data);
            order[pack->count] = (dio_sort_item){offset, pack->count};
            pack->count++;
        }
    }
    dio_sort(order, order + most, pack->count);
    for (uint32_t i = 0; i < pack->count; i++) {
        pack->entries[i] = listed[order[i].value];
    }
    index_entries(pack, manifest);
}

void dio_pack_read(dio_pack_data *pack, dio_report *report) {
    dio_bytes file = dio_buffer_bytes(&pack->file);
    uint64_t end = LENGTH_BYTES + (file.size >= LENGTH_BYTES ? (uint64_t)dio_read_u32(file.data) : 0);
    if (end > file.size) {
        dio_report_add(report, DIO_ERROR, DIO_ERROR_SYNTAX, "byte 0",
                       "truncated, or not a pack: its manifest would end at byte %llu of %zu",
                       (unsigned long long)end, file.size);
        return;
    }
    dio_json manifest = dio_json_parse((dio_bytes){file.data + LENGTH_BYTES, (size_t)end - LENGTH_BYTES},
                                       &pack->arena, report);
    if (dio_json_expect_object(&manifest)) {
        read_entries(pack, &manifest, (dio_bytes){file.data + end, file.size - (size_t)end});
        if (pack->arena.failed) {
            dio_report_add(report, DIO_ERROR, DIO_ERROR_MEMORY, "", "out of memory");
        }
    }
    pack->count = dio_report_passed(report, NULL) ? pack->count : 0;
}

/* Returns the size of all the GLBs. */
static uint64_t write_manifest(dio_json_writer *json, const dio_pack_entry *entries, uint32_t count) {
    uint64_t offset = 0;
    dio_json_open(json, NULL, '{');
    for (const dio_pack_entry *entry = entries; count > 0 && entry < entries + count; entry++) {
        dio_json_open(json, entry->id, '{');
        dio_json_write_number(json, "offset", (double)offset);
        dio_json_write_number(json, "length", (double)entry->size);
        dio_json_write_number(json, "version", FORMAT_VERSION);
        if (entry->source) {
            dio_json_write_string(json, "source", entry->source);
        }
        dio_json_close(json, '}');
        offset += entry->size;
    }
    dio_json_close(json, '}');
    dio_buffer_align(&json->out, 4, ' '); /* so that a reader can view the GLBs in place */
    return offset;
}

bool dio_pack_write(const char *path, const dio_pack_entry *entries, uint32_t count, dio_error *error) {
    dio_json_writer json = {0};
    uint64_t total = write_manifest(&json, entries, count) + json.out.size + LENGTH_BYTES;
    dio_pack_data pack = {.file.failed = json.out.failed || total > DIO_MAX_FILE_BYTES};
    dio_buffer_append_u32(&pack.file, (uint32_t)json.out.size);
    dio_buffer_append(&pack.file, json.out.data, json.out.size);
    for (uint32_t i = 0; i < count; i++) {
        dio_buffer_append(&pack.file, entries[i].glb, entries[i].size);
    }
    /* Reading it back catches what would keep it from opening, such as an id given twice. */
    dio_report *report = pack.file.failed ? NULL : dio_report_create(path);
    if (report) {
        dio_pack_read(&pack, report);
    }
    bool ok = (total <= DIO_MAX_FILE_BYTES ||
               dio_fail(error, DIO_ERROR_LIMIT, "%s: a pack holds at most 1024 MiB", path)) &&
              (report || dio_fail_memory(error)) && dio_report_passed(report, error) &&
              dio_file_write(path, pack.file.data, pack.file.size, error);
    dio_report_destroy(report);
    dio_buffer_free(&json.out);
    dio_buffer_free(&pack.file);
    dio_arena_free(&pack.arena);
    dio_map_free(&pack.ids);
    return ok;
}
