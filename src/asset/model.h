/* A loaded model: a tree of nodes, and what hangs on it. Nothing here changes once it is ready. */
#ifndef DIO_ASSET_MODEL_H
#define DIO_ASSET_MODEL_H

#include "asset/mesh.h"
#include "base/json.h"

#define DIO_MAX_NODES 2000000
#define DIO_MAX_DEPTH 10000
#define DIO_MAX_JOINTS 1024

/* Indices are DIO_NONE where there is nothing. */
typedef struct dio_model_node {
    dio_trs rest;
    const char *name; /* unique in the model */
    uint32_t parent;  /* always an earlier node */
    uint32_t mesh;
    uint32_t skin;
    uint32_t light;
    uint32_t lens;
    uint32_t first_weight; /* its morph weights in the model's list; a multiple of 4 */
    uint32_t copy_count;   /* above zero, the mesh is drawn once at each of `copies` */
    const dio_affine *copies;
    bool animated; /* a clip moves it or an ancestor */
} dio_model_node;

typedef struct dio_skin {
    uint32_t joint_count; /* zero if no node in the scene uses the skin */
    uint32_t first_joint; /* how many joints the skins before it have */
    uint32_t *joints;     /* nodes */
    dio_affine *inverse_binds;
} dio_skin;

typedef enum dio_track_path {
    DIO_TRACK_TRANSLATION,
    DIO_TRACK_ROTATION,
    DIO_TRACK_SCALE,
    DIO_TRACK_WEIGHTS,
} dio_track_path;

typedef enum dio_interpolation {
    DIO_INTERPOLATE_LINEAR,
    DIO_INTERPOLATE_STEP,
    DIO_INTERPOLATE_CUBIC, /* each key is an in-tangent, a value and an out-tangent */
} dio_interpolation;

typedef struct dio_track {
    const float *values; /* `width` floats for each value; transforms are padded to four */
    uint32_t node;
    uint32_t width;
    dio_track_path path;
    dio_interpolation interpolation;
} dio_track;

/* Tracks with the same key times, which need only one search between them. */
typedef struct dio_timeline {
    const float *times;
    uint32_t key_count;
    uint32_t track_count;
    const dio_track *tracks;
} dio_timeline;

typedef struct dio_clip {
    float seconds;
    uint32_t timeline_count;
    dio_timeline *timelines;
} dio_clip;

typedef struct dio_name_list {
    const char **names;
    uint32_t count;
} dio_name_list;

typedef struct dio_model_contents {
    dio_arena arena;
    dio_name_list lists[DIO_MODEL_LIST_COUNT];
    dio_model_node *nodes; /* parents first, each followed by its descendants */
    uint32_t node_count;
    uint32_t depth;
    dio_map node_names; /* hashed name to node */
    float *weights;
    uint32_t weight_count;
    dio_skin *skins;
    uint32_t skin_count;
    uint32_t joint_count; /* in all skins */
    dio_mesh *meshes;
    dio_material *materials;
    dio_clip *clips;
    dio_light *lights;
    dio_lens *lenses;
} dio_model_contents;

typedef struct dio_model_data {
    dio_asset asset;
    dio_load_state state;
    dio_report *report; /* the load's own until it settles */
    dio_model_contents contents;
    dio_buffer references; /* the files that it refers to, each ended by a zero byte */
    dio_model borrowed[2]; /* those whose nodes and clips it uses, with references */
    dio_model stands_for;  /* of a registry's key: the model that it means now, with a reference */
} dio_model_data;

/* For a key that has a model, that model. */
static inline dio_model_data *dio_model_data_of(const dio_assets *assets, dio_model model) {
    dio_model_data *data;
    while ((data = dio_store_get(assets, DIO_ASSET_MODEL, model.index, model.generation)) &&
           !dio_is_null(data->stands_for)) {
        model = data->stands_for;
    }
    return data;
}

/* A pending model that no store holds yet. NULL when memory is out. */
dio_model_data *dio_model_data_create(uint64_t share_key);

/* dio_model_open. The failure of an `optional` load is neither logged nor counted. */
dio_model dio_model_request(dio_assets *assets, const dio_model_desc *desc, bool optional);

/* model_load.c: starts a load that is not shared with an earlier one. */
dio_model dio_model_start(dio_assets *assets, const dio_model_desc *desc, uint64_t share_key, bool optional);

/* model_fit.c */
void dio_model_fit(dio_assets *assets, dio_model_contents *contents, const dio_fit *fit, dio_report *report);

void dio_model_contents_free(dio_assets *assets, dio_model_contents *contents);

#endif
