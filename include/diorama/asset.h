/* Models, meshes, materials, textures and shader hooks.
 *
 * A store owns them all and counts references. Whoever creates or opens one holds a reference and gives it
 * up with dio_release. Materials, meshes and entities hold their own references to what they use, so
 * releasing a thing that is still on screen is safe. Destroying the store frees whatever is left.
 *
 * A call that fails returns false or a null handle, logs why, and keeps the cause for dio_assets_error.
 * Use a store from one thread. */
#ifndef DIORAMA_ASSET_H
#define DIORAMA_ASSET_H

#include <diorama/json.h>
#include <diorama/math.h>

#ifdef __cplusplus
extern "C" {
#endif

DIO_HANDLE(dio_model);
DIO_HANDLE(dio_mesh);
DIO_HANDLE(dio_material);
DIO_HANDLE(dio_texture);
DIO_HANDLE(dio_hook);
DIO_HANDLE(dio_data);

typedef enum dio_load_state {
    DIO_LOAD_NONE, /* a null or stale handle */
    DIO_LOAD_PENDING,
    DIO_LOAD_READY,
    DIO_LOAD_FAILED,
} dio_load_state;

/* ---- The store ---- */

typedef struct dio_assets dio_assets;

typedef struct dio_assets_stats {
    uint32_t requested; /* loads started */
    uint32_t settled;   /* loads that are over: ready, failed or released */
    uint32_t failed;
    uint32_t models, meshes, materials, textures, hooks; /* alive now */
} dio_assets_stats;

/* NULL when memory is out. An app has a store already: dio_app_assets. */
dio_assets *dio_assets_create(void);

/* Destroy the store's scenes and renderer first. */
void dio_assets_destroy(dio_assets *assets);

/* Moves loads along without blocking. An app does this every frame. */
void dio_assets_update(dio_assets *assets);

/* Blocks until every load has settled. A browser cannot block, so there it only updates. */
void dio_assets_wait(dio_assets *assets);
dio_assets_stats dio_assets_get_stats(const dio_assets *assets);

/* The latest failure of a call or a load. */
const dio_error *dio_assets_error(const dio_assets *assets);

/* Add and drop a reference to an asset of any kind. Null and stale handles are ignored. */
#define dio_retain(assets, handle) dio_assets_retain(assets, (handle).index, (handle).generation)
#define dio_release(assets, handle) dio_assets_release(assets, (handle).index, (handle).generation)
void dio_assets_retain(dio_assets *assets, uint32_t index, uint32_t generation);
void dio_assets_release(dio_assets *assets, uint32_t index, uint32_t generation);

/* ---- Data: any file, as it is ---- */

/* Starts a load and returns at once. While a path is open, opening it again shares the data. */
dio_data dio_data_open(dio_assets *assets, const char *path);
dio_load_state dio_data_state(const dio_assets *assets, dio_data data);

/* Empty until it is ready. A zero byte follows them. */
dio_bytes dio_data_bytes(const dio_assets *assets, dio_data data);

/* The file as a JSON document's root, which lasts as long as the bytes. NULL unless it is ready, or if memory
 * is out. */
const dio_json *dio_data_json(dio_assets *assets, dio_data data);

/* ---- Textures ---- */

typedef struct dio_texture_desc {
    uint32_t width;
    uint32_t height;
    const uint8_t *rgba; /* copied; top row first; NULL for transparent black */
    bool linear;         /* data such as normals; otherwise sRGB colour. A linear target can exceed 1 */
    bool render_target;  /* filled by dio_renderer_draw; has no pixels of its own */
} dio_texture_desc;

typedef struct dio_rect {
    uint32_t x, y, width, height;
} dio_rect;

dio_texture dio_texture_create(dio_assets *assets, const dio_texture_desc *desc);

/* Starts to load a PNG, JPEG or WebP file. The texture can be used at once, and is clear until it arrives. */
dio_texture dio_texture_open(dio_assets *assets, const char *path, bool linear);
dio_load_state dio_texture_state(const dio_assets *assets, dio_texture texture);

#define DIO_MAX_SVG_LAYERS 16

typedef struct dio_compose_desc {
    uint32_t width; /* each at most 4,096 */
    uint32_t height;
    const char *paths[DIO_MAX_SVG_LAYERS]; /* SVG files, the lowest first, up to a NULL */
    uint32_t background;                   /* 0xRRGGBBAA in sRGB; zero is clear */
} dio_compose_desc;

/* Starts to draw SVG files over each other, each scaled to fit. The texture is used as one from
 * dio_texture_open is. A missing or broken layer fails it. */
dio_texture dio_texture_compose(dio_assets *assets, const dio_compose_desc *desc);

/* Replaces a rectangle of a texture from dio_texture_create with tightly packed rows. */
bool dio_texture_update(dio_assets *assets, dio_texture texture, dio_rect rect, const uint8_t *rgba);

/* ---- Hooks ---- */

/* GLSL ES 3.00 that runs inside the standard material, in every pass. docs/materials.md lists what it can
 * read and write. Any part may be NULL. */
typedef struct dio_hook_desc {
    const char *name;      /* for error messages */
    const char *functions; /* helpers for the two parts below */
    const char *vertex;    /* statements that change `vertex` */
    const char *surface;   /* statements that change `surface` */
    float reach;           /* the farthest, in metres, that it moves a vertex; bounds grow by this much */
} dio_hook_desc;

dio_hook dio_hook_create(dio_assets *assets, const dio_hook_desc *desc);

/* ---- Materials ---- */

#define DIO_MAX_UV_SETS 4
#define DIO_MAX_HOOKS 4
#define DIO_MAX_HOOK_PARAMETERS 16

typedef enum dio_wrap {
    DIO_WRAP_REPEAT,
    DIO_WRAP_CLAMP,
    DIO_WRAP_MIRROR,
} dio_wrap;

typedef enum dio_filter {
    DIO_FILTER_LINEAR,
    DIO_FILTER_NEAREST,
    DIO_FILTER_NONE, /* for `between_mips`: use the full-size image alone */
} dio_filter;

typedef struct dio_sampler {
    dio_wrap wrap_u, wrap_v;
    dio_filter magnify, minify, between_mips;
} dio_sampler;

typedef struct dio_texture_slot {
    dio_texture texture;
    dio_sampler sampler;
    uint32_t uv_set;
    dio_vec2 scale; /* applied in this order */
    float rotation;
    dio_vec2 offset;
} dio_texture_slot;

typedef enum dio_slot {
    DIO_SLOT_BASE_COLOR,
    DIO_SLOT_METALLIC_ROUGHNESS, /* roughness in green, metalness in blue */
    DIO_SLOT_NORMAL,
    DIO_SLOT_OCCLUSION, /* in red */
    DIO_SLOT_EMISSIVE,
    DIO_SLOT_HOOK_0, /* for hooks to read */
    DIO_SLOT_HOOK_1,
    DIO_SLOT_COUNT
} dio_slot;

typedef enum dio_alpha_mode {
    DIO_ALPHA_OPAQUE,
    DIO_ALPHA_MASK,
    DIO_ALPHA_BLEND,
} dio_alpha_mode;

typedef enum dio_shading {
    DIO_SHADING_METAL_ROUGH,
    DIO_SHADING_UNLIT,
    /* Shaded as the nearest metal-rough surface. `specular` and `roughness` are the factors, and the
     * metallic-roughness slot holds specular colour, with glossiness in alpha. */
    DIO_SHADING_SPEC_GLOSS,
    /* Invisible but for the shadows that fall on it, at `opacity`. Absent from the data channels. */
    DIO_SHADING_SHADOW_CATCHER,
    /* For an environment's `sky_material`. Its hooks read `surface.to_eye` and write `surface.emissive`. */
    DIO_SHADING_SKY,
} dio_shading;

/* Ways to leave a material out of passes that would cost more than they show. */
typedef enum dio_trait {
    DIO_TRAIT_NO_SHADOW = 1,
    DIO_TRAIT_PROXY_SHADOW = 2, /* it casts that of a small ellipsoid, as leaf cards should */
    DIO_TRAIT_NO_OCCLUSION = 4, /* ambient occlusion neither comes from it nor falls on it */
    DIO_TRAIT_MAIN_VIEW = 8,    /* it is absent from secondary views, such as reflections */
} dio_trait;

/* glTF's material model. Start from dio_material_defaults(). */
typedef struct dio_material_desc {
    dio_shading shading;
    dio_color base_color;
    float opacity;
    float metallic;
    float roughness;
    dio_color emissive;
    dio_color specular;
    float normal_scale;
    float occlusion_strength;
    dio_alpha_mode alpha_mode;
    float alpha_cutoff;
    dio_texture_slot slots[DIO_SLOT_COUNT];
    dio_hook hooks[DIO_MAX_HOOKS]; /* run in order */
    dio_vec4 parameters[DIO_MAX_HOOK_PARAMETERS];
    uint32_t traits; /* dio_trait bits */
    bool double_sided;
    int8_t blend_order; /* blended surfaces are drawn from the lowest order up, and far to near within one */
} dio_material_desc;

/* White, opaque, not metal, half rough. */
dio_material_desc dio_material_defaults(void);
dio_material dio_material_create(dio_assets *assets, const dio_material_desc *desc);

/* A material's settings, or the defaults for a stale handle. Its handles are borrowed. */
dio_material_desc dio_material_get_desc(const dio_assets *assets, dio_material material);

/* Changes a material from dio_material_create. Materials from files are shared between files and refuse:
 * create a copy, and set it on the entities that should differ. */
bool dio_material_update(dio_assets *assets, dio_material material, const dio_material_desc *desc);

/* May change the settings of a material in a file, as its model finishes loading. */
typedef void dio_dress_fn(void *user, const char *path, const char *material, dio_material_desc *desc);

/* For every model that the store loads from now on. NULL ends that. */
void dio_assets_set_dresser(dio_assets *assets, dio_dress_fn *dresser, void *user);

/* ---- Meshes ---- */

typedef enum dio_topology {
    DIO_TOPOLOGY_TRIANGLES, /* anticlockwise from the front */
    DIO_TOPOLOGY_LINES,
    DIO_TOPOLOGY_POINTS,
} dio_topology;

/* The arrays are copied. Only positions are required. */
typedef struct dio_mesh_desc {
    uint32_t vertex_count;
    const dio_vec3 *positions;
    const dio_vec3 *normals; /* without them, triangles are shaded flat */
    const dio_vec2 *uvs;
    const dio_vec4 *colors;
    uint32_t index_count;
    const uint32_t *indices;
    dio_topology topology;
    dio_material material; /* null for the default */
} dio_mesh_desc;

dio_mesh dio_mesh_create(dio_assets *assets, const dio_mesh_desc *desc);

/* Replaces the contents of a mesh from dio_mesh_create, for every entity that shows it. It allocates only
 * when the mesh outgrows its memory. */
bool dio_mesh_update(dio_assets *assets, dio_mesh mesh, const dio_mesh_desc *desc);

/* Shapes centred on the origin. */
dio_mesh dio_mesh_box(dio_assets *assets, dio_vec3 size, dio_material material);
dio_mesh dio_mesh_plane(dio_assets *assets, float width, float depth, dio_material material);
dio_mesh dio_mesh_sphere(dio_assets *assets, float radius, dio_material material);
dio_mesh dio_mesh_torus(dio_assets *assets, float radius, float tube_radius, dio_material material);

/* Turns a profile of (radius, height) points about the Y axis. List the points going up the outside. Gentle
 * bends are shaded smooth and sharp ones keep their edge. */
dio_mesh dio_mesh_lathe(dio_assets *assets, const dio_vec2 *profile, uint32_t count, dio_material material);

/* ---- Lights and lenses, as files and scenes describe them ---- */

typedef enum dio_light_type {
    DIO_LIGHT_POINT,
    DIO_LIGHT_SPOT,
    DIO_LIGHT_DIRECTIONAL,
} dio_light_type;

/* Spot and directional lights shine along their entity's -Z axis. */
typedef struct dio_light {
    dio_light_type type;
    dio_color color;   /* zero means white */
    float intensity;   /* candela, or lux for a directional light */
    float range;       /* metres; zero means as far as it can be seen */
    float inner_angle; /* from a spot's axis to where it starts to fade */
    float outer_angle; /* to where it ends; zero means 45 degrees */
} dio_light;

#define DIO_DEFAULT_FOV (45 * DIO_DEGREES)

typedef struct dio_lens {
    float fov;          /* vertical; zero means the default */
    float ortho_height; /* metres from bottom to top; above zero, the view is orthographic */
    float near_plane;   /* zero fits the scene */
    float far_plane;    /* zero fits the scene */
} dio_lens;

/* ---- Models ---- */

/* How to place a model whose maker chose its scale and origin freely. Zeroed, it leaves the model alone. */
typedef struct dio_fit {
    dio_vec3 size; /* scale it evenly until it just fits; a side of zero has no limit */
    bool grounded; /* centre it on the Y axis, with its lowest point at zero */
    float scale;   /* for when no side has a limit; zero means 1 */
} dio_fit;

typedef struct dio_model_desc {
    const char *path;  /* a .gltf or .glb file; in a browser, a URL */
    const void *bytes; /* copied. If given, `path` only names the model and places the files it refers to */
    size_t size;
    bool strict; /* a missing texture fails the load rather than getting a stand-in */

    /* Called as a load succeeds, once for each file that it read: with a NULL `reference` for the model's
     * own, and otherwise with the URI as the model has it. Such a load is never shared. */
    void (*on_file)(void *user, const char *reference, const void *bytes, size_t size);
    void *user;
    dio_fit fit;
} dio_model_desc;

/* Starts a load and returns at once. While a path is open, opening it again shares the model. */
dio_model dio_model_open(dio_assets *assets, const dio_model_desc *desc);
dio_load_state dio_model_state(const dio_assets *assets, dio_model model);

/* The errors and warnings of a settled load; NULL before that. It lasts as long as the model. */
const dio_report *dio_model_report(const dio_assets *assets, dio_model model);

/* The named lists in a model, in the file's order. They are empty until it is ready. */
typedef enum dio_model_list {
    DIO_MODEL_CLIPS,
    DIO_MODEL_MESHES,
    DIO_MODEL_MATERIALS,
    DIO_MODEL_VARIANTS,
    DIO_MODEL_CAMERAS,    /* the nodes that carry one */
    DIO_MODEL_EXTENSIONS, /* those that the file says it uses */
    DIO_MODEL_LIST_COUNT
} dio_model_list;

uint32_t dio_model_count(const dio_assets *assets, dio_model model, dio_model_list list);

/* "" for an item without a name, and NULL past the end. */
const char *dio_model_name(const dio_assets *assets, dio_model model, dio_model_list list, uint32_t index);

/* Finds an item by name or, failing that, by an index written in digits. The error lists the names. */
bool dio_model_find(const dio_assets *assets, dio_model model, dio_model_list list, const char *name,
                    uint32_t *index, dio_error *error);

/* Borrowed handles: retain one to keep it past the model. */
dio_mesh dio_model_mesh(const dio_assets *assets, dio_model model, uint32_t index);
dio_material dio_model_material(const dio_assets *assets, dio_model model, uint32_t index);

/* In its whole scene, counting a mesh each time that it is used. */
uint64_t dio_model_triangles(const dio_assets *assets, dio_model model);

/* A new model: `rig`, with the clips of `library` after its own. Both must be ready. Tracks are bound to
 * nodes by name, and movement is scaled to the length of the rig's bones. It fails if no track finds its
 * node. */
dio_model dio_model_with_clips(dio_assets *assets, dio_model rig, dio_model library);

/* A clip's length in seconds. */
float dio_model_clip_seconds(const dio_assets *assets, dio_model model, uint32_t index);

#ifdef __cplusplus
}
#endif

#endif
