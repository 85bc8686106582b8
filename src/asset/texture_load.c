/* The steps from a picture file to a texture. */
#include "asset/texture.h"

#include "asset/load.h"
#include "base/memory.h"

#include <string.h>

typedef struct texture_load {
    dio_load load;
    bool decoding;
    dio_image_decode decode;
} texture_load;

static void check_header(dio_bytes bytes, dio_report *report) {
    dio_image_header header = dio_image_read_header(bytes);
    if (header.format == DIO_IMAGE_UNKNOWN || header.format == DIO_IMAGE_KTX2) {
        dio_report_add(report, DIO_ERROR, DIO_ERROR_SYNTAX, "", "not a PNG, JPEG or WebP picture");
    } else if (header.width == 0 || header.height == 0 || header.unfinished) {
        dio_report_add(report, DIO_ERROR, DIO_ERROR_SYNTAX, "", "the %s is damaged or cut short",
                       dio_image_format_name(header.format));
    } else if (DIO_MAX(header.width, header.height) > DIO_MAX_IMAGE_SIDE) {
        dio_report_add(report, DIO_ERROR, DIO_ERROR_LIMIT, "",
                       "%u x %u is above the limit of %d pixels a side", header.width, header.height,
                       DIO_MAX_IMAGE_SIDE);
    } else if (!dio_image_could_fit(header, bytes.size)) {
        dio_report_add(report, DIO_ERROR, DIO_ERROR_SYNTAX, "", "its %zu bytes cannot hold %u x %u pixels",
                       bytes.size, header.width, header.height);
    }
}

static dio_step step(dio_assets *assets, dio_load *load, void *asset) {
    texture_load *t = (texture_load *)load;
    dio_texture_data *texture = asset;
    dio_bytes bytes = dio_buffer_bytes(&load->file.data);
    if (!t->decoding && load->file.status == DIO_OK) {
        check_header(bytes, load->report);
    }
    if (!t->decoding && dio_report_passed(load->report, NULL)) {
        t->decoding = true;
        dio_image_decode_start(&t->decode, assets->jobs, bytes);
        return DIO_STEP_AGAIN;
    }
    if (t->decode.status != DIO_OK) {
        dio_report_add(load->report, DIO_ERROR, t->decode.status, "", "cannot decode the picture: %s",
                       t->decode.cause);
    }
    texture->state = dio_load_conclude(assets, load, &texture->asset, &texture->report);
    if (texture->state == DIO_LOAD_READY) {
        dio_texture_replace(texture, &t->decode.image);
    }
    return DIO_STEP_OVER;
}

static dio_task *unfinished_work(dio_load *load) {
    dio_task *task = &((texture_load *)load)->decode.task;
    return dio_task_done(task) ? NULL : task;
}

static void clear(dio_assets *assets, dio_load *load) {
    dio_image_decode_end(&((texture_load *)load)->decode, assets->jobs);
}

dio_texture dio_texture_start(dio_assets *assets, const char *path, bool linear, uint64_t share_key,
                              bool optional) {
    static const dio_loader LOADER = {sizeof(texture_load), step, unfinished_work, clear};
    dio_texture_data *texture = dio_texture_data_create(linear, share_key);
    bool ok =
        dio_load_start(assets, (dio_asset *)texture, &LOADER, (dio_load_source){path, .optional = optional});
    return ok ? DIO_HANDLE_OF(dio_texture, texture) : (dio_texture){0};
}

dio_texture dio_texture_open(dio_assets *assets, const char *path, bool linear) {
    if (!path || !*path) {
        dio_store_fail(assets, DIO_ERROR_ARGUMENT, "a texture needs a path");
        return (dio_texture){0};
    }
    uint64_t key = dio_share_key(DIO_ASSET_TEXTURE, path, strlen(path), ~(uint32_t)linear);
    dio_texture_data *texture = dio_store_share(assets, key);
    return texture ? DIO_HANDLE_OF(dio_texture, texture)
                   : dio_texture_start(assets, path, linear, key, false);
}
