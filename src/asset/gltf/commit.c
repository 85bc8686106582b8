/* Moves a model's textures, materials and meshes into the store, sharing those that it has already. */
#include "asset/gltf/reader.h"

#include "asset/material.h"
#include "asset/texture.h"

static void report_failed_decodes(dio_gltf *gltf) {
    for (uint32_t i = 0; i < gltf->counts[GLTF_IMAGES]; i++) {
        const gltf_image *image = &gltf->images[i];
        const dio_image_decode *decode = &image->pictures[image->pictures[0].decode.status == DIO_OK].decode;
        if (decode->status != DIO_OK) {
            dio_json place = dio_gltf_place(gltf, GLTF_IMAGES, i);
            dio_json_problem(
                &place, DIO_ERROR, decode->status, "invalid image data: cannot decode the %s: %s",
                dio_image_format_name(dio_image_read_header(image->bytes).format), decode->cause);
        }
    }
}

static bool commit_picture(dio_assets *assets, gltf_picture *picture, bool linear) {
    if (!picture->wanted || !dio_is_null(picture->texture)) {
        return true;
    }
    /* Another load may have brought the same picture while this one was decoding it. */
    dio_texture_data *existing = dio_store_share(assets, picture->share_key);
    picture->texture = existing
                           ? DIO_HANDLE_OF(dio_texture, existing)
                           : dio_texture_adopt(assets, &picture->decode.image, linear, picture->share_key);
    return !dio_is_null(picture->texture);
}

static dio_material commit_material(const dio_gltf *gltf, dio_assets *assets, uint32_t index) {
    const gltf_material *material = &gltf->materials[index];
    dio_material_desc desc = material->desc;
    dio_texture stand_in = {0};
    for (int slot = 0; slot < DIO_SLOT_COUNT; slot++) {
        if (material->images[slot] == DIO_NONE) {
            continue;
        }
        const gltf_image *image = &gltf->images[material->images[slot]];
        desc.slots[slot].texture = image->pictures[dio_gltf_slot_is_linear(&desc, slot)].texture;
        if (!dio_is_null(desc.slots[slot].texture)) {
            continue;
        }
        /* Factors that expect a texture to scale them down would, left alone, hide the stand-in. */
        if (slot == DIO_SLOT_BASE_COLOR) {
            desc.slots[slot].texture = stand_in = dio_texture_stand_in(assets);
        } else if (slot == DIO_SLOT_EMISSIVE) {
            desc.emissive = (dio_color){0};
        } else if (slot == DIO_SLOT_METALLIC_ROUGHNESS) {
            desc.metallic = 0;
            desc.specular = (dio_color){0};
        }
    }
    if (assets->dresser) {
        const dio_name_list *names = &gltf->model.lists[DIO_MODEL_MATERIALS];
        assets->dresser(assets->dresser_user, dio_report_file(gltf->report),
                        index < names->count ? names->names[index] : "", &desc);
    }
    dio_material handle = dio_material_share(assets, &desc);
    dio_release(assets, stand_in);
    return handle;
}

static bool commit_materials(dio_gltf *gltf, dio_assets *assets) {
    uint32_t count = gltf->counts[GLTF_MATERIALS];
    dio_material *handles = gltf->model.materials = dio_gltf_keep(gltf, dio_material, count);
    for (uint32_t i = 0; handles && i < count; i++) {
        handles[i] = commit_material(gltf, assets, i);
        if (dio_is_null(handles[i])) {
            return false;
        }
    }
    if (!handles) {
        return false;
    }
    dio_array_each (use, &gltf->material_uses) {
        if (use->material == DIO_NONE) {
            *use->handle = commit_material(gltf, assets, count);
        } else {
            *use->handle = handles[use->material];
            dio_retain(assets, *use->handle);
        }
        if (dio_is_null(*use->handle)) {
            return false;
        }
    }
    return true;
}

static bool commit_meshes(dio_gltf *gltf, dio_assets *assets) {
    gltf->model.meshes = dio_gltf_keep(gltf, dio_mesh, gltf->counts[GLTF_MESHES]);
    for (uint32_t i = 0; gltf->model.meshes && i < gltf->counts[GLTF_MESHES]; i++) {
        dio_mesh_data *mesh = gltf->meshes[i].data;
        gltf->meshes[i].data = NULL;
        if (!dio_store_add(assets, (dio_asset *)mesh)) {
            return false;
        }
        gltf->model.meshes[i] = DIO_HANDLE_OF(dio_mesh, mesh);
    }
    return gltf->model.meshes != NULL;
}

void dio_gltf_commit(dio_gltf *gltf, dio_assets *assets) {
    report_failed_decodes(gltf);
    if (!dio_report_passed(gltf->report, NULL)) {
        return;
    }
    bool ok = true;
    for (uint32_t i = 0; ok && i < gltf->counts[GLTF_IMAGES] * 2; i++) {
        ok = commit_picture(assets, &gltf->images[i / 2].pictures[i % 2], i % 2);
    }
    dio_gltf_have_memory(gltf, ok && commit_materials(gltf, assets) && commit_meshes(gltf, assets));
}
