/* The generated meshes that lie on the terrain. Each fades in and out as tiles and the policy change. */
#include "map/view/painter.h"

static const struct {
    map_paint paint;
    dio_map_pass pass;
} USES[MAP_CARGO_KINDS] = {
    [MAP_CARGO_RIVERS] = {MAP_PAINT_RIVER, DIO_MAP_PASS_WATER},
    [MAP_CARGO_ROUTES] = {MAP_PAINT_ROUTE, DIO_MAP_PASS_ROUTE},
    [MAP_CARGO_BUILDINGS] = {MAP_PAINT_HOUSE, DIO_MAP_PASS_MARKER},
    [MAP_CARGO_SEA] = {MAP_PAINT_SEA, DIO_MAP_PASS_WATER},
    [MAP_CARGO_LAKES] = {MAP_PAINT_LAKE, DIO_MAP_PASS_WATER},
};

static const map_paint TOWN_PAINTS[] = {[MAP_LAYER_LAND] = MAP_PAINT_LAND,
                                        [MAP_LAYER_STREETS] = MAP_PAINT_STREET,
                                        [MAP_LAYER_HOUSES] = MAP_PAINT_HOUSE};

static void call_for(const map_painter *painter, const map_stream *stream, map_cargo cargo, uint32_t index,
                     bool wanted) {
    map_parcel *parcel = wanted ? dio_map_resident(stream, cargo, index) : NULL;
    if (parcel) {
        parcel->shown_frame = painter->frame;
    }
}

static void call_for_all(map_painter *painter, const map_stream *stream, uint32_t layers) {
    const map_tree *tree = &stream->catalog.tree;
    bool water = layers & DIO_MAP_LAYER_WATER;
    bool roads = false;
    for (map_road road = 0; road < MAP_ROADS; road++) {
        roads |= painter->look.roads[road] > 0;
    }
    dio_array_each (tile, &stream->cut.tiles) {
        uint32_t z = tree->slots[*tile].z;
        if (z == tree->base || (z < tree->base && stream->cut.roles[*tile] == MAP_LEAF)) {
            bool near = stream->visibility.flags[*tile] || stream->cut.roles[*tile] == MAP_BRANCH;
            call_for(painter, stream, MAP_CARGO_RIVERS, *tile, near && water);
            call_for(painter, stream, MAP_CARGO_ROUTES, *tile, near && roads);
            call_for(painter, stream, MAP_CARGO_BUILDINGS, *tile, near && painter->look.building_rise > 0);
        }
    }
    if (dio_map_resident(stream, MAP_CARGO_SEA, stream->sea_level)) {
        painter->shown_sea = stream->sea_level;
    }
    call_for(painter, stream, MAP_CARGO_SEA, painter->shown_sea, water);
    call_for(painter, stream, MAP_CARGO_LAKES, 0, water);
}

static bool spawn(map_painter *painter, map_surface *surface, map_paint paint) {
    dio_spawn_desc desc = {
        .position = {surface->origin_km.x * MAP_METRES_PER_KM, 0, surface->origin_km.y * MAP_METRES_PER_KM},
        .scale = {1, painter->look.exaggeration, 1},
        .mesh = surface->mesh,
        .material = painter->paints[paint]};
    surface->entity = dio_spawn(painter->scene, &desc);
    if (dio_is_null(surface->entity)) {
        return false;
    }
    dio_entity_set_casts_shadow(painter->scene, surface->entity, false);
    desc = (dio_spawn_desc){
        .parent = surface->entity, .mesh = surface->mesh, .material = painter->paints[MAP_PAINT_SHADOW]};
    return paint != MAP_PAINT_HOUSE || !dio_is_null(dio_spawn(painter->scene, &desc));
}

static bool show(map_painter *painter, map_surface *surface, map_paint paint, float opacity) {
    bool spawned = !dio_is_null(surface->entity);
    if (spawned && opacity == 0) {
        dio_despawn(painter->scene, surface->entity);
        surface->entity = (dio_entity){0};
    } else if (!spawned && opacity > 0 && !spawn(painter, surface, paint)) {
        return false;
    }
    if (opacity > 0 && opacity != surface->opacity) {
        dio_entity_set_opacity(painter->scene, surface->entity, opacity);
    }
    if (opacity > 0 && painter->reexaggerated) {
        dio_entity_set_scale(painter->scene, surface->entity, (dio_vec3){1, painter->look.exaggeration, 1});
    }
    surface->opacity = opacity;
    return true;
}

bool dio_map_paint_surfaces(map_painter *painter, map_stream *stream, const map_showing *showing,
                            dio_map_view_stats *stats) {
    call_for_all(painter, stream, showing->style->layers);
    stats->drawn[DIO_MAP_PASS_WATER] = stats->drawn[DIO_MAP_PASS_ROUTE] = stats->drawn[DIO_MAP_PASS_MARKER] =
        0;
    bool ok = true;
    dio_array_each (entry, &stream->cache.parcels) {
        map_parcel *parcel = *entry;
        bool called = parcel->shown_frame == painter->frame;
        if (!called && !parcel->fading) {
            continue;
        }
        /* Houses rise and sink instead, since a see-through one would show its own back. */
        float step = parcel->cargo == MAP_CARGO_BUILDINGS ? 1 : showing->step;
        float least_km2 = parcel->cargo == MAP_CARGO_LAKES ? showing->policy->least_lake_km2 : -HUGE_VALF;
        parcel->fading = false;
        dio_array_each (surface, &parcel->surfaces) {
            float opacity = map_fade(surface->opacity, called && surface->area_km2 >= least_km2, step);
            map_paint paint = parcel->cargo == MAP_CARGO_BUILDINGS ? TOWN_PAINTS[surface->layer]
                                                                   : USES[parcel->cargo].paint;
            ok &= show(painter, surface, paint, opacity);
            parcel->fading |= opacity > 0;
            stats->drawn[USES[parcel->cargo].pass] += opacity > 0;
        }
    }
    return ok;
}
