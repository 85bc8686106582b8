/* Emitters and bursts. */
#include "scene/scene.h"

#include "base/hash.h"
#include "base/memory.h"

#define DEFAULT_SIZE_METRES 0.1f
#define LIFETIME_SPREAD 0.25f
#define FADED_IN_AT 0.1f /* of a lifetime */
#define FADES_OUT_FROM 0.5f

/* From -1 to 1. */
static float draw_signed(dio_effects *effects) {
    return (float)(dio_hash_mix(++effects->draws) >> 40) * 0x1p-23f - 1;
}

static dio_vec3 draw_in_cube(dio_effects *effects) {
    float x = draw_signed(effects);
    float y = draw_signed(effects);
    return (dio_vec3){x, y, draw_signed(effects)};
}

static dio_vec3 draw_in_ball(dio_effects *effects) {
    dio_vec3 point;
    do {
        point = draw_in_cube(effects);
    } while (dio_vec3_dot(point, point) > 1);
    return point;
}

static bool emit(dio_effects *effects, dio_emitter *emitter, dio_dvec3 position, dio_quat rotation,
                 uint32_t count) {
    const dio_particles_desc *desc = &emitter->desc;
    count = DIO_MIN(count, DIO_MAX_SPRITES - effects->particle_count);
    if (!dio_array_reserve(&emitter->particles, emitter->particles.count + count) ||
        !dio_array_reserve(&effects->particles, effects->particle_count + count)) {
        return false;
    }
    effects->particle_count += count;
    while (count-- > 0) {
        dio_particle *particle = &emitter->particles.items[emitter->particles.count++];
        dio_vec3 unit = draw_in_cube(effects);
        dio_vec3 offset = {unit.x * desc->area.x / 2, unit.y * desc->area.y / 2, unit.z * desc->area.z / 2};
        *particle = (dio_particle){dio_dvec3_offset(position, dio_quat_rotate(rotation, offset))};
        particle->velocity = dio_vec3_add_scaled(dio_quat_rotate(rotation, desc->velocity),
                                                 draw_in_ball(effects), desc->scatter);
        particle->ageing = 1 / (desc->lifetime * (1 + LIFETIME_SPREAD * draw_signed(effects)));
        particle->rotation = desc->spin != 0 ? DIO_PI * draw_signed(effects) : 0;
        particle->spin = desc->spin * draw_signed(effects);
    }
    return true;
}

static void move_particles(dio_effects *effects, dio_emitter *emitter, float seconds) {
    float kept_speed = expf(-emitter->desc.drag * seconds);
    uint32_t kept = 0;
    dio_array_each (particle, &emitter->particles) {
        dio_vec3 velocity = dio_vec3_add_scaled(particle->velocity, emitter->desc.acceleration, seconds);
        particle->velocity = dio_vec3_scale(velocity, kept_speed);
        particle->position =
            dio_dvec3_offset(particle->position, dio_vec3_scale(particle->velocity, seconds));
        particle->rotation += particle->spin * seconds;
        particle->age += particle->ageing * seconds;
        if (particle->age < 1) {
            emitter->particles.items[kept++] = *particle;
        }
    }
    effects->particle_count -= emitter->particles.count - kept;
    emitter->particles.count = kept;
}

static dio_sprite look_of(const dio_particles_desc *desc, const dio_particle *particle) {
    dio_ink ink = desc->ink;
    ink.color = dio_color_lerp(ink.color, desc->end_color, particle->age);
    dio_sprite sprite = dio_sprite_of(&ink);
    float size = dio_maxf(desc->size + desc->growth * particle->age, 0);
    sprite.color.w *=
        dio_smoothstep(0, FADED_IN_AT, particle->age) * dio_smoothstep(1, FADES_OUT_FROM, particle->age);
    sprite.position = particle->position;
    sprite.size = (dio_vec2){size, size};
    sprite.rotation = particle->rotation;
    sprite.texture = desc->texture;
    sprite.span = dio_vec3_scale(particle->velocity, -desc->streak);
    sprite.flags |= desc->streak > 0 ? DIO_SPRITE_LINE : 0;
    return sprite;
}

static void remove_emitter(dio_scene *scene, uint32_t index) {
    dio_emitter *emitters = scene->effects.emitters.items;
    dio_emitter_free(scene, &emitters[index]);
    emitters[index] = emitters[--scene->effects.emitters.count];
    if (dio_entity_alive(scene, emitters[index].entity)) {
        scene->infos[emitters[index].entity.index].emitter = index;
    }
}

