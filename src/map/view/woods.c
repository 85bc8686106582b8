/* Keeps the groves that are near the eye and in view planted, each as an entity. */
#include "map/view/painter.h"

#include "asset/texture.h"
#include "base/noise.h"
#include "render/renderer.h"

#define REACH_M 3600.0f /* shaders/tree.glsl has shrunk a tree to nothing by then */
#define CROWN_M 40.0f   /* and no tree or shadow reaches farther from its site */

enum {
    TEXTURE_WIDTH = 256,
    ROWS_PER_GROVE = MAP_GROVE_SITES * sizeof(map_sapling) / 4 / TEXTURE_WIDTH,
    PLANTINGS_PER_FRAME = 3
};

static const map_paint TREE_PAINTS[] = {MAP_PAINT_TREE, MAP_PAINT_TREE_SHADOW};

/* Four vertices at each site, for the shader to spread. Their heights only give the mesh its bounds. */
static dio_mesh create_mesh(dio_assets *assets) {
    static const uint32_t CORNERS[] = {0, 1, 2, 2, 1, 3};
    dio_arena arena = {0};
    dio_mesh_desc desc = {4 * MAP_GROVE_SITES, .index_count = 6 * MAP_GROVE_SITES};
    dio_vec3 *positions = dio_arena_new(&arena, dio_vec3, desc.vertex_count);
    dio_vec2 *uvs = dio_arena_new(&arena, dio_vec2, desc.vertex_count);
    dio_vec4 *traits = dio_arena_new(&arena, dio_vec4, desc.vertex_count);
    uint32_t *indices = dio_arena_new(&arena, uint32_t, desc.index_count);
    for (uint32_t i = 0; !arena.failed && i < desc.vertex_count; i++) {
        uint32_t site = i / 4;
        dio_vec2 place = dio_map_tree_site(site);
        dio_splitmix random = {~site};
        positions[i] = (dio_vec3){place.x, (float)(i >> 1 & 1), place.y};
        uvs[i] = (dio_vec2){i & 1 ? 1 : -1, i & 2 ? 1 : -1};
        traits[i] = (dio_vec4){(float)site, dio_splitmix_range(&random, 0, 1)};
    }
    for (uint32_t i = 0; !arena.failed && i < desc.index_count; i++) {
        indices[i] = i / 6 * 4 + CORNERS[i % 6];
    }
    desc.positions = positions;
    desc.uvs = uvs;
    desc.colors = traits;
    desc.indices = indices;
    dio_mesh mesh = arena.failed ? (dio_mesh){0} : dio_mesh_create(assets, &desc);
    dio_arena_free(&arena);
    return mesh;
}

/* A view that never comes down to the trees pays nothing for them. */
static bool prepare(map_painter *painter, dio_app *app) {
    map_woods *woods = &painter->woods;
    woods->mesh = dio_is_null(woods->mesh) ? create_mesh(painter->assets) : woods->mesh;
    if (dio_is_null(woods->texture)) {
        woods->texture = dio_texture_create(
            painter->assets,
            &(dio_texture_desc){TEXTURE_WIDTH, ROWS_PER_GROVE * MAP_MOST_GROVES, .linear = true});
        if (dio_is_null(woods->texture)) {
            return false;
        }
        dio_renderer_forgo_mips(dio_app_renderer(app), woods->texture);
        for (size_t i = 0; i < DIO_COUNT(TREE_PAINTS); i++) {
            dio_material_desc desc = dio_material_get_desc(painter->assets, painter->paints[TREE_PAINTS[i]]);
            desc.slots[DIO_SLOT_HOOK_0].texture = woods->texture;
            dio_material_update(painter->assets, painter->paints[TREE_PAINTS[i]], &desc);
        }
    }
    return !dio_is_null(woods->mesh);
}

static uint32_t first_row(const map_painter *painter, const map_grove *grove) {
    return (uint32_t)(grove - painter->woods.groves) * ROWS_PER_GROVE;
}

static void hide(map_painter *painter, map_grove *grove) {
    if (!dio_is_null(grove->entity)) {
        dio_despawn(painter->scene, grove->entity);
        grove->entity = (dio_entity){0};
    }
}

static bool show(map_painter *painter, map_grove *grove) {
    float scale = painter->look.exaggeration;
    dio_spawn_desc desc = {
        .position = {grove->x * (double)MAP_GROVE_M, grove->lowest_m * scale, grove->y * (double)MAP_GROVE_M},
        .scale = {1, dio_maxf(grove->highest_m - grove->lowest_m, 1) * scale, 1},
        .mesh = painter->woods.mesh};
    desc.material = painter->paints[MAP_PAINT_TREE];
    grove->entity = dio_spawn(painter->scene, &desc);
    if (dio_is_null(grove->entity)) {
        return false;
    }
    dio_entity_set_casts_shadow(painter->scene, grove->entity, false);
    dio_entity_set_data(painter->scene, grove->entity,
                        (dio_vec4){(float)first_row(painter, grove), grove->lowest_m});
    desc = (dio_spawn_desc){
        .parent = grove->entity, .mesh = desc.mesh, .material = painter->paints[MAP_PAINT_TREE_SHADOW]};
    return !dio_is_null(dio_spawn(painter->scene, &desc));
}

/* Its own slot, or else the one that has been out of view for longest, emptied. NULL if all are in view. */
static map_grove *slot_for(map_painter *painter, int32_t x, int32_t y) {
    map_grove *oldest = painter->woods.groves;
    for (map_grove *grove = oldest; grove < painter->woods.groves + MAP_MOST_GROVES; grove++) {
        if (grove->sources && grove->x == x && grove->y == y) {
            return grove;
        }
        oldest = grove->frame < oldest->frame ? grove : oldest;
    }
    if (oldest->frame == painter->frame) {
        return NULL;
    }
    hide(painter, oldest);
    *oldest = (map_grove){x, y};
    return oldest;
}

