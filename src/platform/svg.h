/* Draws SVG in the background: with SDL2_image on the desktop, and with a browser's own decoder. */
#ifndef DIO_PLATFORM_SVG_H
#define DIO_PLATFORM_SVG_H

#include "base/buffer.h"
#include "base/jobs.h"

#include <diorama/platform.h>

typedef struct dio_svg_job {
    dio_task task;
    dio_bytes source;
    dio_pixels target;
    bool failed; /* once the task is done */
    char cause[160];
} dio_svg_job;

/* Draws UTF-8 `source` into the clear `target`, scaled to fit and centred. Both must outlive the job. */
void dio_svg_start(dio_svg_job *job, dio_jobs *jobs, dio_bytes source, dio_pixels target);

/* Waits for or abandons the work. A zeroed job may be ended too. */
void dio_svg_end(dio_svg_job *job, dio_jobs *jobs);

#endif
