#include "platform/settings.h"

#include "base/memory.h"

#include <string.h>

bool dio_settings_name(dio_buffer *name, const char *program, const char *ending, dio_error *error) {
    for (const unsigned char *c = (const unsigned char *)program; *c; c++) {
        bool plain = (*c >= '0' && *c <= '9') || (*c >= 'A' && *c <= 'Z') || (*c >= 'a' && *c <= 'z') ||
                     strchr("-_ ", *c);
        dio_buffer_format(name, plain ? "%c" : "%%%02X", *c);
    }
    dio_buffer_append_text(name, ending);
    return !name->failed || dio_fail_memory(error);
}
