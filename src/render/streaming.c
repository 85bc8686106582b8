/* For programs that stream assets in by the thousand. A file of its own, so that no others link it. */
#include "render/renderer.h"

#include "asset/texture.h"

void dio_renderer_forgo_mips(dio_renderer *renderer, dio_texture texture) {
    dio_residents *residents = &renderer->residents;
    dio_texture_data *data = dio_texture_data_of(residents->assets, texture);
    if (!data || renderer->suspended || !dio_array_extend(&residents->slots, texture.index + 1)) {
        return;
    }
    /* An upload keeps storage that already has the right size. */
    dio_resident *resident = &residents->slots.items[texture.index];
    if (resident->generation == 0) {
        const dio_pixels *pixels = &data->image.pixels;
        renderer->gpu.make_current(renderer->gpu.context);
        resident->kind = DIO_ASSET_TEXTURE;
        resident->generation = texture.generation;
        resident->version = data->asset.version - 1;
        dio_gpu_texture_create(
            &renderer->gpu, &resident->texture,
            (dio_gpu_texture){
                .format = DIO_GPU_RGBA8, .width = pixels->width, .height = pixels->height, .levels = 1});
        data->changed_top = 0;
        data->changed_bottom = pixels->height;
    }
}

/* A slot that still holds a released asset is left for the next full pass. */
void dio_renderer_preload_asset(dio_renderer *renderer, dio_asset *asset) {
    dio_residents *residents = &renderer->residents;
    if (renderer->suspended || !dio_array_extend(&residents->slots, asset->index + 1)) {
        return;
    }
    uint32_t held = residents->slots.items[asset->index].generation;
    if (held == 0 || held == asset->generation) {
        renderer->gpu.make_current(renderer->gpu.context);
        dio_resident_of(residents, asset);
    }
}
