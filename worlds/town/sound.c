/* What is heard, all of it derived from what is drawn. */
#include "town.h"

#include <stdio.h>

#define RAMP_SECONDS 1.0f
#define SOUND_SPEED 343.0f
#define STROKE_SECONDS 0.55f
#define WINDY_METRES 60.0f /* of height, which blows as a gale does */

static dio_voice start_bed(dio_audio *audio, const char *cue) {
    dio_voice_desc desc = dio_voice_defaults();
    desc.volume = 0;
    return dio_voice_start(audio, cue, &desc);
}

void sound_begin(town *t) {
    dio_audio *audio = dio_app_audio(t->app);
    dio_bytes cues = dio_data_bytes(t->assets, t->sound.file);
    dio_report *report = dio_report_create("sounds.json");
    if (audio && report) {
        (void)(dio_audio_define_json(audio, cues.data, cues.size, report) || dio_report_log(report));
        t->sound.wind = start_bed(audio, "wind");
        t->sound.rain = start_bed(audio, "rain");
        t->sound.birds = start_bed(audio, "birds");
        t->sound.crickets = start_bed(audio, "crickets");
        const dio_prop *fountain = fixtures_nearest(t, "bowls", t->hero.feet);
        dio_voice_desc near = {0.8f, 1, 1, .positional = true, .near_distance = 4, .far_distance = 34};
        near.position = fountain ? fountain->position : near.position;
        t->sound.fountain = fountain ? dio_voice_start(audio, "water", &near) : (dio_voice){0};
    }
    dio_report_destroy(report);
}

const char *sound_underfoot(const town *t) {
    const dio_walker *walker = &t->hero.walker;
    uint64_t prop = walker->body.ground_user;
    dio_ground ground = dio_land_ground(t->scenery.land, t->hero.feet.x, t->hero.feet.z);
    if (walker->depth > 0) {
        return "water";
    }
    if (prop) {
        return dio_json_string(&t->scenery.kinds[prop - 1], "footstep", "stone");
    }
    return ground == DIO_GROUND_PATH || ground == DIO_GROUND_HOLE ? "stone" : DIO_GROUND_NAMES[ground];
}

static void sound_body(town *t, dio_audio *audio, float seconds) {
    const hero *h = &t->hero;
    bool stroke = h->walker.swimming && h->walker.body.speed > 0.5f &&
                  (t->sound.since_stroke += seconds) > STROKE_SECONDS;
    t->sound.since_stroke *= !stroke;
    char step[48];
    snprintf(step, sizeof step, "step_%s", sound_underfoot(t));
    const char *cue = h->splashed                                          ? "splash"
                      : h->dashed                                          ? "swing"
                      : h->jumped                                          ? "jump"
                      : h->landed                                          ? "land"
                      : stroke || dio_animator_stepped(h->figure.animator) ? step
                                                                           : NULL;
    if (cue) {
        dio_audio_play_at(audio, cue, h->feet);
    }
}

void sound_update(town *t, float seconds) {
    dio_audio *audio = dio_app_audio(t->app);
    if (!audio) {
        return;
    }
    soundscape *s = &t->sound;
    dio_weather weather = dio_weather_at(t->clock);
    float height = dio_clamp((float)t->hero.feet.y / WINDY_METRES, 0, 1);
    float blowing = dio_minf(hypotf(weather.wind.x, weather.wind.y) + 0.5f * height, 1);
    float fair = (1 - weather.rain) * (1 - height);
    dio_voice_set_volume(audio, s->wind, 0.25f + 0.5f * blowing, RAMP_SECONDS);
    dio_voice_set_intensity(audio, s->wind, blowing, RAMP_SECONDS);
    dio_voice_set_volume(audio, s->rain, 0.8f * sqrtf(weather.rain), RAMP_SECONDS);
    dio_voice_set_intensity(audio, s->rain, weather.rain, RAMP_SECONDS);
    dio_voice_set_volume(audio, s->birds, 0.5f * fair * weather.daylight, RAMP_SECONDS);
    dio_voice_set_volume(audio, s->crickets, 0.45f * fair * (1 - weather.daylight), RAMP_SECONDS);
    const dio_strike *strike = &weather.lightning;
    if (strike->number && strike->number != s->thundered && strike->age > strike->distance / SOUND_SPEED) {
        s->thundered = strike->number;
        dio_audio_play(audio, "thunder");
    }
    sound_body(t, audio, seconds);
}
