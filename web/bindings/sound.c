/* For web/src/game/sound.js. */
#include "bindings.h"

#define AUDIO dio_app_audio(js.app)
#define SOUND(number) UNPACK(dio_sound, number)
#define VOICE(number) UNPACK(dio_voice, number)

EXPORT double js_sound_open(const char *path) {
    dio_sound sound = dio_sound_open(js.assets, &(dio_sound_desc){path});
    return PACK(sound);
}

EXPORT dio_load_state js_sound_state(double sound) {
    return dio_sound_state(js.assets, SOUND(sound));
}

EXPORT const dio_report *js_sound_report(double sound) {
    return dio_sound_report(js.assets, SOUND(sound));
}

EXPORT void js_sound_release(double sound) {
    dio_release(js.assets, SOUND(sound));
}

EXPORT bool js_cue_define(const char *name, double sound, dio_bus bus, float volume, float throttle,
                          float variation, bool loop) {
    dio_cue_desc cue = dio_cue_defaults(name);
    cue.sound = SOUND(sound);
    cue.bus = bus;
    cue.volume = volume;
    cue.throttle = throttle;
    cue.variation = variation;
    cue.loop = loop;
    return dio_audio_define(AUDIO, &cue);
}

EXPORT bool js_cue_defined(const char *name) {
    return dio_audio_has(AUDIO, name);
}

/* A place that is not a number means that it has none. */
EXPORT double js_voice_start(const char *cue, float volume, float pitch, float intensity, float fade_in,
                             bool loop, double x, double y, double z) {
    dio_voice_desc usual = dio_voice_defaults();
    dio_dvec3 position = isnan(x) ? usual.position : (dio_dvec3){x, y, z};
    dio_voice voice = dio_voice_start(AUDIO, cue,
                                      &(dio_voice_desc){volume, pitch, intensity, fade_in, loop, !isnan(x),
                                                        position, usual.near_distance, usual.far_distance});
    return PACK(voice);
}

EXPORT double js_play_music(const char *cue, float fade_seconds) {
    dio_voice voice = dio_audio_play_music(AUDIO, cue, fade_seconds);
    return PACK(voice);
}

EXPORT bool js_voice_playing(double voice) {
    return dio_voice_playing(AUDIO, VOICE(voice));
}

EXPORT void js_voice_stop(double voice, float fade_seconds) {
    dio_voice_stop(AUDIO, VOICE(voice), fade_seconds);
}

EXPORT void js_voice_set_volume(double voice, float volume, float seconds) {
    dio_voice_set_volume(AUDIO, VOICE(voice), volume, seconds);
}

EXPORT void js_voice_set_pitch(double voice, float pitch, float seconds) {
    dio_voice_set_pitch(AUDIO, VOICE(voice), pitch, seconds);
}

EXPORT void js_voice_set_intensity(double voice, float intensity, float seconds) {
    dio_voice_set_intensity(AUDIO, VOICE(voice), intensity, seconds);
}

EXPORT void js_voice_set_position(double voice, double x, double y, double z) {
    dio_voice_set_position(AUDIO, VOICE(voice), (dio_dvec3){x, y, z});
}

EXPORT float js_volume(dio_bus bus) {
    return dio_audio_volume(AUDIO, bus);
}

EXPORT void js_set_volume(dio_bus bus, float volume) {
    dio_audio_set_volume(AUDIO, bus, volume);
}

EXPORT bool js_muted(void) {
    return dio_audio_muted(AUDIO);
}

EXPORT void js_set_muted(bool muted) {
    dio_audio_set_muted(AUDIO, muted);
}

EXPORT bool js_audible(void) {
    return dio_audio_get_stats(AUDIO).audible;
}
