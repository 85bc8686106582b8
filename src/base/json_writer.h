/* The JSON writer, with the calls for binary formats that go with its buffer. */
#ifndef DIO_BASE_JSON_WRITER_H
#define DIO_BASE_JSON_WRITER_H

#include "base/buffer.h"

#include <diorama/json.h>

#endif
