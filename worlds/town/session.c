/* Joins a server's realm, or one in this process. The rest of the town cannot tell which. */
#include "town.h"

#define PATIENCE_SECONDS 30

static dio_vault *open_vault(const town *t) {
    dio_error error;
    const char *program = t->given.layout ? NULL : dio_app_must_repeat(t->app) ? t->save : PROGRAM;
    dio_vault *vault = program ? dio_vault_open_local(program, "town", &error) : NULL;
    if (program && !vault) {
        dio_log(DIO_WARNING, "nothing will be saved: %s", error.message);
    }
    return vault;
}

static dio_link *open_realm(town *t, dio_vault *vault, dio_error *error) {
    const dio_land_plan *plan = t->scenery.plan;
    float spawn[2] = {plan->center.x, plan->center.y};
    dio_json_floats(dio_data_json(t->assets, t->scenery.layout_file), "spawn", spawn, 2);
    t->session.realm =
        dio_realm_create(&(dio_realm_desc){plan,
                                           "town",
                                           vault,
                                           {spawn[0], spawn[1]},
                                           .clock = t->clock,
                                           .oracle = dio_data_json(t->assets, t->session.script_file)},
                         error);
    return t->session.realm ? dio_link_realm(t->session.realm, LONE_PLAYER) : NULL;
}

static bool open_client(town *t, dio_link *link) {
    t->session.client =
        dio_client_create(&(dio_client_desc){t->scenery.plan, link, t->quality.detail_ring + 1, true});
    t->session.began = t->session.polled = dio_clock();
    return t->session.client;
}

bool session_open(town *t, const double *start) {
    dio_error error = {.message = "out of memory"};
    if (!open_client(t, t->given.connect ? dio_link_socket(t->given.connect, t->settings, &error)
                                         : open_realm(t, open_vault(t), &error))) {
        dio_log(DIO_ERROR, "%s", error.message);
        return false;
    }
    if (start && t->session.realm) {
        dio_realm_teleport(t->session.realm, LONE_PLAYER, (dio_vec2){(float)start[0], (float)start[1]},
                           (float)start[2]);
    }
    return true;
}

static void arrive_offline(town *t) {
    session *s = &t->session;
    do {
        s->state = dio_client_update(s->client, &(dio_walker_input){0}, DIO_WALKER_TICK_SECONDS);
    } while (s->state == DIO_CLIENT_CONNECTING && dio_realm_get_state(s->realm, NULL) == DIO_REALM_RUNNING &&
             dio_clock() < s->began + PATIENCE_SECONDS);
    dio_error error;
    if (dio_realm_get_state(s->realm, &error) == DIO_REALM_FAILED) { /* a browser's storage fails late */
        dio_log(DIO_WARNING, "nothing will be saved: %s", error.message);
        session_close(t);
        s->state = open_client(t, open_realm(t, NULL, NULL)) ? DIO_CLIENT_CONNECTING : DIO_CLIENT_ENDED;
    }
}

dio_client_state session_arrive(town *t) {
    session *s = &t->session;
    double now = dio_clock();
    if (s->realm) {
        arrive_offline(t);
    } else {
        s->state = dio_client_update(s->client, &(dio_walker_input){0}, (float)(now - s->polled));
        s->polled = now;
    }
    for (dio_news news; s->client && s->state == DIO_CLIENT_ENDED && dio_client_news(s->client, &news);) {
        dio_log(DIO_ERROR, "%s", news.text);
    }
    if (s->state == DIO_CLIENT_CONNECTING && now > s->began + PATIENCE_SECONDS) {
        dio_log(DIO_ERROR, "%s did not answer, or refused to let this player in",
                t->given.connect ? t->given.connect : "the saved world");
        s->state = DIO_CLIENT_ENDED;
    }
    if (s->state == DIO_CLIENT_PLAYING) {
        t->scenery.plan->seed = dio_land_get_plan(dio_client_land(s->client))->seed;
        t->clock = dio_client_clock(s->client);
    }
    return s->state;
}

void session_close(town *t) {
    dio_client_destroy(t->session.client);
    dio_realm_destroy(t->session.realm);
    t->session.client = NULL;
    t->session.realm = NULL;
}
