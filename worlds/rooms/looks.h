/* What the seed chooses from looks.json: each place's colours, and the person's traits. */
#ifndef ROOMS_LOOKS_H
#define ROOMS_LOOKS_H

#include "life.h"

#include <diorama/json.h>

/* Colours are 0xRRGGBB. */
typedef struct place_look {
    uint32_t walls;
    uint32_t floor;
    uint32_t quirk;
    bool mirrored;
    bool dim;
} place_look;

enum {
    FACE_LAYERS = 3
};

typedef struct person_look {
    const char *face[FACE_LAYERS]; /* paths, which last as long as the document */
    uint32_t skin, hair, shirt;
    uint32_t hairstyle;
} person_look;

/* The others are for a document that has passed this. */
bool looks_check(const dio_json *looks, dio_error *error);
place_look looks_of_place(const dio_json *looks, const char *id, const life *state);
person_look looks_of_person(const dio_json *looks, uint32_t seed);

#endif
