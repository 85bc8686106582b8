/* Roots that the vertex shader moves along a line, so that a frame between two steps costs nothing for them.
 *
 * A glider is at its origin, plus `to`, plus `back` times a lag that it shares with others. The renderer
 * boxes it loosely, and hears of it again only when it has used that slack up. */
#ifndef DIO_SCENE_GLIDE_H
#define DIO_SCENE_GLIDE_H

#include "scene/scene.h"

#define DIO_GLIDE_SLACK_METRES 8.0f

/* In the pose table. deform.glsl has the same layout. */
typedef struct dio_glide {
    dio_f4 to;   /* lane 3: the texel whose lane 0 is the lag */
    dio_f4 back; /* to where the step began. Lane 3: the metres that it may yet go in its box */
} dio_glide;

enum {
    DIO_GLIDE_TEXELS = sizeof(dio_glide) / sizeof(dio_f4)
};

/* What whoever steps a glider keeps of it. Every step reads one, so it is small. */
typedef struct dio_glider {
    dio_vec3 origin; /* near the entity, and exact as floats */
    uint32_t glide;
    dio_entity entity;
} dio_glider;

/* False when memory is out. Closing it despawns its entity. */
bool dio_glider_open(dio_scene *scene, dio_glider *glider, uint32_t lag);
void dio_glider_close(dio_scene *scene, const dio_glider *glider);

/* Puts a root at `position`, from where nothing else can move it, and despawns the one that it had. */
void dio_glider_carry(dio_scene *scene, dio_glider *glider, dio_entity entity, dio_dvec3 position);

static inline dio_f4 dio_glider_offset(const dio_glider *glider, const dio_dvec3 *position, float lane_3) {
    return (dio_f4){(float)(position->x - glider->origin.x), (float)(position->y - glider->origin.y),
                    (float)(position->z - glider->origin.z), lane_3};
}

/* No less than the length along any axis, and not a number if any is not. */
static inline float dio_city_length(dio_f4 v) {
    v = dio_f4_abs(v);
    return v[0] + v[1] + v[2];
}

/* dio_glider_step, for a step that is long or that uses up its slack. */
bool dio_glider_stray(dio_scene *scene, dio_glider *glider, const dio_dvec3 *position, float jump);

/* Makes `position` the end of its line, and the old end the start. If they are more than `jump` apart, the
 * line is a point, and it returns true. A position that is not finite is refused. */
static inline bool dio_glider_step(dio_scene *scene, dio_glider *glider, const dio_dvec3 *position,
                                   float jump) {
    dio_glide *glide = dio_table_edit(&scene->poses, glider->glide, DIO_GLIDE_TEXELS);
    dio_f4 to = dio_glider_offset(glider, position, glide->to[3]);
    dio_f4 back = glide->to - to;
    float step = dio_city_length(back);
    if (!(step <= glide->back[3] && step <= jump)) {
        return dio_glider_stray(scene, glider, position, jump);
    }
    back[3] = glide->back[3] - step;
    *glide = (dio_glide){to, back};
    return false;
}

static inline const dio_glide *dio_glide_at(const dio_scene *scene, uint32_t texel) {
    return (const dio_glide *)&scene->poses.texels.items[texel];
}

/* From its origin to where it is now. */
dio_vec3 dio_glide_offset(const dio_scene *scene, uint32_t texel);

/* How far from the end of its line it can be before it is touched again. */
static inline dio_f4 dio_glide_reach(const dio_glide *glide) {
    return dio_f4_max(dio_f4_abs(glide->back), dio_f4_splat(DIO_GLIDE_SLACK_METRES));
}

#endif
