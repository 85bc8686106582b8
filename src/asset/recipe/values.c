/* The values and checks that every part of a recipe shares. */
#include "asset/recipe/recipe.h"

bool dio_recipe_within(dio_recipe *recipe, const dio_json *at, bool ok, int limit, const char *things) {
    if (!ok && !recipe->stopped) {
        dio_json_problem(at, DIO_ERROR, DIO_ERROR_LIMIT, "this passes the limit of %d %s", limit, things);
        recipe->stopped = true;
    }
    return ok;
}

bool dio_recipe_built(dio_recipe *recipe, const dio_json *at) {
    dio_error *error = &recipe->builder->error;
    if (error->status == DIO_OK) {
        return true;
    }
    if (dio_recipe_have_memory(recipe, error->status != DIO_ERROR_MEMORY)) {
        dio_json_invalid(at, NULL, "%s", error->message);
        error->status = DIO_OK; /* to find the other problems too; nothing will be written */
    }
    return false;
}

bool dio_recipe_is_array(const dio_json *value) {
    return dio_json_get_type(value) == DIO_JSON_ARRAY;
}

bool dio_recipe_has(const dio_json *object, const char *key) {
    return dio_json_member(object, key).value != NULL;
}

/* Three numbers, or one that multiplies `spread`. */
static dio_vec3 read_vector(const dio_json *at, const char *key, dio_vec3 spread, float fallback) {
    dio_json value = key ? dio_json_member(at, key) : *at;
    if (!dio_recipe_is_array(&value)) {
        return dio_vec3_scale(spread, dio_json_float(&value, NULL, fallback));
    }
    float v[3] = {fallback, fallback, fallback};
    dio_json_floats(&value, NULL, v, 3);
    return (dio_vec3){v[0], v[1], v[2]};
}

dio_vec3 dio_recipe_offset(const dio_json *at, const char *key) {
    float v[3] = {0};
    dio_json_floats(at, key, v, 3);
    return (dio_vec3){v[0], v[1], v[2]};
}

dio_vec3 dio_recipe_degrees(const dio_json *at, const char *key) {
    return read_vector(at, key, (dio_vec3){0, 1, 0}, 0);
}

dio_vec3 dio_recipe_scale(const dio_json *at, const char *key) {
    return read_vector(at, key, (dio_vec3){1, 1, 1}, 1);
}

dio_quat dio_recipe_rotation(dio_vec3 degrees) {
    dio_quat roll = dio_quat_axis_angle((dio_vec3){0, 0, 1}, degrees.z * DIO_DEGREES);
    dio_quat pitch = dio_quat_axis_angle((dio_vec3){1, 0, 0}, degrees.x * DIO_DEGREES);
    dio_quat yaw = dio_quat_axis_angle((dio_vec3){0, 1, 0}, degrees.y * DIO_DEGREES);
    return dio_quat_mul(yaw, dio_quat_mul(pitch, roll));
}
