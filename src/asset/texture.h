#ifndef DIO_ASSET_TEXTURE_H
#define DIO_ASSET_TEXTURE_H

#include "asset/store.h"
#include "platform/image.h"

/* The pixels stay in memory, so that a lost GL context can be refilled. */
typedef struct dio_texture_data {
    dio_asset asset;
    dio_image image;
    dio_load_state state;
    dio_report *report; /* if it came from a file of its own */
    bool linear;
    bool render_target;
    uint32_t changed_top; /* the rows changed since the renderer last took them */
    uint32_t changed_bottom;
} dio_texture_data;

static inline dio_texture_data *dio_texture_data_of(const dio_assets *assets, dio_texture texture) {
    return dio_store_get(assets, DIO_ASSET_TEXTURE, texture.index, texture.generation);
}

/* One clear pixel, pending, that no store holds yet. NULL when memory is out. */
dio_texture_data *dio_texture_data_create(bool linear, uint64_t share_key);

/* Gives a texture another picture, of any size, for all that use it. Takes `image` and zeroes it. */
void dio_texture_replace(dio_texture_data *texture, dio_image *image);

/* texture_load.c: starts a load that is not shared with an earlier one. */
dio_texture dio_texture_start(dio_assets *assets, const char *path, bool linear, uint64_t share_key,
                              bool optional);

/* Makes a texture of `image`, which it takes and zeroes even if it fails. */
dio_texture dio_texture_adopt(dio_assets *assets, dio_image *image, bool linear, uint64_t share_key);

/* A copy `factor` times smaller each way, by averaging. Its pixels are NULL when memory is out. */
dio_pixels dio_pixels_shrink(const dio_pixels *source, uint32_t factor);

/* The chequer that stands in for a picture that cannot be shown, and a new reference to its texture. */
dio_pixels dio_pixels_chequer(void);
dio_texture dio_texture_stand_in(dio_assets *assets);

#endif
