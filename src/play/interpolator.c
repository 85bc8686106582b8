#include "base/memory.h"
#include "scene/glide.h"

#include <diorama/interpolator.h>

typedef struct track {
    dio_glider glider;
    uint32_t id, kind;
    uint32_t seen;      /* the number of the last snapshot that had it */
    uint32_t successor; /* the track that came next in that one: a guess, which saves most look-ups */
} track;

typedef struct turn {
    dio_quat from, to;
} turn;

struct dio_interpolator {
    dio_scene *scene;
    dio_interpolator_desc desc;
    uint32_t lag; /* its texel in the pose table */
    dio_map indices;
    DIO_ARRAY(track) tracks;
    DIO_ARRAY(turn) turns; /* parallel to the tracks, if the desc asks for it */

    /* Of the snapshot that is being pushed. */
    uint32_t snapshot;
    uint32_t seen_count;
    uint32_t previous; /* the track of its last sample */
};

dio_interpolator *dio_interpolator_create(dio_scene *scene, const dio_interpolator_desc *desc) {
    dio_interpolator *interpolator = dio_new(dio_interpolator);
    uint32_t lag = interpolator ? dio_poses_take(scene, 1) : DIO_NONE;
    if (lag == DIO_NONE) {
        dio_free(interpolator);
        dio_scene_fail_memory(scene);
        return NULL;
    }
    *interpolator = (dio_interpolator){scene, *desc, lag, .previous = DIO_NONE};
    interpolator->desc.jump = desc->jump > 0 ? desc->jump : INFINITY;
    dio_interpolator_show(interpolator, 1);
    return interpolator;
}

void dio_interpolator_destroy(dio_interpolator *interpolator) {
    if (!interpolator) {
        return;
    }
    for (uint32_t i = interpolator->tracks.count; i-- > 0;) {
        dio_glider_end(interpolator->scene, &interpolator->tracks.items[i].glider);
    }
    dio_poses_release(interpolator->scene, interpolator->lag, 1);
    dio_map_free(&interpolator->indices);
    dio_array_free(&interpolator->tracks);
    dio_array_free(&interpolator->turns);
    dio_free(interpolator);
}

static void remove_track(dio_interpolator *interpolator, uint32_t index) {
    track *tracks = interpolator->tracks.items;
    uint32_t last = --interpolator->tracks.count;
    dio_glider_end(interpolator->scene, &tracks[index].glider);
    dio_map_put(&interpolator->indices, tracks[last].id, index);
    dio_map_remove(&interpolator->indices, tracks[index].id);
    tracks[index] = tracks[last];
    if (interpolator->desc.turns) {
        interpolator->turns.items[index] = interpolator->turns.items[last];
    }
}

/* DIO_NONE when memory is out. */
static uint32_t add_track(dio_interpolator *interpolator, const dio_sample *sample) {
    dio_scene *scene = interpolator->scene;
    uint32_t index = interpolator->tracks.count;
    if (!dio_array_reserve(&interpolator->tracks, index + 1) ||
        !dio_array_reserve(&interpolator->turns, interpolator->desc.turns ? index + 1 : 0) ||
        !dio_map_put(&interpolator->indices, sample->id, index)) {
        return DIO_NONE;
    }
    track *added = &interpolator->tracks.items[index];
    *added = (track){.id = sample->id, .kind = sample->kind, .seen = interpolator->snapshot};
    dio_entity entity = interpolator->desc.spawn(interpolator->desc.user, scene, sample);
    if (!dio_glider_start(scene, &added->glider, entity, sample->position, interpolator->lag)) {
        dio_despawn(scene, entity);
        dio_map_remove(&interpolator->indices, sample->id);
        return DIO_NONE;
    }
    if (interpolator->desc.turns) {
        dio_quat rotation = dio_quat_normalize(sample->rotation);
        interpolator->turns.items[index] = (turn){rotation, rotation};
    }
    interpolator->seen_count++;
    return interpolator->tracks.count++;
}

/* Returns the track that the sample now has, or DIO_NONE when memory is out. */
static uint32_t follow(dio_interpolator *interpolator, uint32_t index, const dio_sample *sample) {
    track *followed = &interpolator->tracks.items[index];
    if (followed->seen == interpolator->snapshot) {
        return index;
    }
    if (followed->kind != sample->kind) {
        remove_track(interpolator, index);
        return add_track(interpolator, sample);
    }
    followed->seen = interpolator->snapshot;
    interpolator->seen_count++;
    bool jumped =
        dio_glider_step(interpolator->scene, &followed->glider, sample->position, interpolator->desc.jump);
    if (interpolator->desc.turns) {
        turn *turning = &interpolator->turns.items[index];
        dio_quat rotation = dio_quat_normalize(sample->rotation);
        *turning = (turn){jumped ? rotation : turning->to, rotation};
    }
    return index;
}

bool dio_interpolator_push_part(dio_interpolator *interpolator, const dio_sample *samples, uint32_t count) {
    bool ok = true;
    uint32_t previous = interpolator->previous;
    for (const dio_sample *sample = samples; count > 0; sample++, count--) {
        const track *tracks = interpolator->tracks.items;
        uint32_t index = previous == DIO_NONE ? DIO_NONE : tracks[previous].successor;
        bool known = (index < interpolator->tracks.count && tracks[index].id == sample->id) ||
                     dio_map_get(&interpolator->indices, sample->id, &index);
        index = known ? follow(interpolator, index, sample) : add_track(interpolator, sample);
        ok &= index != DIO_NONE;
        if (previous != DIO_NONE) {
            interpolator->tracks.items[previous].successor = index;
        }
        previous = index;
    }
    interpolator->previous = previous;
    return ok || dio_scene_fail_memory(interpolator->scene);
}

bool dio_interpolator_push(dio_interpolator *interpolator, const dio_sample *samples, uint32_t count) {
    bool ok = dio_interpolator_push_part(interpolator, samples, count);
    for (uint32_t i = interpolator->tracks.count; interpolator->tracks.count > interpolator->seen_count;) {
        if (interpolator->tracks.items[--i].seen != interpolator->snapshot) {
            remove_track(interpolator, i);
        }
    }
    interpolator->snapshot++;
    interpolator->seen_count = 0;
    interpolator->previous = DIO_NONE;
    return ok;
}

void dio_interpolator_show(dio_interpolator *interpolator, float blend) {
    blend = blend < 1 ? dio_maxf(blend, 0) : 1;
    *(dio_f4 *)dio_table_edit(&interpolator->scene->poses, interpolator->lag, 1) = (dio_f4){1 - blend};
    for (uint32_t i = 0; interpolator->desc.turns && i < interpolator->tracks.count; i++) {
        const turn *turning = &interpolator->turns.items[i];
        dio_entity_set_rotation(interpolator->scene, interpolator->tracks.items[i].glider.entity,
                                dio_quat_slerp(turning->from, turning->to, blend));
    }
}

dio_entity dio_interpolator_entity(const dio_interpolator *interpolator, uint32_t id) {
    uint32_t index;
    return dio_map_get(&interpolator->indices, id, &index) ? interpolator->tracks.items[index].glider.entity
                                                           : (dio_entity){0};
}
