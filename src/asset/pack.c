#include "asset/pack.h"

#include "asset/load.h"
#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

enum {
    IDS_IN_A_MESSAGE = 40
};

static void destroy_pack(dio_assets *assets, dio_asset *asset) {
    dio_pack_data *pack = (dio_pack_data *)asset;
    for (uint32_t i = 0; i < pack->count; i++) {
        dio_release(assets, pack->models[i]);
    }
    dio_report_destroy(pack->report);
    dio_buffer_free(&pack->file);
    dio_arena_free(&pack->arena);
    dio_map_free(&pack->ids);
    dio_free(pack);
}

static dio_step settle(dio_assets *assets, dio_load *load, void *asset) {
    dio_pack_data *pack = asset;
    if (load->file.status == DIO_OK) {
        pack->file = load->file.data;
        load->file.data = (dio_buffer){0};
        dio_pack_read(pack, load->report); /* its manifest is too small to be worth a job */
    }
    pack->state = dio_load_conclude(assets, load, &pack->asset, &pack->report);
    return DIO_STEP_OVER;
}

static const dio_loader LOADER = {sizeof(dio_load), settle};

dio_pack dio_pack_open(dio_assets *assets, const char *path) {
    if (!path || !*path) {
        dio_store_fail(assets, DIO_ERROR_ARGUMENT, "a pack needs a path");
        return (dio_pack){0};
    }
    uint64_t key = dio_share_key(DIO_ASSET_PACK, path, strlen(path), 0);
    dio_pack_data *pack = dio_store_share(assets, key);
    if (!pack) {
        pack = dio_new(dio_pack_data);
        if (pack) {
            pack->asset = (dio_asset){DIO_ASSET_PACK, destroy_pack, .share_key = key};
            pack->state = DIO_LOAD_PENDING;
        }
        pack = dio_load_start(assets, (dio_asset *)pack, &LOADER, (dio_load_source){path}) ? pack : NULL;
    }
    return DIO_HANDLE_OF(dio_pack, pack);
}

dio_load_state dio_pack_state(const dio_assets *assets, dio_pack pack) {
    const dio_pack_data *data = dio_pack_data_of(assets, pack);
    return data ? data->state : DIO_LOAD_NONE;
}

const dio_report *dio_pack_report(const dio_assets *assets, dio_pack pack) {
    const dio_pack_data *data = dio_pack_data_of(assets, pack);
    return data ? data->report : NULL;
}

const dio_pack_entry *dio_pack_entries(const dio_assets *assets, dio_pack pack, uint32_t *count) {
    const dio_pack_data *data = dio_pack_data_of(assets, pack);
    *count = data ? data->count : 0;
    return data ? data->entries : NULL;
}

dio_bytes dio_pack_bytes(const dio_assets *assets, dio_pack pack) {
    const dio_pack_data *data = dio_pack_data_of(assets, pack);
    return data ? dio_buffer_bytes(&data->file) : (dio_bytes){0};
}

const dio_pack_entry *dio_pack_find(const dio_assets *assets, dio_pack pack, const char *id) {
    const dio_pack_data *data = dio_pack_data_of(assets, pack);
    uint32_t index;
    return data && data->count > 0 && dio_map_get(&data->ids, dio_hash_string(id), &index)
               ? &data->entries[index]
               : NULL;
}

static void fail_with_ids(dio_assets *assets, const dio_pack_data *pack, const char *id) {
    dio_buffer ids = {0};
    for (uint32_t i = 0; i < DIO_MIN(pack->count, IDS_IN_A_MESSAGE); i++) {
        dio_buffer_format(&ids, "%s%.60s", i ? ", " : "", pack->entries[i].id);
    }
    dio_store_fail(assets, DIO_ERROR_NOT_FOUND, "%s: \"%.100s\" is not in the pack; it has %s%s",
                   dio_report_file(pack->report), id, pack->count ? dio_buffer_text(&ids) : "nothing",
                   pack->count > IDS_IN_A_MESSAGE ? " and more" : "");
    dio_buffer_free(&ids);
}

dio_model dio_pack_model(dio_assets *assets, dio_pack pack, const char *id) {
    const dio_pack_data *data = dio_pack_data_of(assets, pack);
    if (!data || data->state != DIO_LOAD_READY) {
        dio_store_fail(assets, DIO_ERROR_ARGUMENT, "cannot look for \"%.100s\": there is no loaded pack", id);
        return (dio_model){0};
    }
    const dio_pack_entry *entry = dio_pack_find(assets, pack, id);
    if (!entry) {
        fail_with_ids(assets, data, id);
        return (dio_model){0};
    }
    dio_model *model = &data->models[entry - data->entries];
    if (dio_is_null(*model)) {
        dio_buffer name = {0};
        dio_buffer_format(&name, "%s(%s)", dio_report_file(data->report), id);
        *model = dio_model_open(
            assets, &(dio_model_desc){name.failed ? id : dio_buffer_text(&name), entry->glb, entry->size});
        dio_buffer_free(&name);
    }
    return *model;
}
