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
    dio_f4 back; /* to where the step began */
} dio_glide;

enum {
    DIO_GLIDE_TEXELS = sizeof(dio_glide) / sizeof(dio_f4)
};

/* What whoever steps a glider keeps of it. It outlasts the entity, should that be despawned. */
typedef struct dio_glider {
    dio_dvec3 origin;
    dio_entity entity;
    uint32_t glide;
    float slack; /* metres that it may yet go in its box */
} dio_glider;

/* Puts a root at `position`, from where nothing else can move it. False when memory is out. */
bool dio_glider_start(dio_scene *scene, dio_glider *glider, dio_entity entity, dio_dvec3 position,
                      uint32_t lag);

/* Despawns the entity. */
void dio_glider_end(dio_scene *scene, const dio_glider *glider);

/* Makes `position` the end of its line, and the old end the start. If they are more than `jump` apart, the
 * line is a point, and it returns true. A position that is not finite is refused. */
bool dio_glider_step(dio_scene *scene, dio_glider *glider, dio_dvec3 position, float jump);

static inline const dio_glide *dio_glide_at(const dio_scene *scene, uint32_t texel) {
    return (const dio_glide *)&scene->poses.texels.items[texel];
}

/* From its origin to where it is now. */
dio_vec3 dio_glide_offset(const dio_scene *scene, uint32_t texel);

/* What to add to the box that it has at its origin, to hold it until it strays. */
dio_box dio_glide_reach(const dio_scene *scene, uint32_t texel);

#endif
