/* Materials and their extensions. */
#include "asset/gltf/reader.h"

bool dio_gltf_slot_is_linear(const dio_material_desc *desc, int slot) {
    bool holds_specular = slot == DIO_SLOT_METALLIC_ROUGHNESS && desc->shading == DIO_SHADING_SPEC_GLOSS;
    return slot != DIO_SLOT_BASE_COLOR && slot != DIO_SLOT_EMISSIVE && !holds_specular;
}

static dio_vec2 read_vec2(const dio_json *json, const char *key, dio_vec2 fallback) {
    float values[2];
    return dio_json_floats(json, key, values, 2) ? (dio_vec2){values[0], values[1]} : fallback;
}

dio_color dio_gltf_color(const dio_json *json, const char *key, dio_color fallback) {
    float values[3];
    return dio_json_floats(json, key, values, 3) ? (dio_color){values[0], values[1], values[2]} : fallback;
}

static float read_fraction(const dio_json *json, const char *key) {
    return dio_clamp(dio_json_float(json, key, 1), 0, 1);
}

static void read_base_color(const dio_json *json, const char *key, dio_material_desc *desc) {
    float values[4] = {1, 1, 1, 1};
    dio_json_floats(json, key, values, 4);
    desc->base_color = (dio_color){values[0], values[1], values[2]};
    desc->opacity = dio_clamp(values[3], 0, 1);
}

/* Returns the texture reference, for the caller to read what else it holds. */
static dio_json read_slot(dio_gltf *gltf, const dio_json *owner, const char *key, gltf_material *material,
                          dio_slot index) {
    dio_json json = dio_json_object(owner, key);
    uint32_t texture = json.value ? dio_gltf_required_index(gltf, &json, "index", GLTF_TEXTURES) : DIO_NONE;
    if (texture == DIO_NONE) {
        return json;
    }
    dio_json extensions;
    dio_json transform = dio_gltf_extension(&json, "KHR_texture_transform", &extensions);
    uint64_t uv_set =
        dio_json_uint(&transform, "texCoord", UINT32_MAX, dio_json_uint(&json, "texCoord", UINT32_MAX, 0));
    if (uv_set >= DIO_MAX_UV_SETS) {
        dio_gltf_warn(&json, "only UV sets 0 to %d are read; set 0 is used instead", DIO_MAX_UV_SETS - 1);
        uv_set = 0;
    }
    dio_texture_slot *slot = &material->desc.slots[index];
    slot->sampler = gltf->textures[texture].sampler;
    slot->uv_set = (uint32_t)uv_set;
    slot->scale = read_vec2(&transform, "scale", slot->scale);
    slot->rotation = dio_json_float(&transform, "rotation", 0);
    slot->offset = read_vec2(&transform, "offset", slot->offset);

    uint32_t image = gltf->textures[texture].image;
    material->images[index] = image;
    if (image != DIO_NONE) {
        gltf->images[image].pictures[dio_gltf_slot_is_linear(&material->desc, index)].wanted = true;
    }
    return json;
}

static void read_metal_rough(dio_gltf *gltf, const dio_json *json, gltf_material *material) {
    read_base_color(json, "baseColorFactor", &material->desc);
    material->desc.metallic = read_fraction(json, "metallicFactor");
    material->desc.roughness = read_fraction(json, "roughnessFactor");
    read_slot(gltf, json, "baseColorTexture", material, DIO_SLOT_BASE_COLOR);
    read_slot(gltf, json, "metallicRoughnessTexture", material, DIO_SLOT_METALLIC_ROUGHNESS);
}

static void read_spec_gloss(dio_gltf *gltf, const dio_json *json, gltf_material *material) {
    material->desc.shading = DIO_SHADING_SPEC_GLOSS;
    read_base_color(json, "diffuseFactor", &material->desc);
    material->desc.specular = dio_gltf_color(json, "specularFactor", (dio_color){1, 1, 1});
    material->desc.roughness = 1 - read_fraction(json, "glossinessFactor");
    read_slot(gltf, json, "diffuseTexture", material, DIO_SLOT_BASE_COLOR);
    read_slot(gltf, json, "specularGlossinessTexture", material, DIO_SLOT_METALLIC_ROUGHNESS);
}

