/* Vector tiles: the rivers and roads that show at a level, thinned to suit it, and the labels that first
 * show there. A segment belongs to the tile that its middle is in. */
#include "map/generate/pyramid.h"

bool dio_map_sort_bins(map_bins *bins, dio_arena *arena, uint32_t tile_count) {
    dio_sort_item *scratch = dio_alloc_raw(bins->items.count, sizeof *scratch);
    bins->starts = dio_arena_new(arena, uint32_t, tile_count + 1);
    bool allocated = scratch && bins->starts;
    if (allocated) {
        dio_sort(bins->items.items, scratch, bins->items.count);
        dio_array_each (item, &bins->items) {
            bins->starts[item->key + 1]++;
        }
        for (uint32_t tile = 0; tile < tile_count; tile++) {
            bins->starts[tile + 1] += bins->starts[tile];
        }
    }
    dio_free(scratch);
    return allocated;
}

static bool cut_line(map_world *world, int z, map_piece whole) {
    map_pyramid *pyramid = world->pyramid;
    const map_lines *lines = map_piece_lines(world, &whole);
    const dio_vec2 *points = map_line_points(lines, &lines->lines.items[whole.id - 1]);
    uint32_t current = UINT32_MAX;
    for (uint32_t from = 0, to; from < whole.last; from = to) {
        to = map_piece_next(&whole, from);
        uint32_t tile = map_tile_at(world, z, map_between(points[from], points[to], 0.5f));
        if (tile != current &&
            (!dio_array_push(&pyramid->piece_bins.items, (dio_sort_item){tile, pyramid->pieces.count}) ||
             !dio_array_push(&pyramid->pieces, (map_piece){whole.route, whole.id, from, to, whole.stride}))) {
            return false;
        }
        pyramid->pieces.items[pyramid->pieces.count - 1].last = to;
        current = tile;
    }
    return true;
}

static bool cut_lines(map_world *world, int z, bool routes) {
    const map_level *level = &world->preset->levels[z];
    bool base = z == map_base_level(world->preset);
    uint32_t stride = base ? 1 : (uint32_t)level->sample_step * MAP_LINE_POINTS_PER_CELL / 2;
    const map_lines *lines = routes ? &world->routes.edges : &world->rivers.edges;
    for (uint32_t id = 1; id <= lines->lines.count; id++) {
        const map_line *line = &lines->lines.items[id - 1];
        if ((line->band <= level->band || base) &&
            !cut_line(world, z, (map_piece){routes, id, 0, line->count - 1, stride})) {
            return false;
        }
    }
    return true;
}

bool dio_map_bin_vectors(map_world *world) {
    map_pyramid *pyramid = world->pyramid;
    int base = map_base_level(world->preset);
    for (int z = 0; z <= base; z++) {
        if (!cut_lines(world, z, false) || !cut_lines(world, z, true)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < world->labels.count; i++) {
        const map_label *label = &world->labels.items[i];
        int z = 0;
        while (z < base && world->preset->levels[z].band < label->bands[0]) {
            z++;
        }
        if (!dio_array_push(&pyramid->label_bins.items,
                            (dio_sort_item){map_tile_at(world, z, label->point), i})) {
            return false;
        }
    }
    return dio_map_sort_bins(&pyramid->piece_bins, &world->arena, pyramid->tile_count) &&
           dio_map_sort_bins(&pyramid->label_bins, &world->arena, pyramid->tile_count);
}

/* Each buffer holds the 32-bit values of one plane. */
typedef struct vector_tile {
    dio_vec2 origin;
    dio_buffer lines;
    dio_buffer points;
    dio_buffer labels;
    dio_buffer text;
} vector_tile;

static int32_t metres(float km) {
    return (int32_t)lrintf(km * MAP_METRES_PER_KM);
}

static void add_piece(const map_world *world, vector_tile *tile, const map_piece *piece) {
    const map_lines *lines = map_piece_lines(world, piece);
    const map_line *line = &lines->lines.items[piece->id - 1];
    int32_t record[] = {piece->route ? 1 + (int32_t)line->group : 0, (int32_t)piece->id, (int32_t)line->band,
                        0};
    for (uint32_t i = piece->first; i <= piece->last; i = map_piece_next(piece, i)) {
        dio_vec2 offset = map_delta(tile->origin, map_line_points(lines, line)[i]);
        int32_t point[] = {metres(offset.x), metres(offset.y), (int32_t)(10 * map_line_width_m(line, i))};
        dio_buffer_append(&tile->points, point, sizeof point);
        record[3]++;
    }
    dio_buffer_append(&tile->lines, record, sizeof record);
}

static void add_label(const map_world *world, vector_tile *tile, uint32_t index) {
    const map_label *label = &world->labels.items[index];
    dio_vec2 offset = map_delta(tile->origin, label->point);
    int32_t record[] = {(int32_t)index + 1,       metres(offset.x),
                        metres(offset.y),         (int32_t)lrintf(1000 * label->priority),
                        (int32_t)label->bands[0], (int32_t)label->bands[1]};
    dio_buffer_append(&tile->labels, record, sizeof record);
    dio_buffer words = {0};
    dio_buffer_format(&words, "%s%c%s%c%s-%u%c", label->text, 0, label->category, 0, label->entity_prefix,
                      label->entity, 0);
    for (size_t i = 0; i < words.size; i++) {
        dio_buffer_append(&tile->text, &(int32_t){words.data[i]}, sizeof(int32_t));
    }
    tile->text.failed |= words.failed;
    dio_buffer_free(&words);
}

bool dio_map_encode_vectors(const map_world *world, uint32_t index, map_encoder *encoder) {
    const map_pyramid *pyramid = world->pyramid;
    vector_tile tile = {.origin = map_tile_origin(world, &pyramid->tiles[index])};
    for (uint32_t i = pyramid->piece_bins.starts[index]; i < pyramid->piece_bins.starts[index + 1]; i++) {
        add_piece(world, &tile, &pyramid->pieces.items[pyramid->piece_bins.items.items[i].value]);
    }
    for (uint32_t i = pyramid->label_bins.starts[index]; i < pyramid->label_bins.starts[index + 1]; i++) {
        add_label(world, &tile, pyramid->label_bins.items.items[i].value);
    }
    dio_buffer *planes[] = {&tile.lines, &tile.points, &tile.labels, &tile.text};
    map_payload payload = {.count = 0};
    bool ok = true;
    for (uint32_t i = 0; i < DIO_COUNT(planes); i++) {
        map_channel channel = MAP_CHANNEL_LINES + i;
        size_t samples = planes[i]->size / sizeof(int32_t) / dio_map_channels[channel].components;
        map_add_plane(&payload, channel, (uint32_t)samples, 1, (int32_t *)planes[i]->data);
        ok &= !planes[i]->failed;
    }
    ok = ok && dio_map_blob_encode(&pyramid->blobs[MAP_FAMILY_VECTOR][index], encoder, &payload);
    for (uint32_t i = 0; i < DIO_COUNT(planes); i++) {
        dio_buffer_free(planes[i]);
    }
    return ok;
}
