/* The Oracle: a voice in the chat, from a script or a model. docs/server.md gives the script's format. */
#include "net/realm/realm.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

#define QUIET_TICKS DIO_TICKS(4)
#define GREETING_WAIT_TICKS DIO_TICKS(20)
#define GREETING_EVERY_SECONDS 1800.0f
#define EARSHOT_METRES 6.0f

enum {
    SCRIPT_VERSION = 1,
    MOST_TOKENS = 120,
    NAMES_IN_A_PROMPT = 20
};

static void check_lines(const dio_json *at, const char *key) {
    dio_json lines = dio_json_array(at, key);
    dio_json_each (line, &lines) {
        dio_json_string(&line, NULL, "");
    }
}

/* Where the layout has its first prop of the script's kind, so that moving that moves the Oracle. */
static dio_dvec3 find_place(const dio_land_plan *plan, const dio_json *script) {
    dio_dvec3 otherwise = dio_json_dvec3(script, "at", (dio_dvec3){0});
    const char *name = dio_json_string(script, "kind", "");
    uint32_t kind;
    if (!dio_land_plan_kind(plan, name, &kind)) {
        if (*name) {
            dio_json_invalid(script, "kind", "unknown kind \"%.60s\"", name);
        }
        return otherwise;
    }
    for (uint32_t i = 0; i < plan->prop_count; i++) {
        if (plan->props[i].kind == kind) {
            return plan->props[i].position;
        }
    }
    return otherwise;
}

bool dio_oracle_begin(dio_realm *realm, dio_error *error) {
    const dio_json *script = realm->desc.oracle;
    if (!script || !dio_json_check_version(script, SCRIPT_VERSION)) {
        return !script || dio_report_passed(script->report, error);
    }
    float gate[4] = {0};
    dio_json_floats(script, "gate", gate, 4);
    realm->oracle = (dio_oracle){dio_json_string(script, "name", "The Oracle"),
                                 find_place(&realm->plan, script),
                                 {gate[0], gate[1]},
                                 {gate[2], gate[3]}};
    dio_json_string(script, "prompt", "");
    check_lines(script, "called");
    check_lines(script, "greetings");
    check_lines(script, "otherwise");
    dio_json answers = dio_json_array(script, "answers");
    dio_json_each (answer, &answers) {
        dio_json_expect_object(&answer);
        check_lines(&answer, "words");
        check_lines(&answer, "lines");
        dio_json_choice(&answer, "time", DIO_TIME_NAMES, 0);
        dio_json_choice(&answer, "weather", DIO_WEATHER_NAMES, 0);
    }
    return dio_report_passed(script->report, error);
}

static bool mentions(const char *text, const dio_json *at, const char *key) {
    dio_json words = dio_json_array(at, key);
    dio_json_each (item, &words) {
        const char *word = dio_json_string(&item, NULL, "");
        for (const char *c = text; *c; c++) {
            if ((c == text || !isalnum((uint8_t)c[-1])) && dio_text_starts_folded(c, word) &&
                !isalnum((uint8_t)c[strlen(word)])) {
                return true;
            }
        }
    }
    return false;
}

static void speak(dio_realm *realm, const char *text, uint64_t to) {
    dio_realm_say(realm, DIO_ORACLE_ID, realm->oracle.name, text, to);
    realm->oracle.quiet_until = realm->tick + QUIET_TICKS;
}

/* Says the next of a list's lines, with the listener's name for each {name}. */
static void recite(dio_realm *realm, const dio_json *at, const char *key, uint64_t to) {
    dio_json lines = dio_json_array(at, key);
    if (dio_json_length(&lines) == 0) {
        return;
    }
    dio_json line = dio_json_first(&lines);
    for (uint32_t skip = realm->oracle.turn++ % dio_json_length(&lines); skip > 0; skip--) {
        dio_json_next(&line);
    }
    dio_buffer said = {0};
    const char *text = dio_json_string(&line, NULL, "");
    for (const char *gap; (gap = strstr(text, "{name}")); text = gap + strlen("{name}")) {
        dio_buffer_append(&said, text, (size_t)(gap - text));
        dio_buffer_append_text(&said, dio_account_find(realm, to)->profile.name);
    }
    dio_buffer_append_text(&said, text);
    speak(realm, dio_buffer_text(&said), to);
    dio_buffer_free(&said);
}

static void write_message(dio_json_writer *json, const char *role, dio_buffer *content) {
    dio_json_open(json, NULL, '{');
    dio_json_write_string(json, "role", role);
    dio_json_write_string(json, "content", dio_buffer_text(content));
    dio_json_close(json, '}');
    dio_buffer_free(content);
}

