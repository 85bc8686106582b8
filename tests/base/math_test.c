#include "base/affine.h"
#include "base/noise.h"
#include "base/slerp.h"
#include "support/test.h"

#define CLOSE 1e-4

enum {
    ROUNDS = 2000
};

static dio_vec3 random_vector(dio_splitmix *random) {
    dio_vec3 v;
    v.x = dio_splitmix_range(random, -2, 2);
    v.y = dio_splitmix_range(random, -2, 2);
    v.z = dio_splitmix_range(random, -2, 2);
    return v;
}

static dio_quat random_rotation(dio_splitmix *random) {
    dio_vec3 axis = random_vector(random);
    return dio_quat_axis_angle(axis, dio_splitmix_range(random, -2 * DIO_PI, 2 * DIO_PI));
}

static dio_trs random_trs(dio_splitmix *random) {
    dio_trs trs;
    trs.translation = dio_f4_from_vec3(random_vector(random), 0);
    trs.rotation = dio_f4_from_quat(random_rotation(random));
    trs.scale = dio_f4_from_vec3(random_vector(random), 0);
    return trs;
}

static dio_vec3 apply_plainly(const dio_trs *trs, dio_vec3 point) {
    dio_vec3 scaled = {point.x * trs->scale[0], point.y * trs->scale[1], point.z * trs->scale[2]};
    return dio_vec3_add(dio_quat_rotate(dio_f4_to_quat(trs->rotation), scaled),
                        dio_f4_to_vec3(trs->translation));
}

static float distance(dio_vec3 a, dio_vec3 b) {
    return dio_vec3_length(dio_vec3_sub(a, b));
}

TEST(rotations_are_right_handed_and_look_down_negative_z) {
    dio_quat quarter = dio_quat_axis_angle((dio_vec3){0, 0, 5}, 90 * DIO_DEGREES);
    assert_near(distance(dio_quat_rotate(quarter, (dio_vec3){1, 0, 0}), (dio_vec3){0, 1, 0}), 0, CLOSE);
    dio_splitmix random = {6};
    for (int round = 0; round < ROUNDS; round++) {
        dio_vec3 forward = round == 0 ? (dio_vec3){0, 1, 0} : dio_vec3_normalize(random_vector(&random));
        dio_quat look = dio_quat_look(forward, (dio_vec3){0, 1, 0});
        assert_near(distance(dio_quat_rotate(look, (dio_vec3){0, 0, -1}), forward), 0, CLOSE);
        assert_near(dio_quat_rotate(look, (dio_vec3){1, 0, 0}).y, 0, CLOSE);
    }
}

TEST(transforms_compose_split_and_bound_like_plain_arithmetic) {
    dio_splitmix random = {7};
    for (int round = 0; round < ROUNDS; round++) {
        dio_trs outer = random_trs(&random);
        dio_trs inner = random_trs(&random);
        dio_vec3 point = random_vector(&random);
        dio_affine a = dio_affine_from_trs(&outer);
        dio_affine b = dio_affine_from_trs(&inner);
        dio_affine both = dio_affine_mul(&a, &b);
        dio_vec3 expected = apply_plainly(&outer, apply_plainly(&inner, point));
        assert_near(distance(dio_affine_point(&both, point), expected), 0, CLOSE);

        dio_trs split = dio_affine_to_trs(&a);
        assert_near(distance(apply_plainly(&split, point), apply_plainly(&outer, point)), 0, CLOSE);

        dio_box box = dio_affine_box(&both, &(dio_box){.extent = dio_f4_from_vec3(dio_vec3_abs(point), 0)});
        dio_f4 room = box.extent - dio_f4_abs(dio_f4_from_vec3(expected, 0) - box.center);
        assert_true(room[0] > -CLOSE && room[1] > -CLOSE && room[2] > -CLOSE);
    }
}

TEST(both_slerps_turn_the_short_way_at_constant_speed) {
    const double promised_radians = 0.002;
    dio_splitmix random = {8};
    for (int round = 0; round < ROUNDS; round++) {
        dio_quat from = random_rotation(&random);
        dio_vec3 axis = random_vector(&random);
        float angle = dio_splitmix_range(&random, 0, 0.999f * DIO_PI);
        float t = dio_splitmix_range(&random, 0, 1);
        dio_quat to = dio_quat_mul(dio_quat_axis_angle(axis, angle + round % 2 * 2 * DIO_PI), from);
        dio_quat expected = dio_quat_mul(dio_quat_axis_angle(axis, angle * t), from);
        dio_slerp_series series;
        dio_slerp_prepare(&series, t);
        dio_quat fast = dio_f4_to_quat(dio_slerp(&series, dio_f4_from_quat(from), dio_f4_from_quat(to)));
        dio_vec3 probe = dio_vec3_normalize(random_vector(&random));
        dio_vec3 goal = dio_quat_rotate(expected, probe);
        assert_near(distance(dio_quat_rotate(fast, probe), goal), 0, promised_radians);
        assert_near(distance(dio_quat_rotate(dio_quat_slerp(from, to, t), probe), goal), 0, promised_radians);
    }
}

TEST(our_trigonometry_is_within_a_rounding_of_the_c_librarys) {
    dio_splitmix random = {8};
    for (int round = 0; round < ROUNDS; round++) {
        float angle = dio_splitmix_range(&random, -1, 1) * (round % 2 ? 7 : 10000);
        assert_near(dio_sin(angle), sin((double)angle), 6e-8);
        assert_near(dio_cos(angle), cos((double)angle), 6e-8);
        assert_near(dio_wrap_angle(angle), atan2(sin((double)angle), cos((double)angle)), 2e-7);
        dio_vec3 v = random_vector(&random);
        assert_near(dio_atan2(v.y, v.x), atan2((double)v.y, (double)v.x), 2e-7);
    }
    assert_true(dio_sin(0) == 0 && dio_cos(0) == 1 && dio_atan2(0, 0) == 0 && dio_atan2(0, -1) == DIO_PI);
    assert_true(isnan(dio_sin(INFINITY)) && isnan(dio_cos(NAN)) && fabsf(dio_sin(1e30f)) <= 1);
}

RUN_TESTS(CASE(our_trigonometry_is_within_a_rounding_of_the_c_librarys),
          CASE(rotations_are_right_handed_and_look_down_negative_z),
          CASE(transforms_compose_split_and_bound_like_plain_arithmetic),
          CASE(both_slerps_turn_the_short_way_at_constant_speed))
