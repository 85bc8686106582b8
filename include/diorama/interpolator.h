/* Smooth motion from the snapshots of a simulation that ticks more slowly than frames are drawn.
 * Link diorama::play.
 *
 * Each thing in a snapshot has an id that lasts as long as it does. The interpolator keeps one entity for
 * each id: it has one spawned when the id appears, and despawns it when the id is gone.
 *
 *     dio_interpolator_push(movers, samples, count);  // after a tick
 *     dio_interpolator_show(movers, blend);           // each frame
 */
#ifndef DIORAMA_INTERPOLATOR_H
#define DIORAMA_INTERPOLATOR_H

#include <diorama/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dio_interpolator dio_interpolator;

typedef struct dio_sample {
    uint32_t id;
    uint32_t kind; /* yours, for `spawn`. An id whose kind changes gets a new entity */
    dio_dvec3 position;
    dio_quat rotation; /* read only if the desc says `turns` */
} dio_sample;

typedef struct dio_interpolator_desc {
    /* Makes the entity for a new id, without a parent. The interpolator owns it, and alone can place it. */
    dio_entity (*spawn)(void *user, dio_scene *scene, const dio_sample *sample);
    void *user;
    bool turns;
    float jump; /* metres; a longer step between two snapshots is not smoothed. Zero means no limit */
} dio_interpolator_desc;

/* NULL when memory is out. Destroying it despawns its entities, so do that before the scene goes. */
dio_interpolator *dio_interpolator_create(dio_scene *scene, const dio_interpolator_desc *desc);
void dio_interpolator_destroy(dio_interpolator *interpolator);

/* Takes the next snapshot, in any order, though it is quickest when that changes little. Of two samples with
 * one id, the first counts. False when memory is out, and then some new ids have no entity yet. */
bool dio_interpolator_push(dio_interpolator *interpolator, const dio_sample *samples, uint32_t count);

/* Takes some of the next snapshot; dio_interpolator_push takes the rest, and ends it. A few hundred samples
 * at a time stay in the cache, and need no list of them all. */
bool dio_interpolator_push_part(dio_interpolator *interpolator, const dio_sample *samples, uint32_t count);

/* Places every entity: as in the snapshot before the latest at a `blend` of 0, and as in the latest at 1.
 * Unless they turn, it takes no longer for many than for one. */
void dio_interpolator_show(dio_interpolator *interpolator, float blend);

/* Null if the id is not in the latest snapshot. */
dio_entity dio_interpolator_entity(const dio_interpolator *interpolator, uint32_t id);

#ifdef __cplusplus
}
#endif

#endif
