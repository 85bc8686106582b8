/* Voice chat with those nearby. It is off at each start, and the microphone is open only while it is on. */
#include "town.h"

#define MOUTH_METRES 1.35f
#define OPEN_MICROPHONE_KEY "voice.open_microphone"

static void send_packet(void *client, dio_bytes packet) {
    dio_client_speak(client, packet);
}

static void define_action(town *t) {
    bool by_key = t->voice.talk && !t->voice.open_microphone;
    dio_action_define(dio_app_actions(t->app),
                      &(dio_action){"talk", by_key ? "Talk" : NULL, {DIO_KEY_T, DIO_PAD_LEFT_STICK}});
}

void voice_begin(town *t) {
    t->voice.open_microphone = dio_preference_number(t->settings, OPEN_MICROPHONE_KEY, 0) != 0;
    define_action(t);
}

void voice_switch(town *t, bool on) {
    dio_talk_destroy(t->voice.talk);
    t->voice.talk =
        on ? dio_talk_create(&(dio_talk_desc){dio_app_audio(t->app), send_packet, t->session.client}) : NULL;
    t->voice.status = (dio_talk_stats){0};
    if (t->voice.talk) {
        dio_talk_set_microphone(t->voice.talk, true);
    }
    dio_client_set_voice(t->session.client, t->voice.talk);
    define_action(t);
}

void voice_hear(town *t, const dio_news *news) {
    const dio_player *player = dio_client_player(t->session.client, news->who);
    if (t->voice.talk && player) {
        dio_talk_hear(t->voice.talk,
                      &(dio_heard){news->who,
                                   news->sequence,
                                   {(const uint8_t *)news->text, news->size},
                                   dio_dvec3_offset(player->pose.position, (dio_vec3){0, MOUTH_METRES, 0})});
    }
}

static bool has_failed(const voice *v) {
    return v->status.microphone >= DIO_MICROPHONE_REFUSED;
}

void voice_update(town *t, float seconds) {
    voice *v = &t->voice;
    if (!v->talk) {
        return;
    }
    bool had_failed = has_failed(v);
    dio_sending by_key = dio_action_held(dio_app_actions(t->app), "talk") ? DIO_SEND_ALL : DIO_SEND_NOTHING;
    dio_talk_update(v->talk, v->open_microphone ? DIO_SEND_SPEECH : by_key, seconds);
    v->status = dio_talk_get_stats(v->talk);
    if (has_failed(v) && !had_failed) {
        chat_tell(t, REFUSAL_RED, dio_microphone_text(v->status.microphone));
        dio_log(DIO_INFO, "%s", dio_microphone_text(v->status.microphone));
    }
    if (t->session.state == DIO_CLIENT_ENDED) {
        voice_switch(t, false);
    }
}

bool voice_is_speaking(const town *t, uint64_t who) {
    return t->voice.talk && dio_talk_speaking(t->voice.talk, who);
}

static void choose_mode(town *t, dio_ui *ui) {
    static const char *const LABELS[] = {"Push to talk", "Open mic"};
    const bool shown = t->voice.open_microphone;
    bool open_microphone = shown != (menu_line(t, LABELS[shown]) != 0);
    dio_ui_row(ui, 2);
    for (int mode = 0; mode < 2; mode++) {
        open_microphone = dio_ui_option(ui, LABELS[mode], mode == shown) ? mode : open_microphone;
    }
    dio_error error;
    if (open_microphone != shown) {
        t->voice.open_microphone = open_microphone;
        define_action(t);
        if (!dio_preference_set_number(t->settings, OPEN_MICROPHONE_KEY, open_microphone, &error)) {
            dio_log(DIO_WARNING, "the settings were not saved: %s", error.message);
        }
    }
}

void voice_show_settings(town *t, dio_ui *ui) {
    const voice *v = &t->voice;
    if (!v->talk && t->session.realm && dio_client_peer_count(t->session.client) == 0) {
        dio_ui_paragraph(ui, "On a server, you can also talk to those nearby.");
        return;
    }
    bool on = v->talk;
    bool flipped = menu_line(t, "Voice chat") != 0;
    if (dio_ui_toggle(ui, "Voice chat", &on) || flipped) {
        voice_switch(t, !v->talk);
    }
    if (!v->talk) {
        dio_ui_paragraph(ui, "Hear and talk to those nearby. It opens your microphone.");
    } else if (v->status.microphone == DIO_MICROPHONE_OPEN) {
        choose_mode(t, ui);
        dio_ui_meter(ui, "Microphone", v->status.level, v->status.sending ? SPEAKING_GREEN : 0);
    } else {
        dio_ui_paragraph(ui, "%s You can still listen.", dio_microphone_text(v->status.microphone));
    }
}

/* So that nobody forgets that their microphone is open. */
void voice_show_state(town *t, dio_vec2 top_right) {
    const voice *v = &t->voice;
    if (!v->talk) {
        return;
    }
    dio_ui *ui = dio_app_ui(t->app);
    const char *key = t->device == PAD     ? "Press the left stick to talk"
                      : t->device == TOUCH ? "Hold Talk to speak"
                                           : "Hold T to talk";
    const char *text = v->status.microphone != DIO_MICROPHONE_OPEN ? "Listening only"
                       : v->status.sending                         ? "Talking"
                       : v->open_microphone                        ? "Mic is open"
                                                                   : key;
    dio_text_style style = {13, CREAM, DIO_ANCHOR_LEFT, .bold = true};
    float width = dio_ui_measure(ui, text, &style).x + SPEAKING_MARK + 26;
    dio_area plate = {top_right.x - width, top_right.y, width, 26};
    dio_ui_fill(ui, plate, &(dio_fill){PLATE, .radius = plate.height / 2});
    nameplates_draw_mark(t, (dio_vec2){plate.x + 10, plate.y + plate.height / 2}, v->status.sending);
    dio_ui_text(ui, (dio_vec2){plate.x + SPEAKING_MARK + 16, plate.y + plate.height / 2}, text, &style);
}
