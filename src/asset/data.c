#include "asset/data.h"

#include "asset/load.h"
#include "base/memory.h"

#include <string.h>

static void destroy_data(dio_assets *assets, dio_asset *asset) {
    (void)assets;
    dio_data_file *file = (dio_data_file *)asset;
    dio_document_destroy(file->document);
    dio_report_destroy(file->report);
    dio_buffer_free(&file->bytes);
    dio_free(file);
}

static dio_step settle(dio_assets *assets, dio_load *load, void *asset) {
    dio_data_file *file = asset;
    file->state = dio_load_conclude(assets, load, &file->asset, &file->report);
    if (file->state == DIO_LOAD_READY) {
        file->bytes = load->file.data;
        load->file.data = (dio_buffer){0};
    }
    return DIO_STEP_OVER;
}

dio_data_file *dio_data_file_create(uint64_t share_key) {
    dio_data_file blank = {{DIO_ASSET_DATA, destroy_data, .share_key = share_key}, DIO_LOAD_PENDING};
    return dio_copy(&blank, sizeof blank);
}

dio_data dio_data_start(dio_assets *assets, const char *path, uint64_t share_key, bool optional) {
    static const dio_loader LOADER = {sizeof(dio_load), settle};
    dio_data_file *file = dio_data_file_create(share_key);
    bool ok =
        dio_load_start(assets, (dio_asset *)file, &LOADER, (dio_load_source){path, .optional = optional});
    return ok ? DIO_HANDLE_OF(dio_data, file) : (dio_data){0};
}

dio_data dio_data_request(dio_assets *assets, const char *path, bool optional) {
    if (!path || !*path) {
        dio_store_fail(assets, DIO_ERROR_ARGUMENT, "data needs a path");
        return (dio_data){0};
    }
    uint64_t key = dio_share_key(DIO_ASSET_DATA, path, strlen(path), 0);
    dio_data_file *file = dio_store_share(assets, key);
    return file ? DIO_HANDLE_OF(dio_data, file) : dio_data_start(assets, path, key, optional);
}

dio_data dio_data_open(dio_assets *assets, const char *path) {
    return dio_data_request(assets, path, false);
}

dio_load_state dio_data_state(const dio_assets *assets, dio_data data) {
    const dio_data_file *file = dio_data_file_of(assets, data);
    return file ? file->state : DIO_LOAD_NONE;
}

dio_bytes dio_data_bytes(const dio_assets *assets, dio_data data) {
    const dio_data_file *file = dio_data_file_of(assets, data);
    return file ? (dio_bytes){(const uint8_t *)dio_buffer_text(&file->bytes), file->bytes.size}
                : (dio_bytes){0};
}

const dio_json *dio_data_json(dio_assets *assets, dio_data data) {
    dio_data_file *file = dio_data_file_of(assets, data);
    if (!file || file->state != DIO_LOAD_READY) {
        return NULL;
    }
    if (!file->document) {
        file->document = dio_document_parse(dio_report_file(file->report), dio_buffer_bytes(&file->bytes));
    }
    if (!file->document) {
        dio_store_fail(assets, DIO_ERROR_MEMORY, "%s: out of memory", dio_report_file(file->report));
        return NULL;
    }
    return dio_document_root(file->document);
}
