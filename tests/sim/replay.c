/* Plays 10,000 scripted ticks of turning and jumping, and prints the character's hash, state and ground at
 * each. wasm.test.js runs it on the desktop and in wasm. */
#include "base/noise.h"

#include <diorama/character.h>

#include <inttypes.h>
#include <stdio.h>

enum {
    TICKS = 10000,
    OBSTACLES = 30,
    BOWL_SIDE = 25,
    BOWL_USER = 1,
    PLATFORM_USER = 2,
    OBSTACLE_USER = 3,
};

static const dio_vec3 UP = {0, 1, 0};

static dio_vec3 bowl_point(int column, int row) {
    float x = column - 12.0f;
    float z = row - 12.0f;
    float rim = dio_maxf(dio_vec3_length((dio_vec3){x, 0, z}) - 8, 0);
    return (dio_vec3){x, 0.3f * dio_sin(x) * dio_cos(z) + rim * rim, z};
}

static dio_collider add_bowl(dio_collision *set) {
    static const int CORNERS[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    static dio_vec3 points[BOWL_SIDE * BOWL_SIDE * 6];
    for (int i = 0; i < BOWL_SIDE * BOWL_SIDE * 6; i++) {
        points[i] = bowl_point(i / 6 % BOWL_SIDE + CORNERS[i % 6][0], i / 6 / BOWL_SIDE + CORNERS[i % 6][1]);
    }
    dio_shape_desc mesh = {DIO_SHAPE_MESH, .points = points, BOWL_SIDE * BOWL_SIDE * 6};
    return dio_collider_add(set, &(dio_collider_desc){mesh, .user = BOWL_USER}, NULL);
}

static void add_obstacles(dio_collision *set, dio_splitmix *random) {
    static const dio_vec3 WEDGE[] = {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {1, 1, -1}, {1, 1, 1}};
    for (int i = 0; i < OBSTACLES; i++) {
        float size = dio_splitmix_range(random, 0.2f, 0.7f);
        float reach = dio_splitmix_range(random, 3.5f, 8);
        dio_collider_desc desc = {
            .shape = {DIO_SHAPE_BOX + i % 5, {0}, {1, size, 0.5f}, size, 0.4f, WEDGE, 6},
            .position = {reach * dio_cos(i), 0, reach * dio_sin(i)},
            .rotation =
                dio_quat_mul(dio_quat_axis_angle(UP, i), dio_quat_axis_angle((dio_vec3){1, 0, 0}, size)),
            .user = OBSTACLE_USER,
        };
        dio_collider_add(set, &desc, NULL);
    }
}

int main(void) {
    dio_collision *set = dio_collision_create();
    if (!set || dio_is_null(add_bowl(set))) {
        return 1;
    }
    dio_splitmix random = {26};
    add_obstacles(set, &random);
    dio_shape_desc disc = {DIO_SHAPE_CYLINDER, .radius = 2.5f, .half_height = 0.2f};
    dio_collider platform = dio_collider_add(set, &(dio_collider_desc){disc, .user = PLATFORM_USER}, NULL);

    dio_query world = dio_collision_query(set);
    dio_character_settings settings = dio_character_defaults();
    dio_character hero = {0};
    dio_character_teleport(&hero, (dio_dvec3){1, 2, 0});
    dio_character_input input = {0};
    float bearing = 0;
    float turn = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        dio_pose pose = {{0, 0.3 + 0.2 * dio_sin(tick / 40.0f), 0}, dio_quat_axis_angle(UP, tick / 50.0f)};
        dio_collider_move(set, platform, pose);
        if (tick % 20 == 0) {
            turn = dio_splitmix_range(&random, -0.1f, 0.1f);
            input.jump = dio_splitmix_below(&random, 4) == 0;
        }
        bearing += turn;
        input.direction = (dio_vec3){dio_cos(bearing), 0, dio_sin(bearing)};
        dio_character_step(&hero, &settings, &input, &world, 1.0f / 60);
        printf("%016" PRIx64 " %s %d\n", dio_character_hash(&hero, 0), dio_character_state_name(hero.state),
               (int)hero.ground_user);
    }
    dio_collision_destroy(set);
    return dio_memory_get_stats().live_bytes != 0;
}
