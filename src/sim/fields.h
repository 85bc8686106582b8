/* Checks the numbers in a desc against a table of ranges. */
#ifndef DIO_SIM_FIELDS_H
#define DIO_SIM_FIELDS_H

#include <diorama/collision.h>

/* The limits in docs/limits.md. */
#define DIO_MIN_SHAPE_METRES 1e-4f
#define DIO_MAX_SHAPE_METRES 1e7f
#define DIO_MAX_PLACE_METRES 1e9

typedef struct dio_field {
    const char *name;
    float value;
    float least;
    float greatest;
} dio_field;

/* False, naming the first field that is out of range or not a number. */
bool dio_fields_check(const char *owner, const dio_field *fields, size_t count, dio_error *error);
bool dio_pose_check(const char *owner, dio_pose pose, dio_error *error);

#endif