/* Names are players' text, so they go with the chat and not in the system's message. */
static void ask_model(dio_realm *realm, uint64_t asker) {
    dio_weather sky = dio_weather_at(realm->desc.clock);
    dio_json_writer json = {0};
    dio_buffer text = {0};
    uint64_t pieces = 0;
    dio_array_each (account, &realm->accounts) {
        pieces += account->pieces;
    }
    dio_json_open(&json, NULL, '{');
    dio_json_write_string(&json, "model", realm->desc.model ? realm->desc.model : "");
    dio_json_write_number(&json, "max_tokens", MOST_TOKENS);
    dio_json_open(&json, "messages", '[');
    dio_buffer_format(&text,
                      "%s\nAnswer the last line in one or two sentences. The realm is \"%s\". It is %s and "
                      "%s. Players here: %u. Pieces built: %u.",
                      dio_json_string(realm->desc.oracle, "prompt", ""), realm->name,
                      sky.daylight > 0.5f ? "day" : "night",
                      sky.rain > 0          ? "raining"
                      : sky.overcast > 0.6f ? "overcast"
                                            : "clear",
                      (unsigned)realm->stats.players, (unsigned)pieces);
    write_message(&json, "system", &text);
    uint32_t named = 0;
    dio_seats_each (seat, realm) {
        if (named++ < NAMES_IN_A_PROMPT) {
            dio_buffer_format(&text, "%s%s", text.size ? ", " : "Present: ",
                              dio_account_find(realm, seat->id)->profile.name);
        }
    }
    write_message(&json, "user", &text);
    for (uint32_t i = realm->lines_said - DIO_MIN(realm->lines_said, DIO_FEED_LINES); i < realm->lines_said;
         i++) {
        const dio_line *line = &realm->feed[i % DIO_FEED_LINES];
        bool own = line->who == DIO_ORACLE_ID;
        dio_buffer_format(&text, "%s%s%s", own ? "" : line->name, own ? "" : ": ", line->text);
        write_message(&json, own ? "assistant" : "user", &text);
    }
    dio_json_close(&json, ']');
    dio_json_close(&json, '}');
    char *request = dio_json_finish(&json);
    if (request) {
        realm->oracle.asked_by = asker;
        realm->desc.ask(realm->desc.user, request);
    }
    dio_free(request);
}

void dio_realm_answer(dio_realm *realm, dio_bytes response) {
    dio_document *document = realm->oracle.asked_by ? dio_wire_parse("answer", response, NULL) : NULL;
    realm->oracle.quiet_until = realm->tick + QUIET_TICKS;
    if (document) {
        dio_json choices = dio_json_array(dio_document_root(document), "choices");
        dio_json choice = dio_json_first(&choices);
        dio_json message = dio_json_object(&choice, "message");
        char text[4 * DIO_ORACLE_LETTERS + 1];
        dio_wire_clean(dio_json_string(&message, "content", ""), DIO_ORACLE_LETTERS, text);
        if (*text) {
            speak(realm, text, realm->oracle.asked_by);
        }
    }
    realm->oracle.asked_by = 0;
    dio_document_destroy(document);
}

static bool is_free(const dio_realm *realm) {
    return realm->oracle.name && !realm->oracle.asked_by && realm->tick >= realm->oracle.quiet_until;
}

/* The sky is only ever changed by the script, so nothing that a model says has any power. */
void dio_oracle_hear(dio_seat *speaker, const char *text) {
    dio_realm *realm = speaker->realm;
    const dio_json *script = realm->desc.oracle;
    if (!is_free(realm) ||
        (!mentions(text, script, "called") &&
         dio_vec3_length(dio_dvec3_delta(dio_seat_feet(speaker), realm->oracle.place)) > EARSHOT_METRES)) {
        return;
    }
    dio_json answers = dio_json_array(script, "answers");
    dio_json_each (answer, &answers) {
        bool changes_sky =
            dio_json_member(&answer, "time").value || dio_json_member(&answer, "weather").value;
        bool applies =
            changes_sky ? !realm->desc.sky_for_operators || speaker->is_operator : !realm->desc.ask;
        if (applies && mentions(text, &answer, "words")) {
            dio_realm_set_sky(
                realm, dio_json_choice(&answer, "time", DIO_TIME_NAMES, (int)realm->desc.clock.time),
                dio_json_choice(&answer, "weather", DIO_WEATHER_NAMES, (int)realm->desc.clock.weather));
            recite(realm, &answer, "lines", speaker->id);
            return;
        }
    }
    if (realm->desc.ask) {
        ask_model(realm, speaker->id);
    } else {
        recite(realm, script, "otherwise", speaker->id);
    }
}

void dio_oracle_tick(dio_realm *realm) {
    dio_oracle *oracle = &realm->oracle;
    dio_seats_each (seat, realm) {
        dio_dvec3 at = seat->walker.body.position;
        bool inside = at.x > oracle->gate_from.x && at.x < oracle->gate_to.x && at.z > oracle->gate_from.y &&
                      at.z < oracle->gate_to.y;
        if (inside && !seat->in_gate && !oracle->greeting &&
            dio_bucket_take(&dio_account_find(realm, seat->id)->greetings, realm, 1 / GREETING_EVERY_SECONDS,
                            1)) {
            oracle->greeting = seat->id;
            oracle->greet_by = realm->tick + GREETING_WAIT_TICKS;
        }
        seat->in_gate = inside;
    }
    if (oracle->greeting && is_free(realm) && dio_seat_of(realm, oracle->greeting)) {
        recite(realm, realm->desc.oracle, "greetings", oracle->greeting);
        oracle->greeting = 0;
    } else if (realm->tick > oracle->greet_by) {
        oracle->greeting = 0;
    }
}
