/* Trees: where they are planted, and what they add to a picture. */
#include "asset/mesh.h"
#include "asset/texture.h"
#include "map/view/fixture.h"
#include "map/view/view.h"

enum {
    WIDTH = 128,
    HEIGHT = 72
};

static void plant(viewing v, dio_map_point corner, map_planting *planting) {
    const map_painter *painter = &v.view->painter;
    dio_map_plant(v.view->stream, &dio_texture_data_of(painter->assets, painter->grain)->image.pixels, corner,
                  planting);
}

/* The middle of the cell that scores highest in a raster of bytes. */
static dio_map_point best_cell(viewing v, const char *raster, int (*score)(const uint8_t *cell, int width)) {
    dio_buffer bytes = fixture_read(raster);
    int width = (int)v.facts.cells[0];
    const int MARGIN = 12; /* so that the map's edge is out of sight */
    int best = MARGIN * (width + 1);
    for (int cell = best; cell + MARGIN * width < (int)bytes.size; cell++) {
        bool inland = cell % width >= MARGIN && cell % width < width - MARGIN;
        best = inland && score(bytes.data + cell, width) > score(bytes.data + best, width) ? cell : best;
    }
    dio_buffer_free(&bytes);
    int row = best / width;
    return (dio_map_point){(best % width + 0.5) * v.facts.size_km.x / width,
                           (row + 0.5) * v.facts.size_km.y / v.facts.cells[1]};
}

static int thickness(const uint8_t *forest, int width) {
    return forest[0] + forest[-1] + forest[1] + forest[-width] + forest[width];
}

static int seashore(const uint8_t *water, int width) {
    return water[0] == MAP_DRY && water[1] == MAP_SEA && water[width] == MAP_SEA;
}

static int lakeshore(const uint8_t *water, int width) {
    return water[0] == MAP_DRY && water[1] == MAP_LAKE && water[width] == MAP_LAKE;
}

static bool is_under(const dio_geometry *mesh, dio_vec2 place) {
    for (uint32_t first = 0; first < mesh->index_count; first += 3) {
        int left = 0;
        for (uint32_t i = 0; i < 3; i++) {
            const float *a = mesh->streams[DIO_STREAM_POSITION] + 3 * (size_t)mesh->indices[first + i];
            const float *b =
                mesh->streams[DIO_STREAM_POSITION] + 3 * (size_t)mesh->indices[first + (i + 1) % 3];
            left += (b[0] - a[0]) * (place.y - a[2]) < (b[2] - a[2]) * (place.x - a[0]);
        }
        if (left == 3) {
            return true;
        }
    }
    return false;
}

static void assert_not_under(viewing v, const map_parcel *parcel, dio_map_point point) {
    for (uint32_t i = 0; parcel && i < parcel->surfaces.count; i++) {
        const map_surface *surface = &parcel->surfaces.items[i];
        dio_vec2 place = {(float)(point.x - surface->origin_km.x) * 1000,
                          (float)(point.y - surface->origin_km.y) * 1000};
        const dio_mesh_data *mesh = dio_mesh_data_of(dio_app_assets(v.app), surface->mesh);
        bool solid = parcel->cargo == MAP_CARGO_LAKES || surface->layer != MAP_LAYER_LAND;
        bool near = fabsf(place.x - mesh->box.center[0]) < mesh->box.extent[0] &&
                    fabsf(place.y - mesh->box.center[2]) < mesh->box.extent[2];
        assert_false(solid && near && is_under(&mesh->parts[0].geometry, place));
    }
}

static void assert_may_stand_at(viewing v, dio_map_point point) {
    const map_stream *stream = v.view->stream;
    uint32_t tile = dio_map_tile_under(&stream->catalog.tree, stream->catalog.tree.base, point);
    const map_parcel *lines = dio_map_resident(stream, MAP_CARGO_VECTOR, tile);
    const map_vectors *vectors = lines ? (const map_vectors *)lines->digest.data : NULL;
    for (uint32_t i = 0; vectors && i < vectors->segment_count; i++) {
        const map_segment *line = &map_segments_of(vectors)[i];
        assert_true(1000 * map_segment_distance((dio_vec2){(float)point.x, (float)point.y}, line->from_km,
                                                line->to_km) >
                    line->width_m / 2);
    }
    assert_true(dio_map_elevation(stream, point) > 0);
    assert_not_under(v, dio_map_resident(stream, MAP_CARGO_BUILDINGS, tile), point);
    assert_not_under(v, dio_map_resident(stream, MAP_CARGO_LAKES, 0), point);
}

