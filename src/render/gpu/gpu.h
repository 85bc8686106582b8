/* The only code that calls GL. It counts every object and byte, and skips state changes that change nothing,
 * which matters most in a browser, where each call crosses into JavaScript.
 *
 * Objects are plain structs. A zeroed one is empty; freeing one zeroes it, and freeing an empty one is fine.
 */
#ifndef DIO_RENDER_GPU_H
#define DIO_RENDER_GPU_H

#include "asset/mesh.h"
#include "asset/texture.h"

enum {
    DIO_GPU_UNITS = 16,
    DIO_GPU_BLOCKS = 3,
    DIO_GPU_BLOCK_ALIGNMENT = 256, /* the most that GL may ask of a block's offset */
    DIO_GPU_TABLE_WIDTH = 2048,    /* texels; the widest that every GL ES 3.0 device allows */
    DIO_GPU_SAMPLERS = 3 * 3 * 2 * 2 * 3,
};

typedef enum dio_gpu_cull {
    DIO_GPU_CULL_NONE,
    DIO_GPU_CULL_BACK,
    DIO_GPU_CULL_FRONT,
} dio_gpu_cull;

typedef struct dio_gpu_state {
    dio_gpu_cull cull;
    bool clockwise;
    bool blend; /* premultiplied alpha */
    bool depth_test;
    bool depth_write;
    bool coverage; /* alpha chooses how many samples are drawn, and is not itself written */
} dio_gpu_state;

typedef struct dio_gpu {
    /* A process may have several contexts, so each way into the renderer first calls this. */
    void (*make_current)(void *context);
    void *context;

    char name[128];
    uint32_t max_side; /* of a texture or a target */
    bool float_targets;
    uint32_t max_samples;
    float max_anisotropy;
    float anisotropy;

    uint64_t bytes;
    uint64_t uploaded_bytes;
    uint32_t objects;
    uint32_t compiles;

    /* What GL has bound. */
    dio_gpu_state state;
    uint32_t program;
    uint32_t vertex_array;
    uint32_t array_buffer;
    uint32_t unit;
    uint32_t textures[DIO_GPU_UNITS];
    uint32_t samplers[DIO_GPU_UNITS];
    uint64_t blocks[DIO_GPU_BLOCKS];
    uint32_t sampler_objects[DIO_GPU_SAMPLERS];
} dio_gpu;

/* ---- device.c ---- */

/* Needs `make_current` and `context` set, and the context in its initial state. */
void dio_gpu_open(dio_gpu *gpu);
void dio_gpu_close(dio_gpu *gpu);
void dio_gpu_set_state(dio_gpu *gpu, dio_gpu_state state);

/* Waits until the GPU has done everything asked of it. */
void dio_gpu_finish(void);

/* ---- buffer.c ---- */

typedef struct dio_gpu_buffer {
    uint32_t id;
    size_t bytes;
} dio_gpu_buffer;

typedef struct dio_gpu_geometry {
    uint32_t vertex_array;
    dio_gpu_buffer vertices;
    dio_gpu_buffer indices;
    uint32_t index_count;
    dio_topology topology;
    uint32_t instance_buffer; /* where its instance attribute points now */
    uint32_t first_instance;
} dio_gpu_geometry;

/* Each replaces the start of a buffer, growing it to `capacity` if it is smaller. */
void dio_gpu_write_block(dio_gpu *gpu, dio_gpu_buffer *buffer, const void *data, size_t size,
                         size_t capacity);
void dio_gpu_write_instances(dio_gpu *gpu, dio_gpu_buffer *buffer, const void *data, size_t size,
                             size_t capacity);
void dio_gpu_bind_block(dio_gpu *gpu, uint32_t binding, const dio_gpu_buffer *buffer, uint32_t offset,
                        size_t size);
void dio_gpu_buffer_free(dio_gpu *gpu, dio_gpu_buffer *buffer);

void dio_gpu_write_geometry(dio_gpu *gpu, dio_gpu_geometry *geometry, const dio_geometry *source);
void dio_gpu_geometry_free(dio_gpu *gpu, dio_gpu_geometry *geometry);

/* Draws the geometry once for each of `count` 32-bit numbers in `instances`, from `first`. */
void dio_gpu_draw(dio_gpu *gpu, dio_gpu_geometry *geometry, const dio_gpu_buffer *instances, uint32_t first,
                  uint32_t count);

/* Draws one triangle that covers the target. */
void dio_gpu_draw_screen(dio_gpu *gpu);

/* Draws six vertices, without attributes, for each quad. */
void dio_gpu_draw_quads(dio_gpu *gpu, uint32_t count);

/* ---- texture.c ---- */

