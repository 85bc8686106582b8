#ifndef DIO_BENCH_MAP_KERNELS_H
#define DIO_BENCH_MAP_KERNELS_H

#include <stdbool.h>

/* Prints each vector kernel's time beside that of its scalar form. False when memory is out. */
bool bench_map_kernels(void);

#endif
