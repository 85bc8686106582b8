/* Files as people really save them load like clean ones. */
#include "support/stage.h"

/* The square in a node with a name beyond ASCII. Its data is written to `file`, and referred to as `uri`. */
static dio_buffer make_document(const char *file, const char *uri) {
    test_gltf gltf = {0};
    test_add_square(&gltf);
    test_gltf_add(&gltf,
                  "'meshes':[{'primitives':[{" TEST_SQUARE ",'mode':4.0,'material':null}]}],'acme':[{}],"
                  "'nodes':[{'name':'\xC3\xA9 \xF0\x9F\xA6\x8A %%s','mesh':0.0e0,'translation':[0.5,0,0]}]");
    test_write(file, gltf.binary.data, gltf.binary.size);
    dio_buffer json = test_gltf_json(&gltf, uri);
    test_gltf_free(&gltf);
    return json;
}

/* Frees the document. */
static void assert_loads_cleanly(const char *name, dio_buffer document) {
    test_stage stage = test_open_scene();
    const char *path = test_write(name, document.data, document.size);
    dio_buffer_free(&document);
    dio_entity entity = test_show(&stage, test_open(&stage, &(dio_model_desc){path, .strict = true}));
    assert_string_equal(test_log(), "");
    assert_place(
        dio_entity_bounds(stage.scene, dio_entity_find(stage.scene, entity, "\xC3\xA9 \xF0\x9F\xA6\x8A %s"))
            .max,
        1.5, 1);
    test_close(&stage);
}

TEST(a_byte_order_mark_and_crlf_change_nothing) {
    dio_buffer clean = make_document("a.bin", "a.bin");
    dio_buffer saved = {0};
    dio_buffer_append_text(&saved, "\xEF\xBB\xBF");
    for (size_t i = 0; i < clean.size; i++) {
        dio_buffer_format(&saved, "%s%c", clean.data[i] == '\n' ? "\r" : "", clean.data[i]);
    }
    assert_loads_cleanly("clean.gltf", clean);
    assert_loads_cleanly("SAVED.GLTF", saved);
}

static void append_unit(dio_buffer *out, unsigned unit, bool big_endian) {
    const uint8_t bytes[] = {(uint8_t)(unit >> 8), (uint8_t)unit, (uint8_t)(unit >> 8)};
    dio_buffer_append(out, bytes + !big_endian, 2);
}

TEST(utf16_loads_in_either_byte_order_with_or_without_a_mark) {
    /* The UTF-16 units that the lead bytes of the document's two special characters stand for. */
    static const unsigned UNITS[256][2] = {[0xC3] = {0xE9}, [0xF0] = {0xD83E, 0xDD8A}};
    dio_buffer clean = make_document("a.bin", "a.bin");
    for (int form = 0; form < 4; form++) {
        bool big_endian = form % 2;
        dio_buffer saved = {0};
        if (form < 2) {
            append_unit(&saved, 0xFEFF, big_endian);
        }
        for (size_t i = 0; i < 2 * clean.size; i++) {
            uint8_t byte = clean.data[i / 2];
            unsigned unit = byte < 0x80 && i % 2 == 0 ? byte : UNITS[byte][i % 2];
            if (unit != 0) {
                append_unit(&saved, unit, big_endian);
            }
        }
        assert_loads_cleanly("no extension", saved);
    }
    dio_buffer_free(&clean);
}

TEST(paths_may_differ_in_case_slashes_and_encoding) {
    static const char *const CASES[][2] = {
        {"model/Data/Mesh.BIN", "data/mesh.bin"},
        {"model/parts/b.bin", ".\\\\parts\\\\b.bin"},
        {"model/my mesh.bin", "my mesh.bin"},
        {"model/caf\xC3\xA9 #1.bin", "caf%C3%A9%20%231.bin"},
        {"model/100%.bin", "100%.bin"},
        {"model/a%20b.bin", "a%20b.bin"},
        {"model/c+d.bin", "c+d.bin"},
        {"beside/e.bin", "../beside/e.bin"},
    };
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        assert_loads_cleanly("model/a.gltf", make_document(CASES[i][0], CASES[i][1]));
    }
}

TEST(a_buffer_may_be_a_data_uri) {
    test_gltf gltf = {0};
    test_add_square(&gltf);
    dio_buffer uri = {0};
    dio_buffer_append_text(&uri, "data:application/octet-stream,");
    for (size_t i = 0; i < gltf.binary.size; i++) {
        dio_buffer_format(&uri, "%%%02x", gltf.binary.data[i]);
    }
    assert_loads_cleanly("a.gltf", make_document("unused.bin", dio_buffer_text(&uri)));
    dio_buffer_free(&uri);
    test_gltf_free(&gltf);
}

TEST(a_locale_with_a_decimal_comma_changes_nothing) {
    dio_buffer document = make_document("a.bin", "a.bin");
    test_use_decimal_comma();
    assert_loads_cleanly("a.gltf", document);
}

RUN_TESTS(CASE(a_byte_order_mark_and_crlf_change_nothing),
          CASE(utf16_loads_in_either_byte_order_with_or_without_a_mark),
          CASE(paths_may_differ_in_case_slashes_and_encoding), CASE(a_buffer_may_be_a_data_uri),
          CASE(a_locale_with_a_decimal_comma_changes_nothing))
