/* From the weather to light: a palette by the sun's height, greyed by cloud. */
#include "nature/precipitation.h"

#define BAKE_SECONDS 2.5     /* the sky's baked light follows the clock in steps of this */
#define DRIFT_SECONDS 1800.0 /* for the clouds to cross their texture */
#define CYCLE_SECONDS 4000.0
#define LOWEST_LIGHT 0.3f /* as a sine. Any lower, and streets would get no sun at all */
#define HANDOVER (-0.05f) /* the sun's height at which the moon takes over, while both are dark */
#define HANDOVER_WIDTH 0.09f
#define CLEAR_FOG 0.0007f /* for each metre */
#define RAIN_FOG 0.0075f
#define FOG_START_METRES 12.0f

typedef struct palette {
    dio_color zenith, horizon, glow, light, cloud_lit, cloud_shade, fill;
} palette;

/* Each colour is sRGB and a strength. */
static const struct key {
    float sun_height;
    struct {
        uint32_t hex;
        float strength;
    } colors[sizeof(palette) / sizeof(dio_color)];
} KEYS[] = {
    {-0.30f,
     {{0x0A1330, 1},
      {0x22345E, 1},
      {0x000000, 0},
      {0x9DB8FF, 0.95f},
      {0x6F82B5, 0.7f},
      {0x182342, 1},
      {0x6A80C4, 1.05f}}},
    {-0.12f,
     {{0x1B2858, 1},
      {0x544F86, 1},
      {0xC8604A, 0.6f},
      {0x9DB8FF, 0.8f},
      {0x8A6F9E, 0.8f},
      {0x2C3160, 1},
      {0x7A80C4, 0.9f}}},
    {-0.02f,
     {{0x35488E, 1},
      {0xB98596, 1},
      {0xFF7A30, 1},
      {0xFF7F40, 2.4f},
      {0xFF8E70, 1},
      {0x5E5488, 1},
      {0xB098C0, 0.95f}}},
    {0.08f,
     {{0x4A66B0, 1},
      {0xE9AE9A, 1},
      {0xFF9A38, 1.1f},
      {0xFFB868, 5.8f},
      {0xFFB587, 1.25f},
      {0x8E7A9E, 1},
      {0xA8ACE0, 0.85f}}},
    {0.30f,
     {{0x4684D8, 1},
      {0xCBDDEA, 1},
      {0xFFD08A, 0.4f},
      {0xFFE0B0, 3.5f},
      {0xFFF2DE, 1.25f},
      {0xA3B2D2, 1},
      {0xFFE2C0, 0.3f}}},
    {0.70f,
     {{0x3B82E0, 1},
      {0xBCDCF5, 1},
      {0xFFF0D0, 0.15f},
      {0xFFF0D2, 3.2f},
      {0xFFFCF5, 1.3f},
      {0xA9BEDE, 1},
      {0xFFE8C8, 0.35f}}},
};

struct dio_atmosphere {
    dio_scene *scene;
    dio_atmosphere_desc desc;
    dio_material sky;
    dio_rain rain;
};

static dio_color greyed(dio_color color, float share, float brightness) {
    float grey = 0.25f * color.r + 0.6f * color.g + 0.15f * color.b;
    return dio_color_lerp(color, dio_color_scale((dio_color){0.85f, 0.98f, 1.22f}, grey * brightness), share);
}

static palette palette_of(const dio_weather *weather) {
    const struct key *low = KEYS;
    while (low + 2 < KEYS + DIO_COUNT(KEYS) && weather->sun.y > low[1].sun_height) {
        low++;
    }
    float share = dio_smoothstep(low[0].sun_height, low[1].sun_height, weather->sun.y);
    dio_color c[DIO_COUNT(low->colors)];
    for (size_t i = 0; i < DIO_COUNT(c); i++) {
        c[i] =
            dio_color_lerp(dio_color_scale(dio_srgb(low[0].colors[i].hex), low[0].colors[i].strength),
                           dio_color_scale(dio_srgb(low[1].colors[i].hex), low[1].colors[i].strength), share);
    }
    float gloom = dio_smoothstep(0.35f, 1, weather->overcast);
    float storm = 1 - 0.62f * weather->rain;
    return (palette){greyed(c[0], gloom, 1.7f * storm),
                     greyed(c[1], gloom, 0.7f * storm),
                     dio_color_scale(c[2], 1 - 0.9f * gloom),
                     greyed(c[3], gloom, 0.14f * storm),
                     greyed(c[4], gloom, 0.5f * storm),
                     greyed(c[5], gloom, 0.62f * storm * storm),
                     greyed(c[6], gloom, 1.3f)};
}

static dio_vec3 leaning(const dio_atmosphere *atmosphere, dio_vec3 way) {
    way.z += atmosphere->desc.lean * fabsf(way.y);
    return dio_vec3_normalize(way);
}

static dio_sky baked_sky(const dio_atmosphere *atmosphere, dio_weather_clock clock) {
    clock.seconds = floor(clock.seconds / BAKE_SECONDS) * BAKE_SECONDS;
    dio_weather weather = dio_weather_at(clock);
    palette p = palette_of(&weather);
    dio_color bounce =
        dio_color_add(dio_color_scale(p.light, 0.08f * weather.daylight), dio_color_scale(p.horizon, 0.25f));
    return (dio_sky){dio_color_lerp(p.zenith, p.cloud_lit, 0.12f),
                     p.horizon,
                     {bounce.r, bounce.g * 0.92f, bounce.b * 0.6f},
                     .glow_direction = leaning(atmosphere, weather.sun),
                     .glow = p.glow};
}

