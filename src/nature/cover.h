/* Where floors, paths, crates and the like lie so low that nothing may grow through them. */
#ifndef DIO_NATURE_COVER_H
#define DIO_NATURE_COVER_H

#include <diorama/land.h>

/* A bit for each corner of a chunk. */
typedef struct dio_cover {
    uint64_t rows[DIO_CHUNK_CORNERS];
} dio_cover;

/* It counts the neighbours' pieces that reach over the border. */
dio_cover dio_cover_of(const dio_land *land, const dio_land_chunk *chunk);

static inline bool dio_covers(const dio_cover *cover, int column, int row) {
    return cover->rows[row] >> column & 1;
}

#endif
