/* Roots that the vertex shader moves along a line, so that a frame between two steps costs nothing for them.
 *
 * A glider is at its origin, plus `to`, plus `back` times a lag that it shares with others. The renderer
 * boxes it loosely, and hears of it again only when it has used that slack up. */
#ifndef DIO_SCENE_GLIDE_H
#define DIO_SCENE_GLIDE_H

#include "scene/scene.h"

#define DIO_GLIDE_SLACK_METRES 4.0f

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

/* Makes `position` the end of its line, and the old end the start. If they are more than `jump` apart, the
 * line is a point, and it returns true. A position that is not finite is refused. */
bool dio_glider_step(dio_scene *scene, dio_glider *glider, const dio_dvec3 *position, float jump);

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
