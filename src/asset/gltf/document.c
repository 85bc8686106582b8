/* The top of a glTF document: its version, its extensions, its lists, and the order they are read in. */
#include "asset/gltf/reader.h"

#include "base/text.h"

static const struct {
    const char *key;
    const char *extension;
} LISTS[GLTF_LISTS] = {
    [GLTF_BUFFERS] = {"buffers"},
    [GLTF_VIEWS] = {"bufferViews"},
    [GLTF_ACCESSORS] = {"accessors"},
    [GLTF_IMAGES] = {"images"},
    [GLTF_SAMPLERS] = {"samplers"},
    [GLTF_TEXTURES] = {"textures"},
    [GLTF_MATERIALS] = {"materials"},
    [GLTF_MESHES] = {"meshes"},
    [GLTF_CAMERAS] = {"cameras"},
    [GLTF_NODES] = {"nodes"},
    [GLTF_SCENES] = {"scenes"},
    [GLTF_SKINS] = {"skins"},
    [GLTF_ANIMATIONS] = {"animations"},
    [GLTF_LIGHTS] = {"lights", "KHR_lights_punctual"},
    [GLTF_VARIANTS] = {"variants", "KHR_materials_variants"},
};

static const char *const KNOWN_EXTENSIONS[] = {
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_mesh_quantization",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    NULL,
};

bool dio_gltf_have_memory(dio_gltf *gltf, bool ok) {
    if (!ok && !gltf->exhausted) {
        dio_report_add(gltf->report, DIO_ERROR, DIO_ERROR_MEMORY, "", "out of memory");
        gltf->exhausted = true;
    }
    return ok;
}

bool dio_gltf_spend(dio_gltf *gltf, uint64_t bytes) {
    if (!gltf->exhausted && bytes > GLTF_MAX_DECODED_BYTES - gltf->decoded_bytes) {
        dio_report_add(gltf->report, DIO_ERROR, DIO_ERROR_LIMIT, "",
                       "decoded, the model would pass the limit of %d GiB",
                       (int)(GLTF_MAX_DECODED_BYTES >> 30));
        gltf->exhausted = true;
    }
    gltf->decoded_bytes += gltf->exhausted ? 0 : bytes;
    return !gltf->exhausted;
}

void *dio_gltf_alloc(dio_gltf *gltf, dio_arena *arena, uint64_t count, size_t size) {
    if (!dio_gltf_spend(gltf, count > GLTF_MAX_DECODED_BYTES ? UINT64_MAX : count * size)) {
        return NULL;
    }
    void *memory = dio_arena_alloc(arena, (size_t)count, size);
    dio_gltf_have_memory(gltf, memory != NULL);
    return memory;
}

dio_json dio_gltf_place(const dio_gltf *gltf, gltf_list list, uint32_t index) {
    return (dio_json){.parent = &gltf->lists[list], .index = index, .report = gltf->report};
}

uint32_t dio_gltf_index(const dio_gltf *gltf, const dio_json *at, const char *key, gltf_list list) {
    return dio_json_index(at, key, gltf->counts[list], LISTS[list].key);
}

uint32_t dio_gltf_required_index(const dio_gltf *gltf, const dio_json *at, const char *key, gltf_list list) {
    return dio_json_require(at, key) ? dio_gltf_index(gltf, at, key, list) : DIO_NONE;
}

dio_json dio_gltf_array(const dio_json *object, const char *key) {
    dio_json array = dio_json_array(object, key);
    if (array.value && !dio_json_first(&array).value) {
        dio_gltf_warn(&array, "an empty list should be left out");
    }
    return array;
}

dio_json dio_gltf_extension(const dio_json *object, const char *name, dio_json *extensions) {
    *extensions = dio_json_object(object, "extensions");
    return dio_json_object(extensions, name);
}

void dio_gltf_keep_names(dio_gltf *gltf, gltf_list from, dio_model_list to) {
    const char **names = dio_gltf_keep(gltf, const char *, gltf->counts[from]);
    if (!names) {
        return;
    }
    dio_json_each (item, &gltf->lists[from]) {
        names[item.index] = dio_arena_string(&gltf->model.arena, dio_json_string(&item, "name", ""));
    }
    gltf->model.lists[to] = (dio_name_list){names, gltf->counts[from]};
}

