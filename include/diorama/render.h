/* Draws scenes. An app owns a renderer and draws its scene each frame; call these to draw more, such as a
 * second view into a texture, or to read the picture back. */
#ifndef DIORAMA_RENDER_H
#define DIORAMA_RENDER_H

#include <diorama/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DIO_MAX_LIGHTS 64 /* in one view; beyond that, the nearest are kept */
#define DIO_MAX_CASCADES 4

typedef enum dio_quality {
    DIO_QUALITY_MEDIUM,
    DIO_QUALITY_LOW,
    DIO_QUALITY_HIGH,
} dio_quality;

typedef enum dio_antialiasing {
    DIO_ANTIALIAS_MULTISAMPLE, /* four samples, or the edge filter where the GPU has none */
    DIO_ANTIALIAS_EDGES,       /* a filter on the finished picture */
    DIO_ANTIALIAS_NONE,
} dio_antialiasing;

/* Start from dio_render_defaults(). */
typedef struct dio_render_settings {
    dio_antialiasing antialiasing;
    uint32_t shadow_size;     /* texels along a cascade's side */
    uint32_t shadow_cascades; /* zero turns shadows off */
    uint32_t anisotropy;      /* the most samples for a texture seen edge-on */
    float scale;              /* of the picture that is lit, before the interface goes on; zero means 1 */
    bool occlusion, bloom;    /* where the scene's environment asks for them */
} dio_render_settings;

dio_render_settings dio_render_defaults(dio_quality quality);

/* All but the first are data: unlit, not anti-aliased, on a transparent background. */
typedef enum dio_channel {
    DIO_CHANNEL_COLOR,
    DIO_CHANNEL_BASE_COLOR, /* sRGB */
    DIO_CHANNEL_NORMAL,     /* world axes, with -1 to 1 stored as 0 to 255 */
    DIO_CHANNEL_DEPTH,      /* linear: white at the near plane and black at the far one */
    DIO_CHANNEL_ID,         /* DIO_ID_COLOR of the entity that has the mesh */
} dio_channel;

/* 0xRRGGBB. The multiplier is odd, so no two entities share a colour, and neighbours look unlike. */
#define DIO_ID_COLOR(entity) (((entity).index + 1u) * 0x9E3779u & 0xFFFFFFu)

typedef struct dio_view {
    const dio_camera *camera; /* NULL for the scene's own */
    dio_texture target;       /* a render target; null for the screen */
    uint32_t width;           /* of the screen or the capture; a target has its own size */
    uint32_t height;
    dio_channel channel;

    /* A view for a material to sample, such as a reflection. It keeps linear light, has no sprites, effects
     * or smoothing, and shares the shadows of the scene's own camera. */
    bool secondary;

    /* Unless its direction is zero, only what lies that way from the plane through its origin is drawn. */
    dio_ray keep;
} dio_view;

typedef enum dio_pass {
    DIO_PASS_SHADOW,
    DIO_PASS_OPAQUE,
    DIO_PASS_SKY,
    DIO_PASS_BLENDED,
    DIO_PASS_POST,
    DIO_PASS_SPRITES, /* after the blended pass */
    DIO_PASS_OVERLAY, /* the interface, last of all */
    DIO_PASS_OCCLUSION,
    DIO_PASS_BLOOM,
    DIO_PASS_SECONDARY, /* all but the shadows of such views */
    DIO_PASS_LIMIT = 16 /* leaves room for more */
} dio_pass;

typedef struct dio_pass_stats {
    const char *name; /* NULL past the last pass */
    uint32_t draw_calls;
    uint64_t instances;
    uint64_t triangles;
    double seconds; /* only while passes are timed */
} dio_pass_stats;

typedef struct dio_renderer_stats {
    dio_pass_stats passes[DIO_PASS_LIMIT]; /* these three cover the frame so far */
    dio_pass_stats total;
    uint64_t uploaded_bytes;
    uint64_t gpu_bytes; /* these two are what is alive now */
    uint32_t gpu_objects;
    uint32_t shader_compiles; /* since the renderer was made */
} dio_renderer_stats;

typedef struct dio_renderer dio_renderer;

/* Draws a scene of the renderer's store. A scene stays with the first renderer that draws it. */
bool dio_renderer_draw(dio_renderer *renderer, dio_scene *scene, const dio_view *view, dio_error *error);

/* Draws a view of the given size off screen and fills `rgba`: 4 bytes a pixel, straight alpha, top row
 * first. The view's target is ignored. */
bool dio_renderer_capture(dio_renderer *renderer, dio_scene *scene, const dio_view *view, uint8_t *rgba,
                          dio_error *error);

/* Takes effect at the next draw, and compiles no shader. */
void dio_renderer_configure(dio_renderer *renderer, const dio_render_settings *settings);
dio_renderer_stats dio_renderer_get_stats(const dio_renderer *renderer);

/* Waits for the GPU after each pass and times it, on a clock such as dio_clock. NULL ends that. */
void dio_renderer_time_passes(dio_renderer *renderer, double (*clock)(void));

/* The GPU's name, as its driver gives it. */
const char *dio_renderer_device(const dio_renderer *renderer);

#ifdef __cplusplus
}
#endif

#endif
