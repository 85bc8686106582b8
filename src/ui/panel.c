/* Panels, and the spaces within them. */
#include "ui/ui.h"

#define DEFAULT_WIDTH_POINTS 280.0f
#define MARGIN_POINTS 12.0f /* from the screen's edges */
#define SHADOW_POINTS 14.0f

enum {
    BACKGROUND_SHAPES = 2
};

static float title_height(const dio_ui *ui) {
    return ui->panel.titled ? ui->theme.row_height + ui->theme.padding : 0;
}

static float tallest(const dio_ui *ui) {
    float room = ui->size.y - 2 * MARGIN_POINTS - fabsf(ui->panel.offset.y);
    return dio_maxf(ui->panel.max_height > 0 ? dio_minf(ui->panel.max_height, room) : room, title_height(ui));
}

static dio_area place(const dio_ui *ui, float content_height) {
    const dio_panel *panel = &ui->panel;
    dio_vec2 share = dio_anchor_share(panel->anchor);
    dio_area room = dio_area_inset(ui->regions[0].clip, MARGIN_POINTS, MARGIN_POINTS);
    float width = dio_minf(panel->width > 0 ? panel->width : DEFAULT_WIDTH_POINTS, room.width);
    float height = dio_minf(dio_maxf(title_height(ui) + content_height, panel->min_height), tallest(ui));
    float x = room.x + (room.width - width) * share.x + (share.x < 1 ? panel->offset.x : -panel->offset.x);
    float y = room.y + (room.height - height) * share.y + (share.y < 1 ? panel->offset.y : -panel->offset.y);
    return (dio_area){rintf(x * ui->ratio) / ui->ratio, rintf(y * ui->ratio) / ui->ratio, width, height};
}

/* As tall as the contents may become, since they are not known yet. */
static dio_area view_of(const dio_ui *ui) {
    dio_area area = ui->panel_area;
    return (dio_area){area.x, area.y + title_height(ui), area.width, tallest(ui) - title_height(ui)};
}

static dio_vec2 padding_of(const dio_ui *ui) {
    return ui->panel.bare ? (dio_vec2){0} : (dio_vec2){ui->theme.padding, ui->theme.padding};
}

/* Returns whether the panel is open. */
static bool run_title(dio_ui *ui, uint64_t id) {
    const dio_theme *theme = &ui->theme;
    dio_area area = {ui->panel_area.x, ui->panel_area.y, ui->panel_area.width, title_height(ui)};
    ui->regions[++ui->depth] = (dio_ui_region){id, id, area};
    dio_gesture gesture = dio_ui_sense(ui, ui->panel.name, area);
    dio_ui_memo *memo = dio_ui_memo_of(ui, id);
    memo->toggled ^= gesture.clicked;
    bool open = ui->panel.folded == memo->toggled;
    dio_area words = {area.x + theme->padding, area.y, area.width - 3 * theme->padding, area.height};
    dio_ui_text_in(ui, words, ui->panel.name, dio_ui_shown_length(ui->panel.name),
                   (dio_text_style){theme->text_size + 1, .anchor = DIO_ANCHOR_LEFT, .bold = true});
    dio_ui_chevron(ui, (dio_vec2){area.x + area.width - theme->padding * 1.5f, area.y + area.height / 2},
                   open ? 0 : -DIO_PI / 2, gesture.hovered ? theme->text : theme->quiet_text);
    if (open) {
        dio_ui_fill(ui, (dio_area){area.x + 1, area.y + area.height - 1, area.width - 2, 1},
                    &(dio_fill){theme->outline});
    }
    ui->depth--;
    return open;
}

/* The panel was laid out where last frame's height put it. Now that this frame's is known, it moves there. */
static void finish(dio_ui *ui, uint64_t id, float content_height) {
    const dio_theme *theme = &ui->theme;
    dio_area area = place(ui, content_height);
    dio_overlay *shapes = &ui->layers[DIO_UI_PANELS];
    float drop = area.y - ui->panel_area.y;
    float pixels = rintf(drop * ui->ratio);
    for (uint32_t i = ui->panel_first_shape; i < shapes->count; i++) {
        shapes->items[i].row.box[1] += pixels;
        shapes->items[i].row.clip += (dio_f4){0, pixels, 0, pixels};
    }
    for (uint32_t i = ui->panel_first_widget; i < ui->widgets.count; i++) {
        ui->widgets.items[i].area.y += drop;
    }
    if (!ui->panel.bare && shapes->count >= ui->panel_first_shape + BACKGROUND_SHAPES) {
        float radius = theme->radius * 1.7f;
        dio_area below = {area.x, area.y + SHADOW_POINTS / 3, area.width, area.height};
        shapes->items[ui->panel_first_shape] =
            dio_ui_shape(ui, below, &(dio_fill){theme->shadow, .radius = radius, .blur = SHADOW_POINTS});
        shapes->items[ui->panel_first_shape + 1] = dio_ui_shape(
            ui, area,
            &(dio_fill){theme->panel, .radius = radius, .border = 1, .border_color = theme->outline});
    }
    if (!ui->panel.passive) {
        (void)dio_array_push(&ui->next_covers, (dio_ui_cover){id, area, DIO_UI_PANELS});
    }
    dio_ui_memo_of(ui, id)->content_height = content_height;
}

bool dio_ui_begin(dio_ui *ui, const dio_panel *panel) {
    if (ui->depth > 0) {
        dio_ui_end(ui);
    }
    ui->panel = *panel;
    ui->panel.name = panel->name ? panel->name : "";
    uint64_t id = dio_ui_id(ui, ui->panel.name);
    ui->panel_area = place(ui, dio_ui_memo_of(ui, id)->content_height);
    ui->panel_first_shape = ui->layers[DIO_UI_PANELS].count;
    ui->panel_first_widget = ui->widgets.count;
    for (int i = 0; !panel->bare && i < BACKGROUND_SHAPES; i++) {
        dio_ui_add_shape(ui, (dio_overlay_shape){0});
    }
    if (panel->titled && !run_title(ui, id)) {
        finish(ui, id, 0);
        return false;
    }
    dio_area screen = ui->regions[0].clip;
    ui->regions[0].clip = view_of(ui); /* which may lie off the screen until the panel has moved */
    dio_ui_memo *memo = dio_ui_memo_of(ui, id);
    memo->scroll = memo->content_height > 0 ? memo->scroll : 0;
    dio_ui_begin_scroll(ui, id, id, view_of(ui), padding_of(ui));
    ui->regions[0].clip = screen;
    return true;
}

void dio_ui_end(dio_ui *ui) {
    if (ui->depth > 0) {
        uint64_t id = dio_ui_current(ui)->id;
        finish(ui, id, dio_ui_end_scroll(ui, view_of(ui), padding_of(ui)));
    }
}

void dio_ui_row(dio_ui *ui, uint32_t columns) {
    dio_ui_region *region = dio_ui_current(ui);
    region->columns = columns;
    region->column = 0;
}

dio_area dio_ui_space(dio_ui *ui, float height) {
    dio_ui_region *region = dio_ui_current(ui);
    float gap = ui->theme.gap;
    if (region->column >= region->columns) {
        dio_ui_row(ui, 1);
    }
    region->row_top = region->column == 0 ? region->content.height : region->row_top;
    region->content.height = dio_maxf(region->content.height, region->row_top + height + gap);
    float pitch = (region->content.width + gap) / (float)region->columns;
    return (dio_area){region->content.x + pitch * (float)region->column++,
                      region->content.y + region->row_top, pitch - gap, height};
}
