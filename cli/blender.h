/* Turns .blend files into GLBs, through a headless Blender. */
#ifndef DIO_CLI_BLENDER_H
#define DIO_CLI_BLENDER_H

#include "files.h"

enum {
    BLENDER_FINGERPRINT_BYTES = 17
};

/* Changes whenever the file, or the way that it is baked, does. */
void blender_fingerprint(const file_entry *blend, char fingerprint[BLENDER_FINGERPRINT_BYTES]);

/* Adds the GLB of the .blend at `path` to `out` under `name`, or fails `out` with Blender's last words. */
void blender_bake(const char *path, file_set *out, const char *name);

#endif
