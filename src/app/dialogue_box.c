/* The interface's renderer for dialogue. A line's texts are only ever drawn: none is a widget's label, in
 * which "##" would mean something, and none goes through a buffer that would cut it short. */
#include <diorama/dialogue.h>

#include "base/memory.h"

#include <stdio.h>

#define WIDTH_POINTS 560.0f
#define SPEECH_SIZE 1.25f /* of the theme's text */

static bool any_pressed(const dio_app *app, dio_key key, dio_key pad) {
    return dio_key_pressed(app, key) || dio_key_pressed(app, pad);
}

/* A key answers when it is let go, and only if it went down during this line. So the press that began a
 * conversation does not skip its first line, and the one that ends it is not also a jump. */
static int read_keys(const dio_app *app, dio_dialogue_turn *turn, uint32_t count) {
    static const dio_key CONFIRMING[] = {DIO_KEY_ENTER, DIO_KEY_SPACE, DIO_PAD_SOUTH};
    if (turn->seconds > 0) {
        turn->highlighted += any_pressed(app, DIO_KEY_DOWN, DIO_PAD_DOWN);
        turn->highlighted += any_pressed(app, DIO_KEY_UP, DIO_PAD_UP) ? count - 1 : 0;
        turn->highlighted %= count;
        for (size_t i = 0; i < DIO_COUNT(CONFIRMING); i++) {
            turn->pressed = dio_key_pressed(app, CONFIRMING[i]) ? CONFIRMING[i] : turn->pressed;
        }
        for (uint32_t i = 0; i < turn->choice_count; i++) {
            if (dio_key_pressed(app, (dio_key)(DIO_KEY_1 + i))) {
                turn->pressed = (dio_key)(DIO_KEY_1 + i);
                turn->highlighted = i;
            }
        }
    }
    return turn->pressed && dio_key_released(app, turn->pressed) ? (int)turn->highlighted : DIO_UNANSWERED;
}

static void write_block(dio_ui *ui, const char *text, dio_text_style style) {
    dio_area area = dio_ui_space(ui, rintf(dio_ui_measure(ui, text, &style).y));
    dio_ui_text(ui, (dio_vec2){area.x, area.y}, text, &style);
}

/* Returns whether it was clicked. */
static bool offer_choice(dio_ui *ui, const char *text, uint32_t index, bool lit, float width) {
    const dio_theme *theme = dio_ui_theme(ui);
    char label[24];
    int number_at = snprintf(label, sizeof label, "Choice %u", index + 1) - 1;
    dio_text_style style = {.width = width - theme->row_height - theme->padding, .wrap = true};
    float margin = dio_maxf(theme->row_height - dio_ui_measure(ui, "1", NULL).y, 0) / 2;
    float height = dio_maxf(dio_ui_measure(ui, text, &style).y + 2 * margin, theme->row_height);
    dio_area area = dio_ui_space(ui, rintf(height));
    dio_gesture gesture = dio_ui_sense(ui, label, area);
    dio_ui_fill(ui, area,
                &(dio_fill){gesture.hovered ? theme->control_hovered : theme->control,
                            .radius = theme->radius, .border = 1,
                            .border_color = lit ? theme->accent : theme->outline});
    dio_ui_text(
        ui, (dio_vec2){area.x + theme->row_height / 2, area.y + margin}, label + number_at,
        &(dio_text_style){.color = lit ? theme->accent : theme->quiet_text, DIO_ANCHOR_TOP, .bold = true});
    dio_ui_text(ui, (dio_vec2){area.x + theme->row_height, area.y + margin}, text, &style);
    return gesture.clicked;
}

int dio_dialogue_box(void *user, dio_app *app, dio_dialogue_turn *turn) {
    (void)user;
    dio_ui *ui = dio_app_ui(app);
    const dio_theme *theme = dio_ui_theme(ui);
    const dio_dialogue_line *line = &turn->line;
    int answer = read_keys(app, turn, DIO_MAX(turn->choice_count, 1));
    float width = dio_minf(WIDTH_POINTS, dio_ui_size(ui).x - 4 * theme->padding);
    if (!dio_ui_begin(ui, &(dio_panel){"Dialogue", DIO_ANCHOR_BOTTOM, .width = width})) {
        return answer;
    }
    width = dio_ui_space(ui, 0).width;
    if (*line->speaker) {
        write_block(ui, line->speaker,
                    (dio_text_style){.color = theme->accent, .width = width, .bold = true});
    }
    write_block(ui, line->text,
                (dio_text_style){theme->text_size * SPEECH_SIZE, .width = width, .wrap = true});
    dio_ui_space(ui, 0);
    for (uint32_t i = 0; i < turn->choice_count; i++) {
        answer = offer_choice(ui, line->choices[i], i, i == turn->highlighted, width) ? (int)i : answer;
    }
    if (turn->choice_count == 0 &&
        dio_ui_button(ui, "→##Continue")) { /* a sign, which needs no translating */
        answer = 0;
    }
    dio_ui_end(ui);
    return answer;
}
