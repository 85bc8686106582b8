/* The steps from SVG layers to a texture: fetch them all, then draw and blend each in turn. */
#include "asset/load.h"
#include "asset/texture.h"
#include "base/arena.h"
#include "base/memory.h"
#include "base/text.h"
#include "platform/svg.h"

#include <string.h>

#define LOAD_NAME "SVG layers"

enum {
    MAX_SIDE = 4096,
    MAX_SVG_BYTES = 16 << 20
};

typedef struct composing {
    dio_load load;
    dio_arena paths;
    dio_fetch layers[DIO_MAX_SVG_LAYERS];
    uint32_t count;
    uint32_t started; /* layers given to the decoder */
    dio_buffer converted;
    dio_svg_job job;
    dio_pixels layer;
    dio_image result;
} composing;

/* Source-over on straight alpha, in sRGB as a 2D canvas does it. Leaves the layer clear. */
static void blend_layer(composing *c) {
    size_t size = (size_t)c->layer.width * c->layer.height * 4;
    for (size_t at = 0; at < size; at += 4) {
        const uint8_t *over = c->layer.rgba + at;
        uint8_t *under = c->result.pixels.rgba + at;
        uint32_t top = over[3] * 255u;
        uint32_t total = top + under[3] * (255u - over[3]);
        for (int i = 0; top > 0 && i < 3; i++) {
            under[i] = (uint8_t)((over[i] * top + under[i] * (total - top) + total / 2) / total);
        }
        under[3] = (uint8_t)((total + 127) / 255);
    }
    memset(c->layer.rgba, 0, size);
}

static void start_layer(dio_assets *assets, composing *c, const dio_fetch *file) {
    dio_report *report = c->load.report;
    dio_buffer_free(&c->converted);
    if (file->status != DIO_OK) {
        dio_report_add(report, DIO_ERROR, file->status, file->path, "%s",
                       file->cause ? file->cause : "out of memory");
    } else if (file->data.size > MAX_SVG_BYTES) {
        dio_report_add(report, DIO_ERROR, DIO_ERROR_LIMIT, file->path,
                       "the file is above the limit of 16 MiB");
    } else {
        dio_svg_start(&c->job, assets->jobs, dio_text_as_utf8(dio_buffer_bytes(&file->data), &c->converted),
                      c->layer);
    }
}

static dio_step step(dio_assets *assets, dio_load *load, void *asset) {
    composing *c = (composing *)load;
    dio_texture_data *texture = asset;
    if (c->job.failed) {
        dio_report_add(load->report, DIO_ERROR, DIO_ERROR_SYNTAX, c->layers[c->started - 1].path,
                       "not a usable SVG: %s", c->job.cause);
    }
    bool going = dio_report_passed(load->report, NULL);
    if (going && c->started > 0) {
        blend_layer(c);
    }
    if (going && c->started < c->count) {
        start_layer(assets, c, &c->layers[c->started++]);
        return DIO_STEP_AGAIN;
    }
    texture->state = dio_load_conclude(assets, load, &texture->asset, &texture->report);
    if (texture->state == DIO_LOAD_READY) {
        dio_texture_replace(texture, &c->result);
    }
    return DIO_STEP_OVER;
}

static dio_task *unfinished_work(dio_load *load) {
    composing *c = (composing *)load;
    for (uint32_t i = 0; i < c->count; i++) {
        if (!dio_task_done(&c->layers[i].task)) {
            return &c->layers[i].task;
        }
    }
    return dio_task_done(&c->job.task) ? NULL : &c->job.task;
}

static void clear(dio_assets *assets, dio_load *load) {
    composing *c = (composing *)load;
    dio_svg_end(&c->job, assets->jobs);
    for (uint32_t i = 0; i < c->count; i++) {
        dio_fetch_end(&c->layers[i], assets->jobs);
    }
    dio_arena_free(&c->paths);
    dio_buffer_free(&c->converted);
    dio_free(c->layer.rgba);
    dio_image_free(&c->result);
}

static bool prepare(dio_assets *assets, composing *c, const dio_compose_desc *desc) {
    size_t pixels = (size_t)desc->width * desc->height;
    c->layer = (dio_pixels){desc->width, desc->height, dio_alloc(pixels, 4)};
    c->result.pixels = (dio_pixels){desc->width, desc->height, dio_alloc_raw(pixels, 4)};
    if (!c->layer.rgba || !c->result.pixels.rgba) {
        return false;
    }
    for (size_t byte = 0; byte < pixels * 4; byte++) {
        c->result.pixels.rgba[byte] = (uint8_t)(desc->background >> (24 - byte % 4 * 8));
    }
    for (; c->count < DIO_MAX_SVG_LAYERS && desc->paths[c->count]; c->count++) {
        const char *path = dio_arena_string(&c->paths, desc->paths[c->count]);
        if (!path) {
            return false;
        }
        dio_fetch_start(&c->layers[c->count], assets->jobs, path, NULL);
    }
    return true;
}

dio_texture dio_texture_compose(dio_assets *assets, const dio_compose_desc *desc) {
    static const dio_loader LOADER = {sizeof(composing), step, unfinished_work, clear};
    if (DIO_MIN(desc->width, desc->height) == 0 || DIO_MAX(desc->width, desc->height) > MAX_SIDE) {
        dio_store_fail(assets, DIO_ERROR_ARGUMENT, LOAD_NAME " of %u x %u: each side must be from 1 to %d",
                       desc->width, desc->height, MAX_SIDE);
        return (dio_texture){0};
    }
    dio_texture_data *texture = dio_texture_data_create(false, 0);
    composing *c =
        dio_load_start(assets, (dio_asset *)texture, &LOADER, (dio_load_source){LOAD_NAME, .bytes = ""});
    if (!c) {
        return (dio_texture){0};
    }
    if (!prepare(assets, c, desc)) {
        dio_report_add(c->load.report, DIO_ERROR, DIO_ERROR_MEMORY, "", "out of memory");
    }
    return DIO_HANDLE_OF(dio_texture, texture);
}
