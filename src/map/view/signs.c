/* The lettering and the markers of a map. */
#include "map/view/labels.h"

#include "ui/ui.h"

#define IVORY 0xFFF8E8FFu
#define SAND 0xF3E6C4FFu
#define SPRAY 0xC4E4F5FFu
#define GOLD 0xFFD766FFu
#define INK 0x1C1712FFu
#define HALO 0x14120FD8u
#define SHADE 0x14120F48u /* behind a name, so that it can be read on snow */
#define TEXT_GAP 4.0f
#define BRIDGE_REACH 2.0f /* in distances to the camera's target */

typedef enum shape {
    DISC,
    RINGED,
    SQUARE,
    DIAMOND,
    SUMMIT
} shape;

static const struct style {
    float size;
    uint32_t color;
    float spread; /* of its letters, which are capitals if that is a quarter or more */
    bool bold;
    shape marker;
    float radius;
    uint32_t fill;
} STYLES[MAP_CATEGORIES] = {
    [MAP_OF_REALM] = {14, IVORY, 0.3f, true},
    [MAP_OF_PROVINCE] = {12, SAND, 0.3f, true},
    [MAP_OF_LOCATION] = {11, SAND, 0.25f},
    [MAP_OF_SEA] = {17, 0x9CC6E4FF, 0.5f},
    [MAP_OF_INNER_SEA] = {13, SPRAY, 0.22f},
    [MAP_OF_LAKE] = {12, SPRAY, 0.06f},
    [MAP_OF_RIVER] = {11.5f, SPRAY, 0.06f},
    [MAP_OF_RANGE] = {10.5f, SAND, 0.25f},
    [MAP_OF_CAPITAL] = {14, IVORY, 0, true, RINGED, 6.5f, GOLD},
    [MAP_OF_CITY] = {13, IVORY, 0, true, RINGED, 5, IVORY},
    [MAP_OF_TOWN] = {12.5f, IVORY, 0, false, DISC, 4.2f, IVORY},
    [MAP_OF_VILLAGE] = {12, IVORY, 0, false, DISC, 3.4f, IVORY},
    [MAP_OF_CASTLE] = {11.5f, SAND, 0, false, SQUARE, 4.2f, 0xE08A6EFF},
    [MAP_OF_HARBOR] = {11.5f, SPRAY, 0, false, DISC, 4, 0x7CC4ECFF},
    [MAP_OF_MINE] = {11, SAND, 0, false, DIAMOND, 3.8f, 0xB9B4ACFF},
    [MAP_OF_SHRINE] = {11, SAND, 0, false, DIAMOND, 3.8f, GOLD},
    [MAP_OF_RUIN] = {11, SAND, 0, false, SQUARE, 3.6f, 0xB79AD0FF},
    [MAP_OF_PEAK] = {11, SAND, 0, false, SUMMIT, 4.5f, IVORY},
};

