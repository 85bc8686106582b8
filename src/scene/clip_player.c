/* Which clips an instance plays, how far along they are, and how they fade. */
#include "scene/instance.h"

static void remove_layer(dio_instance *instance, uint32_t index) {
    instance->layer_count--;
    memmove(&instance->layers[index], &instance->layers[index + 1],
            (instance->layer_count - index) * sizeof(dio_layer));
}

static void end_layer(dio_scene *scene, dio_instance *instance, uint32_t index) {
    dio_clips_rest(scene, instance, instance->layers[index].clip);
    remove_layer(instance, index);
}

static void end_faded_layers(dio_scene *scene, dio_instance *instance) {
    for (uint32_t i = instance->layer_count; i-- > 0;) {
        if (instance->layers[i].weight == 0 && instance->layers[i].target_weight == 0) {
            end_layer(scene, instance, i);
        }
    }
}

static void fade_to(dio_layer *layer, float weight, float seconds) {
    layer->target_weight = weight;
    layer->weight = seconds > 0 ? layer->weight : weight;
    layer->fade_per_second = seconds > 0 ? fabsf(weight - layer->weight) / seconds : 0;
}

static void move_to(dio_layer *layer, float time, float clip_seconds) {
    if (time >= 0 && time <= clip_seconds) {
        layer->time = time;
    } else if (layer->once || clip_seconds <= 0) {
        layer->time = dio_clamp(time, 0, clip_seconds);
        layer->speed = 0;
    } else {
        layer->time = dio_clamp(time - floorf(time / clip_seconds) * clip_seconds, 0, clip_seconds);
    }
}

void dio_clips_advance(dio_scene *scene, dio_instance *instance, float seconds) {
    bool changed = false;
    for (dio_layer *layer = instance->layers; layer < instance->layers + instance->layer_count; layer++) {
        changed |= layer->speed != 0 || layer->weight != layer->target_weight;
        move_to(layer, layer->time + layer->speed * seconds, instance->contents->clips[layer->clip].seconds);
        float step = layer->fade_per_second * fabsf(seconds);
        layer->weight = dio_clamp(layer->target_weight, layer->weight - step, layer->weight + step);
    }
    if (changed) {
        end_faded_layers(scene, instance);
        dio_clips_pose(scene, instance);
    }
}

/* Takes the clip's layer out of the list, or gives a silent one if the clip is not playing. */
static dio_layer take_layer(dio_instance *instance, uint32_t clip) {
    for (uint32_t i = 0; i < instance->layer_count; i++) {
        dio_layer layer = instance->layers[i];
        if (layer.clip == clip) {
            remove_layer(instance, i);
            return layer;
        }
    }
    return (dio_layer){.clip = clip};
}

/* Returns the time at which a clip of that length should start. */
static float fall_in_step(dio_instance *instance, float seconds, float speed) {
    dio_layer *latest = &instance->layers[instance->layer_count - 1];
    float other_seconds = instance->contents->clips[latest->clip].seconds;
    latest->speed = speed * other_seconds / seconds;
    return other_seconds > 0 ? latest->time / other_seconds * seconds : 0;
}

static void start_clip(dio_scene *scene, dio_instance *instance, uint32_t clip, const dio_play_desc *desc) {
    dio_layer layer = take_layer(instance, clip);
    bool carries_on = layer.weight > 0 && !layer.once && desc->time == 0 && !desc->once && !desc->paused;
    float seconds = instance->contents->clips[clip].seconds;
    layer.once = desc->once;
    layer.speed = desc->paused ? 0 : desc->speed != 0 ? desc->speed : 1;
    if (desc->in_step && instance->layer_count > 0 && seconds > 0) {
        move_to(&layer, fall_in_step(instance, seconds, layer.speed) + desc->time, seconds);
    } else if (!carries_on) {
        move_to(&layer, desc->time == 0 && layer.speed < 0 ? seconds : desc->time, seconds);
    }
    fade_to(&layer, desc->weight > 0 ? desc->weight : 1, desc->fade_seconds);
    for (uint32_t i = 0; !desc->blend && i < instance->layer_count; i++) {
        if (instance->layers[i].target_weight > 0 || desc->fade_seconds <= 0) {
            fade_to(&instance->layers[i], 0, desc->fade_seconds);
        }
    }
    end_faded_layers(scene, instance);
    if (instance->layer_count == DIO_MAX_PLAYING_CLIPS) {
        end_layer(scene, instance, 0);
    }
    instance->layers[instance->layer_count++] = layer;
    dio_clips_pose(scene, instance);
}

bool dio_entity_play(dio_scene *scene, dio_entity entity, const dio_play_desc *desc) {
    dio_instance *instance = dio_instance_of(scene, entity);
    if (!instance) {
        return false;
    }
    if (!isfinite(desc->time + desc->speed + desc->weight + desc->fade_seconds)) {
        return dio_scene_fail(scene, DIO_ERROR_ARGUMENT,
                              "a clip's time, speed, weight and fade must be finite");
    }
    if (instance->waiting) {
        instance->waiting_play = *desc;
        return dio_instance_remember(scene, &instance->waiting_clip, desc->clip);
    }
    uint32_t clip;
    if (!dio_instance_find(scene, instance, DIO_MODEL_CLIPS, desc->clip, &clip)) {
        return false;
    }
    start_clip(scene, instance, clip, desc);
    return true;
}

bool dio_entity_stop(dio_scene *scene, dio_entity entity, const char *clip, float fade_seconds) {
    dio_instance *instance = dio_instance_of(scene, entity);
    if (instance && instance->waiting) {
        bool another = clip && instance->waiting_clip && strcmp(clip, instance->waiting_clip) != 0;
        return another || dio_instance_remember(scene, &instance->waiting_clip, NULL);
    }
    uint32_t index = DIO_NONE;
    if (!instance || (clip && !dio_instance_find(scene, instance, DIO_MODEL_CLIPS, clip, &index))) {
        return false;
    }
    for (uint32_t i = 0; i < instance->layer_count; i++) {
        if (!clip || instance->layers[i].clip == index) {
            fade_to(&instance->layers[i], 0, fade_seconds);
        }
    }
    end_faded_layers(scene, instance);
    dio_clips_pose(scene, instance);
    return true;
}

bool dio_entity_set_clip_speed(dio_scene *scene, dio_entity entity, float speed) {
    dio_instance *instance = dio_instance_of(scene, entity);
    if (instance && !isfinite(speed)) {
        return dio_scene_fail(scene, DIO_ERROR_ARGUMENT, "a clip's speed must be finite");
    }
    if (instance) {
        instance->clip_speed = speed;
    }
    return instance != NULL;
}

const char *dio_entity_clip(const dio_scene *scene, dio_entity entity, float *time) {
    const dio_instance *instance =
        dio_entity_alive(scene, entity) ? scene->infos[entity.index].instance : NULL;
    for (uint32_t i = instance && instance->entity == entity.index ? instance->layer_count : 0; i-- > 0;) {
        const dio_layer *layer = &instance->layers[i];
        if (layer->target_weight > 0) {
            if (time) {
                *time = layer->time;
            }
            return instance->contents->lists[DIO_MODEL_CLIPS].names[layer->clip];
        }
    }
    return NULL;
}
