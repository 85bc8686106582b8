/* The causes that lie in the view: where the camera points, and what rays from it meet first. */
#include "app/explain.h"

#include "base/memory.h"
#include "scene/camera.h"

enum {
    RAYS_ACROSS = 15,
    MOST_SUSPECTS = 16
};

typedef struct suspect {
    dio_entity entity;
    int rays;
    float distance;
    float subject_distance;
} suspect;

typedef struct evidence {
    suspect suspects[MOST_SUSPECTS];
    int clear_rays, back_rays;
} evidence;

/* The bounds are out of view if all their corners are past one plane. */
static bool blame_direction(dio_inquiry *inquiry, dio_vec2 *low, dio_vec2 *high) {
    static const char *const SIDES[] = {
        "behind the camera",         "to the left", "to the right", "above", "below", "beyond the far plane",
        "nearer than the near plane"};
    const dio_camera *camera = &inquiry->scene->camera;
    dio_camera_basis basis = dio_camera_basis_of(camera, dio_app_aspect(inquiry->app));
    dio_bounds b = inquiry->bounds;
    unsigned past_all = ~0u;
    *low = (dio_vec2){1, 1};
    *high = (dio_vec2){0, 0};
    for (int i = 0; i < 8; i++) {
        dio_dvec3 corner = {i & 1 ? b.max.x : b.min.x, i & 2 ? b.max.y : b.min.y, i & 4 ? b.max.z : b.min.z};
        dio_vec3 offset = dio_dvec3_delta(corner, camera->eye);
        float depth = dio_vec3_dot(offset, basis.forward);
        float reach = basis.orthographic ? 1 : depth;
        float x = dio_vec3_dot(offset, basis.right) / basis.half_size.x;
        float y = dio_vec3_dot(offset, basis.up) / basis.half_size.y;
        past_all &= (depth <= 0) | (x < -reach) << 1 | (x > reach) << 2 | (y > reach) << 3 |
                    (y < -reach) << 4 | (camera->lens.far_plane > 0 && depth > camera->lens.far_plane) << 5 |
                    (depth < camera->lens.near_plane) << 6;
        dio_vec2 at = {dio_clamp(0.5f + x / reach / 2, 0, 1), dio_clamp(0.5f - y / reach / 2, 0, 1)};
        *low = depth > 0 ? (dio_vec2){dio_minf(low->x, at.x), dio_minf(low->y, at.y)} : (dio_vec2){0, 0};
        *high = depth > 0 ? (dio_vec2){dio_maxf(high->x, at.x), dio_maxf(high->y, at.y)} : (dio_vec2){1, 1};
    }
    inquiry->answer->distance = dio_vec3_length(dio_dvec3_delta(dio_bounds_center(b), camera->eye));
    return past_all &&
           dio_inquiry_conclude(inquiry, DIO_VERDICT_OUT_OF_VIEW, "is outside the view: %s, %.2f m away",
                                SIDES[__builtin_ctz(past_all)], inquiry->answer->distance);
}

/* What an author knows a mesh as: its model, or for a part without a name, the entity above it that has one.
 */
static dio_entity culprit_of(const dio_inquiry *inquiry, dio_entity mesh) {
    dio_entity owner = dio_entity_owner(inquiry->scene, mesh);
    if (dio_same(owner, dio_entity_owner(inquiry->scene, inquiry->entity))) {
        return mesh;
    }
    dio_entity named = owner;
    while (!dio_is_null(named) && !inquiry->scene->infos[named.index].name) {
        named = dio_entity_parent(inquiry->scene, named);
    }
    return dio_is_null(named) ? owner : named;
}

static void cast(const dio_inquiry *inquiry, dio_vec2 screen, evidence *found) {
    dio_scene *scene = inquiry->scene;
    dio_ray ray = dio_camera_ray(&scene->camera, dio_app_aspect(inquiry->app), screen);
    dio_hit subject;
    dio_hit first;
    if (!dio_scene_pick_among(scene, ray, (dio_pick_filter){inquiry->members}, &subject)) {
        found->back_rays +=
            dio_scene_pick_among(scene, ray, (dio_pick_filter){inquiry->members, true}, &subject);
        return;
    }
    if (!dio_scene_pick(scene, ray, &first) || inquiry->members[first.entity.index]) {
        found->clear_rays++;
        return;
    }
    dio_entity culprit = culprit_of(inquiry, first.entity);
    for (suspect *s = found->suspects; s < found->suspects + MOST_SUSPECTS; s++) {
        if (s->rays == 0 || dio_same(s->entity, culprit)) {
            bool nearer = s->rays == 0 || subject.distance < s->subject_distance;
            *s = (suspect){culprit, s->rays + 1, nearer ? first.distance : s->distance,
                           nearer ? subject.distance : s->subject_distance};
            return;
        }
    }
}

void dio_inquire_into_view(dio_inquiry *inquiry) {
    dio_vec2 low;
    dio_vec2 high;
    if (blame_direction(inquiry, &low, &high)) {
        return;
    }
    evidence found = {0};
    for (int row = 0; row < RAYS_ACROSS; row++) {
        for (int column = 0; column < RAYS_ACROSS; column++) {
            cast(inquiry,
                 (dio_vec2){dio_lerp(low.x, high.x, ((float)column + 0.5f) / RAYS_ACROSS),
                            dio_lerp(low.y, high.y, ((float)row + 0.5f) / RAYS_ACROSS)},
                 &found);
        }
    }
    const suspect *worst = found.suspects;
    for (const suspect *s = found.suspects; s < found.suspects + MOST_SUSPECTS; s++) {
        worst = s->rays > worst->rays ? s : worst;
    }
    float pixels = dio_minf((high.x - low.x) * (float)inquiry->app->desc.width,
                            (high.y - low.y) * (float)inquiry->app->desc.height);
    bool at_an_edge = low.x == 0 || low.y == 0 || high.x == 1 || high.y == 1;
    if (worst->rays > found.clear_rays) {
        inquiry->answer->cause = worst->entity;
        inquiry->answer->distance = worst->distance;
        dio_inquiry_conclude(
            inquiry, DIO_VERDICT_BEHIND,
            "is behind \"%.150s\", which is %.2f m from the camera; it is %.2f m away itself",
            dio_inquiry_id(inquiry, worst->entity), worst->distance, worst->subject_distance);
    } else if (found.clear_rays == 0 && found.back_rays > 0) {
        dio_inquiry_conclude(
            inquiry, DIO_VERDICT_FACING_AWAY,
            "is facing away: the camera sees only the backs of its triangles, or is inside it");
    } else if (found.clear_rays == 0 && at_an_edge) {
        dio_inquiry_conclude(inquiry, DIO_VERDICT_OUT_OF_VIEW, "is just outside the view, %s",
                             low.x == 0    ? "to the left"
                             : high.x == 1 ? "to the right"
                             : low.y == 0  ? "above"
                                           : "below");
    } else if (found.clear_rays == 0 || pixels < 2) {
        dio_inquiry_conclude(inquiry, DIO_VERDICT_TOO_SMALL,
                             "is too small or too thin to cover a pixel, %.2f m away",
                             inquiry->answer->distance);
    } else {
        dio_inquiry_conclude(inquiry, DIO_VERDICT_TRANSPARENT,
                             "is in clear view, but its alpha or a hook leaves nothing of it");
    }
}
