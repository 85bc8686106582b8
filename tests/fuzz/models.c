/* The formats that give models: glTF and GLB, packs, and recipes. */
#include "fuzz/target.h"

#include "base/text.h"
#include "support/models.h"

#include <diorama/pack.h>
#include <diorama/recipe.h>
#include <diorama/scene.h>

#include <meshoptimizer.h>

enum {
    MOST_PLAYED = 3 /* clips, and variants */
};

static void play_model(dio_assets *assets, dio_model model) {
    dio_scene *scene = dio_scene_create(assets);
    dio_entity entity = dio_spawn(scene, &(dio_spawn_desc){.model = model});
    for (uint32_t i = 0; i < MOST_PLAYED; i++) {
        const char *clip = dio_model_name(assets, model, DIO_MODEL_CLIPS, i);
        dio_entity_play(scene, entity, &(dio_play_desc){clip ? clip : "0", .blend = i > 0});
        dio_entity_set_variant(scene, entity, dio_model_name(assets, model, DIO_MODEL_VARIANTS, i));
        dio_scene_update(scene, 0.4f);
    }
    dio_camera_frame(dio_scene_camera(scene), 1, dio_entity_bounds(scene, entity));
    dio_scene_pick(scene, (dio_ray){{0.1, 0.1, 100}, {0, 0, -1}}, &(dio_hit){0});
    for (dio_entity node = {0}; !dio_is_null(node = dio_scene_next(scene, node));) {
        dio_entity_camera(scene, node, dio_scene_camera(scene));
    }
    dio_scene_destroy(scene);
}

bool fuzz_use_model(fuzz_trial *trial, dio_assets *assets, dio_model model) {
    if (!fuzz_is_ready(trial, assets, dio_model_state(assets, model))) {
        return false;
    }
    const uint64_t counts[] = {dio_model_triangles(assets, model), dio_assets_get_stats(assets).textures};
    fuzz_note_value(trial, counts);
    for (dio_model_list list = 0; list < DIO_MODEL_LIST_COUNT; list++) {
        for (uint32_t i = 0; i < dio_model_count(assets, model, list); i++) {
            fuzz_note_text(trial, dio_model_name(assets, model, list, i));
        }
    }
    for (uint32_t i = 0; i < dio_model_count(assets, model, DIO_MODEL_MATERIALS); i++) {
        dio_material_desc material = dio_material_get_desc(assets, dio_model_material(assets, model, i));
        fuzz_note_value(trial, material.base_color);
        fuzz_note_value(trial, material.roughness);
    }
    if (trial->play) {
        play_model(assets, model);
    }
    return true;
}

static bool load_model(fuzz_trial *trial, dio_model_desc desc) {
    dio_assets *assets = dio_assets_create();
    if (!assets) {
        return dio_fail_memory(&trial->error);
    }
    desc.strict = !trial->play; /* a stand-in would hide a failure */
    dio_model model = dio_model_open(assets, &desc);
    dio_assets_wait(assets);
    bool ok = fuzz_use_model(trial, assets, model);
    dio_assets_destroy(assets);
    return ok;
}

/* ---- Recipes ---- */

static const char PARTS[] =
    "{'version': 1, 'colors': {'wood': '#b07d4f', 'seat': 'wood'},\n"
    " 'materials': {'bulb': {'emissive': '#ffd9a0', 'glow': 3, 'opacity': 0.5, 'unlit': true}},\n"
    " 'parts': {'stool': [{'cylinder': [0.2, 0.05, 0.1], 'on': [0, 0.4, 0], 'sides': 4, 'color': 'seat'},\n"
    "  {'box': 0.04, 'on': [0.1, 0, 0.1], 'mirror': 'x', 'shade': 0.6, 'omit': ['bottom']}]}}\n";

static const char RECIPE[] =
    "{'version': 1, 'include': ['" FUZZ_FOLDER "kit.parts.json'],\n"
    " 'materials': {'sign': {'texture': '" FUZZ_FOLDER "sign.png', 'roughness': 0.5, 'cutout': true}},\n"
    " 'pieces': [{'part': 'stool', 'repeat': 2, 'step_turn': 120, 'step': [1, 0, 0], 'with': {'wood': "
    "'#c33'}},\n"
    "  {'node': 'lamp', 'at': [0, 2, 0], 'group': [{'sphere': 0.1, 'sides': 4, 'rough': 0.01, 'material': "
    "'bulb'}]},\n"
    "  {'node': 'hip', 'joint': true, 'group': [{'box': [1, 1, 1], 'bevel': 0.1, 'color': ['#000', "
    "'#fff']},\n"
    "  {'node': 'leg#', 'joint': true, 'bend': 'hip', 'lathe': [[1, 0], [0.5, 1], [0, 2]], 'sides': 3}]},\n"
    "  {'extrude': [[0, 0], [2, 0], [1, 0.5], [1, 2]], 'depth': 0.2, 'uvs': true, 'faceted': true},\n"
    "  {'polygon': [[0, 0], [1, 0], [0, 1]], 'scale': 2}, {'leaves': [1, 3, 0.2]}, {'tile': [1, 2]},\n"
    "  {'card': [1, 1], 'turn': [0, 90, 0], 'material': 'sign'}],\n"
    " 'clips': {'swing': {'lamp': {'seconds': 2, 'turn': [0, 360]},\n"
    "  'hip': {'times': [0, 1], 'move': [[0, 0, 0], [0, 1, 0]], 'scale': [1, 2], 'stepped': true}}}}\n";

