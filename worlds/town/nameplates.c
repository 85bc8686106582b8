/* What floats over heads: names, a mark while someone speaks, and what they have typed. Lengths are points.
 */
#include "town.h"

#define HEAD_METRES 1.85f /* above the feet */
#define SWIMMERS_HEAD_METRES 1.6f
#define ORACLE_METRES 3.0f
#define NAMED_WITHIN_METRES 40.0f
#define FADE_METRES 6.0f
#define TITLE_WITHIN_METRES 20.0f
#define BUBBLE_SECONDS 7.0f
#define BUBBLE_WIDTH 220.0f
#define PLATE_HEIGHT 22.0f
#define PADDING 9.0f
#define TAIL 9.0f

typedef struct nameplate {
    uint64_t who;
    const char *name; /* NULL for none */
    uint32_t color;
    dio_dvec3 place;
    float distance, range;
} nameplate;

void nameplates_draw_mark(town *t, dio_vec2 left, bool speaking) {
    for (int bar = 0; bar < 3; bar++) {
        float height = speaking ? 8.5f + 3.5f * sinf(13 * t->seconds + 2.1f * (float)bar) : bar == 1 ? 9 : 5;
        dio_ui_fill(dio_app_ui(t->app),
                    (dio_area){left.x + (float)bar * (SPEAKING_MARK - 3) / 2, left.y - height / 2, 3, height},
                    &(dio_fill){speaking ? SPEAKING_GREEN : 0xFFF3D990, .radius = 1.5f});
    }
}

static void draw_name(town *t, dio_ui *ui, const nameplate *plate, dio_vec2 foot) {
    bool speaking = voice_is_speaking(t, plate->who);
    dio_text_style style = {13, plate->color, DIO_ANCHOR_RIGHT, .bold = true};
    float width =
        dio_ui_measure(ui, plate->name, &style).x + 2 * PADDING + (speaking ? SPEAKING_MARK + 5 : 0);
    dio_area area = {foot.x - width / 2, foot.y - PLATE_HEIGHT, width, PLATE_HEIGHT};
    float middle = area.y + PLATE_HEIGHT / 2;
    dio_ui_fill(ui, area,
                &(dio_fill){PLATE, .radius = PLATE_HEIGHT / 2, .border = speaking ? 1.5f : 0,
                            .border_color = SPEAKING_GREEN});
    dio_ui_text(ui, (dio_vec2){area.x + width - PADDING, middle}, plate->name, &style);
    if (speaking) {
        nameplates_draw_mark(t, (dio_vec2){area.x + PADDING, middle}, true);
    }
}

/* It slides along and down to stay on screen and clear of the minimap, while its tail keeps to the speaker.
 */
static void draw_bubble(dio_ui *ui, const char *text, dio_vec2 foot) {
    dio_text_style style = {14, INK, DIO_ANCHOR_CENTER, BUBBLE_WIDTH, .wrap = true};
    dio_vec2 size = dio_ui_measure(ui, text, &style);
    dio_area area = {.width = size.x + 2.5f * PADDING, size.y + 1.5f * PADDING};
    area.x = dio_maxf(dio_minf(foot.x - area.width / 2, dio_ui_size(ui).x - area.width), 0);
    area.y = dio_maxf(foot.y - TAIL - area.height, 0);
    float minimap = map_corner_side(ui);
    if (minimap > 0 && area.y < minimap + 3 * MARGIN) {
        area.x = dio_maxf(area.x, minimap + 2 * MARGIN);
    }
    float tail = dio_clamp(foot.x, area.x + 1.6f * TAIL, area.x + area.width - 1.6f * TAIL);
    dio_ui_fill(ui, (dio_area){area.x, area.y + 2, area.width, area.height},
                &(dio_fill){0x00000050, .radius = PADDING, .blur = 6});
    dio_ui_fill(ui, (dio_area){tail - TAIL / 2, area.y + area.height - TAIL / 2 - 1, TAIL, TAIL},
                &(dio_fill){CREAM, .radius = 1.5f, .rotation = DIO_PI / 4});
    dio_ui_fill(ui, area, &(dio_fill){CREAM, .radius = PADDING});
    dio_ui_text(ui, (dio_vec2){area.x + area.width / 2, area.y + area.height / 2}, text, &style);
}

static void draw(town *t, const nameplate *plate) {
    dio_ui *ui = dio_app_ui(t->app);
    const dio_camera *camera = dio_scene_camera(t->scene);
    dio_query world = dio_land_query(t->scenery.land);
    dio_cast_desc sight = {camera->eye, dio_dvec3_delta(plate->place, camera->eye)};
    float opacity = dio_minf((plate->range - plate->distance) / FADE_METRES, 1);
    dio_vec2 at;
    if (opacity <= 0 || !dio_camera_project(camera, dio_app_aspect(t->app), plate->place, &at) || at.x < 0 ||
        at.x > 1 || dio_cast(&world, &sight, NULL)) {
        return;
    }
    dio_vec2 foot = {at.x * dio_ui_size(ui).x, at.y * dio_ui_size(ui).y};
    dio_ui_set_opacity(ui, opacity);
    if (plate->name) {
        draw_name(t, ui, plate, foot);
        foot.y -= PLATE_HEIGHT;
    }
    const struct chat_line *line = chat_latest(t, plate->who);
    float left_seconds = line ? line->at + BUBBLE_SECONDS - t->seconds : 0;
    if (left_seconds > 0) {
        dio_ui_set_opacity(ui, dio_minf(opacity, 4 * left_seconds));
        draw_bubble(ui, line->text, foot);
    }
    dio_ui_set_opacity(ui, 1);
}

/* Keeps the list in order, with the farthest first so that the nearest are drawn on top. */
static void add(const town *t, nameplate *list, uint32_t *count, nameplate plate) {
    plate.distance = dio_vec3_length(dio_dvec3_delta(plate.place, t->hero.feet));
    uint32_t at = (*count)++;
    for (; at > 0 && list[at - 1].distance < plate.distance; at--) {
        list[at] = list[at - 1];
    }
    list[at] = plate;
}

static dio_dvec3 above(const person *p) {
    return dio_dvec3_offset(p->feet, (dio_vec3){0, p->swimming ? SWIMMERS_HEAD_METRES : HEAD_METRES, 0});
}

void nameplates_show(town *t) {
    nameplate list[MOST_PEOPLE + 2];
    uint32_t count = 0;
    add(t, list, &count, (nameplate){t->hero.figure.id, .place = above(&t->hero.figure), .range = INFINITY});
    for (const person *p = t->people; p < t->people + MOST_PEOPLE; p++) {
        const dio_player *player = p->id ? dio_client_player(t->session.client, p->id) : NULL;
        if (player) {
            add(t, list, &count,
                (nameplate){p->id, player->profile.name, people_color(t, p->id), above(p),
                            .range = NAMED_WITHIN_METRES});
        }
    }
    const dio_prop *oracle = fixtures_nearest(t, "title", t->hero.feet);
    if (oracle) {
        add(t, list, &count,
            (nameplate){DIO_ORACLE_ID, dio_json_string(&t->scenery.kinds[oracle->kind], "title", ""),
                        ORACLE_BLUE, dio_dvec3_offset(oracle->position, (dio_vec3){0, ORACLE_METRES, 0}),
                        .range = TITLE_WITHIN_METRES});
    }
    for (uint32_t i = 0; i < count; i++) {
        draw(t, &list[i]);
    }
}
