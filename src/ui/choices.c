/* Lists and dropdowns. */
#include "ui/ui.h"

#define INSET_POINTS 4.0f
#define ITEM_SHARE 0.9f /* of a row's height */

enum {
    DROPDOWN_ROWS = 10
};

typedef struct choices {
    uint64_t id;
    uint32_t *chosen;
    const char *const *items;
    uint32_t count;
} choices;

static float item_height(const dio_ui *ui) {
    return rintf(ui->theme.row_height * ITEM_SHARE);
}

static float list_height(const dio_ui *ui, uint32_t rows) {
    return (float)rows * item_height(ui) + 2 * INSET_POINTS;
}

static bool run_item(dio_ui *ui, const choices *c, uint32_t index, dio_area area) {
    const dio_theme *theme = &ui->theme;
    dio_ui_region *region = dio_ui_current(ui);
    region->id += (uint64_t)index << 8; /* items may have the same text */
    dio_gesture gesture = dio_ui_sense(ui, c->items[index], area);
    region->id = c->id;
    *c->chosen = gesture.clicked ? index : *c->chosen;
    bool chosen = index == *c->chosen;
    if (chosen || gesture.hovered) {
        dio_ui_fill(ui, area,
                    &(dio_fill){chosen ? theme->accent : theme->control, .radius = theme->radius - 2});
    }
    dio_ui_text_in(ui, dio_area_inset(area, 2 * INSET_POINTS, 0), c->items[index], strlen(c->items[index]),
                   (dio_text_style){.color = chosen ? theme->text_on_accent : 0, .anchor = DIO_ANCHOR_LEFT});
    return gesture.clicked;
}

/* Returns whether an item was clicked. One that the program has chosen since the last frame is brought into
 * view. */
static bool run_list(dio_ui *ui, const choices *c, uint64_t cover, dio_area view) {
    const dio_vec2 padding = {INSET_POINTS, INSET_POINTS};
    float height = item_height(ui);
    dio_ui_memo *memo = dio_ui_memo_of(ui, c->id);
    memo->content_height = list_height(ui, c->count);
    if (memo->chosen != *c->chosen && *c->chosen < c->count) {
        memo->scroll = dio_clamp(memo->scroll, list_height(ui, *c->chosen + 1) - view.height,
                                 (float)*c->chosen * height);
    }
    bool scrolls = memo->content_height > view.height + 0.5f;
    dio_ui_begin_scroll(ui, c->id, cover, view, padding);
    dio_area content = dio_ui_current(ui)->content;
    bool clicked = false;
    uint32_t first = (uint32_t)dio_maxf((view.y - content.y) / height, 0);
    for (uint32_t i = first; i < c->count && content.y + (float)i * height < view.y + view.height; i++) {
        dio_area area = {content.x, content.y + (float)i * height,
                         content.width - (scrolls ? 2 * INSET_POINTS : 0), height};
        clicked |= run_item(ui, c, i, area);
    }
    dio_ui_current(ui)->content.height = (float)c->count * height + ui->theme.gap;
    dio_ui_end_scroll(ui, view, padding);
    dio_ui_memo_of(ui, c->id)->chosen = *c->chosen;
    return clicked;
}

bool dio_ui_list(dio_ui *ui, const char *label, uint32_t *chosen, const char *const *items, uint32_t count,
                 uint32_t rows) {
    const dio_theme *theme = &ui->theme;
    if (dio_ui_shown_length(label) > 0) {
        dio_ui_value(ui, label, "%s", "");
    }
    dio_area view = dio_ui_space(ui, list_height(ui, rows));
    dio_ui_fill(
        ui, view,
        &(dio_fill){theme->well, .radius = theme->radius, .border = 1, .border_color = theme->outline});
    uint32_t before = *chosen;
    run_list(ui, &(choices){dio_ui_id(ui, label), chosen, items, count}, dio_ui_current(ui)->cover, view);
    return *chosen != before;
}

/* Below the button, or above it if there is more room there. */
static dio_area place_popup(const dio_ui *ui, dio_area button, uint32_t count) {
    float above = button.y - 2 * INSET_POINTS;
    float below = ui->size.y - button.y - button.height - 2 * INSET_POINTS;
    float wanted = list_height(ui, count < DROPDOWN_ROWS ? count : DROPDOWN_ROWS);
    bool drops = below >= wanted || below >= above;
    float height = dio_minf(wanted, drops ? below : above);
    return (dio_area){button.x,
                      drops ? button.y + button.height + INSET_POINTS : button.y - INSET_POINTS - height,
                      button.width, height};
}

static void run_popup(dio_ui *ui, const choices *c, dio_area button) {
    const dio_theme *theme = &ui->theme;
    dio_area view = place_popup(ui, button, c->count);
    ui->layer = DIO_UI_POPUP;
    ui->regions[ui->depth + 1] = ui->regions[0]; /* its frame is not clipped to the panel */
    ui->depth++;
    dio_ui_fill(ui, (dio_area){view.x, view.y + 4, view.width, view.height},
                &(dio_fill){theme->shadow, .radius = theme->radius, .blur = 12});
    dio_ui_fill(ui, view,
                &(dio_fill){theme->panel | 0xFF, .radius = theme->radius, .border = 1,
                            .border_color = theme->control_hovered});
    ui->depth--;
    (void)dio_array_push(&ui->next_covers, (dio_ui_cover){c->id, view, DIO_UI_POPUP});
    bool dismissed =
        ui->pointer.released && ui->pointed_cover != c->id && !dio_area_holds(view, ui->pointer.pressed_at);
    bool was_open = ui->popup == c->id;
    ui->popup = c->id;
    ui->popup_shown = !run_list(ui, c, c->id, view) && !(was_open && dismissed);
    ui->layer = DIO_UI_PANELS;
}

bool dio_ui_dropdown(dio_ui *ui, const char *label, uint32_t *chosen, const char *const *items,
                     uint32_t count) {
    const dio_theme *theme = &ui->theme;
    dio_area area = dio_ui_labelled_space(ui, label);
    choices c = {dio_ui_id(ui, label) ^ 2, chosen, items, count};
    dio_gesture gesture = dio_ui_sense(ui, label, area);
    uint32_t before = *chosen;
    bool open = gesture.clicked || ui->popup == c.id;
    if (open) {
        run_popup(ui, &c, area);
    }
    dio_ui_control(ui, area, gesture);
    dio_area words = {area.x + 2 * theme->gap, area.y, area.width - 2 * theme->gap - area.height,
                      area.height};
    const char *text = *chosen < count ? items[*chosen] : "";
    dio_ui_text_in(ui, words, text, strlen(text), (dio_text_style){.anchor = DIO_ANCHOR_LEFT});
    dio_ui_chevron(ui, (dio_vec2){area.x + area.width - area.height / 2, area.y + area.height / 2},
                   open ? DIO_PI : 0, theme->quiet_text);
    return *chosen != before;
}
