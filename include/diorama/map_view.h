/* Streams and draws a run (diorama/map.h) from a folder or a URL, with a camera, labels and picking.
 * docs/atlas.md is the manual. Link diorama::map_view.
 *
 * A view joins its app's frames by itself, and takes over the scene's camera, fog and background. Places on
 * the map are kilometres from its north-west corner, with y running south. In the scene that is x east and z
 * south, in metres. A screen point runs from (0, 0) at the top left to (1, 1). */
#ifndef DIORAMA_MAP_VIEW_H
#define DIORAMA_MAP_VIEW_H

#include <diorama/app.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dio_map_view dio_map_view;

typedef struct dio_map_point {
    double x, y;
} dio_map_point;

/* ---- Opening ---- */

#define DIO_MAP_MIN_BUDGET ((size_t)8 << 20)

typedef struct dio_map_view_desc {
    const char *run;     /* as dio_map_view_open takes it. The app's `loaded` waits for its first picture */
    size_t budget_bytes; /* for streamed data, in memory and on the GPU together; zero means 256 MiB */
    float sample_points; /* the most screen that one sample may cover; zero follows the app's quality */
    bool ignores_input;  /* leave the pointer and keys to the program */
    bool real_time;      /* in a headless app, stream and fade as in a window rather than finish each frame */
    float patience_seconds; /* until a silent or failing server is an error; zero means 30 */
} dio_map_view_desc;

/* An app has at most one, and destroys it. NULL on failure. */
dio_map_view *dio_map_view_create(dio_app *app, const dio_map_view_desc *desc, dio_error *error);

/* Starts on a run in place of the last: its manifest.json or its folder, as a path or an HTTP URL. */
void dio_map_view_open(dio_map_view *view, const char *run);

/* Pending until the first picture, and failed if there cannot be one. */
dio_load_state dio_map_view_state(const dio_map_view *view);

/* The latest failure, which names its file. Each is also logged, and ends a headless app with status 1. That
 * of a server is cleared when it answers again. */
const dio_error *dio_map_view_error(const dio_map_view *view);

/* Zero until the run's indexes have arrived. */
typedef struct dio_map_facts {
    dio_map_point size_km;
    uint32_t cells[2];
    uint32_t levels;
    uint32_t provinces;
    uint32_t realms;
} dio_map_facts;

dio_map_facts dio_map_view_facts(const dio_map_view *view);

/* ---- What is shown ---- */

typedef enum dio_map_mode {
    DIO_MAP_GEOGRAPHY,
    DIO_MAP_HEIGHT,
    DIO_MAP_SLOPE,
    DIO_MAP_NORMAL,
    DIO_MAP_POLITICAL,
    DIO_MAP_ROUTES,
    DIO_MAP_INFLUENCE,
    DIO_MAP_MODE_COUNT
} dio_map_mode;

typedef enum dio_map_layer {
    DIO_MAP_LAYER_TERRAIN = 1 << 0,
    DIO_MAP_LAYER_WATER = 1 << 1,
    DIO_MAP_LAYER_BORDERS = 1 << 2,
    DIO_MAP_LAYER_ROUTES = 1 << 3,
    DIO_MAP_LAYER_INFLUENCE = 1 << 4,
    DIO_MAP_LAYER_MARKERS = 1 << 5, /* and buildings */
    DIO_MAP_LAYER_LABELS = 1 << 6,
    DIO_MAP_LAYER_WIREFRAME = 1 << 7, /* with the edges of tiles, and the cell under the pointer */
    DIO_MAP_DEFAULT_LAYERS = DIO_MAP_LAYER_WIREFRAME - 1
} dio_map_layer;

/* Lower-case names, each list ending with NULL. Layers are in the order of their bits. */
extern const char *const DIO_MAP_MODE_NAMES[];
extern const char *const DIO_MAP_LAYER_NAMES[];

typedef struct dio_map_style {
    dio_map_mode mode;
    uint32_t layers;    /* dio_map_layer bits */
    float exaggeration; /* of heights, from 0.1 to 20 */
    float hill_shading; /* from 0 to 4; 1 is ordinary, as it is for the next */
    float haze;
    float sun_azimuth;  /* clockwise from north */
    dio_color backdrop; /* beyond the map's edge */
} dio_map_style;

/* Get it, change it and set it. Setting refuses a value out of range, and then changes nothing. */
dio_map_style dio_map_view_style(const dio_map_view *view);
bool dio_map_view_set_style(dio_map_view *view, const dio_map_style *style, dio_error *error);

#define DIO_MAP_NAME_BYTES 64

