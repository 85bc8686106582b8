/* Breaks text into lines, and draws it left to right with kerning. */
#include "ui/ui.h"

#include "base/text.h"
#include "ui/fonts.h"

#define CAP_HEIGHT 0.727f /* of Inter, in sizes */
#define ELLIPSIS "\xE2\x80\xA6"
#define SHADOW_COLOR 0x000000B0u
#define PLATE_PADDING 0.45f /* of the text's size */

typedef struct pen {
    dio_ui *ui;
    const dio_text_style *style;
    dio_glyph glyph; /* the latest */
    float start;     /* where that begins, in points */
    float end;
} pen;

typedef struct line {
    const char *end;
    const char *next; /* NULL after the last */
    float width;
    bool cut;
} line;

static void advance(pen *p, const char **text) {
    uint32_t code = dio_utf8_next(text);
    dio_glyph glyph = dio_fonts_glyph(p->ui->fonts, code < ' ' ? ' ' : code, p->style->bold);
    p->start = p->end + dio_fonts_kerning(p->ui->fonts, p->glyph, glyph) * p->style->size;
    p->end = code == '\r' ? p->end : p->start + glyph.advance * p->style->size;
    p->glyph = glyph;
}

static float width_of(dio_ui *ui, const char *text, const char *end, const dio_text_style *style) {
    pen p = {ui, style};
    while (text < end) {
        advance(&p, &text);
    }
    return p.end;
}

static const char *line_after(const char *text, const char *end) {
    const char *newline = memchr(text, '\n', (size_t)(end - text));
    return newline ? newline + 1 : NULL;
}

static line break_line(dio_ui *ui, const char *text, const char *end, const dio_text_style *style) {
    const float slack = 0.01f; /* so that text fits the width that it was measured at */
    float ellipsis = style->width > 0 && !style->wrap ? width_of(ui, ELLIPSIS, &ELLIPSIS[3], style) : 0;
    line best = {.end = text, .width = ellipsis, .cut = !style->wrap}; /* if it turns out not to fit */
    bool at_space = false;
    pen p = {ui, style};
    const char *c = text;
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): advance keeps c within the text */
    while (c < end && *c != '\n') {
        const char *before = c;
        float width = p.end;
        advance(&p, &c);
        if (style->wrap && before > text && (*before == ' ' || !at_space)) {
            at_space = *before == ' ';
            best = (line){before, at_space ? c : before, width};
        } else if (!style->wrap && p.end + ellipsis <= style->width) {
            best = (line){c, NULL, p.end + ellipsis, true};
        }
        if (style->width > 0 && p.end > style->width + slack && (best.next || !style->wrap)) {
            best.next = style->wrap ? best.next : line_after(before, end);
            return best;
        }
    }
    return (line){c, line_after(c, end), p.end};
}

static void draw_run(pen *p, dio_vec2 origin, const char *text, const char *end, uint32_t color) {
    dio_ui *ui = p->ui;
    dio_overlay_shape shape = dio_ui_shape(ui, (dio_area){0}, &(dio_fill){color});
    shape.row.paint[0] = DIO_OVERLAY_COVERAGE;
    float baseline = rintf(origin.y * ui->ratio);
    while (text < end) {
        advance(p, &text);
        float x = rintf(origin.x * ui->ratio) + p->start * ui->ratio + 0.5f / DIO_GLYPH_PHASES;
        float pixels = p->style->size * ui->ratio;
        if (!(x > shape.row.clip[0] - 2 * pixels && x < shape.row.clip[2] + pixels)) {
            continue;
        }
        uint32_t phase = (uint32_t)((x - floorf(x)) * DIO_GLYPH_PHASES) % DIO_GLYPH_PHASES;
        dio_glyph_image image = dio_fonts_image(ui->fonts, p->glyph, pixels, phase);
        dio_vec2 half = {(float)image.width / 2, (float)image.height / 2};
        shape.row.box = (dio_f4){floorf(x) + (float)image.left + half.x, baseline + (float)image.top + half.y,
                                 half.x, half.y};
        shape.row.region = (dio_f4){image.region.x, image.region.y, image.region.z, image.region.w};
        shape.texture = image.atlas;
        if (!dio_is_null(image.atlas)) {
            dio_ui_add_shape(ui, shape);
        }
    }
}

static void draw_line(dio_ui *ui, dio_vec2 origin, const char *text, line l, const dio_text_style *style) {
    for (int shadow = style->shadow; shadow >= 0; shadow--) {
        pen p = {ui, style};
        dio_vec2 at = {origin.x, origin.y + (float)shadow * dio_maxf(style->size / 14, 1)};
        uint32_t color = shadow ? SHADOW_COLOR * (style->color & 0xFF) / 0xFF : style->color;
        draw_run(&p, at, text, l.end, color);
        if (l.cut) {
            draw_run(&p, at, ELLIPSIS, &ELLIPSIS[3], color);
        }
    }
}