static void light_scene(const dio_atmosphere *atmosphere, const dio_weather *weather, const palette *p) {
    dio_environment *environment = &atmosphere->scene->environment;
    dio_vec3 source = leaning(atmosphere, dio_vec3_scale(weather->sun, weather->sun.y > HANDOVER ? 1 : -1));
    source.y = sqrtf(source.y * source.y + LOWEST_LIGHT * LOWEST_LIGHT * (1 - source.y * source.y));
    dio_color flash = dio_color_scale((dio_color){0.8f, 0.88f, 1.2f}, 1.1f * weather->lightning.flash);
    environment->sun_direction = source;
    environment->sun_color = p->light;
    environment->sun_intensity = dio_smoothstep(0, HANDOVER_WIDTH, fabsf(weather->sun.y - HANDOVER));
    environment->hemisphere_sky = dio_color_add(p->fill, flash);
    environment->hemisphere_ground = dio_color_scale(p->fill, 0.7f);
    environment->shadow_distance = dio_quality_or_high(atmosphere->desc.quality).shadow_distance;
    environment->fog_color = dio_color_add(p->horizon, dio_color_scale(flash, 0.05f));
    environment->fog_glow = p->glow;
    environment->fog_density = CLEAR_FOG * (1 + weather->overcast) + RAIN_FOG * weather->rain;
    environment->climate =
        (dio_climate){weather->wind, weather->wetness,
                      dio_maxf(dio_smoothstep(0.45f, 0.1f, weather->daylight), 0.7f * weather->rain)};
}

static float cycle(double seconds, double period) {
    return (float)(seconds / period - floor(seconds / period));
}

void dio_atmosphere_update(dio_atmosphere *atmosphere, dio_weather_clock clock) {
    dio_scene *scene = atmosphere->scene;
    clock.seconds = isfinite(clock.seconds) ? clock.seconds : 0;
    dio_outdoor_quality quality = dio_quality_or_high(atmosphere->desc.quality);
    dio_weather weather = dio_weather_at(clock);
    palette p = palette_of(&weather);
    scene->environment.sky = baked_sky(atmosphere, clock);
    light_scene(atmosphere, &weather, &p);

    const dio_strike *strike = &weather.lightning;
    const dio_vec4 parameters[] = {
        dio_vec4_of(leaning(atmosphere, weather.sun), dio_smoothstep(0, -0.22f, weather.sun.y)),
        dio_vec4_of_color(p.zenith, weather.overcast),
        dio_vec4_of_color(dio_color_scale(p.light, 7 * dio_smoothstep(HANDOVER, 0.02f, weather.sun.y)),
                          (float)DIO_MAX(quality.cloud_steps, 1)),
        dio_vec4_of_color(p.cloud_lit, weather.moon_phase),
        dio_vec4_of_color(p.cloud_shade, strike->flash),
        {-cycle(clock.seconds, DRIFT_SECONDS), -cycle(clock.seconds, 2 * DRIFT_SECONDS),
         cycle(clock.seconds, CYCLE_SECONDS), weather.sun_angle},
        dio_vec4_of(dio_vec3_normalize((dio_vec3){dio_sin(strike->bearing), 0.6f, dio_cos(strike->bearing)}),
                    0),
        dio_vec4_of(leaning(atmosphere, dio_vec3_scale(weather.sun, -1)), 0),
    };
    dio_nature_set(scene->assets, atmosphere->sky, parameters, DIO_COUNT(parameters));
    dio_rain_update(&atmosphere->rain, scene, clock.seconds, weather.rain * quality.rain,
                    dio_color_add(dio_color_scale(p.horizon, 2),
                                  dio_color_scale(scene->environment.hemisphere_sky, 0.2f)));
    dio_draw_bolt(scene, strike);
}

dio_atmosphere *dio_atmosphere_create(dio_scene *scene, const dio_atmosphere_desc *desc) {
    dio_atmosphere *atmosphere = dio_new(dio_atmosphere);
    if (!atmosphere) {
        return NULL;
    }
    atmosphere->scene = scene;
    atmosphere->desc = desc ? *desc : (dio_atmosphere_desc){0};
    dio_material_desc sky = dio_material_defaults();
    sky.shading = DIO_SHADING_SKY;
    dio_texture clouds = sky.slots[DIO_SLOT_HOOK_0].texture =
        dio_pattern_texture(scene->assets, DIO_PATTERN_CLOUDS);
    atmosphere->sky = dio_nature_material(scene->assets, "sky.glsl", sky);
    if (dio_is_null(clouds) || dio_is_null(atmosphere->sky) || !dio_rain_create(&atmosphere->rain, scene)) {
        dio_atmosphere_destroy(atmosphere);
        return NULL;
    }
    dio_environment *environment = &scene->environment;
    environment->background = DIO_BACKGROUND_SKY;
    environment->sky_material = atmosphere->sky;
    environment->sky_intensity = 0.62f;
    environment->fog_start = FOG_START_METRES;
    environment->fog_end = 0;
    environment->shadow_softness = 0.1f;
    environment->occlusion_radius = 1.1f;
    environment->bloom = 0.11f;
    return atmosphere;
}

void dio_atmosphere_set_roofs(dio_atmosphere *atmosphere, const dio_query *roofs, uint32_t mask) {
    dio_shelter *shelter = &atmosphere->rain.shelter;
    memset(shelter->cells, 0, sizeof shelter->cells);
    shelter->roofs = roofs ? *roofs : (dio_query){0};
    shelter->mask = mask;
}

void dio_atmosphere_destroy(dio_atmosphere *atmosphere) {
    if (atmosphere) {
        dio_rain_destroy(&atmosphere->rain, atmosphere->scene);
        dio_release(atmosphere->scene->assets, atmosphere->sky);
        dio_free(atmosphere);
    }
}
