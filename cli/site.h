#ifndef DIO_CLI_SITE_H
#define DIO_CLI_SITE_H

#include "files.h"

/* Writes a site, all at once, to a folder that is new, empty, or an earlier export. Files that others put
 * there are left alone. */
bool site_write(file_set *s, const char *folder);

/* The same for files that are not a site, to a folder that is new or empty. */
bool project_write(file_set *s, const char *folder);

#endif
