#include "base/hash.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t dio_hash(const void *bytes, size_t size, uint64_t seed) {
    return XXH64(bytes ? bytes : "", bytes ? size : 0, seed);
}

uint64_t dio_hash_string(const char *text) {
    return dio_hash(text, strlen(text), 0);
}
