/* The kinds that can be placed, each with its picture. */
#include "editor/panels/panels.h"
#include "editor/view/view.h"

#include <stdio.h>

#define TILE_POINTS 70.0f /* at least */
#define CAPTION_POINTS 17.0f
#define LIGHT_COLOR 0xFFD98AFF

enum {
    THUMBNAIL_PIXELS = 128,
    THUMBNAILS_IN_A_FRAME = 2
};

static void photograph(dio_editor *editor, dio_scene *studio, const dio_item_kind *kind,
                       dio_thumbnail *thumbnail) {
    dio_entity entity = dio_spawn(studio, &(dio_spawn_desc){.model = kind->model, .mesh = kind->mesh});
    dio_scene_update(studio, 0);
    dio_environment *environment = dio_scene_environment(studio);
    environment->background = DIO_BACKGROUND_TRANSPARENT;
    environment->shadow_distance = 0;
    environment->sun_direction = (dio_vec3){0.25f, 0.85f, 0.6f};
    dio_camera *camera = dio_scene_camera(studio);
    *camera = (dio_camera){{0.75, 0.6, 1}, .lens.fov = 25 * DIO_DEGREES};
    dio_camera_frame(camera, 1, dio_entity_bounds(studio, entity));
    uint8_t *rgba = dio_alloc((size_t)THUMBNAIL_PIXELS * THUMBNAIL_PIXELS, 4);
    dio_view view = {.width = THUMBNAIL_PIXELS, .height = THUMBNAIL_PIXELS};
    if (rgba && dio_renderer_capture(dio_app_renderer(editor->app), studio, &view, rgba, NULL)) {
        thumbnail->texture = dio_texture_create(dio_app_assets(editor->app),
                                                &(dio_texture_desc){view.width, view.height, rgba});
    }
    dio_free(rgba);
}

/* Pictures are taken as their tiles come into view, a few at a time. Returns whether it took one. */
static bool take_thumbnail(dio_editor *editor, uint32_t index) {
    const dio_item_kind *kind = &editor->desc.kinds[index];
    dio_assets *assets = dio_app_assets(editor->app);
    dio_thumbnail *thumbnail = &editor->thumbnails[index];
    if (thumbnail->tried ||
        (dio_is_null(kind->mesh) && dio_model_state(assets, kind->model) != DIO_LOAD_READY)) {
        return false;
    }
    thumbnail->tried = true;
    dio_scene *studio = dio_scene_create(assets);
    if (studio) {
        photograph(editor, studio, kind, thumbnail);
    }
    dio_scene_destroy(studio);
    return true;
}

static void draw_tile(dio_editor *editor, uint32_t index, dio_area area, bool hovered) {
    dio_ui *ui = editor->ui;
    const dio_theme *theme = &ui->theme;
    const dio_item_kind *kind = &editor->desc.kinds[index];
    bool armed = editor->armed == index;
    dio_ui_fill(ui, area,
                &(dio_fill){hovered || armed ? theme->control_hovered : theme->control & ~0x60u,
                            .radius = theme->radius, .border = armed ? 2 : 0, .border_color = theme->accent});
    float side = area.height - CAPTION_POINTS - 4;
    dio_area picture = {area.x + (area.width - side) / 2, area.y + 4, side, side};
    bool glows = editor->desc.lists[kind->list].glow;
    if (!dio_is_null(editor->thumbnails[index].texture)) {
        dio_ui_fill(ui, picture, &(dio_fill){0xFFFFFFFF, .texture = editor->thumbnails[index].texture});
    } else {
        dio_icon_draw(ui, glows ? DIO_ICON_LIGHT : DIO_ICON_OUTLINES,
                      dio_area_point(picture, DIO_ANCHOR_CENTER), side / 2,
                      glows ? LIGHT_COLOR : theme->quiet_text);
    }
    dio_ui_text_in(
        ui, (dio_area){area.x + 3, area.y + area.height - CAPTION_POINTS - 2, area.width - 6, CAPTION_POINTS},
        kind->name, strlen(kind->name),
        (dio_text_style){theme->text_size - 1.5f, .anchor = DIO_ANCHOR_CENTER});
}

/* A click arms a kind or lets it go, and a drag carries one into the picture. */
static void run_tile(dio_editor *editor, uint32_t index, dio_area area) {
    dio_ui *ui = editor->ui;
    char label[DIO_ENTRY_BYTES];
    snprintf(label, sizeof label, "Place %s", editor->desc.kinds[index].name);
    dio_ui_current(ui)->id += (uint64_t)index << 8; /* two lists may have kinds of one name */
    dio_gesture gesture = dio_ui_sense(ui, label, area);
    dio_ui_current(ui)->id -= (uint64_t)index << 8;
    if (gesture.clicked) {
        dio_view_arm(editor, editor->armed == index && !editor->carrying ? DIO_NONE : index);
    } else if (gesture.held && !editor->carrying && !ui->pointer.is_finger &&
               !dio_area_holds(area, gesture.pointer)) {
        dio_view_arm(editor, index);
        editor->carrying = true;
    }
    if (gesture.hovered && !gesture.held) {
        editor->tip = editor->desc.kinds[index].name;
        editor->tip_at = dio_area_point(area, DIO_ANCHOR_BOTTOM);
    }
    draw_tile(editor, index, area, gesture.hovered);
}

void dio_palette_run(dio_editor *editor) {
    dio_ui *ui = editor->ui;
    if (editor->desc.kind_count == 0) {
        return;
    }
    float height = dio_palette_height(editor);
    dio_area view = dio_browser_begin(ui, "Assets", DIO_TOOLBAR_POINTS + dio_side_height(ui) - height, height,
                                      editor->palette_filter, sizeof editor->palette_filter);
    uint32_t columns = (uint32_t)dio_maxf(view.width / TILE_POINTS, 1);
    uint32_t shown = 0;
    uint32_t pictures = dio_app_headless(editor->app) ? UINT32_MAX : THUMBNAILS_IN_A_FRAME;
    for (uint32_t i = 0; i < editor->desc.kind_count; i++) {
        if (!dio_filter_passes(editor->palette_filter, editor->desc.kinds[i].name)) {
            continue;
        }
        if (shown++ % columns == 0) {
            dio_ui_row(ui, columns);
        }
        dio_area area = dio_ui_space(ui, TILE_POINTS + 6);
        if (dio_ui_shows(ui, area)) {
            pictures -= pictures > 0 && take_thumbnail(editor, i);
            run_tile(editor, i, area);
        }
    }
    dio_browser_end(ui, view);
}
