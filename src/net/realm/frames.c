/* What a client may send. Nothing is acted on unless the whole frame is right. */
#include "net/realm/realm.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

#define FRAMES_PER_SECOND 120
#define PACKETS_BURST 1200   /* the speech that piles up while a link stalls is no fault of the client's */
#define STRIKES_PER_SECOND 2 /* that are forgiven */
#define MOST_STRIKES 200
#define WORDS_PER_SECOND 1 /* lines of chat, and changes of profile */
#define WORDS_BURST 6
#define RESPAWN_SECONDS 30.0f

static bool passed(const dio_json *at) {
    return dio_report_passed(at->report, NULL);
}

static float required_float(const dio_json *at, const char *key) {
    dio_json_require(at, key);
    return dio_json_float(at, key, 0);
}

static dio_vec3 held_direction(const dio_seat *seat, const dio_json *at) {
    float angle = dio_wrap_angle(
        dio_clamp(dio_json_float(at, "a", dio_wire_angle(seat->walker.body.heading)), -1e4f, 1e4f));
    float ahead = (float)(dio_json_bool(at, "forward", false) - dio_json_bool(at, "back", false));
    float right = (float)(dio_json_bool(at, "right", false) - dio_json_bool(at, "left", false));
    return (dio_vec3){ahead * dio_cos(angle) - right * dio_sin(angle), 0,
                      ahead * dio_sin(angle) + right * dio_cos(angle)};
}

static void on_move(dio_seat *seat, const dio_json *at) {
    dio_command_in_line command = {(uint32_t)dio_json_uint(at, "n", UINT32_MAX, 0)};
    dio_vec3 way = {dio_clamp(dio_json_float(at, "dx", 0), -1, 1), 0,
                    dio_clamp(dio_json_float(at, "dy", 0), -1, 1)};
    command.input = (dio_walker_input){command.number ? way : held_direction(seat, at),
                                       dio_json_bool(at, "sprint", false), dio_json_bool(at, "jump", false),
                                       dio_json_bool(at, "dash", false)};
    if (passed(at) && command.number == 0) {
        seat->held.direction = command.input.direction;
        seat->held.sprint = command.input.sprint;
    } else if (passed(at) && command.number > seat->received) {
        seat->received = command.number;
        seat->held = (dio_walker_input){0};
        dio_seat_enqueue(seat, &command);
    }
}

static void on_action(dio_seat *seat, const dio_json *at) {
    enum {
        JUMP,
        DASH,
        RESPAWN
    };
    dio_json_require(at, "kind");
    int kind = dio_json_choice(at, "kind", (const char *const[]){"jump", "dash", "respawn", NULL}, -1);
    dio_account *account = dio_account_find(seat->realm, seat->id);
    seat->held.jump |= kind == JUMP;
    seat->held.dash |= kind == DASH;
    if (kind == RESPAWN && dio_bucket_take(&account->respawns, seat->realm, 1 / RESPAWN_SECONDS, 1)) {
        account->start = DIO_AT_SPAWN;
        dio_seat_place(seat);
    } else if (kind == RESPAWN) {
        dio_seat_tell(seat, "reject", "You can go back to the start once in 30 seconds.");
    }
}

static bool may_speak(dio_seat *seat) {
    bool allowed = dio_bucket_take(&dio_account_find(seat->realm, seat->id)->words, seat->realm,
                                   WORDS_PER_SECOND, WORDS_BURST);
    if (!allowed) {
        dio_seat_tell(seat, "reject", "Not so fast.");
    }
    return allowed;
}

static void on_chat(dio_seat *seat, const dio_json *at) {
    char text[4 * DIO_MAX_CHAT_LETTERS + 1];
    dio_json_require(at, "text");
    if (!dio_wire_clean(dio_json_string(at, "text", ""), DIO_MAX_CHAT_LETTERS, text)) {
        dio_json_invalid(at, "text", "a line can have %d letters", DIO_MAX_CHAT_LETTERS);
    }
    if (passed(at) && *text && may_speak(seat)) {
        dio_seat_say(seat, text);
    }
}

static void on_profile(dio_seat *seat, const dio_json *at) {
    dio_profile profile = dio_wire_read_profile(at);
    dio_account *account = dio_account_find(seat->realm, seat->id);
    if (seat->realm->oracle.name && dio_text_same_folded(profile.name, seat->realm->oracle.name)) {
        dio_json_invalid(at, "name", "that name is taken");
    }
    if (!*profile.name) {
        memcpy(profile.name, account->profile.name, sizeof profile.name);
    }
    if (passed(at) && may_speak(seat)) {
        account->profile = profile;
        account->unsaved = account->worth_keeping = true;
        dio_seat_introduce(seat);
    }
}

static void enqueue_edit(dio_seat *seat, const dio_json *at, dio_edit edit) {
    if (passed(at)) {
        dio_seat_enqueue(seat, &(dio_command_in_line){.edit = edit});
    }
}

