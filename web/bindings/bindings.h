/* The C half of the npm package: the public API, flattened to numbers and strings for web/src/link.js.
 *
 * A handle crosses as one double, its generation times 2^21 plus its index. Results of several numbers are
 * left in a buffer, whose address is returned. */
#ifndef WEB_BINDINGS_H
#define WEB_BINDINGS_H

#include <diorama/diorama.h>
#include <diorama/game.h>

#include <emscripten.h>

#pragma clang diagnostic ignored "-Wmissing-prototypes" /* JavaScript is their only caller */
#define EXPORT EMSCRIPTEN_KEEPALIVE

#define INDEX_RANGE 2097152u
#define PACK(handle) ((double)(handle).generation * INDEX_RANGE + (handle).index)
#define UNPACK(type, number)                                                                                 \
    ((type){(uint32_t)((uint64_t)(number) % INDEX_RANGE), (uint32_t)((uint64_t)(number) / INDEX_RANGE)})
#define ENTITY(number) UNPACK(dio_entity, number)

/* An instance of the module runs one program, so this is that instance's own. */
extern struct js_state {
    dio_app *app;
    dio_scene *scene;
    dio_assets *assets;
    dio_game *game; /* NULL until a scene has been loaded, and always in the viewer */
    dio_viewer viewer;
    bool orbits;
    float shadow_distance; /* below zero, it follows the camera */
    char *text;
    double results[20];
} js;

/* ---- view.c ---- */

void js_start(dio_app *app);
void js_update(dio_app *app, float seconds);
void js_stop(dio_app *app);

/* Each writes three results from `first` on, and returns the buffer. */
double *js_put_place(int first, dio_dvec3 place);
double *js_put_vector(int first, dio_vec3 vector);

/* Takes an allocated text, and returns it. It lasts until the next. */
const char *js_put_text(char *text);

/* ---- Only in the game's program ---- */

/* As web/src/game/game.js knows them. */
typedef enum js_news {
    JS_TICK,
    JS_CONTACT,
    JS_FRAME,
    JS_ANSWER,
} js_news;

/* game.library.js: runs the page's listeners, which may call in. `details` is the result buffer, or NULL. */
void js_tell(js_news news, double value, const double *details);

/* host.c */
void js_dialogue_update(float seconds);
void js_dialogue_stop(void);

#endif