static void read_lit_parts(dio_gltf *gltf, const dio_json *json, const dio_json *extensions,
                           gltf_material *material) {
    dio_material_desc *desc = &material->desc;
    dio_json normal = read_slot(gltf, json, "normalTexture", material, DIO_SLOT_NORMAL);
    desc->normal_scale = dio_json_float(&normal, "scale", 1);
    dio_json occlusion = read_slot(gltf, json, "occlusionTexture", material, DIO_SLOT_OCCLUSION);
    desc->occlusion_strength = read_fraction(&occlusion, "strength");
    read_slot(gltf, json, "emissiveTexture", material, DIO_SLOT_EMISSIVE);
    dio_json strength = dio_json_object(extensions, "KHR_materials_emissive_strength");
    desc->emissive = dio_color_scale(dio_gltf_color(json, "emissiveFactor", (dio_color){0}),
                                     dio_json_float(&strength, "emissiveStrength", 1));

    /* A normal texture lets a viewer derive the tangents that these two extensions call for. */
    dio_json clearcoat = dio_json_object(extensions, "KHR_materials_clearcoat");
    material->needs_tangents =
        !normal.value && (dio_json_member(&clearcoat, "clearcoatNormalTexture").value ||
                          dio_json_member(extensions, "KHR_materials_anisotropy").value);
}

static void read_material(dio_gltf *gltf, const dio_json *json, gltf_material *material) {
    static const char *const ALPHA_MODES[] = {"OPAQUE", "MASK", "BLEND", NULL};
    dio_material_desc *desc = &material->desc;
    *desc = dio_material_defaults();
    for (int slot = 0; slot < DIO_SLOT_COUNT; slot++) {
        material->images[slot] = DIO_NONE;
    }
    dio_json extensions = dio_json_object(json, "extensions");
    dio_json spec_gloss = dio_json_object(&extensions, "KHR_materials_pbrSpecularGlossiness");
    dio_json metal_rough = dio_json_object(json, "pbrMetallicRoughness");
    bool unlit = dio_json_object(&extensions, "KHR_materials_unlit").value != NULL;
    if (spec_gloss.value && !unlit) {
        read_spec_gloss(gltf, &spec_gloss, material);
    } else {
        read_metal_rough(gltf, &metal_rough, material);
    }
    if (unlit) {
        desc->shading = DIO_SHADING_UNLIT;
    } else {
        read_lit_parts(gltf, json, &extensions, material);
    }
    desc->double_sided = dio_json_bool(json, "doubleSided", false);
    desc->alpha_mode = dio_json_choice(json, "alphaMode", ALPHA_MODES, DIO_ALPHA_OPAQUE);
    if (desc->alpha_mode == DIO_ALPHA_MASK) {
        desc->alpha_cutoff = dio_json_float(json, "alphaCutoff", desc->alpha_cutoff);
    }
}

void dio_gltf_read_materials(dio_gltf *gltf) {
    uint32_t count = gltf->counts[GLTF_MATERIALS];
    gltf->materials = dio_gltf_scratch(gltf, gltf_material, (uint64_t)count + 1);
    if (!gltf->materials) {
        return;
    }
    dio_json_each (json, &gltf->lists[GLTF_MATERIALS]) {
        read_material(gltf, &json, &gltf->materials[json.index]);
    }
    read_material(gltf, &(dio_json){.report = gltf->report}, &gltf->materials[count]);
    dio_gltf_keep_names(gltf, GLTF_MATERIALS, DIO_MODEL_MATERIALS);
    dio_gltf_keep_names(gltf, GLTF_VARIANTS, DIO_MODEL_VARIANTS);
}
