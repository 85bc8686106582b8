/* Chat, and the commands that start with a slash. */
#include "net/realm/realm.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

void dio_realm_say(dio_realm *realm, uint64_t who, const char *name, const char *text, uint64_t to) {
    dio_line *line = &realm->feed[realm->lines_said++ % DIO_FEED_LINES];
    *line = (dio_line){realm->desc.clock.seconds, who};
    dio_wire_clean(name, DIO_MAX_NAME_LETTERS, line->name);
    dio_wire_clean(text, DIO_ORACLE_LETTERS, line->text);
    dio_json_writer *json = dio_frame_begin(&realm->frame, "chat");
    dio_wire_write_id(json, "id", who);
    dio_json_write_string(json, "text", line->text);
    if (to) {
        dio_wire_write_id(json, "to", to);
    }
    dio_realm_broadcast(realm, dio_frame_end(json));
}

static void announce_mode(dio_realm *realm, const char *tag, const char *mode) {
    dio_json_write_string(dio_frame_begin(&realm->frame, tag), "mode", mode);
    dio_realm_broadcast(realm, dio_frame_end(&realm->frame));
}

void dio_realm_set_sky(dio_realm *realm, dio_time_mode time, dio_weather_mode weather) {
    dio_weather_clock *clock = &realm->desc.clock;
    if (time != clock->time) {
        announce_mode(realm, "time", DIO_TIME_NAMES[time]);
    }
    if (weather != clock->weather) {
        announce_mode(realm, "weather", DIO_WEATHER_NAMES[weather]);
    }
    *clock = (dio_weather_clock){clock->seconds, time, weather};
}

static void command(dio_seat *seat, const char *text) {
    dio_realm *realm = seat->realm;
    char word[16];
    size_t length = strcspn(text, " ");
    snprintf(word, sizeof word, "%.*s", (int)length, text);
    bool time = dio_text_same_folded(word, "time");
    const char *const *names = time ? DIO_TIME_NAMES : DIO_WEATHER_NAMES;
    int mode = 0;
    while (names[mode] && !dio_text_same_folded(names[mode], text + length + strspn(text + length, " "))) {
        mode++;
    }
    if ((!time && !dio_text_same_folded(word, "weather")) || !names[mode]) {
        dio_seat_tell(seat, "system",
                      "Try /time dawn|day|sunset|night|auto or /weather clear|overcast|rain|auto.");
        return;
    }
    if (realm->desc.sky_for_operators && !seat->is_operator) {
        dio_seat_tell(seat, "system", "Only operators can change the sky here.");
        return;
    }
    dio_weather_clock clock = realm->desc.clock;
    dio_realm_set_sky(realm, time ? (dio_time_mode)mode : clock.time,
                      time ? clock.weather : (dio_weather_mode)mode);
    char news[160];
    snprintf(news, sizeof news, "%s set the %s to %s.", dio_account_find(realm, seat->id)->profile.name,
             time ? "time" : "weather", names[mode]);
    dio_json_write_string(dio_frame_begin(&realm->frame, "system"), "text", news);
    dio_realm_broadcast(realm, dio_frame_end(&realm->frame));
}

void dio_seat_say(dio_seat *seat, const char *text) {
    if (dio_text_same_folded(text, "/id")) {
        char id[48];
        snprintf(id, sizeof id, "Your id is %016llx.", (unsigned long long)seat->id);
        dio_seat_tell(seat, "system", id);
    } else if (*text == '/') {
        command(seat, text + 1);
    } else {
        dio_realm_say(seat->realm, seat->id, dio_account_find(seat->realm, seat->id)->profile.name, text, 0);
        dio_oracle_hear(seat, text);
    }
}