static bool check_version(const dio_gltf *gltf) {
    dio_json asset = dio_json_object(&gltf->root, "asset");
    if (!asset.value) {
        return dio_json_invalid(&asset, NULL, "is required but missing, so this is not a glTF file");
    }
    const char *version =
        dio_json_require(&asset, "version") ? dio_json_string(&asset, "version", NULL) : NULL;
    const char *oldest = dio_json_string(&asset, "minVersion", "2.0");
    if (!version) {
        return false;
    }
    bool major_known = strncmp(version, "2.", 2) == 0 || strcmp(version, "2") == 0;
    if (!major_known || strcmp(oldest, "2.0") != 0) {
        dio_json place = dio_json_member(&asset, major_known ? "minVersion" : "version");
        dio_json_problem(&place, DIO_ERROR, DIO_ERROR_UNSUPPORTED,
                         "glTF version \"%.40s\" is not supported; only 2.0 is",
                         major_known ? oldest : version);
        return false;
    }
    return true;
}

static bool check_extensions(dio_gltf *gltf, const char *key, dio_severity severity, const char *format) {
    bool all_known = true;
    dio_json names = dio_gltf_array(&gltf->root, key);
    dio_json_each (item, &names) {
        const char *name = dio_json_string(&item, NULL, NULL);
        if (name && dio_text_find(KNOWN_EXTENSIONS, name) < 0) {
            dio_json_problem(&item, severity, DIO_ERROR_UNSUPPORTED, format, name);
            all_known = false;
        }
        gltf->uses_draco |= name && strcmp(name, "KHR_draco_mesh_compression") == 0;
    }
    return all_known;
}

static void keep_extension_names(dio_gltf *gltf) {
    dio_json used = dio_json_member(&gltf->root, "extensionsUsed");
    dio_name_list *list = &gltf->model.lists[DIO_MODEL_EXTENSIONS];
    list->names = dio_gltf_keep(gltf, const char *, dio_json_length(&used));
    dio_json_each (item, &used) {
        if (list->names && dio_report_passed(gltf->report, NULL)) {
            list->names[list->count++] =
                dio_arena_string(&gltf->model.arena, dio_json_string(&item, NULL, ""));
        }
    }
}

static bool find_lists(dio_gltf *gltf) {
    bool sound = true;
    gltf->extensions = dio_json_object(&gltf->root, "extensions");
    for (int list = 0; list < GLTF_LISTS; list++) {
        const char *extension = LISTS[list].extension;
        gltf->list_owners[list] = extension ? dio_json_object(&gltf->extensions, extension) : gltf->root;
        gltf->lists[list] = dio_gltf_array(&gltf->list_owners[list], LISTS[list].key);
        dio_json_each (item, &gltf->lists[list]) {
            sound &= dio_json_expect_object(&item);
            gltf->counts[list]++;
        }
    }
    if (gltf->counts[GLTF_NODES] > DIO_MAX_NODES) {
        dio_json_problem(&gltf->lists[GLTF_NODES], DIO_ERROR, DIO_ERROR_LIMIT,
                         "%u nodes is above the limit of %d", gltf->counts[GLTF_NODES], DIO_MAX_NODES);
        return false;
    }
    return sound;
}

void dio_gltf_open(dio_gltf *gltf, dio_bytes file) {
    dio_bytes text;
    if (!dio_gltf_unwrap(gltf, file, &text)) {
        return;
    }
    gltf->root = dio_json_parse(text, &gltf->scratch, gltf->report);
    if (!dio_json_expect_object(&gltf->root) || !check_version(gltf) ||
        !check_extensions(gltf, "extensionsRequired", DIO_ERROR,
                          "the required extension %.100s is not supported")) {
        return;
    }
    check_extensions(gltf, "extensionsUsed", DIO_WARNING, "the optional extension %.100s is ignored");
    keep_extension_names(gltf);
    if (find_lists(gltf)) {
        dio_gltf_list_sources(gltf);
        gltf->opened = !gltf->exhausted;
    }
}

void dio_gltf_read(dio_gltf *gltf) {
    static void (*const READERS[])(dio_gltf *) = {
        dio_gltf_read_buffers,  dio_gltf_read_views,      dio_gltf_read_accessors, dio_gltf_read_images,
        dio_gltf_read_textures, dio_gltf_read_materials,  dio_gltf_hash_pictures,  dio_gltf_read_meshes,
        dio_gltf_read_lights,   dio_gltf_read_lenses,     dio_gltf_read_skins,     dio_gltf_read_nodes,
        dio_gltf_place_nodes,   dio_gltf_read_animations,
    };
    for (size_t i = 0; i < DIO_COUNT(READERS) && !gltf->exhausted; i++) {
        READERS[i](gltf);
        dio_gltf_have_memory(gltf, !gltf->model.arena.failed && !gltf->scratch.failed);
    }
}
