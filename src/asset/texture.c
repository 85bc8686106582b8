#include "asset/texture.h"

#include "base/memory.h"

#include <string.h>

enum {
    STAND_IN_SIDE = 64,
    STAND_IN_SQUARE = 8
};

static void destroy_texture(dio_assets *assets, dio_asset *asset) {
    (void)assets;
    dio_image_free(&((dio_texture_data *)asset)->image);
    dio_report_destroy(((dio_texture_data *)asset)->report);
    dio_free(asset);
}

dio_texture_data *dio_texture_data_create(bool linear, uint64_t share_key) {
    dio_texture_data blank = {{DIO_ASSET_TEXTURE, destroy_texture, .share_key = share_key},
                              {{1, 1, dio_alloc(1, 4)}},
                              DIO_LOAD_PENDING,
                              .linear = linear};
    dio_texture_data *texture = blank.image.pixels.rgba ? dio_copy(&blank, sizeof blank) : NULL;
    if (!texture) {
        dio_free(blank.image.pixels.rgba);
    }
    return texture;
}

void dio_texture_replace(dio_texture_data *texture, dio_image *image) {
    dio_image_free(&texture->image);
    texture->image = *image;
    *image = (dio_image){0};
    texture->changed_top = 0;
    texture->changed_bottom = texture->image.pixels.height;
    texture->asset.version++;
}

dio_load_state dio_texture_state(const dio_assets *assets, dio_texture texture) {
    const dio_texture_data *data = dio_texture_data_of(assets, texture);
    return data ? data->state : DIO_LOAD_NONE;
}

dio_texture dio_texture_adopt(dio_assets *assets, dio_image *image, bool linear, uint64_t share_key) {
    dio_texture_data *texture = dio_new(dio_texture_data);
    if (texture) {
        texture->asset = (dio_asset){DIO_ASSET_TEXTURE, destroy_texture, .share_key = share_key};
        texture->image = *image;
        texture->state = DIO_LOAD_READY;
        texture->linear = linear;
        *image = (dio_image){0};
    }
    dio_image_free(image);
    return dio_store_add(assets, (dio_asset *)texture) ? DIO_HANDLE_OF(dio_texture, texture)
                                                       : (dio_texture){0};
}

static dio_texture create(dio_assets *assets, const dio_texture_desc *desc) {
    dio_image image = {{desc->width, desc->height}};
    if (!desc->render_target) {
        size_t size = (size_t)desc->width * desc->height * 4;
        image.pixels.rgba = desc->rgba ? dio_copy(desc->rgba, size) : dio_alloc(size, 1);
        if (!image.pixels.rgba) {
            dio_store_fail(assets, DIO_ERROR_MEMORY, "out of memory");
            return (dio_texture){0};
        }
    }
    dio_texture texture = dio_texture_adopt(assets, &image, desc->linear, 0);
    if (!dio_is_null(texture)) {
        dio_texture_data_of(assets, texture)->render_target = desc->render_target;
    }
    return texture;
}

dio_texture dio_texture_create(dio_assets *assets, const dio_texture_desc *desc) {
    if (DIO_MIN(desc->width, desc->height) == 0 || DIO_MAX(desc->width, desc->height) > DIO_MAX_IMAGE_SIDE) {
        dio_store_fail(assets, DIO_ERROR_ARGUMENT, "a texture of %u x %u: each side must be from 1 to %d",
                       desc->width, desc->height, DIO_MAX_IMAGE_SIDE);
        return (dio_texture){0};
    }
    return create(assets, desc);
}

dio_pixels dio_pixels_chequer(void) {
    static const uint8_t COLORS[2][4] = {{214, 84, 176, 255}, {222, 222, 226, 255}};
    dio_pixels pixels = {STAND_IN_SIDE, STAND_IN_SIDE,
                         dio_alloc_raw((size_t)STAND_IN_SIDE * STAND_IN_SIDE, 4)};
    for (size_t i = 0; pixels.rgba && i < (size_t)STAND_IN_SIDE * STAND_IN_SIDE; i++) {
        size_t square = i % STAND_IN_SIDE / STAND_IN_SQUARE + i / STAND_IN_SIDE / STAND_IN_SQUARE;
        memcpy(pixels.rgba + i * 4, COLORS[square % 2], 4);
    }
    return pixels;
}

dio_texture dio_texture_stand_in(dio_assets *assets) {
    uint64_t key = dio_share_key(DIO_ASSET_TEXTURE, "", 0, 0);
    dio_texture_data *existing = dio_store_share(assets, key);
    if (existing) {
        return DIO_HANDLE_OF(dio_texture, existing);
    }
    dio_image chequer = {dio_pixels_chequer()};
    return chequer.pixels.rgba ? dio_texture_adopt(assets, &chequer, false, key) : (dio_texture){0};
}

bool dio_texture_update(dio_assets *assets, dio_texture texture, dio_rect rect, const uint8_t *rgba) {
    dio_texture_data *data = dio_texture_data_of(assets, texture);
    if (!data || data->asset.share_key || data->render_target || !data->image.pixels.rgba) {
        return dio_store_fail(assets, DIO_ERROR_ARGUMENT,
                              "only a live texture from dio_texture_create, with pixels, can be updated");
    }
    const dio_pixels *pixels = &data->image.pixels;
    if ((uint64_t)rect.x + rect.width > pixels->width || (uint64_t)rect.y + rect.height > pixels->height) {
        return dio_store_fail(assets, DIO_ERROR_ARGUMENT, "%u x %u at (%u, %u) is outside a %u x %u texture",
                              rect.width, rect.height, rect.x, rect.y, pixels->width, pixels->height);
    }
    for (size_t row = 0; row < rect.height; row++) {
        memcpy(pixels->rgba + ((rect.y + row) * pixels->width + rect.x) * 4, rgba + row * rect.width * 4,
               (size_t)rect.width * 4);
    }
    bool unchanged = data->changed_top == data->changed_bottom;
    data->changed_top = unchanged ? rect.y : DIO_MIN(data->changed_top, rect.y);
    data->changed_bottom = DIO_MAX(unchanged ? 0 : data->changed_bottom, rect.y + rect.height);
    data->asset.version++;
    return true;
}

dio_pixels dio_pixels_shrink(const dio_pixels *source, uint32_t factor) {
    dio_pixels small = {DIO_MAX(source->width / factor, 1), DIO_MAX(source->height / factor, 1)};
    small.rgba = dio_alloc_raw((size_t)small.width * small.height, 4);
    uint32_t columns = DIO_MIN(factor, source->width);
    uint32_t rows = DIO_MIN(factor, source->height);
    for (size_t byte = 0; small.rgba && byte < (size_t)small.width * small.height * 4; byte++) {
        size_t left = byte / 4 % small.width * factor;
        size_t top = byte / 4 / small.width * factor;
        uint32_t sum = 0;
        for (size_t i = 0; i < (size_t)columns * rows; i++) {
            sum += source->rgba[((top + i / columns) * source->width + left + i % columns) * 4 + byte % 4];
        }
        small.rgba[byte] = (uint8_t)((float)sum / (float)(columns * rows) + 0.5f);
    }
    return small;
}