/* In the four groves that meet at a point. */
static uint32_t check_trees_around(viewing v, dio_map_point middle) {
    fixture_look_at(v, middle, 2);
    uint32_t trees = 0;
    for (int grove = 0; grove < 4; grove++) {
        dio_map_point corner = {middle.x - (grove & 1) * MAP_GROVE_M / 1000,
                                middle.y - (grove >> 1) * MAP_GROVE_M / 1000};
        map_planting planting;
        plant(v, corner, &planting);
        trees += planting.trees;
        for (uint32_t i = 0; i < MAP_GROVE_SITES; i++) {
            dio_vec2 place = dio_map_tree_site(i);
            if (planting.sites[i].radius_dm > 0) {
                assert_may_stand_at(v, (dio_map_point){corner.x + place.x / 1000, corner.y + place.y / 1000});
            }
        }
    }
    return trees;
}

TEST(trees_fill_a_forest_and_keep_off_roads_houses_and_water) {
    viewing v = fixture_open((dio_map_view_desc){0}, WIDTH, HEIGHT);
    assert_true(check_trees_around(v, best_cell(v, "forestMask.u8.bin", thickness)) > 3 * MAP_GROVE_SITES);
    assert_in_range(check_trees_around(v, fixture_find(v, "capital").point), 20, 2 * MAP_GROVE_SITES);
    assert_true(check_trees_around(v, fixture_find(v, "village").point) > 20);
    check_trees_around(v, best_cell(v, "waterMask.u8.bin", seashore));
    check_trees_around(v, best_cell(v, "waterMask.u8.bin", lakeshore));
    dio_app_destroy(v.app);
}

typedef struct sight {
    uint32_t draws;
    double contrast; /* between pixels and the next */
    double redness;
} sight;

static sight look(viewing v, uint32_t layers) {
    fixture_restyle(v, DIO_MAP_GEOGRAPHY, layers);
    fixture_settle(v);
    dio_pixels pixels = fixture_capture(v);
    sight seen = {dio_renderer_get_stats(dio_app_renderer(v.app)).total.draw_calls};
    for (const uint8_t *rgba = pixels.rgba + 4; rgba < pixels.rgba + 4 * WIDTH * HEIGHT; rgba += 4) {
        seen.contrast += fabs((double)rgba[1] - rgba[-3]) / (WIDTH * HEIGHT);
        seen.redness += (double)(rgba[0] > 2 * rgba[1]) / (WIDTH * HEIGHT);
    }
    dio_free(pixels.rgba);
    return seen;
}

TEST(a_forest_has_relief_for_a_few_draws_and_wears_the_overlay) {
    const uint32_t WOODED = DIO_MAP_LAYER_TERRAIN | DIO_MAP_LAYER_MARKERS;
    viewing v = fixture_open((dio_map_view_desc){0}, WIDTH, HEIGHT);
    dio_map_point forest = best_cell(v, "forestMask.u8.bin", thickness);
    fixture_look_at(v, forest, 0.4);
    sight bare = look(v, DIO_MAP_LAYER_TERRAIN);
    sight wooded = look(v, WOODED);
    uint32_t groves = 0;
    for (uint32_t i = 0; i < MAP_MOST_GROVES; i++) {
        groves += !dio_is_null(v.view->painter.woods.groves[i].entity);
    }
    print_message("%u groves take draws from %u to %u, and contrast from %.1f to %.1f\n", groves, bare.draws,
                  wooded.draws, bare.contrast, wooded.contrast);
    assert_true(wooded.contrast > 2 * bare.contrast);
    assert_true(groves > 8 && wooded.draws <= bare.draws + 7); /* a tile's towns, labels, and two for trees */

    uint32_t location = dio_map_view_inspect_point(v.view, forest, DIO_MAP_LOCATION).target.ref.number;
    assert_true(dio_map_view_set_overlay(v.view, location, &(uint32_t){0xE01010FF}, 1));
    assert_true(wooded.redness < 0.01);
    assert_true(look(v, WOODED).redness > 0.4);
    dio_app_destroy(v.app);
}

RUN_TESTS(CASE(trees_fill_a_forest_and_keep_off_roads_houses_and_water),
          CASE(a_forest_has_relief_for_a_few_draws_and_wears_the_overlay))
