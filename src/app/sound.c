/* Sound as a part of an app. */
#include "app/app.h"

#include <diorama/audio.h>

static void after_update(dio_app *app, void *audio, float seconds) {
    const dio_camera *camera = dio_scene_camera(app->scene);
    dio_vec3 up = dio_vec3_length(camera->up) > 0 ? camera->up : (dio_vec3){0, 1, 0};
    dio_audio_set_listener(audio, camera->eye,
                           dio_quat_look(dio_dvec3_delta(camera->target, camera->eye), up));
    dio_audio_update(audio, seconds);
}

static void close_audio(dio_app *app, void *audio) {
    (void)app;
    dio_audio_destroy(audio);
}

dio_audio *dio_app_audio(dio_app *app) {
    static const dio_app_part PART = {.after_update = after_update, .close = close_audio};
    if (!app->members[DIO_PART_AUDIO].user) {
        dio_audio_desc desc = app->desc.headless ? (dio_audio_desc){DIO_AUDIO_SILENT}
                                                 : (dio_audio_desc){.program = app->desc.title};
        dio_audio *audio = dio_audio_create(app->assets, &desc);
        if (audio) {
            dio_app_join(app, DIO_PART_AUDIO, &PART, audio);
        }
    }
    return app->members[DIO_PART_AUDIO].user;
}
