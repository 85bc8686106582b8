#ifndef DIO_SCENE_CAMERA_H
#define DIO_SCENE_CAMERA_H

#include <diorama/scene.h>

/* A camera with its defaults applied, as unit axes and a size. */
typedef struct dio_camera_basis {
    dio_vec3 right;
    dio_vec3 up;
    dio_vec3 forward;
    bool orthographic;
    dio_vec2 half_size; /* of the view: in metres if orthographic, otherwise at one metre's distance */
} dio_camera_basis;

dio_camera_basis dio_camera_basis_of(const dio_camera *camera, float aspect);

#endif
