/* A scene's storage. Entities are rows in parallel arrays, and refer to each other by row. */
#ifndef DIO_SCENE_SCENE_H
#define DIO_SCENE_SCENE_H

#include "asset/model.h"
#include "scene/effects.h"
#include "scene/table.h"

#include <diorama/scene.h>

#define DIO_FIRST_EYE ((dio_dvec3){3, 2, 5})

#define DIO_MAX_ENTITIES 2000000

enum {
    DIO_ENTITY_DIRTY = 1,  /* its world transform is out of date */
    DIO_ENTITY_QUEUED = 2, /* its row is in the dirty list, even if the entity has since gone */
    DIO_ENTITY_DRAWN = 4,  /* it has drawables */
    DIO_ENTITY_JOINT = 8,
};

typedef struct dio_links {
    uint32_t parent;
    uint32_t first_child;
    uint32_t next_sibling;
    uint32_t root; /* the ancestor without a parent, or the entity itself */
} dio_links;

/* What the transform pass does not read. Indices are DIO_NONE where there is nothing. */
typedef struct dio_entity_info {
    dio_dvec3 origin;              /* a root's position, from which all below it are measured */
    char *name;                    /* of a spawned entity, or NULL */
    struct dio_instance *instance; /* the model that it carries, or is a node of */
    struct dio_look *look;         /* NULL until it has one of its own */
    uint32_t node;                 /* DIO_NONE for a spawned entity */
    uint32_t previous_sibling;
    uint32_t first_drawable;
    uint32_t light;
    uint32_t emitter;
    uint32_t glide; /* of a root: its place in the pose table (glide.h) */
} dio_entity_info;

typedef struct dio_look {
    dio_f4 tint; /* with opacity in lane 3 */
    dio_f4 emissive;
    dio_f4 glow;
    dio_f4 data;
    dio_f4 flash; /* added to the emissive; lane 3 is the seconds that it has left */
    dio_material material;
    bool hidden;
    bool shadowless;
    bool material_stays; /* it is this entity's alone, and does not pass down */
} dio_look;

enum {
    DIO_DRAWABLE_MOVED = 1,
    DIO_DRAWABLE_RESTYLED = 2, /* it is new or gone, or its look or variant changed */
    DIO_DRAWABLE_SHIFTED = 4,  /* only the position of its entity, a root, changed */
    DIO_DRAWABLE_STRAYED = 8,  /* it may have glided out of its box */
};

/* One mesh at one place: the unit that the renderer culls and batches. */
typedef struct dio_drawable {
    dio_mesh_data *mesh;    /* holds a reference; NULL once the drawable is gone */
    const dio_affine *copy; /* a further transform under its entity's, or NULL */
    uint32_t entity;
    uint32_t next;    /* of the same entity */
    uint32_t joints;  /* where its joint matrices start in the pose table, or DIO_NONE */
    uint32_t weights; /* likewise its morph weights */
    uint8_t changes;  /* not zero while it is in the changed list */
} dio_drawable;

/* Where a drawable is. The transform and the box are relative to the origin. */
typedef struct dio_placement {
    dio_affine transform;
    dio_box box;
    dio_dvec3 origin;
    bool mirrored;
} dio_placement;

typedef struct dio_scene_light {
    dio_light light;
    uint32_t entity;
} dio_scene_light;

typedef DIO_ARRAY(struct dio_instance *) dio_instance_list;

struct dio_scene {
    dio_assets *assets;
    dio_camera camera;
    dio_environment environment;
    dio_error error;
    double time;

    dio_pool entities;
    uint32_t capacity;
    uint8_t *flags;
    dio_links *links;
    dio_trs *locals;    /* a root's translation is zero: see its origin */
    dio_affine *worlds; /* relative to the root's origin */
    dio_entity_info *infos;
    dio_indices dirty;
    dio_map names;

    dio_pool drawable_slots;
    DIO_ARRAY(dio_drawable) drawables;
    dio_indices changed; /* drawables that the renderer has yet to see */

    dio_instance_list instances;
    dio_instance_list reposed; /* those whose joints or weights have changed */
    dio_table poses;           /* joint matrices, morph weights and glides, as the vertex shader reads them */
    dio_map vacant_poses;      /* size to the first free block of that size; each free block names the next */
    DIO_ARRAY(dio_f4) blend_scratch; /* all zero between uses */
    DIO_ARRAY(dio_scene_light) lights;
    uint32_t swaps;     /* the store's count, when instances last followed it */
    bool swaps_pending; /* an instance's next model is still loading */
    dio_effects effects;
    DIO_ARRAY(dio_entity) flashing;

    /* The renderer's copy of this scene, which it attaches on first drawing it. */
    void *mirror;
    void (*destroy_mirror)(void *mirror);
};

/* ---- scene.c ---- */

