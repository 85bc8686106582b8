/* A question that must be answered before anything else. */
#include "ui/ui.h"

#define WIDTH_POINTS 420.0f
#define VEIL_COLOR 0x05060A99

int dio_ui_dialog(dio_ui *ui, const char *title, const char *text, const char *const *choices) {
    dio_ui_end(ui);
    dio_area screen = ui->regions[0].clip;
    dio_ui_sense_id(ui, dio_ui_id(ui, title) ^ 2, screen);
    dio_ui_fill(ui, screen, &(dio_fill){VEIL_COLOR});
    dio_ui_end_typing(ui);
    ui->popup_shown = false;

    int count = 0;
    while (choices[count]) {
        count++;
    }
    int answer = -1;
    for (dio_keystroke stroke; answer < 0 && dio_ui_next_key(ui, &stroke);) {
        answer = stroke.repeat                  ? -1
                 : stroke.key == DIO_KEY_ENTER  ? 0
                 : stroke.key == DIO_KEY_ESCAPE ? count - 1
                                                : -1;
    }
    dio_theme theme = ui->theme;
    ui->theme.panel |= 0xFF;
    ui->theme.padding *= 1.6f;
    ui->theme.gap *= 1.6f;
    ui->theme.row_height *= 1.15f;
    dio_ui_begin(ui, &(dio_panel){title, DIO_ANCHOR_CENTER, .width = WIDTH_POINTS});
    ui->theme.text_size += 2;
    dio_ui_heading(ui, title);
    ui->theme.text_size -= 2;
    dio_ui_paragraph(ui, "%s", text);
    dio_ui_space(ui, 0);
    dio_ui_row(ui, (uint32_t)count);
    for (int i = 0; i < count; i++) {
        answer = dio_ui_option(ui, choices[i], i == 0) ? i : answer;
    }
    dio_ui_end(ui);
    ui->theme = theme;
    return answer;
}
