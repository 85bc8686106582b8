/* The rows of an outline. */
#include "ui/ui.h"

#define ROW_SHARE 0.85f /* of a widget's height */
#define INDENT_POINTS 13.0f
#define ARROW_POINTS 18.0f
#define DEEPEST_SHARE 0.5f /* of the width, past which rows are not indented further */

static void draw_words(dio_ui *ui, const dio_tree_row *row, dio_area area) {
    const dio_theme *theme = &ui->theme;
    uint32_t quiet = row->chosen ? theme->text_on_accent : theme->quiet_text;
    size_t length = strlen(row->text);
    dio_ui_text_in(
        ui, area, row->text, length,
        (dio_text_style){.color = row->chosen || row->quiet ? quiet : 0, .anchor = DIO_ANCHOR_LEFT});
    float taken = dio_ui_text_width(ui, row->text, length) + 2 * theme->gap;
    if (row->detail && area.width - taken > 3 * theme->text_size) {
        dio_ui_text_in(ui, (dio_area){area.x + taken, area.y, area.width - taken, area.height}, row->detail,
                       strlen(row->detail),
                       (dio_text_style){theme->text_size - 2, quiet & ~0x40u, DIO_ANCHOR_RIGHT});
    }
}

dio_gesture dio_ui_tree_row(dio_ui *ui, const dio_tree_row *row) {
    const dio_theme *theme = &ui->theme;
    dio_area area = dio_ui_space(ui, rintf(theme->row_height * ROW_SHARE) - theme->gap);
    area.height += theme->gap; /* rows touch */
    if (row->reveal) {
        dio_ui_reveal(ui, area);
    }
    if (!dio_ui_shows(ui, area)) {
        return (dio_gesture){0};
    }
    dio_ui_region *region = dio_ui_current(ui);
    float indent = dio_minf((float)row->depth * INDENT_POINTS, area.width * DEEPEST_SHARE);
    dio_area arrow = {area.x + indent, area.y, ARROW_POINTS, area.height};
    region->id += row->key << 8;
    dio_gesture gesture = dio_ui_sense(ui, row->text, area);
    dio_gesture fold =
        row->folded ? dio_ui_sense_id(ui, dio_ui_id(ui, row->text) ^ 2, arrow) : (dio_gesture){0};
    region->id -= row->key << 8;
    gesture = fold.pressed ? (dio_gesture){0} : gesture;
    bool aimed_at = row->target && ui->pointed_cover == region->cover &&
                    dio_area_holds(dio_area_overlap(area, region->clip), ui->pointer.at);
    gesture.hovered = row->target ? aimed_at : gesture.hovered;
    if (row->chosen || gesture.hovered) {
        dio_ui_fill(ui, area,
                    &(dio_fill){row->chosen ? theme->accent : theme->control, .radius = theme->radius - 2,
                                .border = aimed_at, .border_color = theme->accent});
    }
    if (row->folded) {
        *row->folded ^= fold.clicked;
        uint32_t color = row->chosen ? theme->text_on_accent : fold.hovered ? theme->text : theme->quiet_text;
        dio_ui_chevron(ui, dio_area_point(arrow, DIO_ANCHOR_CENTER), *row->folded ? -DIO_PI / 2 : 0, color);
    }
    float left = indent + ARROW_POINTS;
    draw_words(ui, row, (dio_area){area.x + left, area.y, area.width - left - theme->gap, area.height});
    return gesture;
}
