/* Samples clips and writes the result to an instance's nodes. */
#include "scene/instance.h"

#include "base/slerp.h"

/* In the blend scratch, each node has sums for translation, rotation and scale, and then the total weight
 * of each path in one lane. The sums of the model's morph weights follow the last node. */
enum {
    SCRATCH_PER_NODE = 4,
    SCRATCH_TOTALS = 3
};

/* Where a time falls on a timeline. */
typedef struct cursor {
    uint32_t key;
    uint32_t next;
    float fraction;
    float span_seconds;
    dio_slerp_series slerp;
} cursor;

static uint32_t find_key(const float *times, uint32_t last, float time) {
    /* Exporters mostly space keys evenly, so the first guess is mostly right. */
    float guess = (time - times[0]) / (times[last] - times[0]) * (float)last;
    uint32_t key = (uint32_t)dio_clamp(guess, 0, (float)last);
    if (key < last && times[key] <= time && time < times[key + 1]) {
        return key;
    }
    uint32_t low = 0;
    for (uint32_t high = last; high - low > 1;) {
        uint32_t middle = (low + high) / 2;
        *(times[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

static void seek(cursor *at, const dio_timeline *timeline, float time) {
    const float *times = timeline->times;
    uint32_t last = timeline->key_count - 1;
    if (time < times[0] || time >= times[last]) {
        at->key = at->next = time < times[0] ? 0 : last;
        at->fraction = at->span_seconds = 0;
    } else {
        at->key = find_key(times, last, time);
        at->next = at->key + 1;
        at->span_seconds = times[at->next] - times[at->key];
        at->fraction = (time - times[at->key]) / at->span_seconds;
    }
    dio_slerp_prepare(&at->slerp, at->fraction);
}

/* The Hermite weights of: this key's value, its out-tangent, the next key's in-tangent, and its value. Those
 * four lie in that order in a track. */
static dio_f4 cubic_weights(const cursor *at) {
    float t = at->fraction;
    float rest = 1 - t;
    return (dio_f4){(1 + 2 * t) * rest * rest, t * rest * rest * at->span_seconds,
                    -t * t * rest * at->span_seconds, t * t * (3 - 2 * t)};
}

static dio_f4 sample_step_or_cubic(const dio_track *track, const cursor *at) {
    const dio_f4 *values = (const dio_f4 *)track->values;
    dio_f4 value = values[at->key];
    if (track->interpolation == DIO_INTERPOLATE_CUBIC) {
        const dio_f4 *from = values + (size_t)at->key * 3;
        const dio_f4 *to = values + (size_t)at->next * 3;
        dio_f4 weights = cubic_weights(at);
        value = from[1] * weights[0] + from[2] * weights[1] + to[0] * weights[2] + to[1] * weights[3];
    }
    return track->path == DIO_TRACK_ROTATION ? dio_f4_unit_quat(value) : value;
}

/* Inlined, so that the series stays in registers from one track to the next. */
__attribute__((always_inline)) static inline dio_f4 sample_transform(const dio_track *track,
                                                                     const cursor *at) {
    if (track->interpolation != DIO_INTERPOLATE_LINEAR) {
        return sample_step_or_cubic(track, at);
    }
    dio_f4 from = ((const dio_f4 *)track->values)[at->key];
    dio_f4 to = ((const dio_f4 *)track->values)[at->next];
    return track->path == DIO_TRACK_ROTATION ? dio_slerp(&at->slerp, from, to)
                                             : from + (to - from) * at->fraction;
}

static float sample_weight(const dio_track *track, const cursor *at, uint32_t target) {
    size_t width = track->width;
    size_t stride = track->interpolation == DIO_INTERPOLATE_CUBIC ? width * 3 : width;
    const float *from = track->values + at->key * stride + target;
    const float *to = track->values + at->next * stride + target;
    if (track->interpolation == DIO_INTERPOLATE_CUBIC) {
        return dio_f4_dot(cubic_weights(at), (dio_f4){from[width], from[2 * width], to[0], to[width]})[0];
    }
    return track->interpolation == DIO_INTERPOLATE_STEP ? *from : dio_lerp(*from, *to, at->fraction);
}

/* A track's path is also the position of what it moves within a dio_trs. */
static const dio_f4 *rest_value(const dio_instance *instance, const dio_track *track) {
    return (const dio_f4 *)&instance->contents->nodes[track->node].rest + track->path;
}

static inline void write_transform(dio_scene *scene, const dio_instance *instance, const dio_track *track,
                                   dio_f4 value) {
    uint32_t row = instance->rows[track->node];
    ((dio_f4 *)&scene->locals[row])[track->path] = value;
    dio_transform_touch(scene, row);
}

static void pose_alone(dio_scene *scene, dio_instance *instance, const dio_timeline *timeline,
                       const cursor *at) {
    for (const dio_track *track = timeline->tracks; track < timeline->tracks + timeline->track_count;
         track++) {
        if (track->path != DIO_TRACK_WEIGHTS) {
            write_transform(scene, instance, track, sample_transform(track, at));
            continue;
        }
        float *weights = dio_instance_edit_weights(scene, instance, track->node);
        for (uint32_t target = 0; target < track->width; target++) {
            weights[target] = sample_weight(track, at, target);
        }
    }
}

size_t dio_clips_scratch_size(const dio_model_contents *contents) {
    bool has_clips = contents->lists[DIO_MODEL_CLIPS].count > 0;
    return has_clips ? (size_t)contents->node_count * SCRATCH_PER_NODE + contents->weight_count / 4 : 0;
}

static dio_f4 *node_sums(dio_scene *scene, uint32_t node) {
    return scene->blend_scratch.items + (size_t)node * SCRATCH_PER_NODE;
}

static float *weight_sums(dio_scene *scene, const dio_model_contents *contents, uint32_t node) {
    return (float *)node_sums(scene, contents->node_count) + contents->nodes[node].first_weight;
}

/* q and -q are one rotation, so each term is turned to the side of the sum so far. */
static dio_f4 add_weighted(const dio_track *track, dio_f4 sum, dio_f4 value, float weight) {
    return sum +
           (track->path == DIO_TRACK_ROTATION ? dio_f4_flip(value, dio_f4_dot(sum, value)) : value) * weight;
}

static void accumulate(dio_scene *scene, const dio_instance *instance, const dio_timeline *timeline,
                       const cursor *at, float weight) {
    for (const dio_track *track = timeline->tracks; track < timeline->tracks + timeline->track_count;
         track++) {
        dio_f4 *sums = node_sums(scene, track->node);
        sums[SCRATCH_TOTALS][track->path] += weight;
        if (track->path != DIO_TRACK_WEIGHTS) {
            sums[track->path] = add_weighted(track, sums[track->path], sample_transform(track, at), weight);
            continue;
        }
        for (uint32_t target = 0; target < track->width; target++) {
            weight_sums(scene, instance->contents, track->node)[target] +=
                sample_weight(track, at, target) * weight;
        }
    }
}

/* Writes what was summed for a track, making up any shortfall from the rest pose, and clears the sums. */
static void resolve(dio_scene *scene, dio_instance *instance, const dio_track *track) {
    const dio_model_contents *contents = instance->contents;
    dio_f4 *sums = node_sums(scene, track->node);
    float total = sums[SCRATCH_TOTALS][track->path];
    float shortfall = dio_maxf(1 - total, 0);
    float scale = 1 / (total + shortfall);
    sums[SCRATCH_TOTALS][track->path] = 0;
    if (track->path != DIO_TRACK_WEIGHTS) {
        dio_f4 value =
            add_weighted(track, sums[track->path], *rest_value(instance, track), shortfall) * scale;
        write_transform(scene, instance, track,
                        track->path == DIO_TRACK_ROTATION ? dio_f4_unit_quat(value) : value);
        sums[track->path] = dio_f4_splat(0);
        return;
    }
    float *weights = dio_instance_edit_weights(scene, instance, track->node);
    float *summed = weight_sums(scene, contents, track->node);
    const float *rest = contents->weights + contents->nodes[track->node].first_weight;
    for (uint32_t target = 0; target < track->width; target++) {
        weights[target] = (summed[target] + rest[target] * shortfall) * scale;
        summed[target] = 0;
    }
}

/* With `only_summed`, tracks that another clip has already resolved are left alone. */
static void resolve_clip(dio_scene *scene, dio_instance *instance, uint32_t index, bool only_summed) {
    const dio_clip *clip = &instance->contents->clips[index];
    for (const dio_timeline *timeline = clip->timelines; timeline < clip->timelines + clip->timeline_count;
         timeline++) {
        for (const dio_track *track = timeline->tracks; track < timeline->tracks + timeline->track_count;
             track++) {
            if (!only_summed || node_sums(scene, track->node)[SCRATCH_TOTALS][track->path] > 0) {
                resolve(scene, instance, track);
            }
        }
    }
}

void dio_clips_rest(dio_scene *scene, dio_instance *instance, uint32_t clip) {
    resolve_clip(scene, instance, clip, false);
}

void dio_clips_pose(dio_scene *scene, dio_instance *instance) {
    bool alone = instance->layer_count == 1 && instance->layers[0].weight >= 1;
    for (const dio_layer *layer = instance->layers; layer < instance->layers + instance->layer_count;
         layer++) {
        const dio_clip *clip = &instance->contents->clips[layer->clip];
        for (uint32_t i = 0; layer->weight > 0 && i < clip->timeline_count; i++) {
            cursor at;
            seek(&at, &clip->timelines[i], layer->time);
            if (alone) {
                pose_alone(scene, instance, &clip->timelines[i], &at);
            } else {
                accumulate(scene, instance, &clip->timelines[i], &at, layer->weight);
            }
        }
    }
    for (uint32_t i = 0; !alone && i < instance->layer_count; i++) {
        resolve_clip(scene, instance, instance->layers[i].clip, true);
    }
}