static void write_picture(const char *name) {
    dio_buffer png = test_png(TEST_QUARTERS);
    test_write(name, png.data, png.size);
    dio_buffer_free(&png);
}

static bool load_recipe(fuzz_trial *trial) {
    const char *path = trial->sample->detail ? trial->path : test_path("room.model.json");
    size_t size = 0;
    void *glb = dio_recipe_bake(&(dio_recipe_desc){path}, &size, &trial->error);
    fuzz_note(trial, glb, glb ? size : 0);
    if (glb && trial->play && !load_model(trial, (dio_model_desc){"baked.glb", glb, size})) {
        fail_msg("a recipe has baked a GLB that does not load: %s", trial->error.message);
    }
    dio_free(glb);
    return glb != NULL;
}

static void open_recipe(void) {
    write_picture(FUZZ_FOLDER "sign.png");
    fuzz_add(
        (fuzz_sample){FUZZ_FOLDER "kit.parts.json", load_recipe, FUZZ_DOCUMENT, false, test_quoted(PARTS)});
    fuzz_add((fuzz_sample){"room.model.json", load_recipe, FUZZ_DOCUMENT, true, test_quoted(RECIPE),
                           .cases = 100});
}

const fuzz_target FUZZ_RECIPE = {"recipe", open_recipe};

/* ---- glTF ---- */

static bool load_gltf(fuzz_trial *trial) {
    return load_model(trial, (dio_model_desc){trial->path});
}

static dio_buffer make_rig(void) {
    test_gltf gltf = {0};
    test_add_rig(&gltf, TEST_UNSIGNED_BYTE);
    return test_gltf_glb(&gltf);
}

/* Accessor 3 is sparse, and accessor 4 is compressed. */
static void add_packed_accessors(test_gltf *gltf) {
    static const float POSITIONS[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0};
    int indices = test_gltf_view(gltf, TEST_ARRAY(uint16_t, 1), 0);
    int values = test_gltf_view(gltf, TEST_ARRAY(float, 7, 8, 9), 0);
    test_gltf_accessor_json(gltf,
                            "'type':'VEC3','count':4,'componentType':5126,'sparse':{'count':1,"
                            "'indices':{'bufferView':%d,'componentType':5123},'values':{'bufferView':%d}}",
                            indices, values);
    uint8_t packed[256];
    size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, POSITIONS, 4, 3 * sizeof(float));
    size_t offset = gltf->binary.size;
    test_gltf_view(gltf, packed, size, 0);
    int view = test_gltf_view_json(gltf,
                                   "'buffer':0,'byteLength':48,'byteStride':12,'extensions':{"
                                   "'EXT_meshopt_compression':{'buffer':0,'byteOffset':%zu,'byteLength':%zu,"
                                   "'byteStride':12,'count':4,'mode':'ATTRIBUTES','filter':'NONE'}}",
                                   offset, size);
    test_gltf_accessor_json(
        gltf, "'bufferView':%d,'byteOffset':0,'type':'VEC3','count':4,'componentType':5126", view);
}

static void add_looks(test_gltf *gltf) {
    test_gltf_add(
        gltf, "'images':[{'uri':'" FUZZ_FOLDER "sign.png'}],'textures':[{'source':0,'sampler':0}],\n"
              "'samplers':[{'wrapS':33071,'minFilter':9987}],\n"
              "'materials':[{'name':'paint','alphaMode':'MASK','alphaCutoff':0.25,'emissiveFactor':[1,0,0],"
              "'normalTexture':{'index':0,'scale':2},'occlusionTexture':{'index':0,'strength':1},"
              "'pbrMetallicRoughness':{'baseColorFactor':[0.5,1,1,1],'roughnessFactor':0.25,"
              "'baseColorTexture':{'index':0,'texCoord':0,'extensions':{'KHR_texture_transform':"
              "{'offset':[0,1],'rotation':1,'scale':[2,2]}}}},"
              "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':2}}},\n"
              "{'extensions':{'KHR_materials_unlit':{},'KHR_materials_pbrSpecularGlossiness':"
              "{'diffuseFactor':[1,1,1,1],'glossinessFactor':0.5}}}],\n"
              "'cameras':[{'type':'perspective','perspective':{'yfov':0.5,'znear':0.25}},"
              "{'type':'orthographic','orthographic':{'xmag':3,'ymag':3,'znear':1,'zfar':9}}],\n"
              "'extensions':{'KHR_materials_variants':{'variants':[{'name':'bare'}]},'KHR_lights_punctual':"
              "{'lights':[{'type':'spot','intensity':2,'range':9,'spot':{'outerConeAngle':0.5}}]}}");
}

