#ifndef DIO_ASSET_TEXTURE_H
#define DIO_ASSET_TEXTURE_H

#include "asset/store.h"
#include "platform/image.h"

/* The pixels stay in memory, so that a lost GL context can be refilled. */
typedef struct dio_texture_data {
    dio_asset asset;
    dio_image image;
    bool linear;
    bool render_target;
    uint32_t changed_top; /* the rows changed since the renderer last took them */
    uint32_t changed_bottom;
} dio_texture_data;

static inline dio_texture_data *dio_texture_data_of(const dio_assets *assets, dio_texture texture) {
    return dio_store_get(assets, DIO_ASSET_TEXTURE, texture.index, texture.generation);
}

/* Makes a texture of `image`, which it takes and zeroes even if it fails. */
dio_texture dio_texture_adopt(dio_assets *assets, dio_image *image, bool linear, uint64_t share_key);

/* A copy `factor` times smaller each way, by averaging. Its pixels are NULL when memory is out. */
dio_pixels dio_pixels_shrink(const dio_pixels *source, uint32_t factor);

/* A new reference to the chequer that stands in for a picture that cannot be shown. */
dio_texture dio_texture_stand_in(dio_assets *assets);

#endif
