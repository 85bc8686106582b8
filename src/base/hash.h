/* 64-bit hashes that are the same on every platform. Not cryptographic. */
#ifndef DIO_BASE_HASH_H
#define DIO_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* XXH64. Pass an earlier result as `seed` to hash several pieces. */
uint64_t dio_hash(const void *bytes, size_t size, uint64_t seed);
uint64_t dio_hash_string(const char *text);

/* Scrambles an integer so that every input bit moves every output bit (the SplitMix64 finaliser). */
static inline uint64_t dio_hash_mix(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9u;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBu;
    return x ^ (x >> 31);
}

#endif
