#include "sim/yard.h"

enum {
    SHEET_CELLS = 8
};

#define RAMP_METRES 20.0f

yard yard_open(bool with_bodies, float ticks_a_second) {
    yard y = {.tick = 1 / ticks_a_second, .settings = dio_character_defaults()};
    if (with_bodies) {
        dio_physics_desc desc = dio_physics_defaults();
        desc.tick = y.tick;
        y.physics = dio_physics_create(&desc, NULL);
        assert_non_null(y.physics);
        y.query = dio_physics_query(y.physics);
    } else {
        y.collision = dio_collision_create();
        assert_non_null(y.collision);
        y.query = dio_collision_query(y.collision);
    }
    yard_box(&y, (dio_dvec3){0, -0.5, 0}, (dio_vec3){5000, 0.5f, 5000});
    return y;
}

void yard_close(yard *y) {
    dio_collision_destroy(y->collision);
    dio_physics_destroy(y->physics);
}

dio_character_settings yard_tiny_settings(void) {
    dio_character_settings settings = dio_character_defaults();
    settings.radius = 0.16f;
    settings.half_height = 0.2f;
    settings.speed = 1.9f;
    settings.step_height = 0.17f;
    settings.jump_speed = 2.8f;
    settings.gravity = 4.1692f;
    return settings;
}

dio_body_desc yard_crate(dio_dvec3 position, float half_side) {
    dio_body_desc desc = dio_body_defaults();
    desc.kind = DIO_BODY_DYNAMIC;
    desc.shape = (dio_shape_desc){DIO_SHAPE_BOX, .half_extents = {half_side, half_side, half_side}};
    desc.position = position;
    return desc;
}

dio_body yard_body(yard *y, dio_body_desc desc) {
    dio_error error;
    dio_body body = dio_body_add(y->physics, &desc, &error);
    if (dio_is_null(body)) {
        fail_msg("%s", error.message);
    }
    return body;
}

dio_collider yard_add(yard *y, dio_shape_desc shape, dio_pose pose) {
    if (y->collision) {
        dio_collider collider =
            dio_collider_add(y->collision, &(dio_collider_desc){shape, pose.position, pose.rotation}, NULL);
        assert_false(dio_is_null(collider));
        return collider;
    }
    dio_body_desc desc = dio_body_defaults();
    desc.kind = DIO_BODY_KINEMATIC;
    desc.shape = shape;
    desc.position = pose.position;
    desc.rotation = pose.rotation;
    return dio_body_collider(yard_body(y, desc));
}

dio_collider yard_box(yard *y, dio_dvec3 center, dio_vec3 half_extents) {
    return yard_add(y, (dio_shape_desc){DIO_SHAPE_BOX, .half_extents = half_extents}, (dio_pose){center});
}

void yard_move(yard *y, dio_collider collider, dio_pose pose) {
    assert_true(y->collision ? dio_collider_move(y->collision, collider, pose)
                             : dio_body_move(y->physics, dio_collider_body(collider), pose));
}

static void add_sheet(yard *y, dio_vec3 top, float half_width) {
    static const int CORNERS[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    dio_vec3 points[SHEET_CELLS * SHEET_CELLS * 6];
    uint32_t count = 0;
    for (int cell = 0; cell < SHEET_CELLS * SHEET_CELLS; cell++) {
        for (int i = 0; i < 6; i++) {
            int along = cell / SHEET_CELLS + CORNERS[i][0];
            int across = cell % SHEET_CELLS + CORNERS[i][1];
            points[count] = dio_vec3_scale(top, (float)along / SHEET_CELLS);
            points[count++].z = half_width * (2.0f * across / SHEET_CELLS - 1);
        }
    }
    yard_add(y, (dio_shape_desc){DIO_SHAPE_MESH, .points = points, count}, (dio_pose){0});
}

void yard_ramp(yard *y, dio_shape_kind kind, float degrees, float half_width) {
    dio_quat tilt = dio_quat_axis_angle((dio_vec3){0, 0, 1}, degrees * DIO_DEGREES);
    dio_vec3 top = dio_quat_rotate(tilt, (dio_vec3){RAMP_METRES, 0, 0});
    float w = half_width;
    const dio_vec3 wedge[] = {{0, 0, -w},    {0, 0, w},          {top.x, 0, -w},
                              {top.x, 0, w}, {top.x, top.y, -w}, {top.x, top.y, w}};
    if (kind == DIO_SHAPE_BOX) {
        dio_shape_desc slab = {kind, {RAMP_METRES / 2, -1, 0}, {RAMP_METRES / 2, 1, w}};
        yard_add(y, slab, (dio_pose){.rotation = tilt});
    } else if (kind == DIO_SHAPE_HULL) {
        yard_add(y, (dio_shape_desc){kind, .points = wedge, 6}, (dio_pose){0});
    } else {
        add_sheet(y, top, w);
    }
}

void yard_place(yard *y, dio_dvec3 feet) {
    feet.y += (double)y->settings.radius + y->settings.half_height;
    dio_character_teleport(&y->hero, feet);
    if (y->physics) {
        dio_body_remove(y->physics, y->presence);
        y->presence = yard_body(y, dio_body_for_character(&y->settings, feet));
        y->settings.self = dio_body_collider(y->presence);
    }
    yard_tick(y, (dio_character_input){0});
}

void yard_tick(yard *y, dio_character_input input) {
    if (y->physics) {
        assert_true(dio_physics_step(y->physics));
    }
    if (y->hero.position.y != 0) { /* it has been placed */
        dio_character_step(&y->hero, &y->settings, &input, &y->query, y->tick);
    }
    if (y->physics) {
        dio_body_move(y->physics, y->presence, dio_character_blended_pose(&y->hero, 1));
    }
}

void yard_run(yard *y, dio_character_input input, float seconds) {
    for (long i = lroundf(seconds / y->tick); i > 0; i--) {
        yard_tick(y, input);
    }
}

double yard_feet(const yard *y) {
    return y->hero.position.y - y->settings.radius - y->settings.half_height;
}

dio_character_input yard_towards(float degrees) {
    return (dio_character_input){
        .direction = {dio_cos(degrees * DIO_DEGREES), 0, dio_sin(degrees * DIO_DEGREES)}};
}
