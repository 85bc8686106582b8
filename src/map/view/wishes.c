/* From what is in view and what is drawn, to the parcels that are wanted and how badly. */
#include "map/view/stream.h"

#define BUILDING_REACH_KM 40 /* from the middle of the view; farther ones would be specks */

enum {
    MOST_NEEDS = 7
};

typedef struct wisher {
    map_stream *stream;
    const map_wants *wants;
    bool failed;
} wisher;

map_parcel *dio_map_resident(const map_stream *stream, map_cargo cargo, uint32_t index) {
    map_parcel *parcel = dio_map_cache_find(&stream->cache, cargo, index);
    return parcel && parcel->state == MAP_RESIDENT ? parcel : NULL;
}

/* Open sea has only a floor, and takes its depths from its parent. */
uint32_t dio_map_raster_owner(const map_tree *tree, uint32_t tile) {
    const map_slot *slot = &tree->slots[tile];
    return dio_map_ancestor(tree, tile,
                            DIO_MIN(tree->base, slot->z - (slot->state == MAP_TILE_OPEN_SEA ? 1u : 0)));
}

/* All that must be resident for a tile to be shown. Until its row is known, the rows to ask for. */
static uint32_t list_needs(const map_catalog *catalog, uint32_t tile, map_key needs[MOST_NEEDS]) {
    const map_tree *tree = &catalog->tree;
    const map_slot *slot = &tree->slots[tile];
    uint32_t count = 0;
    if (slot->state == MAP_TILE_UNKNOWN) {
        for (map_shelf shelf = 0; shelf < MAP_SHELVES; shelf++) {
            if (slot->z <= tree->base || shelf == MAP_SHELF_MESH || shelf == MAP_SHELF_COORDINATES) {
                needs[count++] = map_row_key(catalog, shelf, tile);
            }
        }
        return count;
    }
    uint32_t content = dio_map_ancestor(tree, tile, tree->base);
    needs[count++] = (map_key){MAP_CARGO_RASTER, dio_map_raster_owner(tree, tile)};
    needs[count++] = (map_key){MAP_CARGO_SEMANTIC, needs[0].index};
    needs[count++] = (map_key){MAP_CARGO_HEIGHTS, tile};
    needs[count++] = (map_key){MAP_CARGO_VECTOR, content};
    needs[count++] = (map_key){MAP_CARGO_RIVERS, content};
    needs[count++] = (map_key){MAP_CARGO_ROUTES, content};
    if (slot->z > tree->base) {
        needs[count++] = (map_key){MAP_CARGO_DETAIL, dio_map_ancestor(tree, tile, tree->base + 1)};
    }
    return count;
}

static bool is_resident(const void *user, uint32_t tile) {
    const map_stream *stream = user;
    map_key needs[MOST_NEEDS];
    for (uint32_t i = list_needs(&stream->catalog, tile, needs); i-- > 0;) {
        if (dio_map_look_up(&stream->catalog, &needs[i]) != MAP_NEEDLESS &&
            !dio_map_resident(stream, needs[i].cargo, needs[i].index)) {
            return false;
        }
    }
    return true;
}

static map_parcel *wish(wisher *w, map_key key, map_urgency urgency, float priority) {
    map_cache *cache = &w->stream->cache;
    if (dio_map_look_up(&w->stream->catalog, &key) == MAP_NEEDLESS ||
        (urgency == MAP_PRELOAD && !w->wants->preloads && !dio_map_cache_find(cache, key.cargo, key.index))) {
        return NULL;
    }
    map_parcel *parcel = dio_map_wish(cache, key.cargo, key.index, urgency, priority);
    w->failed |= !parcel;
    return parcel;
}

static double distance_km(const wisher *w, uint32_t tile) {
    dio_map_point middle = map_middle_of(&w->stream->catalog.tree, tile);
    return hypot(middle.x - w->wants->center.x, middle.y - w->wants->center.y);
}

/* A branch keeps its labels, because a label is stored only once. */
static void wish_tile(wisher *w, uint32_t tile, map_urgency urgency, float priority) {
    const map_stream *stream = w->stream;
    map_key needs[MOST_NEEDS];
    float tiles_away = (float)(distance_km(w, tile) / map_rung_of(&stream->catalog.tree, tile)->tile_km.x);
    for (uint32_t i = list_needs(&stream->catalog, tile, needs); i-- > 0;) {
        bool kept = needs[i].cargo == MAP_CARGO_VECTOR && stream->cut.roles[tile] == MAP_BRANCH;
        map_parcel *parcel = wish(w, needs[i], kept ? MAP_URGENT : urgency, priority);
        if (parcel) {
            parcel->tiles_away = tiles_away;
        }
    }
}

