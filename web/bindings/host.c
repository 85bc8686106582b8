/* For web/src/game/services.js and dialogue.js. */
#include "bindings.h"

#define HOST dio_app_host(js.app)
#define CALL(number) UNPACK(dio_call, number)

/* ---- The host ---- */

/* As JSON; NULL until it is known. */
EXPORT const char *js_host_identity(void) {
    const dio_identity *identity = dio_host_identity(HOST);
    if (!identity) {
        return NULL;
    }
    dio_json_writer json = {0};
    dio_json_open(&json, NULL, '{');
    dio_json_write_bool(&json, "hosted", identity->hosted);
    dio_json_write_string(&json, "gameId", identity->game_id);
    dio_json_write_string(&json, "locale", identity->locale);
    dio_json_write_string(&json, "realtimeUrl", identity->realtime_url);
    dio_json_write_string(&json, "id", identity->user_id);
    dio_json_write_string(&json, "name", identity->user_name);
    dio_json_write_string(&json, "avatar", identity->avatar);
    dio_json_close(&json, '}');
    return js_put_text(dio_json_finish(&json));
}

EXPORT bool js_host_can(const char *capability) {
    return dio_host_can(HOST, capability);
}

EXPORT bool js_host_design_mode(void) {
    return dio_host_design_mode(HOST);
}

EXPORT const char *js_host_scene(void) {
    return dio_host_scene(HOST);
}

/* A version below zero means any. */
EXPORT double js_host_set(dio_shelf shelf, const char *key, const char *json, double version) {
    dio_call call = version < 0 ? dio_host_set(HOST, shelf, key, json)
                                : dio_host_set_if(HOST, shelf, key, json, (uint64_t)version);
    return PACK(call);
}

EXPORT double js_host_complete(const char *prompt, uint32_t max_tokens) {
    dio_call call = dio_host_complete(HOST, prompt, max_tokens);
    return PACK(call);
}

EXPORT double js_host_token(const char *purpose) {
    dio_call call = dio_host_realtime_token(HOST, purpose);
    return PACK(call);
}

EXPORT double js_host_call(const char *method, const char *params, float timeout_seconds) {
    dio_call call = dio_host_call(HOST, &(dio_call_desc){method, params, timeout_seconds});
    return PACK(call);
}

/* The addresses of its code, its message and its JSON; or NULL while it is under way. */
EXPORT double *js_host_reply(double call) {
    const dio_reply *reply = dio_host_reply(HOST, CALL(call));
    return reply ? js_put_place(0, (dio_dvec3){(uintptr_t)reply->code, (uintptr_t)reply->message,
                                               (uintptr_t)reply->json})
                 : NULL;
}

EXPORT void js_host_release(double call) {
    dio_host_release(HOST, CALL(call));
}

/* ---- The dialogue box ---- */

static dio_dialogue *dialogue;

static void answered(void *user, dio_dialogue *from, const dio_dialogue_line *line, uint32_t choice) {
    (void)user;
    (void)from;
    (void)line;
    js_tell(JS_ANSWER, choice, NULL);
}

/* The choices end at the first NULL. False when memory is out. */
EXPORT bool js_dialogue_say(const char *speaker, const char *text, const char *a, const char *b,
                            const char *c, const char *d, const char *e, const char *f) {
    dialogue = dialogue ? dialogue
                        : dio_dialogue_create(js.app, &(dio_dialogue_desc){dio_dialogue_box, answered}, NULL);
    return dialogue && dio_dialogue_say(dialogue, &(dio_dialogue_line){speaker, text, {a, b, c, d, e, f}});
}

void js_dialogue_update(float seconds) {
    if (dialogue) {
        dio_dialogue_update(dialogue, seconds);
    }
}

void js_dialogue_stop(void) {
    dio_dialogue_destroy(dialogue);
    dialogue = NULL;
}
