#include <diorama/app.h>

#define VIEW_FOV (35 * DIO_DEGREES)
#define VIEW_DIRECTION ((dio_vec3){0.55f, 0.36f, 1}) /* glTF models face +Z */

/* In radii of the subject. */
#define FLOOR_SIDE 8.0f
#define FLOOR_GAP 0.001f /* below it, so as not to fight with a floor of its own */
#define CLOSEST_ZOOM 0.02f
#define FARTHEST_ZOOM 60.0f

#define SHADOW_OPACITY 0.42f
#define SHADOW_REACH_OF_DISTANCE 8.0f

enum {
    POSES_SAMPLED = 6
};

static dio_entity lay_floor(dio_app *app, dio_dvec3 position, float side) {
    dio_assets *assets = dio_app_assets(app);
    dio_material_desc desc = dio_material_defaults();
    desc.shading = DIO_SHADING_SHADOW_CATCHER;
    desc.opacity = SHADOW_OPACITY;
    dio_material material = dio_material_create(assets, &desc);
    dio_mesh mesh = dio_is_null(material) ? (dio_mesh){0} : dio_mesh_plane(assets, side, side, material);
    dio_entity floor = dio_spawn(dio_app_scene(app), &(dio_spawn_desc){.position = position, .mesh = mesh});
    dio_release(assets, mesh);
    dio_release(assets, material);
    return floor;
}

/* Rounded to a power of two, so that shadows hold still through most of a zoom. */
static void fit_shadows(dio_scene *scene) {
    const dio_camera *camera = dio_scene_camera(scene);
    int exponent;
    frexpf(dio_vec3_length(dio_dvec3_delta(camera->eye, camera->target)) * SHADOW_REACH_OF_DISTANCE,
           &exponent);
    dio_scene_environment(scene)->shadow_distance = ldexpf(1, exponent);
}

void dio_viewer_stage(dio_viewer *viewer, dio_app *app, dio_bounds bounds) {
    dio_scene *scene = dio_app_scene(app);
    dio_despawn(scene, viewer->floor);
    *viewer = (dio_viewer){.bounds = bounds};
    if (dio_bounds_empty(bounds)) {
        return;
    }
    float radius = dio_vec3_length(dio_bounds_extent(bounds));
    viewer->orbit =
        (dio_orbit){.min_distance = radius * CLOSEST_ZOOM, .max_distance = radius * FARTHEST_ZOOM};
    dio_camera *camera = dio_scene_camera(scene);
    float fov = camera->lens.fov > 0 ? camera->lens.fov : VIEW_FOV;
    *camera = (dio_camera){.eye = dio_dvec3_offset((dio_dvec3){0}, VIEW_DIRECTION), .lens.fov = fov};
    dio_camera_frame(camera, dio_app_aspect(app), bounds);
    fit_shadows(scene);

    dio_dvec3 position = dio_bounds_center(bounds);
    position.y = bounds.min.y - radius * FLOOR_GAP;
    viewer->floor = lay_floor(app, position, radius * FLOOR_SIDE);
}

void dio_viewer_update(dio_viewer *viewer, dio_app *app, float seconds) {
    dio_scene *scene = dio_app_scene(app);
    dio_orbit_update(&viewer->orbit, dio_scene_camera(scene), dio_app_input(app), seconds);
    if (!dio_bounds_empty(viewer->bounds)) {
        fit_shadows(scene);
    }
}

dio_bounds dio_viewer_play(dio_app *app, dio_entity entity, dio_model model, const dio_play_desc *play) {
    dio_scene *scene = dio_app_scene(app);
    dio_bounds bounds = DIO_BOUNDS_EMPTY;
    uint32_t clip;
    if (play->clip && !play->paused &&
        dio_model_find(dio_app_assets(app), model, DIO_MODEL_CLIPS, play->clip, &clip, NULL)) {
        float seconds = dio_model_clip_seconds(dio_app_assets(app), model, clip);
        for (int pose = 1; pose <= POSES_SAMPLED; pose++) {
            float time = seconds * (float)pose / POSES_SAMPLED;
            dio_entity_play(scene, entity,
                            &(dio_play_desc){.clip = play->clip, .time = time, .once = true, .paused = true});
            bounds = dio_bounds_union(bounds, dio_entity_bounds(scene, entity));
        }
    }
    if (play->clip) {
        dio_entity_play(scene, entity, play);
    }
    return dio_bounds_union(bounds, dio_entity_bounds(scene, entity));
}
