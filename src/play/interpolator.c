#include "scene/scene.h"

#include "base/memory.h"

#include <diorama/interpolator.h>

enum {
    MOVED_AT_ONCE = 256 /* few enough for their places to stay in the nearest cache */
};

/* What `show` reads. */
typedef struct motion {
    dio_dvec3 to;
    dio_vec3 back; /* to where it was in the snapshot before */
} motion;

typedef struct turn {
    dio_quat from, to;
} turn;

/* What `push` reads. */
typedef struct track {
    uint32_t id, kind;
    uint32_t seen;      /* the number of the last snapshot that had it */
    uint32_t successor; /* the track that came next in that one: a guess, which saves most look-ups */
} track;

/* The arrays are parallel. `turns` is empty unless the desc asks for it. */
struct dio_interpolator {
    dio_scene *scene;
    dio_interpolator_desc desc;
    uint32_t snapshot;
    dio_map indices;
    DIO_ARRAY(track) tracks;
    DIO_ARRAY(dio_entity) entities;
    DIO_ARRAY(motion) motions;
    DIO_ARRAY(turn) turns;
};

dio_interpolator *dio_interpolator_create(dio_scene *scene, const dio_interpolator_desc *desc) {
    dio_interpolator *interpolator = dio_copy(&(dio_interpolator){scene, *desc}, sizeof *interpolator);
    if (!interpolator) {
        dio_scene_fail_memory(scene);
    }
    return interpolator;
}

void dio_interpolator_destroy(dio_interpolator *interpolator) {
    if (!interpolator) {
        return;
    }
    for (uint32_t i = interpolator->tracks.count; i-- > 0;) {
        dio_despawn(interpolator->scene, interpolator->entities.items[i]);
    }
    dio_map_free(&interpolator->indices);
    dio_array_free(&interpolator->tracks);
    dio_array_free(&interpolator->entities);
    dio_array_free(&interpolator->motions);
    dio_array_free(&interpolator->turns);
    dio_free(interpolator);
}

static void begin_track(dio_interpolator *interpolator, uint32_t index, const dio_sample *sample) {
    interpolator->tracks.items[index] = (track){sample->id, sample->kind, interpolator->snapshot};
    interpolator->entities.items[index] =
        interpolator->desc.spawn(interpolator->desc.user, interpolator->scene, sample);
    interpolator->motions.items[index] = (motion){sample->position};
    if (interpolator->desc.turns) {
        dio_quat rotation = dio_quat_normalize(sample->rotation);
        interpolator->turns.items[index] = (turn){rotation, rotation};
    }
}

static uint32_t add_track(dio_interpolator *interpolator, const dio_sample *sample) {
    uint32_t index = interpolator->tracks.count;
    if (!dio_array_reserve(&interpolator->tracks, index + 1) ||
        !dio_array_reserve(&interpolator->entities, index + 1) ||
        !dio_array_reserve(&interpolator->motions, index + 1) ||
        !dio_array_reserve(&interpolator->turns, interpolator->desc.turns ? index + 1 : 0) ||
        !dio_map_put(&interpolator->indices, sample->id, index)) {
        return DIO_NONE;
    }
    interpolator->tracks.count++;
    begin_track(interpolator, index, sample);
    return index;
}

static void remove_track(dio_interpolator *interpolator, uint32_t index) {
    uint32_t last = --interpolator->tracks.count;
    dio_despawn(interpolator->scene, interpolator->entities.items[index]);
    dio_map_put(&interpolator->indices, interpolator->tracks.items[last].id, index);
    dio_map_remove(&interpolator->indices, interpolator->tracks.items[index].id);
    interpolator->tracks.items[index] = interpolator->tracks.items[last];
    interpolator->entities.items[index] = interpolator->entities.items[last];
    interpolator->motions.items[index] = interpolator->motions.items[last];
    if (interpolator->desc.turns) {
        interpolator->turns.items[index] = interpolator->turns.items[last];
    }
}

static void follow(dio_interpolator *interpolator, uint32_t index, const dio_sample *sample) {
    track *followed = &interpolator->tracks.items[index];
    if (followed->seen == interpolator->snapshot) {
        return;
    }
    if (followed->kind != sample->kind) {
        dio_despawn(interpolator->scene, interpolator->entities.items[index]);
        begin_track(interpolator, index, sample);
        return;
    }
    followed->seen = interpolator->snapshot;
    motion *moving = &interpolator->motions.items[index];
    dio_vec3 back = dio_dvec3_delta(moving->to, sample->position);
    float jump = interpolator->desc.jump;
    bool jumped = jump > 0 && dio_vec3_dot(back, back) > jump * jump;
    moving->to = sample->position;
    moving->back = jumped ? (dio_vec3){0} : back;
    if (interpolator->desc.turns) {
        turn *turning = &interpolator->turns.items[index];
        dio_quat rotation = dio_quat_normalize(sample->rotation);
        *turning = (turn){jumped ? rotation : turning->to, rotation};
    }
}

bool dio_interpolator_push(dio_interpolator *interpolator, const dio_sample *samples, uint32_t count) {
    bool ok = true;
    uint32_t previous = DIO_NONE;
    interpolator->snapshot++;
    for (uint32_t i = 0; i < count; i++) {
        const track *tracks = interpolator->tracks.items;
        uint32_t index = previous == DIO_NONE ? DIO_NONE : tracks[previous].successor;
        if ((index < interpolator->tracks.count && tracks[index].id == samples[i].id) ||
            dio_map_get(&interpolator->indices, samples[i].id, &index)) {
            follow(interpolator, index, &samples[i]);
        } else {
            index = add_track(interpolator, &samples[i]);
            ok &= index != DIO_NONE;
        }
        if (previous != DIO_NONE) {
            interpolator->tracks.items[previous].successor = index;
        }
        previous = index;
    }
    for (uint32_t i = interpolator->tracks.count; i-- > 0;) {
        if (interpolator->tracks.items[i].seen != interpolator->snapshot) {
            remove_track(interpolator, i);
        }
    }
    return ok || dio_scene_fail_memory(interpolator->scene);
}

void dio_interpolator_show(dio_interpolator *interpolator, float blend) {
    dio_dvec3 positions[MOVED_AT_ONCE];
    dio_quat rotations[MOVED_AT_ONCE];
    blend = dio_clamp(blend, 0, 1);
    for (uint32_t first = 0; first < interpolator->tracks.count; first += MOVED_AT_ONCE) {
        uint32_t count = DIO_MIN(MOVED_AT_ONCE, interpolator->tracks.count - first);
        for (uint32_t i = 0; i < count; i++) {
            const motion *moving = &interpolator->motions.items[first + i];
            positions[i] = dio_dvec3_offset(moving->to, dio_vec3_scale(moving->back, 1 - blend));
        }
        for (uint32_t i = 0; interpolator->desc.turns && i < count; i++) {
            const turn *turning = &interpolator->turns.items[first + i];
            rotations[i] = dio_quat_slerp(turning->from, turning->to, blend);
        }
        dio_scene_move(interpolator->scene, &interpolator->entities.items[first], positions,
                       interpolator->desc.turns ? rotations : NULL, count);
    }
}

dio_entity dio_interpolator_entity(const dio_interpolator *interpolator, uint32_t id) {
    uint32_t index;
    return dio_map_get(&interpolator->indices, id, &index) ? interpolator->entities.items[index]
                                                           : (dio_entity){0};
}
