#include "icons.h"

#include "view/palette.h"
#include "view/view.h"

#include <diorama/effects.h>
#include <diorama/isometric.h>

#define FILLED_SHARE 0.98f /* of a cell */
#define ACCENT_GLOW 1.4f
#define CHEVRON_GLOW 3.0f /* of the belt's own colour */
#define CHEVRON_PIXELS 5.0f

enum {
    ICON_PIXELS = 96,
    CHEVRONS = 3
};

/* Scales it to a cell, which is a metre square, and moves it there. */
static void pose(dio_scene *scene, dio_entity entity, uint32_t cell, uint32_t columns) {
    dio_bounds bounds = dio_entity_bounds(scene, entity);
    dio_vec3 half = dio_bounds_extent(bounds);
    float across = (half.x + half.z) * (float)M_SQRT2;
    float upward = (half.x + half.z + 2 * half.y) * 2 / sqrtf(6);
    float scale =
        FILLED_SHARE / dio_maxf(dio_maxf(across, upward * 0.88f), 1e-6f); /* few fill their box's top */
    uint32_t row = cell / columns;
    dio_vec2 middle = {((float)(cell % columns) + 0.5f) / (float)columns,
                       ((float)row + 0.47f) / (float)columns};
    dio_ray ray = dio_camera_ray(dio_scene_camera(scene), 1, middle);
    dio_vec3 offset = dio_vec3_add_scaled(dio_vec3_scale(ray.direction, (float)columns * 2),
                                          dio_dvec3_delta(dio_bounds_center(bounds), (dio_dvec3){0}), -scale);
    dio_entity_set_scale(scene, entity, (dio_vec3){scale, scale, scale});
    dio_entity_set_position(scene, entity, dio_dvec3_offset(ray.origin, offset));
}

/* belt.glsl can draw them only on a belt that lies on the floor. */
static void draw_chevrons(dio_scene *scene, dio_entity belt, dio_color color) {
    static const dio_vec3 CHEVRON[] = {
        {-0.08f, DECK_METRES, -0.22f}, {0.08f, DECK_METRES, 0}, {-0.08f, DECK_METRES, 0.22f}};
    const dio_line_style style = {{dio_color_scale(color, CHEVRON_GLOW), .on_top = true}, CHEVRON_PIXELS};
    float scale = dio_entity_scale(scene, belt).x;
    for (int i = 0; i < CHEVRONS; i++) {
        dio_dvec3 middle = dio_entity_position(scene, belt);
        middle.x += ((i + 0.5) / CHEVRONS - 0.5) * scale;
        dio_dvec3 points[3];
        for (int point = 0; point < 3; point++) {
            points[point] = dio_dvec3_offset(middle, dio_vec3_scale(CHEVRON[point], scale));
        }
        dio_draw_path(scene, points, 3, false, &style);
    }
}

static void fill_scene(const icons *pictures, dio_scene *scene, const models *set) {
    const codex *book = set->book;
    dio_environment *light = dio_scene_environment(scene);
    light->background = DIO_BACKGROUND_TRANSPARENT;
    light->sun_direction = (dio_vec3){0.15f, 0.8f, 0.6f};
    light->shadow_distance = 0;
    light->exposure = 1.5f;
    *dio_scene_camera(scene) = dio_isometric_camera(&(dio_isometric){.zoom = (float)pictures->columns});
    for (uint32_t i = 0; i < book->machine_count + book->item_count; i++) {
        const model_slot *slot =
            i < book->machine_count ? set->machines[i] : &set->items[i - book->machine_count];
        dio_entity entity = dio_spawn(scene, &(dio_spawn_desc){.model = slot->model});
        pose(scene, entity, i, pictures->columns);
        if (i < book->machine_count && models_show_placeholder(set, slot)) {
            dio_entity_set_glow(scene, entity,
                                dio_color_scale(palette_first_accent(book, &book->machines[i]), ACCENT_GLOW));
            if (book->machines[i].kind == KIND_BELT) {
                draw_chevrons(scene, entity, book->machines[i].color);
            }
        }
    }
}

/* The sheet is read back rather than kept as a render target, so that it outlives a lost context. */
void icons_update(icons *pictures, dio_app *app, const models *set) {
    uint32_t swaps = dio_registry_swaps(set->assets, set->registry);
    if (swaps == pictures->swaps) {
        return;
    }
    pictures->swaps = swaps;
    pictures->first_item = set->book->machine_count;
    pictures->columns = (uint32_t)ceil(sqrt(set->book->machine_count + set->book->item_count));
    uint32_t side = pictures->columns * ICON_PIXELS;
    uint8_t *rgba = dio_alloc((size_t)side * side, 4);
    dio_scene *scene = rgba ? dio_scene_create(set->assets) : NULL;
    if (scene) {
        fill_scene(pictures, scene, set);
        if (dio_renderer_capture(dio_app_renderer(app), scene, &(dio_view){.width = side, .height = side},
                                 rgba, NULL)) {
            dio_release(set->assets, pictures->sheet);
            pictures->sheet = dio_texture_create(set->assets, &(dio_texture_desc){side, side, rgba});
        }
    }
    dio_scene_destroy(scene);
    dio_free(rgba);
}

void icons_paint_machine(const icons *pictures, dio_ui *ui, dio_area area, uint32_t def) {
    uint32_t row = def / pictures->columns;
    float side = 1 / (float)pictures->columns;
    dio_vec2 corner = {(float)(def % pictures->columns) * side, (float)row * side};
    dio_ui_fill(ui, area,
                &(dio_fill){UINT32_MAX, .texture = pictures->sheet,
                            .region = {corner.x, corner.y, corner.x + side, corner.y + side}});
}

void icons_paint_item(const icons *pictures, dio_ui *ui, dio_area area, uint32_t item) {
    icons_paint_machine(pictures, ui, area, pictures->first_item + item);
}