static dio_text_style completed(const dio_ui *ui, const dio_text_style *style) {
    dio_text_style whole = style ? *style : (dio_text_style){0};
    whole.size = whole.size > 0 ? whole.size : ui->theme.text_size;
    whole.color = whole.color ? whole.color : ui->theme.text;
    return whole;
}

/* Of the lines from `l` on. */
static dio_vec2 measure(dio_ui *ui, line l, const char *end, const dio_text_style *style) {
    dio_vec2 size = {l.width, style->size * DIO_LINE_SPACING};
    while (l.next) {
        l = break_line(ui, l.next, end, style);
        size = (dio_vec2){dio_maxf(size.x, l.width), size.y + style->size * DIO_LINE_SPACING};
    }
    return size;
}

static dio_area draw(dio_ui *ui, dio_vec2 at, const char *text, const char *end,
                     const dio_text_style *style) {
    line l = break_line(ui, text, end, style);
    dio_vec2 size = measure(ui, l, end, style);
    dio_vec2 share = dio_anchor_share(style->anchor);
    dio_area area = {at.x - size.x * share.x, at.y - size.y * share.y, size.x, size.y};
    dio_area clip = dio_ui_current(ui)->clip;
    float baseline = area.y + style->size * (DIO_LINE_SPACING + CAP_HEIGHT) / 2;
    while (text && baseline - style->size < clip.y + clip.height) {
        if (baseline + style->size > clip.y) {
            draw_line(ui, (dio_vec2){at.x - l.width * share.x, baseline}, text, l, style);
        }
        baseline += style->size * DIO_LINE_SPACING;
        text = l.next;
        l = text ? break_line(ui, text, end, style) : l;
    }
    return area;
}

dio_area dio_ui_text(dio_ui *ui, dio_vec2 at, const char *text, const dio_text_style *style) {
    dio_text_style whole = completed(ui, style);
    return draw(ui, at, text, text + strlen(text), &whole);
}

dio_vec2 dio_ui_measure(dio_ui *ui, const char *text, const dio_text_style *style) {
    dio_text_style whole = completed(ui, style);
    const char *end = text + strlen(text);
    return measure(ui, break_line(ui, text, end, &whole), end, &whole);
}

void dio_ui_text_in(dio_ui *ui, dio_area area, const char *text, size_t length, dio_text_style style) {
    const char *next = line_after(text, text + length);
    style = completed(ui, &style);
    style.width = dio_maxf(area.width, 1);
    draw(ui, dio_area_point(area, style.anchor), text, next ? next - 1 : text + length, &style);
}

float dio_ui_text_width(dio_ui *ui, const char *text, size_t length) {
    dio_text_style style = completed(ui, NULL);
    return width_of(ui, text, text + length, &style);
}

static bool covers_a_label(const dio_ui *ui, dio_area area) {
    dio_array_each (other, &ui->placed_labels) {
        dio_area shared = dio_area_overlap(area, *other);
        if (shared.width > 0 && shared.height > 0) {
            return true;
        }
    }
    return false;
}

bool dio_ui_label(dio_ui *ui, const dio_label *label) {
    dio_vec2 screen;
    if (!dio_camera_project(dio_scene_camera(ui->scene), ui->size.x / ui->size.y, label->position, &screen)) {
        return false;
    }
    dio_text_style style = completed(ui, &label->style);
    style.anchor = DIO_ANCHOR_CENTER;
    style.shadow |= !label->plate;
    float padding = label->plate ? style.size * PLATE_PADDING : 0;
    dio_vec2 size = dio_ui_measure(ui, label->text, &style);
    dio_area area = {screen.x * ui->size.x - size.x / 2, screen.y * ui->size.y - size.y - padding, size.x,
                     size.y};
    area = dio_area_inset(area, -padding * 1.4f, -padding / 2);
    dio_area shown = dio_area_overlap(area, ui->regions[0].clip);
    if (!(shown.width > 0 && shown.height > 0) || (label->yields && covers_a_label(ui, area))) {
        return false;
    }
    (void)dio_array_push(&ui->placed_labels, area);
    uint32_t depth = ui->depth;
    ui->depth = 0;
    ui->layer = DIO_UI_LABELS;
    dio_ui_fill(ui, area, &(dio_fill){label->plate, .radius = style.size * 0.6f});
    dio_ui_text(ui, dio_area_point(area, DIO_ANCHOR_CENTER), label->text, &style);
    ui->layer = DIO_UI_PANELS;
    ui->depth = depth;
    return true;
}
