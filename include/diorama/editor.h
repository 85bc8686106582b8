/* The editor, for any JSON file that lists things and their places. docs/editor.md is the manual.
 *
 * The file's text is the document. An edit rewrites only the values that it changes, and undoing it restores
 * the bytes. A game says where its lists keep their values and what can be placed. Link diorama::editor. */
#ifndef DIORAMA_EDITOR_H
#define DIORAMA_EDITOR_H

#include <diorama/app.h>
#include <diorama/json.h>
#include <diorama/level.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dio_editor dio_editor;

/* A list of objects in the file. All but `key` and `title` are paths within one of them, such as "x" or
 * "transform.position.x", where x, y, z and w also count along an array. What is NULL is not stored, and so
 * cannot be edited. */
typedef struct dio_item_list {
    const char *key;         /* the root's member; NULL if the root is the list */
    const char *title;       /* over its part of the tree; NULL shows the key */
    const char *id;          /* a string, which new items are given */
    const char *kind;        /* a string: the name of a dio_item_kind */
    const char *parent;      /* the id of the item that the rest is relative to */
    const char *position[3]; /* metres along X, Y (up) and Z */
    const char *rotation;    /* a quaternion, as [x, y, z, w] */
    const char *yaw;         /* or else one angle, anticlockwise from above */
    double yaw_unit;         /* in radians, such as DIO_DEGREES; below zero for clockwise; zero means 1 */
    const char *scale;       /* x, y and z */
    const char *size;        /* or else one number for all three */
    const char *glow;        /* for a list of lights: the colour of each one's marker */
} dio_item_list;

/* An entry of the palette. Its model or its mesh is borrowed. */
typedef struct dio_item_kind {
    const char *name;
    dio_model model; /* may still be loading */
    dio_mesh mesh;
    uint32_t list;    /* which of the lists it goes in */
    const char *json; /* a new item's members; NULL for just its id, its kind and its place */
    float lift;       /* how far above a surface it is put */
} dio_item_kind;

typedef struct dio_transform {
    dio_dvec3 position;
    dio_quat rotation;
    dio_vec3 scale;
} dio_transform;

/* It lasts until the callback that is given it returns. */
typedef struct dio_item {
    uint32_t list;
    uint32_t index;   /* in that list */
    const char *id;   /* "" if it has none */
    const char *kind; /* likewise */
    dio_json json;
    const struct dio_item *parent;
    dio_transform local; /* as it is stored */
    dio_transform world;
    dio_entity entity; /* may be null */
    bool selected;
} dio_item;

/* What it points to must outlive the editor. Any callback may be NULL. */
typedef struct dio_editor_desc {
    const char *path;
    const dio_item_list *lists;
    uint32_t list_count;
    const dio_item_kind *kinds;
    uint32_t kind_count;
    void *user;

    /* The height that items without a parent stand on. Their stored height, if any, is added to it. */
    double (*ground)(void *user, double x, double z);

    /* Is given the whole text, as UTF-8: first the file's, and then after each edit, undo or time of play. To
     * refuse an edit, change nothing, say why and return false. */
    bool (*accept)(void *user, dio_bytes text, dio_error *error);

    /* For a game that spawns its items in `accept`. Without it, the editor spawns each item's kind. */
    dio_entity (*entity_of)(void *user, const dio_item *item);

    /* Adds the game's own rows to the inspector, with the calls below and those of diorama/ui.h. */
    void (*inspect)(void *user, dio_editor *editor, const dio_item *item);

    /* Sets whatever must change too, when an item gets the place or the parent that `after` has. */
    void (*amend)(void *user, dio_editor *editor, const dio_item *item, const dio_item *after);

    /* Draws lines for a selected item, or for each while outlines are on. */
    void (*outline)(void *user, const dio_item *item);

    /* With `play` there is a Play button. `update` is then called each frame, until `accept` ends the play.
     */
    bool (*play)(void *user, dio_error *error);
    void (*update)(void *user, float seconds);
    void (*close)(void *user);
} dio_editor_desc;

/* Starts to read the file. NULL, without a call to `close`, for a desc that lacks a path or a list, or when
 * memory is out. */
dio_editor *dio_editor_open(dio_app *app, const dio_editor_desc *desc, dio_error *error);

/* The same for the scene of a settled scene3d level. Its palette has the models that are loaded, so open the
 * level with `all_models`. */
dio_editor *dio_editor_open_level(dio_app *app, dio_level level, dio_error *error);

/* Call it from `stop`. It saves nothing. */
void dio_editor_close(dio_editor *editor);

/* Call it from `update`. It takes over the camera, the interface and the window's close button. False, with
 * the cause logged, if the file could not be opened. */
bool dio_editor_update(dio_editor *editor, float seconds);

/* ---- For `inspect` and `amend`. All that one call of those sets is one edit, made once it returns ---- */

/* Gives the member at `path` a value, making the objects that lead to it. NULL `json` removes it. */
void dio_item_set(dio_editor *editor, const dio_item *item, const char *path, const char *json);
void dio_item_set_text(dio_editor *editor, const dio_item *item, const char *path, const char *text);
void dio_item_set_number(dio_editor *editor, const dio_item *item, const char *path, double value);
void dio_item_set_vector(dio_editor *editor, const dio_item *item, const char *path, dio_dvec3 value);

/* The member at `path`, for the getters of diorama/json.h with a NULL key. */
dio_json dio_item_get(const dio_item *item, const char *path);

/* A row of the inspector, and the member that it edits. */
typedef struct dio_item_row {
    const char *label;
    const char *path;
    double fallback;  /* of a member that is absent: a number, 1 for true, or a colour as 0xRRGGBB */
    double step;      /* for each point that a number is dragged; zero means 0.01 */
    double low, high; /* a number's range, if `high` is above `low` */
} dio_item_row;

/* Each returns whether it changed the member. Empty text removes it. */
bool dio_inspect_text(dio_editor *editor, const dio_item *item, const dio_item_row *row);
bool dio_inspect_number(dio_editor *editor, const dio_item *item, const dio_item_row *row);
bool dio_inspect_vector(dio_editor *editor, const dio_item *item, const dio_item_row *row);
bool dio_inspect_switch(dio_editor *editor, const dio_item *item, const dio_item_row *row);
bool dio_inspect_color(dio_editor *editor, const dio_item *item, const dio_item_row *row);

/* One of the NULL-terminated `choices`, the first if absent. Returns the new one, or NULL for no change. */
const char *dio_inspect_choice(dio_editor *editor, const dio_item *item, const dio_item_row *row,
                               const char *const *choices);

#ifdef __cplusplus
}
#endif

#endif
