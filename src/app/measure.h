/* Times frames for --stats. */
#ifndef DIO_APP_MEASURE_H
#define DIO_APP_MEASURE_H

#include "app/app.h"
#include "base/array.h"
#include "base/sort.h"

/* Start zeroed. Each value is a time in microseconds. */
typedef struct dio_measurement {
    DIO_ARRAY(dio_sort_item) cpu;
    DIO_ARRAY(dio_sort_item) whole;
} dio_measurement;

/* Steps and draws one frame, then waits for the GPU. */
bool dio_measure_frame(dio_measurement *measurement, dio_app *app, dio_error *error);

/* The text for --stats, or NULL when memory is out. Free it with dio_free. */
char *dio_measure_json(dio_measurement *measurement, dio_app *app);
void dio_measure_free(dio_measurement *measurement);

#endif
