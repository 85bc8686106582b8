#ifndef DIO_BASE_LOG_H
#define DIO_BASE_LOG_H

#include <diorama/base.h>

bool dio_log_is_set(void);

#endif
