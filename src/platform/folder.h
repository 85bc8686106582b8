/* Blocking folder operations, on the desktop only. Messages start with the path. */
#ifndef DIO_PLATFORM_FOLDER_H
#define DIO_PLATFORM_FOLDER_H

#include <diorama/base.h>

/* Makes the folder and any that are missing above it. One that exists is fine. */
bool dio_folder_make(const char *path, dio_error *error);

/* True for a folder, or a link to one. */
bool dio_folder_exists(const char *path);

/* True for a readable folder with nothing in it. */
bool dio_folder_is_empty(const char *path);

/* Removes a file, or a folder with all that it holds. Links are not followed. An absent path is fine. */
bool dio_path_remove(const char *path, dio_error *error);

/* Renames a file or folder within one file system, in one step. */
bool dio_path_move(const char *from, const char *to, dio_error *error);

/* An advisory claim on a folder, which also ends with the process. A zeroed lock holds nothing. */
typedef struct dio_folder_lock {
    bool held;
    int descriptor;
} dio_folder_lock;

/* Fails at once if someone else has the claim. */
bool dio_folder_claim(const char *path, dio_folder_lock *lock, dio_error *error);
void dio_folder_release(dio_folder_lock *lock);

#endif
