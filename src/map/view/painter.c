#include "map/view/painter.h"

#include "render/renderer.h"
#include "render/shader_source.h"

_Static_assert(MAP_OWN_PARAMETERS == 12 && DIO_MAX_HOOK_PARAMETERS >= 15,
               "the shaders number their parameters");

extern const dio_shader_file DIO_MAP_SHADERS[]; /* generated from shaders/, in the order of HOOKS */

enum {
    COMMON,
    TERRAIN,
    WATER,
    RIBBON,
    HOUSE,
    TOWN,
    TREE,
    HOOK_COUNT
};

static const dio_hook_desc HOOKS[HOOK_COUNT] = {
    [COMMON] = {"map"},
    [TERRAIN] = {"map terrain", NULL, "raise(vertex);", "draw_terrain(surface);"},
    [WATER] = {"map water", NULL, "place_water(vertex);", "draw_water(surface);", .reach = 50},
    [RIBBON] = {"map ribbon", NULL, "widen(vertex);", "draw_ribbon(surface);", .reach = 1000},
    [HOUSE] = {"map house", NULL, "build(vertex);", "draw_house(surface);", .reach = 50},
    [TOWN] = {"map town", NULL, "lay(vertex);", "draw_town(surface);", .reach = 50},
    [TREE] = {"map tree", NULL, "grow(vertex);", "draw_tree(surface);", .reach = 50},
};

static const struct {
    int hook;
    float variant;
} PAINTS[MAP_PAINTS] = {
    [MAP_PAINT_TERRAIN] = {TERRAIN},
    [MAP_PAINT_HOUSE] = {HOUSE},
    [MAP_PAINT_TREE] = {TREE},
    [MAP_PAINT_SEA] = {WATER, DIO_MAP_SEA},
    [MAP_PAINT_LAND] = {TOWN},
    [MAP_PAINT_RIVER] = {RIBBON},
    [MAP_PAINT_LAKE] = {WATER, DIO_MAP_LAKE},
    [MAP_PAINT_ROUTE] = {RIBBON},
    [MAP_PAINT_STREET] = {TOWN},
    [MAP_PAINT_SHADOW] = {HOUSE, 1},
    [MAP_PAINT_TREE_SHADOW] = {TREE, 1},
};

static bool create_paints(map_painter *painter, const dio_hook *hooks) {
    bool ok = true;
    for (map_paint paint = 0; ok && paint < MAP_PAINTS; paint++) {
        dio_material_desc desc = dio_material_defaults();
        desc.shading = DIO_SHADING_UNLIT;
        desc.alpha_mode = paint >= MAP_PAINT_SEA    ? DIO_ALPHA_BLEND
                          : paint == MAP_PAINT_TREE ? DIO_ALPHA_MASK
                                                    : DIO_ALPHA_OPAQUE;
        desc.blend_order = (int8_t)((int)paint - MAP_PAINTS);
        desc.hooks[0] = hooks[COMMON];
        desc.hooks[1] = hooks[PAINTS[paint].hook];
        desc.parameters[MAP_OWN_PARAMETERS].x = PAINTS[paint].variant;
        for (dio_slot slot = DIO_SLOT_BASE_COLOR + 1; slot < DIO_SLOT_COUNT; slot++) {
            desc.slots[slot].sampler = (dio_sampler){
                DIO_WRAP_CLAMP, DIO_WRAP_CLAMP,
                .between_mips = slot == DIO_SLOT_METALLIC_ROUGHNESS ? DIO_FILTER_LINEAR : DIO_FILTER_NONE};
        }
        desc.slots[DIO_SLOT_BASE_COLOR].texture = painter->grain;
        desc.slots[DIO_SLOT_HOOK_1].texture = painter->table;
        painter->paints[paint] = dio_material_create(painter->assets, &desc);
        ok = !dio_is_null(painter->paints[paint]);
    }
    return ok;
}

bool dio_map_painter_open(map_painter *painter, dio_app *app) {
    painter->assets = dio_app_assets(app);
    painter->scene = dio_app_scene(app);
    painter->grain = dio_map_grain_create(painter->assets);
    bool ok = !dio_is_null(painter->grain) && dio_map_table_create(painter);
    dio_renderer_forgo_mips(dio_app_renderer(app), painter->table);
    dio_hook hooks[HOOK_COUNT];
    for (int i = 0; i < HOOK_COUNT; i++) {
        dio_hook_desc desc = HOOKS[i];
        desc.functions = DIO_MAP_SHADERS[i].text;
        hooks[i] = dio_hook_create(painter->assets, &desc);
        ok &= !dio_is_null(hooks[i]);
    }
    ok = ok && create_paints(painter, hooks);
    for (int i = 0; i < HOOK_COUNT; i++) {
        dio_release(painter->assets, hooks[i]);
    }
    dio_map_fill_palette(&painter->look);
    return ok;
}

