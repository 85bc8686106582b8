#include "base/memory.h"
#include "scene/glide.h"

#include <diorama/interpolator.h>

enum {
    FOUND_AT_ONCE = 256
};

typedef struct track {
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
    DIO_ARRAY(dio_glider) gliders; /* parallel to the tracks */
    DIO_ARRAY(turn) turns;         /* likewise, if the desc asks for it */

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
        dio_glider_close(interpolator->scene, &interpolator->gliders.items[i]);
    }
    dio_poses_release(interpolator->scene, interpolator->lag, 1);
    dio_map_free(&interpolator->indices);
    dio_array_free(&interpolator->tracks);
    dio_array_free(&interpolator->gliders);
    dio_array_free(&interpolator->turns);
    dio_free(interpolator);
}

static void remove_track(dio_interpolator *interpolator, uint32_t index) {
    track *tracks = interpolator->tracks.items;
    uint32_t last = --interpolator->tracks.count;
    dio_glider_close(interpolator->scene, &interpolator->gliders.items[index]);
    dio_map_put(&interpolator->indices, tracks[last].id, index);
    dio_map_remove(&interpolator->indices, tracks[index].id);
    tracks[index] = tracks[last];
    interpolator->gliders.items[index] = interpolator->gliders.items[last];
    if (interpolator->desc.turns) {
        interpolator->turns.items[index] = interpolator->turns.items[last];
    }
}

static void spawn(dio_interpolator *interpolator, uint32_t index, const dio_sample *sample) {
    dio_entity entity = interpolator->desc.spawn(interpolator->desc.user, interpolator->scene, sample);
    dio_glider_carry(interpolator->scene, &interpolator->gliders.items[index], entity, sample->position);
    interpolator->tracks.items[index].kind = sample->kind;
    if (interpolator->desc.turns) {
        interpolator->turns.items[index].to = dio_quat_normalize(sample->rotation);
    }
}

/* DIO_NONE when memory is out. */
static uint32_t add_track(dio_interpolator *interpolator, const dio_sample *sample) {
    uint32_t index = interpolator->tracks.count;
    if (!dio_array_reserve(&interpolator->tracks, index + 1) ||
        !dio_array_reserve(&interpolator->gliders, index + 1) ||
        !dio_array_reserve(&interpolator->turns, interpolator->desc.turns ? index + 1 : 0) ||
        !dio_glider_open(interpolator->scene, &interpolator->gliders.items[index], interpolator->lag)) {
        return DIO_NONE;
    }
    if (!dio_map_put(&interpolator->indices, sample->id, index)) {
        dio_glider_close(interpolator->scene, &interpolator->gliders.items[index]);
        return DIO_NONE;
    }
    interpolator->tracks.items[index] = (track){.id = sample->id, .seen = interpolator->snapshot - 1};
    spawn(interpolator, index, sample);
    return interpolator->tracks.count++;
}

/* Gives each sample its track, or DIO_NONE if it is to be passed over. False when memory is out. */
static bool find_tracks(dio_interpolator *interpolator, const dio_sample *samples, uint32_t count,
                        uint32_t *found) {
    bool ok = true;
    uint32_t previous = interpolator->previous;
    for (uint32_t i = 0; i < count; i++) {
        track *tracks = interpolator->tracks.items;
        uint32_t index = previous == DIO_NONE ? DIO_NONE : tracks[previous].successor;
        found[i] = DIO_NONE;
        if (index >= interpolator->tracks.count || tracks[index].id != samples[i].id) {
            uint32_t known;
            index = dio_map_get(&interpolator->indices, samples[i].id, &known)
                        ? known
                        : add_track(interpolator, &samples[i]);
            tracks = interpolator->tracks.items;
            ok &= index != DIO_NONE;
            if (previous != DIO_NONE) {
                tracks[previous].successor = index;
            }
        }
        previous = index;
        if (index != DIO_NONE && tracks[index].seen != interpolator->snapshot) {
            tracks[index].seen = interpolator->snapshot;
            interpolator->seen_count++;
            found[i] = index;
        }
    }
    interpolator->previous = previous;
    return ok;
}

static void follow(dio_interpolator *interpolator, uint32_t index, const dio_sample *sample) {
    if (interpolator->tracks.items[index].kind != sample->kind) {
        spawn(interpolator, index, sample);
    }
    bool jumped = dio_glider_step(interpolator->scene, &interpolator->gliders.items[index], &sample->position,
                                  interpolator->desc.jump);
    if (interpolator->desc.turns) {
        turn *turning = &interpolator->turns.items[index];
        dio_quat rotation = dio_quat_normalize(sample->rotation);
        *turning = (turn){jumped ? rotation : turning->to, rotation};
    }
}

/* Finding a track waits for the one before. Following does not, so it has a loop of its own, in which the
 * processor can fetch many at once. */
bool dio_interpolator_push_part(dio_interpolator *interpolator, const dio_sample *samples, uint32_t count) {
    bool ok = true;
    for (uint32_t first = 0; first < count; first += FOUND_AT_ONCE) {
        uint32_t found[FOUND_AT_ONCE];
        uint32_t some = DIO_MIN(FOUND_AT_ONCE, count - first);
        ok &= find_tracks(interpolator, samples + first, some, found);
        for (uint32_t i = 0; i < some; i++) {
            if (found[i] != DIO_NONE) {
                follow(interpolator, found[i], &samples[first + i]);
            }
        }
    }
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
        dio_entity_set_rotation(interpolator->scene, interpolator->gliders.items[i].entity,
                                dio_quat_slerp(turning->from, turning->to, blend));
    }
}

dio_entity dio_interpolator_entity(const dio_interpolator *interpolator, uint32_t id) {
    uint32_t index;
    return dio_map_get(&interpolator->indices, id, &index) ? interpolator->gliders.items[index].entity
                                                           : (dio_entity){0};
}
