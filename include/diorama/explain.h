/* Says why an entity is, or is not, on screen. Any program answers `--explain ID` with the same words. */
#ifndef DIORAMA_EXPLAIN_H
#define DIORAMA_EXPLAIN_H

#include <diorama/app.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum dio_verdict {
    DIO_VERDICT_VISIBLE,
    DIO_VERDICT_LOADING,
    DIO_VERDICT_FAILED,
    DIO_VERDICT_HIDDEN,     /* by `cause`, which is itself or an ancestor */
    DIO_VERDICT_ZERO_SCALE, /* likewise */
    DIO_VERDICT_EMPTY,      /* it has no mesh */
    DIO_VERDICT_TRANSPARENT,
    DIO_VERDICT_OUT_OF_VIEW,
    DIO_VERDICT_BEHIND, /* `cause`, which is `distance` from the camera */
    DIO_VERDICT_FACING_AWAY,
    DIO_VERDICT_TOO_SMALL,
} dio_verdict;

typedef struct dio_explanation {
    dio_verdict verdict;
    uint32_t pixels;
    dio_entity cause;
    float distance;
    char message[1280]; /* one sentence, which starts with the entity's id */
} dio_explanation;

/* Explains the app's main view as it is now, by drawing it once more. Children that have names of their own
 * are left out, unless the entity draws nothing else. It fails for a stale entity, and if the view cannot be
 * drawn. */
bool dio_entity_explain(dio_app *app, dio_entity entity, dio_explanation *explanation, dio_error *error);

/* The same by id, as dio_scene_find takes it. The error for an unknown one lists some that exist. */
bool dio_app_explain(dio_app *app, const char *id, dio_explanation *explanation, dio_error *error);

#ifdef __cplusplus
}
#endif

#endif