typedef enum dio_gpu_format {
    DIO_GPU_RGBA8,
    DIO_GPU_SRGB8,
    DIO_GPU_HDR,    /* half floats */
    DIO_GPU_TABLE,  /* floats, fetched by index */
    DIO_GPU_SKY,    /* a cube of half floats */
    DIO_GPU_SHADOW, /* layers of depth, sampled by comparison */
    DIO_GPU_DEPTH,  /* fetched as it is */
} dio_gpu_format;

typedef struct dio_gpu_texture {
    uint32_t id;
    dio_gpu_format format;
    uint32_t width, height, layers, levels;
    uint64_t bytes;
} dio_gpu_texture;

/* Replaces `texture` with an unfilled one of its format, size, layers and levels, given in `shape`. */
void dio_gpu_texture_create(dio_gpu *gpu, dio_gpu_texture *texture, dio_gpu_texture shape);
void dio_gpu_texture_free(dio_gpu *gpu, dio_gpu_texture *texture);

/* Fills rows from `top` up to `bottom` from a picture of the texture's size. */
void dio_gpu_write_image(dio_gpu *gpu, const dio_gpu_texture *texture, const dio_image *image, uint32_t top,
                         uint32_t bottom);
void dio_gpu_write_cube_face(dio_gpu *gpu, const dio_gpu_texture *texture, uint32_t level, uint32_t face,
                             const dio_f4 *texels);
void dio_gpu_make_mips(dio_gpu *gpu, const dio_gpu_texture *texture);

/* Makes a table hold `count` texels. Returns true if that replaced it, so that all must be written again. */
bool dio_gpu_table_reserve(dio_gpu *gpu, dio_gpu_texture *table, size_t count);
void dio_gpu_write_table(dio_gpu *gpu, const dio_gpu_texture *table, const dio_f4 *texels, size_t begin,
                         size_t end);

/* With a NULL sampler, a texture is sampled as suits its format. */
void dio_gpu_bind_texture(dio_gpu *gpu, uint32_t unit, const dio_gpu_texture *texture,
                          const dio_sampler *sampler);
void dio_gpu_set_anisotropy(dio_gpu *gpu, float anisotropy);
void dio_gpu_free_samplers(dio_gpu *gpu);

/* ---- target.c ---- */

typedef struct dio_gpu_target {
    uint32_t framebuffer; /* zero is the screen */
    uint32_t storage[2];  /* colour and depth of its own, where no texture holds them */
    uint32_t width, height;
    uint64_t bytes;
    bool only_depth;
} dio_gpu_target;

typedef struct dio_gpu_target_desc {
    const dio_gpu_texture *texture; /* gives the size and format */
    uint32_t layer;                 /* of a shadow texture */
    uint32_t samples;               /* above zero, colour goes to multisampled storage instead */
    bool depth;
} dio_gpu_target_desc;

/* False if the GPU cannot draw to such a target. */
bool dio_gpu_target_create(dio_gpu *gpu, dio_gpu_target *target, const dio_gpu_target_desc *desc);
void dio_gpu_target_free(dio_gpu *gpu, dio_gpu_target *target);
void dio_gpu_target_begin(const dio_gpu_target *target);

/* Clears depth, and colour too unless `color` is NULL. */
void dio_gpu_clear(dio_gpu *gpu, const dio_f4 *color);

/* Copies depth into a target of DIO_GPU_DEPTH, and otherwise colour. */
void dio_gpu_resolve(const dio_gpu_target *from, const dio_gpu_target *to);

/* Reads RGBA bytes, bottom row first. */
void dio_gpu_read(const dio_gpu_target *target, uint8_t *rgba);

/* ---- program.c ---- */

/* The names of the uniform blocks and samplers, in binding order. Each list ends with NULL. */
typedef struct dio_gpu_bindings {
    const char *const *blocks;
    const char *const *samplers;
} dio_gpu_bindings;

typedef struct dio_gpu_program {
    uint32_t id;
    uint32_t shaders[2]; /* held until the result is known */
    bool linked;
    int32_t draw_location;
    dio_i4 draw; /* the value of its one plain uniform, `u_draw` */
} dio_gpu_program;

/* Starts compiling, and does not wait: drivers compile in the background until asked for the result. */
void dio_gpu_program_create(dio_gpu *gpu, dio_gpu_program *program, const char *vertex, const char *fragment);

/* Waits for the result. `error` is filled only by the first call, with the compiler's message. */
bool dio_gpu_program_finish(dio_gpu *gpu, dio_gpu_program *program, const dio_gpu_bindings *bindings,
                            dio_error *error);
void dio_gpu_program_use(dio_gpu *gpu, dio_gpu_program *program, dio_i4 draw);
void dio_gpu_program_free(dio_gpu *gpu, dio_gpu_program *program);

#endif