/* What the rig lacks, with its data in a file beside it and in a data URI. */
static dio_buffer make_showcase(void) {
    test_gltf gltf = {0};
    test_add_square(&gltf);
    add_packed_accessors(&gltf);
    test_gltf_floats(&gltf, "SCALAR", 0, 1);
    test_gltf_floats(&gltf, "SCALAR", 0, 0, 0, 0, 1, 0);
    test_gltf_accessor(&gltf, "VEC4", TEST_BYTE, true, TEST_ARRAY(int8_t, 0, 0, 0, 127, 0, 127, 0, 0));
    add_looks(&gltf);
    test_gltf_add(
        &gltf,
        "'meshes':[{'weights':[0.5],'primitives':[{" TEST_SQUARE ",'material':0,'targets':[{'POSITION':3}],"
        "'extensions':{'KHR_materials_variants':{'mappings':[{'material':1,'variants':[0]}]}}}]},\n"
        "{'primitives':[{'attributes':{'POSITION':4,'COLOR_0':0},'mode':5}]}],\n"
        "'nodes':[{'name':'caf\xC3\xA9','mesh':0,'children':[1,2],'rotation':[0,0,0,1],'scale':[1,2,1]},"
        "{'camera':0,'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,5,1],'extensions':{'KHR_lights_punctual':{'light':"
        "0}}},"
        "{'mesh':1,'camera':1,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0}}}}],\n"
        "'scene':0,'scenes':[{'nodes':[0]}],'extensionsUsed':['EXT_meshopt_compression'],\n"
        "'animations':[{'samplers':[{'input':5,'output':6,'interpolation':'CUBICSPLINE'},"
        "{'input':5,'output':7,'interpolation':'LINEAR'}],'channels':["
        "{'sampler':0,'target':{'node':0,'path':'weights'}},{'sampler':1,'target':{'node':0,'path':'rotation'"
        "}}]}]");
    test_write(FUZZ_FOLDER "data.bin", gltf.binary.data, gltf.binary.size);
    dio_buffer json = test_gltf_json(&gltf, FUZZ_FOLDER "data.bin");
    test_gltf_free(&gltf);
    return json;
}

static dio_buffer make_embedded_square(void) {
    test_gltf gltf = {0};
    test_add_square(&gltf);
    test_gltf_add(&gltf, "'materials':[{}]," TEST_SQUARE_SCENE);
    dio_buffer uri = {0};
    dio_buffer_append_text(&uri, "data:application/octet-stream;base64,");
    dio_base64_encode(dio_buffer_bytes(&gltf.binary), &uri);
    dio_buffer json = test_gltf_json(&gltf, dio_buffer_text(&uri));
    dio_buffer_free(&uri);
    test_gltf_free(&gltf);
    return json;
}

static void open_gltf(void) {
    write_picture(FUZZ_FOLDER "sign.png");
    fuzz_add((fuzz_sample){"square.gltf", load_gltf, FUZZ_DOCUMENT, .bytes = make_embedded_square()});
    fuzz_add((fuzz_sample){"rig.glb", load_gltf, FUZZ_FILE | FUZZ_GLB, .bytes = make_rig()});
    fuzz_add((fuzz_sample){"showcase.gltf", load_gltf, FUZZ_DOCUMENT, .bytes = make_showcase()});
}

const fuzz_target FUZZ_GLTF = {"gltf", open_gltf};

/* ---- Packs ---- */

static bool load_pack(fuzz_trial *trial) {
    dio_assets *assets = dio_assets_create();
    if (!assets) {
        return dio_fail_memory(&trial->error);
    }
    dio_pack pack = dio_pack_open(assets, trial->path);
    dio_assets_wait(assets);
    bool ok = fuzz_is_ready(trial, assets, dio_pack_state(assets, pack));
    uint32_t count;
    const dio_pack_entry *entries = dio_pack_entries(assets, pack, &count);
    for (uint32_t i = 0; ok && i < count; i++) {
        fuzz_note_text(trial, entries[i].id);
        dio_model model = dio_pack_model(assets, pack, entries[i].id);
        dio_assets_wait(assets);
        ok = fuzz_use_model(trial, assets, model);
    }
    dio_assets_destroy(assets);
    return ok;
}

static void open_packs(void) {
    test_gltf gltf = {0};
    test_gltf_add(&gltf, "'nodes':[{'name':'marker'}]");
    dio_buffer glb = test_gltf_glb(&gltf);
    const dio_pack_entry entries[] = {{"home/hall", glb.data, glb.size, "0123"},
                                      {"caf\xC3\xA9", glb.data, glb.size},
                                      {"c", glb.data, glb.size}};
    assert_true(dio_pack_write(test_path("a.pack"), entries, DIO_COUNT(entries), NULL));
    dio_buffer_free(&glb);
    fuzz_add((fuzz_sample){"a.pack", load_pack, FUZZ_FILE | FUZZ_PACK,
                           .bytes = test_read_file(test_path("a.pack"))});
}

const fuzz_target FUZZ_PACKS = {"pack", open_packs};
