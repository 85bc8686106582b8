/* Errors, problem reports, and the two process-wide hooks: memory and logging. */
#ifndef DIORAMA_BASE_H
#define DIORAMA_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DIO_VERSION "0.1.0"

#ifdef __GNUC__
#define DIO_PRINTF(format_index) __attribute__((format(printf, (format_index), (format_index) + 1)))
#else
#define DIO_PRINTF(format_index)
#endif

/* Objects that come and go are named by handles. A zeroed handle is null. A handle to something that is
 * gone is stale: calls notice, change nothing and return a zero result. */
#define DIO_HANDLE(name)                                                                                     \
    typedef struct name {                                                                                    \
        uint32_t index;                                                                                      \
        uint32_t generation;                                                                                 \
    } name /* NOLINT(bugprone-macro-parentheses): a type name */

#define dio_is_null(handle) ((handle).generation == 0)
#define dio_same(a, b) ((a).index == (b).index && (a).generation == (b).generation)

/* ---- Errors ---- */

typedef enum dio_status {
    DIO_OK,
    DIO_ERROR_MEMORY,      /* an allocation failed */
    DIO_ERROR_NOT_FOUND,   /* no such file or name */
    DIO_ERROR_IO,          /* reading or writing failed */
    DIO_ERROR_SYNTAX,      /* the bytes are not the format they should be */
    DIO_ERROR_INVALID,     /* well formed, but against the format's rules */
    DIO_ERROR_UNSUPPORTED, /* needs a version or extension that Diorama lacks */
    DIO_ERROR_LIMIT,       /* past a limit in docs/limits.md */
    DIO_ERROR_ARGUMENT,    /* a call or flag was given a value it cannot use */
    DIO_ERROR_GRAPHICS,    /* no display, no GL context, or a shader that does not compile */
} dio_status;

/* Calls that take a `dio_error *` fill it only when they fail, and accept NULL. */
typedef struct dio_error {
    dio_status status;
    char message[1024]; /* "file: place: cause" */
} dio_error;

/* A stable lower-case name such as "not_found". */
const char *dio_status_name(dio_status status);

/* Fills `error` and returns false, so that a failing function can end with `return dio_fail(...)`. */
DIO_PRINTF(3) bool dio_fail(dio_error *error, dio_status status, const char *format, ...);

/* ---- Reports: every problem found in one input ---- */

typedef enum dio_severity {
    DIO_INFO,
    DIO_WARNING,
    DIO_ERROR,
} dio_severity;

typedef struct dio_problem {
    dio_severity severity;
    dio_status status;
    const char *place; /* a JSON pointer, "byte 12", or "" for the input as a whole */
    const char *cause;
} dio_problem;

typedef struct dio_report dio_report;

/* Starts an empty report on `file`, or returns NULL when memory is out. */
dio_report *dio_report_create(const char *file);
void dio_report_destroy(dio_report *report);

/* Adds a problem. Past 1,000 of one severity, problems are counted but not kept. */
DIO_PRINTF(5)
void dio_report_add(dio_report *report, dio_severity severity, dio_status status, const char *place,
                    const char *format, ...);

const char *dio_report_file(const dio_report *report);

/* How many problems of one severity were added. */
size_t dio_report_total(const dio_report *report, dio_severity severity);

/* The kept problems in the order found. They last until the report changes. */
const dio_problem *dio_report_problems(const dio_report *report, size_t *count);

/* True when the report has no errors. Otherwise `error` describes a lack of memory, or else the first. */
bool dio_report_passed(const dio_report *report, dio_error *error);

/* Logs its first errors or, if it has none, its first warnings. Returns whether it passed. */
bool dio_report_log(const dio_report *report);

/* The report as {"file", "valid", "errors", "warnings", "problems": [{"severity", "status", "place",
 * "cause"}]}. Free it with dio_free. NULL when memory is out. */
char *dio_report_json(const dio_report *report);

/* ---- Memory ---- */

/* Both functions may be called from any thread. `allocate` returns NULL or memory aligned to 16 bytes. */
typedef struct dio_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *block);
    void *user;
} dio_allocator;

typedef struct dio_memory_stats {
    size_t live_bytes;
    size_t peak_bytes;
    uint64_t allocations; /* since the process started */
} dio_memory_stats;

/* Replaces the allocator; NULL restores the C library's. Call it while nothing is allocated. */
void dio_set_allocator(const dio_allocator *allocator);
dio_memory_stats dio_memory_get_stats(void);

/* Zeroed, counted memory for `count` items, aligned to 16 bytes. NULL on failure or overflow. */
void *dio_alloc(size_t count, size_t size);
void dio_free(void *block);

/* A text file's bytes as a UTF-8 string, whether or not they were UTF-16 or had a byte-order mark. Free it
 * with dio_free. NULL when memory is out. */
char *dio_text_decode(const void *bytes, size_t size);

/* ---- Logging ---- */

typedef void dio_log_fn(void *user, dio_severity severity, const char *message);

/* The library prints nothing by itself. dio_run logs to stderr unless a hook is set. */
void dio_set_log(dio_log_fn *log, void *user);
DIO_PRINTF(2) void dio_log(dio_severity severity, const char *format, ...);

/* "info", "warning" or "error". */
const char *dio_severity_name(dio_severity severity);

#ifdef __cplusplus
}
#endif

#endif
