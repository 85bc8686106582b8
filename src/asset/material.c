#include "asset/material.h"

#include "asset/hook.h"
#include "asset/texture.h"
#include "base/memory.h"

dio_material_desc dio_material_defaults(void) {
    dio_material_desc desc = {
        .base_color = {1, 1, 1},
        .opacity = 1,
        .roughness = 0.5f,
        .specular = {1, 1, 1},
        .normal_scale = 1,
        .occlusion_strength = 1,
        .alpha_cutoff = 0.5f,
    };
    for (int slot = 0; slot < DIO_SLOT_COUNT; slot++) {
        desc.slots[slot].scale = (dio_vec2){1, 1};
    }
    return desc;
}

static void count_references(dio_assets *assets, const dio_material_desc *desc,
                             void (*change)(dio_assets *, uint32_t, uint32_t)) {
    for (int slot = 0; slot < DIO_SLOT_COUNT; slot++) {
        change(assets, desc->slots[slot].texture.index, desc->slots[slot].texture.generation);
    }
    for (int hook = 0; hook < DIO_MAX_HOOKS; hook++) {
        change(assets, desc->hooks[hook].index, desc->hooks[hook].generation);
    }
}

static bool sampler_is_valid(const dio_sampler *sampler) {
    return (unsigned)sampler->wrap_u <= DIO_WRAP_MIRROR && (unsigned)sampler->wrap_v <= DIO_WRAP_MIRROR &&
           (unsigned)sampler->magnify <= DIO_FILTER_NEAREST &&
           (unsigned)sampler->minify <= DIO_FILTER_NEAREST &&
           (unsigned)sampler->between_mips <= DIO_FILTER_NONE;
}

static bool validate(dio_assets *assets, const dio_material_desc *desc) {
    for (int i = 0; i < DIO_SLOT_COUNT; i++) {
        const dio_texture_slot *slot = &desc->slots[i];
        if (!dio_is_null(slot->texture) && !dio_texture_data_of(assets, slot->texture)) {
            return dio_store_fail(assets, DIO_ERROR_ARGUMENT, "material slot %d: the texture was released",
                                  i);
        }
        if (slot->uv_set >= DIO_MAX_UV_SETS || !sampler_is_valid(&slot->sampler)) {
            return dio_store_fail(assets, DIO_ERROR_ARGUMENT, "material slot %d: no such UV set or sampler",
                                  i);
        }
    }
    for (int i = 0; i < DIO_MAX_HOOKS; i++) {
        if (!dio_is_null(desc->hooks[i]) && !dio_hook_data_of(assets, desc->hooks[i])) {
            return dio_store_fail(assets, DIO_ERROR_ARGUMENT, "material hook %d was released", i);
        }
    }
    return true;
}

static void assign(dio_assets *assets, dio_material_data *material, const dio_material_desc *desc) {
    count_references(assets, desc, dio_assets_retain);
    count_references(assets, &material->desc, dio_assets_release);
    material->desc = *desc;
    material->reach = 0;
    for (int i = 0; i < DIO_MAX_HOOKS; i++) {
        const dio_hook_data *hook = dio_hook_data_of(assets, desc->hooks[i]);
        material->reach += hook ? hook->desc.reach : 0;
    }
    material->asset.version++;
}

static void destroy_material(dio_assets *assets, dio_asset *asset) {
    count_references(assets, &((dio_material_data *)asset)->desc, dio_assets_release);
    dio_free(asset);
}

static dio_material create(dio_assets *assets, const dio_material_desc *desc, uint64_t share_key) {
    dio_material_data *material = dio_new(dio_material_data);
    if (material) {
        material->asset = (dio_asset){DIO_ASSET_MATERIAL, destroy_material, .share_key = share_key};
        assign(assets, material, desc);
    }
    return dio_store_add(assets, (dio_asset *)material) ? DIO_HANDLE_OF(dio_material, material)
                                                        : (dio_material){0};
}

dio_material dio_material_create(dio_assets *assets, const dio_material_desc *desc) {
    return validate(assets, desc) ? create(assets, desc, 0) : (dio_material){0};
}

dio_material dio_material_share(dio_assets *assets, const dio_material_desc *desc) {
    if (!validate(assets, desc)) {
        return (dio_material){0};
    }
    /* Every field before double_sided is four bytes wide, so there is no padding among the hashed bytes. */
    uint64_t key = dio_share_key(DIO_ASSET_MATERIAL, desc, offsetof(dio_material_desc, double_sided),
                                 desc->double_sided | (uint32_t)(uint8_t)desc->blend_order << 1);
    dio_material_data *existing = dio_store_share(assets, key);
    return existing ? DIO_HANDLE_OF(dio_material, existing) : create(assets, desc, key);
}

dio_material_desc dio_material_get_desc(const dio_assets *assets, dio_material material) {
    const dio_material_data *data = dio_material_data_of(assets, material);
    return data ? data->desc : dio_material_defaults();
}

bool dio_material_update(dio_assets *assets, dio_material material, const dio_material_desc *desc) {
    dio_material_data *data = dio_material_data_of(assets, material);
    if (!data || data->asset.share_key) {
        return dio_store_fail(assets, DIO_ERROR_ARGUMENT,
                              "only a live material from dio_material_create can be updated; those from "
                              "files are shared");
    }
    if (!validate(assets, desc)) {
        return false;
    }
    assign(assets, data, desc);
    return true;
}

void dio_assets_set_dresser(dio_assets *assets, dio_dress_fn *dresser, void *user) {
    assets->dresser = dresser;
    assets->dresser_user = user;
}
