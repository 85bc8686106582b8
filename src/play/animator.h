#ifndef DIO_PLAY_ANIMATOR_H
#define DIO_PLAY_ANIMATOR_H

#include <diorama/animator.h>

typedef struct dio_named_clip {
    dio_clip_alias alias; /* its clip is the model's own text, or NULL if there is no such clip */
    float seconds;
} dio_named_clip;

/* Needs only the desc's model and aliases. */
dio_named_clip dio_clip_named(const dio_assets *assets, const dio_animator_desc *desc, const char *name);

#endif
