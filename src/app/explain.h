#ifndef DIO_APP_EXPLAIN_H
#define DIO_APP_EXPLAIN_H

#include "app/app.h"
#include "scene/scene.h"

#include <diorama/explain.h>

/* One question, and its answer so far. */
typedef struct dio_inquiry {
    dio_app *app;
    dio_scene *scene;
    dio_entity entity;
    bool *members; /* by row: the entities that count as it */
    dio_bounds bounds;
    dio_explanation *answer;
    dio_buffer text; /* of the latest dio_inquiry_id */
} dio_inquiry;

/* The id of the nearest entity with a name, from this one up. The text lasts until the next call. */
const char *dio_inquiry_id(dio_inquiry *inquiry, dio_entity entity);

/* Returns true, so that a check can end with it. */
DIO_PRINTF(3) bool dio_inquiry_conclude(dio_inquiry *inquiry, dio_verdict verdict, const char *format, ...);

/* explain_view.c: concludes why something that should be drawn has no pixels. */
void dio_inquire_into_view(dio_inquiry *inquiry);

#endif
