/* Diorama's own character: a rigged humanoid with outfits and clips, made as a GLB. It is about 1.7 m tall,
 * with its feet at the origin, facing +Z. docs/figure.md lists its bones and clips. Link diorama::figure. */
#ifndef DIORAMA_FIGURE_H
#define DIORAMA_FIGURE_H

#include <diorama/base.h>
#include <diorama/math.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Metres a second at which planted feet do not slide. For another speed, scale the clip's to match. */
#define DIO_FIGURE_JOG_SPEED 3.2f
#define DIO_FIGURE_SPRINT_SPEED 5.12f

#define DIO_FIGURE_WATERLINE 0.65f      /* how far above the origin "swim" and "tread" expect the surface */
#define DIO_FIGURE_STRIKE_SECONDS 0.25f /* when in "attack" the blow lands */

typedef enum dio_hair {
    DIO_HAIR_TOUSLED,
    DIO_HAIR_BOB,
    DIO_HAIR_PONYTAIL,
    DIO_HAIR_BUN,
    DIO_HAIR_BALD,
    DIO_HAIR_COUNT
} dio_hair;

typedef struct dio_figure_desc {
    dio_hair hair;
    bool beard;
    dio_color skin;       /* zero means a light tan */
    dio_color hair_color; /* zero means chestnut */
    const char *outfit;   /* the one that it wears when no variant is chosen; NULL means the first */
} dio_figure_desc;

/* Lists that end with NULL. Every figure has all of the outfits, as variants for dio_entity_set_variant. */
extern const char *const DIO_HAIR_NAMES[];
extern const char *const DIO_FIGURE_OUTFITS[];

/* Each outfit's tunic and scarf, as 0xRRGGBB. */
extern const uint32_t DIO_FIGURE_OUTFIT_COLORS[][2];

/* The GLB, to save or to give to dio_model_open. Free it with dio_free. On one platform, the same desc gives
 * the same bytes. `desc` may be NULL. NULL on failure. */
void *dio_figure_glb(const dio_figure_desc *desc, size_t *size, dio_error *error);

#ifdef __cplusplus
}
#endif

#endif
