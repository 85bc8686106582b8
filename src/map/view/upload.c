/* Puts digests on the GPU. */
#include "map/view/stream.h"

#include "asset/mesh.h"
#include "asset/texture.h"
#include "render/renderer.h"

/* An asset is in memory as well as on the GPU, where a texture may have mips too. */
#define TEXTURE_COPIES (1 + 4 / 3.0)
#define MESH_COPIES 2

enum {
    ASSET_BYTES = 1024 /* for the bookkeeping of each */
};

static const uint32_t GPU_PLANES[MAP_CARGO_KINDS] = {[MAP_CARGO_HEIGHTS] = 1,
                                                     [MAP_CARGO_RASTER] = MAP_RASTER_GPU_PLANES,
                                                     [MAP_CARGO_DETAIL] = 1,
                                                     [MAP_CARGO_SEMANTIC] = MAP_SEMANTIC_GPU_PLANES};

static bool has_parts(const map_parcel *parcel) {
    return parcel->cargo > MAP_CARGO_VECTOR;
}

/* Picking reads tiles and the finest sea. */
static bool keeps_digest(const map_stream *stream, const map_parcel *parcel) {
    return parcel->cargo == MAP_CARGO_SEA ? parcel->index == stream->catalog.tree.base
                                          : !has_parts(parcel) && parcel->cargo != MAP_CARGO_DETAIL;
}

static dio_texture_desc texture_of(const map_parcel *parcel) {
    const map_image *image = (const map_image *)parcel->digest.data;
    return (dio_texture_desc){image->width, image->height * GPU_PLANES[parcel->cargo], image->texels,
                              .linear = true};
}

size_t dio_map_cost_of(const map_stream *stream, const map_parcel *parcel) {
    size_t cost = sizeof *parcel + (keeps_digest(stream, parcel) ? parcel->digest.size : 0);
    if (has_parts(parcel)) {
        cost +=
            MESH_COPIES * parcel->digest.size + ASSET_BYTES * ((const map_parts *)parcel->digest.data)->count;
    } else if (GPU_PLANES[parcel->cargo]) {
        dio_texture_desc texture = texture_of(parcel);
        cost += (size_t)(TEXTURE_COPIES * 4 * texture.width * texture.height) + ASSET_BYTES;
    }
    return cost;
}

static bool add_surface(dio_app *app, map_parcel *parcel, const map_parts *parts) {
    const map_part *part = &parts->parts[parcel->surfaces.count];
    dio_mesh_desc desc = map_mesh_of(parts, parcel->surfaces.count);
    dio_mesh mesh = dio_array_reserve(&parcel->surfaces, parts->count)
                        ? dio_mesh_create(dio_app_assets(app), &desc)
                        : (dio_mesh){0};
    if (dio_is_null(mesh)) {
        return false;
    }
    parcel->surfaces.items[parcel->surfaces.count++] =
        (map_surface){mesh, .origin_km = part->origin_km, .area_km2 = part->area_km2, .layer = part->layer};
    dio_renderer_preload_asset(dio_app_renderer(app), &dio_mesh_data_of(dio_app_assets(app), mesh)->asset);
    return true;
}

bool dio_map_upload(map_stream *stream, map_parcel *parcel) {
    dio_assets *assets = dio_app_assets(stream->app);
    const map_parts *parts = has_parts(parcel) ? (const map_parts *)parcel->digest.data : NULL;
    if (parts && parts->count > 0 && !add_surface(stream->app, parcel, parts)) {
        return false;
    }
    if (!has_parts(parcel) && GPU_PLANES[parcel->cargo]) {
        dio_texture_desc texture = texture_of(parcel);
        parcel->texture = dio_texture_create(assets, &texture);
        if (dio_is_null(parcel->texture)) {
            return false;
        }
        if (parcel->cargo != MAP_CARGO_DETAIL) {
            dio_renderer_forgo_mips(dio_app_renderer(stream->app), parcel->texture);
        }
        dio_renderer_preload_asset(dio_app_renderer(stream->app),
                                   &dio_texture_data_of(assets, parcel->texture)->asset);
    }
    if (!parts || parcel->surfaces.count == parts->count) {
        parcel->state = MAP_RESIDENT;
        if (!keeps_digest(stream, parcel)) {
            dio_buffer_free(&parcel->digest);
        }
    }
    return true;
}

void dio_map_unload(map_stream *stream, map_parcel *parcel) {
    dio_assets *assets = dio_app_assets(stream->app);
    dio_release(assets, parcel->texture);
    parcel->texture = (dio_texture){0};
    dio_array_each (surface, &parcel->surfaces) {
        if (!dio_is_null(surface->entity)) {
            dio_despawn(dio_app_scene(stream->app), surface->entity);
        }
        dio_release(assets, surface->mesh);
    }
    parcel->surfaces.count = 0;
}
