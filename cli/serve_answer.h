/* What `dio serve` answers to a request, apart from how it is sent. */
#ifndef DIO_CLI_SERVE_ANSWER_H
#define DIO_CLI_SERVE_ANSWER_H

#include <stdint.h>

typedef struct serve_answer {
    unsigned status;
    const char *type;
    int file; /* open for the caller to send and close, or -1 */
    uint64_t offset;
    uint64_t length;
    uint64_t file_size;
    char *text;         /* sent in place of a file, and then given to dio_free; or NULL */
    const char *header; /* one more; or NULL */
    char header_value[32];
    const char *query; /* a short one to redirect to, which goes before the request's own; or NULL */
} serve_answer;

/* `root` is a real path; `path` is the request's, decoded; `range` is its Range header, or "". A folder
 * named without its final slash gets 301. */
serve_answer serve_answer_for(const char *root, const char *path, const char *range);

/* A number that changes when the answer for a path does. */
uint64_t serve_stamp(const char *root, const char *path);

#endif
