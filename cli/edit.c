/* dio edit: the editor, on a scene3d scene. */
#include "verbs.h"

#include <diorama/editor.h>

static struct session {
    const char *path, *scene; /* as given */
    dio_level level;
    dio_editor *editor;
} session; /* in a browser, the app outlives verb_edit */

static void start(dio_app *app) {
    dio_app_ui(app);
    session.level = dio_level_open(dio_app_assets(app),
                                   &(dio_level_desc){session.path, session.scene, .all_models = true});
}

/* A level with problems is opened all the same, in case they are only in models that the scene does not use.
 */
static void loaded(dio_app *app) {
    dio_error error;
    if (!dio_level_scene_path(dio_app_assets(app), session.level)) {
        dio_app_quit(app, 1); /* the cause has been logged */
    } else if (!(session.editor = dio_editor_open_level(app, session.level, &error))) {
        dio_app_fail(app, 1, "%s", error.message);
    }
}

static void update(dio_app *app, float seconds) {
    if (!dio_editor_update(session.editor, seconds)) {
        dio_app_quit(app, 1);
    }
}

static void stop(dio_app *app) {
    (void)app;
    dio_editor_close(session.editor);
}

int verb_edit(int argc, char **argv) {
    return dio_run(&(dio_app_desc){
        .title = cli_title(argc, argv),
        .argc = argc,
        .argv = argv,
        .start = start,
        .loaded = loaded,
        .update = update,
        .stop = stop,
        .usage = "dio edit FILE [OPTIONS]",
        .about = "Opens a scene3d scene in the editor. F1 lists its keys.",
        .flags =
            (const dio_flag[]){
                {NULL, "FILE", "a manifest.json, or a scene beside one", &session.path, .required = true},
                {"--scene", "ID", "the manifest's scene (default: its initial one)", &session.scene},
                {0},
            },
    });
}
