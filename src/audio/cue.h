/* Cues, and the rules that their descs and their JSON both obey. */
#ifndef DIO_AUDIO_CUE_H
#define DIO_AUDIO_CUE_H

#include "audio/mixer/message.h"

typedef struct dio_cue {
    char *name;
    dio_sound sound;
    dio_patch *patch; /* NULL for a file */
    dio_bus bus;
    float volume, throttle, variation, reverb;
    bool loop;
    double free_at; /* when its throttle ends */
} dio_cue;

/* A float in a struct, and its range. A list of them ends with a NULL name. */
typedef struct dio_number_rule {
    const char *name;
    size_t offset;
    float low, high;
} dio_number_rule;

/* patch.c */
extern const dio_number_rule DIO_CUE_NUMBERS[], DIO_LAYER_NUMBERS[];

/* Checks a desc and, if it has layers, fills `patch`. The message does not name the cue. */
bool dio_cue_check(const dio_cue_desc *desc, dio_patch *patch, dio_error *error);

/* built_in.c. The list ends with a NULL name. */
extern const dio_cue_desc DIO_BUILT_IN_CUES[];

#endif