typedef struct dio_map_swatch {
    char label[DIO_MAP_NAME_BYTES];
    uint32_t color; /* 0xRRGGBBAA in sRGB */
} dio_map_swatch;

/* What the colours of the present mode mean. Fills up to `most` swatches, and returns how many. In the
 * political mode they are the realms nearest to the middle of the view. */
uint32_t dio_map_view_legend(const dio_map_view *view, dio_map_swatch *swatches, uint32_t most);

#define DIO_MAP_MAX_LOCATIONS 16383

/* Paints `count` Locations, from number `first` on, over any mode. Colours are 0xRRGGBBAA in sRGB, and NULL
 * clears them. It is cheap enough for every frame. False if they do not lie within 1 to the limit. */
bool dio_map_view_set_overlay(dio_map_view *view, uint32_t first, const uint32_t *colors, uint32_t count);

/* ---- Things on the map ---- */

typedef enum dio_map_kind {
    DIO_MAP_NOTHING,
    DIO_MAP_CONTINENT,
    DIO_MAP_REALM,
    DIO_MAP_PROVINCE,
    DIO_MAP_LOCATION,
    DIO_MAP_SEA,
    DIO_MAP_LAKE,
    DIO_MAP_RIVER,
    DIO_MAP_ROUTE,
    DIO_MAP_FEATURE,
    DIO_MAP_CELL,
    DIO_MAP_KIND_COUNT,
    DIO_MAP_ANY = DIO_MAP_KIND_COUNT /* to ask for whatever the display policy picks */
} dio_map_kind;

/* "location" and so on. With "-" and a number, they are the ids in the run's files. */
extern const char *const DIO_MAP_KIND_NAMES[];

/* `number` is the run's numericId. The continent's is 1, and a cell's is its index in a raster. */
typedef struct dio_map_ref {
    dio_map_kind kind;
    uint32_t number;
} dio_map_ref;

#define DIO_MAP_MATERIALS 8

typedef struct dio_map_thing {
    dio_map_ref ref;
    char name[DIO_MAP_NAME_BYTES];
    const char *category; /* "capital", "highway", or else its kind's name; NULL for nothing */
} dio_map_thing;

/* Shares run from 0 to 1. The names last until another run is opened. */
typedef struct dio_map_cover {
    const char *biome;
    float materials[DIO_MAP_MATERIALS];
    float forest;
    float wetland;
} dio_map_cover;

const char *dio_map_view_material_name(const dio_map_view *view, uint32_t index);

typedef struct dio_map_cell {
    uint32_t tile[3]; /* z, x and y of the tile that it was read from */
    uint32_t column, row, index;
    float slope;       /* rise over run */
    const char *water; /* "dry", "sea", "lake" or "river" */
    dio_map_cover base;
    dio_map_cover effective; /* with influence applied */
    float influence;
    const char *influence_type; /* NULL where there is none */
} dio_map_cell;

/* What is at a place. Off the map, only `screen` is filled in. */
typedef struct dio_map_pick {
    dio_map_thing target;
    dio_map_thing ancestry[4]; /* what holds the target, from the continent down */
    uint32_t ancestors;
    dio_vec2 screen;
    bool on_map;
    dio_map_point point;
    float elevation_m;
    dio_map_cell cell;
    const char *source; /* the key of the product that the target comes from */

    /* False while it rests on coarser tiles or lacks names. Those have then been asked for, and a hover or a
     * selection corrects itself. A headless app waits for them instead. */
    bool exact;
} dio_map_pick;

dio_map_pick dio_map_view_inspect(dio_map_view *view, dio_vec2 screen, dio_map_kind kind);
dio_map_pick dio_map_view_inspect_point(dio_map_view *view, dio_map_point point, dio_map_kind kind);

/* Looks over the screen for something of a kind, as a test or a tutorial might. */
bool dio_map_view_find_sample(dio_map_view *view, dio_map_kind kind, dio_map_pick *pick);

/* The two things that are emphasised. Unless it ignores input, the view sets both from the pointer. */
typedef enum dio_map_focus {
    DIO_MAP_HOVERED,
    DIO_MAP_SELECTED,
} dio_map_focus;

void dio_map_view_focus_at(dio_map_view *view, dio_map_focus focus, dio_vec2 screen, dio_map_kind kind);
void dio_map_view_focus_on(dio_map_view *view, dio_map_focus focus, dio_map_ref ref); /* nothing clears it */

/* It lasts as long as the view. */
const dio_map_pick *dio_map_view_focus(const dio_map_view *view, dio_map_focus focus);

