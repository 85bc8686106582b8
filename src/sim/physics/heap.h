/* Bullet's memory. It goes through the engine's counted hook, but Bullet cannot survive a failed allocation,
 * so a block that the hook refuses comes from the C library instead. */
#ifndef DIO_SIM_PHYSICS_HEAP_H
#define DIO_SIM_PHYSICS_HEAP_H

#include <stddef.h>

void *dio_heap_allocate(size_t size);
void dio_heap_release(void *block);

#endif
