/* Lets a test look at the generator's world, and at the files of a run. */
#ifndef DIO_TESTS_MAP_PROBE_H
#define DIO_TESTS_MAP_PROBE_H

#include "map/generate/pipeline.h"

/* Runs the stages up to `last` on one thread, calls `look`, and fails the test if the run fails. */
void probe_world(const char *preset, uint64_t seed, const map_stage *last,
                 void (*look)(const map_world *world));

/* Every stage but the previews, which are the slowest under the sanitizers, for the smallest preset. */
bool probe_generate(dio_map_desc desc, dio_error *error);

/* The whole of a file in the test's folder. */
dio_buffer probe_read(const char *name);

#endif