/* Records and logs a failed call. Returns false. */
DIO_PRINTF(3) bool dio_scene_fail(dio_scene *scene, dio_status status, const char *format, ...);
bool dio_scene_fail_memory(dio_scene *scene);

/* ---- entity.c ---- */

/* Makes room, so that adding `count` entities cannot fail. */
bool dio_entities_reserve(dio_scene *scene, uint32_t count);
uint32_t dio_entities_add(dio_scene *scene, uint32_t parent);
void dio_entities_remove_tree(dio_scene *scene, uint32_t top);

/* Gives an entity another parent, which must not be below it. Its local transform stays. */
void dio_entities_move(dio_scene *scene, uint32_t row, uint32_t parent);

static inline dio_entity dio_entity_at(const dio_scene *scene, uint32_t row) {
    return row == DIO_NONE ? (dio_entity){0} : (dio_entity){row, dio_pool_generation(&scene->entities, row)};
}

/* The row after `row` in a parents-first walk of the tree under `top`, or DIO_NONE. */
static inline uint32_t dio_entities_walk(const dio_links *links, uint32_t top, uint32_t row) {
    if (links[row].first_child != DIO_NONE) {
        return links[row].first_child;
    }
    while (row != top && links[row].next_sibling == DIO_NONE) {
        row = links[row].parent;
    }
    return row == top ? DIO_NONE : links[row].next_sibling;
}

/* ---- transform.c ---- */

static inline void dio_transform_touch(dio_scene *scene, uint32_t row) {
    if (!(scene->flags[row] & DIO_ENTITY_QUEUED)) {
        scene->dirty.items[scene->dirty.count++] = row;
    }
    scene->flags[row] |= DIO_ENTITY_DIRTY | DIO_ENTITY_QUEUED;
}

static inline const dio_entity_info *dio_transform_root(const dio_scene *scene, uint32_t row) {
    return &scene->infos[scene->links[row].root];
}

/* False, with an error, for a live entity that an interpolator places. */
bool dio_transform_is_free(dio_scene *scene, dio_entity entity);

/* Where the root above an entity is now. */
dio_dvec3 dio_transform_origin(const dio_scene *scene, uint32_t row);

/* Brings world transforms and joint matrices up to date. Its cost follows what changed. */
void dio_scene_settle(dio_scene *scene);

/* ---- drawable.c ---- */

bool dio_drawables_reserve(dio_scene *scene, uint32_t count);
dio_drawable *dio_drawables_add(dio_scene *scene, uint32_t row, dio_mesh_data *mesh);
void dio_drawables_remove(dio_scene *scene, uint32_t row);

/* Tells the renderer of a change to one drawable, or to each of an entity's. */
static inline void dio_drawable_touch(dio_scene *scene, uint32_t slot, uint8_t change) {
    dio_drawable *drawable = &scene->drawables.items[slot];
    if (!drawable->changes) {
        scene->changed.items[scene->changed.count++] = slot;
    }
    drawable->changes |= change;
}

static inline void dio_drawables_touch(dio_scene *scene, uint32_t row, uint8_t change) {
    for (uint32_t slot = scene->infos[row].first_drawable; slot != DIO_NONE;
         slot = scene->drawables.items[slot].next) {
        dio_drawable_touch(scene, slot, change);
    }
}

/* The scene must be settled. */
dio_placement dio_drawable_placement(const dio_scene *scene, const dio_drawable *drawable);

/* Empty if it is hidden. The scene must be settled. */
dio_bounds dio_drawable_bounds(const dio_scene *scene, const dio_drawable *drawable);

/* The variant that its model has chosen, or DIO_NONE. */
uint32_t dio_drawable_variant(const dio_scene *scene, const dio_drawable *drawable);

/* The settings that one part is drawn with, under its entity's resolved look. */
const dio_material_desc *dio_drawable_material(const dio_scene *scene, const dio_drawable *drawable,
                                               const dio_look *look, uint32_t part);

/* ---- look.c ---- */

/* An entity's look combined with those of its ancestors. */
dio_look dio_look_resolve(const dio_scene *scene, uint32_t row);
void dio_look_restyle_tree(dio_scene *scene, uint32_t top);
void dio_look_fade_flashes(dio_scene *scene, float seconds);
void dio_look_remove(dio_scene *scene, uint32_t row);

/* ---- pick.c ---- */

typedef struct dio_pick_filter {
    const bool *rows; /* the entities to test; NULL for all */
    bool both_sides;
} dio_pick_filter;

bool dio_scene_pick_among(dio_scene *scene, dio_ray ray, dio_pick_filter filter, dio_hit *hit);

/* ---- pose_table.c ---- */

/* The first texel of a new block, or DIO_NONE when memory is out. */
uint32_t dio_poses_take(dio_scene *scene, uint32_t size);
void dio_poses_release(dio_scene *scene, uint32_t first, uint32_t size);

#endif
