#include "support/models.h"
#include "support/stage.h"

#include "base/memory.h"
#include "platform/file.h"

#include <diorama/pack.h>

#include <stdio.h>

static dio_pack open_pack(test_stage *stage, const char *path) {
    dio_pack pack = dio_pack_open(stage->assets, path);
    dio_assets_wait(stage->assets);
    return pack;
}

static const char *write_rig_pack(void) {
    dio_buffer rig = {0};
    assert_true(dio_file_read(test_save_rig("rig.glb"), SIZE_MAX, &rig, NULL));
    const dio_pack_entry entries[] = {{"home/\"den\"", rig.data, rig.size}, {"broken", rig.data, 30, "abc"}};
    assert_true(dio_pack_write(test_path("a.pack"), entries, DIO_COUNT(entries), NULL));
    dio_buffer_free(&rig);
    return test_path("a.pack");
}

TEST(a_pack_is_read_once_and_its_models_are_cached_by_id) {
    test_stage stage = test_open_scene();
    const char *path = write_rig_pack();
    dio_pack pack = open_pack(&stage, path);
    assert_int_equal(remove(path), 0);
    assert_string_equal(dio_pack_find(stage.assets, pack, "broken")->source, "abc");
    dio_model den = dio_pack_model(stage.assets, pack, "home/\"den\"");
    dio_model again = dio_pack_model(stage.assets, pack, "home/\"den\"");
    dio_model broken = dio_pack_model(stage.assets, pack, "broken");
    dio_assets_wait(stage.assets);
    assert_true(dio_same(den, again));
    assert_int_equal(dio_model_triangles(stage.assets, den), 2);
    assert_int_equal(dio_model_state(stage.assets, broken), DIO_LOAD_FAILED);
    assert_contains(test_log(), "a.pack(broken): byte 30: the file is truncated");

    assert_true(dio_is_null(dio_pack_model(stage.assets, pack, "attic")));
    assert_contains(dio_assets_error(stage.assets)->message,
                    "\"attic\" is not in the pack; it has home/\"den\", broken");
    dio_release(stage.assets, pack);
    assert_int_equal(dio_assets_get_stats(stage.assets).models, 0);
    test_close(&stage);
}

TEST(a_manifest_from_another_tool_is_read_and_a_wrong_one_is_refused_for_its_cause) {
    static const char *const CASES[][2] = {
        {"{\"b\":{\"offset\":4,\"length\":4.0,\"note\":1},\"a\":{\"offset\":0,\"length\":4}}", NULL},
        {"{\"a\":{\"offset\":0,\"length\":5},\"b\":{\"offset\":4,\"length\":4}}",
         "/b: its bytes overlap those of \"a\""},
        {"{\"a\":{\"offset\":4,\"length\":5}}", "/a: out of range"},
        {"{\"a\":{\"offset\":4294967295,\"length\":2}}", "/a: out of range"},
        {"{\"a\":{\"offset\":-1,\"length\":2}}", "/a/offset: expected a whole number"},
        {"{\"a\":{\"offset\":0,\"length\":2},\"a\":{\"offset\":2,\"length\":2}}", "appears twice"},
        {"{\"a\":{\"offset\":0,\"length\":2,\"version\":2}}", "only version 1"},
        {"[]", "expected an object"},
    };
    test_stage stage = test_open_scene();
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        dio_buffer file = {0};
        dio_buffer_append_u32(&file, (uint32_t)strlen(CASES[i][0]));
        dio_buffer_format(&file, "%sAAAABBBB", CASES[i][0]);
        dio_pack pack = open_pack(&stage, test_write("b.pack", file.data, file.size));
        uint32_t count;
        const dio_pack_entry *entries = dio_pack_entries(stage.assets, pack, &count);
        assert_int_equal(count, CASES[i][1] ? 0 : 2);
        if (CASES[i][1]) {
            assert_contains(dio_assets_error(stage.assets)->message, CASES[i][1]);
        } else {
            assert_memory_equal(entries[1].glb, "BBBB", entries[1].size);
        }
        dio_release(stage.assets, pack);
        dio_buffer_free(&file);
    }
    test_close(&stage);
}

TEST(a_truncated_pack_or_a_failed_allocation_never_opens_and_never_leaks) {
    test_stage stage = test_open_scene();
    dio_buffer file = {0};
    assert_true(dio_file_read(write_rig_pack(), SIZE_MAX, &file, NULL));
    for (size_t size = 0; size < file.size; size += (size_t)test_count(7, 1)) {
        dio_pack pack = open_pack(&stage, test_write("cut.pack", file.data, size));
        assert_int_equal(dio_pack_state(stage.assets, pack), DIO_LOAD_FAILED);
        assert_contains(dio_assets_error(stage.assets)->message, "truncated");
        dio_release(stage.assets, pack);
    }
    bool failed = true;
    for (long allocation = 0; failed; allocation++) {
        test_fail_allocation(allocation);
        dio_pack pack = open_pack(&stage, test_path("a.pack"));
        failed = test_fail_allocation(-1);
        assert_int_equal(dio_pack_state(stage.assets, pack) == DIO_LOAD_READY, !failed);
        dio_release(stage.assets, pack);
    }
    dio_buffer_free(&file);
    test_close(&stage);
}

RUN_TESTS(CASE(a_pack_is_read_once_and_its_models_are_cached_by_id),
          CASE(a_manifest_from_another_tool_is_read_and_a_wrong_one_is_refused_for_its_cause),
          CASE(a_truncated_pack_or_a_failed_allocation_never_opens_and_never_leaks))
