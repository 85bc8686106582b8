/* The picker's figure. It has a scene of its own, so it is well lit and in full view wherever the player is.
 */
#include "town.h"

#define SHOWN_TURN 0.35f /* at first: a little to one side, which shows the hair */
#define RADIANS_PER_POINT 0.02f
#define STICK_RADIANS_PER_SECOND 4.0f

enum {
    PICTURE_TEXELS = 512
};

static bool open_stage(town *t) {
    preview *p = &t->preview;
    p->scene = dio_scene_create(t->assets);
    if (!p->scene) {
        return false;
    }
    p->picture = dio_texture_create(
        t->assets, &(dio_texture_desc){PICTURE_TEXELS, PICTURE_TEXELS, .render_target = true});
    p->turn = SHOWN_TURN;
    *dio_scene_camera(p->scene) = (dio_camera){{0, 1.5, 4.9}, {0, 0.84, 0}, .lens.fov = 24 * DIO_DEGREES};
    dio_environment *light = dio_scene_environment(p->scene);
    light->sun_direction = (dio_vec3){-0.4f, 0.5f, 0.77f};
    light->shadow_distance = 0;
    light->background = DIO_BACKGROUND_TRANSPARENT;
    dio_spawn(p->scene, &(dio_spawn_desc){.mesh = t->contact_shadow});
    return true;
}

static void dress(town *t, uint32_t character, uint32_t outfit) {
    preview *p = &t->preview;
    if (dio_is_null(p->figure) ||
        !dio_same(dio_entity_model(p->scene, p->figure), t->characters[character])) {
        dio_despawn(p->scene, p->figure);
        p->figure = dio_spawn(p->scene, &(dio_spawn_desc){.model = t->characters[character], .clip = "idle"});
    }
    dio_entity_set_variant(p->scene, p->figure, DIO_FIGURE_OUTFITS[outfit]);
}

void preview_show(town *t, dio_area area, uint32_t character, uint32_t outfit) {
    preview *p = &t->preview;
    dio_ui *ui = dio_app_ui(t->app);
    dio_ui_fill(ui, area, &(dio_fill){0x6F9CCBFF, 0xD9E4C4FF, dio_ui_theme(ui)->radius});
    if (!p->scene && !open_stage(t)) {
        return;
    }
    float seconds = dio_minf(t->seconds - p->shown_at, 0.1f);
    dio_gesture drag = dio_ui_sense(ui, "Preview", area);
    p->turn += (drag.held && !drag.pressed ? (drag.pointer.x - p->pointer_x) * RADIANS_PER_POINT : 0) +
               dio_app_input(t->app)->sticks[1].x * STICK_RADIANS_PER_SECOND * seconds;
    p->pointer_x = drag.pointer.x;
    p->shown_at = t->seconds;
    dress(t, character, outfit);
    dio_entity_set_rotation(p->scene, p->figure, dio_quat_axis_angle((dio_vec3){0, 1, 0}, p->turn));
    dio_scene_update(p->scene, seconds);
    dio_ui_fill(ui, (dio_area){area.x + (area.width - area.height) / 2, area.y, area.height, area.height},
                &(dio_fill){0xFFFFFFFF, .texture = p->picture});
}

void preview_draw(town *t) {
    const preview *p = &t->preview;
    if (p->scene && p->shown_at == t->seconds && !dio_is_null(p->picture)) {
        dio_renderer_draw(dio_app_renderer(t->app), p->scene, &(dio_view){.target = p->picture}, NULL);
    }
}
