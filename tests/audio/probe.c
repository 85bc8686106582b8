/* The program that tests/web/audio.test.js listens to. */
#include <diorama/diorama.h>

#define EXPORT __attribute__((used, visibility("default")))

static dio_audio *audio;

/* Before any gesture, it starts a tone of 1,000 Hz that loops and a long one of 3,000 Hz that does not. */
static void start(dio_app *app) {
    audio = dio_audio_create(dio_app_assets(app), &(dio_audio_desc){.program = "Probe"});
    const dio_synth_layer loop = {DIO_WAVE_SINE, 0.25f, 1000};
    const dio_synth_layer shot = {DIO_WAVE_SINE, 0.25f, 3000, .decay = 600};
    dio_audio_define(audio, &(dio_cue_desc){"loop", .layers = &loop, 1, DIO_BUS_MUSIC, 1});
    dio_audio_define(audio, &(dio_cue_desc){"shot", .layers = &shot, 1, DIO_BUS_EFFECTS, 1});
    dio_audio_play(audio, "loop");
    dio_audio_play(audio, "shot");
}

static void update(dio_app *app, float seconds) {
    (void)app;
    dio_audio_update(audio, seconds);
}

static void stop(dio_app *app) {
    (void)app;
    dio_audio_destroy(audio);
}

EXPORT void probe_loop_file(const char *path);
EXPORT void probe_set_music_volume(float volume);

void probe_loop_file(const char *path) {
    dio_audio_define(audio, &(dio_cue_desc){"file", path, .volume = 1, .loop = true});
    dio_audio_play(audio, "file");
}

void probe_set_music_volume(float volume) {
    dio_audio_set_volume(audio, DIO_BUS_MUSIC, volume);
}

int main(int argc, char **argv) {
    return dio_run(&(dio_app_desc){"Probe", argc, argv, .start = start, .update = update, .stop = stop});
}
