#include "render/resident.h"

#include "base/memory.h"
#include "render/blocks.h"

#define BLENDED_SHADOW_CUTOFF 0.5f /* a blended surface casts a shadow where it is at least this opaque */

static void free_resident(dio_residents *residents, dio_resident *resident) {
    dio_gpu *gpu = residents->gpu;
    if (resident->kind == DIO_ASSET_TEXTURE) {
        dio_gpu_texture_free(gpu, &resident->texture);
        if (resident->canvas) {
            dio_canvas_free(gpu, resident->canvas);
            dio_free(resident->canvas);
        }
    } else if (resident->kind == DIO_ASSET_MATERIAL) {
        dio_gpu_buffer_free(gpu, &resident->block);
        dio_programs_release(residents->programs, resident->family);
    } else if (resident->kind == DIO_ASSET_MESH) {
        for (uint32_t i = 0; i < resident->part_count; i++) {
            dio_gpu_geometry_free(gpu, &resident->parts[i].geometry);
            dio_gpu_geometry_free(gpu, &resident->parts[i].proxy);
            dio_gpu_texture_free(gpu, &resident->parts[i].morphs);
        }
        dio_gpu_geometry_free(gpu, &resident->silhouette);
        dio_free(resident->parts);
    }
    memset(resident, 0, sizeof *resident);
}

static dio_gpu_texture shape_of(const dio_gpu *gpu, const dio_texture_data *texture, uint32_t *shrink) {
    const dio_pixels *pixels = &texture->image.pixels;
    uint32_t longest = DIO_MAX(pixels->width, pixels->height);
    *shrink = (longest - 1) / gpu->max_side + 1;
    return (dio_gpu_texture){
        .format = texture->linear ? DIO_GPU_RGBA8 : DIO_GPU_SRGB8,
        .width = DIO_MAX(pixels->width / *shrink, 1),
        .height = DIO_MAX(pixels->height / *shrink, 1),
        .levels = 32 - (uint32_t)__builtin_clz(longest / *shrink),
    };
}

static bool write_shrunk(dio_gpu *gpu, const dio_gpu_texture *texture, const dio_pixels *source,
                         uint32_t shrink) {
    dio_image small = {dio_pixels_shrink(source, shrink)};
    if (small.pixels.rgba) {
        dio_gpu_write_image(gpu, texture, &small, 0, texture->height);
        dio_free(small.pixels.rgba);
    }
    return small.pixels.rgba != NULL;
}

static bool update_texture(dio_gpu *gpu, dio_resident *resident, dio_texture_data *texture) {
    uint32_t shrink;
    dio_gpu_texture shape = shape_of(gpu, texture, &shrink);
    if (texture->render_target) {
        shape.format = texture->linear && gpu->float_targets ? DIO_GPU_HDR : shape.format;
        resident->canvas = resident->canvas ? resident->canvas : dio_new(dio_canvas);
        return resident->canvas && dio_canvas_prepare_output(gpu, resident->canvas, shape);
    }
    if (resident->texture.width != shape.width || resident->texture.height != shape.height) {
        dio_gpu_texture_create(gpu, &resident->texture, shape);
        texture->changed_top = 0;
        texture->changed_bottom = shape.height;
    }
    if (shrink == 1 || !texture->image.pixels.rgba) {
        dio_gpu_write_image(gpu, &resident->texture, &texture->image, texture->changed_top,
                            texture->changed_bottom);
    } else if (!write_shrunk(gpu, &resident->texture, &texture->image.pixels, shrink)) {
        return false;
    }
    texture->changed_top = texture->changed_bottom = 0;
    dio_gpu_make_mips(gpu, &resident->texture);
    return true;
}

static dio_material_block pack_material(const dio_material_desc *desc) {
    float cutoff = desc->alpha_mode == DIO_ALPHA_MASK ? desc->alpha_cutoff : BLENDED_SHADOW_CUTOFF;
    dio_material_block block = {
        .base_color = dio_f4_from_color(desc->base_color, desc->opacity),
        .emissive = dio_f4_from_color(desc->emissive, cutoff),
        .specular = dio_f4_from_color(desc->specular, desc->occlusion_strength),
        .surface = {desc->metallic, desc->roughness, desc->normal_scale},
        .modes = {0, desc->shading, desc->alpha_mode},
    };
    for (int i = 0; i < DIO_SLOT_COUNT; i++) {
        const dio_texture_slot *slot = &desc->slots[i];
        float cosine = cosf(slot->rotation);
        float sine = sinf(slot->rotation);
        block.modes[0] |= !dio_is_null(slot->texture) << i;
        block.slot_u[i] =
            (dio_f4){slot->scale.x * cosine, slot->scale.y * sine, slot->offset.x, (float)slot->uv_set};
        block.slot_v[i] = (dio_f4){-slot->scale.x * sine, slot->scale.y * cosine, slot->offset.y};
    }
    memcpy(block.parameters, desc->parameters, sizeof block.parameters);
    return block;
}

