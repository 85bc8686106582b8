/* A store and a scene for a test to fill, and a headless app if it takes pictures. */
#ifndef DIO_TESTS_STAGE_H
#define DIO_TESTS_STAGE_H

#include "base/memory.h"
#include "support/models.h"
#include "support/picture.h"
#include "support/test.h"

#include <diorama/app.h>

enum {
    TEST_SIDE = 64,
    TEST_MOST_PICTURES = 64
};

#define TEST_FRAME_SECONDS (1 / 60.0f)
#define TEST_METRES 1e-4 /* how close two places must be to count as one */

typedef struct test_stage {
    dio_app *app;
    dio_assets *assets;
    dio_scene *scene;
    dio_camera *camera;
    dio_environment *environment;
    dio_pixels pictures[TEST_MOST_PICTURES]; /* the latest */
    int picture_count;
} test_stage;

/* A stage that cannot draw, and so opens at once. */
test_stage test_open_scene(void);

/* A stage that draws TEST_SIDE pixels square. An orthographic camera at Z = 10 sees from (-2, -2) to (2, 2).
 * The only light is a white sun behind it. The background is clear, and nothing is tone mapped or smoothed.
 */
test_stage test_open_app(void);
void test_close(test_stage *stage);

/* Opens a model and waits for it. test_load frees the builder. */
dio_model test_open(test_stage *stage, const dio_model_desc *desc);
dio_model test_load(test_stage *stage, test_gltf *gltf);
dio_model test_load_rig(test_stage *stage);

/* Spawns a model, which must have loaded. The entity keeps the only reference. */
dio_entity test_show(test_stage *stage, dio_model model);

/* Holds a clip at one time. */
void test_pose(test_stage *stage, dio_entity entity, const char *clip, float time);

/* A fully rough material, and one that ignores light. */
dio_material_desc test_matte(dio_color color);
dio_material_desc test_unlit(dio_color color);

/* Spawns a box. The entity keeps the only references to its mesh and material. */
dio_entity test_box(test_stage *stage, dio_dvec3 position, dio_vec3 size, dio_material_desc material);

/* Whether a ray along -Z through (x, y) meets a triangle. */
bool test_is_solid_at(test_stage *stage, double x, double y);

/* Draws. The stage owns the picture. */
dio_pixels test_capture(test_stage *stage, dio_channel channel);

/* The pixel where the stage's camera now sees a place, which must be in view. */
test_color test_color_at(const test_stage *stage, dio_pixels picture, dio_dvec3 place);
dio_renderer_stats test_render_stats(test_stage *stage);

/* Draws, and looks at one place. */
#define test_look(stage, channel, ...)                                                                       \
    test_color_at(stage, test_capture(stage, channel), (dio_dvec3){__VA_ARGS__})

/* An opaque colour, as 0xRRGGBB. */
#define assert_color(color, hex) test_color_is(color, hex, __FILE__, __LINE__)
#define assert_place(place, ...) test_place_is(place, (dio_dvec3){__VA_ARGS__}, __FILE__, __LINE__)

/* The model has a problem of that severity whose place starts with `place` and whose cause has `cause`. It
 * has failed if that is an error, and has loaded otherwise. */
#define assert_problem(stage, model, severity, place, cause)                                                 \
    test_has_problem(stage, model, severity, place, cause, __FILE__, __LINE__)

void test_color_is(test_color color, uint32_t hex, const char *file, int line);
void test_place_is(dio_dvec3 place, dio_dvec3 expected, const char *file, int line);
void test_has_problem(test_stage *stage, dio_model model, dio_severity severity, const char *place,
                      const char *cause, const char *file, int line);

#endif
