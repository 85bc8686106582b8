#include "asset/hook.h"

#include "base/memory.h"

static void destroy_hook(dio_assets *assets, dio_asset *asset) {
    (void)assets;
    dio_arena_free(&((dio_hook_data *)asset)->text);
    dio_free(asset);
}

dio_hook dio_hook_create(dio_assets *assets, const dio_hook_desc *desc) {
    dio_hook_data *hook = dio_new(dio_hook_data);
    if (hook) {
        hook->asset = (dio_asset){DIO_ASSET_HOOK, destroy_hook};
        hook->desc = (dio_hook_desc){
            .name = dio_arena_string(&hook->text, desc->name ? desc->name : "unnamed"),
            .functions = dio_arena_string(&hook->text, desc->functions ? desc->functions : ""),
            .vertex = dio_arena_string(&hook->text, desc->vertex ? desc->vertex : ""),
            .surface = dio_arena_string(&hook->text, desc->surface ? desc->surface : ""),
            .reach = dio_maxf(desc->reach, 0),
        };
        if (hook->text.failed) {
            destroy_hook(assets, &hook->asset);
            hook = NULL;
        }
    }
    return dio_store_add(assets, (dio_asset *)hook) ? DIO_HANDLE_OF(dio_hook, hook) : (dio_hook){0};
}
