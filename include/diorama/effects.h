/* Billboards, wide lines and particles: unlit, blended, fogged, and drawn after every mesh.
 *
 * A billboard or a line lasts for one frame, so a game draws what it wants in each `update` and keeps no
 * handles. All that share a texture and lie together in depth are one draw call. They cast no shadows, cannot
 * be picked, and are absent from the data channels. */
#ifndef DIORAMA_EFFECTS_H
#define DIORAMA_EFFECTS_H

#include <diorama/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DIO_MAX_SPRITES 200000 /* billboards and lines in a frame; and, apart from them, live particles */

/* How a billboard, a line or a particle is coloured. */
typedef struct dio_ink {
    dio_color color;    /* linear; above 1 glows */
    float transparency; /* from 0, solid, to 1 */
    bool additive;      /* adds light and hides nothing, as fire does */
    bool on_top;        /* shows through whatever is in front */
} dio_ink;

typedef struct dio_billboard {
    dio_dvec3 position; /* of its middle */
    dio_vec2 size;      /* in metres; a height of zero makes a square */
    dio_ink ink;
    dio_texture texture; /* null for a soft disc */
    dio_vec4 region;     /* left, top, right and bottom of the texture, from 0 to 1; zero means all */
    float rotation;      /* anticlockwise */
    bool upright;        /* turns only about the Y axis, as a tree or a flame does */
    bool in_pixels;      /* the size is in pixels, at any distance */
} dio_billboard;

/* With round ends and smooth edges. */
typedef struct dio_line_style {
    dio_ink ink;
    float width;    /* in pixels; zero means 2 */
    bool in_metres; /* the width is in metres, and shrinks with distance */
} dio_line_style;

/* Each fails on a number that is not finite, past the limit, and when memory is out. */
bool dio_draw_billboard(dio_scene *scene, const dio_billboard *billboard);
bool dio_draw_line(dio_scene *scene, dio_dvec3 from, dio_dvec3 to, const dio_line_style *style);
bool dio_draw_path(dio_scene *scene, const dio_dvec3 *points, uint32_t count, bool closed,
                   const dio_line_style *style);

/* The twelve edges of a box of `size`, or the four of a flat one. */
bool dio_draw_box(dio_scene *scene, dio_dvec3 center, dio_quat rotation, dio_vec3 size,
                  const dio_line_style *style);

/* Forgets the billboards and lines. An app does this as each frame starts. */
void dio_scene_clear_drawings(dio_scene *scene);

/* ---- Particles. They fade in quickly and out slowly, and repeat exactly from run to run ---- */

typedef struct dio_particles_desc {
    float rate;     /* an emitter's, in particles a second */
    float lifetime; /* seconds, give or take a quarter; zero means 1 */
    dio_vec3 area;  /* the size of the box that they are born in */
    dio_vec3 velocity;
    float scatter; /* up to this many metres a second are added, in any direction */
    dio_vec3 acceleration;
    float drag;   /* how quickly they slow, for each second */
    float size;   /* metres; zero means 0.1 */
    float growth; /* what is added to the size over a lifetime; may be negative */
    float spin;   /* the fastest, in radians a second */
    float streak; /* above zero, each is a line that covers this many seconds of its travel */
    dio_ink ink;
    dio_color end_color; /* zero keeps the ink's */
    dio_texture texture; /* null for a soft disc */
} dio_particles_desc;

/* Makes an entity give off particles while it is visible, or changes them. The area and the velocity turn
 * with it. NULL, or despawning it, stops that and lets those in the air live out their time. */
bool dio_entity_set_emitter(dio_scene *scene, dio_entity entity, const dio_particles_desc *desc);

/* Releases `count` particles at once. */
bool dio_scene_burst(dio_scene *scene, dio_dvec3 position, uint32_t count, const dio_particles_desc *desc);
uint32_t dio_scene_particle_count(const dio_scene *scene);

#ifdef __cplusplus
}
#endif

#endif
