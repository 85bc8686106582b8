/* The time of day and the weather, as a pure function of a clock, so that all who share the clock share the
 * sky. Link diorama::sim. */
#ifndef DIORAMA_WEATHER_H
#define DIORAMA_WEATHER_H

#include <diorama/math.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DIO_DAY_SECONDS 900.0 /* midnight is at zero */

typedef enum dio_time_mode {
    DIO_TIME_AUTO,
    DIO_TIME_DAWN,
    DIO_TIME_DAY,
    DIO_TIME_SUNSET,
    DIO_TIME_NIGHT,
} dio_time_mode;

typedef enum dio_weather_mode {
    DIO_WEATHER_AUTO,
    DIO_WEATHER_CLEAR,
    DIO_WEATHER_OVERCAST,
    DIO_WEATHER_RAIN,
} dio_weather_mode;

/* As flags spell them. Each list ends with NULL. */
extern const char *const DIO_TIME_NAMES[];
extern const char *const DIO_WEATHER_NAMES[];

/* A fixed mode holds the sun or the cloud cover still. The rest moves on. */
typedef struct dio_weather_clock {
    double seconds; /* of any size, such as since 1970 */
    dio_time_mode time;
    dio_weather_mode weather;
} dio_weather_clock;

typedef struct dio_strike {
    uint32_t number; /* zero when there is none; it stays for some seconds, for the thunder */
    float age;       /* seconds */
    float bearing;   /* radians about Y */
    float distance;  /* metres */
    float flash;     /* from 0 to 1, now */
} dio_strike;

/* Shares run from 0 to 1. */
typedef struct dio_weather {
    float sun_angle; /* zero at sunrise, and pi at sunset */
    dio_vec3 sun;    /* the way to it; the moon is opposite */
    float daylight;
    float moon_phase; /* new at 0, and full at 0.5 */
    float overcast, rain;
    float wetness; /* of the ground, which lags behind the rain */
    dio_vec2 wind; /* along X and Z; a length of 1 is a gale */
    dio_strike lightning;
} dio_weather;

dio_weather dio_weather_at(dio_weather_clock clock);

#ifdef __cplusplus
}
#endif

#endif
