/* Streams on ballistic arcs, which break into droplets and strike a bowl. */
#include "nature/water.h"

#include <diorama/effects.h>

#define GRAVITY 9.81f
#define SLOWEST 0.5f        /* at the top of an upright jet, where it would otherwise be endlessly wide */
#define BREAKUP_SHARE 0.55f /* of its flight */
#define STRIKE_METRES 0.2f
#define FOAM_PER_SECOND 4.5f
#define WATER_PER_STRIKE 0.00035f /* cubic metres that take up a jet's momentum */

enum {
    RINGS = 20,
    SIDES = 7
};

dio_parcel dio_jet_parcel(const dio_jet *jet, float seconds) {
    dio_parcel parcel = {dio_vec3_add_scaled(jet->spout, jet->velocity, seconds), jet->velocity};
    parcel.position.y -= GRAVITY * seconds * seconds / 2;
    parcel.velocity.y -= GRAVITY * seconds;
    parcel.radius = sqrtf(jet->discharge / (DIO_PI * dio_maxf(dio_vec3_length(parcel.velocity), SLOWEST)));
    return parcel;
}

float dio_jet_seconds(const dio_jet *jet) {
    float up = jet->velocity.y;
    return (up + sqrtf(dio_maxf(up * up + 2 * GRAVITY * jet->spout.y, 0))) / GRAVITY;
}

static void add_stream(dio_mesher *mesher, const dio_jet *jet) {
    dio_vec3 level = {jet->velocity.z, 0, -jet->velocity.x};
    dio_vec3 side = dio_vec3_length(level) > 0 ? dio_vec3_normalize(level) : (dio_vec3){1, 0, 0};
    for (uint32_t ring = 0; ring <= RINGS; ring++) {
        float share = (float)ring / RINGS;
        float seconds = share * dio_jet_seconds(jet);
        dio_parcel parcel = dio_jet_parcel(jet, seconds);
        dio_vec3 over = dio_vec3_normalize(dio_vec3_cross(parcel.velocity, side));
        float whole = dio_lerp(1, 0.3f, dio_smoothstep(BREAKUP_SHARE, 1, share));
        for (uint32_t i = 0; i <= SIDES; i++) {
            float turn = (float)i / SIDES;
            dio_vec3 out = dio_vec3_add_scaled(dio_vec3_scale(side, cosf(2 * DIO_PI * turn)), over,
                                               sinf(2 * DIO_PI * turn));
            uint32_t at = dio_mesher_vertex(
                mesher, (dio_vertex){dio_vec3_add_scaled(parcel.position, out, parcel.radius),
                                     out,
                                     {1, 1, 1, whole},
                                     {turn, seconds}});
            if (ring > 0 && i > 0) {
                dio_mesher_quad(mesher, at - SIDES - 2, at - SIDES - 1, at, at - 1);
            }
        }
    }
}

bool dio_jets_spawn(dio_water *water) {
    if (water->desc.jet_count == 0) {
        return true;
    }
    dio_material_desc desc = dio_material_defaults();
    desc.base_color = (dio_color){0.62f, 0.85f, 0.95f};
    desc.roughness = 0.15f;
    desc.alpha_mode = DIO_ALPHA_BLEND;
    desc.traits = DIO_TRAIT_NO_SHADOW;
    dio_material material = dio_nature_material(water->scene->assets, "jet.glsl", desc);
    dio_mesher mesher = {0};
    bool ok = !dio_is_null(material);
    for (uint32_t i = 0; i < water->desc.jet_count; i++) {
        const dio_jet *jet = &water->jets[i];
        add_stream(&mesher, jet);
        for (int end = 0; end < 2; end++) {
            dio_vec3 at = dio_jet_parcel(jet, dio_jet_seconds(jet) * (end ? 1 : BREAKUP_SHARE)).position;
            water->sprays[i][end] = dio_spawn(
                water->scene, &(dio_spawn_desc){.parent = water->root, .position = {at.x, at.y, at.z}});
            ok &= !dio_is_null(water->sprays[i][end]);
        }
    }
    ok &= !dio_is_null(
        dio_mesher_spawn(&mesher, water->scene, material, (dio_spawn_desc){.parent = water->root}));
    dio_mesher_free(&mesher);
    dio_release(water->scene->assets, material);
    return ok;
}

/* A broken stream lands unevenly, which is what makes waves rather than a steady dent. */
void dio_jets_strike(dio_water *water, float seconds) {
    for (const dio_jet *jet = water->jets; jet < water->jets + water->desc.jet_count; jet++) {
        dio_parcel landing = dio_jet_parcel(jet, dio_jet_seconds(jet));
        dio_vec2 place = {landing.position.x, landing.position.z};
        place.x += dio_splitmix_range(&water->random, -0.4f, 0.4f) * STRIKE_METRES;
        place.y += dio_splitmix_range(&water->random, -0.4f, 0.4f) * STRIKE_METRES;
        float pulse = dio_splitmix_range(&water->random, 0, 1);
        float momentum = -landing.velocity.y * jet->discharge * seconds;
        dio_shallows_strike(water->shallows, place, STRIKE_METRES,
                            momentum / WATER_PER_STRIKE * pulse * pulse * pulse * pulse * 0.5f,
                            FOAM_PER_SECOND * seconds);
    }
}

void dio_jets_spray(dio_water *water, bool running) {
    const dio_environment *air = &water->scene->environment;
    dio_color light = dio_color_add(dio_color_scale(air->sun_color, 0.14f * air->sun_intensity),
                                    dio_color_add(dio_color_scale(air->sky.horizon, air->sky_intensity),
                                                  dio_color_scale(air->hemisphere_sky, 0.3f)));
    for (uint32_t i = 0; i < water->desc.jet_count; i++) {
        const dio_jet *jet = &water->jets[i];
        float flight = dio_jet_seconds(jet);
        dio_parcel loose = dio_jet_parcel(jet, flight * BREAKUP_SHARE);
        const dio_particles_desc sprays[2] = {
            {45, flight * (1 - BREAKUP_SHARE), .velocity = loose.velocity, .scatter = 0.45f,
             .acceleration = {0, -GRAVITY, 0}, .size = 0.018f, .streak = 0.014f, .ink = {light, 0.3f}},
            {70,
             0.3f,
             {0.14f, 0, 0.14f},
             {0, 1.4f, 0},
             0.9f,
             {0, -GRAVITY, 0},
             .size = 0.05f,
             .ink = {light, 0.15f}},
        };
        for (int end = 0; end < 2; end++) {
            dio_entity_set_emitter(water->scene, water->sprays[i][end], running ? &sprays[end] : NULL);
        }
    }
}
