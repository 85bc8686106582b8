/* The built-in scene of `dio view`: a clockwork solar system, made of nothing but engine shapes. */
#ifndef DIO_CLI_ORRERY_H
#define DIO_CLI_ORRERY_H

#include <diorama/diorama.h>

enum {
    ORRERY_PLANETS = 5
};

typedef struct orrery {
    dio_entity arms[ORRERY_PLANETS];
    dio_entity globes[ORRERY_PLANETS];
} orrery;

/* Builds it in the app's scene and stages it. False if memory ran out. */
bool orrery_build(orrery *o, dio_app *app, dio_viewer *viewer);
void orrery_turn(const orrery *o, dio_scene *scene, float seconds);

#endif
