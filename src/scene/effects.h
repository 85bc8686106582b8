/* Billboards, lines and particles all reach the renderer as sprites. */
#ifndef DIO_SCENE_EFFECTS_H
#define DIO_SCENE_EFFECTS_H

#include "base/array.h"

#include <diorama/effects.h>

/* shaders/sprite.glsl has the same bits. */
enum {
    DIO_SPRITE_LINE = 1,
    DIO_SPRITE_UPRIGHT = 2,
    DIO_SPRITE_IN_PIXELS = 4,
    DIO_SPRITE_ON_TOP = 8,
    DIO_SPRITE_ADDITIVE = 16,
    DIO_SPRITE_TEXTURED = 32,
};

typedef struct dio_sprite {
    dio_dvec3 position;
    dio_vec3 span; /* from a line's start to its end */
    dio_vec2 size;
    float rotation;
    dio_vec4 color; /* with straight alpha */
    dio_vec4 region;
    dio_texture texture; /* no reference: a sprite whose texture has gone is a soft disc */
    uint32_t flags;
} dio_sprite;

typedef struct dio_particle {
    dio_dvec3 position;
    dio_vec3 velocity;
    float age; /* from 0 to 1 */
    float ageing;
    float rotation;
    float spin;
} dio_particle;

typedef struct dio_emitter {
    dio_particles_desc desc; /* holds a reference to the texture */
    dio_entity entity;       /* null or stale once it has stopped */
    float owed;              /* the part of a particle left over from the last frame */
    DIO_ARRAY(dio_particle) particles;
} dio_emitter;

typedef DIO_ARRAY(dio_sprite) dio_sprites;

typedef struct dio_effects {
    dio_sprites drawings;
    dio_sprites particles; /* as they look now */
    DIO_ARRAY(dio_emitter) emitters;
    uint32_t particle_count;
    uint64_t draws; /* of random numbers */

    /* Set by the first emitter, so that a program without any does not link their code. */
    void (*update_emitters)(dio_scene *scene, float seconds);
} dio_effects;

/* A sprite of that colour and nothing else. */
dio_sprite dio_sprite_of(const dio_ink *ink);
void dio_emitter_free(dio_scene *scene, dio_emitter *emitter);
void dio_effects_free(dio_scene *scene);

#endif
