/* An interface's life, and the start and end of each frame. */
#include "ui/ui.h"

#include "ui/fonts.h"

enum {
    KEPT_MEMOS = 256
};

static const dio_theme THEME = {
    .panel = 0x1E212AF0,
    .outline = 0xFFFFFF1C,
    .shadow = 0x05060A66,
    .control = 0x383D4BFF,
    .control_hovered = 0x474D5EFF,
    .well = 0x0F1117C8,
    .text = 0xF1F0ECFF,
    .quiet_text = 0xA9AEBCFF,
    .accent = 0xF0B65AFF,
    .text_on_accent = 0x2A1E0AFF,
    .text_size = 13,
    .row_height = 28,
    .radius = 7,
    .padding = 12,
    .gap = 5,
};

void dio_ui_open(dio_ui *ui, dio_assets *assets, dio_scene *scene) {
    *ui = (dio_ui){assets, scene, THEME, .ratio = 1, .latest_pointer = {-1, -1}, .pointer.at = {-1, -1}};
    ui->fonts = dio_fonts_create(assets);
}

void dio_ui_close(dio_ui *ui) {
    dio_fonts_destroy(ui->fonts);
    dio_array_free(&ui->waiting);
    dio_array_free(&ui->typed);
    dio_array_free(&ui->covers);
    dio_array_free(&ui->next_covers);
    dio_array_free(&ui->memos);
    dio_array_free(&ui->placed_labels);
    dio_array_free(&ui->widgets);
    dio_buffer_free(&ui->copied);
    dio_buffer_free(&ui->labels);
    for (int layer = 0; layer < DIO_UI_LAYERS; layer++) {
        dio_array_free(&ui->layers[layer]);
    }
}

void dio_ui_begin_frame(dio_ui *ui, uint32_t width, uint32_t height, float ratio, float seconds) {
    ui->ratio = ratio;
    ui->size = (dio_vec2){(float)width / ratio, (float)height / ratio};
    ui->time += seconds;
    ui->frame++;
    ui->opacity = 1;
    ui->depth = 0;
    dio_area screen = {0, 0, ui->size.x, ui->size.y};
    ui->regions[0] = (dio_ui_region){.clip = screen, .content = {0, 0, ui->size.x, 0}};
    ui->layer = DIO_UI_PANELS;
    for (int layer = 0; layer < DIO_UI_LAYERS; layer++) {
        ui->layers[layer].count = 0;
    }
    ui->next_covers.count = ui->placed_labels.count = ui->widgets.count = 0;
    ui->labels.size = ui->copied.size = 0;
    ui->popup_shown = ui->focus_shown = false;
    dio_fonts_begin_frame(ui->fonts);
    dio_ui_read_events(ui);
}

void dio_ui_end_frame(dio_ui *ui) {
    if (ui->depth > 0) {
        dio_ui_end(ui);
    }
    for (int layer = 1; layer < DIO_UI_LAYERS; layer++) {
        dio_array_each (shape, &ui->layers[layer]) {
            (void)dio_array_push(&ui->layers[0], *shape);
        }
    }
    ui->covers.count = 0;
    dio_array_each (cover, &ui->next_covers) {
        (void)dio_array_push(&ui->covers, *cover);
    }
    ui->held = ui->pointer.down ? ui->held : 0;
    ui->focus_next = false;
    ui->popup = ui->popup_shown ? ui->popup : 0;
    ui->focus = ui->focus_shown ? ui->focus : 0;
    if (ui->pointer.is_finger && !ui->pointer.down) {
        ui->pointer.at = (dio_vec2){-1, -1}; /* a lifted finger hovers over nothing */
    }
}

dio_ui_memo *dio_ui_memo_of(dio_ui *ui, uint64_t id) {
    dio_ui_memo *oldest = NULL;
    dio_array_each (memo, &ui->memos) {
        if (memo->id == id) {
            memo->frame = ui->frame;
            return memo;
        }
        oldest = oldest && oldest->frame <= memo->frame ? oldest : memo;
    }
    if (ui->memos.count < KEPT_MEMOS || !oldest || oldest->frame + 1 >= ui->frame) {
        oldest = dio_array_push(&ui->memos, (dio_ui_memo){0}) ? &ui->memos.items[ui->memos.count - 1]
                                                              : &ui->spare_memo;
    }
    *oldest = (dio_ui_memo){id, ui->frame, .chosen = UINT32_MAX};
    return oldest;
}

dio_theme *dio_ui_theme(dio_ui *ui) {
    return &ui->theme;
}

dio_vec2 dio_ui_size(const dio_ui *ui) {
    return ui->size;
}

bool dio_ui_add_font(dio_ui *ui, dio_data font) {
    return dio_fonts_add(ui->fonts, font);
}

bool dio_ui_find(const dio_ui *ui, const char *label, dio_area *area) {
    for (uint32_t i = ui->widgets.count; i-- > 0;) {
        if (strcmp(dio_buffer_text(&ui->labels) + ui->widgets.items[i].label, label) == 0) {
            *area = ui->widgets.items[i].area;
            return true;
        }
    }
    return false;
}

void dio_ui_write_state(const dio_ui *ui, dio_json_writer *json) {
    dio_json_open(json, "widgets", '[');
    dio_array_each (widget, &ui->widgets) {
        dio_area area = widget->area;
        dio_json_open(json, NULL, '{');
        dio_json_write_string(json, "label", dio_buffer_text(&ui->labels) + widget->label);
        dio_json_write_floats(json, "area", (float[]){area.x, area.y, area.width, area.height}, 4);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}
