#include <diorama/weather.h>

#include "base/noise.h"

#define MOON_DAYS 8.0
#define SUN_PATH_SKEW 0.38f
#define RAIN_FROM 0.68f /* of overcast */
#define DRYING_SECONDS 25.0
#define STRIKE_WINDOW_SECONDS 9.0
#define FLASH_GAP_SECONDS 0.24f
#define FLASH_DECAY 9.0f

const char *const DIO_TIME_NAMES[] = {"auto", "dawn", "day", "sunset", "night", NULL};
const char *const DIO_WEATHER_NAMES[] = {"auto", "clear", "overcast", "rain", NULL};

static float fraction(double value) {
    return (float)(value - floor(value));
}

/* The sine of `seconds / period`, reduced while it is still a double. */
static float wave(double seconds, double period, float phase) {
    return dio_sin(2 * DIO_PI * fraction(seconds / (period * 2 * M_PI)) + phase);
}

static float overcast_at(double seconds, dio_weather_mode mode) {
    return mode == DIO_WEATHER_AUTO
               ? dio_clamp(0.22f + 0.42f * wave(seconds, 197, 0) + 0.22f * wave(seconds, 71, 2.1f), 0, 1)
           : mode == DIO_WEATHER_RAIN     ? 1
           : mode == DIO_WEATHER_OVERCAST ? 0.85f
                                          : 0;
}

static float rain_at(double seconds, dio_weather_mode mode) {
    return mode == DIO_WEATHER_OVERCAST
               ? 0
               : dio_clamp((overcast_at(seconds, mode) - RAIN_FROM) / (1 - RAIN_FROM), 0, 1);
}

static dio_strike strike_at(double seconds, dio_weather_mode mode) {
    double window = floor(seconds / STRIKE_WINDOW_SECONDS);
    uint32_t number = (uint32_t)fmod(fabs(window), 0x1p31) + 1;
    dio_splitmix random = {number};
    float chance = 0.6f * (rain_at(window * STRIKE_WINDOW_SECONDS, mode) - 0.3f);
    bool strikes = dio_splitmix_range(&random, 0, 1) < chance;
    dio_strike strike = {number, (float)(seconds - window * STRIKE_WINDOW_SECONDS) -
                                     dio_splitmix_range(&random, 0.2f, 5)};
    if (!strikes || strike.age < 0) {
        return (dio_strike){0};
    }
    strike.bearing = dio_splitmix_range(&random, -DIO_PI, DIO_PI);
    strike.distance = dio_splitmix_range(&random, 180, 420);
    float since = strike.age;
    for (uint32_t left = 2 + dio_splitmix_below(&random, 2); left > 0 && since >= 0; left--) {
        strike.flash = dio_splitmix_range(&random, 0.7f, 1) * expf(-FLASH_DECAY * since);
        since -= FLASH_GAP_SECONDS + dio_splitmix_range(&random, 0, 0.2f);
    }
    return strike;
}

dio_weather dio_weather_at(dio_weather_clock clock) {
    static const float FIXED_ANGLES[] = {0, 0.08f, 1.12f, DIO_PI - 0.08f, -DIO_PI / 2};
    double seconds = isfinite(clock.seconds) ? clock.seconds : 0;
    bool fixed = clock.time > DIO_TIME_AUTO && clock.time <= DIO_TIME_NIGHT;
    float angle =
        fixed ? FIXED_ANGLES[clock.time] : 2 * DIO_PI * fraction(seconds / DIO_DAY_SECONDS) - DIO_PI / 2;
    dio_weather weather = {
        .sun_angle = angle,
        .sun = dio_vec3_normalize((dio_vec3){dio_cos(angle), dio_sin(angle), SUN_PATH_SKEW * dio_cos(angle)}),
        .daylight = dio_clamp(2 * dio_sin(angle) + 0.15f, 0, 1),
        .moon_phase = fraction(seconds / (DIO_DAY_SECONDS * MOON_DAYS) + 0.3),
        .overcast = overcast_at(seconds, clock.weather),
        .rain = rain_at(seconds, clock.weather),
        .lightning = strike_at(seconds, clock.weather),
    };
    weather.wetness = dio_minf(2 * weather.rain + 2 * rain_at(seconds - DRYING_SECONDS, clock.weather), 1);
    float strength = 0.28f + 0.07f * wave(seconds, 13, 0) + 0.2f * weather.overcast + 0.4f * weather.rain;
    float heading = 0.5f + 0.4f * wave(seconds, 143, 1);
    weather.wind = (dio_vec2){strength * dio_cos(heading), strength * dio_sin(heading)};
    return weather;
}
