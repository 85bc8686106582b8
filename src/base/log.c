#include "base/log.h"

#include "base/text.h"

enum {
    MESSAGE_BYTES = 2048
};

static dio_log_fn *hook;
static void *hook_user;

void dio_set_log(dio_log_fn *log, void *user) {
    hook = log;
    hook_user = user;
}

bool dio_log_is_set(void) {
    return hook != NULL;
}

void dio_log(dio_severity severity, const char *format, ...) {
    if (hook) {
        char message[MESSAGE_BYTES];
        va_list arguments;
        va_start(arguments, format);
        dio_format_message(message, sizeof message, format, arguments);
        va_end(arguments);
        hook(hook_user, severity, message);
    }
}

void dio_log_failure(dio_error *error, dio_status status, const char *format, va_list arguments) {
    error->status = status;
    dio_format_message(error->message, sizeof error->message, format, arguments);
    dio_log(DIO_ERROR, "%s", error->message);
}

const char *dio_severity_name(dio_severity severity) {
    return severity == DIO_ERROR ? "error" : severity == DIO_WARNING ? "warning" : "info";
}
