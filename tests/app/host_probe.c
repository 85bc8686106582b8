/* The game that tests/web/host.test.js hosts. It counts its runs in a save, and logs what it hears. */
#include <diorama/diorama.h>

#include <stdio.h>

static const char *const NAMES[] = {"save", "shared", "ai", "token", "slow"};
static dio_call runs;
static dio_call calls[sizeof NAMES / sizeof *NAMES];

static void start(dio_app *app) {
    runs = dio_host_get(dio_app_host(app), DIO_SHELF_SAVES, "runs");
    dio_environment *environment = dio_scene_environment(dio_app_scene(app));
    environment->background = DIO_BACKGROUND_COLOR;
    environment->background_color = dio_srgb(0x2080E0);
}

static void loaded(dio_app *app) {
    dio_host *host = dio_app_host(app);
    const dio_identity *identity = dio_host_identity(host);
    const char *scene = dio_host_scene(host);
    dio_log(DIO_INFO, "identity: %s, %s, %s", identity->game_id,
            identity->user_name ? identity->user_name : "nobody", identity->locale);
    dio_log(DIO_INFO, "address: %s, %s", dio_host_design_mode(host) ? "design" : "play",
            scene ? scene : "none");
    char count[32];
    snprintf(count, sizeof count, "%d",
             (int)dio_json_uint(dio_host_reply(host, runs)->value, NULL, 99, 0) + 1);
    calls[0] = dio_host_set_if(host, DIO_SHELF_SAVES, "runs", count, dio_host_reply(host, runs)->version);
    calls[1] = dio_host_list(host, DIO_SHELF_GAME_DATA);
    calls[2] = dio_host_complete(host, "Name a colour", 8);
    calls[3] = dio_host_realtime_token(host, "lobby");
    calls[4] = dio_host_call(host, &(dio_call_desc){"never.answered", "[1]", 0.25f});
}

static void update(dio_app *app, float seconds) {
    (void)seconds;
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        const dio_reply *reply = dio_host_reply(dio_app_host(app), calls[i]);
        if (reply) {
            dio_log(DIO_INFO, "%s: %s", NAMES[i],
                    reply->code    ? reply->code
                    : *reply->text ? reply->text
                                   : reply->json);
            dio_host_release(dio_app_host(app), calls[i]);
        }
    }
}

int main(int argc, char **argv) {
    return dio_run(&(dio_app_desc){"Probe", argc, argv, .start = start, .loaded = loaded, .update = update});
}