static dio_text_style spell(const map_name *name, char text[DIO_MAP_NAME_BYTES]) {
    const struct style *style = &STYLES[name->category];
    for (int i = 0; i < DIO_MAP_NAME_BYTES; i++) {
        char letter = name->text[i];
        text[i] =
            (char)(style->spread >= 0.25f && letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
    }
    return (dio_text_style){style->size, style->color, DIO_ANCHOR_CENTER, .bold = style->bold};
}

dio_vec2 dio_map_measure_sign(dio_ui *ui, const map_name *name) {
    char text[DIO_MAP_NAME_BYTES];
    dio_text_style style = spell(name, text);
    return (dio_vec2){dio_ui_measure(ui, text, &style).x * (1 + STYLES[name->category].spread),
                      style.size * 1.2f};
}

dio_area dio_map_marker_area(const map_sign *sign) {
    float radius = STYLES[sign->name.category].radius;
    return (dio_area){sign->at.x - radius, sign->at.y - radius, 2 * radius, 2 * radius};
}

/* Beside its marker, or else on its place. */
dio_area dio_map_text_area(const map_sign *sign) {
    float radius = STYLES[sign->name.category].radius;
    return (dio_area){sign->at.x + (radius > 0 ? radius + TEXT_GAP : -sign->size.x / 2),
                      sign->at.y - sign->size.y / 2, sign->size.x, sign->size.y};
}

/* The text is laid out once. Its letters are then spread apart, and copied beneath themselves for a halo. */
void dio_map_draw_text(dio_ui *ui, const map_sign *sign, bool emphasised) {
    static const dio_vec2 HALO_STEPS[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {1, 1}};
    char text[DIO_MAP_NAME_BYTES];
    dio_text_style style = spell(&sign->name, text);
    style.color = emphasised ? GOLD : style.color;
    dio_vec2 middle = dio_area_point(dio_map_text_area(sign), DIO_ANCHOR_CENTER);
    dio_ui_fill(ui, dio_area_inset(dio_map_text_area(sign), -1, 1),
                &(dio_fill){SHADE, .radius = style.size, .blur = style.size / 2});
    dio_overlay *shapes = &ui->layers[ui->layer];
    uint32_t first = shapes->count;
    dio_ui_text(ui, middle, text, &style);
    uint32_t count = shapes->count - first;
    uint32_t copies = DIO_COUNT(HALO_STEPS);
    if (!dio_array_reserve(shapes, shapes->count + copies * count)) {
        return;
    }
    shapes->count += copies * count;
    float halo = dio_maxf(rintf(ui->ratio), 1);
    dio_f4 halo_color = dio_ui_paint_color(ui, HALO);
    for (uint32_t i = 0; i < count; i++) {
        dio_overlay_shape letter = shapes->items[first + i];
        float along = ((float)i - (float)(count - 1) / 2) / (float)count;
        float spread = STYLES[sign->name.category].spread;
        letter.row.box[0] += rintf(along * sign->size.x * spread / (1 + spread) * ui->ratio);
        shapes->items[first + copies * count + i] = letter;
        letter.row.top = letter.row.bottom = halo_color;
        for (uint32_t copy = 0; copy < copies; copy++) {
            dio_overlay_shape *shadow = &shapes->items[first + copy * count + i];
            *shadow = letter;
            shadow->row.box += (dio_f4){HALO_STEPS[copy].x * halo, HALO_STEPS[copy].y * halo};
        }
    }
}

static void draw_summit(dio_ui *ui, dio_vec2 at, float radius, float width, uint32_t color) {
    const dio_vec2 corners[] = {{at.x - radius, at.y + 0.7f * radius},
                                {at.x, at.y - 0.8f * radius},
                                {at.x + radius, at.y + 0.7f * radius}};
    dio_ui_stroke(ui, corners[0], corners[1], width, color);
    dio_ui_stroke(ui, corners[2], corners[1], width, color);
}

void dio_map_draw_marker(dio_ui *ui, const map_sign *sign, bool emphasised) {
    /* Any turn at all frees a shape from whole pixels, so that it glides with the ground. */
    const float UNSNAPPED = 1e-4f;
    const struct style *style = &STYLES[sign->name.category];
    dio_area area = dio_map_marker_area(sign);
    if (emphasised) {
        dio_ui_fill(ui, dio_area_inset(area, -5, -5), &(dio_fill){GOLD, .radius = area.width, .blur = 4});
    }
    if (style->marker == SUMMIT) {
        draw_summit(ui, sign->at, style->radius, 4, INK);
        draw_summit(ui, sign->at, style->radius, 1.6f, style->fill);
        return;
    }
    dio_fill fill = {style->fill, .radius = style->marker <= RINGED ? style->radius : 1, .border = 1.3f,
                     .border_color = INK, .rotation = style->marker == DIAMOND ? DIO_PI / 4 : UNSNAPPED};
    dio_ui_fill(ui, area, &fill);
    if (style->marker == RINGED) {
        float inset = style->radius * 0.64f;
        dio_ui_fill(ui, dio_area_inset(area, inset, inset),
                    &(dio_fill){INK, .radius = style->radius, .rotation = UNSNAPPED});
    }
}

uint32_t dio_map_draw_bridges(const map_lettering_job *job, const map_crossing *bridges, uint32_t count) {
    const float HALF_LENGTH = 2.5f;
    dio_map_point middle = map_point_of(job->camera->target);
    float reach_km = BRIDGE_REACH * dio_vec3_length(dio_dvec3_delta(job->camera->target, job->camera->eye)) /
                     MAP_METRES_PER_KM;
    uint32_t drawn = 0;
    for (const map_crossing *bridge = bridges; count > 0 && bridge < bridges + count; bridge++) {
        dio_map_point point = {bridge->km.x, bridge->km.y};
        dio_vec2 at, ahead;
        if (hypot(point.x - middle.x, point.y - middle.y) > reach_km / 2 ||
            !dio_map_project(job, point, &at) || dio_map_is_hidden(job, point, HALF_LENGTH) ||
            !dio_map_project(job,
                             (dio_map_point){point.x + 0.01 * cosf(bridge->heading),
                                             point.y + 0.01 * sinf(bridge->heading)},
                             &ahead)) {
            continue;
        }
        float share = HALF_LENGTH / dio_maxf(map_distance(at, ahead), 1e-4f);
        dio_ui_stroke(job->ui, map_between(at, ahead, -share), map_between(at, ahead, share), 4, HALO);
        dio_ui_stroke(job->ui, map_between(at, ahead, -share), map_between(at, ahead, share), 2, SAND);
        drawn++;
    }
    return drawn;
}

void dio_map_draw_cell(const map_lettering_job *job, const dio_map_cell *cell) {
    const map_tree *tree = &job->ground.stream->catalog.tree;
    dio_vec2 corners[4];
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t column = cell->column + (i == 1 || i == 2);
        uint32_t row = cell->row + i / 2;
        if (!dio_map_project(job,
                             (dio_map_point){column * tree->size_km.x / tree->cells[0],
                                             row * tree->size_km.y / tree->cells[1]},
                             &corners[i])) {
            return;
        }
    }
    for (uint32_t i = 0; i < 4; i++) {
        dio_ui_stroke(job->ui, corners[i], corners[(i + 1) % 4], 2, IVORY);
    }
}
