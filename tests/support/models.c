#include "support/models.h"

#include <stb_image_write.h>

const uint32_t TEST_QUARTERS[4] = {0xFF0000FF, 0x00FF00FF, 0x0000FFFF, 0xFFFFFFFF};

void test_add_square(test_gltf *gltf) {
    test_gltf_floats(gltf, "VEC3", -1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0);
    test_gltf_floats(gltf, "VEC2", 0, 1, 1, 1, 1, 0, 0, 0);
    test_gltf_accessor(gltf, "SCALAR", TEST_UNSIGNED_SHORT, false, TEST_ARRAY(uint16_t, 0, 1, 2, 0, 2, 3));
}

static void append_encoded(void *buffer, void *bytes, int size) {
    dio_buffer_append(buffer, bytes, (size_t)size);
}

dio_buffer test_png(const uint32_t colors[4]) {
    uint8_t rgba[16];
    for (size_t i = 0; i < sizeof rgba; i++) {
        rgba[i] = (uint8_t)(colors[i / 4] >> (24 - i % 4 * 8));
    }
    dio_buffer png = {0};
    stbi_write_png_to_func(append_encoded, &png, 2, 2, 4, rgba, 0);
    return png;
}

void test_add_texture(test_gltf *gltf, const uint32_t colors[4]) {
    dio_buffer png = test_png(colors);
    test_gltf_add(gltf,
                  "'images':[{'bufferView':%d,'mimeType':'image/png'}],"
                  "'samplers':[{'magFilter':9728,'minFilter':9728}],'textures':[{'source':0,'sampler':0}]",
                  test_gltf_view(gltf, png.data, png.size, 0));
    dio_buffer_free(&png);
}

static int add_joint_ids(test_gltf *gltf, int component) {
    if (component == TEST_UNSIGNED_BYTE) {
        return test_gltf_accessor(gltf, "VEC4", component, false,
                                  TEST_ARRAY(uint8_t, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0));
    }
    return test_gltf_accessor(gltf, "VEC4", component, false,
                              TEST_ARRAY(uint16_t, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0));
}

void test_add_rig(test_gltf *gltf, int joint_component) {
    test_add_square(gltf);
    int joints = add_joint_ids(gltf, joint_component);
    int weights = test_gltf_floats(gltf, "VEC4", 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    int binds = test_gltf_floats(gltf, "MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0,
                                 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1);
    int times = test_gltf_floats(gltf, "SCALAR", 0, 1);
    int walk = test_gltf_floats(gltf, "VEC3", 0, 0, 0, 10, 0, 0);
    int stretch = test_gltf_floats(gltf, "VEC3", 0, 1, 0, 0, 3, 0);
    test_add_texture(gltf, TEST_QUARTERS);
    test_gltf_add(gltf,
                  "'materials':[{'doubleSided':true,"
                  "'pbrMetallicRoughness':{'baseColorTexture':{'index':0},'metallicFactor':0}}],"
                  "'meshes':[{'primitives':[{'indices':2,'material':0,"
                  "'attributes':{'POSITION':0,'TEXCOORD_0':1,'JOINTS_0':%d,'WEIGHTS_0':%d}}]}],"
                  "'nodes':[{'name':'body','mesh':0,'skin':0},{'name':'root','children':[2]},"
                  "{'name':'tip','translation':[0,1,0]}],"
                  "'skins':[{'joints':[1,2],'inverseBindMatrices':%d}],'scenes':[{'nodes':[0,1]}]",
                  joints, weights, binds);
    test_gltf_add(gltf,
                  "'animations':[{'name':'walk','samplers':[{'input':%d,'output':%d}],"
                  "'channels':[{'sampler':0,'target':{'node':1,'path':'translation'}}]},"
                  "{'name':'stretch','samplers':[{'input':%d,'output':%d}],"
                  "'channels':[{'sampler':0,'target':{'node':2,'path':'translation'}}]}]",
                  times, walk, times, stretch);
}

const char *test_save_rig(const char *name) {
    test_gltf gltf = {0};
    test_add_rig(&gltf, TEST_UNSIGNED_BYTE);
    return test_gltf_save(&gltf, name);
}
