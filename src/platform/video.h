/* Writes a video through the ffmpeg program, on the desktop only. */
#ifndef DIO_PLATFORM_VIDEO_H
#define DIO_PLATFORM_VIDEO_H

#include "base/buffer.h"

#include <diorama/platform.h>

#include <stdio.h>
#include <sys/types.h>

/* Set the path and the rate, and zero the rest. The format follows the path's extension. */
typedef struct dio_video {
    const char *path;
    uint32_t frames_a_second;
    uint32_t width, height;
    dio_buffer partial; /* where it is written until it is whole */
    pid_t process;
    int socket;
    FILE *log;
} dio_video;

/* The first frame sets the size. */
bool dio_video_add(dio_video *video, const dio_pixels *frame, dio_error *error);

/* Ends it, whether or not a frame failed. Unless it is to be kept and all went well, the path stays as it
 * was. */
bool dio_video_finish(dio_video *video, bool keep, dio_error *error);

#endif
