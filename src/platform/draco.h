/* Draco mesh decoding. */
#ifndef DIO_PLATFORM_DRACO_H
#define DIO_PLATFORM_DRACO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dio_draco_mesh {
    void *decoded;
    uint32_t vertex_count;
    uint32_t triangle_count;
    char cause[160]; /* why decoding failed */
} dio_draco_mesh;

/* True once decoding may be tried. A browser starts to download the decoder at the first call. */
bool dio_draco_ready(void);
bool dio_draco_decode(const uint8_t *bytes, size_t size, dio_draco_mesh *mesh);

/* Writes three indices for each triangle. */
void dio_draco_indices(const dio_draco_mesh *mesh, uint32_t *indices);

/* Writes an attribute tightly packed, as glTF's `component_type`. False if the mesh has no attribute of
 * that id with that many components. */
bool dio_draco_attribute(const dio_draco_mesh *mesh, uint32_t id, uint32_t component_type,
                         uint32_t components, void *values);
void dio_draco_free(dio_draco_mesh *mesh);

#ifdef __cplusplus
}
#endif

#endif
