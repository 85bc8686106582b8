/* What lasts between visits, kept by the host or on this machine. docs/courtyard.md gives the format. */
#include "courtyard.h"

#define SAVE_KEY "progress"
#define LONGEST_SECONDS 1e7f

enum {
    SAVE_VERSION = 1
};

void progress_request(courtyard *c) {
    c->progress.call = dio_host_get(dio_app_host(c->app), DIO_SHELF_SAVES, SAVE_KEY);
}

static void resume(courtyard *c, const dio_json *save) {
    attempt *now = &c->now;
    c->best_seconds = dio_clamp(dio_json_float(save, "best_seconds", 0), 0, LONGEST_SECONDS);
    now->seconds = dio_clamp(dio_json_float(save, "seconds", 0), 0, LONGEST_SECONDS);
    now->hero->home.position = dio_json_dvec3(save, "checkpoint", now->hero->home.position);
    dio_game_teleport(now->game, now->hero->entity, now->hero->home);
    dio_json claimed = dio_json_array(save, "claimed");
    dio_json_each (id, &claimed) {
        quest_claim(c, dio_scene_find(c->scene, dio_json_string(&id, NULL, "")));
    }
}

/* A save that cannot be read is not written over either. */
void progress_restore(courtyard *c) {
    dio_host *host = dio_app_host(c->app);
    const dio_reply *reply = dio_host_reply(host, c->progress.call);
    if (reply && !reply->code && !reply->value->value) {
        c->progress.writable = true;
    } else if (reply && !reply->code &&
               dio_json_uint(reply->value, "version", UINT32_MAX, 0) == SAVE_VERSION) {
        resume(c, reply->value);
        c->progress.writable = true;
    } else {
        dio_log(DIO_WARNING, "this visit will not be saved: %s",
                reply && reply->code ? reply->message : "the save is not one that this version reads");
    }
    dio_host_release(host, c->progress.call);
}

void progress_note(courtyard *c, dio_entity thing) {
    if (*dio_entity_name(c->scene, thing)) {
        dio_json_write_string(&c->progress.claimed, NULL, dio_entity_name(c->scene, thing));
    }
    c->progress.changed = true;
}

void progress_forget(courtyard *c) {
    dio_buffer_free(&c->progress.claimed.out);
    c->progress.claimed = (dio_json_writer){0};
    c->progress.changed = true;
}

void progress_save(courtyard *c) {
    if (!c->progress.changed || !c->progress.writable) {
        return;
    }
    dio_json_writer json = {0};
    dio_json_open(&json, NULL, '{');
    dio_json_write_number(&json, "version", SAVE_VERSION);
    dio_json_write_float(&json, "best_seconds", c->best_seconds);
    if (!c->now.won) {
        dio_dvec3 home = c->now.hero->home.position;
        dio_json_write_float(&json, "seconds", c->now.seconds);
        dio_json_write_floats(&json, "checkpoint", (float[]){(float)home.x, (float)home.y, (float)home.z}, 3);
        dio_json_open(&json, "claimed", '[');
        dio_json_write_raw(&json, NULL, dio_buffer_text(&c->progress.claimed.out));
        dio_json_close(&json, ']');
    }
    dio_json_close(&json, '}');
    char *text = dio_json_finish(&json);
    if (text && !c->progress.claimed.out.failed) {
        dio_host_release(dio_app_host(c->app),
                         dio_host_set(dio_app_host(c->app), DIO_SHELF_SAVES, SAVE_KEY, text));
        c->progress.changed = false;
    }
    dio_free(text);
}
