/* Plays a scene3d file with seeded keys and mouse movement, for a test to record. */
#include "app/app.h"

#include <diorama/game.h>
#include <diorama/random.h>

static const char *path;
static dio_level level;
static dio_game *game;
static dio_random chance;

static void start(dio_app *app) {
    level = dio_level_open(dio_app_assets(app), &(dio_level_desc){path});
}

static void loaded(dio_app *app) {
    if (!(game = dio_game_create(app, &(dio_game_desc){level}, NULL))) {
        dio_app_quit(app, 1);
    }
    dio_app_feed(app, (dio_event){DIO_EVENT_KEY_DOWN, DIO_MOUSE_RIGHT});
}

static void update(dio_app *app, float seconds) {
    static const dio_key KEYS[] = {DIO_KEY_W, DIO_KEY_A, DIO_KEY_SPACE, DIO_KEY_LEFT_SHIFT};
    dio_game_update(game, seconds);
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++) {
        bool down = dio_key_down(app, KEYS[i]);
        if (dio_random_next(&chance) < (down ? 0.02 : 0.05)) {
            dio_app_feed(app, (dio_event){down ? DIO_EVENT_KEY_UP : DIO_EVENT_KEY_DOWN, KEYS[i]});
        }
    }
    dio_app_feed(app, (dio_event){DIO_EVENT_POINTER_AT, 0, 640 + 600 * sinf((float)app->frame / 70), 360});
}

static void stop(dio_app *app) {
    (void)app;
    dio_game_destroy(game);
}

int main(int argc, char **argv) {
    return dio_run(&(dio_app_desc){
        "Wander", argc, argv, .start = start, .loaded = loaded, .update = update, .stop = stop,
        .flags = (const dio_flag[]){{NULL, "FILE", "a manifest", &path, .required = true}, {0}}});
}
