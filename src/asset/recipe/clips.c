/* A recipe's clips. Their keys are relative to each node's rest pose. */
#include "asset/recipe/recipe.h"

#include "base/memory.h"

#define MOST_DEGREES_PER_KEY 90 /* rotations blend the short way round, so longer turns get more keys */

enum {
    MOST_KEYS = 65536
};

static const char *const KEYS[] = {"move", "turn", "scale", "seconds", "times", "stepped", NULL};

typedef struct channel {
    dio_track_path path; /* and the index of its name in KEYS */
    bool stepped;
    DIO_ARRAY(float) times;
    DIO_ARRAY(dio_vec3) values;
} channel;

static void add_key(dio_recipe *recipe, const dio_json *at, channel *c, float time, dio_vec3 value) {
    uint32_t count = c->values.count;
    float from_time = count ? c->times.items[count - 1] : time;
    dio_vec3 from = count ? c->values.items[count - 1] : value;
    dio_vec3 change = dio_vec3_sub(value, from);
    bool turning = c->path == DIO_TRACK_ROTATION && !c->stepped;
    float pieces = turning ? dio_maxf(ceilf(dio_vec3_length(change) / MOST_DEGREES_PER_KEY), 1) : 1;
    dio_recipe_within(recipe, at, (float)count + pieces <= MOST_KEYS, MOST_KEYS, "keys");
    for (uint32_t i = 1; dio_recipe_going(recipe) && (float)i <= pieces; i++) {
        float share = (float)i / pieces;
        dio_recipe_have_memory(recipe,
                               dio_array_push(&c->times, dio_lerp(from_time, time, share)) &&
                                   dio_array_push(&c->values, dio_vec3_add_scaled(from, change, share)));
    }
}

static void read_channel(dio_recipe *recipe, const dio_json *track, channel *c) {
    dio_vec3 (*const readers[])(const dio_json *, const char *) = {dio_recipe_offset, dio_recipe_degrees,
                                                                   dio_recipe_scale};
    dio_json values = dio_json_array(track, KEYS[c->path]);
    dio_json times = dio_json_array(track, "times");
    uint32_t count = dio_json_length(&values);
    if (values.value && times.value && dio_json_length(&times) != count) {
        dio_json_invalid(&values, NULL, "there are %u values for %u times", count, dio_json_length(&times));
        return;
    }
    float interval = count ? dio_json_float(track, "seconds", 1) / (float)DIO_MAX(count - 1, 1) : 0;
    dio_json time = dio_json_first(&times);
    dio_json_each (value, &values) {
        add_key(recipe, &value, c, dio_json_float(&time, NULL, interval * (float)value.index),
                readers[c->path](&value, NULL));
        if (time.value) {
            dio_json_next(&time);
        }
    }
}

static void add_channel(dio_recipe *recipe, const dio_json *track, const dio_trs *rest, channel *c) {
    dio_keys_desc keys = {track->parent->key, track->key, c->values.count, c->times.items,
                          .stepped = c->stepped};
    dio_quat *rotations = dio_alloc(keys.key_count, sizeof *rotations);
    if (!dio_recipe_have_memory(recipe, rotations != NULL)) {
        return;
    }
    for (uint32_t i = 0; i < keys.key_count; i++) {
        dio_vec3 *value = &c->values.items[i];
        if (c->path == DIO_TRACK_TRANSLATION) {
            *value = dio_vec3_add(*value, dio_f4_to_vec3(rest->translation));
        } else if (c->path == DIO_TRACK_ROTATION) {
            rotations[i] = dio_quat_mul(dio_f4_to_quat(rest->rotation), dio_recipe_rotation(*value));
        }
    }
    keys.positions = c->path == DIO_TRACK_TRANSLATION ? c->values.items : NULL;
    keys.rotations = c->path == DIO_TRACK_ROTATION ? rotations : NULL;
    keys.scales = c->path == DIO_TRACK_SCALE ? c->values.items : NULL;
    dio_builder_keys(recipe->builder, &keys);
    dio_free(rotations);
    dio_recipe_built(recipe, track);
}

static void add_track(dio_recipe *recipe, const dio_json *track) {
    uint32_t node = dio_builder_require(recipe->builder, DIO_BUILT_NODE, track->key);
    if (!dio_recipe_built(recipe, track) || !dio_json_expect_object(track)) {
        return;
    }
    dio_json_check_keys(track, KEYS);
    bool stepped = dio_json_bool(track, "stepped", false);
    uint32_t keys = 0;
    for (dio_track_path path = DIO_TRACK_TRANSLATION; path <= DIO_TRACK_SCALE; path++) {
        channel c = {path, stepped};
        read_channel(recipe, track, &c);
        if (c.values.count > 0 && dio_recipe_going(recipe)) {
            add_channel(recipe, track, &recipe->builder->nodes.items[node].local, &c);
        }
        keys += c.values.count;
        dio_array_free(&c.times);
        dio_array_free(&c.values);
    }
    recipe->work += keys;
    if (dio_recipe_within(recipe, track, recipe->work <= RECIPE_MAX_PIECES, RECIPE_MAX_PIECES,
                          "pieces and keys") &&
        keys == 0 && dio_recipe_going(recipe)) {
        dio_json_invalid(track, NULL, "it needs keys in move, turn or scale");
    }
}

void dio_recipe_add_clips(dio_recipe *recipe, const dio_json *root) {
    dio_json clips = dio_json_object(root, "clips");
    dio_json_each (clip, &clips) {
        if (!dio_json_expect_object(&clip)) {
            continue;
        }
        dio_json_each (track, &clip) {
            if (dio_recipe_going(recipe)) {
                add_track(recipe, &track);
            }
        }
    }
}
