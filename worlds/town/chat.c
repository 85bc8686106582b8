/* The news: a log, and the line being typed. Lengths are points. */
#include "town.h"

#include <stdio.h>
#include <string.h>

#define LOG_SECONDS 14.0f
#define WIDTH 360.0f
#define ABOVE_THE_BELT 130.0f
#define BESIDE_THE_BUTTONS 190.0f

static void note(town *t, uint64_t who, const char *name, uint32_t color, const char *text) {
    struct chat_line *lines = t->chat.lines;
    if (who || strcmp(lines->text, text) != 0) { /* a held button repeats its refusal */
        memmove(lines + 1, lines, (CHAT_LINES - 1) * sizeof *lines);
    }
    *lines = (struct chat_line){who, color, t->seconds};
    snprintf(lines->name, sizeof lines->name, "%s", name);
    snprintf(lines->text, sizeof lines->text, "%s", text);
}

void chat_tell(town *t, uint32_t color, const char *text) {
    note(t, 0, "", color, text);
}

const struct chat_line *chat_latest(const town *t, uint64_t who) {
    for (const struct chat_line *line = t->chat.lines; line < t->chat.lines + CHAT_LINES; line++) {
        if (line->who == who) {
            return line;
        }
    }
    return NULL;
}

static void welcome(town *t) {
    char text[DIO_NEWS_BYTES];
    snprintf(text, sizeof text, "Welcome, %s. The menu has your name, your looks and voice chat.",
             dio_client_self(t->session.client)->profile.name);
    chat_tell(t, CREAM, text);
}

void chat_listen(town *t) {
    for (dio_news news; dio_client_news(t->session.client, &news);) {
        const dio_player *player = dio_client_player(t->session.client, news.who);
        if (news.kind == DIO_NEWS_CHAT && (player || news.who == DIO_ORACLE_ID)) {
            note(t, news.who, player ? player->profile.name : "The Oracle",
                 player ? people_color(t, news.who) : ORACLE_BLUE, news.text);
        } else if (news.kind == DIO_NEWS_JOINED || news.kind == DIO_NEWS_LEFT) {
            char text[DIO_NEWS_BYTES];
            snprintf(text, sizeof text, "%.80s has %s.", news.text,
                     news.kind == DIO_NEWS_LEFT ? "left" : "arrived");
            chat_tell(t, CREAM, text);
        } else if (news.kind == DIO_NEWS_CONNECTED && t->given.connect) {
            welcome(t);
        } else if (news.kind == DIO_NEWS_EDIT) {
            people_raise_dust(t, news.place, 12, 0.8f, 0.5f);
            sound_play(t, news.tool < DIO_TOOL_BUILD ? "dig" : "knock", news.place);
        } else if (news.kind == DIO_NEWS_VOICE) {
            voice_hear(t, &news);
        } else if (*news.text) {
            chat_tell(t, news.kind == DIO_NEWS_SYSTEM ? CREAM : REFUSAL_RED, news.text);
        }
    }
}

static void show_log(town *t, dio_ui *ui) {
    float room = dio_ui_size(ui).x - (t->device == TOUCH ? BESIDE_THE_BUTTONS : 4 * MARGIN);
    dio_vec2 corner = {MARGIN, dio_ui_size(ui).y - ABOVE_THE_BELT - (t->chat.typing ? 60 : 0)};
    for (const struct chat_line *line = t->chat.lines; line < t->chat.lines + CHAT_LINES && *line->text;
         line++) {
        float age = t->seconds - line->at;
        char text[sizeof line->name + sizeof line->text + 2];
        snprintf(text, sizeof text, "%s%s%s", line->name, *line->name ? ": " : "", line->text);
        if (age < LOG_SECONDS || t->chat.typing) {
            dio_text_style style = {14, line->color, DIO_ANCHOR_BOTTOM_LEFT, dio_minf(WIDTH, room),
                                    .wrap = true};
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

void chat_show(town *t, bool start_typing) {
    dio_ui *ui = dio_app_ui(t->app);
    chat *c = &t->chat;
    if (!t->map_open) {
        show_log(t, ui);
    }
    if (t->session.state != DIO_CLIENT_PLAYING) {
        dio_ui_text(ui, (dio_vec2){dio_ui_size(ui).x / 2, 3 * MARGIN},
                    t->session.state == DIO_CLIENT_ENDED ? "Disconnected" : "Reconnecting…",
                    &(dio_text_style){20, CREAM, DIO_ANCHOR_TOP, .bold = true, .shadow = true});
    }
    bool opening = !c->typing && start_typing;
    if ((!c->typing && !opening) ||
        !dio_ui_begin(ui, &(dio_panel){"Chat", DIO_ANCHOR_BOTTOM_LEFT, {MARGIN, ABOVE_THE_BELT}, WIDTH})) {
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