/* Finds names that hold `text`, whatever its case, best first. Fills up to `most` things and returns how
 * many, or -1 while the names are on their way. */
int dio_map_view_search(dio_map_view *view, const char *text, dio_map_thing *things, uint32_t most);

/* ---- The camera ---- */

typedef struct dio_map_camera {
    dio_map_point center;
    double span_km; /* the ground across the screen's shorter side, at its middle */
    float heading;  /* clockwise from north */
    float lean;     /* added to the tilt that it takes by itself as it nears the ground */

    /* These follow from the rest, and are ignored when it is set. */
    float tilt;         /* from straight down */
    const char *band;   /* of the display policy: "continent", "realm", "province", "location" or "close" */
    double distance_km; /* from the eye to the ground at `center` */
} dio_map_camera;

dio_map_camera dio_map_view_camera(const dio_map_view *view);

/* The span that the camera shows from that far away. */
double dio_map_view_span_from(const dio_map_view *view, double distance_km);

/* Each keeps to the map, and ignores values that are not finite. A span of zero shows the whole map. */
void dio_map_view_set_camera(dio_map_view *view, const dio_map_camera *camera);
void dio_map_view_fly_to(dio_map_view *view, dio_map_point center, double span_km);

/* Flies to a thing, once it is known where that is. One that the run lacks is logged as a warning. */
void dio_map_view_frame(dio_map_view *view, dio_map_ref ref);

/* Where a screen point meets the ground or the sea, as now drawn. False beyond the map. */
bool dio_map_view_raycast(const dio_map_view *view, dio_vec2 screen, dio_map_point *point);

/* In metres, as now drawn but not exaggerated. Under the sea it is no lower than the tiles' floor. */
float dio_map_view_elevation(const dio_map_view *view, dio_map_point point);

/* The place in the scene that is on the ground or the sea there, for a game's own entities and labels. */
dio_dvec3 dio_map_view_place(const dio_map_view *view, dio_map_point point);

/* ---- Events and figures ---- */

typedef enum dio_map_event {
    DIO_MAP_NO_EVENT,
    DIO_MAP_LOAD_PROGRESS,
    DIO_MAP_RUN_LOADED,
    DIO_MAP_MODE_CHANGED,
    DIO_MAP_HOVER_CHANGED,
    DIO_MAP_SELECTION_CHANGED,
    DIO_MAP_CAMERA_CHANGED,
    DIO_MAP_TILE_LOAD_STATE,
    DIO_MAP_ERROR,
    DIO_MAP_EVENT_COUNT
} dio_map_event;

/* The next thing that has changed since it was last reported. The calls above say what it is now. */
dio_map_event dio_map_view_poll(dio_map_view *view);

typedef enum dio_map_pass {
    DIO_MAP_PASS_TERRAIN,
    DIO_MAP_PASS_WATER,
    DIO_MAP_PASS_ROUTE,
    DIO_MAP_PASS_OVERLAY,
    DIO_MAP_PASS_MARKER,
    DIO_MAP_PASS_LABEL,
    DIO_MAP_PASS_PICKING_DEBUG,
    DIO_MAP_PASS_COUNT
} dio_map_pass;

extern const char *const DIO_MAP_PASS_NAMES[];

typedef struct dio_map_view_stats {
    uint32_t drawn[DIO_MAP_PASS_COUNT]; /* tiles, meshes, painted Locations, markers or labels */
    uint32_t stand_ins;                 /* tiles drawn in place of those that the view calls for */
    uint32_t coarsest_level, finest_level;
    uint32_t in_flight, waiting;
    bool settled;   /* nothing more can be done for this view */
    float progress; /* towards the first picture, from 0 to 1 */
    size_t cache_bytes;
    double upload_seconds; /* in the latest frame */

    /* Since the run was opened. */
    uint64_t fetched_bytes, first_picture_bytes;
    uint32_t requests, retries, cancellations, evictions;
} dio_map_view_stats;

dio_map_view_stats dio_map_view_get_stats(const dio_map_view *view);

/* The zoom trace keeps the camera and those figures for each frame, up to `most_frames`; zero means 3,600. */
void dio_map_view_start_trace(dio_map_view *view, uint32_t most_frames);
void dio_map_view_mark_trace(dio_map_view *view, const char *label);
void dio_map_view_stop_trace(dio_map_view *view);

/* The latest trace, stopped or not, for dio_free. NULL if there is none, or memory is out. */
char *dio_map_view_trace_json(const dio_map_view *view);

#ifdef __cplusplus
}
#endif

#endif
