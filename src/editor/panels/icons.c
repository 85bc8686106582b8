/* Small drawings. */
#include "editor/panels/panels.h"

#define GRID 14.0f
#define PLATE_COLOR 0x14161DE6

/* Pen strokes on a grid from 0 to e, with a digit each for x and y. A space lifts the pen, and "o" is a
 * circle: its middle and its radius. */
static const char *const ICONS[] = {
    [DIO_ICON_MOVE] = "707e 07e7 527092 5c7e9c 250729 c5e7c9",
    [DIO_ICON_ROTATE] = "d8cb9d6d3c1916335181b3d5 d1d595",
    [DIO_ICON_SCALE] = "17777d1d17 77d1 91d1d5 141141 daddad",
    [DIO_ICON_AXES] = "5950 59e9 590d 325072 c7e9cb",
    [DIO_ICON_SNAP] = "414d a1ad 14d4 1ada",
    [DIO_ICON_OUTLINES] = "70d3db7e1b1370 1376d3 767e",
    [DIO_ICON_UNDO] = "511559 1595c6d9cc9d5d",
    [DIO_ICON_REDO] = "91d599 d55526192c5d9d",
    [DIO_ICON_DUPLICATE] = "55d5dd5d55 2919119192",
    [DIO_ICON_DELETE] = "13d3 53509093 334eaeb3 666b 868b",
    [DIO_ICON_PLAY] = "31d73d31",
    [DIO_ICON_STOP] = "22c2cc2c22",
    [DIO_ICON_SAVE] = "11a1d4dd1d11 41459591 4d49a9ad",
    [DIO_ICON_HELP] = "44526181a3a5777a 7d7d",
    [DIO_ICON_LIGHT] = "o773 7071 7d7e 0717 d7e7 2233 bbcc c2b3 3b2c",
    [DIO_ICON_HIDDEN] = "71d77d1771",
    [DIO_ICON_SEARCH] = "o665 aadd",
};

static float digit(char c) {
    return (float)(c <= '9' ? c - '0' : c - 'a' + 10);
}

static dio_vec2 point_of(const char *digits, dio_vec2 middle, float size) {
    return (dio_vec2){middle.x + (digit(digits[0]) / GRID - 0.5f) * size,
                      middle.y + (digit(digits[1]) / GRID - 0.5f) * size};
}

void dio_icon_draw(dio_ui *ui, dio_icon icon, dio_vec2 middle, float size, uint32_t color) {
    float width = dio_maxf(size / 12, 1.4f);
    for (const char *pen = ICONS[icon]; *pen; pen += strcspn(pen, " "), pen += *pen == ' ') {
        if (*pen == 'o') {
            dio_vec2 at = point_of(pen + 1, middle, size);
            float radius = digit(pen[3]) / GRID * size + width / 2;
            dio_ui_fill(ui, dio_area_inset((dio_area){at.x, at.y}, -radius, -radius),
                        &(dio_fill){icon == DIO_ICON_LIGHT ? color : 0, .radius = radius, .border = width,
                                    .border_color = color});
            continue;
        }
        for (const char *from = pen; from[2] && from[2] != ' '; from += 2) {
            dio_ui_stroke(ui, point_of(from, middle, size), point_of(from + 2, middle, size), width, color);
        }
    }
}

void dio_plate_draw(dio_ui *ui, dio_vec2 at, const char *text, dio_anchor anchor, uint32_t color) {
    const dio_vec2 padding = {10, 5};
    float room = ui->size.x - dio_left_width(ui) - dio_right_width(ui) - 6 * DIO_EDGE_POINTS;
    dio_text_style style = {.color = color, .width = dio_maxf(room, ui->size.x / 3), .wrap = true};
    dio_vec2 size = dio_ui_measure(ui, text, &style);
    dio_vec2 share = dio_anchor_share(anchor);
    dio_area plate = {0, 0, size.x + 2 * padding.x, size.y + 2 * padding.y};
    plate.x = rintf(dio_clamp(at.x - plate.width * share.x, 0, ui->size.x - plate.width - padding.y));
    plate.y = rintf(at.y - plate.height * share.y);
    dio_ui_fill(ui, plate,
                &(dio_fill){PLATE_COLOR, .radius = 8, .border = 1, .border_color = ui->theme.outline});
    dio_ui_text(ui, (dio_vec2){plate.x + padding.x, plate.y + padding.y}, text, &style);
}
