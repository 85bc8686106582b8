#include "platform/svg.h"

#include "platform/web/host.h"

#include <stdio.h>

DIO_WEB_EXPORT void dio_web_svg_done(dio_svg_job *job, const char *cause);

/* Without a cause, the host has filled the target. */
void dio_web_svg_done(dio_svg_job *job, const char *cause) {
    job->failed = *cause != 0;
    snprintf(job->cause, sizeof job->cause, "%s", cause);
    job->task.pending = false;
}

void dio_svg_start(dio_svg_job *job, dio_jobs *jobs, dio_bytes source, dio_pixels target) {
    (void)jobs;
    *job = (dio_svg_job){.task.pending = true, .source = source, .target = target};
    dio_host_draw_svg(job, source.data, source.size, target.rgba, target.width, target.height);
}

void dio_svg_end(dio_svg_job *job, dio_jobs *jobs) {
    (void)jobs;
    dio_host_cancel(job);
}
