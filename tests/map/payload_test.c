#include "support/test.h"

#include "base/noise.h"
#include "map/format/payload.h"

#include <zstd.h>

TEST(every_channel_comes_back_as_it_went_in) {
    dio_splitmix random = {1};
    map_encoder encoder = {0};
    for (int round = 0; round < test_count(4, 200) * MAP_CHANNELS; round++) {
        dio_arena arena = {0};
        map_plane plane = {round % MAP_CHANNELS, 1 + dio_splitmix_below(&random, 9),
                           1 + dio_splitmix_below(&random, 9), NULL};
        const map_channel_format *format = &dio_map_channels[plane.channel];
        size_t count = (size_t)plane.width * plane.height * format->components;
        plane.values = dio_arena_new(&arena, int32_t, count);
        for (size_t i = 0; i < count; i++) {
            plane.values[i] = (int32_t)(uint32_t)(dio_splitmix_bits(&random) >> (64 - 8 * format->bytes));
        }
        map_payload decoded;
        assert_true(
            dio_map_decode(dio_map_encode(&encoder, &(map_payload){{plane}, 1}), &arena, &decoded, NULL));
        const map_plane *found = dio_map_find_plane(&decoded, plane.channel);
        assert_non_null(found);
        assert_int_equal(found->width, plane.width);
        assert_memory_equal(found->values, plane.values, count * sizeof *plane.values);
        dio_arena_free(&arena);
    }
    dio_map_encoder_free(&encoder);
}

/* The layout of docs/map-tiles.md: a plane of a channel from the future, then heights of 2 x 2. */
/* clang-format off */
static const uint8_t BY_HAND[] = {
    1, 2,
    200, 1, 1, 0,  1, 0, 0, 0,  1, 0, 0, 0,  42,
    0, 1, 2, 2,    2, 0, 0, 0,  2, 0, 0, 0,  0x58, 2, 3, 0,  0x02, 0, 0, 0,
};
/* clang-format on */

static dio_status decode_raw(const uint8_t *raw, size_t size, int32_t *heights) {
    uint8_t frame[256];
    dio_arena arena = {0};
    map_payload payload;
    dio_error error = {DIO_OK, ""};
    if (dio_map_decode((dio_bytes){frame, ZSTD_compress(frame, sizeof frame, raw, size, 1)}, &arena, &payload,
                       &error) &&
        heights) {
        assert_int_equal(payload.count, 1);
        memcpy(heights, payload.planes[0].values, 4 * sizeof *heights);
    }
    dio_arena_free(&arena);
    return error.status;
}

TEST(the_documented_layout_decodes_and_unknown_channels_are_skipped) {
    int32_t heights[4] = {0};
    assert_int_equal(decode_raw(BY_HAND, sizeof BY_HAND, heights), DIO_OK);
    assert_memory_equal(heights, ((int32_t[]){300, 301, 298, 299}), sizeof heights);
}

TEST(damaged_payloads_are_refused) {
    for (size_t size = 0; size < sizeof BY_HAND; size++) {
        assert_int_equal(decode_raw(BY_HAND, size, NULL), DIO_ERROR_SYNTAX);
    }
    static const struct {
        size_t offset;
        uint8_t value;
        dio_status status;
    } CHANGES[] = {{0, 2, DIO_ERROR_UNSUPPORTED},
                   {17, 1, DIO_ERROR_INVALID},
                   {18, 9, DIO_ERROR_INVALID},
                   {19, 0, DIO_ERROR_SYNTAX},
                   {22, 255, DIO_ERROR_SYNTAX}};
    for (size_t i = 0; i < DIO_COUNT(CHANGES); i++) {
        uint8_t raw[sizeof BY_HAND];
        memcpy(raw, BY_HAND, sizeof raw);
        raw[CHANGES[i].offset] = CHANGES[i].value;
        assert_int_equal(decode_raw(raw, sizeof raw, NULL), CHANGES[i].status);
    }
    dio_arena arena = {0};
    map_payload payload;
    assert_false(dio_map_decode(dio_text_bytes("<html>"), &arena, &payload, NULL));
}

RUN_TESTS(CASE(every_channel_comes_back_as_it_went_in),
          CASE(the_documented_layout_decodes_and_unknown_channels_are_skipped),
          CASE(damaged_payloads_are_refused))
