/* A soft dark patch beneath a body, which ties it to the ground where the sun's shadow is absent or far off,
 * and shows where a jump will land. Link diorama::play. */
#ifndef DIORAMA_CONTACT_SHADOW_H
#define DIORAMA_CONTACT_SHADOW_H

#include <diorama/collision.h>
#include <diorama/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Spawn it once for each body: all that share it are one draw call. Null on failure. */
dio_mesh dio_contact_shadow_mesh(dio_assets *assets, float radius);

/* Lays that entity on whatever is under `feet`. It fades as they rise, and is hidden from 3 m up. */
void dio_contact_shadow_place(dio_scene *scene, dio_entity shadow, const dio_query *ground, dio_dvec3 feet);

#ifdef __cplusplus
}
#endif

#endif