void dio_map_painter_clear(map_painter *painter) {
    dio_map_clear_terrain(painter);
    dio_map_clear_woods(painter);
    dio_map_mask_clear(painter);
    painter->shown_sea = 0;
}

void dio_map_painter_close(map_painter *painter) {
    dio_map_painter_clear(painter);
    for (map_paint paint = 0; paint < MAP_PAINTS; paint++) {
        dio_release(painter->assets, painter->paints[paint]);
    }
    dio_release(painter->assets, painter->table);
    dio_release(painter->assets, painter->grain);
    dio_release(painter->assets, painter->woods.mesh);
    dio_release(painter->assets, painter->woods.texture);
    dio_array_free(&painter->masked);
}

/* Each opacity fades towards what the policy and the layers call for. */
static map_look next_look(map_look look, const map_tree *tree, const map_showing *showing) {
    const dio_map_style *style = showing->style;
    const map_policy *policy = showing->policy;
    float step = showing->step;
    uint32_t layers = style->layers;
    look.mode = (float)style->mode;
    look.exaggeration = style->exaggeration;
    look.hill_shading = style->hill_shading;
    look.point_radians = showing->point_radians;
    look.pixel_ratio = showing->pixel_ratio;
    look.sun = (dio_vec2){sinf(style->sun_azimuth), -cosf(style->sun_azimuth)};
    look.map_metres =
        (dio_vec2){(float)tree->size_km.x * MAP_METRES_PER_KM, (float)tree->size_km.y * MAP_METRES_PER_KM};
    look.water = map_fade(look.water, (layers & DIO_MAP_LAYER_WATER) != 0, step);
    look.wireframe = map_fade(look.wireframe, (layers & DIO_MAP_LAYER_WIREFRAME) != 0, step);
    look.influence = map_fade(look.influence, layers & DIO_MAP_LAYER_INFLUENCE ? policy->influence : 0, step);
    look.building_rise =
        map_fade(look.building_rise, (layers & DIO_MAP_LAYER_MARKERS) && policy->buildings, step);
    for (uint32_t tier = 0; tier < DIO_COUNT(look.borders); tier++) {
        bool shown = (layers & DIO_MAP_LAYER_BORDERS) && (policy->borders >> (DIO_MAP_REALM + tier) & 1);
        look.borders[tier] = map_fade(look.borders[tier], shown, step);
    }
    for (map_road road = 0; road < MAP_ROADS; road++) {
        look.roads[road] =
            map_fade(look.roads[road], (layers & DIO_MAP_LAYER_ROUTES) && (policy->roads >> road & 1), step);
    }
    for (map_band band = 1; band < MAP_BANDS; band++) {
        look.rivers[band - 1] = map_fade(look.rivers[band - 1], band <= showing->band, step);
    }
    return look;
}

bool dio_map_paint(map_painter *painter, map_stream *stream, const map_showing *showing,
                   dio_map_view_stats *stats) {
    map_look look = next_look(painter->look, &stream->catalog.tree, showing);
    painter->frame++;
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it is the bits that go to the GPU */
    painter->restyled = memcmp(&look, &painter->look, sizeof look) != 0;
    painter->reexaggerated = look.exaggeration != painter->look.exaggeration;
    painter->look = look;
    for (map_paint paint = 0; painter->restyled && paint < MAP_PAINTS; paint++) {
        dio_material_desc desc = dio_material_get_desc(painter->assets, painter->paints[paint]);
        memcpy(desc.parameters, &look, sizeof look);
        dio_material_update(painter->assets, painter->paints[paint], &desc);
    }
    stats->drawn[DIO_MAP_PASS_OVERLAY] = painter->painted_count;
    return dio_map_paint_terrain(painter, stream, showing->style->layers & DIO_MAP_LAYER_TERRAIN, stats) &&
           dio_map_paint_surfaces(painter, stream, showing, stats) &&
           dio_map_paint_woods(painter, stream, showing, stats);
}
