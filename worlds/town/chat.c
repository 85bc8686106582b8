/* The news: a log, bubbles over speakers, and the line being typed. Lengths are points. */
#include "town.h"

#include <stdio.h>
#include <string.h>

#define LOG_SECONDS 14.0f
#define BUBBLE_SECONDS 7.0f
#define BUBBLE_METRES 2.45f
#define HEARD_WITHIN_METRES 30.0f
#define WIDTH 360.0f
#define ABOVE_THE_BELT 110.0f
#define ORACLE_BLUE 0x7FD0FFFF
#define REFUSAL_RED 0xFF9C8FFF

static void note(town *t, uint64_t who, const char *name, uint32_t color, const char *text) {
    struct chat_line *lines = t->chat.lines;
    if (who || strcmp(lines->text, text) != 0) { /* a held button repeats its refusal */
        memmove(lines + 1, lines, (CHAT_LINES - 1) * sizeof *lines);
    }
    *lines = (struct chat_line){who, color, t->seconds};
    snprintf(lines->name, sizeof lines->name, "%s", name);
    snprintf(lines->text, sizeof lines->text, "%s", text);
}

static void raise_dust(town *t, dio_dvec3 place) {
    dio_color light = dio_scene_environment(t->scene)->fog_color;
    dio_scene_burst(
        t->scene, place, 12,
        &(dio_particles_desc){.lifetime = 0.5f,
                              .area = {0.8f, 0, 0.8f},
                              .velocity = {0, 1, 0},
                              .scatter = 1.4f,
                              .drag = 2,
                              .size = 0.35f,
                              .ink = {dio_color_scale((dio_color){1.1f, 1, 0.8f}, light.g), 0.4f}});
}

void chat_listen(town *t) {
    for (dio_news news; dio_client_news(t->session.client, &news);) {
        const dio_player *player = dio_client_player(t->session.client, news.who);
        if (news.kind == DIO_NEWS_CHAT && (player || news.who == DIO_ORACLE_ID)) {
            note(t, news.who, player ? player->profile.name : "The Oracle",
                 player ? player->color << 8 | 0xFF : ORACLE_BLUE, news.text);
        } else if (news.kind == DIO_NEWS_JOINED || news.kind == DIO_NEWS_LEFT) {
            char text[DIO_NEWS_BYTES];
            snprintf(text, sizeof text, "%.80s has %s.", news.text,
                     news.kind == DIO_NEWS_LEFT ? "left" : "arrived");
            note(t, 0, "", CREAM, text);
        } else if (news.kind == DIO_NEWS_EDIT) {
            raise_dust(t, news.place);
        } else if (news.kind != DIO_NEWS_VOICE && *news.text) {
            note(t, 0, "", news.kind == DIO_NEWS_SYSTEM ? CREAM : REFUSAL_RED, news.text);
        }
    }
}

static void show_bubble(town *t, dio_ui *ui, const struct chat_line *line) {
    const dio_player *player = dio_client_player(t->session.client, line->who);
    const dio_prop *oracle = line->who == DIO_ORACLE_ID ? fixtures_nearest(t, "title", t->hero.feet) : NULL;
    if (!oracle && !(player && player->in_view)) {
        return;
    }
    dio_dvec3 head = dio_dvec3_offset(oracle ? oracle->position : player->pose.position,
                                      (dio_vec3){0, BUBBLE_METRES + (oracle ? 1.2f : 0), 0});
    if (dio_vec3_length(dio_dvec3_delta(head, t->hero.feet)) < HEARD_WITHIN_METRES) {
        dio_ui_label(
            ui, &(dio_label){line->text, head, {14, 0x2D2433FF, .width = 220, .wrap = true}, CREAM, true});
    }
}

static void show_log(town *t, dio_ui *ui) {
    dio_vec2 corner = {MARGIN, dio_ui_size(ui).y - ABOVE_THE_BELT - (t->chat.typing ? 60 : 0)};
    for (const struct chat_line *line = t->chat.lines; line < t->chat.lines + CHAT_LINES && *line->text;
         line++) {
        float age = t->seconds - line->at;
        char text[sizeof line->name + sizeof line->text + 2];
        snprintf(text, sizeof text, "%s%s%s", line->name, *line->name ? ": " : "", line->text);
        if (line->who && age < BUBBLE_SECONDS) {
            show_bubble(t, ui, line);
        }
        if (age < LOG_SECONDS || t->chat.typing) {
            dio_text_style style = {14, line->color, DIO_BOTTOM_LEFT, WIDTH, .wrap = true};
            dio_vec2 size = dio_ui_measure(ui, text, &style);
            dio_ui_set_opacity(ui, t->chat.typing ? 1 : dio_minf(LOG_SECONDS - age, 1));
            dio_ui_fill(ui, (dio_area){corner.x, corner.y - size.y - 6, size.x + 16, size.y + 6},
                        &(dio_fill){PLATE, .radius = 6});
            dio_ui_text(ui, (dio_vec2){corner.x + 8, corner.y - 3}, text, &style);
            corner.y -= size.y + 9;
        }
    }
    dio_ui_set_opacity(ui, 1);
}

void chat_show(town *t) {
    dio_ui *ui = dio_app_ui(t->app);
    chat *c = &t->chat;
    show_log(t, ui);
    if (t->session.state != DIO_CLIENT_PLAYING) {
        dio_ui_text(ui, (dio_vec2){dio_ui_size(ui).x / 2, 3 * MARGIN},
                    t->session.state == DIO_CLIENT_ENDED ? "Disconnected" : "Reconnecting…",
                    &(dio_text_style){20, CREAM, DIO_TOP, .bold = true, .shadow = true});
    }
    bool opening = !c->typing && !t->menu_open && dio_key_pressed(t->app, DIO_KEY_ENTER);
    if ((!c->typing && !opening) ||
        !dio_ui_begin(ui, &(dio_panel){"Chat", DIO_BOTTOM_LEFT, {MARGIN, ABOVE_THE_BELT}, WIDTH})) {
        return;
    }
    if (opening) {
        dio_ui_focus_next(ui);
    }
    uint32_t happened = dio_ui_text_field(ui, "##Say", c->typed, sizeof c->typed);
    dio_ui_end(ui);
    c->typing = opening || !(happened & DIO_FIELD_LEFT);
    if ((happened & DIO_FIELD_ENTERED) && *c->typed) {
        dio_client_say(t->session.client, c->typed);
        *c->typed = 0;
    }
}