static void on_terraform(dio_seat *seat, const dio_json *at) {
    dio_json_require(at, "mode");
    enqueue_edit(seat, at,
                 (dio_edit){dio_json_choice(at, "mode", DIO_TERRAFORM_NAMES, 0), required_float(at, "x"),
                            required_float(at, "y"), (uint32_t)dio_json_uint(at, "size", UINT32_MAX, 1),
                            (dio_ground)dio_json_uint(at, "surface", UINT8_MAX, DIO_GROUND_COUNT)});
}

static void on_build(dio_seat *seat, const dio_json *at) {
    dio_edit edit = {DIO_TOOL_BUILD,
                     required_float(at, "x"),
                     required_float(at, "y"),
                     .turn = dio_json_float(at, "rot", 0),
                     .has_height = dio_json_member(at, "h").value != NULL,
                     .height = dio_json_float(at, "h", 0)};
    dio_land_plan_kind(&seat->realm->plan, dio_json_string(at, "kind", ""),
                       &edit.kind); /* the judge refuses an unknown one */
    enqueue_edit(seat, at, edit);
}

static void on_demolish(dio_seat *seat, const dio_json *at) {
    dio_edit edit = {DIO_TOOL_DEMOLISH};
    dio_json_require(at, "id");
    snprintf(edit.id, sizeof edit.id, "%s", dio_json_string(at, "id", ""));
    enqueue_edit(seat, at, edit);
}

static void on_view(dio_seat *seat, const dio_json *at) {
    int32_t ring = dio_wire_read_int(at, "ring", DIO_LEAST_RING, DIO_MOST_RING);
    bool far = dio_json_bool(at, "far", false);
    bool landmarks = dio_json_bool(at, "landmarks", false);
    if (passed(at)) {
        seat->ring = ring;
        seat->wants_far |= far;
        seat->wants_landmarks |= landmarks;
        seat->asked_view = true;
        seat->satisfied = false;
    }
}

static void on_voice(dio_seat *seat, const dio_json *at) {
    dio_json_require(at, "on");
    seat->voice_on = dio_json_bool(at, "on", seat->voice_on);
}

static void on_ping(dio_seat *seat, const dio_json *at) {
    (void)at;
    dio_seat_send(seat, dio_frame_end(dio_frame_begin(&seat->realm->frame, "pong")));
}

static const struct frame {
    const char *tag;
    void (*act)(dio_seat *seat, const dio_json *at);
} FRAMES[] = {
    {"move", on_move},         {"action", on_action}, {"terraform", on_terraform}, {"build", on_build},
    {"demolish", on_demolish}, {"chat", on_chat},     {"profile", on_profile},     {"view", on_view},
    {"voice", on_voice},       {"ping", on_ping},
};

static bool dispatch(dio_seat *seat, dio_bytes text, dio_error *error) {
    dio_document *document = dio_wire_parse("frame", text, error);
    if (!document) {
        return false;
    }
    const dio_json *root = dio_document_root(document);
    const char *tag = dio_json_string(root, "t", "");
    const struct frame *frame = FRAMES;
    while (frame < FRAMES + DIO_COUNT(FRAMES) && strcmp(frame->tag, tag) != 0) {
        frame++;
    }
    if (frame < FRAMES + DIO_COUNT(FRAMES)) {
        frame->act(seat, root);
    } else {
        dio_json_invalid(root, "t", "unknown frame \"%.40s\"", tag);
    }
    bool ok = dio_report_passed(root->report, error);
    dio_document_destroy(document);
    return ok;
}

static bool is_in_time(dio_seat *seat, dio_message message) {
    return message.binary ? dio_bucket_take(&seat->packets, seat->realm, FRAMES_PER_SECOND, PACKETS_BURST)
                          : dio_bucket_take(&seat->frames, seat->realm, FRAMES_PER_SECOND, FRAMES_PER_SECOND);
}

void dio_seat_receive(dio_seat *seat, dio_message message) {
    dio_realm *realm = seat->realm;
    if (seat->closed) {
        return;
    }
    realm->stats.bytes_in += message.bytes.size;
    seat->heard_tick = realm->tick;
    dio_error error;
    if (message.bytes.size > DIO_MAX_FRAME_BYTES) {
        dio_fail(&error, DIO_ERROR_LIMIT, "a frame can have %d bytes", DIO_MAX_FRAME_BYTES);
    } else if (!is_in_time(seat, message)) {
        dio_fail(&error, DIO_ERROR_LIMIT, "a client can send %d frames a second", FRAMES_PER_SECOND);
    } else if (message.binary) {
        dio_voice_relay(seat, message.bytes);
        return;
    } else if (dispatch(seat, message.bytes, &error)) {
        return;
    }
    realm->stats.bad_frames++;
    if (dio_bucket_take(&seat->strikes, realm, STRIKES_PER_SECOND, MOST_STRIKES)) {
        dio_seat_tell(seat, "reject", error.message);
    } else {
        realm->stats.dropped_clients++;
        dio_seat_kick(seat, "Too many frames were refused.", false);
    }
}
