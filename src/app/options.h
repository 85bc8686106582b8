/* The flags that dio_run gives to every program. */
#ifndef DIO_APP_OPTIONS_H
#define DIO_APP_OPTIONS_H

#include "app/app.h"

typedef struct dio_options {
    dio_app_desc desc; /* the program's, as the flags have changed it */
    dio_app_overrides override;
    const char *shot;
    const char *stats;
    const char *state;
    const char *video;
    const char *explain;
    uint32_t frames;
} dio_options;

/* Also logs to stderr from here on, unless the program has a hook of its own. False means exit with
 * `*status`: the help or the mistake has been printed. */
bool dio_options_read(const dio_app_desc *desc, dio_options *options, int *status);

#endif