static bool update_material(dio_residents *residents, dio_resident *resident, const dio_material_desc *desc) {
    dio_family *family =
        dio_programs_acquire(residents->programs, desc->hooks, desc->shading == DIO_SHADING_SKY);
    dio_programs_release(residents->programs, resident->family);
    resident->family = family;
    dio_material_block block = pack_material(desc);
    dio_gpu_write_block(residents->gpu, &resident->block, &block, sizeof block, sizeof block);
    bool textured = block.modes[0] != 0 || desc->shading == DIO_SHADING_SPEC_GLOSS;
    resident->work = desc->alpha_mode == DIO_ALPHA_MASK ? DIO_FRAGMENT_MASKED
                     : textured                         ? DIO_FRAGMENT_TEXTURED
                                                        : DIO_FRAGMENT_PLAIN;
    return family != NULL;
}

static void write_morphs(dio_gpu *gpu, dio_gpu_texture *table, const dio_mesh_data *mesh,
                         const dio_geometry *geometry) {
    size_t texels =
        (size_t)mesh->morph_count * geometry->vertex_count * (sizeof(dio_morph_delta) / sizeof(dio_f4));
    if (texels > (size_t)gpu->max_side * DIO_GPU_TABLE_WIDTH) {
        dio_log(DIO_WARNING,
                "%u morph targets of %u vertices are more than this GPU holds; the mesh is not morphed",
                mesh->morph_count, geometry->vertex_count);
        return;
    }
    dio_gpu_table_reserve(gpu, table, texels);
    dio_gpu_write_table(gpu, table, &geometry->morphs->position, 0, texels);
}

static bool update_mesh(dio_gpu *gpu, dio_resident *resident, const dio_mesh_data *mesh) {
    resident->parts =
        resident->parts ? resident->parts : dio_alloc(mesh->part_count, sizeof *resident->parts);
    resident->part_count = resident->parts ? mesh->part_count : 0;
    for (uint32_t i = 0; i < resident->part_count; i++) {
        const dio_geometry *geometry = &mesh->parts[i].geometry;
        dio_gpu_write_geometry(gpu, &resident->parts[i].geometry, geometry);
        dio_gpu_geometry_free(gpu, &resident->parts[i].proxy);
        if (geometry->morphs) {
            write_morphs(gpu, &resident->parts[i].morphs, mesh, geometry);
        }
    }
    dio_gpu_geometry_free(gpu, &resident->silhouette);
    resident->joins = dio_mesh_has_silhouette(mesh);
    return resident->parts != NULL;
}

dio_resident *dio_resident_of(dio_residents *residents, dio_asset *asset) {
    dio_resident *resident = &residents->slots.items[asset->index];
    if (resident->generation == asset->generation && resident->version == asset->version) {
        return resident;
    }
    resident->kind = asset->kind;
    resident->generation = asset->generation;
    resident->version = asset->version;
    bool ok = true;
    if (asset->kind == DIO_ASSET_TEXTURE) {
        ok = update_texture(residents->gpu, resident, (dio_texture_data *)asset);
    } else if (asset->kind == DIO_ASSET_MATERIAL) {
        ok = update_material(residents, resident, &((dio_material_data *)asset)->desc);
    } else if (asset->kind == DIO_ASSET_MESH) {
        ok = update_mesh(residents->gpu, resident, (dio_mesh_data *)asset);
    }
    if (!ok) {
        free_resident(residents, resident);
    }
    return ok ? resident : NULL;
}

const dio_gpu_texture *dio_residents_texture(dio_residents *residents, dio_texture texture) {
    dio_texture_data *data = dio_texture_data_of(residents->assets, texture);
    const dio_resident *resident = data ? dio_resident_of(residents, &data->asset) : NULL;
    return !resident ? NULL : resident->canvas ? &resident->canvas->output : &resident->texture;
}

bool dio_residents_sync(dio_residents *residents) {
    const dio_assets *assets = residents->assets;
    if (residents->revision == assets->revision) {
        return true;
    }
    if (!dio_array_extend(&residents->slots, assets->table.count)) {
        return false;
    }
    for (uint32_t i = 0; i < assets->table.count; i++) {
        dio_asset *asset = assets->table.items[i];
        dio_resident *resident = &residents->slots.items[i];
        if (resident->generation && (!asset || asset->generation != resident->generation)) {
            free_resident(residents, resident);
        }
        if (asset && !dio_resident_of(residents, asset)) {
            return false;
        }
    }
    residents->revision = assets->revision;
    return true;
}

void dio_residents_free(dio_residents *residents) {
    dio_array_each (resident, &residents->slots) {
        free_resident(residents, resident);
    }
    dio_array_free(&residents->slots);
    residents->revision = 0;
}
