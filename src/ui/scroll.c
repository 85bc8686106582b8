/* Regions that scroll: by the wheel, by their bar, and under a finger. */
#include "ui/ui.h"

#define WHEEL_ROWS 2
#define BAR_POINTS 4.0f
#define BAR_REACH_POINTS 11.0f
#define SHORTEST_BAR_POINTS 20.0f
#define TAP_SLOP_POINTS 8.0f /* a finger that goes further is scrolling */

void dio_ui_begin_scroll(dio_ui *ui, uint64_t id, uint64_t cover, dio_area view, dio_vec2 padding) {
    dio_ui_memo *memo = dio_ui_memo_of(ui, id);
    memo->scroll = dio_clamp(memo->scroll, 0, dio_maxf(memo->content_height - view.height, 0));
    dio_area clip = ui->layer == DIO_UI_POPUP ? view : dio_area_overlap(view, dio_ui_current(ui)->clip);
    dio_area content = {view.x + padding.x, view.y + padding.y - memo->scroll, view.width - 2 * padding.x, 0};
    ui->regions[++ui->depth] = (dio_ui_region){id, cover, clip, content};
}

/* An inner region ends first, so it has the first claim on the wheel and the finger. */
static float pointer_scroll(dio_ui *ui) {
    const dio_ui_region *region = dio_ui_current(ui);
    dio_ui_pointer *pointer = &ui->pointer;
    bool on_top = ui->pointed_cover == region->cover;
    if (on_top && pointer->is_finger && pointer->down && !ui->held_drags &&
        dio_area_holds(region->clip, pointer->pressed_at) &&
        fabsf(pointer->at.y - pointer->pressed_at.y) > TAP_SLOP_POINTS) {
        ui->held = region->id;
        ui->held_drags = true;
    }
    float by = ui->held == region->id ? -pointer->moved.y : 0;
    if (on_top && dio_area_holds(region->clip, pointer->at)) {
        by -= pointer->wheel * WHEEL_ROWS * ui->theme.row_height;
        pointer->wheel = 0;
    }
    return by;
}

static float run_bar(dio_ui *ui, dio_area view, float scroll, float height) {
    dio_area track = {view.x + view.width - BAR_REACH_POINTS, view.y + BAR_POINTS, BAR_REACH_POINTS,
                      view.height - 2 * BAR_POINTS};
    float length = dio_maxf(track.height * view.height / height, SHORTEST_BAR_POINTS);
    float travel = dio_maxf(track.height - length, 1);
    dio_gesture gesture = dio_ui_sense_id(ui, dio_ui_current(ui)->id + 1, track);
    dio_area bar = {track.x + (track.width - BAR_POINTS) / 2,
                    track.y + travel * scroll / (height - view.height), BAR_POINTS, length};
    uint32_t color = gesture.hovered || gesture.held ? ui->theme.quiet_text : ui->theme.control_hovered;
    dio_ui_fill(ui, bar, &(dio_fill){color, .radius = BAR_POINTS});
    ui->held_drags |= gesture.held;
    bool jumps = gesture.pressed && (gesture.pointer.y < bar.y || gesture.pointer.y > bar.y + length);
    float by = jumps ? gesture.pointer.y - bar.y - length / 2 : gesture.held ? ui->pointer.moved.y : 0;
    return by * (height - view.height) / travel;
}

float dio_ui_end_scroll(dio_ui *ui, dio_area view, dio_vec2 padding) {
    const dio_ui_region *region = dio_ui_current(ui);
    float height = dio_maxf(region->content.height - ui->theme.gap, 0) + 2 * padding.y;
    dio_ui_memo *memo = dio_ui_memo_of(ui, region->id);
    memo->content_height = height;
    if (height > view.height + 0.5f) {
        memo->scroll += run_bar(ui, view, dio_minf(memo->scroll, height - view.height), height);
        memo->scroll += pointer_scroll(ui);
    }
    ui->depth--;
    return height;
}

bool dio_ui_shows(dio_ui *ui, dio_area area) {
    dio_area shown = dio_area_overlap(area, dio_ui_current(ui)->clip);
    return shown.width > 0 && shown.height > 0;
}

void dio_ui_reveal(dio_ui *ui, dio_area area) {
    const dio_ui_region *region = dio_ui_current(ui);
    dio_area view = dio_area_inset(region->clip, 0, ui->theme.padding);
    dio_ui_memo_of(ui, region->id)->scroll +=
        dio_clamp(0, area.y + area.height - view.y - view.height, area.y - view.y);
}
