#include "base/memory.h"
#include "base/text.h"

#include <stdarg.h>

const char *dio_status_name(dio_status status) {
    static const char *const NAMES[] = {
        [DIO_OK] = "ok",
        [DIO_ERROR_MEMORY] = "out_of_memory",
        [DIO_ERROR_NOT_FOUND] = "not_found",
        [DIO_ERROR_IO] = "io",
        [DIO_ERROR_SYNTAX] = "syntax",
        [DIO_ERROR_INVALID] = "invalid",
        [DIO_ERROR_UNSUPPORTED] = "unsupported",
        [DIO_ERROR_LIMIT] = "limit",
        [DIO_ERROR_ARGUMENT] = "argument",
        [DIO_ERROR_GRAPHICS] = "graphics",
    };
    return (size_t)status < DIO_COUNT(NAMES) ? NAMES[status] : "unknown";
}

bool dio_fail(dio_error *error, dio_status status, const char *format, ...) {
    if (error) {
        dio_error result = {.status = status}; /* the arguments may point into `error` */
        va_list arguments;
        va_start(arguments, format);
        dio_format_message(result.message, sizeof result.message, format, arguments);
        va_end(arguments);
        *error = result;
    }
    return false;
}