static dio_map_point corner_of(int32_t x, int32_t y) {
    return (dio_map_point){x * (double)MAP_GROVE_M / MAP_METRES_PER_KM,
                           y * (double)MAP_GROVE_M / MAP_METRES_PER_KM};
}

static void plant(map_painter *painter, const map_stream *stream, map_grove *grove, uint64_t sources) {
    map_planting planting;
    dio_map_plant(stream, &dio_texture_data_of(painter->assets, painter->grain)->image.pixels,
                  corner_of(grove->x, grove->y), &planting);
    hide(painter, grove);
    *grove = (map_grove){grove->x,       grove->y,          sources,           grove->frame,
                         planting.trees, planting.lowest_m, planting.highest_m};
    dio_texture_update(painter->assets, painter->woods.texture,
                       (dio_rect){0, first_row(painter, grove), TEXTURE_WIDTH, ROWS_PER_GROVE},
                       (const uint8_t *)planting.sites);
}

/* The ground within a grove is taken to be no steeper than one in two. */
static bool is_in_view(const map_ground ground, const dio_camera *camera, const dio_camera_basis *basis,
                       int32_t x, int32_t y) {
    const float HALF_M = MAP_GROVE_M / 2 + CROWN_M;
    dio_map_point corner = corner_of(x, y);
    double half_km = MAP_GROVE_M / 2 / MAP_METRES_PER_KM;
    dio_map_point middle = {corner.x + half_km, corner.y + half_km};
    dio_vec3 center = dio_dvec3_delta(
        (dio_dvec3){middle.x * MAP_METRES_PER_KM, camera->eye.y, middle.y * MAP_METRES_PER_KM}, camera->eye);
    if (dio_vec3_length(center) > REACH_M + HALF_M) {
        return false;
    }
    center.y = (float)(dio_map_surface_place(ground, middle).y - camera->eye.y);
    return dio_vec3_length(center) < REACH_M + HALF_M &&
           dio_map_in_frustum(basis, center, (dio_vec3){HALF_M, HALF_M / 2 * ground.exaggeration, HALF_M}, 1);
}

/* `plantings` is how many more this frame may have. */
static bool tend(map_painter *painter, const map_stream *stream, int32_t x, int32_t y, uint32_t *plantings) {
    uint64_t sources = dio_map_grove_sources(stream, corner_of(x, y));
    map_grove *grove = sources ? slot_for(painter, x, y) : NULL;
    if (!grove) {
        return true;
    }
    if (!prepare(painter, stream->app)) {
        return false;
    }
    grove->frame = painter->frame;
    if (grove->sources != sources && *plantings > 0) {
        --*plantings;
        plant(painter, stream, grove, sources);
    }
    if (painter->reexaggerated) {
        hide(painter, grove);
    }
    return grove->trees == 0 || !dio_is_null(grove->entity) || show(painter, grove);
}

/* Rings about the eye, so that the nearest are planted first. */
static bool tend_all(map_painter *painter, const map_stream *stream, const map_showing *showing) {
    const int32_t RINGS = (int32_t)(REACH_M / MAP_GROVE_M) + 1;
    const dio_camera *camera = dio_scene_camera(painter->scene);
    map_ground ground = {stream, painter->look.exaggeration};
    dio_camera_basis basis = dio_camera_basis_of(camera, dio_app_aspect(stream->app));

    /* The nearest ground in view is about where the foot of the screen comes down to the target's height. */
    dio_vec3 foot = dio_vec3_normalize(dio_vec3_add_scaled(basis.forward, basis.up, -basis.half_size.y));
    if (camera->eye.y - camera->target.y > -foot.y * (REACH_M + MAP_GROVE_M)) {
        return true;
    }
    int32_t eye_x = (int32_t)floor(camera->eye.x / MAP_GROVE_M);
    int32_t eye_y = (int32_t)floor(camera->eye.z / MAP_GROVE_M);
    uint32_t plantings = showing->real_time ? PLANTINGS_PER_FRAME : MAP_MOST_GROVES;
    bool ok = true;
    for (int32_t ring = 0; ring <= RINGS; ring++) {
        for (int32_t y = eye_y - ring; y <= eye_y + ring; y++) {
            int32_t step = y == eye_y - ring || y == eye_y + ring ? 1 : 2 * ring;
            for (int32_t x = eye_x - ring; ok && x <= eye_x + ring; x += step) {
                ok = !is_in_view(ground, camera, &basis, x, y) || tend(painter, stream, x, y, &plantings);
            }
        }
    }
    return ok;
}

bool dio_map_paint_woods(map_painter *painter, const map_stream *stream, const map_showing *showing,
                         dio_map_view_stats *stats) {
    bool grown = painter->look.building_rise > 0 && showing->style->mode == DIO_MAP_GEOGRAPHY &&
                 (showing->style->layers & DIO_MAP_LAYER_TERRAIN);
    bool ok = !grown || tend_all(painter, stream, showing);
    for (map_grove *grove = painter->woods.groves; grove < painter->woods.groves + MAP_MOST_GROVES; grove++) {
        if (grove->frame != painter->frame) {
            hide(painter, grove);
        }
        stats->drawn[DIO_MAP_PASS_MARKER] += !dio_is_null(grove->entity);
    }
    return ok;
}

void dio_map_clear_woods(map_painter *painter) {
    for (uint32_t i = 0; i < MAP_MOST_GROVES; i++) {
        hide(painter, &painter->woods.groves[i]);
        painter->woods.groves[i] = (map_grove){0};
    }
}
