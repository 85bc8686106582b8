/* Bullet meets a mesh one triangle at a time, and finds one point on each. So a body that slides across it
 * trips on the edges between triangles, and one that lands on it sinks before it has enough points to stand
 * on. These mend both. Everything is in the axes of the mesh's points. */
#ifndef DIO_SIM_PHYSICS_MESH_CONTACT_H
#define DIO_SIM_PHYSICS_MESH_CONTACT_H

#include "sim/form.h"

typedef struct dio_mesh_contact {
    dio_vec3 point;  /* on the mesh */
    dio_vec3 normal; /* out of the mesh */
    float gap;
} dio_mesh_contact;

/* If a face at the point rises in front of the normal, measures the same point of the body against a face
 * instead. `center` is the body's. */
dio_mesh_contact dio_mesh_contact_mend(const dio_form *mesh, dio_mesh_contact contact, dio_vec3 center);

/* Finds the face that a corner of the body has gone through, or is within `range` of. */
bool dio_mesh_contact_at_corner(const dio_form *mesh, dio_vec3 center, dio_vec3 corner, float range,
                                dio_mesh_contact *contact);

#endif
