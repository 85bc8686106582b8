/* Bullet meets a mesh one triangle at a time, so a body that slides across it also hits the edges between its
 * triangles. Those contacts are false, and are left out. */
#ifndef DIO_SIM_PHYSICS_SEAM_H
#define DIO_SIM_PHYSICS_SEAM_H

#include "sim/form.h"

/* True if the normal belongs to no face at the point, and a face there rises in front of it. Both are in the
 * axes of the mesh's points. */
bool dio_contact_is_on_seam(const dio_form *mesh, dio_vec3 point, dio_vec3 normal);

#endif
