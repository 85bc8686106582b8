/* The land and its looks, from kinds.json and town.json. */
#include "town.h"

#include <stdio.h>
#include <string.h>

#define SUN_LEAN 0.55f /* so that the gate, which faces south, is lit by day */

enum {
    PATH_BYTES = 256
};

static dio_model built_in_model(void *user, dio_assets *assets, const char *key) {
    const town *t = user;
    char name[PATH_BYTES];
    snprintf(name, sizeof name, "models/%s.glb", key);
    return dio_model_open(assets, &(dio_model_desc){dio_app_path(t->app, name)});
}

dio_model scenery_model(town *t, const char *key) {
    return t->given.models ? dio_registry_model(t->assets, t->scenery.models, key, NULL)
                           : built_in_model(t, t->assets, key);
}

static void dress(void *finishes, const char *path, const char *name, dio_material_desc *material) {
    const char *file = strrchr(path, '/');
    if (strncmp(file ? file + 1 : path, "hero", strlen("hero")) == 0) {
        dio_finish_apply(finishes, DIO_FINISH_RIM, material);
    } else {
        dio_finishes_dress(finishes, path, name, material);
    }
}

/* The build's copy would be overwritten, so in a checkout the editor opens the source. */
static const char *layout_path(town *t) {
#ifdef TOWN_LAYOUT_SOURCE
    if (t->given.edit && !t->given.layout && dio_file_stamp(TOWN_LAYOUT_SOURCE)) {
        return TOWN_LAYOUT_SOURCE;
    }
#endif
    return t->given.layout ? t->given.layout : dio_app_path(t->app, "town.json");
}

void scenery_request(town *t) {
    scenery *s = &t->scenery;
    s->kinds_file = dio_data_open(t->assets, dio_app_path(t->app, "kinds.json"));
    s->layout_path = layout_path(t);
    s->layout_file = dio_data_open(t->assets, s->layout_path);
    s->models = dio_registry_create(t->assets, &(dio_registry_desc){t->given.models, built_in_model, t});
    s->finishes = dio_finishes_create(t->assets);
    dio_assets_set_dresser(t->assets, s->finishes ? dress : NULL, s->finishes);
}

static void read_looks(town *t, const dio_json *root) {
    scenery *s = &t->scenery;
    dio_json table = dio_json_object(root, "kinds");
    dio_json_each (kind, &table) {
        s->kinds[kind.index] = (dio_json){kind.value, .report = kind.report};
        fixtures_check_kind(&kind);
        s->map_colors[kind.index] = dio_json_member(&kind, "map").value
                                        ? dio_ui_color(dio_json_color(&kind, "map", (dio_color){0}))
                                        : 0;
        dio_json far = dio_json_object(&kind, "far");
        s->looks[kind.index] = (dio_prop_look){
            scenery_model(t, kind.key), dio_json_float(&far, "height", 0), dio_json_float(&far, "radius", 1),
            dio_json_color(&far, "color", (dio_color){0}), dio_json_bool(&far, "pointed", false)};
    }
}

bool scenery_read(town *t) {
    scenery *s = &t->scenery;
    const dio_json *kinds = dio_data_json(t->assets, s->kinds_file);
    const dio_json *layout = dio_data_json(t->assets, s->layout_file);
    if (!kinds || !layout) {
        return false;
    }
    s->plan = kinds->value && layout->value ? dio_land_plan_create(kinds, layout) : NULL;
    bool ok = s->plan && (s->kinds = dio_alloc(s->plan->kind_count + 1, sizeof *s->kinds)) &&
              (s->looks = dio_alloc(s->plan->kind_count + 1, sizeof *s->looks)) &&
              (s->map_colors = dio_alloc(s->plan->kind_count + 1, sizeof *s->map_colors));
    if (ok) {
        read_looks(t, kinds);
        fixtures_check_layout(t, s->plan, layout);
        s->plan->prop_count = t->given.edit ? 0 : s->plan->prop_count; /* the editor shows its own */
    }
    if (!dio_report_log(kinds->report) || !dio_report_log(layout->report)) {
        return false;
    }
    if (!ok) {
        dio_log(DIO_ERROR, "out of memory");
    }
    return ok;
}

bool scenery_build(town *t) {
    scenery *s = &t->scenery;
    s->own_land = t->session.client ? NULL : dio_land_create(s->plan);
    s->land = t->session.client ? dio_client_land(t->session.client) : s->own_land;
    bool ok =
        s->land &&
        (s->terrain = dio_terrain_create(t->scene, &(dio_terrain_desc){s->land, s->looks, &t->quality})) &&
        (s->grass = dio_grass_create(t->scene, s->land, &t->quality)) &&
        (s->atmosphere = dio_atmosphere_create(t->scene, &(dio_atmosphere_desc){&t->quality, SUN_LEAN}));
    if (!ok) {
        dio_log(DIO_ERROR, "out of memory");
        return false;
    }
    dio_query solids = dio_land_query(s->land);
    dio_atmosphere_set_roofs(s->atmosphere, &solids, DIO_LAND_LAYER_PROPS);
    return fixtures_build(t);
}

void scenery_update(town *t, dio_dvec3 focus, const dio_dvec3 *feet, uint32_t count, float seconds) {
    scenery *s = &t->scenery;
    bool at_once = s->mounted.builds == 0 || (dio_app_headless(t->app) && !t->paced);
    if (s->own_land) {
        dio_land_stream(s->own_land, focus, t->quality.detail_ring + 1, at_once ? UINT32_MAX : 1);
    } else {
        dio_client_set_ring(t->session.client, t->quality.detail_ring + 1);
    }
    dio_atmosphere_update(s->atmosphere, t->clock);
    dio_grass_update(s->grass, feet, count);
    for (uint32_t i = 0; i < s->pool_count; i++) {
        dio_water_update(s->pools[i], feet, count, seconds);
    }
    fixtures_light(t, focus);
    double left = DIO_MOUNT_SECONDS - (dio_clock() - t->frame_began); /* after chunks came, and grass grew */
    s->mounted = dio_terrain_update(s->terrain, focus, at_once ? 0 : fmax(left, 1e-6));
}

void scenery_destroy(town *t) {
    scenery *s = &t->scenery;
    for (uint32_t i = 0; i < s->pool_count; i++) {
        dio_water_destroy(s->pools[i]);
    }
    dio_atmosphere_destroy(s->atmosphere);
    dio_grass_destroy(s->grass);
    dio_terrain_destroy(s->terrain);
    dio_land_destroy(s->own_land);
    session_close(t);
    dio_land_plan_destroy(s->plan);
    dio_free(s->looks);
    dio_free(s->map_colors);
    dio_free(s->kinds);
    dio_assets_set_dresser(t->assets, NULL, NULL);
    dio_finishes_destroy(s->finishes);
}
