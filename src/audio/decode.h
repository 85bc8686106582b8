/* Decodes WAV and Ogg Vorbis in the background. */
#ifndef DIO_AUDIO_DECODE_H
#define DIO_AUDIO_DECODE_H

#include "audio/mixer/message.h"
#include "base/buffer.h"
#include "base/jobs.h"

typedef struct dio_sound_header {
    bool ogg;
    uint32_t channels, rate;
    uint64_t frames;
    size_t open_size_at; /* of a WAV that was written to a pipe: where the size of its samples belongs */
} dio_sound_header;

typedef struct dio_sound_decode {
    dio_task task;
    dio_bytes source;
    dio_sound_header header;
    dio_recording recording; /* the result, once the task is done; zero it to keep it */
    dio_error error;
} dio_sound_decode;

/* sound_header.c: checks that a file is whole and within the limits, which decoders do not, so that every
 * platform refuses the same files for the same reasons. */
bool dio_sound_read_header(dio_bytes file, dio_sound_header *header, dio_report *report);

/* Takes a decode whose `source` and `header` are set. The source must outlive it. */
void dio_sound_decode_start(dio_sound_decode *decode, dio_jobs *jobs);

/* Waits for or abandons the work, and frees the result. A zeroed decode may be ended too. */
void dio_sound_decode_end(dio_sound_decode *decode, dio_jobs *jobs);

#endif
