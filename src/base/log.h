#ifndef DIO_BASE_LOG_H
#define DIO_BASE_LOG_H

#include <diorama/base.h>

#include <stdarg.h>

bool dio_log_is_set(void);

/* Fills `error`, and logs it too. */
void dio_log_failure(dio_error *error, dio_status status, const char *format, va_list arguments);

#endif