/* The cut must stay. A branch that should be a leaf comes before all else, since it frees what is below. */
static void wish_cut(wisher *w) {
    map_stream *stream = w->stream;
    const map_tree *tree = &stream->catalog.tree;
    stream->sea_level = 0;
    dio_array_each (tile, &stream->cut.tiles) {
        uint32_t z = tree->slots[*tile].z;
        uint32_t flags = stream->visibility.flags[*tile];
        if (stream->cut.roles[*tile] == MAP_LEAF) {
            wish_tile(w, *tile, MAP_URGENT, 0);
        } else if (!map_calls_for_children(flags) &&
                   (z == 0 ||
                    map_calls_for_children(stream->visibility.flags[dio_map_ancestor(tree, *tile, z - 1)]))) {
            wish_tile(w, *tile, MAP_URGENT, MAP_VITAL);
        } else {
            wish_tile(w, *tile, MAP_PRELOAD, MAP_VITAL / 2);
        }
        if (flags & MAP_IN_VIEW) {
            stream->sea_level = DIO_MIN(z, tree->base);
        }
        if (z == tree->base && w->wants->buildings && (flags & MAP_IN_VIEW) &&
            distance_km(w, *tile) < BUILDING_REACH_KM + tree->rungs[z].tile_km.x) {
            wish(w, (map_key){MAP_CARGO_BUILDINGS, *tile}, MAP_CURRENT, MAP_VITAL / 2);
        }
    }
}

/* Siblings are of use only together, so they take their parent's priority. */
static void wish_candidates(wisher *w) {
    map_stream *stream = w->stream;
    dio_array_each (candidate, &stream->visibility.candidates) {
        map_role role = stream->cut.roles[candidate->tile];
        if (!(candidate->flags & MAP_TOO_COARSE) || role == MAP_BRANCH) {
            continue;
        }
        map_urgency urgency = !(candidate->flags & MAP_IN_VIEW) ? MAP_PRELOAD
                              : role == MAP_LEAF                ? MAP_URGENT
                                                                : MAP_CURRENT;
        uint32_t children[MAP_MOST_CHILDREN];
        for (uint32_t i = dio_map_children(&stream->catalog.tree, candidate->tile, children); i-- > 0;) {
            wish_tile(w, children[i], urgency, dio_minf(candidate->error, MAP_VITAL / 2));
        }
    }
}

static void wish_view(wisher *w) {
    map_stream *stream = w->stream;
    if (stream->cut.tiles.count == 0) {
        wish_tile(w, 0, MAP_URGENT, MAP_VITAL);
    }
    wish_cut(w);
    wish_candidates(w);
    wish(w, (map_key){MAP_CARGO_LAKES, 0}, MAP_URGENT, 0);
    wish(w, (map_key){MAP_CARGO_SEA, stream->sea_level}, MAP_CURRENT, 0);
    for (uint32_t i = 0; i < stream->ask_count; i++) {
        wish(w, stream->asks[i], MAP_URGENT, MAP_VITAL);
    }
    for (map_viewed file = 0; file < MAP_VIEWED_FILES; file++) {
        if (stream->asked_files >> file & 1) {
            wish(w, dio_map_file_key(file), MAP_URGENT, MAP_VITAL);
        }
    }
}

bool dio_map_make_wishes(map_stream *stream, const map_wants *wants) {
    wisher w = {stream, wants};
    if (!wants) {
        wish(&w, dio_map_file_key(MAP_VIEWED_MANIFEST), MAP_URGENT, MAP_VITAL);
        for (map_viewed file = 0; stream->catalog.read[MAP_VIEWED_MANIFEST] && file < MAP_VIEWED_BUILDINGS;
             file++) {
            wish(&w, dio_map_file_key(file), MAP_URGENT, MAP_VITAL);
        }
        return !w.failed;
    }
    const map_tree *tree = &stream->catalog.tree;
    if (!dio_map_look(&stream->visibility, tree, &wants->sight) ||
        !dio_map_resolve(&stream->cut, tree, stream->visibility.flags, is_resident, stream)) {
        return false;
    }
    wish_view(&w);
    return !w.failed;
}

bool dio_map_ask(map_stream *stream, map_key key) {
    if (key.cargo < MAP_CARGO_ROW) {
        stream->asked_files |= 1u << key.index;
    } else {
        uint32_t place = 0;
        while (place < stream->ask_count && memcmp(&stream->asks[place], &key, sizeof key) != 0) {
            place++;
        }
        place = DIO_MIN(place, MAP_MOST_ASKS - 1u);
        stream->ask_count = DIO_MAX(stream->ask_count, place + 1);
        memmove(stream->asks + 1, stream->asks, place * sizeof key);
        stream->asks[0] = key;
    }
    if (dio_map_look_up(&stream->catalog, &key) == MAP_NEEDLESS) {
        return true;
    }
    const map_parcel *parcel = dio_map_cache_find(&stream->cache, key.cargo, key.index);
    return parcel &&
           (parcel->state == MAP_RESIDENT || (parcel->state == MAP_FAILED && parcel->retry_at == 0));
}

const void *dio_map_table(map_stream *stream, map_viewed file, size_t record_size, uint32_t *count) {
    map_key key = dio_map_file_key(file);
    dio_map_ask(stream, key);
    const map_parcel *parcel = dio_map_resident(stream, key.cargo, key.index);
    *count = parcel ? (uint32_t)(parcel->digest.size / record_size) : 0;
    return parcel ? dio_buffer_text(&parcel->digest) : NULL;
}