static void update_emitters(dio_scene *scene, float seconds) {
    dio_effects *effects = &scene->effects;
    if (seconds <= 0) {
        return;
    }
    effects->particles.count = 0;
    for (uint32_t i = effects->emitters.count; i-- > 0;) {
        dio_emitter *emitter = &effects->emitters.items[i];
        move_particles(effects, emitter, seconds);
        dio_array_each (particle, &emitter->particles) {
            effects->particles.items[effects->particles.count++] = look_of(&emitter->desc, particle);
        }
        if (!dio_entity_alive(scene, emitter->entity) && emitter->particles.count == 0) {
            remove_emitter(scene, i);
        }
    }
    dio_array_each (emitter, &effects->emitters) {
        if (dio_entity_visible(scene, emitter->entity)) {
            emitter->owed = dio_minf(emitter->owed + emitter->desc.rate * seconds, DIO_MAX_SPRITES);
            uint32_t count = (uint32_t)emitter->owed;
            emitter->owed -= (float)count;
            emit(effects, emitter, dio_entity_world_position(scene, emitter->entity),
                 dio_entity_world_rotation(scene, emitter->entity), count);
        }
    }
}

static bool check(dio_scene *scene, const dio_particles_desc *desc) {
    const float amounts[] = {desc->rate, desc->lifetime, desc->drag, desc->size, desc->streak};
    float sum = dio_vec3_length(desc->area) + dio_vec3_length(desc->velocity) +
                dio_vec3_length(desc->acceleration) + fabsf(desc->scatter) + fabsf(desc->growth) +
                fabsf(desc->spin);
    for (size_t i = 0; i < DIO_COUNT(amounts); i++) {
        sum += amounts[i] < 0 ? INFINITY : amounts[i];
    }
    return sum < 1e9f ||
           dio_scene_fail(scene, DIO_ERROR_ARGUMENT,
                          "particles need finite numbers, and no rate, time, drag or size below zero");
}

static void describe(dio_scene *scene, dio_emitter *emitter, const dio_particles_desc *desc) {
    dio_retain(scene->assets, desc->texture);
    dio_release(scene->assets, emitter->desc.texture);
    bool keeps_color = desc->end_color.r == 0 && desc->end_color.g == 0 && desc->end_color.b == 0;
    emitter->desc = *desc;
    emitter->desc.lifetime = desc->lifetime > 0 ? desc->lifetime : 1;
    emitter->desc.size = desc->size > 0 ? desc->size : DEFAULT_SIZE_METRES;
    emitter->desc.end_color = keeps_color ? desc->ink.color : desc->end_color;
}

static dio_emitter *add_emitter(dio_scene *scene, dio_entity entity, const dio_particles_desc *desc) {
    dio_effects *effects = &scene->effects;
    if (!dio_array_push(&effects->emitters, (dio_emitter){.entity = entity})) {
        dio_scene_fail_memory(scene);
        return NULL;
    }
    effects->update_emitters = update_emitters;
    describe(scene, &effects->emitters.items[effects->emitters.count - 1], desc);
    return &effects->emitters.items[effects->emitters.count - 1];
}

bool dio_entity_set_emitter(dio_scene *scene, dio_entity entity, const dio_particles_desc *desc) {
    if (!dio_entity_alive(scene, entity) || (desc && !check(scene, desc))) {
        return false;
    }
    uint32_t *index = &scene->infos[entity.index].emitter;
    if (*index != DIO_NONE && desc) {
        describe(scene, &scene->effects.emitters.items[*index], desc);
    } else if (*index != DIO_NONE) {
        scene->effects.emitters.items[*index].entity = (dio_entity){0};
        *index = DIO_NONE;
    } else if (desc) {
        *index = add_emitter(scene, entity, desc) ? scene->effects.emitters.count - 1 : DIO_NONE;
    }
    return !desc || *index != DIO_NONE;
}

bool dio_scene_burst(dio_scene *scene, dio_dvec3 position, uint32_t count, const dio_particles_desc *desc) {
    if (!(fabs(position.x) + fabs(position.y) + fabs(position.z) < 1e15)) {
        return dio_scene_fail(scene, DIO_ERROR_ARGUMENT, "the position of a burst is not finite");
    }
    dio_emitter *emitter = check(scene, desc) ? add_emitter(scene, (dio_entity){0}, desc) : NULL;
    return emitter && (emit(&scene->effects, emitter, position, DIO_QUAT_IDENTITY, count) ||
                       dio_scene_fail_memory(scene));
}

uint32_t dio_scene_particle_count(const dio_scene *scene) {
    return scene->effects.particle_count;
}
