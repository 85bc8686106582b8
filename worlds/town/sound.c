/* What is heard, all of it derived from what is drawn. */
#include "town.h"

#include <stdio.h>

#define RAMP_SECONDS 1.0f
#define SOUND_SPEED 343.0f
#define BODY_NEAR_METRES 6.0f
#define BODY_FAR_METRES 30.0f
#define SOLE_METRES 0.2f
#define WINDY_METRES 60.0f /* of height, which blows as a gale does */

static dio_voice start_bed(dio_audio *audio, const char *cue) {
    dio_voice_desc desc = dio_voice_defaults();
    desc.volume = 0;
    return dio_voice_start(audio, cue, &desc);
}

void sound_begin(town *t) {
    dio_audio *audio = dio_app_audio(t->app);
    if (audio) {
        dio_audio_define_json(audio, dio_data_json(t->assets, t->sound.file));
        t->sound.wind = start_bed(audio, "wind");
        t->sound.rain = start_bed(audio, "rain");
        t->sound.birds = start_bed(audio, "birds");
        t->sound.crickets = start_bed(audio, "crickets");
        const dio_prop *fountain = fixtures_nearest(t, "bowls", t->hero.feet);
        dio_voice_desc near = {0.8f, 1, 1, .positional = true, .near_distance = 4, .far_distance = 34};
        near.position = fountain ? fountain->position : near.position;
        t->sound.fountain = fountain ? dio_voice_start(audio, "water", &near) : (dio_voice){0};
    }
}

/* A path is too thin to be solid, so no cast finds it. NULL if none lies within `slack` of the feet. */
static const char *paving_underfoot(const town *t, dio_dvec3 feet, float slack) {
    const dio_land_plan *plan = t->scenery.plan;
    for (int i = 0; i < 9; i++) {
        const dio_land_chunk *chunk = dio_land_chunk_at(t->scenery.land, dio_chunk_of(feet.x) + i % 3 - 1,
                                                        dio_chunk_of(feet.z) + i / 3 - 1);
        for (uint32_t number = 0; chunk && number < chunk->prop_count; number++) {
            const dio_prop *prop = &chunk->props[number];
            if (plan->kinds[prop->kind].solid_count > 0 || plan->kinds[prop->kind].snap != DIO_SNAP_CELL) {
                continue;
            }
            dio_bounds box = dio_prop_bounds(plan, prop);
            if (feet.x >= box.min.x && feet.x <= box.max.x && feet.z >= box.min.z && feet.z <= box.max.z &&
                fabs(feet.y - box.min.y) < slack) {
                return dio_json_string(&t->scenery.kinds[prop->kind], "footstep", "stone");
            }
        }
    }
    return NULL;
}

const char *sound_underfoot(const town *t, const person *p) {
    dio_query world = dio_land_query(t->scenery.land);
    dio_cast_desc down = {dio_dvec3_offset(p->feet, (dio_vec3){0, DIO_WALKER_STEP + SOLE_METRES, 0}),
                          {0, -2 * DIO_WALKER_STEP, 0},
                          {DIO_SHAPE_SPHERE, .radius = SOLE_METRES}};
    dio_contact contact;
    if (p->depth > 0) {
        return "water";
    }
    bool on_prop = dio_cast(&world, &down, &contact) && contact.user;
    const char *paving = paving_underfoot(t, p->feet, on_prop ? SOLE_METRES / 2 : DIO_WALKER_STEP);
    if (paving) {
        return paving;
    }
    if (on_prop) {
        return dio_json_string(&t->scenery.kinds[contact.user - 1], "footstep", "stone");
    }
    dio_ground ground = dio_land_ground(t->scenery.land, p->feet.x, p->feet.z);
    return ground == DIO_GROUND_PATH || ground == DIO_GROUND_HOLE ? "stone" : DIO_GROUND_NAMES[ground];
}

void sound_play(town *t, const char *cue, dio_dvec3 place) {
    dio_voice_desc desc = {1, 1, 1, .positional = true, place, BODY_NEAR_METRES, BODY_FAR_METRES};
    if (dio_app_audio(t->app)) {
        dio_voice_start(dio_app_audio(t->app), cue, &desc);
    }
}

void sound_step(town *t, const person *p) {
    char cue[48];
    snprintf(cue, sizeof cue, "step_%s", sound_underfoot(t, p));
    sound_play(t, cue, p->feet);
}

void sound_update(town *t) {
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
}
