/* From points and colours to the overlay's shapes. */
#include "ui/ui.h"

#define CHEVRON_POINTS 3.5f
#define CHEVRON_WIDTH 1.6f

static uint32_t encode_channel(float linear) {
    linear = dio_clamp(linear, 0, 1);
    return (uint32_t)lrintf(
        255 * (linear < 0.0031308f ? linear * 12.92f : 1.055f * powf(linear, 1 / 2.4f) - 0.055f));
}

uint32_t dio_ui_color(dio_color color) {
    return encode_channel(color.r) << 24 | encode_channel(color.g) << 16 | encode_channel(color.b) << 8 |
           0xFF;
}

void dio_ui_set_opacity(dio_ui *ui, float opacity) {
    ui->opacity = dio_clamp(opacity, 0, 1);
}

dio_f4 dio_ui_paint_color(const dio_ui *ui, uint32_t color) {
    dio_f4 channels = {(float)(color >> 24), (float)(color >> 16 & 0xFF), (float)(color >> 8 & 0xFF), 255};
    return channels * ((float)(color & 0xFF) * ui->opacity / (255 * 255));
}

static dio_f4 corners_in_pixels(const dio_ui *ui, dio_area area, bool snapped) {
    dio_f4 corners = (dio_f4){area.x, area.y, area.x + area.width, area.y + area.height} * ui->ratio;
    for (int i = 0; snapped && i < 4; i++) {
        corners[i] = rintf(corners[i]);
    }
    return corners;
}

/* Upright edges and borders go on whole pixels, or they would blur at a fractional ratio. */
dio_overlay_shape dio_ui_shape(dio_ui *ui, dio_area area, const dio_fill *fill) {
    dio_f4 at = corners_in_pixels(ui, area, fill->rotation == 0);
    float border = fill->border > 0 ? dio_maxf(rintf(fill->border * ui->ratio), 1) : 0;
    dio_vec4 region = fill->region.x != fill->region.z ? fill->region : (dio_vec4){0, 0, 1, 1};
    dio_overlay_row row = {
        .box = (dio_f4){at[0] + at[2], at[1] + at[3], at[2] - at[0], at[3] - at[1]} / 2,
        .clip = corners_in_pixels(ui, dio_ui_current(ui)->clip, true),
        .edge = {fill->radius * ui->ratio, border, fill->blur * ui->ratio, fill->rotation},
        .region = {region.x, region.y, region.z, region.w},
        .top = dio_ui_paint_color(ui, fill->color),
        .bottom = dio_ui_paint_color(ui, fill->bottom_color ? fill->bottom_color : fill->color),
        .border = dio_ui_paint_color(ui, fill->border_color),
        .paint = {dio_is_null(fill->texture) ? DIO_OVERLAY_PLAIN : DIO_OVERLAY_PICTURE},
    };
    return (dio_overlay_shape){row, fill->texture};
}

/* When memory is out, a frame lacks some shapes and the next tries again. */
void dio_ui_add_shape(dio_ui *ui, dio_overlay_shape shape) {
    (void)dio_array_push(&ui->layers[ui->layer], shape);
}

void dio_ui_fill(dio_ui *ui, dio_area area, const dio_fill *fill) {
    if (area.width > 0 && area.height > 0) {
        dio_ui_add_shape(ui, dio_ui_shape(ui, area, fill));
    }
}

void dio_ui_stroke(dio_ui *ui, dio_vec2 from, dio_vec2 to, float width, uint32_t color) {
    float length = hypotf(to.x - from.x, to.y - from.y) + width;
    dio_area area = {(from.x + to.x - length) / 2, (from.y + to.y - width) / 2, length, width};
    dio_ui_fill(ui, area,
                &(dio_fill){color, .radius = width, .rotation = atan2f(to.y - from.y, to.x - from.x)});
}

void dio_ui_chevron(dio_ui *ui, dio_vec2 middle, float angle, uint32_t color) {
    dio_vec2 across = {cosf(angle) * CHEVRON_POINTS, sinf(angle) * CHEVRON_POINTS};
    dio_vec2 tip = {middle.x - across.y / 2, middle.y + across.x / 2};
    dio_vec2 base = {middle.x + across.y / 2, middle.y - across.x / 2};
    dio_ui_stroke(ui, (dio_vec2){base.x - across.x, base.y - across.y}, tip, CHEVRON_WIDTH, color);
    dio_ui_stroke(ui, (dio_vec2){base.x + across.x, base.y + across.y}, tip, CHEVRON_WIDTH, color);
}
